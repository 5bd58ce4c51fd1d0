//! What a tournament is: all that decides its result, apart from the players' answers.
//!
//! A journal's header stores a plan, so its fields are a stored format.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::entrant::Entrant;
use super::schedule::{
    EntrantId, Fixture, Gauntlet, Lane, Stage, Stages, TableLeague, pairs_among,
};
use crate::base::{GameNumbers, Key, is_zero};
use crate::config::values::DEFAULT_GAMES;
use crate::config::{
    Clock, FaultLimit, Format, MAX_DEALS, OpenGame, RunDescription, RunSettings, Shard, Terms,
};
use crate::games::{AnyGame, BadSetting, Better, Contest, Dealer, Deals, Settings};
use crate::referee::Ranks;

const MAX_SCHEDULED_GAMES: u64 = 100_000_000;
/// Fitting the ratings takes time that grows with the cube of this.
const MAX_RATED_PLAYERS: usize = 1000;
const TIE_DEALS: u64 = 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    #[serde(flatten)]
    pub game: AnyGame,
    pub seed: String,
    pub format: Format,
    pub deals: Deals,
    /// How far it went before each time that it got more deals. A journal keeps them as amendments.
    #[serde(skip)]
    pub earlier_stages: Vec<Stage>,
    /// In a knockout, how many more deals a tied duel gets. A journal that does not say has none.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub tie_deals: u64,
    pub shard: Option<Shard>,
    /// Its entrants are only this share of a larger tournament's, and each plays every deal.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub share: Option<Shard>,
    /// If it is given, no other games are played, or missed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only: Option<GameNumbers>,
    #[serde(flatten)]
    pub terms: Terms,
    /// The foreign entrants are sandboxed, whatever the terms say of the others.
    #[serde(default, rename = "class_sandbox", skip_serializing_if = "std::ops::Not::not")]
    pub confines_foreign: bool,
    #[serde(flatten)]
    pub penalty: Penalty,
    pub rules: Settings,
    /// In sign-up order, but with the missing ones last.
    pub entrants: Vec<Entrant>,
}

/// What a player's faults cost it, beyond the games in which it makes them.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredPenalty", into = "StoredPenalty")]
pub enum Penalty {
    /// It is disqualified when it reaches the limit, or shows that it cannot play at all.
    Disqualification(Option<FaultLimit>),
    /// Nobody is disqualified. A dead bot plays no more, and its other games count as forfeits.
    /// So every player has a result on every deal.
    Forfeits,
}

#[derive(Serialize, Deserialize)]
struct StoredPenalty {
    max_faults: Option<FaultLimit>,
    #[serde(default, rename = "graded", skip_serializing_if = "std::ops::Not::not")]
    is_forfeits: bool,
}

impl From<StoredPenalty> for Penalty {
    fn from(StoredPenalty { max_faults, is_forfeits }: StoredPenalty) -> Self {
        if is_forfeits { Self::Forfeits } else { Self::Disqualification(max_faults) }
    }
}

impl From<Penalty> for StoredPenalty {
    fn from(penalty: Penalty) -> Self {
        match penalty {
            Penalty::Disqualification(max_faults) => Self { max_faults, is_forfeits: false },
            Penalty::Forfeits => Self { max_faults: None, is_forfeits: true },
        }
    }
}

/// All that the schedule and the standings need to know about the game.
#[derive(Clone)]
pub struct Dimensions {
    pub contest: Contest,
    /// The deals of a league, or of one round of a knockout.
    pub deals: u64,
}

impl Plan {
    /// Nothing is checked yet but the game's role and the keys of its rules.
    pub fn new(
        description: &RunDescription,
        opened: &OpenGame,
        seed: String,
        entrants: Vec<Entrant>,
    ) -> anyhow::Result<Self> {
        let RunSettings { players, roles, dealing, terms, scheduling, .. } = &description.settings;
        let usual_format =
            if players.baseline.is_empty() { Format::League } else { Format::Gauntlet };
        let format = scheduling.format.unwrap_or(usual_format);
        let game = roles.cast(opened.game.clone())?;
        let usual_deals =
            if scheduling.watch && scheduling.only.is_none() { 1 } else { DEFAULT_GAMES };
        let has_foreign = entrants.iter().any(|entrant| entrant.is_foreign);
        // A bot that met every secret in one process could rule out those that it had seen.
        let fresh = terms.fresh || (has_foreign && dealing.all_secrets);
        let mut plan = Self {
            terms: Terms { fresh, ..terms.spelt_out(&game) },
            confines_foreign: has_foreign && !terms.no_sandbox,
            share: None,
            game,
            seed,
            format,
            deals: dealing.deals().unwrap_or(Deals::Games(usual_deals)),
            earlier_stages: Vec::new(),
            tie_deals: if format == Format::Knockout { TIE_DEALS } else { 0 },
            shard: scheduling.shard,
            only: scheduling.only.clone(),
            penalty: Penalty::Disqualification(scheduling.max_faults.0),
            rules: opened.settings(&description.rules)?,
            entrants,
        };
        // A game time of its own decides an entrant's move time too, unless one has been given.
        for Entrant { thinking, .. } in &mut plan.entrants {
            if thinking.game_time.is_some() {
                thinking.move_time = thinking.or(terms.clock.thinking).spelt_out().move_time;
            }
        }
        for setting in plan.game.settings() {
            if plan.format != Format::Knockout && !plan.rules.has(&setting.key) {
                plan.rules.set(&setting.key, setting.league_default.into());
            }
        }
        // Where each plays alone, a game's number is its deal's, however many deals there are.
        if let Some(last) = plan.only.as_ref().map(GameNumbers::last)
            && dealing.deals().is_none()
            && plan.game.contest(&plan.rules)?.seats() == 1
        {
            plan.deals = Deals::Games(last.clamp(DEFAULT_GAMES, MAX_DEALS));
        }
        Ok(plan)
    }

    /// Fails unless the rules are good, and the game can be dealt as the plan says.
    pub fn dealer(&self) -> Result<Dealer, BadSetting> {
        let ruleset = self.game.ruleset(&self.rules)?;
        Dealer::new(ruleset, self.deals.clone(), Key::from_seed(&self.seed))?
            .with_opening(self.opening())
    }

    pub fn has_sandbox(&self) -> bool {
        self.terms.sandbox || self.confines_foreign
    }

    pub fn confines(&self, entrant: &Entrant) -> bool {
        self.terms.sandbox || (self.confines_foreign && entrant.is_foreign)
    }

    pub fn clock_of(&self, entrant: &Entrant) -> Clock {
        Clock { thinking: entrant.thinking.or(self.terms.clock.thinking), ..self.terms.clock }
    }

    /// How many random moves begin each deal.
    pub fn opening(&self) -> u32 {
        self.terms.opening.unwrap_or(0)
    }

    /// How far it goes now. `None` if it is dealt by its secrets.
    pub(super) fn stage(&self) -> Option<Stage> {
        let Deals::Games(deals) = self.deals else { return None };
        let tables = self.is_league_of_pairs().then(|| pairs_among(self.players().len()));
        Some(Stage { deals, tables })
    }

    /// Whether every two players meet by themselves. One more then changes none of their games.
    pub(super) fn is_league_of_pairs(&self) -> bool {
        let contest = self.game.contest(&self.rules);
        self.format == Format::League && contest.is_ok_and(|contest| contest.seats() == 2)
    }

    /// Raises the number of deals, and says whether it could. A knockout's later rounds and a
    /// shard's share would not keep their deals.
    pub fn extend_to(&mut self, deals: u64) -> bool {
        let Some(earlier) = self.stage() else { return false };
        let can_extend =
            deals > earlier.deals && self.format != Format::Knockout && self.shard.is_none();
        if can_extend {
            self.earlier_stages.push(earlier);
            self.deals = Deals::Games(deals);
        }
        can_extend
    }

    /// Fails unless the entrants can be scheduled. If the plan plays all secrets and `secrets` does
    /// not say how many there are, the rules are built to count them.
    pub fn dimensions(&self, secrets: Option<u64>) -> Result<Dimensions, BadSetting> {
        let deals = match (&self.deals, secrets) {
            (Deals::Games(count), _) => *count,
            (Deals::Secret(_), _) => 1,
            (Deals::AllSecrets, Some(count)) => count,
            (Deals::AllSecrets, None) => {
                self.game.ruleset(&self.rules)?.vocabulary().secret_count()?.into()
            }
        };
        let dimensions = Dimensions { contest: self.game.contest(&self.rules)?, deals };
        self.check_schedule(&dimensions)?;
        Ok(dimensions)
    }

    fn check_schedule(&self, dimensions: &Dimensions) -> Result<(), BadSetting> {
        let deals = dimensions.deals;
        if !(1..=MAX_DEALS).contains(&deals) {
            let problem = format!("`games` is {deals}; choose from 1 to {MAX_DEALS}");
            return Err(BadSetting::new("games", problem));
        }
        match self.format {
            Format::League | Format::Gauntlet => self.check_league(dimensions),
            Format::Knockout if self.shard.is_some() => {
                let problem = "a knockout cannot be shared out, as each round waits for the last; \
                               leave out `shard`";
                Err(BadSetting::together(&["shard", "format"], problem))
            }
            Format::Knockout if self.only.is_some() => {
                let problem = "a knockout's tables depend on its earlier games, so leave out \
                               `only`; --trace keeps what each player reads";
                Err(BadSetting::together(&["only", "format"], problem))
            }
            Format::Knockout => Ok(()),
        }
    }

    fn check_players(&self, contest: &Contest) -> Result<(), String> {
        let (game, players, seats) = (&self.game, self.players().len(), contest.seats());
        if self.has_opponents(contest) {
            match self.baselines().len() {
                0 => Err(format!(
                    "a {game} gauntlet needs an opponent; name one with --baseline, or give a [[player]] \
                     `baseline = true`"
                )),
                all if all == self.entrants.len() => {
                    Err(format!("a {game} gauntlet needs a player that is not a baseline; add one"))
                }
                _ => Ok(()),
            }
        } else if seats > 1 && players < seats {
            let allows_fewer = (2..=players).any(|size| contest.sizes().has(size));
            let or = if allows_fewer { ", or set --seats lower" } else { "" };
            Err(format!(
                "this {game} league seats {seats} at a table, but has {players} in all; add players{or}"
            ))
        } else if seats > 1 && players > MAX_RATED_PLAYERS {
            Err(format!(
                "a {game} league takes at most {MAX_RATED_PLAYERS} players; split it, or play a knockout"
            ))
        } else {
            Ok(())
        }
    }

    fn check_league(&self, dimensions: &Dimensions) -> Result<(), BadSetting> {
        self.check_players(&dimensions.contest)
            .map_err(|problem| BadSetting::together(&[], problem))?;
        let pairs = pairs_among(self.players().len());
        if self.earlier_stages.iter().any(|stage| stage.tables.is_some_and(|tables| tables > pairs))
        {
            return Err(BadSetting::together(&[], "a player has left a league of pairs"));
        }
        let lanes = self.league_lanes(dimensions);
        let last_game = lanes.first().map_or(0, Lane::game_count);
        if let Some(wanted) = self.only.as_ref().map(GameNumbers::last)
            && wanted > last_game
        {
            let problem = format!(
                "there is no game {wanted}, as the last is {last_game}; give the same `games` as \
                 the run that had it"
            );
            return Err(BadSetting::together(&["only", "games"], problem));
        }
        let games: u64 = lanes.iter().map(Lane::game_count).sum();
        if games > MAX_SCHEDULED_GAMES {
            let problem = format!(
                "that makes {games} games, and the limit is {MAX_SCHEDULED_GAMES}; lower `games`"
            );
            return Err(BadSetting::new("games", problem));
        }
        Ok(())
    }

    /// Whether it is a gauntlet at tables. Its baselines are then only opponents, and have no rows.
    pub fn has_opponents(&self, contest: &Contest) -> bool {
        self.format == Format::Gauntlet && matches!(contest, Contest::Table { .. })
    }

    /// The names of those baselines.
    pub fn opponents(&self) -> Vec<&str> {
        let has_any =
            self.game.contest(&self.rules).is_ok_and(|contest| self.has_opponents(&contest));
        let opponents = self.entrants.iter().filter(|entrant| has_any && entrant.is_baseline);
        opponents.map(|entrant| entrant.name.as_str()).collect()
    }

    /// Where scores count, beating a baseline means scoring more than it would in one's place, and
    /// not more than it does at the same table. So a copy of it plays the gauntlet too.
    pub fn add_yardstick(&mut self, baseline: &str) {
        let is_needed = self
            .game
            .contest(&self.rules)
            .is_ok_and(|contest| self.has_opponents(&contest) && !contest.is_ranked_by_wins());
        let original = self.entrants.iter().find(|entrant| entrant.name == baseline);
        if let Some(original) =
            original.filter(|_| is_needed && self.yardstick(baseline) == baseline)
        {
            self.entrants.push(Entrant {
                name: format!("{baseline} itself"),
                copy_of: Some(baseline.to_owned()),
                is_baseline: false,
                ..original.clone()
            });
        }
    }

    /// The name of the row that shows how well a baseline does.
    pub fn yardstick<'a>(&'a self, baseline: &'a str) -> &'a str {
        let copy =
            self.entrants.iter().find(|entrant| entrant.copy_of.as_deref() == Some(baseline));
        copy.map_or(baseline, |copy| &copy.name)
    }

    /// The deal that a game gets. Each set of deals has [`MAX_DEALS`] of its own.
    pub(super) fn deal_of(&self, fixture: &Fixture) -> u64 {
        let deal_set =
            fixture.players.iter().filter_map(|&entrant| self.entrants[entrant].deal_set);
        fixture.deal + u64::from(deal_set.max().unwrap_or(0)) * MAX_DEALS
    }

    /// See [`Contest::better`].
    pub fn better_mean(&self) -> Better {
        self.game.contest(&self.rules).map_or(Better::Higher, |contest| contest.better())
    }

    /// Whether `only` can single some of its games out.
    pub fn can_play_games_apart(&self) -> bool {
        self.format != Format::Knockout && self.penalty != Penalty::Forfeits
    }

    /// The entrants that are not missing. They have the same numbers here as among all.
    pub fn players(&self) -> &[Entrant] {
        &self.entrants[..self.entrants.partition_point(|entrant| !entrant.is_missing())]
    }

    pub fn put_missing_last(&mut self) {
        self.entrants.sort_by_key(Entrant::is_missing);
    }

    pub fn baselines(&self) -> Vec<EntrantId> {
        (0..self.players().len()).filter(|&entrant| self.entrants[entrant].is_baseline).collect()
    }

    pub(super) fn league_lanes(&self, dimensions: &Dimensions) -> Vec<Lane> {
        let entrants = self.players().len();
        let deals = dimensions.deals;
        let stages = Stages::new(&self.earlier_stages, deals);
        match dimensions.contest {
            Contest::Alone { .. } => {
                (0..entrants).map(|entrant| Lane::Alone { entrant, deals: 0..deals }).collect()
            }
            Contest::Table { seats, .. } if self.format == Format::Gauntlet => {
                let gauntlet = Arc::new(Gauntlet { baselines: self.baselines(), seats, stages });
                let runners = (0..entrants).filter(|&entrant| !self.entrants[entrant].is_baseline);
                runners.map(|entrant| Lane::Gauntlet(entrant, Arc::clone(&gauntlet))).collect()
            }
            Contest::Table { seats, .. } => {
                let league = TableLeague::new(entrants, seats, stages, Key::from_seed(&self.seed));
                vec![Lane::League(league)]
            }
        }
    }

    /// The same ranks by name, each sorted by code point.
    pub(super) fn names(&self, ranks: &Ranks) -> Vec<Vec<String>> {
        let mut named_ranks = Vec::new();
        for rank in ranks {
            let mut names: Vec<String> =
                rank.iter().map(|&entrant| self.entrants[entrant].name.clone()).collect();
            names.sort_unstable();
            named_ranks.push(names);
        }
        named_ranks
    }
}
