//! The little linear algebra that the ratings need.

use std::ops::Index;

/// A square matrix, by rows.
pub struct Matrix(Vec<Vec<f64>>);

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.0[row][column]
    }
}

fn add_scaled(target: &mut [f64], source: &[f64], factor: f64) {
    if factor != 0.0 {
        target.iter_mut().zip(source).for_each(|(target, source)| *target += factor * source);
    }
}

impl Matrix {
    pub fn filled(size: usize, value: f64) -> Self {
        Self(vec![vec![value; size]; size])
    }

    /// Adds `weight` times the outer product of `vector` with itself.
    pub fn add_outer(&mut self, vector: &[f64], weight: f64) {
        self.0
            .iter_mut()
            .zip(vector)
            .for_each(|(row, entry)| add_scaled(row, vector, weight * entry));
    }

    /// The same for a vector that is 1 at `a`, -1 at `b` and 0 elsewhere.
    pub fn add_contrast(&mut self, a: usize, b: usize, weight: f64) {
        for (one, other) in [(a, b), (b, a)] {
            self.0[one][one] += weight;
            self.0[one][other] -= weight;
        }
    }

    pub fn applied_to(&self, vector: &[f64]) -> Vec<f64> {
        self.0.iter().map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum()).collect()
    }

    pub fn times(&self, other: &Self) -> Self {
        let mut product = Self::filled(self.0.len(), 0.0);
        for (target, row) in product.0.iter_mut().zip(&self.0) {
            other
                .0
                .iter()
                .zip(row)
                .for_each(|(source, &factor)| add_scaled(target, source, factor));
        }
        product
    }

    /// Gauss-Jordan in place. The matrix must be positive definite, so no rows need swapping.
    pub fn inverse(mut self) -> Self {
        for index in 0..self.0.len() {
            let mut pivot_row = std::mem::take(&mut self.0[index]);
            let pivot = std::mem::replace(&mut pivot_row[index], 1.0);
            pivot_row.iter_mut().for_each(|entry| *entry /= pivot);
            for row in self.0.iter_mut().filter(|row| !row.is_empty()) {
                let factor = std::mem::take(&mut row[index]);
                add_scaled(row, &pivot_row, -factor);
            }
            self.0[index] = pivot_row;
        }
        self
    }
}
