//! The knockout administrator: cuts the field into tables, and decides who goes on.
//!
//! It knows no game and no player. It needs only the sizes that a table may have, and somebody to
//! play each round.

use super::lane::EntrantId;
use crate::games::Sizes;
use crate::referee::Ranks;

/// Whether every table is a duel. Such a knockout has rules of its own.
pub fn is_duelling(sizes: &Sizes) -> bool {
    sizes.largest() == 2
}

/// How many of each table's ranks go on, ties included, in a round with tables of these sizes.
pub fn advancing_ranks(mut sizes: impl Iterator<Item = usize>) -> usize {
    if sizes.all(|size| size <= 2) { 1 } else { 2 }
}

/// Returns the final ranking, or `None` if a round could not be finished.
///
/// `play_round` gets the tables, and gives each one's ranks, with the cheaters left out. A table of
/// one is a bye.
pub fn administer(
    entrants: usize,
    sizes: &Sizes,
    mut play_round: impl FnMut(&[&[EntrantId]]) -> Option<Vec<Ranks>>,
) -> Option<Ranks> {
    let mut field: Vec<EntrantId> = (0..entrants).collect();
    let mut have_had_byes = Vec::new();
    while field.len() >= sizes.smallest() {
        let seating = Seating::new(field.len(), sizes);
        let is_first_bye = seating.byes > 0 && have_had_byes.is_empty();
        give_byes(&mut field, seating.byes, &mut have_had_byes);
        let mut results = play_round(&seating.tables(&field))?;
        if sizes.has(field.len()) {
            return results.pop();
        }
        let previous_size = field.len();
        let advancing = advancing_ranks(seating.tables.iter().copied());
        field.clear();
        for ranks in results {
            field.extend(ranks.into_iter().take(advancing).flatten());
        }
        field.sort_unstable();
        // A player with a bye in the first round has yet to play, so it cannot be a winner.
        let has_untried_player = is_first_bye && previous_size == entrants;
        if field.len() == previous_size && !has_untried_player {
            break;
        }
    }
    // Too few are left for a game, or the last round eliminated nobody: they win jointly.
    Some(if field.is_empty() { Vec::new() } else { vec![field] })
}

/// Moves the last `count` players that have had no bye to the end of the field. If too few are left
/// without one, the last players have another.
fn give_byes(field: &mut Vec<EntrantId>, count: usize, have_had_byes: &mut Vec<EntrantId>) {
    for given in 0..count {
        let others = &field[..field.len() - given];
        if let Some(place) = others.iter().rposition(|player| !have_had_byes.contains(player)) {
            let player = field.remove(place);
            field.push(player);
            have_had_byes.push(player);
        }
    }
}

/// The sizes of one round's tables, and how many players no table has room for.
struct Seating {
    tables: Vec<usize>,
    byes: usize,
}

impl Seating {
    /// It seats as many as it can. Each table is the largest that leaves whole tables after it.
    fn new(players: usize, sizes: &Sizes) -> Self {
        // For each number of players, the first of the tables that seat exactly that many.
        let mut first_table: Vec<Option<usize>> = vec![None; players + 1];
        for count in 1..=players {
            let fits = |&size: &usize| {
                size == count || (size < count && first_table[count - size].is_some())
            };
            first_table[count] = sizes.all().iter().copied().rfind(fits);
        }
        let seated = first_table.iter().rposition(Option::is_some).unwrap_or(0);
        let mut tables = Vec::new();
        let mut left = seated;
        while let Some(size) = first_table[left] {
            tables.push(size);
            left -= size;
        }
        Self { tables, byes: players - seated }
    }

    /// Each bye is a table of its own, at the end.
    fn tables<'a>(&self, mut field: &'a [EntrantId]) -> Vec<&'a [EntrantId]> {
        let mut tables = Vec::new();
        for &size in &self.tables {
            let (table, rest) = field.split_at(size);
            tables.push(table);
            field = rest;
        }
        tables.extend(field.chunks(1));
        tables
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(players: usize, allowed: impl Into<Sizes>) -> Vec<usize> {
        let field = Vec::from_iter(0..players);
        let tables = Seating::new(players, &allowed.into()).tables(&field);
        tables.iter().map(|table| table.len()).collect()
    }

    #[test]
    fn no_table_is_too_small() {
        let tsuro = [5, 6, 7, 8, 9, 11, 12].map(|players| sizes(players, 3..=5));
        assert_eq!(tsuro, [&[5][..], &[3, 3], &[4, 3], &[5, 3], &[5, 4], &[5, 3, 3], &[5, 4, 3]]);
        assert_eq!([sizes(5, 2..=4), sizes(6, 2..=5)], [[3, 2], [4, 2]]);
    }

    #[test]
    fn those_whom_no_allowed_size_can_seat_have_byes() {
        assert_eq!([sizes(5, 3..=4), sizes(6, 3..=4)], [[4, 1], [3, 3]]);
        assert_eq!([sizes(6, 4..=4), sizes(7, Sizes::new(2, [4]))], [[4, 1, 1], [4, 2, 1]]);

        let mut rounds = Vec::new();
        let oldest_first = |table: &&[usize]| table.iter().map(|&player| vec![player]).collect();
        let ranking = administer(10, &Sizes::new(4, []), |tables| {
            rounds.push(format!("{tables:?}"));
            Some(tables.iter().map(oldest_first).collect())
        });
        assert_eq!(rounds[0], "[[0, 1, 2, 3], [4, 5, 6, 7], [9], [8]]");
        assert_eq!(rounds[1..], ["[[0, 1, 8, 9], [5], [4]]", "[[0, 1, 4, 5]]"]);
        assert_eq!(ranking.unwrap(), [[0], [1], [4], [5]]);
    }

    #[test]
    fn the_top_two_ranks_go_on_in_sign_up_order() {
        let mut rounds = Vec::new();
        let youngest_first =
            |table: &&[usize]| table.iter().rev().map(|&player| vec![player]).collect();
        let ranking = administer(8, &(3..=5).into(), |tables| {
            rounds.push(tables.concat());
            Some(tables.iter().map(youngest_first).collect())
        });
        assert_eq!(rounds[1], [3, 4, 6, 7]);
        assert_eq!(ranking.unwrap(), [[7], [6], [4], [3]]);
    }

    #[test]
    fn in_duels_only_the_winner_goes_on_and_an_odd_player_out_has_a_bye() {
        let mut rounds = Vec::new();
        let oldest_first = |table: &&[usize]| table.iter().map(|&player| vec![player]).collect();
        let ranking = administer(5, &(2..=2).into(), |tables| {
            rounds.push(format!("{tables:?}"));
            Some(tables.iter().map(oldest_first).collect())
        });
        assert_eq!(rounds, ["[[0, 1], [2, 3], [4]]", "[[0, 4], [2]]", "[[0, 2]]"]);
        assert_eq!(ranking.unwrap(), [[0], [2]]);
    }

    #[test]
    fn a_round_of_pairs_eliminates_the_losers_though_larger_tables_are_allowed() {
        let in_order = |table: &&[EntrantId]| table.iter().map(|&player| vec![player]).collect();
        let ranks =
            administer(4, &(2..=3).into(), |tables| Some(tables.iter().map(in_order).collect()));
        assert_eq!(ranks, Some(vec![vec![0], vec![2]]));
    }

    #[test]
    fn a_field_that_is_too_small_or_does_not_shrink_wins_jointly() {
        let all_tie =
            |tables: &[&[usize]]| Some(tables.iter().map(|table| vec![table.to_vec()]).collect());
        assert_eq!(administer(6, &(3..=5).into(), all_tie).unwrap(), [[0, 1, 2, 3, 4, 5]]);
        assert_eq!(administer(2, &(3..=5).into(), |_| None).unwrap(), [[0, 1]]);
        assert_eq!(administer(6, &(3..=5).into(), |_| Some(vec![vec![]; 2])), Some(vec![]));
    }
}
