//! `builtin:mcts-N`

use predicates::str::contains;
use serde_json::json;

use super::*;

const OPEN_RACE: &str = r#"{"open":true,"ejects":true}"#;

#[test]
fn more_playouts_win_connect_four() {
    let players = "--player builtin:mcts-1000 --player builtin:mcts-100 --player builtin:mcts-10";
    let run = format!("match connect-four --games 25 --seed 1 {players}");
    let standings = json_of(&mut pegboard(&run));
    for (stronger, weaker) in [("mcts-1000", "mcts-100"), ("mcts-100", "mcts-10")] {
        let wins = row(&standings, stronger)["against"][weaker]["wins"].as_u64().unwrap();
        assert!(wins >= 35, "{stronger} won {wins} of 50 against {weaker}");
    }
}

/// Whoever can leave a multiple of 4 sticks wins, and loses the win with any other move.
#[test]
fn it_wins_every_nim_that_can_be_won() {
    let Some(scratch) = with_games() else { return };
    for heap in 1..=10 {
        let players = "--player a=builtin:mcts-1000 --player b=builtin:mcts-1000";
        let run = format!("match 'program:python3 nim.py' --rule heap={heap} --games 1 {players}");
        scratch.pegboard(&format!("{run} --seed 1 --journal j{heap}")).assert().success();
        for game in games_in(&scratch, &format!("j{heap}")) {
            let mut left = heap;
            for (_, take) in moves_in(&game, "take") {
                assert!(left % 4 == 0 || take == left % 4, "it took {take} of {left}");
                left -= take;
            }
            assert_eq!(left, 0);
        }
    }
}

#[test]
fn a_seed_gives_the_same_moves_with_any_number_of_jobs() {
    let Some(scratch) = with_games() else { return };
    let players = "--player builtin:mcts-20 --player builtin:mcts-5";
    for game in ["connect-four", "'program:python3 hex.py' --rule size=4"] {
        let [alone, shared] = [1, 3].map(|jobs| {
            let _ = fs::remove_file(scratch.path("j"));
            let run =
                format!("match {game} --games 3 --seed 1 --jobs {jobs} --journal j {players}");
            scratch.pegboard(&run).assert().success();
            games_in(&scratch, "j")
        });
        assert_eq!(alone.len(), 6);
        assert_eq!(alone, shared, "{game}");
    }
}

#[test]
fn each_seat_seeks_what_the_game_is_ranked_by() {
    let Some(scratch) = with_games() else { return };
    for (description, seats, best) in [
        (json!({}), 2, "keep"),
        (json!({ "better": "lower" }), 3, "share"),
        (json!({ "rank_by": "score" }), 2, "share"),
        (json!({ "rank_by": "score", "better": "lower", "forfeit_score": 99 }), 3, "keep"),
        (json!({}), 1, "share"),
        (json!({ "better": "lower", "forfeit_score": 99 }), 1, "keep"),
    ] {
        let _ = fs::remove_file(scratch.path("j"));
        let mut run = scratch.pegboard("match --games 1 --seed 1 --journal j");
        run.arg(format!("program:python3 gifts.py '{description}'"));
        run.args(["--seats", &seats.to_string()]);
        for seat in 0..seats {
            run.args(["--player", &format!("p{seat}=builtin:mcts-500")]);
        }
        run.assert().success();
        let game = &games_in(&scratch, "j")[0];
        let moves = game["moves"].as_array().unwrap();
        assert_eq!(moves.len(), 2 * seats);
        assert!(moves.iter().all(|event| event["played"] == json!({ best: true })), "{game}");
    }
}

/// Once two are left in a race to 12 in steps of 1 or 2, whoever reaches a multiple of 3 wins.
#[test]
fn it_plays_on_at_a_table_of_three_after_an_ejection() {
    let Some(scratch) = with_games() else { return };
    let players =
        "--player builtin:mcts-1000 --player builtin:random --player 'mock-player gives-up'";
    let run = format!(
        "match 'program:python3 race.py sound' --seats 3 --rule goal=12 --opening 1 --games 2 \
         --seed 1 --journal j {players}"
    );
    scratch.pegboard(&run).env("GAME", OPEN_RACE).assert().success();
    let mut checked = 0;
    for game in games_in(&scratch, "j") {
        let (mut total, mut are_two_left) = (0, false);
        for event in game["moves"].as_array().unwrap() {
            let step = event["played"]["step"].as_u64().unwrap_or(0);
            let player = &game["players"][event["seat"].as_u64().unwrap() as usize];
            if event.get("ejected").is_some() {
                assert_eq!(player, "mock-player");
                are_two_left = true;
            }
            if are_two_left && player == "mcts-1000" && total % 3 != 0 && total < 11 {
                assert_eq!((total + step) % 3, 0, "{game}");
                checked += 1;
            }
            total += step;
        }
    }
    assert!(checked >= 4, "only {checked} moves were checked");
}

#[test]
fn a_playout_that_would_never_end_is_a_draw() {
    let Some(scratch) = with_games() else { return };
    let run = "match 'program:python3 race.py never-ends' --games 1 --seed 1 --journal j \
               --player builtin:mcts-2 --player 'mock-player gives-up'";
    scratch.pegboard(run).env("GAME", OPEN_RACE).assert().success();
    let first_move = &games_in(&scratch, "j")[0]["moves"][0];
    assert_eq!(first_move["note"], "2 playouts; expects 50% of the points");
}

#[test]
fn a_program_that_fails_in_a_search_stops_the_run_and_costs_no_player() {
    let Some(scratch) = with_games() else { return };
    for (quirk, words) in [
        ("breaks-later", "out of luck"),
        ("refuses", "in a search, it refused"),
        ("ignores-seed", "led to another position"),
        ("answers {}", "missing field `type`"),
    ] {
        let run = format!(
            "match 'program:python3 race.py {quirk}' --games 1 --jobs 1 --seed 1 --journal j \
             --player a=builtin:mcts-50 --player b=builtin:mcts-50"
        );
        let _ = fs::remove_file(scratch.path("j"));
        let run = scratch.pegboard(&run).env("GAME", OPEN_RACE).assert().failure();
        run.stderr(contains("no player is to blame")).stderr(contains(words));
        assert_eq!(games_in(&scratch, "j"), Vec::<Value>::new());
    }
}

#[test]
fn it_is_refused_where_it_cannot_play() {
    let against = "--player builtin:first --player";
    for (command, words) in [
        (format!("match scrabble {against} builtin:mcts-10"), "would see any secrets"),
        ("match wordle --player builtin:mcts".to_owned(), "would see any secrets"),
        (format!("match connect-four {against} builtin:mcts-0"), "from 1 to 1000000"),
        (format!("match connect-four {against} builtin:mcts-1000001"), "from 1 to 1000000"),
        (format!("match connect-four {against} builtin:mcts-N"), "as in `mcts-100`"),
        (format!("match connect-four {against} builtin:best"), "first or mcts-N"),
        ("bot mcts-10".to_owned(), "a subprocess does not have"),
        ("check connect-four --player builtin:mcts".to_owned(), "a subprocess does not have"),
    ] {
        pegboard(&command).assert().failure().stderr(contains(words));
    }
    let Some(scratch) = with_games() else { return };
    let closed = format!("match 'program:python3 race.py sound' {against} builtin:mcts");
    scratch.pegboard(&closed).assert().failure().stderr(contains("would see any secrets"));
}

#[test]
#[cfg(unix)]
fn a_signal_stops_a_long_search() {
    let Some(scratch) = with_games() else { return };
    for game in ["connect-four", "'program:python3 hex.py'"] {
        let _ = fs::remove_file(scratch.path("j"));
        let players = "--player a=builtin:mcts-1000000 --player b=builtin:mcts-1000000";
        let referee = scratch.start(&format!("match {game} --games 1000 --journal j {players}"));
        wait_until("the header is written", || scratch.read("j").ends_with('\n'));
        referee.signal(rustix::process::Signal::INT);
        assert_eq!(referee.wait().code(), Some(130));
    }
}
