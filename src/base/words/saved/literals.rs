//! The strings of JSON, JavaScript or Python, sorted into columns by the names that they stand under.

use std::borrow::Cow;

use super::columns::{Column, InDoubt, choose, is_titled, prefer};

const QUOTES: [&str; 5] = ["\"\"\"", "'''", "\"", "'", "`"];
const SIGNS: [char; 13] = ['/', '#', '[', ']', '{', '}', ':', '=', ',', ';', '"', '\'', '`'];
/// An object with more fields than this has words as its keys.
const MOST_FIELDS: usize = 50;
/// Strings under further names share a column without one.
const MOST_COLUMNS: usize = 200;
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Json,
    JavaScript,
    Python,
}

/// Where a string stands.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    List,
    /// A value in an object that is one of many.
    Record,
    RecordKey,
    Key,
    Elsewhere,
}

/// A bracket that is open.
#[derive(Clone, Copy, Default)]
struct Scope<'a> {
    is_array: bool,
    /// It is an array or lies in one.
    is_repeated: bool,
    is_in_record: bool,
    /// It lies in an object whose keys are the words, so its strings only describe one.
    is_ignored: bool,
    /// The name that it stands under.
    name: &'a str,
    /// That of the value that is being read.
    key: Option<&'a str>,
    fields: usize,
    /// How many columns there were when it opened.
    columns_before: usize,
}

#[derive(Default)]
struct Found(Vec<(Place, Column)>);

/// The columns that hold the words.
pub fn read(text: &str, syntax: Syntax, role: &str) -> Result<Vec<Column>, InDoubt> {
    let mut found = Found::in_text(text, syntax);
    let is_named =
        |column: &Column| is_titled(&column.title, "word") || is_titled(&column.title, role);
    let is_long = |column: &Column| column.cells().nth(MOST_FIELDS).is_some();

    let (named_keys, mut keys): (Vec<_>, _) =
        found.take(Place::Key).into_iter().partition(is_named);
    let mut lists = found.take(Place::List);
    lists.extend(named_keys);
    let mut records = found.take(Place::Record);
    // Keys that seldom repeat are words themselves.
    records.extend(found.take(Place::RecordKey).into_iter().filter(Column::is_word_list));

    if !records.is_empty() && !lists.iter().any(is_named) {
        // A JSON list without a name is the very array that holds the records.
        let is_same_array = |list: &mut Column| syntax == Syntax::Json && list.title.is_empty();
        let other_items = Vec::from_iter(lists.extract_if(.., is_same_array));
        records.extend(lists);
        return Ok(choose(records, role)?.into_iter().chain(other_items).collect());
    }
    if !lists.is_empty() {
        // A program often keeps its answers in `WORDS` and the other guesses beside them.
        prefer(&mut lists, |list| {
            if syntax == Syntax::Json { is_named(list) } else { is_titled(&list.title, role) }
        });
        prefer(&mut lists, |list| is_titled(&list.title, "answers") && role == "answers");
        return Ok(lists);
    }
    let mut others = found.take(Place::Elsewhere);
    if keys.is_empty() || others.iter().any(is_named) {
        prefer(&mut others, |column| !keys.is_empty() && is_named(column));
        return Ok(others);
    }
    prefer(&mut keys, is_long);
    keys.truncate(1);
    Ok(keys)
}

impl Found {
    fn in_text(text: &str, syntax: Syntax) -> Self {
        let mut found = Self::default();
        // JSON Lines has no brackets around its records.
        let mut objects = text.split(['\n', '\r']).filter(|line| line.starts_with("{\""));
        let is_repeated = syntax == Syntax::Json && objects.nth(1).is_some();
        let mut scope = Scope { is_repeated, ..Scope::default() };
        let mut outer_scopes = Vec::new();
        for token in (Tokens { text, rest: text, syntax }) {
            match token {
                Token::Open { is_array } if outer_scopes.len() < MAX_DEPTH => {
                    outer_scopes.push(scope);
                    scope = scope.inner(is_array, found.0.len());
                }
                Token::Open { .. } => {}
                Token::Close => scope = outer_scopes.pop().unwrap_or(scope),
                Token::Next => scope.key = None,
                Token::Name(name) => scope.key = Some(name),
                Token::Key(key) => found.add_key(&mut scope, key),
                Token::Text(text) if !scope.ignores_values() => {
                    found.add(scope.place(), scope.name_of_value(), text);
                }
                Token::Text(_) => {}
            }
        }
        found
    }

    fn add_key<'a>(&mut self, scope: &mut Scope<'a>, key: &'a str) {
        scope.key = Some(key);
        if scope.is_ignored || scope.is_numbered() {
            return;
        }
        self.add(if scope.is_repeated { Place::RecordKey } else { Place::Key }, scope.name, key);
        scope.fields += 1;
        if scope.fields == MOST_FIELDS + 1 && scope.ignores_values() {
            // What looked like fields were words, so their values go. The first new column has the keys.
            self.0.truncate(scope.columns_before + 1);
        }
    }

    fn add(&mut self, place: Place, name: &str, text: &str) {
        let find = |name: &str| {
            self.0.iter().rposition(|(other, column)| *other == place && column.title == name)
        };
        let name = if self.0.len() < MOST_COLUMNS || find(name).is_some() { name } else { "" };
        let index = find(name).unwrap_or(self.0.len());
        if index == self.0.len() {
            let is_key = matches!(place, Place::Key | Place::RecordKey);
            self.0
                .push((place, Column::new(name, if is_key { "its keys" } else { "its strings" })));
        }
        self.0[index].1.push(&unescaped(text));
    }

    fn take(&mut self, place: Place) -> Vec<Column> {
        self.0.extract_if(.., |(other, _)| *other == place).map(|(_, column)| column).collect()
    }
}

impl<'a> Scope<'a> {
    fn inner(&self, is_array: bool, columns_before: usize) -> Self {
        let is_repeated = self.is_repeated || self.is_numbered();
        Self {
            is_array,
            is_repeated: is_repeated || is_array,
            is_in_record: self.is_in_record || (is_repeated && !is_array),
            is_ignored: self.ignores_values(),
            name: self.name_of_value(),
            key: None,
            fields: 0,
            columns_before,
        }
    }

    /// A key such as a date or a length does the job of a place in an array.
    fn is_numbered(&self) -> bool {
        self.key.is_some_and(|key| key.starts_with(|symbol: char| symbol.is_ascii_digit()))
    }

    fn ignores_values(&self) -> bool {
        self.is_ignored || (self.fields > MOST_FIELDS && !self.is_repeated)
    }

    fn name_of_value(&self) -> &'a str {
        self.key.filter(|_| !self.is_numbered()).unwrap_or(self.name)
    }

    fn place(&self) -> Place {
        if self.is_in_record || self.is_numbered() || (self.is_array && self.key.is_some()) {
            Place::Record
        } else if self.is_array {
            Place::List
        } else {
            Place::Elsewhere
        }
    }
}

fn unescaped(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let as_json = serde_json::from_str::<String>(&format!("\"{text}\""));
    as_json.unwrap_or_else(|_| text.replace("\\n", " ")).into()
}

enum Token<'a> {
    Open {
        is_array: bool,
    },
    Close,
    /// A comma or a semicolon.
    Next,
    /// Of a variable, an argument or a key without quotes.
    Name(&'a str),
    Key(&'a str),
    Text(&'a str),
}

/// Leaves out comments, regular expressions, subscripts, docstrings and imports.
struct Tokens<'a> {
    text: &'a str,
    rest: &'a str,
    syntax: Syntax,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            self.rest = &self.rest[self.rest.find(SIGNS)?..];
            let before = &self.text[..self.text.len() - self.rest.len()];
            let (opening, closing) = self.delimiters(before);
            self.rest = &self.rest[opening.len()..];
            let inside = self.skip_past(closing);
            return Some(match opening {
                "[" | "{" if closing.is_empty() => Token::Open { is_array: opening == "[" },
                "]" | "}" => Token::Close,
                "," | ";" => Token::Next,
                ":" | "=" => {
                    let code = before.trim_end();
                    let is_in_name = |symbol: char| symbol.is_alphanumeric() || symbol == '_';
                    match &code[code.trim_end_matches(is_in_name).len()..] {
                        "" => continue,
                        name => Token::Name(name),
                    }
                }
                _ if !QUOTES.contains(&opening) || is_docstring_or_import(before, opening) => {
                    continue;
                }
                _ if self.rest.trim_start().starts_with(':') => Token::Key(inside),
                _ => Token::Text(inside),
            });
        }
    }
}

impl<'a> Tokens<'a> {
    /// What opens here, and what closes it: a string, a comment, a regular expression or a
    /// subscript. Any other sign, or a comment that is taken up to its line's end, needs no closing.
    fn delimiters(&self, before: &str) -> (&'a str, &'static str) {
        let line_comments: &[&str] = match self.syntax {
            Syntax::Json => &["//", "#", "```"],
            Syntax::JavaScript => &["//"],
            Syntax::Python => &["#", "```"],
        };
        if line_comments.iter().any(|sign| self.rest.starts_with(sign)) {
            return (&self.rest[..self.rest.find(['\n', '\r']).unwrap_or(self.rest.len())], "");
        }
        let sign = &self.rest[..1];
        match QUOTES.into_iter().find(|quote| self.rest.starts_with(quote)) {
            Some(quote) => (quote, quote),
            None if self.rest.starts_with("/*") => ("/*", "*/"),
            None if sign == "/" && before.trim_end().ends_with(['=', '(', ',', ':']) => ("/", "/"),
            None if sign == "["
                && before.ends_with(char::is_alphanumeric)
                && !before.ends_with("return") =>
            {
                ("[", "]")
            }
            None => (sign, ""),
        }
    }

    /// Returns the text up to the first `closing` that is not escaped.
    fn skip_past(&mut self, closing: &str) -> &'a str {
        let rest = self.rest;
        let backslashes = |end: usize| end - rest[..end].trim_end_matches('\\').len();
        let mut ends = rest.match_indices(closing).map(|(end, _)| end);
        let end = ends.find(|&end| backslashes(end) % 2 == 0).unwrap_or(rest.len());
        self.rest = rest.get(end + closing.len()..).unwrap_or_default();
        &rest[..end]
    }
}

fn is_docstring_or_import(before: &str, quote: &str) -> bool {
    let code = before.trim_end();
    let is_docstring = quote.len() == 3 && !code.ends_with(['=', '(', '[', ',', '\\']);
    is_docstring || ["from", "import", "require("].iter().any(|word| code.ends_with(word))
}
