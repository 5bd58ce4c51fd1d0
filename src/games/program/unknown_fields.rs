//! Notices a field that means nothing in a program's answer, since it is most likely misspelt.

use std::collections::BTreeMap;

use serde::de::IgnoredAny;

use crate::base::text::{listed, quoted};
use crate::protocol::Outline;

/// Only so many answers of each process are looked at, since that means reading them twice.
const CHECKED_ANSWERS: u64 = 100;

/// A warning about the first such field in the answer to question `id`.
pub fn warning(line: &[u8], id: u64) -> Option<String> {
    if id > CHECKED_ANSWERS {
        return None;
    }
    let kind = Outline::read(line).ok()?.kind;
    let known: &[&str] = match &*kind {
        "game" => &[
            "name",
            "seats",
            "rules",
            "better",
            "rank_by",
            "forfeit_score",
            "ejects",
            "open",
            "opening",
            "about",
            "seat_names",
            "symbols",
        ],
        "turn" => &["seat", "view", "legal", "text", "picture", "boards"],
        "over" => &["scores", "text", "picture", "boards", "reason"],
        _ => return None,
    };
    let fields: BTreeMap<String, IgnoredAny> = serde_json::from_slice(line).ok()?;
    let is_known = |name: &str| name == "type" || name == "id" || known.contains(&name);
    let unknown = fields.keys().find(|name| !is_known(name))?;
    Some(format!(
        "the game's program sent a `{kind}` with the field {}, which was ignored; its fields are {}",
        quoted(unknown),
        listed(known, "and")
    ))
}
