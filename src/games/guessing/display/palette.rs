//! The colours of pegs and of Wordle's marks, for the terminal and the browser alike.

use crate::games::drawing::Paint;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour {
    pub name: &'static str,
    pub rgb: u32,
}

const fn colour(name: &'static str, rgb: u32) -> Colour {
    Colour { name, rgb }
}

/// One for each symbol of the largest alphabet. The first colours are the easiest to tell apart.
pub const PEGS: [Colour; 20] = [
    colour("red", 0xd32f2f),
    colour("yellow", 0xfdd835),
    colour("green", 0x2e7d32),
    colour("blue", 0x1565c0),
    colour("orange", 0xfb8c00),
    colour("purple", 0x8e24aa),
    colour("cyan", 0x4dd0e1),
    colour("brown", 0x795548),
    colour("pink", 0xf48fb1),
    colour("white", 0xf5f5f5),
    colour("black", 0x212121),
    colour("lime", 0xc0ca33),
    colour("teal", 0x00796b),
    colour("navy", 0x283593),
    colour("salmon", 0xffab91),
    colour("lilac", 0xb39ddb),
    colour("olive", 0x6b6b16),
    colour("silver", 0xb0bec5),
    colour("wine", 0x880e4f),
    colour("mint", 0xa5d6a7),
];
/// The usual letters for the first colours. Pink goes by M, for magenta.
const INITIALS: &str = "RYGBOPCNMWK";

/// A peg's colour goes by its place in the alphabet. In an alphabet of initials, such as RGBY, it is
/// the colour that the letter stands for.
pub fn peg(alphabet: &str, symbol: char) -> Colour {
    let is_initials = alphabet.chars().all(|letter| place_of_initial(letter).is_some());
    let place = if is_initials { place_of_initial(symbol) } else { alphabet.find(symbol) };
    PEGS[place.unwrap_or(0) % PEGS.len()]
}

fn place_of_initial(letter: char) -> Option<usize> {
    INITIALS.find(letter.to_ascii_uppercase())
}

pub fn mark(mark: char) -> Colour {
    match mark {
        'G' => colour("mark-green", 0x3a7d34),
        'Y' => colour("mark-yellow", 0xe3b93a),
        _ => colour("mark-grey", 0x686c70),
    }
}

impl Colour {
    pub fn is_light(self) -> bool {
        Paint::fixed(self.rgb).is_light()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(alphabet: &str) -> Vec<&'static str> {
        alphabet.chars().map(|symbol| peg(alphabet, symbol).name).collect()
    }

    #[test]
    fn initials_get_the_colours_that_they_stand_for() {
        assert_eq!(names("BgW"), ["blue", "green", "white"]);
        assert_eq!(names("ABC"), ["red", "yellow", "green"]);
    }
}
