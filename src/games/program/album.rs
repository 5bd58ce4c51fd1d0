//! Turns the scenes of a story into an animation of bounded size.

use super::story;
use super::story::{LEFT_OUT, Scene};
use crate::base::text::printable;
use crate::games::drawing::boards::{Board, BoardAnimator, Legend, make_fit};
use crate::games::drawing::{Animation, Timed, update_text};

// A report has hundreds of games, and a few changes can stand for a great many large tables.
const MAX_PICTURE_BYTES: usize = 512 << 10;
const MAX_PIECES: usize = 20_000;
const MAX_BOARD_BYTES: usize = 1 << 20;

pub struct Album<'a> {
    legend: &'a Legend,
    /// The latest picture.
    rows: Vec<String>,
    /// The latest ones, as the journal has them. Somebody may have edited that.
    boards: Vec<Board>,
    pub reason: Option<String>,
    pictures: Vec<Timed<String>>,
    animator: BoardAnimator<'a>,
    picture_bytes: usize,
    board_bytes: usize,
    /// Its last boards have not been shown.
    is_behind: bool,
}

impl<'a> Album<'a> {
    pub fn new(legend: &'a Legend) -> Self {
        Self {
            legend,
            rows: Vec::new(),
            boards: Vec::new(),
            reason: None,
            pictures: Vec::new(),
            animator: BoardAnimator::new(legend),
            picture_bytes: 0,
            board_bytes: 0,
            is_behind: false,
        }
    }

    /// Returns the scene's text.
    pub fn show(&mut self, turn: usize, scene: Scene) -> Option<String> {
        let is_full = self.picture_bytes > MAX_PICTURE_BYTES
            || self.board_bytes > MAX_BOARD_BYTES
            || self.animator.piece_count() > MAX_PIECES;
        if is_full && (scene.picture.is_some() || scene.boards.is_some()) {
            update_text(&mut self.pictures, format!("{LEFT_OUT}\n"), turn);
            self.animator.show(&[], turn);
            self.is_behind = true;
        }
        if let Some(changes) = scene.picture {
            story::apply(changes, &mut self.rows);
            if !is_full {
                let picture = self.picture();
                self.picture_bytes += picture.len();
                update_text(&mut self.pictures, picture, turn);
            }
        }
        if let Some(changed) = scene.boards {
            story::apply_to_boards(changed, &mut self.boards);
            if !is_full {
                self.board_bytes += self
                    .boards
                    .iter()
                    .flat_map(|board| &board.rows)
                    .map(String::len)
                    .sum::<usize>();
                make_fit(&mut self.boards);
                self.animator.show(&self.boards, turn);
            }
        }
        self.reason = scene.reason.map(|reason| printable(&reason));
        scene.text.map(|text| text.into_owned())
    }

    pub fn picture(&self) -> String {
        self.rows.iter().map(|row| printable(row) + "\n").collect()
    }

    /// The last position is always shown, with this `picture`. Returns its boards too.
    pub fn finish(mut self, picture: String, turn: usize) -> (Vec<Board>, Animation) {
        update_text(&mut self.pictures, picture, turn);
        make_fit(&mut self.boards);
        if self.is_behind {
            self.animator.show(&self.boards, turn);
        }
        let (canvas, pieces) = self.animator.finish();
        let key = canvas.map(|_| self.legend.key()).unwrap_or_default();
        (self.boards, Animation { canvas, pieces, pictures: self.pictures, seats: Vec::new(), key })
    }
}
