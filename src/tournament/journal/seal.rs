//! Shows that a header's seed and settings are those with which its games were played.

use serde_json::Value;

use crate::base::short_hash;

pub const KEY: &str = "check";
/// These are checked in other ways, or may be corrected by hand.
const UNSEALED_KEYS: [&str; 7] = [KEY, "type", "version", "words", "inputs", "root", "entrants"];

/// A hash of a header's fields, whatever their order and spacing.
pub fn of(header: &Value) -> String {
    let mut sealed = header.as_object().cloned().unwrap_or_default();
    sealed.retain(|key, _| !UNSEALED_KEYS.contains(&key.as_str()));
    // The word lists have a hash of their own.
    if !sealed.contains_key("program")
        && let Some(Value::Object(rules)) = sealed.get_mut("rules")
    {
        rules.retain(|_, value| !value.is_array());
    }
    let mut sealed = Value::Object(sealed);
    sealed.sort_all_objects();
    short_hash(sealed.to_string().as_bytes())
}
