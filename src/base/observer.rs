//! Lets long work tell how it is going, without knowing who is watching.

/// By default it ignores all that it hears.
pub trait Observer: Sync {
    /// A stage with this many steps begins, such as the builds or one round's games.
    fn begin(&self, _stage: &'static str, _steps: u64) {}

    /// This many more steps of the stage are done.
    fn advance(&self, _steps: u64) {}

    fn remark(&self, _text: &str) {}

    fn warn(&self, _text: &str) {}
}

/// For work that nobody is watching.
pub struct Unwatched;

impl Observer for Unwatched {}
