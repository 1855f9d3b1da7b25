//! Drawing a plot.

use super::{Axis, Bar, Content, Plot, Series};
use crate::Error;
use core::ops::Range;
use plotters::coord::Shift;
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, ValueFormatter};
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<Scale, Scale>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

const FONT: (&str, u32) = ("sans-serif", 17);
const CHART_WIDTH: u32 = 680;
const LINE_HEIGHT: u32 = 26;
/// A generous width of one character, in pixels.
const CHARACTER: u32 = 8;

/// Okabe and Ito's colours, which stay apart for colour-blind readers, and two more.
const COLOURS: [RGBColor; 10] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(213, 94, 0),
    RGBColor(86, 180, 233),
    RGBColor(204, 121, 167),
    RGBColor(60, 60, 60),
    RGBColor(220, 205, 50),
    RGBColor(160, 160, 160),
    RGBColor(120, 70, 30),
];

fn colour(index: usize) -> RGBColor {
    COLOURS[index % COLOURS.len()]
}

/// The corners of a marker. Its shape tells the series apart in print, where colour may not.
fn marker(index: usize) -> Vec<(i32, i32)> {
    match index % 4 {
        0 => vec![(-3, -3), (3, -3), (3, 3), (-3, 3)],
        1 => vec![(0, -4), (4, 3), (-4, 3)],
        2 => vec![(0, -4), (4, 0), (0, 4), (-4, 0)],
        _ => vec![(0, 4), (4, -3), (-4, -3)],
    }
}

fn label_style() -> TextStyle<'static> {
    TextStyle::from(FONT.into_font()).pos(Pos::new(HPos::Left, VPos::Center))
}

fn text_width<'a>(texts: impl Iterator<Item = &'a str>) -> u32 {
    CHARACTER * texts.map(|text| text.chars().count() as u32).max().unwrap_or(0)
}

impl Plot {
    /// The plot as an SVG document.
    pub fn svg(&self) -> Result<String, Error> {
        let mut document = String::new();
        self.draw(&mut document).map_err(|cause| Error::Invalid(cause.to_string()))?;
        Ok(document)
    }

    fn draw(&self, document: &mut String) -> Drawn {
        let names = self.legend();
        let (margin, height) = match &self.content {
            Content::Curves { .. } => (0, 440),
            Content::Bars(bars) => {
                (text_width(bars.iter().map(|bar| &*bar.label)), 110 + 34 * bars.len() as u32)
            }
        };
        let width = CHART_WIDTH + margin / 2;
        let size = (
            width + text_width(names.iter().copied()) + 40,
            height.max(LINE_HEIGHT * (names.len() as u32 + 3)),
        );
        let root = SVGBackend::with_string(document, size).into_drawing_area();
        root.fill(&WHITE)?;
        root.draw_text(&self.caption, &label_style(), (20, 20))?;
        let (chart, legend) = root.margin(40, 0, 0, 0).split_horizontally(width);
        for (index, name) in names.iter().enumerate() {
            let at = (10, (LINE_HEIGHT as usize * index) as i32 + 15);
            let corners = match self.content {
                Content::Curves { .. } => marker(index),
                Content::Bars(_) => marker(0),
            };
            let corners: Vec<_> =
                corners.iter().map(|(x, y)| (at.0 + 3 * x / 2, at.1 + 3 * y / 2)).collect();
            legend.draw(&Polygon::new(corners, colour(index)))?;
            legend.draw_text(name, &label_style(), (at.0 + 14, at.1))?;
        }
        match &self.content {
            Content::Curves { y, series } => self.draw_curves(&chart, y, series)?,
            Content::Bars(bars) => self.draw_bars(&chart, bars, &names, margin)?,
        }
        root.present()
    }

    fn legend(&self) -> Vec<&str> {
        match &self.content {
            Content::Curves { series, .. } => series.iter().map(|it| &*it.name).collect(),
            Content::Bars(bars) => {
                let mut names = Vec::new();
                for (name, _) in bars.iter().flat_map(|bar| &bar.parts) {
                    if !names.contains(&&**name) {
                        names.push(&**name);
                    }
                }
                names
            }
        }
    }

    fn draw_curves(&self, area: &Area<'_>, y: &Axis, series: &[Series]) -> Drawn {
        let points = || series.iter().flat_map(|series| &series.points);
        let xs = Scale::covering(&self.x, points().map(|point| point.x), true);
        let ys = Scale::covering(y, points().flat_map(|it| [it.y, it.low, it.high]), false);
        let floor = ys.range.start;
        let mut chart = frame(area, (xs, self.x.label), (ys, y.label), 70)?;
        for (index, Series { joined, points, .. }) in series.iter().enumerate() {
            let (colour, at) = (colour(index), |x, value| (x, y.place(value).max(floor)));
            let bars = points.iter().map(|it| vec![at(it.x, it.low), at(it.x, it.high)]);
            let line = joined.then(|| points.iter().map(|it| at(it.x, it.y)).collect());
            chart.draw_series(bars.chain(line).map(|path| PathElement::new(path, colour)))?;
            chart.draw_series(points.iter().map(|point| {
                EmptyElement::at(at(point.x, point.y)) + Polygon::new(marker(index), colour)
            }))?;
        }
        Ok(())
    }

    fn draw_bars(&self, area: &Area<'_>, bars: &[Bar], names: &[&str], margin: u32) -> Drawn {
        let totals = bars.iter().map(|bar| bar.parts.iter().map(|(_, value)| value).sum());
        let mut xs = Scale::covering(&self.x, totals.chain([0.0]), false);
        // Bars start at the axis, and their remarks need room.
        xs.range.start = xs.ticks.first().map_or(0.0, |tick| tick.0);
        xs.range.end += 0.12 * (xs.range.end - xs.range.start);
        let (origin, rows) = (xs.range.start, (0..).map(|row: i32| -f64::from(row)));
        let ticks = rows.clone().zip(bars.iter().map(|bar| bar.label.clone())).collect();
        let ys = Scale { range: 0.4 - bars.len() as f64..0.6, ticks };
        let mut chart = frame(area, (xs, self.x.label), (ys, ""), margin + 15)?;
        for (row, bar) in rows.zip(bars) {
            let (mut sum, mut start) = (0.0, origin);
            for (name, value) in &bar.parts {
                sum += value;
                let end = self.x.place(sum).max(start);
                let fill = colour(names.iter().position(|known| known == name).unwrap_or(0));
                let corners = [(start, row + 0.35), (end, row - 0.35)];
                chart.draw_series([Rectangle::new(corners, fill.filled())])?;
                start = end;
            }
            let remark = Text::new(bar.remark.clone(), (6, 0), label_style());
            chart.draw_series([EmptyElement::at((start, row)) + remark])?;
        }
        Ok(())
    }
}

/// The grid, the axes and their labels.
fn frame<'a, 'b>(
    area: &'a Area<'b>,
    (x, x_label): (Scale, &str),
    (y, y_label): (Scale, &str),
    margin: u32,
) -> Drawn<Chart<'a, 'b>> {
    let mut chart = ChartBuilder::on(area)
        .margin_left(10)
        .margin_right(15)
        .margin_top(5)
        .margin_bottom(8)
        .x_label_area_size(55)
        .y_label_area_size(margin)
        .build_cartesian_2d(x, y)?;
    (chart.configure_mesh().x_desc(x_label).y_desc(y_label))
        .label_style(FONT)
        .axis_desc_style(FONT)
        .bold_line_style(BLACK.mix(0.12))
        .light_line_style(TRANSPARENT)
        .draw()?;
    Ok(chart)
}

/// The extent of an axis, and its labelled ticks. One type serves numbers, logarithms and names.
struct Scale {
    range: Range<f64>,
    ticks: Vec<(f64, String)>,
}

impl Scale {
    fn covering(axis: &Axis, values: impl Iterator<Item = f64>, whole: bool) -> Self {
        let places = values.map(|value| axis.place(value)).filter(|place| place.is_finite());
        let (low, high) = (places.map(|place| (place, place)))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((0.0, 0.0));
        if axis.logarithmic {
            let (low, high) = ((low - 0.05).floor() as i32, high.ceil() as i32);
            let steps: &[f64] = if high - low > 2 { &[1.0] } else { &[1.0, 2.0, 5.0] };
            let tick = |power: i32, step: f64| {
                let text = format!("{:.*}", (-power).max(0) as usize, step * 10_f64.powi(power));
                (f64::from(power) + step.log10(), text)
            };
            let ticks = (low..high).flat_map(|power| steps.iter().map(move |&it| tick(power, it)));
            let ticks = ticks.chain([tick(high, 1.0)]).collect();
            return Self { range: low.into()..high.into(), ticks };
        }
        let padding = if high > low { 0.03 * (high - low) } else { 1.0 };
        let range = low - padding..high + padding;
        let ticks = RangedCoordf64::from(range.clone()).key_points(10_usize).into_iter();
        let ticks = ticks.filter(|tick| !whole || (tick - tick.round()).abs() < 1e-6);
        let tick = |tick: f64| (tick, ((tick * 1e6).round() / 1e6 + 0.0).to_string());
        Self { range, ticks: ticks.map(tick).collect() }
    }
}

impl Ranged for Scale {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(value, limit)
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.iter().map(|&(place, _)| place).collect()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

impl ValueFormatter<f64> for Scale {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|tick| tick.0 == *value).map_or(String::new(), |it| it.1.clone())
    }
}
