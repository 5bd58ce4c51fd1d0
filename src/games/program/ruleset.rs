//! A program's game with its settings.

use std::sync::Arc;

use super::audit::audit;
use super::game::ProgramGame;
use super::rules::Rules;
use super::{replay, review, wire};
use crate::base::Key;
use crate::base::text::shortened;
use crate::games::adapter::{
    AnyStrategy, AnyTable, BadRecord, Question, Ruleset, Seating, seat_at,
};
use crate::games::contest::Contest;
use crate::games::deal::Deal;
use crate::games::listed_moves;
use crate::games::replay::{Moves, Replayed};
use crate::games::search::{Analysis, CannotAnalyse, Searches, check_reviewable};
use crate::games::settings::{BadSetting, SEATS_KEY, Settings};
use crate::referee::audit::Violation;
use crate::referee::{Game, Refusal, Rulebook, SeatResult};

const MAX_SUMMARY_CHARS: usize = 300;
const OPPONENT: &str = "random";

pub struct Checked(pub Arc<Rules>);

impl Ruleset for Checked {
    fn contest(&self) -> &Contest {
        &self.0.contest
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.set(SEATS_KEY, self.0.contest.seats().into());
        settings.add_fields_of(&self.0.values);
        settings
    }

    fn summary(&self) -> Option<String> {
        let rules = self.0.values.iter().map(|(key, value)| format!("{key} = {value}"));
        let summary = Vec::from_iter(rules).join(", ");
        (!summary.is_empty()).then(|| shortened(&summary, MAX_SUMMARY_CHARS))
    }

    fn strategy(&self, name: &str) -> Result<AnyStrategy, BadSetting> {
        let game = self.0.name();
        if !self.0.program.lists_moves() {
            let problem = format!(
                "{game} does not list its `legal` moves, so no built-in strategy can play it; \
                 name a bot of your own"
            );
            return Err(BadSetting::new("strategy", problem));
        }
        let searches = self.is_open().then_some((Searches::ALL, self.contest()));
        AnyStrategy::named(name, listed_moves::picking_from(wire::legal_moves), &self.0, searches)
    }

    fn opponent(&self) -> Option<&'static str> {
        self.0.program.lists_moves().then_some(OPPONENT)
    }

    fn table<'p>(
        &self,
        deal: Deal,
        seating: Seating<'p, '_>,
    ) -> Result<Box<dyn AnyTable + 'p>, BadSetting> {
        let (seats, deal) = (seating.occupants.len(), deal.key()?);
        let start = || {
            let game = ProgramGame::start(&self.0, seats, deal);
            match game.refusal() {
                Some(refusal) => Err(BadSetting::new("rules", refusal)),
                None => Ok(game),
            }
        };
        let rulebook =
            Rulebook { game: self.0.name().to_owned().into(), rules: Arc::clone(&self.0) };
        seat_at(rulebook, start, self.0.program.lists_moves().then_some(wire::legal_moves), seating)
    }

    fn replay(&self, _: Deal, players: Vec<String>, moves: Moves) -> Result<Replayed, BadRecord> {
        replay::retell(&self.0, players, moves).map_err(BadRecord::Moves)
    }

    fn is_open(&self) -> bool {
        ProgramGame::is_open(&self.0)
    }

    fn mistakes(&self, deal: Deal, moves: Moves) -> Result<Analysis, CannotAnalyse> {
        check_reviewable(self)?;
        review::mistakes(&self.0, deal.key()?, moves)
    }

    fn answer(&self, strategy: &AnyStrategy, question: Question) -> Result<bool, Refusal> {
        strategy.answer::<ProgramGame>(self.0.name(), &self.0, question)
    }

    fn audit(&self, deal: Deal, moves: Moves, _: Key) -> Result<Vec<SeatResult>, Violation> {
        audit(&self.0, deal.key().map_err(|_| Violation::NotRepeatable)?, moves)
    }
}
