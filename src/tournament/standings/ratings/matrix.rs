//! The little linear algebra that the ratings need.

/// How many rows are worked on at a time. They should fit in a core's cache together.
const BLOCK_ROWS: usize = 16;
/// [`Matrix::roughly_solve`] stops once what it fails to explain has shrunk by this factor.
const ROUGHNESS: f64 = 1e-4;

/// A square matrix, by rows.
pub struct Matrix(Vec<Vec<f64>>);

/// Adds `factor` times `source` to `target`.
fn add_scaled(target: &mut [f64], source: &[f64], factor: f64) {
    if factor == 0.0 {
        return;
    }
    for (target, source) in target.iter_mut().zip(source) {
        *target += factor * source;
    }
}

/// Adds each of `sources` times its factor. Four at a time, `target` is read and written less often.
fn add_all_scaled(target: &mut [f64], sources: &[Vec<f64>], factors: &[f64]) {
    let (fours, rest) = sources.as_chunks();
    for ([a, b, c, d], factors) in fours.iter().zip(factors.chunks(4)) {
        let columns = a.iter().zip(b).zip(c.iter().zip(d));
        for (target, ((a, b), (c, d))) in target.iter_mut().zip(columns) {
            *target += (factors[0] * a + factors[1] * b) + (factors[2] * c + factors[3] * d);
        }
    }
    for (source, &factor) in rest.iter().zip(&factors[4 * fours.len()..]) {
        add_scaled(target, source, factor);
    }
}

pub fn dot_product(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}

impl Matrix {
    pub fn filled(size: usize, value: f64) -> Self {
        Self(vec![vec![value; size]; size])
    }

    pub fn row(&self, index: usize) -> &[f64] {
        &self.0[index]
    }

    /// Adds `weight` times the outer product of `vector` with itself.
    pub fn add_outer(&mut self, vector: &[f64], weight: f64) {
        for (row, entry) in self.0.iter_mut().zip(vector) {
            add_scaled(row, vector, weight * entry);
        }
    }

    /// As [`Self::add_outer`], for a vector that is 1 at `a`, -1 at `b` and 0 elsewhere.
    pub fn add_contrast(&mut self, a: usize, b: usize, weight: f64) {
        self.0[a][a] += weight;
        self.0[a][b] -= weight;
        self.0[b][b] += weight;
        self.0[b][a] -= weight;
    }

    /// The matrix must be symmetric.
    fn applied_to(&self, vector: &[f64]) -> Vec<f64> {
        let mut result = vec![0.0; vector.len()];
        add_all_scaled(&mut result, &self.0, vector);
        result
    }

    /// Finds about the vector that this matrix turns into `target`, by conjugate gradients, at a
    /// small part of the cost of an inverse. The matrix must be symmetric and positive definite.
    pub fn roughly_solve(&self, target: &[f64]) -> Vec<f64> {
        let mut solution = vec![0.0; target.len()];
        let mut residual = target.to_vec();
        let mut direction = target.to_vec();
        let mut squared_error = dot_product(&residual, &residual);
        let good_enough = squared_error * ROUGHNESS * ROUGHNESS;
        // Without rounding errors, as many steps as there are rows would find it exactly.
        for _ in 0..2 * target.len() {
            if squared_error <= good_enough {
                break;
            }
            let effect = self.applied_to(&direction);
            let step = squared_error / dot_product(&direction, &effect);
            add_scaled(&mut solution, &direction, step);
            add_scaled(&mut residual, &effect, -step);
            let earlier_error = squared_error;
            squared_error = dot_product(&residual, &residual);
            let earlier_direction = std::mem::replace(&mut direction, residual.clone());
            add_scaled(&mut direction, &earlier_direction, squared_error / earlier_error);
        }
        solution
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::filled(self.0.len(), 0.0);
        for (targets, rows) in product.0.chunks_mut(BLOCK_ROWS).zip(self.0.chunks(BLOCK_ROWS)) {
            for (block, sources) in other.0.chunks(BLOCK_ROWS).enumerate() {
                for (target, row) in targets.iter_mut().zip(rows) {
                    add_all_scaled(target, sources, &row[block * BLOCK_ROWS..]);
                }
            }
        }
        product
    }

    /// The matrix must be symmetric and positive definite. Sweeping it on each row in turn gives its
    /// inverse, negated. A sweep keeps it symmetric, so only the lower half is worked on.
    pub fn inverse(mut self) -> Self {
        let size = self.0.len();
        for index in 0..size {
            let mut line: Vec<f64> = (0..size).map(|other| *self.lower(index, other)).collect();
            let pivot = std::mem::take(&mut line[index]);
            for (other, row) in self.0.iter_mut().enumerate() {
                add_scaled(&mut row[..=other], &line, -line[other] / pivot);
            }
            for (other, entry) in line.into_iter().enumerate() {
                *self.lower(index, other) = entry / pivot;
            }
            self.0[index][index] = -1.0 / pivot;
        }
        for row in 0..size {
            for column in 0..=row {
                let entry = -self.0[row][column];
                self.0[row][column] = entry;
                self.0[column][row] = entry;
            }
        }
        self
    }

    /// Of an entry and its mirror image, the one in the lower half.
    fn lower(&mut self, a: usize, b: usize) -> &mut f64 {
        &mut self.0[a.max(b)][a.min(b)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_worked_by_hand() {
        let matrix = || Matrix(vec![vec![4.0, 1.0, 0.0], vec![1.0, 3.0, 1.0], vec![0.0, 1.0, 2.0]]);
        let assert_near = |found: &[f64], expected: [f64; 3]| {
            assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3), "{found:?}");
        };
        assert_near(&matrix().roughly_solve(&[2.0, -2.0, 4.0]), [1.0, -2.0, 3.0]);
        assert_near(&matrix().roughly_solve(&[0.0; 3]), [0.0; 3]);
        assert_near(matrix().inverse().row(0), [5.0 / 18.0, -2.0 / 18.0, 1.0 / 18.0]);
        assert_near(matrix().times(&matrix()).row(1), [7.0, 11.0, 5.0]);
    }

    /// Its size leaves a part of a block, and a part of four rows.
    #[test]
    fn a_larger_matrix_times_its_inverse_is_the_identity() {
        let size = 2 * BLOCK_ROWS + 7;
        let matrix = || {
            let mut matrix = Matrix::filled(size, 1.0);
            for index in 1..size {
                matrix.add_contrast(index, index / 2, index as f64);
            }
            matrix
        };
        for (index, row) in matrix().times(&matrix().inverse()).0.into_iter().enumerate() {
            for (column, entry) in row.into_iter().enumerate() {
                assert!((entry - f64::from(column == index)).abs() < 1e-9);
            }
        }
    }
}
