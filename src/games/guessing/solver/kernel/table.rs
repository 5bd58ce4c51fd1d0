//! Scoring as addition. This is the solver's own scorer, and a test compares it with the game's.
//!
//! A score is a sum of one term for each [feature](super::features) of the secret. The table has a
//! row for each feature, which holds that term for every guess. So a few additions score 32 guesses
//! against a secret, and the table is far smaller than one with a row for each secret.
//!
//! A search on a small board scores the same few secrets again and again. It is quicker with a row
//! for each secret, which [`ScoreTable::sum_rows`] makes by giving each code a single feature.
//!
//! The innermost loop reads the table without checking its indices. Every field on which that
//! relies is private to this file.

use rayon::prelude::*;

use super::MAX_COMPARED_SCORES;
use super::features::{Feature, FeatureList, MARKS_PER_PLANE, PLANE_PATTERNS};
use super::lanes::{Block, Instructions, LANES, Lanes};
use super::memory::large_vec;
use super::score_numbers::ScoreNumbers;
use crate::games::BadSetting;
use crate::games::guessing::Scoring;
use crate::games::guessing::solver::codebook::{Codebook, Id};

const MAX_BYTES: usize = 300 << 20;
/// Filling a larger table with a row for each secret pays only in a long search.
const MOST_BYTES_SUMMED_QUICKLY: usize = 100 << 20;
/// What a letter in the right place adds to a sum in Jotto. The score ignores it, but it tells the
/// win from an anagram.
const JOTTO_PLACE_WORTH: u8 = 16;

pub struct ScoreTable {
    pub instructions: Instructions,
    pub(super) numbers: ScoreNumbers,
    /// Row after row. A feature has one row for each plane, and those rows are neighbours.
    terms: Vec<Block>,
    /// How many blocks a row has.
    stride: usize,
    /// How many bytes a score takes.
    planes: usize,
    /// For each feature of each code, where its rows start in `terms`. At least `planes * stride`
    /// blocks follow each of these starts.
    row_starts: Vec<u32>,
    /// How many features a code has.
    length: usize,
    is_jotto: bool,
    /// Whether each code has a row of its own, in which the scores have packed numbers.
    pub(super) is_summed: bool,
}

impl ScoreTable {
    pub fn new(
        codes: &Codebook,
        scoring: Scoring,
        instructions: Instructions,
    ) -> Result<Self, BadSetting> {
        let length = codes.length();
        let is_jotto = scoring == Scoring::Common;
        let planes = if scoring == Scoring::Marks { length.div_ceil(MARKS_PER_PLANE) } else { 1 };
        // Rows that are a power of two apart would compete for lines of the processor's cache.
        let stride = codes.block_count().next_multiple_of(4) + 2;
        let features = FeatureList::new(codes, scoring);
        if features.distinct.len() * planes * stride * LANES > MAX_BYTES {
            return Err(BadSetting::new(
                "strategy",
                format!(
                    "the solver's table for these codes would pass its limit of {} MiB; use fewer or \
                 shorter ones",
                    MAX_BYTES >> 20
                ),
            ));
        }

        let place_worth = if is_jotto { JOTTO_PLACE_WORTH } else { length as u8 };
        let terms = all_terms(codes, &features.distinct, place_worth, planes, stride);
        let mut row_starts = features.of_codes;
        for start in &mut row_starts {
            *start *= (planes * stride) as u32;
        }
        // `RowSlice::score` is sound only if this holds.
        let last_start = row_starts.iter().copied().max().unwrap_or(0);
        assert!(row_starts.is_empty() || last_start as usize + planes * stride <= terms.len());

        let numbers = ScoreNumbers::new(scoring, length, planes);
        let mut table = Self {
            instructions,
            numbers,
            terms,
            stride,
            planes,
            row_starts,
            length,
            is_jotto,
            is_summed: false,
        };
        table.group_scores();
        Ok(table)
    }

    /// Only for a peg game, since it gives the scores other numbers. A large table stays as it is.
    pub fn sum_rows(&mut self, is_for_long_search: bool, shares: bool) {
        let count = self.code_count();
        let most_bytes = if is_for_long_search { MAX_BYTES } else { MOST_BYTES_SUMMED_QUICKLY };
        let fits = count.saturating_mul(self.stride * LANES) <= most_bytes;
        let Some((numbers, new_numbers)) = self.numbers.packed().filter(|_| fits) else { return };
        let sum = |index: usize| {
            let mut sum = Block::splat(0);
            for &start in self.row_starts_of((index / self.stride) as Id) {
                sum = sum.add(self.terms[start as usize + index % self.stride]);
            }
            Block(sum.0.map(|old| new_numbers[usize::from(old)]))
        };
        let blocks = 0..count * self.stride;
        let mut terms = large_vec(blocks.len());
        if shares {
            terms.par_extend(blocks.into_par_iter().map(sum));
        } else {
            terms.extend(blocks.map(sum));
        }
        self.terms = terms;
        self.row_starts = (0..count).map(|code| (code * self.stride) as u32).collect();
        self.length = 1;
        self.is_summed = true;
        self.numbers = numbers;
        self.group_scores();
    }

    fn code_count(&self) -> usize {
        self.row_starts.len() / self.length
    }

    /// Finds how often each score occurs among some scattered pairs of codes. A poor sample would
    /// make scans slower, but would not change what they find.
    fn group_scores(&mut self) {
        let code_count = self.code_count() as u64;
        let mut frequencies = [0; 256];
        for pair in 0..1000 {
            let guess = (pair * 7919 % code_count) as Id;
            let secret = (pair * pair * 104_729 % code_count) as Id;
            frequencies[self.score(guess, secret) as usize % 256] += 1;
        }
        self.numbers.group_by_frequency(&frequencies);
    }

    /// The score of a guess that is the secret. No score is higher.
    #[inline(always)]
    pub fn win(&self) -> u32 {
        self.numbers.win
    }

    #[inline(always)]
    pub(super) fn planes(&self) -> usize {
        self.planes
    }

    /// Then a survey is slow, and counts only the numbers of parts.
    pub fn has_many_scores(&self) -> bool {
        self.numbers.others.len() > MAX_COMPARED_SCORES
    }

    /// The most parts that a guess can make.
    #[inline]
    pub fn most_parts(&self) -> u32 {
        if self.planes == 1 { self.numbers.others.len() as u32 } else { self.win() }
    }

    #[inline(always)]
    fn row_starts_of(&self, secret: Id) -> &[u32] {
        &self.row_starts[secret as usize * self.length..][..self.length]
    }

    /// The score of one guess against one secret, as a number.
    #[inline(always)]
    pub fn score(&self, guess: Id, secret: Id) -> u32 {
        let block = guess as usize / LANES;
        let lane = guess as usize % LANES;
        let starts = self.row_starts_of(secret);
        let column = &self.terms[block..];
        let term = |start: u32| u32::from(column[start as usize].0[lane]);
        // The usual lengths are spelt out for speed. They have only one plane.
        let sum = match *starts {
            [a] => term(a),
            [a, b, c, d] => term(a) + term(b) + term(c) + term(d),
            [a, b, c, d, e] => term(a) + term(b) + term(c) + term(d) + term(e),
            _ => self.sum_of_any_length(starts, block, lane),
        };
        if !self.is_jotto {
            sum
        } else if guess == secret {
            self.win()
        } else {
            sum % u32::from(JOTTO_PLACE_WORTH)
        }
    }

    /// Writes the scores of one guess against each of the secrets.
    #[inline]
    pub fn scores(&self, guess: Id, secrets: &[Id], scores: &mut [u32]) {
        if self.is_summed {
            // Pegs score the same both ways round, and one row is quicker to read than many.
            let row = &self.terms[guess as usize * self.stride..][..self.stride];
            for (score, &secret) in scores.iter_mut().zip(secrets) {
                *score = row[secret as usize / LANES].0[secret as usize % LANES].into();
            }
            return;
        }
        for (score, &secret) in scores.iter_mut().zip(secrets) {
            *score = self.score(guess, secret);
        }
    }

    fn sum_of_any_length(&self, starts: &[u32], block: usize, lane: usize) -> u32 {
        let mut sum = 0;
        for plane in (0..self.planes).rev() {
            sum *= PLANE_PATTERNS;
            for &start in starts {
                sum += u32::from(self.terms[start as usize + plane * self.stride + block].0[lane]);
            }
        }
        sum
    }
}

/// The rows of the table, each filled up to `stride` blocks.
fn all_terms(
    codes: &Codebook,
    features: &[Feature],
    place_worth: u8,
    planes: usize,
    stride: usize,
) -> Vec<Block> {
    let mut terms = large_vec(features.len() * planes * stride);
    let places_by_symbol = codes.places_by_symbol();
    for feature in features {
        let (blocks, _) = places_by_symbol[usize::from(feature.symbol())].as_chunks::<LANES>();
        for plane in 0..planes {
            // A term depends only on the places at which the guess has the feature's symbol.
            let term_by_places: Vec<u8> = (0..1 << codes.length())
                .map(|places| feature.term(places, place_worth, plane))
                .collect();
            let row_start = terms.len();
            for block in blocks {
                terms.push(Block(block.map(|places| term_by_places[usize::from(places)])));
            }
            terms.resize(row_start + stride, Block::splat(0));
        }
    }
    terms
}

/// Where a table keeps the features of some secrets.
pub struct SecretRows<'a> {
    table: &'a ScoreTable,
    /// Copied from the `row_starts` of `table`, secret after secret.
    starts: Vec<u32>,
}

impl<'a> SecretRows<'a> {
    pub fn new(table: &'a ScoreTable, secrets: &[Id]) -> Self {
        let mut starts = Vec::with_capacity(secrets.len() * table.length);
        for &secret in secrets {
            starts.extend_from_slice(table.row_starts_of(secret));
        }
        Self { table, starts }
    }

    #[inline(always)]
    pub fn all(&self) -> RowSlice<'_> {
        RowSlice { table: self.table, starts: &self.starts }
    }
}

/// A view of a [`SecretRows`]. Nothing else makes one, so its starts belong to its table.
#[derive(Clone, Copy)]
pub struct RowSlice<'a> {
    table: &'a ScoreTable,
    starts: &'a [u32],
}

impl<'a> RowSlice<'a> {
    #[inline(always)]
    pub fn secret_count(self) -> usize {
        self.starts.len() / self.table.length
    }

    /// Scores a block of guesses against each of the secrets, and gives one plane of the scores.
    /// They are written to the front of `buffer`.
    #[inline(always)]
    pub fn score<L: Lanes>(self, block: u32, plane: usize, buffer: &mut [L]) -> &[L] {
        let scores = &mut buffer[..self.secret_count()];
        let mut slots = scores.iter_mut();
        self.for_each_score(
            [block],
            plane,
            #[inline(always)]
            |[score]| {
                if let Some(slot) = slots.next() {
                    *slot = score;
                }
            },
        );
        scores
    }

    /// As [`Self::for_each_score`], with less code, for a table that is summed.
    #[inline(always)]
    pub fn for_each_summed<L: Lanes>(self, blocks: [u32; 2], visit: impl FnMut([L; 2])) {
        assert!(self.table.is_summed);
        // SAFETY: see `columns`.
        unsafe { add_rows(self.columns(blocks, 0), self.starts, 1, visit) }
    }

    /// Every start is less than the length of each of these. That is because `planes * stride`
    /// blocks of `terms` follow each of the table's `row_starts`, and a column skips fewer.
    #[inline(always)]
    fn columns<const N: usize>(self, blocks: [u32; N], plane: usize) -> [&'a [Block]; N] {
        let table = self.table;
        let mut columns = [&table.terms[..]; N];
        for (column, block) in columns.iter_mut().zip(blocks) {
            assert!((block as usize) < table.stride && plane < table.planes);
            *column = &column[plane * table.stride + block as usize..];
        }
        columns
    }

    /// Calls `visit` for each secret, with the scores of each of these blocks.
    #[inline(always)]
    pub fn for_each_score<L: Lanes, const N: usize>(
        self,
        blocks: [u32; N],
        plane: usize,
        mut visit: impl FnMut([L; N]),
    ) {
        let Self { table, starts } = self;
        let columns = self.columns(blocks, plane);
        // SAFETY: see `columns`.
        unsafe {
            // Where the length is a constant, the compiler unrolls the additions.
            match table.length {
                length if table.is_jotto => add_rows(
                    columns,
                    starts,
                    length,
                    #[inline(always)]
                    |mut sums: [L; N]| {
                        for sum in &mut sums {
                            *sum = jotto_score(*sum, length);
                        }
                        visit(sums);
                    },
                ),
                1 => add_rows(columns, starts, 1, visit),
                4 => add_rows(columns, starts, 4, visit),
                5 => add_rows(columns, starts, 5, visit),
                6 => add_rows(columns, starts, 6, visit),
                length => add_rows(columns, starts, length, visit),
            }
        }
    }
}

#[inline(always)]
fn jotto_score<L: Lanes>(sum: L, length: usize) -> L {
    let winning_sum = (JOTTO_PLACE_WORTH + 1) * length as u8;
    let in_common = sum.and(L::splat(JOTTO_PLACE_WORTH - 1));
    // `equals` gives 255, which is the number of the win.
    in_common.or(sum.equals(L::splat(winning_sum)))
}

/// For each secret, adds up the blocks of each column at its `length` starts.
///
/// # Safety
///
/// Every item of `starts` must be less than the length of every column. Checking that here would
/// double the work of the solver's innermost loop.
#[inline(always)]
unsafe fn add_rows<L: Lanes, const N: usize>(
    columns: [&[Block]; N],
    starts: &[u32],
    length: usize,
    mut visit: impl FnMut([L; N]),
) {
    for starts in starts.chunks_exact(length) {
        let mut sums = [L::splat(0); N];
        for &start in starts {
            for (sum, column) in sums.iter_mut().zip(columns) {
                // SAFETY: the caller promises that `start` is within `column`.
                let terms = unsafe { column.get_unchecked(start as usize) };
                *sum = sum.add(L::load(terms));
            }
        }
        visit(sums);
    }
}
