//! Each command's arguments, and what it does with them.

pub(crate) mod demo;
pub(crate) mod dfr;
pub(crate) mod experiments;
pub(crate) mod keys;
pub(crate) mod schemes;
pub(crate) mod words;
