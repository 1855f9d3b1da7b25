//! `demo`.

use crate::catalog;
use crate::output::{Format, print};
use anyhow::Result;
use quorank_algebra::Backend;
use quorank_lab::{Algorithm, Cell, Parameters, Row, Shape, Subject, Table, bench, compare};
use quorank_params::fields::Gf2_43;
use std::time::Duration;

const BUDGET: Duration = Duration::from_millis(60);

pub(crate) fn run(format: &Format) -> Result<()> {
    let mut sections = vec![(
        "Decoding a [104, 3] code over GF(2^43) with 36 errors. Every message came back.",
        decoding()?,
    )];
    for (title, names) in [
        ("RQC key exchange. Both sides got the same secret.", &["rqc-128-ag"][..]),
        (
            "QR-UOV with rejection sampling, and without (nors). Every signature verified.",
            &["qruov-1q127L3-aes", "qruov-1q127L3-aes-nors"],
        ),
    ] {
        let configurations: Result<Vec<_>> =
            names.iter().copied().map(catalog::configuration).collect();
        let measurements = bench::run(&configurations?, BUDGET)?;
        let rows = measurements.iter().map(|it| row(&it.name, it.operation, it.time.median));
        sections.push((title, rows.collect()));
    }
    if format.json || format.csv {
        return format.print(&sections.into_iter().flat_map(|(_, rows)| rows).collect());
    }
    print(format!("quorank on the {} back end\n", Backend::active()))?;
    for (title, rows) in sections {
        print(format!("\n{title}\n\n{}", Table::from_iter(rows)))?;
    }
    Ok(())
}

/// The paper's decoder for each shape, and the fastest on both.
fn decoding() -> Result<Vec<Row>> {
    let cases = [
        (Shape::Augmented, Algorithm::Erasure),
        (Shape::Extended, Algorithm::Loidreau),
        (Shape::Augmented, Algorithm::Transposed),
        (Shape::Extended, Algorithm::Transposed),
    ]
    .map(|(shape, algorithm)| Subject::built_in::<Gf2_43>(shape, algorithm).at(Parameters::PAPER));
    let cases = cases.into_iter().collect::<Result<Vec<_>, _>>()?;
    let comparison =
        compare::run(&cases, &compare::Options { budget: BUDGET, ..Default::default() })?;
    let rows = comparison.measurements.iter().map(|it| {
        let name = format!("{} code", it.setting.code.to_uppercase());
        row(&name, &format!("decode ({})", it.setting.decoder), it.time.median)
    });
    Ok(rows.collect())
}

fn row(name: &str, operation: &str, nanoseconds: f64) -> Row {
    (Row::default().result("name", name).result("operation", operation))
        .result("nanoseconds", Cell::Time(nanoseconds))
        .detail("backend", Backend::active().name())
}
