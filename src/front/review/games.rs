//! The games of a guessing tournament, as rows.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

use crate::base::text::quoted;
use crate::games::guessing::solver::{Appraiser, Care, Effort};
use crate::games::guessing::{Action, Codes, Kind, Row, Rules};
use crate::games::{BadSetting, Dealer, Deals};
use crate::referee::{Happening, Record};
use crate::tournament::journal::{BadJournal, RawGame, Reader};
use crate::tournament::{Plan, Standings};

/// Each opening takes about as long to appraise in full as a strategy takes to find.
const MOST_OPENINGS_IN_FULL: usize = 30;

#[derive(Debug, thiserror::Error)]
pub enum CannotReview {
    #[error(transparent)]
    Journal(#[from] BadJournal),
    #[error(transparent)]
    Rules(#[from] BadSetting),
    #[error(
        "only the breakers of a guessing game can be reviewed as a whole. For one game of an open \
         game for two, add --game N; `pegboard replay` shows other games"
    )]
    OtherGame,
    #[error("these games were played with other word lists than this release has")]
    OtherWords,
    #[error("game {0} does not follow the rules; `pegboard replay` shows where")]
    DamagedGame(u64),
    #[error("{} has played no game here; check the name", quoted(.0))]
    NoSuchPlayer(String),
}

pub struct Games {
    pub rules: Rules,
    pub(super) by_player: BTreeMap<String, Vec<Played>>,
}

pub(super) struct Played {
    pub number: u64,
    pub rows: Vec<Row>,
    /// The guesses that it counts as in the standings.
    pub charge: usize,
}

/// Each player's games, by their numbers.
type Gathered = BTreeMap<String, BTreeMap<u64, Played>>;

impl Games {
    /// Whether a review of this plan's games is close enough to base marks and reports on.
    pub fn can_remove_luck(plan: &Plan) -> bool {
        Self::rules_of(plan).is_ok_and(|rules| Appraiser::plays_out(&rules))
    }

    /// It remembers the positions that it has met, so it is worth keeping for more games.
    pub fn appraiser(&self, effort: Effort) -> Result<Appraiser, BadSetting> {
        // The threads share the games, which is quicker than sharing each search.
        Appraiser::new(&Arc::new(self.rules.clone()), Effort { shares: false, ..effort })
    }

    /// A player of a word game that seldom opens alike is appraised roughly. Pegs need no such
    /// shortcut, as most of their openings are alike by symmetry. No secret has a say in an opening, so
    /// the mean stays unbiased.
    pub(super) fn care_for(&self, played: &[Played]) -> Care {
        let openings = played.iter().filter_map(|game| Some(game.rows.first()?.guess));
        let most_openings = (played.len() / 4).clamp(1, MOST_OPENINGS_IN_FULL);
        let has_many = BTreeSet::from_iter(openings).len() > most_openings;
        if has_many && matches!(self.rules.codes, Codes::Words(_)) {
            Care::Rough
        } else {
            Care::Full
        }
    }

    pub fn keep_only(&mut self, numbers: &RangeInclusive<u64>) {
        for games in self.by_player.values_mut() {
            games.retain(|game| numbers.contains(&game.number));
        }
        self.by_player.retain(|_, games| !games.is_empty());
    }

    /// The players whose means over all secrets are exact, since they always answer the same rows
    /// with the same guess.
    pub fn exact_players(
        paths: &[PathBuf],
        plan: &Plan,
        standings: &Standings,
    ) -> Result<BTreeSet<String>, CannotReview> {
        if plan.deals != Deals::AllSecrets {
            return Ok(BTreeSet::new());
        }
        let players = Self::read(paths, plan, standings, None)?.by_player.into_iter();
        Ok(players.filter(|(_, games)| follow_one_tree(games)).map(|(name, _)| name).collect())
    }

    fn rules_of(plan: &Plan) -> Result<Rules, CannotReview> {
        if plan.game.breaker.is_some() || Kind::of(plan.game.name()).is_err() {
            return Err(CannotReview::OtherGame);
        }
        Ok(Rules::read(&*plan.game, &plan.rules)?)
    }

    /// The journals must be of the one tournament that has this plan.
    pub fn read(
        paths: &[PathBuf],
        plan: &Plan,
        standings: &Standings,
        player: Option<&str>,
    ) -> Result<Self, CannotReview> {
        let mut rules = Self::rules_of(plan)?;
        let dealer = plan.dealer()?;
        let mut gathered = Gathered::new();
        for path in paths {
            let mut reader = Reader::open(path)?;
            if reader.header()?.words != rules.words_hash() {
                return Err(CannotReview::OtherWords);
            }
            while let Some(game) = reader.next_game()? {
                if let Some(name) = game.players.first()
                    && player.is_none_or(|player| player == name)
                {
                    let played = played(&game, &rules, &dealer)
                        .ok_or(CannotReview::DamagedGame(game.game))?;
                    // Where journals overlap, the first counts.
                    gathered
                        .entry(name.to_string())
                        .or_default()
                        .entry(game.game)
                        .or_insert(played);
                }
            }
        }
        if let Some(player) = player.filter(|_| gathered.is_empty()) {
            return Err(CannotReview::NoSuchPlayer(player.to_owned()));
        }
        // A dead player's later games count as forfeits, whatever became of them.
        for (name, games) in &mut gathered {
            if let (Some(played), Some(row)) = (standings.dead.get(name), standings.row(name)) {
                let charge = rules.max_guesses + 1;
                let forfeit = |number| (number, Played { number, rows: Vec::new(), charge });
                games.extend((played + 1..=row.games).map(forfeit));
            }
        }
        // A secret that was named need not be an answer.
        let secret = rules.dealt_secret(dealer.deal(0))?;
        rules.widen_for(&[rules.scoring.row(&secret, &secret)]);
        let by_player =
            gathered.into_iter().map(|(name, games)| (name, games.into_values().collect()));
        Ok(Self { rules, by_player: by_player.collect() })
    }
}

fn follow_one_tree(games: &[Played]) -> bool {
    let mut guesses = HashMap::new();
    games.iter().all(|Played { rows, .. }| {
        (0..=rows.len()).all(|turn| {
            let guess = rows.get(turn).map(|row| row.guess);
            *guesses.entry(&rows[..turn]).or_insert(guess) == guess
        })
    })
}

fn played(line: &RawGame, rules: &Rules, dealer: &Dealer) -> Option<Played> {
    let secret = rules.dealt_secret(dealer.deal(line.deal)).ok()?;
    let record: Record<Action> = serde_json::from_str(line.moves.get()).ok()?;
    let mut rows = Vec::new();
    for event in record.events() {
        if let Happening::Played(Action::Guess(guess)) = &event.what {
            rows.push(rules.scoring.row(&secret, &rules.parse(guess).ok()?));
        }
    }
    let is_solved = rows.last().is_some_and(|row| row.solved);
    let charge = if is_solved { rows.len() } else { rules.max_guesses + 1 };
    (rows.len() <= rules.max_guesses).then_some(Played { number: line.game, rows, charge })
}
