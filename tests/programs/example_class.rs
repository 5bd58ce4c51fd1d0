//! The scripts around the example assignment.

use assert_cmd::assert::Assert;
use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

/// Builds write into the students' folders, so each test has a copy in `class`.
fn with_class() -> Scratch {
    let scratch = Scratch::new();
    run(&scratch, &format!("cp -r '{ROOT}/examples/class' .")).success();
    scratch
}

fn run(scratch: &Scratch, script: &str) -> Assert {
    shell(script).current_dir(scratch.dir()).assert()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_gnu_parallel_example_gives_the_standings_of_one_run() {
    if has("parallel") && has("python3") && has("cc") && has("javac") {
        let scratch = with_class();
        let script = format!("sh '{ROOT}/examples/cluster/parallel.sh' class/class.toml 3");
        run(&scratch, &script).success().stdout(contains("simple"));
        run(&scratch, "find shards -perm /077 | grep -c .").stdout("0\n");
        let whole = "tournament class/class.toml --no-build --seed-file shards/seed";
        let joined = "report shards/1.jsonl shards/2.jsonl shards/3.jsonl";
        assert_eq!(json_of(&mut scratch.pegboard(joined)), json_of(&mut scratch.pegboard(whole)));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn the_autograder_writes_results_whatever_happens() {
    if !(has("cc") && has_sandbox()) {
        return;
    }
    let scratch = with_class();
    let results = |setup: &str| -> Value {
        run(&scratch, &format!("{setup}; AUTOGRADER=. class/gradescope/run_autograder"));
        serde_json::from_str(&scratch.read("results/results.json")).unwrap()
    };
    let good = results(
        "mkdir source results; cp class/class.toml source; cp -r class/handed-in/ben submission",
    );
    let scores = good["tests"].as_array().unwrap().iter().map(|test| &test["score"]);
    assert_eq!(Vec::from_iter(scores)[..4], [20, 20, 30, 20]);

    let broken = results("echo 'int main(' >submission/bot.c");
    assert_eq!((&broken["score"], &broken["tests"][0]["status"]), (&json!(0), &json!("failed")));
    assert!(broken["output"].as_str().unwrap().contains("its build failed"));
    assert!(results("rm source/class.toml")["output"].as_str().unwrap().contains("could not run"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_canvas_download_is_sorted_into_folders_that_the_roster_finds() {
    if !has("python3") {
        return;
    }
    let scratch = with_class();
    let make_download = r#"
import io, zipfile
def pack(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()
bot = open("class/handed-in/ann/bot.py").read()
open("download.zip", "wb").write(pack({
    "a_LATE_1001_678900_bot.py": "an older one",
    "a_LATE_1001_678901_bot-1.py": bot,
    "a_LATE_1001_678902_my_2_notes.txt": "",
    "b-b_1002_7_Bot-2.ZIP": pack({"hw/": "", "hw/src/bot.py": bot, "hw/src/lib/x": "", "__MACOSX/hw": ""}),
    "c_1003_8_bot.zip": pack({"../../escaped": ""}),
    "d_1004_9_bot.zip": "not a zip",
    "stray.txt": "",
}))"#;
    scratch.write("make.py", make_download);
    let sort = "python3 make.py; rm -r class/handed-in; python3 class/sort_canvas.py download.zip class/handed-in";
    let sorted = run(&scratch, sort).success().stdout("a_1001 (late)\nb-b_1002\nc_1003\nd_1004\n");
    assert_eq!(stderr(&sorted).matches("skipped").count(), 3);
    run(&scratch, "find . -name escaped; cd class/handed-in; find . -type f | sort")
        .stdout("./a_1001/bot.py\n./a_1001/my_2_notes.txt\n./b-b_1002/bot.py\n./b-b_1002/lib/x\n");
    let standings = json_of(&mut scratch.pegboard("tournament class/class.toml --games 1"));
    assert_eq!([&row(&standings, "ann")["solved"], &row(&standings, "ben")["solved"]], [1, 1]);
}
