//! What the referee itself costs: a move, a guess from a file, starting up, and a game that is a program.

mod measure;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use measure::{
    at_least, at_most, median, median_seconds_reading, peak_megabytes, pegboard, seconds,
};

const ROUNDS: usize = 9;

fn main() {
    let scratch = tempfile::tempdir().unwrap();
    let requests = [
        (
            "mastermind",
            r#"{"type":"new-game","secret":"6543"}"#,
            ["1122", "1344", "3526", "1462", "6543"],
        ),
        (
            "wordle",
            r#"{"type":"new-game","game":"wordle","secret":"night"}"#,
            ["crane", "moist", "light", "fight", "night"],
        ),
    ];
    for (game, request, guesses) in requests {
        engine_from_a_file(&scratch.path().join(game), game, request, &guesses);
    }
    let bot = compile("instant", scratch.path());
    compile("instant_game", scratch.path());
    stay_on_one_core();
    move_of_a_built_in_game(&bot);
    move_at_a_table(scratch.path(), &bot);
    move_of_a_program(scratch.path(), &bot);
    memory_with_a_program(scratch.path());
}

fn engine_from_a_file(path: &Path, game: &str, request: &str, guesses: &[&str]) {
    const GAMES: usize = 200_000;
    let spelt_as = |form: &str| {
        let lines = guesses.iter().map(|code| form.replace("CODE", code) + "\n");
        format!("{request}\n{}", String::from_iter(lines))
    };
    let one_game = spelt_as(r#"{"type": "guess", "code": "CODE"}"#);

    fs::write(path, &one_game).unwrap();
    let start = median_seconds_reading(path, 200, &mut pegboard("engine"));
    at_most(&format!("{game}: start, play one game and exit, ms"), start * 1e3, 5.0);

    fs::write(path, one_game.repeat(GAMES)).unwrap();
    let output = engine_reading(path).stdout(Stdio::piped()).output().unwrap().stdout;
    assert_eq!(String::from_utf8(output).unwrap().matches(r#""outcome":"solved""#).count(), GAMES);
    let time = median_seconds_reading(path, ROUNDS, &mut pegboard("engine"));
    let rate = (GAMES * guesses.len()) as f64 / time;
    at_least(&format!("{game}: million guesses a second"), rate / 1e6, 1.0);
    let peak = peak_megabytes(engine_reading(path).spawn().unwrap());
    at_most(&format!("{game}: peak memory, MB"), peak, 20.0);

    // Java's maps keep their keys in an order of their own.
    let other_path = path.with_extension("other");
    fs::write(&other_path, spelt_as(r#"{"code":"CODE","type":"guess"}"#).repeat(GAMES)).unwrap();
    let ratio = |_| seconds(&mut engine_reading(&other_path)) / seconds(&mut engine_reading(path));
    at_most(
        &format!("{game}: in another order, as a multiple"),
        median((0..ROUNDS).map(ratio).collect()),
        1.2,
    );
}

fn engine_reading(path: &Path) -> Command {
    let mut engine = pegboard("engine");
    engine.stdin(File::open(path).unwrap());
    engine
}

fn compile(name: &str, folder: &Path) -> PathBuf {
    let source = format!("{}/benches/{name}.c", env!("CARGO_MANIFEST_DIR"));
    let program = folder.join(name);
    seconds(Command::new("cc").args(["-O2", &source, "-o"]).arg(&program));
    program
}

fn move_of_a_built_in_game(bot: &Path) {
    let mut referee = pegboard("match mastermind --games 5000 --seed 1 --json --player");
    referee.arg(shell_words::quote(bot.to_str().unwrap()).as_ref());
    let output = referee.stdout(Stdio::piped()).output().unwrap().stdout;
    let standings: serde_json::Value = serde_json::from_slice(&output).unwrap();
    let figure = |name: &str| standings["standings"][0][name].as_f64().unwrap();
    assert_eq!(standings["standings"][0]["faults"], serde_json::json!({}));
    // An unsolved game is charged one guess more than was made.
    let moves = figure("total_guesses") - (figure("games") - figure("solved"));

    referee.stdout(Stdio::null());
    at_most("a move, in bare round trips", round_trips(&mut referee, moves, bot), 1.35);
}

fn move_at_a_table(folder: &Path, bot: &Path) {
    let game = "match connect-four --games 1000 --seed 1 --player a=./instant --player b=./instant";
    seconds(pegboard(&format!("{game} --journal four.jsonl")).current_dir(folder));
    let journal = fs::read_to_string(folder.join("four.jsonl")).unwrap();
    assert!(!journal.contains(r#""ejected""#));
    let moves =
        journal.matches(r#""played""#).count() - journal.matches(r#""opening":true"#).count();
    let ratio = round_trips(pegboard(game).current_dir(folder), moves as f64, bot);
    at_most("a Connect Four move, in bare round trips", ratio, 1.3);
}

/// A match of this many games between two instant bots, under instant rules.
fn match_of_a_program(folder: &Path, games: u32, moves: u32) -> Command {
    let mut referee = pegboard(&format!(
        "match 'program:./instant_game {moves}' --games {} --seed 1 \
         --player 'a=./instant_game bot' --player 'b=./instant_game bot'",
        games / 2
    ));
    referee.current_dir(folder);
    referee
}

fn move_of_a_program(folder: &Path, echo: &Path) {
    const GAMES: u32 = 1000;
    const MOVES: u32 = 50;
    let mut referee = match_of_a_program(folder, GAMES, MOVES);
    let output = referee.arg("--json").stdout(Stdio::piped()).output().unwrap().stdout;
    let standings: serde_json::Value = serde_json::from_slice(&output).unwrap();
    assert_eq!(standings["standings"][0]["faults"], serde_json::json!({}));
    assert_eq!(standings["standings"][0]["games"], GAMES);
    let ratio = round_trips(referee.stdout(Stdio::null()), (GAMES * MOVES).into(), echo);
    at_most("a move in a program's game, in bare round trips", ratio, 2.5);
}

fn memory_with_a_program(folder: &Path) {
    for moves in [50, 100_000] {
        let journal = folder.join(format!("{moves}.jsonl"));
        let mut referee = match_of_a_program(folder, 1_000_000 / moves, moves);
        let peak = peak_megabytes(referee.arg("--journal").arg(&journal).spawn().unwrap());
        let written = fs::read_to_string(journal).unwrap();
        assert_eq!(written.matches(r#""played""#).count(), 1_000_000);
        println!("the journal has {} bytes a move", written.len() / 1_000_000);
        at_most(&format!("a million moves in games of {moves}: peak memory, MB"), peak, 50.0);
    }
}

/// What each of the referee's `moves` takes, in round trips to `echo`.
fn round_trips(referee: &mut Command, moves: f64, echo: &Path) -> f64 {
    let mut move_times = Vec::new();
    let mut trip_times = Vec::new();
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let move_time = seconds(referee) / moves;
        let trip_time = round_trip(echo);
        move_times.push(move_time);
        trip_times.push(trip_time);
        ratios.push(move_time / trip_time);
    }
    println!(
        "a move takes {:.2} µs, and a bare round trip {:.2} µs",
        median(move_times) * 1e6,
        median(trip_times) * 1e6
    );
    median(ratios)
}

/// One blocking write and one blocking read on each side, and nothing else.
fn round_trip(bot: &Path) -> f64 {
    const TRIPS: u32 = 50_000;
    let mut line =
        *br#"{"type":"score","code":"1111","black":1,"white":0,"solved":false,"id":1234}"#;
    let mut echo =
        Command::new(bot).arg("echo").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let start = Instant::now();
    for _ in 0..TRIPS {
        echo.stdin.as_mut().unwrap().write_all(&line).unwrap();
        echo.stdout.as_mut().unwrap().read_exact(&mut line).unwrap();
    }
    let time = start.elapsed().as_secs_f64() / f64::from(TRIPS);
    echo.wait().unwrap();
    time
}

/// Children inherit the core, so waking another core is no part of either figure.
fn stay_on_one_core() {
    #[cfg(target_os = "linux")]
    {
        let mut core = rustix::thread::CpuSet::new();
        core.set(rustix::thread::sched_getcpu());
        rustix::thread::sched_setaffinity(None, &core).unwrap();
    }
}
