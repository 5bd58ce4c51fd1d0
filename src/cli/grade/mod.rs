//! `pegboard grade`

mod guards;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::exit::{Conclusion, print, warn};
use super::flags::{Flags, Unquoted};
use super::output::{Batch, Output, make_folder};
use super::reviewing::Reviewing;
use super::staging::{Order, Staged, refuse_dead};
use super::tournament_file::{Reading, TournamentFile, check_baselines};
use crate::base::files::shown;
use crate::base::text::quoted;
use crate::cli::headings::OUTPUT;
use crate::front::check::{Check, USUAL_SEED};
use crate::front::marks::{Grades, Mark, Test, forms};
use crate::front::report::feedback::Feedback;
use crate::front::report::standings::{faults_cell, first_fault};
use crate::games::Better;
use crate::referee::FaultKind;
use crate::referee::player::Halt;
use crate::tournament::Plan;
use crate::tournament::journal::Archive;
use guards::{inputs, refuse_among_submissions, refuse_class_journal, warn_of_confusing_pages};

/// These flags of a match have no place here, though a file may have them for `tournament`.
const UNFIT_FLAGS: [&str; 5] = ["format", "max_faults", "shard", "only", "build_only"];

#[derive(clap::Args)]
#[command(after_help = "Examples:
  pegboard grade class.toml --sandbox --journal class.jsonl --csv marks.csv --feedback feedback
  pegboard grade class.toml --player 'python3 bot.py'")]
#[command(mut_args = hide_if_unfit)]
#[command(mut_arg("player", |flag| flag.help("Grade only this bot or folder, and exit with 1 if it misses a mark")))]
#[command(mut_arg("json", |flag| flag.help("Print the marks as one JSON value")))]
pub struct Arguments {
    /// The game, the class and the marks. Flags override the file
    #[arg(value_name = "FILE.toml")]
    file: PathBuf,
    #[command(flatten)]
    unquoted: Unquoted,
    /// Write a row of marks for every entrant, with the roster's own columns
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    csv: Option<PathBuf>,
    /// Write each entrant a page of its marks, figures, faults and hints
    #[arg(long, value_name = "DIR", help_heading = OUTPUT)]
    feedback: Option<PathBuf>,
    /// Write the marks as JUnit XML
    #[arg(long, value_name = "FILE", help_heading = OUTPUT)]
    junit: Option<PathBuf>,
    /// Write one bot's marks as Gradescope's results.json
    #[arg(long, value_name = "FILE", requires = "player", help_heading = OUTPUT)]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

/// Every game has new processes, so `--fresh` only says what holds anyway.
fn hide_if_unfit(flag: clap::Arg) -> clap::Arg {
    let is_hidden = UNFIT_FLAGS.contains(&flag.get_id().as_str()) || flag.get_id() == "fresh";
    if is_hidden { flag.hide(true) } else { flag }
}

pub fn run(
    Arguments { file, unquoted, csv, feedback, junit, gradescope, flags }: Arguments,
) -> Result<Conclusion> {
    unquoted.refuse()?;
    let is_one_bot = !flags.player.is_empty();
    let (mut order, marks) = read_order(&file, flags)?;
    let scratch = tempfile::tempdir().context("no temporary folder can be made")?;
    let journals = [order.make_graded(scratch.path())];
    if is_one_bot {
        refuse_class_journal(&journals, &order)?;
    }
    let mut staged = Staged::new(&order)?;
    warn_of_doubts(staged.tournament.plan(), &marks);

    let inputs = inputs(&order);
    if !is_one_bot {
        for path in [&csv, &junit, &feedback].into_iter().flatten() {
            refuse_among_submissions(path, &order)?;
        }
    }
    let csv = Output::if_asked(csv, &inputs)?;
    let junit = Output::if_asked(junit, &inputs)?;
    let gradescope = Output::if_asked(gradescope, &inputs)?;
    feedback.as_deref().map(make_folder).transpose()?;
    staged.announce(&order.flags);
    play(&mut staged, &marks, &order.flags.redo_faults)?;
    drop(staged);

    let (plan, archive, standings) = Archive::report(&journals)?;
    let reviews = Reviewing::default().review(&journals, &plan)?;
    let grades = Grades::new(&marks, &plan, &archive, &standings, reviews.as_ref());
    let verdicts = grades.entrants.iter().map(|grade| (grade.entrant, forms::verdict(grade)));
    let pages = Feedback::new(&plan, &archive, &standings, reviews.as_ref()).pages_with(verdicts);

    let mut files = Batch::default();
    if let Some(output) = csv {
        files.add(output, forms::csv(&grades, &marks, &plan)?)?;
    }
    if let Some(output) = junit {
        files.add(output, forms::junit(&grades))?;
    }
    if let Some(output) = gradescope {
        files.add(output, forms::gradescope(&grades.entrants[0], &pages[0].1))?;
    }
    if let Some(folder) = feedback {
        if !is_one_bot {
            warn_of_confusing_pages(&folder, &grades, &pages);
        }
        for (name, page) in pages {
            files.add(Output::new(folder.join(name), &inputs)?, page)?;
        }
    }
    files.write()?;

    for warning in standings.warnings.iter().chain(&grades.warnings(&marks)) {
        warn(warning);
    }
    let text = if order.flags.json {
        serde_json::to_string(&grades)? + "\n"
    } else if is_one_bot {
        let faults = String::from_iter(standings.first_faults.iter().map(first_fault));
        (forms::verdict(&grades.entrants[0]).trim_end().to_owned() + "\n") + &faults
    } else {
        forms::table(&grades, &marks)
    };
    Conclusion::of(!is_one_bot || grades.are_all_earned(), print(text))
}

fn read_order(path: &Path, flags: Flags) -> Result<(Order, Vec<Mark>)> {
    ensure!(flags.player.len() <= 1, "--player grades one bot; for several, list them in the file");
    let is_fit = flags.format.is_none()
        && flags.max_faults.is_none()
        && flags.shard.is_none()
        && flags.only.is_none()
        && !flags.build_only;
    ensure!(
        is_fit,
        "grading plays a whole gauntlet and disqualifies nobody; leave out --format, --max-faults, \
         --shard, --only and --build-only"
    );
    let reading = if flags.player.is_empty() { Reading::Whole } else { Reading::WithoutClass };
    let mut file = TournamentFile::read(path, reading)?;
    let marks = std::mem::take(&mut file.marks);
    ensure!(!marks.is_empty(), "{} has no marks; add a [[mark]] for each", shown(path));

    let mut order = file.order(flags)?;
    check_baselines(&marks, &order.entrants)?;
    let has_students = order.entrants.iter().any(|entrant| !entrant.is_baseline);
    ensure!(
        has_students,
        "{} has nobody to grade; add `submissions`, or name a bot with --player",
        shown(path)
    );
    if reading == Reading::Whole {
        order.refuse_empty_class()?;
    }
    order.flags = Flags { fresh: true, shard: None, only: None, build_only: false, ..order.flags };
    Ok((order, marks))
}

fn warn_of_doubts(plan: &Plan, marks: &[Mark]) {
    if !plan.sandbox {
        warn("without --sandbox, a bot can read the secrets and change the marks");
    }
    let better = plan.better_mean();
    for Mark { name, test, .. } in marks {
        if let (Test::MeanOver(_), Better::Lower) | (Test::MeanUnder(_), Better::Higher) =
            (test, better)
        {
            warn(format_args!("the mark {} rewards bad play; check its `mean-` key", quoted(name)));
        }
    }
}

/// Leaves every game, and every check that the marks need, in the journal.
fn play(staged: &mut Staged, marks: &[Mark], redone: &[FaultKind]) -> Result<()> {
    let (standings, ended) = staged.play();
    ended?;
    let entrants = &staged.tournament.plan().entrants;
    let is_baseline =
        |name: &str| entrants.iter().any(|entrant| entrant.is_baseline && entrant.name == name);
    refuse_dead(&standings, is_baseline)
        .context("a baseline is broken, so mend it and add --redo with its name")?;
    for row in
        standings.rows().iter().filter(|row| is_baseline(&row.name) && !row.faults.is_empty())
    {
        let (name, faults) = (quoted(&row.name), faults_cell(row));
        warn(format_args!(
            "the baseline {name} had faults ({faults}), which make it easier to beat"
        ));
    }
    if !marks.iter().any(|mark| mark.test == Test::Check) {
        return Ok(());
    }
    Ok(staged.run(|tournament, run| {
        let supervisor = Arc::clone(&run.supervisor);
        tournament.check_all(run, redone, |launch| {
            let check = Check::new(tournament.plan(), USUAL_SEED, launch, Arc::clone(&supervisor));
            let check = check.map_err(|problem| Halt::Game(problem.to_string()))?;
            Ok(check.examine()?.first_failure())
        })
    })?)
}
