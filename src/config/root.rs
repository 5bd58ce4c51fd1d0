//! `{root}`, which stands for the tournament file's folder in a command, a variable or a path.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::base::files::{real_path, shown};
use crate::base::text::quoted;

const ROOT: &str = "{root}";
/// A path within a word may end at one of these, as in a search path or a shell's script.
const PATH_ENDS: [char; 11] = [':', ';', ',', ' ', '\'', '"', ')', '&', '|', '\n', '='];

/// The tournament file's folder.
#[derive(Clone, Debug)]
pub struct Root(PathBuf);

impl Root {
    /// `base` is empty for the current folder.
    pub fn new(base: &Path) -> Self {
        Self(real_path(base))
    }

    pub fn is_named_in(words: &[String]) -> bool {
        words.iter().any(|word| word.contains(ROOT))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn fill(&self, text: &str) -> String {
        text.replace(ROOT, &self.0.to_string_lossy())
    }

    pub fn fill_all(&self, words: &[String]) -> Vec<String> {
        words.iter().map(|word| self.fill(word)).collect()
    }

    /// The files and folders that a word names by `{root}`. For a wildcard, that is its folder.
    pub fn paths_in(&self, word: &str) -> Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        for rest in word.split(ROOT).skip(1) {
            // A shell's script may quote the root alone.
            let rest = rest.trim_start_matches(['"', '\'']);
            let rest = match rest.split_once(['*', '?', '[']) {
                Some((start, _)) => start.trim_end_matches(|symbol| symbol != '/' && symbol != ' '),
                None => rest,
            };
            let ends = rest.match_indices(PATH_ENDS).map(|(end, _)| end).chain([rest.len()]);
            let readings =
                ends.map(|end| self.0.join(rest[..end].trim_start_matches(['/', '\\']).trim_end()));
            let readings = Vec::from_iter(readings);
            // A name may itself have a space or a comma in it.
            match readings.iter().rfind(|path| path.exists()) {
                Some(path) => paths.push(path.clone()),
                None => bail!("{} names {}, which is not there", quoted(word), shown(&readings[0])),
            }
        }
        Ok(paths)
    }
}

/// A path in a tournament file starts from that file's folder anyway.
pub fn without_root(path: &str) -> &str {
    match path.strip_prefix(ROOT).map(|rest| rest.trim_start_matches(['/', '\\'])) {
        Some("") => ".",
        Some(rest) => rest,
        None => path,
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_path_is_found_within_a_word() {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("lib")).unwrap();
        for file in ["my", "my harness.py", "a.jar"] {
            fs::write(folder.path().join(file), "").unwrap();
        }
        let root = Root::new(folder.path());
        for (word, names) in [
            ("{root}/my harness.py", &["my harness.py"][..]),
            ("-I{root}/lib", &["lib"]),
            ("{root}/a.jar:{root}/lib:.", &["a.jar", "lib"]),
            ("{root}/lib/*:.", &["lib"]),
            ("cc \"{root}/my\" {root}/lib/x*.c *.c", &["my", "lib"]),
            ("javac -cp {root}/a.jar *.java", &["a.jar"]),
            ("bot.py", &[]),
        ] {
            let expected = Vec::from_iter(names.iter().map(|name| root.path().join(name)));
            assert_eq!(root.paths_in(word).unwrap(), expected, "{word}");
        }
        let mistake = root.paths_in("{root}/lob:.").unwrap_err().to_string();
        assert!(mistake.ends_with("lob, which is not there"), "{mistake}");
    }
}
