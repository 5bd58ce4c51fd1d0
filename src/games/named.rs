//! A game's strategies, by the names that users ask for.

use std::sync::Arc;

use super::settings::BadSetting;
use crate::referee::{Game, Strategy};

pub type SharedStrategy<G> = Arc<dyn Strategy<G>>;

/// A strategy, with the name by which users ask for it.
pub struct Named<G: Game> {
    pub name: &'static str,
    pub(super) make: Box<MakeStrategy<G>>,
}

type MakeStrategy<G> =
    dyn FnOnce(&Arc<<G as Game>::Rules>) -> Result<SharedStrategy<G>, BadSetting>;

impl<G: Game> Named<G> {
    pub fn new(name: &'static str, strategy: impl Strategy<G> + 'static) -> Self {
        Self::made_by(name, |_| Ok(Arc::new(strategy)))
    }

    /// For a strategy that must prepare for the rules, or that cannot play under some.
    pub fn made_by(
        name: &'static str,
        make: impl FnOnce(&Arc<G::Rules>) -> Result<SharedStrategy<G>, BadSetting> + 'static,
    ) -> Self {
        Self { name, make: Box::new(make) }
    }
}

/// Random settings to test a game under.
pub struct Sample<S> {
    pub settings: S,
    /// The strategies that would take too long under them.
    pub too_slow: &'static [&'static str],
}
