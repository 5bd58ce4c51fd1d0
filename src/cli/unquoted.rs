//! Catches the rest of a player's command that was not put in quotes.

use crate::base::text::quoted;

#[derive(clap::Args)]
pub struct Unquoted {
    #[arg(hide = true)]
    pub words: Vec<String>,
}

impl Unquoted {
    pub fn refuse(&self) -> anyhow::Result<()> {
        let Some(word) = self.words.first().map(|word| quoted(word)) else { return Ok(()) };
        let example = "--player 'python3 bot.py' or 'program:python3 nim.py'";
        anyhow::bail!("{word} belongs to no flag; put a whole command in quotes, as in {example}")
    }
}
