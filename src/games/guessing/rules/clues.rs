//! What the rows so far imply: which codes still fit, which rows clash, and what hard mode demands.

use std::ops::ControlFlow;

use super::checked::{Codes, Rules};
use super::code::Code;
use super::illegal::Illegal;
use super::pegs::{MAX_SYMBOLS, PegBoard};
use super::score::{Row, Score};
use super::word_lists::WordLists;

impl Rules {
    /// The first code that fits every row. An answer goes before any other allowed word.
    pub fn first_fitting(&self, rows: &[Row]) -> Option<Code> {
        self.visit_fitting(rows, &mut ControlFlow::Break).break_value()
    }

    /// Every answer that fits the rows or, if none does, every allowed word that does.
    pub fn all_fitting(&self, rows: &[Row]) -> Vec<Code> {
        let mut codes = Vec::new();
        let _ = self.visit_fitting(rows, &mut |code| {
            codes.push(code);
            ControlFlow::Continue(())
        });
        codes
    }

    pub fn visit_fitting(&self, rows: &[Row], visit: &mut Visit) -> ControlFlow<Code> {
        match &self.codes {
            Codes::Pegs(board) => PegSearch::new(board, rows).visit_endings(visit),
            Codes::Words(lists) => visit_fitting_words(lists, rows, visit),
        }
    }

    /// `None` if some code fits the `earlier` rows and the `new` one. Otherwise, the indices of some
    /// earlier rows that rule the new one out, every one of which is needed for that. There are no
    /// indices if the new row is impossible by itself.
    pub fn clash(&self, earlier: &[Row], new: &Row) -> Option<Vec<usize>> {
        // Find a code that fits the rows chosen so far, and add a row that it does not fit. This
        // keeps each search to a few rows, even in a game of a thousand guesses.
        let mut clashing = Vec::new();
        while let Some(code) = self.first_fitting(&chosen_rows(new, earlier, &clashing)) {
            // If the code fits every row, there is no clash.
            let against_code = earlier.iter().position(|row| !row.fits(&code))?;
            clashing.push(against_code);
        }
        // Take out each row in turn, and put it back only if the others do not clash without it.
        for place in (0..clashing.len()).rev() {
            let index = clashing.remove(place);
            if self.first_fitting(&chosen_rows(new, earlier, &clashing)).is_some() {
                clashing.insert(place, index);
            }
        }
        clashing.sort_unstable();
        Some(clashing)
    }
}

/// The new row, and the earlier rows at these indices.
fn chosen_rows(new: &Row, earlier: &[Row], indices: &[usize]) -> Vec<Row> {
    let mut rows = Vec::with_capacity(1 + indices.len());
    rows.push(*new);
    for &index in indices {
        rows.push(earlier[index]);
    }
    rows
}

/// It is called with each code that fits. It ends the search by returning `Break`.
pub type Visit<'a> = dyn FnMut(Code) -> ControlFlow<Code> + 'a;

fn visit_fitting_words(lists: &WordLists, rows: &[Row], visit: &mut Visit) -> ControlFlow<Code> {
    for words in [lists.answers(), lists.allowed()] {
        let mut has_found_one = false;
        for word in words {
            if Row::all_fit(rows, word) {
                has_found_one = true;
                visit(*word)?;
            }
        }
        if has_found_one {
            break;
        }
    }
    ControlFlow::Continue(())
}

/// Builds codes peg by peg, in order, and drops a beginning as soon as a row rules it out.
struct PegSearch<'a> {
    board: &'a PegBoard,
    rows: &'a [Row],
    placed: Vec<char>,
    /// How often each symbol of the alphabet has been placed.
    copies: [usize; MAX_SYMBOLS],
    /// What each row's guess earns against no pegs, then against the first peg, and so on.
    earned: Vec<Earned>,
}

/// What a guess earns against the beginning of a code.
#[derive(Clone, Copy, Default)]
struct Earned {
    black: u32,
    /// The black and white pegs together.
    shared: u32,
}

impl<'a> PegSearch<'a> {
    fn new(board: &'a PegBoard, rows: &'a [Row]) -> Self {
        let earned = vec![Earned::default(); rows.len() * (board.pegs + 1)];
        Self { board, rows, placed: Vec::new(), copies: [0; MAX_SYMBOLS], earned }
    }

    /// Visits every code that fits the rows, and begins with the pegs placed so far.
    fn visit_endings(&mut self, visit: &mut Visit) -> ControlFlow<Code> {
        if self.placed.len() == self.board.pegs {
            let code = self.placed.iter().copied().collect();
            let agrees = self.rows.iter().all(|row| row.solved == (row.guess == code));
            return if agrees { visit(code) } else { ControlFlow::Continue(()) };
        }
        for (index, symbol) in self.board.alphabet.chars().enumerate() {
            let copies = self.copies[index];
            if (self.board.repeats || copies == 0) && self.try_next_peg(symbol, copies) {
                self.placed.push(symbol);
                self.copies[index] += 1;
                self.visit_endings(visit)?;
                self.copies[index] -= 1;
                self.placed.pop();
            }
        }
        ControlFlow::Continue(())
    }

    /// Notes what each guess earns if `symbol` is the next peg, and says whether every row's score
    /// is then still within reach. `copies` counts that symbol among the pegs before it.
    fn try_next_peg(&mut self, symbol: char, copies: usize) -> bool {
        let place = self.placed.len();
        let row_count = self.rows.len();
        let pegs_left = (self.board.pegs - place - 1) as u32;
        for (index, row) in self.rows.iter().enumerate() {
            let Score::Pegs { black, white } = row.score else { return false };
            let guess = row.guess.symbols();
            let copies_in_guess = guess.iter().filter(|&&other| other == symbol).count();
            let mut earned = self.earned[place * row_count + index];
            earned.black += u32::from(guess[place] == symbol);
            earned.shared += u32::from(copies < copies_in_guess);
            self.earned[(place + 1) * row_count + index] = earned;

            // Each peg that is left adds at most one to each count.
            let is_within_reach = (earned.black..=earned.black + pegs_left).contains(&black)
                && (earned.shared..=earned.shared + pegs_left)
                    .contains(&black.saturating_add(white));
            if !is_within_reach {
                return false;
            }
        }
        true
    }
}

/// Greens stay in place, and a letter marked n times appears at least n times.
pub fn obeys_hard_mode(guess: &Code, row: &Row) -> Result<(), Illegal> {
    let Score::Marks { marks } = row.score else { return Ok(()) };
    let earlier = row.guess;
    let marked = || earlier.symbols().iter().copied().zip(marks.letters());
    for (index, (letter, mark)) in marked().enumerate() {
        if mark == 'G' && guess.symbols()[index] != letter {
            return Err(Illegal::GreenMoved { earlier, place: index + 1, letter });
        }
    }
    for (letter, _) in marked() {
        let copies = marked().filter(|&(other, mark)| other == letter && mark != '-').count();
        if guess.symbols().iter().filter(|&&other| other == letter).count() < copies {
            return Err(Illegal::HintUnused { earlier, letter, copies });
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::guessing::{Kind, Settings};

    fn rules(repeats: bool) -> Rules {
        let settings = Settings { colors: Some(5), repeats: Some(repeats), ..Default::default() };
        Rules::new(Kind::Mastermind, &settings).unwrap()
    }

    /// Each guess is scored against a secret of its own, so the rows often clash.
    fn rows(rules: &Rules, pairs: &[(u64, u64)]) -> Vec<Row> {
        let code = |index| rules.secret(index % rules.secret_count());
        pairs
            .iter()
            .map(|&(secret, guess)| rules.scoring.row(&code(secret), &code(guess)))
            .collect()
    }

    fn by_trying_all(rules: &Rules, rows: &[Row]) -> Vec<Code> {
        let codes = (0..rules.secret_count()).map(|index| rules.secret(index));
        codes.filter(|code| Row::all_fit(rows, code)).collect()
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn the_pruned_search_misses_nothing(
            repeats: bool,
            pairs in prop::collection::vec(any::<(u64, u64)>(), 0..4),
        ) {
            let rules = rules(repeats);
            let rows = rows(&rules, &pairs);
            prop_assert_eq!(rules.all_fitting(&rows), by_trying_all(&rules, &rows));
        }

        #[test]
        fn a_clash_is_real_and_has_no_row_to_spare(
            pairs in prop::collection::vec(any::<(u64, u64)>(), 1..7),
        ) {
            let rules = rules(true);
            let rows = rows(&rules, &pairs);
            let (new, earlier) = rows.split_last().unwrap();
            let clash = rules.clash(earlier, new);
            prop_assert_eq!(clash.is_some(), by_trying_all(&rules, &rows).is_empty());
            if let Some(clash) = clash {
                prop_assert!(by_trying_all(&rules, &chosen_rows(new, earlier, &clash)).is_empty());
                for place in 0..clash.len() {
                    let mut fewer = clash.clone();
                    fewer.remove(place);
                    let rows = chosen_rows(new, earlier, &fewer);
                    prop_assert!(!by_trying_all(&rules, &rows).is_empty());
                }
            }
        }
    }
}
