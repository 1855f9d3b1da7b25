//! quorank
