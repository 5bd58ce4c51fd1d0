//! `pegboard hint`

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::json;

use super::lists::ListsUsed;
use super::rows::{MAX_ROWS, check_rows_agree, read_row};
use super::solve::guessing_games;
use super::threads::ThreadFlags;
use super::tuning::Tuning;
use super::{lists, scrabble_hint, text};
use crate::base::Observer;
use crate::base::files::shown;
use crate::config::headings::{OUTPUT, STRATEGY};
use crate::config::{GivenRules, game_among, only_rules_of, read_list};
use crate::games::guessing::solver::{Method, Question, Rule, Solver};
use crate::games::guessing::{Code, Codes, Kind, Row, Rules, obeys_hard_mode};
use crate::games::scrabble::Scrabble;
use crate::games::{GameName, SEATS_KEY};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard hint mastermind 1122=1,0 1344=0,1
  pegboard hint jotto ghost=3
  pegboard hint wordle crane=GY--G
  pegboard hint wordle crane=01002 --strategy optimal --try house
  pegboard hint scrabble --position position.json")]
#[command(mut_arg(SEATS_KEY, |flag| flag.hide(true)))]
#[command(mut_args = |flag| only_rules_of(&hinted_games(), flag))]
pub struct HintRequest {
    #[arg(value_parser = game_among(hinted_games()), ignore_case = true)]
    game: GameName,
    /// Each guess so far, with its score
    #[arg(value_name = "CODE=SCORE")]
    rows: Vec<String>,
    /// Scrabble: a file, or - for stdin, with {"board":[15 rows],"rack":"AEINRS?"}
    #[arg(long, value_name = "FILE", conflicts_with = "width")]
    position: Option<PathBuf>,
    /// How many guesses or plays to list, or 0 for all
    #[arg(long, value_name = "N", default_value = "5", help_heading = OUTPUT)]
    top: usize,
    /// Rank by minimax, expected-size, most-parts, entropy, lookahead or optimal [default: entropy]
    #[arg(long, value_name = "NAME", value_parser = ranking, conflicts_with = "position")]
    #[arg(help_heading = STRATEGY)]
    strategy: Option<Method>,
    #[command(flatten)]
    tuning: Tuning,
    /// Rate this guess too
    #[arg(long = "try", value_name = "CODE", conflicts_with = "position")]
    tried: Vec<String>,
    /// List all the remaining codes
    #[arg(long, conflicts_with = "position", help_heading = OUTPUT)]
    list: bool,
    /// A file of words that cannot be the secret, such as past answers
    #[arg(long, value_name = "FILE", conflicts_with = "position")]
    exclude: Option<PathBuf>,
    #[command(flatten)]
    threads: ThreadFlags,
    /// Print the hint as one JSON value
    #[arg(long, help_heading = OUTPUT)]
    json: bool,
    #[command(flatten)]
    rules: GivenRules,
}

fn hinted_games() -> Vec<GameName> {
    [guessing_games(), vec![GameName::of::<Scrabble>()]].concat()
}

fn ranking(name: &str) -> Result<Method, &'static str> {
    let method = Method::named(name).filter(|&method| method != Method::FirstConsistent);
    method.ok_or("choose minimax, expected-size, most-parts, entropy, lookahead or optimal")
}

impl HintRequest {
    pub fn answer(self, observer: &dyn Observer) -> Result<String> {
        let Self { game, rows: typed, position, top, threads, json, mut rules, .. } = self;
        let top = if top == 0 { usize::MAX } else { top };
        if game == GameName::of::<Scrabble>() {
            let Some(path) = position.filter(|_| typed.is_empty()) else {
                bail!(
                    r#"give only --position FILE, which holds {{"board":[15 rows],"rack":"AEINRS?"}}"#
                );
            };
            return scrabble_hint::answer(
                &path,
                &rules.settings(&*game, observer)?.read()?,
                top,
                json,
            );
        }
        ensure!(position.is_none(), "--position is for scrabble; give each guess as CODE=SCORE");
        let (given, kind) = (&mut rules, Kind::of(game.name())?);
        let mut rules = Rules::new(kind, &lists::settings(given, kind, observer)?)?;
        if let Some(path) = &self.exclude {
            exclude(&mut rules, path, observer)?;
        }
        let rules = Arc::new(rules);
        ensure!(typed.len() <= MAX_ROWS, "a game has at most {MAX_ROWS} rows; give fewer");
        let rows = typed.iter().map(|text| read_row(&rules, text)).collect::<Result<Vec<_>>>()?;
        let tried = self.tried.iter().map(|text| read_tried(&rules, &rows, text));
        let tried = tried.collect::<Result<Vec<_>>>()?;
        let strategy = self.strategy.unwrap_or(Method::OneStep(Rule::Entropy));
        let method = self.tuning.method(strategy)?;

        let question = Question { rows: &rows, top, tried: &tried, lists_all: self.list };
        let advice = threads.run(|effort| {
            let effort = self.tuning.effort(effort);
            Ok(Solver::after_rows(&rules, &rows, method, effort)?.advise(&question, observer))
        })?;
        if advice.remaining == 0 {
            check_rows_agree(&rules, &rows, &typed)?;
        }
        let words = ListsUsed::new(given, &rules);
        if !json {
            let words = words.map(|words| words.to_string()).unwrap_or_default();
            return Ok(text::advice(&advice) + &words);
        }
        if advice.widened {
            observer.remark(text::WIDENED);
        }
        let mut fields = json!(advice);
        if let Some(words) = words {
            fields["words"] = json!(words);
        }
        Ok(format!("{fields}\n"))
    }
}

/// The words of the file are no longer answers, but may still be guessed.
fn exclude(rules: &mut Rules, path: &Path, observer: &dyn Observer) -> Result<()> {
    let Codes::Words(lists) = &rules.codes else {
        bail!("--exclude is for a word game; leave it out")
    };
    let list = read_list(path, "exclude", observer)?;
    let excluded: HashSet<Code> =
        list.entries().filter_map(|word| rules.parse(word).ok()).collect();
    if !excluded.iter().any(|word| lists.is_answer(word)) {
        observer.warn(&format!("{} has none of the answers, so nothing is excluded", shown(path)));
    }
    let kept = lists.with_answers(|word| lists.is_answer(word) && !excluded.contains(word));
    let kept = kept.ok_or_else(|| {
        anyhow!("{} excludes every answer; name a list of past ones", shown(path))
    })?;
    rules.codes = Codes::Words(kept);
    Ok(())
}

fn read_tried(rules: &Rules, rows: &[Row], text: &str) -> Result<Code> {
    let refusal = |illegal| anyhow!("--try is not legal: {illegal}");
    let guess = rules.parse(text).map_err(refusal)?;
    for row in rows.iter().filter(|_| rules.hard) {
        obeys_hard_mode(&guess, row).map_err(refusal)?;
    }
    Ok(guess)
}
