//! The screens of a table game.

use anyhow::Result;

use super::board::{bold, painted};
use super::console::{WIDTH, wrapped};
use super::screens::{Placing, Screen, Screens, Then};
use crate::base::text::{printable, shortened};
use crate::front::seated::{Question, Scene, Sitting, Stage, Told};
use crate::games::drawing::boards::as_text;

/// Of the others' moves since the person's last.
const MOST_MOVES: usize = 8;
const MOST_NOTE_LINES: usize = 4;

pub struct AtTable<'s, 'a> {
    sitting: &'s mut Sitting<'a>,
    /// What the person has asked to read.
    lesson: Option<Lesson>,
}

enum Lesson {
    Rules,
    LegalMoves,
}

impl<'s, 'a> AtTable<'s, 'a> {
    pub fn new(sitting: &'s mut Sitting<'a>) -> Self {
        Self { sitting, lesson: None }
    }
}

impl Screens for AtTable<'_, '_> {
    fn screen(&mut self) -> Screen {
        let scene = self.sitting.scene();
        if let (Some(lesson), Stage::Asked(question)) = (&self.lesson, &scene.stage) {
            let text = match lesson {
                Lesson::Rules => format!("{}\n{}", scene.legend.about, how_to_move(question)),
                Lesson::LegalMoves => legal_moves(question),
            };
            return Screen::below(wrapped(text.trim()), Then::pause());
        }
        let mut lines = table(&scene);
        let (text, then) = match &scene.stage {
            Stage::Waiting(Some(seat)) => {
                (format!("{} is thinking.", scene.players[*seat].name), Then::Wait)
            }
            Stage::Waiting(None) => ("The others are moving.".to_owned(), Then::Wait),
            Stage::Asked(question) => {
                lines.extend(question.guidance.iter().flat_map(|line| wrapped(line)));
                (
                    how_to_move(question) + " Or type moves, help or quit.",
                    Then::Ask("Your move".to_owned()),
                )
            }
            Stage::Over { verdict, review: None } => (bold(verdict), Then::Wait),
            Stage::Over { review: Some(review), .. } => {
                return Screen::below(
                    review.iter().flat_map(|line| wrapped(line)).collect(),
                    Then::Leave,
                );
            }
            Stage::Halted(_) => (String::new(), Then::Leave),
        };
        lines.extend(wrapped(&text));
        Screen { lines, placing: Placing::Fresh, then }
    }

    fn obey(&mut self, entry: &str) -> Result<()> {
        match (self.lesson.take(), entry.to_lowercase().as_str()) {
            (Some(_), "") => {}
            _ if self.sitting.lists(entry) => self.sitting.play(entry)?,
            (_, "" | "help" | "?") => self.lesson = Some(Lesson::Rules),
            (_, "moves") => self.lesson = Some(Lesson::LegalMoves),
            (_, "quit") => self.sitting.give_up(),
            _ => self.sitting.play(entry)?,
        }
        Ok(())
    }

    fn work(&mut self) {
        self.sitting.work();
        while self.sitting.is_waiting_for_others() {
            self.sitting.work();
        }
    }
}

fn table(scene: &Scene) -> Vec<String> {
    let mut players = Vec::new();
    for player in &scene.players {
        let remarks = player.remarks.join(", ");
        players.push(if remarks.is_empty() {
            player.name.clone()
        } else {
            format!("{} ({remarks})", player.name)
        });
    }
    let mut lines = wrapped(&format!("{}: {}", bold(&scene.title), players.join(", ")));
    lines.push(String::new());
    let [earlier, boards] = &scene.boards;
    lines.extend(as_text(boards, earlier, &scene.legend, &painted));
    lines.extend(scene.picture.lines().map(printable));
    for (key, value) in &scene.known {
        match &value[..] {
            [line] => lines.extend(wrapped(&format!("{key}: {line}"))),
            _ => lines.extend(
                [format!("{key}:")].into_iter().chain(value.iter().map(|line| format!("  {line}"))),
            ),
        }
    }
    lines.push(String::new());
    let own_last = scene.moves.iter().rposition(|told| told.seat == scene.seat).unwrap_or(0);
    let (earlier, latest) =
        scene.moves.split_at(own_last.max(scene.moves.len().saturating_sub(MOST_MOVES)));
    // In a game with secrets, the end is the first time that a fault can be explained.
    let is_over = matches!(scene.stage, Stage::Over { .. });
    for told in earlier.iter().filter(|told| is_over && told.fault.is_some()).chain(latest) {
        lines.extend(one_move(scene, told));
    }
    lines
}

fn one_move(scene: &Scene, Told { number, seat, text, note, fault }: &Told) -> Vec<String> {
    let number = number.map(|number| format!("{number}. ")).unwrap_or_default();
    let mut lines = wrapped(&format!("{number}{}: {text}", scene.players[*seat].name));
    let note_lines = note.iter().flat_map(|note| note.lines()).take(MOST_NOTE_LINES);
    lines.extend(
        note_lines.map(|line| format!("   note: {}", printable(&shortened(line, WIDTH - 10)))),
    );
    if let Some(fault) = fault {
        lines.extend(fault.explained().lines().map(String::from));
    }
    lines
}

fn legal_moves(question: &Question) -> String {
    if !question.is_listed {
        return "This game does not list its moves.".to_owned();
    }
    Vec::from_iter(question.moves.iter().map(|action| action.typed.as_str())).join(", ")
}

fn how_to_move(question: &Question) -> String {
    let Some(first) = question.moves.first() else {
        return "Type a move as a JSON object.".to_owned();
    };
    let form = question.form().map_or("a move".to_owned(), |form| format!("the {form}"));
    let all = legal_moves(question);
    if question.is_listed && all.len() <= WIDTH {
        format!("Type {form}: {all}.")
    } else {
        format!("Type {form}, such as {}.", first.typed)
    }
}
