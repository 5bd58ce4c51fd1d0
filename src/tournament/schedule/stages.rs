//! The order in which tables play their deals, such that neither more deals nor more tables change
//! any game's number.

/// How far a tournament went, before it got more deals.
#[derive(Clone, Copy, PartialEq)]
pub struct Stage {
    pub deals: u64,
    /// Only in a league of pairs does the number of tables ever change, so in any other it is `None`.
    pub tables: Option<u64>,
}

/// A table plays all its deals before the next table begins, so that it can keep its processes.
/// Deals that were added later come after all the earlier ones, and then come the tables that were added.
#[derive(Clone)]
pub struct Stages(Vec<Stage>);

/// One table playing one deal, in every rotation of its seats.
#[derive(Debug, PartialEq)]
pub struct TableDeal {
    pub deal: u64,
    pub table: u64,
    /// How many deals in a row this table has, from this one on.
    pub run: u64,
}

impl Stages {
    pub fn new(earlier: &[Stage], deals: u64) -> Self {
        Self([earlier, &[Stage { deals, tables: None }]].concat())
    }

    pub fn deals(&self) -> u64 {
        self.0[self.0.len() - 1].deals
    }

    /// The table and the deal at this place in the order, if there are now that many `tables`.
    pub fn table_deal(&self, place: u64, tables: u64) -> TableDeal {
        let size = |stage: &Stage| (stage.tables.unwrap_or(tables), stage.deals);
        let index = self.0.partition_point(|stage| size(stage).0 * stage.deals <= place);
        let (old_tables, old_deals) = self.0[..index].last().map_or((0, 0), size);
        let deals = self.0[index].deals;
        let (table, deal) = if place < old_tables * deals {
            let (place, new_deals) = (place - old_tables * old_deals, deals - old_deals);
            (place / new_deals, old_deals + place % new_deals)
        } else {
            (place / deals, place % deals)
        };
        TableDeal { deal, table, run: deals - deal }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(stages: &Stages, tables: u64) -> Vec<(u64, u64)> {
        let all = (0..tables * stages.deals()).map(|place| stages.table_deal(place, tables));
        all.map(|table_deal| (table_deal.table, table_deal.deal)).collect()
    }

    #[test]
    fn later_deals_come_after_all_the_earlier_ones() {
        let stages = Stages::new(&[Stage { deals: 2, tables: None }], 5);
        let order = order(&stages, 2);
        assert_eq!(order[..4], [(0, 0), (0, 1), (1, 0), (1, 1)]);
        assert_eq!(order[4..], [(0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4)]);
        assert_eq!(stages.table_deal(5, 2).run, 2);
    }

    #[test]
    fn later_tables_come_after_all_the_earlier_ones() {
        let earlier = [Stage { deals: 1, tables: Some(2) }];
        let order = order(&Stages::new(&earlier, 2), 3);
        assert_eq!(order, [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (2, 1)]);
    }
}
