//! History: undo, mended scores, a revealed secret, and the analysis.

use std::ops::ControlFlow;

use super::*;
use crate::games::guessing::display::judgement::{Judged, Verdict};
use crate::games::guessing::display::summary;

fn rules(game: &str) -> Arc<Rules> {
    Arc::new(Rules::usual(Kind::of(game).unwrap()))
}

fn code(text: &str) -> Code {
    text.chars().collect()
}

fn breaking(secret: &str, guesses: &[&str]) -> Friendly {
    let mut game = Friendly::new(&rules("mastermind"), Role::Breaker, Some(code(secret))).unwrap();
    for guess in guesses {
        game.guess(guess).unwrap();
    }
    game
}

fn judged(game: &Friendly) -> Vec<Judged> {
    let mut all = Vec::new();
    let keep = |guess| {
        all.push(guess);
        ControlFlow::Continue(())
    };
    game.analysis().run(keep).unwrap();
    all
}

fn true_score(game: &Friendly, secret: &str, guess: Code) -> String {
    let row = game.rules.scoring.row(&code(secret), &guess).typed();
    row.split_once('=').unwrap().1.to_owned()
}

/// Gives true scores until the computer is done or stuck.
fn score_truly(game: &mut Friendly, secret: &str) {
    while let Stage::Score(guess) = game.stage() {
        game.score(game.current_row(), &true_score(game, secret, guess)).unwrap();
    }
}

#[test]
fn a_breaker_can_undo_until_it_has_seen_the_secret() {
    let mut game = breaking("1344", &["1122", "1 3, 5 5"]);
    assert!(game.guess("12").unwrap_err().to_string().contains("exactly 4"));
    game.undo().unwrap();
    assert_eq!(game.rows().iter().map(|row| row.guess).collect::<Vec<_>>(), [code("1122")]);
    assert!(game.score(0, "4 0").is_err());
    game.give_up();
    assert_eq!(game.stage(), Stage::Over(Ending::GaveUp(Some(code("1344")))));
    assert!(game.undo().is_err() && game.guess("1344").is_err());
}

/// Knuth's paper has 256 codes for 1122 scored 1,0, and 44 of those for 1344 scored 0,1.
#[test]
fn the_analysis_counts_the_codes_left() {
    let game = breaking("3632", &["1122", "1344", "3632"]);
    let reviews = judged(&game);
    let counts: Vec<_> = reviews.iter().map(|review| review.narrowing(&game.rules)).collect();
    assert_eq!(counts, ["1296 to 256 codes", "256 to 44 codes", "found among 44 codes"]);
    // Koyama and Lai open with 1123.
    assert_eq!(reviews[0].better.as_ref().unwrap().code, code("1123"));
}

#[test]
fn the_worst_guess_is_named_with_its_reason() {
    for (guesses, told) in [
        // 1111 splits the codes into 625, 500, 150 and 20, and 1123 leaves 185.3 on average.
        (
            &["1111", "2345"][..],
            "1111, in row 1. On average it leaves 512 possible codes, and a better guess only 185. Better: 1123.",
        ),
        (
            &["1122", "1122"],
            "1122, in row 2. The score in row 1 had already ruled it out. Its score was certain",
        ),
        (
            &["1122", "1344", "3526", "1462", "5555"],
            "Only one code was still possible. Better: 3632.",
        ),
    ] {
        let game = breaking("3632", guesses);
        let said = summary::in_words("You", &game.rules, &judged(&game));
        assert!(said.contains(told), "{said}");
    }
}

#[test]
fn a_better_guess_that_cannot_win_says_so() {
    let game = breaking("1116", &["1112", "1113"]);
    let advice = summary::advice(&game.rules, &judged(&game)[1]);
    assert!(advice.ends_with("(it cannot be the code, but its score tells more)."), "{advice}");
}

#[test]
fn on_the_last_guess_only_a_possible_win_is_right() {
    let short = Settings { max_guesses: Some(4), ..Settings::default() };
    let rules = Arc::new(Rules::new(Kind::Mastermind, &short).unwrap());
    for (last, verdict) in [("3632", Verdict::Best), ("1462", Verdict::Wasted)] {
        let mut game = Friendly::new(&rules, Role::Breaker, Some(code("3632"))).unwrap();
        for guess in ["1122", "1344", "3526", last] {
            game.guess(guess).unwrap();
        }
        let last = judged(&game).remove(3);
        assert_eq!(last.verdict, verdict);
        assert!(last.better.is_none_or(|better| !game.only_probes(3, &better.code)));
    }
}

#[test]
fn following_the_hints_costs_nothing_and_the_game_still_adds_up() {
    let mut game = breaking("3632", &[]);
    while game.stage() == Stage::Guess {
        game.guess(&game.hint().unwrap().best[0].code.text()).unwrap();
    }
    let all = judged(&game);
    assert_eq!(all[0].verdict, Verdict::Hinted);
    assert!(summary::worst(&all).is_none());
    let luck: f64 = all.iter().map(|guess| guess.luck).sum();
    assert!((all[0].graded.best_expected - luck - all.len() as f64).abs() < 1e-9);
}

#[test]
fn an_estimate_never_contradicts_itself() {
    let large = Settings { pegs: Some(6), colors: Some(8), ..Settings::default() };
    let large = Arc::new(Rules::new(Kind::Mastermind, &large).unwrap());
    for (rules, secret, guess) in [(rules("jotto"), "fuzzy", "crane"), (large, "888776", "111111")]
    {
        let opening = |guess: &str| {
            let mut game = Friendly::new(&rules, Role::Breaker, Some(code(secret))).unwrap();
            game.guess(guess).unwrap();
            judged(&game).remove(0)
        };
        let first = opening(guess);
        assert!(!first.graded.exact && first.cost >= 0.0);
        assert_eq!(first.better.is_some(), first.cost > 0.0);
        let best = opening(&first.graded.best.unwrap().text());
        assert_eq!((best.verdict, best.cost), (Verdict::Best, 0.0));
    }
}

#[test]
fn the_guesses_after_a_mended_row_are_given_back() {
    let mut game = Friendly::new(&rules("mastermind"), Role::Maker, None).unwrap();
    game.score(0, "0 0").unwrap();
    score_truly(&mut game, "1344");
    let rows = game.rows();
    assert!(matches!(game.stage(), Stage::Clash([0, _, ..])), "{:?}", game.stage());
    assert_eq!((game.score(0, "0 0").unwrap(), game.rows()), (0, rows.clone()));

    let given_back = game.score(0, &true_score(&game, "1344", rows[0].guess)).unwrap();
    assert_eq!((given_back, game.rows().len()), (rows.len() - 1, 1));
    score_truly(&mut game, "1344");
    assert_eq!(game.stage(), Stage::Over(Ending::Solved(code("1344"))));
}

#[test]
fn a_computer_that_runs_out_asks_for_the_word_and_finds_a_slip() {
    let short = Settings { max_guesses: Some(2), ..Settings::default() };
    let rules = Arc::new(Rules::new(Kind::Wordle, &short).unwrap());
    let mut game = making(&rules, "watch");
    assert!(game.asks_for_secret());
    assert_eq!(
        game.reveal("apple").unwrap().map(|slip| (slip.index, slip.given_back)),
        Some((0, 1))
    );
    assert!(matches!(game.stage(), Stage::Score(_)));

    let mut game = making(&rules, "watch");
    assert_eq!(game.reveal("watch").unwrap(), None);
    assert_eq!(game.stage(), Stage::Over(Ending::OutOfGuesses(Some(code("watch")))));
    assert!(!game.asks_for_secret());
}

#[test]
fn the_ending_counts_the_guesses_that_were_undone() {
    let mut game = breaking("1344", &["1122", "1234"]);
    game.undo().and_then(|()| game.undo()).and_then(|()| game.guess("1344")).unwrap();
    let ending =
        crate::games::guessing::display::commentary::ending(&game, Ending::Solved(code("1344")));
    assert!(ending.starts_with("You solved it in 1 guess, and took back 2 more."), "{ending}");
}

#[test]
fn the_analysis_of_a_word_outside_the_answers_never_gains_words() {
    let game = making(&rules("wordle"), "games");
    assert!(game.is_beyond_answers() && !making(&rules("wordle"), "apple").is_beyond_answers());
    let graded = judged(&game);
    assert!(!graded.is_empty() && graded.iter().all(|row| row.graded.left <= row.graded.remaining));
}

#[test]
fn a_score_that_no_code_gives_clashes_by_itself() {
    let mut game = Friendly::new(&rules("mastermind"), Role::Maker, None).unwrap();
    game.score(0, "3 1").unwrap();
    assert_eq!((game.stage(), game.current_row()), (Stage::Clash(&[0]), 0));
    assert!(game.score(1, "0 0").is_err());
    game.undo().unwrap();
    assert_eq!(game.stage(), Stage::Score(code("1234")));
}

#[test]
fn the_makers_word_shows_which_score_was_wrong() {
    let mut game = Friendly::new(&rules("wordle"), Role::Maker, None).unwrap();
    game.score(0, "GGGGY").unwrap();
    let correction = game.reveal(" Mummy").unwrap().unwrap();
    assert_eq!(correction.right.score.brief(), true_score(&game, "mummy", game.rows()[0].guess));
    score_truly(&mut game, "mummy");
    assert_eq!(game.stage(), Stage::Over(Ending::Solved(code("mummy"))));
}

#[test]
fn a_word_outside_the_list_ends_the_game() {
    let mut game = Friendly::new(&rules("wordle"), Role::Maker, None).unwrap();
    score_truly(&mut game, "zzzzq");
    assert!(game.reveal("zz").is_err());
    assert_eq!(game.reveal("zzzzq").unwrap(), None);
    assert_eq!(game.stage(), Stage::Over(Ending::Unlisted(code("zzzzq"))));
}

#[test]
fn a_mistyped_word_changes_no_score_and_a_correction_can_be_undone() {
    let mut game = Friendly::new(&rules("wordle"), Role::Maker, None).unwrap();
    score_truly(&mut game, "zzzzq");
    let rows = game.rows();
    assert!(matches!(game.reveal("plsnt"), Err(BadStep::UnlikelyWord { .. })));
    assert_eq!(game.rows(), rows);

    assert!(game.reveal("plant").unwrap().is_some_and(|slip| slip.given_back > 0));
    game.undo().unwrap();
    assert!(game.rows() == rows && game.asks_for_secret());
    game.undo().unwrap();
    assert_eq!(game.rows(), rows[..rows.len() - 1]);
}

#[test]
fn a_secret_may_be_told_with_spaces() {
    let mut game = Friendly::new(&rules("mastermind"), Role::Maker, None).unwrap();
    game.score(0, "3 1").unwrap();
    assert_eq!(game.reveal("6 6 5 5").unwrap().unwrap().right.score.brief(), "0,0");
}

#[test]
fn a_guess_that_the_scores_rule_out_only_probes() {
    let game = breaking("1344", &["1122"]);
    assert!(game.only_probes(1, &code("5555")) && !game.only_probes(1, &code("1555")));
}

#[test]
fn a_maker_who_gave_up_can_go_on_with_every_row() {
    let mut game = Friendly::new(&rules("mastermind"), Role::Maker, None).unwrap();
    game.score(0, "1 1").unwrap();
    game.give_up();
    game.undo().unwrap();
    assert!(game.rows().len() == 1 && matches!(game.stage(), Stage::Score(_)));
}

fn making(rules: &Arc<Rules>, secret: &str) -> Friendly {
    let mut game = Friendly::new(rules, Role::Maker, None).unwrap();
    score_truly(&mut game, secret);
    game
}

fn every_answer() -> impl Iterator<Item = &'static str> {
    crate::base::words::ANSWERS.lines()
}

#[test]
fn the_computer_finds_every_answer_in_hard_mode_too_and_says_nothing_offensive() {
    let hard = Settings { hard: Some(true), ..Settings::default() };
    let hard = Arc::new(Rules::new(Kind::Wordle, &hard).unwrap());
    for rules in [rules("jotto"), rules("wordle"), hard] {
        for secret in every_answer() {
            let game = making(&rules, secret);
            assert_eq!(game.stage(), Stage::Over(Ending::Solved(code(secret))));
            assert!(game.rows().iter().all(|row| !rules.is_offensive(&row.guess)), "{secret}");
        }
    }
}

#[test]
fn the_computer_declines_an_offensive_secret() {
    let game = making(&rules("jotto"), "fucks");
    assert_eq!(game.stage(), Stage::Over(Ending::Declined));
    assert!(game.may_undo());
}

#[test]
fn a_person_is_never_dealt_an_odd_word() {
    let rules = rules("wordle");
    // Without the rule, one of the three would come up 26 times.
    for _ in 0..20_000 {
        let secret = deal_secret(&rules).unwrap().to_string();
        assert!(!["guyed", "rifer", "weest"].contains(&secret.as_str()));
    }
}

#[test]
fn the_computers_last_guess_can_win() {
    let short = Settings { max_guesses: Some(2), ..Settings::default() };
    let rules = Arc::new(Rules::new(Kind::Wordle, &short).unwrap());
    for secret in ["watch", "kings", "mummy"] {
        let game = making(&rules, secret);
        assert!(!game.only_probes(1, &game.rows()[1].guess), "{secret}");
    }
}
