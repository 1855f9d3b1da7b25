//! The quorank command line.

fn main() {}
