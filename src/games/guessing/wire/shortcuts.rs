//! Fast paths for the two lines that make up most traffic: a plain guess and its score.
//!
//! They give exactly what the serde types give, which the tests below check.

use crate::games::guessing::rules::{Row, Score};
use crate::protocol::{Asking, Outbox};

/// Reads the code and any id of `{"type":"guess","code":"…","id":1}`, in any order, spaced or not.
/// Any other line, valid or not, is left to the general reader.
pub fn read_guess(line: &[u8]) -> Option<(&str, Option<i64>)> {
    let mut text = str::from_utf8(line).ok()?.strip_prefix('{')?;
    let (mut is_guess, mut code, mut id) = (false, None, None);
    loop {
        if !is_guess && let Some(rest) = after(text, ["\"type\"", ":", "\"guess\""]) {
            (is_guess, text) = (true, rest);
        } else if code.is_none()
            && let Some(rest) = after(text, ["\"code\"", ":", "\""])
        {
            let (symbols, rest) = split_after_run(rest, u8::is_ascii_alphanumeric);
            (code, text) = (Some(symbols), rest.strip_prefix('"')?);
        } else {
            // The empty token skips a space in front of the number. JSON allows no zero there.
            let rest = after(text, ["\"id\"", ":", ""])
                .filter(|rest| id.is_none() && !rest.starts_with('0'))?;
            let (digits, rest) = split_after_run(rest, u8::is_ascii_digit);
            (id, text) = (Some(digits.parse().ok()?), rest);
        }
        match after(text, [","]) {
            Some(rest) => text = rest,
            None => return (is_guess && after(text, ["}"])?.is_empty()).then_some((code?, id)),
        }
    }
}

/// The run of ASCII bytes of one kind with which the text begins, and the text after it.
#[inline(always)]
fn split_after_run(text: &str, is_of_kind: impl Fn(&u8) -> bool) -> (&str, &str) {
    let length = text.bytes().take_while(is_of_kind).count();
    text.split_at(length)
}

/// The text after these tokens, each of which may follow one space.
#[inline(always)]
fn after<'a, const N: usize>(mut text: &'a str, tokens: [&str; N]) -> Option<&'a str> {
    for token in tokens {
        text = text.strip_prefix(' ').unwrap_or(text).strip_prefix(token)?;
    }
    Some(text)
}

/// A code holds only letters and digits, so nothing here needs escaping.
pub fn write_score(row: &Row, asking: Option<Asking>, Outbox(out): &mut Outbox) {
    out.extend_from_slice(br#"{"type":"score","code":""#);
    for symbol in row.guess.spelling() {
        if symbol.is_ascii() {
            out.push(symbol as u8);
        } else {
            out.extend_from_slice(symbol.encode_utf8(&mut [0; 4]).as_bytes());
        }
    }
    match row.score {
        Score::Pegs { black, white } => {
            write_number(out, r#"","black":"#, black.into());
            write_number(out, r#","white":"#, white.into());
        }
        Score::Common { common } => write_number(out, r#"","common":"#, common.into()),
        Score::Marks { marks } => {
            out.extend_from_slice(br#"","marks":""#);
            out.extend(marks.letters().map(|letter| letter as u8));
            out.push(b'"');
        }
    }
    out.extend_from_slice(if row.solved { br#","solved":true"# } else { br#","solved":false"# });
    if let Some(Asking { id, time_left_ms, .. }) = asking {
        if let Some(time) = time_left_ms {
            write_number(out, r#","time_left_ms":"#, time);
        }
        write_number(out, r#","id":"#, id);
    }
    out.extend_from_slice(b"}\n");
}

#[inline(always)]
fn write_number(out: &mut Vec<u8>, field: &str, number: u64) {
    out.extend_from_slice(field.as_bytes());
    match number {
        0..10 => out.push(b'0' + number as u8),
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::guessing::Scoring;
    use crate::games::guessing::wire::{Guess, Scored};
    use crate::protocol::Outline;
    use crate::referee::ErrorKind;

    fn read_the_long_way(line: &[u8]) -> Option<(String, Option<i64>)> {
        let line = Outline::read(line).ok().filter(|line| line.kind == "guess")?;
        let Guess { code } = line.fields(ErrorKind::BadMessage).ok()?;
        Some((code, line.id().ok()?))
    }

    #[test]
    fn the_usual_spellings_take_the_shortcut() {
        assert_eq!(read_guess(br#"{"type":"guess","code":"1122"}"#), Some(("1122", None)));
        let spaced = br#"{"type": "guess", "code": "1122", "id": 70}"#;
        assert_eq!(read_guess(spaced), Some(("1122", Some(70))));
        let sorted = br#"{"code":"1122","id":70,"type":"guess"}"#;
        assert_eq!(read_guess(sorted), Some(("1122", Some(70))));
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_guess_reads_as_it_does_the_long_way(
            fields in prop::collection::vec(r#" ?("type": ?"guess"|"code": ?"[a-c1]{0,5}"|"id": ?[0-9]{1,20}) ?"#, 1..5),
            stray in r#"[ "\\,:{}0é.e-]"#,
        ) {
            let line = format!("{{{}}}", fields.join(","));
            let mut lines = vec![line.clone()];
            for place in 0..=line.len() {
                lines.push([&line[..place], &stray, &line[place..]].concat());
            }
            for line in lines {
                // `Lines` has trimmed every line that gets here.
                let line = line.trim().as_bytes();
                if let Some((code, id)) = read_guess(line) {
                    prop_assert_eq!(Some((code.to_owned(), id)), read_the_long_way(line));
                }
            }
        }

        #[test]
        fn a_score_is_written_as_it_is_the_long_way(
            secret in "[a1éж]{3}",
            guess in "[a1éж]{3}",
            id: Option<u64>,
            time_left_ms: Option<u64>,
        ) {
            let asking = id.map(|id| Asking { id, time_left_ms, is_dealt: true });
            for scoring in [Scoring::Pegs, Scoring::Common, Scoring::Marks] {
                let row = scoring.row(&secret.chars().collect(), &guess.chars().collect());
                let mut quick = Outbox::default();
                write_score(&row, asking, &mut quick);
                let mut plain = Outbox::default();
                let scored = Scored { code: guess.clone(), score: row.score, solved: row.solved };
                plain.ask(&scored, asking);
                prop_assert_eq!(quick.0, plain.0);
            }
        }
    }
}
