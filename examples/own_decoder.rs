//! Your own decoder in RQC: one that bets on the tail showing the error's whole support.

use quorank::algebra::{QPoly, Wiped, ct::Mask, support};
use quorank::codes::{Augmented, Design, Error, GabidulinCode, Observer};
use quorank::params::{fields::Gf2_43, rqc::Level128};
use quorank::schemes::rqc::Rqc;
use quorank::{laws, prelude::*};

/// The tail's annihilator V then removes all of the error, and leaves V ∘ F to interpolate.
struct TailOnly;

impl<F: Field> Decoder<GabidulinCode<F>> for TailOnly {
    /// The design rank t.
    type Plan = usize;
    const NAME: &str = "tail-only";

    fn plan(code: &GabidulinCode<F>, design: Design) -> Result<usize, Error> {
        let (Design::Rank(rank) | Design::Erasures(rank)) = design;
        let tail_points = support::rank(&code.points()[code.rank()..]);
        Error::check_range("the rank of the tail's points", tail_points, 0, 0)?;
        Error::check_range("the design rank t", rank, 0, code.rank() - code.dimension())?;
        Ok(rank)
    }

    fn corrects(code: &GabidulinCode<F>, &most: &usize, error: &[F]) -> Mask {
        let rank = support::rank(error);
        Mask::equal(support::rank(&error[code.rank()..]), rank) & !Mask::less(most, rank)
    }

    fn decode_unchecked(
        code: &GabidulinCode<F>,
        &rank: &usize,
        word: &[F],
        message: &mut [F],
        observer: &mut impl Observer,
    ) {
        let mut basis = Wiped::new(rank);
        support::basis(&word[code.rank()..], &mut basis);
        let annihilator = QPoly::annihilator(&basis);
        observer.finished("annihilator");

        let used = code.dimension() + rank;
        let values = annihilator.evaluate_all(&word[..used]);
        let (_, composed) = QPoly::annihilate_and_interpolate(&code.points()[..used], &values);
        let (quotient, _) = composed.left_divide_unchecked(&annihilator, code.dimension());
        message.copy_from_slice(quotient.coefficients());
        observer.finished("interpolation");
    }
}

fn main() -> Result<(), Error> {
    let code: GabidulinCode<Gf2_43> = Augmented::random(104, 3, &mut laws::rng(1))?;
    laws::decoder::<_, TailOnly>(code, 36);

    // It loses its bet about once in 2²⁵ exchanges, far too often for real use.
    laws::kem::<Rqc<Level128, Augmented, TailOnly>>();
    println!("the tail-only decoder obeys the laws, alone and in RQC");
    Ok(())
}
