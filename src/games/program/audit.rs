//! Checks a program's game. Its state cannot be looked into, so the game is played again in several
//! ways, and must show the same positions each time.

use std::sync::Arc;

use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::game::ProgramGame;
use super::lines::Turn;
use super::moves::Move;
use super::rules::Rules;
use super::runner::{MAX_MOVES, Troubles};
use super::story::End;
use crate::base::Key;
use crate::base::text::{counted, printable, quoted, shortened};
use crate::games::replay::Moves;
use crate::referee::audit::Violation;
use crate::referee::{Game, Happening, Record, SeatResult, Status, labelled};

const SHOWN_CHARS: usize = 300;

const SEED_HINT: &str = "Take all chance from the `seed` of `start`, and keep nothing from one game \
    to the next.";
const ORDER_HINT: &str = "Take all chance from the `seed`. In Python, the order of a set of strings \
    and their `hash` differ from process to process, so sort them.";
const END_HINT: &str = "Give it a rule that ends it, such as a draw after so many moves.";
const NO_LIST_HINT: &str = "Its first turn had no `legal`, so it was sent junk, and took that for moves. \
    List the moves, or refuse junk as `illegal`. If the junk was legal, give the game a rule that ends it.";
const REFUSAL_HINT: &str = "Check the whole move before changing anything.";
const STDERR_HINT: &str = "Send debug text to stderr (Python: `print(..., file=sys.stderr)`).";

#[derive(PartialEq)]
enum Position {
    Turn(Arc<Turn>),
    Over(End),
}

#[derive(Clone, Copy, PartialEq)]
enum RefusedMoves {
    Sent,
    LeftOut,
}

/// The record, played once more.
struct Rerun {
    /// It keeps its process from other games until it is dropped.
    game: ProgramGame,
    /// At the start and after each event, with the number of legal moves so far.
    positions: Vec<(usize, Position)>,
}

fn violation(what: impl ToString, details: &str, hint: &str) -> Violation {
    let hint = labelled("hint:", hint);
    Violation::OwnInvariant(format!("{}\n{details}{}", what.to_string(), hint.trim_end()))
}

pub fn audit(rules: &Arc<Rules>, deal: Key, moves: Moves) -> Result<Vec<SeatResult>, Violation> {
    let start = || ProgramGame::start(rules, rules.contest.seats(), deal);
    if let Some(runner) = &rules.program.runner {
        check_troubles(runner.take_troubles(), start)?;
    }
    let record = moves.audited()?;
    let rerun = |refused| Rerun::new(start(), &record, refused);

    let first = rerun(RefusedMoves::Sent)?.positions;
    rerun(RefusedMoves::Sent)?.check(&first, "played again", SEED_HINT)?;
    let same_process = rerun(RefusedMoves::LeftOut)?;
    same_process.check(&first, "played without its refused moves", REFUSAL_HINT)?;
    let other_process = rerun(RefusedMoves::LeftOut)?;
    other_process.check(&first, "played by another process", ORDER_HINT)?;

    for Rerun { game, .. } in [&same_process, &other_process] {
        if game.story().as_deref().map(RawValue::get) != moves.story {
            let what =
                "with the same seed and moves, a `text`, a `picture`, a board or the end differs";
            return Err(violation(what, "", ORDER_HINT));
        }
    }
    Ok(record.results(rules.contest.seats(), |seat| same_process.game.score(seat)))
}

/// What a tournament would only warn of.
fn check_troubles(troubles: Troubles, start: impl Fn() -> ProgramGame) -> Result<(), Violation> {
    if let Some(evidence) = troubles.first_crash {
        let what = format!("it crashed or hung on a junk move\n{evidence}");
        return Err(Violation::OwnInvariant(what));
    }
    if troubles.stalls > 0 {
        let has_list = start().turn().is_some_and(|turn| turn.legal.is_some());
        let hint = if has_list { END_HINT } else { NO_LIST_HINT };
        return Err(violation(format!("the game has not ended after {MAX_MOVES} moves"), "", hint));
    }
    match troubles.debug_text {
        Some(line) => Err(violation(
            "it printed debug text on stdout",
            &labelled("line:", &line),
            STDERR_HINT,
        )),
        None => Ok(()),
    }
}

impl Rerun {
    fn new(
        mut game: ProgramGame,
        record: &Record<Value>,
        refused: RefusedMoves,
    ) -> Result<Self, Violation> {
        let mut moves = 0;
        let mut positions = vec![(moves, position(&mut game)?)];
        for event in record.events() {
            match &event.what {
                Happening::Played(action) => moves += usize::from(play(&mut game, action)),
                Happening::Illegal { action, .. } if refused == RefusedMoves::Sent => {
                    play(&mut game, action);
                }
                Happening::Ejected(fault) => game.eject(fault.kind.ejection()),
                Happening::Illegal { .. } | Happening::Unreadable { .. } => {}
            }
            positions.push((moves, position(&mut game)?));
        }
        Ok(Self { game, positions })
    }

    /// Fails at the first position that is not the `expected` one.
    fn check(
        &self,
        expected: &[(usize, Position)],
        how: &str,
        hint: &str,
    ) -> Result<(), Violation> {
        let mut pairs = expected.iter().zip(&self.positions);
        let Some(((moves, first), (_, second))) = pairs.find(|(first, second)| first != second)
        else {
            return Ok(());
        };
        let what =
            format!("{how}, a game with the same seed differs after {}", counted(*moves, "move"));
        Err(violation(what, &differences(first, second), hint))
    }
}

/// Says whether the move was legal.
fn play(game: &mut ProgramGame, action: &Value) -> bool {
    serde_json::from_str(&action.to_string()).is_ok_and(|action: Move| game.play(&action).is_ok())
}

fn position(game: &mut ProgramGame) -> Result<Position, Violation> {
    match (game.status(), game.turn(), game.end()) {
        (Status::Turn(_), Some(turn), _) => Ok(Position::Turn(Arc::clone(turn))),
        (Status::Over, _, Some(end)) => Ok(Position::Over(end.clone())),
        _ => Err(Violation::Halted(game.take_halt())),
    }
}

/// Two positions, from a little before the point at which they part.
fn differences(first: &Position, second: &Position) -> String {
    let [first, second] = [first, second].map(Position::text);
    let shared = first.chars().zip(second.chars()).take_while(|(one, other)| one == other).count();
    let skipped = shared.saturating_sub(SHOWN_CHARS / 2);
    let mut lines = String::new();
    for (label, text) in [("first:", first), ("then:", second)] {
        let rest: String = text.chars().skip(skipped).collect();
        let gap = if skipped > 0 { "…" } else { "" };
        lines += &labelled(label, &format!("{gap}{}", printable(&shortened(&rest, SHOWN_CHARS))));
    }
    lines
}

impl Position {
    fn text(&self) -> String {
        match self {
            Self::Turn(turn) => {
                let mut text = format!("seat {}, view {}", turn.seat, turn.view.text());
                if let Some(legal) = &turn.legal {
                    let entries = Vec::from_iter(legal.iter().map(|Move(entry)| entry.text()));
                    text += &format!(", legal [{}]", entries.join(","));
                }
                text
            }
            Self::Over(end) => format!("over, {}", quoted(&json!(end).to_string())),
        }
    }
}
