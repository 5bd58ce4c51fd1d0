//! What people read. No rule and no figure is worked out here.

pub mod faults;
pub mod standings;
