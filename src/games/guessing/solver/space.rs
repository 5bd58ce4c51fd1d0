//! A game as the solver sees it: its codes, its positions, and how a guess leads from one to others.

use std::collections::BTreeMap;
use std::ops::Range;

use super::codebook::{Codebook, Id, Symbol};
use super::hard_mode::{DemandMasks, Demands, GREEN, GREY, YELLOW};
use super::kernel::{Guesses, Instructions, ScoreTable};
use super::symmetry::{Classes, ColourSet, Symmetry};
use super::twins::Twins;
use crate::games::BadSetting;
use crate::games::guessing::{Codes, Row, Rules, Score};

/// From this many secrets on, listing the first guess of each class costs less than scanning the
/// other guesses would.
const WORTH_LISTING_CLASSES: usize = 150;

pub struct Space {
    pub codes: Codebook,
    pub table: ScoreTable,
    /// A mask of all the codes.
    every_code: Vec<u32>,
    /// Only a peg game has them.
    classes: Option<Classes>,
    /// Only a peg game has them.
    pub twins: Option<Twins>,
    /// Only hard mode has them.
    demand_masks: Option<DemandMasks>,
}

/// All that matters about the guesses so far and their scores.
#[derive(Clone, Copy)]
pub struct GuessingPosition<'a> {
    /// The secrets that are still possible, in order.
    pub secrets: &'a [Id],
    pub symmetry: &'a Symmetry,
    pub demands: Demands,
    /// How many guesses led here.
    pub depth: u32,
}

/// A position that owns its secrets and its symmetry. Later positions borrow theirs from a [`Split`].
#[derive(Clone)]
pub struct OwnedPosition {
    secrets: Vec<Id>,
    symmetry: Symmetry,
    demands: Demands,
    depth: u32,
}

impl OwnedPosition {
    pub fn secrets(&self) -> &[Id] {
        &self.secrets
    }

    pub fn position(&self) -> GuessingPosition<'_> {
        GuessingPosition {
            secrets: &self.secrets,
            symmetry: &self.symmetry,
            demands: self.demands,
            depth: self.depth,
        }
    }
}

/// The secrets of a position, sorted into parts by the score that they give one guess.
/// The secret that the guess would hit is left out.
pub struct Split {
    guess: Id,
    /// Part after part.
    secrets: Vec<Id>,
    /// In the order of their first secrets.
    pub parts: Vec<Part>,
    /// After the guess.
    symmetry: Symmetry,
    /// Before the guess, since what it adds depends on its score.
    demands: Demands,
    /// After the guess.
    depth: u32,
}

pub struct Part {
    score: u32,
    /// Where its secrets are among those of the split.
    range: Range<u32>,
}

impl Split {
    #[inline]
    pub fn secrets(&self, part: &Part) -> &[Id] {
        &self.secrets[part.range.start as usize..part.range.end as usize]
    }
}

/// The guesses worth trying in a position.
pub struct Choices<'a> {
    /// Every legal guess that is the first of its class, and perhaps some that are not the first.
    pub blocks: Vec<Guesses>,
    space: &'a Space,
    symmetry: &'a Symmetry,
    absent: ColourSet,
}

impl Choices<'_> {
    /// Tests one of the guesses against the shuffles. That is slower than scanning the guess, but
    /// much faster than searching it.
    #[inline]
    pub fn is_first_of_class(&self, guess: Id) -> bool {
        let Some(classes) = &self.space.classes else { return true };
        classes.is_first(self.symmetry, self.absent, self.space.codes.symbols(guess))
    }
}

impl Space {
    pub fn new(rules: &Rules, instructions: Instructions) -> Result<Self, BadSetting> {
        let codes = Codebook::new(rules);
        let classes = match &rules.codes {
            Codes::Pegs(board) => Some(Classes::new(&codes, board.repeats)),
            Codes::Words(_) => None,
        };
        let twins = classes.is_some().then(|| Twins::new(&codes));
        let table = ScoreTable::new(&codes, rules.scoring, instructions)?;
        let every_code = codes.mask(|_| true);
        let demand_masks = rules.hard.then(|| DemandMasks::new(&codes));
        Ok(Self { codes, table, every_code, classes, twins, demand_masks })
    }

    pub fn forget_symmetry(&mut self) {
        self.classes = None;
        self.twins = None;
    }

    /// Whether a set of secrets can be bounded by another that it overlaps, and that is worth doing.
    /// In hard mode, the two would not allow the same guesses.
    pub fn has_overlaps(&self) -> bool {
        self.demand_masks.is_none() && self.table.has_many_scores()
    }

    /// The position after `rows`. If no answer fits them, its secrets are the other words that do.
    pub fn after_rows(&self, rules: &Rules, rows: &[Row]) -> OwnedPosition {
        let secrets = if rows.is_empty() {
            self.codes.answers.clone()
        } else {
            rules.all_fitting(rows).iter().filter_map(|code| self.codes.id(code)).collect()
        };
        let symmetry = match self.classes {
            Some(_) => Symmetry::at_start(&self.codes),
            None => Symmetry::default(),
        };
        let mut position =
            OwnedPosition { secrets, symmetry, demands: Demands::default(), depth: 0 };
        for row in rows {
            position = self.after_row(&position, row, position.secrets.clone());
        }
        position
    }

    /// The position after one more row, which leaves these secrets.
    pub fn after_row(&self, before: &OwnedPosition, row: &Row, secrets: Vec<Id>) -> OwnedPosition {
        let guess = self.spell_guess(row);
        let symmetry = before.symmetry.after(&guess);
        let mut demands = before.demands;
        // Rows that contradict each other could make more demands than `Demands` has room for.
        if self.demand_masks.is_some()
            && !secrets.is_empty()
            && let Score::Marks { marks } = row.score
        {
            let marks = marks.letters().map(digit_of_mark);
            demands = demands.with(guess.into_iter().zip(marks), self.codes.length());
        }
        OwnedPosition { secrets, symmetry, demands, depth: before.depth + 1 }
    }

    /// A letter that no word has can only be grey and demands nothing, so any symbol will do for it.
    fn spell_guess(&self, row: &Row) -> Vec<Symbol> {
        row.guess.symbols().iter().map(|&letter| self.codes.symbol(letter).unwrap_or(0)).collect()
    }

    pub fn all_guesses(&self) -> Vec<Guesses> {
        (0..).zip(&self.every_code).map(|(block, &lanes)| Guesses { block, lanes }).collect()
    }

    pub fn choices<'a>(&'a self, position: &GuessingPosition<'a>) -> Choices<'a> {
        let mut mask = self.every_code.clone();
        let mut absent = 0;
        if let Some(classes) = &self.classes {
            absent = classes.absent(&self.codes, position.secrets);
            let is_large = position.secrets.len() >= WORTH_LISTING_CLASSES;
            classes.remove_duplicates(&self.codes, position.symmetry, absent, is_large, &mut mask);
        }
        if let Some(demand_masks) = &self.demand_masks {
            demand_masks.keep_legal(&position.demands, &mut mask);
        }
        let mut blocks = vec![Guesses { block: 0, lanes: 0 }; mask.len()];
        let mut count = 0;
        for (block, lanes) in (0..).zip(mask) {
            // An empty block is written too, and then overwritten. That is faster than a branch.
            blocks[count] = Guesses { block, lanes };
            count += usize::from(lanes != 0);
        }
        blocks.truncate(count);
        Choices { blocks, space: self, symmetry: position.symmetry, absent }
    }

    /// A counting sort of the secrets by their scores.
    pub fn split(&self, position: &GuessingPosition, guess: Id) -> Split {
        // Each score gives way to the index of its part. Until the next step, the end of a range is
        // the size of its part.
        let mut part_of_secret = position.secrets.to_vec();
        self.table.scores(guess, position.secrets, &mut part_of_secret);
        let mut parts: Vec<Part> = Vec::with_capacity(32);
        let mut indices = PartIndices::new(&self.table);
        for entry in &mut part_of_secret {
            let score = *entry;
            let index = indices.get_or_insert(score, parts.len());
            if index == parts.len() {
                parts.push(Part { score, range: 0..0 });
            }
            parts[index].range.end += 1;
            *entry = index as u32;
        }

        // Give each part an empty range, with room after it for its secrets.
        let mut start = 0;
        for part in &mut parts {
            let size = part.range.end;
            part.range = start..start;
            start += size;
        }

        let mut secrets = position.secrets.to_vec();
        for (&secret, index) in position.secrets.iter().zip(part_of_secret) {
            let range = &mut parts[index as usize].range;
            secrets[range.end as usize] = secret;
            range.end += 1;
        }
        parts.retain(|part| part.score != self.table.win());
        Split {
            guess,
            secrets,
            parts,
            symmetry: position.symmetry.after(self.codes.symbols(guess)),
            demands: position.demands,
            depth: position.depth + 1,
        }
    }

    /// The sizes of a guess's parts, without the win.
    pub fn sizes(&self, secrets: &[Id], guess: Id) -> Vec<u32> {
        let missed = secrets.iter().filter(|&&secret| secret != guess);
        let mut scores: Vec<u32> = missed.map(|&secret| self.table.score(guess, secret)).collect();
        scores.sort_unstable();
        scores.chunk_by(|a, b| a == b).map(|part| part.len() as u32).collect()
    }

    /// The position after the split's guess has earned the score of `part`.
    #[inline]
    pub fn enter<'a>(&self, split: &'a Split, part: &Part) -> GuessingPosition<'a> {
        let mut demands = split.demands;
        if self.demand_masks.is_some() {
            let letters = self.codes.symbols(split.guess).iter().copied();
            demands = demands.with(letters.zip(marks_of_score(part.score)), self.codes.length());
        }
        GuessingPosition {
            secrets: split.secrets(part),
            symmetry: &split.symmetry,
            demands,
            depth: split.depth,
        }
    }
}

fn digit_of_mark(mark: char) -> u32 {
    match mark {
        'G' => GREEN,
        'Y' => YELLOW,
        _ => GREY,
    }
}

/// The digits of a Wordle score in base three, lowest first, and then zeros without end.
#[inline]
fn marks_of_score(score: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(score), |rest| Some(rest / 3)).map(|rest| rest % 3)
}

/// The index of the part for each score that has been met.
struct PartIndices {
    scores_fit_byte: bool,
    /// Where scores fit a byte: one more than the index, or 0 for a score that has not been met.
    by_byte: [u8; 256],
    /// Where they do not.
    by_score: BTreeMap<u32, usize>,
}

impl PartIndices {
    fn new(table: &ScoreTable) -> Self {
        Self { scores_fit_byte: table.win() <= 255, by_byte: [0; 256], by_score: BTreeMap::new() }
    }

    /// A score that has not been met gets `next_index`.
    #[inline(always)]
    fn get_or_insert(&mut self, score: u32, next_index: usize) -> usize {
        if !self.scores_fit_byte {
            return *self.by_score.entry(score).or_insert(next_index);
        }
        let entry = &mut self.by_byte[score as usize];
        *entry = if *entry == 0 { next_index as u8 + 1 } else { *entry };
        usize::from(*entry) - 1
    }
}
