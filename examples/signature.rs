//! Signing with QR-UOV: plain use, prepared keys, and a message in pieces.

use quorank::params::qruov::QrUov1q127L3Aes as QrUov;
use quorank::prelude::*;
use quorank::schemes::Error;

fn main() -> Result<(), Error> {
    let (secret, public) = QrUov::generate(&mut SysRng)?;
    let signature = QrUov::sign(&secret, b"attack at dawn", &mut SysRng)?;
    println!("{}-byte key, {}-byte signature", public.as_bytes().len(), signature.len());

    // The verifier needs only bytes.
    let public = <QrUov as Scheme>::PublicKey::from_bytes(public.as_bytes())?;
    QrUov::verify(&public, b"attack at dawn", &signature)?;
    assert_eq!(QrUov::verify(&public, b"attack at dusk", &signature), Err(Error::BadSignature));

    // A key that is used again and again is faster once prepared.
    let (secret, public) = (secret.prepared(), public.prepared());

    // A long message need not be in memory. Zeros for randomness sign deterministically.
    let mut message = QrUov::start_signing(&secret);
    for piece in ["attack", " at ", "dawn"] {
        QrUov::append(&mut message, piece.as_bytes());
    }
    let signature = QrUov::finish_signing(&secret, message, &[0; 32])?;
    assert_eq!(signature, QrUov::sign_deterministic(&secret, b"attack at dawn")?);
    QrUov::verify(&public, b"attack at dawn", &signature)
}
