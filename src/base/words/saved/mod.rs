//! Reads a word list as people save one: any separators and case, with comments and stray entries.
//!
//! `forms` tells a file's form. `tables` cuts a table into columns, and `literals` does the same for
//! JSON and source code. `columns` then chooses the one that holds the words, or refuses to guess.

mod columns;
mod forms;
mod literals;
mod tables;

use std::collections::HashSet;

use columns::InDoubt;

use super::letters::Casing;
use super::normalised;
use crate::base::text::{counted, quoted};

/// The entries of a list, before those that cannot be played are left out.
#[derive(Default)]
pub struct SavedList {
    /// With a newline after each. A string for each would take thirty times the file's size.
    entries: String,
    /// How it was read, unless as plain words.
    pub reading: Option<String>,
}

/// The playable words of a list.
#[derive(Debug, PartialEq)]
pub struct Selection {
    pub words: Vec<String>,
    /// Says what was left out, if anything was.
    pub warning: Option<String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NothingLeft {
    #[error("it has no words; write one a line (`#` starts a comment)")]
    Empty,
    #[error("no entry is a word of {wanted} (the first is {}); {fix}", quoted(first))]
    NoneFits { wanted: String, first: String, fix: &'static str },
}

impl SavedList {
    /// `ending` is that of the file's name, and `role` says which list it is to be, such as `answers`.
    pub fn parse(text: &str, ending: &str, role: &str) -> Result<Self, InDoubt> {
        let mut list = Self::default();
        let reading = forms::read(text, &ending.to_lowercase(), role, &mut list)?;
        Ok(Self { reading, ..list })
    }

    /// Takes text that holds only words, with any separators.
    fn add(&mut self, words: &str) {
        for line in words.split(['\n', '\r']) {
            for entry in without_comment(line).split(is_separator) {
                self.add_one(entry);
            }
        }
    }

    fn add_one(&mut self, entry: &str) {
        let entry = unquoted(entry);
        if !entry.is_empty() {
            self.entries += entry;
            self.entries.push('\n');
        }
    }

    /// As they were written.
    pub fn entries(&self) -> impl Iterator<Item = &str> {
        self.entries.split_terminator('\n')
    }

    /// Keeps the entries that fit, once each. `wanted` and `fix` are for the message about the others.
    pub fn select(
        &self,
        fits: impl Fn(&str) -> bool,
        wanted: String,
        fix: &'static str,
    ) -> Result<Selection, NothingLeft> {
        // One Turkish name in a dictionary does not make it Turkish, unless that name can be played.
        let is_playable = |entry: &&str| !entry.is_ascii() && fits(&normalised(entry));
        let casing = Casing::of_list(self.entries().filter(is_playable));
        let (mut words, mut seen) = (Vec::new(), HashSet::new());
        let (mut left_out, mut first) = (0, None);
        for entry in self.entries() {
            let word = casing.normalised(entry);
            if !fits(&word) {
                left_out += 1;
                first.get_or_insert(word);
            } else if seen.insert(entry) {
                words.push(word);
            }
        }
        match first {
            None if words.is_empty() => Err(NothingLeft::Empty),
            Some(first) if words.is_empty() => Err(NothingLeft::NoneFits { wanted, first, fix }),
            first => {
                let count = counted(left_out, "word");
                let warning = first.map(|first| {
                    format!(
                        "left out {count} not made of {wanted}, starting with {}",
                        quoted(&first)
                    )
                });
                Ok(Selection { words, warning })
            }
        }
    }
}

fn without_comment(line: &str) -> &str {
    match line.split_once('#') {
        Some((words, _comment)) => words,
        None => line,
    }
}

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == ',' || symbol == ';'
}

fn unquoted(entry: &str) -> &str {
    // Brackets are dropped too, since a list may have been copied out of a program.
    let entry = entry.trim_matches(['"', '“', '”', '[', ']']);
    // A lone single quote is an apostrophe, as in a dictionary's "dogs'".
    let inside = entry.strip_prefix(['\'', '‘']).and_then(|rest| rest.strip_suffix(['\'', '’']));
    inside.unwrap_or(entry)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::words::letter_count;

    fn parse(text: &str, ending: &str, role: &str) -> SavedList {
        SavedList::parse(text, ending, role).unwrap_or_else(|doubt| panic!("{text}: {doubt}"))
    }

    impl SavedList {
        fn five_letter_words(self) -> Result<Selection, NothingLeft> {
            self.select(|word| letter_count(word) == Some(5), "5 letters".to_owned(), "")
        }
    }

    #[test]
    fn every_way_of_saving_gives_the_same_words() {
        for text in [
            "crane\nslate\n",
            "CRANE\r\n\r\nSlate",
            "# my words\rcrane\rslate\r",
            "crane, slate # the best two",
            "\"# title, quoted\";\n\"crane\";\"slate\";;\n",
            "['crane', 'slate']",
            "\tcrane\u{a0}“slate”",
        ] {
            let expected = Selection { words: vec!["crane".into(), "slate".into()], warning: None };
            assert_eq!(parse(text, "txt", "answers").five_letter_words(), Ok(expected), "{text:?}");
        }
    }

    #[test]
    fn every_form_gives_only_its_words() {
        for (ending, text) in [
            ("csv", "WORD;kind\r\ncrane;birds\r\n\r\n\"slate\";\"rocks; stone\""),
            ("CSV", "Whole title\nWords,count\ncrane,7\nslate,9"),
            ("csv", "words\ncrane,slate"),
            ("csv", "count,word\n7,crane\n9,slate"),
            ("csv", "crane,7\nslate,9"),
            ("tsv", "word\tcount\ncrane\t7\nslate\t9"),
            ("json", r#"["crane","slate"]"#),
            ("json", r#"{"title":"Small words","words":["crane","\u0073late"]}"#),
            ("json", r#"{"answers":["crane","slate"],"allowed":["fuzzy"]}"#),
            ("json", r#"{"crane":"large birds","slate":1}"#),
            ("json", r#"[{"word":"crane","kind":"birds"},["slate",9]]"#),
            ("json", "['crane', 'slate',]"),
            ("json", "// Small words\n{\"words\": [\"crane\", \"slate\",]}"),
            (
                "ts",
                "import a from 'react' // it's 'loose'\nconst WORDS: string[] = [/* 'taken' */ \"crane\",`slate`]",
            ),
            ("js", "export const WORDS = `crane\nslate`.split('\\n')"),
            ("py", "# it's ['taken']\nWORDS = ['crane', 'slate']"),
            ("js", r#"const re = /["]/; const W = ["crane", "slate"]; el["style"] = 1; // it's"#),
            ("js", "import x from 'react'; const W = 'crane slate'.split(' ')"),
            ("py", "\"\"\"About words.\"\"\"\nW = {'crane', 'slate'}\nprint(d['count'])"),
            ("csv", "word_list,count\ncrane,7\nslate,9"),
            ("dic", "2\ncrane/SM\tst:birds\nslate"),
            ("txt", "Lexicon (2019), large print\n\nCRANE to reach about [v]\nSLATE\tHeavy stone"),
        ] {
            let selection = parse(text, ending, "answers").five_letter_words();
            assert_eq!(selection.unwrap().words, ["crane", "slate"], "{text}");
        }
        let one_row = parse("words,crane", "csv", "answers").five_letter_words();
        assert_eq!(one_row.unwrap().words, ["words", "crane"]);
    }

    #[test]
    fn titles_keys_and_totals_are_no_words() {
        for (ending, text) in [
            ("csv", "guess,mean,worst\ncrane,3.5,5\nslate,3.6,6"),
            ("csv", "Daily games\nYear;2024\nguess;score\ncrane;3,5\nslate;3,6\n"),
            ("csv", ",entry,share\n0,crane,7%\n,entry,share\n1,slate,9%"),
            ("csv", "guess,meaning\ncrane,large birds\nslate,heavy stone"),
            ("csv", "crane,large birds\nslate,heavy stone"),
            ("csv", "crane,nouns\nslate,nouns"),
            ("csv", "lemma,category\ncrane,nouns\nslate,nouns"),
            ("csv", "answers,allowed\ncrane,aahed\nslate,aalii"),
            ("csv", "Date,Wordle #,Answer\nMarch 1,#255,crane\nMarch 2,#256,slate"),
            ("txt", "March 1 #255 CRANE\nMarch 2 #256 SLATE"),
            ("txt", "Daily #1: CRANE\nDaily #2: SLATE"),
            ("txt", "crane\ta large bird\nslate\ta rock which splits"),
            ("csv", "answer,guess\ncrane,maple\nslate,river"),
            ("csv", "word,word_class\ncrane,birds\nslate,rocks"),
            ("csv", "entry,group,count\ncrane,nouns,1\nslate,nouns,2"),
            ("csv", "word,count\ncrane,7\nslate,9\ntotal,16\nGrand total,16\nCount,2"),
            ("csv", "crane,3.5\nslate,3.6\nTotal,3.55"),
            ("csv", "crane,n/a\nslate,9\n\",8\ncat,7"),
            ("csv", "crane,about 7\nslate,9\ncat,8"),
            ("csv", "word,count\ncrane,unknown\nslate,9\ncat,8"),
            ("csv", "Entry,Notes\nword,class\ncrane,nouns\nslate,nouns"),
            ("json", "```json\n{\"words\":[\"crane\",\"slate\"]}\n```"),
            ("jsonl", "# saved\r{\"word\":\"crane\"}\r{\"word\":\"slate\"}"),
            ("json", r#"[["guess","score"],["crane",4],["slate",3]]"#),
            ("txt", "guess  score\ncrane    7\nslate    9 # later"),
            ("md", "| guess | score |\n|---|---|\n| crane | 7 |\n| slate | 9 |\n| cat | 1 |"),
            (
                "js",
                "const games = [{ 'word': 'crane', 'score': 4 }, { word: 'slate', by: 'alice' }]",
            ),
            ("js", "const ANSWERS = ['crane', 'slate']; const OTHER = ['fuzzy']"),
            ("js", "const WORDS = ['crane']; const MORE = ['slate']; f([{ label: 'start' }])"),
            ("py", "W = [Entry(text='crane', group='nouns'), Entry(text='slate', group='nouns')]"),
            ("py", "W = {'crane': 'large birds', 'slate': 'heavy stone'}"),
            ("json", r#"[{"guess":"crane","score":4},{"guess":"slate","score":3}]"#),
            ("json", r#"[{"path":"a\\","word":"crane"},{"word":"slate"}]"#),
            ("json", r#"[{"crane":4},{"slate":3}]"#),
            ("json", r#"{"2024-01-01":"crane","2024-01-02":"slate"}"#),
            ("json", r#"{"data":{"words":{"crane":1,"slate":2}},"tags":["daily"]}"#),
            ("jsonl", "{\"guess\":\"crane\",\"score\":4}\n{\"guess\":\"slate\",\"score\":3}"),
        ] {
            let selection = parse(text, ending, "answers").five_letter_words();
            assert_eq!(selection.expect(text).words, ["crane", "slate"], "{text}");
        }
    }

    #[test]
    fn a_word_that_could_be_a_title_or_a_total_is_kept() {
        for (ending, text) in [
            ("txt", "guess\nworst\ntotal"),
            ("csv", "guess\nworst\ntotal"),
            ("csv", "guess,worst\ntotal"),
            ("csv", "guess,7\nworst,9\ntotal,4"),
            ("csv", "rank,word,count\n1,GUESS,9\n2,WORST,8\n3,TOTAL,7"),
            ("json", r#"{"easy":["guess"],"hard":["worst","total"]}"#),
        ] {
            let selection = parse(text, ending, "answers").five_letter_words();
            assert_eq!(selection.expect(text).words, ["guess", "worst", "total"], "{text}");
        }
    }

    #[test]
    fn the_keys_of_a_large_object_are_its_words() {
        let words = Vec::from_iter(crate::base::words::ANSWERS.lines().take(300).chain(["words"]));
        let fields = Vec::from_iter(words.iter().map(|word| format!(r#""{word}":["other"]"#)));
        let list = parse(&format!("{{{}}}", fields.join(",")), "json", "answers");
        assert_eq!(list.five_letter_words().unwrap().words, words);
    }

    #[test]
    fn two_columns_of_words_are_refused_by_name() {
        for (ending, text, names) in [
            ("csv", "first,last,turns\ncrane,maple,3\nslate,river,4", "`first` and `last`"),
            ("csv", "crane,3,maple\nslate,4,river", "column 1 and column 3"),
            ("js", "[{a: 'crane', b: 'maple'}, {a: 'slate', b: 'river'}]", "`a` and `b`"),
        ] {
            let doubt = SavedList::parse(text, ending, "answers").err().expect(text);
            assert!(doubt.to_string().contains(names), "{doubt}");
        }
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn no_text_is_a_reason_to_panic(text in r#"([\[\]{}"'`:=,;/#\\*é1 \n\t]|word|total){0,60}"#) {
            for ending in ["json", "js", "py", "csv", "txt", "dic"] {
                let _ = SavedList::parse(&text, ending, "answers");
            }
        }
    }

    #[test]
    fn one_warning_counts_the_misfits_and_names_the_first() {
        let selection = parse("cat crane dog's birds' слово", "", "").five_letter_words().unwrap();
        assert_eq!(selection.words, ["crane", "слово"]);
        let expected = "left out 3 words not made of 5 letters, starting with `cat`";
        assert_eq!(selection.warning.as_deref(), Some(expected));
    }

    #[test]
    fn a_list_with_nothing_left_names_the_cause() {
        assert_eq!(parse("# later\n", "", "").five_letter_words(), Err(NothingLeft::Empty));
        let no_words = parse("word,class,count\n,nouns,7\n,verbs,9", "csv", "");
        assert_eq!(no_words.five_letter_words(), Err(NothingLeft::Empty));
        let problem = parse("cat bird", "", "").five_letter_words().unwrap_err().to_string();
        assert!(problem.starts_with("no entry is a word of 5 letters (the first is `cat`)"));
    }
}
