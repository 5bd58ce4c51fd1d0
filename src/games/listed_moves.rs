//! `random` and `first`, the strategies of every game whose views list the legal moves.

use super::named::Named;
use crate::base::Stream;
use crate::protocol::{ListMoves, Wire};
use crate::referee::{Game, SeatView, Strategy};

/// A game that lists no moves gets neither.
pub fn strategies<G: Wire>() -> Vec<Named<G>> {
    G::LIST_MOVES.map(picking_from).unwrap_or_default()
}

pub fn picking_from<G: Game>(list: ListMoves<G>) -> Vec<Named<G>> {
    vec![Named::new("random", Random(list)), Named::new("first", First(list))]
}

struct Random<G: Game>(ListMoves<G>);

impl<G: Game> Strategy<G> for Random<G> {
    fn choose(&self, seen: &SeatView<G>, chance: &mut Stream) -> Option<G::Action> {
        let Self(list_moves) = self;
        chance.pick(&list_moves(seen)).cloned()
    }
}

struct First<G: Game>(ListMoves<G>);

impl<G: Game> Strategy<G> for First<G> {
    fn choose(&self, seen: &SeatView<G>, _chance: &mut Stream) -> Option<G::Action> {
        let Self(list_moves) = self;
        list_moves(seen).into_iter().next()
    }
}
