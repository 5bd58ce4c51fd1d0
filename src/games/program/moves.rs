//! A move in a game that pegboard does not know, and which listed move an answer means.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize};

use crate::base::text::quoted;
use crate::protocol::{Fields, Object, has_all_fields};

/// A player's answer has these fields beside those of its move.
pub const RESERVED: [&str; 3] = ["type", "id", "note"];

/// A move in a game that is a program.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[schemars(rename = "ProgramMove")]
pub struct Move(pub Object);

/// It reads a whole answer, and keeps the move.
impl<'de> Deserialize<'de> for Move {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = Fields::deserialize(deserializer)?;
        Object::without(fields, &RESERVED).map(Self).map_err(serde::de::Error::custom)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Mismatch {
    #[error(
        "{} is not one of the `legal` moves; send all the fields of one, such as {}",
        quoted(.answer), quoted(.example)
    )]
    NoEntry { answer: String, example: String },
    #[error("the answer fits both {} and {}; send the fields of only one", quoted(.0), quoted(.1))]
    Tie(String, String),
}

/// An answer fits an entry if it has all that entry's fields, with equal values. Of those that it
/// fits, it means the entry with the most fields.
pub fn listed_entry<'a>(legal: &'a [Move], answer: &Move) -> Result<&'a Move, Mismatch> {
    // Most bots copy an entry, and then no other can fit better.
    if let Some(entry) = legal.iter().find(|entry| *entry == answer) {
        return Ok(entry);
    }
    by_values(legal, answer)
}

fn by_values<'a>(legal: &'a [Move], Move(answer): &Move) -> Result<&'a Move, Mismatch> {
    let given = answer.values().unwrap_or_default();
    let mut fitting = Vec::new();
    for entry in legal {
        if let Ok(fields) = entry.0.values()
            && has_all_fields(&given, &fields)
        {
            fitting.push((entry, fields));
        }
    }
    let most_fields = fitting.iter().map(|(_, fields)| fields.len()).max();
    fitting.retain(|(_, fields)| Some(fields.len()) == most_fields);

    let text = |Move(object): &Move| object.text().to_owned();
    let Some(((best, best_fields), others)) = fitting.split_first() else {
        let example = legal.first().map(text).unwrap_or_default();
        return Err(Mismatch::NoEntry { answer: answer.text().to_owned(), example });
    };
    match others.iter().find(|(_, fields)| !has_all_fields(fields, best_fields)) {
        Some((rival, _)) => Err(Mismatch::Tie(text(best), text(rival))),
        None => Ok(best),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_means_the_fullest_entry_that_it_fits() {
        let legal = r#"[{"a":1},{"a":1,"b":[2,{"x":0,"y":null}]},{"c":3},{"c":3},{"d":null}]"#;
        let legal: Vec<Move> = serde_json::from_str(legal).unwrap();
        for (answer, expected) in [
            (r#"{"type":"move","a":1,"id":7,"note":"why"}"#, Ok(0)),
            (r#"{"a":1.0,"b":2}"#, Ok(0)),
            (r#"{"junk":0,"b":[2e0,{"y":null,"x":0}],"a":1,"c":3}"#, Ok(1)),
            (r#"{"c":3,"junk":0}"#, Ok(2)),
            (r#"{"d":null}"#, Ok(4)),
            (r#"{"a":1,"c":3}"#, Err("fits both")),
            (r#"{"a":"1"}"#, Err("not one of")),
            (r#"{"a":true}"#, Err("not one of")),
            ("{}", Err("not one of")),
        ] {
            let answer: Move = serde_json::from_str(answer).unwrap();
            for found in [listed_entry(&legal, &answer), by_values(&legal, &answer)] {
                match expected {
                    Ok(index) => assert_eq!(found.unwrap(), &legal[index]),
                    Err(words) => assert!(found.unwrap_err().to_string().contains(words)),
                }
            }
        }
    }
}
