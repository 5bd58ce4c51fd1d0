//! Runs `pegboard` and `xref` as users do. It is one test program, so that it links once.

mod commands;
mod engine;
mod faults;
mod manual;
mod matches;
mod schema;
mod setup;
mod starters;
mod word_lists;
mod xref;
