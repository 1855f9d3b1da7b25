//! The tail ranks of RQC's real error, which is a sum of products and not uniform.
//!
//! Column c of the error is E_c + x·R2_c − y·R1_c in GF(2^m)\[X\]/P. A *fold* says which symbol of
//! the code each coefficient is, and so which of them make the tail.

use super::trials::Trial;
use super::{Trials, blind_spot, observed};
use crate::plot::{Axis, Point};
use crate::random::{self, Random};
use crate::{Cell, Error, Parameters, Plot, Row, Table, error::require, polynomial};
use quorank_algebra::{Field, Gfq, Ring, support};
use quorank_codes::failure::UniformErrors;
use quorank_codes::{CodeFamily, Error as CodeError, EvaluationCode, Extended, errors};

/// The columns of the table, and the names in the plot.
const FOLDS: [(&str, &str); 3] = [
    ("paper", "AG, the paper's fold"),
    ("interleaved", "AG, interleaved"),
    ("eg", "EG, interleaved"),
];

/// The numbers of an RQC set, but for its field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set {
    /// The number of columns.
    pub n1: usize,
    /// The length of a column. P is the least irreducible trinomial, or else pentanomial.
    pub n2: usize,
    /// The dimension of the code.
    pub k: usize,
    /// wx, wy, w1, w2 and we.
    pub weights: [usize; 5],
}

impl Set {
    /// The longest column.
    pub const MAX_N2: usize = 256;

    /// t = wx·w2 + wy·w1 + we.
    fn weight(&self) -> usize {
        let [wx, wy, w1, w2, we] = self.weights;
        wx * w2 + wy * w1 + we
    }

    fn uniform(&self, m: usize) -> UniformErrors {
        let length = self.n1 * self.n2;
        UniformErrors { q: 2, length, code_rank: m.min(length), error_rank: self.weight() }
    }

    fn check(&self, m: usize) -> Result<(), CodeError> {
        let Self { n1, n2, k, weights } = *self;
        CodeError::check_range("n2", n2, 2, Self::MAX_N2)?;
        CodeError::check_range("n1", n1, 1, Parameters::MAX_LENGTH / n2)?;
        weights.iter().try_for_each(|&it| CodeError::check_range("a weight", it, 1, n2))?;
        let rank = m.min(n1 * n2);
        CodeError::check_range("the dimension k", k, 1, rank)?;
        CodeError::check_range("the error rank t", self.weight(), 1, rank - k)
    }

    /// The monic P over `F`.
    fn ring_modulus<F: Ring>(&self) -> Result<Vec<F>, Error> {
        Ok(sparse_irreducible(self.n2)?
            .iter()
            .map(|it| F::from_integer(it.value().into()))
            .collect())
    }
}

fn sparse_irreducible(degree: usize) -> Result<Vec<Gfq<2>>, Error> {
    let trinomials = (1..degree).map(|a| [a, 0, 0]);
    let pentanomials =
        (3..degree).flat_map(|a| (2..a).flat_map(move |b| (1..b).map(move |c| [a, b, c])));
    let dense = |terms: [usize; 3]| {
        let present = |i| i == 0 || i == degree || terms.contains(&i);
        (0..=degree).map(|i| Gfq::new(present(i).into())).collect::<Vec<_>>()
    };
    (trinomials.chain(pentanomials).map(dense))
        .find(|candidate| polynomial::is_irreducible(candidate))
        .ok_or_else(|| {
            Error::Invalid(format!("no sparse polynomial of degree {degree} is irreducible"))
        })
}

/// How often each tail rank came up under each fold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Histogram {
    /// How many errors were drawn.
    pub trials: u64,
    /// For each tail rank from 0 to t: its count with the paper's fold, interleaved, and with EG.
    pub counts: Vec<[u64; 3]>,
    /// In the same order, how many errors were beyond the condition of RQC's decoder.
    pub failures: [u64; 3],
    /// How many errors had a rank below t. That lowers the tail's rank too, but does no harm.
    pub deficient: u64,
    m: usize,
    set: Set,
    seed: u64,
}

/// Draws errors as a key and an encryption make them. `F` must be a binary field.
pub fn simulate<F: Field>(set: Set, trials: &Trials<'_>) -> Result<Histogram, Error> {
    require!(const { F::CHARACTERISTIC == 2 }, "RQC's error needs q = 2");
    set.check(F::DEGREE)?;
    let (Set { n1, n2, k, .. }, modulus) = (set, set.ring_modulus::<F>()?);
    let rng = &mut random::stream(trials.seed, random::SETUP);
    let code = <Extended as CodeFamily<F>>::random(n1 * n2, k, rng)?;
    let (head, tail) = code.points().split_at(code.rank());
    let cancel = support::coordinates_vartime(head, tail).ok_or(CodeError::DependentPoints)?;
    tally(F::DEGREE, set, trials, &|rng| {
        let paper = error(&set, &modulus, rng)?;
        let mut interleaved: Vec<F> = (0..n1 * n2).map(|i| paper[i % n1 * n2 + i / n1]).collect();
        let (front, back) = interleaved.split_at_mut(head.len());
        let augmented = support::rank(back);
        F::add_mapped(back, &cancel, front);
        let tails = [support::rank(&paper[head.len()..]), augmented, support::rank(back)];
        Ok((support::rank(&paper), tails))
    })
}

/// The columns of one error, laid end to end.
fn error<F: Field>(set: &Set, modulus: &[F], rng: &mut Random) -> Result<Vec<F>, CodeError> {
    let Set { n1, n2, weights: [wx, wy, w1, w2, we], .. } = *set;
    let mut draw = |length: usize, weights: &[usize]| {
        let total = weights.iter().sum();
        let mut supports = &errors::of_rank_vartime::<F, _>(total, total, rng)?[..];
        let mut blocks = vec![F::zero(); length * weights.len()];
        // As in the scheme, coordinates are uniform, and so need not span their support.
        let coordinates: Vec<F> = blocks.iter().map(|_| F::random(rng)).collect();
        for (index, &weight) in weights.iter().enumerate() {
            let range = index * length..(index + 1) * length;
            F::add_mapped(&mut blocks[range.clone()], &coordinates[range], &supports[..weight]);
            supports = &supports[weight..];
        }
        Ok::<_, CodeError>(blocks)
    };
    let (key, mut blocks) = (draw(n2, &[wx, wy])?, draw(n1 * n2, &[w2, w1, we])?);
    let mut columns = blocks.split_off(2 * n1 * n2);
    for (index, column) in columns.chunks_mut(n2).enumerate() {
        let mut sum = [column, &vec![F::zero(); n2][..]].concat();
        for (secret, block) in key.chunks(n2).zip(blocks.chunks(n1 * n2)) {
            for (shift, &coefficient) in secret.iter().enumerate() {
                F::add_scaled(&mut sum[shift..], coefficient, &block[index * n2..][..n2]);
            }
        }
        let mut reduced = polynomial::remainder(sum, modulus);
        reduced.resize(n2, F::zero());
        column.copy_from_slice(&reduced);
    }
    Ok(columns)
}

/// Draws an error, and gives its rank and its tail's under each fold.
type Ranks<'a> = dyn Fn(&mut Random) -> Result<(usize, [usize; 3]), Error> + Sync + 'a;

fn tally(m: usize, set: Set, trials: &Trials<'_>, ranks: &Ranks<'_>) -> Result<Histogram, Error> {
    let (t, redundancy) = (set.weight(), set.uniform(m).code_rank - set.k);
    let epsilon = (2 * t).saturating_sub(redundancy);
    let (done, counters) = trials.run(3 * (t + 2) + 1, &|| {
        let trial: Trial<'_> = Box::new(|rng, counters| {
            let (rank, tails) = ranks(rng)?;
            counters[3 * (t + 2)] += u64::from(rank < t);
            for (fold, tail) in tails.into_iter().enumerate() {
                counters[fold] += u64::from(rank - tail.min(epsilon) > (redundancy - epsilon) / 2);
                counters[3 * (tail + 1) + fold] += 1;
            }
            Ok(())
        });
        Ok(trial)
    })?;
    // The counters are the failures, then three for each tail rank, then the deficient errors.
    let (mut counts, deficient) = (counters.as_chunks().0.to_vec(), counters[3 * (t + 2)]);
    let failures = counts.remove(0);
    Ok(Histogram { trials: done, counts, failures, deficient, m, set, seed: trials.seed })
}

impl Histogram {
    /// The tail ranks from the least that was seen, or that a uniform error would have shown, up.
    fn ranks(&self) -> impl Iterator<Item = (usize, [u64; 3], f64)> {
        let uniform = self.set.uniform(self.m);
        let rows =
            (0..).zip(&self.counts).map(move |(r, &counts)| (r, counts, uniform.tail_rank_log2(r)));
        let unseen = -(self.trials.max(1 << 20) as f64).log2() - 4.0;
        rows.skip_while(move |&(_, counts, log2)| counts == [0; 3] && log2 < unseen)
    }

    /// A row for each tail rank, with the count that uniform errors would give on average.
    pub fn table(&self) -> Table {
        let Set { n1, n2, k, weights } = self.set;
        let row = |(rank, counts, log2): (usize, [u64; 3], f64)| {
            let row = (Row::default().setting("m", self.m).setting("n1", n1).setting("n2", n2))
                .setting("k", k)
                .setting("weights", weights.map(|it| it.to_string()).join(",").as_str())
                .setting("seed", self.seed)
                .setting("trials", self.trials)
                .result("tail_rank", rank);
            (FOLDS.iter().zip(counts).fold(row, |row, ((key, _), count)| row.result(key, count)))
                .result("uniform", Cell::Real(log2.exp2() * self.trials as f64))
                .result("uniform_log2", Cell::Real(log2))
        };
        let [paper, interleaved, eg] = self.failures;
        let uniform = self.set.uniform(self.m).failure_log2(k);
        (self.ranks().map(row).collect::<Table>())
            .note(format!(
                "{} errors had a rank below t, which lowers the tail's rank too but does no harm.",
                self.deficient
            ))
            .note(format!(
                "Beyond the decoder's condition: {paper} errors with the paper's fold, {interleaved} \
                 interleaved, {eg} with EG."
            ))
            .note(format!("Uniform errors of rank {} fail at a rate of 2^{uniform:.2}.", self.set.weight()))
            .note(blind_spot(self.trials) + " Rarer events were not seen, and are not ruled out.")
    }

    /// The frequency of each tail rank, beside the uniform model's.
    pub fn plot(&self) -> Plot {
        let model = self.ranks().map(|(rank, _, log2)| {
            ("uniform errors, exact".into(), Point::exact(rank as f64, log2))
        });
        let simulated = FOLDS.iter().enumerate().flat_map(|(fold, (_, name))| {
            // The folds stand a little apart, so that none hides another.
            let offset = (fold as f64 - 1.0) * 0.06;
            self.ranks().map(move |(rank, counts, _)| {
                (name.to_string(), observed(rank as f64 + offset, counts[fold], self.trials))
            })
        });
        let axis = Axis::linear("log₂ of the frequency (bars: 95% interval)");
        Plot::curves(self.table().caption(), Axis::linear("tail rank ρ"), axis)
            .lines(model)
            .dots(simulated)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use quorank_algebra::Zero;
    use quorank_codes::{Augmented, Code, Decoder, Design, Transposed, add};
    use quorank_params::fields::Gf2_43;

    #[test]
    fn the_ring_moduli_are_those_of_the_named_sets() {
        for (degree, terms) in [(52, &[3][..]), (71, &[6]), (89, &[38]), (43, &[3, 4, 6])] {
            let found = sparse_irreducible(degree).unwrap();
            let found: Vec<_> = (1..degree).filter(|&i| found[i].value() == 1).collect();
            assert_eq!(found, terms);
        }
    }

    /// The event that makes the paper's fold fail too often: column 1 of R1 loses a dimension, the
    /// four products with it vanish on the nine tail symbols of column 0, and one more is lost.
    #[test]
    fn a_full_size_error_fails_with_the_papers_fold_and_decodes_interleaved() {
        let rng = &mut random::stream(1, 0);
        let set = Set { n1: 2, n2: 52, k: 3, weights: [4; 5] };
        let modulus = set.ring_modulus::<Gf2_43>().unwrap();
        let key_supports = errors::of_rank_vartime::<Gf2_43, _>(8, 8, rng).unwrap();
        let supports = errors::of_rank_vartime::<Gf2_43, _>(12, 12, rng).unwrap();
        let mut over = |support: &[Gf2_43]| {
            let (mut vector, coordinates) =
                (vec![Zero::zero(); 52], [(); 52].map(|()| Gf2_43::random(rng)));
            Gf2_43::add_mapped(&mut vector, &coordinates, support);
            vector
        };
        let times = |a: &[Gf2_43], b: &[Gf2_43]| {
            let mut product = vec![Zero::zero(); 104];
            (0..52).for_each(|shift| Gf2_43::add_scaled(&mut product[shift..], a[shift], b));
            let mut product = polynomial::remainder(product, &modulus);
            product.resize(52, Zero::zero());
            product
        };
        let (x, mut y) = (over(&key_supports[..4]), over(&key_supports[4..]));
        y[43..].fill(Zero::zero());
        let [mut r1, r2, mut e] = [&supports[..3], &supports[4..8], &supports[8..11]]
            .map(|support| [over(support), over(support)]);
        // The last elements of the supports of R1 and E show in coefficient 0 of column 0 alone.
        r1[0][0] += supports[3];
        e[0][0] += supports[11];
        let columns = [0, 1].map(|c| add(&add(&times(&x, &r2[c]), &times(&y, &r1[c])), &e[c]));
        let paper = columns.concat();
        let interleaved: Vec<_> = (0..104).map(|i| columns[i % 2][i / 2]).collect();

        let code = <Augmented as CodeFamily<Gf2_43>>::random(104, 3, rng).unwrap();
        assert_eq!((support::rank(&paper), code.tail_rank(&paper)), (36, Ok(31)));
        let message = [(); 3].map(|()| Gf2_43::random(rng)).to_vec();
        let codeword = code.encode(&message).unwrap();
        let codec = Transposed::prepare(code, Design::Rank(36)).unwrap();
        assert_eq!(codec.decode(&add(&codeword, &paper)), Err(CodeError::Undecodable));
        assert_eq!(codec.decode(&add(&codeword, &interleaved)), Ok(message));
    }
}
