//! What the experiments on decoders run on.

use crate::codec::{self, Steps};
use crate::instance::{self, Instance};
use crate::random::{self, Random};
use crate::{Algorithm, Counted, Error, Parameters, Setting, Shape, error::require};
use quorank_algebra::Field;
use quorank_codes::{CodeFamily, Decoder, Error as CodeError, GabidulinCode, errors};
use std::{fmt, sync::Arc};

/// Timings take turns among this many words.
pub(crate) const WORDS: usize = 4;
/// How many errors are drawn before it is taken that none meets a decoder's condition.
const ATTEMPTS: usize = 1000;

type Build =
    Arc<dyn Fn(&Setting, &mut Random) -> Result<Box<dyn Instance>, CodeError> + Send + Sync>;

/// A field, a family of codes and a decoder, with their types erased.
#[derive(Clone)]
pub struct Subject {
    q: u8,
    m: usize,
    kind: Kind,
    plain: Build,
    counted: Option<Build>,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    BuiltIn(Shape, Algorithm),
    Family { code: &'static str, decoder: &'static str, gabidulin: bool },
}

impl fmt::Debug for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Subject(GF({}^{}), {:?})", self.q, self.m, self.kind)
    }
}

impl Subject {
    /// The decoder `D` on the family `C` over the field `F`.
    ///
    /// To count operations, both also run over [`Counted<F>`], so they must be generic in the field.
    pub fn new<F: Field, C, D>() -> Self
    where
        C: CodeFamily<F> + CodeFamily<Counted<F>>,
        D: Decoder<<C as CodeFamily<F>>::Code> + Decoder<<C as CodeFamily<Counted<F>>>::Code>,
    {
        Self { counted: Some(from_family::<Counted<F>, C, D>()), ..Self::uncounted::<F, C, D>() }
    }

    /// The same for a family or a decoder that works over `F` alone. It gets no counts.
    pub fn uncounted<F: Field, C: CodeFamily<F>, D: Decoder<C::Code>>() -> Self {
        Self {
            q: F::CHARACTERISTIC,
            m: F::DEGREE,
            kind: Kind::Family { code: C::NAME, decoder: D::NAME, gabidulin: C::GABIDULIN },
            plain: from_family::<F, C, D>(),
            counted: None,
        }
    }

    /// A built-in code and decoder over `F`. Unlike a family, it takes any rank n′.
    pub fn built_in<F: Field>(shape: Shape, algorithm: Algorithm) -> Self {
        Self {
            q: F::CHARACTERISTIC,
            m: F::DEGREE,
            kind: Kind::BuiltIn(shape, algorithm),
            plain: built_in::<F>(shape, algorithm),
            counted: Some(built_in::<Counted<F>>(shape, algorithm)),
        }
    }

    /// The subject at these parameters, if they make sense.
    pub fn at(&self, parameters: Parameters) -> Result<Case, Error> {
        let (&Self { q, m, .. }, Parameters { n, k, weight, epsilon, .. }) = (self, parameters);
        let setting = match self.kind {
            Kind::BuiltIn(shape, algorithm) => {
                Setting::built_in(q, m, shape, algorithm, parameters)?
            }
            Kind::Family { code, decoder, gabidulin } => {
                let rank = gabidulin.then_some(m.min(n));
                require!(
                    parameters.rank.is_none_or(|given| Some(given) == rank),
                    "the family {code} chooses the rank n′ itself"
                );
                let (code, decoder) = (code.into(), decoder.into());
                let setting = Setting { code, decoder, q, m, n, rank, k, weight, epsilon };
                setting.check()?;
                setting
            }
        };
        Ok(Case { subject: self.clone(), setting })
    }
}

/// A [`Subject`] at some [`Parameters`]: one row of a table.
#[derive(Clone, Debug)]
pub struct Case {
    subject: Subject,
    setting: Setting,
}

impl Case {
    /// Its names and numbers.
    pub fn setting(&self) -> &Setting {
        &self.setting
    }

    /// One unchecked decoding with the precomputation done, for a harness of your own. It is what
    /// [`compare`](crate::compare) times, on words that were checked to decode.
    pub fn decoding(&self, seed: u64) -> Result<impl FnMut() + use<>, Error> {
        let (mut instance, mut turn) = (self.loaded(self.instance(seed)?, seed)?, 0);
        Ok(move || {
            turn = (turn + 1) % WORDS;
            instance.decode(turn, &mut Steps(None));
        })
    }

    /// The code of a seed, with no words yet.
    pub(crate) fn instance(&self, seed: u64) -> Result<Box<dyn Instance>, Error> {
        Ok((self.subject.plain)(&self.setting, &mut random::stream(seed, random::SETUP))?)
    }

    /// The same code over the counting field, with its words.
    pub(crate) fn counted(&self, seed: u64) -> Result<Option<Box<dyn Instance>>, Error> {
        let rng = &mut random::stream(seed, random::SETUP);
        self.subject
            .counted
            .as_ref()
            .map(|build| self.loaded(build(&self.setting, rng)?, seed))
            .transpose()
    }

    /// Fills [`WORDS`] slots with words that meet the decoder's condition, and checks that they decode.
    pub(crate) fn loaded(
        &self,
        mut instance: Box<dyn Instance>,
        seed: u64,
    ) -> Result<Box<dyn Instance>, Error> {
        let (Setting { decoder, weight, .. }, rng) = (&self.setting, &mut random::stream(seed, 0));
        for slot in 0..WORDS {
            let mut attempts = 0..ATTEMPTS;
            loop {
                require!(
                    attempts.next().is_some(),
                    "none of {ATTEMPTS} errors of rank {weight} is within the reach of {decoder}"
                );
                instance.receive(slot, *weight, rng)?;
                if instance.correctable(slot) {
                    break;
                }
            }
            instance.decode(slot, &mut Steps(None));
            if !instance.recovered(slot) {
                let what =
                    format!("{decoder} left an error of rank {weight} that it claims to remove");
                return Err(Error::Mismatch(what));
            }
        }
        Ok(instance)
    }
}

fn from_family<F: Field, C: CodeFamily<F>, D: Decoder<C::Code>>() -> Build {
    Arc::new(|setting, rng| {
        let code = C::random(setting.n, setting.k, rng)?;
        Ok(instance::new(codec::prepare::<_, D>(code, setting.design())?))
    })
}

/// Its codes have their head first, as RQC's do.
fn built_in<F: Field>(shape: Shape, algorithm: Algorithm) -> Build {
    Arc::new(move |setting, rng| {
        let rank = setting.rank.unwrap_or(setting.n);
        let mut points = errors::of_rank_vartime(rank, rank, rng)?;
        points.resize(setting.n, F::zero());
        if shape == Shape::Extended {
            let (head, tail) = points.split_at_mut(rank);
            let coordinates: Vec<F> = tail.iter().map(|_| F::random(rng)).collect();
            F::add_mapped(tail, &coordinates, head);
        }
        let code = GabidulinCode::extended(&points, setting.k)?;
        Ok(instance::new(codec::built_in(algorithm, code, setting.design())?))
    })
}
