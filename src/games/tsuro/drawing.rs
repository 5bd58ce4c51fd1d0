//! Tsuro in a replay: the tiles, the avatars, and the trail that each has left.

use super::board::SIZE;
use super::{COLORS, MAX_SEATS, Move, Port, Rules, Spot, Square, Tile, Tsuro};
use crate::games::drawing::boards::Legend;
use crate::games::drawing::{Area, Canvas, Drawn, Figure, Guidance, Paint, Point, Shape};
use crate::referee::{Seat, SeatView};

/// The side of a square. Its ports are a third of that from the corners.
const SIDE: i32 = 54;
/// The room around the board, for its labels and an avatar at its edge.
const MARGIN: i32 = 26;
/// How far each avatar of a stack stands behind the one before.
const QUEUE_STEP: i32 = 16;
const TILE: Paint = Paint::fixed(0xa08360);
const PATH: Paint = Paint::fixed(0x4a3620);
/// In the order of [`COLORS`].
const AVATARS: [u32; MAX_SEATS] = [0xf5f5f5, 0x212121, 0xd32f2f, 0x2e7d32, 0x1565c0];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Piece {
    Tile(Square, Tile),
    /// An avatar's way across one tile, from the port by which it came in.
    Trail {
        seat: Seat,
        from: Port,
        to: Spot,
    },
    Avatar {
        seat: Seat,
        spot: Spot,
        /// How many avatars of earlier seats are on the same port.
        behind: usize,
    },
}

impl Drawn for Tsuro {
    type Piece = Piece;

    const NOTATION: &str = "[14,270] is tile 14, turned by 270°. (0,7) is column 0, row 7. \
        A square's ports are A to H, clockwise from the left of its top side.";

    const IS_PUBLIC: bool = true;

    fn guidance(seen: &SeatView<Self>, legal: &[Move]) -> Guidance {
        super::guidance::of(seen, legal)
    }

    fn legend() -> Legend {
        let about = "Lay a tile in front of your avatar, which then follows its path. Whoever is led off \
                     the board is out, and the last to stay wins.";
        Legend::new(about, &COLORS, [])
    }

    fn narrate(&self, action: &Move, after: &Self) -> String {
        let faced = self.mover.and_then(|mover| self.board.faced_by(mover));
        let square = faced.or(action.spot().ok().map(|spot| spot.square));
        let mut text = format!("[{},{}] ", action.tile, action.degrees);
        match square {
            Some(square) if after.board.tile(square).is_some() => text += &format!("on {square}"),
            _ => text += "would make a loop",
        }
        for seat in self.moved_avatars(after) {
            match after.board.avatars[seat] {
                Some(spot) => text += &format!("; {} to {spot}", COLORS[seat]),
                None => text += &format!("; {} is out", COLORS[seat]),
            }
        }
        text
    }

    fn aftermath(&self, after: &Self) -> Vec<(Seat, String)> {
        let is_newly_out = |&seat: &Seat| self.eliminated[seat] != after.eliminated[seat];
        let reason = |seat| (seat, format!("is out, since {}", self.why_out(seat, after)));
        (0..self.seats).filter(is_newly_out).map(reason).collect()
    }

    fn picture(&self) -> String {
        let mut text = " ".to_owned();
        for x in 0..SIZE {
            text += &format!("{x:>7}");
        }
        for square in Square::all() {
            if square.x() == 0 {
                text += &format!("\n{}", square.y());
            }
            let cell = match self.board.tile(square) {
                Some(tile) => format!("{},{}", tile.index(), tile.degrees()),
                None => ".".to_owned(),
            };
            text += &format!("{cell:>7}");
        }
        text + "\n"
    }

    fn canvas(&self) -> Option<Canvas> {
        let side = i32::from(SIZE) * SIDE + 2 * MARGIN;
        Some(Canvas { width: side, height: side })
    }

    fn background(_rules: &Rules) -> Vec<Figure> {
        let empty = |square| on_square(square, vec![Shape::square(SIDE - 2, Paint::EMPTY)]);
        let mut background = Vec::from_iter(Square::all().map(empty));
        for number in 0..i64::from(SIZE) {
            for at in [(middle(number), MARGIN / 3), (MARGIN / 3, middle(number))] {
                background.push(Figure { at, shapes: vec![Shape::text(number, 16, Paint::FAINT)] });
            }
        }
        background
    }

    fn pieces(&self) -> Vec<Piece> {
        let mut pieces =
            Vec::from_iter(self.board.laid().map(|(square, tile)| Piece::Tile(square, tile)));
        for (seat, spot) in self.board.spots() {
            let earlier = &self.board.avatars[..seat];
            let behind = earlier.iter().filter(|&&other| other == Some(spot)).count();
            pieces.push(Piece::Avatar { seat, spot, behind });
        }
        pieces
    }

    fn traces(&self, after: &Self) -> Vec<Piece> {
        let mut trails = Vec::new();
        for seat in self.moved_avatars(after) {
            let Some(mut last) = self.board.avatars[seat] else { continue };
            for spot in after.board.route(last) {
                trails.push(Piece::Trail { seat, from: last.port.touching(), to: spot });
                last = spot;
            }
        }
        trails
    }

    fn draw(&self, piece: &Piece) -> Vec<Figure> {
        let figure = match *piece {
            Piece::Tile(square, tile) => on_square(square, tile_shapes(tile)),
            Piece::Trail { seat, from, to } => {
                on_square(to.square, vec![path(from, to.port, 5, Paint::fixed(AVATARS[seat]))])
            }
            Piece::Avatar { seat, spot, behind } => {
                on_square(spot.square, avatar(seat, spot.port, behind as i32 * QUEUE_STEP))
            }
        };
        vec![figure]
    }

    fn token(&self, seat: Seat) -> Vec<Shape> {
        token(seat)
    }

    fn standing(&self, seat: Seat) -> String {
        let has_had_a_turn = self.round > 0 || self.mover.is_none_or(|mover| mover > seat);
        let is_out = has_had_a_turn && self.board.avatars[seat].is_none();
        if is_out { "out".to_owned() } else { String::new() }
    }
}

impl Tsuro {
    fn why_out(&self, seat: Seat, after: &Self) -> &'static str {
        let spot = self.board.avatars[seat];
        let end = spot.and_then(|spot| after.board.route(spot).last());
        let faced = self.mover.and_then(|mover| self.board.faced_by(mover));
        let was_tile_refused = faced.is_some_and(|square| after.board.tile(square).is_none())
            && self.mover.is_some_and(|mover| !after.has_cheated(mover));
        if end.is_some_and(|end| end.faces().is_none()) {
            "its path leads off the board"
        } else if was_tile_refused && self.board.faced_by(seat) == faced {
            "its path would be a loop"
        } else {
            "neither of its tiles can be laid"
        }
    }

    fn has_cheated(&self, seat: Seat) -> bool {
        self.board.avatars[seat].is_none() && self.eliminated[seat].is_none()
    }

    fn moved_avatars(&self, after: &Self) -> impl Iterator<Item = Seat> {
        (0..self.seats).filter(|&seat| self.board.avatars[seat] != after.board.avatars[seat])
    }
}

fn token(seat: Seat) -> Vec<Shape> {
    let ink = if COLORS[seat] == "white" { Paint::BLACK } else { Paint::WHITE };
    let disc = Shape::circle(10, Paint::fixed(AVATARS[seat]));
    vec![Shape::circle(11, ink), disc, Shape::text(seat + 1, 14, ink)]
}

pub(super) fn tile_shapes(tile: Tile) -> Vec<Shape> {
    let mut shapes = vec![Shape::square(SIDE - 1, TILE)];
    shapes.extend(tile.paths().map(|(from, to)| path(from, to, 2, PATH)));
    shapes
}

/// It stands this far into its square from a port.
pub(super) fn avatar(seat: Seat, port: Port, depth: i32) -> Vec<Shape> {
    let (x, y) = inside(port, depth);
    token(seat).into_iter().map(|shape| shape.moved(x, y)).collect()
}

pub(super) fn area(square: Square) -> Area {
    Area { centre: (middle(square.x()), middle(square.y())), width: SIDE, height: SIDE }
}

fn middle(coordinate: i64) -> i32 {
    MARGIN + coordinate as i32 * SIDE + SIDE / 2
}

fn on_square(square: Square, shapes: Vec<Shape>) -> Figure {
    Figure { at: (middle(square.x()), middle(square.y())), shapes }
}

/// Where a port is, from the middle of its square.
fn offset(port: Port) -> Point {
    const NEAR: i32 = SIDE / 6;
    const EDGE: i32 = SIDE / 2;
    match port {
        Port::A => (-NEAR, -EDGE),
        Port::B => (NEAR, -EDGE),
        Port::C => (EDGE, -NEAR),
        Port::D => (EDGE, NEAR),
        Port::E => (NEAR, EDGE),
        Port::F => (-NEAR, EDGE),
        Port::G => (-EDGE, NEAR),
        Port::H => (-EDGE, -NEAR),
    }
}

fn path(from: Port, to: Port, thickness: i32, paint: Paint) -> Shape {
    // A path leaves a port at a right angle to its side, so that it joins the next one smoothly.
    Shape::curve(
        [offset(from), inside(from, SIDE / 3), inside(to, SIDE / 3), offset(to)],
        thickness,
        paint,
    )
}

/// The point this far into the square from a port.
fn inside(port: Port, depth: i32) -> Point {
    let (x, y) = offset(port);
    let (out_x, out_y) = port.step();
    (x - out_x as i32 * depth, y - out_y as i32 * depth)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::super::Variant;
    use super::*;
    use crate::base::Key;
    use crate::referee::Game;

    #[test]
    fn the_avatars_of_a_stack_stand_apart() {
        let mut game =
            Tsuro::start(&Arc::new(Rules { variant: Variant::League }), 3, Key::from_seed("1"));
        let spot = Spot { square: Square::all().next().unwrap(), port: Port::E };
        game.board.avatars[..3].fill(Some(spot));
        let centre = |piece| game.draw(&piece)[0].shapes[0].centre;
        assert_eq!(
            Vec::from_iter(game.pieces().into_iter().map(centre)),
            [(9, 27), (9, 11), (9, -5)]
        );
    }
}
