//! Codes and words as JSON, to exchange them with SageMath.
//!
//! An element Σ cᵢxⁱ of GF(q^m) is the integer Σ cᵢqⁱ, as Sage's `to_integer` gives it. The file may
//! use any irreducible modulus: a root of it in the compiled field gives the isomorphism.
//!
//! ```
//! use quorank_lab::exchange::Document;
//! use quorank_params::fields::Gf2_5;
//!
//! let file = br#"{"q": 2, "m": 5, "k": 1, "g": [1, 2, 4, 0], "message": [3]}"#;
//! assert_eq!(Document::parse(file)?.encode::<Gf2_5>()?, r#"{"word": [3, 6, 12, 0]}"#);
//! # Ok::<(), quorank_lab::Error>(())
//! ```

mod integer;

use crate::codec::{self, Steps};
use crate::error::{require, text};
use crate::{Algorithm, Error, Parameters, polynomial};
use integer::Integer;
use quorank_algebra::{Field, support};
use quorank_codes::{Code, Design, Error as CodeError, EvaluationCode, GabidulinCode};
use serde::{Deserialize, de::IgnoredAny};
use std::collections::BTreeMap;

const KEYS: [&str; 7] = ["q", "m", "modulus", "k", "g", "message", "word"];

/// A field, a code, and a message to encode or a word to decode.
#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "an object with q, m, k, g, and a message or a word")]
pub struct Document {
    q: Integer,
    m: Integer,
    modulus: Option<Integer>,
    k: Integer,
    g: Vec<Integer>,
    message: Option<Vec<Integer>>,
    word: Option<Vec<Integer>>,
}

/// The modulus of a field as a decimal integer, as a document and Sage give it.
pub fn modulus<F: Field>() -> String {
    Integer::from_digits(&F::modulus(), F::CHARACTERISTIC).to_string()
}

impl Document {
    /// Reads the JSON.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        let keys: BTreeMap<String, IgnoredAny> = serde_json::from_str(text(file)?)?;
        let document: Self = serde_json::from_str(text(file)?)?;
        // Extra keys are harmless, unless one is a misspelt modulus that the default would replace.
        if let Some(key) = keys.keys().find(|key| !KEYS.contains(&key.as_str())) {
            require!(
                document.modulus.is_some(),
                "the key {key:?} is unknown and there is no \"modulus\"; remove the one or add the other"
            );
        }
        CodeError::check_range("the length of g", document.g.len(), 1, Parameters::MAX_LENGTH)?;
        Ok(document)
    }

    /// q and m, to choose the type that [`encode`](Self::encode) and [`decode`](Self::decode) need.
    pub fn field(&self) -> Result<(u8, usize), Error> {
        let Self { q, m, .. } = self;
        let too_large =
            || Error::Invalid(format!("GF({q}^{m}) is too large: q is a prime below 256"));
        q.small().zip(m.small()).ok_or_else(too_large)
    }

    /// `{"word"}`: the codeword of the document's message.
    pub fn encode<F: Field>(&self) -> Result<String, Error> {
        let (basis, code) = self.code::<F>()?;
        let message = basis.read("message", self.message.as_deref())?;
        Ok(format!(r#"{{"word": {}}}"#, basis.write(&code.encode(&message)?)))
    }

    /// `{"message", "error", "error_rank"}` for the document's word, or
    /// [`Undecodable`](CodeError::Undecodable). With no ε it corrects all that the code can.
    pub fn decode<F: Field>(
        &self,
        algorithm: Algorithm,
        epsilon: Option<usize>,
    ) -> Result<String, Error> {
        let (basis, code) = self.code::<F>()?;
        let word = basis.read("word", self.word.as_deref())?;
        let seen = code.tail_rank(&word)?.min(code.rank() - code.dimension());
        let codec = codec::built_in(algorithm, code, Design::Erasures(epsilon.unwrap_or(seen)))?;
        let mut message = vec![F::zero(); codec.dimension()];
        codec.decode_unchecked(&word, &mut message, &mut Steps(None))?;
        let mut error = codec.encode(&message)?;
        error.iter_mut().zip(word).for_each(|(symbol, received)| *symbol = received - *symbol);
        if !codec.corrects(&error) {
            return Err(CodeError::Undecodable.into());
        }
        let rank = support::rank(&error);
        let (message, error) = (basis.write(&message), basis.write(&error));
        Ok(format!(r#"{{"message": {message}, "error": {error}, "error_rank": {rank}}}"#))
    }

    fn code<F: Field>(&self) -> Result<(Basis<F>, GabidulinCode<F>), Error> {
        let (q, m) = (F::CHARACTERISTIC, F::DEGREE);
        require!(self.field()? == (q, m), "the file's field is not GF({q}^{m})");
        let basis = Basis::new(self.modulus.as_ref())?;
        let points = basis.read("g", Some(&self.g))?;
        Ok((basis, GabidulinCode::extended(&points, self.k.small().unwrap_or(usize::MAX))?))
    }
}

/// The powers 1, x, …, x^(m−1) of the file's generator, as elements of the compiled field.
struct Basis<F>(Vec<F>);

impl<F: Field> Basis<F> {
    fn new(modulus: Option<&Integer>) -> Result<Self, Error> {
        let (q, m, own) = (F::CHARACTERISTIC, F::DEGREE, F::modulus());
        let generator = match modulus.map(|modulus| (modulus, modulus.digits(q))) {
            Some((modulus, digits)) if digits != own => {
                require!(
                    digits.len() == m + 1 && digits[m] == 1,
                    "the modulus {modulus} is not a monic polynomial of degree {m} over GF({q})"
                );
                let monic: Vec<_> = digits.iter().map(|&it| F::from_integer(it.into())).collect();
                require!(polynomial::is_irreducible(&monic), "the modulus {modulus} is reducible");
                polynomial::root(&monic)
            }
            _ => element(&[0, 1]),
        };
        Ok(Self(
            core::iter::successors(Some(F::one()), |&it| Some(it * generator)).take(m).collect(),
        ))
    }

    fn read(&self, key: &str, integers: Option<&[Integer]>) -> Result<Vec<F>, Error> {
        let coordinates = digits(key, integers, F::CHARACTERISTIC, F::DEGREE)?;
        let coordinates: Vec<F> = coordinates.iter().map(|digits| element(digits)).collect();
        let mut elements = vec![F::zero(); coordinates.len()];
        F::add_mapped(&mut elements, &coordinates, &self.0);
        Ok(elements)
    }

    fn write(&self, elements: &[F]) -> String {
        // The powers of a root of an irreducible polynomial are independent, so this cannot fail.
        let coordinates = support::coordinates_vartime(&self.0, elements).unwrap_or_default();
        let digits = coordinates.iter().flat_map(|it| (0..F::DEGREE).map(|index| it.digit(index)));
        list(&digits.collect::<Vec<_>>(), F::CHARACTERISTIC, F::DEGREE)
    }
}

fn element<F: Field>(digits: &[u8]) -> F {
    F::from_digits(|index| digits.get(index).copied().unwrap_or(0))
}

/// The digits of each integer under a key, which must be elements of GF(q^m).
fn digits(key: &str, integers: Option<&[Integer]>, q: u8, m: usize) -> Result<Vec<Vec<u8>>, Error> {
    let integers = integers.ok_or_else(|| Error::Invalid(format!("the key {key:?} is missing")))?;
    require!(integers.len() <= Parameters::MAX_LENGTH, "{key} is longer than any code may be");
    let convert = |(index, integer): (usize, &Integer)| {
        let digits = integer.digits(q);
        require!(digits.len() <= m, "{key}[{index}] is {integer}, which is not below {q}^{m}");
        Ok(digits)
    };
    integers.iter().enumerate().map(convert).collect()
}

/// The JSON array of the integers that have m digits each.
fn list(digits: &[u8], q: u8, m: usize) -> String {
    let integers = digits.chunks(m).map(|digits| Integer::from_digits(digits, q).to_string());
    format!("[{}]", integers.collect::<Vec<_>>().join(", "))
}
