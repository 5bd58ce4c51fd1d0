//! The solver against plain code that shares nothing with it but the game's own scorer.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;

use super::super::{Kind, Settings, obeys_hard_mode};
use super::kernel::{Guesses, Scan};
use super::*;
use crate::base::{Key, Stream};

fn rules(game: &str, settings: &str) -> Arc<Rules> {
    Arc::new(Rules::new(Kind::of(game).unwrap(), &serde_json::from_str(settings).unwrap()).unwrap())
}

/// The words have few letters, so that repeats and anagrams are common.
fn random_words(count: usize, length: usize, chance: &mut Stream) -> Vec<String> {
    let mut words = Vec::new();
    for _ in 0..count {
        let mut word = String::new();
        for _ in 0..length {
            word.push(*chance.pick(&['a', 'b', 'c', 'é', 'ж']).unwrap());
        }
        words.push(word);
    }
    words
}

/// A game with so many random answers and other words. `more` has its other settings, as JSON.
fn word_game(
    game: &str,
    seed: u64,
    length: usize,
    [answers, others]: [usize; 2],
    more: &str,
) -> Arc<Rules> {
    let mut chance = Key::from_seed("words").deal(seed).stream();
    let answers = Some(random_words(answers, length, &mut chance));
    let allowed = Some(random_words(others, length, &mut chance));
    let settings = Settings { answers, allowed, ..serde_json::from_str(more).unwrap() };
    Arc::new(Rules::new(Kind::of(game).unwrap(), &settings).unwrap())
}

fn all_codes(rules: &Rules) -> Vec<Code> {
    match &rules.codes {
        Codes::Pegs(_) => rules.all_fitting(&[]),
        Codes::Words(lists) => lists.allowed().to_vec(),
    }
}

/// A row that a guess can earn, with the secrets that give it.
struct Part {
    row: Row,
    secrets: Vec<Code>,
}

fn plain_split(rules: &Rules, secrets: &[Code], guess: &Code) -> Vec<Part> {
    let mut parts = BTreeMap::new();
    for secret in secrets {
        let row = rules.scoring.row(secret, guess);
        let key = (row.solved, row.score.to_string());
        let part = parts.entry(key).or_insert(Part { row, secrets: Vec::new() });
        part.secrets.push(*secret);
    }
    parts.into_values().collect()
}

fn varied_games() -> Vec<Arc<Rules>> {
    let mut games = Vec::new();
    for (pegs, colors) in [(1, 7), (2, 20), (4, 5), (5, 3), (6, 3), (9, 2)] {
        games.push(rules("mastermind", &format!(r#"{{"pegs":{pegs},"colors":{colors}}}"#)));
    }
    games.push(rules("bulls-and-cows", r#"{"colors":6}"#));
    for length in [2, 3, 4, 5, 6, 12] {
        for game in ["wordle", "jotto"] {
            games.push(word_game(game, 0, length, [300, 50], "{}"));
        }
    }
    games
}

/// The kernel gives scores numbers of its own. Each score must have one number, and each number one score.
#[test]
fn the_kernel_agrees_with_the_plain_scorer_on_every_pair() {
    let mut games = varied_games();
    games.push(rules("mastermind", "{}"));
    for rules in games {
        let space = Space::new(&rules, Instructions::best()).unwrap();
        let codes = all_codes(&rules);
        let mut numbers = HashMap::new();
        let mut scores = HashMap::new();
        for (guess_id, guess) in (0..).zip(&codes) {
            for (secret_id, secret) in (0..).zip(&codes) {
                let row = rules.scoring.row(secret, guess);
                let score = (row.score, row.solved);
                let number = space.table.score(guess_id, secret_id);
                assert_eq!(*numbers.entry(score).or_insert(number), number, "{guess} {secret}");
                assert_eq!(*scores.entry(number).or_insert(score), score, "{guess} {secret}");
            }
        }
    }
}

#[test]
fn every_way_of_counting_agrees_with_a_plain_split() {
    for rules in varied_games() {
        for instructions in [Instructions::best(), Instructions::PORTABLE] {
            let mut space = Space::new(&rules, instructions).unwrap();
            check_counting(&rules, &space);
            if matches!(rules.codes, Codes::Pegs(_)) {
                space.table.sum_rows(false, false);
                check_counting(&rules, &space);
            }
        }
    }
}

/// Tries the first three blocks of guesses against many secrets, and against few.
fn check_counting(rules: &Arc<Rules>, space: &Space) {
    let codes = all_codes(rules);
    let mut blocks = Vec::new();
    for (block, lanes) in (0..3).zip(space.codes.mask(|_| true)) {
        blocks.push(Guesses { block, lanes });
    }
    for step in [1, 2, 3, 7, 40] {
        let secret_ids: Vec<Id> = (0..codes.len() as Id).step_by(step).collect();
        let secrets: Vec<Code> = secret_ids.iter().map(|&id| codes[id as usize]).collect();
        let mut expected = Vec::new();
        for guess in blocks.iter().flat_map(|block| block.ids()) {
            expected.push(plain_sizes(rules, &secrets, &codes[guess as usize]));
        }
        let scan = Scan::new(&space.table, &secret_ids);
        check_sizes(&scan, &blocks, &expected);
        if scan.counts_parts() {
            check_parts(&scan, &blocks, &expected);
        }
        if scan.counts_excess() {
            check_excess(&scan, &blocks, &expected);
        }
    }
}

/// The sizes of the parts that a guess leaves unsolved, smallest first.
fn plain_sizes(rules: &Rules, secrets: &[Code], guess: &Code) -> Vec<u32> {
    let mut sizes = Vec::new();
    for part in plain_split(rules, secrets, guess) {
        if !part.row.solved {
            sizes.push(part.secrets.len() as u32);
        }
    }
    sizes.sort_unstable();
    sizes
}

fn check_sizes(scan: &Scan, blocks: &[Guesses], plain_sizes: &[Vec<u32>]) {
    let mut found = Vec::new();
    scan.sizes(blocks, u32::MAX, |_, sizes| {
        let mut sizes = sizes.to_vec();
        sizes.retain(|&size| size > 0);
        sizes.sort_unstable();
        found.push(sizes);
        ControlFlow::Continue(u32::MAX)
    });
    assert_eq!(found, plain_sizes);
}

fn check_parts(scan: &Scan, blocks: &[Guesses], plain_sizes: &[Vec<u32>]) {
    let mut found = Vec::new();
    scan.parts(blocks, 0, |guesses, counts| {
        for guess in guesses.ids() {
            found.push(usize::from(counts.0[guess as usize % 32]));
        }
        ControlFlow::Continue(0)
    });
    let expected: Vec<usize> = plain_sizes.iter().map(Vec::len).collect();
    assert_eq!(found, expected);

    let (shortfalls, most) = scan.shortfalls(blocks, 250, u8::MAX);
    let found = shortfalls.iter().flat_map(|block| block.0).map(|short| usize::from(250 - short));
    assert_eq!(Vec::from_iter(found.take(expected.len())), expected);
    assert_eq!(Some(&most.into()), expected.iter().max());
}

fn check_excess(scan: &Scan, blocks: &[Guesses], plain_sizes: &[Vec<u32>]) {
    let mut found = Vec::new();
    scan.excess(blocks, 2, |guesses, counts| {
        for guess in guesses.ids() {
            found.push(u32::from(counts.0[guess as usize % 32]));
        }
    });
    let mut expected: Vec<u32> = Vec::new();
    for sizes in plain_sizes {
        expected.push(sizes.iter().map(|size| size.saturating_sub(2)).sum());
    }
    assert_eq!(found, expected);
}

fn legal<'a>(
    rules: &'a Rules,
    codes: &'a [Code],
    last: Option<&'a Row>,
) -> impl Iterator<Item = &'a Code> {
    codes.iter().filter(move |code| {
        !rules.hard || last.is_none_or(|row| obeys_hard_mode(code, row).is_ok())
    })
}

/// A rule prefers the lightest guess. The weight is rounded, so that equal sums of logarithms tie.
fn weight(rule: Rule, parts: &[Part]) -> i64 {
    let sizes = parts.iter().map(|part| part.secrets.len() as f64);
    let weight = match rule {
        Rule::Minimax => sizes.fold(0.0, f64::max),
        Rule::ExpectedSize => sizes.map(|size| size * size).sum(),
        Rule::MostParts => -(parts.len() as f64),
        Rule::Entropy => sizes.map(|size| size * size.ln()).sum(),
    };
    (weight * 1e6).round() as i64
}

/// The total guesses of a rule, straight from its definition.
fn plain_rule(
    rules: &Rules,
    rule: Rule,
    codes: &[Code],
    secrets: &[Code],
    last: Option<&Row>,
) -> usize {
    // Of equally light guesses, one that may be the secret goes first.
    let best = legal(rules, codes, last).min_by_key(|guess| {
        (weight(rule, &plain_split(rules, secrets, guess)), !secrets.contains(guess))
    });
    let mut total = secrets.len();
    for part in plain_split(rules, secrets, best.unwrap()) {
        if !part.row.solved {
            total += plain_rule(rules, rule, codes, &part.secrets, Some(&part.row));
        }
    }
    total
}

/// The least total guesses, by trying every guess everywhere.
fn brute_force(
    rules: &Rules,
    codes: &[Code],
    secrets: &[Code],
    last: Option<&Row>,
    left: usize,
) -> Option<usize> {
    if left == 0 {
        return None;
    }
    if secrets.len() == 1 {
        return Some(1);
    }
    let mut totals = Vec::new();
    for guess in legal(rules, codes, last) {
        let parts = plain_split(rules, secrets, guess);
        // A guess that leaves all the secrets together tells nothing.
        if parts.len() > 1
            && let Some(later) = brute_force_parts(rules, codes, &parts, left - 1)
        {
            totals.push(secrets.len() + later);
        }
    }
    totals.into_iter().min()
}

/// `None` if any of the parts cannot be solved with the guesses that are left.
fn brute_force_parts(rules: &Rules, codes: &[Code], parts: &[Part], left: usize) -> Option<usize> {
    let mut total = 0;
    for part in parts {
        if !part.row.solved {
            total += brute_force(rules, codes, &part.secrets, Some(&part.row), left)?;
        }
    }
    Some(total)
}

fn solved(rules: &Arc<Rules>, method: Method, effort: Effort) -> Option<(u64, Vec<Code>)> {
    let solver = Solver::new(rules, method, effort).unwrap();
    let solution = solver.solve(None, &Unwatched)?;
    let guesses = solver.decisions(&solution).map(|decision| decision.guess).collect();
    Some((solution.total_guesses(), guesses))
}

fn total(rules: &Arc<Rules>, method: Method) -> Option<usize> {
    solved(rules, method, Effort::on_one_thread()).map(|(total, _)| total as usize)
}

#[test]
fn each_rule_follows_its_definition() {
    let games = [
        rules("mastermind", r#"{"pegs":3,"colors":5}"#),
        rules("mastermind", r#"{"pegs":8,"colors":2}"#),
        rules("mastermind", r#"{"pegs":3,"colors":6,"repeats":false}"#),
        word_game("wordle", 1, 6, [60, 40], r#"{"hard":true}"#),
        word_game("wordle", 1, 4, [60, 40], r#"{"hard":true}"#),
        word_game("jotto", 1, 4, [60, 40], "{}"),
    ];
    for rules in &games {
        for rule in [Rule::Minimax, Rule::ExpectedSize, Rule::MostParts, Rule::Entropy] {
            let expected =
                plain_rule(rules, rule, &all_codes(rules), &rules.all_fitting(&[]), None);
            assert_eq!(total(rules, Method::OneStep(rule)), Some(expected), "{rule:?} {rules:?}");
        }
    }
}

/// Games that are small enough for brute force.
fn tiny_games(max_guesses: usize) -> Vec<Arc<Rules>> {
    let limit = format!(r#""max_guesses":{max_guesses}"#);
    let mut games = Vec::new();
    for board in [
        r#""pegs":2,"colors":4"#,
        r#""pegs":4,"colors":2"#,
        r#""pegs":3,"colors":4,"repeats":false"#,
        r#""pegs":1,"colors":4"#,
    ] {
        games.push(rules("mastermind", &format!("{{{board},{limit}}}")));
    }
    let kinds = [
        ("wordle", 3, r#""hard":true,"#),
        ("wordle", 2, ""),
        ("wordle", 6, r#""hard":true,"#),
        ("jotto", 3, ""),
    ];
    for (seed, (game, length, hard)) in (0..24).zip(kinds.into_iter().cycle()) {
        games.push(word_game(game, seed, length, [16, 6], &format!("{{{hard}{limit}}}")));
    }
    games
}

#[test]
fn the_search_agrees_with_brute_force_under_every_limit() {
    for left in 2..=5 {
        for rules in tiny_games(left) {
            let expected =
                brute_force(&rules, &all_codes(&rules), &rules.all_fitting(&[]), None, left);
            assert_eq!(total(&rules, Method::Optimal), expected, "{rules:?}");
            let narrow = total(&rules, Method::Lookahead { width: 1 });
            assert!(narrow.is_none_or(|narrow| expected.is_some_and(|best| best <= narrow)));
        }
    }
}

#[test]
fn no_tree_depends_on_threads_or_instructions() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for rules in [
        rules("mastermind", r#"{"colors":5}"#),
        word_game("wordle", 2, 4, [200, 100], r#"{"hard":true}"#),
    ] {
        for (name, method) in Method::NAMED {
            let other =
                Effort { shares: true, instructions: Instructions::PORTABLE, uses_symmetry: true };
            let on_one_thread = solved(&rules, method, Effort::on_one_thread());
            let on_three_threads = pool.install(|| solved(&rules, method, other));
            assert!(on_one_thread == on_three_threads, "{name}");
        }
    }
}

#[test]
fn equal_products_have_exactly_equal_logarithms() {
    let logs = one_step::logarithms(36);
    assert_eq!(4 * logs[4], 4 * 2 * logs[2]);
    assert_eq!(6 * logs[6], 3 * logs[36]);
    assert_eq!(logs[32], 5 * one_step::LOG_UNIT);
}
