//! What `xref` is asked to do: answer stdin, bless cases, check one referee, or hold a fest.

use std::io;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use super::fest::{Fest, Suite, forms};
use super::{Case, Foreign, NoCases, Referee, answer, find_cases};
use crate::base::Observer;
use crate::base::files::{Size, read_text, shown};
use crate::base::text::quoted;
use crate::config::headings::{OTHER_REFEREES, OUTPUT};
use crate::config::settings::memory_limit;
use crate::config::values::Time;
use crate::config::{GameChoice, GameParser, split_name, values};
use crate::front::junit;
use crate::front::output::{Batch, Output};
use crate::games::{AnyGame, Settings, program};
use crate::process::{Launch, Supervisor};
use crate::tournament::workers;

/// In place of a command, it stands for this referee.
const BUILT_IN: &str = "builtin";

/// Replay recorded inputs through the referee, and check its answers.
#[derive(clap::Parser)]
#[command(name = "xref", version, max_term_width = 100)]
#[command(after_help = "Examples:
  xref < ref-tests/mastermind-solved-in.json
  xref ref-tests
  xref --game 'program:python3 nim.py' cases
  xref --against './my-referee' ref-tests
  xref --oracle builtin --against 'ann=ann/xref' --against 'ben=ben/xref' ann/cases ben/cases")]
pub struct XrefRequest {
    /// Files X-in.json, or folders of them. With none, answer the input on stdin
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write each X-out.json instead of checking it
    #[arg(long, requires = "paths", conflicts_with_all = ["against", "junit"])]
    bless: bool,
    /// The game of each request that names none [default: the first of these]
    #[arg(long, value_name = "GAME", value_parser = GameParser)]
    game: Option<GameChoice>,
    /// Check another referee: CMD gets each input on stdin. Several make a fest, with each PATH a suite
    #[arg(long, value_name = "[NAME=]CMD", requires = "paths", help_heading = OTHER_REFEREES)]
    against: Vec<String>,
    /// In a fest, the referee that tells which cases are valid [default: builtin]
    #[arg(long, value_name = "CMD", requires = "against", help_heading = OTHER_REFEREES)]
    oracle: Option<String>,
    /// How long CMD may take for one case
    #[arg(long, value_name = "TIME", default_value = "10s", requires = "against")]
    #[arg(help_heading = OTHER_REFEREES)]
    time_limit: Time,
    /// Keep a referee from the expected outputs and the network, as a fest does by default (Linux)
    #[arg(long, requires = "against", help_heading = OTHER_REFEREES)]
    sandbox: bool,
    /// Let a fest's referees do all that you can, such as read the expected outputs
    #[arg(long, requires = "against", conflicts_with = "sandbox", help_heading = OTHER_REFEREES)]
    no_sandbox: bool,
    /// How many cases to run at once
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::jobs)]
    jobs: usize,
    /// Write each case's result as JUnit XML
    #[arg(long, value_name = "FILE", requires = "paths", help_heading = OUTPUT)]
    junit: Option<PathBuf>,
    /// Write a fest's matrix of referees by suites
    #[arg(long, value_name = "FILE", requires = "against", help_heading = OUTPUT)]
    csv: Option<PathBuf>,
    /// Print a fest's results as one JSON value
    #[arg(long, requires = "against", help_heading = OUTPUT)]
    json: bool,
}

impl XrefRequest {
    /// Gives the text to print, and whether all has passed. `show` gets each failed case at once.
    pub fn answer(
        &self,
        show: &(dyn Fn(String) + Sync),
        observer: &dyn Observer,
    ) -> Result<(String, bool)> {
        let Self { paths, against, oracle, .. } = self;
        let is_fest = against.len() > 1 || oracle.is_some() || self.csv.is_some() || self.json;
        ensure!(
            is_fest || against.is_empty() || self.game.is_none(),
            "--game cannot be used with --against, since it is only for this referee; leave it out"
        );
        let choice = self.game.clone().unwrap_or_default();
        let has_processes = !against.is_empty() || matches!(choice, GameChoice::Program(_));
        let supervisor = if has_processes { Supervisor::new()? } else { Arc::default() };
        let opened = choice.open(Path::new(""), &supervisor, observer)?;
        let game = &opened.game;
        if let Some(program) = game.program.as_ref() {
            // Each case has rules of its own, so it does not matter if the defaults are refused.
            let _ = program::rehearse(program, &Settings::default())?;
        }
        if paths.is_empty() {
            return Ok((answer_stdin(game, observer)?, true));
        }
        let is_sandboxed = self.sandbox || (is_fest && !self.no_sandbox);
        let memory_bytes = memory_limit(is_sandboxed, None, observer);
        let checking =
            Checking { request: self, game, supervisor, is_sandboxed, memory_bytes, observer };
        if is_fest {
            return checking.hold_fest();
        }
        let cases = find_cases(paths, observer)?;
        if self.bless {
            Ok((bless_all(&cases, game)?, true))
        } else {
            checking.check_all(&cases, show)
        }
    }
}

/// A referee's name and its command. Without a name, the command serves as one.
fn name_and_command(argument: &str) -> (&str, &str) {
    let program = argument.split(' ').next().unwrap_or_default();
    match split_name(argument) {
        (Some(name), command) if !Path::new(program).exists() => (name, command),
        _ => (argument, argument),
    }
}

struct Checking<'a> {
    request: &'a XrefRequest,
    game: &'a AnyGame,
    supervisor: Arc<Supervisor>,
    /// The oracle never is, since whoever holds the fest has chosen it.
    is_sandboxed: bool,
    memory_bytes: u64,
    observer: &'a dyn Observer,
}

impl Checking<'_> {
    fn referee(&self, command: &str, is_confined: bool) -> Result<Referee> {
        if command == BUILT_IN {
            return Ok(Referee::BuiltIn(self.game.clone()));
        }
        let XrefRequest { paths, time_limit, .. } = self.request;
        let foreign =
            Foreign::new(Launch::parse(command)?, time_limit.0, Arc::clone(&self.supervisor));
        Ok(Referee::Foreign(if is_confined {
            foreign.confined(paths, self.memory_bytes)?
        } else {
            foreign
        }))
    }

    fn output(&self, path: &Option<PathBuf>) -> Result<Option<Output>> {
        let is_a_case = path.as_deref().is_some_and(Case::is_at);
        ensure!(!is_a_case, "an output cannot have the name of a case; name another file to write");
        let XrefRequest { against, oracle, .. } = self.request;
        let commands = against.iter().chain(oracle).map(|argument| name_and_command(argument).1);
        let words = commands
            .filter_map(|command| Launch::parse(command).ok())
            .flat_map(|launch| launch.words);
        Output::if_asked(path, &Vec::from_iter(words.map(PathBuf::from)))
    }

    fn check_all(&self, cases: &[Case], show: &(dyn Fn(String) + Sync)) -> Result<(String, bool)> {
        let XrefRequest { against, jobs, .. } = self.request;
        let (name, command) =
            against.first().map_or((BUILT_IN, BUILT_IN), |only| name_and_command(only));
        let referee = self.referee(command, self.is_sandboxed)?;
        let output = self.output(&self.request.junit)?;
        let (mut tests, mut failed) = (Vec::new(), 0);
        workers::each_in_order(
            *jobs,
            cases,
            |case| referee.failure(case),
            |case, failure| {
                let name = shown(&case.input);
                if let Some(failure) = &failure {
                    failed += 1;
                    show(format!("FAIL {name}: {failure}\n"));
                }
                tests.push(junit::test(
                    &name,
                    failure.map(|failure| failure.to_string()).as_deref(),
                ));
            },
        )?;
        if let Some(output) = output {
            output.write(junit::xml([(name, tests)])?)?;
        }
        Ok((format!("{} passed, {failed} failed\n", cases.len() - failed), failed == 0))
    }

    fn hold_fest(&self) -> Result<(String, bool)> {
        let XrefRequest { against, jobs, json, .. } = self.request;
        let mut referees: Vec<(&str, Referee)> = Vec::new();
        for (name, command) in against.iter().map(|argument| name_and_command(argument)) {
            let is_new = referees.iter().all(|(other, _)| *other != name);
            ensure!(is_new, "two referees are named {}; give each its own NAME=", quoted(name));
            referees.push((name, self.referee(command, self.is_sandboxed)?));
        }
        let (csv, junit) = (self.output(&self.request.csv)?, self.output(&self.request.junit)?);

        let mut fest = Fest { suites: self.suites()?, referees: Vec::new() };
        let invalid = forms::invalid_cases(&fest);
        ensure!(
            fest.has_valid_cases(),
            "no case is valid, so no referee can be judged\n{}",
            invalid.trim_end()
        );
        for (name, referee) in referees {
            if let Some(failure) = fest.try_out(name.to_owned(), &referee, *jobs)?.total_failure() {
                self.observer
                    .warn(&format!("{} fails every case; in the first, {failure}", quoted(name)));
            }
        }

        let mut files = Batch::default();
        if let Some(output) = csv {
            files.add(output, forms::csv(&fest)?);
        }
        if let Some(output) = junit {
            files.add(output, forms::junit(&fest)?);
        }
        files.write()?;
        if *json && !invalid.is_empty() {
            self.observer.remark(invalid.trim_end());
        }
        let text =
            if *json { format!("{}\n", forms::json(&fest)) } else { invalid + &forms::text(&fest) };
        Ok((text, fest.is_clean()))
    }

    fn suites(&self) -> Result<Vec<Suite>> {
        let XrefRequest { paths, oracle, jobs, .. } = self.request;
        let oracle = self.referee(oracle.as_deref().unwrap_or(BUILT_IN), false)?;
        let mut suites = Vec::new();
        for path in paths {
            let cases = match find_cases(std::slice::from_ref(path), self.observer) {
                // One team that has handed in no case must not stop the others.
                Err(problem @ NoCases::NoneFound) => {
                    self.observer.warn(&format!("{}: {problem}", shown(path)));
                    Vec::new()
                }
                cases => cases?,
            };
            suites.push(Suite::new(path.display().to_string(), cases, &oracle, self.game, *jobs)?);
        }
        Ok(suites)
    }
}

fn answer_stdin(game: &AnyGame, observer: &dyn Observer) -> Result<String> {
    if io::stdin().is_terminal() {
        observer.remark(
            "reading a case from the terminal, until Ctrl-D; `xref --help` shows the other uses",
        );
    }
    let input = read_text(io::stdin().lock(), Size::Large)
        .map_err(|problem| anyhow!("the input {problem}"))?;
    Ok(answer(&input, game)?)
}

fn bless_all(cases: &[Case], game: &AnyGame) -> Result<String> {
    let mut written = Vec::new();
    for case in cases {
        let has_changed = case.bless(game).with_context(|| shown(&case.input))?;
        if has_changed {
            written.push(format!("blessed {}\n", shown(&case.input)));
        }
    }
    let unchanged = cases.len() - written.len();
    Ok(format!("{}{} written, {unchanged} unchanged\n", written.concat(), written.len()))
}
