//! The one loop of every game in a terminal: show a screen, and pass on what the person types.

use std::io;

use super::console::Console;

/// A game as a series of screens.
pub trait Screens {
    fn screen(&mut self) -> Screen;

    /// After an error the person is asked again, under the same screen.
    fn obey(&mut self, entry: &str) -> anyhow::Result<()>;

    /// Does what a screen has said to wait for.
    fn work(&mut self) {}
}

pub struct Screen {
    pub lines: Vec<String>,
    pub placing: Placing,
    pub then: Then,
}

#[derive(PartialEq)]
pub enum Placing {
    /// It takes the place of the last screen.
    Fresh,
    /// The same, with a pause wherever it has filled the screen.
    Paged,
    /// It follows the last screen, with such pauses.
    Below,
}

pub enum Then {
    Ask(String),
    Wait,
    Leave,
}

impl Screen {
    pub fn below(lines: Vec<String>, then: Then) -> Self {
        Self { lines, placing: Placing::Below, then }
    }
}

impl Then {
    pub fn pause() -> Self {
        Self::Ask("\nPress Enter to go on".to_owned())
    }
}

/// Returns the number of lines that it leaves on the screen for the person to read.
pub fn play(console: &mut Console, game: &mut dyn Screens) -> io::Result<usize> {
    loop {
        let Screen { lines, placing, then } = game.screen();
        if placing != Placing::Below {
            console.clear()?;
        }
        if placing == Placing::Fresh {
            console.show(&lines)?
        } else {
            console.page(&lines)?
        }
        match then {
            Then::Ask(prompt) => console.ask_for(&prompt, |entry| game.obey(entry))?,
            Then::Wait => {
                console.output.flush()?;
                game.work();
            }
            Then::Leave => return Ok(lines.len()),
        }
    }
}
