//! The rows of a guessing game, as a person types them.

use std::fmt::Display;

use anyhow::{Result, anyhow, bail, ensure};

use crate::base::text::{listed, printable, quoted};
use crate::games::guessing::{Row, Rules, obeys_hard_mode};

pub const MAX_ROWS: usize = 1000;

pub fn read_row(rules: &Rules, text: &str) -> Result<Row> {
    let Some((guess, score)) = text.split_once('=') else {
        return Err(bad_row(text, "write a row as CODE=SCORE"));
    };
    // The game may be played in a program with other word lists, so any word is taken as a guess.
    let guess = rules.parse_any_word(guess).map_err(|illegal| bad_row(text, illegal))?;
    rules.typed_row(guess, score).map_err(|problem| bad_row(text, problem))
}

fn bad_row(text: &str, problem: impl Display) -> anyhow::Error {
    anyhow!("in {}: {problem}", quoted(text))
}

/// Fails at the first row that leaves no code, and names the earlier rows that it clashes with.
pub fn check_rows_agree(rules: &Rules, rows: &[Row], typed: &[String]) -> Result<()> {
    for (last, row) in rows.iter().enumerate() {
        let Some(mut clashing) = rules.clash(&rows[..last], row) else { continue };
        let fix = if clashing.is_empty() { "check that score" } else { "check those scores" };
        clashing.push(last);
        let names = clashing
            .iter()
            .map(|&index| format!("row {} ({})", index + 1, printable(&typed[index])));
        bail!("no code fits {}; {fix}", listed(names, "together with"));
    }
    Ok(())
}

/// Fails unless they are the rows of one game.
pub fn read_rows(rules: &Rules, typed: &[String], secret: Option<&str>) -> Result<Vec<Row>> {
    ensure!(!typed.is_empty(), "give each guess as CODE=SCORE, or give --secret and the guesses");
    ensure!(typed.len() <= MAX_ROWS, "a game has at most {MAX_ROWS} rows; give fewer");
    let secret = secret.map(|secret| rules.parse_secret(secret)).transpose()?;
    let mut rows: Vec<Row> = Vec::new();
    for text in typed {
        let blame = |problem| bad_row(text, problem);
        let row = match secret {
            Some(secret) if !text.contains('=') => {
                rules.scoring.row(&secret, &rules.parse_any_word(text).map_err(blame)?)
            }
            None if !text.contains('=') => {
                bail!("{} has no score; write CODE=SCORE, or give --secret", quoted(text))
            }
            _ => read_row(rules, text)?,
        };
        ensure!(
            secret.is_none_or(|secret| row.fits(&secret)),
            "the secret does not give {}; check both",
            quoted(text)
        );
        if let Some(last) = rows.last() {
            ensure!(!last.solved, "{} comes after the winning guess; leave it out", quoted(text));
            if rules.hard {
                obeys_hard_mode(&row.guess, last).map_err(blame)?;
            }
        }
        rows.push(row);
    }
    if rules.first_fitting(&rows).is_none() {
        check_rows_agree(rules, &rows, typed)?;
    }
    Ok(rows)
}
