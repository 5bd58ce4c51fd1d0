//! Writes a refereed game as a record that other programs read.

use super::super::{Deed, Placement, Rack, Scrabble, Turn};
use super::{BOX_SCORES, FORFEITS};
use crate::base::text::printable;
use crate::referee::{Game, Seat, Status};

pub fn write(game: &Scrabble, names: &[String]) -> String {
    let mut writer = Writer::new(names);
    for turn in game.turns() {
        writer.turn(turn);
    }
    if game.status() == Status::Over {
        writer.count_racks(game);
    }
    writer.text
}

struct Writer {
    text: String,
    /// By seat, as are the totals.
    nicks: Vec<String>,
    totals: Vec<i32>,
}

/// A signed number would not do, as a rack of blanks is lost with `-0` and gained with `+0`.
enum Points {
    Gained(i32),
    Lost(i32),
}

impl Writer {
    fn new(names: &[String]) -> Self {
        let nicks = nicknames(names);
        let mut text = String::from("#character-encoding UTF-8\n");
        for (seat, name) in names.iter().enumerate() {
            text += &format!("#player{} {} {}\n", seat + 1, nicks[seat], printable(name));
        }
        Self { text, nicks, totals: vec![0; names.len()] }
    }

    fn turn(&mut self, turn: &Turn) {
        let act = match &turn.deed {
            Deed::Placed(placement) => notation(placement),
            Deed::Exchanged(tiles) => format!("-{tiles}"),
            Deed::Passed | Deed::Ejected => "-".to_owned(),
        };
        self.entry(turn.seat, turn.rack, &act, Points::Gained(turn.deed.score()));
        if turn.deed == Deed::Ejected {
            self.text += &format!("#note {} {FORFEITS}\n", self.nicks[turn.seat]);
        }
    }

    /// Quackle and Macondo both take going out as one line, of twice the points that were left.
    fn count_racks(&mut self, game: &Scrabble) {
        let racks: Vec<Rack> = (0..self.nicks.len()).map(|seat| game.view(seat).rack).collect();
        if let Some(seat) = game.went_out() {
            let left: Rack = racks.iter().flat_map(|rack| rack.faces()).collect();
            self.entry(
                seat,
                Rack::default(),
                &format!("({left})"),
                Points::Gained(2 * left.points()),
            );
            let scores = Vec::from_iter(game.scores().iter().map(i32::to_string));
            self.text += &format!("#note {BOX_SCORES} {}\n", scores.join(" "));
            return;
        }
        for (seat, rack) in racks.into_iter().enumerate() {
            if rack.size() > 0 {
                // Macondo needs this line. Quackle takes the racks off by itself and would misread
                // it, but skips a line that is indented.
                self.text.push(' ');
                self.entry(seat, rack, &format!("({rack})"), Points::Lost(rack.points()));
            }
        }
    }

    fn entry(&mut self, seat: Seat, rack: Rack, act: &str, points: Points) {
        let score = match points {
            Points::Gained(points) => {
                self.totals[seat] += points;
                format!("+{points}")
            }
            Points::Lost(points) => {
                self.totals[seat] -= points;
                format!("-{points}")
            }
        };
        self.text +=
            &format!(">{}: {rack} {act} {score} {}\n", self.nicks[seat], self.totals[seat]);
    }
}

/// Such as `8D JAVE..N`, with a dot for each tile that was on the board already.
fn notation(placement: &Placement) -> String {
    let (start, word) = &placement.words[0];
    let mut text = format!("{start} ");
    for (letter, square) in word.chars().zip(start.squares()) {
        let is_new = placement.tiles.iter().any(|&(laid_on, _)| laid_on == square);
        text.push(if is_new { letter } else { '.' });
    }
    text
}

/// A nickname is one word, and no two are alike.
fn nicknames(names: &[String]) -> Vec<String> {
    if names.iter().all(|name| is_one_word(name)) {
        return names.to_vec();
    }
    (1..=names.len()).map(|number| format!("player{number}")).collect()
}

fn is_one_word(name: &str) -> bool {
    name.chars().all(|symbol| symbol.is_alphanumeric() || "-_.".contains(symbol))
}
