//! The order in which tables play their deals, such that more deals change no game's number.

/// A table plays all its deals before the next table begins, so that it can keep its processes.
/// Deals that were added later form a stage of their own, after all the earlier ones.
#[derive(Clone)]
pub struct Stages {
    /// The number of deals up to the end of each stage.
    ends: Vec<u64>,
}

/// One table playing one deal, in every rotation of its seats.
#[derive(Debug, PartialEq)]
pub struct TableDeal {
    pub deal: u64,
    pub table: u64,
    /// How many deals in a row this table has, from this one on.
    pub run: u64,
}

impl Stages {
    pub fn new(earlier_deals: &[u64], deals: u64) -> Self {
        Self { ends: [earlier_deals, &[deals]].concat() }
    }

    pub fn deals(&self) -> u64 {
        self.ends[self.ends.len() - 1]
    }

    /// The table and the deal at this place in the order, if each deal is played by that many `tables`.
    pub fn table_deal(&self, place: u64, tables: u64) -> TableDeal {
        let stage = self.ends.partition_point(|end| end * tables <= place);
        let start = if stage == 0 { 0 } else { self.ends[stage - 1] };
        let length = self.ends[stage] - start;
        let place_in_stage = place - start * tables;
        let deal = start + place_in_stage % length;
        TableDeal { deal, table: place_in_stage / length, run: self.ends[stage] - deal }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn later_deals_come_after_all_the_earlier_ones() {
        let stages = Stages::new(&[2], 5);
        let table_deals = (0..10).map(|place| stages.table_deal(place, 2));
        let order =
            Vec::from_iter(table_deals.map(|table_deal| (table_deal.table, table_deal.deal)));
        assert_eq!(order[..4], [(0, 0), (0, 1), (1, 0), (1, 1)]);
        assert_eq!(order[4..], [(0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4)]);
        assert_eq!(stages.table_deal(5, 2).run, 2);
    }
}
