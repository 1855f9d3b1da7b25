//! What a code is.

use crate::{Error, columns::Columns};
use alloc::{vec, vec::Vec};
use quorank_algebra::{Error as AlgebraError, Field, Matrix, Ring, Zero};

/// A linear code over GF(q^m). The code itself is public; messages and words may be secret.
pub trait Code: Clone + Send + Sync + 'static {
    /// The field of the symbols.
    type Field: Field;

    /// n, the symbols in a word.
    fn length(&self) -> usize;

    /// k, the symbols in a message.
    fn dimension(&self) -> usize;

    /// Adds the codeword of a message of k symbols to a word of n, in constant time.
    fn add_codeword(&self, word: &mut [Self::Field], message: &[Self::Field]);

    /// The codeword of a message.
    fn encode(&self, message: &[Self::Field]) -> Result<Vec<Self::Field>, Error> {
        AlgebraError::check_length("the message", message.len(), self.dimension())?;
        let mut word = vec![Zero::zero(); self.length()];
        self.add_codeword(&mut word, message);
        Ok(word)
    }

    /// The k × n matrix G such that a message m has the codeword m·G.
    fn generator_matrix(&self) -> Matrix<Self::Field> {
        let (k, n) = (self.dimension(), self.length());
        let mut rows = vec![Zero::zero(); k * n];
        for (index, row) in rows.chunks_mut(n.max(1)).enumerate() {
            let unit: Vec<_> = (0..k).map(|i| Ring::from_integer((i == index).into())).collect();
            self.add_codeword(row, &unit);
        }
        Matrix::from_fn(k, n, |i, j| rows[i * n + j])
    }

    /// An (n − k) × n matrix H that sends exactly the codewords to zero.
    fn parity_check_matrix(&self) -> Matrix<Self::Field> {
        self.generator_matrix().kernel_vartime()
    }

    /// H·`word`. For many words, keep the [matrix](Self::parity_check_matrix) and apply it.
    fn syndrome(&self, word: &[Self::Field]) -> Result<Vec<Self::Field>, Error> {
        AlgebraError::check_length("the word", word.len(), self.length())?;
        Ok(self.parity_check_matrix().apply(word)?)
    }
}

/// A code whose message (f₀ … f_{k−1}) has the codeword F(g₁) … F(g_n), for F = Σ fⱼ·X^\[j\].
/// The four built-in decoders decode every such code.
pub trait EvaluationCode: Code {
    /// The vector g.
    fn points(&self) -> &[Self::Field];

    /// The *head*: the positions, in order, of the points that are independent of those before them.
    /// The other positions are the *tail*.
    fn head(&self) -> &[usize];

    /// n′, the rank of g.
    fn rank(&self) -> usize {
        self.head().len()
    }

    /// ρ: the rank of a word's tail once the change of columns has cancelled every codeword there.
    /// So a received word and its error have the same.
    fn tail_rank(&self, word: &[Self::Field]) -> Result<usize, Error> {
        AlgebraError::check_length("the word", word.len(), self.length())?;
        Ok(Columns::new(self)?.tail_rank(word))
    }
}

/// The sum of two words, such as a codeword and an error, as long as the shorter.
pub fn add<F: Field>(a: &[F], b: &[F]) -> Vec<F> {
    a.iter().zip(b).map(|(&a, &b)| a + b).collect()
}
