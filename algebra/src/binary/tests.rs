//! The kernels against a bit-by-bit model, on every back end.

use super::low_rank::add_dense_products;
use super::modulus::{MAX_LIMBS, Modulus};
use super::transpose::transpose_each;
use crate::backend::tests::on_every_backend;
use crate::{BinaryField, BinaryModulus, Field, Gf2m, LowRank, QuotientModulus, laws};
use alloc::{vec, vec::Vec};
use rand_core::Rng;
use typenum::*;

fn truncated(degree: usize, mut word: impl FnMut() -> u64) -> [u64; MAX_LIMBS] {
    core::array::from_fn(|limb| {
        word() & !u64::MAX.unbounded_shl(degree.saturating_sub(64 * limb) as u32)
    })
}

#[test]
fn products_match_the_model_for_every_degree_and_kind_of_modulus() {
    let rng = &mut laws::rng(1);
    for degree in 2..=256 {
        let half = (degree / 2).min(63);
        let dense: Vec<usize> = (0..degree).filter(|_| rng.next_u32() & 1 == 0).collect();
        let pentanomial = [0, 1, half.div_ceil(2), half];
        for exponents in [&[0, 1][..], &[0, half], &[0, degree - 1], &pentanomial, &dense] {
            let modulus = Modulus::new(degree, exponents);
            let all_ones = truncated(degree, || u64::MAX);
            let mut random = || truncated(degree, || rng.next_u64());
            let pairs: Vec<_> = (0..11)
                .map(|i| if i == 0 { [all_ones; 2] } else { [random(), random()] })
                .collect();
            let flatten =
                |element: &dyn Fn(&[[u64; MAX_LIMBS]; 2]) -> [u64; MAX_LIMBS]| -> Vec<u64> {
                    pairs
                        .iter()
                        .flat_map(|pair| element(pair).into_iter().take(modulus.stride()))
                        .collect()
                };
            let (a, b) = (flatten(&|pair| pair[0]), flatten(&|pair| pair[1]));
            let (products, squares) = on_every_backend(|| {
                let (mut products, mut squares) = (vec![0; a.len()], a.clone());
                modulus.add_products(&mut products, &a, &b);
                modulus.square_each(&mut squares);
                (products, squares)
            });
            assert_eq!(
                products,
                flatten(&|&[a, b]| modulus.multiply_vartime(a, b)),
                "{degree} {exponents:?}"
            );
            assert_eq!(
                squares,
                flatten(&|&[a, _]| modulus.multiply_vartime(a, a)),
                "{degree} {exponents:?}"
            );
        }
    }
}

#[test]
fn transposition_exchanges_rows_and_columns() {
    let rng = &mut laws::rng(2);
    let tile: [u64; 64] = core::array::from_fn(|_| rng.next_u64());
    let transposed = on_every_backend(|| {
        let mut copy = tile;
        transpose_each(&mut copy);
        copy
    });
    for (i, j) in (0..64).flat_map(|i| (0..64).map(move |j| (i, j))) {
        assert_eq!(transposed[i] >> j & 1, tile[j] >> i & 1);
    }
}

/// For each field: its laws on every back end, and its low-rank products in one ring.
macro_rules! field_tests {
    ($($name:ident: $m:ident $terms:expr, ring $n:ident $ring:expr;)+) => {$(
        #[test]
        fn $name() {
            struct Both;
            impl BinaryModulus for Both {
                type Degree = $m;
                const TERMS: &[usize] = &$terms;
            }
            impl QuotientModulus for Both {
                type Base = Gf2m<Both>;
                type Degree = $n;
                const TERMS: &[(usize, i32)] = &$ring;
            }
            on_every_backend(|| {
                laws::field::<Gf2m<Both>>();
                laws::q_polynomials::<Gf2m<Both>>();
                laws::subspaces::<Gf2m<Both>>();
            });
            low_rank_products_match_dense_ones::<Both>();
        }
    )+};
}

field_tests! {
    m2: U2 [1, 0], ring U1 [(0, 1)];
    m43: U43 [6, 4, 3, 0], ring U52 [(3, 1), (0, 1)];
    m63: U63 [1, 0], ring U64 [(0, -1)];
    m64: U64 [4, 3, 1, 0], ring U65 [(40, 1), (7, 2), (0, 3)];
    m65: U65 [18, 0], ring U129 [(5, 1), (0, 1)];
    m127: U127 [126, 0], ring U7 [(1, 1), (0, 1)];
    m128: U128 [7, 2, 1, 0], ring U256 [(10, 1), (5, 1), (2, 1), (0, 1)];
    m129: U129 [5, 0], ring U257 [(12, 1), (0, 1)];
    m233: U233 [74, 0], ring U71 [(6, 1), (0, 1)];
    m256: U256 [10, 5, 2, 0], ring U3 [(1, 1), (0, 1)];
}

fn low_rank_products_match_dense_ones<R: QuotientModulus<Base: BinaryField>>() {
    let (rng, bytes) = (&mut laws::rng(3), &mut laws::rng(4));
    let mut random = |length: usize| (0..length).map(|_| R::Base::random(rng)).collect::<Vec<_>>();
    let n = R::Degree::USIZE;
    for rank in [0, 1, 5, 8, 9, 57, 58] {
        let (start, dense, support) = (random(4 * n), random(2 * n), random(rank));
        let length = (rank * n).div_ceil(8);
        let coordinates: Vec<u8> = (0..2 * length).map(|_| bytes.next_u32() as u8).collect();
        let factors = LowRank { support: &support, coordinates: &coordinates, count: 2 };

        let mut spanned = start.clone();
        for (index, j) in (0..2 * n).flat_map(|index| (0..rank).map(move |j| (index, j))) {
            let bit = 8 * length * (index / n) + rank * (index % n) + j;
            if coordinates[bit / 8] >> (bit % 8) & 1 == 1 {
                spanned[index] += support[j];
            }
        }
        let mut products = start.clone();
        add_dense_products::<R>(&mut products, &dense, factors);

        let found = on_every_backend(|| {
            let (mut spanned, mut products) = (start.clone(), start.clone());
            R::Base::add_low_rank::<R>(&mut spanned, factors);
            R::Base::add_low_rank_products::<R>(&mut products, &dense, factors);
            (spanned, products)
        });
        assert_eq!(found, (spanned, products), "rank {rank}");
    }
}
