//! Vectors of residues, one to a byte, modulo a prime below 128.

use crate::arch::bytes::Bytes;

/// The constants for arithmetic mod q. Results are from 0 to q − 1, and an operand may also be
/// q, which stands for zero.
#[derive(Clone, Copy)]
pub struct Residues<S: Bytes> {
    simd: S,
    q: S::Vector,
    wide_q: S::Vector,
    half: S::Vector,
    reciprocal: S::Vector,
}

impl<S: Bytes> Residues<S> {
    /// The constants for `q`.
    #[inline(always)]
    pub fn new(simd: S, q: u8) -> Self {
        Self {
            simd,
            q: simd.splat8(q),
            wide_q: simd.splat16(q.into()),
            half: simd.splat8(q / 2),
            reciprocal: simd.splat16(u16::MAX / u16::from(q)),
        }
    }

    /// Reduces bytes below 2q.
    #[inline(always)]
    pub fn reduce8(self, a: S::Vector) -> S::Vector {
        self.simd.min8(a, self.simd.sub8(a, self.q))
    }

    /// Brings any 16-bit lanes below 2q: Barrett's quotient is short by one at most.
    #[inline(always)]
    pub fn shrink16(self, a: S::Vector) -> S::Vector {
        let simd = self.simd;
        simd.sub16(a, simd.mul16(simd.mul_high16(a, self.reciprocal), self.wide_q))
    }

    /// Reduces any 16-bit lanes, those of `even` into the even bytes and of `odd` into the odd.
    #[inline(always)]
    pub fn reduce16(self, even: S::Vector, odd: S::Vector) -> S::Vector {
        self.reduce8(self.simd.or(self.shrink16(even), self.simd.raise16(self.shrink16(odd))))
    }

    /// a + b, of which at most one is q.
    #[inline(always)]
    pub fn add(self, a: S::Vector, b: S::Vector) -> S::Vector {
        self.reduce8(self.simd.add8(a, b))
    }

    /// −a.
    #[inline(always)]
    pub fn negate(self, a: S::Vector) -> S::Vector {
        self.reduce8(self.simd.sub8(self.q, a))
    }

    /// The signed bytes within ±(q − 1)/2 that are congruent to `a`.
    #[inline(always)]
    pub fn centre(self, a: S::Vector) -> S::Vector {
        self.simd.sub8(self.add(a, self.half), self.half)
    }

    /// scalar·a, for a scalar up to q.
    #[inline(always)]
    pub fn scale(self, scalar: u8, a: S::Vector) -> S::Vector {
        let [even, odd] = self.products(scalar, a);
        self.reduce16(even, odd)
    }

    /// Σ scalarsⱼ·row(j), for scalars up to q.
    #[inline(always)]
    pub fn combine(self, scalars: &[u8], mut row: impl FnMut(usize) -> S::Vector) -> S::Vector {
        let simd = self.simd;
        let (mut even, mut odd) = (simd.zero(), simd.zero());
        for (index, &scalar) in scalars.iter().enumerate() {
            // 2q + 4q² < 2^16, so four products fit between reductions.
            if index % 4 == 0 && index > 0 {
                (even, odd) = (self.shrink16(even), self.shrink16(odd));
            }
            let products = self.products(scalar, row(index));
            (even, odd) = (simd.add16(even, products[0]), simd.add16(odd, products[1]));
        }
        self.reduce16(even, odd)
    }

    /// The unreduced products of the even bytes, and of the odd ones.
    #[inline(always)]
    fn products(self, scalar: u8, a: S::Vector) -> [S::Vector; 2] {
        let (simd, scalar) = (self.simd, self.simd.splat16(scalar.into()));
        [simd.dot16(a, scalar), simd.dot16(a, simd.raise16(scalar))]
    }
}
