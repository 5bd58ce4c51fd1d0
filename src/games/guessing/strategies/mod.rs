//! The built-in players: breakers, makers, and strategies that were written out as trees.

pub mod breakers;
pub mod makers;
pub mod solving;
pub mod tree;
mod tree_paths;
