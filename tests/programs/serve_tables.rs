//! `pegboard serve` at a table game, spoken to without a browser.

use std::time::Duration;

use predicates::str::contains;
use serde_json::json;

use crate::boards::{assert_harmless, hostile, pawn_game, scripted};
use crate::serve::Server;
use crate::setup::*;

fn server(scratch: &Scratch, arguments: &str) -> Server {
    let mut command = command(PEGBOARD, &format!("serve --port 0 {arguments}"));
    command.current_dir(scratch.dir()).env("BOT_PIDS", scratch.path("pids"));
    Server::of(command)
}

/// A game, with every byte that the server has sent of it.
struct Visitor<'a> {
    server: &'a Server,
    path: String,
    turn: usize,
    heard: String,
}

impl<'a> Visitor<'a> {
    fn new(server: &'a Server, form: &str) -> Self {
        Self { server, path: server.begin(form), turn: 0, heard: String::new() }
    }

    /// Once it is the person's turn, or the game is over.
    fn page(&mut self) -> String {
        let mut page = String::new();
        wait_until("the others have moved", || {
            let answer = self.server.send(&format!("GET {}", self.path), "", "");
            self.heard += &answer;
            page = answer.split_once("<main").unwrap().1.to_owned();
            !page.contains("data-busy")
        });
        page
    }

    fn step(&mut self, form: &str) -> String {
        self.page();
        self.heard += &self.server.step(&self.path, &format!("turn={}&{form}", self.turn));
        self.turn += 1;
        self.page()
    }
}

/// It sends a note, and keeps all that it reads in the file `heard`.
const TELLTALE: &str = "import json, sys
for line in sys.stdin:
    print(line, end='', file=open('heard', 'a'))
    view = json.loads(line)
    if 'id' in view:
        move = view['legal'][0] if 'legal' in view else {'row': view['id'] // 7, 'column': view['id'] % 7}
        print(json.dumps({**move, 'type': 'move', 'note': 'my secret', 'id': view['id']}), flush=True)";

#[test]
fn in_battleship_the_pages_do_not_depend_on_the_other_fleet() {
    if !has("python3") {
        return;
    }
    let rules = std::fs::read_to_string(format!("{ROOT}/examples/games/battleship.py")).unwrap();
    let placed = "seas = [place_fleet(chance), place_fleet(chance)]";
    assert!(rules.contains(placed));
    // The top row is water in both, so that the person's shots there miss alike.
    let [one, other] = [1, 5].map(|row| {
        let scratch = Scratch::new();
        let fleet = format!("[list('####...' if row == {row} else '.......') for row in range(7)]");
        scratch.write(
            "game.py",
            rules.replace(placed, &format!("seas = [place_fleet(chance), {fleet}]")),
        );
        scratch.write("bot.py", TELLTALE);
        let server =
            server(&scratch, "'program:python3 game.py' --seed 1 --player 'python3 bot.py'");
        let mut visitor = Visitor::new(&server, "game=battleship");
        let pages = [0, 1, 2].map(|column| visitor.step(&format!("pick={column}")));
        assert!(pages[2].contains("row 0, column 2") && !visitor.heard.contains("my secret"));
        assert!(
            !visitor.heard.contains("South&#x27;s sea") && !visitor.heard.contains("South's sea")
        );
        let end = visitor.step("act=give-up");
        assert!(end.contains("my secret") && end.contains("misses at 0,2"), "{end}");
        (pages, end)
    });
    assert_eq!(one.0, other.0);
    assert_ne!(one.1, other.1);
}

#[test]
fn in_tsuro_only_ones_own_tiles_and_those_on_the_board_are_sent() {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    let bots = "--player 'python3 bot.py' --player 'python3 bot.py'";
    let server = server(
        scratch.write("bot.py", TELLTALE),
        &format!("tsuro --variant course --seat 2 {bots}"),
    );
    let mut visitor = Visitor::new(&server, "game=tsuro");
    visitor.step("pick=20");
    // The course's deck is in order, so the others were dealt 0 to 5, and laid 0 and 3.
    let named = |tile: &u8| {
        [format!("tile {tile} "), format!("[{tile},")]
            .iter()
            .any(|name| visitor.heard.contains(name))
    };
    assert_eq!(Vec::from_iter((0..35).filter(named)), [0, 3, 6, 7, 8]);
    assert!(
        scratch.read("heard").contains(r#""dealt":[{"tile":3,"#)
            && !visitor.heard.contains("my secret")
    );
    assert!(visitor.step("act=give-up").contains("my secret"));
}

#[test]
fn an_open_game_shows_a_note_at_once() {
    if has("python3") {
        let scratch = Scratch::new();
        let server =
            server(scratch.write("bot.py", TELLTALE), "connect-four --player 'python3 bot.py'");
        assert!(Visitor::new(&server, "game=connect-four").step("pick=3").contains("my secret"));
    }
}

#[test]
fn a_crash_or_a_hang_ends_only_that_game_and_its_processes() {
    for (behaviour, told) in [("crashes", "forfeits: crashed"), ("hangs", "forfeits: timeout")] {
        let scratch = Scratch::new();
        let flags = format!(
            "connect-four --move-time 200ms --start-time 200ms --player 'mock-player {behaviour}'"
        );
        let server = server(&scratch, &flags);
        let [mut first, mut second] = [(); 2].map(|()| Visitor::new(&server, "game=connect-four"));
        let end = first.step("pick=0");
        assert!(end.contains(told) && end.contains("Hint") && end.contains("You win."), "{end}");
        assert!(second.page().contains("Choose a column."));
        wait_until("the bot has gone", || !scratch.is_any_noted_running());
    }
}

#[test]
fn a_program_that_fails_ends_only_that_game() {
    if has("python3") {
        let scratch = Scratch::new();
        let server = server(&scratch, &scripted(&scratch, &json!({ "dies": true })));
        for _ in 0..2 {
            let end = Visitor::new(&server, "game=scripted").step("pick=0");
            assert!(
                end.contains("no player is to blame") && end.contains("the rules are broken"),
                "{end}"
            );
        }
    }
}

#[test]
#[cfg(unix)]
fn games_with_processes_are_few_and_end_with_their_pages() {
    let scratch = Scratch::new();
    let server = server(&scratch, "connect-four --player 'mock-player searches 1'");
    let running = || {
        let pids = scratch.noted_pids().into_iter();
        pids.filter(|&pid| rustix::process::test_kill_process(pid).is_ok()).count()
    };
    let mut visitors = Vec::new();
    for _ in 0..10 {
        visitors.push(Visitor::new(&server, "game=connect-four&seat=1"));
        visitors.last_mut().unwrap().page();
    }
    assert_eq!((scratch.noted_processes(), running()), (10, 8));
    assert!(visitors[1].page().contains("oo many games were open"));

    for visitor in &visitors {
        server.send(&format!("POST {}/leave", visitor.path), "", "");
    }
    // This one was only loaded again.
    visitors[5].page();
    wait_until("the others have ended", || running() == 1);
    assert!(visitors[4].page().contains("page was closed"));
    assert!(visitors[5].step("pick=0").contains("Choose a column."));
}

#[test]
fn no_request_can_name_a_program() {
    let scratch = Scratch::new();
    let server = server(&scratch, "");
    for form in [
        "game=program:mock-player+honest",
        "game=connect-four&opponent=mock-player+honest",
        "game=connect-four&opponent=mcts-999999",
        "game=connect-four&seat=2",
        "game=tsuro&seats=99999999999",
    ] {
        let answer = server.send("POST /games", "", form);
        assert!(answer.starts_with("HTTP/1.1 400"), "{form}: {answer}");
    }
    let mut visitor =
        Visitor::new(&server, "game=connect-four&player=mock-player+honest&opponent=random");
    assert!(visitor.step("pick=99").contains("Choose a column."));
    assert!(visitor.step("act=enter&entry=%3Cb%3E").contains("&lt;b&gt;</code> is not a move"));
    assert!(visitor.step("pick=0").contains("random:"));
    assert_eq!(scratch.noted_processes(), 0);
}

#[test]
fn a_server_for_one_game_begins_no_other() {
    let answer = server(&Scratch::new(), "connect-four").send("POST /games", "", "game=wordle");
    assert!(answer.starts_with("HTTP/1.1 400") && answer.contains("not offer"), "{answer}");
}

#[test]
fn a_server_that_could_not_begin_a_game_does_not_start() {
    for (arguments, cause) in [
        ("--player builtin:random", "name one"),
        ("connect-four --seat 5", "seats count from 0"),
        ("connect-four --move-time none", "for ever"),
        ("program:no-such-program", "no-such-program"),
    ] {
        let run = pegboard(&format!("serve --port 0 {arguments}"))
            .timeout(Duration::from_secs(60))
            .assert();
        run.code(2).stderr(contains(cause));
    }
}

#[test]
fn a_programs_text_stays_text() {
    if has("python3") {
        let scratch = Scratch::new();
        let server =
            server(&scratch, &(scripted(&scratch, &hostile(2)) + " --player builtin:first"));
        assert_harmless(&server.send("GET /", "", ""));
        let mut visitor = Visitor::new(&server, "game=scripted");
        visitor.step("pick=0");
        assert!(visitor.step("pick=0").contains("You win"));
        assert_harmless(&visitor.heard);
    }
}

#[test]
fn the_tutorials_game_is_played_in_the_browser_and_reviewed() {
    if !has("python3") {
        return;
    }
    let page = std::fs::read_to_string(format!("{ROOT}/docs/first-game.md")).unwrap();
    let last_block = |start: &str| page.rsplit_once(start).unwrap().1.split("```").next().unwrap();
    let scratch = Scratch::new();
    let server = server(
        scratch.write("nim.py", last_block("```python\n")),
        last_block("```sh\npegboard serve"),
    );
    let mut visitor = Visitor::new(&server, "game=nim");
    assert!(visitor.page().contains(">10 left</text>"));
    let end = (0..5).map(|_| visitor.step("pick=0")).find(|page| page.contains("ending")).unwrap();
    assert!(
        end.contains("mcts wins.")
            && end.contains("Move 1, by you, turned a win into a loss; take 2 wins."),
        "{end}"
    );
}

#[test]
fn a_piece_is_picked_up_and_then_put_down() {
    if !has("python3") {
        return;
    }
    let scratch = Scratch::new();
    let server = server(&scratch, &scripted(&scratch, &pawn_game()));
    let mut visitor = Visitor::new(&server, "game=scripted");
    assert!(visitor.page().contains(r#"aria-label="from a1""#));
    let page = visitor.step("pick=0");
    assert!(page.contains(r#"aria-label="a2""#) && page.contains(r#"class="made""#), "{page}");
}
