//! Scrabble's strategies: `play-initial-word`, `play-good-word`, `no-s`, `no-jqxz` and `top-score`.
//!
//! They need only a view, and the move generator, whose order of plays settles their ties.

use super::plays::{self, Reach};
use super::{Move, Scrabble, View};
use crate::base::Stream;
use crate::referee::{SeatView, Strategy};

pub enum Style {
    /// Opens the game, and otherwise passes.
    InitialWord,
    /// Exchanges its `discards` when it can, and otherwise plays a whole word from its rack.
    GoodWord { discards: &'static str },
    /// Plays whatever scores most. With no play, it tries for a new rack.
    TopScore,
}

impl Strategy<Scrabble> for Style {
    fn choose(&self, seen: &SeatView<Scrabble>, _chance: &mut Stream) -> Option<Move> {
        let view = &seen.view;
        let chosen = match self {
            Self::InitialWord if view.board.is_empty() => best(seen, Reach::RackWords),
            Self::InitialWord => None,
            Self::GoodWord { discards } => exchange(view, |tile| discards.contains(tile))
                .or_else(|| best(seen, Reach::RackWords)),
            Self::TopScore => best(seen, Reach::Any).or_else(|| exchange(view, |_| true)),
        };
        Some(chosen.unwrap_or(Move::PASS))
    }
}

fn best(seen: &SeatView<Scrabble>, reach: Reach) -> Option<Move> {
    let View { board, rack, .. } = &seen.view;
    plays::best(board, *rack, &seen.rules.lexicon, reach).map(|play| play.as_move(board))
}

fn exchange(view: &View, is_unwanted: impl Fn(char) -> bool) -> Option<Move> {
    let mut tiles = view.rack.to_string();
    tiles.retain(is_unwanted);
    (view.may_exchange() && !tiles.is_empty()).then_some(Move::Exchange { exchange: tiles })
}

#[cfg(test)]
mod tests {
    use std::borrow::Cow;
    use std::sync::Arc;

    use super::super::lexicon::Lexicon;
    use super::super::tests::board;
    use super::super::{Rack, Rules};
    use super::*;
    use crate::base::Key;
    use crate::games::Definition;

    /// So few words that each best move can be worked out on paper.
    const WORDS: &str = "at act cat cats cast so to zoo quick retains attic";

    /// Each case is the plays on the board, the rack, the tiles in the bag, and the move.
    fn check(name: &str, cases: &[(&str, &str, usize, &str)]) {
        let words: Vec<String> = WORDS.split(' ').map(String::from).collect();
        let rules = Arc::new(Rules { lexicon: Lexicon::new(&words).unwrap() });
        let named = Scrabble::strategies().into_iter().find(|named| named.name == name).unwrap();
        let strategy = (named.make)(&rules).unwrap();
        for &(plays, rack, bag_size, expected) in cases {
            let view = View {
                board: Cow::Owned(board(plays)),
                rack: Rack::parse(rack).unwrap(),
                scores: vec![0, 0],
                rack_sizes: vec![7, 7],
                bag_size,
                scoreless: 0,
            };
            let seen = SeatView::new("scrabble", &*rules, 0, 2, view);
            let chosen = strategy.choose(&seen, &mut Key::from_seed("").stream());
            let chosen = match chosen.unwrap() {
                Move::Place { at, word } => format!("{at} {word}"),
                Move::Exchange { exchange } => format!("exchange {exchange}"),
                Move::Pass { .. } => "pass".to_owned(),
            };
            assert_eq!(chosen, expected, "{name} with {rack} on {plays:?}");
        }
    }

    #[test]
    fn play_initial_word() {
        check(
            "play-initial-word",
            &[
                ("", "VVW", 86, "pass"),
                // Of equal plays, the one that starts first, and then the first in the alphabet.
                ("", "TA", 86, "8G AT"),
                ("", "TAC", 86, "8F ACT"),
                ("", "ATOOZ", 86, "8F ZOO"),
                // The Q lands on the double letter at D8.
                ("", "QUICK", 86, "8D QUICK"),
                // The blank takes the Q's place, so the K goes to L8 instead.
                ("", "?UICK", 86, "8H qUICK"),
                ("", "AEINRST", 86, "8B RETAINS"),
                ("8H CAT", "SO", 86, "pass"),
            ],
        );
    }

    #[test]
    fn play_good_word() {
        check(
            "play-good-word",
            &[
                ("", "QUICK", 86, "8D QUICK"),
                ("8H CAT", "VVW", 86, "pass"),
                // SO makes CATS as its cross-word.
                ("8H CAT", "SO", 86, "K8 SO"),
                // CATS reaches the double word at K5, which CAST from K6 does not.
                ("8H CAT", "ACST", 86, "K5 CATS"),
                // Each of these has plays, but only through a tile on the board.
                ("8H CAT", "S", 86, "pass"),
                ("8H CAT", "QUIK", 86, "pass"),
                // A word on the rack that fits nowhere.
                ("8H CAT", "QUICK", 86, "pass"),
            ],
        );
    }

    #[test]
    fn no_s() {
        check(
            "no-s",
            &[
                ("", "CATS", 86, "exchange S"),
                ("8H CAT", "SOS?Z", 7, "exchange SS"),
                ("8H CAT", "SO", 6, "K8 SO"),
                ("8H CAT", "S", 6, "pass"),
                ("", "ZOO", 86, "8F ZOO"),
            ],
        );
    }

    #[test]
    fn no_jqxz() {
        check(
            "no-jqxz",
            &[
                ("", "ZOO", 86, "exchange Z"),
                ("", "ZXQJCAT", 7, "exchange JQXZ"),
                ("", "ZOO", 6, "8F ZOO"),
                ("", "JQ", 6, "pass"),
                ("8H CAT", "SO", 86, "K8 SO"),
            ],
        );
    }

    #[test]
    fn top_score() {
        check(
            "top-score",
            &[
                ("", "QUICK", 86, "8D QUICK"),
                ("8H CAT", "S", 86, "8H CATS"),
                ("8H CAT", "?", 86, "8H CATs"),
                ("8H CAT", "QUIK", 86, "H5 QUICK"),
                ("8H CAT", "AEINRS?", 86, "K2 REtAINS"),
                ("8H CAT", "VVW", 7, "exchange VVW"),
                ("8H CAT", "VVW", 6, "pass"),
            ],
        );
    }
}
