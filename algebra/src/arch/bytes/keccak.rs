//! Keccak-f\[1600\] on AVX-512, at the widths that the `keccak` crate lacks: it stops at four states,
//! and permuting two with it means copying and wiping four.

use crate::arch::Avx512;
use bytemuck::cast;
use core::arch::x86_64::*;

/// ι's constants, from the shift register of FIPS 202's Algorithm 5.
const ROUND_CONSTANTS: [u64; 24] = {
    let (mut constants, mut register, mut step) = ([0; 24], 1_u8, 0);
    while step < 24 * 7 {
        constants[step / 7] |= (register as u64 & 1) << ((1 << (step % 7)) - 1);
        register = (register << 1) ^ ((register >> 7) * 0x71);
        step += 1;
    }
    constants
};

/// ρ's rotation of word x + 5y, by Algorithm 2.
const ROTATIONS: [u64; 25] = {
    let (mut rotations, mut x, mut y, mut t) = ([0; 25], 1, 0, 0);
    while t < 24 {
        rotations[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
        (x, y, t) = (y, (2 * x + 3 * y) % 5, t + 1);
    }
    rotations
};

/// Spells out a loop over five indices, so that every word stays in a register.
macro_rules! five {
    (|$index:ident| $body:expr) => {
        five!(@ $index $body, 0 1 2 3 4)
    };
    (@ $index:ident $body:expr, $($value:literal)+) => {
        [$({ const $index: usize = $value; $body }),+]
    };
}

/// The 24 rounds on a 5 × 5 array of vectors, given the intrinsics of their width.
macro_rules! rounds {
    ($a:ident, $logic:ident, $rotate:ident, $xor:ident, $splat:ident) => {
        const XOR: i32 = 0x96;
        const CHI: i32 = 0xd2;
        for &constant in &ROUND_CONSTANTS {
            let parity = five!(|X| {
                let upper = $logic::<XOR>($a[0][X], $a[1][X], $a[2][X]);
                $logic::<XOR>(upper, $a[3][X], $a[4][X])
            });
            let rotated = five!(|X| $rotate::<1>(parity[(X + 1) % 5]));
            $a = five!(|Y| {
                // θ, ρ and π for one row of the result, and then χ.
                let b = five!(|X| {
                    const FROM: usize = (X + 3 * Y) % 5;
                    let mixed = $logic::<XOR>($a[X][FROM], parity[(FROM + 4) % 5], rotated[FROM]);
                    $rotate::<{ ROTATIONS[FROM + 5 * X] as i32 }>(mixed)
                });
                five!(|X| $logic::<CHI>(b[X], b[(X + 1) % 5], b[(X + 2) % 5]))
            });
            $a[0][0] = $xor($a[0][0], $splat(constant.cast_signed()));
        }
    };
}

impl Avx512 {
    /// Permutes eight states, given as word 0 of each, then word 1 of each, and so on.
    pub fn keccak_eight(self, states: &mut [[u64; 8]; 25]) {
        // SAFETY: `self` is a token, so the CPU has the instructions.
        unsafe { permute_eight(states) }
    }

    /// Permutes one or two states.
    pub fn keccak_pair(self, first: &mut [u64; 25], second: Option<&mut [u64; 25]>) {
        // SAFETY: `self` is a token, so the CPU has the instructions.
        unsafe { permute_pair(first, second) }
    }
}

#[target_feature(enable = "avx512f")]
fn permute_eight(states: &mut [[u64; 8]; 25]) {
    let mut a: [[__m512i; 5]; 5] = cast(*states);
    rounds!(a, _mm512_ternarylogic_epi64, _mm512_rol_epi64, _mm512_xor_si512, _mm512_set1_epi64);
    *states = cast(a);
}

#[target_feature(enable = "avx512f,avx512vl")]
fn permute_pair(first: &mut [u64; 25], second: Option<&mut [u64; 25]>) {
    let other = second.as_deref().unwrap_or(first);
    let mut a: [[__m128i; 5]; 5] = five!(|Y| five!(|X| cast([first[5 * Y + X], other[5 * Y + X]])));
    rounds!(a, _mm_ternarylogic_epi64, _mm_rol_epi64, _mm_xor_si128, _mm_set1_epi64x);
    let words: [[u64; 2]; 25] = cast(a);
    first.iter_mut().zip(&words).for_each(|(word, pair)| *word = pair[0]);
    if let Some(second) = second {
        second.iter_mut().zip(&words).for_each(|(word, pair)| *word = pair[1]);
    }
}
