//! `pegboard stress`

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};
use serde_json::json;

use super::playing::{Failure, Flaw, Totals};
use super::trial::Trial;
use crate::base::files::shown;
use crate::base::text::{counted, printable};
use crate::base::{Key, Observer, announced_seed};
use crate::config::values::Time;
use crate::config::{GameChoice, GameParser, GivenRules, only_rules_of, values};
use crate::front::output::Output;
use crate::games::{SEATS_KEY, Settings};
use crate::process::{Deadline, Supervisor};
use crate::referee::Halt;
use crate::referee::audit::Violation;

const DEFAULT_GAMES: u64 = 10_000;
/// A program is slower, and plays each game several times.
const DEFAULT_GAMES_OF_A_PROGRAM: u64 = 100;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard stress tsuro --games 1000
  pegboard stress --for 8h
  pegboard stress 'program:python3 nim.py'")]
#[command(mut_arg("rule", |flag| flag.help("Set a rule of a game that is a program; repeat it for each rule")))]
#[command(mut_args = |flag| only_rules_of(&[], flag))]
#[command(mut_arg(SEATS_KEY, |flag| flag.hide(false).help("The players at a program's table [default: each size that it allows]")))]
pub struct StressRequest {
    /// Play only this game [default: all the built-in ones]
    #[arg(value_parser = GameParser)]
    game: Option<GameChoice>,
    /// How many games to play [default: 10000, or 100 of a program]
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,
    /// Play for this long instead
    #[arg(long = "for", value_name = "TIME", conflicts_with = "games")]
    time: Option<Time>,
    /// Any text; the same seed plays the same games [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// The number of the first game
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = |text: &str| values::whole_number(text, 1, 1 << 60))]
    from: u64,
    #[command(flatten)]
    rules: GivenRules,
}

/// Gives the text to print, and whether every game has passed.
pub fn stress(
    request: StressRequest,
    supervisor: &Arc<Supervisor>,
    observer: &dyn Observer,
) -> Result<(String, bool)> {
    let StressRequest { game, games, time, seed, from, rules } = request;
    let opened = game.map(|game| game.open(Path::new(""), supervisor, observer)).transpose()?;
    let game = opened.as_ref().map(|opened| &opened.game);
    let (given, usual_games) = match game {
        Some(game) if game.program.is_some() => {
            (rules.settings(&**game, observer)?, DEFAULT_GAMES_OF_A_PROGRAM)
        }
        _ => {
            let has_rules = rules.keys().next().is_some();
            ensure!(!has_rules, "a built-in game's rules are drawn at random here; leave them out");
            (Settings::default(), DEFAULT_GAMES)
        }
    };
    game.map(|game| game.contest(&given)).transpose()?;
    let seed = announced_seed(seed, observer)?;
    let run = Key::from_seed(&seed);
    let time = time.map(|Time(time)| time);
    let deadline = Deadline::after(time);
    let games = games.unwrap_or(usual_games);
    let most_games = if time.is_some() { u64::MAX - from } else { games };
    match time {
        Some(time) => observer.begin("seconds", time.as_secs()),
        None => observer.begin("games", most_games),
    }

    let start = Instant::now();
    let mut played = 0;
    let mut totals = Totals::default();
    let mut shown_steps = 0;
    while played < most_games && !deadline.has_passed() && supervisor.check().is_ok() {
        let number = from + played;
        let trial = Trial::draw(game, &given, run, number);
        if let Err(failure) = trial.play(&mut totals) {
            supervisor.check()?;
            let told = report(&trial, &given, *failure, &seed, number, Path::new(""))?;
            return Ok((told, false));
        }
        played += 1;
        let steps = if time.is_some() { start.elapsed().as_secs() } else { played };
        observer.advance(steps - shown_steps);
        shown_steps = steps;
    }

    let games = counted(played as usize, "game");
    let answers = counted(totals.answers, "answer");
    let mut text = format!("{games} and {answers} checked; no invariant was broken\n");
    if totals.unfinished > 0 {
        text += &format!(
            "{} stopped early, as no junk was a legal move\n",
            counted(totals.unfinished, "game")
        );
    }
    Ok((text, true))
}

/// Writes the trial into `folder`, and says what broke and how to repeat it.
fn report(
    trial: &Trial,
    given: &Settings,
    Failure { flaw, moves }: Failure,
    seed: &str,
    number: u64,
    folder: &Path,
) -> Result<String> {
    let flaw = match flaw {
        Flaw::Rules(Violation::Halted(Halt::Game(reason))) => reason,
        // The machine's trouble is no flaw of the game.
        Flaw::Rules(Violation::Halted(halt)) => return Err(halt.into()),
        flaw => Vec::from_iter(flaw.to_string().lines().map(printable)).join("\n"),
    };
    let game = &trial.game;
    let arguments =
        game.program.as_ref().map_or(game.to_string(), |program| program.arguments(given));
    let seed = shell_words::quote(seed);
    let command = format!("pegboard stress {arguments} --seed={seed} --from {number} --games 1");
    let case = json!({ "broken": flaw, "command": command, "trial": trial, "moves": moves });
    let path = folder.join(format!("stress-{game}-{number}.json"));
    let mut text = format!("game {number} broke an invariant: {flaw}\n");
    text += &format!("repeat it with: {}\n", printable(&command));
    match Output::new(path.clone(), &[]).and_then(|file| file.write(format!("{case:#}\n"))) {
        Ok(()) => text += &format!("its rules and moves are in {}\n", shown(&path)),
        Err(error) => text += &format!("{error:#}\n"),
    }
    Ok(text)
}

#[cfg(test)]
mod tests {
    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn a_failure_is_written_out_with_a_command_that_draws_the_same_trial() {
        let folder = tempfile::tempdir().unwrap();
        let seed = "it's mine";
        let trial = Trial::draw(None, &Settings::default(), Key::from_seed(seed), 41);
        let failure = Failure { flaw: Flaw::Panicked, moves: json!(["a move"]) };
        let told = report(&trial, &Settings::default(), failure, seed, 41, folder.path()).unwrap();

        let after = |label| told.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        let case = std::fs::read(after("its rules and moves are in ")).unwrap();
        let case: serde_json::Value = serde_json::from_slice(&case).unwrap();
        assert_eq!(
            (&case["broken"], &case["moves"]),
            (&json!("the code panicked"), &json!(["a move"]))
        );
        let words = shell_words::split(after("repeat it with: ")).unwrap();
        assert_eq!(words[..2], ["pegboard", "stress"]);
        let matches =
            StressRequest::augment_args(Command::new("stress")).get_matches_from(&words[1..]);
        let again = StressRequest::from_arg_matches(&matches).unwrap();
        let Some(GameChoice::BuiltIn(game)) = again.game else { panic!("{told}") };
        let trial = Trial::draw(
            Some(&game.into()),
            &Settings::default(),
            Key::from_seed(&again.seed.unwrap()),
            again.from,
        );
        assert_eq!((json!(trial), again.games), (case["trial"].clone(), Some(1)));
    }
}
