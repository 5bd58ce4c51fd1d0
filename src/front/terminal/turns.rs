//! The screens of one guessing game, from the first prompt to the analysis.

use anyhow::{Result, bail};

use super::board;
use super::console::wrapped;
use super::review::Review;
use super::screens::{Placing, Screen, Screens, Then};
use crate::base::text::listed;
use crate::games::guessing::Codes;
use crate::games::guessing::display::commentary;
use crate::games::guessing::friendly::{BadStep, Ending, Friendly, Stage};
use crate::protocol::Role;

pub struct Turns {
    game: Friendly,
    next: Next,
    /// Of the game as it stands, once that is over.
    review: Option<Review>,
}

/// Which screen follows an entry.
enum Next {
    /// The board, with this news under it.
    Show(String),
    ListRows,
    /// The question for the new score of this row.
    Mend(usize),
    /// The end of the game with this news, although the maker has not told the secret.
    End(String),
    Leave,
}

/// What the person is asked.
struct Question {
    /// Says what may be typed.
    help: String,
    prompt: String,
}

impl Turns {
    pub fn new(game: Friendly) -> Self {
        let news = match game.role {
            Role::Breaker => String::new(),
            Role::Maker => {
                format!("Think of a {}, and keep it to yourself.", commentary::noun(&game.rules))
            }
        };
        Self { game, next: Next::Show(news), review: None }
    }
}

impl Screens for Turns {
    fn screen(&mut self) -> Screen {
        let game = &self.game;
        match (&self.next, game.stage()) {
            (Next::Leave, _) => Screen::below(Vec::new(), Then::Leave),
            (Next::ListRows, _) => Screen::below(board::all_rows(game), Then::pause()),
            (Next::Mend(index), _) => Screen::below(
                Vec::new(),
                Then::Ask(format!("New score for row {} (Enter keeps it)", index + 1)),
            ),
            (Next::Show(_), Stage::Over(ending)) if game.asks_for_secret() => {
                secret_screen(game, ending)
            }
            (Next::Show(news) | Next::End(news), Stage::Over(ending)) => {
                if self.review.is_none() && !game.rows().is_empty() {
                    let told = format!("{}\nReviewing the game…", commentary::ending(game, ending));
                    return Screen::below(wrapped(&told), Then::Wait);
                }
                // The score that ended the game may have been a slip, so it can still be taken back.
                let then = match game.may_undo() && !matches!(ending, Ending::GaveUp(_)) {
                    true => Then::Ask("Press Enter to finish, or type undo".to_owned()),
                    false => Then::Leave,
                };
                let lines = last_screen(game, ending, news, self.review.as_ref());
                Screen { lines, placing: Placing::Paged, then }
            }
            (Next::Show(news) | Next::End(news), _) => turn_screen(game, news),
        }
    }

    fn obey(&mut self, entry: &str) -> Result<()> {
        let game = &mut self.game;
        let is_over = matches!(game.stage(), Stage::Over(_));
        let is_undo = entry.eq_ignore_ascii_case("undo");
        self.next = match self.next {
            Next::Mend(index) if !entry.is_empty() => Next::Show(score(game, index, entry)?),
            Next::Mend(_) | Next::ListRows => Next::Show(String::new()),
            _ if !is_over => obey(game, entry)?,
            _ if is_undo => game.undo().map(|()| Next::Show(String::new()))?,
            Next::Show(_) if game.asks_for_secret() => reveal(game, entry)?,
            _ => Next::Leave,
        };
        self.review = None;
        Ok(())
    }

    fn work(&mut self) {
        self.review = Some(Review::new(&self.game));
    }
}

/// The computer may be stuck only because a score was wrong.
fn secret_screen(game: &Friendly, ending: Ending) -> Screen {
    let outcome = wrapped(&commentary::ending(game, ending));
    let lines = [board::heading(game), board::rows(game), vec![String::new()], outcome].concat();
    let prompt =
        format!("Your {}, to check the scores (Enter skips)", commentary::noun(&game.rules));
    Screen { lines, placing: Placing::Fresh, then: Then::Ask(prompt) }
}

fn reveal(game: &mut Friendly, entry: &str) -> Result<Next> {
    let mut news = String::new();
    if !entry.is_empty() {
        let correction = game.reveal(entry)?;
        news = commentary::correction(&game.rules, correction.as_ref());
    }
    Ok(if game.asks_for_secret() { Next::End(news) } else { Next::Show(news) })
}

/// How the game ended, and its review. A game without a row has none.
fn last_screen(
    game: &Friendly,
    ending: Ending,
    news: &str,
    review: Option<&Review>,
) -> Vec<String> {
    let outcome = format!("{news}\n{}", commentary::ending(game, ending));
    let review = review.map(|review| review.lines(game)).unwrap_or_default();
    [board::heading(game), wrapped(outcome.trim_start()), review].concat()
}

fn turn_screen(game: &Friendly, news: &str) -> Screen {
    let Question { help, prompt } = question(game);
    let mut lines = board::heading(game);
    let rows = board::rows(game);
    if !rows.is_empty() {
        lines.extend(rows);
        lines.push(String::new());
    }
    if !news.is_empty() {
        lines.extend(wrapped(news));
    }
    if let Some((index, guess)) = game.unclaimed_win() {
        let (guess, win) = (commentary::code(&guess), game.rules.length() + 1);
        lines
            .extend(wrapped(&format!("If {guess} is your word, type `mend {} {win}`.", index + 1)));
    }
    lines.extend(wrapped(&help));
    Screen { lines, placing: Placing::Fresh, then: Then::Ask(prompt) }
}

fn question(game: &Friendly) -> Question {
    let rules = &game.rules;
    let number = game.current_row() + 1;
    match game.stage() {
        Stage::Clash(rows) => {
            let mends = listed(rows.iter().map(|index| format!("`mend {}`", index + 1)), "or");
            let clash = commentary::clash(rules, rows);
            match rules.codes {
                Codes::Words(_) => Question {
                    help: format!(
                        "{clash}\nWhat is your word? Or type the score of row {number} again, or {mends}."
                    ),
                    prompt: "Your word, or a score".to_owned(),
                },
                Codes::Pegs(_) => Question {
                    help: format!(
                        "{clash}\nType the score of row {number} again, or {mends}, or your code."
                    ),
                    prompt: format!("Score for row {number}"),
                },
            }
        }
        Stage::Score(guess) => Question {
            help: format!("Type {}; or undo or quit.", rules.score_help()),
            prompt: format!("Score for {}", commentary::code(&guess)),
        },
        Stage::Guess | Stage::Over(_) => Question {
            help: "Type a guess, or hint, undo or quit.".to_owned(),
            prompt: format!("Guess {number} of {}", rules.max_guesses),
        },
    }
}

/// Carries out a command, a guess or a score. After an error, the person is asked again.
fn obey(game: &mut Friendly, entry: &str) -> Result<Next> {
    let (command, rest) = entry.split_once(' ').unwrap_or((entry, ""));
    match (command.to_lowercase().as_str(), game.role) {
        ("" | "help" | "?", _) => bail!("{}", question(game).help.trim_end_matches('.')),
        ("quit", _) => game.give_up(),
        ("undo", _) => game.undo()?,
        ("rows", _) => return Ok(Next::ListRows),
        ("hint", Role::Breaker) => return Ok(Next::Show(hint(game)?)),
        ("guess", Role::Breaker) if !rest.is_empty() => game.guess(rest)?,
        (_, Role::Breaker) => game.guess(entry)?,
        ("mend", Role::Maker) => return mend(game, rest.trim()),
        (_, Role::Maker) => return score_or_secret(game, entry).map(Next::Show),
    }
    Ok(Next::Show(String::new()))
}

/// `arguments` is a row's number, which may be followed by its new score.
fn mend(game: &mut Friendly, arguments: &str) -> Result<Next> {
    let (number, new_score) = arguments.split_once(' ').unwrap_or((arguments, ""));
    let index = match number.parse::<usize>() {
        Ok(number) if (1..=game.rows().len()).contains(&number) => number - 1,
        _ => bail!("name a row that has a score, such as `mend 1`"),
    };
    if new_score.is_empty() {
        return Ok(Next::Mend(index));
    }
    Ok(Next::Show(score(game, index, new_score)?))
}

/// Scores a row. The news tells of any guesses that the computer gets back.
fn score(game: &mut Friendly, index: usize, entry: &str) -> Result<String, BadStep> {
    game.score(index, entry).map(commentary::given_back)
}

/// After a clash, an entry that is not a score may be the secret.
fn score_or_secret(game: &mut Friendly, entry: &str) -> Result<String> {
    let not_a_score = match score(game, game.current_row(), entry) {
        Ok(news) => return Ok(news),
        Err(problem) => problem,
    };
    if !matches!(game.stage(), Stage::Clash(_)) {
        return Err(not_a_score.into());
    }
    match game.reveal(entry) {
        Ok(correction) => Ok(commentary::correction(&game.rules, correction.as_ref())),
        Err(not_the_secret) => {
            let noun = commentary::noun(&game.rules);
            bail!("{not_a_score}.\nNor is it your {noun}: {not_the_secret}")
        }
    }
}

fn hint(game: &Friendly) -> Result<String, BadStep> {
    let advice = game.hint()?;
    let mut guesses = Vec::new();
    for guess in &advice.best {
        let code = commentary::code(&guess.code);
        guesses.push(if guess.possible { code } else { format!("{code} ({})", commentary::PROBE) });
    }
    Ok(format!("{} Try {}.", commentary::remaining(&game.rules, &advice), listed(guesses, "or")))
}
