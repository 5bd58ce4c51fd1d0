//! Hides a built-in game's types: its [`Definition`] becomes an [`Entry`].

use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

use super::adapter::{
    AnyStrategy, AnyTable, BadRecord, Entry, Question, Ruleset, Seating, Vocabulary, seat_at,
};
use super::contest::Contest;
use super::deal::Deal;
use super::definition::{Definition, RulesOf};
use super::drawing::boards::Legend;
use super::drawing::{Drawn, Figure, Guidance};
use super::listed_moves;
use super::named::{Named, Sample};
use super::replay::{Moves, Replayed, replay};
use super::search::{Analysis, CannotAnalyse, check_reviewable};
use super::setting::Setting;
use super::settings::{BadSetting, SEATS_KEY, Settings};
use crate::base::{Key, Stream};
use crate::protocol::schema::LineSchemas;
use crate::protocol::{Heard, Outline, Wire, decode};
use crate::referee::audit::{Violation, audit};
use crate::referee::{Game, Refusal, Rulebook, SeatResult, SeatView};

pub fn entry<D: Definition>() -> Arc<dyn Entry> {
    Arc::new(Defined::<D> { settings: OnceLock::new(), definition: PhantomData })
}

struct Defined<D> {
    settings: OnceLock<Vec<Setting>>,
    definition: PhantomData<fn() -> D>,
}

impl<D: Definition> Defined<D> {
    fn read(&self, settings: &Settings) -> Result<(D::Settings, Contest), BadSetting> {
        self.check_keys(settings)?;
        let own = settings.read()?;
        let mut contest = D::contest(&own)?;
        if let Contest::Table { seats, sizes, .. } = &mut contest
            && let Some(chosen) = settings.get(SEATS_KEY)?
        {
            *seats = sizes.check(SEATS_KEY, chosen)?;
        }
        Ok((own, contest))
    }
}

impl<D: Definition> Entry for Defined<D> {
    fn name(&self) -> &str {
        D::NAME
    }

    fn title(&self) -> String {
        D::TITLE.to_owned()
    }

    fn settings(&self) -> &[Setting] {
        self.settings.get_or_init(|| {
            let mut settings = Vec::new();
            if let Ok(Contest::Table { sizes, .. }) = D::contest(&D::Settings::default()) {
                settings.push(Setting::seats(&sizes));
            }
            settings.extend(Setting::all_of::<D::Settings>().into_iter().filter_map(D::adjust));
            settings
        })
    }

    fn strategy_names(&self) -> Vec<&'static str> {
        strategies::<D>().iter().map(|strategy| strategy.name).collect()
    }

    fn contest(&self, settings: &Settings) -> Result<Contest, BadSetting> {
        self.read(settings).map(|(_, contest)| contest)
    }

    fn ruleset(&self, settings: &Settings) -> Result<Arc<dyn Ruleset>, BadSetting> {
        let (settings, contest) = self.read(settings)?;
        let rules = Arc::new(D::rules(&settings)?);
        Ok(Arc::new(Checked::<D> { settings, contest, rules }))
    }

    fn sample(&self, chance: &mut Stream) -> Sample<Settings> {
        let Sample { settings, too_slow } = D::sample(chance);
        Sample { settings: Settings::of(&settings), too_slow }
    }

    fn has_secrets(&self) -> bool {
        D::HAS_SECRETS
    }

    fn is_public(&self) -> bool {
        D::Game::IS_PUBLIC
    }

    fn legend(&self) -> Legend {
        D::Game::legend()
    }

    fn usual_opening(&self) -> u32 {
        D::OPENING
    }

    fn for_makers(&self, breaker: &str) -> Option<Arc<dyn Entry>> {
        D::for_makers(breaker)
    }

    fn check_form(&self, line: &Outline) -> Option<Result<(), Refusal>> {
        D::Game::check_form(line)
    }

    fn describe_lines(&self, schemas: &mut LineSchemas) {
        D::Game::describe_lines(schemas);
    }
}

fn strategies<D: Definition>() -> Vec<Named<D::Game>> {
    let mut strategies = D::strategies();
    strategies.extend(listed_moves::strategies());
    strategies
}

struct Checked<D: Definition> {
    settings: D::Settings,
    contest: Contest,
    rules: Arc<RulesOf<D>>,
}

impl<D: Definition> Ruleset for Checked<D> {
    fn contest(&self) -> &Contest {
        &self.contest
    }

    fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        if let Contest::Table { seats, .. } = self.contest {
            settings.set(SEATS_KEY, seats.into());
        }
        let spelt_out = D::spelt_out(&self.settings, &self.rules);
        settings.add_fields_of(spelt_out.as_ref().unwrap_or(&self.settings));
        settings
    }

    fn summary(&self) -> Option<String> {
        D::summary(&self.rules).or_else(|| Settings::of(&self.settings).summary())
    }

    fn strategy(&self, name: &str) -> Result<AnyStrategy, BadSetting> {
        let is_a_maker = |makers: Arc<dyn Entry>| makers.strategy_names().contains(&name);
        let searches = D::SEARCHES.filter(|_| self.is_open()).zip(Some(&self.contest));
        AnyStrategy::named(name, strategies::<D>(), &self.rules, searches).map_err(|problem| {
            if D::for_makers(D::OPPONENT).is_some_and(is_a_maker) {
                return BadSetting::new(
                    "strategy",
                    format!("`{name}` makes codes; give it the `role` maker"),
                );
            }
            problem
        })
    }

    fn opponent(&self) -> Option<&'static str> {
        Some(D::OPPONENT)
    }

    fn table<'p>(
        &self,
        deal: Deal,
        seating: Seating<'p, '_>,
    ) -> Result<Box<dyn AnyTable + 'p>, BadSetting> {
        let seats = seating.occupants.len();
        let rulebook = Rulebook { game: D::NAME.into(), rules: Arc::clone(&self.rules) };
        seat_at(rulebook, || D::deal(&self.rules, seats, deal), D::Game::LIST_MOVES, seating)
    }

    fn replay(
        &self,
        deal: Deal,
        players: Vec<String>,
        moves: Moves,
    ) -> Result<Replayed, BadRecord> {
        let record = decode(moves.record).map_err(BadRecord::Moves)?;
        Ok(replay(D::deal(&self.rules, players.len(), deal)?, &record, players))
    }

    fn is_open(&self) -> bool {
        D::Game::is_open(&self.rules)
    }

    fn mistakes(&self, deal: Deal, moves: Moves) -> Result<Analysis, CannotAnalyse> {
        check_reviewable(self)?;
        let searches = D::SEARCHES.ok_or(CannotAnalyse::NotOpen)?;
        let record = decode(moves.record).map_err(BadRecord::Moves)?;
        (searches.analyse)(&D::deal(&self.rules, 2, deal)?, &record)
    }

    fn answer(&self, strategy: &AnyStrategy, question: Question) -> Result<bool, Refusal> {
        strategy.answer::<D::Game>(D::NAME, &self.rules, question)
    }

    fn audit(&self, deal: Deal, moves: Moves, chance: Key) -> Result<Vec<SeatResult>, Violation> {
        let seats = self.contest.seats();
        let start = || D::deal(&self.rules, seats, deal).map_err(|_| Violation::NotRepeatable);
        audit([start()?, start()?], seats, &moves.audited()?, chance)
    }

    fn guidance(&self, question: Heard) -> Guidance {
        let guide = |seen: &SeatView<D::Game>| {
            D::Game::guidance(seen, &D::Game::LIST_MOVES.map(|list| list(seen)).unwrap_or_default())
        };
        D::Game::recall(D::NAME, &self.rules, &[question], guide).unwrap_or_default()
    }

    fn background(&self) -> Vec<Figure> {
        D::Game::background(&self.rules)
    }

    fn vocabulary(&self) -> &dyn Vocabulary {
        D::vocabulary(&self.rules)
    }
}
