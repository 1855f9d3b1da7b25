//! The field and the dimensions of a map, and every length that follows from them.

use crate::extension::{Extension, dual_index};
use quorank_algebra::{Wiped, ct::declassify};

/// The most bytes that one stream may need. It keeps the kernels' sums within 32 bits, and an
/// AES counter within two bytes.
pub(crate) const MAX_STREAM: usize = 1 << 20;

/// The field and the dimensions of a quadratic map: m equations in v + m variables over GF(q).
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub(crate) q: u8,
    /// L.
    pub(crate) degree: usize,
    /// V = v/L.
    pub(crate) vinegar: usize,
    /// M = m/L.
    pub(crate) oil: usize,
    middle_term: (u8, usize),
    pub(crate) write_sequences: fn(&[u8], &mut [u8]),
    /// τ for each [`Draw`].
    limits: [usize; 4],
}

/// The lists of values that are drawn from a stream of bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// A symmetric V × V matrix over K, such as P1.
    Symmetric,
    /// A V × M matrix over K, such as P2 or the oil space S.
    Rectangular,
    /// v values.
    Vinegar,
    /// m values.
    Oil,
}

/// Why some numbers make no [`Shape`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ShapeError(pub &'static str);

/// A constant function has no `?`.
macro_rules! require {
    ($condition:expr, $cause:literal) => {
        let holds = $condition;
        if !holds {
            return Err(ShapeError($cause));
        }
    };
}

impl Shape {
    /// The shape over `K` with `v` vinegar variables and `m` equations. Rejection sampling is
    /// given enough bytes to run out with probability below 2^−`security_bits`.
    pub const fn new<K: Extension>(
        v: usize,
        m: usize,
        security_bits: u32,
    ) -> Result<Self, ShapeError> {
        let (q, degree) = (K::CHARACTERISTIC, K::DEGREE);
        require!(
            matches!(q, 3 | 7 | 31 | 127),
            "q must be 3, 7, 31 or 127: one below a power of 2"
        );
        require!(v.is_multiple_of(degree), "v must be a multiple of the field's degree L");
        require!(m.is_multiple_of(degree), "m must be a multiple of the field's degree L");
        require!(0 < m && m <= v, "m must be positive and at most v");
        require!(v <= 4096, "v is limited to 4096");
        require!(0 < security_bits && security_bits <= 512, "the security must be 1 to 512 bits");
        let mut shape = Self {
            q,
            degree,
            vinegar: v / degree,
            oil: m / degree,
            middle_term: K::MIDDLE_TERM,
            write_sequences: K::sequences,
            limits: [0; 4],
        };
        let draws = [Draw::Symmetric, Draw::Rectangular, Draw::Vinegar, Draw::Oil];
        let mut index = 0;
        while index < draws.len() {
            let count = shape.count(draws[index]);
            shape.limits[index] = count + spare_bytes(q, count, security_bits);
            require!(shape.limits[index] <= MAX_STREAM, "v is too large: a matrix exceeds 1 MiB");
            index += 1;
        }
        Ok(shape)
    }

    /// The size of the prime field.
    pub const fn q(&self) -> u8 {
        self.q
    }

    /// The c and e of the modulus x^L − c·x^e − 1.
    pub const fn middle_term(&self) -> (u8, usize) {
        self.middle_term
    }

    /// How many values a draw has.
    pub const fn count(&self, draw: Draw) -> usize {
        self.degree
            * match draw {
                Draw::Symmetric => triangle(self.vinegar),
                Draw::Rectangular => self.vinegar * self.oil,
                Draw::Vinegar => self.vinegar,
                Draw::Oil => self.oil,
            }
    }

    /// τ: the most bytes that rejection sampling reads for a draw.
    pub const fn limit(&self, draw: Draw) -> usize {
        self.limits[draw as usize]
    }

    /// Draws secret values by [`Rejection`](crate::Rejection)'s rule, from a stream that `read`
    /// continues. The time shows only which bytes were rejected.
    pub fn sample(&self, draw: Draw, read: &mut dyn FnMut(&mut [u8])) -> Wiped<u8> {
        let (q, count) = (self.q, self.count(draw));
        let mut values = Wiped::new(count);
        read(&mut values);
        let mut rejected = alloc::vec![0; count.next_multiple_of(8)];
        mask_and_sift(q, &mut values, &mut rejected);
        let mut spare = (count..self.limit(draw)).filter_map(|_| {
            let (mut byte, mut rejected) = ([0], [0]);
            read(&mut byte);
            mask_and_sift(q, &mut byte, &mut rejected);
            (rejected == [0]).then_some(byte[0])
        });
        for (run, &flags) in rejected.as_chunks().0.iter().enumerate() {
            let mut flags = u64::from_le_bytes(flags);
            while flags != 0 {
                values[8 * run + flags.trailing_zeros() as usize / 8] = spare.next().unwrap_or(0);
                flags &= flags - 1;
            }
        }
        values
    }

    /// m.
    pub(crate) const fn equations(&self) -> usize {
        self.count(Draw::Oil)
    }

    /// How many values one equation's P3 has.
    pub(crate) const fn oil_block(&self) -> usize {
        self.degree * triangle(self.oil)
    }

    /// π(k).
    pub(crate) fn dual_index(&self, k: usize) -> usize {
        dual_index(self.degree, self.middle_term.1, k)
    }

    /// The elements' sequences at steps of 2L bytes, with room after them to read a vector.
    pub(crate) fn sequences(&self, elements: &[u8]) -> Wiped<u8> {
        let mut sequences = crate::kernels::padded(2 * elements.len());
        (self.write_sequences)(elements, &mut sequences);
        sequences
    }
}

/// ANDs bytes with q, and sets one bit of `rejected` for each that is then q.
#[inline]
fn mask_and_sift(q: u8, bytes: &mut [u8], rejected: &mut [u8]) {
    for (byte, flag) in bytes.iter_mut().zip(&mut *rejected) {
        *byte &= q;
        *flag = byte.wrapping_add(1) & !q;
    }
    // Which bytes are rejected says nothing about the values that are kept.
    declassify(rejected);
}

/// How many entries a symmetric matrix of this order lists.
pub(crate) const fn triangle(order: usize) -> usize {
    order * (order + 1) / 2
}

/// The least r such that, with probability below 2^−`bits`, more than r bytes are rejected before
/// `count` are accepted. That number has a negative binomial distribution.
const fn spare_bytes(q: u8, count: usize, bits: u32) -> usize {
    /// P(r + 1) / P(r).
    const fn step(q: u8, count: usize, r: usize) -> f64 {
        (count + r) as f64 / ((r + 1) as f64 * (q as f64 + 1.0))
    }
    const NEGLIGIBLE: f64 = 1e-12;
    let bound = f64::from_bits((1023 - bits as u64) << 52);

    // Weights are relative to the mean's, since the probability of r = 0 would underflow.
    let mean = count / q as usize;
    let (mut r, mut weight, mut total) = (mean, 1.0, 1.0);
    while r > 0 && weight > NEGLIGIBLE {
        r -= 1;
        weight /= step(q, count, r);
        total += weight;
    }
    (r, weight) = (mean, 1.0);
    while weight > bound * NEGLIGIBLE {
        weight *= step(q, count, r);
        r += 1;
        total += weight;
    }
    let mut tail = weight;
    while r > 0 && tail < bound * total {
        r -= 1;
        weight /= step(q, count, r);
        tail += weight;
    }
    r
}
