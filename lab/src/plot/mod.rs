//! What a plot shows. [`svg`] draws it.

mod svg;
mod sweep;

pub(crate) use sweep::Sweep;

/// A figure with labelled axes and a legend.
#[derive(Clone, Debug)]
pub struct Plot {
    caption: String,
    x: Axis,
    content: Content,
}

#[derive(Clone, Debug)]
enum Content {
    Curves { y: Axis, series: Vec<Series> },
    Bars(Vec<Bar>),
}

#[derive(Clone, Debug)]
pub(crate) struct Axis {
    label: &'static str,
    logarithmic: bool,
}

impl Axis {
    pub(crate) fn linear(label: &'static str) -> Self {
        Self { label, logarithmic: false }
    }

    pub(crate) fn logarithmic(label: &'static str) -> Self {
        Self { label, logarithmic: true }
    }

    /// Where a value lies on the axis.
    fn place(&self, value: f64) -> f64 {
        if self.logarithmic { value.log10() } else { value }
    }
}

#[derive(Clone, Debug)]
struct Series {
    name: String,
    joined: bool,
    points: Vec<Point>,
}

/// A value with the interval around it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

impl Point {
    pub(crate) fn exact(x: f64, y: f64) -> Self {
        Self { x, y, low: y, high: y }
    }
}

/// A horizontal bar of named parts, laid end to end.
#[derive(Clone, Debug)]
pub(crate) struct Bar {
    pub(crate) label: String,
    pub(crate) parts: Vec<(String, f64)>,
    /// What is written at its end.
    pub(crate) remark: String,
}

impl Plot {
    pub(crate) fn bars(caption: String, x: Axis, bars: Vec<Bar>) -> Self {
        Self { caption, x, content: Content::Bars(bars) }
    }

    pub(crate) fn curves(caption: String, x: Axis, y: Axis) -> Self {
        Self { caption, x, content: Content::Curves { y, series: Vec::new() } }
    }

    /// Adds points, joined to the others of the same name.
    pub(crate) fn lines(self, points: impl Iterator<Item = (String, Point)>) -> Self {
        self.add(points.collect(), true)
    }

    /// Adds points that stand alone.
    pub(crate) fn dots(self, points: impl Iterator<Item = (String, Point)>) -> Self {
        self.add(points.collect(), false)
    }

    fn add(mut self, points: Vec<(String, Point)>, joined: bool) -> Self {
        if let Content::Curves { y, series } = &mut self.content {
            for (name, point) in points.into_iter().filter(|(_, it)| y.place(it.y).is_finite()) {
                match series.iter_mut().find(|series| series.name == name) {
                    Some(series) => series.points.push(point),
                    None => series.push(Series { name, joined, points: vec![point] }),
                }
            }
            series.iter_mut().for_each(|it| it.points.sort_by(|a, b| a.x.total_cmp(&b.x)));
        }
        self
    }
}
