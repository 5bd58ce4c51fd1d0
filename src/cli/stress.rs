//! `pegboard stress`

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::exit::{Conclusion, print, remark};
use super::game::{GameChoice, GameParser};
use super::given::{Given, GivenSettings};
use super::headings::RULES;
use super::output::Output;
use super::progress::Bar;
use super::rules::RuleFlags;
use super::values::{self, Games};
use crate::base::files::shown;
use crate::base::progress::Progress;
use crate::base::seed::Key;
use crate::base::text::{counted, printable};
use crate::front::conformance::{Failure, Trial};
use crate::games::program::{self, Program, stress::Flaw};
use crate::games::{AnyGame, GameName, SEATS_KEY, Settings};
use crate::process::{Deadline, Supervisor};

const DEFAULT_GAMES: u64 = 10_000;
/// A program is slower, and plays each game several times.
const DEFAULT_GAMES_OF_A_PROGRAM: u64 = 100;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard stress tsuro --games 1000
  pegboard stress --for 8h
  pegboard stress 'program:python3 nim.py'")]
#[command(mut_arg("rule", |flag| flag.help("Set a rule of a game that is a program; repeat it for each rule")))]
pub struct Arguments {
    /// Play only this game [default: all the built-in ones]
    #[arg(value_parser = GameParser)]
    game: Option<GameChoice>,
    /// How many games to play [default: 10000, or 100 of a program]
    #[arg(long, value_name = "N", value_parser = values::games)]
    games: Option<u64>,
    /// Play for this long instead
    #[arg(long = "for", value_name = "TIME", conflicts_with = "games", value_parser = values::time)]
    time: Option<Duration>,
    /// Any text; the same seed plays the same games [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<String>,
    /// The number of the first game
    #[arg(long, value_name = "N", default_value = "1")]
    #[arg(value_parser = |text: &str| values::whole_number(text, 1, 1 << 60))]
    from: u64,
    /// The players at a program's table [default: each size that it allows]
    #[arg(long, value_name = "N", help_heading = RULES)]
    seats: Option<String>,
    #[command(flatten)]
    rules: RuleFlags<OnlyPrograms>,
}

/// The rules of a built-in game are drawn at random, so it has no flags here.
struct OnlyPrograms;

impl Games for OnlyPrograms {
    fn games() -> Vec<GameName> {
        Vec::new()
    }
}

/// What is put to the test.
enum Subject {
    BuiltIn(Option<GameName>),
    Program(Arc<Program>, Settings),
}

/// What the trials that passed add up to.
#[derive(Default)]
struct Totals {
    answers: usize,
    /// The games in which no junk was a legal move.
    unfinished: usize,
}

pub fn run(
    Arguments { game, games, time, seed, from, seats, mut rules }: Arguments,
) -> Result<Conclusion> {
    if let Some(seats) = seats {
        rules.given.set(SEATS_KEY, Given::Text(seats));
    }
    let supervisor = Supervisor::new()?;
    let opened = game.map(|game| game.open(Path::new(""), &supervisor)).transpose()?;
    let subject = Subject::new(opened.as_ref().map(|opened| &opened.0), &rules.given)?;
    let seed = values::seed_or_random(seed)?;
    values::announce_seed(&seed);
    let run = Key::from_seed(&seed);
    let deadline = Deadline::after(time);
    let progress = Bar::new();
    let games = games.unwrap_or(subject.usual_games());
    let most_games = if time.is_some() { u64::MAX - from } else { games };
    match time {
        Some(time) => progress.begin("seconds", time.as_secs()),
        None => progress.begin("games", most_games),
    }

    let start = Instant::now();
    let mut played = 0;
    let mut totals = Totals::default();
    let mut shown_steps = 0;
    while played < most_games && !deadline.has_passed() && supervisor.check().is_ok() {
        let number = from + played;
        if let Some(case) = subject.try_game(run, number, &mut totals)? {
            progress.clear();
            return Conclusion::of(false, print(case.report(&seed, number, Path::new(""))));
        }
        played += 1;
        let steps = if time.is_some() { start.elapsed().as_secs() } else { played };
        progress.advance(steps - shown_steps);
        shown_steps = steps;
    }
    progress.clear();

    let games = counted(played as usize, "game");
    let answers = counted(totals.answers, "answer");
    print(format_args!("{games} and {answers} checked; no invariant was broken\n"))?;
    if totals.unfinished > 0 {
        let games = counted(totals.unfinished, "game");
        print(format_args!("{games} stopped early, as no junk was a legal move\n"))?;
    }
    supervisor.check()?;
    Ok(Conclusion::Done)
}

impl Subject {
    fn new(game: Option<&AnyGame>, given: &GivenSettings) -> Result<Self> {
        if let Some(program) = game.and_then(|game| game.program()) {
            let settings = given.settings_of_program(program)?;
            program.contest(&settings)?;
            return Ok(Self::Program(Arc::clone(program), settings));
        }
        let has_rules = given.keys().next().is_some();
        ensure!(!has_rules, "a built-in game's rules are drawn at random here; leave them out");
        Ok(Self::BuiltIn(game.and_then(|game| game.built_in())))
    }

    fn usual_games(&self) -> u64 {
        match self {
            Self::BuiltIn(_) => DEFAULT_GAMES,
            Self::Program(..) => DEFAULT_GAMES_OF_A_PROGRAM,
        }
    }

    /// Returns the case if the trial fails.
    fn try_game(&self, run: Key, number: u64, totals: &mut Totals) -> Result<Option<Case>> {
        match self {
            Self::BuiltIn(game) => {
                let trial = Trial::draw(*game, run, number);
                match trial.play() {
                    Ok(answers) => totals.answers += answers,
                    Err(failure) => return Ok(Some(Case::of_built_in(&trial, *failure))),
                }
            }
            Self::Program(program, settings) => {
                let mut trial = program::stress::Trial::draw(program, settings, run, number)?;
                match trial.play() {
                    Ok(is_finished) => totals.unfinished += usize::from(!is_finished),
                    Err(Flaw::Halt(halt)) => return Err(halt.into()),
                    Err(Flaw::Found(flaw)) => {
                        return Ok(Some(Case {
                            game: program.description.name.clone(),
                            arguments: program.arguments(settings),
                            flaw,
                            trial: trial.start_line(),
                            moves: json!(trial.deeds),
                        }));
                    }
                }
                totals.answers += trial.deeds.len();
            }
        }
        Ok(None)
    }
}

/// A trial that failed.
struct Case {
    game: String,
    /// The game and its rules, as a command line has them.
    arguments: String,
    flaw: String,
    trial: Value,
    moves: Value,
}

impl Case {
    fn of_built_in(trial: &Trial, Failure { flaw, moves }: Failure) -> Self {
        Self {
            game: trial.game.to_string(),
            arguments: trial.game.to_string(),
            flaw: printable(&flaw.to_string()),
            trial: json!(trial),
            moves,
        }
    }

    /// Writes the case into `folder`, and says what broke and how to repeat it.
    fn report(&self, seed: &str, number: u64, folder: &Path) -> String {
        let Self { game, arguments, flaw, trial, moves } = self;
        let seed = shell_words::quote(seed);
        let command =
            format!("pegboard stress {arguments} --seed={seed} --from {number} --games 1");
        let case = json!({ "broken": flaw, "command": command, "trial": trial, "moves": moves });
        let path = folder.join(format!("stress-{game}-{number}.json"));
        let mut text = format!("game {number} broke an invariant: {flaw}\n");
        text += &format!("repeat it with: {}\n", printable(&command));
        match Output::new(path.clone(), &[]).and_then(|file| file.write(format!("{case:#}\n"))) {
            Ok(()) => text += &format!("its rules and moves are in {}\n", shown(&path)),
            Err(error) => remark(format_args!("{error:#}")),
        }
        text
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::super::Command;
    use super::*;
    use crate::front::conformance::Flaw;

    #[test]
    fn a_failure_is_written_out_with_a_command_that_draws_the_same_trial() {
        let folder = tempfile::tempdir().unwrap();
        let seed = "it's mine";
        let trial = Trial::draw(None, Key::from_seed(seed), 41);
        let failure = Failure { flaw: Flaw::Panicked, moves: json!(["a move"]) };
        let told = Case::of_built_in(&trial, failure).report(seed, 41, folder.path());

        let after = |label| told.lines().find_map(|line| line.strip_prefix(label)).unwrap();
        let case = std::fs::read(after("its rules and moves are in ")).unwrap();
        let case: serde_json::Value = serde_json::from_slice(&case).unwrap();
        assert_eq!(
            (&case["broken"], &case["moves"]),
            (&json!("the code panicked"), &json!(["a move"]))
        );
        let words = shell_words::split(after("repeat it with: ")).unwrap();
        let Command::Stress(again) = Command::parse_from(words) else { panic!("{told}") };
        let Some(GameChoice::BuiltIn(game)) = again.game else { panic!("{told}") };
        let trial = Trial::draw(Some(game), Key::from_seed(&again.seed.unwrap()), again.from);
        assert_eq!((json!(trial), again.games), (case["trial"].clone(), Some(1)));
    }
}
