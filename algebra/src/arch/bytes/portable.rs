//! One block in plain integers, as loops that a compiler can vectorise.
//!
//! Comparisons are done by borrows, which leave the compiler nothing to branch on.

use super::{AesRounds, Bytes};
use crate::arch::{Portable, opaque::hide};
use bytemuck::cast;

type Block = [u8; 16];

/// Implements methods that apply one expression to each lane of their arguments.
macro_rules! each_lane {
    ($($method:ident: $lane:ty = |$($argument:ident),+| $result:expr;)+) => {$(
        #[inline]
        fn $method(self, $($argument: Block),+) -> Block {
            const LANES: usize = 16 / size_of::<$lane>();
            $(let $argument: [$lane; LANES] = cast($argument);)+
            let mut lanes = [0; LANES];
            for (index, lane) in lanes.iter_mut().enumerate() {
                $(let $argument = <$lane>::from_le($argument[index]);)+
                *lane = <$lane>::to_le($result);
            }
            cast(lanes)
        }
    )+};
}

impl Bytes for Portable {
    type Vector = Block;
    type Aes = NoAes;

    const REGISTERS: usize = 8;

    #[inline]
    fn aes(self) -> Option<NoAes> {
        None
    }

    #[inline]
    fn blocks<'a>(self, block: impl Fn(usize) -> &'a Block) -> Block {
        *block(0)
    }

    #[inline]
    fn splat32(self, word: u32) -> Block {
        cast([word.to_le(); 4])
    }

    each_lane! {
        and: u16 = |a, b| a & b;
        and_not: u16 = |a, b| !a & b;
        or: u16 = |a, b| a | b;
        xor: u16 = |a, b| a ^ b;
        add8: u8 = |a, b| a.wrapping_add(b);
        sub8: u8 = |a, b| a.wrapping_sub(b);
        add16: u16 = |a, b| a.wrapping_add(b);
        sub16: u16 = |a, b| a.wrapping_sub(b);
        mul16: u16 = |a, b| a.wrapping_mul(b);
        mul_high16: u16 = |a, b| (u32::from(a).wrapping_mul(b.into()) >> 16) as u16;
        raise16: u16 = |a| a << 8;
        lower16: u16 = |a| a >> 8;
        dot16: u16 = |a, b| (a & 0xff).wrapping_mul(b & 0xff).wrapping_add((a >> 8).wrapping_mul(b >> 8));
        add32: u32 = |a, b| a.wrapping_add(b);
        raise32: u32 = |a| a << 16;
        lower32: u32 = |a| a >> 16;
        equal32: u32 = |a, b| borrow(a ^ b, 1);
        max32: u32 = |a, b| a ^ ((a ^ b) & borrow(a, b));
    }

    #[inline]
    fn min8(self, a: Block, b: Block) -> Block {
        const TOP: u64 = u64::from_ne_bytes([0x80; 8]);
        let (a, b): ([u64; 2], [u64; 2]) = (cast(a), cast(b));
        cast([0, 1].map(|half| {
            let (a, b) = (a[half], b[half]);
            let low_borrows = !(a | TOP).wrapping_sub(b & !TOP);
            let less = hide(((!a & b) | (!(a ^ b) & low_borrows)) & TOP);
            b ^ ((a ^ b) & (less >> 7).wrapping_mul(0xff))
        }))
    }

    #[inline]
    fn equal_bits(self, a: Block, b: Block) -> u64 {
        const LOW: u64 = u64::from_ne_bytes([0x7f; 8]);
        let [low, high] = cast::<_, [u64; 2]>(self.xor(a, b)).map(u64::from_le).map(|word| {
            let zeros = !((word & LOW).wrapping_add(LOW) | word | LOW);
            (zeros >> 7).wrapping_mul(0x0102_0408_1020_4080) >> 56
        });
        low | high << 8
    }

    #[inline]
    fn max_of_blocks32(self, a: Block) -> Block {
        a
    }

    #[inline]
    fn dot32(self, sum: Block, a: Block, b: Block) -> Block {
        add_widened(sum, signed_dot16(a, b))
    }

    #[inline]
    fn double_dot32(self, sum: Block, a: [Block; 2], b: [Block; 2]) -> Block {
        add_widened(sum, self.add16(signed_dot16(a[0], b[0]), signed_dot16(a[1], b[1])))
    }

    #[inline]
    fn zip_low32(self, a: Block, b: Block) -> Block {
        let (a, b): ([u32; 4], [u32; 4]) = (cast(a), cast(b));
        cast([a[0], b[0], a[1], b[1]])
    }

    #[inline]
    fn zip_high32(self, a: Block, b: Block) -> Block {
        let (a, b): ([u32; 4], [u32; 4]) = (cast(a), cast(b));
        cast([a[2], b[2], a[3], b[3]])
    }

    #[inline]
    fn shuffle(self, a: Block, pattern: Block) -> Block {
        pattern.map(|index| if index < 128 { a[usize::from(index & 15)] } else { 0 })
    }
}

/// All ones if a < b.
#[inline]
fn borrow(a: u32, b: u32) -> u32 {
    (hide(u64::from(a).wrapping_sub(b.into())) >> 32) as u32
}

/// [`Bytes::dot16`] with the bytes of `b` signed.
#[inline]
fn signed_dot16(a: Block, b: Block) -> Block {
    let (a, b): ([u16; 8], [i16; 8]) = (cast(a), cast(b));
    cast::<[i16; 8], _>(core::array::from_fn(|lane| {
        let (a, b) = (a[lane], b[lane]);
        let low = (a & 0xff).cast_signed().wrapping_mul(b << 8 >> 8);
        low.wrapping_add((a >> 8).cast_signed().wrapping_mul(b >> 8)).to_le()
    }))
}

/// Adds the two signed halves of each 32-bit lane of `pairs` to that lane of `sum`.
#[inline]
fn add_widened(sum: Block, pairs: Block) -> Block {
    let (sum, pairs): ([i32; 4], [i32; 4]) = (cast(sum), cast(pairs));
    cast::<[i32; 4], _>(core::array::from_fn(|lane| {
        let pair = i32::from_le(pairs[lane]);
        i32::from_le(sum[lane]).wrapping_add(pair << 16 >> 16).wrapping_add(pair >> 16).to_le()
    }))
}

/// The portable back end has no AES instructions, so this type has no values.
#[derive(Clone, Copy, Debug)]
pub enum NoAes {}

impl AesRounds<Block> for NoAes {
    fn round(self, _: Block, _: Block) -> Block {
        match self {}
    }

    fn last_round(self, _: Block, _: Block) -> Block {
        match self {}
    }
}
