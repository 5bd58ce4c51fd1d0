//! The questions with which a person chooses a game and its rules.

use std::io;

use super::console::Console;
use super::menu;
use crate::games::guessing::{Codes, Rules};
use crate::games::{GameName, RuleChoices};
use crate::text::quoted;
use crate::ui::commentary;

/// `None` leaves the game as it is. The word lists in `given` serve for both word games.
pub fn choose(console: &mut Console, given: &RuleChoices) -> io::Result<Option<Rules>> {
    let titles = [&GameName::GUESSING.map(GameName::title)[..], &["Back"]].concat();
    let Some(&game) = GameName::GUESSING.get(menu::choose(console, "Which game?", &titles)?) else {
        return Ok(None);
    };
    let RuleChoices { answers, allowed, length, .. } = given.clone();
    let with_lists = RuleChoices { answers, allowed, length, ..Default::default() };
    let choices =
        if Rules::new(game, &with_lists).is_ok() { with_lists } else { Default::default() };
    let mut form = Form { console, game, choices };
    let usual = form.rules();
    form.console.say(&format!("\nUsually {}. Enter keeps a value.", commentary::rules(&usual)))?;
    match &usual.codes {
        Codes::Pegs(board) => {
            // In this order, a refusal can always be met by another answer to the same question.
            let repeats = form.yes_or_no("May a colour repeat?", board.repeats)?;
            form.choices.repeats = Some(true);
            form.number("Colours", board.alphabet.len(), |choices, count| {
                choices.colors = Some(count)
            })?;
            let most = form.choices.colors.filter(|_| !repeats).unwrap_or(usize::MAX);
            let pegs = board.pegs.min(most);
            (form.choices.repeats, form.choices.pegs) = (Some(repeats), Some(pegs));
            form.number("Pegs", pegs, |choices, count| choices.pegs = Some(count))?;
        }
        Codes::Words(_) if game == GameName::Wordle => {
            form.choices.hard = Some(form.yes_or_no("Hard mode?", false)?);
        }
        Codes::Words(_) => {}
    }
    form.number("Guesses", usual.max_guesses, |choices, count| choices.max_guesses = Some(count))?;
    Ok(Some(form.rules()))
}

struct Form<'a, 'b> {
    console: &'a mut Console<'b>,
    game: GameName,
    choices: RuleChoices,
}

impl Form<'_, '_> {
    fn rules(&self) -> Rules {
        Rules::new(self.game, &self.choices).expect("each answer was checked as it came")
    }

    fn number(
        &mut self,
        name: &str,
        usual: usize,
        set: fn(&mut RuleChoices, usize),
    ) -> io::Result<()> {
        self.choices = self.console.ask_for(&format!("{name} [{usual}]"), |entry| {
            let mut choices = self.choices.clone();
            let number = if entry.is_empty() { Ok(usual) } else { entry.parse() };
            match number.map_err(|_| format!("{} is not a whole number", quoted(entry)))? {
                number if number == usual => {}
                number => set(&mut choices, number),
            }
            Rules::new(self.game, &choices).map(|_| choices).map_err(|problem| problem.0)
        })?;
        Ok(())
    }

    fn yes_or_no(&mut self, question: &str, usual: bool) -> io::Result<bool> {
        let prompt = format!("{question} [{}]", if usual { "yes" } else { "no" });
        self.console.ask_for(&prompt, |entry| match &*entry.to_lowercase() {
            "" => Ok(usual),
            "y" | "yes" => Ok(true),
            "n" | "no" => Ok(false),
            _ => Err("type yes or no".to_owned()),
        })
    }
}
