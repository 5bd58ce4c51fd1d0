//! Connect Four by trying every move to the end. It shares nothing with pegboard.

/// Each column has the seats of its discs, from the bottom.
#[derive(Clone, Default)]
pub struct Grid([Vec<usize>; 7]);

impl Grid {
    pub fn drop(&mut self, seat: usize, column: usize) {
        self.0[column].push(seat);
    }

    pub fn open_columns(&self) -> Vec<usize> {
        (0..7).filter(|&column| self.0[column].len() < 6).collect()
    }

    /// To the mover: 1 for a win, 0 for a draw and -1 for a loss.
    pub fn worth(&mut self, mover: usize) -> i32 {
        let mut best = None;
        for column in self.open_columns() {
            if best != Some(1) {
                best = best.max(Some(self.worth_of_move(mover, column)));
            }
        }
        best.unwrap_or(0)
    }

    pub fn worth_of_move(&mut self, mover: usize, column: usize) -> i32 {
        self.drop(mover, column);
        let worth = if self.tops_a_four(mover, column) { 1 } else { -self.worth(1 - mover) };
        self.0[column].pop();
        worth
    }

    fn tops_a_four(&self, seat: usize, column: usize) -> bool {
        let row = self.0[column].len() - 1;
        let run = |across: isize, up: isize| {
            let is_own = |steps: &isize| {
                let discs = self.0.get(column.wrapping_add_signed(across * steps));
                discs.and_then(|discs| discs.get(row.wrapping_add_signed(up * steps)))
                    == Some(&seat)
            };
            (1..4).take_while(is_own).count()
        };
        let directions = [(1, 0), (0, 1), (1, 1), (1, -1)];
        directions.into_iter().any(|(across, up)| run(across, up) + run(-across, -up) >= 3)
    }
}
