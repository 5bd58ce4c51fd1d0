//! The questions with which a person chooses a game and its rules.

use std::io;

use super::console::Console;
use super::menu;
use crate::base::text::quoted;
use crate::games::guessing::display::commentary::terms;
use crate::games::guessing::friendly::choose_colours;
use crate::games::guessing::{Codes, Kind, Rules, Settings};

/// `None` leaves the game as it is. The word lists in `given` serve for both word games.
pub fn choose(console: &mut Console, now: &Rules, given: &Settings) -> io::Result<Option<Rules>> {
    let mut titles = Kind::ALL.map(Kind::title).to_vec();
    titles.push("Back");
    let Some(&game) = Kind::ALL.get(menu::choose(console, "Which game?", &titles)?) else {
        return Ok(None);
    };
    let mut settings = if game == now.game { now.spelt_out() } else { Settings::default() };
    if game.has_words() {
        settings.answers = given.answers.clone();
        settings.allowed = given.allowed.clone();
        settings.length = given.length;
    }
    console.say("\nEnter keeps the value in brackets, and quit keeps all the rest.")?;
    let mut form = Form { console, game, settings, has_quit: false };
    form.fill()?;
    Ok(Some(form.rules()))
}

/// The settings so far. An answer is taken only if the settings still make a game with it.
struct Form<'a, 'b> {
    console: &'a mut Console<'b>,
    game: Kind,
    settings: Settings,
    has_quit: bool,
}

impl Form<'_, '_> {
    fn rules(&self) -> Rules {
        Rules::new(self.game, &self.settings).expect("each answer was checked as it came")
    }

    fn fill(&mut self) -> io::Result<()> {
        let usual = self.rules();
        if let Codes::Pegs(board) = &usual.codes {
            let game = self.game;
            let terms = terms(game);
            let question = format!("May a {} repeat?", terms.symbol);
            let repeats = self.yes_or_no(&question, board.repeats)?;
            // Repeats are allowed while the colours are chosen. Otherwise a small number of colours
            // would be refused because of the pegs, which the person cannot change yet.
            self.settings.repeats = Some(true);
            let set_colours =
                |settings: &mut Settings, count| choose_colours(settings, game, count);
            let colours = self.number(terms.symbols, board.alphabet.len(), set_colours)?;
            let pegs = if repeats { board.pegs } else { board.pegs.min(colours) };
            self.settings.repeats = Some(repeats);
            self.settings.pegs = Some(pegs);
            self.number(terms.length, pegs, |settings, count| settings.pegs = Some(count))?;
        } else if self.game == Kind::Wordle {
            self.settings.hard = Some(self.yes_or_no("Hard mode?", usual.hard)?);
        }
        self.number("Guesses", usual.max_guesses, |settings, count| {
            settings.max_guesses = Some(count)
        })?;
        Ok(())
    }

    /// Asks for a number, puts it in the settings, and returns it.
    fn number(
        &mut self,
        name: &str,
        usual: usize,
        set: impl Fn(&mut Settings, usize),
    ) -> io::Result<usize> {
        let game = self.game;
        let settings = self.settings.clone();
        let answer = self.ask(&format!("{name} [{usual}]"), |entry| {
            let count =
                entry.parse().map_err(|_| format!("{} is not a whole number", quoted(entry)))?;
            // A copy of the settings shows whether the rules allow the number.
            let mut tried = settings.clone();
            set(&mut tried, count);
            Rules::new(game, &tried).map_err(|problem| problem.to_string())?;
            Ok(count)
        })?;
        let count = answer.unwrap_or(usual);
        // Setting the same number of colours again would replace an alphabet such as RGBY.
        if count != usual {
            set(&mut self.settings, count);
        }
        Ok(count)
    }

    fn yes_or_no(&mut self, question: &str, usual: bool) -> io::Result<bool> {
        let prompt = format!("{question} [{}]", if usual { "yes" } else { "no" });
        let answer = self.ask(&prompt, |entry| match &*entry.to_lowercase() {
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("type yes or no".to_owned()),
        })?;
        Ok(answer.unwrap_or(usual))
    }

    /// `None` keeps the value.
    fn ask<T>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, String>,
    ) -> io::Result<Option<T>> {
        if self.has_quit {
            return Ok(None);
        }
        self.console.ask_for(prompt, |entry| {
            self.has_quit = entry.eq_ignore_ascii_case("quit");
            if entry.is_empty() || self.has_quit { Ok(None) } else { read(entry).map(Some) }
        })
    }
}
