//! What the benchmarks time: groups of tasks, each with the yardstick that it is measured in.

mod codes;
mod qruov;
mod rqc;

use quorank::lab::{Configuration, Error, bench};

/// Something to time.
pub struct Task {
    /// Its name within the group.
    pub name: String,
    /// The task of the same group that it is a multiple of.
    pub yardstick: Option<String>,
    /// Does it once.
    pub run: Box<dyn FnMut()>,
}

impl Task {
    fn new<T>(name: &str, yardstick: Option<&str>, mut run: impl FnMut() -> T + 'static) -> Self {
        let run = Box::new(move || drop(std::hint::black_box(run())));
        Self { name: name.into(), yardstick: yardstick.map(String::from), run }
    }

    /// A scheme's operations, with the yardstick that `yardstick` names for each.
    fn operations(
        configuration: &Configuration,
        yardstick: impl Fn(&str) -> String,
    ) -> Result<Vec<Self>, Error> {
        let task = |bench::Operation { name, run }| Self {
            name: format!("{} {name}", configuration.name),
            yardstick: Some(yardstick(name)),
            run,
        };
        Ok(bench::operations(configuration)?.into_iter().map(task).collect())
    }
}

/// Tasks that are timed together. They are made on demand, since some hold large keys.
pub struct Group {
    /// The name that a filter on the command line matches.
    pub name: String,
    /// Makes the tasks.
    pub tasks: fn() -> Result<Vec<Task>, Error>,
}

/// Every group.
pub fn groups() -> Vec<Group> {
    let mut groups = vec![
        Group { name: "rqc".into(), tasks: rqc::tasks },
        Group { name: "decoders".into(), tasks: codes::paper },
        Group { name: "scaling".into(), tasks: codes::scaling },
    ];
    groups.extend(qruov::groups());
    groups
}
