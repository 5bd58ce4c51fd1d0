//! What the mock player does with signals, sessions and descriptors.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use rustix::process::{Pid, test_kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGSEGV, SIGTERM};

/// Safe Rust cannot close stdout, so the process restarts itself with another stdout.
pub fn close_stdout_and_hang() -> Result<()> {
    let mut command = Command::new(env::current_exe()?);
    Err(command.arg("never-reads").stdout(Stdio::null()).exec().into())
}

/// Rust has its own handler for this signal, so only raising it would not end the process.
pub fn die_of_a_bad_pointer() -> Result<()> {
    Ok(signal_hook::low_level::emulate_default_handler(SIGSEGV)?)
}

/// Each signal then only sets a flag that nothing reads.
pub fn ignore_signals() -> Result<()> {
    for signal in [SIGTERM, SIGINT, SIGHUP] {
        signal_hook::flag::register(signal, Arc::new(AtomicBool::new(false)))?;
    }
    Ok(())
}

/// Returns only once the child has left the group, so that a quick game cannot end first.
pub fn start_daemon() -> Result<()> {
    let daemon = Pid::from_child(&super::start_child("daemon")?);
    while test_kill_process_group(daemon).is_err() {
        sleep(Duration::from_millis(1));
    }
    Ok(())
}

pub fn exit_on_sigterm() -> Result<()> {
    signal_hook::flag::register_conditional_shutdown(SIGTERM, 0, Arc::new(AtomicBool::new(true)))?;
    Ok(())
}
