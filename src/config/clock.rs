//! The settings of a clock: those of a run, and those that one player has of its own.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;
use serde::{Deserialize, Deserializer, Serialize};

use super::headings::CLOCK;
use super::values;
use super::values::{Limit, Time};
use crate::process;

const USUAL_MOVE_TIME: Time = Time(Duration::from_secs(1));

#[derive(Args, Clone, Copy, Serialize, Deserialize)]
pub struct Clock {
    #[command(flatten)]
    #[serde(flatten)]
    pub thinking: ThinkingTime,
    /// Extra time for a new process's first answer, or `none`
    #[arg(long, value_name = "TIME", default_value = "5s", help_heading = CLOCK)]
    pub start_time: Limit<Time>,
    /// Errors forgiven in each move
    #[arg(long, value_name = "N", default_value = "0", value_parser = values::count, help_heading = CLOCK)]
    pub retries: u64,
}

// Each is `None` where it is not given, which is not the same as `none`.
#[derive(Args, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ThinkingTime {
    /// The time for each answer, or `none` [default: 1s, or none with --game-time]
    #[arg(long, value_name = "TIME", help_heading = CLOCK)]
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub move_time: Option<Limit<Time>>,
    /// The time for all a player's answers in a game, such as 180s, or 60s+500ms to add some after each move
    #[arg(long, value_name = "TIME", help_heading = CLOCK)]
    #[serde(deserialize_with = "given", skip_serializing_if = "Option::is_none")]
    pub game_time: Option<Limit<GameTime>>,
}

/// Takes a null for `none`, where serde would take it for a field that is left out.
fn given<'de, D: Deserializer<'de>, T: Deserialize<'de>>(value: D) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

impl ThinkingTime {
    /// Takes from `usual` what is not given here.
    pub fn or(self, usual: Self) -> Self {
        Self {
            move_time: self.move_time.or(usual.move_time),
            game_time: self.game_time.or(usual.game_time),
        }
    }

    /// Settings that mean the same are equal in this form.
    pub fn spelt_out(self) -> Self {
        let game_time = self.game_time.filter(|Limit(time)| time.is_some());
        let usual_move_time = Limit(game_time.is_none().then_some(USUAL_MOVE_TIME));
        Self { move_time: self.move_time.or(Some(usual_move_time)), game_time }
    }
}

impl From<Clock> for process::Clock {
    fn from(Clock { thinking, start_time, retries }: Clock) -> Self {
        let ThinkingTime { move_time, game_time } = thinking.spelt_out();
        Self {
            move_time: move_time.and_then(Limit::duration),
            game_time: game_time.and_then(|Limit(time)| time).map(|GameTime(time)| time),
            start_time: start_time.duration(),
            retries,
        }
    }
}

/// It is typed and stored as `3m`, or as `1m+500ms`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameTime(process::GameTime);

impl FromStr for GameTime {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (at_start, increment) = text.split_once('+').unwrap_or((text, "0s"));
        match (at_start.trim().parse(), humantime::parse_duration(increment.trim())) {
            (Ok(Time(at_start)), Ok(increment)) => {
                Ok(Self(process::GameTime { at_start, increment }))
            }
            _ => Err("give a time with its unit, such as 180s, or one with an increment, such as \
                      60s+500ms"
                .into()),
        }
    }
}

impl fmt::Display for GameTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(process::GameTime { at_start, increment }) = *self;
        Time(at_start).fmt(f)?;
        if increment.is_zero() { Ok(()) } else { write!(f, "+{}", Time(increment)) }
    }
}

serde_plain::derive_serialize_from_display!(GameTime);
serde_plain::derive_deserialize_from_fromstr!(GameTime, "a time, such as 60s+500ms");
