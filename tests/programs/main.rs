//! Runs `pegboard` and `xref` as users do. It is one test program, so that it links once.

mod check;
mod class;
mod commands;
mod engine;
mod faults;
mod journals;
mod knockouts;
mod manual;
mod matches;
mod sandbox;
mod schema;
mod scrabble;
mod setup;
mod solver;
mod starters;
mod tsuro;
mod word_lists;
mod xref;
