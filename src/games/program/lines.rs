//! The lines to and from a game's program, and what its author is told of a wrong one.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::description::Description;
use super::moves;
use super::moves::Move;
use super::story::Sight;
use crate::base::text::{counted, printable, quoted, shortened};
use crate::games::contest::RankBy;
use crate::games::drawing::boards::Board;
use crate::protocol::schema::LineSchemas;
use crate::protocol::{
    Message, NotAnObject, Object, Outbox, Outline, Text, read_at_once, read_index,
};
use crate::referee::{ErrorKind, Fault, FaultKind, Points, Refusal, Seat};

/// The wire adds these to a view.
const NOT_IN_A_VIEW: [&str; 5] = ["type", "id", "seat", "seats", "legal"];
const MAX_MESSAGE_CHARS: usize = 1000;

const GAME_HINT: &str =
    r#"Answer `describe` with a line such as {"type":"game","name":"nim","seats":[2],"id":1}."#;
const TURN_HINT: &str = r#"A turn looks like {"type":"turn","seat":0,"view":{"heap":4},"legal":[{"take":1}],"text":"takes 2","boards":[{"rows":["||||"]}],"id":2}. The last three before `id` may be left out."#;
const OVER_HINT: &str =
    r#"The end looks like {"type":"over","scores":[0,1],"id":4}, with a number for each seat."#;
const ILLEGAL_HINT: &str =
    r#"A refusal looks like {"type":"illegal","message":"take 1 to 3","id":3}."#;
const TYPE_HINT: &str =
    "Answer `start` and `move` with a line of type `turn`, `over` or `illegal`.";
const FORFEIT_HINT: &str =
    "Quitting must never pay, so make the `forfeit_score` as bad as the worst score that there is.";
const SEAT_HINT: &str = "Seats count from 0, and a seat that has been ejected has no more turns.";

/// The first line that a program gets.
#[derive(Serialize, JsonSchema)]
pub struct Describe {
    pub protocol: u32,
}

/// A game begins. One that is going on is abandoned.
#[derive(Serialize, JsonSchema)]
pub struct Start<'a> {
    pub seats: usize,
    pub rules: &'a Map<String, Value>,
    /// The source of all chance. No player sees it.
    #[schemars(pattern("^[0-9a-f]{64}$"))]
    pub seed: String,
}

/// The move of the seat whose turn it is.
#[derive(Serialize, JsonSchema)]
pub struct Play<'a> {
    pub seat: Seat,
    #[schemars(with = "Object")]
    pub r#move: &'a RawValue,
}

/// The seat whose turn it is has left the game.
#[derive(Serialize, JsonSchema)]
pub struct Eject {
    pub seat: Seat,
}

/// Who moves next.
#[derive(Deserialize, JsonSchema)]
struct TurnLine<'a> {
    #[schemars(skip)]
    r#type: Text<'a>,
    /// Left as it was written, since [`Outline`] reads one such as `1.0`.
    #[schemars(skip)]
    id: &'a RawValue,
    #[serde(deserialize_with = "read_index")]
    seat: Seat,
    /// All that this seat may know.
    #[serde(borrow)]
    #[schemars(with = "Object")]
    view: &'a RawValue,
    /// Every legal move.
    #[serde(default)]
    #[schemars(with = "Option<Vec<Object>>")]
    legal: Option<Vec<&'a RawValue>>,
    /// For replays: the move just made, in words.
    text: Option<Text<'a>>,
    /// For replays: the table, as lines of monospaced text.
    picture: Option<Vec<Text<'a>>>,
    /// For replays: the table, as grids to be drawn.
    boards: Option<Vec<Board>>,
}

/// The game is over.
#[derive(Deserialize, JsonSchema)]
struct OverLine<'a> {
    /// One for each seat.
    scores: Vec<Points>,
    #[serde(borrow)]
    text: Option<Text<'a>>,
    picture: Option<Vec<Text<'a>>>,
    boards: Option<Vec<Board>>,
    /// Why it has ended, in words.
    reason: Option<Text<'a>>,
}

/// Refuses a move and changes nothing, or refuses the rules of a `start`.
#[derive(Deserialize, JsonSchema)]
struct IllegalLine {
    message: String,
}

impl Message for Describe {
    const TYPE: &str = "describe";
}

impl Message for Start<'_> {
    const TYPE: &'static str = "start";
}

impl Message for Play<'_> {
    const TYPE: &'static str = "move";
}

impl Message for Eject {
    const TYPE: &str = "eject";
}

impl Message for TurnLine<'_> {
    const TYPE: &'static str = "turn";
}

impl Message for OverLine<'_> {
    const TYPE: &'static str = "over";
}

impl Message for IllegalLine {
    const TYPE: &str = "illegal";
}

#[derive(Debug, PartialEq)]
pub struct Turn {
    pub seat: Seat,
    pub view: Object,
    /// It is never empty.
    pub legal: Option<Vec<Move>>,
}

/// An answer to `start`, `move` or `eject` that has been checked.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Turn(Turn),
    Over(Vec<Points>),
    Illegal(String),
}

type Mistake = Box<Fault>;

pub fn mistake(message: impl ToString, hint: &str) -> Mistake {
    Fault::new(FaultKind::Protocol, message, hint).into()
}

/// A line without its `id` and its newline.
pub fn question<M: Message + Serialize>(message: &M) -> Vec<u8> {
    let mut out = Outbox(Vec::with_capacity(128));
    out.send(message, None);
    out.0.pop();
    out.0
}

pub fn read_description(line: &[u8], id: u64) -> Result<Description, Mistake> {
    let line = outline(line, id)?;
    if line.kind != Description::TYPE {
        return Err(wrong_type(&line, GAME_HINT));
    }
    let description: Description = line
        .fields(ErrorKind::BadMessage)
        .map_err(|refusal| mistake(refusal.message, GAME_HINT))?;
    description.check().map_err(|problem| mistake(problem, GAME_HINT))?;
    Ok(description)
}

/// `is_playing` has an entry for each seat.
pub fn read_reply<'a>(
    line: &'a [u8],
    id: u64,
    is_playing: &[bool],
) -> Result<(Reply, Sight<'a>), Mistake> {
    if let Some(turn) = read_at_once::<TurnLine>(line)
        && turn.r#type.0 == TurnLine::TYPE
        && turn.id.get().parse() == Ok(id)
    {
        return check_turn(turn, is_playing);
    }
    let line = outline(line, id)?;
    match &*line.kind {
        TurnLine::TYPE => check_turn(fields(&line, TURN_HINT)?, is_playing),
        OverLine::TYPE => {
            let OverLine { scores, text, picture, boards, reason } = fields(&line, OVER_HINT)?;
            if scores.len() != is_playing.len() {
                let found = counted(scores.len(), "number");
                let seats = counted(is_playing.len(), "seat");
                return Err(mistake(format!("`scores` has {found} for {seats}"), OVER_HINT));
            }
            Ok((Reply::Over(scores), Sight { text, picture, boards, reason }))
        }
        IllegalLine::TYPE => {
            let IllegalLine { message } = fields(&line, ILLEGAL_HINT)?;
            let message = printable(&shortened(&message, MAX_MESSAGE_CHARS));
            Ok((Reply::Illegal(message), Sight::default()))
        }
        _ => Err(wrong_type(&line, TYPE_HINT)),
    }
}

/// Holds an answer to what the program has said of its game.
pub fn check_fits(
    reply: &Reply,
    description: &Description,
    is_playing: &[bool],
) -> Result<(), Mistake> {
    match (reply, description.rank_by()) {
        (Reply::Turn(turn), _) if description.open => {
            object("the `view` of an `open` game", turn.view.json(), &["played"]).map(drop)
        }
        (Reply::Over(scores), RankBy::Score { better, forfeit_score }) => {
            for (seat, &score) in scores.iter().enumerate() {
                if is_playing[seat] && better.merit(score) < better.merit(forfeit_score) {
                    let problem = format!(
                        "seat {seat} scored {score}, which is worse than the `forfeit_score` of \
                         {forfeit_score}"
                    );
                    return Err(mistake(problem, FORFEIT_HINT));
                }
            }
            Ok(())
        }
        _ => Ok(()),
    }
}

fn outline(line: &[u8], id: u64) -> Result<Outline<'_>, Mistake> {
    const JSON_HINT: &str = "Write each answer as one JSON object with a `type`, on one line, with \
        a JSON library. JSON has no NaN or Infinity. Send anything else to stderr.";
    const ID_HINT: &str = "Answer each line once, and copy its `id` into the answer.";
    let line = Outline::read(line).map_err(|refusal| mistake(refusal.message, JSON_HINT))?;
    match line.id().map_err(|refusal| mistake(refusal.message, ID_HINT))? {
        None => Err(mistake("the answer has no `id`", ID_HINT)),
        Some(given) if u64::try_from(given) == Ok(id) => Ok(line),
        Some(given) => {
            Err(mistake(format!("the answer has `id` {given}, but the question had {id}"), ID_HINT))
        }
    }
}

fn fields<'a, T: Deserialize<'a>>(line: &Outline<'a>, hint: &str) -> Result<T, Mistake> {
    line.borrowed_fields(ErrorKind::BadMessage)
        .map_err(|Refusal { message, .. }| mistake(message, hint))
}

fn wrong_type(line: &Outline, hint: &str) -> Mistake {
    mistake(format!("this answer cannot be of type {}", quoted(&line.kind)), hint)
}

fn check_turn<'a>(line: TurnLine<'a>, is_playing: &[bool]) -> Result<(Reply, Sight<'a>), Mistake> {
    let TurnLine { seat, view, legal, text, picture, boards, .. } = line;
    check_seat(seat, is_playing)?;
    let view = object("the `view`", view, &NOT_IN_A_VIEW)?;
    let legal = legal.map(|entries| read_legal(&entries)).transpose()?;
    Ok((Reply::Turn(Turn { seat, view, legal }), Sight { text, picture, boards, reason: None }))
}

fn check_seat(seat: Seat, is_playing: &[bool]) -> Result<(), Mistake> {
    let problem = match is_playing.get(seat) {
        Some(true) => return Ok(()),
        Some(false) => "which has been ejected".to_owned(),
        None => format!("but the last seat at this table is {}", is_playing.len() - 1),
    };
    Err(mistake(format!("it gave the turn to seat {seat}, {problem}"), SEAT_HINT))
}

fn read_legal(entries: &[&RawValue]) -> Result<Vec<Move>, Mistake> {
    if entries.is_empty() {
        let hint = r#"List a move such as {"pass":true}, skip the seat, or end the game."#;
        return Err(mistake("`legal` is empty, so the seat could not move", hint));
    }
    let mut legal = Vec::with_capacity(entries.len());
    for entry in entries {
        legal.push(Move(object("a move in `legal`", entry, &moves::RESERVED)?));
    }
    Ok(legal)
}

fn object(what: &str, json: &RawValue, reserved: &[&'static str]) -> Result<Object, Mistake> {
    Object::new(json, reserved).map_err(|problem| match problem {
        NotAnObject::OtherValue => mistake(
            format!("{what} is {}, which is not an object", quoted(json.get())),
            r#"Give each value a name, as in {"take":1}."#,
        ),
        NotAnObject::Has(name) => mistake(
            format!("{what} has a field `{name}`"),
            "The lines of the players have a field of that name already, so rename it or leave it out.",
        ),
    })
}

pub fn describe(schemas: &mut LineSchemas) {
    schemas.add_to_program::<Describe>();
    schemas.add_to_program::<Start>();
    schemas.add_to_program::<Play>();
    schemas.add_to_program::<Eject>();
    schemas.add_from_program::<Description>();
    schemas.add_from_program::<TurnLine>();
    schemas.add_from_program::<OverLine>();
    schemas.add_from_program::<IllegalLine>();
}
