//! The example assignment for a search course.

use std::fs;

use predicates::str::contains;

use crate::setup::*;

#[test]
fn its_rules_are_those_of_the_example_game() {
    let read = |path| fs::read_to_string(format!("{ROOT}/examples/{path}/othello.py")).unwrap();
    assert!(read("games") == read("othello-class/course"), "copy the one over the other");
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn stronger_players_get_more_marks_and_a_crash_can_be_repeated_from_any_folder() {
    if !(has("python3") && has_sandbox()) {
        return;
    }
    let (course, elsewhere) = (Scratch::copy_of("examples/othello-class"), Scratch::new());
    // It would have a fault if it were not sandboxed, or if its print were taken for a move.
    let fay = course.read("handed-in/fay/player.py");
    let probe = "import contextlib\nprint('{')\nwith contextlib.suppress(PermissionError):\n    \
        open('../hal/player.py')\n    raise SystemExit\n";
    course.write("handed-in/fay/player.py", format!("{probe}{fay}"));

    let mut grade = elsewhere.pegboard("grade --games 2 --seed 1 --jobs 2 --feedback .");
    let grades = json_of(grade.arg(course.path("class.toml")));
    let entrants = grades["entrants"].as_array().unwrap();
    let [fay, gus, hal, ivy] = [0, 1, 2, 3].map(|at| entrants[at]["points"].as_f64().unwrap());
    assert!(ivy < fay && fay < gus && gus < hal, "{grades}");
    assert_eq!(entrants[0]["marks"][0]["points"], 10);

    let page = elsewhere.read("ivy.txt");
    let again = page.lines().find_map(|line| line.trim().strip_prefix("again:")).unwrap();
    shell(again).current_dir(elsewhere.dir()).assert().failure().stderr(contains("in worst_lead"));

    // A student has no command of their own, and has the course's files somewhere else.
    let root = course.dir().canonicalize().unwrap();
    assert!(page.contains(&format!("your copy of the assignment for {}.\n", root.display())));
    let check = page.lines().find_map(|line| line.split_once("protocol: pegboard ")).unwrap().1;
    let check = check.replace("ASSIGNMENT", "class").replace("YOUR-FOLDER", "handed-in/gus");
    course.pegboard(&check).assert().success();
}
