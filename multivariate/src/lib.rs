//! Quadratic maps over quotient rings and the oil-and-vinegar trapdoor, for quorank.
