//! The questions that have led to a position, to bring a new process there.

/// Nearly every question starts so. Leaving it out halves the memory of a long game's history.
const MOVE: &[u8] = br#"{"type":"move","seat":"#;

/// A line for each question. A line that does not start with a brace lacks [`MOVE`].
#[derive(Default)]
pub struct Questions(Vec<u8>);

impl Questions {
    pub fn add(&mut self, question: &[u8]) {
        self.0.extend_from_slice(question.strip_prefix(MOVE).unwrap_or(question));
        self.0.push(b'\n');
    }

    pub fn each(&self) -> impl Iterator<Item = Vec<u8>> {
        let lines = self.0.trim_ascii_end().split(|&byte| byte == b'\n');
        lines.map(|line| if line.starts_with(b"{") { line.to_vec() } else { [MOVE, line].concat() })
    }
}
