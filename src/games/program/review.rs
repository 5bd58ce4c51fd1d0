//! Searches a finished game of a program for its mistakes.

use std::sync::Arc;

use super::game::ProgramGame;
use super::rules::Rules;
use super::runner::review_deadline;
use super::story::{End, Told};
use crate::base::Key;
use crate::games::adapter::BadRecord;
use crate::games::replay::Moves;
use crate::games::search::{Analysis, CannotAnalyse, Searchable, Trail};
use crate::protocol::decode;
use crate::referee::{Game, Status};

pub fn mistakes(rules: &Arc<Rules>, deal: Key, moves: Moves) -> Result<Analysis, CannotAnalyse> {
    let record = decode(moves.record).map_err(BadRecord::Moves)?;
    let Told { end, .. } = decode(moves.story.unwrap_or("{}")).map_err(BadRecord::Moves)?;
    let mut start = ProgramGame::start(rules, 2, deal);
    if start.status() == Status::Halted {
        return Err(start.take_halt().into());
    }
    let trail = Trail::follow(start.position()?, &record)?;
    let recorded_scores = if let End::Scores(scores) = &end { Some(&scores[..]) } else { None };
    if trail.last.scores() != recorded_scores {
        return Err(CannotAnalyse::OtherEnd);
    }
    // Only now, since a busy machine can be slow to start the program.
    let deadline = review_deadline();
    // Where the referee stopped a game for its length, the program's own rules tell nothing.
    Ok(trail.analyse(&|| end != End::Stalled && !deadline.has_passed())?)
}
