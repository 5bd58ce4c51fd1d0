//! Counts how many parts each guess makes, without finding their sizes.

use std::ops::ControlFlow;

use super::lanes::{Block, Lanes, LookupTable, Vectorised};
use super::score_numbers::{WINDOW, Window};
use super::sorting::{GROUP, sort};
use super::table::RowSlice;
use super::{CHUNK, Guesses, Scan};

/// From this many windows on, sorting the scores is quicker than marking them.
const MANY_WINDOWS: usize = 5;
/// Up to this many secrets, comparing all pairs of scores is quicker than sorting them.
const MOST_PAIRED: usize = 22;

impl Scan<'_> {
    /// Calls `visit` for each block with the guesses that make at least `least` parts, and with
    /// their numbers of parts. `visit` stops the scan, or gives `least` for the later blocks.
    ///
    /// # Panics
    ///
    /// Unless [`Self::counts_parts`].
    pub fn parts(
        &self,
        guesses: &[Guesses],
        least: u8,
        visit: impl FnMut(Guesses, &Block) -> ControlFlow<(), u8>,
    ) {
        assert!(self.counts_parts());
        self.table.instructions.run(Parts { scan: self, guesses, least, visit });
    }

    /// For each block, `full` less each guess's number of parts, and then the most parts of any guess.
    /// It stops soon after a block in which a guess makes `enough` parts.
    ///
    /// # Panics
    ///
    /// Unless [`Self::counts_parts`].
    pub fn shortfalls(&self, guesses: &[Guesses], full: u8, enough: u8) -> (Vec<Block>, u8) {
        assert!(self.counts_parts());
        self.table.instructions.run(Shortfalls { scan: self, guesses, full, enough })
    }
}

struct Parts<'a, F> {
    scan: &'a Scan<'a>,
    guesses: &'a [Guesses],
    least: u8,
    visit: F,
}

impl<F: FnMut(Guesses, &Block) -> ControlFlow<(), u8>> Vectorised for Parts<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self) {
        let mut counter = PartCounter::<L>::new(self.scan);
        for pair in self.guesses.chunks(2) {
            for (guesses, parts) in pair.iter().zip(counter.count(pair)) {
                let wanted = guesses.only(parts.at_least(self.least));
                if wanted.lanes != 0 {
                    match (self.visit)(wanted, &parts.store()) {
                        ControlFlow::Continue(least) => self.least = least,
                        ControlFlow::Break(()) => return,
                    }
                }
            }
        }
    }
}

struct Shortfalls<'a> {
    scan: &'a Scan<'a>,
    guesses: &'a [Guesses],
    full: u8,
    enough: u8,
}

impl Vectorised for Shortfalls<'_> {
    type Output = (Vec<Block>, u8);

    #[inline(always)]
    fn run<L: Lanes>(self) -> (Vec<Block>, u8) {
        let mut counter = PartCounter::<L>::new(self.scan);
        let mut shortfalls = Vec::with_capacity(self.guesses.len() + 1);
        let full = L::splat(self.full);
        let mut most = L::splat(0);
        for pair in self.guesses.chunks(2) {
            let [first, second] = counter.count(pair);
            let first = first.and(L::from_bits(pair[0].lanes));
            let second = second.and(L::from_bits(pair[pair.len() - 1].lanes));
            shortfalls.extend([full.sub(first).store(), full.sub(second).store()]);
            most = most.max(first).max(second);
            if most.at_least(self.enough) != 0 {
                break;
            }
        }
        shortfalls.truncate(self.guesses.len());
        (shortfalls, most.store().0.into_iter().max().unwrap_or(0))
    }
}

/// The quickest way to count depends on the numbers of secrets and of windows.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// The bits of the packed numbers take this many bytes.
    Packed(usize),
    Pairs,
    Sorting,
    Windows,
}

struct PartCounter<'a, L> {
    scan: &'a Scan<'a>,
    way: Way,
    win: L,
    /// Each has room for the scores of one block, and after them wins.
    buffers: [Vec<L>; 2],
}

impl<'a, L: Lanes> PartCounter<'a, L> {
    #[inline(always)]
    fn new(scan: &'a Scan<'a>) -> Self {
        let count = scan.secret_count;
        let way = match scan.table.numbers.windows.len() {
            _ if scan.table.is_summed => Way::Packed(scan.table.numbers.packed_bytes()),
            windows if count <= MOST_PAIRED.min(6 * windows) => Way::Pairs,
            MANY_WINDOWS.. if L::IS_IN_REGISTERS && count <= CHUNK => Way::Sorting,
            _ => Way::Windows,
        };
        let has_buffer = !scan.table.is_summed;
        let win = L::splat(scan.table.win() as u8);
        let buffer = vec![win; if has_buffer { count + GROUP } else { 0 }];
        Self { scan, way, win, buffers: [buffer.clone(), buffer] }
    }

    /// It takes one block or two. Two at a time halve the work of finding the secrets' rows.
    #[inline(always)]
    fn count(&mut self, pair: &[Guesses]) -> [L; 2] {
        let blocks = [pair[0].block, pair[pair.len() - 1].block];
        let rows = self.scan.rows.all();
        match self.way {
            Way::Packed(..=2) => return count_packed::<L, 2>(rows, blocks),
            Way::Packed(3) => return count_packed::<L, 3>(rows, blocks),
            Way::Packed(_) => return count_packed::<L, 4>(rows, blocks),
            _ => self.fill_buffers(blocks),
        }
        let count = self.scan.secret_count;
        let mut parts = [L::splat(0); 2];
        for (parts, buffer) in parts.iter_mut().zip(&mut self.buffers).take(pair.len()) {
            *parts = match self.way {
                Way::Pairs => count_distinct(&buffer[..count], self.win),
                // The second test spares the compiler code that would never run.
                Way::Sorting if L::IS_IN_REGISTERS => {
                    // No score is higher than the win, so the wins that fill the buffer stay there.
                    sort(&mut buffer[..count.next_multiple_of(GROUP)]);
                    count_steps(&buffer[..=count])
                }
                _ => count_seen(&buffer[..count], &self.scan.table.numbers.windows),
            };
        }
        parts
    }

    #[inline(always)]
    fn fill_buffers(&mut self, blocks: [u32; 2]) {
        let [first, second] = &mut self.buffers;
        let mut slots = first.iter_mut().zip(second);
        self.scan.rows.all().for_each_score(
            blocks,
            0,
            #[inline(always)]
            |[one, other]| {
                if let Some((first, second)) = slots.next() {
                    (*first, *second) = (one, other);
                }
            },
        );
    }
}

/// In each lane, counts the scores that are neither the win nor equal to an earlier score.
#[inline(always)]
fn count_distinct<L: Lanes>(scores: &[L], win: L) -> L {
    // A comparison that holds gives 255, so adding its result takes one away from this count.
    let mut distinct = L::splat(scores.len() as u8);
    // Taking two scores at a time halves the loads of the earlier scores.
    let (unpaired, pairs) = scores.as_rchunks::<2>();
    for (index, &[first, second]) in pairs.iter().enumerate() {
        let mut first_repeats = first.equals(win);
        let mut second_repeats = second.equals(win).or(second.equals(first));
        for &earlier in &scores[..unpaired.len() + 2 * index] {
            first_repeats = first_repeats.or(first.equals(earlier));
            second_repeats = second_repeats.or(second.equals(earlier));
        }
        distinct = distinct.add(first_repeats).add(second_repeats);
    }
    if let [score] = unpaired {
        distinct = distinct.add(score.equals(win));
    }
    distinct
}

/// In each lane, counts the scores that differ from the next one.
#[inline(always)]
fn count_steps<L: Lanes>(sorted: &[L]) -> L {
    let mut steps = L::splat((sorted.len() - 1) as u8);
    for pair in sorted.windows(2) {
        steps = steps.add(pair[0].equals(pair[1]));
    }
    steps
}

/// Gives each packed number a bit, and counts the bits. Each half of the numbers has two of the bytes.
#[inline(always)]
fn count_packed<L: Lanes, const BYTES: usize>(rows: RowSlice, blocks: [u32; 2]) -> [L; 2] {
    const LOW: LookupTable =
        LookupTable::new([1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0]);
    const HIGH: LookupTable = LookupTable::new([0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 0]);
    let mut seen = [[L::splat(0); BYTES]; 2];
    rows.for_each_summed(
        blocks,
        #[inline(always)]
        |scores: [L; 2]| {
            for (score, seen) in scores.into_iter().zip(&mut seen) {
                for (byte, seen) in seen.iter_mut().enumerate() {
                    let index = if byte < 2 { score } else { score.sub(L::splat(128)) };
                    *seen = seen.or(index.look_up([LOW, HIGH][byte % 2]));
                }
            }
        },
    );
    [count_bits(&seen[0]), count_bits(&seen[1])]
}

/// The same for any numbers, with one pass over the scores for each window.
#[inline(always)]
fn count_seen<L: Lanes>(scores: &[L], windows: &[Window]) -> L {
    let mut count = L::splat(0);
    for (number, &Window { low, high }) in windows.iter().enumerate() {
        let first_score = L::splat(WINDOW * number as u8);
        let [mut seen_low, mut seen_high] = [L::splat(0); 2];
        for score in scores {
            // A score outside the window ends up with its top bit set, and so looks up 0.
            let index = score.sub(first_score).saturating_add(L::splat(128 - WINDOW));
            seen_low = seen_low.or(index.look_up(low));
            seen_high = seen_high.or(index.look_up(high));
        }
        count = count.add(count_bits(&[seen_low, seen_high]));
    }
    count
}

/// In each lane, counts the bits that are set in all of the bytes.
#[inline(always)]
fn count_bits<L: Lanes>(bytes: &[L]) -> L {
    const BITS_IN_NIBBLE: LookupTable =
        LookupTable::new([0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
    let mut count = L::splat(0);
    for byte in bytes {
        count = count.add(byte.and(L::splat(15)).look_up(BITS_IN_NIBBLE));
        count = count.add(byte.high_nibbles().look_up(BITS_IN_NIBBLE));
    }
    count
}
