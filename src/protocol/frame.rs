//! The lines and fields that all games share, and how a line is written.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::referee::Refusal;

/// The `type` of the line that begins a game, whichever side sends it.
pub const NEW_GAME: &str = "new-game";

/// The fields of one type of line, other than `type` and `id`.
pub trait Message {
    const TYPE: &str;
}

/// Lines that wait to be written. They are sent together, so that a move costs one write.
#[derive(Default)]
pub struct Outbox(pub Vec<u8>);

/// What a line that asks for a move has beside its own fields.
#[derive(Clone, Copy)]
pub struct Asking {
    pub id: u64,
    /// On the player's clock for the whole game, if it has one.
    pub time_left_ms: Option<u64>,
    /// The player did not ask for this game.
    pub is_dealt: bool,
}

#[derive(Serialize)]
struct Line<'a, M> {
    #[serde(rename = "type")]
    kind: &'static str,
    #[serde(flatten)]
    message: &'a M,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_left_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<u64>,
}

impl Outbox {
    pub fn send<M: Message + Serialize>(&mut self, message: &M, id: Option<u64>) {
        self.send_as(M::TYPE, message, id);
    }

    /// Without `asking`, the line needs no answer.
    pub fn ask<M: Message + Serialize>(&mut self, message: &M, asking: Option<Asking>) {
        let time_left_ms = asking.and_then(|asking| asking.time_left_ms);
        self.write(&Line {
            kind: M::TYPE,
            message,
            time_left_ms,
            id: asking.map(|asking| asking.id),
        });
    }

    pub fn send_as(&mut self, kind: &'static str, message: &impl Serialize, id: Option<u64>) {
        self.write(&Line { kind, message, time_left_ms: None, id });
    }

    fn write(&mut self, line: &impl Serialize) {
        serde_json::to_writer(&mut self.0, line)
            .expect("a message is a struct of plain values, and a Vec takes any write");
        self.0.push(b'\n');
    }
}

/// A side in a game that has a secret code.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Breaker,
    Maker,
}

/// The fields that `new-game` gains when the player did not ask for the game.
#[derive(Clone, Copy, Default, Serialize, JsonSchema)]
pub struct Dealt {
    /// For the player's own randomness. It tells nothing about the secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seed: Option<u32>,
    /// Present where a clock runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limits: Option<Limits>,
}

#[derive(Clone, Copy, Serialize, JsonSchema)]
pub struct Limits {
    /// The time for each answer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub move_ms: Option<u64>,
    /// The time for all your answers in this game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game_ms: Option<u64>,
    /// What each of your moves adds to that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub increment_ms: Option<u64>,
    /// How many errors are forgiven in each move.
    pub retries: u64,
}

/// A knockout is over. It needs no answer.
#[derive(Serialize, JsonSchema)]
pub struct TournamentResult {
    pub won: bool,
}

impl Message for TournamentResult {
    const TYPE: &str = "tournament-result";
}

impl Message for Refusal {
    const TYPE: &str = "error";
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::protocol::json::decode;

    #[test]
    fn a_move_may_be_a_tagged_enum() {
        #[derive(Debug, PartialEq, Serialize, Deserialize)]
        #[serde(tag = "call", rename_all = "kebab-case")]
        enum Move {
            Bid { count: u32 },
            Liar,
        }

        for (action, line) in [
            (Move::Bid { count: 2 }, "{\"type\":\"move\",\"call\":\"bid\",\"count\":2,\"id\":1}\n"),
            (Move::Liar, "{\"type\":\"move\",\"call\":\"liar\",\"id\":1}\n"),
        ] {
            let mut out = Outbox::default();
            out.send_as("move", &action, Some(1));
            assert_eq!(out.0, line.as_bytes());
            assert_eq!(decode::<Move>(line).unwrap(), action);
        }
    }
}
