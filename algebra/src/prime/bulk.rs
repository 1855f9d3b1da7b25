//! The operations on slices of GF(q), on vectors of bytes. They serve every prime below 128.

use super::{Divisor, Residues};
use crate::arch::bytes::{Bytes, MAX_WIDTH};
use crate::dispatch;

/// Whether the kernels serve GF(q), and beat plain arithmetic on slices this long.
#[inline]
pub(super) fn suit(q: u8, length: usize) -> bool {
    q < 128 && length >= 16
}

/// Σ aᵢ·bᵢ mod q.
pub(super) fn dot(q: u8, a: &[u8], b: &[u8]) -> u8 {
    let divisor = Divisor::new(q);
    // 2^16 products fit 32 bits, so one reduction serves that many.
    a.chunks(1 << 16).zip(b.chunks(1 << 16)).fold(0, |total, (a, b)| {
        let sum = dispatch!(|simd| {
            let mut sums = simd.zero();
            for (a, b) in a.chunks(size_of_val(&sums)).zip(b.chunks(size_of_val(&sums))) {
                sums = simd.dot32(sums, load(simd, a), load(simd, b));
            }
            simd.sum32(sums)
        });
        divisor.remainder(sum.wrapping_add(total.into()))
    })
}

/// outᵢ += aᵢ·bᵢ, for slices of one length.
pub(super) fn add_products(q: u8, out: &mut [u8], a: &[u8], b: &[u8]) {
    dispatch!(|simd| add_each(
        simd,
        q,
        out,
        #[inline(always)]
        |residues, start| {
            let (a, b, even) =
                (load(simd, &a[start..]), load(simd, &b[start..]), simd.splat16(0xff));
            residues
                .reduce16(simd.dot16(a, simd.and(even, b)), simd.dot16(a, simd.and_not(even, b)))
        }
    ));
}

/// out += Σ scalarsⱼ·rowⱼ, with a row of `out.len()` values for each scalar.
pub(super) fn add_combination(q: u8, out: &mut [u8], scalars: &[u8], rows: &[u8]) {
    let length = out.len();
    dispatch!(|simd| add_each(
        simd,
        q,
        out,
        #[inline(always)]
        |residues, start| residues.combine(
            scalars,
            #[inline(always)]
            |row| load(simd, &rows[row * length + start..])
        )
    ));
}

/// Adds `term(start)` to the vector at each `start`.
#[inline(always)]
fn add_each<S: Bytes>(
    simd: S,
    q: u8,
    out: &mut [u8],
    term: impl Fn(Residues<S>, usize) -> S::Vector,
) {
    let residues = Residues::new(simd, q);
    for (index, out) in out.chunks_mut(S::WIDTH).enumerate() {
        let sum = residues.add(load(simd, out), term(residues, index * S::WIDTH));
        if out.len() == S::WIDTH {
            simd.store(sum, out);
        } else {
            out.copy_from_slice(&bytemuck::bytes_of(&sum)[..out.len()]);
        }
    }
}

/// The vector at the front of `bytes`, with zeros if they run out.
#[inline(always)]
fn load<S: Bytes>(simd: S, bytes: &[u8]) -> S::Vector {
    if bytes.len() >= S::WIDTH {
        return simd.load(bytes);
    }
    let mut padded = [0; MAX_WIDTH];
    padded[..bytes.len()].copy_from_slice(bytes);
    simd.load(&padded)
}

#[cfg(test)]
mod tests {
    use crate::{Field, Gfq, Ring, backend::tests::on_every_backend};
    use alloc::{vec, vec::Vec};
    use chacha20::ChaCha8Rng;
    use rand_core::SeedableRng;

    fn check<const Q: u8>(length: usize, mut element: impl FnMut() -> Gfq<Q>) {
        let mut elements = |count| -> Vec<_> { (0..count).map(|_| element()).collect() };
        let (start, scalars, rows) = (elements(length), elements(11), elements(9 * length + 3));
        let (mut combined, mut multiplied, mut dot) = (start.clone(), start.clone(), Gfq::new(0));
        for i in 0..length {
            (0..9).for_each(|row| combined[i] += scalars[row] * rows[row * length + i]);
            multiplied[i] += rows[i] * rows[length + i];
            dot += start[i] * rows[i];
        }
        let found = on_every_backend(|| {
            let mut outs = vec![start.clone(); 2];
            Gfq::add_combination(&mut outs[0], &scalars, &rows);
            Gfq::add_products(&mut outs[1], &rows, &rows[length..]);
            (outs, Gfq::dot(&start, &rows))
        });
        assert_eq!(found, (vec![combined, multiplied], dot));
    }

    fn check_field<const Q: u8>() {
        let rng = &mut ChaCha8Rng::seed_from_u64(Q.into());
        for length in [4, 15, 16, 17, 54, 64, 129] {
            check::<Q>(length, || Gfq::random(rng));
            check::<Q>(length, || -Gfq::new(1));
        }
    }

    #[test]
    fn slices_match_single_elements() {
        check_field::<2>();
        check_field::<3>();
        check_field::<101>();
        check_field::<127>();
        check_field::<251>();
        check::<127>(300_000, || -Gfq::new(1));
    }
}
