//! The games in `examples/games`.

use std::path::Path;

use serde_json::{Value, json};

use super::*;

const HANGS: &str = "import itertools, runpy, sys, time
sys.stdin = itertools.islice(sys.stdin, 2)
runpy.run_path('good.py', run_name='__main__')
time.sleep(1000)";

/// Plays a league with two good bots, one that sends junk and one that hangs, in every way.
fn assert_league_holds(game: &str, good_bot: &str, picture: &str) {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    scratch.write("class/game.py", example(&format!("games/{game}.py")));
    scratch.write("class/bots/good.py", example(&format!("players/{good_bot}.py")));
    scratch.write("class/bots/sends.py", include_str!("../../bots/sends.py"));
    let mut file = "game = 'program:python3 game.py'\ngames = 9\nseed = 1\nmax-faults = 2\n\
        move-time = '200ms'\nsandbox = SANDBOX\n"
        .replace("SANDBOX", &has_sandbox().to_string());
    for (name, command) in [
        ("ann", "python3 good.py"),
        ("junk", r#"python3 sends.py '"row":[],"take":"<b>"'"#),
        ("bob", "python3 good.py"),
        // It answers once, so that it hangs on the short clock of a later move.
        ("hangs", "python3 hangs.py"),
    ] {
        file += &format!("[[player]]\nname = '{name}'\ndir = 'bots'\ncommand = '''{command} '''\n");
    }
    scratch.write("class/t.toml", file).write("class/bots/hangs.py", HANGS);
    let league =
        |flags: &str| json_of(&mut scratch.pegboard(&format!("tournament class/t.toml {flags}")));

    let standings = league("--journal whole --jobs 3");
    let out =
        json!([{ "name": "hangs", "fault": "timeout" }, { "name": "junk", "fault": "illegal" }]);
    assert_eq!(standings["disqualified"], out);
    assert_eq!(row(&standings, "ann")["faults"], json!({}));

    for lines in [3, 8] {
        let mut run = scratch.start("tournament class/t.toml --journal killed");
        wait_until("it has played", || scratch.read("killed").lines().count() >= lines);
        run.kill();
        run.wait();
    }
    assert_eq!(league("--journal killed"), standings);

    let small = league("--games 2");
    league("--games 2 --jobs 3 --shard 1/2 --journal s1");
    league("--games 2 --jobs 3 --shard 2/2 --journal s2");
    fs::remove_dir_all(scratch.path("class")).unwrap();
    assert_eq!(json_of(&mut scratch.pegboard("report s2 s1")), small);

    assert_eq!(json_of(&mut scratch.pegboard("report whole --html r.html")), standings);
    let page = scratch.read("r.html");
    assert_tells(&page, &[picture, "&lt;b&gt;"]);
    assert!(!page.contains("breaks the rules"));
    scratch.pegboard("replay whole --player bob").assert().success();
}

#[test]
fn nim() {
    assert_league_holds("nim", "legal", "10 left");
}

#[test]
fn battleship() {
    assert_league_holds("battleship", "battleship", "misses at ");
}

#[test]
fn hangman() {
    assert_league_holds("hangman", "legal", "Misses: ");
}

fn game(name: &str) -> String {
    format!("'program:python3 examples/games/{name}.py'")
}

#[test]
fn every_example_passes_stress_and_its_starter_passes_check() {
    if has("python3") {
        for (name, bot) in [
            ("nim", "legal"),
            ("hangman", "legal"),
            ("battleship", "battleship"),
            ("othello", "legal"),
            ("hex", "legal"),
            ("dilemma", "dilemma"),
        ] {
            pegboard(&format!("stress {} --games 2 --seed 1", game(name))).assert().success();
            let player = format!("--player 'python3 examples/players/{bot}.py'");
            pegboard(&format!("check {} {player}", game(name))).assert().success();
        }
    }
}

/// From `a` on, the word `face` has the misses `b` and `d`.
#[test]
fn a_game_played_alone_has_totals_and_a_direction() {
    if !has("python3") {
        return;
    }
    let hangman = format!("match {} --rule words=face --seed 1 {BUILT_INS}", game("hangman"));
    let standings = json_of(&mut pegboard(&format!("{hangman} --games 10")));
    let first = json!({
        "rank": 1, "name": "first", "games": 10, "total_score": 20, "mean": 2.0,
        "interval": [2.0, 2.0], "faults": {}
    });
    assert_eq!(standings["standings"][0], first);
    assert_eq!(standings["neighbours"][0]["differ"], true);

    let standings = json_of(&mut pegboard(&format!("{hangman} --games 1")));
    assert_eq!(row(&standings, "first")["interval"], json!([null, null]));
    let quitter = sender("quitter", &["\"letter\":1"]).replace("sends.py", "tests/bots/sends.py");
    let standings = json_of(&mut pegboard(&format!("{hangman} --games 2 {quitter}")));
    assert_eq!(row(&standings, "quitter")["total_score"], 2 * 26);
    let standings = json_of(&mut pegboard(&format!("{hangman} --games 3 --format knockout")));
    assert_eq!(standings["rounds"][0][0]["total_score"]["first"], 6);
    assert_eq!(standings["winners"], json!([["first"], ["random"]]));
}

/// Over 30 rounds, two who cooperate get 90 each. Against `always-defect`, tit-for-tat gets 29 and
/// gives 34, and tit-for-two-tats gives 38.
#[test]
fn tit_for_tat_ranks_above_always_defect() {
    if !has("python3") {
        return;
    }
    let standings = json_of(&mut pegboard("tournament examples/dilemma.toml --games 2"));
    let ranks = json!([["grudger", "tit-for-tat"], ["tit-for-two-tats"], ["always-defect"]]);
    assert_eq!(standings["winners"], ranks);
    let [kind, mean] = ["tit-for-tat", "always-defect"].map(|name| row(&standings, name));
    assert_eq!((&kind["mean"], &kind["total_score"]), (&json!(69.667), &json!(4 * 209)));
    assert_eq!(mean["mean"], 35.333);
}

/// OpenSpiel's Othello ends 19 to 45 when both sides take their first listed move.
#[test]
fn othello_is_open_and_shows_its_scores() {
    if !has("python3") {
        return;
    }
    let players = "--player a=builtin:first --player b=builtin:first";
    let scratch = Scratch::new();
    let run = format!("match {} --games 1 --opening 0 {players} --journal", game("othello"));
    let standings = json_of(pegboard(&run).arg(scratch.path("j")));
    assert_eq!(json_lines(&scratch.read("j"))[1]["scores"], json!([19, 45]));
    assert_eq!(row(&standings, "a")["mean_score"], 32.0);
}

/// The GAME argument for a game of OpenSpiel, if that is installed.
fn openspiel(name: &str) -> Option<String> {
    let of_ci = "target/python/bin/python";
    let python = if Path::new(ROOT).join(of_ci).exists() { of_ci } else { "python3" };
    if patient(command(python, "-c 'import pyspiel'")).ok().is_err() {
        skip("`pip install open_spiel`");
        return None;
    }
    Some(format!("'program:{python} examples/games/openspiel.py {name}'"))
}

#[test]
fn openspiel_games_with_chance_simultaneous_moves_and_one_player_finish() {
    for (name, seats) in [("kuhn_poker(players=3)", 3), ("goofspiel", 2), ("catch", 1)] {
        let Some(game) = openspiel(name) else { return };
        let players = "--player builtin:random ".repeat(seats);
        let standings = json_of(&mut pegboard(&format!("match {game} --games 5 {players}")));
        assert_eq!(row(&standings, "random")["games"], 5 * seats, "{name}");
        assert_eq!(row(&standings, "random")["faults"], json!({}), "{name}");
    }
}

#[test]
fn the_openspiel_adapter_describes_each_game_by_its_type() {
    for (name, open, opening, rank_by) in [
        ("tic_tac_toe", true, 2, "wins"),
        ("kuhn_poker", false, 0, "wins"),
        ("matrix_pd", false, 0, "score"),
    ] {
        let Some(game) = openspiel(name) else { return };
        let scratch = Scratch::new();
        let mut run = pegboard(&format!("match {game} --games 1 {BUILT_INS} --journal"));
        run.arg(scratch.path("j")).assert().success();
        let header = json_lines(&scratch.read("j")).remove(0);
        let found =
            (header["program"]["open"] == true, &header["opening"], &header["program"]["rank_by"]);
        assert_eq!(found, (open, &json!(opening), &json!(rank_by)), "{name}");
    }
}

/// Both list the open columns from the left, so players with the same seeds make the same moves
/// for as long as the two agree.
#[test]
fn openspiels_connect_four_agrees_with_ours_on_1000_games() {
    let Some(theirs) = openspiel("connect_four") else { return };
    let scratch = Scratch::new();
    let games = |game: &str, field: &str| {
        let journal = scratch.path(field);
        let players = "--player a=builtin:random --player b=builtin:random";
        let mut run = pegboard(&format!("match {game} --games 1000 --seed 1 {players} --journal"));
        run.arg(&journal).assert().success();
        let mut games = Vec::new();
        for line in &json_lines(&scratch.read(field))[1..] {
            let moves = line["moves"].as_array().unwrap().iter();
            let columns: Vec<Value> = moves.map(|event| event["played"][field].clone()).collect();
            games.push((columns, line["outcome"].clone()));
        }
        // The two rotations of a deal are the same game.
        games.dedup();
        games
    };
    let ours = games("connect-four", "column");
    assert_eq!(ours.len(), 1000);
    assert_eq!(games(&theirs, "action"), ours);
}
