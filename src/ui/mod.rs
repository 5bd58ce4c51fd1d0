//! What people read. No rule and no figure is worked out here.

pub mod faults;
pub mod feedback;
pub mod replay;
pub mod spreadsheet;
pub mod standings;

const BAR_WIDTH: u64 = 50;

/// A bar for each count, numbered from 1, up to the last that is not zero.
pub fn histogram(counts: &[u64]) -> String {
    let most = counts.iter().copied().max().unwrap_or(0).max(1);
    let end = counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
    let width = most.to_string().len();
    let line = |(number, &count): (usize, &u64)| {
        let bar = "#".repeat((count * BAR_WIDTH).div_ceil(most) as usize);
        format!("{number:>4}  {count:>width$}  {bar}").trim_end().to_owned() + "\n"
    };
    (1..).zip(&counts[..end]).map(line).collect()
}
