//! Makes the reports that were asked for from a tournament's journals.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use super::feedback::Feedback;
use super::order::{self, Numbering};
use super::{page, public, spreadsheet};
use crate::base::files::{make_folder, temporary_folder};
use crate::base::log::copy_pipes;
use crate::base::text::{counted, quoted};
use crate::base::{Observer, Unwatched};
use crate::front::output::{Batch, Output};
use crate::front::replay::{Selection, warn_of_other_words};
use crate::front::review::{Reviewing, Reviews};
use crate::tournament::{Results, Standings};

const REVIEW_TIME: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct ReportRequest {
    /// A tournament's journal, or those of its shards
    #[arg(value_name = "JOURNAL", required = true)]
    journals: Vec<PathBuf>,
    /// Write a row for every entrant, with the roster's own columns
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write one web page for the class, with charts, faults and replays
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write each entrant a page of its own figures, faults and hints
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// Leave out the seed, all that bots wrote, the roster's columns, and whatever shows a secret
    #[arg(long)]
    public: bool,
    /// Show this column of the roster in place of the names. It implies --public
    #[arg(long, value_name = "COLUMN")]
    names: Option<String>,
}

impl ReportRequest {
    /// Writes the files, and returns the standings.
    pub fn write(&self, observer: &dyn Observer) -> Result<Standings> {
        let mut journals = self.journals.clone();
        let _copies = copy_pipes(&mut journals)?;
        let mut results = Results::read(&journals, observer)?;
        let is_public = self.public || self.names.is_some();
        let scratch = is_public.then(temporary_folder).transpose()?;
        if let Some(scratch) = &scratch {
            journals = public::copies(&journals, &results, self.names.as_deref(), scratch.path())?;
            results = Results { inputs: results.inputs, ..Results::read(&journals, &Unwatched)? };
            results.standings.seed = None;
        }
        self.feedback.as_deref().map(make_folder).transpose()?;
        let is_shown = self.html.is_some() || self.feedback.is_some();
        let mut reviews = if is_shown { reviews(&journals, &results, observer) } else { None };
        let mut numbering = Numbering::Scheduled;
        if is_public {
            reviews.iter_mut().for_each(Reviews::leave_positions_out);
            numbering = order::hide(&mut results, &journals, self.names.is_some())?;
        }

        let (reviews, inputs) = (reviews.as_ref(), &results.inputs);
        let mut files = Batch::default();
        let open_if_public = |output: Output| if is_public { output.public() } else { output };
        if let Some(output) = Output::if_asked(&self.csv, inputs)?.map(open_if_public) {
            files.add(output, spreadsheet::csv(&results)?);
        }
        if let Some(output) = Output::if_asked(&self.html, inputs)?.map(open_if_public) {
            let selection =
                Selection::new(&journals, &results, reviews, |game| numbering.of(game))?;
            if selection.games.iter().any(|(replay, _)| replay.has_other_words) {
                warn_of_other_words(&self.journals[0], observer);
            }
            files.add(output, page::page(&results, &selection, reviews, is_public));
        }
        if let Some(folder) = &self.feedback {
            files.add_pages(folder, Feedback { results: &results, reviews }.pages(), inputs)?;
        }
        files.write()?;
        Ok(results.standings)
    }
}

/// `None` for a game or a board that cannot be reviewed. No failure here holds up the report.
fn reviews(journals: &[PathBuf], results: &Results, observer: &dyn Observer) -> Option<Reviews> {
    let mut reviewing = Reviewing::after(&results.notes);
    reviewing.time = Some(REVIEW_TIME);
    let reviews = reviewing
        .review(journals, &results.plan, &results.standings, observer)
        .inspect_err(|problem| observer.warn(&format!("the review is left out: {problem}")))
        .ok()??;
    if let Some(first) = reviews.left_out.first() {
        let players = counted(reviews.left_out.len(), "player");
        observer.warn(&format!(
            "reviewing {players}, such as {}, took too long; `pegboard review` has no limit",
            quoted(first)
        ));
    }
    Some(reviews)
}
