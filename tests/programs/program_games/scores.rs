//! Tables that are ranked by score.

use serde_json::{Value, json};

use super::*;

/// Each seat gives a gift once. A `GAME` variable changes its description.
const GIFTS: &str = r#"
import json, os, sys
game = {"type": "game", "name": "gifts", "seats": [2], "rank_by": "score", "forfeit_score": 0}
game.update(json.loads(os.environ.get("GAME", "{}")))
for line in sys.stdin:
    message = json.loads(line)
    gifts = gifts + [message["move"]["gift"]] if message["type"] == "move" else []
    legal = [{"gift": gift} for gift in (0, 1, 2)]
    answer = {"type": "turn", "seat": len(gifts), "view": {}, "legal": legal}
    if message["type"] == "describe":
        answer = game
    elif len(gifts) == 2:
        answer = {"type": "over", "scores": [sum(gifts) * game.get("rules", {}).get("unit", 1)] * 2}
    print(json.dumps({**answer, "id": message["id"]}), flush=True)
"#;
const GAME: &str = "'program:python3 gifts.py'";

fn with_gifts() -> Option<Scratch> {
    let scratch = with_quirky_game()?;
    scratch.write("gifts.py", GIFTS);
    Some(scratch)
}

fn giver(name: &str, gift: u32) -> String {
    sender(name, &[&format!("\"gift\":{gift}")])
}

/// `quits` gives 2 in every other game that a process plays, and forfeits the rest.
#[test]
fn a_mean_is_of_the_means_against_each_and_leaves_a_victims_games_out() {
    let Some(scratch) = with_gifts() else { return };
    let quits = sender("quits", &["\"gift\":2", "\"gift\":9"]);
    let players = format!("{} {} {quits}", giver("one", 1), giver("none", 0));
    let run = format!("match {GAME} --games 4 --max-faults none {players} --journal j");
    let standings = json_of(&mut scratch.pegboard(&run));
    let figures =
        |name| ["games", "total_score", "mean"].map(|field| row(&standings, name)[field].clone());
    assert_eq!(figures("one"), [json!(12), json!(8 + 4 * 3), json!(2.0)]);
    assert_eq!(figures("quits"), [json!(16), json!(4 * 3 + 4 * 2), json!(1.25)]);
    assert_eq!(json_of(&mut scratch.pegboard("report j --csv csv --html html")), standings);
    assert!(scratch.read("csv").contains("games,total_score,mean,"));
    assert_eq!(
        json_of(&mut scratch.pegboard("report j --public"))["standings"],
        standings["standings"]
    );
}

#[test]
fn quitting_never_pays() {
    let Some(scratch) = with_gifts() else { return };
    for (description, complaint) in [
        (json!({ "forfeit_score": null }), "needs a `forfeit_score`"),
        (json!({ "forfeit_score": 5 }), "worse than the `forfeit_score` of 5"),
        (json!({ "forfeit_score": -1, "better": "lower" }), "worse than the `forfeit_score` of -1"),
        (json!({ "rank_by": "luck" }), "`rank_by`"),
    ] {
        let mut run = scratch.pegboard(&format!("match {GAME} {BUILT_INS}"));
        assert_tells(
            &stderr(&run.env("GAME", description.to_string()).assert().code(2)),
            &[complaint],
        );
    }
}

/// The two at a table always score the same, so only their means can tell them apart.
#[test]
fn compare_and_marks_tell_who_cooperates_better() {
    let Some(scratch) = with_gifts() else { return };
    let [stingy, generous] = [0, 2].map(|gift| format!(r#"python3 sends.py '"gift":{gift}'"#));
    let compare = |old: &str, new: &str, unit: f64| {
        let mut run = scratch.pegboard(&format!("compare {GAME} --json"));
        let run =
            run.args([old, new]).env("GAME", json!({ "rules": { "unit": unit } }).to_string());
        let result: Value = serde_json::from_str(&stdout(&run.assert())).unwrap();
        (result["verdict"].clone(), result["difference"].clone())
    };
    assert_eq!(compare(&stingy, &generous, 1.0), (json!("better"), json!(2.0)));
    assert_eq!(compare(&generous, &stingy, 0.0001), (json!("worse"), json!(-0.0002)));

    let file = format!(
        "game = {GAME}\ngames = 6\nbaseline = 'mean=builtin:first'
        mark = [
            {{ name = 'beats', points = 1, beats = 'mean' }},
            {{ name = 'scale', points = 10, scale = [0, 5], against = 'mean' }},
        ]"
    );
    let mut grade = scratch.write("t.toml", file).pegboard("grade t.toml --player");
    let grades = json_of(grade.arg(&generous));
    assert_eq!(grades["entrants"].as_array().unwrap().len(), 1);
    assert_eq!(grades["entrants"][0]["points"], 1 + 4);
}

#[test]
fn a_baselines_faults_cost_its_opponents_nothing_unless_they_are_so_many_that_nobody_is_graded() {
    let Some(scratch) = with_gifts() else { return };
    let grade = |gifts: &[u32]| {
        let moves =
            Vec::from_iter(gifts.iter().map(|gift| format!(r#"'"gift":{gift}'"#))).join(", ");
        let file = format!(
            "game = {GAME}\ngames = 8\nmark = {{ name = 'm', points = 1, mean-over = 0 }}
            [[player]]\nname = 'base'\nbaseline = true\ncommand = ['python3', 'sends.py', {moves}]"
        );
        scratch.write("t.toml", file).pegboard("grade t.toml --player builtin:random").assert()
    };
    grade(&[1]).success();
    assert_tells(&stderr(&grade(&[9]).code(2)), &["a baseline is broken"]);

    let flaky = r#"python3 sends.py '"gift":1' '"gift":1' '"gift":9'"#;
    let run = scratch
        .pegboard(&format!("compare {GAME} --games 30 --json"))
        .args([flaky, flaky])
        .assert();
    let result = json_lines(&stdout(&run)).remove(0);
    assert_eq!(result["games"], 30);
    assert!(result["wins"].as_u64() > Some(0) && result["losses"].as_u64() > Some(0), "{result}");
}

#[test]
fn a_baseline_that_fails_against_one_student_alone_earns_that_student_no_zero() {
    let Some(scratch) = with_gifts() else { return };
    // Only a gift of 2 makes the game go on for two more moves, of which the baseline's is illegal.
    scratch.write(
        "gifts.py",
        GIFTS
            .replace("len(gifts) == 2", "len(gifts) == 2 + 2 * (2 in gifts)")
            .replace("\"seat\": len(gifts)", "\"seat\": len(gifts) % 2"),
    );
    let player = |name: &str, gifts: &str| {
        format!("[[player]]\nname = '{name}'\ncommand = ['python3', 'sends.py', {gifts}]\n")
    };
    let [none, one, two, illegal] = [0, 1, 2, 9].map(|gift| format!(r#"'"gift":{gift}'"#));
    let file = [
        format!(
            "game = {GAME}\ngames = 2\nmark = {{ name = 'm', points = 1, faults-at-most = 0 }}\n"
        ),
        player("ann", &none),
        player("ben", &one),
        player("cam", &two),
        player("base", &format!("{one}, {illegal}")) + "baseline = true",
    ];
    let run = scratch.write("t.toml", file.concat()).pegboard("grade t.toml").assert();
    assert_tells(&stderr(&run.code(2)), &["a baseline is broken", "in all with one player"]);
}
