//! A tournament's standings in each form that people read.
//!
//! The tournament has already worked out the `Standings`, so these files only lay them out.
//! [`standings`] makes the text for the terminal, and [`feedback`] reuses it in a private page for
//! each entrant. `page` is the HTML report for the whole class, and [`spreadsheet`] is the CSV
//! file for the teacher. For a report that anybody may see, `public` leaves the secrets out of the
//! journals, and `order` leaves the roster's order out of the results.

pub mod feedback;
mod inputs;
mod order;
mod page;
mod public;
mod request;
mod reviewed;
pub mod spreadsheet;
pub mod standings;

pub use request::ReportRequest;
