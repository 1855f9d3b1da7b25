//! 128-bit NEON vectors.

use super::{AesRounds, Bytes};
use crate::arch::Neon;
use bytemuck::cast;
use core::arch::aarch64::*;

impl Bytes for Neon {
    type Vector = uint8x16_t;
    type Aes = Self;

    const REGISTERS: usize = 32;

    #[inline(always)]
    fn aes(self) -> Option<Self> {
        Some(self)
    }

    #[inline(always)]
    fn blocks<'a>(self, block: impl Fn(usize) -> &'a [u8; 16]) -> uint8x16_t {
        bytemuck::pod_read_unaligned(block(0))
    }

    lanewise! {
        and => vandq_u8,
        or => vorrq_u8,
        xor => veorq_u8,
        add8 => vaddq_u8,
        sub8 => vsubq_u8,
        min8 => vminq_u8,
        add16 => vaddq_u16,
        sub16 => vsubq_u16,
        mul16 => vmulq_u16,
        add32 => vaddq_u32,
        equal32 => vceqq_u32,
        max32 => vmaxq_u32,
        zip_low32 => vzip1q_u32,
        zip_high32 => vzip2q_u32,
        shuffle => vqtbl1q_u8,
    }

    #[inline(always)]
    fn max_of_blocks32(self, a: uint8x16_t) -> uint8x16_t {
        a
    }

    intrinsics! {
        fn splat32(word: u32) -> uint8x16_t { cast(vdupq_n_u32(word)) }
        fn and_not(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t { vbicq_u8(b, a) }
        fn raise16(a: uint8x16_t) -> uint8x16_t { cast(vshlq_n_u16::<8>(cast(a))) }
        fn lower16(a: uint8x16_t) -> uint8x16_t { cast(vshrq_n_u16::<8>(cast(a))) }
        fn raise32(a: uint8x16_t) -> uint8x16_t { cast(vshlq_n_u32::<16>(cast(a))) }
        fn lower32(a: uint8x16_t) -> uint8x16_t { cast(vshrq_n_u32::<16>(cast(a))) }

        fn equal_bits(a: uint8x16_t, b: uint8x16_t) -> u64 {
            let bits = vandq_u8(vceqq_u8(a, b), cast([0x8040_2010_0804_0201_u64; 2]));
            u64::from(vaddv_u8(vget_low_u8(bits))) | u64::from(vaddv_u8(vget_high_u8(bits))) << 8
        }
        fn mul_high16(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            let low = vmull_u16(vget_low_u16(cast(a)), vget_low_u16(cast(b)));
            cast(vuzp2q_u16(cast(low), cast(vmull_high_u16(cast(a), cast(b)))))
        }
        fn dot16(a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            cast(vpaddq_u16(vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b)))
        }
        fn dot32(sum: uint8x16_t, a: uint8x16_t, b: uint8x16_t) -> uint8x16_t {
            let b: int8x16_t = cast(b);
            let low = vmulq_s16(cast(vmovl_u8(vget_low_u8(a))), vmovl_s8(vget_low_s8(b)));
            let high = vmulq_s16(cast(vmovl_high_u8(a)), vmovl_high_s8(b));
            cast(vpadalq_s16(cast(sum), vpaddq_s16(low, high)))
        }
        fn double_dot32(sum: uint8x16_t, a: [uint8x16_t; 2], b: [uint8x16_t; 2]) -> uint8x16_t {
            // Bytes below 128 read the same as signed ones, and 4·127·63 < 2^15.
            let (a, b): ([int8x16_t; 2], [int8x16_t; 2]) = (cast(a), cast(b));
            let low = vmull_s8(vget_low_s8(a[0]), vget_low_s8(b[0]));
            let low = vmlal_s8(low, vget_low_s8(a[1]), vget_low_s8(b[1]));
            let high = vmlal_high_s8(vmull_high_s8(a[0], b[0]), a[1], b[1]);
            cast(vpadalq_s16(cast(sum), vpaddq_s16(low, high)))
        }
    }
}

// AESE adds its key first. Given zero, the compiler moves the previous round's key into its place.
impl AesRounds<uint8x16_t> for Neon {
    intrinsics! {
        fn round(state: uint8x16_t, key: uint8x16_t) -> uint8x16_t {
            veorq_u8(vaesmcq_u8(vaeseq_u8(state, vdupq_n_u8(0))), key)
        }
        fn last_round(state: uint8x16_t, key: uint8x16_t) -> uint8x16_t {
            veorq_u8(vaeseq_u8(state, vdupq_n_u8(0)), key)
        }
    }
}
