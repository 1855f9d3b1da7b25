//! Constant-time linear algebra over GF(q) on words of GF(q^m), as the decoders need it.
//!
//! The *support* of a word is the span of its symbols, and its *rank* is that span's dimension.
//! [`Subspace`](crate::Subspace) is the convenient form of these functions.

use crate::digits::{DigitMatrix, Elimination, MAX_KEY_DIGITS};
use crate::{Field, Wiped};
use alloc::{vec, vec::Vec};

/// The rank of a word.
pub fn rank<F: Field>(symbols: &[F]) -> usize {
    basis(symbols, &mut [])
}

/// Fills `out` with independent elements of the support, as many as it has or as fit, and then
/// with zeros. Returns the rank.
pub fn basis<F: Field>(symbols: &[F], out: &mut [F]) -> usize {
    // A long word is folded into a basis run by run, so that the time stays linear.
    let run = MAX_KEY_DIGITS;
    let mut so_far = Wiped::new(if symbols.len() > run { F::DEGREE } else { 0 });
    let mut rest = symbols;
    loop {
        let (next, later) = rest.split_at(rest.len().min(run));
        let mut matrix = reduced(&so_far, next);
        let rank = matrix.number_rows(false);
        if later.is_empty() {
            matrix.gather(0, out);
            return rank;
        }
        matrix.gather(0, &mut so_far);
        rest = later;
    }
}

/// Two runs of symbols as rows, in which each that depends on those before it has become zero.
fn reduced<F: Field>(first: &[F], second: &[F]) -> DigitMatrix<F> {
    let mut matrix = DigitMatrix::new(first.len() + second.len(), DigitMatrix::<F>::ELEMENT, 0);
    matrix.put_rows(0, 0, first);
    matrix.put_rows(first.len(), 0, second);
    matrix.eliminate(Elimination::Forward);
    matrix
}

/// Corrects the first m symbols until they are independent, without a retry.
///
/// In order, each symbol in the span of those before it gets x^p added, where p is the least
/// position that is not the lowest non-zero digit of any element of that span.
pub fn make_independent<F: Field>(symbols: &mut [F]) {
    let symbols = symbols.split_at_mut(symbols.len().min(F::DEGREE)).0;
    let element = DigitMatrix::<F>::ELEMENT;
    let mut matrix = DigitMatrix::<F>::new(symbols.len(), element, element);
    matrix.put_rows(0, 0, symbols);
    matrix.eliminate(Elimination::Correct);
    for (row, symbol) in symbols.iter_mut().enumerate() {
        *symbol += matrix.get(row, element);
    }
}

/// The trace form Tr(a·b) of a field, with the dual of the polynomial basis computed once.
#[derive(Clone, Debug)]
pub struct TraceForm<F> {
    dual: Vec<F>,
}

impl<F: Field> Default for TraceForm<F> {
    fn default() -> Self {
        Self { dual: F::dual_basis() }
    }
}

impl<F: Field> TraceForm<F> {
    /// Fills `out` with independent a such that Tr(a·e) = 0 for every e of `symbols`, as many as
    /// there are or as fit, and then with zeros. Returns how many there are.
    ///
    /// Digit i of `traces[l]` becomes Tr(`out[l]`·`probes[i]`), for up to m probes.
    pub fn orthogonal(
        &self,
        symbols: &[F],
        probes: &[F],
        out: &mut [F],
        traces: &mut [F],
    ) -> usize {
        if symbols.len() > MAX_KEY_DIGITS {
            let mut shorter = Wiped::new(F::DEGREE);
            basis(symbols, &mut shorter);
            return self.orthogonal(&shorter, probes, out, traces);
        }
        // Row r is the functional Tr(β_r·a), which reads digit r: its values, and then β_r.
        let (key, element) =
            (DigitMatrix::<F>::words_for(symbols.len()), DigitMatrix::<F>::ELEMENT);
        let mut matrix = DigitMatrix::<F>::new(F::DEGREE, key, 2 * element);
        matrix.put_planes(0, symbols);
        matrix.put_planes(key, &probes[..probes.len().min(F::DEGREE)]);
        matrix.put_rows(0, key + element, &self.dual);
        matrix.eliminate(Elimination::Forward);
        let count = matrix.number_rows(true);
        matrix.gather(key, traces);
        matrix.gather(key + element, out);
        count
    }

    /// The dual of a basis that starts with `points`: m elements with Tr(g*ᵢ·gⱼ) = 1 if i = j and 0
    /// otherwise. `None` if the points are dependent.
    pub fn dual_vartime(&self, points: &[F]) -> Option<Vec<F>> {
        (points.len() <= F::DEGREE).then_some(())?;
        let mut matrix =
            DigitMatrix::<F>::new(F::DEGREE, DigitMatrix::<F>::ELEMENT, DigitMatrix::<F>::ELEMENT);
        matrix.put_planes(0, points);
        matrix.put_rows(0, DigitMatrix::<F>::ELEMENT, &self.dual);
        matrix.eliminate(Elimination::Full);
        // Each key is now a unit vector or zero, and the zero ones go last.
        let (mut dual, mut free) = (vec![F::zero(); F::DEGREE], points.len()..F::DEGREE);
        for row in 0..F::DEGREE {
            let position = lowest_digit_vartime(&matrix.get(row, 0)).or_else(|| free.next())?;
            dual[position] = matrix.get(row, DigitMatrix::<F>::ELEMENT);
        }
        Some(dual)
    }
}

/// The coordinates of elements in a basis of m or fewer: digit i of a result is the coefficient
/// of `basis[i]`. `None` if the basis is dependent. Elements outside its span give no useful result.
pub fn coordinates_vartime<F: Field>(basis: &[F], elements: &[F]) -> Option<Vec<F>> {
    let element = DigitMatrix::<F>::ELEMENT;
    (basis.len() <= F::DEGREE).then_some(())?;
    let mut matrix = DigitMatrix::<F>::new(basis.len(), element, element);
    matrix.put_rows(0, 0, basis);
    (0..basis.len()).for_each(|row| matrix.put_rows(row, element, &[monomial(row)]));
    matrix.eliminate(Elimination::Full);
    // An element of the span is fixed by its digits at the pivots.
    let mut images = vec![F::zero(); F::DEGREE];
    for row in 0..basis.len() {
        images[lowest_digit_vartime(&matrix.get(row, 0))?] = matrix.get(row, element);
    }
    let mut coordinates = vec![F::zero(); elements.len()];
    F::add_mapped(&mut coordinates, elements, &images);
    Some(coordinates)
}

/// The positions of the symbols that are independent of those before them.
pub fn independent_positions_vartime<F: Field>(symbols: &[F]) -> Vec<usize> {
    let (mut positions, mut kept) = (Vec::new(), Vec::new());
    for (index, next) in symbols.chunks(MAX_KEY_DIGITS).enumerate() {
        let (matrix, first) = (reduced(&kept, next), kept.len());
        for row in (0..next.len()).filter(|&row| !matrix.get(first + row, 0).is_zero()) {
            positions.push(index * MAX_KEY_DIGITS + row);
            kept.push(next[row]);
        }
    }
    positions
}

/// x^`exponent`, for an exponent below m.
fn monomial<F: Field>(exponent: usize) -> F {
    F::from_words(|word| match F::CHARACTERISTIC {
        2 => u64::from(word == exponent / 64) << (exponent % 64),
        _ => u64::from(word == exponent),
    })
}

fn lowest_digit_vartime<F: Field>(element: &F) -> Option<usize> {
    let word = (0..DigitMatrix::<F>::ELEMENT).find(|&word| element.word(word) != 0)?;
    Some(match F::CHARACTERISTIC {
        2 => 64 * word + element.word(word).trailing_zeros() as usize,
        _ => word,
    })
}
