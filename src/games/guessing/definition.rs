//! The four guessing games as the list of games has them. They differ only in their [`Kind`].

use std::sync::Arc;

use super::display::commentary;
use super::makers_game::MakersGame;
use super::rules::word_lists::BUILT_IN_LENGTH;
use super::rules::{Kind, Rules, Settings, word_lists};
use super::strategies::breakers;
use super::strategies::tree::Tree;
use super::{Guessing, samples};
use crate::base::Stream;
use crate::base::words::normalised;
use crate::base::words::saved::{SavedList, Selection};
use crate::games;
use crate::games::adapter::{AnyStrategy, Entry, Vocabulary};
use crate::games::built_in::entry;
use crate::games::contest::{Aim, Contest};
use crate::games::deal::Deal;
use crate::games::definition::Definition;
use crate::games::named::{Named, Sample};
use crate::games::setting::{BadList, Setting};
use crate::games::settings::BadSetting;

pub struct Mastermind;
pub struct BullsAndCows;
pub struct Jotto;
pub struct Wordle;

pub trait GuessingGame: 'static {
    const KIND: Kind;
}

impl GuessingGame for Mastermind {
    const KIND: Kind = Kind::Mastermind;
}

impl GuessingGame for BullsAndCows {
    const KIND: Kind = Kind::BullsAndCows;
}

impl GuessingGame for Jotto {
    const KIND: Kind = Kind::Jotto;
}

impl GuessingGame for Wordle {
    const KIND: Kind = Kind::Wordle;
}

#[diagnostic::do_not_recommend]
impl<G: GuessingGame> Definition for G {
    const NAME: &str = G::KIND.name();
    const TITLE: &str = G::KIND.title();
    const OPPONENT: &str = "first-consistent";

    type Game = Guessing;
    type Settings = Settings;

    fn rules(settings: &Settings) -> Result<Rules, BadSetting> {
        Rules::new(G::KIND, settings)
    }

    fn contest(settings: &Settings) -> Result<Contest, BadSetting> {
        Ok(Contest::Alone(Aim::FewGuesses { unsolved: settings.cost_of_unsolved_game(G::KIND)? }))
    }

    fn strategies() -> Vec<Named<Guessing>> {
        breakers::all()
    }

    fn spelt_out(given: &Settings, rules: &Rules) -> Option<Settings> {
        let answers = given.answers.clone();
        let allowed = given.allowed.clone();
        Some(Settings { answers, allowed, ..rules.spelt_out() })
    }

    fn summary(rules: &Rules) -> Option<String> {
        Some(commentary::rules(rules))
    }

    fn sample(chance: &mut Stream) -> Sample<Settings> {
        samples::sample(G::KIND, chance)
    }

    fn adjust(mut setting: Setting) -> Option<Setting> {
        match setting.key.as_str() {
            key if G::KIND.unused_settings().contains(&key) => return None,
            "colors" => {
                setting.other_spelling = Some("colours");
                setting.alternative = Some("alphabet");
            }
            "alphabet" => setting.alternative = Some("colors"),
            "answers" => setting.word_field = Some("answers"),
            "allowed" => setting.word_field = Some("allowed"),
            _ => {}
        }
        Some(Setting { select_words, ..setting })
    }

    fn deal(rules: &Arc<Rules>, _seats: usize, deal: Deal) -> Result<Guessing, BadSetting> {
        Ok(Guessing::with_secret(rules, rules.dealt_secret(deal)?))
    }

    fn vocabulary(rules: &Rules) -> &dyn Vocabulary {
        rules
    }

    fn for_makers(breaker: &str) -> Option<Arc<dyn Entry>> {
        let breaker = breaker.to_owned();
        Some(Arc::new(MakersGame { kind: G::KIND, breakers_game: entry::<G>(), breaker }))
    }
}

/// Unless `length` is given, the answers set it for both lists.
fn select_words(list: SavedList, earlier: &games::Settings) -> Result<Selection, BadList> {
    let Settings { length, answers, .. } = earlier.read()?;
    let common_length = || match &answers {
        Some(answers) => word_lists::common_length(answers),
        None => word_lists::common_length(list.entries().map(normalised)),
    };
    let length = length.or_else(common_length).unwrap_or(BUILT_IN_LENGTH);
    let length = BadSetting::unless_within("length", length, word_lists::LENGTHS)?;
    Ok(word_lists::select(list, length)?)
}

impl Vocabulary for Rules {
    fn words_hash(&self) -> Option<String> {
        Rules::words_hash(self)
    }

    fn secret_count(&self) -> Result<u32, BadSetting> {
        self.check_searchable("--all-secrets")?;
        Ok(Rules::secret_count(self) as u32)
    }

    fn tree(&self, text: &str) -> Result<AnyStrategy, String> {
        let tree = Tree::from_text(text, self).map_err(|problem| problem.to_string())?;
        Ok(AnyStrategy::new::<Guessing>(Arc::new(tree)))
    }
}
