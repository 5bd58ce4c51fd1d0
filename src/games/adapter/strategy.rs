//! A built-in strategy, without its game's types.

use std::any::Any;
use std::sync::Arc;

use crate::base::Stream;
use crate::base::text::{listed, quoted};
use crate::games::contest::Contest;
use crate::games::named::{Named, SharedStrategy};
use crate::games::search::{self, Mcts, Searches};
use crate::games::settings::BadSetting;
use crate::protocol::{Heard, Outbox, Wire};
use crate::referee::{BuiltIn, ErrorKind, Game, Player, Refusal};

/// A strategy of some game. It can play only under the rules that it was made for.
#[derive(Clone)]
pub struct AnyStrategy(Arc<dyn Any + Send + Sync>);

/// What an [`AnyStrategy`] hides.
enum Method<G: Game> {
    FromView(SharedStrategy<G>),
    /// It needs the game itself, so it plays only at a table.
    Search(Mcts<G>),
}

/// What a strategy is asked over the wire, and where its answer goes.
pub struct Question<'a> {
    /// The lines that its view is rebuilt from.
    pub heard: &'a [Heard],
    pub id: u64,
    pub chance: &'a mut Stream,
    pub out: &'a mut Outbox,
}

impl AnyStrategy {
    pub(in crate::games) fn new<G: Game>(strategy: SharedStrategy<G>) -> Self {
        Self(Arc::new(Method::FromView(strategy)))
    }

    /// An open game gives its `searches`, and then has `mcts-N` too.
    pub(in crate::games) fn named<G: Game>(
        name: &str,
        among: Vec<Named<G>>,
        rules: &Arc<G::Rules>,
        searches: Option<(Searches<G>, &Contest)>,
    ) -> Result<Self, BadSetting> {
        if search::is_mcts(name) {
            let (searches, contest) =
                searches.ok_or_else(|| BadSetting::new("strategy", search::NEEDS_AN_OPEN_GAME))?;
            return Ok(Self(Arc::new(Method::Search(Mcts::named(name, searches, contest)?))));
        }
        let mut known = Vec::from_iter(among.iter().map(|strategy| strategy.name));
        known.extend(searches.map(|_| search::LISTED_NAME));
        let Some(named) = among.into_iter().find(|strategy| strategy.name == name) else {
            let (name, known) = (quoted(name), listed(known, "or"));
            let problem = format!("this game has no strategy {name}; choose {known}");
            return Err(BadSetting::new("strategy", problem));
        };
        (named.make)(rules).map(Self::new)
    }

    pub(in crate::games) fn player<G: Game>(&self) -> Box<dyn Player<G>> {
        match self.method() {
            Method::FromView(strategy) => Box::new(BuiltIn::new(Arc::clone(strategy))),
            Method::Search(mcts) => Box::new(mcts.player()),
        }
    }

    fn method<G: Game>(&self) -> &Method<G> {
        self.0.downcast_ref().expect("a strategy is seated only at its own game")
    }

    /// Writes its answer. Says whether it had a move to make.
    pub(in crate::games) fn answer<G: Wire>(
        &self,
        game: &str,
        rules: &G::Rules,
        question: Question,
    ) -> Result<bool, Refusal> {
        let Question { heard, id, chance, out } = question;
        let Method::FromView(strategy) = self.method::<G>() else {
            return Err(Refusal::new(ErrorKind::BadMessage, search::NEEDS_A_TABLE));
        };
        let chosen = G::recall(game, rules, heard, |seen| strategy.choose(seen, chance))?;
        if let Some(action) = &chosen {
            G::write_action(action, id, out);
        }
        Ok(chosen.is_some())
    }
}
