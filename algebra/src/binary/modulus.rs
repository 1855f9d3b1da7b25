//! What the kernels know about a modulus over GF(2), all of it computed at compile time.

/// The most words in an element.
pub(crate) const MAX_LIMBS: usize = 4;

/// The largest degree of a modulus.
pub(crate) const MAX_DEGREE: usize = 64 * MAX_LIMBS;

/// A polynomial f = x^m + r over GF(2), not necessarily irreducible.
#[derive(Clone, Copy)]
pub(crate) struct Modulus {
    pub(crate) degree: usize,
    /// The words in an element.
    pub(crate) limbs: usize,
    /// r.
    pub(crate) low: [u64; MAX_LIMBS],
    /// ⌊x^2m / f⌋ − x^m, for Barrett's reduction.
    pub(crate) reciprocal: [u64; MAX_LIMBS],
    /// a, b and c, if r = x^a + x^b + x^c + 1 with each at most m/2 and below 64. Shifts then
    /// replace Barrett's two products. A trinomial has its one exponent three times.
    pub(crate) sparse: Option<[u64; 3]>,
}

/// A polynomial below the degree, left-aligned in 256 bits so that its top term is one bit test.
/// Constant evaluation is slow, and wide integers keep its steps few.
type Aligned = (u128, u128);

impl Modulus {
    /// x^`degree` plus the terms whose exponents are given; one that is repeated cancels.
    pub(crate) const fn new(degree: usize, exponents: &[usize]) -> Self {
        assert!(1 <= degree && degree <= MAX_DEGREE, "the degree must be from 1 to 256");
        let mut low = [0; MAX_LIMBS];
        let mut term = 0;
        while term < exponents.len() {
            assert!(exponents[term] < degree, "TERMS lists only the exponents below the degree");
            low[exponents[term] / 64] ^= 1 << (exponents[term] % 64);
            term += 1;
        }
        let mut modulus = Self {
            degree,
            limbs: degree.div_ceil(64),
            low,
            reciprocal: [0; MAX_LIMBS],
            sparse: None,
        };
        modulus.reciprocal = modulus.long_division();
        modulus.sparse = modulus.sparse_exponents();
        modulus
    }

    /// The words that an element takes in a slice. Three are padded to four, which unzip evenly.
    pub(crate) const fn stride(&self) -> usize {
        self.limbs.next_power_of_two()
    }

    const fn sparse_exponents(&self) -> Option<[u64; 3]> {
        let [word, 0, 0, 0] = self.low else { return None };
        let middle = word & !1;
        if word & 1 == 0
            || !matches!(middle.count_ones(), 1 | 3)
            || 2 * middle.ilog2() as usize > self.degree
        {
            return None;
        }
        let (lowest, highest) = (middle.trailing_zeros(), middle.ilog2());
        let between = (middle ^ 1 << lowest ^ 1 << highest).ilog2();
        Some([lowest as u64, between as u64, highest as u64])
    }

    const fn long_division(&self) -> [u64; MAX_LIMBS] {
        let mut quotient = [0; MAX_LIMBS];
        let low = self.align(self.low);
        let mut remainder = low;
        let mut bit = self.degree;
        while bit > 0 {
            bit -= 1;
            quotient[bit / 64] |= ((remainder.0 >> 127) as u64) << (bit % 64);
            remainder = times_x(remainder, low);
        }
        quotient
    }

    const fn align(&self, limbs: [u64; MAX_LIMBS]) -> Aligned {
        let low = limbs[0] as u128 | (limbs[1] as u128) << 64;
        let high = limbs[2] as u128 | (limbs[3] as u128) << 64;
        match (MAX_DEGREE - self.degree) as u32 {
            shift @ 128.. => (low << (shift - 128), 0),
            shift => (high << shift | low.unbounded_shr(128 - shift), low << shift),
        }
    }

    const fn unalign(&self, (high, low): Aligned) -> [u64; MAX_LIMBS] {
        let (high, low) = match (MAX_DEGREE - self.degree) as u32 {
            shift @ 128.. => (0, high >> (shift - 128)),
            shift => (high >> shift, low >> shift | high.unbounded_shl(128 - shift)),
        };
        [low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64]
    }

    /// The product by Horner's rule, bit by bit: for compile time, and as the tests' model.
    pub(crate) const fn multiply_vartime(
        &self,
        a: [u64; MAX_LIMBS],
        b: [u64; MAX_LIMBS],
    ) -> [u64; MAX_LIMBS] {
        let (a, low) = (self.align(a), self.align(self.low));
        let mut product = (0, 0);
        let mut bit = self.degree;
        while bit > 0 {
            bit -= 1;
            product = times_x(product, low);
            if b[bit / 64] >> (bit % 64) & 1 == 1 {
                product = (product.0 ^ a.0, product.1 ^ a.1);
            }
        }
        self.unalign(product)
    }

    /// The powers of Frobenius that get a table: the three longest runs of squarings in an
    /// inversion. Other powers are sums of these and a few squarings.
    pub(crate) const fn tabled_power(&self, table: usize) -> usize {
        (self.degree - 1) >> (table + 1)
    }

    /// The words in one table: for each limb, that limb of the images of 1, x, x², ….
    pub(crate) const fn table_length(&self) -> usize {
        64 * self.limbs * self.limbs
    }

    /// The dual of the polynomial basis, one element after another. From the top down,
    /// β_{m−1} = 1/f′(x) and β_{i−1} = x·βᵢ + fᵢ·β_{m−1}.
    pub(crate) const fn dual_basis<const WORDS: usize>(&self) -> [u64; WORDS] {
        let (mut derivative, mut exponent) = ([0; MAX_LIMBS], 1);
        while exponent <= self.degree {
            let term =
                exponent == self.degree || self.low[exponent / 64] >> (exponent % 64) & 1 == 1;
            derivative[(exponent - 1) / 64] |= (term as u64) << ((exponent - 1) % 64);
            exponent += 2;
        }
        let (mut inverse, mut count) = ([1, 0, 0, 0], 1);
        while count < self.degree {
            derivative = self.multiply_vartime(derivative, derivative);
            inverse = self.multiply_vartime(inverse, derivative);
            count += 1;
        }
        let (mut basis, mut index) = ([0; WORDS], self.degree);
        let (top, low) = (self.align(inverse), self.align(self.low));
        let mut element = top;
        while index > 0 {
            index -= 1;
            let slot = basis.split_at_mut(index * self.stride()).1.split_at_mut(self.limbs).0;
            slot.copy_from_slice(self.unalign(element).split_at(self.limbs).0);
            element = times_x(element, low);
            if self.low[index / 64] >> (index % 64) & 1 == 1 {
                element = (element.0 ^ top.0, element.1 ^ top.1);
            }
        }
        basis
    }

    /// The [`TABLES`] tables, one after another.
    pub(crate) const fn frobenius_tables<const WORDS: usize>(&self) -> [u64; WORDS] {
        let mut tables = [0; WORDS];
        let (mut image_of_x, mut power) = ([2, 0, 0, 0], 0);
        let mut table = TABLES;
        while table > 0 {
            table -= 1;
            while power < self.tabled_power(table) {
                image_of_x = self.multiply_vartime(image_of_x, image_of_x);
                power += 1;
            }
            let (mut image, mut row) = ([1, 0, 0, 0], 0);
            while row < self.degree {
                let mut limb = 0;
                while limb < self.limbs {
                    tables[table * self.table_length() + 64 * self.limbs * limb + row] =
                        image[limb];
                    limb += 1;
                }
                image = self.multiply_vartime(image, image_of_x);
                row += 1;
            }
        }
        tables
    }
}

/// How many powers of Frobenius get a table.
pub(crate) const TABLES: usize = 3;

const fn times_x((high, low): Aligned, modulus: Aligned) -> Aligned {
    let shifted = (high << 1 | low >> 127, low << 1);
    if high >> 127 == 0 { shifted } else { (shifted.0 ^ modulus.0, shifted.1 ^ modulus.1) }
}
