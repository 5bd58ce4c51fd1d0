//! A JSON object that is passed on without being understood.
//!
//! It stays text, so its nulls, its order and every digit of its numbers reach the other side.

use std::borrow::Cow;
use std::fmt;

use schemars::JsonSchema;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value};

use super::numbers::with_whole_numbers;

/// The one way in which JSON that has been read can fail to be written.
pub const UNWRITABLE: &str = "no field's name may start with `$serde_json::`; rename it";

/// Its text has no space between its parts, so equal objects are usually equal text.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(with = "Map<String, Value>", description = "", inline)]
pub struct Object(Box<RawValue>);

/// A JSON string. It is borrowed from its line unless it has escapes.
#[derive(Deserialize, JsonSchema)]
#[schemars(description = "", inline)]
pub struct Text<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// The names and values of an object, in their order.
pub struct Fields<'a>(pub Vec<(Text<'a>, &'a RawValue)>);

pub enum NotAnObject {
    OtherValue,
    Has(&'static str),
}

impl Object {
    /// Refuses an object that has a field with one of the `reserved` names.
    pub fn new(json: &RawValue, reserved: &[&'static str]) -> Result<Self, NotAnObject> {
        if needs_a_closer_look(json.get(), reserved) {
            let Fields(fields) = Fields::of(json).ok_or(NotAnObject::OtherValue)?;
            for (Text(name), _) in &fields {
                if let Some(reserved) = reserved.iter().find(|reserved| *reserved == name) {
                    return Err(NotAnObject::Has(reserved));
                }
            }
        }
        Ok(Self::compact(json.to_owned()))
    }

    /// Leaves out the fields with these names.
    pub fn without(mut fields: Fields, names: &[&str]) -> Result<Self, &'static str> {
        fields.0.retain(|(Text(name), _)| !names.contains(&&**name));
        to_raw_value(&fields).map(Self::compact).map_err(|_| UNWRITABLE)
    }

    /// A copy with `1.0` written as `1`, which is all that a reader of integers takes.
    pub fn made_whole(&self) -> Self {
        let plain =
            with_whole_numbers(self.text()).and_then(|text| RawValue::from_string(text).ok());
        Self(plain.unwrap_or_else(|| self.0.clone()))
    }

    pub fn empty() -> Self {
        Self(RawValue::from_string("{}".to_owned()).expect("that is JSON"))
    }

    pub fn json(&self) -> &RawValue {
        &self.0
    }

    pub fn text(&self) -> &str {
        self.0.get()
    }

    pub fn fields(&self) -> Fields<'_> {
        Fields::of(&self.0).expect("it was read as an object when it was made")
    }

    /// Fails if it has what JSON allows but few readers take, such as the number 1e999.
    pub fn values(&self) -> serde_json::Result<Map<String, Value>> {
        serde_json::from_str(self.text())
    }

    /// Fails where [`Self::values`] does.
    pub fn check_values(&self) -> serde_json::Result<()> {
        // Only an escape, an exponent or a great many digits or brackets can be unreadable.
        let text = self.text().as_bytes();
        let is_exponent = |pair: &[u8]| pair[0].is_ascii_digit() && matches!(pair[1], b'e' | b'E');
        if text.len() > 200 || text.contains(&b'\\') || text.windows(2).any(is_exponent) {
            self.values()?;
        }
        Ok(())
    }

    fn compact(json: Box<RawValue>) -> Self {
        if !json.get().bytes().any(|byte| byte.is_ascii_whitespace()) {
            return Self(json);
        }
        let mut text = String::with_capacity(json.get().len());
        let mut in_string = false;
        let mut is_escaped = false;
        for symbol in json.get().chars() {
            match symbol {
                _ if is_escaped => is_escaped = false,
                '\\' => is_escaped = true,
                '"' => in_string = !in_string,
                _ if symbol.is_ascii_whitespace() && !in_string => continue,
                _ => {}
            }
            text.push(symbol);
        }
        Self(RawValue::from_string(text).expect("JSON needs no space outside its strings"))
    }
}

/// False only if `json` is an object with none of the `names` in it, at any depth.
fn needs_a_closer_look(json: &str, names: &[&str]) -> bool {
    let mut pieces = json.as_bytes().split(|&byte| byte == b'"');
    let is_suspect =
        |piece: &[u8]| piece.contains(&b'\\') || names.iter().any(|name| name.as_bytes() == piece);
    !json.starts_with('{') || pieces.any(is_suspect)
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        self.text() == other.text()
    }
}

/// It is written field by field, so that it can be flattened into a line.
impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields().serialize(serializer)
    }
}

impl<'a> Fields<'a> {
    fn of(json: &'a RawValue) -> Option<Self> {
        serde_json::from_str(json.get()).ok()
    }
}

impl Serialize for Fields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(Text(name), value)| (name, value)))
    }
}

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(FieldsVisitor)
    }
}

struct FieldsVisitor;

impl<'de> Visitor<'de> for FieldsVisitor {
    type Value = Fields<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Fields<'de>, A::Error> {
        let mut fields = Vec::new();
        while let Some(field) = entries.next_entry()? {
            fields.push(field);
        }
        Ok(Fields(fields))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_spaces_and_the_named_fields_are_lost() {
        let line = r#"{"z": null, "i\u0064": 1, "a": [ " \" ", 1.50, 123456789012345678901234 ]}"#;
        let object = Object::without(serde_json::from_str(line).unwrap(), &["id"]).unwrap();
        let expected = r#"{"z":null,"a":[" \" ",1.50,123456789012345678901234]}"#;
        assert_eq!(serde_json::to_string(&object).unwrap(), expected);
    }

    #[test]
    fn only_a_field_of_the_object_itself_can_have_a_reserved_name() {
        for (json, is_taken) in [
            (r#"{"a":1}"#, true),
            (r#"{"a":"id","b":{"id":1}}"#, true),
            (r#"{"a":1,"id":1}"#, false),
            (r#"{"i\u0064":1}"#, false),
            (r#"["a"]"#, false),
        ] {
            let object = Object::new(serde_json::from_str(json).unwrap(), &["id"]);
            assert_eq!(object.is_ok(), is_taken, "{json}");
        }
    }
}
