//! Replays one game of a journal.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, anyhow, bail};
use serde_json::json;

use super::{OTHER_WORDS, Replay};
use crate::base::text::quoted;
use crate::base::{Key, Unwatched};
use crate::config::Format;
use crate::games::{BadRecord, Dealer, Ruleset};
use crate::tournament::journal::{GameLine, Header, Outcome, RawGame, Reader};
use crate::tournament::{KnockoutTable, Plan, Results, Standings};

// Which game of a journal is wanted.
#[derive(clap::Args, Default, PartialEq)]
pub struct WantedGame {
    /// The game's number, as a fault or the journal gives it [default: the first]
    #[arg(long, value_name = "N")]
    game: Option<u64>,
    /// Show a game of this player
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Show a game that the player lost, or did not solve
    #[arg(long, requires = "player")]
    lost: bool,
}

impl WantedGame {
    pub fn new(game: Option<u64>, player: Option<String>) -> Self {
        Self { game, player, lost: false }
    }

    fn fits(&self, line: &RawGame) -> bool {
        let is_theirs = |name: &str| line.has_player(name) && (!self.lost || line.is_lost_by(name));
        self.game.is_none_or(|number| number == line.game)
            && self.player.as_deref().is_none_or(is_theirs)
    }
}

/// Such as "lost game numbered 3 of `ann`".
impl fmt::Display for WantedGame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.lost { "lost game" } else { "game" })?;
        if let Some(number) = self.game {
            write!(f, " numbered {number}")?;
        }
        match &self.player {
            Some(player) => write!(f, " of {}", quoted(player)),
            None => Ok(()),
        }
    }
}

/// The first such game in the journal.
pub fn from_journal(path: &Path, wanted: &WantedGame) -> anyhow::Result<Replay> {
    let (name, header, line) = find_game(path, wanted)?;
    let (mut replays, _ruleset) = replays(name, &header, &[&line])?;
    Ok(replays.remove(0))
}

/// The journal's name for messages, its header, and the line of its first such game.
pub fn find_game(path: &Path, wanted: &WantedGame) -> anyhow::Result<(String, Header, RawGame)> {
    let mut reader = Reader::open(path)?;
    let header = reader.header()?;
    let mut standings = Standings::default();
    if header.plan.format == Format::Knockout {
        standings = Results::read(&[path.to_owned()], &Unwatched)?.standings;
    }
    let is_wanted = |line: &RawGame| still_counts(&standings, line) && wanted.fits(line);
    let mut found = reader.next_game()?;
    while found.as_ref().is_some_and(|line| !is_wanted(line)) {
        found = reader.next_game()?;
    }
    let name = reader.name();
    let Some(line) = found else {
        match header.plan.shard {
            Some(shard) => {
                bail!("{name} has no {wanted}; it holds only shard {shard}, so try the others")
            }
            None if wanted.lost && wanted.game.is_none() => {
                bail!("{name} has no {wanted}; it lost none, or has another name")
            }
            None => bail!("{name} has no {wanted}; check the name and the number"),
        }
    };
    Ok((name, header, line))
}

/// One replay for each line, and the rules that they were played under. `name` is the journal's.
pub(super) fn replays(
    name: String,
    header: &Header,
    lines: &[&RawGame],
) -> anyhow::Result<(Vec<Replay>, Arc<dyn Ruleset>)> {
    let plan = &header.plan;
    let damaged = || format!("{name} is damaged");
    let ruleset = plan.game.ruleset(&plan.rules).with_context(damaged)?;
    let has_other_words = ruleset.vocabulary().words_hash() != header.words;
    let dealer = Dealer::new(ruleset, plan.deals.clone(), Key::from_seed(&plan.seed))
        .with_context(
            || if has_other_words { format!("{name} {OTHER_WORDS}") } else { damaged() },
        )?;
    let mut replays = Vec::new();
    for line in lines {
        let replay = replay(plan, &dealer, line)
            .map_err(|cause| anyhow!("{name} is damaged: in game {}, {cause}", line.game))?;
        replays.push(Replay { has_other_words, ..replay });
    }
    Ok((replays, dealer.ruleset))
}

/// A redo can change who meets in a knockout's later rounds. The games of tables that no longer
/// meet stay in the journal, but do not count.
pub(super) fn still_counts<M>(standings: &Standings, line: &GameLine<M>) -> bool {
    if line.players.len() <= 1 || standings.rounds().is_empty() {
        return true;
    }
    let tables = standings.rounds().iter().flatten();
    let mut with_its_deal = tables.filter(|table| table.deals.contains(&line.deal)).peekable();
    let is_of_unfinished_round = !standings.complete && with_its_deal.peek().is_none();
    is_of_unfinished_round || with_its_deal.any(|table| has_same_players(table, line))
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
