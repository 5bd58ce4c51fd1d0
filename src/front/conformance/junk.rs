//! A player for a game that has no strategy. It picks a listed move, or else makes one up.
//!
//! Junk gets past a program's first check only if it has the right fields. Their names are unknown,
//! so it tries every word that the program has used: in its `about`, its views and its refusals.

use std::collections::VecDeque;

use serde_json::{Map, Value, json};

use crate::base::Stream;

/// The wire's own fields.
const RESERVED: [&str; 5] = ["type", "id", "note", "seat", "seats"];
const MAX_WORDS: usize = 100;
const MAX_WORD_CHARS: usize = 30;
/// The first few are what most moves are made of, so junk is now and then a legal move.
const KINDS: u64 = 14;
const LIKELY_KINDS: u64 = 4;
/// This many of the recipes that have made a legal move are kept.
const KEPT_RECIPES: usize = 8;

#[derive(Default)]
pub struct Junk {
    /// Those of the latest view.
    legal: Vec<Value>,
    words: Vec<String>,
    latest: Recipe,
    /// Most junk follows one of these, so that the game goes on to its end.
    accepted: VecDeque<Recipe>,
}

#[derive(Clone, Default)]
struct Recipe {
    /// Each field's name, and the kind of its value.
    fields: Vec<(String, u64)>,
    /// Small numbers are below this.
    bound: u64,
}

impl Junk {
    /// Returns an answer if the line asks for one.
    pub fn hear(&mut self, line: &[u8], chance: &mut Stream) -> Option<Vec<u8>> {
        let line: Value = serde_json::from_slice(line).ok()?;
        if line["type"] == "view" {
            self.legal = line["legal"].as_array().cloned().unwrap_or_default();
            line.as_object()?.keys().for_each(|name| self.learn(name));
        }
        for text in ["about", "message"] {
            self.learn(line[text].as_str().unwrap_or_default());
        }
        let id = line.get("id")?.clone();
        let listed = chance.pick(&self.legal).cloned();
        let mut answer = listed.unwrap_or_else(|| self.make(chance));
        answer["type"] = "move".into();
        answer["id"] = id;
        Some(answer.to_string().into_bytes())
    }

    fn learn(&mut self, text: &str) {
        for word in text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_') {
            let is_name = word.starts_with(char::is_alphabetic) && word.len() <= MAX_WORD_CHARS;
            let is_new = !RESERVED.contains(&word) && self.words.iter().all(|known| known != word);
            if is_name && is_new && self.words.len() < MAX_WORDS {
                self.words.push(word.to_owned());
            }
        }
    }

    fn make(&mut self, chance: &mut Stream) -> Value {
        let is_new = chance.below(4) == 0;
        let known = chance.pick(self.accepted.make_contiguous()).filter(|_| !is_new).cloned();
        self.latest = known.unwrap_or_else(|| self.new_recipe(chance));
        let mut fields = Map::new();
        for (name, kind) in &self.latest.fields {
            fields.insert(name.clone(), self.value(*kind, chance));
        }
        Value::Object(fields)
    }

    /// Its last answer was a legal move.
    pub fn note_accepted(&mut self) {
        if self.legal.is_empty() {
            self.accepted.truncate(KEPT_RECIPES - 1);
            self.accepted.push_front(self.latest.clone());
        }
    }

    /// It has a few of the words as its fields, or all of them.
    fn new_recipe(&self, chance: &mut Stream) -> Recipe {
        let mut names = self.words.clone();
        if chance.below(3) == 0 {
            chance.shuffle(&mut names);
            names.truncate(chance.within(0..=3));
        }
        let kinds = chance.one_of([LIKELY_KINDS, KINDS]);
        let usual_kind = chance.below(kinds);
        let is_mixed = chance.below(3) == 0;
        let mut fields = Vec::new();
        for name in names {
            fields.push((name, if is_mixed { chance.below(kinds) } else { usual_kind }));
        }
        Recipe { fields, bound: chance.one_of([4, 9, 11, 20]) }
    }

    fn value(&self, kind: u64, chance: &mut Stream) -> Value {
        let bound = self.latest.bound;
        match kind {
            0 => json!(chance.below(bound)),
            1 => json!(char::from(b'a' + chance.below(26) as u8)),
            2 => json!(chance.pick(&self.words)),
            3 => json!([chance.below(bound), chance.below(bound)]),
            4 => json!(chance.one_of([-1, -100, 100, 1 << 31, i64::MAX])),
            5 => json!(chance.one_of([0.5, 1.0, 1e300])),
            6 => json!(chance.below(2) == 0),
            7 => json!(chance.one_of(["", "1", "A1", " ", "é", "\u{0}", "%s{}", "😀"])),
            8 => json!("x".repeat(300)),
            9 => json!([]),
            10 => json!([[null], "a", -1]),
            11 => json!({}),
            12 => json!({ "a": 1 }),
            _ => Value::Null,
        }
    }
}
