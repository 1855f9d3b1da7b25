//! The laws of q-polynomials and of subspaces over a field.

use super::fields::trace;
use super::strategies::{element, low_rank_word, q_polynomial, word};
use super::{CASES, check};
use crate::support::{self, TraceForm};
use crate::{Error, Field, Matrix, QPoly, Subspace};
use alloc::{vec, vec::Vec};
use proptest::{prop_assert, prop_assert_eq};

/// Checks composition, evaluation, both divisions, annihilators and interpolation over a field.
pub fn q_polynomials<F: Field>() {
    let polynomial = || q_polynomial::<F>(11);
    check(
        "composition is associative and distributive",
        CASES,
        [(); 3].map(|()| polynomial()),
        |[a, b, c]| {
            prop_assert_eq!(a.compose(&b).compose(&c), a.compose(&b.compose(&c)));
            prop_assert_eq!(a.compose(&(&b + &c)), &a.compose(&b) + &a.compose(&c));
            prop_assert_eq!((&a - &b).compose(&c), &a.compose(&c) - &b.compose(&c));
            Ok(())
        },
    );
    check(
        "evaluation is linear and follows composition",
        CASES,
        (polynomial(), polynomial(), element::<F>(), element::<F>()),
        |(a, b, u, v)| {
            prop_assert_eq!(a.compose(&b).evaluate(u), a.evaluate(b.evaluate(u)));
            prop_assert_eq!(
                &*a.evaluate_all(&[u, u - v]),
                [a.evaluate(u), a.evaluate(u) - a.evaluate(v)]
            );
            prop_assert_eq!(QPoly::new(&[u, F::one()]).evaluate(v), u * v + v.frobenius());
            Ok(())
        },
    );
    check(
        "both divisions leave a remainder of lower degree",
        2 * CASES,
        (polynomial(), q_polynomial::<F>(6)),
        |(a, b)| {
            let degree = |p: &QPoly<F>| p.coefficients().iter().rposition(|c| !c.is_zero());
            let Some(top) = degree(&b) else {
                prop_assert_eq!(
                    [a.left_divide(&b), a.right_divide(&b)],
                    [const { Err(Error::DivisionByZero) }; 2]
                );
                return Ok(());
            };
            prop_assert_eq!(b.leading_term(), (top, b.coefficient(top)));
            let ((left, left_rest), (right, right_rest)) =
                (a.left_divide(&b)?, a.right_divide(&b)?);
            prop_assert_eq!(
                (&(&b.compose(&left) + &left_rest), &(&right.compose(&b) + &right_rest)),
                (&a, &a)
            );
            prop_assert!(degree(&left_rest).max(degree(&right_rest)) < Some(top));
            let exact = Ok((QPoly::new(&[F::one()]), QPoly::new(&[])));
            prop_assert_eq!((b.left_divide(&b), b.right_divide(&b)), (exact.clone(), exact));
            Ok(())
        },
    );
    check(
        "an annihilator is monic and its roots are the span",
        CASES,
        (low_rank_word::<F>(10, 12), element::<F>()),
        |(points, probe)| {
            let annihilator = QPoly::annihilator(&points);
            prop_assert_eq!(annihilator.leading_term(), (points.len(), F::one()));
            prop_assert!(annihilator.evaluate_all(&points).iter().all(F::is_zero));
            prop_assert_eq!(
                annihilator.evaluate(probe).is_zero(),
                Subspace::span(&points).contains(&[probe]).declassify()
            );
            Ok(())
        },
    );
    check(
        "interpolation inverts evaluation",
        CASES,
        (word::<F>(0..=F::DEGREE.min(11)), polynomial()),
        |(points, a)| {
            let a = QPoly::from_fn(points.len(), |i| a.coefficient(i));
            let expected = if model_rank(&points) == points.len() {
                Ok(a.clone())
            } else {
                Err(Error::DependentPoints)
            };
            prop_assert_eq!(QPoly::interpolate(&points, &a.evaluate_all(&points)), expected);
            Ok(())
        },
    );
}

/// Checks rank, sums, products, intersections, dual bases and linear solving over a field.
pub fn subspaces<F: Field>() {
    let m = F::DEGREE;
    let words = || low_rank_word::<F>(2 * m.min(40), m.min(48));
    check(
        "rank is that of the matrix of digits",
        CASES,
        low_rank_word::<F>(600, m.min(70)),
        |symbols| {
            let (space, rank) = (Subspace::span(&symbols), model_rank(&symbols));
            prop_assert_eq!((space.dimension(), model_rank(space.basis_vartime())), (rank, rank));
            prop_assert_eq!(model_rank(&[&symbols, space.generators()].concat()), rank);
            let head: Vec<F> = support::independent_positions_vartime(&symbols)
                .iter()
                .map(|&i| symbols[i])
                .collect();
            let mut rebuilt = vec![F::zero(); symbols.len()];
            F::add_mapped(
                &mut rebuilt,
                &support::coordinates_vartime(&head, &symbols).unwrap_or_default(),
                &head,
            );
            prop_assert_eq!((head.len(), rebuilt), (rank, symbols.clone()));
            let mut orthogonal = vec![F::zero(); m];
            prop_assert_eq!(
                TraceForm::default().orthogonal(&symbols, &[], &mut orthogonal, &mut []),
                m - rank
            );
            prop_assert_eq!(Subspace::span(&orthogonal), space.orthogonal());
            Ok(())
        },
    );
    check(
        "sums, intersections and products have the right elements",
        CASES / 2,
        (words(), words(), low_rank_word::<F>(3, 3)),
        |(a, b, shared)| {
            let (first, second) = (
                Subspace::span(&[&a[..], &shared].concat()),
                Subspace::span(&[&b[..], &shared].concat()),
            );
            let (sum, meet) = (first.sum(&second), first.intersection(&second));
            prop_assert_eq!(sum.dimension(), model_rank(&[&a[..], &b, &shared].concat()));
            prop_assert_eq!(
                sum.dimension() + meet.dimension(),
                first.dimension() + second.dimension()
            );
            prop_assert!(
                (first.contains(meet.generators()) & second.contains(meet.generators()))
                    .declassify()
            );
            let few = &a[..a.len().min(4)];
            let products: Vec<F> =
                few.iter().flat_map(|&a| shared.iter().map(move |&b| a * b)).collect();
            prop_assert_eq!(
                Subspace::span(few).product(&Subspace::span(&shared)),
                Subspace::span(&products)
            );
            Ok(())
        },
    );
    check(
        "corrected symbols are independent and have a dual basis",
        CASES,
        (low_rank_word::<F>(m, m), 0..m, 0..m),
        |(symbols, i, j)| {
            let (form, mut points) = (TraceForm::<F>::default(), symbols.clone());
            support::make_independent(&mut points);
            let independent = model_rank(&symbols) == symbols.len();
            prop_assert_eq!(
                (points == symbols, form.dual_vartime(&symbols).is_some()),
                (independent, independent)
            );
            let dual = form.dual_vartime(&points).unwrap_or_default();
            prop_assert_eq!((model_rank(&points), model_rank(&dual)), (points.len(), m));
            for (j, &point) in points.iter().enumerate().filter(|&(at, _)| at == i || at == j) {
                prop_assert_eq!(trace(dual[i] * point), F::from_integer((i == j).into()));
            }
            Ok(())
        },
    );
    check(
        "solutions and kernels satisfy their systems",
        CASES,
        (0..6_usize, word::<F>(0..=6), word::<F>(36..=36)),
        |(rows, x, entries)| {
            // The last two rows are equal, so that some targets are out of reach.
            let matrix = Matrix::from_fn(rows + 2, x.len(), |i, j| entries[6 * i.min(rows) + j]);
            let mut target = matrix.apply(&x)?;
            prop_assert_eq!(&matrix.apply(&matrix.solve_vartime(&target)?)?, &target);
            target[rows] += F::one();
            prop_assert_eq!(matrix.solve_vartime(&target), Err(Error::Inconsistent));
            let kernel = matrix.kernel_vartime();
            prop_assert_eq!(kernel.rank_vartime() + matrix.rank_vartime(), x.len());
            prop_assert_eq!(kernel.shape(), (kernel.rank_vartime(), x.len()));
            prop_assert_eq!(matrix.product(&kernel.transposed())?.rank_vartime(), 0);
            Ok(())
        },
    );
}

/// The rank by textbook elimination, which shares no code with the constant-time one.
fn model_rank<F: Field>(symbols: &[F]) -> usize {
    let mut basis: Vec<(usize, F)> = Vec::new();
    let scalar = |element: &F, position: usize| F::from_integer(element.digit(position).into());
    for &symbol in symbols {
        let reduced =
            basis.iter().fold(symbol, |rest, &(position, pivot)| match rest.digit(position) {
                0 => rest,
                _ => rest - pivot * scalar(&rest, position),
            });
        if let Some(position) = (0..F::DEGREE).find(|&position| reduced.digit(position) != 0) {
            basis.push((position, reduced * scalar(&reduced, position).inv()));
        }
    }
    basis.len()
}
