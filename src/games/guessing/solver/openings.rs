//! Ranks a game's openings, by a search that can be stopped, resumed and shared out.

use serde::Serialize;

use super::cache::Bound;
use super::codebook::Id;
use super::search::{Clerk, Ranked, Subject};
use super::space::GuessingPosition;
use super::survey::IMPOSSIBLE;
use super::{Solution, Solver};
use crate::base::{Observer, Unwatched};
use crate::games::guessing::rules::Code;

#[derive(Clone, Copy, PartialEq)]
pub enum Objective {
    Total,
    /// The least worst case, and then the least total.
    Worst,
}

pub struct Quest<'a> {
    pub objective: Objective,
    /// How many openings are wanted. It must not be zero.
    pub top: usize,
    /// The only opening to try.
    pub first: Option<Code>,
    /// Whether to try the opening that has this place in the search's order.
    pub is_own: &'a (dyn Fn(usize) -> bool + Sync),
    pub notebook: &'a dyn Notebook,
}

/// What has been shown about a total. It holds for any quest under the same rules and method.
pub struct Finding {
    /// The guesses allowed.
    pub within: usize,
    pub first: Code,
    /// The first secret of one of the opening's parts, if the total is only for that part.
    pub part: Option<Code>,
    /// `None` if there is no strategy.
    pub least: Option<u32>,
    pub is_exact: bool,
}

/// Keeps findings from one run to the next.
pub trait Notebook: Sync {
    fn recall(&self, within: usize, first: &Code) -> &[Finding];

    fn note(&self, finding: &Finding);

    /// This opening is the best so far.
    fn note_leader(&self, first: &Code, total: u32);
}

/// In the shape that `--json` prints.
#[derive(Serialize)]
pub struct Opening {
    pub first: Code,
    pub total_guesses: u64,
    pub mean: f64,
    pub worst: usize,
}

impl Solver {
    /// The best openings in order, and the whole strategy of the first. `None` if no opening solves
    /// every secret in time, or if the method is not a search.
    pub fn openings(
        &self,
        quest: &Quest,
        progress: &dyn Observer,
    ) -> Option<(Solution, Vec<Opening>)> {
        let start = self.space.after_rows(&self.rules, &[]);
        let position = start.position();
        let max_guesses = self.rules.max_guesses;
        let fewest_guesses = if quest.objective == Objective::Worst { 1 } else { max_guesses };
        let mut best = None;
        let mut openings = Vec::new();
        let mut listed = Vec::new();
        for within in
            fewest_guesses..=max_guesses.min(fewest_guesses.max(position.secrets.len() + 1))
        {
            let clerk = QuestClerk { solver: self, quest, within, listed: &listed };
            let found = clerk.find(&position, progress)?;
            progress.begin("strategies", found.len() as u64);
            for &guess in &found {
                let solution = self.solve_from(&position, guess, within, &Unwatched)?;
                openings.push(Opening {
                    first: solution.first,
                    total_guesses: solution.total_guesses(),
                    mean: solution.mean(),
                    worst: solution.histogram.len(),
                });
                best.get_or_insert(solution);
                progress.advance(1);
            }
            listed.extend(found);
            if listed.len() >= quest.top || (quest.first.is_some() && !listed.is_empty()) {
                break;
            }
        }
        Some((best?, openings))
    }
}

/// Serves one search of a quest, and puts its numbers into codes.
struct QuestClerk<'a> {
    solver: &'a Solver,
    quest: &'a Quest<'a>,
    within: usize,
    /// The openings that have been ranked with fewer guesses.
    listed: &'a [Id],
}

impl QuestClerk<'_> {
    fn find(&self, position: &GuessingPosition, progress: &dyn Observer) -> Option<Vec<Id>> {
        let search = self.solver.search(self.within, progress)?;
        if let Some(first) = &self.quest.first {
            let guess = self.solver.space.codes.id(first)?;
            return Some(Vec::from_iter(search.cost(position, guess, self).map(|_| guess)));
        }
        let ranked = search.rank(position, self.quest.top - self.listed.len(), self);
        Some(ranked.iter().map(|ranked| ranked.guess).collect())
    }

    fn code(&self, id: Id) -> Code {
        self.solver.space.codes.code(id)
    }
}

impl Clerk for QuestClerk<'_> {
    fn admits(&self, place: usize, guess: Id) -> bool {
        (self.quest.is_own)(place) && !self.listed.contains(&guess)
    }

    fn recall(&self, subject: Subject) -> Bound {
        let part = subject.part.map(|secret| self.code(secret));
        let mut bound = Bound::default();
        for finding in self.quest.notebook.recall(self.within, &self.code(subject.guess)) {
            if finding.part == part {
                let least = finding.least.map_or(IMPOSSIBLE, |least| least.min(IMPOSSIBLE));
                let is_exact = finding.is_exact && least < IMPOSSIBLE;
                bound = bound.joined(Bound { least, is_exact, is_surveyed: true });
            }
        }
        bound
    }

    fn note(&self, subject: Subject, bound: Bound) {
        self.quest.notebook.note(&Finding {
            within: self.within,
            first: self.code(subject.guess),
            part: subject.part.map(|secret| self.code(secret)),
            least: (bound.least < IMPOSSIBLE).then_some(bound.least),
            is_exact: bound.is_exact,
        });
    }

    fn note_leader(&self, leader: Ranked) {
        self.quest.notebook.note_leader(&self.code(leader.guess), leader.cost);
    }
}
