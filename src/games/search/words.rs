//! An analysis in plain sentences.

use super::analysis::{Analysis, Mistake};
use super::proof::Worth;
use crate::base::text::printable;
use crate::games::drawing::boards::Board;
use crate::games::drawing::boards::moves::move_in_words;
use crate::referee::Seat;

impl Analysis {
    /// One for each mistake, and then how far back the proof reached. `players` names the seats,
    /// and a `board` may name the cells.
    pub fn sentences(&self, players: &[String], board: Option<&Board>) -> Vec<String> {
        let name = |seat: Seat| match players.get(seat) {
            Some(name) => printable(name),
            None => format!("seat {seat}"),
        };
        let (Some(first), Some(worth)) = (self.proved_from, self.earliest_worth) else {
            let why = if self.moves == 0 { "no move was made" } else { "the search ran out" };
            return vec![format!("Nothing is proved of this game, as {why}.")];
        };
        let mut sentences = Vec::new();
        for mistake in &self.mistakes {
            sentences.push(mistake.sentence(&name(mistake.seat), board));
        }
        let other = if self.mistakes.is_empty() { "" } else { " other" };
        let prospect = match worth {
            Worth::Win => format!("a win for {}", name(0)),
            Worth::Draw => "a draw".to_owned(),
            Worth::Loss => format!("a win for {}", name(1)),
        };
        if first == 1 {
            sentences.push(format!("No{other} move was a mistake."));
            sentences.push(format!("With best play, the game is {prospect} from the start."));
        } else {
            sentences.push(format!("No{other} move from move {first} on was a mistake."));
            sentences.push(format!(
                "Before move {first}, best play led to {prospect}. The proof reaches no further back."
            ));
        }
        sentences
    }
}

impl Mistake {
    fn sentence(&self, player: &str, board: Option<&Board>) -> String {
        let whose = if self.is_opening { "drawn at random for" } else { "by" };
        let keeps = if self.before == Worth::Win { "wins" } else { "draws" };
        format!(
            "Move {}, {whose} {player}, turned {} into {}; {} {keeps}.",
            self.number,
            noun(self.before),
            noun(self.after),
            move_in_words(&self.better, board)
        )
    }
}

fn noun(worth: Worth) -> &'static str {
    match worth {
        Worth::Loss => "a loss",
        Worth::Draw => "a draw",
        Worth::Win => "a win",
    }
}
