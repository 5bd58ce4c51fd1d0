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
                        move-time = '200ms'\nplayer = ['yardstick=builtin:random']"
    );
    scratch.write("t.toml", file).write("r.csv", roster).write("bot.sh", BOT);
    scratch.pegboard("tournament t.toml --journal j").assert().success();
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
    for page in fs::read_dir(scratch.path("f")).unwrap() {
        let page = page.unwrap();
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
    let (whole, public) =
        (everything(&scratch, ""), everything(&scratch, "--public --names alias"));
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
    assert!(public.contains("This report holds every game"));
    assert!(!public.contains("private-") && !public.contains("Zelda"));
}

#[test]
fn names_that_would_give_somebody_away_or_clash_are_refused() {
    let scratch = played("mastermind", "name,command,alias\na,builtin:random,\nb,,x\nc,,x");
    let refusal =
        |column: &str| scratch.pegboard(&format!("report j --names {column}")).assert().code(2);
    refusal("alias").stderr(contains("`a` has no `alias`\n`b` and `c` would both be `x`"));
    refusal("team").stderr(contains("no column `team`; choose `alias`"));
}
