//! Reviews as text for people.

use super::players::{PlayerReview, Reviews, Slip};
use crate::base::text::{counted, figure, listed, printable};
use crate::front::layout::columns;
use crate::games::guessing::Rules;
use crate::games::guessing::display::judgement::Judged;
use crate::games::guessing::display::{commentary, summary};

const WIDTH: usize = 100;

pub fn game(rules: &Rules, judged: &[Judged]) -> String {
    let mut table = Vec::new();
    for guess in judged {
        let better = guess.better.as_ref().map(|better| commentary::code(&better.code));
        table.push(vec![
            ("Row", guess.number.to_string()),
            ("Guess", guess.row.typed()),
            ("Verdict", guess.verdict.word().to_owned()),
            ("Possible", guess.narrowing(rules)),
            ("Better", better.unwrap_or_default()),
            ("Cost", summary::guesses(guess.cost)),
            ("Luck", summary::guesses(guess.luck)),
            ("", if guess.graded.exact { "" } else { "estimated" }.to_owned()),
        ]);
    }
    let figures = format!("{} {}", summary::KEY, summary::reckoning(judged).unwrap_or_default());
    format!(
        "{}\n\n{}\n{}\n",
        textwrap::fill(&summary::in_words("The player", rules, judged), WIDTH),
        columns(table, &["Guess", "Verdict", "Possible", "Better", ""]),
        textwrap::fill(&figures, WIDTH)
    )
}

/// The costliest positions are shown only for a single player.
pub fn players(reviews: &Reviews) -> String {
    let mut table = Vec::new();
    for player in &reviews.players {
        table.push(vec![
            ("Player", printable(&player.name)),
            ("Games", player.games.to_string()),
            ("Mean", figure(player.mean)),
            ("Lost", figure(player.lost)),
            ("Without luck", figure(player.expected_mean)),
            ("95% interval", interval(player)),
        ]);
    }
    let mut text = columns(table, &["Player"]) + &format!("\n{}\n", best_play(reviews));
    match reviews.players.as_slice() {
        [only] => text += &costliest(&only.costliest),
        _ => text += "Add --player NAME to see where a player lost most.\n",
    }
    text
}

pub fn best_play(reviews: &Reviews) -> String {
    let about = if reviews.exact { "" } else { "about " };
    format!("Best play needs {about}{} guesses.", figure(reviews.best_expected))
}

pub fn luck_free_mean(player: &PlayerReview) -> String {
    let within = player.interval.map(|_| format!(" ({})", interval(player))).unwrap_or_default();
    format!("Mean without luck: {}{within}", figure(player.expected_mean))
}

fn interval(player: &PlayerReview) -> String {
    player
        .interval
        .map(|[low, high]| format!("{}-{}", figure(low), figure(high)))
        .unwrap_or_default()
}

pub fn costliest(slips: &[Slip]) -> String {
    if slips.is_empty() {
        return String::new();
    }
    let mut text = "\nThe costliest positions:\n".to_owned();
    let item = textwrap::Options::new(WIDTH).initial_indent("- ").subsequent_indent("  ");
    for slip in slips {
        text +=
            &textwrap::fill(&format!("{} See game {}.", slipped(slip), slip.telling.game), &item);
        text.push('\n');
    }
    text
}

/// What a bot did in a position, what it should have done, and what that cost.
pub fn slipped(slip: &Slip) -> String {
    let when = match slip.telling.earlier.as_slice() {
        [] => "At the start".to_owned(),
        rows => format!("After {}", listed(rows, "and")),
    };
    let best = &slip.best;
    let what = match (slip.remaining, &slip.code) {
        (1, Some(guess)) => format!("only {best} was still possible, but the bot guessed {guess}."),
        (1, None) => format!("only {best} was still possible, and the bot did not guess it."),
        (count, Some(guess)) => {
            let why = if slip.telling.is_best_a_probe { " cannot be the secret, but" } else { "" };
            format!(
                "{count} secrets were possible. The bot guessed {guess}; {best}{why} narrows them down better."
            )
        }
        (count, None) => {
            format!(
                "{count} secrets were possible, and the game ended unsolved. {best} was the best guess."
            )
        }
    };
    let how_often = match slip.times {
        1 => String::new(),
        times => format!(" in each of {}", counted(times, "game")),
    };
    format!("{when}, {what} That cost {} guesses{how_often}.", summary::guesses(slip.lost))
}
