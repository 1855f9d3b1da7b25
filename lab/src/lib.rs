//! Experiments on codes and schemes, yours as much as the built-in ones.
//!
//! Name your types once, in a [`Subject`] for a decoder or a [`Configuration`] for a scheme. Every
//! experiment takes those, and gives a [`Table`] and, where there is something to draw, a [`Plot`].
//!
//! | experiment | takes | gives |
//! |---|---|---|
//! | [`compare`] | decoders | operation counts and times, in all and by step |
//! | [`dfr`] | a decoder | simulated and exact failure rates |
//! | [`leak`] | a decoder or a scheme | Welch's t-test on running times |
//! | [`bench`](mod@bench) | a scheme | the time of each operation |
//! | [`kat`] | a scheme | known-answer files, written and checked |
//! | [`estimate`] | RQC's dimensions | the cost of the MaxMinors attack |
//!
//! [`exchange`] reads words from SageMath, and [`keyfile`] keys from PEM.
//!
//! ```
//! use quorank_codes::{Augmented, Erasure};
//! use quorank_lab::{Parameters, Subject, compare, dfr};
//! use quorank_params::fields::Gf2_43;
//!
//! let subject = Subject::new::<Gf2_43, Augmented, Erasure>();
//! let cases = [subject.at(Parameters { n: 80, weight: 30, ..Parameters::PAPER })?];
//! println!("{}", compare::run(&cases, &Default::default())?.table());
//!
//! let rate = dfr::simulate(&cases[0], &dfr::Trials::new(100, 1))?;
//! assert_eq!((rate.trials, rate.failures), (100, 0));
//! let svg = dfr::plot(&[rate]).svg()?;
//! # Ok::<(), quorank_lab::Error>(())
//! ```

pub mod bench;
mod codec;
pub mod compare;
mod configuration;
mod counted;
pub mod dfr;
mod error;
pub mod estimate;
pub mod exchange;
mod instance;
pub mod kat;
pub mod keyfile;
pub mod leak;
mod plot;
mod polynomial;
mod random;
mod setting;
mod subject;
mod table;
mod timing;

pub use configuration::{Configuration, KeyPair};
pub use counted::{Counted, Counts};
pub use error::Error;
pub use plot::Plot;
pub use setting::{Algorithm, Parameters, Setting, Shape};
pub use subject::{Case, Subject};
pub use table::{Cell, Row, Table};
pub use timing::Timing;
