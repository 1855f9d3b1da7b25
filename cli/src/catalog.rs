//! What is compiled in, found by name.

use anyhow::{Result, anyhow};
use quorank_algebra::Field;
use quorank_lab::dfr::{Trials, rqc};
use quorank_lab::exchange::{self, Document};
use quorank_lab::{Algorithm, Configuration, Error, Shape, Subject, estimate};
use quorank_params::rqc::{Level128, Level192, Level256};
use quorank_params::{Visitor, fields};
use quorank_schemes::rqc::{Dimensions, RqcSet};
use quorank_schemes::{KemScheme, SignatureScheme};

struct Collector<T>(Vec<T>);

impl Visitor for Collector<Configuration> {
    fn kem<K: KemScheme>(&mut self) {
        self.0.push(Configuration::kem::<K>());
    }

    fn signature<S: SignatureScheme>(&mut self) {
        self.0.push(Configuration::signature::<S>());
    }
}

pub(crate) fn configurations() -> Vec<Configuration> {
    let mut collector = Collector(Vec::new());
    quorank_params::visit(&mut collector);
    collector.0
}

pub(crate) fn configuration(name: &str) -> Result<Configuration> {
    let all = configurations();
    find("configuration", name, all.iter().map(|it| (it.name.as_str(), it))).cloned()
}

/// The choice with this name in any letter case, or an error that suggests the nearest.
pub(crate) fn find<'a, T>(
    what: &str,
    name: &str,
    choices: impl Iterator<Item = (&'a str, T)>,
) -> Result<T> {
    let wanted: String = name.to_lowercase().chars().take(100).collect();
    let distance = |known: &str| {
        let known = known.to_lowercase();
        // A part of a name, such as `1q127L3`, is nearer than any misspelling.
        (!known.contains(&wanted), strsim::damerau_levenshtein(&known, &wanted))
    };
    match choices.min_by_key(|(known, _)| distance(known)) {
        Some((known, choice)) if known.eq_ignore_ascii_case(name) => Ok(choice),
        Some((known, _)) => Err(anyhow!("there is no {what} {wanted:?}; did you mean {known}?")),
        None => Err(anyhow!("there is no {what} {wanted:?}")),
    }
}

pub(crate) fn algorithm(name: &str) -> Result<Algorithm> {
    find("decoder", name, Algorithm::ALL.into_iter().map(|it| (it.name(), it)))
}

pub(crate) fn shape(name: &str) -> Result<Shape> {
    find("code", name, Shape::ALL.into_iter().map(|it| (it.name(), it)))
}

/// The key of an RQC set such as `rqc-128`, or of a configuration that uses it.
pub(crate) fn rqc_key(name: &str) -> Result<(String, estimate::Key)> {
    fn key<S: RqcSet>() -> Result<(String, estimate::Key)> {
        let Dimensions { field_degree, ring_degree, .. } = Dimensions::of::<S>();
        let key = estimate::Key::new(field_degree, ring_degree, S::KEY_WEIGHTS)?;
        Ok((format!("rqc-{}", S::NAME), key))
    }
    let (sets, all) =
        ([key::<Level128>()?, key::<Level192>()?, key::<Level256>()?], configurations());
    let names = sets.iter().map(|(set, _)| set).chain(all.iter().map(|it| &it.name));
    let choices = names.filter_map(|name| {
        Some((name.as_str(), sets.iter().find(|(set, _)| name.starts_with(set))?))
    });
    find("RQC set", name, choices).cloned()
}

/// All that the commands do with one field.
#[derive(Clone, Copy)]
pub(crate) struct CompiledField {
    pub(crate) q: u8,
    pub(crate) m: usize,
    pub(crate) modulus: fn() -> Vec<u8>,
    pub(crate) modulus_integer: fn() -> String,
    pub(crate) subject: fn(Shape, Algorithm) -> Subject,
    pub(crate) encode: fn(&Document) -> Result<String, Error>,
    pub(crate) decode: fn(&Document, Algorithm, Option<usize>) -> Result<String, Error>,
    pub(crate) rqc_errors: fn(rqc::Set, &Trials<'_>) -> Result<rqc::Histogram, Error>,
}

impl fields::FieldVisitor for Collector<CompiledField> {
    fn field<F: Field>(&mut self) {
        self.0.push(CompiledField {
            q: F::CHARACTERISTIC,
            m: F::DEGREE,
            modulus: F::modulus,
            modulus_integer: exchange::modulus::<F>,
            subject: Subject::built_in::<F>,
            encode: Document::encode::<F>,
            decode: Document::decode::<F>,
            rqc_errors: rqc::simulate::<F>,
        });
    }
}

pub(crate) fn fields() -> Vec<CompiledField> {
    let mut collector = Collector(Vec::new());
    fields::visit(&mut collector);
    collector.0
}

pub(crate) fn field(q: u8, m: usize) -> Result<CompiledField> {
    let all = fields();
    all.iter().find(|field| (field.q, field.m) == (q, m)).copied().ok_or_else(|| {
        let lines = all.chunk_by(|a, b| a.q == b.q).map(|fields| {
            let degrees: Vec<_> = fields.iter().map(|field| field.m.to_string()).collect();
            format!("  q = {}: m = {}\n", fields[0].q, degrees.join(", "))
        });
        anyhow!(
            "GF({q}^{m}) is not compiled in. These are:\n{}examples/new_field.rs shows how to add one.",
            lines.collect::<String>()
        )
    })
}
