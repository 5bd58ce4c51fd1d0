//! How a person chooses a move: by one pick after another, such as a square and then a tile.

use super::{Area, Shape};

#[derive(Clone)]
pub struct Pick {
    /// It tells the pick from the others that are offered with it.
    pub label: String,
    /// What the person is asked when it is offered.
    pub question: &'static str,
    pub look: Look,
}

#[derive(Clone)]
pub enum Look {
    /// A button with its label.
    Words,
    /// A button with a picture, which fits a square of [`Look::ICON_SIDE`].
    Icon(Vec<Shape>),
    /// A part of the drawing of this number.
    Place(usize, Area),
}

impl Look {
    pub const ICON_SIDE: i32 = 76;
}

/// What a game adds to a view for a person.
#[derive(Default)]
pub struct Guidance {
    /// For each legal move, in the order of the list. A move without any gets a button.
    pub picks: Vec<Vec<Pick>>,
    /// What a terminal must say, since it has no drawing.
    pub lines: Vec<String>,
}
