//! Chooses the games that a report can show, from journals of any size.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use super::Replay;
use super::journal::{replays, still_counts};
use crate::base::files::shown;
use crate::config::Shard;
use crate::front::review::Reviews;
use crate::games::replay::Moves;
use crate::games::{Contest, Ruleset};
use crate::referee::{Points, Seat};
use crate::tournament::Results;
use crate::tournament::journal::{BadJournal, Outcome, RawGame, Reader};

/// The most games that are chosen for each reason.
const MAX_GAMES: usize = 200;
/// A game with a longer record than this is left to `pegboard replay`.
const MAX_RECORD_BYTES: usize = 256 << 10;
/// So is a program's game whose texts and pictures take more than this.
const MAX_STORY_BYTES: usize = 1 << 20;

/// Why a game was chosen. The weightiest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    /// A player's first fault of some kind.
    Fault,
    /// The worst game of the player in this seat.
    Worst(Seat),
    LaterFault,
    /// It has one of a player's costliest positions.
    Costly,
    Sample,
}

pub struct Selection {
    /// Those with the weightiest reasons first. No game is here twice.
    pub games: Vec<(Replay, Vec<Reason>)>,
    /// Whether it has every game that the journals have.
    pub is_whole: bool,
    /// Whether some games were not to be shown.
    pub is_withheld: bool,
    /// Those that the journals are, if they are not of the whole tournament.
    pub shards: Vec<Shard>,
    pub ruleset: Arc<dyn Ruleset>,
}

/// A game's number and players, which tell it from every other.
type Identity = (u64, Vec<String>);

fn identity(line: &RawGame) -> Identity {
    (line.game, line.players.clone())
}

/// The game's number and the player's name for each game that a card links to, and why it does.
type Wanted<'a> = HashMap<(u64, &'a str), Reason>;

fn wanted<'a>(
    Results { standings, notes, .. }: &'a Results,
    reviews: Option<&'a Reviews>,
) -> Wanted<'a> {
    let mut costly = Vec::new();
    for player in reviews.iter().flat_map(|reviews| &reviews.players) {
        let slips = player.costliest.iter().enumerate();
        costly.extend(slips.map(|(nth, slip)| (nth, slip.telling.game, player.name.as_str())));
    }
    let mut later = Vec::new();
    for (name, notes) in notes {
        let games = notes.faulty_games.iter().enumerate().skip(1).take(MAX_GAMES);
        later.extend(games.map(|(nth, &game)| (nth, game, name.as_str())));
    }
    // Everybody's second fault comes before anybody's third.
    let mut wanted = Wanted::new();
    for (mut games, reason) in [(costly, Reason::Costly), (later, Reason::LaterFault)] {
        games.sort_unstable();
        wanted.extend(games.iter().take(MAX_GAMES).map(|&(_, game, name)| ((game, name), reason)));
    }
    for first in standings.first_faults.iter().take(MAX_GAMES) {
        wanted.insert((first.game, &first.name), Reason::Fault);
    }
    wanted
}

/// The best games so far for each reason.
struct Picks<'a> {
    contest: &'a Contest,
    wanted: &'a Wanted<'a>,
    linked: BTreeMap<(Identity, Reason), RawGame>,
    /// Each player's worst game, and its seat in that game.
    worst: BTreeMap<String, (Seat, RawGame)>,
    /// The games with the lowest hashes, so that the journal's order does not matter.
    sample: BTreeMap<[u8; 32], RawGame>,
    has_left_out: bool,
}

impl Selection {
    /// `number_of` gives the number that a game has in the `results`, unless it is not to be shown.
    pub fn new(
        paths: &[PathBuf],
        results: &Results,
        reviews: Option<&Reviews>,
        number_of: impl Fn(&RawGame) -> Option<u64>,
    ) -> anyhow::Result<Self> {
        let wanted = wanted(results, reviews);

        // The journals are of one tournament, so the first header serves for all.
        let header = Reader::open(paths.first().ok_or(BadJournal::NoneNamed)?)?.header()?;
        let mut picks = Picks::new(header.contest(), &wanted);
        let mut is_withheld = false;
        let mut shards = Vec::new();
        for path in paths {
            let mut reader = Reader::open(path)?;
            let plan = reader.header()?.plan;
            shards.extend(plan.shard.or(plan.share).filter(|shard| !shards.contains(shard)));
            while let Some(game) = reader.next_game()? {
                match number_of(&game) {
                    _ if !still_counts(&results.standings, &game) => {}
                    Some(number) => picks.offer(&RawGame { game: number, ..game }),
                    None => is_withheld = true,
                }
            }
        }

        let name = match paths {
            [only] => shown(only),
            _ => "a journal".to_owned(),
        };
        let (lines, reasons): (Vec<_>, Vec<_>) = picks.distinct_games().into_iter().unzip();
        let (replays, ruleset) = replays(name, &header, &lines)?;
        Ok(Self {
            games: replays.into_iter().zip(reasons).collect(),
            is_whole: !picks.has_left_out && !is_withheld,
            is_withheld,
            shards: if results.standings.complete { Vec::new() } else { shards },
            ruleset,
        })
    }
}

impl<'a> Picks<'a> {
    fn new(contest: &'a Contest, wanted: &'a Wanted<'a>) -> Self {
        Self {
            contest,
            wanted,
            linked: BTreeMap::new(),
            worst: BTreeMap::new(),
            sample: BTreeMap::new(),
            has_left_out: false,
        }
    }

    fn offer(&mut self, line: &RawGame) {
        let Moves { record, story } = line.as_moves();
        if record.len() > MAX_RECORD_BYTES || story.map_or(0, str::len) > MAX_STORY_BYTES {
            self.has_left_out = true;
            return;
        }
        for (seat, name) in line.players.iter().enumerate() {
            if let Some(&reason) = self.wanted.get(&(line.game, name)) {
                self.linked.insert((identity(line), reason), line.clone());
            }
            self.offer_as_worst(line, seat, name);
        }
        self.offer_as_sample(line);
    }

    fn offer_as_worst(&mut self, line: &RawGame, seat: Seat, name: &str) {
        let is_worse = match self.worst.get(name) {
            Some((old_seat, old_line)) => {
                badness(line, seat, self.contest) > badness(old_line, *old_seat, self.contest)
            }
            None => true,
        };
        if is_worse {
            self.worst.insert(name.to_owned(), (seat, line.clone()));
        }
        if self.worst.len() > MAX_GAMES {
            self.worst.pop_last();
        }
    }

    fn offer_as_sample(&mut self, line: &RawGame) {
        let hash = Sha256::new()
            .chain_update(line.game.to_le_bytes())
            .chain_update(line.players.join("\n"));
        self.sample.insert(hash.finalize().into(), line.clone());
        if self.sample.len() > MAX_GAMES {
            self.sample.pop_last();
            self.has_left_out = true;
        }
    }

    /// A game comes once for each reason that it has.
    fn lines(&self) -> impl Iterator<Item = (&RawGame, Reason)> {
        let linked = self.linked.iter().map(|((_, reason), line)| (line, *reason));
        let worst = self.worst.values().map(|(seat, line)| (line, Reason::Worst(*seat)));
        let sample = self.sample.values().map(|line| (line, Reason::Sample));
        linked.chain(worst).chain(sample)
    }

    /// Each game once with all its reasons, in the order of [`Selection::games`].
    fn distinct_games(&self) -> Vec<(&RawGame, Vec<Reason>)> {
        let mut by_identity = BTreeMap::new();
        for (line, reason) in self.lines() {
            let (_, reasons) = by_identity.entry(identity(line)).or_insert((line, Vec::new()));
            reasons.push(reason);
            reasons.sort();
        }
        let mut games: Vec<_> = by_identity.into_values().collect();
        games.sort_by_key(|(_, reasons)| reasons[0]);
        games
    }
}

/// How badly a game went for a seat. A rank that is shared is worse than one that is not. Of two
/// games that went equally, the earlier counts as worse.
fn badness(line: &RawGame, seat: Seat, contest: &Contest) -> (Option<Points>, usize, Reverse<u64>) {
    let badness = line.attainment(contest, seat).and_then(|attained| {
        if contest.is_ranked_by_wins() {
            return Some(i32::from(attained.ranks_above).into());
        }
        attained.score.map(|score| -contest.better().merit(score))
    });
    let sharers = match &line.outcome {
        Outcome::Ranked(ranks) => {
            ranks.iter().find(|rank| rank.contains(&seat)).map_or(0, Vec::len)
        }
        _ => 0,
    };
    (badness, sharers, Reverse(line.game))
}
