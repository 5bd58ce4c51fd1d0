//! Tells a game move by move while it is played: `--watch`.

use super::setup::Setup;
use crate::base::lock;
use crate::base::text::{listed, printable};
use crate::games::AnyTable;
use crate::games::drawing::boards::{Board, plain_text};
use crate::games::replay::Replayed;
use crate::process::Overheard;
use crate::referee::Halt;
use crate::tournament::schedule::Fixture;

/// It has what each entrant has written to stderr since that was last shown.
pub struct Watcher(pub Vec<Overheard>);

impl Watcher {
    pub fn new(setup: &Setup) -> Self {
        Self(setup.plan.entrants.iter().map(|_| Overheard::default()).collect())
    }

    /// Plays the game to its end.
    pub fn follow(
        &self,
        table: &mut dyn AnyTable,
        fixture: &Fixture,
        setup: &Setup,
    ) -> Result<(), Halt> {
        let Setup { plan, dealer, observer, .. } = setup;
        let names = Vec::from_iter(
            fixture.players.iter().map(|&entrant| plan.entrants[entrant].name.clone()),
        );
        let mut text = printable(&format!(
            "Game {} of {}: {}",
            fixture.number,
            plan.game,
            listed(&names, "and")
        )) + "\n";
        let (mut told, mut earlier) = (0, Vec::new());
        loop {
            if let Ok(replayed) = dealer.replay_so_far(plan.deal_of(fixture), &names, table) {
                for (number, step) in (1..).zip(&replayed.steps).skip(told) {
                    text += &step.in_lines(number, &replayed.players);
                }
                text += &position(&replayed, &earlier, setup);
                (told, earlier) = (replayed.steps.len(), replayed.boards);
            }
            observer.remark(&text);
            setup.supervisor.check()?;
            if !table.step()? {
                return Ok(());
            }
            text = self.stderr(fixture, &names);
        }
    }

    fn stderr(&self, fixture: &Fixture, names: &[String]) -> String {
        let mut text = String::new();
        for (&entrant, name) in fixture.players.iter().zip(names) {
            let bytes = std::mem::take(&mut *lock(&self.0[entrant]));
            for line in String::from_utf8_lossy(&bytes).lines() {
                text += &(printable(&format!("     {name}'s stderr: {line}")) + "\n");
            }
        }
        text
    }
}

fn position(replayed: &Replayed, earlier: &[Board], setup: &Setup) -> String {
    if replayed.boards.is_empty() {
        return replayed.picture.clone();
    }
    let beside = replayed.animation.pictures.last().map_or("", |picture| &picture.what);
    plain_text(&replayed.boards, earlier, &setup.plan.game.legend()) + beside
}
