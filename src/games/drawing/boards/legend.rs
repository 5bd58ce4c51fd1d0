//! What a game's seats are called, and what the characters on its boards stand for.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::visible;
use crate::base::text::{printable, shortened};
use crate::games::drawing::{Paint, Shape};
use crate::referee::Seat;

const MAX_NAME_CHARS: usize = 40;
/// More would not be a key that anybody reads.
const MAX_KEY_ENTRIES: usize = 40;
/// Seats take them in this order, unless a seat is named after one.
const COLOURS: [(&str, u32); 16] = [
    ("red", 0xd32f2f),
    ("blue", 0x1565c0),
    ("yellow", 0xfdd835),
    ("green", 0x2e7d32),
    ("purple", 0x8e24aa),
    ("orange", 0xfb8c00),
    ("cyan", 0x4dd0e1),
    ("brown", 0x795548),
    ("pink", 0xf48fb1),
    ("white", 0xf5f5f5),
    ("black", 0x212121),
    ("lime", 0xc0ca33),
    ("teal", 0x00796b),
    ("navy", 0x283593),
    ("grey", 0xb0bec5),
    ("olive", 0x6b6b16),
];

#[derive(Clone, Default)]
pub struct Legend {
    /// The rules in words.
    pub about: String,
    symbols: BTreeMap<char, Symbol>,
    seat_names: Vec<String>,
    /// By seat.
    colours: Vec<u32>,
}

/// What a character on a board stands for.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Symbol {
    /// It is a piece in this seat's colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// What the key calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

fn name_to_show(name: &str) -> String {
    printable(&shortened(name, MAX_NAME_CHARS))
}

impl Legend {
    pub fn new(
        about: &str,
        seat_names: &[impl AsRef<str>],
        symbols: impl IntoIterator<Item = (char, Symbol)>,
    ) -> Self {
        let seat_names =
            seat_names.iter().take(COLOURS.len()).map(|name| name_to_show(name.as_ref()));
        let seat_names = Vec::from_iter(seat_names);
        let named_after =
            |name: &String| COLOURS.iter().find(|(colour, _)| name.eq_ignore_ascii_case(colour));
        let named = Vec::from_iter(seat_names.iter().map(named_after));
        let mut spare = COLOURS.iter().filter(|colour| !named.contains(&Some(colour)));
        let colours = (0..COLOURS.len())
            .filter_map(|seat| named.get(seat).copied().flatten().or_else(|| spare.next()));
        let colours = colours.map(|&(_, rgb)| rgb).collect();
        let tidied = |(character, Symbol { seat, name })| {
            (visible(character), Symbol { seat, name: name.as_deref().map(name_to_show) })
        };
        let about = Vec::from_iter(about.lines().map(printable)).join("\n");
        Self { about, symbols: symbols.into_iter().map(tidied).collect(), seat_names, colours }
    }

    pub fn seat_name(&self, seat: Seat) -> Option<&str> {
        self.seat_names.get(seat).map(String::as_str).filter(|name| !name.is_empty())
    }

    /// `None` for a character that is no seat's piece.
    pub fn colour_of(&self, character: char) -> Option<u32> {
        self.colours.get(self.symbols.get(&character)?.seat?).copied()
    }

    /// A piece has its character too, for readers who cannot tell the colours apart.
    pub(super) fn shapes(&self, character: char, radius: i32) -> Vec<Shape> {
        match self.colour_of(character) {
            Some(colour) => disc(colour, character, radius),
            None => vec![Shape::text(character, radius * 7 / 5, Paint::INK)],
        }
    }

    /// See [`crate::games::drawing::Drawn::token`]. A seat that has no piece has none.
    pub fn token(&self, seat: Seat) -> Vec<Shape> {
        let own =
            Vec::from_iter(self.symbols.iter().filter(|(_, symbol)| symbol.seat == Some(seat)));
        match (&own[..], self.colours.get(seat)) {
            ([], _) | (_, None) => Vec::new(),
            ([(character, _)], Some(&colour)) => disc(colour, **character, 12),
            (_, Some(&colour)) => disc(colour, ' ', 12),
        }
    }

    /// Whether its key says more than the seats' names and tokens do.
    pub fn has_named_symbols(&self) -> bool {
        self.symbols.values().any(|symbol| symbol.name.is_some())
    }

    /// Such as "X Black, O White, # ship".
    pub fn key(&self) -> String {
        let mut entries = Vec::new();
        for (character, Symbol { seat, name }) in &self.symbols {
            let name = name.as_deref().or(seat.and_then(|seat| self.seat_name(seat)));
            entries.extend(name.map(|name| (seat.unwrap_or(Seat::MAX), name, *character)));
        }
        entries.sort_unstable();
        let alike =
            entries.chunk_by(|(_, one, _), (_, other, _)| one == other).take(MAX_KEY_ENTRIES);
        let entry = |same: &[(Seat, &str, char)]| {
            format!("{} {}", String::from_iter(same.iter().map(|entry| entry.2)), same[0].1)
        };
        Vec::from_iter(alike.map(entry)).join(", ")
    }
}

/// Its rim shows a black piece on a dark page, and a white one on a light page.
fn disc(colour: u32, character: char, radius: i32) -> Vec<Shape> {
    let paint = Paint::fixed(colour);
    // A chess piece and the like are hard to make out at the size of a letter.
    let size = if character.is_ascii() { radius } else { radius * 8 / 5 };
    vec![
        Shape::circle(radius, Paint::FAINT),
        Shape::circle(radius - 1, paint),
        Shape::text(character, size, paint.ink()),
    ]
}
