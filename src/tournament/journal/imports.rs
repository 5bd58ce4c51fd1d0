//! Finds the files that a script imports, runs or reads, since a change to one is a change to it.
//!
//! It knows no language. Each word with a file's ending is tried as a path, and so is any word of a
//! line that looks like an import.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::base::files::{Size, read_file, with_slashes};
use crate::config::is_script;

const IMPORTS: [&str; 4] = ["import", "require", "from ", "source "];
/// A longer line is data.
const MOST_WORDS_IN_A_LINE: usize = 30;

/// Adds to the `names` of files in `folder`, until there are `most`.
pub fn add_imported(names: &mut Vec<String>, folder: &Path, most: usize) {
    let has_ending = |word: &&str| Path::new(word).extension().is_some();
    // As in `python3 -m course.game`.
    if let Some(module) = names.iter().skip_while(|word| *word != "-m").nth(1) {
        let path = module.replace('.', "/");
        let files = [format!("{path}.py"), format!("{path}/__main__.py")];
        names.extend(files.into_iter().filter(|file| folder.join(file).is_file()));
    }
    // A module may be named from the main script's folder, wherever it is imported.
    let main_script =
        names.iter().find(|name| is_script(name)).map(PathBuf::from).unwrap_or_default();
    let mut place = 0;
    while place < names.len().min(most) {
        let script = PathBuf::from(&names[place]);
        if is_script(&names[place]) && folder.join(&script).is_file() {
            let ending = script.extension().unwrap_or_default();
            let text = read_file(&folder.join(&script), Size::Small).unwrap_or_default();
            let imported =
                modules(&text).into_iter().map(|module| Path::new(&module).with_extension(ending));
            let named = BTreeSet::from_iter(words(&text).filter(has_ending).map(PathBuf::from));
            for path in imported.chain(named) {
                // A shell script may write `$HERE/bot.py`, or `./bot.py`.
                let own_name = path.file_name().unwrap_or_default();
                let path = path.strip_prefix("./").unwrap_or(&path);
                let beside = [script.with_file_name(path), script.with_file_name(own_name)];
                for file in beside.into_iter().chain([main_script.with_file_name(path)]) {
                    let name = with_slashes(&file);
                    if file.is_relative() == script.is_relative()
                        && !names.contains(&name)
                        && folder.join(file).is_file()
                    {
                        names.push(name);
                    }
                }
            }
        }
        place += 1;
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphanumeric() && !"_-./".contains(symbol))
}

/// Paths without endings. `from a.b import c` gives `a`, `a/b`, `a/b/c` and more.
fn modules(script: &str) -> Vec<String> {
    let mut modules = Vec::new();
    for line in script.lines().filter(|line| IMPORTS.iter().any(|word| line.contains(word))) {
        let parts_of = |word: &str| {
            Vec::from_iter(word.split(['.', '/']).filter(|part| !part.is_empty()).map(String::from))
        };
        let paths = Vec::from_iter(
            words(line).map(parts_of).filter(|parts| !parts.is_empty()).take(MOST_WORDS_IN_A_LINE),
        );
        for (place, parts) in paths.iter().enumerate() {
            for package in (1..=parts.len()).map(|length| parts[..length].join("/")) {
                modules.push(format!("{package}/__init__"));
                modules.push(package);
            }
            let package = parts.join("/");
            modules
                .extend(paths[place + 1..].iter().map(|later| format!("{package}/{}", later[0])));
        }
    }
    modules
}
