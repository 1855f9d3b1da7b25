//! The encryption scheme, on field elements, for writing a [`Profile`](super::Profile).
//!
//! **Hazardous:** with no transform around it, it falls to chosen ciphertexts.
//!
//! In the ring, s = x + h·y. Column c of a ciphertext is U = R1 + h·R2 and V = C + s·R2 + E, where
//! C is that column of the message's codeword. V − y·U is then C plus an error of rank at most t.

use super::{Dimensions, RqcSet};
use crate::Error;
use quorank_algebra::{BinaryField, LowRank, Quotient, Wiped};
use quorank_codes::{Code, Decoder, Design};

/// How a codeword is laid out in the n1 columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    /// Coefficient j of column c is symbol j·n1 + c, so every column has a share of the tail.
    Interleaved,
    /// Column c is symbols c·n2 to (c + 1)·n2 − 1, as in the paper. It fails more often.
    Consecutive,
}

impl Fold {
    /// Calls `visit` with each position in the columns and the position in the word that it holds.
    #[inline]
    fn for_each<S: RqcSet>(self, mut visit: impl FnMut(usize, usize)) {
        let Dimensions { columns: n1, ring_degree: n2, length, .. } =
            const { Dimensions::of::<S>() };
        match self {
            Self::Interleaved => {
                (0..n2).for_each(|j| (0..n1).for_each(|c| visit(c * n2 + j, j * n1 + c)))
            }
            Self::Consecutive => (0..length).for_each(|position| visit(position, position)),
        }
    }
}

/// Ring elements of low rank: for each of `B` supports, the same number of vectors over it.
#[derive(Debug)]
pub struct Blocks<S: RqcSet, const B: usize> {
    weights: [usize; B],
    vectors: usize,
    supports: Wiped<S::Base>,
    /// Block by block, as [`LowRank`] takes them.
    coordinates: Wiped<u8>,
}

impl<S: RqcSet> Blocks<S, 2> {
    /// x and y, still zero.
    pub fn key() -> Self {
        Self::new(S::KEY_WEIGHTS, 1)
    }

    /// s = x + h·y.
    pub fn syndrome(&self, h: &Quotient<S>) -> Wiped<S::Base> {
        let mut s = Wiped::new(Self::DEGREE);
        S::Base::add_low_rank::<S>(&mut s, self.block(0));
        S::Base::add_low_rank_products::<S>(&mut s, h.coefficients(), self.block(1));
        s
    }
}

impl<S: RqcSet> Blocks<S, 3> {
    /// R1, R2 and E for every column, still zero.
    pub fn noise() -> Self {
        Self::new(S::ERROR_WEIGHTS, const { Dimensions::of::<S>().columns })
    }
}

impl<S: RqcSet, const B: usize> Blocks<S, B> {
    const DEGREE: usize = Dimensions::of::<S>().ring_degree;

    #[inline]
    fn new(weights: [usize; B], vectors: usize) -> Self {
        let (supports, coordinates) = Self::sizes(&weights, vectors);
        Self {
            weights,
            vectors,
            supports: Wiped::new(supports),
            coordinates: Wiped::new(coordinates),
        }
    }

    /// The elements in the supports of these blocks, and the bytes in their coordinates.
    #[inline]
    fn sizes(weights: &[usize], vectors: usize) -> (usize, usize) {
        let bytes = weights.iter().map(|weight| vectors * (weight * Self::DEGREE).div_ceil(8));
        (weights.iter().sum(), bytes.sum())
    }

    /// The sizes of the supports.
    pub fn weights(&self) -> [usize; B] {
        self.weights
    }

    /// All the supports, one after another.
    #[inline]
    pub fn supports_mut(&mut self) -> &mut [S::Base] {
        &mut self.supports
    }

    /// Calls `fill` with each vector's weight and the bytes of its [coordinates](LowRank): column
    /// by column, and within a column block by block.
    #[inline]
    pub fn fill_vectors(&mut self, mut fill: impl FnMut(usize, &mut [u8])) {
        for vector in 0..self.vectors {
            for (block, weight) in self.weights.into_iter().enumerate() {
                let (start, length) = (
                    Self::sizes(&self.weights[..block], self.vectors).1,
                    Self::sizes(&[weight], 1).1,
                );
                fill(weight, &mut self.coordinates[start + vector * length..][..length]);
            }
        }
    }

    #[inline]
    fn block(&self, block: usize) -> LowRank<'_, S::Base> {
        let (elements, bytes) = Self::sizes(&self.weights[..block], self.vectors);
        LowRank {
            support: &self.supports[elements..][..self.weights[block]],
            coordinates: &self.coordinates[bytes..],
            count: self.vectors,
        }
    }
}

/// An expanded public key.
#[derive(Debug)]
pub struct Encryptor<S: RqcSet, C> {
    h_and_s: Wiped<S::Base>,
    code: C,
    fold: Fold,
}

impl<S: RqcSet, C: Code<Field = S::Base>> Encryptor<S, C> {
    /// From h and s, of n2 coefficients each, and a code of length n and dimension k.
    pub fn new(h: &[S::Base], s: &[S::Base], code: C, fold: Fold) -> Result<Self, Error> {
        let Dimensions { ring_degree, length, dimension, .. } = const { Dimensions::of::<S>() };
        check_length("h", h.len(), ring_degree)?;
        check_length("s", s.len(), ring_degree)?;
        check_length("a codeword", code.length(), length)?;
        check_length("a message", code.dimension(), dimension)?;
        Ok(Self { h_and_s: Wiped::concat(&[h, s]), code, fold })
    }

    /// All U, then all V, for a message of k symbols.
    pub fn encrypt(
        &self,
        message: &[S::Base],
        noise: &Blocks<S, 3>,
    ) -> Result<Wiped<S::Base>, Error> {
        check_length("the message", message.len(), S::DIMENSION)?;
        let n = const { Dimensions::of::<S>().length };
        let mut ciphertext = Wiped::new(2 * n);
        let (u, v) = ciphertext.split_at_mut(n);
        // U's place holds the codeword until it is folded.
        self.code.add_codeword(u, message);
        self.fold.for_each::<S>(|folded, position| v[folded] = u[position]);
        u.fill(Default::default());
        S::Base::add_low_rank::<S>(u, noise.block(0));
        S::Base::add_low_rank::<S>(v, noise.block(2));
        S::Base::add_low_rank_products::<S>(&mut ciphertext, &self.h_and_s, noise.block(1));
        Ok(ciphertext)
    }
}

/// An expanded secret key.
pub struct Decryptor<S: RqcSet, C: Code, D: Decoder<C>> {
    key: Blocks<S, 2>,
    plan: D::Plan,
}

impl<S: RqcSet, C: Code<Field = S::Base>, D: Decoder<C>> Decryptor<S, C, D> {
    /// From x and y. It fails if the decoder cannot reach the set's t on the public code.
    pub fn new(key: Blocks<S, 2>, public: &Encryptor<S, C>) -> Result<Self, Error> {
        let plan = D::plan(&public.code, Design::Rank(const { Dimensions::of::<S>().error_rank }))?;
        Ok(Self { key, plan })
    }

    /// The message of all U and all V. Any 2n symbols give some k.
    pub fn decrypt(
        &self,
        public: &Encryptor<S, C>,
        ciphertext: &[S::Base],
    ) -> Result<Wiped<S::Base>, Error> {
        let n = const { Dimensions::of::<S>().length };
        check_length("the ciphertext", ciphertext.len(), 2 * n)?;
        let (u, v) = ciphertext.split_at(n);
        let (mut message, mut scratch) = (Wiped::new(S::DIMENSION), Wiped::new(2 * n));
        let (columns, word) = scratch.split_at_mut(n);
        columns.copy_from_slice(v);
        S::Base::add_low_rank_products::<S>(columns, u, self.key.block(1));
        public.fold.for_each::<S>(|folded, position| word[position] = columns[folded]);
        D::decode_unchecked(&public.code, &self.plan, word, &mut message, &mut ());
        Ok(message)
    }
}

#[inline]
fn check_length(
    what: &'static str,
    found: usize,
    expected: usize,
) -> Result<(), quorank_codes::Error> {
    Ok(quorank_algebra::Error::check_length(what, found, expected)?)
}
