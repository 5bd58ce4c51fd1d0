//! Grades a class and writes what was asked for: `pegboard grade`.
//!
//! The class plays its games and gives the marks. Here the luck is taken out of those games first,
//! and `forms` lays the marks out. `guards` keep a slip from harming a submission or a page.

mod forms;
mod guards;

use std::path::PathBuf;

use anyhow::Result;

use super::output::{Batch, Output, refuse_shared_file};
use super::report::feedback::Feedback;
use super::report::standings::first_fault;
use super::review::{Games, Reviewing};
use crate::base::Observer;
use crate::base::files::make_folder;
use crate::class::marks::{Grades, Hindsight, WithoutLuck};
use crate::class::{Class, Gradebook};
use crate::config::headings::OUTPUT;
use crate::config::{Reading, RunSettings};
use guards::{refuse_among_submissions, warn_of_confusing_pages};

#[derive(clap::Args)]
pub struct MarkFiles {
    /// Write a row of marks for every entrant, with the roster's own columns
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    csv: Option<PathBuf>,
    /// Write the roster again with its `points-column` filled in, for a course's website to import
    #[arg(long, value_name = "FILE", conflicts_with = "player", help_heading = OUTPUT)]
    gradebook: Option<PathBuf>,
    /// Write each entrant a page of its marks, figures, faults and hints
    #[arg(long, value_name = "DIR", help_heading = OUTPUT)]
    feedback: Option<PathBuf>,
    /// Write the marks as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    junit: Option<PathBuf>,
    /// Write one bot's marks as Gradescope's results.json
    #[arg(long, value_name = "FILE", requires = "player", help_heading = OUTPUT)]
    gradescope: Option<PathBuf>,
}

pub struct Graded {
    /// The marks, to be printed.
    pub text: String,
    pub are_all_earned: bool,
    /// Who has no marks, and why, if anybody has none.
    pub unmatched: Option<String>,
}

/// The class must have a journal.
pub fn grade(mut class: Class, wanted: &MarkFiles, observer: &dyn Observer) -> Result<Graded> {
    let is_one_bot = class.reading == Reading::WithoutClass;
    let MarkFiles { csv, gradebook, feedback, junit, gradescope } = wanted;
    let outputs = [csv, gradebook, feedback, junit, gradescope];
    class.description.outputs = outputs.into_iter().flatten().cloned().collect();
    if !is_one_bot {
        let RunSettings { resuming, running, .. } = &class.description.settings;
        for path in class.description.outputs.iter().chain(&resuming.journal).chain(&running.trace)
        {
            refuse_among_submissions(path, &class)?;
        }
    }
    let mut run = class.open(observer)?;
    let csv = Output::if_asked(&wanted.csv, &run.inputs)?;
    let gradebook = match Output::if_asked(&wanted.gradebook, &run.inputs)? {
        Some(output) => Some((output, Gradebook::read(&class.description)?)),
        None => None,
    };
    let junit = Output::if_asked(&wanted.junit, &run.inputs)?;
    let gradescope = Output::if_asked(&wanted.gradescope, &run.inputs)?;
    let book = gradebook.as_ref().map(|(output, _)| output);
    refuse_shared_file(csv.iter().chain(book).chain(&junit).chain(&gradescope))?;
    wanted.feedback.as_deref().map(make_folder).transpose()?;

    let standings = class.play(&mut run, observer)?;
    let journals = class.description.settings.resuming.journal.as_slice();
    let wants_pages = wanted.feedback.is_some() || gradescope.is_some();
    // A review can take longer than the games did.
    let needs_means = class.marks.iter().any(|mark| mark.test.needs_a_mean());
    let reviews = if wants_pages || needs_means {
        let mut reviewing = Reviewing::after(run.notes());
        let reviews = reviewing.review(journals, run.plan(), &standings, observer)?;
        run.keep_reviews(reviewing.made)?;
        reviews
    } else {
        None
    };
    let results = run.results(standings);
    let exact_players = Games::exact_players(journals, &results.plan, &results.standings)?;
    let grades = Grades::new(&class, &results, |name| Hindsight {
        without_luck: reviews
            .as_ref()
            .filter(|_| needs_means)
            .and_then(|reviews| reviews.of(name))
            .map(|review| WithoutLuck {
                by_deal: &review.by_game,
                mean: review.expected_mean,
                interval: review.interval,
            }),
        is_exact: exact_players.contains(name),
    })?;
    run.keep_points(&grades.to_keep())?;
    let verdicts = grades.entrants.iter().map(|grade| (grade.entrant, forms::verdict(grade)));
    let feedback = Feedback { results: &results, reviews: reviews.as_ref() };
    let pages = if wants_pages { feedback.pages_with(verdicts) } else { Vec::new() };

    let mut files = Batch::default();
    if let Some(output) = csv {
        files.add(output, forms::csv(&grades, &class.marks, &results.plan)?);
    }
    if let Some((output, book)) = gradebook {
        files.add(output, forms::gradebook(&book, &grades)?);
    }
    if let Some(output) = junit {
        files.add(output, forms::junit(&grades)?);
    }
    if let Some(output) = gradescope {
        files.add(output, forms::gradescope(&grades.entrants[0], &pages[0].1));
    }
    if let Some(folder) = &wanted.feedback {
        if !is_one_bot {
            warn_of_confusing_pages(folder, &grades, &pages, observer);
        }
        files.add_pages(folder, pages, &results.inputs)?;
    }
    files.write()?;

    for warning in results.standings.warnings.iter().chain(&grades.warnings(&class.marks)) {
        observer.warn(warning);
    }
    let text = if class.description.settings.printing.json {
        serde_json::to_string(&grades)? + "\n"
    } else if is_one_bot {
        let faults = String::from_iter(results.standings.first_faults.iter().map(first_fault));
        forms::verdict(&grades.entrants[0]).trim_end().to_owned() + "\n" + &faults
    } else {
        forms::table(&grades, &class.marks)
    };
    Ok(Graded { text, are_all_earned: grades.are_all_earned(), unmatched: grades.unmatched() })
}
