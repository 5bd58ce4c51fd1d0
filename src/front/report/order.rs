//! Takes the roster's order out of a public report, where it would tell who is behind each alias.
//!
//! The standings must be worked out in that order first, since the schedule follows it.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::config::Format;
use crate::tournament::journal::{RawGame, Reader};
use crate::tournament::{Ranking, Results};

/// The numbers under which a report shows games.
pub enum Numbering {
    /// Those of the journal.
    Scheduled,
    /// By the journal's numbers. A game that is not here is not to be replayed.
    Shuffled(HashMap<u64, u64>),
    /// No game is to be replayed.
    Withheld,
}

impl Numbering {
    pub fn of(&self, game: &RawGame) -> Option<u64> {
        match self {
            Self::Scheduled => Some(game.game),
            Self::Shuffled(numbers) => numbers.get(&game.game).copied(),
            Self::Withheld => None,
        }
    }
}

/// `results` are those of the `journals`.
pub fn hide(results: &mut Results, journals: &[PathBuf], has_aliases: bool) -> Result<Numbering> {
    let plan = &results.plan;
    let has_secrets = plan.game.has_secrets();
    let numbering = match plan.format {
        Format::Knockout => sort_knockout(results, has_aliases),
        Format::League if plan.game.contest(&plan.rules)?.seats() > 1 => {
            shuffle_league(results, journals)?
        }
        Format::League | Format::Gauntlet => Numbering::Scheduled,
    };
    results.plan.entrants.sort_by_key(|entrant| (entrant.is_missing(), entrant.name.clone()));
    Ok(if has_secrets { Numbering::Withheld } else { numbering })
}

/// Neighbours on the roster share a table, so under aliases not even who met whom can be shown.
fn sort_knockout(Results { standings, .. }: &mut Results, has_aliases: bool) -> Numbering {
    standings.verdict.winners.iter_mut().for_each(|tied| tied.sort());
    if has_aliases {
        standings.round_in_play.clear();
        standings.ranking = Ranking::Rounds(Vec::new());
        return Numbering::Withheld;
    }
    if let Ranking::Rounds(rounds) = &mut standings.ranking {
        for tables in rounds.iter_mut().chain([&mut standings.round_in_play]) {
            for table in tables.iter_mut() {
                table.players.sort();
                table.ranks.iter_mut().for_each(|tied| tied.sort());
            }
            tables.sort_by(|one, other| one.players.cmp(&other.players));
        }
    }
    Numbering::Scheduled
}

/// What is kept of each game of a league at tables.
struct Played {
    /// It orders the games by deal, and then in a way that nobody can work out without the seed.
    place: (u64, [u8; 32]),
    number: u64,
    /// Each with its player's name.
    faults: Vec<(String, Value)>,
    /// A disqualified player has met only those who came first in the schedule.
    is_replayed: bool,
}

/// There a game's number follows from its players' places on the roster.
fn shuffle_league(results: &mut Results, journals: &[PathBuf]) -> Result<Numbering> {
    let games = played_games(results, journals)?;
    let mut numbers = HashMap::new();
    let mut faults: HashMap<&str, Vec<(u64, &Value)>> = HashMap::new();
    for (game, number) in games.iter().zip(1..) {
        numbers.extend(game.is_replayed.then_some((game.number, number)));
        for (name, kind) in &game.faults {
            faults.entry(name).or_default().push((number, kind));
        }
    }

    let faults_of = |name: &str| faults.get(name).into_iter().flatten();
    for (name, notes) in &mut results.notes {
        notes.faulty_games = faults_of(name).map(|&(number, _)| number).collect();
    }
    // A public fault has only its kind, so any game with one of that kind can be the first.
    let first_faults = &mut results.standings.first_faults;
    first_faults.retain_mut(|first| {
        let wanted = serde_json::json!(first.fault.kind);
        let earliest = faults_of(&first.name).find(|&&(_, kind)| *kind == wanted);
        earliest.map(|&(number, _)| first.game = number).is_some()
    });
    first_faults.sort_by_key(|first| (first.name.clone(), first.game));
    Ok(Numbering::Shuffled(numbers))
}

/// In their new order. Those that are not replayed go last, or their gaps would tell of them.
fn played_games(results: &Results, journals: &[PathBuf]) -> Result<Vec<Played>> {
    let disqualified: HashSet<&String> = results.standings.verdict.cheaters.iter().collect();
    let mut games = Vec::new();
    for journal in journals {
        let mut reader = Reader::open(journal)?;
        reader.header()?;
        while let Some(game) = reader.next_game()? {
            let hash = Sha256::new()
                .chain_update(&results.plan.seed)
                .chain_update(game.deal.to_le_bytes())
                .chain_update(game.players.join("\n"));
            games.push(Played {
                place: (game.deal, hash.finalize().into()),
                number: game.game,
                faults: faults_in(&game)?,
                is_replayed: !game.players.iter().any(|name| disqualified.contains(name)),
            });
        }
    }
    games.sort_by_key(|game| (!game.is_replayed, game.place, game.number));
    // Journals may overlap.
    games.dedup_by_key(|game| game.number);
    Ok(games)
}

/// The name of each player that a fault put out, and the kind of that fault.
fn faults_in(game: &RawGame) -> Result<Vec<(String, Value)>> {
    let events: Vec<Value> = serde_json::from_str(game.moves.get())?;
    let fault = |event: &Value| {
        let kind = event.get("ejected")?.get("fault")?;
        let seat = usize::try_from(event["seat"].as_u64()?).ok()?;
        Some((game.players.get(seat)?.clone(), kind.clone()))
    };
    Ok(events.iter().filter_map(fault).collect())
}
