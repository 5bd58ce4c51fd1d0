//! The terminal game: `pegboard play`.
//!
//! All input and output goes through a [`Console`], so a test can stand in for a person. The
//! [`Lobby`] is the main menu, from which `settings` asks for new rules. [`play`] shows any game as
//! a series of screens: [`Turns`] makes those of a guessing game, and [`AtTable`] those of any other.

mod banner;
mod board;
mod console;
mod menu;
mod review;
mod screens;
mod settings;
mod table;
mod turns;

use std::io;
use std::sync::Arc;

pub use console::Console;
pub use screens::play;
pub use table::AtTable;
pub use turns::Turns;

use super::text_items::Item;
use crate::base::text::sentence;
use crate::games::guessing::display::{commentary, palette};
use crate::games::guessing::friendly::Friendly;
use crate::games::guessing::{Code, Rules, Settings};
use crate::protocol::Role;

/// What the main menu works with.
pub struct Lobby {
    pub rules: Arc<Rules>,
    /// The settings that were given at the start.
    pub settings: Settings,
    /// A secret that was given at the start. It is used until the rules are changed.
    pub secret: Option<Code>,
    pub items: Vec<Item>,
}

#[derive(Clone, Copy)]
enum Choice {
    Play(Role),
    Settings,
    Information,
    Quit,
}

const MENU: [(&str, Choice); 5] = [
    ("Break a code", Choice::Play(Role::Breaker)),
    ("Let the computer break yours", Choice::Play(Role::Maker)),
    ("Choose the game and its rules", Choice::Settings),
    ("Get information", Choice::Information),
    ("Quit", Choice::Quit),
];

/// The menu also has a blank line, a title and a prompt.
const MENU_LINES: usize = MENU.len() + 3;

impl Lobby {
    pub fn run(mut self, console: &mut Console) -> io::Result<()> {
        console.clear()?;
        console.show(&welcome())?;
        loop {
            match self.choose(console)? {
                Choice::Play(role) => self.play(console, role)?,
                Choice::Settings => self.change_rules(console)?,
                Choice::Information => self.inform(console)?,
                Choice::Quit => return Ok(()),
            }
        }
    }

    fn choose(&self, console: &mut Console) -> io::Result<Choice> {
        let title = format!("{}: {}", self.rules.game.title(), commentary::rules(&self.rules));
        let labels = MENU.map(|(label, _)| label);
        let (_, choice) = MENU[menu::choose(console, &title, &labels)?];
        Ok(choice)
    }

    fn play(&self, console: &mut Console, role: Role) -> io::Result<()> {
        let game = match Friendly::new(&self.rules, role, self.secret) {
            Ok(game) => game,
            Err(problem) => return console.say(&sentence(&problem.to_string())),
        };
        let lines_to_read = play(console, &mut Turns::new(game))?;
        // The menu must not push the end of the game off the screen before it has been read.
        if lines_to_read + MENU_LINES > console::HEIGHT {
            console.pause()?;
        }
        Ok(())
    }

    fn change_rules(&mut self, console: &mut Console) -> io::Result<()> {
        if let Some(rules) = settings::choose(console, &self.rules, &self.settings)? {
            self.rules = Arc::new(rules);
            self.secret = None;
        }
        Ok(())
    }

    fn inform(&self, console: &mut Console) -> io::Result<()> {
        let mut titles: Vec<&str> = self.items.iter().map(|item| item.title.as_str()).collect();
        titles.push("Back");
        loop {
            let chosen = menu::choose(console, "Information", &titles)?;
            let Some(item) = self.items.get(chosen) else { return Ok(()) };
            show_item(console, item)?;
        }
    }
}

fn show_item(console: &mut Console, item: &Item) -> io::Result<()> {
    // An item that ends in a pause has a blank last page, which would only be a second pause.
    let has_text = |page: &Vec<String>| page.iter().any(|line| !line.is_empty());
    let last = item.pages.iter().rposition(has_text).unwrap_or(0);
    for page in &item.pages[..=last] {
        let mut lines = Vec::new();
        for line in console::wrapped(&item.title) {
            lines.push(board::bold(&line));
        }
        lines.push(String::new());
        for line in page {
            lines.extend(console::wrapped(line));
        }
        console.clear()?;
        console.page(&lines)?;
        console.pause()?;
    }
    console.clear()
}

fn welcome() -> Vec<String> {
    let mut name = String::new();
    for (letter, colour) in "PEGBOARD".chars().zip(palette::PEGS) {
        name += &board::painted(&format!(" {letter} "), colour.rgb);
    }
    let games = "Mastermind · Bulls and Cows · Jotto · Wordle".to_owned();
    banner::banner(&[String::new(), name, String::new(), games, String::new()])
}
