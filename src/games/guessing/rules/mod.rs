//! What a code may be, and how a guess is scored.

mod checked;
mod clues;
pub mod code;
mod illegal;
pub mod pegs;
mod score;
pub mod settings;
pub mod typed;
pub mod word_lists;

pub use checked::{Codes, Rules};
pub use clues::obeys_hard_mode;
pub use code::Code;
pub use illegal::Illegal;
pub use score::{Marks, Row, Score, Scoring};
pub use settings::{Kind, Settings};
