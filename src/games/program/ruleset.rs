//! A program's game with its settings.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::audit::audit;
use super::game::ProgramGame;
use super::story::End;
use super::{Program, replay, wire};
use crate::base::seed::Key;
use crate::base::text::{quoted, shortened};
use crate::games::adapter::{Question, seat_at};
use crate::games::replay::{Moves, Replayed};
use crate::games::{
    Aim, AnyStrategy, AnyTable, BadRecord, BadSetting, Contest, Deal, Occupant, Ruleset, SEATS_KEY,
    Settings, listed_moves,
};
use crate::protocol::json::nests_deeper_than;
use crate::protocol::object::UNWRITABLE;
use crate::referee::Points;
use crate::referee::audit::Violation;
use crate::referee::game::{Game, Seat};
use crate::referee::refusal::Refusal;
use crate::referee::results::SeatResult;
use crate::referee::table::Rulebook;

const MAX_SUMMARY_CHARS: usize = 300;
const MAX_RULE_NESTING: usize = 64;
const OPPONENT: &str = "random";

/// Every rule that the game's program has described.
#[derive(Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(rename = "ProgramRules")]
pub struct Rules {
    pub values: Map<String, Value>,
    #[serde(skip)]
    pub program: Arc<Program>,
    #[serde(skip)]
    pub contest: Contest,
}

impl Rules {
    pub fn new(program: &Arc<Program>, settings: &Settings) -> Result<Self, BadSetting> {
        let contest = program.description.contest(settings.get(SEATS_KEY)?)?;
        let mut values = program.description.rules.clone();
        for (key, value) in settings.iter().filter(|(key, _)| *key != SEATS_KEY) {
            values.insert(key.to_owned(), value.clone());
        }
        for (key, value) in &values {
            check_storable(key, value)?;
        }
        Ok(Self { values, program: Arc::clone(program), contest })
    }

    pub fn name(&self) -> &str {
        &self.program.description.name
    }

    /// As [`Game::score`] has it. Without scores, all who are left tie.
    pub fn score(&self, end: &End, seat: Seat) -> Points {
        let own = if let End::Scores(scores) = end { scores.get(seat).copied() } else { None };
        match self.contest {
            Contest::Alone(Aim::Score { forfeit_score, .. }) => own.unwrap_or(forfeit_score),
            _ => self.program.description.better.merit(own.unwrap_or_default()),
        }
    }
}

/// A journal's header must be able to hold the rule.
fn check_storable(key: &str, value: &Value) -> Result<(), BadSetting> {
    let text = format!("{{{}:{value}}}", Value::from(key));
    let problem = if nests_deeper_than(MAX_RULE_NESTING, &text) {
        format!("it nests more than {MAX_RULE_NESTING} deep; flatten it")
    } else if RawValue::from_string(text).is_err() {
        UNWRITABLE.to_owned()
    } else {
        return Ok(());
    };
    Err(BadSetting::new(key, format!("in the rule {}, {problem}", quoted(key))))
}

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
        AnyStrategy::named(name, listed_moves::picking_from(wire::legal_moves), &self.0)
    }

    fn opponent(&self) -> Option<&'static str> {
        self.0.program.lists_moves().then_some(OPPONENT)
    }

    fn table<'p>(
        &self,
        deal: Deal,
        occupants: Vec<Occupant<'p>>,
        retries: Vec<u64>,
        seed: &dyn Fn(Seat) -> u32,
    ) -> Result<Box<dyn AnyTable + 'p>, BadSetting> {
        let game = ProgramGame::start(&self.0, occupants.len(), deal.key()?);
        if let Some(refusal) = game.refusal() {
            return Err(BadSetting::new("rules", refusal));
        }
        let rulebook =
            Rulebook { game: self.0.name().to_owned().into(), rules: Arc::clone(&self.0) };
        Ok(seat_at(rulebook, game, occupants, retries, seed))
    }

    fn replay(&self, _: Deal, players: Vec<String>, moves: Moves) -> Result<Replayed, BadRecord> {
        replay::retell(&self.0, players, moves).map_err(BadRecord::Moves)
    }

    fn answer(&self, strategy: &AnyStrategy, question: Question) -> Result<bool, Refusal> {
        strategy.answer::<ProgramGame>(self.0.name(), &self.0, question)
    }

    fn audit(&self, deal: Deal, moves: Moves, _: Key) -> Result<Vec<SeatResult>, Violation> {
        audit(&self.0, deal.key().map_err(|_| Violation::NotRepeatable)?, moves)
    }
}
