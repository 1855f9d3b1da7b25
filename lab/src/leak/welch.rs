//! Welch's t-test on two classes of times, in constant memory.

/// The mean and the sum of squared deviations, updated by Welford's method.
#[derive(Clone, Copy, Debug, Default)]
struct Moments {
    count: f64,
    mean: f64,
    squares: f64,
}

/// Tests on all samples, and on those below some quantiles. Interruptions make a long tail, which
/// would hide a small difference.
#[derive(Debug)]
pub(super) struct Welch {
    /// For each cut, the moments of both classes.
    tests: [(f64, [Moments; 2]); 4],
}

impl Welch {
    /// Takes the cuts from some samples of both classes, which are not counted.
    pub(super) fn new(mut warm_up: Vec<f64>) -> Self {
        warm_up.sort_by(f64::total_cmp);
        let cut = |percent| warm_up.get(warm_up.len() * percent / 100).copied().unwrap_or(f64::MAX);
        Self { tests: [50, 90, 99, 100].map(|percent| (cut(percent), Default::default())) }
    }

    pub(super) fn add(&mut self, class: bool, time: f64) {
        for (_, classes) in self.tests.iter_mut().filter(|(cut, _)| time <= *cut) {
            let Moments { count, mean, squares } = &mut classes[usize::from(class)];
            let deviation = time - *mean;
            *count += 1.0;
            *mean += deviation / *count;
            *squares += deviation * (time - *mean);
        }
    }

    /// The mean of each class without the slowest 1%, in which one interruption can outweigh all.
    pub(super) fn means(&self) -> [f64; 2] {
        self.tests[2].1.map(|class| class.mean)
    }

    /// The largest |t| among the tests that have enough samples of both classes.
    pub(super) fn largest(&self) -> f64 {
        let t = |[a, b]: [Moments; 2]| {
            let error = |class: Moments| class.squares / (class.count - 1.0) / class.count;
            (a.count.min(b.count) >= 100.0)
                .then(|| (a.mean - b.mean).abs() / (error(a) + error(b)).sqrt())
        };
        self.tests.iter().filter_map(|&(_, classes)| t(classes)).fold(0.0, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use super::Welch;

    fn run(time: impl Fn(bool, u32) -> f64) -> f64 {
        let samples = || (0..2000).map(|index| (index % 2 == 1, time(index % 2 == 1, index / 2)));
        let mut welch = Welch::new(samples().map(|(_, time)| time).collect());
        samples().for_each(|(class, time)| welch.add(class, time));
        welch.largest()
    }

    #[test]
    fn a_shift_shows_even_under_outliers_and_equal_classes_do_not() {
        let noise =
            |index: u32| if index.is_multiple_of(50) { 1e6 } else { f64::from(index % 101) };
        assert!(run(|_, index| noise(index)) < 1e-6);
        assert!(run(|class, index| noise(index) + if class { 10.0 } else { 0.0 }) > 4.5);
    }

    #[test]
    fn t_is_the_difference_of_the_means_over_its_standard_error() {
        let mut welch = Welch::new(Vec::new());
        for index in 0..200 {
            welch.add(false, f64::from(index % 2 * 2));
            welch.add(true, f64::from(index % 2 * 2 + 1));
        }
        assert_eq!(welch.means().map(f64::round), [1.0, 2.0]);
        assert!((welch.largest() - (199.0_f64 / 2.0).sqrt()).abs() < 1e-9);
    }
}
