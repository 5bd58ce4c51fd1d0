//! A strategy as the guesses that it makes for each secret, which is how other programs write one.

use std::collections::BTreeMap;

use unicode_normalization::char::is_combining_mark;

use super::tree::{BadTree, Node, Tree};
use crate::games::guessing::rules::settings::MAX_GUESSES;
use crate::games::guessing::rules::{Code, Illegal, Rules};

const MAX_TITLE_LINES: usize = 5;

/// The guesses for one secret, which is the last of them.
struct Path {
    line: usize,
    guesses: Vec<Code>,
}

impl Tree {
    /// A line for each secret, with commas between its guesses.
    pub fn to_paths(&self, rules: &Rules) -> String {
        let mut text = String::new();
        for secret in rules.all_fitting(&[]) {
            let mut guesses = Vec::new();
            let mut next = self.0.first();
            while let Some(node) = next {
                guesses.push(node.guess.as_str());
                let row = rules.scoring.row(&secret, &node.guess.chars().collect());
                next = node
                    .next
                    .get(&row.score.brief())
                    .filter(|_| !row.solved)
                    .map(|&index| &self.0[index]);
            }
            text += &guesses.join(",");
            text.push('\n');
        }
        text
    }

    /// Reads what [`Self::to_paths`] writes, the same with scores or arrows between the guesses,
    /// and Alex Selby's indented form.
    pub fn from_paths(text: &str, rules: &Rules) -> Result<Self, BadTree> {
        let paths = read_paths(text, rules)?;
        let first = paths.first().ok_or(BadTree::NotATree)?;
        let new_node = |guess: &Code| Node { guess: guess.text(), next: BTreeMap::new() };
        let mut nodes = vec![new_node(&first.guesses[0])];
        // The line from which each node came.
        let mut sources = vec![first.line];
        for Path { line, guesses } in &paths {
            let secret = &guesses[guesses.len() - 1];
            let mut index = 0;
            for (turn, guess) in guesses.iter().enumerate() {
                if nodes[index].guess != guess.text() {
                    let (guess, other) = (guess.text(), nodes[index].guess.clone());
                    return Err(BadTree::Forks {
                        line: *line,
                        guess,
                        other_line: sources[index],
                        other,
                    });
                }
                let Some(next_guess) = guesses.get(turn + 1).filter(|_| guess != secret) else {
                    break;
                };
                let score = rules.scoring.score(secret, guess).brief();
                let new_index = nodes.len();
                index = *nodes[index].next.entry(score).or_insert(new_index);
                if index == new_index {
                    nodes.push(new_node(next_guess));
                    sources.push(*line);
                }
            }
        }
        Ok(Self(nodes))
    }
}

/// A line of the file, without the scores, counts and arrows between its guesses.
struct Line {
    number: usize,
    /// In Selby's form, a line that starts with a score shares this many guesses with the last one.
    shared: usize,
    is_surely_a_path: bool,
    guesses: Vec<Result<Code, Illegal>>,
}

impl Line {
    /// `None` for a comment, or a line with neither a guess nor one of Selby's scores.
    fn read(number: usize, text: &str, rules: &Rules) -> Option<Self> {
        // A square may be followed by a mark that asks for its colour.
        let is_separator = |symbol: char| {
            symbol == '\u{fe0f}' || !(symbol.is_alphanumeric() || is_combining_mark(symbol))
        };
        let is_score_or_count = |item: &str| {
            let is_count = item.bytes().all(|byte| byte.is_ascii_digit());
            rules.game.has_words() && (is_count || (are_marks(item) && rules.parse(item).is_err()))
        };
        let items = text.split(is_separator).filter(|item| !item.is_empty());
        let items = Vec::from_iter(items.filter(|item| !is_score_or_count(item)));
        let shared = turn_of(items.first()?, rules).unwrap_or(0);
        let codes = Vec::from_iter(items.iter().filter(|item| turn_of(item, rules).is_none()));
        let has_scores = codes.len() < items.len();
        let is_surely_a_path = (codes.len() > 1 || has_scores)
            && codes.iter().all(|code| code.chars().count() == rules.length());
        let guesses = Vec::from_iter(codes.iter().map(|code| rules.parse(code)));
        let is_comment = text.trim_start().starts_with('#');
        (!is_comment).then_some(Self { number, shared, is_surely_a_path, guesses })
    }

    fn opening(&self) -> Option<&Code> {
        self.guesses.first()?.as_ref().ok()
    }
}

/// How many of the first lines are a title. A line that opens as the tree does, and has another
/// guess, is a path however wrong the rest of it is.
fn title_lines(top: &[Line]) -> Result<usize, BadTree> {
    let Some(sure) = top.iter().position(|line| line.is_surely_a_path) else {
        // Reading on from a legal guess finds the mistake, unless the tree is that one guess.
        return top.iter().position(|line| line.opening().is_some()).ok_or(BadTree::NotATree);
    };
    let is_path = |line: &Line| {
        line.opening() == top[sure].opening() && line.guesses.iter().flatten().count() > 1
    };
    Ok(top[..sure].iter().position(is_path).unwrap_or(sure))
}

fn read_paths(text: &str, rules: &Rules) -> Result<Vec<Path>, BadTree> {
    let lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    let mut lines = lines.filter_map(|(number, text)| Line::read(number, text, rules));
    let top = Vec::from_iter(lines.by_ref().take(MAX_TITLE_LINES + 1));
    let title_lines = title_lines(&top)?;

    let mut paths: Vec<Path> = Vec::new();
    for Line { number: line, shared, guesses, .. } in top.into_iter().skip(title_lines).chain(lines)
    {
        let earlier = paths.last().map_or(&[][..], |last| &last.guesses);
        let guesses = earlier.iter().take(shared).copied().map(Ok).chain(guesses);
        let guesses = guesses
            .collect::<Result<Vec<_>, _>>()
            .map_err(|illegal| BadTree::IllegalGuess { line, cause: illegal.to_string() })?;
        if guesses.is_empty() || guesses.len() > MAX_GUESSES {
            let cause = format!("a line must have from 1 to {MAX_GUESSES} guesses");
            return Err(BadTree::Damaged { line, cause });
        }
        paths.push(Path { line, guesses });
    }
    Ok(paths)
}

fn are_marks(item: &str) -> bool {
    item.bytes().all(|mark| b"BYG".contains(&mark.to_ascii_uppercase()))
}

/// Reads a score of Selby's form, such as `BGYYB3`, and gives the number of the guess that earned it.
fn turn_of(item: &str, rules: &Rules) -> Option<usize> {
    let (marks, turn) = item.split_at_checked(rules.length())?;
    turn.parse().ok().filter(|_| rules.game.has_words() && are_marks(marks))
}
