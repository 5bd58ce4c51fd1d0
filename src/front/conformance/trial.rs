//! Draws a whole trial from one key: the game, its settings and its players.

use serde::Serialize;

use crate::base::{Key, Stream};
use crate::games::{AnyGame, Contest, GameName, SEATS_KEY, Sample, Settings};
use crate::protocol::Role;

/// A player that makes its moves up is out after this many refusals in a row.
const RETRIES_FOR_JUNK: u64 = 500;

/// One game to play and check.
#[derive(Serialize)]
pub struct Trial {
    #[serde(flatten)]
    pub game: AnyGame,
    pub(super) rules: Settings,
    /// As a program's `start` line has it.
    seed: String,
    pub(super) retries: u64,
    pub(super) players: Vec<TrialPlayer>,
    #[serde(skip)]
    pub(super) key: Key,
}

#[derive(Serialize)]
pub(super) struct TrialPlayer {
    /// Without one it picks a listed move, or makes one up.
    pub strategy: Option<&'static str>,
    /// It misbehaves in one of this many answers, if at all.
    pub misbehaves: Option<u64>,
}

impl Trial {
    /// Trial `number` of a run. It is the same whichever trials were played before it. What the
    /// `given` settings leave open is drawn.
    pub fn draw(game: Option<&AnyGame>, given: &Settings, run: Key, number: u64) -> Self {
        let key = run.derive("trial", number);
        let chance = &mut key.stream();
        // This is drawn even if a game is named, so that naming it changes no later draw.
        let drawn = chance.pick(&Vec::from_iter(GameName::all())).copied().unwrap_or_default();
        let mut game = game.cloned().unwrap_or_else(|| drawn.into());
        let Sample { settings: mut rules, too_slow } = game.sample(chance);
        for (key, value) in given.iter() {
            rules.set(key, value.clone());
        }
        let quick_strategies = |game: &AnyGame| {
            Vec::from_iter(
                game.strategy_names().into_iter().filter(|name| !too_slow.contains(name)),
            )
        };
        if chance.below(3) == 0
            && let breaker = chance.pick(&quick_strategies(&game)).copied()
            && let Ok(for_makers) = game.clone().played_as(Some(Role::Maker), breaker)
            && for_makers.ruleset(&rules).is_ok()
            && !quick_strategies(&for_makers).is_empty()
        {
            game = for_makers;
        }

        let seats = draw_seats(&game, &mut rules, chance);
        let strategies = quick_strategies(&game);
        let (retries, rarities) = match &game.program {
            None => (chance.one_of([0, 1, 5]), [None, None, Some(2), Some(10)]),
            Some(program) if program.description.ejects && seats > 2 => {
                (RETRIES_FOR_JUNK, [Some(10); 4])
            }
            // A fault would end the game, and leave the rest of its rules untried.
            Some(_) => (RETRIES_FOR_JUNK, [None; 4]),
        };
        let mut players = Vec::new();
        for _ in 0..seats {
            let strategy = chance.pick(&strategies).copied();
            players.push(TrialPlayer { strategy, misbehaves: chance.one_of(rarities) });
        }
        Self { game, rules, seed: key.deal(0).hex(), retries, players, key }
    }
}

/// If the settings are refused, playing the trial will say so.
fn draw_seats(game: &AnyGame, rules: &mut Settings, chance: &mut Stream) -> usize {
    let sizes = match (&game.program, game.contest(rules)) {
        (Some(program), _) => program.description.seats.clone(),
        (None, Ok(Contest::Table { sizes, .. })) => sizes.all().to_vec(),
        (None, _) => Vec::new(),
    };
    if !rules.has(SEATS_KEY) {
        rules.set(SEATS_KEY, chance.pick(&sizes).copied().into());
    }
    game.contest(rules).map_or(1, |contest| contest.seats())
}
