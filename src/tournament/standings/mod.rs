//! From the results of games to the ranks of players.
//!
//! A format draws up a [`Scoreboard`] for its league, or for each round of its knockout, and asks for
//! it to be filled. As results come in, the board's discipline decides who is out. A league then
//! ranks the others by mean, rating, share or score at tables, into the [`Row`]s of the [`Standings`].

mod by_mean;
mod by_rating;
mod by_score;
mod by_share;
#[cfg(test)]
mod coverage;
mod discipline;
mod finish;
mod gaps;
mod knockout;
mod league;
mod measure;
mod ratings;
mod repeats;
mod rows;
mod scoreboard;
mod statistics;
mod summary;

pub use discipline::GAMES_TO_SHOW_LIFE;
pub use finish::{Attainment, Finish};
pub use repeats::VARY_THE_DEALS;
pub use rows::{Figures, Pairing, Row, Tally};
pub use scoreboard::{Scoreboard, Slot};
pub use statistics::{Lead, Sample, Shape, cut_to, running_interval};
pub use summary::{FirstFault, KnockoutTable, Ranking, Standings, Status, Totals};

use super::plan::{Dimensions, Plan};
use crate::config::Format;

/// `fill` puts all the results that it can get on a scoreboard.
pub fn work_out(
    plan: &Plan,
    dimensions: &Dimensions,
    fill: impl FnMut(&mut Scoreboard),
) -> Standings {
    match plan.format {
        Format::League | Format::Gauntlet => league::standings(plan, dimensions, fill),
        Format::Knockout => knockout::standings(plan, dimensions, fill),
    }
}
