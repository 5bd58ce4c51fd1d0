//! Splits a command into a program and its arguments, as each system's users write them.

use std::iter::Peekable;
use std::str::Chars;

/// `None` if a quote is not closed.
pub fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_for_windows(command) } else { shell_words::split(command).ok() }
}

/// On Windows a backslash parts folders, and an apostrophe may be in a folder's name. But a word
/// that starts with `'` is read as on Linux. So commands can be written for both, and each that
/// pegboard prints reads back on both.
fn split_for_windows(command: &str) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut rest = command.chars().peekable();
    loop {
        while rest.next_if(is_space).is_some() {}
        match rest.peek() {
            None => return Some(words),
            Some('\'') => words.push(linux_word(&mut rest)?),
            Some(_) => words.push(windows_word(&mut rest)?),
        }
    }
}

fn is_space(symbol: &char) -> bool {
    matches!(symbol, ' ' | '\t' | '\n')
}

/// It ends at the first space that is neither quoted nor escaped.
fn linux_word(rest: &mut Peekable<Chars>) -> Option<String> {
    let mut written = String::new();
    let mut open_quote = None;
    while let Some(symbol) = rest.next_if(|next| open_quote.is_some() || !is_space(next)) {
        written.push(symbol);
        match (open_quote, symbol) {
            (None, '\'' | '"') => open_quote = Some(symbol),
            (Some(quote), _) if symbol == quote => open_quote = None,
            (None | Some('"'), '\\') => written.extend(rest.next()),
            _ => {}
        }
    }
    shell_words::split(&written).ok()?.pop()
}

fn windows_word(rest: &mut Peekable<Chars>) -> Option<String> {
    let mut word = String::new();
    let mut is_quoted = false;
    let mut backslashes = 0;
    while let Some(symbol) = rest.next_if(|next| is_quoted || !is_space(next)) {
        if symbol == '"' {
            // Only here are backslashes special: two stand for one, and an odd one keeps the quote.
            word.truncate(word.len() - backslashes + backslashes / 2);
            if backslashes % 2 == 1 || (is_quoted && rest.next_if_eq(&'"').is_some()) {
                word.push('"');
            } else {
                is_quoted = !is_quoted;
            }
        } else {
            word.push(symbol);
        }
        backslashes = if symbol == '\\' { backslashes + 1 } else { 0 };
    }
    (!is_quoted).then_some(word)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn windows_commands_keep_their_backslashes_and_apostrophes() {
        for (command, words) in [
            (r"C:\py\python.exe  .\bot.py", &[r"C:\py\python.exe", r".\bot.py"][..]),
            (r#""C:\Program Files\node.exe" bot.mjs"#, &[r"C:\Program Files\node.exe", "bot.mjs"]),
            (r"py 'C:\My Bots\bot.py' \\lab\share", &["py", r"C:\My Bots\bot.py", r"\\lab\share"]),
            (r"py C:\O'Brien\bot.py #1", &["py", r"C:\O'Brien\bot.py", "#1"]),
            (r#"bot --name="a b" "" ''"#, &["bot", "--name=a b", "", ""]),
            (r#"a\"b "c\\" "d""e" f\\\"g"#, &[r#"a"b"#, r"c\", r#"d"e"#, r#"f\"g"#]),
        ] {
            assert_eq!(split_for_windows(command).unwrap(), words, "{command}");
        }
        for command in [r#""C:\bots"#, r#""C:\bots\""#, "py 'bot.py"] {
            assert_eq!(split_for_windows(command), None, "{command}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_printed_command_reads_back_on_windows(
            words in prop::collection::vec(r#"[a é'"\\#\n\r]{0,6}"#, 0..4),
        ) {
            prop_assert_eq!(split_for_windows(&shell_words::join(&words)), Some(words));
        }
    }
}
