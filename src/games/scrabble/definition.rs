//! Scrabble as the list of games has it.

use std::sync::Arc;

use super::bag::Bag;
use super::strategies::Style;
use super::{Rules, Scrabble, Settings, lexicon};
use crate::base::Stream;
use crate::games::{BadSetting, Contest, Deal, Definition, Named, Sample, Setting, Vocabulary};
use crate::protocol::TableGame;
use crate::referee::Game;

impl Definition for Scrabble {
    const NAME: &str = "scrabble";
    const TITLE: &str = "Scrabble";
    const OPPONENT: &str = "top-score";

    type Game = Self;
    type Settings = Settings;

    fn rules(settings: &Settings) -> Result<Rules, BadSetting> {
        Rules::new(settings)
    }

    fn contest(_settings: &Settings) -> Result<Contest, BadSetting> {
        Ok(Contest::at_tables_of(Self::SEATS))
    }

    fn strategies() -> Vec<Named<Self>> {
        vec![
            Named::new("play-initial-word", Style::InitialWord),
            Named::new("play-good-word", Style::GoodWord { discards: "" }),
            Named::new("no-s", Style::GoodWord { discards: "S" }),
            Named::new("no-jqxz", Style::GoodWord { discards: "JQXZ" }),
            Named::new("top-score", Style::TopScore),
        ]
    }

    fn sample(chance: &mut Stream) -> Sample<Settings> {
        let lexicon = if chance.below(10) == 0 { Some(dense_lexicon(chance)) } else { None };
        Sample { settings: Settings { lexicon }, too_slow: &[] }
    }

    fn adjust(mut words: Setting) -> Option<Setting> {
        words.word_field = Some("allowed");
        words.select_words = |list, _earlier| Ok(lexicon::select(list)?);
        Some(words)
    }

    fn vocabulary(rules: &Rules) -> &dyn Vocabulary {
        rules
    }

    fn deal(rules: &Arc<Rules>, seats: usize, deal: Deal) -> Result<Self, BadSetting> {
        match deal {
            Deal::Stacked(order, key) => {
                Ok(Self::dealt_from(rules, seats, Bag::stacked(order, key)?))
            }
            _ => Ok(Self::start(rules, seats, deal.key()?)),
        }
    }
}

impl Vocabulary for Rules {
    fn words_hash(&self) -> Option<String> {
        Some(self.lexicon.hash())
    }
}

/// Short words of common letters, so that the board fills in dense blocks.
fn dense_lexicon(chance: &mut Stream) -> Vec<String> {
    let mut words = Vec::new();
    for _ in 0..500 {
        let length = chance.within(2..=4);
        words.push(
            (0..length).map(|_| chance.one_of(['a', 'E', 'i', 'n', 'r', 's', 't'])).collect(),
        );
    }
    words
}
