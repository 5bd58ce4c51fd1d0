//! The `new-game` line with which a client asks the engine for a game.

use schemars::JsonSchema;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::base::Key;
use crate::games::{
    AnyGame, BadSetting, Contest, Deal, GameName, MAX_OPENING, Ruleset, SEATS_KEY, Settings,
};
use crate::protocol::{Message, NEW_GAME, Outline, Role, VERSION, schema};
use crate::referee::{ErrorKind, Refusal};

/// In `players`, the client itself.
const CLIENT: &str = "you";
/// It has no chance in it, so that a case needs no seed.
const ENGINES_BREAKER: &str = "first-consistent";

/// Asks the engine for a game. A game in progress is abandoned.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Request {
    #[serde(rename = "type")]
    #[schemars(skip)]
    _kind: IgnoredAny,
    #[serde(default)]
    #[schemars(schema_with = "schema::optional_game_name")]
    game: Option<String>,
    #[serde(default)]
    #[schemars(schema_with = "schema::optional_settings")]
    pub rules: Settings,
    #[serde(default, deserialize_with = "role")]
    role: Option<Role>,
    /// The code to break. Without it, one is drawn.
    secret: Option<String>,
    /// Makes the draw repeatable. 7 and "7" are the same seed.
    #[serde(default, deserialize_with = "seed")]
    #[schemars(with = "serde_json::Value")]
    #[schemars(extend("anyOf" = [{"type": "string"}, {"type": "integer"}, {"type": "null"}]))]
    pub seed: Option<String>,
    /// Asks for the `words` line before `new-game`.
    pub send_words: Option<bool>,
    #[schemars(range(min = 1, max = 1))]
    protocol: Option<u32>,
    /// For the maker's role: the built-in strategy that guesses.
    breaker: Option<String>,
    /// For a table game: who takes each seat. Yours are "you", and the others are built-in strategies.
    players: Option<Vec<String>>,
    /// For Scrabble: the first tiles to be drawn, in order, with `?` for a blank.
    bag: Option<String>,
    /// For a game that lists its moves: how many random ones the referee makes first.
    #[schemars(range(max = MAX_OPENING))]
    opening: Option<u32>,
}

impl Message for Request {
    const TYPE: &str = NEW_GAME;
}

impl Request {
    pub fn read(line: &Outline) -> Result<Self, Refusal> {
        let request: Self = line.fields_made_whole(ErrorKind::BadRules)?;
        match request.protocol {
            None | Some(VERSION) => Ok(request),
            Some(other) => {
                let problem = format!("this engine speaks `protocol` {VERSION}, not {other}");
                Err(Refusal::new(ErrorKind::BadRules, problem))
            }
        }
    }

    /// A request can name no program, but it may be played with the `usual` one.
    pub fn game(&self, usual: &AnyGame) -> Result<AnyGame, BadSetting> {
        let game = match &self.game {
            Some(name) if !name.eq_ignore_ascii_case(usual.name()) => {
                name.parse::<GameName>()?.into()
            }
            _ => usual.clone(),
        };
        let usual_breaker = (self.role == Some(Role::Maker)).then_some(ENGINES_BREAKER);
        game.played_as(self.role, self.breaker.as_deref().or(usual_breaker))
    }

    /// `chance` is called only if the deal is drawn, since a key costs as much as a short game.
    pub fn deal(&self, chance: impl FnOnce() -> Key) -> Result<Deal<'_>, BadSetting> {
        match (&self.secret, &self.bag) {
            (None, None) => Ok(Deal::Drawn(chance())),
            (Some(secret), None) => Ok(Deal::Secret(secret)),
            (None, Some(order)) => Ok(Deal::Stacked(order, chance())),
            (Some(_), Some(_)) => {
                Err(BadSetting::new("bag", "give only one of `secret` and `bag`"))
            }
        }
    }

    /// How many random moves begin the game.
    pub fn opening(&self, ruleset: &dyn Ruleset) -> Result<u32, BadSetting> {
        let moves = self.opening.unwrap_or(0);
        if moves > MAX_OPENING {
            let problem = format!("`opening` is {moves}; choose from 0 to {MAX_OPENING}");
            return Err(BadSetting::new("opening", problem));
        }
        ruleset.check_opening(moves).map(|()| moves)
    }

    /// The strategy of each player. The players without one are the client.
    pub fn strategies(
        &self,
        game: &AnyGame,
        ruleset: &dyn Ruleset,
    ) -> Result<Vec<Option<&str>>, BadSetting> {
        let Some(players) = &self.players else {
            let seats = 0..ruleset.contest().seats();
            return Ok(seats.map(|seat| ruleset.opponent().filter(|_| seat > 0)).collect());
        };
        if game.has_roles() {
            return Err(BadSetting::new("players", "`players` is for table games; leave it out"));
        }
        self.check_players(players, ruleset.contest())?;
        Ok(players.iter().map(|name| (name != CLIENT).then_some(name.as_str())).collect())
    }

    fn check_players(&self, players: &[String], contest: &Contest) -> Result<(), BadSetting> {
        let count = players.len();
        let sizes = contest.sizes();
        let problem = if !sizes.has(count) {
            format!("has {count} entries; this game seats {sizes}")
        } else if self.rules.has(SEATS_KEY) && count != contest.seats() {
            format!("has {count} entries, which is not the rule `seats`; leave that out")
        } else if !players.iter().any(|name| name == CLIENT) {
            format!("must hold \"{CLIENT}\", for your own seat")
        } else {
            return Ok(());
        };
        Err(BadSetting::new("players", format!("`players` {problem}")))
    }
}

fn role<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Role>, D::Error> {
    match Option::<String>::deserialize(deserializer)?.as_deref() {
        None => Ok(None),
        Some("breaker") => Ok(Some(Role::Breaker)),
        Some("maker") => Ok(Some(Role::Maker)),
        Some(other) => Err(Error::unknown_variant(other, &["breaker", "maker"])),
    }
}

/// A number is taken as its digits, so that one of any size keeps them all.
fn seed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let Some(json) = Option::<&RawValue>::deserialize(deserializer)? else { return Ok(None) };
    let is_integer = json.get().bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    let text = if is_integer { Ok(json.get().into()) } else { serde_json::from_str(json.get()) };
    text.map(Some).map_err(|_| Error::custom("a seed must be a string or a whole number"))
}
