//! A whole game drawn at once. Each part of the drawing says in which turns it is seen.

use super::{Canvas, Drawn, Figure, Shape};

#[derive(Default)]
pub struct Animation {
    pub canvas: Option<Canvas>,
    /// The lowest first.
    pub pieces: Vec<Timed<DrawnPiece>>,
    /// For a game without a canvas, or beside a program's boards.
    pub pictures: Vec<Timed<String>>,
    pub seats: Vec<SeatLabel>,
    /// How to read the drawing or the moves.
    pub key: String,
}

pub struct DrawnPiece {
    pub figures: Vec<Figure>,
    /// It is a board's grid or title, or comes from [`Drawn::traces`]. A replay points out the other pieces when they are new.
    pub is_trace: bool,
}

#[derive(Default)]
pub struct SeatLabel {
    pub token: Vec<Shape>,
    pub standings: Vec<Timed<String>>,
}

/// Turn 0 is the start of the game, and each event of the record is one more.
#[derive(Debug, PartialEq)]
pub struct Timed<T> {
    pub what: T,
    pub from: usize,
    /// The first turn in which it is gone, if there is one.
    pub until: Option<usize>,
}

/// Is shown each position of a game in turn.
pub struct Animator<G: Drawn> {
    /// It gets its pieces at the end.
    animation: Animation,
    turn: usize,
    pieces: Pieces<G::Piece>,
}

/// Notes the turn at which each piece comes and goes.
pub(super) struct Pieces<P> {
    /// Every piece that has been on the table.
    drawn: Vec<(P, Timed<DrawnPiece>)>,
    /// The pieces of the latest position, sorted, each with its place in `drawn`.
    on_table: Vec<(P, usize)>,
}

impl<G: Drawn> Animator<G> {
    pub fn new(start: &G, seats: usize) -> Self {
        let label = |seat| SeatLabel { token: start.token(seat), standings: Vec::new() };
        let animation = Animation {
            canvas: start.canvas(),
            seats: (0..seats).map(label).collect(),
            key: G::NOTATION.to_owned(),
            ..Animation::default()
        };
        let mut animator = Self { animation, turn: 0, pieces: Pieces::default() };
        animator.look_at(start);
        animator
    }

    pub fn step(&mut self, before: &G, after: &G) {
        self.turn += 1;
        for trace in before.traces(after) {
            let drawn = DrawnPiece { figures: after.draw(&trace), is_trace: true };
            self.pieces.add(trace, drawn, self.turn);
        }
        self.look_at(after);
    }

    pub fn finish(self, end: &G) -> Animation {
        Animation { canvas: end.canvas(), pieces: self.pieces.finish(), ..self.animation }
    }

    fn look_at(&mut self, game: &G) {
        if self.animation.canvas.is_some() {
            let draw = |piece: &G::Piece| DrawnPiece { figures: game.draw(piece), is_trace: false };
            self.pieces.update(game.pieces(), self.turn, draw);
        } else {
            update_text(&mut self.animation.pictures, game.picture(), self.turn);
        }
        for (seat, label) in self.animation.seats.iter_mut().enumerate() {
            update_text(&mut label.standings, game.standing(seat), self.turn);
        }
    }
}

impl<P> Default for Pieces<P> {
    fn default() -> Self {
        Self { drawn: Vec::new(), on_table: Vec::new() }
    }
}

impl<P: Clone + Ord> Pieces<P> {
    /// Both lists are sorted, so one pass finds the pieces that have come and those that have gone.
    pub fn update(&mut self, mut pieces: Vec<P>, turn: usize, draw: impl Fn(&P) -> DrawnPiece) {
        pieces.sort();
        let mut earlier = std::mem::take(&mut self.on_table).into_iter().peekable();
        self.on_table.reserve(pieces.len());
        for piece in pieces {
            while let Some((_, gone)) = earlier.next_if(|(other, _)| *other < piece) {
                self.drawn[gone].1.until = Some(turn);
            }
            let place = match earlier.next_if(|(other, _)| *other == piece) {
                Some((_, place)) => place,
                None => self.add(piece.clone(), draw(&piece), turn),
            };
            self.on_table.push((piece, place));
        }
        for (_, gone) in earlier {
            self.drawn[gone].1.until = Some(turn);
        }
    }

    /// Returns its place in `drawn`.
    fn add(&mut self, piece: P, what: DrawnPiece, turn: usize) -> usize {
        self.drawn.push((piece, Timed { what, from: turn, until: None }));
        self.drawn.len() - 1
    }

    pub fn count(&self) -> usize {
        self.drawn.len()
    }

    /// The lowest first.
    pub fn finish(mut self) -> Vec<Timed<DrawnPiece>> {
        self.drawn.sort_by(|(one, _), (other, _)| one.cmp(other));
        self.drawn.into_iter().map(|(_, timed)| timed).collect()
    }
}

/// A new text takes the place of the last one.
pub fn update_text(texts: &mut Vec<Timed<String>>, text: String, turn: usize) {
    if let Some(last) = texts.last_mut() {
        if last.what == text {
            return;
        }
        last.until = Some(turn);
    }
    texts.push(Timed { what: text, from: turn, until: None });
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::base::Key;
    use crate::games::tsuro::{Rules, Tsuro, Variant};
    use crate::referee::{Game, Status};

    fn is_seen<T>(timed: &Timed<T>, turn: usize) -> bool {
        timed.from <= turn && timed.until.is_none_or(|until| turn < until)
    }

    /// In Tsuro, tiles stay, avatars move and leave, and trails are traces.
    #[test]
    fn each_turn_shows_its_own_pieces_and_all_traces_so_far() {
        let rules = Arc::new(Rules { variant: Variant::League });
        let mut game = Tsuro::start(&rules, 3, Key::from_seed("1"));
        let mut animator = Animator::new(&game, 3);
        let mut traces = 0;
        let mut expected = vec![0];
        while let Status::Turn(seat) = game.status() {
            let before = game.clone();
            game.play(&before.view(seat).legal_moves(seat)[0]).unwrap();
            animator.step(&before, &game);
            traces += before.traces(&game).len();
            expected.push(game.pieces().len() + traces);
        }
        let animation = animator.finish(&game);
        assert!(traces > 0 && animation.pieces.iter().any(|piece| piece.until.is_some()));
        for (turn, &count) in expected.iter().enumerate() {
            assert_eq!(animation.pieces.iter().filter(|piece| is_seen(piece, turn)).count(), count);
            for SeatLabel { standings, .. } in &animation.seats {
                assert_eq!(standings.iter().filter(|text| is_seen(text, turn)).count(), 1);
            }
        }
    }
}
