//! A strategy as the guesses that it makes for each secret, which is how other programs write one.

use std::collections::BTreeMap;

use super::tree::{BadTree, Node, Tree};
use crate::base::text::quoted;
use crate::games::guessing::rules::settings::MAX_GUESSES;
use crate::games::guessing::rules::{Code, Rules};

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

    /// Reads what [`Self::to_paths`] writes, and Alex Selby's indented form.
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

fn read_paths(text: &str, rules: &Rules) -> Result<Vec<Path>, BadTree> {
    let is_separator = |symbol: char| symbol.is_whitespace() || ",;\"`".contains(symbol);
    let mut paths: Vec<Path> = Vec::new();
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let items = Vec::from_iter(text.split(is_separator).filter(|item| !item.is_empty()));
        let is_in_path =
            |item: &&str| item.chars().count() == rules.length() || turn_of(item, rules).is_some();
        let is_title = paths.is_empty() && !items.iter().all(is_in_path);
        if items.is_empty() || is_title {
            continue;
        }
        // In Selby's form, a line that starts with a score shares its first guesses with the last line.
        let mut guesses = match (turn_of(items[0], rules), paths.last()) {
            (Some(turn), Some(last)) => Vec::from_iter(last.guesses.iter().copied().take(turn)),
            _ => Vec::new(),
        };
        for item in items.iter().filter(|item| turn_of(item, rules).is_none()) {
            let guess = rules
                .parse(item)
                .map_err(|illegal| BadTree::IllegalGuess { line, cause: illegal.to_string() })?;
            guesses.push(guess);
        }
        if guesses.is_empty() || guesses.len() > MAX_GUESSES {
            let cause =
                format!("{} must have from 1 to {MAX_GUESSES} guesses", quoted(text.trim()));
            return Err(BadTree::Damaged { line, cause });
        }
        paths.push(Path { line, guesses });
    }
    Ok(paths)
}

/// Reads a score of Selby's form, such as `BGYYB3`, and gives the number of the guess that earned it.
fn turn_of(item: &str, rules: &Rules) -> Option<usize> {
    let (marks, turn) = item.split_at_checked(rules.length())?;
    let are_marks = rules.game.has_words()
        && marks.bytes().all(|mark| b"BYG".contains(&mark.to_ascii_uppercase()));
    turn.parse().ok().filter(|_| are_marks)
}
