//! The threads on which a whole strategy is worked out.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::games::BadSetting;

/// A word list can make a strategy thousands of guesses deep. Unused stack costs no memory.
const STACK_BYTES: usize = 128 << 20;

/// Without a `count`, there is one for each core.
pub fn start_threads(count: Option<usize>) -> Result<ThreadPool, BadSetting> {
    let pool = ThreadPoolBuilder::new().num_threads(count.unwrap_or(0)).stack_size(STACK_BYTES);
    pool.build().map_err(|error| {
        BadSetting::new("threads", format!("cannot start threads: {error}; ask for fewer"))
    })
}
