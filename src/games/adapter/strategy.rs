//! A built-in strategy, without its game's types.

use std::any::Any;
use std::sync::Arc;

use crate::base::Stream;
use crate::base::text::{listed, quoted};
use crate::games::named::{Named, SharedStrategy};
use crate::games::settings::BadSetting;
use crate::protocol::{Heard, Outbox, Wire};
use crate::referee::{Game, Refusal};

/// A strategy of some game. It can play only under the rules that it was made for.
#[derive(Clone)]
pub struct AnyStrategy(Arc<dyn Any + Send + Sync>);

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
        Self(Arc::new(strategy))
    }

    pub(in crate::games) fn named<G: Game>(
        name: &str,
        among: Vec<Named<G>>,
        rules: &Arc<G::Rules>,
    ) -> Result<Self, BadSetting> {
        let known = Vec::from_iter(among.iter().map(|strategy| strategy.name));
        let Some(named) = among.into_iter().find(|strategy| strategy.name == name) else {
            let (name, known) = (quoted(name), listed(known, "or"));
            let problem = format!("this game has no strategy {name}; choose {known}");
            return Err(BadSetting::new("strategy", problem));
        };
        (named.make)(rules).map(Self::new)
    }

    pub(super) fn of_game<G: Game>(&self) -> &SharedStrategy<G> {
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
        let strategy = self.of_game::<G>();
        let chosen = G::recall(game, rules, heard, |seen| strategy.choose(seen, chance))?;
        if let Some(action) = &chosen {
            G::write_action(action, id, out);
        }
        Ok(chosen.is_some())
    }
}
