//! Key expansion, signing and verification, compiled once for all configurations.

use crate::Error;
use alloc::{borrow::Cow, string::String, vec::Vec};
use quorank_algebra::Wiped;
use quorank_algebra::ct::{Mask, declassify};
use quorank_multivariate::{Draw, EncodingError, Family, PublicMap, Seed, Shape, Trapdoor};
use shake::{ExtendableOutput, Shake256, Shake256Reader, Update, XofReader};
use zeroize::Zeroizing;

/// The length of a secret key, and of each signing seed.
pub(super) const SEED_BYTES: usize = 32;

/// An attempt fails less than half the time, unless the public matrices are far from uniform.
const MAX_ATTEMPTS: u32 = 512;

/// seed_y, seed_r and seed_sol.
type SigningSeeds = [[u8; SEED_BYTES]; 3];
/// μ, the hash of the public seed and the message.
type Digest = [u8; 64];

/// A configuration as a value.
pub(super) struct Configuration {
    pub(super) shape: Shape,
    pub(super) family: Family,
    pub(super) salt_bytes: usize,
    pub(super) delta: usize,
    pub(super) title: fn() -> String,
}

/// A message that is being hashed for one key pair. It takes constant memory.
#[derive(Clone, Debug)]
pub struct Message(Shake256);

impl Message {
    pub(super) fn new(public_seed: &Seed) -> Self {
        Self(Shake256::default().chain(public_seed))
    }

    pub(super) fn append(&mut self, piece: &[u8]) {
        self.0.update(piece);
    }

    fn digest(self) -> Digest {
        let mut digest = [0; 64];
        self.0.finalize_xof().read(&mut digest);
        digest
    }
}

impl Configuration {
    pub(super) const fn signature_bytes(&self) -> usize {
        self.salt_bytes + self.shape.packed_bytes(self.variables())
    }

    /// Splits a signature into r and s, refusing whatever a signer would not write.
    pub(super) fn parse<'a>(&self, signature: &'a [u8]) -> Result<(&'a [u8], Vec<u8>), Error> {
        Error::check_length("signature", signature, self.signature_bytes())?;
        let (salt, packed) = signature.split_at(self.salt_bytes);
        let point = self.shape.unpack(packed, self.variables()).map_err(malformed("signature"))?;
        if point.iter().find(|&&value| value != 0) > Some(&(self.shape.q() / 2)) {
            let cause = "its first non-zero value exceeds (q − 1)/2";
            return Err(Error::Malformed { what: "signature", cause });
        }
        Ok((salt, point))
    }

    /// Verification.
    pub(super) fn verify(
        &self,
        map: &PublicMap,
        message: Message,
        signature: &[u8],
    ) -> Result<(), Error> {
        let (salt, point) = self.parse(signature)?;
        let image = map.evaluate(&point).map_err(malformed("signature"))?;
        let matches = image == *self.sample(Draw::Oil, &[&message.digest(), salt]);
        if matches { Ok(()) } else { Err(Error::BadSignature) }
    }

    const fn variables(&self) -> usize {
        self.shape.count(Draw::Vinegar) + self.shape.count(Draw::Oil)
    }

    /// `sample` on SHAKE256 of the parts.
    fn sample(&self, draw: Draw, parts: &[&[u8]]) -> Wiped<u8> {
        let mut stream = shake256(parts);
        self.shape.sample(draw, &mut |bytes| stream.read(bytes))
    }
}

/// A secret key, with what has been derived from it so far.
#[derive(Clone)]
pub(super) struct Secret {
    configuration: &'static Configuration,
    seed: Wiped<u8>,
    public_seed: Seed,
    prepared: Option<Trapdoor>,
}

impl Secret {
    /// Key generation's step 1.
    pub(super) fn new(configuration: &'static Configuration, seed: &[u8]) -> Result<Self, Error> {
        Error::check_length("secret key", seed, SEED_BYTES)?;
        let mut public_seed = Seed::default();
        shake256(&[seed, &[0, 1]]).read(&mut public_seed);
        // It is the first part of the public key.
        declassify(&mut public_seed);
        Ok(Self { configuration, seed: seed.into(), public_seed, prepared: None })
    }

    pub(super) fn seed(&self) -> &[u8] {
        &self.seed
    }

    pub(super) fn public_seed(&self) -> &Seed {
        &self.public_seed
    }

    /// Key generation's step 2, unless the key is prepared.
    pub(super) fn trapdoor(&self) -> Cow<'_, Trapdoor> {
        let expand = || {
            let oil_space = self.configuration.sample(Draw::Rectangular, &[&self.seed, &[0, 0]]);
            let trapdoor = Trapdoor::new(self.configuration.family, self.public_seed, &oil_space);
            Cow::Owned(trapdoor.expect("a shape samples S at its own length"))
        };
        self.prepared.as_ref().map_or_else(expand, Cow::Borrowed)
    }

    pub(super) fn prepare(&mut self) {
        if self.prepared.is_none() {
            self.prepared = Some(self.trapdoor().into_owned().prepared());
        }
    }

    /// The ordinary signer. Its seeds depend on the key, the message and the configuration, so a
    /// generator that repeats itself does not repeat a vinegar.
    pub(super) fn sign(&self, message: Message, randomness: &[u8; 32]) -> Result<Vec<u8>, Error> {
        let (trapdoor, digest, title) =
            (self.trapdoor(), message.digest(), (self.configuration.title)());
        let (c, e) = self.configuration.shape.middle_term();
        let mut seeds = Zeroizing::new(SigningSeeds::default());
        let attempt = |attempt: u32| {
            let context: [&[u8]; 6] = [
                &self.seed,
                &digest,
                randomness,
                &attempt.to_be_bytes(),
                &[c, e as u8],
                title.as_bytes(),
            ];
            shake256(&context).read(seeds.as_flattened_mut());
            self.attempt(&trapdoor, &digest, &seeds)
        };
        (0..MAX_ATTEMPTS).find_map(attempt).ok_or(Error::SingularSystem)
    }

    pub(super) fn sign_with_seeds(
        &self,
        message: Message,
        seeds: &SigningSeeds,
    ) -> Result<Vec<u8>, Error> {
        self.attempt(&self.trapdoor(), &message.digest(), seeds).ok_or(Error::SingularSystem)
    }

    /// Signing's steps 1 to 7, or `None` if step 3 fails.
    fn attempt(
        &self,
        trapdoor: &Trapdoor,
        digest: &Digest,
        seeds: &SigningSeeds,
    ) -> Option<Vec<u8>> {
        let (configuration, [vinegar_seed, salt_seed, free_seed]) = (self.configuration, seeds);
        let system =
            trapdoor.fix_vinegar(&configuration.sample(Draw::Vinegar, &[vinegar_seed])).ok()?;
        let free_variables = system.free_variables();
        if free_variables > configuration.delta {
            return None;
        }
        let free = (free_variables > 0).then(|| configuration.sample(Draw::Oil, &[free_seed]));
        let free = free.as_ref().map_or(&[][..], |free| &free[..free_variables]);

        let (mut salts, mut salt) = (shake256(&[salt_seed]), Wiped::new(configuration.salt_bytes));
        let mut point = loop {
            salts.read(&mut salt);
            let target = configuration.sample(Draw::Oil, &[digest, &salt]);
            if let Some(point) = system.preimage(&target, free).ok()? {
                break point;
            }
        };
        choose_sign(configuration.shape.q(), &mut point);

        // These two are the finished signature.
        declassify(&mut *salt);
        declassify(&mut *point);
        let mut signature = salt.to_vec();
        configuration.shape.pack(&point, &mut signature);
        Some(signature)
    }
}

/// Signing's step 6: of s and −s, keeps the one whose first non-zero value is at most (q − 1)/2.
fn choose_sign(q: u8, point: &mut [u8]) {
    let first = point
        .iter()
        .rev()
        .fold(0, |first, &value| Mask::is_zero(value.into()).select_index(first, value.into()));
    let negate = Mask::less(usize::from(q / 2), first).word() as u8;
    for value in point {
        // XOR with q subtracts from q, and a carry out of the value's bits turns q into zero.
        let flipped = *value ^ (q & negate);
        *value = flipped.wrapping_add(flipped.wrapping_add(1) >> q.count_ones()) & q;
    }
}

fn shake256(parts: &[&[u8]]) -> Shake256Reader {
    let mut hasher = Shake256::default();
    parts.iter().for_each(|part| hasher.update(part));
    hasher.finalize_xof()
}

pub(super) fn malformed(what: &'static str) -> impl Fn(EncodingError) -> Error {
    move |error| Error::Malformed { what, cause: error.cause() }
}
