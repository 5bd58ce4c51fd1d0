//! Parses a record. Whether its plays and scores are right is for [`super::Sheet`] to say.

use super::super::{Illegal, RACK_SIZE, Rack, SEATS, Start};
use super::errors::{BadLine, BadRecord};
use super::{Act, BOX_SCORES, Entry, FORFEITS, MAX_ENTRIES, Record};
use crate::referee::Seat;

/// Far above any real total, and far below what could overflow.
const MAX_SCORE: i32 = 100_000;
/// More than a move and all its cross-words can have.
const MAX_WORDS: usize = 20;
/// How the names of lexicons start whose languages have other tiles.
const FOREIGN_LEXICONS: [&str; 11] =
    ["deutsch", "disc", "dsw", "file", "fise", "fra", "nsf", "ods", "osps", "rd2", "slv"];

/// Whether the file says that it is UTF-8. If not, it is ISO 8859-1.
pub fn is_utf8(bytes: &[u8]) -> bool {
    let lines = bytes.split(|byte| b"\r\n".contains(byte));
    lines.filter(|line| line.len() < 100).any(declares_utf8)
}

fn declares_utf8(line: &[u8]) -> bool {
    let line = String::from_utf8_lossy(line).to_ascii_lowercase().replace([' ', '\t', '-'], "");
    line == "#characterencodingutf8"
}

pub fn read(text: &str) -> Result<Record, BadRecord> {
    let mut reader = Reader { record: Record::default(), may_be_prose: true };
    // Some programs end a line with only a carriage return.
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (number, line) in (1..).zip(lines) {
        reader
            .read_line(number, line.trim())
            .map_err(|problem| BadRecord::Line { number, problem })?;
    }
    if reader.record.players.len() < *SEATS.start() {
        return Err(BadRecord::TooFewPlayers);
    }
    Ok(reader.record)
}

struct Reader {
    record: Record,
    /// Free text may stand above the record, and may continue a note or a description.
    may_be_prose: bool,
}

impl Reader {
    fn read_line(&mut self, number: usize, line: &str) -> Result<(), BadLine> {
        if let Some(pragma) = line.strip_prefix('#') {
            self.read_pragma(pragma)
        } else if let Some(text) = line.strip_prefix('>') {
            self.read_move(number, text)
        } else if line.is_empty() || self.may_be_prose {
            Ok(())
        } else {
            Err(BadLine::StrayText(line.to_owned()))
        }
    }

    /// A *pragma* is a line that starts with `#`. Most kinds do not matter here, and are skipped.
    fn read_pragma(&mut self, pragma: &str) -> Result<(), BadLine> {
        let mut words = pragma.split_whitespace();
        let name = words.next().unwrap_or_default().to_ascii_lowercase();
        if let Some(digits) = name.strip_prefix("player")
            && let Ok(number) = digits.parse()
        {
            add_player(&mut self.record.players, number, words.next())?;
            self.may_be_prose = false;
        } else if name == "note" {
            self.may_be_prose = true;
            let words = Vec::from_iter(words);
            if let [nick, FORFEITS] = words[..]
                && let Ok(seat) = seat_of(nick, &self.record.players)
            {
                self.record.forfeits.push(seat);
            } else if let Some((_, scores)) = words.join(" ").split_once(BOX_SCORES) {
                self.record.box_scores = scores.split_whitespace().map(read_points).collect();
            }
        } else if name == "description" {
            self.may_be_prose = true;
        } else if is_of_other_tiles(&name, &words.next().unwrap_or_default().to_lowercase()) {
            return Err(BadLine::OtherTiles(format!("#{pragma}")));
        }
        Ok(())
    }

    fn read_move(&mut self, number: usize, text: &str) -> Result<(), BadLine> {
        if self.record.entries.len() == MAX_ENTRIES {
            return Err(BadLine::TooManyMoves);
        }
        let entry = read_entry(text, &self.record.players)?;
        self.record.entries.push((number, entry));
        self.may_be_prose = false;
        Ok(())
    }
}

fn is_of_other_tiles(pragma: &str, value: &str) -> bool {
    match pragma {
        "lexicon" => FOREIGN_LEXICONS.iter().any(|start| value.starts_with(start)),
        "tile-distribution" | "tile-set" => !["", "english"].contains(&value),
        "board-layout" | "game-board" => value.contains("super"),
        _ => false,
    }
}

fn add_player(players: &mut Vec<String>, number: usize, nick: Option<&str>) -> Result<(), BadLine> {
    let nick = nick.ok_or(BadLine::NoNickname)?;
    if number != players.len() + 1 || number > *SEATS.end() {
        return Err(BadLine::PlayerOutOfOrder);
    }
    if players.iter().any(|other| other == nick) {
        return Err(BadLine::NicknameTaken(nick.to_owned()));
    }
    players.push(nick.to_owned());
    Ok(())
}

/// A move has a nickname, perhaps a rack, an act of one or two words, a score and a total.
fn read_entry(line: &str, players: &[String]) -> Result<Entry, BadLine> {
    let malformed = || BadLine::NotAMove(line.to_owned());
    let (nick, rest) = line.rsplit_once(':').ok_or_else(malformed)?;
    let seat = seat_of(nick.trim(), players)?;
    let mut words: Vec<&str> = rest.split_whitespace().take(MAX_WORDS).collect();
    // Some programs list a play's cross-words after the total.
    while words.last().is_some_and(|word| !word.contains(|symbol: char| symbol.is_ascii_digit())) {
        words.pop();
    }
    let [rack_and_act @ .., score, total] = words.as_slice() else { return Err(malformed()) };

    // Quackle writes a plus even before a minus.
    let score = score.trim_start_matches('+');
    // The number alone would not tell a loss of `-0` from a gain.
    let is_loss = score.starts_with('-');
    let score = read_points(score).ok_or_else(malformed)?;
    let total = read_points(total).ok_or_else(malformed)?;

    let (rack_words, act) = match rack_and_act {
        [before @ .., last] if is_other_act(before, last) => {
            (before, read_other_act(last, is_loss)?)
        }
        [before @ .., at, word] => (before, read_placement(at, word)?),
        _ => return Err(malformed()),
    };
    let rack = match rack_words {
        [] | ["_" | "UNKNOWN"] => Rack::default(),
        [rack] => read_tiles(rack, RACK_SIZE)?,
        _ => return Err(malformed()),
    };
    Ok(Entry { seat, rack, act, score, total })
}

/// A nickname in the wrong letter case is accepted, unless another player has exactly that one.
fn seat_of(nick: &str, players: &[String]) -> Result<Seat, BadLine> {
    if players.is_empty() {
        return Err(BadLine::MoveBeforePlayers);
    }
    let exact = players.iter().position(|name| name == nick);
    let in_any_case = players.iter().position(|name| name.to_lowercase() == nick.to_lowercase());
    exact
        .or(in_any_case)
        .ok_or_else(|| BadLine::UnknownPlayer { nick: nick.to_owned(), players: players.to_vec() })
}

fn read_points(text: &str) -> Option<i32> {
    let points = text.parse().ok()?;
    (-MAX_SCORE..=MAX_SCORE).contains(&points).then_some(points)
}

/// Whether `last` is an act other than a placement. The word of a placement can start with a
/// bracket too, as in `8H (CAT)S`, but then its start is among the words `before` it.
fn is_other_act(before: &[&str], last: &str) -> bool {
    last.starts_with(['-', '(']) && !before.iter().any(|word| word.parse::<Start>().is_ok())
}

fn read_placement(at: &str, word: &str) -> Result<Act, BadLine> {
    let start = at.parse::<Start>()?;
    // Some programs put the letters that were on the board in brackets.
    Ok(Act::Place { start, word: word.replace(['(', ')'], "") })
}

fn read_other_act(text: &str, is_loss: bool) -> Result<Act, BadLine> {
    match text.to_ascii_lowercase().as_str() {
        "-" | "-0" => Ok(Act::Pass),
        "--" => Ok(Act::Withdraw),
        "(challenge)" => Ok(Act::Challenge),
        "(time)" => Ok(Act::Overtime),
        _ => match text.strip_prefix('-') {
            Some(returned) => read_exchange(returned),
            None => read_counted_rack(text, is_loss),
        },
    }
}

/// `returned` is the tiles, or only their number.
fn read_exchange(returned: &str) -> Result<Act, BadLine> {
    if let Ok(1..=RACK_SIZE) = returned.parse() {
        return Ok(Act::Exchange(returned.to_owned()));
    }
    Ok(Act::Exchange(read_tiles(returned, RACK_SIZE)?.to_string()))
}

/// Tiles that were left at the end, in brackets. They may be the racks of all the other players.
fn read_counted_rack(text: &str, is_loss: bool) -> Result<Act, BadLine> {
    let most = RACK_SIZE * (SEATS.end() - 1);
    let tiles = read_tiles(text.trim_matches(['(', ')']), most)?;
    Ok(if is_loss { Act::LoseRack(tiles) } else { Act::GoOut(tiles) })
}

fn read_tiles(text: &str, most: usize) -> Result<Rack, BadLine> {
    match Rack::parse(text) {
        Ok(rack) if rack.size() <= most => Ok(rack),
        Ok(_) => Err(BadLine::TooManyTiles { text: text.to_owned(), most }),
        Err(symbol) if symbol.is_alphabetic() || symbol == '[' => {
            Err(BadLine::OtherTiles(text.to_owned()))
        }
        Err(symbol) => Err(Illegal::NotATile(symbol).into()),
    }
}
