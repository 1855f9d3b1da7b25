//! From the degree of a field, as a type, to the array that holds an element.

use core::ops::{Add, Div};
use typenum::{Quot, Sum, U1, U2, U3, U4, U63, U64, Unsigned};

/// A typenum number that can be the m of GF(2^m): any up to 256. It is implemented for you.
#[diagnostic::on_unimplemented(
    message = "the degree of a binary field must be from `U2` to `U256`"
)]
pub trait BinaryDegree: Unsigned {
    #[doc(hidden)]
    type Limbs: sealed::LimbCount;
}

#[diagnostic::do_not_recommend]
impl<M: Unsigned + Add<U63, Output: Div<U64, Output: sealed::LimbCount>>> BinaryDegree for M {
    type Limbs = Quot<Sum<M, U63>, U64>;
}

pub(super) type Storage<M> = <<M as BinaryDegree>::Limbs as sealed::LimbCount>::Storage;

mod sealed {
    pub trait LimbCount {
        /// An array of as many words as a modulus's stride.
        type Storage: Copy + Default + Send + Sync + AsRef<[u64]> + AsMut<[u64]>;
    }
}

impl sealed::LimbCount for U1 {
    type Storage = [u64; 1];
}

impl sealed::LimbCount for U2 {
    type Storage = [u64; 2];
}

impl sealed::LimbCount for U3 {
    type Storage = [u64; 4];
}

impl sealed::LimbCount for U4 {
    type Storage = [u64; 4];
}
