//! Replays one game of a journal.

use std::path::Path;
use std::sync::Arc;

use serde_json::json;
use serde_json::value::RawValue;

use super::{Replay, Step};
use crate::catalog::{self, Contest, Job, Playable};
use crate::games::BadRules;
use crate::protocol::json::decode;
use crate::referee::{Event, Fault, Happening, Record};
use crate::seed::Key;
use crate::text::quoted;
use crate::tournament::journal::{Archive, GameLine, Reader};
use crate::tournament::{Format, KnockoutTable, Plan, Results};

type Line<'a> = GameLine<'a, Box<RawValue>>;

/// The first game in the journal with this number and this player, where they are given.
pub fn from_journal(
    path: &Path,
    number: Option<u64>,
    player: Option<&str>,
) -> Result<Replay, String> {
    let rounds = knockout_rounds(path)?;
    let counts = |line: &Line| {
        let round = rounds.get(line.deal as usize).filter(|_| line.players.len() > 1);
        round.is_none_or(|tables| tables.iter().any(|table| table.players == line.players))
    };
    let mut reader = Reader::open(path)?;
    let (plan, line) = reader.find(|line: &Line| {
        counts(line)
            && number.is_none_or(|number| number == line.game)
            && player.is_none_or(|player| line.players.iter().any(|name| name == player))
    })?;
    let name = reader.name();
    let Some(line) = line else {
        let number = number.map(|number| format!(" numbered {number}")).unwrap_or_default();
        let player = player.map(|name| format!(" of {}", quoted(name))).unwrap_or_default();
        let fix = match plan.shard {
            Some(shard) => format!("it holds only shard {shard}, so try the others"),
            None => "check the name and the number".to_owned(),
        };
        return Err(format!("{name} has no game{number}{player}; {fix}"));
    };
    catalog::with_game(plan.game, &plan.rules, Replaying { plan: &plan, line: &line })
        .map_err(|cause| format!("game {} in {name} is damaged: {cause}", line.game))
}

/// A redo can change who meets in later rounds, which leaves games in the file that do not count.
fn knockout_rounds(path: &Path) -> Result<Vec<Vec<KnockoutTable>>, String> {
    if !path.is_file() || Reader::open(path)?.plan()?.format == Format::League {
        return Ok(Vec::new());
    }
    let (.., standings) = Archive::report(&[path.to_owned()])?;
    Ok(if let Results::Rounds(rounds) = standings.results { rounds } else { Vec::new() })
}

struct Replaying<'a> {
    plan: &'a Plan,
    line: &'a Line<'a>,
}

impl Job for Replaying<'_> {
    type Output = Replay;

    fn run<G: Playable>(self, rules: Arc<G::Rules>) -> Result<Replay, BadRules> {
        let (Self { plan, line }, seats) = (&self, self.line.players.len());
        let sizes =
            if let Contest::Table { sizes, .. } = G::contest(&rules) { sizes } else { 1..=1 };
        BadRules::unless_within("players", seats, sizes)?;
        let record: Record<G::Action> = decode(line.moves.get()).map_err(BadRules)?;
        let mut game =
            G::dealer(&rules, &plan.deals, Key::from_seed(&plan.seed))?.start(line.deal, seats);
        let (mut before, mut moves) = (game.clone(), Vec::new());
        let replayed = record.replay(&mut game, |after, event| {
            moves.push(step(&std::mem::replace(&mut before, after.clone()), event, after));
        });
        let discrepancy = match replayed {
            Ok(outcome) if outcome == line.outcome => None,
            Ok(outcome) => {
                Some(format!("the moves lead to {}, not {}", json!(outcome), json!(line.outcome)))
            }
            Err(discrepancy) => Some(discrepancy),
        };
        let players: Vec<String> = line.players.iter().map(|name| name.to_string()).collect();
        Ok(Replay {
            game: plan.game,
            number: line.game,
            gcg: game.gcg(&players),
            players,
            moves,
            outcome: line.outcome.clone(),
            facts: game.facts(),
            discrepancy,
            picture: game.picture(),
        })
    }
}

fn step<G: Playable>(before: &G, event: &Event<G::Action>, after: &G) -> Step {
    let (text, fault) = match &event.what {
        Happening::Played(action) => (before.narrate(action, after), None),
        Happening::Illegal { refusal, .. } | Happening::Unreadable { refusal, .. } => {
            (format!("refused: {}", refusal.message), None)
        }
        Happening::Ejected(fault) => {
            (format!("forfeits: {}", fault.kind), Some(Fault::clone(fault)))
        }
    };
    Step { event: json!(event), text, seat: event.seat, note: event.note.clone(), fault }
}
