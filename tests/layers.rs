//! Holds the layers that `Planning/README.md` describes.

use std::fs;
use std::path::{Path, PathBuf};

/// Lowest first. A module may use its own layer and those before it.
const LAYERS: &[&[&str]] = &[
    &["code", "game", "locks", "progress", "refusal", "seed", "text", "words"],
    &["games"],
    &["referee", "solver"],
    &["gcg", "narration", "players", "protocol"],
    &["files", "process"],
    &["catalog", "table"],
    &["audit", "tournament"],
    &["bot", "check", "engine", "friendly", "replay", "ui", "xref"],
    &["cli", "facade", "lib", "main", "bin"],
];
const PURE_LAYERS: usize = 4;
const IMPURE: &[&str] =
    &["fs::", "process::", "std::time", "std::env", "print!", "println!", "stdout(", "stderr("];

const SPAWNS: &[&str] = &["process::Command", "process::{Command", ".spawn()", ".output()"];

fn layer(module: &str) -> usize {
    let layer = LAYERS.iter().position(|modules| modules.contains(&module));
    layer.unwrap_or_else(|| panic!("give `{module}` a place in LAYERS"))
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] });
    files.filter(|path| path.extension().is_some_and(|ending| ending == "rs")).collect()
}

/// Each source file's top-level module and its code, without unit tests.
fn sources() -> Vec<(String, PathBuf, String)> {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |path: PathBuf| {
        let top = path.strip_prefix(&src).unwrap().iter().next().unwrap().to_str().unwrap();
        let text = fs::read_to_string(&path).unwrap();
        let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        (top.trim_end_matches(".rs").to_owned(), path.clone(), code)
    };
    rust_files(&src).into_iter().filter(|path| !path.ends_with("tests.rs")).map(source).collect()
}

#[test]
fn no_module_imports_from_a_higher_layer() {
    for (module, path, code) in sources() {
        for rest in code.split("crate::").skip(1) {
            let names = match rest.strip_prefix('{') {
                Some(group) => group.split('}').next().unwrap(),
                None => rest.split([':', ';', ')']).next().unwrap(),
            };
            for used in names.split(',').map(str::trim) {
                assert!(layer(used) <= layer(&module), "{} uses `{used}`", path.display());
            }
        }
    }
}

#[test]
fn the_lower_layers_are_pure_and_only_process_spawns() {
    for (module, path, code) in sources() {
        let impure = IMPURE.iter().find(|word| code.contains(*word));
        assert!(
            layer(&module) >= PURE_LAYERS || impure.is_none(),
            "{} has {impure:?}",
            path.display()
        );
        assert!(
            module == "process" || !SPAWNS.iter().any(|word| code.contains(word)),
            "{} spawns",
            path.display()
        );
    }
}
