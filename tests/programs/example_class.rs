//! The scripts around the example assignment.

use std::fs;

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::setup::*;

/// With a copy of the example in `class`.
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
    if has("parallel") && has("python3") && has("cc") && has("javac") && has_sandbox() {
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
fn the_gnu_parallel_example_gives_the_marks_of_one_run() {
    if !(has("parallel") && has("python3") && has("cc") && has("javac") && has_sandbox()) {
        return;
    }
    let scratch = with_class();
    // Nobody can tell which folder is cam's, and that must not stop the join.
    let prepare = "sed -i 's/^games = 40/games = 6/' class/class.toml; mkdir class/handed-in/1003";
    run(&scratch, prepare).success();
    let script = format!("sh '{ROOT}/examples/cluster/parallel.sh' grade class/class.toml 3");
    let joined = run(&scratch, &format!("{script} --csv joined.csv")).code(1);
    let whole = "grade class/class.toml --seed-file shards/seed --csv whole.csv";
    scratch.pegboard(whole).assert().code(1).stdout(stdout(&joined));
    let marks = scratch.read("joined.csv");
    assert!(marks.contains("ben,graded") && marks.contains("cam,unmatched"), "{marks}");
    assert_eq!(marks, scratch.read("whole.csv"));
}

/// Grades the folders in `in` by the example's languages, and sees that none makes a fault.
fn assert_all_play(scratch: &Scratch, count: usize) {
    let example = fs::read_to_string(format!("{ROOT}/examples/class/class.toml")).unwrap();
    let languages = &example[example.find("[[language]]").unwrap()..];
    let languages = languages.split("[[player]]").next().unwrap();
    let start = "game = 'mastermind'\ngames = 1\nsubmissions = 'in'\n";
    let mark = "[[mark]]\nname = 'plays'\npoints = 1\nfaults-at-most = 0";
    scratch.write("t.toml", format!("{start}{languages}{mark}"));
    let grades = json_of(scratch.pegboard("grade t.toml --jobs 2").env("LC_ALL", "C"));
    let entrants = grades["entrants"].as_array().unwrap();
    assert_eq!(entrants.len(), count);
    for entrant in entrants {
        assert_eq!(entrant["points"], 1, "{entrant}");
    }
}

fn handed_in(path: &str) -> String {
    fs::read_to_string(format!("{ROOT}/examples/class/handed-in/{path}")).unwrap()
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_bot_in_c_may_use_maths_and_several_files() {
    if !(has("cc") && has_sandbox()) {
        return;
    }
    let scratch = Scratch::new();
    let bot = handed_in("ben/bot.c").replace("return 1123;", "return opening(count);");
    let helper = "#include <math.h>\nint opening(int codes) { return 1116 + log(codes); }\n";
    let other_program = "int main(void) { return 1; }";
    scratch
        .write("in/linked/bot.c", format!("int opening(int);\n{bot}"))
        .write("in/linked/lib/opening.c", helper)
        .write("in/linked/test_opening.c", other_program)
        .write("in/linked/bot copy.c", other_program)
        .write("in/linked/._bot.c", [0, 5, 22, 7])
        .write("in/included/bot.c", format!("#include \"opening.c\"\n{bot}"))
        .write("in/included/opening.c", helper)
        .write("in/included/old.c", other_program);
    assert_all_play(&scratch, 2);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_bot_in_java_may_have_a_package_accents_and_several_files() {
    if !(has("javac") && has_sandbox()) {
        return;
    }
    let scratch = Scratch::new();
    let bot = handed_in("cam/Bot.java");
    let with_helper = bot.replace("left.size() / 2", "Half.of(left.size())");
    let helper = "class Half { static int of(int größe) { return größe / 2; } }";
    scratch
        .write("in/latin/Bot.java", [b"// caf\xe9\n", bot.as_bytes()].concat())
        .write("in/latin/Draft.java", "class Draft {")
        .write("in/flat/Bot.java", format!("// café\npackage edu.lab;\n{with_helper}"))
        .write("in/flat/Half.java", format!("package edu.lab; {helper}"))
        .write("in/flat/BotTest.java", "import org.junit.Test;")
        .write("in/nested/src/lab/Bot.java", format!("package lab;\n{with_helper}"))
        .write("in/nested/src/lab/Half.java", format!("package lab; {helper}"));
    assert_all_play(&scratch, 3);
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn canvas_files_get_back_their_owners_names_and_run_bits() {
    if !has("python3") {
        return;
    }
    let scratch = with_class();
    let make_download = r##"
import io, zipfile
packed = io.BytesIO()
with zipfile.ZipFile(packed, "w") as archive:
    for name, mode in [("start", 0o755), ("notes", 0o644)]:
        entry = zipfile.ZipInfo(name)
        entry.external_attr = mode << 16
        archive.writestr(entry, "")
with zipfile.ZipFile("download.zip", "w") as download:
    for name, content in {
        "a_11_7001_bot-0f8fad5b-d9cb-469f-a165-70867728950e.py": "'book-3.txt', 'words.txt'",
        "a_11_7002_book-3.txt": "",
        "a_11_7003_words-2.txt": "",
        "a_11_7004_Makefile-1": "",
        "a_11_7005_table-1.tar.gz": "",
        "b_12_7006_work.zip": packed.getvalue(),
        "b_12_7007_go-1.sh": "#!/bin/sh",
        "c_13_7008_20240101_log.txt": "",
        "pair_2_14_7009_bot.py": "",
        "pair_3_LATE_15_7010_1_bot.py": "",
        "pair_4_16_text.html": "",
        "anon_x7KpQ_7011_bot-2.py": "",
        "LATE_anon_23456_7012_bot.py": "",
    }.items():
        download.writestr(name, content)"##;
    scratch.write("make.py", make_download);
    run(&scratch, "python3 make.py; python3 class/sort_canvas.py download.zip in")
        .success()
        .stdout("a_11\nanon_23456 (late)\nanon_x7KpQ\nb_12\nc_13\npair_2_14\npair_3_15 (late)\n");
    let found = |test| stdout(&run(&scratch, &format!("cd in; find * {test} | LC_ALL=C sort")));
    let files = "a_11/Makefile a_11/book-3.txt a_11/bot.py a_11/table-1.tar.gz a_11/table.tar.gz \
        a_11/words.txt anon_23456/bot.py anon_x7KpQ/bot.py b_12/go.sh b_12/notes b_12/start \
        c_13/20240101_log.txt pair_2_14/bot.py pair_3_15/1_bot.py ";
    assert_eq!(found("-type f"), files.replace(' ', "\n"));
    assert_eq!(found("-type f -perm -100"), "b_12/go.sh\nb_12/start\n");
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
    let standings =
        json_of(&mut scratch.pegboard("tournament class/class.toml --games 1 --no-sandbox"));
    assert_eq!([&row(&standings, "ann")["solved"], &row(&standings, "ben")["solved"]], [1, 1]);
}
