//! `pegboard engine`: what a recorded case cannot show, such as dealing, pipes and raw bytes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Stdio};

use predicates::str::contains;
use serde_json::{Value, json};

use crate::setup::*;

/// A client that waits for each answer before it sends more, so a missing flush would hang it.
struct Client {
    engine: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Client {
    fn in_a_game() -> Self {
        let mut engine = command(PEGBOARD, "engine");
        let mut engine = engine.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let input = engine.stdin.take().unwrap();
        let output = BufReader::new(engine.stdout.take().unwrap());
        let mut client = Self { engine, input, output };
        assert_eq!(client.send(br#"{"type":"new-game","secret":"1344"}"#)["id"], 1);
        client
    }

    fn send(&mut self, line: &[u8]) -> Value {
        self.input.write_all(&[line, b"\n"].concat()).unwrap();
        let mut answer = String::new();
        self.output.read_line(&mut answer).unwrap();
        assert!(answer.starts_with(r#"{"type":"#), "{answer:.1000}");
        assert!(answer.len() < 1000, "{answer:.1000}");
        serde_json::from_str(&answer).unwrap()
    }

    fn win(mut self) {
        assert_eq!(self.send(br#"{"type":"guess","code":"1344","id":1}"#)["solved"], true);
        drop(self.input);
        assert!(self.engine.wait().unwrap().success());
    }
}

#[test]
fn each_hostile_line_gets_one_short_error_and_the_game_goes_on() {
    let deep = "[".repeat(1_000_000) + &"]".repeat(1_000_000);
    let long = "9".repeat(4_000_000);
    let mut client = Client::in_a_game();
    for (line, error) in [
        (br#"{"type":"guess","code":"13"#.to_vec(), "bad-json"),
        (b"{\"type\":\"guess\",\"code\":\"1344\",\"note\":\"\xff\xfe\"}".to_vec(), "bad-json"),
        (b"\0\0\0".to_vec(), "bad-json"),
        (deep.clone().into(), "bad-json"),
        (r#"{"a":"#.repeat(500_000).into(), "bad-json"),
        (format!(r#"{{"type":"guess","code":"1344","note":{deep}}}"#).into(), "bad-json"),
        (format!(r#"{{"type":"guess","code":"{long}"}}"#).into(), "wrong-length"),
        (format!(r#"{{"type":"guess","code":"1344","id":{long}}}"#).into(), "bad-message"),
        (format!(r#"{{"type":"{long}"}}"#).into(), "bad-message"),
        (format!(r#"{{"type":"new-game","{long}":1}}"#).into(), "bad-rules"),
        (format!(r#"{{"type":"new-game","rules":{{"pegs":"{long}"}}}}"#).into(), "bad-rules"),
        (format!(r#"{{"type":"new-game","secret":"{long}"}}"#).into(), "bad-rules"),
        (format!(r#"{{"type":"guess","code":"1344","note":"{long}{long}"}}"#).into(), "too-long"),
    ] {
        let answer = client.send(&line);
        assert_eq!(answer["error"], error, "{answer}");
        assert_eq!(answer["id"], 1, "{answer}");
    }
    client.win();
}

#[test]
fn a_gigabyte_line_is_skipped_in_little_memory() {
    let mut client = Client::in_a_game();
    let megabyte = vec![b'x'; 1 << 20];
    for _ in 0..1024 {
        client.input.write_all(&megabyte).unwrap();
    }
    assert_eq!(client.send(b"")["error"], "too-long");
    if cfg!(target_os = "linux") {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", client.engine.id())).unwrap();
        let (_, after_label) = status.split_once("VmHWM:").unwrap();
        let peak = after_label.split_whitespace().next().unwrap();
        assert!(peak.parse::<u32>().unwrap() < 30_000, "{peak} kB");
    }
    client.win();
}

#[test]
fn lines_are_read_as_editors_save_them_and_written_compactly() {
    let input = "\u{feff}{\"type\":\"new-game\",\"secret\":\"1344\"}\r\n\r\n  \
                 { \"code\": \"1344\", \"type\": \"guess\" }";
    pegboard("engine").write_stdin(input).assert().success().stderr("").stdout(concat!(
        r#"{"type":"new-game","protocol":1,"game":"mastermind","role":"breaker","#,
        r#""rules":{"pegs":4,"alphabet":"123456","repeats":true,"max_guesses":10},"id":1}"#,
        "\n",
        r#"{"type":"score","code":"1344","black":4,"white":0,"solved":true}"#,
        "\n",
        r#"{"type":"result","outcome":"solved","guesses":1,"secret":"1344"}"#,
        "\n",
    ));
}

#[test]
fn errors_name_the_field_and_the_fix() {
    for (line, words) in [
        (r#"{"type":"new-game","rules":{"pegs":"4"}}"#, ["`pegs`", "a whole number"]),
        (r#"{"type":"new-game","rules":{"pegz":4}}"#, ["`pegz`", "it has pegs"]),
        (r#"{"type":"new-game","game":"jotto","rules":{"length":6}}"#, ["5 letters", "--answers"]),
        (r#"{"type":"guess","code":1344}"#, ["`code`", "double quotes"]),
        ("{'type':'guess'}", ["{'type':'guess'}", "JSON library"]),
    ] {
        let run = pegboard("engine").write_stdin(line).assert().success();
        run.stdout(contains(words[0])).stdout(contains(words[1]));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs `mkfifo`")]
fn a_bot_on_two_named_pipes_plays_to_the_end() {
    let scratch = Scratch::new();
    let script = format!(
        "mkfifo in out
        pegboard engine mastermind --games 10 <in >out &
        {{ tee heard <out | sh '{ROOT}/examples/players/bot.sh'; }} >in
        wait $!"
    );
    shell(&script).current_dir(scratch.dir()).assert().success();
    let heard = json_lines(&scratch.read("heard"));
    assert_eq!(heard.iter().filter(|line| line["outcome"] == "solved").count(), 10);
}

fn dealt(arguments: &str, input: &str) -> Vec<Value> {
    json_lines(&stdout(&pegboard(arguments).write_stdin(input).assert().success()))
}

/// The secrets and the seed come from a separate implementation of `docs/seeds.md`.
#[test]
fn dealt_games_follow_the_seed_and_words_come_once() {
    let lines = dealt("engine wordle --games 3 --seed 7", &"{\"type\":\"give-up\"}\n".repeat(9));
    let types: Vec<_> = lines.iter().map(|line| line["type"].as_str().unwrap()).collect();
    assert_eq!(types.join(" "), "words new-game result new-game result new-game result");
    assert_eq!([2, 4, 6].map(|index| &lines[index]["secret"]), ["gully", "apter", "tinge"]);
    assert_eq!(lines[1]["seed"], 3085867696u32);
    assert_eq!(lines[1].get("limits"), None);
    assert_eq!(lines[0]["allowed"].as_array().unwrap().len(), 11479);
}

/// A line's error, or else its fault, or else its type, together with its id.
fn gist(line: &Value) -> Value {
    let kind = line.get("error").or(line.get("fault")).unwrap_or(&line["type"]);
    json!([kind, line["id"]])
}

#[test]
fn in_a_dealt_game_the_last_retry_forfeits() {
    let input = r#"{"type":"new-game"}
        {"type":"guess","code":"1111"}
        {"type":"guess","code":"9999","id":2}
        {"type":"guess","code":"1111","id":2}
        {"type":"guess","code":"1111","id":2}
        {"type":"guess","code":"111","id":3}"#;
    let lines = dealt("engine mastermind --games 2 --seed 7 --retries 1", input);
    let expected = json!([
        ["new-game", 1],
        ["bad-message", 1],
        ["bad-message", null],
        ["protocol", null],
        ["new-game", 2],
        ["bad-symbol", 2],
        ["score", 3],
        ["wrong-id", 3],
        ["wrong-length", null],
        ["illegal", null],
    ]);
    assert_eq!(lines.iter().map(gist).collect::<Value>(), expected);
}

#[test]
fn dealing_stops_when_the_player_has_gone() {
    let run = pegboard("engine jotto").write_stdin("").assert().success();
    run.stderr(contains("seed: ")).stderr(contains("the input ended before the last game"));
}
