//! Finite fields, quotient rings, q-polynomials and subspaces for quorank, on SIMD.
