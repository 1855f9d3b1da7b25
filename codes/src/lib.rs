//! Gabidulin, augmented and extended codes with constant-time decoders, for quorank.
