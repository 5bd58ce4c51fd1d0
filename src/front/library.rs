//! The library's own functions. They take and give plain values, so the inside is free to change.

use std::sync::Arc;

use crate::base::Unwatched;
use crate::base::text::{listed, quoted};
use crate::base::words::normalised;
use crate::games::guessing::solver::{Effort, Method, Solver, start_threads};
use crate::games::guessing::{Code, MAX_LENGTH, Rules};
use crate::games::{BadSetting, GameName, Settings, guessing};
use crate::protocol::decode;

/// Why a call could not be answered. It prints the cause and the fix.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn of(problem: BadSetting) -> Self {
        Self(problem.to_string())
    }
}

/// What a guess earns.
// A copy of the wire's type, so that no other crate's traits become part of this API.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// The score of Mastermind and of Bulls and Cows.
    Pegs {
        /// Symbols in the right place.
        black: u32,
        /// Further symbols that the secret holds in another place.
        white: u32,
    },
    /// The score of Jotto.
    Common {
        /// Letters that the two words share, wherever they stand.
        common: u32,
    },
    /// The score of Wordle.
    Marks {
        /// For each letter of the guess: `G` (green), `Y` (yellow) or `-` (grey).
        marks: String,
    },
}

/// Scores `guess` against `secret` as the named guessing game does, in any letter case.
///
/// Any symbols will do: the codes need not be in a word list or an alphabet.
///
/// ```
/// use pegboard::{Score, score};
///
/// assert_eq!(score("mastermind", "1344", "1432")?, Score::Pegs { black: 1, white: 2 });
/// assert_eq!(score("jotto", "pearl", "apple")?, Score::Common { common: 4 });
/// assert_eq!(score("wordle", "dread", "ADDED")?, Score::Marks { marks: "YY-YG".into() });
/// assert!(score("wordle", "dread", "add").is_err());
/// # Ok::<(), pegboard::Error>(())
/// ```
///
/// # Errors
///
/// If there is no such guessing game, or the codes do not have one length, from 1 to 12.
pub fn score(game: &str, secret: &str, guess: &str) -> Result<Score, Error> {
    let rules = read_rules(game, &Settings::default())?;
    let codes = [secret, guess].map(normalised);
    let [length, other] = codes.each_ref().map(|code| code.chars().count());
    if length != other || !(1..=MAX_LENGTH).contains(&length) {
        return Err(Error(format!(
            "the secret has {length} symbols and the guess {other}; give both the same number, \
             from 1 to {MAX_LENGTH}"
        )));
    }
    let [secret, guess] = codes.map(|code| Code::from_iter(code.chars()));
    Ok(match rules.scoring.score(&secret, &guess) {
        guessing::Score::Pegs { black, white } => Score::Pegs { black, white },
        guessing::Score::Common { common } => Score::Common { common },
        guessing::Score::Marks { marks } => Score::Marks { marks: marks.to_string() },
    })
}

/// How a strategy does over every secret.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// Its opening guess.
    pub first: String,
    /// The guesses for all the secrets together.
    pub total_guesses: u64,
    /// How many secrets fall to 1 guess, to 2, and so on up to the worst case.
    pub histogram: Vec<u64>,
    /// Whether no strategy under these rules does better.
    pub proven: bool,
}

/// Plays a strategy against every secret, as `pegboard solve` does, on one thread.
///
/// `rules` is a JSON object, as in a `new-game` request. The answer is `None` if `optimal` or
/// `lookahead` finds no strategy within `max_guesses`.
///
/// ```
/// let found = pegboard::solve("mastermind", r#"{"pegs":3,"colors":5}"#, "optimal")?;
/// assert_eq!(found.map(|solved| (solved.total_guesses, solved.proven)), Some((451, true)));
/// # Ok::<(), pegboard::Error>(())
/// ```
///
/// # Errors
///
/// If there is no such guessing game or strategy, the rules are wrong, or the board is too large.
pub fn solve(game: &str, rules: &str, strategy: &str) -> Result<Option<Solved>, Error> {
    let settings = decode(rules).map_err(|problem| Error(format!("in the rules: {problem}")))?;
    let method = Method::named(strategy).ok_or_else(|| {
        let known = listed(Method::NAMED.map(|(name, _)| name), "or");
        Error(format!("there is no strategy {}; choose {known}", quoted(strategy)))
    })?;
    let rules = Arc::new(read_rules(game, &settings)?);
    let solver = Solver::new(&rules, method, Effort::on_one_thread()).map_err(Error::of)?;
    let thread = start_threads(Some(1)).map_err(Error::of)?;
    let Some(solution) = thread.install(|| solver.solve(None, &Unwatched)) else { return Ok(None) };
    Ok(Some(Solved {
        first: solution.first.to_string(),
        total_guesses: solution.total_guesses(),
        proven: solution.is_proven,
        histogram: solution.histogram,
    }))
}

fn read_rules(game: &str, settings: &Settings) -> Result<Rules, Error> {
    game.parse().and_then(|game: GameName| Rules::read(&*game, settings)).map_err(Error::of)
}
