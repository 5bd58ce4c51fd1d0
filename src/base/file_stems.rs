//! Names for files, made from the names of players.

use std::collections::HashSet;

const MAX_NAME_CHARS: usize = 50;

/// Each is safe on this system, and unique even on a disk that ignores letter case.
#[derive(Default)]
pub struct FileStems {
    taken: HashSet<String>,
}

impl FileStems {
    /// `suffix` follows the name, however long that is.
    pub fn claim(&mut self, name: &str, suffix: &str) -> String {
        let mut stem = String::new();
        for symbol in name.chars().take(MAX_NAME_CHARS) {
            let is_safe = symbol.is_alphanumeric() || "-_.".contains(symbol);
            stem.push(if is_safe { symbol } else { '_' });
        }
        if !stem.starts_with(char::is_alphanumeric) {
            stem.insert(0, '_');
        }
        stem += suffix;
        if cfg!(windows) && is_a_device_on_windows(&stem) {
            stem.insert(0, '_');
        }
        let mut unique = stem.clone();
        let mut number = 1;
        while !self.taken.insert(unique.to_lowercase()) {
            number += 1;
            unique = format!("{stem}-{number}");
        }
        unique
    }
}

/// Windows takes such a name for a device, whatever its ending.
fn is_a_device_on_windows(stem: &str) -> bool {
    let first_part = stem.split('.').next().unwrap_or(stem).to_lowercase();
    match first_part.strip_suffix(char::is_numeric) {
        Some(port) => ["com", "lpt"].contains(&port),
        None => ["con", "prn", "aux", "nul"].contains(&first_part.as_str()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leaves_the_folder_or_takes_anothers_file() {
        let mut stems = FileStems::default();
        let names = ["../x", "Zoë Ng", "zoë/ng", "-rf"].map(|name| stems.claim(name, ""));
        assert_eq!(names, ["_.._x", "Zoë_Ng", "zoë_ng-2", "_-rf"]);
    }

    #[test]
    fn the_names_of_windows_devices_are_known() {
        for name in ["CON", "Aux", "nul.py", "com1", "LPT²"] {
            assert!(is_a_device_on_windows(name), "{name}");
        }
        for name in ["Connie", "con-3", "com", "com10", "aux1"] {
            assert!(!is_a_device_on_windows(name), "{name}");
        }
    }
}
