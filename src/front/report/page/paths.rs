//! Cuts absolute paths out of what bots and compilers wrote, since they tell of the user's machine.

const QUOTES: [char; 3] = ['"', '\'', '`'];
const SEPARATORS: [char; 2] = ['/', '\\'];

/// Each absolute path is cut to its last part, as in `…/bot.py`.
pub fn cut(text: &str) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some(symbol) = rest.chars().next() {
        let length = match folders_at_start(rest, &kept) {
            Some(folders) => {
                kept.push('…');
                folders.len()
            }
            None => {
                kept.push(symbol);
                symbol.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    kept
}

/// If an absolute path starts `text`, all of it before its last separator. `text` follows `before`.
fn folders_at_start<'a>(text: &'a str, before: &str) -> Option<&'a str> {
    let previous = before.chars().next_back();
    // A compiler's flag, such as `-I`, has its path right behind it.
    let follows_flag = before.ends_with(" -I") || before.ends_with(" -L");
    let is_within_word =
        previous.is_some_and(|last| last.is_alphanumeric() || "…./\\_-~".contains(last));
    if (is_within_word && !follows_flag) || !is_absolute(text) {
        return None;
    }
    // Between quotes a path may have spaces.
    let line = text.lines().next()?;
    let closing = previous.filter(|last| QUOTES.contains(last)).and_then(|quote| line.find(quote));
    let is_end = |symbol: char| symbol.is_whitespace() || "<>".contains(symbol);
    let end = closing.or_else(|| line.find(is_end)).unwrap_or(line.len());
    let folders = &line[..line[..end].rfind(SEPARATORS)?];
    // One part alone is as likely a division or a command, and a device is the same everywhere.
    (folders.contains(char::is_alphanumeric) && folders != "/dev").then_some(folders)
}

/// On any system, since a journal may have come from another.
fn is_absolute(text: &str) -> bool {
    match text.as_bytes() {
        [b'/', b'/', b'/', ..] | [b'\\', b'\\', ..] => true,
        // The rest of a web address.
        [b'/', b'/', ..] => false,
        [b'/', next, ..] => !next.is_ascii_whitespace(),
        [drive, b':', b'/' | b'\\', ..] => drive.is_ascii_alphabetic(),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_absolute_path_keeps_only_its_last_part() {
        for (text, expected) in [
            (r#"File "/home/pat/My Course/ann b/bot.py", line 1"#, r#"File "…/bot.py", line 1"#),
            ("/home/é/bot.c:3:1: error in /tmp/x/y.h", "…/bot.c:3:1: error in …/y.h"),
            ("at f (file:///home/pat/bot.mjs:1:2)", "at f (file:…/bot.mjs:1:2)"),
            (r"in C:\Users\pat\bot.py and \\host\share\a", r"in …\bot.py and …\a"),
            ("cc -I/home/pat/include HOME=/home/pat", "cc -I…/include HOME=…/pat"),
            ("'/open/quote\n/a/b'", "'…/quote\n…/b'"),
        ] {
            assert_eq!(cut(text), expected);
        }
    }

    #[test]
    fn other_slashes_stay() {
        let text = r#"1/2/3 a / b in/ann/bot.py ../x/y "/proc" (/dev/tty) https://a.org/b/c </b></p> /\/\ /"#;
        assert_eq!(cut(text), text);
    }
}
