//! Each task as a multiple of its yardstick. The tasks of a group take turns, so that a clock
//! that drifts touches both sides of a ratio alike.
//!
//! Arguments pick the groups whose names contain one of them.

use quorank::algebra::Backend;
use quorank::lab::bench;
use std::time::Duration;

/// The time spent on each task.
const BUDGET: Duration = Duration::from_millis(200);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    println!("back end: {}", Backend::try_active()?);
    for group in quorank_benches::groups() {
        if !filters.is_empty() && !filters.iter().any(|filter| group.name.contains(filter)) {
            continue;
        }
        let mut tasks = (group.tasks)()?;
        let times = bench::measure(
            &mut tasks.iter_mut().map(|task| &mut task.run).collect::<Vec<_>>(),
            BUDGET,
        );
        println!("\n{}", group.name);
        for (task, time) in tasks.iter().zip(&times) {
            print!(
                "  {:<44}{:>12.2} µs ±{:>3.0}%",
                task.name,
                time.median / 1e3,
                50.0 * time.spread()
            );
            match tasks.iter().position(|other| Some(&other.name) == task.yardstick.as_ref()) {
                Some(at) => {
                    println!("{:>9.3} × {}", time.median / times[at].median, tasks[at].name)
                }
                None => println!(),
            }
        }
    }
    Ok(())
}
