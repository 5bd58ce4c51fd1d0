//! Makes other people's text, and our own figures, safe and short enough to show.

/// Some editors put this at the start of a file that they save.
pub const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
/// How much of a line or a value a message quotes.
const QUOTED_CHARS: usize = 80;
const MOST_NAMES: usize = 5;

/// Drops the characters that a terminal would obey or that reorder a line. Tabs and newlines
/// become spaces.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|symbol| if matches!(symbol, '\t' | '\n') { ' ' } else { symbol })
        .filter(|&symbol| !symbol.is_control() && !changes_direction(symbol))
        .collect()
}

/// Whether it is one of Unicode's controls for mixing left-to-right and right-to-left text.
fn changes_direction(symbol: char) -> bool {
    matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The first `chars` characters, with an ellipsis if there were more.
pub fn shortened(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// A short, printable quotation for use inside a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", printable(&shortened(text, QUOTED_CHARS)))
}

/// An error's message, made to stand alone.
pub fn sentence(message: &str) -> String {
    let mut symbols = message.chars();
    let capital = String::from_iter(symbols.next().into_iter().flat_map(char::to_uppercase));
    format!("{capital}{}.", symbols.as_str())
}

/// "1 game", "2 games", "2 guesses".
pub fn counted(count: usize, noun: &str) -> String {
    if count == 1 {
        return format!("1 {noun}");
    }
    let ending = if noun.ends_with('s') { "es" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// "a", "a or b", "a, b or c", with `last` as the final joining word.
pub fn listed(items: impl IntoIterator<Item = impl ToString>, last: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [] => String::new(),
        [only] => only.clone(),
        [start @ .., end] => format!("{} {last} {end}", start.join(", ")),
    }
}

/// A few names as a printable list, or else only how many there are.
pub fn named_or_counted(names: &[impl AsRef<str>], noun: &str) -> String {
    if names.len() > MOST_NAMES {
        return counted(names.len(), noun);
    }
    printable(&listed(names.iter().map(AsRef::as_ref), "and"))
}

/// "a, b and c", or "a, b and 5 more".
pub fn first_few(mut names: Vec<String>) -> String {
    if names.len() > 3 {
        let others = names.split_off(2);
        names.push(format!("{} more", others.len()));
    }
    printable(&listed(names, "and"))
}

/// "ann > bob = cy", from ranks that are best first.
pub fn ranking<T>(ranks: &[Vec<T>], name: impl Fn(&T) -> String) -> String {
    let tied = |rank: &Vec<T>| Vec::from_iter(rank.iter().map(&name)).join(" = ");
    Vec::from_iter(ranks.iter().map(tied)).join(" > ")
}

/// Each item on a line of its own, with no newline after the last.
pub fn one_per_line(items: &[impl ToString]) -> String {
    let lines: Vec<String> = items.iter().map(ToString::to_string).collect();
    lines.join("\n")
}

pub fn to_three_decimals(value: f64) -> f64 {
    // Adding zero turns -0.0 into 0.0.
    (value * 1000.0).round() / 1000.0 + 0.0
}

/// A rounding error does not show as a minus sign.
pub fn figure(value: f64) -> String {
    format!("{:.3}", to_three_decimals(value))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn terminal_escapes_lose_their_power() {
        assert_eq!(printable("\u{1b}[2Ja\tb\r\u{9b}\u{202e}é"), "[2Ja bé");
    }

    #[test]
    fn shortening_cuts_between_characters() {
        assert_eq!(shortened("ééé", 2), "éé…");
        assert_eq!(shortened("éé", 2), "éé");
    }

    #[test]
    fn counts_and_lists_read_as_english() {
        assert_eq!([counted(1, "game"), counted(0, "game")], ["1 game", "0 games"]);
        assert_eq!(counted(2, "guess"), "2 guesses");
        assert_eq!([listed([1], "or"), listed([1, 2, 3], "or")], ["1", "1, 2 or 3"]);
    }
}
