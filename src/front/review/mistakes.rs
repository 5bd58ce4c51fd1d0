//! Where one game of a journal was lost, if it is an open game for two.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;

use crate::base::text::{printable, quoted};
use crate::base::{Key, Observer, Unwatched};
use crate::config::GameChoice;
use crate::front::replay::{WantedGame, find_game};
use crate::games::drawing::boards::Board;
use crate::games::program::PREFIX;
use crate::games::search::{Analysis, check_reviewable};
use crate::games::{AnyGame, Dealer};
use crate::process::Launch;
use crate::tournament::journal::{Header, Joined};

/// In the shape that `--json` prints.
#[derive(Serialize)]
pub struct GameReview {
    game: String,
    number: u64,
    players: Vec<String>,
    #[serde(flatten)]
    analysis: Analysis,
    /// The last one, for the names of its cells.
    #[serde(skip)]
    board: Option<Board>,
}

impl GameReview {
    /// `program` is the command of the game's program, if the game is one.
    pub fn new(
        journal: &Path,
        wanted: &WantedGame,
        program: Option<&str>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        // An amendment may have changed the program, so the first line alone does not tell.
        let Joined { header, .. } = Joined::read(&[PathBuf::from(journal)], &Unwatched)?;
        let plan = &header.plan;
        let (_, _, line) = find_game(journal, wanted)?;
        if program.is_none() {
            check_reviewable(&*plan.game.ruleset(&plan.rules)?)?;
        }

        let opened;
        let game = match (&plan.game.program, program) {
            (None, None) => &plan.game,
            (None, Some(_)) => bail!("{} is built in; leave --program out", plan.game),
            (Some(recorded), None) => bail!(
                "nothing in a journal is ever run, so give the game's command with --program; the \
                 journal has {}",
                quoted(&shell_words::join(&recorded.command))
            ),
            (Some(_), Some(command)) => {
                let command = command.strip_prefix(PREFIX).unwrap_or(command);
                opened = GameChoice::Program(Launch::parse(command)?).open_alone(observer)?;
                check_is_the_same(&opened.game, &header)?;
                &opened.game
            }
        };
        let ruleset = game.ruleset(&plan.rules)?;
        let dealer = Dealer::new(ruleset, plan.deals.clone(), Key::from_seed(&plan.seed))?;
        let analysis = dealer
            .ruleset
            .mistakes(dealer.deal(line.deal), line.as_moves())
            .with_context(|| format!("game {} cannot be reviewed", line.game))?;
        let board = dealer.replay(line.deal, &line.players, line.as_moves())?.boards.pop();
        Ok(Self {
            game: game.to_string(),
            number: line.game,
            players: line.players,
            analysis,
            board,
        })
    }

    pub fn text(&self) -> String {
        let Self { game, number, players, analysis, board } = self;
        let pairing = printable(&players.join(" against "));
        let sentences = analysis.sentences(players, board.as_ref()).join("\n");
        format!("Game {number} of {game}: {pairing}\n{sentences}\n")
    }
}

/// A proof under other rules would be believed, and be false.
fn check_is_the_same(given: &AnyGame, header: &Header) -> Result<()> {
    let recorded = &header.plan.game;
    ensure!(
        given.name() == recorded.name(),
        "that program plays {given}, but the journal has games of {recorded}"
    );
    ensure!(
        !header.was_played_with_other_than(given),
        "that is another version of {recorded} than the journal's; give --program the same files \
         and arguments"
    );
    Ok(())
}
