//! Your own code and its decoder: through the laws, into RQC, and onto the research bench.
//!
//! A generalised Gabidulin code evaluates Σ fⱼ·θʲ(X) for another generator θ of the Galois group.
//! Here θ(a) = a^[2], so m must be odd. Like an augmented code, it ends in zeros.

use quorank::algebra::{Matrix, ct::Mask, support::rank};
use quorank::codes::{Design, Error, Observer, Source};
use quorank::lab::{Parameters, Subject, compare, dfr};
use quorank::params::{fields::Gf2_43, rqc::Level128};
use quorank::schemes::rqc::Rqc;
use quorank::{laws, prelude::*};

fn theta<F: Field>(a: F, power: usize) -> F {
    a.frobenius_power(2 * power)
}

#[derive(Clone)]
struct GeneralisedCode<F> {
    points: Vec<F>,
    dimension: usize,
}

impl<F: Field> GeneralisedCode<F> {
    fn head_length(&self) -> usize {
        self.points.len().min(F::DEGREE)
    }
}

impl<F: Field> Code for GeneralisedCode<F> {
    type Field = F;

    fn length(&self) -> usize {
        self.points.len()
    }

    fn dimension(&self) -> usize {
        self.dimension
    }

    fn add_codeword(&self, word: &mut [F], message: &[F]) {
        for (symbol, &point) in word.iter_mut().zip(&self.points) {
            message.iter().enumerate().for_each(|(j, &f)| *symbol += f * theta(point, j));
        }
    }
}

struct Generalised;

impl<F: Field> CodeFamily<F> for Generalised {
    type Code = GeneralisedCode<F>;
    const NAME: &str = "generalised";

    fn sample(
        length: usize,
        dimension: usize,
        source: &mut impl Source<F>,
    ) -> Result<Self::Code, Error> {
        Error::check_range("m mod 2", F::DEGREE % 2, 1, 1)?;
        Error::check_range("the dimension k", dimension, 1, length.min(F::DEGREE))?;
        let mut points = vec![F::zero(); length];
        source.independent(&mut points[..length.min(F::DEGREE)]);
        Ok(GeneralisedCode { points, dimension })
    }
}

/// Finds the lightest V and N with V(y) = N(g) by elimination, so it must not see real secrets.
struct KeyEquationVartime;

impl<F: Field> Decoder<GeneralisedCode<F>> for KeyEquationVartime {
    /// The design rank t.
    type Plan = usize;
    const NAME: &str = "key-equation";

    fn plan(_: &GeneralisedCode<F>, design: Design) -> Result<usize, Error> {
        let (Design::Rank(rank) | Design::Erasures(rank)) = design;
        Ok(rank)
    }

    fn corrects(code: &GeneralisedCode<F>, &most: &usize, error: &[F]) -> Mask {
        let (t, tail_rank) = (rank(error), rank(&error[code.head_length()..]));
        !Mask::less(most, t) & !Mask::less(code.head_length() + tail_rank, 2 * t + code.dimension)
    }

    fn decode_unchecked(
        code: &GeneralisedCode<F>,
        &t: &usize,
        word: &[F],
        message: &mut [F],
        observer: &mut impl Observer,
    ) {
        // The unknowns go by weight: N₀ … N_{k−2}, then N_{k−1+j} and Vⱼ in turn.
        let lead = code.dimension - 1;
        let system = Matrix::from_fn(word.len(), lead + 2 * (t + 1), |i, column| {
            match column.checked_sub(lead) {
                None => theta(code.points[i], column),
                Some(offset) if offset % 2 == 0 => theta(code.points[i], lead + offset / 2),
                Some(offset) => -theta(word[i], offset / 2),
            }
        });
        let kernel = system.kernel_vartime();
        let Some(solution) = kernel.rows().next() else { return };
        observer.finished("elimination");

        // N = V ∘ F gives F from the bottom up.
        let v = |j: usize| solution.get(lead + 2 * j + 1).copied().unwrap_or_default();
        for i in 0..message.len() {
            let rest = (1..=i).fold(solution[i], |rest, j| rest - v(j) * theta(message[i - j], j));
            message[i] = rest * v(0).inv();
        }
        observer.finished("division");
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let code: GeneralisedCode<Gf2_43> = Generalised::random(50, 5, &mut laws::rng(1))?;
    laws::decoder::<_, KeyEquationVartime>(code, 21);
    laws::kem::<Rqc<Level128, Generalised, KeyEquationVartime>>();

    let subject = Subject::new::<Gf2_43, Generalised, KeyEquationVartime>();
    let at = |weight: usize| subject.at(Parameters { n: 50, k: 7, weight, ..Parameters::PAPER });
    let cases = [at(20)?, at(21)?, at(22)?];
    println!("{}", compare::run(&cases, &Default::default())?.table());

    let rates = cases.iter().map(|case| dfr::simulate(case, &dfr::Trials::new(200, 1)));
    println!("{}", dfr::table(&rates.collect::<Result<Vec<_>, _>>()?));
    Ok(())
}
