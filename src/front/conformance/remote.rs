//! A seat that is played through lines alone, by a player that may misbehave.

use super::junk::Junk;
use super::trial::Trial;
use crate::base::Stream;
use crate::front::bot::{Bot, BotError};
use crate::games::{AnyTable, Received};
use crate::protocol::{Conversation, Dealt, Outbox, Outline};
use crate::referee::{Fault, FaultKind, Ruling, Seat};

const FAILURES: [FaultKind; 3] = [FaultKind::StartFailed, FaultKind::Crashed, FaultKind::Timeout];
const STRAY_BYTES: &[u8] = b"0123456789aeszAEHSZ?.-\"{}[],:\\ \xc3\xff";

pub struct Remote {
    seat: Seat,
    conversation: Conversation,
    /// Without one, `junk` answers.
    bot: Option<Bot<'static>>,
    junk: Junk,
    /// It misbehaves in one of this many answers, if at all.
    misbehaves: Option<u64>,
    chance: Stream,
}

impl Remote {
    pub fn new(trial: &Trial, place: usize, seat: Seat) -> Self {
        // The built-in lists are long, and a bot that is sent no lists takes those anyway.
        let has_own_words = trial.rules.iter().any(|(_, value)| value.is_array());
        let mut conversation =
            if has_own_words { Conversation::default() } else { Conversation::without_words() };
        conversation
            .begin_dealt(Dealt { seed: Some(trial.key.player_seed(0, seat)), limits: None });
        Self {
            seat,
            conversation,
            bot: trial.players[place].strategy.map(Bot::new),
            junk: Junk::default(),
            misbehaves: trial.players[place].misbehaves,
            chance: trial.key.derive("misbehaviour", seat as u64).stream(),
        }
    }

    /// It must be this seat's turn.
    pub fn take_turn(&mut self, table: &mut dyn AnyTable) -> Result<Ruling, BotError> {
        table.ask(self.seat, &mut self.conversation);
        let mut line = self.deliver()?;
        if self.misbehaves.is_none_or(|rarity| self.chance.below(rarity) > 0) {
            let ruling = self.submit_line(table, &line);
            if ruling == Ruling::Accepted {
                self.junk.note_accepted();
            }
            return Ok(ruling);
        }
        // Most misbehaviour is garbling, since the other kinds end its game.
        let received = match self.chance.below(20) {
            0 => Received::GivingUp,
            1 => {
                let fault = Fault::new(self.chance.one_of(FAILURES), "it failed on purpose", "");
                Received::Failure(fault.into())
            }
            _ => {
                self.garble(&mut line);
                return Ok(self.submit_line(table, &line));
            }
        };
        Ok(table.submit(self.seat, received, &mut self.conversation))
    }

    /// The game must be over.
    pub fn leave(&mut self, table: &dyn AnyTable) -> Result<(), BotError> {
        table.close(self.seat, &table.ending(self.seat), &mut self.conversation);
        self.deliver()?;
        Ok(())
    }

    /// Hands the bot the lines that wait for it, and returns its answer.
    fn deliver(&mut self) -> Result<Vec<u8>, BotError> {
        let Outbox(lines) = std::mem::take(&mut self.conversation.out);
        let mut answer = Outbox::default();
        for line in lines.trim_ascii().split(|&byte| byte == b'\n') {
            match &mut self.bot {
                Some(bot) => bot.hear(line, &mut answer)?,
                None => answer.0.extend(self.junk.hear(line, &mut self.chance).unwrap_or_default()),
            }
        }
        Ok(answer.0.trim_ascii().to_vec())
    }

    fn submit_line(&mut self, table: &mut dyn AnyTable, line: &[u8]) -> Ruling {
        let conversation = &mut self.conversation;
        if let Some(ruling) = table.submit_quickly(self.seat, line, conversation) {
            return ruling;
        }
        match Outline::read(line) {
            Ok(outline) => table.submit(self.seat, Received::Line(&outline), conversation),
            Err(refusal) => table.submit(self.seat, Received::Refused(line, refusal), conversation),
        }
    }

    /// Drops, adds or replaces one byte. That yields broken lines, illegal moves and other legal
    /// ones without knowing anything about the game.
    fn garble(&mut self, line: &mut Vec<u8>) {
        // A change near the start of a value is the most likely to reach the rules. The first value
        // is the line's type.
        let value_starts = (1..line.len()).filter(|&place| line[place - 1] == b':').skip(1);
        let start = self.chance.pick(&Vec::from_iter(value_starts)).copied().unwrap_or(0);
        let place = (start + self.chance.one_of([0, 0, 2, 4])).min(line.len() - 1);
        if self.chance.below(4) > 0 {
            line.remove(place);
        }
        if self.chance.below(4) > 0
            && let Some(&stray) = self.chance.pick(STRAY_BYTES)
        {
            line.insert(place, stray);
        }
    }
}
