//! Elimination over GF(q) for odd q, one digit to a word.

use super::{Elimination, Shape};
use crate::{Wiped, ct::Mask, prime::Divisor};

/// The same steps as over GF(2), with each pivot scaled to 1 first.
pub(super) fn eliminate(words: &mut [u64], shape: Shape, how: Elimination, q: Divisor) {
    let Shape { rows, stride, key, width } = shape;
    let width = if how == Elimination::Correct { key } else { width };
    let mut scratch = Wiped::<u64>::new(rows + width + key);
    let (factors, rest) = scratch.split_at_mut(rows);
    let (pivot, used) = rest.split_at_mut(width);
    for row in 0..rows {
        pivot.iter_mut().enumerate().for_each(|(word, digit)| *digit = words[word * stride + row]);
        if how == Elimination::Correct {
            let mut pending = Mask::is_zero(pivot.iter().fold(0, |any, digit| any | digit));
            for word in 0..key {
                let here = pending & Mask::is_zero(used[word]);
                pending = pending & !here;
                words[(key + word) * stride + row] = here.word() & 1;
                pivot[word] |= here.word() & 1;
            }
        }

        // Each row's digit in the pivot's column, and the pivot's own.
        factors.fill(0);
        let (mut leading, mut found) = (0, Mask::FALSE);
        for word in 0..key {
            let here = !found & !Mask::is_zero(pivot[word]);
            found = found | here;
            leading |= here.word() & pivot[word];
            used[word] |= here.word();
            for (factor, digit) in factors.iter_mut().zip(&words[word * stride..]) {
                *factor |= here.word() & digit;
            }
        }
        let inverse = q.inverse(found.select(leading, 1) as u8);
        factors[row] = 0;

        let start = if how == Elimination::Full { 0 } else { row + 1 };
        for (column, &digit) in words.chunks_mut(stride).zip(&*pivot) {
            let scaled = q.remainder(digit as u32 * u32::from(inverse));
            let negated = q.value() - u32::from(scaled);
            for (digit, &factor) in column[start..].iter_mut().zip(&factors[start..]) {
                *digit = q.remainder(*digit as u32 + factor as u32 * negated).into();
            }
            if how == Elimination::Full {
                column[row] = scaled.into();
            }
        }
    }
}
