//! `pegboard serve`, spoken to without a browser.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use predicates::str::contains;

use crate::setup::*;

pub struct Server {
    child: Child,
    host: String,
}

impl Server {
    fn start() -> Self {
        Self::of(command(PEGBOARD, "serve --port 0"))
    }

    pub fn of(mut command: Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let output = BufReader::new(child.stdout.take().unwrap());
        let address = output.lines().next().unwrap().unwrap();
        let host = address.trim_start_matches("http://").trim_end_matches('/').to_owned();
        Self { child, host }
    }

    pub fn send(&self, request: &str, headers: &str, body: &str) -> String {
        std::io::read_to_string(self.open(request, headers, body)).unwrap()
    }

    /// Sends a request, and does not wait for the answer.
    fn open(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let host = if headers.contains("Host") {
            String::new()
        } else {
            format!("Host: {}\r\n", self.host)
        };
        let form = format!(
            "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {}",
            body.len()
        );
        let text = format!(
            "{request} HTTP/1.1\r\n{host}{headers}{form}\r\nConnection: close\r\n\r\n{body}"
        );
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    /// Returns the game's path.
    pub fn begin(&self, form: &str) -> String {
        let answer = self.send("POST /games", "", form);
        answer.lines().find_map(|line| line.strip_prefix("location: ")).unwrap().to_owned()
    }

    /// Returns the page that follows.
    pub fn step(&self, game: &str, form: &str) -> String {
        assert!(self.send(&format!("POST {game}"), "", form).starts_with("HTTP/1.1 303"));
        let answer = self.send(&format!("GET {game}"), "", "");
        let (_headers, page) = answer.split_once("\r\n\r\n").unwrap();
        page.to_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn a_bad_request_is_refused_with_its_cause_and_the_server_goes_on() {
    let server = Server::start();
    let large = format!("game={}", "x".repeat(5000));
    assert!(server.host.starts_with("127.0.0.1:"));
    let game = server.begin("game=mastermind");
    for (request, headers, body, status, cause) in [
        ("GET /", "Host: example.com\r\n", "", 403, "Host header"),
        ("GET /", "Host: localhost.example.com\r\n", "", 403, "Host header"),
        ("POST /games", "Origin: http://example.com\r\n", "game=jotto", 403, "Origin header"),
        ("POST /games", "Origin: http://127.0.0.1:1\r\n", "game=jotto", 403, "Origin header"),
        ("POST /games", "Origin: null\r\n", "game=jotto", 403, "Origin header"),
        ("POST /games", "", &large, 413, "limit of 4096 bytes"),
        ("POST /games", "", "game=%3Cb%3E", 400, "no game <code>&lt;b&gt;</code>"),
        ("POST /games", "", "game=scrabble", 400, "not a guessing game"),
        ("POST /games", "", "game=mastermind&pegs=7&colors=8", 400, "limit here is 262144"),
        ("POST /games", "", "game=mastermind&pegs=x", 400, "pegs"),
        ("GET /games/0123", "", "", 404, "no such game"),
        ("GET /games/%ff", "", "", 404, "no such game"),
        ("GET /other", "", "", 404, "no such page"),
        ("DELETE /", "", "", 405, "method"),
        (&format!("POST {game}"), "", "turn=0&act=dance", 400, "dance"),
    ] {
        let answer = server.send(request, headers, body);
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{request} {body}: {answer}");
        assert!(answer.contains(cause), "{request} {body}: {answer}");
    }
    assert!(server.step(&game, "turn=0&act=hint").contains("1296 codes still fit"));
}

#[test]
fn pages_do_not_depend_on_the_secret_until_a_guess_is_scored() {
    let server = Server::start();
    let mut pages = Vec::new();
    let mut endings = Vec::new();
    for _ in 0..3 {
        let game = server.begin("game=mastermind&pegs=8&colors=4");
        pages.push(server.step(&game, "turn=0&act=enter&entry=%3Cb%3E"));
        endings.push(server.step(&game, "turn=1&act=give-up"));
    }
    assert_eq!(pages[0], pages[1]);
    assert_eq!(pages[1], pages[2]);
    assert!(pages[0].contains("&lt;b&gt;"));
    assert!(endings[0].contains("The code was"));
    assert!(endings[0] != endings[1] || endings[1] != endings[2]);
}

#[test]
fn a_step_that_is_sent_twice_is_taken_once() {
    let server = Server::start();
    let game = server.begin("game=mastermind&role=maker");
    let first = server.step(&game, "turn=0&act=enter&entry=az-");
    let second = server.step(&game, "turn=0&act=enter&entry=az-");
    assert_eq!(first, second);
    assert!(first.contains("Score row 2"));
    assert!(server.step(&game, "turn=0&act=enter&entry=zz").contains("out of date"));
    assert!(!server.send(&format!("GET {game}"), "", "").contains("out of date"));
}

#[test]
fn a_port_in_use_is_a_clear_error() {
    let server = Server::start();
    let port = server.host.rsplit(':').next().unwrap();
    pegboard(&format!("serve --port {port}"))
        .assert()
        .code(2)
        .stderr(contains("choose another with --port"));
}

#[test]
fn a_half_sent_request_is_dropped() {
    let server = Server::start();
    let head = format!("POST /games HTTP/1.1\r\nHost: {}\r\n", server.host);
    let streams = [head.clone(), head + "Content-Length: 9\r\n\r\ngame"].map(|half| {
        let mut stream = TcpStream::connect(&server.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(half.as_bytes()).unwrap();
        stream
    });
    let [_, answer] = streams.map(|stream| std::io::read_to_string(stream).unwrap());
    assert!(answer.starts_with("HTTP/1.1 408"), "{answer}");
}

/// A step that is held up can never overtake. One that is not may still lose a race or two.
#[test]
fn a_slow_review_holds_up_neither_its_own_game_nor_another() {
    assert!((0..20).any(|_| steps_overtake_a_review()));
}

fn steps_overtake_a_review() -> bool {
    let server = Server::start();
    let slow = server.begin("game=mastermind&pegs=6&colors=8&max_guesses=30");
    for turn in 0..20 {
        server.step(&slow, &format!("turn={turn}&act=enter&entry=111111"));
    }
    let quick = server.begin("game=mastermind");
    assert!(server.step(&slow, "turn=20&act=give-up").contains("You gave up"));
    assert!(server.step(&quick, "turn=0&act=give-up").contains("You gave up"));
    server.send(&format!("GET {slow}"), "", "").contains("Reviewing row ")
}
