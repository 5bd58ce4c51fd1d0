//! From flags to a tournament that is ready to play. Every command that plays one goes this way.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::exit::{remark, warn};
use super::flags::{Flags, memory_limit};
use super::game::{GameChoice, OpenGame};
use super::output::make_folder;
use super::progress::Bar;
use super::tournament_file::Origins;
use super::values;
use super::values::Limit;
use crate::base::files::{Size, read_file, shown};
use crate::base::game_numbers::GameNumbers;
use crate::base::seed::random_seed;
use crate::base::text::{counted, listed, printable, quoted};
use crate::games::{Contest, Deals, GameName, SEATS_KEY};
use crate::process::sandbox::Secret;
use crate::process::tells_waiting_from_sleeping;
use crate::process::{Supervisor, Trace};
use crate::referee::Fault;
use crate::referee::player::Halt;
use crate::tournament::journal::{Journal, Redo};
use crate::tournament::{
    CommandOptions, Entrant, FaultLimit, FirstFault, Format, MAX_DEALS, Plan, Plays, Run,
    Standings, Tournament, namesakes,
};

/// A tournament as the user asked for it.
#[derive(Default)]
pub struct Order {
    pub game: GameChoice,
    pub flags: Flags,
    pub entrants: Vec<Entrant>,
    /// What the entrants' paths are relative to. Empty for the current folder.
    pub base: PathBuf,
    pub origins: Origins,
    /// See [`Plan::is_graded`].
    pub is_graded: bool,
}

impl Order {
    /// Makes it a graded gauntlet. That is read back from its journal, so it gets one in `scratch`
    /// if it has none. Returns the journal's path.
    pub fn make_graded(&mut self, scratch: &Path) -> PathBuf {
        self.is_graded = true;
        self.flags.format = Some(Format::Gauntlet);
        self.flags.journal.get_or_insert_with(|| scratch.join("journal.jsonl")).clone()
    }

    /// If nobody has anything to run, the mistake is most likely the instructor's.
    pub fn refuse_empty_class(&self) -> Result<()> {
        let mut students = self.entrants.iter().filter(|entrant| !entrant.is_baseline);
        if let Some(Entrant { name, plays: Plays::Missing(reason), .. }) = students.next()
            && students.all(Entrant::is_missing)
        {
            bail!("no entrant has anything to run; for {}, {}", quoted(name), printable(reason));
        }
        Ok(())
    }
}

pub struct Staged {
    pub tournament: Tournament,
    journal: Option<Journal>,
    supervisor: Arc<Supervisor>,
    jobs: usize,
    /// It gives its warnings when it is dropped.
    _game: OpenGame,
}

impl Staged {
    pub fn new(order: &Order) -> Result<Self> {
        Self::prepare(order).map_err(|error| order.origins.with_line(error))
    }

    fn prepare(order: &Order) -> Result<Self> {
        let flags = &order.flags;
        ensure!(flags.redo.is_empty() || flags.journal.is_some(), "--redo needs a --journal");
        ensure!(
            flags.redo_faults.is_empty() || flags.journal.is_some(),
            "--redo-faults needs a --journal"
        );
        for entrant in &order.entrants {
            warn_if_built_in(entrant);
        }

        let journal_path = flags.journal.as_deref().filter(|_| !flags.build_only);
        let mut journal = journal_path.map(Journal::open).transpose()?;
        let seed = choose_seed(flags, journal.as_ref())?;
        let supervisor = Supervisor::new()?;
        let game = order.game.clone().open(&order.base, &supervisor)?;
        let mut plan = plan(&game, order, seed)?;
        let mut changed = Vec::new();
        if let Some(journal) = &journal {
            journal.carry_over(&mut plan);
            changed = journal.renew_changed(&mut plan, &order.base);
        }
        if journal.take_if(|journal| journal.is_sampled_by(&plan)).is_some() {
            remark("with --only, the journal is left as it is");
        }
        if let Some(folder) = &flags.trace {
            make_folder(folder)?;
        }
        let tournament = Tournament::new(plan, &command_options(order, journal_path))?;
        if let Some(journal) = &mut journal {
            begin(journal, &tournament, flags, &changed)?;
        } else if flags.shard.is_some() {
            warn("a shard without a --journal cannot be joined to the others");
        }
        let jobs = flags.jobs.unwrap_or(1);
        warn_if_crowded(jobs);
        Ok(Self { tournament, journal, supervisor, jobs, _game: game })
    }

    /// Says what is needed to repeat the run, and to read its standings.
    pub fn announce(&self, flags: &Flags) {
        let plan = self.tournament.plan();
        if flags.seed_file.is_none() {
            values::announce_seed(&plan.seed);
        }
        for Entrant { name, plays, .. } in namesakes(&plan.entrants) {
            remark(printable(&format!("{name} is {plays}")));
        }
    }

    pub fn recorded_games(&self) -> Option<usize> {
        self.journal.as_ref().map(Journal::game_count)
    }

    /// Has the tournament do some `work`, under a progress bar.
    pub fn run<'a, T>(&'a mut self, work: impl FnOnce(&'a Tournament, Run) -> T) -> T {
        let progress = Bar::new();
        let run = Run {
            jobs: self.jobs,
            supervisor: Arc::clone(&self.supervisor),
            observer: &progress,
            journal: self.journal.as_mut(),
        };
        let done = work(&self.tournament, run);
        progress.clear();
        done
    }

    pub fn play(&mut self) -> (Standings, Result<(), Halt>) {
        self.run(Tournament::play)
    }

    pub fn extend_to(&mut self, deals: u64) -> Result<()> {
        if self.tournament.extend_to(deals)?
            && let Some(journal) = &mut self.journal
        {
            journal.extend(&self.tournament)?;
        }
        Ok(())
    }

    pub fn build_all(&mut self) -> Result<Vec<(&str, &Fault)>, Halt> {
        self.run(|tournament, run| tournament.build_all(&run))
    }
}

pub fn command_options(
    Order { flags, base, .. }: &Order,
    journal: Option<&Path>,
) -> CommandOptions {
    let mut secrets = Vec::new();
    for (role, path) in [
        ("the journal", journal),
        ("the seed file", flags.seed_file.as_deref()),
        ("the trace", flags.trace.as_deref()),
    ] {
        secrets.extend(path.map(|path| Secret { role, path: path.to_owned() }));
    }
    CommandOptions {
        base: base.clone(),
        secrets,
        memory_bytes: memory_limit(flags.sandbox, flags.memory),
        build_time: Limit::or(flags.build_time, Duration::from_secs(120)),
        skips_builds: flags.no_build,
        trace: flags.trace.clone().map(|folder| Arc::new(Trace::new(folder))),
    }
}

/// A bot that cannot even move is most likely a slip, and would flatter all who are measured by it.
pub fn refuse_dead(standings: &Standings, is_needed: impl Fn(&str) -> bool) -> Result<()> {
    for FirstFault { name, fault, .. } in &standings.first_faults {
        let is_dead = standings.never_moved.contains(name) || standings.dead.contains_key(name);
        if is_dead && is_needed(name) {
            bail!("{} cannot be run\n{}", quoted(name), fault.explained().trim_end());
        }
    }
    Ok(())
}

fn warn_if_built_in(entrant: &Entrant) {
    if let Plays::Command(words) = &entrant.plays
        && let [word] = &words[..]
        && GameName::all_strategies().contains(&word.as_str())
    {
        warn(format_args!("`{word}` is run as a program; for the strategy, write builtin:{word}"));
    }
}

fn warn_if_crowded(jobs: usize) {
    if jobs > 1
        && !tells_waiting_from_sleeping()
        && let Ok(cores) = std::thread::available_parallelism()
        && jobs > cores.get()
    {
        warn(format_args!(
            "{jobs} jobs share {}, and on this system a bot's wait for a core counts against its \
             clock; use --jobs {cores}",
            counted(cores.get(), "core")
        ));
    }
}

fn begin(
    journal: &mut Journal,
    tournament: &Tournament,
    flags: &Flags,
    changed: &[String],
) -> Result<()> {
    let redo = Redo { players: &[&flags.redo, changed].concat(), faults: &flags.redo_faults };
    let beginning = journal.begin(tournament, redo)?;
    for warning in beginning.warnings {
        warn(warning);
    }
    if !changed.is_empty() {
        let names = printable(&listed(changed, "and"));
        remark(format_args!("set aside the games of those who have changed or left: {names}"));
    }
    if !flags.redo_faults.is_empty() {
        let games = counted(beginning.games_lost_to_faults, "game");
        remark(format_args!("{games} lost to {} set aside", listed(&flags.redo_faults, "or")));
    }
    Ok(())
}

/// The seed that was given, or else the journal's, or else a random one.
fn choose_seed(flags: &Flags, journal: Option<&Journal>) -> Result<String> {
    if let Some(seed) = &flags.seed {
        return Ok(seed.clone());
    }
    if let Some(path) = &flags.seed_file {
        return read_seed(path);
    }
    if let Some(seed) = journal.and_then(Journal::seed) {
        return Ok(seed.to_owned());
    }
    ensure!(
        flags.only.is_none(),
        "--only needs a seed; give the --seed that the run printed first"
    );
    ensure!(flags.shard.is_none(), "--shard needs a seed; give every shard the same --seed");
    Ok(random_seed()?)
}

fn read_seed(path: &Path) -> Result<String> {
    let text = read_file(path, Size::Small)?;
    let seed = text.trim();
    ensure!(!seed.is_empty(), "{} is empty; write the seed in it", shown(path));
    ensure!(seed.lines().count() == 1, "{} has several lines; keep only the seed", shown(path));
    Ok(seed.to_owned())
}

pub fn plan(game: &OpenGame, order: &Order, seed: String) -> Result<Plan> {
    let flags = &order.flags;
    let mut plan = Plan {
        game: flags.roles.cast(game.0.clone())?,
        seed,
        format: flags.format(),
        deals: match &flags.secret {
            Some(secret) => Deals::Secret(secret.clone()),
            None if flags.all_secrets => Deals::AllSecrets,
            None => Deals::Games(flags.games.unwrap_or(values::DEFAULT_GAMES)),
        },
        earlier_deals: Vec::new(),
        shard: flags.shard,
        only: flags.only.clone(),
        clock: flags.clock.clock(flags.retries.unwrap_or(0)),
        max_faults: Limit::or(flags.max_faults, FaultLimit::Count(10)).filter(|_| !order.is_graded),
        sandbox: flags.sandbox,
        memory: flags.memory.filter(|_| flags.sandbox),
        fresh: flags.fresh,
        is_graded: order.is_graded,
        rules: game.settings(&flags.rules.given)?,
        entrants: order.entrants.clone(),
    };
    if plan.format != Format::Knockout {
        for setting in plan.game.settings() {
            if !plan.rules.has(&setting.key) {
                plan.rules.set(&setting.key, setting.league_default.into());
            }
        }
    } else if let Contest::Table { .. } = plan.game.contest(&plan.rules)?
        && (flags.games.is_some_and(|games| games > 1) || plan.rules.has(SEATS_KEY))
    {
        warn(
            "a knockout sizes its own tables and plays one deal at each, whatever `seats` and `games` say",
        );
    }
    // Where each plays alone, a game's number is its deal's, however many deals there are.
    if let Some(last) = plan.only.as_ref().map(GameNumbers::last)
        && flags.ways_to_deal() == 0
        && plan.game.contest(&plan.rules)?.seats() == 1
    {
        plan.deals = Deals::Games(last.clamp(values::DEFAULT_GAMES, MAX_DEALS));
    }
    Ok(plan)
}
