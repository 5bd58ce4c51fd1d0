//! `report --public` and `--names`.

use std::fs;

use predicates::str::contains;

use crate::setup::*;

const ROSTER: &str = "name,command,Alias,number
Zelda,builtin:random,owl,s111
Yorick,sh bot.sh,fox,s222
Xavier,,elk,s333";

/// Every word that it writes starts with `private`.
const BOT: &str = r#"echo private-stderr >&2; echo private-debug
    read -r line; id=${line##*'"id":'}
    case $line in *mastermind*) ;; *) read -r line; id=${line##*'"id":'} ;; esac
    echo '{"type":"guess","code":"1122","note":"private-note","id":'"${id%%[!0-9]*}}"
    echo '{"private-line":'; sleep 9"#;

fn played(game: &str, roster: &str) -> Scratch {
    let scratch = Scratch::new();
    let file = format!(
        "game = '{game}'\ngames = 2\nseed = 'private-seed'\nroster = 'r.csv'\n\
                        move-time = '200ms'\nformat = 'league'\nbaseline = ['yardstick=builtin:random']"
    );
    scratch.write("t.toml", file).write("r.csv", roster).write("bot.sh", BOT);
    scratch.pegboard("tournament t.toml --journal j --no-sandbox").assert().success();
    scratch
}

/// All that a report prints and writes.
fn everything(scratch: &Scratch, flags: &str) -> String {
    let _ = fs::remove_dir_all(scratch.path("f"));
    let mut all = String::new();
    for outputs in ["--csv c --html h --feedback f", "--json"] {
        let run = scratch.pegboard(&format!("report j {flags} {outputs}")).assert().success();
        all += &(stdout(&run) + &stderr(&run));
    }
    let mut pages = Vec::from_iter(fs::read_dir(scratch.path("f")).unwrap().flatten());
    pages.sort_by_key(fs::DirEntry::file_name);
    for page in pages {
        all += &format!(
            "{}\n{}",
            page.file_name().display(),
            fs::read_to_string(page.path()).unwrap()
        );
    }
    all + &scratch.read("c") + &scratch.read("h")
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_public_report_has_the_standings_and_nothing_private() {
    let scratch = played("mastermind", ROSTER);
    let private = "private-stderr private-debug private-note private-line private-seed s222";
    let private = private.split(' ').chain([">Secret<", "ostliest positions", "Yorick", "Xavier"]);
    let (whole, public) = (everything(&scratch, ""), everything(&scratch, "--names alias"));
    for words in private {
        assert!(whole.contains(words) && !public.contains(words), "{words}");
    }
    assert!(
        public.contains("fox: protocol, first in game 1")
            && public.contains("Nothing to run: elk\n")
    );

    let standings = json_of(&mut scratch.pegboard("report j"));
    let public = json_of(&mut scratch.pegboard("report j --public"));
    assert_eq!((public.get("seed"), &public["standings"]), (None, &standings["standings"]));
    let renamed = json_of(&mut scratch.pegboard("report j --names Alias"));
    assert_eq!(row(&renamed, "owl")["mean"], row(&standings, "Zelda")["mean"]);
    assert_eq!(row(&renamed, "yardstick")["games"], 2);
}

#[test]
fn a_game_without_secrets_keeps_its_replays() {
    let public = everything(&played("connect-four", ROSTER), "--public --names alias");
    assert!(public.contains(r#"<div class="story">"#));
    assert!(!public.contains("private-") && !public.contains("Zelda"));
}

#[test]
fn names_that_would_give_somebody_away_or_clash_are_refused() {
    let scratch = played("mastermind", "name,command,alias\na,builtin:random,\nb,,x\nc,,x");
    let refusal =
        |column: &str| scratch.pegboard(&format!("report j --names {column}")).assert().code(2);
    refusal("alias").stderr(contains("`a` has no `alias`\n`b` and `c` would both be `x`"));
    scratch
        .pegboard("tournament t.toml --player dee=builtin:random --journal more")
        .assert()
        .success();
    scratch
        .pegboard("report more --names alias")
        .assert()
        .code(2)
        .stderr(contains("`dee` has no `alias`"));
    refusal("team").stderr(contains("no column `team`; choose `alias`"));
}

/// The public report of these rows, in each of two orders.
fn in_both_orders(settings: &str, mut rows: Vec<&str>) -> [String; 2] {
    [(); 2].map(|()| {
        rows.reverse();
        let scratch = Scratch::new();
        scratch.write("t.toml", format!("{settings}\nseed = 'any'\nroster = 'r.csv'"));
        scratch.write("r.csv", format!("name,command,alias\n{}", rows.join("\n")));
        scratch.pegboard("tournament t.toml --journal j --no-sandbox").assert().success();
        // How long a process took differs from run to run.
        let lines = without_times(&scratch.read("j"));
        scratch.write("j", String::from_iter(lines.iter().map(|line| format!("{line}\n"))));
        everything(&scratch, "--names alias")
    })
}

#[test]
fn a_public_report_is_the_same_whatever_the_rosters_order() {
    let quitter = "quitter,mock-player exits-at-once 0 bye,elk";
    for (settings, first, second) in [
        ("game = 'connect-four'\ngames = 2\nmax-faults = 'none'", "first", "lookahead"),
        ("game = 'mastermind'\ngames = 2", "first-consistent", "minimax"),
    ] {
        // The first two aliases ask for the same file of feedback.
        let (ann, ben) = (format!("ann,builtin:{first},a b"), format!("ben,builtin:{second},a/b"));
        let cam = format!("cam,builtin:{first},owl");
        let [one, other] = in_both_orders(settings, vec![&ann, &ben, quitter, &cam, "dee,,fox"]);
        // `assert_eq!` would print both pages if they differed.
        assert!(one == other, "{settings}");
        assert!(one.contains("elk: crashed, first in game"));
    }
}

#[test]
fn no_replay_shows_whom_a_disqualified_player_met_first() {
    let public = everything(&played("connect-four", ROSTER), "--names alias");
    let has_replay_of = |name: &str| {
        let mut menu = public.split("data-players=\"").skip(1);
        menu.any(|entry| entry.split('"').next().is_some_and(|players| players.contains(name)))
    };
    assert!(public.contains("Disqualified: fox") && has_replay_of("owl") && !has_replay_of("fox"));
}

#[test]
fn a_knockout_under_aliases_does_not_show_who_met_whom() {
    let scratch = Scratch::new();
    let rows = String::from_iter(
        ["d", "c", "b", "a"].map(|name| format!("\n{name},builtin:random,x{name}")),
    );
    scratch.write("t.toml", "game = 'connect-four'\nformat = 'knockout'\nroster = 'r.csv'");
    scratch.write("r.csv", format!("name,command,alias{rows}"));
    scratch.pegboard("tournament t.toml --journal j --no-sandbox").assert().success();
    let public = json_of(&mut scratch.pegboard("report j --public"));
    assert_eq!(public["rounds"][0][0]["players"], serde_json::json!(["a", "b"]));
    let hidden = everything(&scratch, "--names alias");
    assert!(hidden.contains("Winner: x") && !hidden.contains("Round 1"));
    assert!(!hidden.contains(r#"<div class="story">"#));
}

#[test]
fn a_public_report_has_no_value_that_gives_a_secret_away() {
    let scratch = Scratch::new();
    let quitter = "--player 'mock-player exits-at-once 0 bye'";
    scratch.write("words", "zesty");
    let pegs = "mastermind --alphabet ESTYZ --pegs 5 --no-repeats --secret ZESTY";
    for game in ["jotto --answers words --allowed words", pegs] {
        let _ = fs::remove_file(scratch.path("j"));
        let run = format!("match {game} {quitter} --player builtin:random --journal j");
        scratch.pegboard(&run).assert().success();
        assert!(!everything(&scratch, "--public").to_lowercase().contains("zesty"), "{game}");
    }
    if has("python3") {
        let game = fs::read_to_string(format!("{ROOT}/examples/games/nim.py")).unwrap();
        scratch.write("nim.py", game);
        fs::remove_file(scratch.path("j")).unwrap();
        let game = "'program:python3 -X hush nim.py' --rule heap=87";
        let run = format!("match {game} {quitter} --player builtin:random --games 1 --journal j");
        scratch.pegboard(&run).assert().success();
        let (whole, public) = (everything(&scratch, ""), everything(&scratch, "--public"));
        for secret in ["hush", "heap=87", "heap = 87"] {
            assert!(whole.contains(secret) && !public.contains(secret), "{secret}");
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a Unix shell")]
fn a_page_that_is_not_public_says_so_and_has_no_absolute_path() {
    let scratch = Scratch::new();
    let script = r#"echo "in $PWD/debug"; echo "File \"$PWD/bot.py\"" >&2; read -r line
        echo "{\"type\":\"guess\",\"code\":\"1122\",\"note\":\"$PWD/note\"}"; echo "{$PWD/line""#;
    scratch.write("bot.sh", script);
    let absent = scratch.path("absent");
    let run =
        format!("match mastermind --player 'sh bot.sh' --player {} --journal j", absent.display());
    scratch.pegboard(&format!("{run} --games 2")).assert().success();
    let folder = scratch.dir().file_name().unwrap().to_str().unwrap();
    for (flags, is_private) in [("", true), ("--public", false)] {
        scratch.pegboard(&format!("report j --html h {flags}")).assert().success();
        let page = scratch.read("h");
        assert_eq!(page.contains("not for publishing"), is_private);
        assert_eq!(page.contains("…/bot.py"), is_private);
        assert_eq!(page.lines().find(|line| line.contains(folder)), None);
    }
}
