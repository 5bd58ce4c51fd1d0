//! What every other folder needs, and no game or player is part of.
//!
//! A run's seed becomes a [`seed::Key`], from which every deal and every player's randomness is
//! derived. What users hand in is read by [`files`] and [`words`], and whatever they wrote passes
//! through [`text`] before it is shown. Long work reports to an [`observer::Observer`].

pub mod file_stems;
pub mod files;
pub mod game_numbers;
pub mod locks;
pub mod log;
pub mod observer;
pub mod seed;
pub mod text;
pub mod words;
