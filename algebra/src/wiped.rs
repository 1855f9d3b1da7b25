//! A buffer for secrets.

use alloc::{boxed::Box, vec::Vec};
use core::fmt;
use core::ops::{Deref, DerefMut, Range};

const CACHE_LINE: usize = 64;

/// A slice on the heap that is overwritten when dropped, and that `Debug` does not show.
///
/// It never grows, so no copy is left behind. A slice of integers starts on a cache line, which
/// the kernels on bytes rely on.
pub struct Wiped<T: Copy + Default>(
    /// The values, and a cache line's worth of slack to align them in.
    Box<[T]>,
);

impl<T: Copy + Default> Wiped<T> {
    const SLACK: usize =
        if size_of::<T>().is_power_of_two() { CACHE_LINE / size_of::<T>() } else { 0 };

    /// `length` default values: zeros, for integers and ring elements.
    #[inline(never)]
    pub fn new(length: usize) -> Self {
        let mut storage = Vec::with_capacity(length.saturating_add(Self::SLACK));
        // The barrier keeps this from becoming `calloc`, which is slow for small blocks.
        zeroize::optimization_barrier(storage.spare_capacity_mut());
        storage.resize(length + Self::SLACK, T::default());
        Self(storage.into_boxed_slice())
    }

    #[inline(always)]
    fn range(&self) -> Range<usize> {
        let gap = self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        let start = gap * Self::SLACK / CACHE_LINE;
        start..start + self.0.len() - Self::SLACK
    }

    /// The slices laid end to end.
    #[inline(never)]
    pub fn concat(parts: &[&[T]]) -> Self {
        let mut joined = Self::new(parts.iter().map(|part| part.len()).sum());
        let mut start = 0;
        for part in parts {
            joined[start..][..part.len()].copy_from_slice(part);
            start += part.len();
        }
        joined
    }
}

impl<T: Copy + Default> From<&[T]> for Wiped<T> {
    #[inline]
    fn from(values: &[T]) -> Self {
        Self::concat(&[values])
    }
}

impl<T: Copy + Default> Clone for Wiped<T> {
    fn clone(&self) -> Self {
        Self::from(&**self)
    }
}

impl<T: Copy + Default> Deref for Wiped<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.0[self.range()]
    }
}

impl<T: Copy + Default> DerefMut for Wiped<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        let range = self.range();
        &mut self.0[range]
    }
}

impl<T: Copy + Default> Drop for Wiped<T> {
    #[inline]
    fn drop(&mut self) {
        wipe_and_free(core::mem::take(&mut self.0));
    }
}

/// A plain fill and a barrier run at memset speed, where volatile writes go one by one.
#[inline(never)]
#[expect(clippy::boxed_local, reason = "freeing here keeps that code out of every caller")]
fn wipe_and_free<T: Copy + Default>(mut storage: Box<[T]>) {
    storage.fill(T::default());
    zeroize::optimization_barrier(&*storage);
}

impl<T: Copy + Default> zeroize::ZeroizeOnDrop for Wiped<T> {}

impl<T: Copy + Default> fmt::Debug for Wiped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wiped({} values)", self.len())
    }
}
