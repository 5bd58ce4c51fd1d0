//! Finds the sizes of each guess's parts: by comparison where scores are few, else by histogram.

use std::ops::ControlFlow;

use super::features::PLANE_PATTERNS;
use super::lanes::{Block, LANES, Lanes, Vectorised};
use super::score_numbers::GROUP;
use super::{CHUNK, Guesses, Scan};
use crate::games::guessing::solver::codebook::Id;

/// From this many secrets on, going through all 243 of Wordle's counters costs less than noting
/// which were used.
const MANY_SECRETS: usize = 100;

impl Scan<'_> {
    /// Calls `visit` for each block with the *excess* of each guess: how many secrets are left if
    /// `room` secrets are taken out of each of its parts.
    ///
    /// # Panics
    ///
    /// Unless [`Self::counts_excess`].
    pub fn excess(&self, guesses: &[Guesses], room: u8, visit: impl FnMut(Guesses, &Block)) {
        assert!(self.counts_excess());
        self.table.instructions.run(Excess { scan: self, guesses, room, visit });
    }

    /// Calls `visit` for each guess with the sizes of its parts. They are in no particular order,
    /// and may include zeros. A guess that has a part larger than `cap` may be skipped.
    /// `visit` stops the scan, or gives `cap` for the later guesses.
    pub fn sizes(
        &self,
        guesses: &[Guesses],
        cap: u32,
        visit: impl FnMut(Id, &[u32]) -> ControlFlow<(), u32>,
    ) {
        let work = Sizes { scan: self, guesses, cap, visit };
        let _ = self.table.instructions.run(work);
    }
}

/// In each lane, counts how often each number of the group occurs among the scores.
#[inline(always)]
fn count_group<L: Lanes>(scores: &[L], group: &[u8; GROUP]) -> [L; GROUP] {
    let mut wanted = [L::splat(0); GROUP];
    for (wanted, &number) in wanted.iter_mut().zip(group) {
        *wanted = L::splat(number);
    }
    let mut counts = [L::splat(0); GROUP];
    for score in scores {
        for (count, &number) in counts.iter_mut().zip(&wanted) {
            // A comparison that holds gives 255, so subtracting its result adds one.
            *count = count.sub(score.equals(number));
        }
    }
    counts
}

struct Excess<'a, F> {
    scan: &'a Scan<'a>,
    guesses: &'a [Guesses],
    room: u8,
    visit: F,
}

impl<F: FnMut(Guesses, &Block)> Vectorised for Excess<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let scan = self.scan;
        let mut buffer = vec![L::splat(0); scan.secret_count];
        for &guesses in self.guesses {
            let scores = scan.rows.all().score(guesses.block, 0, &mut buffer);
            let mut excess = L::splat(0);
            for group in &scan.table.numbers.groups {
                for size in count_group(scores, group) {
                    excess = excess.add(size.saturating_sub(L::splat(self.room)));
                }
            }
            (self.visit)(guesses, &excess.store());
        }
    }
}

struct Sizes<'a, F> {
    scan: &'a Scan<'a>,
    guesses: &'a [Guesses],
    cap: u32,
    visit: F,
}

impl<F: FnMut(Id, &[u32]) -> ControlFlow<(), u32>> Vectorised for Sizes<'_, F> {
    type Output = ControlFlow<()>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> ControlFlow<()> {
        if self.scan.has_few_scores() {
            self.by_comparison::<L>()
        } else if self.scan.counts_parts() && self.scan.secret_count >= MANY_SECRETS {
            self.side_by_side::<L>()
        } else {
            self.one_by_one::<L>()
        }
    }
}

impl<F: FnMut(Id, &[u32]) -> ControlFlow<(), u32>> Sizes<'_, F> {
    /// Compares the scores with each number that a score can have.
    #[inline(always)]
    fn by_comparison<L: Lanes>(mut self) -> ControlFlow<()> {
        let scan = self.scan;
        let groups = &scan.table.numbers.groups;
        let mut buffer = vec![L::splat(0); scan.secret_count];
        let mut totals = vec![[0u32; LANES]; groups.len() * GROUP];
        let mut sizes = vec![0; scan.table.numbers.others.len()];
        for &guesses in self.guesses {
            let scores = scan.rows.all().score(guesses.block, 0, &mut buffer);
            let mut within_cap = guesses;
            let (totals_by_group, _) = totals.as_chunks_mut();
            // The commonest scores come first, so most blocks are dropped after one group.
            for (group, totals) in groups.iter().zip(totals_by_group) {
                within_cap = total_group(scores, group, totals, within_cap, self.cap);
                if within_cap.lanes == 0 {
                    break;
                }
            }
            for guess in within_cap.ids() {
                for (size, total) in sizes.iter_mut().zip(&totals) {
                    *size = total[guess as usize % LANES];
                }
                self.cap = (self.visit)(guess, &sizes)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Fills a histogram for each lane. The lanes take turns, so the processor never has to wait
    /// for one addition to a counter before it can start the next.
    #[inline(always)]
    fn side_by_side<L: Lanes>(mut self) -> ControlFlow<()> {
        let scan = self.scan;
        let win = scan.table.win() as usize;
        let mut buffer = vec![L::splat(0); scan.secret_count];
        // The 16 spare counters keep the histograms from competing for lines of the processor's
        // cache.
        let mut histograms = [[0u32; 256 + 16]; LANES];
        for &guesses in self.guesses {
            for scores in scan.rows.all().score(guesses.block, 0, &mut buffer) {
                for (histogram, score) in histograms.iter_mut().zip(scores.store().0) {
                    histogram[usize::from(score)] += 1;
                }
            }
            for guess in guesses.ids() {
                (self.visit)(guess, &histograms[guess as usize % LANES][..win])?;
            }
            histograms.as_flattened_mut().fill(0);
        }
        ControlFlow::Continue(())
    }

    /// Fills one histogram for one guess at a time. Only this way can handle several planes.
    #[inline(always)]
    fn one_by_one<L: Lanes>(mut self) -> ControlFlow<()> {
        let scan = self.scan;
        let table = scan.table;
        let secret_count = scan.secret_count;
        let win = table.win() as usize;
        let mut buffer = vec![L::splat(0); secret_count];
        // The scores of one block of guesses, plane after plane.
        let mut planes = vec![Block::splat(0); table.planes() * secret_count];
        let mut counts = vec![0u32; win + 1];
        let mut scores_met = vec![0; secret_count + 1];
        let mut sizes = Vec::new();
        for &guesses in self.guesses {
            for (plane, stored) in planes.chunks_mut(secret_count).enumerate() {
                let scores = scan.rows.all().score(guesses.block, plane, &mut buffer);
                for (stored, score) in stored.iter_mut().zip(scores) {
                    *stored = score.store();
                }
            }
            for guess in guesses.ids() {
                let lane = guess as usize % LANES;
                // The win starts at one, so that it is never noted as a new part.
                counts[win] = 1;
                let mut histogram =
                    SparseHistogram { counts: &mut counts, scores_met: &mut scores_met, parts: 0 };
                if table.planes() == 1 {
                    for scores in &planes {
                        histogram.add(scores.0[lane].into());
                    }
                } else {
                    for secret in 0..secret_count {
                        histogram.add(join_planes(&planes[secret..], secret_count, lane));
                    }
                }
                histogram.take_sizes(&mut sizes);
                (self.visit)(guess, &sizes)?;
            }
        }
        ControlFlow::Continue(())
    }
}

/// A histogram that lists the counters in use, so that the others need not be read or cleared.
struct SparseHistogram<'a> {
    /// A counter for each score.
    counts: &'a mut [u32],
    /// The first `parts` of these are the scores that have been counted.
    scores_met: &'a mut [usize],
    parts: usize,
}

impl SparseHistogram<'_> {
    #[inline(always)]
    fn add(&mut self, score: usize) {
        // A known score is written too, and then overwritten. That is faster than a branch.
        self.scores_met[self.parts] = score;
        self.parts += usize::from(self.counts[score] == 0);
        self.counts[score] += 1;
    }

    /// Moves the counts into `sizes`, and leaves their counters at zero.
    #[inline(always)]
    fn take_sizes(self, sizes: &mut Vec<u32>) {
        sizes.resize(self.parts, 0);
        for (size, &score) in sizes.iter_mut().zip(&self.scores_met[..self.parts]) {
            *size = std::mem::take(&mut self.counts[score]);
        }
    }
}

/// The score whose lowest plane is in the first block, and whose planes are `step` blocks apart.
#[inline(always)]
fn join_planes(blocks: &[Block], step: usize, lane: usize) -> usize {
    let mut score = 0;
    for plane in blocks.iter().step_by(step).rev() {
        score = score * PLANE_PATTERNS as usize + usize::from(plane.0[lane]);
    }
    score
}

/// Sets `totals` to how often each number of the group occurs among the scores. Returns the guesses
/// that have no total over `cap`, and stops early if there are none.
#[inline(always)]
fn total_group<L: Lanes>(
    scores: &[L],
    group: &[u8; GROUP],
    totals: &mut [[u32; LANES]; GROUP],
    mut guesses: Guesses,
    cap: u32,
) -> Guesses {
    for (chunk, scores) in scores.chunks(CHUNK).enumerate() {
        let counts = count_group(scores, group);
        let mut largest = L::splat(0);
        for count in counts {
            largest = largest.max(count);
        }
        guesses = guesses.only(largest.at_most(cap.min(255) as u8));
        if guesses.lanes == 0 {
            return guesses;
        }
        // The first chunk replaces the old totals, which saves a pass to clear them.
        let kept_bits = if chunk == 0 { 0 } else { u32::MAX };
        for (total, count) in totals.iter_mut().zip(counts) {
            for (total, count) in total.iter_mut().zip(count.store().0) {
                *total = (*total & kept_bits) + u32::from(count);
            }
        }
    }
    // Each chunk is within the cap, but their sum may not be.
    if scores.len() > CHUNK {
        let mut is_within = Block([255; LANES]);
        for total in totals.iter() {
            for (is_within, &total) in is_within.0.iter_mut().zip(total) {
                *is_within &= if total <= cap { 255 } else { 0 };
            }
        }
        guesses = guesses.only(L::load(&is_within).bits());
    }
    guesses
}
