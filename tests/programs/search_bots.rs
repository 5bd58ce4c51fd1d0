//! Verdicts between bots that have no chance in them.

#[path = "../bots/mock_player/search.rs"]
mod search;

use std::collections::BTreeSet;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::schema::validator;
use crate::setup::*;
use search::Position;

fn searchers(depths: &[u32]) -> String {
    let flag = |depth| format!(" --player 'd{depth}=mock-player searches {depth}'");
    depths.iter().map(flag).collect()
}

fn games(scratch: &Scratch, journal: &str) -> Vec<Value> {
    let lines = json_lines(&scratch.read(journal)).into_iter();
    lines.filter(|line| line["type"] == "game").collect()
}

/// The first depth's share of the points over every opening of four moves, from both seats.
fn true_share(depths: [u32; 2]) -> f64 {
    let mut points = 0.0;
    for (opening, seat) in (0..2401).flat_map(|opening| [(opening, 0), (opening, 1)]) {
        let columns = [1, 7, 49, 343].map(|place| opening / place % 7);
        let mut position = columns.into_iter().fold(Position::default(), Position::after);
        while !position.is_over() {
            let depth = depths[usize::from(position.mover() != seat)];
            position = position.after(position.best_column(depth));
        }
        points += if position.is_won() { f64::from(position.mover() != seat) } else { 0.5 };
    }
    points / 4802.0
}

#[test]
fn a_league_agrees_with_a_plain_loop_over_all_openings() {
    for depths in [[2, 1], [3, 2], [4, 2]] {
        let run = format!("match connect-four --seed 1 {}", searchers(&depths));
        let standings = json_of(&mut pegboard(&run));
        let own = row(&standings, &format!("d{}", depths[0]));
        // Of two players, each is half their distance from the average.
        let share = |rating: &Value| 1.0 / (1.0 + 10f64.powf(-rating.as_f64().unwrap() / 200.0));
        let (truth, [low, high]) =
            (true_share(depths), [0, 1].map(|end| share(&own["interval"][end])));
        println!("{depths:?}: {truth:.3}, and the league has {low:.3} to {high:.3}");
        assert!((low..high).contains(&truth), "{depths:?}: {truth} {own}");
    }
}

#[test]
fn an_opening_is_the_referees_and_the_same_in_each_rotation() {
    let scratch = Scratch::new();
    let players = "--player 'a=mock-player listens first heard' --player 'b=mock-player crashes'";
    let run = format!("match connect-four --games 2 --seed 1 {players} --journal j");
    // The moves that were made for it do not show that it can play.
    scratch
        .pegboard(&run)
        .assert()
        .success()
        .stdout(contains("no legal move in its first 3 games"));
    let opening = |game: &Value| game["moves"].as_array().unwrap()[..4].to_vec();
    let games = games(&scratch, "j");
    assert_eq!(opening(&games[0]), opening(&games[1]));
    assert_ne!(opening(&games[0]), opening(&games[2]));
    assert!(opening(&games[0]).iter().all(|event| event["opening"] == true));
    assert_eq!(games[0]["moves"][4].get("opening"), None);
    assert_eq!(json_of(&mut scratch.pegboard("replay j"))["moves"][3]["opening"], true);
    scratch.pegboard("report j").assert().stdout(contains("no legal move in its first 3 games"));

    let heard = json_lines(&scratch.read("heard"));
    let as_told = opening(&games[0])
        .into_iter()
        .map(|event| json!({ "seat": event["seat"], "move": event["played"] }));
    assert_eq!(heard[1]["played"], Value::from_iter(as_told));
    assert!(heard.iter().all(validator("to-player")));
}

/// One random game in five is over by then.
#[test]
fn an_opening_that_ends_the_game_is_drawn_again() {
    let scratch = Scratch::new();
    let run =
        "match connect-four --opening 15 --games 30 --player builtin:first --player builtin:random";
    scratch.pegboard(&format!("{run} --journal j")).assert().success();
    for game in games(&scratch, "j") {
        assert_eq!(
            (&game["moves"][14]["opening"], game["moves"][15]["seat"].as_u64()),
            (&json!(true), Some(1))
        );
    }
}

#[test]
fn an_opening_that_cannot_be_drawn_is_refused_before_anything_runs() {
    let scratch = Scratch::new();
    for (game, opening, cause) in [
        ("connect-four", "42", "over, or with no listed move, nearly every time"),
        ("scrabble", "2", "does not list its `legal` moves"),
        ("mastermind", "1", "does not list its `legal` moves"),
        ("connect-four", "1001", "from 0 to 1000"),
    ] {
        let run = format!("match {game} --opening {opening} {} --journal j", searchers(&[1, 2]));
        scratch.pegboard(&run).assert().code(2).stderr(contains(cause));
        assert_eq!(scratch.read("j"), "");
        let request = format!(r#"{{"type":"new-game","game":"{game}","opening":{opening}}}"#);
        pegboard("engine")
            .write_stdin(request)
            .assert()
            .stdout(contains("bad-rules"))
            .stdout(contains(cause));
    }
}

#[test]
fn a_request_has_an_opening_only_if_it_asks_and_is_never_told_what_was_played() {
    for (field, discs) in [("", 0), (r#","opening":6"#, 6)] {
        let request = format!(r#"{{"type":"new-game","game":"connect-four"{field}}}"#);
        let lines = json_lines(&stdout(&pegboard("engine").write_stdin(request).assert()));
        assert_eq!(lines[1]["board"].to_string().matches(['X', 'O']).count(), discs);
        assert_eq!(lines[1].get("played"), None);
    }
    let dealt = json_lines(&stdout(&pegboard("engine connect-four").write_stdin("").assert()));
    assert_eq!(dealt[1]["played"].as_array().unwrap().len(), 4);
}

#[test]
fn deals_that_are_all_the_same_game_settle_nothing() {
    let scratch = Scratch::new();
    let flags = "--opening 0 --seed 1 --games 20";
    let with_random = format!("{} --player builtin:random", searchers(&[1, 4]));
    for players in [
        searchers(&[1, 2, 4]),
        format!("{} --baseline builtin:first", searchers(&[1, 4])),
        with_random.clone(),
    ] {
        let run =
            scratch.pegboard(&format!("match connect-four {flags} {players} --json")).assert();
        let standings = json_lines(&stdout(&run)).remove(0);
        run.success().stderr(contains("--opening"));
        let clear = standings["neighbours"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|lead| lead["differ"] == true);
        let beaten = Vec::from_iter(clear.map(|lead| lead["next"].as_str().unwrap()));
        assert_eq!(
            beaten,
            if players == with_random { &["random"][..] } else { &[] },
            "{standings}"
        );
    }

    let run = "compare connect-four builtin:first 'mock-player searches 4' --opening 0";
    let result = json_of(&mut pegboard(run));
    assert_eq!((&result["verdict"], &result["games"]), (&json!("undecided"), &json!(32)));
    pegboard(run)
        .assert()
        .stdout(contains("--opening"))
        .stdout(contains("NEW won 64, drew 0, lost 0"));
}

#[test]
fn a_rare_fault_does_not_make_the_same_games_many_samples() {
    if !has("python3") {
        return;
    }
    // It plays as `first` does, and the process that finds no file `failed` crashes at one move.
    let bot = "import json, os, sys
for line in sys.stdin:
    view = json.loads(line)
    if view.get('id') == int(sys.argv[1]) and not os.path.exists('failed'):
        sys.exit(open('failed', 'w'))
    if 'id' in view:
        print(json.dumps({**view['legal'][0], 'type': 'move', 'id': view['id']}), flush=True)";
    for id in [1, 30] {
        let scratch = Scratch::new();
        let versions = format!("'mock-player searches 4' 'python3 bot.py {id}'");
        let run = format!("compare connect-four {versions} --opening 0");
        let result = json_of(&mut scratch.write("bot.py", bot).pegboard(&run));
        assert!(scratch.path("failed").exists());
        assert_eq!(result["verdict"], "undecided");
    }

    let run = "compare connect-four builtin:first 'mock-player crashes' --opening 0";
    pegboard(run).assert().code(1).stdout(contains("NEW is worse"));
}

#[test]
fn killed_resumed_shared_out_or_in_parallel_a_league_gives_the_same_bytes() {
    let scratch = Scratch::new();
    let league = format!("match connect-four --games 60 --seed 7 --json {}", searchers(&[1, 2, 5]));
    let printed = |command: &str| stdout(&scratch.pegboard(command).assert().success());
    let whole = printed(&league);
    assert_eq!(printed(&format!("{league} --jobs 3")), whole);
    for lines in [10, 150] {
        let mut run = scratch.start(&format!("{league} --journal killed"));
        wait_until("it has played", || scratch.read("killed").lines().count() >= lines);
        run.kill();
        run.wait();
    }
    assert_eq!(printed(&format!("{league} --journal killed --jobs 3")), whole);
    for shard in 1..=3 {
        printed(&format!("{league} --shard {shard}/3 --journal s{shard}"));
    }
    assert_eq!(printed("report s3 s1 s2 --json"), whole);
}

#[test]
fn a_new_player_plays_only_its_own_games_after_all_the_others() {
    let scratch = Scratch::new();
    let league = |depths: &[u32], flags: &str| {
        let run = format!("match connect-four --seed 1 {} {flags}", searchers(depths));
        json_of(&mut scratch.pegboard(&run))
    };
    league(&[1, 3], "--games 2 --journal j");
    league(&[1, 3], "--games 3 --journal j");
    league(&[1, 2, 3], "--games 3 --journal j");
    let played = games(&scratch, "j");
    assert_eq!(
        Vec::from_iter(played.iter().map(|game| game["game"].as_u64().unwrap())),
        Vec::from_iter(1..=18)
    );
    assert!(played[6..].iter().all(|game| game["players"].to_string().contains("d2")));

    let grown = league(&[4, 1, 2, 3], "--games 5 --journal j");
    assert_eq!(games(&scratch, "j").len(), 6 * 5 * 2);
    assert_eq!(grown, league(&[1, 3, 2, 4], "--games 5"));
    assert_eq!(json_of(&mut scratch.pegboard("report j")), grown);
    let without_one = format!("match connect-four {} --games 5 --journal j", searchers(&[1, 2, 3]));
    scratch.pegboard(&without_one).assert().code(2).stderr(contains("can lose none"));

    let lost = json_of(&mut scratch.pegboard("replay j --player d3 --lost"));
    let winner = lost["outcome"]["ranked"][0][0].as_u64().unwrap() as usize;
    assert_eq!(lost["players"][1 - winner], "d3");
}

#[test]
fn a_tied_duel_plays_new_deals_and_only_then_do_both_go_on() {
    let scratch = Scratch::new();
    // Two copies of one bot win a game each on every deal.
    let players = format!("{} --player 'twin=mock-player searches 2'", searchers(&[4, 3, 2]));
    let run = format!("match connect-four --format knockout --seed 3 {players} --journal j");
    let standings = json_of(&mut scratch.pegboard(&run));
    assert_eq!(standings["rounds"][0][0]["ranks"].as_array().unwrap().len(), 2);
    assert_eq!(standings["rounds"][0][1]["ranks"], json!([["d2", "twin"]]));
    let played = games(&scratch, "j");
    let of_twin =
        Vec::from_iter(played.iter().filter(|game| game["players"].to_string().contains("twin")));
    let with_copy = of_twin.iter().filter(|game| game["players"].to_string().contains("d2"));
    assert!(with_copy.count() >= 2 * 11);
    for field in ["game", "deal"] {
        let numbers = BTreeSet::from_iter(of_twin.iter().map(|game| game[field].as_u64()));
        assert_eq!(numbers.len() * if field == "deal" { 2 } else { 1 }, of_twin.len());
    }
    assert_eq!(json_of(&mut scratch.pegboard("report j --html page")), standings);
    let last = of_twin[21]["game"].clone();
    scratch.pegboard(&format!("replay j --player twin --game {last}")).assert().success();
    json_of(&mut scratch.pegboard(&run));
    assert_eq!(games(&scratch, "j"), played);
}

#[test]
fn compare_resumes_from_its_journal_and_plays_a_changed_version_again() {
    let scratch = Scratch::new();
    let run =
        "compare connect-four 'mock-player searches 3' 'mock-player runs new' --seed 1 --json";
    let compare = |flags: &str| stdout(&scratch.pegboard(&format!("{run} {flags}")).assert());
    for (depth, verdict) in [(5, "better"), (1, "worse")] {
        scratch.write("new", format!("mock-player searches {depth}"));
        compare("--journal j --games 10");
        let result = compare("--journal j");
        assert_eq!(result, compare(""));
        let result = json_lines(&result).remove(0);
        assert_eq!(result["verdict"], verdict);
        let counted: u64 =
            ["wins", "draws", "losses"].iter().flat_map(|key| result[key].as_u64()).sum();
        assert_eq!(result["games"], counted / 2);
        let journal = scratch.read("j");
        compare("--journal j");
        assert_eq!(scratch.read("j"), journal);
    }
}

/// The journals were begun by release 2, with three games of the league and one of the knockout.
#[test]
fn an_older_journal_goes_on_as_it_began() {
    let scratch = Scratch::copy_of("tests/cases/journal-1");
    let players = "--player a=builtin:first --player b=builtin:first";
    let run = format!("match connect-four {players} --games 5 --journal begun-league.jsonl");
    scratch.pegboard(&format!("{run} --opening 4")).assert().code(2).stderr(contains("opening"));
    scratch.pegboard(&run).assert().success().stderr(contains("--opening"));
    assert_eq!(games(&scratch, "begun-league.jsonl").len(), 10);
    assert!(!scratch.read("begun-league.jsonl").contains("opening"));

    let run =
        format!("match connect-four {players} --format knockout --journal begun-knockout.jsonl");
    assert_eq!(json_of(&mut scratch.pegboard(&run))["winners"], json!([["a", "b"]]));
    assert_eq!(games(&scratch, "begun-knockout.jsonl").len(), 2);
}
