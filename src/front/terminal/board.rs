//! A friendly game's rows as lines of text. Colour is never the only sign of anything.

use anstyle::{Ansi256Color, Style};

use super::console::{WIDTH, width};
use crate::base::text::counted;
use crate::games::drawing::Paint;
use crate::games::guessing::display::{commentary, palette};
use crate::games::guessing::friendly::{Friendly, Stage};
use crate::games::guessing::{Code, Codes, Row, Rules, Score};
use crate::protocol::Role;

/// How many lines of a screen are left by the heading, the news and the prompt.
const MAX_LINES: usize = 15;
/// Longer codes are drawn without space around each symbol.
const MAX_PADDED: usize = 8;
// Places in a terminal's table of 256 colours. The cube has six levels each of red, green and blue.
const CUBE_START: u8 = 16;
const BLACK: u8 = 16;
const WHITE: u8 = 231;

pub fn bold(text: &str) -> String {
    styled(text, Style::new().bold())
}

/// The text on a background of about this colour.
pub fn painted(text: &str, rgb: u32) -> String {
    let colour = Paint::fixed(rgb);
    let [red, green, blue] = colour.channels().map(cube_level);
    let background = Ansi256Color(CUBE_START + 36 * red + 6 * green + blue);
    let foreground = Ansi256Color(if colour.is_light() { BLACK } else { WHITE });
    styled(text, foreground.on(background).bold())
}

/// The level from 0 to 5 that is about as bright as `channel`.
fn cube_level(channel: u8) -> u8 {
    channel.saturating_sub(35) / 40
}

fn styled(text: &str, style: Style) -> String {
    // With `#`, a style prints the escape code that ends it.
    format!("{style}{text}{style:#}")
}

fn tiles(rules: &Rules, symbols: &[char], marks: &[char]) -> String {
    let padding = if rules.length() <= MAX_PADDED { " " } else { "" };
    let mut tiles = String::new();
    for (place, &symbol) in symbols.iter().enumerate() {
        let text = format!("{padding}{}{padding}", rules.casing().capital(symbol));
        tiles += &match (&rules.codes, marks.get(place)) {
            (Codes::Pegs(board), _) => painted(&text, palette::peg(&board.alphabet, symbol).rgb),
            (_, Some(&mark)) => painted(&text, palette::mark(mark).rgb),
            (_, None) => bold(&text),
        };
    }
    tiles
}

pub fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(text))))
}

/// The game, and the colours or letters to play with.
pub fn heading(game: &Friendly) -> Vec<String> {
    let rules = &game.rules;
    let mut lines = vec![format!("{}: {}", bold(rules.game.title()), commentary::rules(rules))];
    if let Codes::Pegs(board) = &rules.codes {
        let symbols: Vec<char> = board.alphabet.chars().collect();
        lines.push(format!(
            "{}: {}",
            commentary::terms(rules.game).symbols,
            tiles(rules, &symbols, &[])
        ));
    } else if game.role == Role::Breaker {
        let letters = known_letters(game);
        if !letters.is_empty() {
            lines.push(letters);
        }
    }
    lines.push(String::new());
    lines
}

/// The guessed letters, grouped by their best marks, such as "Placed: AE   Out: CNR".
fn known_letters(game: &Friendly) -> String {
    let marks = commentary::letter_marks(&game.rows());
    let mut groups = Vec::new();
    for (name, wanted) in [("Placed", 'G'), ("Elsewhere", 'Y'), ("Out", '-')] {
        let mut letters = String::new();
        for (&letter, &mark) in &marks {
            if mark == wanted {
                letters.push(game.rules.casing().capital(letter));
            }
        }
        if !letters.is_empty() {
            groups.push(format!("{name}: {letters}"));
        }
    }
    groups.join("   ")
}

fn unscored(rules: &Rules, index: usize, guess: &Code, marks: &[char]) -> String {
    format!("{:>2}  {}", index + 1, tiles(rules, &Vec::from_iter(guess.spelling()), marks))
}

/// A brief row shows its black and white pegs without also counting them in words.
fn scored(rules: &Rules, index: usize, row: &Row, is_brief: bool) -> String {
    let length = rules.length();

    let score = match row.score {
        Score::Marks { marks } => marks.to_string(),
        // A person may have typed more pegs than there are holes. Such a score is only put in words.
        Score::Pegs { black, white } if black.saturating_add(white) as usize <= length => {
            let pegs = "●".repeat(black as usize) + &"○".repeat(white as usize);
            let words = if is_brief {
                String::new()
            } else {
                format!("  {}", commentary::score(rules, row))
            };
            format!("{pegs:·<length$}{words}")
        }
        _ => commentary::score(rules, row),
    };
    format!("{}  {score}", unscored(rules, index, &row.guess, &row.score.marks()))
}

/// A line for each row, and one for a guess that waits for its score.
pub fn all_rows(game: &Friendly) -> Vec<String> {
    let rows = game.rows();
    let stage = game.stage();
    let mut lines = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let line = scored(&game.rules, index, row, false);
        lines.push(line + &note(game, &stage, index, &row.guess));
    }
    if let Stage::Score(guess) = stage {
        let index = rows.len();
        let line = unscored(&game.rules, index, &guess, &[]);
        lines.push(line + "  ?" + &note(game, &stage, index, &guess));
    }
    lines
}

/// What is said at the end of a row, if anything.
fn note(game: &Friendly, stage: &Stage, index: usize, guess: &Code) -> String {
    if let Stage::Clash(clashing) = stage
        && clashing.contains(&index)
    {
        format!("  {}", bold("<- clash"))
    } else if game.role == Role::Maker && game.only_probes(index, guess) {
        format!("  {}", commentary::PROBE)
    } else {
        String::new()
    }
}

/// As many of the latest rows as fit the screen, in two columns if that helps.
pub fn rows(game: &Friendly) -> Vec<String> {
    let mut lines = all_rows(game);
    let is_narrow = lines.iter().all(|line| width(line) < WIDTH / 2);
    let room = if is_narrow { 2 * MAX_LINES } else { MAX_LINES };
    if lines.len() > room {
        let hidden = lines.len() - room + 1;
        lines.splice(..hidden, [format!("({}: type `rows`)", counted(hidden, "earlier row"))]);
    }
    let right_column = lines.split_off(lines.len().min(MAX_LINES));
    for (line, right) in lines.iter_mut().zip(right_column) {
        *line = padded(line, WIDTH / 2) + &right;
    }
    lines
}

/// The rows of a finished game, with room beside them for a review.
pub fn brief_rows(game: &Friendly) -> Vec<String> {
    let rows = game.rows();
    rows.iter().enumerate().map(|(index, row)| scored(&game.rules, index, row, true)).collect()
}
