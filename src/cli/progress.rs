//! A progress bar on stderr. It appears only on a terminal.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

use super::exit::{remark, warn};
use crate::base::Observer;

const TEMPLATE: &str = "{msg} {wide_bar} {human_pos}/{human_len}, {elapsed} gone{left}";

/// It shows from the first stage on, until it is cleared or dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
        Self(ProgressBar::no_length().with_style(style.with_key("left", time_left)))
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }

    fn suspended(&self, write: impl FnOnce()) {
        if self.0.length().is_some() { self.0.suspend(write) } else { write() }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Nothing can be said of it before the first step is done.
fn time_left(state: &ProgressState, text: &mut dyn Write) {
    if state.pos() > 0 {
        let _ = write!(text, ", {:#} left", HumanDuration(state.eta()));
    }
}

impl Observer for Bar {
    fn begin(&self, stage: &'static str, steps: u64) {
        if steps > 0 {
            self.0.set_length(steps);
            self.0.set_message(stage);
            self.0.reset();
            // Steps may be minutes apart.
            if !self.0.is_hidden() {
                self.0.enable_steady_tick(Duration::from_millis(500));
            }
        }
    }

    fn advance(&self, steps: u64) {
        self.0.inc(steps);
    }

    fn remark(&self, text: &str) {
        self.suspended(|| remark(text));
    }

    fn warn(&self, text: &str) {
        self.suspended(|| warn(text));
    }
}
