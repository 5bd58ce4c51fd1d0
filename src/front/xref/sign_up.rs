//! A Tsuro sign-up list: its players meet in a knockout, and the answer is who won and who cheated.

use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;

use crate::base::text::quoted;
use crate::games::tsuro::Tsuro;
use crate::games::{Deals, GameName, Settings};
use crate::process::Clock;
use crate::protocol::json::{BadJson, decode};
use crate::referee::player::Halt;
use crate::tournament::{BadPlan, CommandOptions, Entrant, Format, Plan, Plays, Run, Tournament};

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
    Plan(#[from] BadPlan),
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
    let plan = Plan {
        game: GameName::of::<Tsuro>().into(),
        seed: super::SEED.to_owned(),
        format: Format::Knockout,
        deals: Deals::Games(1),
        earlier_deals: Vec::new(),
        shard: None,
        only: None,
        clock: Clock::default(),
        max_faults: None,
        sandbox: false,
        memory: None,
        fresh: false,
        is_graded: false,
        rules: Settings::default(),
        entrants: entrants(list)?,
    };
    let tournament = Tournament::new(plan, &CommandOptions::default())?;
    let (standings, ended) = tournament.play(Run::unattended());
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
