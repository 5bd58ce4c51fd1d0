//! A game as people see it: in words, in drawings, and in colours.

pub mod commentary;
mod drawing;
pub mod judgement;
pub mod palette;
pub mod summary;
