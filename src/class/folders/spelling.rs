//! Names, ids and folders as words, so that letter case, accents and punctuation do not matter.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// Latin letters that Unicode does not split into a plain one and an accent.
const PLAIN_FORMS: [(char, &str); 10] = [
    ('ß', "ss"),
    ('æ', "ae"),
    ('œ', "oe"),
    ('ø', "o"),
    ('ł', "l"),
    ('đ', "d"),
    ('ð', "d"),
    ('þ', "th"),
    ('ı', "i"),
    ('ς', "σ"),
];
/// The marks of other scripts, such as Hindi's vowels, tell names apart.
const ACCENTS: Range<char> = '\u{300}'..'\u{370}';

/// In small letters and without accents, but with its punctuation.
pub fn plain(text: &str) -> String {
    let mut plain = String::new();
    let symbols =
        text.nfkd().flat_map(char::to_lowercase).filter(|symbol| !ACCENTS.contains(symbol));
    for symbol in symbols.nfc() {
        match PLAIN_FORMS.iter().find(|(letter, _)| *letter == symbol) {
            Some((_, form)) => plain += form,
            None => plain.push(symbol),
        }
    }
    plain
}

/// Where each run of letters and digits is.
pub fn word_places(text: &str) -> Vec<Range<usize>> {
    let mut places: Vec<Range<usize>> = Vec::new();
    for (start, symbol) in text.char_indices().filter(|(_, symbol)| symbol.is_alphanumeric()) {
        let end = start + symbol.len_utf8();
        match places.last_mut() {
            Some(word) if word.end == start => word.end = end,
            _ => places.push(start..end),
        }
    }
    places
}

pub fn words(text: &str) -> Vec<String> {
    let text = plain(text);
    word_places(&text).into_iter().map(|place| text[place].to_owned()).collect()
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The same for all the texts that could be one name or id: their symbols in order, less any zeros.
pub fn anagram(text: &str) -> String {
    let mut symbols = Vec::from_iter(text.chars().filter(|&symbol| symbol != '0'));
    symbols.sort_unstable();
    String::from_iter(symbols)
}

/// Whether `text` is all the `words` run together, in any order.
pub fn is_made_of(text: &str, words: &[String]) -> bool {
    // A longer name is taken in its own order, since its orders are too many to try.
    if words.is_empty() || words.len() > 8 {
        return text == words.concat();
    }
    words.iter().enumerate().any(|(place, word)| {
        text.strip_prefix(word.as_str())
            .is_some_and(|rest| is_made_of(rest, &[&words[..place], &words[place + 1..]].concat()))
    })
}
