//! Marks follow the files that are there, however a class's games were spread over runs and shards.

use std::collections::BTreeMap;
use std::fs;

use predicates::str::contains;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::copies::{BAD, GOOD, class, points};
use crate::setup::*;

const NAMES: [&str; 3] = ["ann", "bob", "cam"];
const GAMES: usize = 3;
const SOURCES: [&str; 4] =
    [GOOD, BAD, ". ../../library/play.sh", "[ $MOOD = good ] && exec mock-player honest"];
/// It rewrites a file that was handed in, and makes another.
const BUILD: &str = "cp src/deep/play built; date +%N >>stamp";

#[derive(Clone, Debug)]
enum Step {
    /// Hands in one of the [`SOURCES`], which may be the same again.
    HandIn(usize, usize),
    AddFile(usize),
    /// Changes what is in `.git`, and the files' times.
    Pull(usize),
    Withdraw(usize),
    SwitchLibrary,
    SwitchVariable,
    /// Ends a run once it has added this many lines to the journal.
    Kill(usize),
    Grade,
}

fn step() -> impl Strategy<Value = Step> {
    let student = || 0..NAMES.len();
    prop_oneof![
        4 => (student(), 0..SOURCES.len()).prop_map(|(student, source)| Step::HandIn(student, source)),
        1 => student().prop_map(Step::AddFile),
        1 => student().prop_map(Step::Pull),
        1 => student().prop_map(Step::Withdraw),
        1 => Just(Step::SwitchLibrary),
        1 => Just(Step::SwitchVariable),
        3 => (0..6_usize).prop_map(Step::Kill),
        3 => Just(Step::Grade),
    ]
}

/// All that a student's marks may depend on.
#[derive(Clone, Copy, PartialEq)]
struct Work {
    source: usize,
    extra_files: usize,
    is_library_good: bool,
    is_variable_good: bool,
}

struct Course {
    scratch: Scratch,
    /// Each student's source, and the number of its extra files.
    handed_in: BTreeMap<&'static str, (usize, usize)>,
    is_library_good: bool,
    is_variable_good: bool,
    /// The work that the last run found, and how many games there had been before a run first found it.
    seen: BTreeMap<&'static str, (Work, usize)>,
}

impl Course {
    fn new() -> Self {
        let scratch = class(
            &[("in/zed/bot.sh", GOOD)],
            "[defaults]\nread = ['library']\nenv = ['MOOD=good']",
        );
        scratch.write("library/play.sh", GOOD);
        let (handed_in, seen) = Default::default();
        Self { scratch, handed_in, is_library_good: true, is_variable_good: true, seen }
    }

    fn take(&mut self, step: &Step) {
        let scratch = &self.scratch;
        match *step {
            Step::HandIn(student, source) => self.hand_in(NAMES[student], source, 0),
            Step::AddFile(student) | Step::Pull(student) => {
                let Some(&(source, extra_files)) = self.handed_in.get(NAMES[student]) else {
                    return;
                };
                self.hand_in(
                    NAMES[student],
                    source,
                    extra_files + usize::from(matches!(step, Step::AddFile(_))),
                );
                self.scratch
                    .write(&format!("in/{}/.git/HEAD", NAMES[student]), self.scratch.read("j"));
            }
            Step::Withdraw(student) => self.withdraw(NAMES[student]),
            Step::SwitchLibrary => {
                self.is_library_good ^= true;
                scratch.write("library/play.sh", if self.is_library_good { GOOD } else { BAD });
            }
            Step::SwitchVariable => {
                self.is_variable_good ^= true;
                let [old, new] =
                    if self.is_variable_good { ["=bad", "=good"] } else { ["=good", "=bad"] };
                scratch.write("t.toml", scratch.read("t.toml").replace(old, new));
            }
            Step::Kill(lines) => self.kill_after(lines),
            Step::Grade => self.grade(),
        }
    }

    fn withdraw(&mut self, name: &str) {
        if self.handed_in.remove(name).is_some() {
            fs::remove_dir_all(self.scratch.path(&format!("in/{name}"))).unwrap();
        }
    }

    fn hand_in(&mut self, name: &'static str, source: usize, extra_files: usize) {
        self.withdraw(name);
        for (file, content) in
            [("make.sh", BUILD), ("stamp", ""), ("src/deep/play", SOURCES[source])]
        {
            self.scratch.write(&format!("in/{name}/{file}"), content);
        }
        for number in 0..extra_files {
            self.scratch.write(&format!("in/{name}/.data/{number}.log"), [0]);
        }
        self.handed_in.insert(name, (source, extra_files));
    }

    fn games_of(&self, name: &str) -> usize {
        self.scratch.read("j").matches(&format!(r#""players":["{name}"]"#)).count()
    }

    fn note_what_a_run_finds(&mut self) {
        let Self { is_library_good, is_variable_good, .. } = *self;
        self.seen.retain(|name, _| self.handed_in.contains_key(name));
        for (&name, &(source, extra_files)) in &self.handed_in {
            let work = Work { source, extra_files, is_library_good, is_variable_good };
            if self.seen.get(name).is_none_or(|(earlier, _)| *earlier != work) {
                self.seen.insert(name, (work, self.games_of(name)));
            }
        }
    }

    fn kill_after(&mut self, lines: usize) {
        self.note_what_a_run_finds();
        let line_count = || self.scratch.read("j").lines().count();
        let enough = line_count() + lines;
        let mut running = self.scratch.start("grade t.toml --journal j --jobs 2");
        wait_until("the run has got that far", || line_count() >= enough || running.has_ended());
        running.kill();
        running.wait();
    }

    fn grade(&mut self) {
        self.note_what_a_run_finds();
        let mut expected = json!({ "zed": 1 });
        for (&name, &(source, _)) in &self.handed_in {
            expected[name] =
                u8::from([true, false, self.is_library_good, self.is_variable_good][source]).into();
        }
        assert_eq!(points(&self.scratch, "--journal j"), expected);
        for (name, (_, games_before)) in &self.seen {
            assert!(self.games_of(name) <= games_before + GAMES, "{name} has played again");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..Default::default() })]

    #[test]
    fn the_marks_are_those_of_the_files_and_nobody_unchanged_plays_again(steps in prop::collection::vec(step(), 8..20)) {
        if has_sandbox() {
            let mut course = Course::new();
            steps.iter().chain(&[Step::Grade, Step::Grade]).for_each(|step| course.take(step));
        }
    }
}

const DUELS: &str = r#"game = "connect-four"
    games = 4
    seed = "s"
    sandbox = false
    submissions = "in"
    [[language]]
    file = "bot.sh"
    command = "sh bot.sh"
    [[mark]]
    name = "share"
    points = 100
    scale = [0, 1]
    [[mark]]
    name = "speaks"
    points = 1
    check = true
    [[baseline]]
    name = "wall"
    dir = "wall"
    command = "sh bot.sh"
"#;

fn duels() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("t.toml", DUELS).write("wall/bot.sh", "exec mock-player searches 1");
    for (name, depth) in [("ann", 1), ("bob", 2), ("cam", 3), ("dee", 4)] {
        scratch.write(&format!("in/{name}/bot.sh"), format!("exec mock-player searches {depth}"));
    }
    scratch.write("in/eve/bot.sh", BAD).write("in/fay/notes", "");
    scratch
}

fn live_games(scratch: &Scratch) -> Value {
    json_of(&mut scratch.pegboard("report j"))["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["games"].clone())
        .collect()
}

#[test]
fn a_change_to_the_baselines_has_everybody_play_again() {
    let scratch = duels();
    fs::remove_dir_all(scratch.path("in/eve")).unwrap();
    points(&scratch, "--journal j");
    let games = || scratch.read("j").matches(r#""type":"game""#).count();
    assert_eq!(games(), 32);
    scratch.write("wall/weights.bin", [0]);
    points(&scratch, "--journal j");
    assert_eq!((games(), live_games(&scratch)), (64, json!([8, 8, 8, 8])));
    scratch.write("t.toml", DUELS.to_owned() + "[[baseline]]\ncommand = 'builtin:random'");
    points(&scratch, "--journal j");
    assert_eq!((games(), live_games(&scratch)), (128, json!([16, 16, 16, 16])));
}

#[test]
fn shards_give_the_marks_of_one_run() {
    let scratch = duels();
    let whole = json_of(&mut scratch.pegboard("grade t.toml --csv whole.csv"));
    let shard =
        |number: u8| points(&scratch, &format!("--shard {number}/3 --journal {number}.jsonl"));
    let names = |shard: Value| Vec::from_iter(shard.as_object().unwrap().keys().cloned()).join(" ");
    assert_eq!([1, 2, 3].map(shard).map(names), ["ann dee", "bob eve", "cam fay"]);
    let join = "grade t.toml --journal 1.jsonl --journal 2.jsonl";
    assert_eq!(
        json_of(&mut scratch.pegboard(&format!("{join} --journal 3.jsonl --csv joined.csv"))),
        whole
    );
    assert_eq!(scratch.read("joined.csv"), scratch.read("whole.csv"));
    assert_eq!(
        json_of(&mut scratch.pegboard("grade t.toml --journal 3.jsonl 2.jsonl 1.jsonl 2.jsonl")),
        whole
    );

    let refuses = |command: &str, cause: &str| {
        scratch.pegboard(command).assert().code(2).stdout("").stderr(contains(cause))
    };
    refuses(join, "games to play for cam, but joining plays none");
    refuses(
        "grade t.toml --shard 2/3 --journal 1.jsonl",
        "the shard setting is 1/3 in the first and 2/3",
    );
    scratch.write("in/eve/bot.sh", "exec mock-player searches 4");
    refuses(&format!("{join} --journal 3.jsonl"), "games to play for eve, but");
    let mended = shard(2)["eve"].clone();
    assert_eq!(points(&scratch, "--journal 1.jsonl 2.jsonl 3.jsonl")["eve"], mended);
}

#[test]
fn a_baseline_that_plays_alone_and_by_chance_is_joined_and_a_shard_may_be_empty() {
    let baseline = "[[baseline]]\nname = 'dice'\ncommand = \"sh -c 'mock-player honest 111$CODE'\"";
    let scratch = class(&[("in/ann/bot.sh", GOOD)], baseline);
    for number in [1, 2] {
        let flags =
            format!("--no-sandbox --secret 1111 --seed s --shard {number}/2 --journal {number}");
        scratch
            .pegboard(&format!("grade t.toml {flags}"))
            .env("CODE", number.to_string())
            .assert()
            .success();
    }
    assert_eq!(points(&scratch, "--secret 1111 --journal 2 --journal 1"), json!({ "ann": 1 }));
    scratch.pegboard("grade t.toml --shard 1/2").assert().code(2).stderr(contains("needs a seed"));
}

#[test]
fn a_submission_that_was_in_doubt_for_a_while_keeps_its_deals() {
    let scratch = class(&[("in/ann/bot.sh", GOOD), ("in/bob/bot.sh", GOOD)], "");
    scratch.write("t.toml", format!("roster = 'r.csv'\n{}", scratch.read("t.toml")));
    scratch.write("r.csv", "name\nann\nbob\n");
    let grade = || scratch.pegboard("grade t.toml --no-sandbox --journal j --seed 1").assert();
    let secrets = || {
        Vec::from_iter((1..=GAMES).map(|game| {
            let replay = format!("replay j --player ann --game {game}");
            json_of(&mut scratch.pegboard(&replay))["secret"].as_str().unwrap().to_owned()
        }))
    };
    grade().success();
    let first = secrets();

    scratch.write("in/ann (2)/bot.sh", GOOD);
    grade().code(1);
    grade().code(1);
    fs::remove_dir_all(scratch.path("in/ann (2)")).unwrap();
    grade().success();
    assert_eq!(secrets(), first);

    scratch.write("in/ann/notes", "");
    grade().success();
    assert_ne!(secrets(), first);
}

#[test]
fn a_submission_keeps_its_deals_when_the_roster_corrects_its_students_name() {
    let scratch = class(&[("in/71/bot.sh", GOOD)], "");
    scratch.write("t.toml", "roster = 'r.csv'\n".to_owned() + &scratch.read("t.toml"));
    for name in ["Al Un", "Alan Un"] {
        points(scratch.write("r.csv", format!("name,id\n{name},71")), "--no-sandbox --journal j");
    }
    let journal = json_lines(&scratch.read("j"));
    let games = journal.iter().filter(|line| line["players"] == json!(["Alan Un"]));
    let mut deals = Vec::from_iter(games.map(|game| game["deal"].as_u64().unwrap()));
    deals.sort_unstable();
    assert_eq!(deals, [0, 1, 2]);
}
