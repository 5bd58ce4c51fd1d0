//! A Tsuro sign-up list: its players meet in a knockout, and the answer is who won and who cheated.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::base::Unwatched;
use crate::base::text::quoted;
use crate::config::{Flags, GameChoice, Plays, RunDescription};
use crate::games::GameName;
use crate::games::tsuro::Tsuro;
use crate::protocol::decode;
use crate::tournament::{Entrant, Run, Usual};

const DEFAULT_STRATEGY: &str = "first-s";
const PLAYER_ADVICE: &str = r#"write a player as "ann" or as {"name":"ann","strategy":"second-s"}"#;

#[derive(Deserialize)]
struct SignUp {
    name: String,
    strategy: String,
}

/// `list` is a JSON array. The answer is one line.
pub fn answer(list: &str) -> Result<String> {
    let flags =
        Flags::default().and("format", "knockout").and("seed", super::SEED).and("games", "1");
    let description = RunDescription::of_game(GameChoice::BuiltIn(GameName::of::<Tsuro>()), flags)?;
    let (standings, ended) =
        Run::open(&description, entrants(list)?, &Usual, Arc::default(), &Unwatched)?.play();
    ended?;
    Ok(format!("{}\n", json!(standings.verdict)))
}

fn entrants(list: &str) -> Result<Vec<Entrant>> {
    let values: Vec<&RawValue> = decode(list)?;
    let strategies = GameName::of::<Tsuro>().strategy_names();
    let mut entrants = Vec::new();
    for (number, value) in (1..).zip(values) {
        let origin = format!("entry {number} of the sign-up list");
        let text = value.get();
        let SignUp { name, strategy } = read(text).map_err(|problem| {
            anyhow!("{origin}: {} is not a player: {problem}; {PLAYER_ADVICE}", quoted(text))
        })?;
        let plays = Plays::BuiltIn(strategy_name(&strategy, &strategies).to_owned());
        entrants.push(Entrant { origin: Some(origin), ..Entrant::new(&name, plays) });
    }
    Ok(entrants)
}

fn read(text: &str) -> Result<SignUp> {
    if text.starts_with('"') {
        Ok(SignUp { name: decode(text)?, strategy: DEFAULT_STRATEGY.to_owned() })
    } else if text.starts_with('{') {
        Ok(decode(text)?)
    } else {
        bail!("it is neither a string nor an object")
    }
}

/// The course's files give a source file's path, such as `Player/SecondS.java`.
fn strategy_name<'a>(path: &'a str, strategies: &[&'a str]) -> &'a str {
    let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let stem = file.rsplit_once('.').map_or(file, |(stem, _ending)| stem);
    let plain = |name: &str| name.replace(['-', '_'], "").to_ascii_lowercase();
    strategies.iter().find(|name| plain(name) == plain(stem)).unwrap_or(&path)
}
