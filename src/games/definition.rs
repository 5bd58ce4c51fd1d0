//! What a game's folder gives to the rest of the crate.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::adapter::{Entry, NoVocabulary, Vocabulary};
use super::contest::Contest;
use super::deal::Deal;
use super::drawing::Drawn;
use super::named::{Named, Sample};
use super::search::Searches;
use super::setting::Setting;
use super::settings::BadSetting;
use crate::base::Stream;
use crate::protocol::Wire;
use crate::referee::Game;
use crate::referee::audit::Audited;

pub type RulesOf<D> = <<D as Definition>::Game as Game>::Rules;

/// Most games need only the items that have no default.
pub trait Definition: 'static {
    /// As it is typed, and sent on the wire.
    const NAME: &str;
    /// As it is written for people.
    const TITLE: &str;
    /// The strategy that takes the other seats when nobody names one.
    const OPPONENT: &str;
    /// Whether a game's replay tells anything of its deal. If not, a public report may show it.
    const HAS_SECRETS: bool = true;
    /// How many random moves begin each deal. A game that has no chance of its own needs a few.
    const OPENING: u32 = 0;
    /// An open game that is `Searchable` sets this, and so has `mcts-N` and reviews.
    const SEARCHES: Option<Searches<Self::Game>> = None;

    type Game: Wire + Audited + Drawn;

    /// What users may choose: a struct whose `Default` gives what they leave out. Each field is a whole number,
    /// a `bool`, text or a list of words. It becomes a key in a request and in a tournament file,
    /// and a flag whose help is the field's comment.
    ///
    /// A table game has no field for `seats`, which every table game gets anyway.
    type Settings: Default + Send + Sync + Serialize + DeserializeOwned + JsonSchema;

    /// Checks the settings. `pegboard bot` reads the `rules` of a `new-game` line as settings, so
    /// the rules must serialise as settings that give the same rules again.
    fn rules(settings: &Self::Settings) -> Result<RulesOf<Self>, BadSetting>;

    /// It takes the settings and not the rules, so that standings can be had without the rules.
    fn contest(settings: &Self::Settings) -> Result<Contest, BadSetting>;

    /// A game whose views list the legal moves has `random` and `first` as well.
    fn strategies() -> Vec<Named<Self::Game>>;

    /// The rules in a few words, for the top of a report. The default lists the settings.
    fn summary(_rules: &RulesOf<Self>) -> Option<String> {
        None
    }

    /// Settings for one game of `pegboard stress`. The default tries only the default settings.
    fn sample(_chance: &mut Stream) -> Sample<Self::Settings> {
        Sample { settings: Self::Settings::default(), too_slow: &[] }
    }

    /// Adds to a setting what its field cannot say. `None` drops a field that this game lacks.
    fn adjust(setting: Setting) -> Option<Setting> {
        Some(setting)
    }

    /// The settings as a journal should keep them, if serialising them leaves a default unsaid.
    fn spelt_out(_given: &Self::Settings, _rules: &RulesOf<Self>) -> Option<Self::Settings> {
        None
    }

    /// For a game that has other ways to start than by chance.
    fn deal(
        rules: &Arc<RulesOf<Self>>,
        seats: usize,
        deal: Deal,
    ) -> Result<Self::Game, BadSetting> {
        Ok(Self::Game::start(rules, seats, deal.key()?))
    }

    /// For a game whose moves are codes or words.
    fn vocabulary(_rules: &RulesOf<Self>) -> &dyn Vocabulary {
        &NoVocabulary
    }

    /// See [`Entry::for_makers`].
    fn for_makers(_breaker: &str) -> Option<Arc<dyn Entry>> {
        None
    }
}
