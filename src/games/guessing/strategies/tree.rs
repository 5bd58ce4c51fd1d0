//! A strategy tree: its file, which is a stored format, and the player that follows one.
//!
//! The player only looks guesses up, so the referee's verdict on a tree owes nothing to the solver.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::base::Stream;
use crate::base::text::printable;
use crate::games::guessing::rules::Rules;
use crate::games::guessing::solver::Decision;
use crate::games::guessing::{Action, Guessing};
use crate::games::settings::Settings;
use crate::protocol::decode;
use crate::referee::{SeatView, Strategy};

const KIND: &str = "strategy-tree";
/// The newest format that this release reads, and the one that it writes.
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Header {
    r#type: String,
    version: u64,
    game: String,
    rules: Settings,
    /// A hash of the word lists.
    words: Option<String>,
    nodes: usize,
}

#[derive(Serialize, Deserialize)]
pub struct Node {
    pub guess: String,
    /// For each score short of the win, the number of the next node.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub next: BTreeMap<String, usize>,
}

pub struct Tree(pub Vec<Node>);

/// Each message continues a sentence that begins with the file's name.
#[derive(Debug, thiserror::Error)]
pub enum BadTree {
    #[error(
        "is not a strategy tree; write one with `pegboard solve --tree`, or list each secret's guesses on a line"
    )]
    NotATree,
    #[error("is in tree format {0}, which is newer than {VERSION}; use a newer pegboard")]
    TooNew(u64),
    #[error("has a damaged header: {0}; write it again")]
    DamagedHeader(String),
    #[error("is damaged at line {line}: {cause}; write it again")]
    Damaged { line: usize, cause: String },
    #[error(
        "has an illegal guess at line {line}: {cause}; play under the rules and lists that it was made for"
    )]
    IllegalGuess { line: usize, cause: String },
    #[error(
        "guesses {guess} at line {line}, but {other} at line {other_line} after the same scores; \
         keep one of them"
    )]
    Forks { line: usize, guess: String, other_line: usize, other: String },
    #[error("has {found} of its {expected} nodes; write it again")]
    Incomplete { found: usize, expected: usize },
    #[error("was made for {game} with the rules {rules}; play under those")]
    OtherRules { game: String, rules: Value },
    #[error("was made for other word lists; give the same --answers and --allowed")]
    OtherWords,
}

impl Tree {
    pub fn new(decisions: impl Iterator<Item = Decision>) -> Self {
        let mut nodes = Vec::new();
        for Decision { guess, next } in decisions {
            let next = next.into_iter().map(|(score, node)| (score.brief(), node)).collect();
            nodes.push(Node { guess: guess.to_string(), next });
        }
        Self(nodes)
    }

    /// A header, and then a line for each node.
    pub fn to_text(&self, rules: &Rules) -> serde_json::Result<String> {
        let header = Header {
            r#type: KIND.to_owned(),
            version: VERSION,
            game: rules.game.to_string(),
            rules: Settings::of(&rules.spelt_out()),
            words: rules.words_hash(),
            nodes: self.0.len(),
        };
        let mut text = serde_json::to_string(&header)? + "\n";
        for node in &self.0 {
            text += &serde_json::to_string(node)?;
            text.push('\n');
        }
        Ok(text)
    }

    pub fn from_text(text: &str, rules: &Rules) -> Result<Self, BadTree> {
        let mut lines = (1..).zip(text.lines()).filter(|(_, text)| !text.trim().is_empty());
        let (_, first) = lines.next().ok_or(BadTree::NotATree)?;
        if !first.trim_start().starts_with('{') {
            return Self::from_paths(text, rules);
        }
        let header = Header::read(first)?;
        header.check_fits(rules)?;
        let mut nodes = Vec::new();
        for (line, text) in lines {
            let node: Node = decode(text)
                .map_err(|cause| BadTree::Damaged { line, cause: cause.to_string() })?;
            let later = nodes.len() + 1..header.nodes;
            if let Some(next) = node.next.values().find(|&next| !later.contains(next)) {
                return Err(BadTree::Damaged {
                    line,
                    cause: format!("there is no later node {next}"),
                });
            }
            nodes.push(node);
        }
        if nodes.is_empty() || nodes.len() != header.nodes {
            return Err(BadTree::Incomplete { found: nodes.len(), expected: header.nodes });
        }
        Ok(Self(nodes))
    }
}

impl Header {
    fn read(line: &str) -> Result<Self, BadTree> {
        /// What a header of any version has.
        #[derive(Deserialize)]
        struct Label {
            r#type: String,
            version: u64,
        }

        let label: Label = decode(line).map_err(|_| BadTree::NotATree)?;
        if label.r#type != KIND {
            Err(BadTree::NotATree)
        } else if label.version > VERSION {
            Err(BadTree::TooNew(label.version))
        } else {
            decode(line).map_err(|cause| BadTree::DamagedHeader(cause.to_string()))
        }
    }

    fn check_fits(&self, rules: &Rules) -> Result<(), BadTree> {
        let made_for = codes_of(&self.rules);
        let played = codes_of(&Settings::of(&rules.spelt_out()));
        if self.game != rules.game.name() || made_for != played {
            Err(BadTree::OtherRules { game: printable(&self.game), rules: made_for })
        } else if self.words != rules.words_hash() {
            Err(BadTree::OtherWords)
        } else {
            Ok(())
        }
    }
}

/// The number of guesses and hard mode may differ, since the referee judges the tree under those.
fn codes_of(settings: &Settings) -> Value {
    let kept = settings.iter().filter(|(key, _)| !["max_guesses", "hard"].contains(key));
    kept.map(|(key, value)| (key, value.clone())).collect()
}

impl Strategy<Guessing> for Tree {
    /// It gives up at a score that it has no branch for.
    fn choose(&self, seen: &SeatView<Guessing>, _chance: &mut Stream) -> Option<Action> {
        let mut node = self.0.first()?;
        for row in seen.view.rows {
            node = self.0.get(*node.next.get(&row.score.brief())?)?;
        }
        Some(Action::Guess(node.guess.clone()))
    }
}
