//! All that a person is shown of a game at one moment. Until the end, that is only what the seat may know.

use super::drawings::{Drawing, drawn, on_the_table};
use super::question::Question;
use crate::base::text::{printable, shortened};
use crate::games::drawing::Shape;
use crate::games::drawing::boards::moves::move_in_words;
use crate::games::drawing::boards::{Board, Legend};
use crate::games::replay::{Replayed, Step};
use crate::games::{AnyGame, Ruleset};
use crate::referee::{Fault, Seat};

const MAX_TOLD: usize = 300;
const MAX_NOTE_CHARS: usize = 2000;

pub struct Scene {
    pub title: String,
    pub legend: Legend,
    /// The person's.
    pub seat: Seat,
    pub players: Vec<Player>,
    /// For a page. There is one for each board, or one of the game's own.
    pub drawings: Vec<Drawing>,
    /// For a terminal, with those that came before them.
    pub boards: [Vec<Board>; 2],
    /// A program's own text of its table, or else a built-in game's if it has no boards.
    pub picture: String,
    /// The fields of the last view, if the table does not show all that the seat knows.
    pub known: Vec<(String, Vec<String>)>,
    /// The latest ones.
    pub moves: Vec<Told>,
    pub stage: Stage,
}

pub struct Player {
    pub name: String,
    pub token: Vec<Shape>,
    /// Its seat's name, and how it stands.
    pub remarks: Vec<String>,
}

/// One event of the game.
pub struct Told {
    /// Among the legal moves, as a review counts them. It is not told where it would give something away.
    pub number: Option<usize>,
    pub seat: Seat,
    pub text: String,
    pub note: Option<String>,
    pub fault: Option<Fault>,
}

pub enum Stage {
    /// For this seat, if the person may know whose turn it is.
    Waiting(Option<Seat>),
    Asked(Question),
    /// There is no `review` while it is being worked out.
    Over {
        verdict: String,
        review: Option<Vec<String>>,
    },
    /// With the reason.
    Halted(String),
}

/// Decides what one seat may see.
pub(super) struct Witness<'a> {
    pub game: &'a AnyGame,
    pub ruleset: &'a dyn Ruleset,
    pub seat: Seat,
    pub is_over: bool,
}

impl Witness<'_> {
    fn sees_table(&self) -> bool {
        self.is_over || self.game.is_public()
    }

    /// A note, a refusal or a fault's evidence may tell of a bot's own tiles.
    fn hears_bots(&self) -> bool {
        self.is_over || !self.game.has_secrets()
    }

    pub fn boards(&self, replayed: Option<&Replayed>, question: Option<&Question>) -> Vec<Board> {
        let of_table = replayed
            .map(|replayed| &replayed.boards)
            .filter(|boards| self.sees_table() && !boards.is_empty());
        // A last view is out of date once the game is over.
        let of_view = question.map(|question| &question.boards).filter(|_| !self.is_over);
        of_table.or(of_view).cloned().unwrap_or_default()
    }

    pub fn scene(
        &self,
        names: &[String],
        replayed: Option<Replayed>,
        question: Option<&Question>,
        boards: &[Vec<Board>; 2],
        stage: Stage,
    ) -> Scene {
        let legend = self.game.legend();
        let mut players = Vec::new();
        for (seat, name) in names.iter().enumerate() {
            let remarks = Vec::from_iter(legend.seat_name(seat).map(String::from));
            players.push(Player { name: printable(name), token: legend.token(seat), remarks });
        }
        let moves =
            replayed.as_ref().map(|replayed| self.told(&replayed.steps, names)).unwrap_or_default();
        let mut drawings = drawn(boards, &legend);
        let mut picture = String::new();
        if let Some(mut replayed) = replayed.filter(|_| self.sees_table()) {
            if self.game.program.is_some() {
                picture =
                    replayed.animation.pictures.pop().map(|last| last.what).unwrap_or_default();
            } else {
                for (player, mut label) in players.iter_mut().zip(replayed.animation.seats) {
                    player.token = label.token;
                    player.remarks.extend(
                        label.standings.pop().map(|last| last.what).filter(|text| !text.is_empty()),
                    );
                }
                let (background, pieces) = (self.ruleset.background(), replayed.animation.pieces);
                drawings = Vec::from_iter(replayed.animation.canvas.map(|canvas| Drawing {
                    canvas,
                    background,
                    pieces: on_the_table(pieces),
                }));
                picture = if boards[1].is_empty() { replayed.picture } else { picture };
            }
        }
        let shows_all = self.sees_table() && !(drawings.is_empty() && picture.is_empty());
        let known =
            question.filter(|_| !shows_all && !self.is_over).map(|question| question.known.clone());
        let (title, seat, boards, known) =
            (self.game.title(), self.seat, boards.clone(), known.unwrap_or_default());
        Scene { title, legend, seat, players, drawings, boards, picture, known, moves, stage }
    }

    fn told(&self, steps: &[Step], names: &[String]) -> Vec<Told> {
        let mut told = Vec::new();
        let mut played = 0;
        for step in steps {
            let action = step.event.get("played");
            played += usize::from(action.is_some());
            let is_own = step.seat == self.seat;
            let mut text = match (action, &step.fault) {
                // The person has been told of these at once.
                (None, None) if is_own => continue,
                (_, Some(_)) if is_own => "gave up".to_owned(),
                _ if self.hears_bots() => step.text.clone(),
                (Some(_), _) if self.sees_table() => step.text.clone(),
                (Some(action), _) if is_own => move_in_words(action, None),
                (_, Some(fault)) => format!("forfeits: {}", fault.kind),
                _ => continue,
            };
            for (seat, what) in step.aftermath.iter().filter(|_| self.sees_table()) {
                let legend = self.game.legend();
                text += &format!(" ({} {what})", legend.seat_name(*seat).unwrap_or(&names[*seat]));
            }
            let is_heard = self.hears_bots() && !is_own;
            told.push(Told {
                number: Some(played).filter(|_| action.is_some() && self.sees_table()),
                seat: step.seat,
                text: printable(&text),
                note: step
                    .note
                    .as_deref()
                    .filter(|_| is_heard)
                    .map(|note| shortened(note, MAX_NOTE_CHARS)),
                fault: step.fault.clone().filter(|_| is_heard),
            });
        }
        told.split_off(told.len().saturating_sub(MAX_TOLD))
    }
}
