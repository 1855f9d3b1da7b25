//! Every back end against the definitions, computed with the algebra's own field types.

mod expansion;
mod solving;

use crate::{Aes128Ctr, Draw, EncodingError, Extension, Family, NoRejection, Prg, PublicMap};
use crate::{Rejection, Sampler, Seed, Shake128, Shape, Trapdoor};
use alloc::{vec, vec::Vec};
use chacha20::ChaCha8Rng;
use quorank_algebra::typenum::{U2, U3, U5, U10, U17};
use quorank_algebra::{Backend, Gfq, Irreducible, Quotient, QuotientModulus, arch::Token};
use rand_core::{Rng, SeedableRng};

macro_rules! fields {
    ($($name:ident: $q:literal $degree:ident $c:literal $e:literal;)+) => {$(
        struct $name;
        impl QuotientModulus for $name {
            type Base = Gfq<$q>;
            type Degree = $degree;
            const TERMS: &[(usize, i32)] = &[($e, -$c), (0, -1)];
        }
        impl Irreducible for $name {}
    )+};
}

// Nothing here divides in K, so the moduli only need the right form.
fields! {
    Q127L3: 127 U3 1 1;
    Q31L3: 31 U3 4 2;
    Q127L10: 127 U10 2 3;
    Q7L10: 7 U10 2 1;
    Q3L2: 3 U2 1 1;
    Q3L5: 3 U5 1 4;
    Q31L17: 31 U17 30 9;
}

fn tokens() -> impl Iterator<Item = Token> {
    Backend::available().filter_map(Token::new)
}

fn random_values(rng: &mut ChaCha8Rng, q: u8, count: usize) -> Vec<u8> {
    (0..count).map(|_| (rng.next_u32() % u32::from(q)) as u8).collect()
}

/// A stream's values, from the generator's and the sampler's plain definitions.
fn drawn<G: Prg, S: Sampler>(shape: &Shape, seed: &Seed, stream: usize) -> Vec<u8> {
    let draw = [Draw::Symmetric, Draw::Rectangular][stream % 2];
    let mut bytes = vec![0; S::bytes_needed(shape.count(draw), shape.limit(draw))];
    G::fill(seed, stream as u16, &mut bytes);
    let mut values = vec![0; shape.count(draw)];
    S::sample(shape.q, &bytes, &mut values);
    values
}

fn elements<K: Extension>(values: &[u8]) -> Vec<K> {
    values.chunks(K::DEGREE).map(|element| K::from_digits(|i| element[i])).collect()
}

/// Every Pᵢ in full, with P3ᵢ = SᵀP2ᵢ + P2ᵢᵀS − SᵀP1ᵢS.
fn full_matrices<K: Extension, G: Prg, S: Sampler>(
    shape: &Shape,
    seed: &Seed,
    s: &[K],
) -> Vec<Vec<Vec<K>>> {
    let (v, m) = (shape.vinegar, shape.oil);
    let matrix = |equation: usize| {
        let mut p = vec![vec![K::zero(); v + m]; v + m];
        let p1 = (0..v).flat_map(|i| (i..v).map(move |j| (i, j)));
        let p2 = (0..v).flat_map(|i| (v..v + m).map(move |j| (i, j)));
        let values = [0, 1].map(|odd| drawn::<G, S>(shape, seed, 2 * equation + odd)).concat();
        for ((i, j), element) in p1.chain(p2).zip(elements::<K>(&values)) {
            (p[i][j], p[j][i]) = (element, element);
        }
        for b in 0..m {
            let column: Vec<K> = (0..v).map(|i| s[i * m + b]).collect();
            for i in 0..v {
                let p1_s = K::dot(&p[i][..v], &column);
                for a in 0..m {
                    let term = s[i * m + a] * (p[i][v + b] - p1_s) + p[i][v + a] * column[i];
                    p[v + a][v + b] += term;
                }
            }
        }
        p
    };
    (0..shape.equations()).map(matrix).collect()
}

/// Checks the public map, its values and its preimages. `extreme` makes every input the value
/// that brings the kernels' sums nearest to overflow.
fn check_trapdoor<K: Extension, G: Prg, S: Sampler>(v: usize, m: usize, extreme: Option<u8>) {
    let (shape, seed) = (Shape::new::<K>(v, m, 128).unwrap(), [v as u8; 16]);
    let (family, rng) = (Family::new::<G, S>(shape), &mut ChaCha8Rng::seed_from_u64(m as u64));
    let mut values = |count| {
        extreme.map_or_else(|| random_values(rng, shape.q, count), |value| vec![value; count])
    };
    let (oil_space, point) = (values(shape.count(Draw::Rectangular)), values(v + m));

    let matrices = full_matrices::<K, G, S>(&shape, &seed, &elements(&oil_space));
    let evaluate = |point: &[u8]| -> Vec<u8> {
        let s = elements::<K>(point);
        let form =
            |p: &Vec<Vec<K>>| K::dot(&s, &p.iter().map(|row| K::dot(row, &s)).collect::<Vec<_>>());
        matrices.iter().map(|p| form(p).digit(shape.middle_term().1 - 1)).collect()
    };
    let oil_rows = |p: &Vec<Vec<K>>| {
        (shape.vinegar..p.len()).flat_map(|i| p[i][i..].to_vec()).collect::<Vec<_>>()
    };
    let p3 =
        matrices.iter().flat_map(oil_rows).flat_map(|k| (0..K::DEGREE).map(move |i| k.digit(i)));
    let (p3, image): (Vec<u8>, _) = (p3.collect(), evaluate(&point));

    for token in tokens() {
        let mut trapdoor = Trapdoor::new(family, seed, &oil_space).unwrap();
        trapdoor.token = token;
        let map = trapdoor.public_map();
        assert_eq!(shape.unpack(&map.as_bytes()[16..], p3.len()).as_ref(), Ok(&p3), "{token:?}");
        assert_eq!(map.evaluate(&point).unwrap(), image, "{token:?}");
        assert_eq!(map.prepared().evaluate(&point).unwrap(), image, "{token:?}");

        // The point is (y − S·o, o) for this y, so its image has a preimage whatever the rank.
        let (s, oil) = (elements::<K>(&oil_space), elements::<K>(&point[v..]));
        let rows = elements::<K>(&point[..v]).into_iter().zip(s.chunks(shape.oil));
        let vinegar = rows.map(|(x, row)| x + K::dot(row, &oil));
        let vinegar: Vec<u8> =
            vinegar.flat_map(|y| (0..K::DEGREE).map(move |i| y.digit(i))).collect();
        let [plain, prepared] = [trapdoor.clone(), trapdoor.prepared()].map(|trapdoor| {
            let system = trapdoor.fix_vinegar(&vinegar).unwrap();
            system.preimage(&image, &vec![1; system.free_variables()]).unwrap().unwrap().to_vec()
        });
        assert_eq!(evaluate(&plain), image, "{token:?}");
        assert_eq!(plain, prepared, "{token:?}");
    }
}

#[test]
fn trapdoors_match_the_definition() {
    for (v, m) in [(3, 3), (15, 6), (48, 21), (69, 33)] {
        check_trapdoor::<Quotient<Q127L3>, Aes128Ctr, Rejection>(v, m, None);
        check_trapdoor::<Quotient<Q31L3>, Shake128, NoRejection>(v, m, None);
    }
    check_trapdoor::<Quotient<Q127L10>, Shake128, Rejection>(70, 20, None);
    check_trapdoor::<Quotient<Q7L10>, Aes128Ctr, Rejection>(90, 30, None);
    check_trapdoor::<Quotient<Q3L2>, Aes128Ctr, NoRejection>(22, 18, None);
    check_trapdoor::<Quotient<Q3L5>, Aes128Ctr, Rejection>(35, 10, None);
    check_trapdoor::<Quotient<Q31L17>, Aes128Ctr, Rejection>(85, 34, None);
}

/// One byte over and over.
struct Constant<const BYTE: u8>;

impl<const BYTE: u8> Prg for Constant<BYTE> {
    const NAME: &str = "constant";

    fn fill(_: &Seed, _: u16, bytes: &mut [u8]) {
        bytes.fill(BYTE);
    }
}

#[test]
fn extreme_values_do_not_overflow() {
    for value in [0, 63, 64, 126].map(Some) {
        check_trapdoor::<Quotient<Q127L3>, Constant<126>, NoRejection>(99, 6, value);
        check_trapdoor::<Quotient<Q127L3>, Constant<127>, Rejection>(99, 6, value);
        check_trapdoor::<Quotient<Q127L10>, Constant<126>, Rejection>(120, 10, value);
    }
}

#[test]
fn packing_matches_a_bitwise_model_and_refuses_the_rest() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    let shapes = [
        Shape::new::<Quotient<Q3L2>>(2, 2, 128).unwrap(),
        Shape::new::<Quotient<Q7L10>>(10, 10, 128).unwrap(),
        Shape::new::<Quotient<Q31L3>>(3, 3, 128).unwrap(),
        Shape::new::<Quotient<Q127L3>>(3, 3, 128).unwrap(),
    ];
    for (shape, count) in
        shapes.iter().flat_map(|shape| (1..400).step_by(13).map(move |n| (shape, n)))
    {
        let (bits, values) = (shape.q.count_ones() as usize, random_values(rng, shape.q, count));
        let mut model = vec![0; (count * bits).div_ceil(8)];
        for bit in 0..count * bits {
            model[bit / 8] |= (values[bit / bits] >> (bit % bits) & 1) << (bit % 8);
        }
        let mut packed = Vec::new();
        shape.pack(&values, &mut packed);
        assert_eq!(packed, model);
        assert_eq!(shape.unpack(&packed, count), Ok(values));

        let with_bits = |bits: core::ops::Range<usize>| {
            let mut altered = packed.clone();
            bits.for_each(|bit| altered[bit / 8] |= 1 << (bit % 8));
            altered
        };
        for token in tokens() {
            let check = |bytes: &[u8]| shape.check_packing(token, bytes, count);
            assert_eq!(check(&packed), Ok(()));
            assert_eq!(check(&packed[1..]), Err(EncodingError::Length));
            for place in 0..count {
                assert_eq!(
                    check(&with_bits(place * bits..(place + 1) * bits)),
                    Err(EncodingError::Value)
                );
            }
            for bit in count * bits..8 * packed.len() {
                assert_eq!(check(&with_bits(bit..bit + 1)), Err(EncodingError::Padding));
            }
        }
    }
    let family = Family::new::<Aes128Ctr, Rejection>(shapes[3]);
    assert_eq!(PublicMap::from_bytes(family, &[0; 15]).err(), Some(EncodingError::Length));
}

#[test]
#[should_panic = "m must be a multiple of the field's degree L"]
fn a_shape_names_what_is_impossible() {
    Shape::new::<Quotient<Q127L3>>(30, 10, 128).unwrap();
}
