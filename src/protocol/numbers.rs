//! JSON has one kind of number, so `1.0` and `1e3` are whole. Libraries such as Gson write them so.
//!
//! Serde refuses those for an integer. An answer is rewritten here only once it has been refused, so
//! the usual one costs nothing more.

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::value::RawValue;

use crate::base::text::quoted;

/// Above this, a number with a fraction or an exponent may have been rounded.
const LARGEST_EXACT: f64 = ((1u64 << 53) - 1) as f64;

/// The value of a JSON number, if it is whole.
pub fn whole_number(json: &str) -> Option<i64> {
    json.parse().ok().or_else(|| {
        let number: f64 = json.parse().ok()?;
        (number.fract() == 0.0 && number.abs() <= LARGEST_EXACT).then_some(number as i64)
    })
}

/// Valid `json` with `1.0` written as `1`, or `None` if it has no such number.
pub fn with_whole_numbers(json: &str) -> Option<String> {
    let is_in_number = |byte: &u8| byte.is_ascii_digit() || b"+-.eE".contains(byte);
    let bytes = json.as_bytes();
    // Most lines have no such number, and this finds that out many bytes at a time.
    let pairs = bytes.iter().zip(bytes.get(1..)?);
    let is_fraction =
        |(one, next): (&u8, &u8)| one.is_ascii_digit() & matches!(next, b'.' | b'e' | b'E');
    if !pairs.fold(false, |found, pair| found | is_fraction(pair)) {
        return None;
    }
    let mut plain = String::new();
    let (mut place, mut copied, mut in_string) = (0, 0, false);
    while let Some(&byte) = bytes.get(place) {
        let start = place;
        place += 1;
        match byte {
            b'\\' => place += 1,
            b'"' => in_string = !in_string,
            b'-' | b'0'..=b'9' if !in_string => {
                place += bytes[place..].iter().take_while(|byte| is_in_number(byte)).count();
                let number = &json[start..place];
                if number.contains(['.', 'e', 'E'])
                    && let Some(whole) = whole_number(number)
                {
                    plain += &json[copied..start];
                    plain += itoa::Buffer::new().format(whole);
                    copied = place;
                }
            }
            _ => {}
        }
    }
    (copied > 0).then(|| plain + &json[copied..])
}

/// For a field of a type that borrows from its line, and so cannot be read from a rewritten one.
pub fn read_index<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    let json = <&RawValue>::deserialize(deserializer)?.get();
    whole_number(json).and_then(|number| number.try_into().ok()).ok_or_else(|| {
        let expected = "expected a whole number from 0 up, without quotes";
        Error::custom(format_args!("found {}, {expected}", quoted(json)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_numbers_outside_strings_are_rewritten() {
        let line = r#"{"a":[1.0,-2.00,1.0E7,-0.0,10e-1],"\"1.0":"é\\","b":3.0}"#;
        let plain = r#"{"a":[1,-2,10000000,0,1],"\"1.0":"é\\","b":3}"#;
        assert_eq!(with_whole_numbers(line).as_deref(), Some(plain));
        assert_eq!(with_whole_numbers("[1.5,1e300,9007199254740993.0,7,true,false]"), None);
    }
}
