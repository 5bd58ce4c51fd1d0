//! Makes a run from its description, and says what looks like a slip in it.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::jobs::Jobs;
use super::ledger::Ledger;
use super::playing::{OpenedJournal, Run};
use super::policy::Policy;
use super::setup::Setup;
use crate::base::files::{Size, read_file, shown};
use crate::base::text::{counted, listed, printable, quoted};
use crate::base::{Observer, random_seed};
use crate::config::{Format, Plays, RunDescription, RunSettings};
use crate::games::{Contest, GameName, SEATS_KEY, search};
use crate::process::{Supervisor, tells_waiting_from_sleeping};
use crate::tournament::entrant::{Entrant, namesakes};
use crate::tournament::folders::Folders;
use crate::tournament::journal::fingerprint::{ProgramVersion, Scope};
use crate::tournament::journal::{Header, Journal};
use crate::tournament::plan::Plan;

impl<'a> Run<'a> {
    /// Checks the plan and the players, and reads the journal. Nothing is written before [`Self::begin`].
    pub fn open(
        description: &'a RunDescription,
        entrants: Vec<Entrant>,
        policy: &dyn Policy,
        supervisor: Arc<Supervisor>,
        observer: &'a dyn Observer,
    ) -> Result<Self> {
        let RunSettings { resuming, scheduling, running, .. } = &description.settings;
        let journal_path = resuming.journal.as_deref().filter(|_| !scheduling.build_only);
        let mut journal = journal_path.map(Journal::open).transpose()?;

        let seed = choose_seed(&description.settings, journal.as_ref(), policy.share().is_some())?;
        let game = description.game.open(description.base(), &supervisor, observer)?;
        let blame = |error| description.blame(error);
        let mut plan = Plan::new(description, &game, seed, entrants).map_err(blame)?;
        plan.share = policy.share();
        policy.adapt(&mut plan);
        let scope =
            Scope { base: description.base(), journal: journal_path.unwrap_or(Path::new("")) };
        let mut changed = Vec::new();
        let mut refusal = policy.refusal();
        if let Some(journal) = &journal {
            Folders::new(description).identify(&mut plan.entrants, policy.plays_again())?;
            if plan.confines_foreign && !plan.terms.sandbox && journal.lacks_sandbox() {
                plan.confines_foreign = false;
                let name = shown(scope.journal);
                refusal.get_or_insert(format!(
                    "{name} was begun without the sandbox; add --no-sandbox, or name a new journal"
                ));
            }
            if policy.plays_again() {
                let up_to_date = up_to_date(&plan, journal, scope);
                let players = BTreeSet::from_iter(journal.archive().players_with_games());
                changed.extend(
                    players
                        .into_iter()
                        .filter(|&name| !up_to_date.contains(name))
                        .map(String::from),
                );
                policy.resume(&mut plan, journal, &up_to_date);
            }
            journal.carry_over(&mut plan, &description.settings);
        }
        if journal.take_if(|journal| journal.is_sampled_by(&plan)).is_some() {
            observer.remark("with --only, the journal is left as it is");
        }

        refusal = refusal.or_else(|| folder_wanted(&plan));

        warn_of_slips(&plan, &description.settings, observer);
        let setup = Setup::new(plan, description, refusal, supervisor, observer).map_err(blame)?;
        if journal.as_ref().and_then(Journal::seed).is_none() {
            setup.permit(&Vec::from_iter(0..setup.plan.players().len()))?;
        }
        let mut inputs = description.inputs();
        inputs.extend(resuming.journal.clone());
        inputs
            .extend(setup.plan.entrants.iter().flat_map(|entrant| entrant.named_files(scope.base)));
        let ledger = Ledger::new(None, &setup.plan);
        let opened = journal.map(|journal| OpenedJournal { journal, changed });
        let jobs = match running.jobs {
            Some(count) => Jobs::exactly(count),
            None if policy.uses_all_cores() => Jobs::for_all_cores(),
            None => Jobs::ONE,
        };
        Ok(Self { setup, opened, ledger, jobs, scope, inputs, _game: game })
    }

    /// Begins or resumes the journal, and says what is needed to repeat the run and to read its standings.
    pub fn begin(&mut self, description: &RunDescription) -> Result<()> {
        let RunSettings { resuming, seeding, .. } = &description.settings;
        let Setup { plan, dealer, dimensions, observer, .. } = &self.setup;
        if let Some(OpenedJournal { mut journal, changed }) = self.opened.take() {
            let header = Header::new(plan, &*dealer.ruleset, dimensions, self.scope.base);
            let redo = [&resuming.redo[..], &changed].concat();
            let is_redone = |&id: &usize| redo.contains(&plan.entrants[id].name);
            self.setup.permit(&Vec::from_iter((0..plan.players().len()).filter(is_redone)))?;
            journal.begin(header, description, &redo, self.scope, *observer)?;
            if !changed.is_empty() {
                let names = printable(&listed(changed, "and"));
                observer.remark(&format!(
                    "set aside the games of those who have changed or left: {names}"
                ));
            }
            if !resuming.redo_faults.is_empty() {
                let games = counted(journal.redo_faults(&resuming.redo_faults)?, "game");
                let kinds = listed(&resuming.redo_faults, "or");
                observer.remark(&format!("{games} lost to {kinds} set aside"));
            }
            self.ledger = Ledger::new(Some(journal), plan);
        }
        if seeding.seed_file.is_none() {
            observer.remark(&format!("seed: {}", printable(&plan.seed)));
        }
        for Entrant { name, plays, .. } in namesakes(&plan.entrants) {
            observer.remark(&printable(&format!("{name} is {plays}")));
        }
        Ok(())
    }
}

fn up_to_date(plan: &Plan, journal: &Journal, scope: Scope) -> BTreeSet<String> {
    if !journal.has_same_tables(plan, ProgramVersion::of(&plan.game, scope.base).as_ref()) {
        return BTreeSet::new();
    }
    let entrants = plan.entrants.iter();
    let unchanged = entrants.filter(|entrant| journal.is_up_to_date(entrant, scope));
    unchanged.map(|entrant| entrant.name.clone()).collect()
}

/// A sandbox lets a player read all of its folder, so a foreign one must not share that.
fn folder_wanted(plan: &Plan) -> Option<String> {
    let lacks_one = |entrant: &&Entrant| {
        let is_command = matches!(entrant.plays, Plays::Command(_));
        is_command && entrant.is_foreign && !entrant.is_copied && plan.confines(entrant)
    };
    let name = quoted(&plan.entrants.iter().find(lacks_one)?.name);
    Some(format!(
        "the sandbox needs a folder of its own for each, and {name} has none; give its row a `dir`, or add --no-sandbox"
    ))
}

/// The seed that was given, or else the journal's, or else a random one.
fn choose_seed(
    settings: &RunSettings,
    journal: Option<&Journal>,
    is_share: bool,
) -> Result<String> {
    let RunSettings { seeding, scheduling, .. } = settings;
    if let Some(path) = &seeding.seed_file {
        return read_seed(path);
    }
    if let Some(seed) = seeding.seed.as_deref().or(journal.and_then(Journal::seed)) {
        return Ok(seed.to_owned());
    }
    ensure!(
        scheduling.only.is_none(),
        "--only needs a seed; give the --seed that the run printed first"
    );
    ensure!(
        scheduling.shard.is_none() && !is_share,
        "--shard needs a seed; give every shard the same --seed"
    );
    Ok(random_seed()?)
}

fn read_seed(path: &Path) -> Result<String> {
    let text = read_file(path, Size::Small)?;
    let seed = text.trim();
    ensure!(!seed.is_empty(), "{} is empty; write the seed in it", shown(path));
    ensure!(seed.lines().count() == 1, "{} has several lines; keep only the seed", shown(path));
    Ok(seed.to_owned())
}

fn warn_of_slips(plan: &Plan, settings: &RunSettings, observer: &dyn Observer) {
    for entrant in &plan.entrants {
        if let Plays::Command(words) = &entrant.plays
            && let [word] = &words[..]
            && (GameName::all_strategies().contains(&word.as_str()) || search::is_mcts(word))
        {
            observer.warn(&format!(
                "`{word}` is run as a program; for the strategy, write builtin:{word}"
            ));
        }
    }
    if plan.format == Format::Knockout
        && matches!(plan.game.contest(&plan.rules), Ok(Contest::Table { .. }))
        && (settings.dealing.games.is_some_and(|games| games > 1) || plan.rules.has(SEATS_KEY))
    {
        observer.warn("a knockout sizes its own tables and plays one deal at each, whatever `seats` and `games` say");
    }
    if plan.shard.is_some() && settings.resuming.journal.is_none() {
        observer.warn("a shard without a --journal cannot be joined to the others");
    }
    let has_processes =
        plan.entrants.iter().any(|entrant| matches!(entrant.plays, Plays::Command(_)));
    if cfg!(target_os = "linux") && has_processes && !tells_waiting_from_sleeping() {
        observer.warn(
            "this system has no `schedstat` in /proc, as under gVisor, so the wall clock counts and \
             a bot is charged for its waits; keep the machine idle, or allow more time",
        );
    }
    if let Some(jobs) = settings.running.jobs
        && !tells_waiting_from_sleeping()
        && let Ok(cores) = std::thread::available_parallelism()
        && jobs > cores.get()
    {
        observer.warn(&format!(
            "{jobs} jobs share {}, and on this system a bot's wait for a core counts against its \
             clock; use --jobs {cores}",
            counted(cores.get(), "core")
        ));
    }
}
