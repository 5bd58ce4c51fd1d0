//! What a process can remember from one game to the next.

use std::collections::HashSet;
use std::path::Path;

use crate::setup::*;

/// Each process of this bot writes all that it hears to a file of its own.
const LISTENER: &str = "--player 'spy=mock-player listens first heard'";

/// For each process of the listener, the seeds of its games. A seed stands for one seat in one deal.
fn games_by_process(scratch: &Scratch) -> Vec<Vec<u64>> {
    let mut processes = Vec::new();
    for file in std::fs::read_dir(scratch.path("heard")).unwrap() {
        let heard = json_lines(&std::fs::read_to_string(file.unwrap().path()).unwrap());
        processes.push(heard.iter().filter_map(|line| line["seed"].as_u64()).collect());
    }
    processes
}

fn play(game: &str, flags: &str) -> Vec<Vec<u64>> {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("heard")).unwrap();
    let run = format!("match {game} --seed 1 --move-time none {LISTENER} {flags}");
    assert_eq!(json_of(&mut scratch.pegboard(&run)).get("cheaters"), None);
    games_by_process(&scratch)
}

#[test]
fn no_process_meets_a_deal_twice() {
    let rivals = |count| " --player builtin:first".repeat(count);
    // With one deal, no process may play a second game.
    for (game, flags, games) in [
        ("connect-four", rivals(2), 4),
        ("connect-four", " --player builtin:lookahead --format knockout".to_owned(), 2),
        ("tsuro", rivals(2), 3),
        ("tsuro", rivals(5), 3),
    ] {
        let processes = play(game, &format!("--games 1 {flags}"));
        assert!(processes.iter().all(|seeds| seeds.len() <= 1), "{game} {flags}: {processes:?}");
        assert_eq!(processes.concat().len(), games, "{game} {flags}");
    }
}

#[test]
fn a_process_keeps_its_seat_and_goes_on_to_later_deals() {
    let processes = play("connect-four", "--games 4 --player builtin:first --player builtin:first");
    // One for each seat against each of the two rivals.
    assert_eq!(processes.iter().map(Vec::len).collect::<Vec<_>>(), [4; 4]);
    assert!(processes.iter().all(|seeds| HashSet::<&u64>::from_iter(seeds).len() == 4));
}

#[test]
fn fresh_gives_every_game_a_new_process_and_a_new_folder() {
    let script = "mock-player uses-temporary-folder\nmock-player honest";
    let scratch = Scratch::new();
    let run = "match mastermind --games 3 --player 'a=mock-player runs bot' --journal j";
    let standings = json_of(scratch.write("bot", script).pegboard(run).arg("--fresh"));
    assert_eq!(row(&standings, "a")["faults"], serde_json::json!({}));
    let folders = scratch.read("folders");
    assert_eq!(HashSet::<&str>::from_iter(folders.lines()).len(), 3);
    assert!(folders.lines().all(|folder| !Path::new(folder).exists()));
    assert!(stderr(&scratch.pegboard(run).assert().code(2)).contains("the fresh setting"));
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no watchdog to remove it")]
fn a_killed_referee_leaves_no_folder() {
    let scratch = Scratch::new();
    scratch.write("bot.sh", r#"echo "$TMPDIR" >folder; exec mock-player hangs"#);
    let mut referee =
        scratch.start("match mastermind --fresh --move-time none --player 'sh bot.sh'");
    wait_until("the bot hangs", || scratch.noted_processes() == 2);
    let folder = scratch.read("folder");
    let folder = Path::new(folder.trim());
    assert!(folder.is_dir());
    referee.kill();
    wait_until("the watchdog has acted", || !folder.exists());
}
