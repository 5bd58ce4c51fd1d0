//! Whether a run may go on from what its journal has recorded, and how.

use std::collections::{HashMap, HashSet};

use super::errors::CannotResume;
use super::fingerprint::{ProgramVersion, Scope};
use super::header::Header;
use super::writer::Journal;
use super::{fingerprint, identity};
use crate::base::files::shown;
use crate::base::text::{first_few, printable, quoted};
use crate::config::{FaultLimit, RunSettings};
use crate::games::Deals;
use crate::tournament::entrant::Entrant;
use crate::tournament::plan::{Penalty, Plan};

impl Journal {
    /// Makes a plan go on from the recorded one, which may have had fewer deals or players.
    pub fn carry_over(&self, plan: &mut Plan, given: &RunSettings) {
        let Some(recorded) = &self.recorded else { return };
        // A header without an `opening` was written under other defaults, and those still hold.
        if recorded.plan.terms.opening.is_none() {
            plan.terms.opening = given.terms.opening;
            if plan.penalty == Penalty::Disqualification(Some(FaultLimit::Usual)) {
                plan.penalty = Penalty::Disqualification(Some(FaultLimit::Count(10)));
            }
        }
        // What a class gets unasked stays as it was when the journal was begun.
        plan.terms.sandbox |= plan.confines_foreign && recorded.plan.terms.sandbox;
        plan.terms.fresh &= given.terms.fresh || recorded.plan.terms.fresh;
        if plan.is_league_of_pairs() {
            // A game's number follows from its players' places, so newcomers go last.
            let places = HashMap::<_, _>::from_iter(
                recorded.plan.players().iter().map(|entrant| &entrant.name).zip(0..),
            );
            plan.entrants.sort_by_key(|entrant| places.get(&entrant.name).unwrap_or(&usize::MAX));
        }
        plan.tie_deals = recorded.plan.tie_deals;
        let Deals::Games(deals) = plan.deals else { return };
        let mut extended = recorded.plan.clone();
        if extended.deals == plan.deals || extended.extend_to(deals) {
            plan.earlier_stages = extended.earlier_stages;
        }
    }

    /// Whether it holds a tournament that was played with no sandbox at all.
    pub fn lacks_sandbox(&self) -> bool {
        self.recorded.as_ref().is_some_and(|recorded| !recorded.plan.has_sandbox())
    }

    /// Whether the plan asks again for a few of the games of the tournament that the file holds.
    pub fn is_sampled_by(&self, plan: &Plan) -> bool {
        let is_other = |recorded: &Header| recorded.plan.only != plan.only;
        plan.only.is_some() && self.recorded.as_ref().is_some_and(is_other)
    }

    /// Whether its games were played under the same rules, and against the same baselines.
    pub fn has_same_tables(&self, plan: &Plan, program: Option<&ProgramVersion>) -> bool {
        self.recorded.as_ref().is_some_and(|recorded| {
            !recorded.has_other_program_than(program)
                && recorded.plan.opponents() == plan.opponents()
        })
    }

    /// Whether it has this entrant, with the same files as now.
    pub fn is_up_to_date(&self, entrant: &Entrant, scope: Scope) -> bool {
        let Some(recorded) = &self.recorded else { return false };
        let earlier = entrant_named(recorded, &entrant.name);
        earlier.is_some_and(|earlier| change(recorded, earlier, Some(entrant), scope).is_none())
    }

    pub fn recorded_entrant(&self, name: &str) -> Option<&Entrant> {
        entrant_named(self.recorded.as_ref()?, name)
    }

    /// The one that had the same files in the same folder, whatever it was called.
    pub fn recorded_with_files_of(&self, entrant: &Entrant) -> Option<&Entrant> {
        let mut recorded = self.recorded.as_ref()?.plan.entrants.iter();
        recorded
            .find(|own| own.hash.is_some() && own.hash == entrant.hash && own.dir == entrant.dir)
    }

    /// Fails unless every recorded game that is not to be redone still belongs in the tournament.
    pub(super) fn check_resumes(
        &self,
        recorded: &Header,
        now: &Header,
        keep_games: &HashSet<&str>,
        scope: Scope,
    ) -> Result<(), CannotResume> {
        let name = shown(&self.file.path);
        let mut same = identity::check_same(recorded, now);
        if !keep_games.is_empty() {
            same = same.and(identity::check_same_opponents(&recorded.plan, &now.plan));
        }
        if let Err(cause) = same {
            return Err(CannotResume::OtherTournament { name, cause });
        }
        if recorded.has_other_program_than(now.program.as_ref()) && !keep_games.is_empty() {
            return Err(CannotResume::OtherRules { name });
        }
        let (mut changes, mut flags) = (Vec::new(), String::new());
        for earlier in &recorded.plan.entrants {
            if keep_games.contains(earlier.name.as_str())
                && let Some(change) =
                    change(recorded, earlier, entrant_named(now, &earlier.name), scope)
            {
                changes.push(format!("{}, {change}", quoted(&earlier.name)));
                flags += &format!(" --redo {}", printable(&shell_words::quote(&earlier.name)));
            }
        }
        if changes.is_empty() {
            return Ok(());
        }
        Err(CannotResume::StaleGames { name, players: changes.join("; and of "), flags })
    }
}

/// How an entrant differs from the one that played, in words that follow its name.
fn change(
    recorded: &Header,
    earlier: &Entrant,
    now: Option<&Entrant>,
    scope: Scope,
) -> Option<String> {
    let Some(now) = now else { return Some("who is not in this tournament".to_owned()) };
    let change = if now.is_missing() && !earlier.is_missing() {
        "who now has nothing to run"
    } else if !now.is_same_program(earlier) {
        "whose command, folder, build or clock has changed since"
    } else if fingerprint::hashes_differ(earlier, now) {
        "whose files have changed since"
    } else {
        let lists_all = recorded.plan.penalty == Penalty::Forfeits && now.is_copied;
        let files = fingerprint::changed(earlier, scope, lists_all);
        return (!files.is_empty())
            .then(|| format!("which has changed since ({})", first_few(files)));
    };
    Some(change.to_owned())
}

pub(super) fn entrant_named<'a>(header: &'a Header, name: &str) -> Option<&'a Entrant> {
    header.plan.entrants.iter().find(|entrant| entrant.name == name)
}
