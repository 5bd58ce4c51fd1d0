//! A guessing game in a browser: the game itself, and what its page says about the last step.
//!
//! `page` draws it from its `board` and its `keys`, and `cards` offers it on the first page. Once
//! it is over, it has a `review`.

mod board;
mod cards;
mod keys;
mod page;
mod review;
mod rows;

use std::sync::Arc;

use maud::Markup;

pub use cards::cards;
pub use rows::style;

use super::visit::{Act, Frame, Played, Setup, Step};
use crate::games;
use crate::games::BadSetting;
use crate::games::guessing::display::commentary;
use crate::games::guessing::friendly::{BadStep, CannotBegin, Friendly, Stage, choose_colours};
use crate::games::guessing::solver::Advice;
use crate::games::guessing::{Kind, Row, Rules, Score, Scoring, Settings};
use crate::protocol::Role;
use review::Review;

/// Six pegs of eight colours, on which the solver still answers within a second or two.
const MAX_CODES: u64 = 1 << 18;
const MAX_PEGS: usize = 8;
const MAX_GUESSES: usize = 30;

pub struct Puzzle {
    pub setup: Setup,
    pub game: Friendly,
    /// What the last step told, or why it was refused.
    pub news: Result<String, String>,
    /// What stays in the row being filled, and in the field for the maker's secret.
    pub entry: String,
    pub secret: String,
    /// The row being filled.
    pub row: usize,
    pub hint: Option<Advice>,
    pub review: Option<Review>,
}

impl Played for Puzzle {
    fn take(&mut self, step: Step) {
        self.hint = None;
        self.news = self.obey(&step).map_err(|problem| match problem {
            // Its message tells what to type, and a page has keys for that.
            BadStep::NotAScore(_) if self.game.rules.scoring == Scoring::Marks => {
                "give every letter a mark first".to_owned()
            }
            BadStep::NotAScore(_) => "that is not a score; give it with the keys below".to_owned(),
            problem => problem.to_string(),
        });
        if self.news.is_err() || self.hint.is_some() {
            // The game has not changed, so the person keeps what they typed.
            self.entry = step.entry;
            self.secret = step.secret;
        } else {
            self.open_row(step.mend);
            let is_over = matches!(self.game.stage(), Stage::Over(_));
            self.review = if is_over { Review::begin(&self.game) } else { None };
        }
    }

    fn ignore(&mut self, step: Step) {
        if self.game.role == Role::Breaker {
            self.entry = step.entry;
        }
    }

    fn page(&self, frame: Frame) -> Markup {
        page::page(self, frame)
    }
}

impl Puzzle {
    pub fn new(setup: Setup, words: &Settings) -> Result<Self, CannotBegin> {
        let rules = Arc::new(setup.rules(words)?);
        let game = Friendly::new(&rules, setup.role.unwrap_or(Role::Breaker), None)?;
        Ok(Self {
            setup,
            game,
            news: Ok(String::new()),
            entry: String::new(),
            secret: String::new(),
            row: 0,
            hint: None,
            review: None,
        })
    }

    /// Does what the step asks, and returns the news.
    fn obey(&mut self, step: &Step) -> Result<String, BadStep> {
        let game = &mut self.game;
        match step.act {
            Some(Act::Enter) if step.entry.is_empty() => Err(BadStep::EmptyRow(game.role)),
            Some(Act::Enter) if game.role == Role::Breaker => {
                game.guess(&step.entry)?;
                Ok(String::new())
            }
            Some(Act::Enter) => {
                let score = typed_score(&game.rules, &step.entry);
                game.score(self.row, &score).map(commentary::given_back)
            }
            Some(Act::Hint) => {
                let advice = game.hint()?;
                let news = commentary::remaining(&game.rules, &advice);
                self.hint = Some(advice);
                Ok(news)
            }
            Some(Act::Undo) => {
                game.undo()?;
                Ok("That is taken back.".to_owned())
            }
            Some(Act::Reveal) => {
                let correction = game.reveal(&step.secret)?;
                Ok(commentary::correction(&game.rules, correction.as_ref()))
            }
            Some(Act::GiveUp) => {
                game.give_up();
                Ok(String::new())
            }
            None => Ok(String::new()),
        }
    }

    /// Moves on to the row that a maker wants to mend, or else to the current one. A row that has a
    /// score already starts with that score filled in.
    fn open_row(&mut self, mend: Option<usize>) {
        let rows = self.game.rows();
        self.row = match mend {
            Some(row) if self.game.role == Role::Maker && row < rows.len() => row,
            _ => self.game.current_row(),
        };
        self.entry = rows.get(self.row).map(keys).unwrap_or_default();
        self.secret.clear();
    }
}

/// The keys that would give a row its score.
fn keys(row: &Row) -> String {
    let repeated = |key: &str, count: u32| key.repeat(MAX_PEGS.min(count as usize));
    match row.score {
        Score::Pegs { black: 0, white: 0 } => "-".to_owned(),
        Score::Pegs { black, white } => repeated("a", black) + &repeated("z", white),
        Score::Common { common } => (common + u32::from(row.solved)).to_string(),
        Score::Marks { marks } => marks.to_string(),
    }
}

/// An entry as a person would type it. The page has a key, `-`, for a hole without a peg, but a
/// typed score leaves such holes out.
fn typed_score(rules: &Rules, entry: &str) -> String {
    if rules.scoring != Scoring::Pegs {
        return entry.to_owned();
    }
    let pegs = entry.replace(['-', ' '], "");
    if pegs.is_empty() { "0".to_owned() } else { pegs }
}

impl Setup {
    pub fn rules(&self, words: &Settings) -> Result<Rules, BadSetting> {
        let Self { pegs, colors, repeats, hard, max_guesses, .. } = *self;
        let game: games::GameName = self.game.parse()?;
        let kind = Kind::of(game.name())?;
        let mut settings = Settings { pegs, repeats, hard, max_guesses, ..Default::default() };
        if kind.has_words() {
            settings.answers.clone_from(&words.answers);
            settings.allowed.clone_from(&words.allowed);
        }
        if let Some(count) = colors {
            choose_colours(&mut settings, kind, count);
        }
        let rules = Rules::read(&*game, &games::Settings::of(&settings))?;
        BadSetting::unless_within("pegs", rules.length(), 1..=MAX_PEGS)?;
        BadSetting::unless_within("max_guesses", rules.max_guesses, 1..=MAX_GUESSES)?;
        let count = rules.secret_count();
        if count > MAX_CODES {
            let problem = format!(
                "that board has {count} codes, and the limit here is {MAX_CODES}, as with 6 pegs \
                 and 8 colours; go back, and choose fewer pegs or colours"
            );
            return Err(BadSetting::together(&["pegs", "colors"], problem));
        }
        Ok(rules)
    }
}
