//! A tournament's standings in each form that people read.
//!
//! The tournament has already worked out the `Standings`, so these files only lay them out.
//! [`standings`] makes the text for the terminal, and [`feedback`] reuses it in a private page for
//! each entrant. `page` is the HTML report for the whole class, and [`spreadsheet`] is the CSV
//! file for the teacher.

pub mod feedback;
mod inputs;
mod page;
mod public;
mod request;
pub mod spreadsheet;
pub mod standings;

pub use request::ReportRequest;
