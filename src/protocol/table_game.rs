//! The one wire of every table game: `new-game`, a `view` answered by a `move`, and `result`.

use std::ops::RangeInclusive;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::frame::{Asking, Dealt, Message, NEW_GAME, Outbox};
use super::json::Outline;
use super::reply::bad_message;
use super::schema::{self, LineSchemas};
use super::{Heard, VERSION, Wire};
use crate::referee::{Ending, ErrorKind, FaultKind, Game, Points, Ranks, Refusal, Seat, SeatView};

pub const VIEW: &str = "view";
const MOVE: &str = "move";

/// Gives every legal move of the seat whose turn it is.
pub type ListMoves<G> = fn(&SeatView<G>) -> Vec<<G as Game>::Action>;

/// A game whose players share a table. Its rules, views and moves go on the wire as they serialise,
/// so each must be a struct with named fields. A move must have a field that is required. One with
/// alternatives may be an enum with `#[serde(tag = "…")]`.
///
/// The wire adds `type`, `id`, `seat`, `seats`, `legal` and `played` to a view, and `type`, `id` and `note`
/// to a move, so a game cannot use those names there.
pub trait TableGame:
    for<'a> Game<
        Rules: Serialize + JsonSchema,
        Action: JsonSchema,
        View<'a>: Serialize + DeserializeOwned + JsonSchema,
    >
{
    /// The sizes that a table may have.
    const SEATS: RangeInclusive<usize>;

    /// With this, each view has `legal`, and the game has the strategies `random` and `first`.
    /// It is `None` in a game with too many moves to list.
    const LEGAL_MOVES: Option<ListMoves<Self>>;

    /// Any move of the right form, to show to a player that sent something else.
    fn example_move(seen: &SeatView<Self>) -> Self::Action;

    /// For a game in which the fields that a move needs depend on the position.
    fn complete_move(
        _seen: &SeatView<Self>,
        action: Self::Action,
    ) -> Result<Self::Action, Refusal> {
        Ok(action)
    }

    /// Each seat's score, for a game whose `result` line should tell them.
    fn final_scores(_view: &Self::View<'_>) -> Option<Vec<Points>> {
        None
    }

    /// The rules in words, for a game whose `new-game` line should have them.
    fn about(_rules: &Self::Rules) -> Option<&str> {
        None
    }

    /// The words that may be played, sorted, for a game that has a `words` line.
    fn words(_rules: &Self::Rules) -> Option<Vec<&str>> {
        None
    }
}

/// The words that may be played at a table, sorted and in lower case.
#[derive(Serialize, JsonSchema)]
struct TableWords<'a> {
    allowed: Vec<&'a str>,
}

/// A table game begins. It needs no answer.
#[derive(Serialize, JsonSchema)]
struct NewTable<'a, R> {
    protocol: u32,
    #[schemars(schema_with = "schema::table_game_name")]
    game: &'a str,
    /// Your place in the order of play, from 0.
    seat: Seat,
    seats: usize,
    rules: &'a R,
    /// The rules in words, if the game gives them.
    #[serde(skip_serializing_if = "Option::is_none")]
    about: Option<&'a str>,
    #[serde(flatten)]
    dealt: Dealt,
}

/// It is your move.
#[derive(Serialize, JsonSchema)]
struct ViewLine<'a, V, M> {
    seat: Seat,
    seats: usize,
    #[serde(flatten)]
    view: &'a V,
    /// Every legal move, in a game that lists them.
    #[serde(skip_serializing_if = "Option::is_none")]
    legal: Option<Vec<M>>,
    /// In an open game that was dealt: the moves since your last view, your own and the opening included.
    #[serde(skip_serializing_if = "Option::is_none")]
    played: Option<Vec<PlayedMove<'a, M>>>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(inline)]
struct PlayedMove<'a, M> {
    seat: Seat,
    r#move: &'a M,
}

/// A table game is over for this player.
#[derive(Serialize, JsonSchema)]
struct TableResult<'a> {
    outcome: TableOutcome,
    /// The seats of each rank, best first. It is sent only to a player that finished the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    ranks: Option<&'a Ranks>,
    /// Each seat's final score, in a game that counts points. It is sent only to a player that finished the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Vec<Points>>,
    /// The reason for a forfeit.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<FaultKind>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum TableOutcome {
    Won,
    Lost,
    // All the seats share one rank.
    Drew,
    // A game that is played alone is neither won nor lost.
    Scored,
    Forfeit,
    Abandoned,
}

impl Message for TableWords<'_> {
    const TYPE: &'static str = "words";
}

impl<R> Message for NewTable<'_, R> {
    const TYPE: &'static str = NEW_GAME;
}

impl<V, M> Message for ViewLine<'_, V, M> {
    const TYPE: &'static str = VIEW;
}

impl Message for TableResult<'_> {
    const TYPE: &'static str = "result";
}

impl<G: TableGame> Wire for G {
    const LIST_MOVES: Option<ListMoves<G>> = G::LEGAL_MOVES;

    fn write_words(rules: &G::Rules, out: &mut Outbox) {
        if let Some(allowed) = G::words(rules) {
            out.send(&TableWords { allowed }, None);
        }
    }

    fn open(seen: &SeatView<G>, dealt: Dealt, asking: Option<Asking>, out: &mut Outbox) {
        let &SeatView { game, rules, seat, seats, .. } = seen;
        let about = G::about(rules);
        out.send(&NewTable { protocol: VERSION, game, seat, seats, rules, about, dealt }, None);
        if let Some(asking) = asking {
            Self::ask(seen, asking, out);
        }
    }

    fn ask(seen: &SeatView<G>, asking: Asking, out: &mut Outbox) {
        let legal = G::LEGAL_MOVES.map(|list_moves| list_moves(seen));
        let recent_moves = seen.recent_moves.as_ref().filter(|_| asking.is_dealt);
        let played = recent_moves
            .map(|moves| moves.iter().map(|(seat, r#move)| PlayedMove { seat, r#move }).collect());
        let line = ViewLine { seat: seen.seat, seats: seen.seats, view: &seen.view, legal, played };
        out.ask(&line, Some(asking));
    }

    fn close(seen: &SeatView<G>, ending: &Ending, out: &mut Outbox) {
        let mut result =
            TableResult { outcome: TableOutcome::Lost, ranks: None, scores: None, fault: None };
        match ending {
            Ending::Played(_) if seen.seats == 1 => {
                result.outcome = TableOutcome::Scored;
                result.scores = G::final_scores(&seen.view);
            }
            Ending::Played(ranks) => {
                result.outcome = match ranks.first() {
                    Some(first) if first.len() == seen.seats => TableOutcome::Drew,
                    Some(first) if first.contains(&seen.seat) => TableOutcome::Won,
                    _ => TableOutcome::Lost,
                };
                result.ranks = Some(ranks);
                result.scores = G::final_scores(&seen.view);
            }
            Ending::Forfeit(fault) => {
                result.outcome = TableOutcome::Forfeit;
                result.fault = Some(*fault);
            }
            Ending::Abandoned => result.outcome = TableOutcome::Abandoned,
        }
        out.send(&result, None);
    }

    fn scores(view: &G::View<'_>) -> Option<Vec<Points>> {
        G::final_scores(view)
    }

    fn answer_type(_seen: &SeatView<G>) -> &'static str {
        MOVE
    }

    fn read_action(seen: &SeatView<G>, line: &Outline) -> Result<G::Action, Refusal> {
        G::complete_move(seen, line.fields(ErrorKind::BadMessage)?)
    }

    fn check_form(line: &Outline) -> Option<Result<(), Refusal>> {
        (line.kind == MOVE).then_some(Ok(()))
    }

    fn example(seen: &SeatView<G>) -> G::Action {
        G::example_move(seen)
    }

    fn write_action(action: &G::Action, id: u64, out: &mut Outbox) {
        out.send_as(MOVE, action, Some(id));
    }

    /// A view is complete, so only the last one matters.
    fn recall<T>(
        game: &str,
        rules: &G::Rules,
        lines: &[Heard],
        then: impl FnOnce(&SeatView<G>) -> T,
    ) -> Result<T, Refusal> {
        #[derive(Deserialize)]
        struct Place {
            seat: Seat,
            seats: usize,
        }

        let line = lines.iter().rfind(|line| line.kind == VIEW);
        let line = line.ok_or_else(|| bad_message("a move was asked for without a `view`"))?;
        let Place { seat, seats } = line.fields()?;
        if !G::SEATS.contains(&seats) || seat >= seats {
            return Err(bad_message(format!("{game} has no seat {seat} of {seats}")));
        }
        Ok(then(&SeatView::new(game, rules, seat, seats, line.fields()?)))
    }

    fn describe_lines(schemas: &mut LineSchemas) {
        schemas.add_notice::<TableWords>();
        schemas.add_notice::<NewTable<G::Rules>>();
        schemas.add_question::<ViewLine<G::View<'static>, G::Action>>();
        schemas.add_notice::<TableResult>();
        schemas.add_answer::<G::Action>(MOVE);
    }
}
