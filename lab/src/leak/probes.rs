//! The inputs of each test.

use super::{Probe, Test};
use crate::codec::Steps;
use crate::configuration::{Form, Kind};
use crate::instance::Instance;
use crate::random::{self, Random, fresh};
use crate::{Case, Configuration, Error};
use core::hint::black_box;
use rand_core::{Rng, SeedableRng};

const SLOTS: usize = 64;
/// A prepared key can take many megabytes.
const KEY_SLOTS: usize = 16;

pub(super) fn decoder(case: &Case, seed: u64) -> Result<Vec<Test>, Error> {
    let weight = case.setting().weight;
    let test = |classes: String, fixed| {
        let words = Words { instance: case.instance(seed)?, weight, fixed };
        Ok(Test::new("decode", classes, SLOTS, Box::new(words), seed))
    };
    [
        test(format!("error rank 0 against {weight}"), None),
        test("a fixed against random words".into(), Some(seed)),
    ]
    .into_iter()
    .collect()
}

struct Words {
    instance: Box<dyn Instance>,
    weight: usize,
    /// The seed of the first class's one word. Without it, that class has no errors.
    fixed: Option<u64>,
}

impl Probe for Words {
    fn load(&mut self, slot: usize, class: bool, rng: &mut Random) -> Result<(), Error> {
        Ok(match (class, self.fixed) {
            (true, _) => self.instance.receive(slot, self.weight, rng),
            (false, None) => self.instance.receive(slot, 0, rng),
            (false, Some(seed)) => {
                self.instance.receive(slot, self.weight, &mut random::stream(seed, 0))
            }
        }?)
    }

    fn run(&mut self, slot: usize) {
        self.instance.decode(slot, &mut Steps(None));
    }
}

/// A probe made of a function that draws an input and one that uses it.
struct Inputs<T, Draw, Use> {
    slots: Vec<T>,
    draw: Draw,
    consume: Use,
}

fn probe<T: 'static, R>(
    draw: impl Fn(bool, &mut Random) -> Result<T, Error> + 'static,
    consume: impl Fn(&T) -> R + 'static,
) -> Box<dyn Probe> {
    let consume = move |input: &T| drop(black_box(consume(input)));
    Box::new(Inputs { slots: Vec::new(), draw, consume })
}

impl<T, Draw: Fn(bool, &mut Random) -> Result<T, Error>, Use: Fn(&T)> Probe
    for Inputs<T, Draw, Use>
{
    fn load(&mut self, slot: usize, class: bool, rng: &mut Random) -> Result<(), Error> {
        let input = (self.draw)(class, rng)?;
        match self.slots.get_mut(slot) {
            Some(slot) => *slot = input,
            None => self.slots.push(input),
        }
        Ok(())
    }

    fn run(&mut self, slot: usize) {
        (self.consume)(&self.slots[slot]);
    }
}

pub(super) fn scheme(configuration: &Configuration, seed: u64) -> Result<Vec<Test>, Error> {
    const KEYS: &str = "a fixed against random secret keys";
    let rng = &mut random::stream(seed, random::SETUP);
    let (keys, fixed) = ((configuration.draw_keys)(rng)?, fresh(rng));
    // A secret key that is only a seed can be drawn without the cost of its public key.
    let (is_seed, draw_keys) =
        (configuration.secret_key_bytes == configuration.seed_bytes, configuration.draw_keys);
    let first = keys.secret.to_vec();
    let secret_key = move |class: bool, rng: &mut Random| {
        let mut key = match is_seed {
            true => random::bytes(first.len(), rng),
            false => draw_keys(rng)?.secret.to_vec(),
        };
        if !class {
            key.copy_from_slice(&first);
        }
        Ok::<_, Error>(key)
    };
    Ok(match configuration.kind {
        Kind::Kem { encapsulator, decapsulator } => {
            let encapsulate = || encapsulator(&keys.public, Form::Prepared);
            let (make, timed) = (encapsulate()?, encapsulate()?);
            let (ciphertext, _) = make(rng)?;
            let decapsulate = decapsulator(&keys.secret, Form::Prepared)?;
            let altered = probe(
                move |class, rng| {
                    let (mut ciphertext, _) = make(rng)?;
                    let bit = rng.next_u32() as usize % (8 * ciphertext.len());
                    ciphertext[bit / 8] ^= u8::from(class) << (bit % 8);
                    Ok(ciphertext)
                },
                move |ciphertext| decapsulate(ciphertext),
            );
            let messages = probe(
                move |class, rng| Ok([fixed, fresh(rng)][usize::from(class)]),
                move |&randomness| timed(&mut Random::from_seed(randomness)),
            );
            let secrets = probe(
                move |class, rng| decapsulator(&secret_key(class, rng)?, Form::Prepared),
                move |decapsulate| decapsulate(&ciphertext),
            );
            vec![
                Test::new(
                    "decapsulate",
                    "valid against altered ciphertexts, one key",
                    SLOTS,
                    altered,
                    seed,
                ),
                Test::new(
                    "encapsulate",
                    "a fixed against random messages, one key",
                    SLOTS,
                    messages,
                    seed,
                ),
                Test::new(
                    "decapsulate",
                    format!("{KEYS}, one ciphertext"),
                    KEY_SLOTS,
                    secrets,
                    seed,
                ),
            ]
        }
        Kind::Signature { signer, .. } => {
            let secrets = probe(
                move |class, rng| {
                    Ok((signer(&secret_key(class, rng)?, Form::Prepared)?, fresh(rng)))
                },
                move |(sign, randomness)| sign(&mut &fixed[..], randomness),
            );
            vec![Test::new("sign", format!("{KEYS}, one message"), KEY_SLOTS, secrets, seed)]
        }
    })
}
