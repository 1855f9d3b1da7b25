//! A buffer for secrets.

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Deref, DerefMut};

const CACHE_LINE: usize = 64;

/// A slice on the heap that is overwritten when dropped, and that `Debug` does not show.
///
/// It never grows, so no copy is left behind. It starts on a cache line where the element size
/// allows, which the SIMD kernels prefer but do not need.
pub struct Wiped<T: Copy + Default> {
    storage: Vec<T>,
    start: usize,
}

impl<T: Copy + Default> Wiped<T> {
    /// `length` default values: zeros, for integers and ring elements.
    #[inline(never)]
    pub fn new(length: usize) -> Self {
        let slack = CACHE_LINE / size_of::<T>().max(1);
        let mut storage = Vec::<T>::with_capacity(length + slack);
        let offset = storage.as_ptr().align_offset(CACHE_LINE);
        let start = if offset <= slack { offset } else { 0 };
        storage.resize(start + length, T::default());
        Self { storage, start }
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
        &self.storage[self.start..]
    }
}

impl<T: Copy + Default> DerefMut for Wiped<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.storage[self.start..]
    }
}

impl<T: Copy + Default> Drop for Wiped<T> {
    #[inline(never)]
    fn drop(&mut self) {
        // A plain fill and a barrier run at memset speed, where volatile writes go one by one.
        self.storage.fill(T::default());
        zeroize::optimization_barrier(self.storage.as_slice());
        // Freed here, so that no caller gets a copy of that code.
        self.storage = Vec::new();
    }
}

impl<T: Copy + Default> zeroize::ZeroizeOnDrop for Wiped<T> {}

impl<T: Copy + Default> fmt::Debug for Wiped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Wiped({} values)", self.len())
    }
}
