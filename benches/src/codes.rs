//! The unchecked decoders, with their public precomputation done.

use crate::Task;
use crate::rqc::{ML_KEM_DECAPSULATE, ml_kem_decapsulation};
use quorank::lab::{Algorithm, Error, Parameters, Shape, Subject};
use quorank::params::fields::*;
use quorank::prelude::Field;

/// Every decoder on both shapes of the paper's code: the comparison of `quorank compare`.
pub(crate) fn paper() -> Result<Vec<Task>, Error> {
    let mut tasks = vec![ml_kem_decapsulation()];
    for shape in Shape::ALL {
        for algorithm in Algorithm::ALL {
            let run =
                Subject::built_in::<Gf2_43>(shape, algorithm).at(Parameters::PAPER)?.decoding(0)?;
            tasks.push(Task::new(
                &format!("{} {}", shape.name(), algorithm.name()),
                Some(ML_KEM_DECAPSULATE),
                run,
            ));
        }
    }
    Ok(tasks)
}

/// The paper's code grown in proportion with m, each decoder as a multiple of itself at m = 43.
pub(crate) fn scaling() -> Result<Vec<Task>, Error> {
    let mut tasks = Vec::new();
    for algorithm in [Algorithm::Loidreau, Algorithm::Erasure, Algorithm::Transposed] {
        for task in [
            scaled::<Gf2_43>,
            scaled::<Gf2_61>,
            scaled::<Gf2_83>,
            scaled::<Gf2_127>,
            scaled::<Gf2_181>,
        ] {
            tasks.push(task(algorithm)?);
        }
    }
    Ok(tasks)
}

fn scaled<F: Field>(algorithm: Algorithm) -> Result<Task, Error> {
    let Parameters { n, k, weight, .. } = Parameters::PAPER;
    let [n, k, weight] = [n, k, weight].map(|size| size * F::DEGREE / Gf2_43::DEGREE);
    let case = Subject::built_in::<F>(Shape::Augmented, algorithm).at(Parameters {
        n,
        k,
        weight,
        ..Parameters::PAPER
    })?;
    let name = |m: usize| format!("{} m={m}", algorithm.name());
    Ok(Task::new(&name(F::DEGREE), Some(&name(Gf2_43::DEGREE)), case.decoding(0)?))
}
