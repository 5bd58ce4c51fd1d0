//! What the protocol needs from a game: its own lines, in both directions.

use serde::de::DeserializeOwned;

use super::frame::{Asking, Dealt, Outbox};
use super::json::{self, Outline};
use super::reply::bad_message;
use super::schema::LineSchemas;
use super::table_game::ListMoves;
use crate::referee::{Ending, Game, Points, Refusal, SeatView};

/// The lines are written from a [`SeatView`] alone, so none can tell what its seat may not know.
pub trait Wire: Game {
    /// How to list every legal move, in a game whose views do that.
    const LIST_MOVES: Option<ListMoves<Self>> = None;

    /// Writes the `words` line, if the game has one.
    fn write_words(rules: &Self::Rules, out: &mut Outbox);

    /// Writes the `new-game` line and, with `asking`, asks for the first move.
    fn open(seen: &SeatView<Self>, dealt: Dealt, asking: Option<Asking>, out: &mut Outbox);

    /// Asks for a later move.
    fn ask(seen: &SeatView<Self>, asking: Asking, out: &mut Outbox);

    /// Writes the last lines of a game, up to `result`.
    fn close(seen: &SeatView<Self>, ending: &Ending, out: &mut Outbox);

    /// Each seat's score once the game is over, in a game at a table that counts points.
    fn scores(_view: &Self::View<'_>) -> Option<Vec<Points>> {
        None
    }

    /// The `type` of this seat's answers.
    fn answer_type(seen: &SeatView<Self>) -> &'static str;

    /// Reads an answer of that type. Whether the move is legal is for the rules to say.
    fn read_action(seen: &SeatView<Self>, line: &Outline) -> Result<Self::Action, Refusal>;

    /// A fast path for the usual spelling of an answer, with its id. Any line may be declined.
    fn read_quickly(_seen: &SeatView<Self>, _line: &[u8]) -> Option<(Self::Action, Option<i64>)> {
        None
    }

    /// Checks an answer as far as can be done when no game is running. `None` if this game has no
    /// answer of that type.
    fn check_form(line: &Outline) -> Option<Result<(), Refusal>>;

    /// A move of the right form, to show to a player that sent something else.
    fn example(seen: &SeatView<Self>) -> Self::Action;

    /// The player's side: writes an answer.
    fn write_action(action: &Self::Action, id: u64, out: &mut Outbox);

    /// The player's side: rebuilds its view from the lines of a game so far, for `then` to use.
    fn recall<T>(
        game: &str,
        rules: &Self::Rules,
        lines: &[Heard],
        then: impl FnOnce(&SeatView<Self>) -> T,
    ) -> Result<T, Refusal>;

    /// Adds its lines to what `pegboard schema` prints.
    fn describe_lines(schemas: &mut LineSchemas);
}

/// A line that a player has been sent.
pub struct Heard {
    pub kind: String,
    text: String,
}

impl Heard {
    pub fn new(line: &Outline) -> Self {
        Self { kind: line.kind.to_string(), text: line.text.to_owned() }
    }

    pub fn fields<T: DeserializeOwned>(&self) -> Result<T, Refusal> {
        json::decode(&self.text)
            .map_err(|problem| bad_message(format!("in `{}`: {problem}", self.kind)))
    }
}
