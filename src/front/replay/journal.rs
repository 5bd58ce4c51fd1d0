//! Replays one game of a journal.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;

use super::{CannotReplay, Replay};
use crate::base::observer::Unwatched;
use crate::base::seed::Key;
use crate::base::text::quoted;
use crate::config::Format;
use crate::games::{BadRecord, Dealer, Ruleset};
use crate::tournament::journal::{GameLine, Header, Outcome, RawGame, Reader};
use crate::tournament::{KnockoutTable, Plan, Results};

/// The first game in the journal with this number and this player, where they are given.
pub fn from_journal(
    path: &Path,
    number: Option<u64>,
    player: Option<&str>,
) -> Result<Replay, CannotReplay> {
    let mut reader = Reader::open(path)?;
    let header = reader.header()?;
    let mut rounds = Vec::new();
    if header.plan.format == Format::Knockout {
        rounds = Results::read(&[path.to_owned()], &Unwatched)?.standings.rounds().to_vec();
    }
    let is_wanted = |line: &RawGame| {
        still_counts(&rounds, line)
            && number.is_none_or(|number| number == line.game)
            && player.is_none_or(|player| line.has_player(player))
    };
    let mut found = reader.next_game()?;
    while found.as_ref().is_some_and(|line| !is_wanted(line)) {
        found = reader.next_game()?;
    }
    let name = reader.name();
    let Some(line) = found else {
        let wanted = wanted_game(number, player);
        return Err(match header.plan.shard {
            Some(shard) => CannotReplay::NotInShard { name, wanted, shard },
            None => CannotReplay::NoSuchGame { name, wanted },
        });
    };
    let (mut replays, _ruleset) = replays(name, &header, &[&line])?;
    Ok(replays.remove(0))
}

/// Such as "game numbered 3 of `ann`".
fn wanted_game(number: Option<u64>, player: Option<&str>) -> String {
    let mut words = "game".to_owned();
    if let Some(number) = number {
        words += &format!(" numbered {number}");
    }
    if let Some(player) = player {
        words += &format!(" of {}", quoted(player));
    }
    words
}

/// One replay for each line, and the rules that they were played under. `name` is the journal's.
pub(super) fn replays(
    name: String,
    header: &Header,
    lines: &[&RawGame],
) -> Result<(Vec<Replay>, Arc<dyn Ruleset>), CannotReplay> {
    let plan = &header.plan;
    let ruleset = match plan.game.ruleset(&plan.rules) {
        Ok(ruleset) => ruleset,
        Err(cause) => return Err(CannotReplay::DamagedRules { name, cause }),
    };
    let has_other_words = ruleset.vocabulary().words_hash() != header.words;
    let dealer = match Dealer::new(ruleset, plan.deals.clone(), Key::from_seed(&plan.seed)) {
        Ok(dealer) => dealer,
        Err(cause) if has_other_words => return Err(CannotReplay::OtherWords { name, cause }),
        Err(cause) => return Err(CannotReplay::DamagedRules { name, cause }),
    };
    let mut replays = Vec::new();
    for line in lines {
        match replay(plan, &dealer, line) {
            Ok(replay) => replays.push(Replay { has_other_words, ..replay }),
            Err(cause) => return Err(CannotReplay::DamagedGame { name, number: line.game, cause }),
        }
    }
    Ok((replays, dealer.ruleset))
}

/// A redo can change who meets in a knockout's later rounds. The games of tables that no longer
/// meet stay in the journal, but do not count.
pub(super) fn still_counts<M>(rounds: &[Vec<KnockoutTable>], line: &GameLine<M>) -> bool {
    if line.players.len() <= 1 {
        return true;
    }
    // In a knockout of a table game, a deal's number is that of its round.
    match rounds.get(line.deal as usize) {
        Some(tables) => tables.iter().any(|table| has_same_players(table, line)),
        None => true,
    }
}

/// The seats may differ, as they do in the second game of a duel.
fn has_same_players<M>(table: &KnockoutTable, line: &GameLine<M>) -> bool {
    table.players.len() == line.players.len()
        && table.players.iter().all(|player| line.has_player(player))
}

fn replay(plan: &Plan, dealer: &Dealer, line: &RawGame) -> Result<Replay, BadRecord> {
    let replayed = dealer.replay(line.deal, &line.players, line.as_moves())?;
    let contest = dealer.contest();
    let discrepancy = match replayed.results.map(|results| Outcome::new(contest, &results)) {
        Ok(outcome) if outcome == line.outcome => None,
        Ok(outcome) => {
            Some(format!("the moves lead to {}, not {}", json!(outcome), json!(line.outcome)))
        }
        Err(discrepancy) => Some(discrepancy.to_string()),
    };
    Ok(Replay {
        game: plan.game.to_string(),
        number: line.game,
        deal: line.deal,
        players: replayed.players,
        first_seat: contest.first_seat(),
        moves: replayed.steps,
        outcome: Some(line.outcome.clone()),
        facts: replayed.facts,
        discrepancy,
        has_other_words: false,
        picture: replayed.picture,
        animation: Some(replayed.animation),
        transcript: replayed.transcript,
    })
}
