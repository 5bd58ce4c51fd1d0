//! What the author of a game is told: errors, `stress` and `xref`.

use super::*;

#[test]
fn a_wrong_line_is_shown_with_its_mistake_and_the_fix() {
    let Some(scratch) = with_quirky_game() else { return };
    let deep = format!(r#"{{"type":"turn","view":{}"#, "[".repeat(9999));
    for (line, words) in [
        (r#"{"type":"turn","seat":2,"view":{},"id":ID}"#, &["seat 2", "count from 0"][..]),
        (r#"{"type":"turn","seat":"0","view":{},"id":ID}"#, &["`seat`", "a whole number"]),
        (r#"{"type":"turn","seat":0,"state":{},"id":ID}"#, &["missing field `view`", "looks like"]),
        (r#"{"type":"turn","seat":0,"view":[1],"id":ID}"#, &["not an object"]),
        (r#"{"type":"turn","seat":0,"view":{"seats":1},"id":ID}"#, &["field `seats`", "rename"]),
        (r#"{"type":"turn","seat":0,"view":{},"legal":[1],"id":ID}"#, &["`legal` is `1`"]),
        (r#"{"type":"turn","seat":0,"view":{},"legal":[{"type":1}],"id":ID}"#, &["field `type`"]),
        (r#"{"type":"turn","seat":0,"view":{},"legal":[],"id":ID}"#, &["`legal` is empty"]),
        (r#"{"type":"turn","seat":0,"view":{},"picture":"|","id":ID}"#, &["`picture`", "an array"]),
        (r#"{"type":"over","scores":[1],"id":ID}"#, &["1 number for 2 seats"]),
        (r#"{"type":"over","scores":[true,false],"id":ID}"#, &["`scores[0]`", "a number"]),
        (r#"{"type":"over","scores":[NaN,0],"id":ID}"#, &["no NaN"]),
        (r#"{"type":"over","scores":[1,0]}"#, &["no `id`"]),
        (r#"{"type":"over","scores":[1,0],"id":1}"#, &["has `id` 1"]),
        (r#"{"type":"end","id":ID}"#, &["type `end`", "`turn`, `over` or `illegal`"]),
        ("{'type': 'over'}", &["json.dumps"]),
        (&deep, &["nests more than 64"]),
    ] {
        let game = quirky(&format!("answers {}", shell_words::quote(line)));
        let told = stderr(&scratch.pegboard(&format!("match {game} {BUILT_INS}")).assert().code(2));
        assert_tells(&told, words);
        assert_tells(
            &told,
            &[r#"asked:  {"type":"move""#, &format!("line:   {}", &line[..12]), "hint:"],
        );
    }
}

#[test]
fn a_wrong_description_or_command_is_refused() {
    let Some(scratch) = with_quirky_game() else { return };
    for (fields, words) in [
        (r#"{"name":"Wordle"}"#, "a built-in game"),
        (r#"{"name":"../x"}"#, "letters, digits"),
        (r#"{"seats":2}"#, "an array"),
        (r#"{"seats":[0]}"#, "from 1 to 16"),
        (r#"{"seats":[1]}"#, "needs a `forfeit_score`"),
        (r#"{"rules":{"$serde_json::private::RawValue":1}}"#, "rename it"),
        (r#"{"better":"less"}"#, "`lower` or `higher`"),
    ] {
        let mut run = scratch.pegboard(&format!("match {} {BUILT_INS}", quirky("none")));
        assert_tells(&stderr(&run.env("GAME", fields).assert().code(2)), &[words]);
    }
    for (game, words) in [
        ("program:game.py".to_owned(), "Name its interpreter first"),
        ("program:".to_owned(), "the command is empty"),
        ("game.py".to_owned(), "write 'program:python3 game.py'"),
        ("'program:python3 gone.py'".to_owned(), "No such file"),
        (quirky("none unlisted"), "does not list its `legal` moves"),
    ] {
        let run = scratch.pegboard(&format!("match {game} {BUILT_INS}")).assert();
        assert_tells(&stderr(&run.code(2)), &[words]);
    }
}

#[test]
fn debug_text_gets_one_warning() {
    let Some(scratch) = with_quirky_game() else { return };
    let run =
        scratch.pegboard(&format!("match {} --jobs 2 {BUILT_INS}", quirky("chatters"))).assert();
    let warning =
        "debug text on stdout, such as `thinking`; that was skipped, but send it to stderr";
    assert_eq!(stderr(&run.success()).matches(warning).count(), 1);
}

#[test]
fn stress_finds_each_flaw_and_says_how_to_repeat_it() {
    let Some(scratch) = with_quirky_game() else { return };
    let stress = |arguments: &str| {
        let mut run = scratch.pegboard(arguments);
        run.env("GAME", r#"{"ejects":true}"#).env_remove("PYTHONHASHSEED").assert()
    };
    for quirk in ["none", "none unlisted"] {
        let run = stress(&format!("stress {} --seed 1", quirky(quirk))).success();
        assert!(stdout(&run).ends_with("no invariant was broken\n"));
    }
    for (quirk, words) in [
        ("ignores-seed", "played again, a game with the same seed differs after 0 moves"),
        ("hashes", "played by another process"),
        ("refuses", "it refused a move that it had listed"),
        ("trusts unlisted", "crashed or hung on a junk move"),
        ("counts-refusals unlisted", "played without its refused moves"),
        ("chatters", "debug text"),
    ] {
        let told =
            stdout(&stress(&format!("stress {} --rule goal=8 --seed 1", quirky(quirk))).code(1));
        assert_tells(&told, &[words, "hint:"]);
        let again = told.lines().find_map(|line| line.strip_prefix("repeat it with: pegboard "));
        assert_tells(&stdout(&stress(again.unwrap()).code(1)), &[words]);
    }
    let told = stdout(&stress(&format!("stress {} --seats 2", quirky("never-ends"))).code(1));
    assert_tells(&told, &["has not ended after 100000 moves"]);
}

#[test]
fn xref_goes_on_after_a_case_that_breaks_the_program() {
    let Some(scratch) = with_quirky_game() else { return };
    let case = |steps: &[u8]| {
        let moves = steps.iter().map(|step| format!(r#"{{"type":"move","step":{step}}}"#));
        r#"{"type":"new-game","players":["you","you"]}"#.to_owned() + &moves.collect::<String>()
    };
    scratch.write("a-in.json", case(&[1, 2, 1])).write("b-in.json", case(&[2, 2, 2]));
    let run = |flags: &str, quirk: &str| {
        xref(&format!("{flags} --game {} .", quirky(quirk))).current_dir(scratch.dir()).assert()
    };
    run("--bless", "none").success();
    assert_tells(&scratch.read("b-out.json"), &[r#""outcome":"won","ranks":[[0],[1]]"#]);
    let told = stdout(&run("", "refuses").code(1));
    assert_tells(&told, &["a-in.json", "refused a move that it had listed", "1 passed, 1 failed"]);
}

#[test]
fn a_misspelt_field_gets_a_warning() {
    let Some(scratch) = with_quirky_game() else { return };
    let over = quirky(r#"answers '{"type":"over","scores":[1,0],"winner":0,"id":ID}'"#);
    for command in [
        format!("match {over} --games 1 {BUILT_INS}"),
        format!("stress {over} --games 1 --seats 2"),
    ] {
        let told = stderr(&scratch.pegboard(&command).assert().success());
        assert_tells(
            &told,
            &["`over` with the field `winner`", "scores, text, picture, boards and reason"],
        );
        let mut run = scratch.pegboard(&command);
        let told = stderr(&run.env("GAME", r#"{"lower_is_better":true}"#).assert().success());
        assert_tells(&told, &["`game` with the field `lower_is_better`", "better"]);
    }
}

#[test]
fn xref_without_the_program_leaves_its_cases_alone() {
    let Some(scratch) = with_quirky_game() else { return };
    scratch.write("a-in.json", r#"{"type":"new-game","players":["you","you"]}"#);
    let run = |flags: &str| xref(flags).current_dir(scratch.dir()).assert();
    run(&format!("--bless --game {} .", quirky("none"))).success();
    let recorded = scratch.read("a-out.json");
    assert_tells(&stderr(&run("--bless .").code(2)), &["with --game"]);
    assert_tells(&stdout(&run(".").code(1)), &["with --game"]);
    assert_eq!(scratch.read("a-out.json"), recorded);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn check_does_not_say_that_a_bot_without_a_turn_gave_up() {
    let scratch = Scratch::new();
    let game = r#"read -r _; echo '{"type":"game","name":"a","seats":[2],"id":1}'
        id=1
        while read -r _; do id=$((id + 1)); echo '{"type":"over","scores":[0,0],"id":'$id'}'; done"#;
    scratch.write("game.sh", game);
    let run = scratch.pegboard("check 'program:sh game.sh' --player 'pegboard bot first'").assert();
    assert_tells(&stdout(&run.code(1)), &["it never had a turn"]);
}
