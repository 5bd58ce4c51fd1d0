//! `pegboard report`

use anyhow::Result;

use super::matches::show;
use super::progress::Bar;
use crate::front::report::ReportRequest;

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pegboard report class.jsonl --csv grades.csv --html report.html --feedback feedback"
)]
pub struct Arguments {
    #[command(flatten)]
    request: ReportRequest,
    /// Print the standings as one JSON value
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { request, json }: Arguments) -> Result<()> {
    let standings = request.write(&Bar::new())?;
    show(&standings, json)
}
