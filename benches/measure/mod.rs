//! How the benchmarks time a program and hold a figure against its limit.

// Each benchmark compiles this by itself, and uses only a part.
#![allow(dead_code)]

use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub fn pegboard(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pegboard"));
    command.args(shell_words::split(arguments).unwrap());
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

/// The wall time of the whole process.
pub fn seconds(command: &mut Command) -> f64 {
    let start = Instant::now();
    assert!(command.status().unwrap().success(), "{command:?} failed");
    start.elapsed().as_secs_f64()
}

/// The user and system time of the whole process, to a hundredth of a second. Linux only.
pub fn cpu_seconds(command: &mut Command) -> f64 {
    let of_children = || {
        let stat = fs::read_to_string("/proc/self/stat").unwrap();
        stat.split(' ').skip(15).take(2).map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>()
            / 100.0
    };
    let before = of_children();
    seconds(command);
    of_children() - before
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Waits for the child, and returns the most memory that it held. Linux only; elsewhere, NaN.
pub fn peak_megabytes(mut child: Child) -> f64 {
    peak_megabytes_until(child.id(), || child.try_wait().unwrap().is_some())
}

pub fn peak_megabytes_until(pid: u32, mut has_ended: impl FnMut() -> bool) -> f64 {
    let mut peak = f64::NAN;
    while !has_ended() {
        let status = fs::read_to_string(format!("/proc/{pid}/status")).unwrap_or_default();
        if let Some(kilobytes) = status.split("VmHWM:").nth(1) {
            peak = kilobytes.split_whitespace().next().unwrap().parse::<f64>().unwrap() * 1024e-6;
        }
        thread::sleep(Duration::from_millis(1));
    }
    peak
}

pub fn at_most(what: &str, figure: f64, limit: f64) {
    show(what, figure, "at most", limit, figure <= limit);
}

pub fn at_least(what: &str, figure: f64, limit: f64) {
    show(what, figure, "at least", limit, figure >= limit);
}

fn show(what: &str, figure: f64, side: &str, limit: f64, is_met: bool) {
    let verdict = if is_met { "met" } else { "MISSED" };
    println!("{what:52} {figure:8.2}   {side} {limit}: {verdict} ({:.2} of it)", figure / limit);
}
