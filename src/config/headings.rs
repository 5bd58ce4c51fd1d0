//! The headings under which `--help` groups the flags. They come in the order of their first flags.

pub const PLAYERS: &str = "Players";
pub const DEALS: &str = "Games to play";
pub const CLOCK: &str = "Clock and faults";
pub const RUNNING: &str = "Running the bots";
pub const JOURNAL: &str = "Stopping and resuming";
pub const DEBUGGING: &str = "Debugging a bot";
pub const STRATEGY: &str = "Strategy";
pub const SPEED: &str = "Speed";
pub const OTHER_REFEREES: &str = "Other referees";
pub const OUTPUT: &str = "Output";
pub const RULES: &str = "Rules";
