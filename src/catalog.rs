//! The one place where a game's name becomes its type, and where a game meets its strategies.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::game::Game;
use crate::games::guessing::{self, Guessing};
use crate::games::{BadRules, GameName, RuleChoices};
use crate::players::{self, Strategy};
use crate::protocol::{Heard, Request, Role, Spoken};
use crate::seed::Key;

/// Work that is written once for all games. A closure cannot be generic, so this stands in.
pub trait Job {
    type Output;

    fn run<G: Playable>(self, rules: Arc<G::Rules>) -> Result<Self::Output, BadRules>;
}

/// Checks the rules for the named game, and runs `job` with that game's type.
pub fn with_game<J: Job>(
    game: GameName,
    choices: &RuleChoices,
    job: J,
) -> Result<J::Output, BadRules> {
    match game {
        GameName::Mastermind | GameName::BullsAndCows | GameName::Jotto | GameName::Wordle => {
            job.run::<Guessing>(Arc::new(guessing::Rules::new(game, choices)?))
        }
    }
}

/// The names of all games' built-in strategies.
pub fn strategy_names() -> Vec<&'static str> {
    players::guessing::NAMES.to_vec()
}

/// A game with all that the front ends need.
pub trait Playable: Spoken + Heard {
    fn strategy(name: &str, rules: &Self::Rules) -> Result<Arc<dyn Strategy<Self>>, BadRules>;

    /// Sets up the game that a client of the engine asked for.
    fn requested<'a>(
        rules: &Arc<Self::Rules>,
        request: &'a Request,
        deal: impl FnOnce() -> Key,
    ) -> Result<Requested<'a, Self>, BadRules>;

    fn dealer(rules: &Arc<Self::Rules>, deals: &Deals, run: Key) -> Result<Dealer<Self>, BadRules>;

    fn contest(rules: &Self::Rules) -> Contest;
}

pub struct Requested<'a, G> {
    pub game: G,
    /// The strategy in each seat. The one seat without is the client's.
    pub seats: Vec<Option<&'a str>>,
}

/// How players of a game are compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Contest {
    /// Each plays alone, and fewer guesses are better.
    Guesses { max_guesses: u32 },
}

/// Which deals a run plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deals {
    /// This many, each drawn from the seed.
    Games(u64),
    /// Each secret once, in a shuffled order.
    AllSecrets,
    Secret(String),
}

/// Starts any deal of a run by its number, whoever plays it and in whatever order.
pub struct Dealer<G> {
    pub count: u64,
    start: Box<dyn Fn(u64, usize) -> G + Send + Sync>,
}

impl<G: Game> Dealer<G> {
    fn new(count: u64, start: impl Fn(u64, usize) -> G + Send + Sync + 'static) -> Self {
        Self { count, start: Box::new(start) }
    }

    fn drawing(rules: Arc<G::Rules>, count: u64, run: Key) -> Self {
        Self::new(count, move |deal, seats| G::start(&rules, seats, run.deal(deal)))
    }

    pub fn start(&self, deal: u64, seats: usize) -> G {
        (self.start)(deal, seats)
    }
}

impl Playable for Guessing {
    fn strategy(name: &str, rules: &Self::Rules) -> Result<Arc<dyn Strategy<Self>>, BadRules> {
        players::guessing::strategy(name, rules)
    }

    fn requested<'a>(
        rules: &Arc<Self::Rules>,
        request: &'a Request,
        deal: impl FnOnce() -> Key,
    ) -> Result<Requested<'a, Self>, BadRules> {
        let is_maker = request.role == Some(Role::Maker);
        let game = match (is_maker, &request.secret, &request.breaker) {
            (false, None, None) => Self::start(rules, 1, deal()),
            (false, Some(secret), None) => Self::with_secret(rules, rules.parse_secret(secret)?),
            (false, _, Some(_)) => {
                return Err(BadRules(r#"`breaker` needs "role":"maker"; add that"#.into()));
            }
            (true, Some(_), _) => {
                return Err(BadRules("the maker keeps its secret; leave `secret` out".into()));
            }
            (true, None, breaker) => {
                rules.check_searchable("the maker's role")?;
                let seats = vec![breaker.as_deref().or(Some("first-consistent")), None];
                return Ok(Requested { game: Self::with_maker(rules), seats });
            }
        };
        Ok(Requested { game, seats: vec![None] })
    }

    fn dealer(rules: &Arc<Self::Rules>, deals: &Deals, run: Key) -> Result<Dealer<Self>, BadRules> {
        let rules = Arc::clone(rules);
        Ok(match deals {
            Deals::Games(count) => Dealer::drawing(rules, *count, run),
            Deals::Secret(secret) => {
                let secret = rules.parse_secret(secret)?;
                Dealer::new(1, move |_, _| Self::with_secret(&rules, secret))
            }
            Deals::AllSecrets => {
                rules.check_searchable("--all-secrets")?;
                let count = rules.secret_count();
                let mut order: Vec<u32> = (0..count as u32).collect();
                run.derive("order", 0).stream().shuffle(&mut order);
                Dealer::new(count, move |deal, _| {
                    Self::with_secret(&rules, rules.secret(order[(deal % count) as usize].into()))
                })
            }
        })
    }

    fn contest(rules: &Self::Rules) -> Contest {
        Contest::Guesses { max_guesses: rules.max_guesses as u32 }
    }
}
