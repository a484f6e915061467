//! Dense vectors in rows, with the few operations that scenarios and steps need.

use errand_kernels::dot;
use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};

/// A matrix stored row by row.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Matrix {
    rows: usize,
    columns: usize,
    values: Vec<f32>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self { rows, columns, values: vec![0.0; rows * columns] }
    }

    pub fn from_fn(rows: usize, columns: usize, mut value: impl FnMut(usize, usize) -> f32) -> Self {
        Self { rows, columns, values: (0..rows * columns).map(|at| value(at / columns, at % columns)).collect() }
    }

    /// The matrix of `rows`, each of which has `columns` values.
    pub fn from_rows(columns: usize, rows: impl IntoIterator<Item = impl AsRef<[f32]>>) -> Self {
        let mut matrix = Self::zeros(0, columns);
        for row in rows {
            matrix.values.extend_from_slice(row.as_ref());
            matrix.rows += 1;
        }
        debug_assert_eq!(matrix.values.len(), matrix.rows * columns);
        matrix
    }

    pub fn len(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    #[inline]
    pub fn get(&self, row: usize, column: usize) -> f32 {
        self.values[row * self.columns + column]
    }

    /// Sets a cell and its mirror image.
    #[inline]
    pub fn set_both(&mut self, a: usize, b: usize, value: f32) {
        self.values[a * self.columns + b] = value;
        self.values[b * self.columns + a] = value;
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        (0..self.rows).map(|row| self.row(row))
    }

    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |row, column| self.get(column, row))
    }

    /// The dot product of each of its rows with each row of `other`.
    pub fn dots(&self, other: &Self) -> Self {
        let mut product = Self::zeros(self.rows, other.rows);
        let out = MatMut::from_row_major_slice_mut(&mut product.values, self.rows, other.rows);
        // One thread, so that the order of the sums is always the same.
        matmul(out, Accum::Replace, self.view(), other.view().transpose(), 1.0, Par::Seq);
        product
    }

    /// The dot product of each two of its rows.
    pub fn gram(&self) -> Self {
        self.dots(self)
    }

    fn view(&self) -> MatRef<'_, f32> {
        MatRef::from_row_major_slice(&self.values, self.rows, self.columns)
    }

    /// The mean of the rows that are not all zeros.
    pub fn mean(&self) -> Vec<f32> {
        mean(self.columns, self.rows().filter(|row| !is_zero(row)))
    }

    /// Each row less the mean row, scaled to length 1. A row of zeros stands for nothing, and stays.
    pub fn centred(&self) -> Self {
        let mean = self.mean();
        Self::from_rows(self.columns, self.rows().map(|row| direction_from(&mean, row)))
    }

    /// Each row scaled to length 1.
    pub fn normalised(mut self) -> Self {
        (0..self.rows).for_each(|row| normalise(self.row_mut(row)));
        self
    }

    /// The sum of the rows in each of `count` groups, given each row's group.
    pub fn group_sums(&self, groups: &[usize], count: usize) -> Self {
        let mut sums = Self::zeros(count, self.columns);
        for (row, &group) in self.rows().zip(groups) {
            add_scaled(sums.row_mut(group), row, 1.0);
        }
        sums
    }

    /// Makes the rows orthonormal by the modified Gram–Schmidt process. A row that depends on earlier ones becomes zeros.
    pub fn orthonormalised(mut self) -> Self {
        /// What is left of a dependent row is rounding error, some millionths of its length.
        const DEPENDENT: f32 = 1e-8;
        for row in 0..self.rows {
            let (earlier, rest) = self.values.split_at_mut(row * self.columns);
            let own = &mut rest[..self.columns];
            let squared_length = dot(own, own);
            for basis in earlier.chunks(self.columns.max(1)) {
                add_scaled(own, basis, -dot(own, basis));
            }
            if dot(own, own) <= DEPENDENT * squared_length {
                own.fill(0.0);
            }
            normalise(own);
        }
        self
    }
}

/// Adds `scale` times `vector` to `sum`.
#[inline]
pub(crate) fn add_scaled(sum: &mut [f32], vector: &[f32], scale: f32) {
    sum.iter_mut().zip(vector).for_each(|(sum, value)| *sum += scale * value);
}

/// The mean of `vectors`, which have this `dimension`; zeros if there are none.
pub(crate) fn mean(dimension: usize, vectors: impl IntoIterator<Item = impl AsRef<[f32]>>) -> Vec<f32> {
    let (mut sum, mut count) = (vec![0.0; dimension], 0_usize);
    for vector in vectors {
        add_scaled(&mut sum, vector.as_ref(), 1.0);
        count += 1;
    }
    sum.iter_mut().for_each(|value| *value /= count.max(1) as f32);
    sum
}

/// Scales `vector` to length 1, unless it is all but zero.
pub(crate) fn normalise(vector: &mut [f32]) {
    /// Differences of equal vectors are rounding error of about this length, and have no direction.
    const NEGLIGIBLE: f32 = 1e-4;
    let length = dot(vector, vector).sqrt();
    let scale = if length > NEGLIGIBLE { 1.0 / length } else { 0.0 };
    vector.iter_mut().for_each(|value| *value *= scale);
}

/// `vector` scaled to length 1.
pub(crate) fn unit(mut vector: Vec<f32>) -> Vec<f32> {
    normalise(&mut vector);
    vector
}

/// The unit vector from `origin` towards `vector`; zeros if `vector` is zeros.
pub(crate) fn direction_from(origin: &[f32], vector: &[f32]) -> Vec<f32> {
    let mut direction = vector.to_vec();
    if !is_zero(vector) {
        add_scaled(&mut direction, origin, -1.0);
    }
    unit(direction)
}

fn is_zero(vector: &[f32]) -> bool {
    vector.iter().all(|&value| value == 0.0)
}
