//! A public quadratic map, and its evaluation.

use crate::expansion::{Expansion, Matrix};
use crate::kernels::form::{Weights, reduced, weigh_rows};
use crate::kernels::{padded, padded_length};
use crate::{Draw, EncodingError, Family, Seed, Shape};
use alloc::{vec, vec::Vec};
use core::fmt;
use quorank_algebra::{Wiped, arch::Token};

/// The m quadratic forms s ↦ φ(sᵀPᵢs), where Pᵢ = \[\[P1ᵢ, P2ᵢ\], \[P2ᵢᵀ, P3ᵢ\]\].
///
/// It is held as its encoding: the seed of every P1ᵢ and P2ᵢ, then every P3ᵢ, packed.
#[derive(Clone)]
pub struct PublicMap {
    pub(crate) token: Token,
    pub(crate) family: Family,
    pub(crate) seed: Seed,
    pub(crate) bytes: Vec<u8>,
    /// P1, P2 and P3 of every equation, once prepared.
    pub(crate) expanded: Option<[Rows; 3]>,
}

/// One matrix of every equation.
#[derive(Clone)]
pub(crate) struct Rows {
    pub(crate) values: Wiped<u8>,
    pub(crate) stride: usize,
}

impl Rows {
    pub(crate) fn expand(expansion: &mut Expansion, shape: &Shape, matrix: Matrix) -> Self {
        let stride = padded_length(shape.count(matrix.draw())) - padded_length(0);
        let mut values = padded(shape.equations() * stride);
        expansion.store(matrix, 0..shape.equations(), &mut values, stride);
        Self { values, stride }
    }
}

impl Shape {
    /// The length of a [`PublicMap`]'s encoding.
    pub const fn public_map_bytes(&self) -> usize {
        size_of::<Seed>() + self.packed_bytes(self.equations() * self.oil_block())
    }
}

impl PublicMap {
    /// Reads a map, without expanding it.
    pub fn from_bytes(family: Family, bytes: &[u8]) -> Result<Self, EncodingError> {
        let (token, shape) = (Token::active(), &family.shape);
        let (&seed, packed) = bytes.split_first_chunk().ok_or(EncodingError::Length)?;
        shape.check_packing(token, packed, shape.equations() * shape.oil_block())?;
        Ok(Self { token, family, seed, bytes: bytes.to_vec(), expanded: None })
    }

    /// The encoding.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The seed of P1 and P2.
    pub fn seed(&self) -> &Seed {
        &self.seed
    }

    /// The same map with all of its matrices in memory, so that each evaluation is faster.
    #[must_use]
    pub fn prepared(mut self) -> Self {
        if self.expanded.is_none() {
            let shape = &self.family.shape;
            let mut expansion = Expansion::new(self.token, &self.family, &self.seed);
            let [p1, p2] = Matrix::BOTH.map(|matrix| Rows::expand(&mut expansion, shape, matrix));
            let mut values = padded(shape.equations() * shape.oil_block());
            shape.unpack_unchecked(self.token, self.packed(), &mut values);
            self.expanded = Some([p1, p2, Rows { values, stride: shape.oil_block() }]);
        }
        self
    }

    /// The m values of the map at a point of v + m. Unless the map is prepared, its matrices are made and
    /// used a few at a time.
    pub fn evaluate(&self, point: &[u8]) -> Result<Vec<u8>, EncodingError> {
        let (token, shape) = (self.token, &self.family.shape);
        let v = shape.count(Draw::Vinegar);
        EncodingError::check_length(point, v + shape.equations())?;
        if point.iter().copied().fold(0, u8::max) >= shape.q {
            return Err(EncodingError::Value);
        }

        let (vinegar, oil) = point.split_at(v);
        let weights = |block: usize| match block {
            0 => Weights::symmetric(token, shape, vinegar),
            1 => Weights::rectangular(token, shape, vinegar, oil),
            _ => Weights::symmetric(token, shape, oil),
        };
        let mut totals = vec![0; shape.equations()];
        if let Some(expanded) = &self.expanded {
            for (block, rows) in expanded.iter().enumerate() {
                weigh_rows(token, shape.q, &weights(block), &rows.values, rows.stride, &mut totals);
            }
        } else {
            let mut expansion = Expansion::new(token, &self.family, &self.seed);
            for matrix in Matrix::BOTH {
                expansion.weigh(matrix, &weights(matrix as usize), &mut totals);
            }
            self.weigh_packed(&weights(2), &mut totals);
        }
        Ok(reduced(shape.q, &totals).collect())
    }

    /// P3's share of the totals. Eight equations fill a whole number of bytes.
    fn weigh_packed(&self, weights: &[u8], totals: &mut [u32]) {
        let (shape, stride) = (&self.family.shape, self.family.shape.oil_block());
        let mut values = padded(8 * stride);
        let batches = self.packed().chunks(shape.packed_bytes(8 * stride));
        for (packed, totals) in batches.zip(totals.chunks_mut(8)) {
            shape.unpack_unchecked(self.token, packed, &mut values);
            weigh_rows(self.token, shape.q, weights, &values, stride, totals);
        }
    }

    fn packed(&self) -> &[u8] {
        &self.bytes[size_of::<Seed>()..]
    }
}

impl fmt::Debug for PublicMap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicMap").field("seed", &self.seed).finish_non_exhaustive()
    }
}
