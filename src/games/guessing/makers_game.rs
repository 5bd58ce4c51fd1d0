//! The game whose players make the codes. Each is alone at its table with a built-in breaker.

use std::sync::Arc;

use super::rules::{Kind, Rules};
use super::strategies::makers;
use super::{BREAKER, Guessing};
use crate::base::Key;
use crate::games::adapter::{
    AnyStrategy, AnyTable, BadRecord, Entry, Occupant, Question, Ruleset, Seating, Vocabulary,
    seat_at,
};
use crate::games::contest::{Aim, Contest};
use crate::games::deal::Deal;
use crate::games::drawing::Figure;
use crate::games::replay::{Moves, Replayed, replay};
use crate::games::setting::Setting;
use crate::games::settings::{BadSetting, Settings};
use crate::protocol::decode;
use crate::referee::audit::{Violation, audit};
use crate::referee::{Refusal, Rulebook, SeatResult};

/// They have no bound on their time, so a maker could be kept waiting for ever.
const SEARCHES: [&str; 2] = ["lookahead", "optimal"];

pub struct MakersGame {
    pub kind: Kind,
    pub breakers_game: Arc<dyn Entry>,
    /// One of that game's strategies.
    pub breaker: String,
}

impl Entry for MakersGame {
    fn name(&self) -> &str {
        self.kind.name()
    }

    fn title(&self) -> String {
        format!("{} makers'", self.kind.title())
    }

    fn settings(&self) -> &[Setting] {
        self.breakers_game.settings()
    }

    fn strategy_names(&self) -> Vec<&'static str> {
        makers::all().iter().map(|maker| maker.name).collect()
    }

    fn contest(&self, settings: &Settings) -> Result<Contest, BadSetting> {
        self.check_keys(settings)?;
        let unsolved = settings.read::<super::Settings>()?.cost_of_unsolved_game(self.kind)?;
        Ok(Contest::Alone(Aim::ManyGuesses { unsolved }))
    }

    fn ruleset(&self, settings: &Settings) -> Result<Arc<dyn Ruleset>, BadSetting> {
        if SEARCHES.contains(&self.breaker.as_str()) {
            let problem = "a search has no bound on its time, so it cannot be the `breaker`; \
                           choose a one-step rule, such as minimax";
            return Err(BadSetting::new("breaker", problem));
        }
        let breakers = self.breakers_game.ruleset(settings)?;
        let rules = Arc::new(Rules::new(self.kind, &settings.read()?)?);
        rules.check_searchable("the maker's role")?;
        let breaker = breakers.strategy(&self.breaker);
        let breaker = breaker.map_err(|problem| BadSetting::new("breaker", problem))?;
        Ok(Arc::new(Making { contest: self.contest(settings)?, rules, breakers, breaker }))
    }
}

struct Making {
    contest: Contest,
    rules: Arc<Rules>,
    /// The same rules, for breakers.
    breakers: Arc<dyn Ruleset>,
    breaker: AnyStrategy,
}

fn keeps_its_secret() -> BadSetting {
    let problem = "a maker keeps its own secret; leave `secret` and `all-secrets` out";
    BadSetting::together(&["secret", "all-secrets", "role"], problem)
}

impl Making {
    fn start(&self, deal: Deal) -> Result<Guessing, BadSetting> {
        if let Deal::Secret(_) = deal {
            return Err(keeps_its_secret());
        }
        deal.key().map(|_| Guessing::with_maker(&self.rules))
    }
}

impl Ruleset for Making {
    fn contest(&self) -> &Contest {
        &self.contest
    }

    fn settings(&self) -> Settings {
        self.breakers.settings()
    }

    fn summary(&self) -> Option<String> {
        self.breakers.summary()
    }

    fn strategy(&self, name: &str) -> Result<AnyStrategy, BadSetting> {
        AnyStrategy::named(name, makers::all(), &self.rules, None)
            .map_err(|problem| BadSetting::new("role", format!("in the maker's role, {problem}")))
    }

    fn opponent(&self) -> Option<&'static str> {
        None
    }

    fn table<'p>(
        &self,
        deal: Deal,
        mut seating: Seating<'p, '_>,
    ) -> Result<Box<dyn AnyTable + 'p>, BadSetting> {
        seating.occupants.insert(BREAKER, Occupant::Strategy(self.breaker.clone()));
        seating.retries.insert(BREAKER, 0);
        let game = self.rules.game.name().into();
        let rulebook = Rulebook { game, rules: Arc::clone(&self.rules) };
        seat_at(rulebook, || self.start(deal), None, seating)
    }

    fn replay(
        &self,
        deal: Deal,
        mut players: Vec<String>,
        moves: Moves,
    ) -> Result<Replayed, BadRecord> {
        players.insert(BREAKER, "breaker".to_owned());
        let record = decode(moves.record).map_err(BadRecord::Moves)?;
        Ok(replay(self.start(deal)?, &record, players))
    }

    fn answer(&self, strategy: &AnyStrategy, question: Question) -> Result<bool, Refusal> {
        self.breakers.answer(strategy, question)
    }

    fn audit(&self, _: Deal, moves: Moves, chance: Key) -> Result<Vec<SeatResult>, Violation> {
        let start = || Guessing::with_maker(&self.rules);
        audit([start(), start()], 2, &moves.audited()?, chance)
    }

    fn background(&self) -> Vec<Figure> {
        self.breakers.background()
    }

    fn vocabulary(&self) -> &dyn Vocabulary {
        self
    }
}

impl Vocabulary for Making {
    fn words_hash(&self) -> Option<String> {
        self.rules.words_hash()
    }

    fn secret_count(&self) -> Result<u32, BadSetting> {
        Err(keeps_its_secret())
    }

    fn tree(&self, _text: &str) -> Result<AnyStrategy, String> {
        Err("breaks codes, so it cannot be a maker; name it in a breakers' match".to_owned())
    }
}
