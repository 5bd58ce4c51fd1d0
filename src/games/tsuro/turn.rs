//! What laying a tile would do, and whether the mover may do it.

use super::board::Avatars;
use super::{Board, Illegal, Spot, Tile};
use crate::referee::Seat;

/// What a placement does. If several kinds fit, the first in this list counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    /// Somebody's avatar would go round for ever.
    Loop,
    /// A stack of avatars is formed, moved or changed.
    Collision,
    /// The mover leaves the board.
    Suicide,
    Plain,
}

impl Kind {
    /// Whether a placement of this kind is legal whatever the other options are.
    fn is_always_legal(self) -> bool {
        matches!(self, Self::Collision | Self::Plain)
    }
}

/// How an avatar's slide along its path ends.
enum Slide {
    Stops(Spot),
    Out,
    Loops,
}

impl Board {
    /// The mover's legal options: each dealt tile in turn, at 0, 90, 180 and 270 degrees.
    pub fn legal_options(&self, mover: Seat, dealt: &[u8]) -> impl Iterator<Item = Tile> {
        options(dealt).filter(move |&tile| self.check_turn(mover, dealt, tile).is_ok())
    }

    /// A loop or a suicide is legal only if all eight options are of that same kind.
    pub(super) fn check_turn(&self, mover: Seat, dealt: &[u8], tile: Tile) -> Result<(), Illegal> {
        let chosen = self.kind(mover, tile);
        if chosen.is_always_legal() {
            return Ok(());
        }
        let is_forced = options(dealt).all(|other| self.kind(mover, other) == chosen);
        if is_forced {
            return Ok(());
        }
        let instead = options(dealt).find(|&other| self.kind(mover, other).is_always_legal());
        Err(match chosen {
            Kind::Loop => Illegal::Loop { tile, instead },
            _ => Illegal::Suicide { tile, instead },
        })
    }

    /// Plays the mover's tile, legal or not. A tile that makes a loop is not laid.
    pub fn take_turn(&mut self, mover: Seat, tile: Tile) {
        let (kind, avatars) = self.effect(mover, tile);
        if kind != Kind::Loop
            && let Some(square) = self.faced_by(mover)
        {
            self.lay(square, tile);
        }
        self.avatars = avatars;
    }

    fn kind(&self, mover: Seat, tile: Tile) -> Kind {
        let (kind, _) = self.effect(mover, tile);
        kind
    }

    /// The kind of a placement, and the avatars after it.
    fn effect(&self, mover: Seat, tile: Tile) -> (Kind, Avatars) {
        let square = self.faced_by(mover);
        let mut moved = self.avatars;
        // If there is a loop, the looping avatars leave the board and the others stay where they are.
        let mut not_looping = self.avatars;
        for (seat, avatar) in self.avatars.into_iter().enumerate() {
            let Some(spot) = avatar else { continue };
            if spot.faces() != square {
                continue;
            }
            match self.slide(spot, tile) {
                Slide::Stops(spot) => moved[seat] = Some(spot),
                Slide::Out => moved[seat] = None,
                Slide::Loops => not_looping[seat] = None,
            }
        }
        let stacks = stacked(&moved);
        if not_looping != self.avatars {
            (Kind::Loop, not_looping)
        } else if stacks != Avatars::default() && stacks != stacked(&self.avatars) {
            (Kind::Collision, moved)
        } else if moved[mover].is_none() {
            (Kind::Suicide, moved)
        } else {
            (Kind::Plain, moved)
        }
    }

    /// Follows the path from `start`, as if `tile` lay on the square that it faces.
    /// Paths never merge, so a loop always comes back to its start.
    fn slide(&self, start: Spot, tile: Tile) -> Slide {
        let mut spot = start;
        loop {
            let Some(square) = spot.faces() else { return Slide::Out };
            let on_square =
                if Some(square) == start.faces() { Some(tile) } else { self.tile(square) };
            let Some(crossed) = on_square else { return Slide::Stops(spot) };
            spot = Spot { square, port: crossed.exit(spot.port.touching()) };
            if spot == start {
                return Slide::Loops;
            }
        }
    }
}

fn options(dealt: &[u8]) -> impl Iterator<Item = Tile> {
    dealt.iter().flat_map(|&index| Tile::rotations(index))
}

/// Only the avatars that share their spot with another.
fn stacked(avatars: &Avatars) -> Avatars {
    avatars.map(|avatar| avatar.filter(|spot| count_at(avatars, spot) > 1))
}

fn count_at(avatars: &Avatars, spot: &Spot) -> usize {
    avatars.iter().flatten().filter(|&other| other == spot).count()
}

#[cfg(test)]
mod tests {
    use super::super::Port::{self, *};
    use super::super::Square;
    use super::*;

    /// Joins each side's two ports, so it sends an avatar back where it came from.
    const U_TURNS: u8 = 34;
    /// Four straight paths.
    const STRAIGHT: u8 = 2;

    fn spot(x: i64, y: i64, port: Port) -> Spot {
        Spot { square: Square::at(x, y).unwrap(), port }
    }

    /// Each avatar stands on an unturned tile of the given index.
    fn board(avatars: &[(u8, Spot)]) -> Board {
        let mut board = Board::default();
        for (seat, &(index, spot)) in avatars.iter().enumerate() {
            board.lay(spot.square, Tile::unturned(index));
            board.avatars[seat] = Some(spot);
        }
        board
    }

    fn legal(board: &Board, dealt: [u8; 2]) -> Vec<(u8, i64)> {
        board.legal_options(0, &dealt).map(|tile| (tile.index(), tile.degrees())).collect()
    }

    #[test]
    fn a_suicide_is_legal_only_when_forced() {
        let board = board(&[(STRAIGHT, spot(1, 0, G))]);
        assert_eq!(legal(&board, [STRAIGHT, STRAIGHT]).len(), 8);
        assert!(legal(&board, [STRAIGHT, U_TURNS]).iter().all(|&(index, _)| index == U_TURNS));
    }

    #[test]
    fn a_forced_loop_removes_the_looping_avatar_and_lays_no_tile() {
        let mut board = board(&[(U_TURNS, spot(1, 0, C)), (STRAIGHT, spot(3, 0, G))]);
        assert!(legal(&board, [U_TURNS, STRAIGHT]).iter().all(|&(index, _)| index == STRAIGHT));
        assert_eq!(legal(&board, [U_TURNS, U_TURNS]).len(), 8);
        board.take_turn(0, Tile::unturned(U_TURNS));
        assert_eq!(board.avatars[..2], [None, Some(spot(3, 0, G))]);
        assert_eq!(board.tile(Square::at(2, 0).unwrap()), None);
    }

    #[test]
    fn a_mixture_of_loops_and_suicides_leaves_no_legal_option() {
        assert_eq!(legal(&board(&[(U_TURNS, spot(1, 0, G))]), [U_TURNS, STRAIGHT]), []);
    }

    #[test]
    fn a_stack_that_moves_excuses_the_movers_suicide_and_one_that_stands_does_not() {
        // The mover crosses (2,0) northwards, off the board. The stack crosses it eastwards.
        let mover = (STRAIGHT, spot(2, 1, A));
        let moving = board(&[mover, (STRAIGHT, spot(1, 0, C)), (STRAIGHT, spot(1, 0, C))]);
        assert!(legal(&moving, [STRAIGHT, U_TURNS]).contains(&(STRAIGHT, 0)));
        let standing = board(&[mover, (STRAIGHT, spot(7, 0, C)), (STRAIGHT, spot(7, 0, C))]);
        assert!(!legal(&standing, [STRAIGHT, U_TURNS]).contains(&(STRAIGHT, 0)));
    }
}
