//! Reads as much of a game's line as the standings need, and checks that it makes sense.

use std::collections::HashMap;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::errors::Damage;
use super::lines::GameLine;
use super::outcome::Outcome;
use crate::config::MAX_DEALS;
use crate::referee::{AnswerTime, Digest, Fault, Seat, Times, count_forgiven};
use crate::tournament::schedule::{EntrantId, Lane};

/// An event, read only as far as is needed to know how its seat finished.
#[derive(Deserialize)]
pub struct Glance {
    seat: Seat,
    #[serde(default, deserialize_with = "digest_of_move")]
    played: Option<Digest>,
    #[serde(default)]
    opening: bool,
    ejected: Option<Box<Fault>>,
    illegal: Option<Refused>,
    unreadable: Option<Refused>,
    ms: Option<u32>,
    start_ms: Option<u32>,
}

#[derive(Deserialize)]
struct Refused {
    message: Box<str>,
}

fn digest_of_move<'de, D: Deserializer<'de>>(action: D) -> Result<Option<Digest>, D::Error> {
    Ok(Option::<&RawValue>::deserialize(action)?.map(Digest::of_json))
}

pub fn digest(events: &[Glance]) -> Digest {
    events.iter().filter_map(|event| event.played).collect()
}

/// The moves of an opening are no player's.
fn answers(events: &[Glance], seat: Seat) -> impl Iterator<Item = &Glance> {
    events.iter().filter(move |event| event.seat == seat && !event.opening)
}

/// `fault` is the one that ejected the seat.
pub fn forgiven(events: &[Glance], seat: Seat, fault: Option<&Fault>) -> u8 {
    let refused = answers(events, seat)
        .filter_map(|event| event.illegal.as_ref().or(event.unreadable.as_ref()));
    count_forgiven(refused.map(|refused| &*refused.message), fault)
}

/// How many legal moves a seat made, and the fault that ejected it.
pub fn moves_and_fault(events: &[Glance], seat: Seat) -> (u32, Option<&Fault>) {
    let mut moves = 0;
    let mut fault = None;
    for event in answers(events, seat) {
        if event.played.is_some() {
            moves += 1;
        }
        if fault.is_none() {
            fault = event.ejected.as_deref();
        }
    }
    (moves, fault)
}

pub fn times(events: &[Glance], seat: Seat) -> Times {
    answers(events, seat)
        .map(|event| event.start_ms.map(AnswerTime::Start).or(event.ms.map(AnswerTime::Move)))
        .collect()
}

/// Whether an outcome agrees with what the events say of one seat.
pub fn outcome_fits(outcome: &Outcome, seat: Seat, moves: u32, was_ejected: bool) -> bool {
    match outcome {
        Outcome::Solved(guesses) => moves == *guesses && !was_ejected,
        Outcome::Unsolved(guesses) => moves == *guesses,
        Outcome::Scored(_) => true,
        Outcome::Ranked(ranks) => {
            let has_rank = ranks.iter().any(|rank| rank.contains(&seat));
            if was_ejected { !has_rank } else { has_rank }
        }
    }
}

pub fn check_scheduled<M>(
    game: &GameLine<M>,
    entrant_ids: &HashMap<String, EntrantId>,
    league_lane: Option<&Lane>,
) -> Result<(), Damage> {
    let mut players = Vec::with_capacity(game.players.len());
    for name in &game.players {
        match entrant_ids.get(name) {
            Some(&id) => players.push(id),
            None => return Err(Damage::NotAnEntrant(name.to_string())),
        }
    }
    // A knockout's schedule depends on its results, so only a league's can be checked here.
    let Some(lane) = league_lane else { return Ok(()) };
    let Some(index) = lane.game_numbered(game.game) else { return Err(Damage::NotScheduled) };
    let has_right_players = match lane {
        // Every entrant plays this game, each in a lane of its own.
        Lane::Alone { .. } => players.len() == 1,
        Lane::Gauntlet(owner, _) => {
            let scheduled = lane.fixture(index).players;
            let fits = |(player, wanted)| player == wanted || wanted == owner;
            players.len() == scheduled.len() && players.iter().zip(&scheduled).all(fits)
        }
        _ => players == lane.fixture(index).players,
    };
    if has_right_players && lane.deal(index) == game.deal % MAX_DEALS {
        Ok(())
    } else {
        Err(Damage::NotScheduled)
    }
}
