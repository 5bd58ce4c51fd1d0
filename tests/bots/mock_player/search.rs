//! Connect Four and a plain search with no chance in it, which share no code with the referee.

const COLUMNS: usize = 7;
const ROWS: usize = 6;
/// From the middle outward.
const ORDER: [usize; COLUMNS] = [3, 2, 4, 1, 5, 0, 6];
const WON: i32 = 1000;

/// Each column has a bit for each row, and a spare one on top.
#[derive(Clone, Copy, Default)]
pub struct Position {
    discs: [u64; 2],
    heights: [usize; COLUMNS],
    moves: usize,
}

impl Position {
    pub fn mover(self) -> usize {
        self.moves % 2
    }

    pub fn after(mut self, column: usize) -> Self {
        self.discs[self.mover()] |= 1 << (column * (ROWS + 1) + self.heights[column]);
        self.heights[column] += 1;
        self.moves += 1;
        self
    }

    /// Whether the last move has made four in a row.
    pub fn is_won(self) -> bool {
        let discs = self.discs[1 - self.mover()];
        [1, ROWS, ROWS + 1, ROWS + 2].into_iter().any(|step| {
            let pairs = discs & (discs >> step);
            pairs & (pairs >> (2 * step)) != 0
        })
    }

    pub fn is_over(self) -> bool {
        self.is_won() || self.moves == COLUMNS * ROWS
    }

    fn open_columns(self) -> impl Iterator<Item = usize> {
        ORDER.into_iter().filter(move |&column| self.heights[column] < ROWS)
    }

    pub fn best_column(self, depth: u32) -> usize {
        let loss = |&column: &usize| self.after(column).worth(depth - 1, -2 * WON, 2 * WON);
        self.open_columns().min_by_key(loss).expect("the game is not over")
    }

    /// To the mover, by alpha-beta.
    fn worth(self, depth: u32, mut alpha: i32, beta: i32) -> i32 {
        if self.is_won() {
            return -WON - depth as i32;
        }
        if depth == 0 || self.is_over() {
            return 0;
        }
        for column in self.open_columns() {
            alpha = alpha.max(-self.after(column).worth(depth - 1, -beta, -alpha));
            if alpha >= beta {
                break;
            }
        }
        alpha
    }
}
