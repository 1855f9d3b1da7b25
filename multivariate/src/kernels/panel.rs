//! Four steps of Gauss–Jordan elimination as one, with secret pivots.
//!
//! Rows lie in lanes and never move: a pivot row is picked by a mask. A *word* is four columns,
//! as a slice of vectors. A step scales the other rows by its pivot instead of dividing by it, so
//! with R₀ to R₃ the pivot rows as they were before all four steps, each row becomes
//!
//! ```text
//! scale·row + f₀·R₀ + f₁·R₁ + f₂·R₂ + f₃·R₃.
//! ```
//!
//! That is one reduction mod q where single steps take four.

use quorank_algebra::arch::bytes::{Bytes, Residues};

/// The vectors in a [`Share`].
pub(super) const SHARE: usize = 6;

/// A panel's part for one vector of rows: the mask of each pivot row, then f₀ and f₁ in each
/// 16-bit lane, then f₂ and f₃.
pub(super) type Share<S> = [<S as Bytes>::Vector; SHARE];

/// The tag of a row that has not yet given a pivot.
pub(super) fn tag(row: usize) -> [u8; 4] {
    ((row as u32 + 1) << 16 | 1).to_le_bytes()
}

/// The arithmetic of panels mod q.
#[derive(Clone, Copy)]
pub(super) struct Panels<S: Bytes> {
    simd: S,
    q: u8,
    residues: Residues<S>,
    /// 1 and 256 mod q in each 16-bit lane.
    powers: S::Vector,
}

impl<S: Bytes> Panels<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, q: u8) -> Self {
        let powers = simd.splat16(1 | (256 % u16::from(q)) << 8);
        Self { simd, q, residues: Residues::new(simd, q), powers }
    }

    /// Eliminates the columns of a word, which is used up. Writes their panel and their pivots,
    /// which are zero for free variables, and returns the scale.
    #[inline(always)]
    pub(super) fn factor(
        self,
        word: &mut [S::Vector],
        tags: &mut [S::Vector],
        panel: &mut [Share<S>],
        pivots: &mut [u8],
    ) -> u8 {
        let (simd, even_bytes) = (self.simd, self.simd.splat16(0xff));
        let mut scale = simd.splat8(1);
        for (step, pivot) in (0..4).zip(pivots) {
            let (value, row) = self.choose(step, word, tags, panel);
            *pivot = bytemuck::bytes_of(&value)[0];
            let value = simd.max32(value, simd.splat32(1));
            let value = simd.or(value, simd.raise32(value));

            // The column is finished with, so its place holds the step's f from here on.
            let place = simd.splat32(0xff << (8 * step));
            let row = simd.or(simd.and_not(place, row), simd.and(place, scale));
            let (row_even, row_odd) = (simd.raise16(row), simd.and_not(even_bytes, row));
            let unreduced = simd.or(value, simd.splat16(u16::from(self.q) << 8));
            let column = self.bytes([0x80, step as u8, 0x80, step as u8]);
            for (vector, share) in word.iter_mut().zip(&*panel) {
                // The pivot and minus the entry. In the pivot row they add up to one.
                let factors = simd.sub8(unreduced, simd.shuffle(*vector, column));
                let factors = simd.sub8(factors, simd.and_not(even_bytes, share[step]));
                let rest = simd.and_not(place, *vector);
                let even = simd.dot16(simd.or(simd.and(rest, even_bytes), row_even), factors);
                let odd = simd.dot16(simd.or(simd.lower16(rest), row_odd), factors);
                *vector = self.residues.reduce16(even, odd);
            }
            let product = simd.dot16(scale, value);
            scale = self.residues.reduce16(product, product);
        }
        for (&vector, share) in word.iter().zip(panel) {
            share[4] = simd.shuffle(vector, self.bytes([0, 1, 0, 1]));
            share[5] = simd.shuffle(vector, self.bytes([2, 3, 2, 3]));
        }
        bytemuck::bytes_of(&scale)[0]
    }

    /// Writes a step's masks. Returns its pivot and its row in every lane, or zeros if it has none.
    #[inline(always)]
    fn choose(
        self,
        step: usize,
        word: &[S::Vector],
        tags: &mut [S::Vector],
        panel: &mut [Share<S>],
    ) -> (S::Vector, S::Vector) {
        let (simd, column) = (self.simd, self.bytes([step as u8, 0x80, step as u8, 0x80]));
        // A key is a row's number above its entry, or zero if the entry or the tag is.
        let mut best = simd.zero();
        for ((&vector, &tag), share) in word.iter().zip(&*tags).zip(&mut *panel) {
            let entry = simd.min8(simd.shuffle(vector, column), simd.splat32(1 << 16 | 0xff));
            share[step] = simd.mul16(entry, tag);
            best = simd.max32(best, share[step]);
        }
        let best = simd.max_across32(best);
        let (wanted, mut row) = (simd.max32(best, simd.splat32(1)), simd.zero());
        for ((&vector, tag), share) in word.iter().zip(tags).zip(panel) {
            share[step] = simd.equal32(share[step], wanted);
            *tag = simd.and_not(share[step], *tag);
            row = simd.or(row, simd.and(vector, share[step]));
        }
        (simd.and(best, simd.splat32(0xff)), simd.max_across32(row))
    }

    /// Applies a panel to a word.
    #[inline(always)]
    pub(super) fn apply(self, panel: &[Share<S>], scale: u8, word: &mut [S::Vector]) {
        let (simd, rows) = (self.simd, self.pivot_rows(panel, word));
        let scale = simd.splat16(scale.into());
        let mut operands = [[scale; 3], [simd.raise16(scale); 3]];
        for (odd, operands) in operands.iter_mut().enumerate() {
            for (pair, operand) in operands[..2].iter_mut().enumerate() {
                let pattern = [0, 4, 2, 6].map(|byte| byte + (8 * pair + odd) as u8);
                *operand = simd.shuffle(rows, simd.splat32(u32::from_le_bytes(pattern)));
            }
        }
        for (vector, share) in word.iter_mut().zip(panel) {
            let mut sums = [simd.zero(); 2];
            for (sum, [first, second, scale]) in sums.iter_mut().zip(operands) {
                // Four products fill 16 bits, so they shrink before the fifth is added.
                let four = simd.add16(simd.dot16(first, share[4]), simd.dot16(second, share[5]));
                *sum = simd.add16(simd.dot16(four, self.powers), simd.dot16(*vector, scale));
            }
            *vector = self.residues.reduce16(sums[0], sums[1]);
        }
    }

    /// A word's part of R₀ to R₃, as the four lanes of every block.
    #[inline(always)]
    pub(super) fn pivot_rows(self, panel: &[Share<S>], word: &[S::Vector]) -> S::Vector {
        let (simd, mut rows) = (self.simd, [self.simd.zero(); 4]);
        for (&vector, share) in word.iter().zip(panel) {
            for (row, &mask) in rows.iter_mut().zip(share) {
                *row = simd.or(*row, simd.and(vector, mask));
            }
        }
        let [a, b, c, d] = rows;
        simd.max_of_blocks32(self.merge(self.merge(a, c), self.merge(b, d)))
    }

    /// Folds each block of two vectors in half, and interleaves what is left.
    #[inline(always)]
    fn merge(self, a: S::Vector, b: S::Vector) -> S::Vector {
        self.simd.or(self.simd.zip_low32(a, b), self.simd.zip_high32(a, b))
    }

    /// The shuffle that takes these bytes of each lane, and zero for 0x80.
    #[inline(always)]
    fn bytes(self, picks: [u8; 4]) -> S::Vector {
        let starts =
            self.simd.load_blocks(&[0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12], 0);
        self.simd.add8(starts, self.simd.splat32(u32::from_le_bytes(picks)))
    }
}
