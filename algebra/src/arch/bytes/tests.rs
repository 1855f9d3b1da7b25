//! Every instruction of every back end against its definition, one lane at a time.

use super::Bytes;
use crate::{Backend, arch::Token, dispatch};
use alloc::vec::Vec;
use chacha20::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

fn lanes<V: bytemuck::Pod>(vector: V, bits: usize) -> Vec<u64> {
    let lane = |bytes: &[u8]| bytes.iter().rev().fold(0, |lane, &byte| lane << 8 | u64::from(byte));
    bytemuck::bytes_of(&vector).chunks(bits / 8).map(lane).collect()
}

/// A third of the bytes are extremes, so that carries, borrows and equal lanes are common.
fn random<S: Bytes>(simd: S, rng: &mut ChaCha8Rng, limit: impl Fn(u8) -> u8) -> S::Vector {
    let bytes = [(); 64].map(|()| match rng.next_u32().to_le_bytes() {
        [0..85, which, ..] => limit([0, 127, 128, 255][usize::from(which % 4)]),
        [_, byte, ..] => limit(byte),
    });
    simd.load(&bytes)
}

fn check_lanewise<S: Bytes>(simd: S, a: S::Vector, b: S::Vector) {
    let check = |name: &str, bits: usize, result, model: fn(u64, u64) -> u64| {
        let pairs = lanes(a, bits).into_iter().zip(lanes(b, bits));
        let expected: Vec<_> = pairs.map(|(a, b)| model(a, b) & ((1 << bits) - 1)).collect();
        assert_eq!(lanes::<S::Vector>(result, bits), expected, "{name}");
    };
    check("and", 8, simd.and(a, b), |a, b| a & b);
    check("and_not", 8, simd.and_not(a, b), |a, b| !a & b);
    check("or", 8, simd.or(a, b), |a, b| a | b);
    check("xor", 8, simd.xor(a, b), |a, b| a ^ b);
    check("add8", 8, simd.add8(a, b), u64::wrapping_add);
    check("sub8", 8, simd.sub8(a, b), u64::wrapping_sub);
    check("min8", 8, simd.min8(a, b), u64::min);
    check("add16", 16, simd.add16(a, b), u64::wrapping_add);
    check("sub16", 16, simd.sub16(a, b), u64::wrapping_sub);
    check("mul16", 16, simd.mul16(a, b), u64::wrapping_mul);
    check("mul_high16", 16, simd.mul_high16(a, b), |a, b| (a * b) >> 16);
    check("raise16", 16, simd.raise16(a), |a, _| a << 8);
    check("lower16", 16, simd.lower16(a), |a, _| a >> 8);
    check("add32", 32, simd.add32(a, b), u64::wrapping_add);
    check("raise32", 32, simd.raise32(a), |a, _| a << 16);
    check("lower32", 32, simd.lower32(a), |a, _| a >> 16);
    check("max32", 32, simd.max32(a, b), u64::max);
    check("equal32", 32, simd.equal32(a, b), |a, b| if a == b { u64::MAX } else { 0 });
    check("equal32", 32, simd.equal32(a, a), |_, _| u64::MAX);
    check("dot16", 16, simd.dot16(a, simd.and(b, simd.splat8(63))), |a, b| {
        (a & 255) * (b & 63) + (a >> 8) * (b >> 8 & 63)
    });
}

fn check_dots<S: Bytes>(simd: S, rng: &mut ChaCha8Rng) {
    let model = |sum: S::Vector, a: S::Vector, b: S::Vector| -> Vec<u64> {
        let (a, b) = (lanes(a, 8), lanes(b, 8));
        let products = |lane| (4 * lane..4 * lane + 4).map(|i| a[i] as i64 * i64::from(b[i] as i8));
        let sums = lanes(sum, 32).into_iter().enumerate();
        sums.map(|(lane, sum)| u64::from((sum as i64 + products(lane).sum::<i64>()) as u32))
            .collect()
    };
    let [sum, any] = [(); 2].map(|()| random(simd, rng, |byte| byte));
    let a = [(); 2].map(|()| random(simd, rng, |byte| byte.min(127)));
    let b = [(); 2].map(|()| random(simd, rng, |byte| (byte as i8).clamp(-63, 63) as u8));
    assert_eq!(lanes(simd.dot32(sum, any, b[0]), 32), model(sum, any, b[0]));
    assert_eq!(lanes(simd.dot32(sum, a[0], any), 32), model(sum, a[0], any));
    let first = simd.dot32(sum, a[0], b[0]);
    assert_eq!(lanes(simd.double_dot32(sum, a, b), 32), model(first, a[1], b[1]));
}

fn check_moves<S: Bytes>(simd: S, a: S::Vector, b: S::Vector) {
    let (words, others) = (lanes(a, 32), lanes(b, 32));
    let zipped = |from: usize| -> Vec<u64> {
        let lane = |i: usize| [&words, &others][i % 2][i / 4 * 4 + from + i % 4 / 2];
        (0..words.len()).map(lane).collect()
    };
    assert_eq!(lanes(simd.zip_low32(a, b), 32), zipped(0));
    assert_eq!(lanes(simd.zip_high32(a, b), 32), zipped(2));
    assert_eq!(simd.sum32(a), words.iter().sum::<u64>() as u32);
    assert!(lanes(simd.max_across32(a), 32).iter().all(|lane| Some(lane) == words.iter().max()));

    let greatest = |lane: usize| *words[lane % 4..].iter().step_by(4).max().unwrap();
    assert_eq!(
        lanes(simd.max_of_blocks32(a), 32),
        (0..words.len()).map(greatest).collect::<Vec<_>>()
    );

    let (bytes, pattern) = (lanes(a, 8), simd.and(b, simd.splat8(0x8f)));
    let picks = lanes(pattern, 8).into_iter().enumerate();
    let picked =
        picks.map(|(i, from)| if from < 16 { bytes[i / 16 * 16 + from as usize] } else { 0 });
    assert_eq!(lanes(simd.shuffle(a, pattern), 8), picked.collect::<Vec<_>>());
}

fn check_rows<S: Bytes>(simd: S) {
    let bytes: Vec<u8> = (0..=255).take(15 * S::WIDTH / 4 + 1).collect();
    for (first, vector) in simd.load_rows(&bytes, 15).iter().enumerate() {
        for (block, values) in bytemuck::bytes_of(vector).chunks(16).enumerate() {
            assert_eq!(values, &bytes[15 * (4 * block + first)..][..16]);
        }
    }
}

fn check_unpack<S: Bytes>(simd: S, a: S::Vector) {
    let packed = bytemuck::bytes_of(&a);
    for bits in 1..8 {
        let bit = |place: usize| u64::from(packed[place / 8] >> (place % 8) & 1);
        let fields = (0..S::WIDTH).map(|i| (0..bits).map(|j| bit(i * bits + j) << j).sum::<u64>());
        let unpacked = simd.and(simd.unpack(packed, bits), simd.splat8((1 << bits) - 1));
        assert_eq!(lanes(unpacked, 8), fields.collect::<Vec<_>>());
    }
}

fn check_sieve<S: Bytes>(simd: S, a: S::Vector, unwanted: u8) {
    let (bytes, splat) = (lanes(a, 8), simd.splat8(unwanted));
    let kept: Vec<_> = bytes.iter().map(|&byte| byte as u8).filter(|&b| b != unwanted).collect();
    let mut out = [0; 64];
    let count = simd.retain_vartime(a, splat, &mut out);
    assert_eq!(out[..count], kept);

    let mut next = 100..;
    let replace = |&byte| if byte == u64::from(unwanted) { next.next().unwrap() } else { byte };
    let expected: Vec<_> = bytes.iter().map(replace).collect();
    let spare: Vec<u8> = (100..164).collect();
    let (replaced, count) = simd.replace_vartime(a, splat, &spare);
    assert_eq!((lanes(replaced, 8), count), (expected, S::WIDTH - kept.len()));
}

fn check<S: Bytes>(simd: S) {
    check_rows(simd);
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for round in 0..300 {
        let [a, b] = [(); 2].map(|()| random(simd, rng, |byte| byte));
        check_lanewise(simd, a, b);
        check_dots(simd, rng);
        check_moves(simd, a, b);
        check_unpack(simd, a);
        let q = [0, 1, 7, 127][round % 4];
        check_sieve(simd, simd.and(a, simd.splat8(q)), q);
    }
}

#[test]
fn instructions_match_their_definitions() {
    for token in Backend::available().filter_map(Token::new) {
        dispatch!(token, |simd| check(simd));
    }
}
