//! The journal of a long search, which is a stored format: a header, and then a line for each finding.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Method;
use super::openings::Finding;
use crate::base::text::quoted;
use crate::games::guessing;
use crate::games::guessing::rules::Rules;
use crate::games::settings::Settings;
use crate::protocol::decode;

pub const KIND: &str = "search-journal";
/// The newest format that this release reads, and the one that it writes.
const VERSION: u64 = 1;

/// Each message continues a sentence that begins with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum BadSearchJournal {
    #[error("is not the journal of a search; name another file")]
    NotOne,
    #[error("is in format {0}, which is newer than {VERSION}; use a newer pegboard")]
    TooNew(u64),
    #[error(
        "is the journal of a search with another `{key}`, which is {}; give the same flags, or name \
         another file",
        quoted(&.theirs.to_string())
    )]
    OtherSearch { key: &'static str, theirs: Value },
    #[error("is damaged at line {line}: {cause}; delete that line")]
    Damaged { line: u64, cause: String },
}

#[derive(Serialize, Deserialize)]
struct Line {
    within: usize,
    first: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<String>,
    /// It must be there, since null means that no strategy exists.
    #[serde(deserialize_with = "Option::deserialize")]
    least: Option<u32>,
    exact: bool,
}

/// All that a finding depends on, but for the guesses allowed. The `width` is null for `optimal`.
pub fn header(rules: &Rules, method: Method) -> Value {
    let spelt_out = guessing::Settings { max_guesses: None, ..rules.spelt_out() };
    json!({
        "type": KIND,
        "version": VERSION,
        "game": rules.game.name(),
        "rules": Settings::of(&spelt_out),
        "words": rules.words_hash(),
        "width": if let Method::Lookahead { width } = method { Some(width) } else { None },
    })
}

pub fn line(finding: &Finding) -> Value {
    let &Finding { within, first, part, least, is_exact } = finding;
    let part = part.map(|secret| secret.text());
    json!(Line { within, first: first.text(), part, least, exact: is_exact })
}

/// Fails unless the line is the header of the search that has `ours`.
pub fn check_header(line: &[u8], ours: &Value) -> Result<(), BadSearchJournal> {
    let theirs: Value = serde_json::from_slice(line).unwrap_or_default();
    let version = theirs["version"].as_u64().filter(|_| theirs["type"] == KIND);
    let version = version.ok_or(BadSearchJournal::NotOne)?;
    if version > VERSION {
        return Err(BadSearchJournal::TooNew(version));
    }
    for key in ["game", "rules", "words", "width"] {
        if theirs[key] != ours[key] {
            return Err(BadSearchJournal::OtherSearch { key, theirs: theirs[key].clone() });
        }
    }
    Ok(())
}

pub fn read_finding(text: &str, rules: &Rules) -> Result<Finding, String> {
    let Line { within, first, part, least, exact } =
        decode(text.trim()).map_err(|cause| cause.to_string())?;
    let code = |text: &str| rules.parse(text).map_err(|illegal| illegal.to_string());
    let part = part.as_deref().map(code).transpose()?;
    Ok(Finding { within, first: code(&first)?, part, least, is_exact: exact })
}
