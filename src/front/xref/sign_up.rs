//! A Tsuro sign-up list: its players meet in a knockout, and the answer is who won and who cheated.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::base::Unwatched;
use crate::base::text::quoted;
use crate::config::{Flags, GameChoice, Plays, RunDescription};
use crate::games::GameName;
use crate::games::tsuro::Tsuro;
use crate::protocol::{BadJson, decode};
use crate::referee::Halt;
use crate::tournament::{Entrant, Run, Usual};

const DEFAULT_STRATEGY: &str = "first-s";
const PLAYER_ADVICE: &str = r#"write a player as "ann" or as {"name":"ann","strategy":"second-s"}"#;

#[derive(Deserialize)]
struct SignUp {
    name: String,
    strategy: String,
}

#[derive(Debug, thiserror::Error)]
pub enum BadSignUp {
    #[error(transparent)]
    List(#[from] BadJson),
    #[error("{origin}: {} is not a player: {problem}; {PLAYER_ADVICE}", quoted(.text))]
    Player { origin: String, text: String, problem: BadPlayer },
    #[error(transparent)]
    Run(#[from] anyhow::Error),
    #[error(transparent)]
    Halt(#[from] Halt),
}

#[derive(Debug, thiserror::Error)]
pub enum BadPlayer {
    #[error("it is neither a string nor an object")]
    WrongShape,
    #[error(transparent)]
    Json(#[from] BadJson),
}

/// `list` is a JSON array. The answer is one line.
pub fn answer(list: &str) -> Result<String, BadSignUp> {
    let flags =
        Flags::default().and("format", "knockout").and("seed", super::SEED).and("games", "1");
    let description = RunDescription::of_game(GameChoice::BuiltIn(GameName::of::<Tsuro>()), flags)?;
    let (standings, ended) =
        Run::open(&description, entrants(list)?, &Usual, Arc::default(), &Unwatched)?.play();
    ended?;
    Ok(format!("{}\n", json!(standings.verdict)))
}

fn entrants(list: &str) -> Result<Vec<Entrant>, BadSignUp> {
    let values: Vec<&RawValue> = decode(list)?;
    let strategies = GameName::of::<Tsuro>().strategy_names();
    let mut entrants = Vec::new();
    for (number, value) in (1..).zip(values) {
        let origin = format!("entry {number} of the sign-up list");
        let text = value.get();
        let SignUp { name, strategy } = match read(text) {
            Ok(sign_up) => sign_up,
            Err(problem) => {
                return Err(BadSignUp::Player { origin, text: text.to_owned(), problem });
            }
        };
        let plays = Plays::BuiltIn(strategy_name(&strategy, &strategies).to_owned());
        entrants.push(Entrant { origin: Some(origin), ..Entrant::new(&name, plays) });
    }
    Ok(entrants)
}

fn read(text: &str) -> Result<SignUp, BadPlayer> {
    if text.starts_with('"') {
        Ok(SignUp { name: decode(text)?, strategy: DEFAULT_STRATEGY.to_owned() })
    } else if text.starts_with('{') {
        Ok(decode(text)?)
    } else {
        Err(BadPlayer::WrongShape)
    }
}

/// The course's files give a source file's path, such as `Player/SecondS.java`.
fn strategy_name<'a>(path: &'a str, strategies: &[&'a str]) -> &'a str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _ending)| stem);
    let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    strategies.iter().find(|name| plain(name) == plain(stem)).unwrap_or(&path)
}
