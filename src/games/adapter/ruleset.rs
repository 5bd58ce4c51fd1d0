//! A game whose settings have been checked.

use super::strategy::{AnyStrategy, Question};
use super::table::{AnyTable, Seating};
use crate::base::Key;
use crate::games::contest::Contest;
use crate::games::deal::Deal;
use crate::games::drawing::{Figure, Guidance};
use crate::games::opening::Opening;
use crate::games::replay::{Moves, Replayed};
use crate::games::search::{Analysis, CannotAnalyse};
use crate::games::settings::{BadSetting, Settings};
use crate::protocol::{BadJson, Heard};
use crate::referee::audit::Violation;
use crate::referee::{Refusal, SeatResult};

pub trait Ruleset: Send + Sync {
    fn contest(&self) -> &Contest;

    /// With every default spelt out. Of the word lists it has only a user's own.
    fn settings(&self) -> Settings;

    fn summary(&self) -> Option<String>;

    fn strategy(&self, name: &str) -> Result<AnyStrategy, BadSetting>;

    /// The strategy that takes the other seats when nobody names one, if any can.
    fn opponent(&self) -> Option<&'static str>;

    /// Starts a game.
    fn table<'p>(
        &self,
        deal: Deal,
        seating: Seating<'p, '_>,
    ) -> Result<Box<dyn AnyTable + 'p>, BadSetting>;

    /// Fails unless openings of this many moves can be drawn.
    fn check_opening(&self, moves: u32) -> Result<(), BadSetting> {
        const DEALS: u64 = 4;
        let mut outcome = Ok(());
        for number in (0..DEALS).filter(|_| moves > 0) {
            let deal = Key::from_seed("").deal(number);
            let opening = Some(Opening::on_trial(moves, deal));
            let seating = Seating { opening, ..Seating::empty(self.contest().seats()) };
            outcome = self.table(Deal::Drawn(deal), seating).map(drop);
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    /// The game must allow a table of that many `players`.
    fn replay(&self, deal: Deal, players: Vec<String>, moves: Moves)
    -> Result<Replayed, BadRecord>;

    /// See [`crate::referee::Game::is_open`].
    fn is_open(&self) -> bool {
        false
    }

    /// What an exact search can prove of a finished game, if that is open and for two.
    fn mistakes(&self, _deal: Deal, _moves: Moves) -> Result<Analysis, CannotAnalyse> {
        Err(CannotAnalyse::NotOpen)
    }

    /// The player's side of the wire. See [`AnyStrategy::answer`].
    fn answer(&self, strategy: &AnyStrategy, question: Question) -> Result<bool, Refusal>;

    /// Plays a game again, and checks each of its positions as closely as the rules allow.
    fn audit(&self, deal: Deal, moves: Moves, chance: Key) -> Result<Vec<SeatResult>, Violation>;

    /// For a person who has been sent this `view` line.
    fn guidance(&self, _question: Heard) -> Guidance {
        Guidance::default()
    }

    fn background(&self) -> Vec<Figure> {
        Vec::new()
    }

    fn vocabulary(&self) -> &dyn Vocabulary {
        &NoVocabulary
    }
}

/// What only a game of codes or words has. By default it has none of it.
pub trait Vocabulary {
    /// It tells two sets of word lists apart, the built-in ones included.
    fn words_hash(&self) -> Option<String> {
        None
    }

    /// How many secrets there are for [`Deal::NthSecret`] to go through.
    fn secret_count(&self) -> Result<u32, BadSetting> {
        let problem = "only a guessing game is dealt by its secrets; count deals with --games";
        Err(BadSetting::new("all-secrets", problem))
    }

    /// Reads a strategy that was written out as a tree. The error follows the file's name.
    fn tree(&self, _text: &str) -> Result<AnyStrategy, String> {
        Err("cannot play here; only a guessing game takes a tree".to_owned())
    }
}

pub struct NoVocabulary;

impl Vocabulary for NoVocabulary {}

/// Why a record cannot be played again at all.
#[derive(Debug, thiserror::Error)]
pub enum BadRecord {
    #[error(transparent)]
    Start(#[from] BadSetting),
    #[error(transparent)]
    Moves(BadJson),
}
