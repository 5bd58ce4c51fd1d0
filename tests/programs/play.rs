//! `pegboard play`, through a pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use predicates::str::contains;

use crate::setup::*;

/// `entries` are separated by `|`.
fn play(arguments: &str, entries: &str) -> String {
    let mut command = pegboard(&format!("play {arguments}"));
    let text = stdout(&command.write_stdin(entries.replace('|', "\n") + "\n").assert().success());
    for line in text.lines() {
        assert!(line.chars().count() <= 80, "{text}");
        assert!(!line.contains('\x1b'), "{text}");
    }
    text
}

fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("no {part:?} in the rest of:\n{text}");
        };
        rest = after;
    }
}

/// What an honest maker types for a guess.
fn right_score(game: &str, secret: &str, guess: &str) -> String {
    // In Jotto an anagram also has five letters in common, so a win is typed as 6.
    if game == "jotto" && guess.eq_ignore_ascii_case(secret) {
        return "6".to_owned();
    }
    match pegboard::score(game, secret, guess).unwrap() {
        pegboard::Score::Pegs { black, white } => format!("{black} {white}"),
        pegboard::Score::Common { common } => common.to_string(),
        pegboard::Score::Marks { marks } => marks,
        other => panic!("{other:?}"),
    }
}

/// Scores each of the computer's guesses against `secret`, but the first as `slip` if given.
/// At a clash it makes the entries of `remedy`, in which `{}` is the right first score.
fn make(game: &str, secret: &str, slip: Option<&str>, remedy: &str) -> String {
    let mut command = command(PEGBOARD, &format!("play {game} --role maker"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    let mut text = Vec::new();
    let mut right_scores = Vec::new();
    while output.read_until(b'>', &mut text).unwrap() > 0 && text.ends_with(b">") {
        let text = String::from_utf8_lossy(&text);
        let prompt = text.lines().last().unwrap().trim_end_matches('>');
        let entry = if let Some(guess) = prompt.strip_prefix("Score for ")
            && !guess.starts_with("row")
        {
            let right = right_score(game, secret, guess);
            right_scores.push(right.clone());
            match slip {
                Some(slip) if right_scores.len() == 1 => slip.to_owned(),
                _ => right,
            }
        } else if prompt.starts_with("Press Enter") {
            String::new()
        } else {
            remedy.replace("{}", &right_scores[0])
        };
        writeln!(input, "{entry}").unwrap();
    }
    assert!(child.wait().unwrap().success());
    String::from_utf8(text).unwrap()
}

const SECRETS: [(&str, &str); 4] =
    [("mastermind", "1344"), ("bulls-and-cows", "4271"), ("jotto", "PEARL"), ("wordle", "DREAD")];

#[test]
fn the_person_breaks_a_code_in_each_game() {
    let guesses = [
        ("1432", "1 black, 2 white"),
        ("1234", "1 bull, 2 cows"),
        ("apple", "4 in common"),
        ("added", "YY-YG"),
    ];
    for ((game, secret), (guess, score)) in SECRETS.into_iter().zip(guesses) {
        let text = play(&format!("{game} --secret {secret}"), &format!("{guess}|{secret}"));
        let ending = format!("was {secret}.");
        assert_in_order(&text, &[score, "You solved it in 2 guesses!", &ending, " to "]);
    }
}

#[test]
fn a_wrong_entry_a_hint_and_an_undo_cost_no_guess() {
    let text =
        play("mastermind --secret 3632 --max-guesses 2", "undo|12||1127|5555|undo|1122|hint|1344");
    let told =
        ["nothing to undo", "exactly 4", "Type a guess", "only 123456", "Guess 2 of 2> undo"];
    assert_in_order(&text, &told);
    let ending = [
        "256 codes still fit. Try ",
        "out of guesses. The code was 3632",
        "Good: 1296 to 256 codes",
        "Best: 256 to 44 codes",
    ];
    assert_in_order(&text, &ending);
}

#[test]
fn the_computer_breaks_a_code_in_each_game() {
    for (game, secret) in SECRETS {
        assert_in_order(
            &make(game, secret, None, ""),
            &["The computer solved it", &format!("was {secret}.")],
        );
    }
}

#[test]
fn a_mistyped_score_is_caught_and_mended() {
    for (game, secret, slip, remedy, told) in [
        ("mastermind", "1344", "0", "mend 1 {}", "No code fits rows 1"),
        ("bulls-and-cows", "4271", "aaaz", "{}", "No code gives the score in row 1"),
        ("wordle", "DREAD", "GGGGY", "dread", "Row 1: "),
        ("jotto", "PEARL", "0", "pearl", "(you gave 0 in common)"),
    ] {
        let text = make(game, secret, Some(slip), remedy);
        assert_in_order(
            &text,
            &["<- clash", told, "The computer solved it", &format!("was {secret}.")],
        );
    }
}

#[test]
fn a_word_outside_the_list_is_named_as_the_cause() {
    assert_in_order(&make("wordle", "quean", None, "quean"), &["was QUEAN."]);
    let text = play("wordle --role maker", "GGGGY|zzzzq");
    assert_in_order(&text, &["What is your word?", "ZZZZQ is not in the word list"]);
}

#[test]
fn the_menu_leads_everywhere_and_the_end_of_input_quits() {
    let text = play("--secret 1344", "7|1|quit|3|1|n|8|9|6||2|-|quit|4|1||7|5|1");
    let seen =
        ["P  E  G", "not on the menu", "You gave up. The code was 1344.", "cannot fill 9 pegs"];
    assert_in_order(&text, &seen);
    let seen = ["6 pegs, 8 colours, no repeats", "No code gives", "earns one black peg", "5  Quit"];
    assert_in_order(&text, &seen);
    assert!(text.ends_with("Choose 1 to 5> 5\n"));
    assert!(play("", "1|1122").ends_with("> \n"));
}

#[test]
fn no_screen_of_a_long_game_is_taller_than_24_lines() {
    // What follows a prompt starts with the entry itself.
    let height = |after: &str| after.lines().skip(1).skip_while(|line| line.is_empty()).count();
    for (arguments, guess) in
        [("jotto --secret fuzzy", "crane"), ("mastermind --max-guesses 40 --secret 6666", "1122")]
    {
        let guesses = format!("{guess}|").repeat(29);
        let text = play(arguments, &format!("{guesses}hint|rows|||quit|"));
        let mut screens = text.split("> ").flat_map(|after| after.split("Reviewing the game…"));
        assert!(screens.all(|after| height(after) <= 24), "{text}");
        assert_in_order(&text, &["\n29 ", "You gave up."]);
    }
}

#[test]
fn colour_comes_with_symbols_and_only_when_wanted() {
    let mut forced = pegboard("play mastermind --secret 1344");
    forced.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").write_stdin("1122\n");
    forced.assert().stdout(contains("\x1b[48;5;160m 1 \x1b[0m"));
}

#[test]
fn the_information_menu_shows_a_users_items() {
    let scratch = Scratch::new();
    let open = "=".repeat(40);
    let end = "-".repeat(40);
    let pause = "!".repeat(40);
    let items = format!("{open}\r\nHouse rules\r\nBe kind.\r\n{pause}\r\nNo peeking.\r\n{end}\r\n");
    scratch
        .write("whole.txt", format!("\u{feff}{items}{open}"))
        .write("cut.txt", items)
        .write("empty.txt", "");
    let text = play(&format!("--info '{}'", scratch.path("whole.txt").display()), "4|1|||2|5");
    assert_in_order(
        &text,
        &["1  House rules\n  2  Back", "Be kind.\n\nPress Enter", "No peeking."],
    );
    for (file, problem) in
        [("cut.txt", "cut.txt line 6: the file is cut short"), ("empty.txt", "empty.txt line 1: ")]
    {
        scratch.pegboard(&format!("play --info {file}")).assert().code(2).stderr(contains(problem));
    }
}

#[test]
fn a_winning_score_can_be_taken_back() {
    let text = play("mastermind --role maker", "4 0|undo|0 4");
    assert_in_order(&text, &["The computer solved it", "Score for 1234> 0 4", "0 black, 4 white"]);
}

#[test]
fn a_maker_is_told_what_its_entry_cost_or_lacked() {
    let text = play("wordle --hard --role maker", "-----|y----|-----|mend 1 GG---");
    assert!(text.contains("gets 2 guesses back"), "{text}");
    assert_in_order(&play("mastermind --role maker", "3 1|1239"), &["not a score", "holds '9'"]);
}

#[test]
fn a_jotto_maker_who_scores_every_letter_is_told_how_to_concede() {
    assert_in_order(&play("jotto --role maker", "5"), &["is your word, type `mend 1 6`."]);
}

#[test]
fn a_board_that_is_too_large_to_review_says_so() {
    let text = play("mastermind --pegs 8 --colors 8 --secret 11111111", "11111111");
    assert_in_order(&text, &["You solved it", "This board is too large to review."]);
}

/// No score tells anagrams apart, so best play is as deep as the list is long.
#[test]
fn a_review_of_thousands_of_anagrams_does_not_overflow_the_stack() {
    let anagram = |mut number: usize| {
        let mut letters = Vec::from_iter("abcdefg".chars());
        String::from_iter((1..=7).rev().map(|left| {
            let letter = letters.remove(number % left);
            number /= left;
            letter
        }))
    };
    let scratch = Scratch::new();
    scratch.write("words", Vec::from_iter((0..2500).map(anagram)).join("\n"));
    let mut play = scratch.pegboard("play jotto --answers words --secret bacdefg");
    play.write_stdin("abcdefg\nquit\n").assert().success().stdout(contains("2500 to 2499 words"));
}

#[test]
fn a_clock_is_refused_where_no_bot_plays() {
    pegboard("play wordle --move-time 1s").assert().code(2).stderr(contains("a clock is for"));
}

#[test]
fn the_rules_keep_their_values_unless_changed() {
    let text = play("--pegs 5 --alphabet RGBYOPWK", "3|1||||7|3|2||8|quit|1");
    assert_in_order(
        &text,
        &["5 pegs, 8 colours, 7 guesses", "4 of 8 digits, no repeats", ":  0  1  2"],
    );
}

#[test]
fn the_menu_waits_for_a_long_analysis_to_be_read() {
    let text = play("--max-guesses 20 --secret 6666", &format!("1|{}quit", "1122|".repeat(3)));
    assert_in_order(&text, &["The worst guess was 1122, in row 2.", "Wasted: still 256 codes"]);
    assert!(
        text.ends_with(".\n\nPress Enter to go on> \n") && text.contains("Best play"),
        "{text}"
    );
}

#[test]
fn bulls_and_cows_speaks_of_neither_pegs_nor_colours() {
    for (flags, typed, said) in [
        ("--secret 4271", "123\n1234\nquit\n", "1 bull, 2 cows"),
        ("--role maker", "x\n20\nquit\n", "2 bulls, 0 cows"),
    ] {
        let run = pegboard(&format!("play bulls-and-cows {flags}")).write_stdin(typed).assert();
        let screen = stdout(&run.success()).to_lowercase();
        assert!(screen.contains(said), "{screen}");
        assert!(!["peg", "colour", "black"].iter().any(|word| screen.contains(word)), "{screen}");
    }
}

#[test]
fn hint_and_review_count_offensive_words_and_never_say_them() {
    let rows = "wordle ducks=-GGGG";
    let hint = stdout(&pegboard(&format!("hint {rows} --list --top 0")).assert().success());
    assert!(hint.contains("(1 offensive word not shown)") && !hint.contains("fucks"), "{hint}");
    for command in [
        "hint wordle fuels=GG--G fusts=GG--G --strategy optimal",
        "review wordle --secret fucks ducks",
    ] {
        assert!(!stdout(&pegboard(command).assert().success()).contains("fucks"), "{command}");
    }
}

#[test]
fn a_scrabble_hint_counts_offensive_words_and_its_json_has_every_play() {
    let position = serde_json::json!({ "board": vec![".".repeat(15); 15], "rack": "CEFKRSU" });
    let run =
        pegboard("hint scrabble --position - --top 0").write_stdin(position.to_string()).assert();
    let hint = stdout(&run.success());
    assert!(hint.contains("CURSE") && !hint.contains("FUCK"), "{hint}");

    let mut run = pegboard("hint scrabble --position - --top 0");
    let all = json_of(run.write_stdin(position.to_string()));
    let plays = all["best"].as_array().unwrap();
    assert_eq!(all["moves"], plays.len());
    let shown = hint.lines().skip_while(|line| !line.starts_with("At")).count() - 2;
    assert!(hint.contains(&format!("leaves out {} plays", plays.len() - shown)), "{hint}");
}
