//! A player's review as a journal keeps it, so that the same games are never reviewed twice.

use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::{RawValue, to_raw_value};

use super::games::Played;
use super::players::{PlayerReview, Telling};
use crate::base::short_hash;
use crate::games::guessing::Row;

/// It is a stored format, described in `docs/journals.md`.
#[derive(Serialize, Deserialize)]
pub struct Kept {
    /// The hash of what it is a review of.
    of: String,
    pub best_expected: f64,
    exact: bool,
    by_game: Vec<f64>,
    /// One for each of the costliest positions.
    tellings: Vec<Telling>,
    player: PlayerReview,
}

impl Kept {
    pub fn write(of: String, best_expected: f64, review: &PlayerReview) -> Box<RawValue> {
        let (exact, by_game) = (review.is_exact, review.by_game.clone());
        let tellings = review.costliest.iter().map(|slip| slip.telling.clone()).collect();
        to_raw_value(&Self { of, best_expected, exact, by_game, tellings, player: review.clone() })
            .expect("a review is made of plain values")
    }

    /// `None` unless it is of these very games. One that cannot be read is simply made again.
    pub fn read(json: &RawValue, name: &str, played: &[Played]) -> Option<Self> {
        let kept: Self = serde_json::from_str(json.get()).ok()?;
        let fits = kept.player.name == name && kept.by_game.len() == played.len();
        (fits && kept.of == hash_of(played)).then_some(kept)
    }

    pub fn into_review(mut self) -> PlayerReview {
        for (slip, telling) in self.player.costliest.iter_mut().zip(self.tellings) {
            slip.telling = telling;
        }
        PlayerReview { by_game: self.by_game, is_exact: self.exact, ..self.player }
    }
}

/// It covers the release too, since the next may estimate otherwise.
pub fn hash_of(played: &[Played]) -> String {
    let games = played
        .iter()
        .map(|game| (game.number, game.charge, Vec::from_iter(game.rows.iter().map(Row::typed))));
    let all = json!([env!("CARGO_PKG_VERSION"), Vec::from_iter(games)]);
    short_hash(all.to_string().as_bytes())
}
