//! The table at one moment, as shapes for a page.

use crate::games::drawing::boards::{Board, BoardAnimator, Layout, Legend};
use crate::games::drawing::{Canvas, DrawnPiece, Figure, Timed};

pub struct Drawing {
    pub canvas: Canvas,
    pub background: Vec<Figure>,
    /// The lowest first, each with whether the last move has brought it.
    pub pieces: Vec<(Vec<Figure>, bool)>,
}

/// Each board by itself, so that a page can lay them out as it has room.
pub(super) fn drawn([earlier, boards]: &[Vec<Board>; 2], legend: &Legend) -> Vec<Drawing> {
    let mut drawings = Vec::new();
    for (place, board) in boards.iter().enumerate() {
        let mut animator = BoardAnimator::new(legend);
        let before = earlier.get(place).unwrap_or(board);
        for (turn, board) in [before, board].into_iter().enumerate() {
            animator.show(std::slice::from_ref(board), turn);
        }
        let canvas = Layout::new(std::slice::from_ref(board)).canvas;
        drawings.push(Drawing {
            canvas,
            background: Vec::new(),
            pieces: on_the_table(animator.finish().1),
        });
    }
    drawings
}

pub(super) fn on_the_table(mut pieces: Vec<Timed<DrawnPiece>>) -> Vec<(Vec<Figure>, bool)> {
    pieces.retain(|piece| piece.until.is_none());
    let latest = pieces.iter().map(|piece| piece.from).max().filter(|&turn| turn > 0);
    pieces
        .into_iter()
        .map(|Timed { what, from, .. }| (what.figures, Some(from) == latest && !what.is_trace))
        .collect()
}
