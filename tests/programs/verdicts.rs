//! A run claims no more than its games show.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

/// Most faults of `clumsy` are at tables with `worse`. They do not count once `worse` is out.
fn league() -> String {
    let players = "--player clumsy=builtin:first-s --player 'worse=mock-player exits-at-once 1' \
        --player builtin:second-s --player builtin:third-s";
    format!("match tsuro --games 6 --seed 1 --max-faults MAX {players}")
}

#[test]
fn a_shard_disqualifies_nobody_whom_the_whole_run_keeps() {
    let scratch = Scratch::new();
    let mut has_kept_a_player_at_fault = false;
    for max_faults in 1..=12 {
        let run = league().replace("MAX", &max_faults.to_string());
        let whole = json_of(&mut pegboard(&run));
        let is_out = |name: &Value| whole["cheaters"].as_array().unwrap().contains(name);
        has_kept_a_player_at_fault |= !is_out(&json!("clumsy"));
        for shard in 1..=2 {
            let flags = format!("--shard {shard}/2 --journal {max_faults}-{shard}");
            let part = json_of(&mut scratch.pegboard(&format!("{run} {flags}")));
            assert!(part["cheaters"].as_array().into_iter().flatten().all(is_out), "{part}");
            assert!(part["winners"].is_null() || part == whole, "{part}");
        }
        let joined =
            json_of(&mut scratch.pegboard(&format!("report {max_faults}-2 {max_faults}-1")));
        assert_eq!(joined, whole);
    }
    assert!(has_kept_a_player_at_fault);
}

#[test]
fn a_partial_run_ranks_nobody_and_lists_every_missing_deal() {
    let scratch = Scratch::new();
    let run = "match connect-four --games 24 --seed 1 --player a=builtin:first --player b=./absent";
    let mut journals = String::new();
    for shard in (2..=24).step_by(2) {
        scratch.pegboard(&format!("{run} --shard {shard}/24 --journal {shard}")).assert().success();
        journals += &format!(" {shard}");
    }
    let text = stdout(&scratch.pegboard(&format!("report {journals} --csv c")).assert().success());
    for deal in (1..24).step_by(2) {
        assert!(text.contains(&format!("Missing: deal {deal}, for a and b\n")), "{text}");
    }
    assert!(scratch.read("c").contains("\na,incomplete,,"), "{}", scratch.read("c"));
}

#[test]
fn each_gap_names_only_its_own_players_in_a_knockout_too() {
    let scratch = Scratch::new();
    let players = ["a", "b", "c"].map(|name| format!(" --player {name}=builtin:first")).concat();
    let missing_without = |flags: &str, lost_lines: &[usize]| {
        let _ = std::fs::remove_file(scratch.path("j"));
        json_of(
            &mut scratch.pegboard(&format!("match connect-four {players} {flags} --journal j")),
        );
        let journal = scratch.read("j");
        let lines = journal.lines().enumerate().filter(|(index, _)| !lost_lines.contains(index));
        scratch.write("j", lines.map(|(_, line)| format!("{line}\n")).collect::<String>());
        json_of(&mut scratch.pegboard("report j"))["missing"].clone()
    };
    assert_eq!(
        missing_without("--games 3", &[1, 18]),
        json!([{ "deals": [1, 1], "players": ["a", "b"] }, { "deals": [3, 3], "players": ["b", "c"] }])
    );
    assert_eq!(
        missing_without("--format knockout", &[2]),
        json!([{ "deals": [1, 1], "players": ["a", "b"] }])
    );
}

#[test]
fn a_knockout_warns_when_its_winners_have_beaten_nobody() {
    let scratch = Scratch::new();
    let good = " --player builtin:first-consistent".repeat(2);
    let idle = " --player 'mock-player honest'";
    let run =
        format!("match mastermind --format knockout --secret 3456 {good} {idle} {good} {idle}");
    let warning = "round 1 eliminated nobody, so all its 6 players win jointly";
    scratch.pegboard(&format!("{run} --journal j")).assert().success().stderr(contains(warning));
    let standings = json_of(&mut scratch.pegboard("report j --html page"));
    assert_eq!(standings["winners"][0].as_array().unwrap().len(), 6);
    assert!(scratch.read("page").contains(warning));

    let too_few = "match tsuro --format knockout --player ghost=./absent --player b=builtin:first";
    pegboard(too_few).assert().success().stderr(contains("b and ghost won without playing a game"));
    let decided = format!("match mastermind --format knockout --secret 3456 {good} {idle}");
    pegboard(&decided).assert().success().stderr(contains("warning").not());
}

/// With one peg and three colours, one player needs 1, 2 and 3 guesses, and the other 1, 4 and 4.
/// The leads 0, 2 and 1 have a mean of 1, and a margin of 4.303 / sqrt(3). No lead can be over 3.
#[test]
fn a_lead_shows_its_paired_difference() {
    let command = "match mastermind --pegs 1 --colors 3 --max-guesses 3 --all-secrets \
                   --player a=builtin:first-consistent --player 'b=mock-player honest 1'";
    let expected = serde_json::json!([
        { "first": "a", "next": "b", "differ": false, "difference": 1.0, "interval": [-1.484, 3.0] }
    ]);
    assert_eq!(json_of(&mut pegboard(command))["neighbours"], expected);
    assert!(stdout(&pegboard(command).assert()).contains("unsure 1.000 ± 2.484"));
}

/// One bot errs once before each of its 3 guesses. The other errs twice, and only the first is forgiven.
#[test]
fn forgiven_errors_are_counted() {
    let scratch = Scratch::new();
    let players = mock_player("needs-a-retry") + &mock_player("guesses-badly");
    let command = format!("match mastermind --secret 2222 --max-guesses 3 --retries 1 {players}");
    let standings = json_of(scratch.pegboard(&command).args(["--journal", "j"]));
    assert_eq!(row(&standings, "needs-a-retry")["forgiven"], 3);
    assert_eq!(row(&standings, "guesses-badly")["forgiven"], 1);
    assert_eq!(json_of(&mut scratch.pegboard("report j --csv csv --feedback pages")), standings);
    assert!(scratch.read("csv").ends_with(",3\n"));
    assert!(scratch.read("pages/guesses-badly.txt").contains("1 illegal, 1 forgiven error"));
}

#[test]
fn players_that_get_the_same_name_are_told_apart() {
    let players =
        "--player 'mock-player honest 1122' --player 'mock-player honest' --player builtin:random";
    let said =
        stderr(&pegboard(&format!("match mastermind --seed 1 {players}")).assert().success());
    let names = "mock-player is mock-player honest 1122\nmock-player-2 is mock-player honest\n";
    assert_eq!(said, format!("seed: 1\n{names}"));
}

/// The bot crashes in every game, after one legal move.
#[test]
fn a_share_of_the_games_may_be_the_limit_on_faults() {
    let scratch = Scratch::new();
    let command = "match mastermind --games 40 --seed 1 --max-faults 10% --journal j";
    let standings =
        json_of(&mut scratch.pegboard(&(command.to_owned() + &mock_player("crashes-later"))));
    assert_eq!(standings["cheaters"][0], "crashes-later");
    assert_eq!(scratch.read("j").matches(r#"{"type":"game""#).count(), 4);
    assert_eq!(json_of(&mut scratch.pegboard("report j")), standings);
}

#[test]
fn a_few_equal_leads_are_unsure_and_show_no_margin() {
    // Both secrets of this seed are 1, so only the first player finds them.
    let players = "--player builtin:first-consistent --player 'mock-player honest 2'";
    let rules = "--pegs 1 --colors 2 --max-guesses 1 --seed 1";
    let run = pegboard(&format!("match mastermind {rules} --games 2 {players}")).assert().success();
    let table = stdout(&run);
    assert!(table.contains("unsure 1.000") && !table.contains('±'), "{table}");
}
