//! `--format gauntlet`: everybody meets the baselines, and nobody else.

use predicates::str::contains;
use serde_json::json;

use crate::setup::*;

const TSURO: &str =
    "match tsuro --games 4 --seed 2 --baseline x=builtin:second-s --baseline y=builtin:third-s";

#[test]
fn each_player_meets_each_baseline_on_every_deal_from_every_seat() {
    let scratch = Scratch::new();
    let players =
        "--player a=builtin:survivor --player 'b=pegboard bot random' --jobs 2 --journal j";
    let standings = json_of(&mut scratch.pegboard(&format!("{TSURO} {players}")));
    let mut played = Vec::new();
    let mut points = 0.0;
    for game in &json_lines(&scratch.read("j"))[1..] {
        let seats = Vec::from_iter(
            game["players"].as_array().unwrap().iter().flat_map(|name| name.as_str()),
        );
        played.push(format!("{} {}", game["deal"], seats.concat()));
        let ranks: Vec<Vec<usize>> =
            serde_json::from_value(game["outcome"]["ranked"].clone()).unwrap();
        let rank = |seat| ranks.iter().position(|rank| rank.contains(&seat)).unwrap_or(9);
        if let Some(own) = seats.iter().position(|&name| name == "a") {
            for other in (0..3).filter(|&other| other != own) {
                points += f64::from(rank(other).cmp(&rank(own)) as i8 + 1) / 2.0;
            }
        }
    }
    let tables = "axx xax xxa ayy yay yya bxx xbx xxb byy yby yyb".split(' ');
    let mut expected =
        Vec::from_iter(tables.flat_map(|table| (0..4).map(move |deal| format!("{deal} {table}"))));
    expected.sort();
    played.sort();
    assert_eq!(played, expected);

    let own = row(&standings, "a");
    assert!((own["share"].as_f64().unwrap() - points / 48.0).abs() < 0.0006, "{own} {points}");
    assert_eq!((&own["games"], own.get("rating")), (&json!(24), None));
    assert_eq!(standings["standings"].as_array().unwrap().len(), 2);
    assert_eq!(json_of(&mut scratch.pegboard("report j --csv csv --html html")), standings);
    assert!(
        scratch.read("csv").contains("losses,share,")
            && scratch.read("csv").contains("x,baseline,")
    );
    assert!(scratch.read("html").contains("48 games"));
}

#[test]
fn late_players_redos_more_games_and_shards_give_the_standings_of_one_run() {
    let scratch = Scratch::new();
    let run = |flags: &str| json_of(&mut scratch.pegboard(&format!("{TSURO} {flags}")));
    let both = "--player late=builtin:survivor --player a=builtin:random";
    let whole = run(both);
    let with_broken = run("--player a=builtin:random --player late=./absent");
    assert_eq!(row(&with_broken, "a")["against"], row(&whole, "a")["against"]);

    let fewer = TSURO.replace("--games 4", "--games 3");
    json_of(&mut scratch.pegboard(&format!("{fewer} --player a=builtin:first --journal j")));
    assert_eq!(run(&format!("{both} --journal j --redo a")), whole);
    for shard in 1..=2 {
        run(&format!("{both} --journal s{shard} --shard {shard}/2"));
    }
    assert_eq!(json_of(&mut scratch.pegboard("report s1 s2")), whole);

    let other = format!("{TSURO} {both} --baseline builtin:first --journal j");
    scratch.pegboard(&other).assert().code(2).stderr(contains("the baseline setting"));
}

#[test]
fn redoing_faults_leaves_the_other_players_games_alone() {
    let scratch = Scratch::new();
    let command = "match connect-four --games 1 --baseline builtin:random --journal j \
                   --player a=builtin:first --player 'b=mock-player runs bot'";
    scratch.write("bot", "mock-player runs machine");
    scratch.write("machine", "mock-player crashes").pegboard(command).assert().success();
    scratch.write("machine", "pegboard bot first");
    let standings = json_of(scratch.pegboard(command).args(["--redo-faults", "crashed"]));
    assert_eq!(row(&standings, "b")["faults"], json!({}));
    assert_eq!(scratch.read("j").matches(r#"{"type":"game""#).count(), 6);
}

#[test]
fn it_warns_when_the_shares_mean_little() {
    let scratch = Scratch::new();
    let warnings = |baseline: &str| {
        let command = format!(
            "match connect-four --games 3 --opening 0 --seed 1 --player a=builtin:first --baseline {baseline}"
        );
        stderr(&scratch.pegboard(&command).assert().success())
    };
    assert!(
        warnings("builtin:first --journal j")
            .contains("every deal was the same game in a v first,")
    );
    scratch.pegboard("report j").assert().stderr(contains("the same game"));
    assert!(!warnings("builtin:random").contains("warning"));
    assert!(warnings("b=./absent").contains("the baseline `b` made a fault in 6 games"));
}

#[test]
fn a_table_game_needs_a_baseline_and_in_a_guessing_game_it_is_a_yardstick() {
    let command = "match tsuro --format gauntlet --player builtin:first";
    pegboard(command).assert().code(2).stderr(contains("name one with --baseline"));
    let league = "match mastermind --seed 1 --player builtin:random --player builtin:minimax";
    let gauntlet = league.replace("--player builtin:minimax", "--baseline builtin:minimax");
    assert_eq!(json_of(&mut pegboard(&gauntlet)), json_of(&mut pegboard(league)));
}
