//! Plays a class's games. With a journal, only those play who are new or have changed.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};

use super::entrants::copy_own_folders;
use super::marks;
use super::marks::{Mark, Test};
use super::reading::{Class, Part};
use crate::base::files::shown;
use crate::base::text::{named_or_counted, printable, quoted};
use crate::base::{Observer, Unwatched};
use crate::config::{Format, MAX_DEALS, Plays, Reading, Shard, Terms};
use crate::process::Supervisor;
use crate::referee::FaultKind;
use crate::tournament::journal::Journal;
use crate::tournament::{Entrant, Penalty, Plan, Policy, Results, Run, Standings};

/// Fewer students may well fail alike by their own doing.
const FEWEST_FOR_A_SLIP: usize = 3;

/// A gauntlet with new processes for every game, in which nobody is disqualified.
impl Policy for Class {
    fn adapt(&self, plan: &mut Plan) {
        plan.format = Format::Gauntlet;
        plan.penalty = Penalty::Forfeits;
        plan.terms.fresh = true;
        // Those of the flags run wherever the user is.
        copy_own_folders(&mut plan.entrants, &self.description, |entrant| entrant.origin.is_some());
        for mark in &self.marks {
            if let Test::Beats(baseline) = &mark.test {
                plan.add_yardstick(baseline);
            }
        }
    }

    fn share(&self) -> Option<Shard> {
        if let Part::Shard(shard) = self.part { Some(shard) } else { None }
    }

    fn refusal(&self) -> Option<String> {
        let reason =
            "joining plays none; run the shards again, and name the journals of all of them";
        (self.part == Part::Joining).then(|| reason.to_owned())
    }

    fn uses_all_cores(&self) -> bool {
        true
    }

    fn plays_again(&self) -> bool {
        true
    }

    /// A new or changed submission gets new deals, since earlier feedback showed the secrets. Any other
    /// keeps its own, so that its marks are not drawn again.
    fn resume(&self, plan: &mut Plan, journal: &Journal, up_to_date: &BTreeSet<String>) {
        let Some(last_deal) = journal.archive().last_deal else { return };
        let last_deal_set = u32::try_from(last_deal / MAX_DEALS).unwrap_or(u32::MAX);
        for entrant in &mut plan.entrants {
            let earlier = journal
                .recorded_entrant(&entrant.name)
                .or_else(|| journal.recorded_with_files_of(entrant));
            let earlier_hash = earlier.and_then(|earlier| earlier.hash.as_ref());
            if entrant.is_missing() {
                // The same submission may come back.
                entrant.hash = earlier_hash.cloned();
            }
            let is_same_submission =
                earlier_hash.is_some() && earlier_hash == entrant.hash.as_ref();
            if is_same_submission || up_to_date.contains(&entrant.name) {
                entrant.deal_set = earlier.and_then(|earlier| earlier.deal_set);
            } else if entrant.is_contestant() {
                entrant.deal_set = Some(last_deal_set.saturating_add(1));
            }
        }
    }
}

impl Class {
    /// Fails unless there is something to grade, and checks all else that it can before any game.
    pub fn open<'a>(&'a self, observer: &'a dyn Observer) -> Result<Run<'a>> {
        let file = self.description.path.as_deref().map(shown).unwrap_or_default();
        ensure!(!self.marks.is_empty(), "{file} has no marks; add a [[mark]] for each");
        marks::check_baselines(&self.marks, &self.entrants)?;
        for Entrant { name, plays, is_baseline, .. } in &self.entrants {
            if *is_baseline && let Plays::Missing(reason) = plays {
                bail!("the baseline {} has nothing to run: {}", quoted(name), printable(reason));
            }
        }
        ensure!(
            self.students().next().is_some() || self.part != Part::All,
            "{file} has nobody to grade; add `submissions`, or name a bot with --player"
        );
        if self.reading == Reading::WithoutClass {
            self.refuse_journal_of_others()?;
        }
        let run = Run::open(
            &self.description,
            self.entrants.clone(),
            self,
            Supervisor::new()?,
            observer,
        )?;
        self.check_marks_fit(run.plan())?;
        self.warn_of_doubts(run.plan(), observer);
        Ok(run)
    }

    /// Plays every game, and makes every check, that the marks need.
    pub fn play(&self, run: &mut Run, observer: &dyn Observer) -> Result<Standings> {
        run.begin(&self.description)?;
        let earlier = run.notes().filter(|(_, notes)| !notes.faulty_games.is_empty());
        let had_faults = BTreeSet::from_iter(earlier.map(|(name, _)| name.clone()));
        let (standings, ended) = run.play();
        ended?;
        self.offer_failed_builds(&standings, &had_faults, observer);
        let is_baseline = |name: &str| {
            self.entrants.iter().any(|entrant| entrant.is_baseline && entrant.name == name)
        };
        standings
            .refuse_dead(is_baseline)
            .and(standings.refuse_mostly_faulty())
            .context("a baseline is broken, so mend it and add --redo with its name")?;
        self.refuse_broken_assignment(&standings)?;
        if self.marks.iter().any(|mark| mark.test == Test::Check) {
            run.check_all(&self.description.settings.resuming.redo_faults)?;
        }
        Ok(standings)
    }

    /// The machine may have failed them. Those who `had_faults` had them in an earlier run.
    fn offer_failed_builds(
        &self,
        standings: &Standings,
        had_faults: &BTreeSet<String>,
        observer: &dyn Observer,
    ) {
        let unbuilt = standings.first_faults.iter().filter(|first| {
            first.fault.kind == FaultKind::BuildFailed && had_faults.contains(&first.name)
        });
        let unbuilt = Vec::from_iter(unbuilt.map(|first| first.name.as_str()));
        if !unbuilt.is_empty() {
            observer.remark(&format!(
                "the build failed in an earlier run for {}; to try again, add --redo-faults build-failed",
                named_or_counted(&unbuilt, "entrant")
            ));
        }
    }

    /// A whole class that fails alike before its first move has met a slip in the assignment.
    fn refuse_broken_assignment(&self, standings: &Standings) -> Result<()> {
        let mut failures = Vec::new();
        for Entrant { name, .. } in self.students().filter(|student| !student.is_missing()) {
            match standings.first_faults.iter().find(|first| first.name == *name) {
                Some(first) if standings.never_moved.contains(name) => failures.push(first),
                _ => return Ok(()),
            }
        }
        let are_alike = failures.windows(2).all(|pair| pair[0].fault.kind == pair[1].fault.kind);
        if self.share().is_none() && failures.len() >= FEWEST_FOR_A_SLIP && are_alike {
            bail!(
                "no student's bot could play, so check the assignment's commands and `read`; for {}:\n{}",
                quoted(&failures[0].name),
                failures[0].fault.explained().trim_end()
            );
        }
        Ok(())
    }

    /// `--player` must not use the class's journal, or the others would seem to have left and lose their games.
    fn refuse_journal_of_others(&self) -> Result<()> {
        let journals = self.description.settings.resuming.journal.as_slice();
        let Ok(Results { plan, .. }) = Results::read(journals, &Unwatched) else { return Ok(()) };
        let is_entered = |name: &str| self.entrants.iter().any(|entrant| entrant.name == name);
        ensure!(
            plan.entrants
                .iter()
                .all(|entrant| !entrant.is_contestant() || is_entered(&entrant.name)),
            "{} has other entrants; leave out --journal, or grade the class with --redo NAME",
            shown(&journals[0])
        );
        Ok(())
    }

    fn check_marks_fit(&self, plan: &Plan) -> Result<()> {
        let contest = plan.game.contest(&plan.rules)?;
        let [least, most] = contest.possible_means();
        for Mark { name, test, .. } in &self.marks {
            let Test::Mean { goal, against } = test else { continue };
            ensure!(
                contest.seats() > 1 || against.is_none(),
                "the mark {} has `against`, but each bot plays {} alone; remove it, or use `beats`",
                quoted(name),
                plan.game
            );
            ensure!(
                !goal.lies_beyond([least, most]),
                "nobody can earn the mark {}, as a mean here is from {least} to {most}; correct its \
                 `mean-` key or its `scale`",
                quoted(name)
            );
        }
        Ok(())
    }

    fn warn_of_doubts(&self, plan: &Plan, observer: &dyn Observer) {
        let is_loose = |entrant: &Entrant| {
            entrant.is_contestant()
                && entrant.origin.is_some()
                && !entrant.is_foreign
                && matches!(entrant.plays, Plays::Command(_))
        };
        let Terms { sandbox, no_sandbox, .. } = self.description.settings.terms;
        if !sandbox && !no_sandbox && plan.entrants.iter().any(is_loose) {
            observer
                .warn("without --sandbox, a [[player]] can read the secrets and change the marks");
        }
        for Mark { name, test, .. } in &self.marks {
            if let Test::Mean { goal, .. } = test
                && goal.better() != plan.better_mean()
            {
                observer.warn(&format!(
                    "the mark {} rewards bad play; check its `mean-` key or its `scale`",
                    quoted(name)
                ));
            }
        }
    }
}
