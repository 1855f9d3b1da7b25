//! The time of each operation of a scheme.

pub use crate::timing::measure;

use crate::configuration::{Form, Kind};
use crate::random::{self, fresh};
use crate::{Cell, Configuration, Error, Row, Table, Timing};
use core::hint::black_box;
use std::{rc::Rc, time::Duration};

/// Operations that start from bytes take turns among this many key pairs, so that the branch
/// predictor cannot learn one key's rejected bytes.
const KEYS: usize = 8;
const MESSAGE: &[u8] = &[0; 32];

/// One operation of a scheme, ready to be called over and over.
pub struct Operation {
    /// `keygen`, `sign`, `verify`, `encapsulate` or `decapsulate`, from bytes to bytes. The last
    /// four with `-prepared` reuse a key that was expanded once.
    pub name: &'static str,
    /// Does it once.
    pub run: Box<dyn FnMut()>,
}

/// The time of one operation.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Measurement {
    /// The configuration.
    pub name: String,
    /// The [operation](Operation::name).
    pub operation: &'static str,
    /// Its time.
    pub time: Timing,
}

/// Times every operation of some configurations, each for about `budget`.
pub fn run(configurations: &[Configuration], budget: Duration) -> Result<Vec<Measurement>, Error> {
    let mut measurements = Vec::new();
    // Four take turns, which covers a set's variants and bounds the memory of prepared keys.
    for group in configurations.chunks(4) {
        let (mut labels, mut tasks) = (Vec::new(), Vec::new());
        for configuration in group {
            for Operation { name, run } in operations(configuration)? {
                labels.push((configuration.name.clone(), name));
                tasks.push(run);
            }
        }
        let timed = labels.into_iter().zip(measure(&mut tasks, budget));
        measurements.extend(timed.map(|((name, operation), time)| Measurement {
            name,
            operation,
            time,
        }));
    }
    Ok(measurements)
}

/// One row for each measurement.
pub fn table(measurements: &[Measurement]) -> Table {
    let row = |it: &Measurement| {
        let name = Cell::Text(it.name.clone());
        Row::default().result("name", name).result("operation", it.operation).timing(it.time)
    };
    measurements.iter().map(row).collect()
}

/// A scheme's operations, for a harness of your own. A round trip is checked first.
pub fn operations(configuration: &Configuration) -> Result<Vec<Operation>, Error> {
    let (draw_keys, rng) = (configuration.draw_keys, &mut random::stream(0, random::SETUP));
    let keys: Rc<[_]> = (0..KEYS).map(|_| draw_keys(rng)).collect::<Result<_, _>>()?;
    let mut operations = vec![operation("keygen", move |_, rng| draw_keys(rng))?];
    let (first, second) = (keys.clone(), keys.clone());
    match configuration.kind {
        Kind::Kem { encapsulator, decapsulator } => {
            let encapsulate = encapsulator(&keys[0].public, Form::Prepared)?;
            let decapsulate = decapsulator(&keys[0].secret, Form::Prepared)?;
            let mut ciphertexts = Vec::new();
            for pair in keys.iter() {
                let (ciphertext, secret) = encapsulator(&pair.public, Form::Bytes)?(rng)?;
                if configuration.decapsulate(&pair.secret, &ciphertext)? != secret {
                    return Err(Error::Mismatch("the two parties' secrets differ".into()));
                }
                ciphertexts.push(ciphertext);
            }
            let ciphertext = ciphertexts[0].clone();
            operations.extend([
                operation("encapsulate", move |turn, rng| {
                    encapsulator(&first[turn].public, Form::Bytes)?(rng)
                })?,
                operation("decapsulate", move |turn, _| {
                    decapsulator(&second[turn].secret, Form::Bytes)?(&ciphertexts[turn])
                })?,
                operation("encapsulate-prepared", move |_, rng| encapsulate(rng))?,
                operation("decapsulate-prepared", move |_, _| decapsulate(&ciphertext))?,
            ]);
        }
        Kind::Signature { signer, verifier, .. } => {
            let sign = signer(&keys[0].secret, Form::Prepared)?;
            let verify = verifier(&keys[0].public, Form::Prepared)?;
            let mut signatures = Vec::new();
            for pair in keys.iter() {
                let signature = configuration.sign(&pair.secret, &mut { MESSAGE }, &fresh(rng))?;
                configuration.verify(&pair.public, &mut { MESSAGE }, &signature)?;
                signatures.push(signature);
            }
            let signature = signatures[0].clone();
            operations.extend([
                operation("sign", move |turn, rng| {
                    signer(&first[turn].secret, Form::Bytes)?(&mut { MESSAGE }, &fresh(rng))
                })?,
                operation("verify", move |turn, _| {
                    verifier(&second[turn].public, Form::Bytes)?(
                        &mut { MESSAGE },
                        &signatures[turn],
                    )
                })?,
                operation("sign-prepared", move |_, rng| sign(&mut { MESSAGE }, &fresh(rng)))?,
                operation("verify-prepared", move |_, _| verify(&mut { MESSAGE }, &signature))?,
            ]);
        }
    }
    Ok(operations)
}

fn operation<T>(
    name: &'static str,
    call: impl Fn(usize, &mut random::Random) -> Result<T, Error> + 'static,
) -> Result<Operation, Error> {
    let (mut turn, mut rng) = (0, random::stream(0, 0));
    call(turn, &mut rng)?;
    let run = Box::new(move || {
        turn = (turn + 1) % KEYS;
        drop(black_box(call(turn, &mut rng)));
    });
    Ok(Operation { name, run })
}
