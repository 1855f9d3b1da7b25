//! Every task under criterion, each group with its yardsticks.

use criterion::Criterion;
use std::time::Duration;

fn main() -> Result<(), quorank::lab::Error> {
    let quick = Criterion::default()
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1));
    let mut criterion = quick.sample_size(20).configure_from_args();
    for group in quorank_benches::groups() {
        let mut timed = criterion.benchmark_group(group.name);
        for mut task in (group.tasks)()? {
            timed.bench_function(task.name, |bencher| bencher.iter(&mut task.run));
        }
    }
    criterion.final_summary();
    Ok(())
}
