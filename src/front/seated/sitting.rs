//! One game of a person's, from its first position to its review.

use anyhow::{Result, anyhow, bail};

use super::invitation::PERSON;
use super::question::Question;
use super::scene::{Scene, Stage, Witness};
use super::verdict::verdict;
use crate::base::text::printable;
use crate::games::drawing::boards::Board;
use crate::games::replay::{Moves, Replayed};
use crate::games::search::CannotAnalyse;
use crate::games::{AnyGame, AnyTable, Dealer, Received};
use crate::protocol::{Conversation, Outline};
use crate::referee::{Halt, Ruling, Seat, Status};

pub struct Sitting<'a> {
    game: &'a AnyGame,
    dealer: &'a Dealer,
    table: Box<dyn AnyTable + 'a>,
    seat: Seat,
    names: Vec<String>,
    /// The last one that the person was asked.
    question: Option<Question>,
    /// Those that the person has last been shown, and the different ones before them.
    boards: [Vec<Board>; 2],
    progress: Progress,
}

enum Progress {
    OthersMove,
    PersonMoves,
    Reviewing,
    /// With the sentences of its review.
    Over(Vec<String>),
    Halted(Halt),
}

impl<'a> Sitting<'a> {
    pub(super) fn new(
        game: &'a AnyGame,
        dealer: &'a Dealer,
        table: Box<dyn AnyTable + 'a>,
        seat: Seat,
        names: Vec<String>,
    ) -> Self {
        let (question, boards) = Default::default();
        let mut sitting = Self {
            game,
            dealer,
            table,
            seat,
            names,
            question,
            boards,
            progress: Progress::OthersMove,
        };
        sitting.see_who_is_next();
        sitting
    }

    /// Whether there is work for [`Self::work`].
    pub fn is_busy(&self) -> bool {
        matches!(self.progress, Progress::OthersMove | Progress::Reviewing)
    }

    pub fn is_waiting_for_others(&self) -> bool {
        matches!(self.progress, Progress::OthersMove)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.progress, Progress::Over(_) | Progress::Halted(_))
    }

    /// Stops it for good. A game that is over only loses its review.
    pub fn abandon(&mut self, reason: &str) {
        self.progress = match self.progress {
            Progress::Reviewing => Progress::Over(Vec::new()),
            _ => Progress::Halted(Halt::Refused(reason.to_owned())),
        };
    }

    /// Has one other player answer, or reviews the game.
    pub fn work(&mut self) {
        match self.progress {
            Progress::OthersMove => match self.table.step() {
                Ok(_) => self.see_who_is_next(),
                Err(halt) => self.progress = Progress::Halted(halt),
            },
            Progress::Reviewing => self.progress = Progress::Over(self.review()),
            Progress::PersonMoves | Progress::Over(_) | Progress::Halted(_) => {}
        }
    }

    /// Whether a new scene could show what the others have done while the person waits.
    pub fn shows_others(&self) -> bool {
        self.game.is_public()
    }

    /// Whether the last question lists a move that is typed just so.
    pub fn lists(&self, typed: &str) -> bool {
        self.question
            .iter()
            .flat_map(|question| &question.moves)
            .any(|action| action.typed == typed)
    }

    /// Plays what the person has typed. A refusal costs nothing.
    pub fn play(&mut self, typed: &str) -> Result<()> {
        let (Progress::PersonMoves, Some(question)) = (&self.progress, &self.question) else {
            bail!("it is not your turn");
        };
        let line = question.answer_for(typed)?;
        let line = Outline::read(line.as_bytes()).map_err(|refusal| anyhow!(refusal.message))?;
        if let Ruling::Retry(refusal) = self.submit(Received::Line(&line)) {
            bail!(refusal.message);
        }
        self.see_who_is_next();
        Ok(())
    }

    /// The others do not play on.
    pub fn give_up(&mut self) {
        if let Progress::PersonMoves = self.progress {
            self.submit(Received::GivingUp);
            self.end();
        }
    }

    pub fn take_halt(&mut self) -> Option<Halt> {
        match std::mem::replace(&mut self.progress, Progress::Over(Vec::new())) {
            Progress::Halted(halt) => Some(halt),
            _ => None,
        }
    }

    fn submit(&mut self, received: Received) -> Ruling {
        self.table.submit(self.seat, received, &mut Conversation::without_words())
    }

    fn see_who_is_next(&mut self) {
        self.progress = Progress::OthersMove;
        match self.table.status() {
            Status::Turn(seat) if seat == self.seat => {
                let mut conversation = Conversation::without_words();
                self.table.ask(seat, &mut conversation);
                self.question = Some(Question::new(&conversation.out.0, &*self.dealer.ruleset));
                self.progress = Progress::PersonMoves;
            }
            // The next step tells why it has halted.
            Status::Turn(_) | Status::Halted => {}
            Status::Over => self.end(),
        }
    }

    fn end(&mut self) {
        if self.table.status() == Status::Over {
            self.table.finish();
        }
        self.progress = Progress::Reviewing;
    }

    fn review(&self) -> Vec<String> {
        let (record, story) = (self.table.moves(), self.table.story());
        let moves = Moves::new(&record, story.as_deref());
        let mut names = self.names.clone();
        names[self.seat] = PERSON.to_lowercase();
        match self.dealer.ruleset.mistakes(self.dealer.deal(0), moves) {
            Ok(analysis) => analysis.sentences(&names, self.boards[1].last()),
            Err(CannotAnalyse::NotOpen | CannotAnalyse::NotForTwo | CannotAnalyse::NotForWins) => {
                Vec::new()
            }
            Err(problem) => vec![printable(&format!("There is no review: {problem}"))],
        }
    }

    pub fn scene(&mut self) -> Scene {
        let replayed = self.dealer.replay_so_far(0, &self.names, &*self.table).ok();
        let is_over = !matches!(self.progress, Progress::OthersMove | Progress::PersonMoves);
        let witness =
            Witness { game: self.game, ruleset: &*self.dealer.ruleset, seat: self.seat, is_over };
        let boards = witness.boards(replayed.as_ref(), self.question.as_ref());
        if is_over && !self.game.is_public() {
            // These are other boards than those of the views.
            self.boards = [Vec::new(), boards];
        } else if boards != self.boards[1] {
            self.boards = [std::mem::take(&mut self.boards[1]), boards];
        }
        let stage = match &self.progress {
            Progress::OthersMove => match self.table.status() {
                Status::Turn(seat) if self.game.is_public() => Stage::Waiting(Some(seat)),
                _ => Stage::Waiting(None),
            },
            Progress::PersonMoves => {
                self.question.iter_mut().for_each(|question| question.lay_over(&self.boards[1]));
                Stage::Asked(self.question.clone().unwrap_or_default())
            }
            Progress::Reviewing => {
                Stage::Over { verdict: self.verdict(replayed.as_ref()), review: None }
            }
            Progress::Over(review) => Stage::Over {
                verdict: self.verdict(replayed.as_ref()),
                review: Some(review.clone()),
            },
            Progress::Halted(halt) => Stage::Halted(halt.to_string()),
        };
        witness.scene(&self.names, replayed, self.question.as_ref(), &self.boards, stage)
    }

    fn verdict(&self, replayed: Option<&Replayed>) -> String {
        verdict(self.seat, &self.names, &self.table.ending(self.seat), replayed)
    }
}
