//! The lines of the guessing games, for both roles. They are older than the table games' wire, and
//! simpler for a first bot: each score asks for the next guess.

mod shortcuts;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rules::{Code, Codes, Marks, Row, Rules, Score, Scoring};
use super::{Action, BREAKER, Guessing, MAKER, View};
use crate::protocol::schema::LineSchemas;
use crate::protocol::{
    Asking, Dealt, Heard, Message, NEW_GAME, Outbox, Outline, Role, VERSION, Wire, bad_message,
    schema,
};
use crate::referee::{Ending, ErrorKind, FaultKind, Refusal, SeatView};

/// No code needs this many bytes. A longer guess is refused here, to keep it out of the record.
const MAX_GUESS_BYTES: usize = 256;

/// The word lists, sorted. `allowed` includes the answers.
#[derive(Serialize, JsonSchema)]
struct Words<'a> {
    #[schemars(with = "Vec<String>")]
    answers: &'a [Code],
    #[schemars(with = "Vec<String>")]
    allowed: &'a [Code],
}

/// A guessing game begins. For the breaker this line also asks for the first guess.
#[derive(Serialize, JsonSchema)]
struct NewGame<'a> {
    protocol: u32,
    #[schemars(schema_with = "schema::game_name")]
    game: &'a str,
    role: Role,
    rules: GuessingRules<'a>,
    #[serde(flatten)]
    dealt: Dealt,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum GuessingRules<'a> {
    Pegs { pegs: usize, alphabet: &'a str, repeats: bool, max_guesses: usize },
    Wordle { length: usize, hard: bool, max_guesses: usize },
    Jotto { length: usize, max_guesses: usize },
}

/// A guess, from whichever side is breaking the code.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Guess {
    pub code: String,
}

/// The score of the breaker's guess. It asks for the next guess unless the game is over.
#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Scored {
    pub code: String,
    #[serde(flatten)]
    pub score: Score,
    pub solved: bool,
}

/// The maker's score: `black` and `white`, `common` or `marks`, as the game requires.
#[derive(Deserialize, JsonSchema)]
#[schemars(extend("anyOf" = [
    { "required": ["black", "white"] }, { "required": ["common"] }, { "required": ["marks"] }
]))]
struct MakerScore {
    black: Option<u32>,
    white: Option<u32>,
    common: Option<u32>,
    #[schemars(with = "Option<String>", pattern("^[GYgy-]*$"))]
    marks: Option<Marks>,
    /// Follows from the score if left out, except in Jotto, where it is then false.
    solved: Option<bool>,
}

/// A guessing game is over.
#[derive(Serialize, JsonSchema)]
struct GameResult {
    outcome: GuessingOutcome,
    /// How many guesses were scored.
    guesses: usize,
    /// A maker is told the secret only if it was solved.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    secret: Option<Code>,
    /// The reason for a forfeit.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<FaultKind>,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
enum GuessingOutcome {
    Solved,
    Unsolved,
    Forfeit,
    Abandoned,
}

impl Message for Words<'_> {
    const TYPE: &'static str = "words";
}

impl Message for NewGame<'_> {
    const TYPE: &'static str = NEW_GAME;
}

impl Message for Guess {
    const TYPE: &str = "guess";
}

impl Message for Scored {
    const TYPE: &str = "score";
}

impl Message for GameResult {
    const TYPE: &str = "result";
}

impl<'a> From<&'a Rules> for GuessingRules<'a> {
    fn from(rules: &'a Rules) -> Self {
        let max_guesses = rules.max_guesses;
        match &rules.codes {
            Codes::Pegs(board) => Self::Pegs {
                pegs: board.pegs,
                alphabet: &board.alphabet,
                repeats: board.repeats,
                max_guesses,
            },
            Codes::Words(lists) if rules.scoring == Scoring::Marks => {
                Self::Wordle { length: lists.length(), hard: rules.hard, max_guesses }
            }
            Codes::Words(lists) => Self::Jotto { length: lists.length(), max_guesses },
        }
    }
}

impl MakerScore {
    fn of_kind(&self, scoring: Scoring) -> Option<Score> {
        Some(match scoring {
            Scoring::Pegs => Score::Pegs { black: self.black?, white: self.white? },
            Scoring::Common => Score::Common { common: self.common? },
            Scoring::Marks => Score::Marks { marks: self.marks? },
        })
    }
}

fn check_score_form(line: &Outline) -> Result<(), Refusal> {
    let given: MakerScore = line.fields(ErrorKind::BadMessage)?;
    let kinds = [Scoring::Pegs, Scoring::Common, Scoring::Marks];
    if kinds.into_iter().all(|scoring| given.of_kind(scoring).is_none()) {
        return Err(bad_message("a score needs `black` and `white`, `common` or `marks`"));
    }
    Ok(())
}

fn read_guess(rules: &Rules, line: &Outline) -> Result<Action, Refusal> {
    let Guess { code } = line.fields(ErrorKind::BadMessage)?;
    if code.len() > MAX_GUESS_BYTES {
        return Ok(Action::Guess(rules.parse(&code)?.to_string()));
    }
    Ok(Action::Guess(code))
}

fn read_score(rules: &Rules, line: &Outline) -> Result<Action, Refusal> {
    let given: MakerScore = line.fields(ErrorKind::BadMessage)?;
    let Some(score) = given.of_kind(rules.scoring) else {
        let fields = match rules.scoring {
            Scoring::Pegs => "`black` and `white`",
            Scoring::Common => "`common`",
            Scoring::Marks => "`marks`",
        };
        return Err(bad_message(format!("a score in this game needs {fields}")));
    };
    Ok(Action::Score { score, solved: given.solved })
}

/// Tells one side what the other has just done: a score to the breaker, a guess to the maker.
fn send_latest(seen: &SeatView<Guessing>, asking: Option<Asking>, out: &mut Outbox) {
    if seen.seat == BREAKER {
        if let Some(row) = seen.view.rows.last() {
            shortcuts::write_score(row, asking, out);
        }
    } else if let Some(guess) = seen.view.unscored {
        out.ask(&Guess { code: guess.to_string() }, asking);
    }
}

impl Wire for Guessing {
    fn write_words(rules: &Rules, out: &mut Outbox) {
        if let Codes::Words(lists) = &rules.codes {
            out.send(&Words { answers: lists.answers(), allowed: lists.allowed() }, None);
        }
    }

    fn open(seen: &SeatView<Self>, dealt: Dealt, asking: Option<Asking>, out: &mut Outbox) {
        let game = seen.game;
        let rules = seen.rules.into();
        if seen.seat == BREAKER {
            out.ask(
                &NewGame { protocol: VERSION, game, role: Role::Breaker, rules, dealt },
                asking,
            );
        } else {
            out.send(&NewGame { protocol: VERSION, game, role: Role::Maker, rules, dealt }, None);
            send_latest(seen, asking, out);
        }
    }

    fn ask(seen: &SeatView<Self>, asking: Asking, out: &mut Outbox) {
        send_latest(seen, Some(asking), out);
    }

    fn close(seen: &SeatView<Self>, ending: &Ending, out: &mut Outbox) {
        let View { rows, secret, .. } = seen.view;
        let (outcome, fault) = match ending {
            Ending::Played(_) => {
                send_latest(seen, None, out);
                let is_solved = rows.last().is_some_and(|row| row.solved);
                (if is_solved { GuessingOutcome::Solved } else { GuessingOutcome::Unsolved }, None)
            }
            Ending::Forfeit(fault) => (GuessingOutcome::Forfeit, Some(*fault)),
            Ending::Abandoned => (GuessingOutcome::Abandoned, None),
        };
        out.send(&GameResult { outcome, guesses: rows.len(), secret, fault }, None);
    }

    fn answer_type(seen: &SeatView<Self>) -> &'static str {
        if seen.seat == BREAKER { Guess::TYPE } else { Scored::TYPE }
    }

    fn read_action(seen: &SeatView<Self>, line: &Outline) -> Result<Action, Refusal> {
        if seen.seat == BREAKER {
            read_guess(seen.rules, line)
        } else {
            read_score(seen.rules, line)
        }
    }

    fn read_quickly(seen: &SeatView<Self>, line: &[u8]) -> Option<(Action, Option<i64>)> {
        let (code, id) = shortcuts::read_guess(line)?;
        if seen.seat != BREAKER || code.len() > MAX_GUESS_BYTES {
            return None;
        }
        Some((Action::Guess(code.to_owned()), id))
    }

    fn check_form(line: &Outline) -> Option<Result<(), Refusal>> {
        match &*line.kind {
            Guess::TYPE => Some(line.fields::<Guess>(ErrorKind::BadMessage).map(|_| ())),
            Scored::TYPE => Some(check_score_form(line)),
            _ => None,
        }
    }

    /// It comes from the rules alone, so it tells nothing about the secret.
    fn example(seen: &SeatView<Self>) -> Action {
        let rules = seen.rules;
        let code = rules.secret(rules.secret_count() / 2);
        if seen.seat == BREAKER {
            Action::Guess(code.to_string())
        } else {
            Action::Score { score: rules.scoring.score(&rules.secret(0), &code), solved: None }
        }
    }

    fn write_action(action: &Action, id: u64, out: &mut Outbox) {
        #[derive(Serialize)]
        struct Given {
            #[serde(flatten)]
            score: Score,
            #[serde(skip_serializing_if = "Option::is_none")]
            solved: Option<bool>,
        }

        match *action {
            Action::Guess(ref code) => out.send(&Guess { code: code.clone() }, Some(id)),
            Action::Score { score, solved } => {
                out.send_as(Scored::TYPE, &Given { score, solved }, Some(id));
            }
        }
    }

    /// A maker is not sent its own scores back, so `lines` must have them too.
    fn recall<T>(
        game: &str,
        rules: &Rules,
        lines: &[Heard],
        then: impl FnOnce(&SeatView<Self>) -> T,
    ) -> Result<T, Refusal> {
        let mut rows = Vec::new();
        let mut unscored = None;
        // The maker's last answer. The next guess shows that it was accepted.
        let mut given = None;
        for line in lines {
            match (&*line.kind, unscored) {
                (Guess::TYPE, _) => {
                    let Guess { code } = line.fields()?;
                    unscored = Some(rules.parse(&code)?);
                    rows.extend(given.take());
                }
                (Scored::TYPE, None) => {
                    let Scored { code, score, solved } = line.fields()?;
                    rows.push(Row { guess: rules.parse(&code)?, score, solved });
                }
                (Scored::TYPE, Some(guess)) => {
                    given = Some(Row { guess, score: line.fields()?, solved: false });
                }
                _ => {}
            }
        }
        let seat = if unscored.is_some() { MAKER } else { BREAKER };
        let view = View { rows: &rows, unscored, secret: None };
        Ok(then(&SeatView::new(game, rules, seat, seat + 1, view)))
    }

    fn describe_lines(schemas: &mut LineSchemas) {
        schemas.add_notice::<Words>();
        schemas.add_question::<NewGame>();
        schemas.add_question::<Scored>();
        schemas.add_question::<Guess>();
        schemas.add_notice::<GameResult>();
        schemas.add_answer::<Guess>(Guess::TYPE);
        schemas.add_answer::<MakerScore>(Scored::TYPE);
    }
}
