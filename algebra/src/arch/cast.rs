//! Elements of GF(2^m) seen as the words that the kernels take.

use crate::{BinaryModulus, Gf2m};

#[inline(always)]
pub(crate) fn words<P: BinaryModulus>(elements: &[Gf2m<P>]) -> &[u64] {
    // SAFETY: `Gf2m` is transparent over an array of words, as its sealed storage trait ensures.
    unsafe { core::slice::from_raw_parts(elements.as_ptr().cast(), size_of_val(elements) / 8) }
}

#[inline(always)]
pub(crate) fn words_mut<P: BinaryModulus>(elements: &mut [Gf2m<P>]) -> &mut [u64] {
    // SAFETY: as above, and any words are a valid array.
    unsafe {
        core::slice::from_raw_parts_mut(elements.as_mut_ptr().cast(), size_of_val(elements) / 8)
    }
}
