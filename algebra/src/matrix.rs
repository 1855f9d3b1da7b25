//! Dense matrices over a field, and linear solving.

use crate::{Error, Field};
use alloc::{vec, vec::Vec};

/// A matrix over a field, for public data: it is not wiped, and elimination takes variable time.
///
/// ```
/// use quorank_algebra::{Gfq, Matrix};
///
/// let matrix = Matrix::from_fn(2, 2, |i, j| Gfq::<7>::new([[1, 2], [3, 4]][i][j]));
/// let target = [5, 6].map(Gfq::new);
/// assert_eq!(matrix.apply(&matrix.solve_vartime(&target)?)?, target);
/// # Ok::<(), quorank_algebra::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix<F> {
    rows: usize,
    columns: usize,
    entries: Vec<F>,
}

impl<F: Field> Matrix<F> {
    /// The matrix with `entry(i, j)` in row i and column j, asked for row by row.
    pub fn from_fn(rows: usize, columns: usize, mut entry: impl FnMut(usize, usize) -> F) -> Self {
        let mut entries = vec![F::zero(); rows * columns];
        for (i, row) in entries.chunks_mut(columns.max(1)).enumerate() {
            row.iter_mut().enumerate().for_each(|(j, slot)| *slot = entry(i, j));
        }
        Self { rows, columns, entries }
    }

    /// The numbers of rows and of columns.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// The rows, in order.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[F]> {
        (0..self.rows).map(|i| &self.entries[i * self.columns..][..self.columns])
    }

    /// The transpose.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.columns, self.rows, |i, j| self.entries[j * self.columns + i])
    }

    /// The product with a column vector, in constant time.
    pub fn apply(&self, vector: &[F]) -> Result<Vec<F>, Error> {
        Error::check_length("the vector", vector.len(), self.columns)?;
        Ok(self.rows().map(|row| F::dot(row, vector)).collect())
    }

    /// The product with a matrix on the right, in constant time.
    pub fn product(&self, right: &Self) -> Result<Self, Error> {
        Error::check_length("a column of the right factor", right.rows, self.columns)?;
        let mut entries = vec![F::zero(); self.rows * right.columns];
        for (out, row) in entries.chunks_mut(right.columns.max(1)).zip(self.rows()) {
            F::add_combination(out, row, &right.entries);
        }
        Ok(Self { rows: self.rows, columns: right.columns, entries })
    }

    /// Brings the matrix to reduced row echelon form, and returns the pivots' columns.
    pub fn reduce_vartime(&mut self) -> Vec<usize> {
        let (width, mut pivots) = (self.columns, Vec::new());
        let mut scaled = Vec::new();
        for column in 0..width {
            let top = pivots.len();
            let Some(row) =
                (top..self.rows).find(|row| !self.entries[row * width + column].is_zero())
            else {
                continue;
            };
            (column..width).for_each(|j| self.entries.swap(top * width + j, row * width + j));
            let pivot = &self.entries[top * width..][column..width];
            scaled.clear();
            scaled.resize(pivot.len(), F::zero());
            F::add_scaled(&mut scaled, pivot[0].inv(), pivot);
            for (index, row) in self.entries.chunks_mut(width).enumerate() {
                let factor = row[column];
                if index == top {
                    row[column..].copy_from_slice(&scaled);
                } else if !factor.is_zero() {
                    F::add_scaled(&mut row[column..], -factor, &scaled);
                }
            }
            pivots.push(column);
        }
        pivots
    }

    /// The rank over the field itself.
    pub fn rank_vartime(&self) -> usize {
        self.clone().reduce_vartime().len()
    }

    /// A basis of the vectors that the matrix sends to zero, as rows. Each ends further to the
    /// right than the one before, so the first is as short as any can be.
    #[must_use]
    pub fn kernel_vartime(&self) -> Self {
        let mut reduced = self.clone();
        let pivots = reduced.reduce_vartime();
        let free = other_columns(&pivots, self.columns);
        Self::from_fn(free.len(), self.columns, |i, column| match pivots.binary_search(&column) {
            Ok(row) => -reduced.entries[row * self.columns + free[i]],
            Err(_) => F::from_integer((column == free[i]).into()),
        })
    }

    /// A vector that the matrix sends to `target`, with the free unknowns zero.
    pub fn solve_vartime(&self, target: &[F]) -> Result<Vec<F>, Error> {
        Error::check_length("the target", target.len(), self.rows)?;
        let width = self.columns;
        let mut system = Self::from_fn(self.rows, width + 1, |i, j| {
            if j < width { self.entries[i * width + j] } else { target[i] }
        });
        let mut solution = vec![F::zero(); width];
        for (column, row) in system.reduce_vartime().into_iter().zip(system.rows()) {
            *solution.get_mut(column).ok_or(Error::Inconsistent)? = row[width];
        }
        Ok(solution)
    }
}

fn other_columns(pivots: &[usize], columns: usize) -> Vec<usize> {
    (0..columns).filter(|column| pivots.binary_search(column).is_err()).collect()
}
