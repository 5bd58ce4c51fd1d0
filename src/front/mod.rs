//! The front ends: lines in and out, and all that people read.
//!
//! No front end knows a rule. The [`engine`] and the [`bot`] speak the protocol, one as the referee
//! and one as a player. [`check`] tests somebody's bot, [`conformance`] tests a game, and [`xref`]
//! tests a referee against recorded cases. [`terminal`] and `web` seat a person at a table.
//! [`report`], [`replay`] and [`review`] show what a tournament's journal holds, and
//! [`grading`] lays out the marks of a class. A [`comparison`] tells whether one version of a bot is better than another.

pub mod bot;
pub mod check;
pub mod comparison;
pub mod conformance;
pub mod engine;
pub mod grading;
mod html;
pub mod junit;
mod layout;
pub mod library;
pub mod output;
pub mod replay;
pub mod report;
pub mod review;
pub mod schema;
pub mod seated;
pub mod solving;
pub mod spare_journal;
pub mod terminal;
pub mod text_items;
#[cfg(feature = "web")]
pub mod web;
pub mod xref;
