//! Draws a plot as SVG, narrow enough to be read on a phone at its own size.

use std::io;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::plot::{COLOURS, Plot, Shape};
use super::value::Value;
use crate::text::with_decimal_mark;

const WIDTH: u32 = 400;
const BAR_PITCH: u32 = 38;
const INK: RGBColor = RGBColor(0x22, 0x22, 0x22);
const GRID: RGBColor = RGBColor(0xe4, 0xe4, 0xe4);
/// Light enough for the black interval to show on it.
const FILL: RGBColor = RGBColor(0x56, 0xb4, 0xe9);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Canvas<'a> = DrawingArea<SVGBackend<'a>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<io::Error>>;

pub(super) fn draw(plot: &Plot) -> io::Result<String> {
    let height = match plot.shape {
        Shape::Bars => 84 + BAR_PITCH * plot.categories.len() as u32,
        Shape::Histogram => 260,
        Shape::Lines | Shape::Grid => 320,
    };
    let mut svg = String::new();
    draw_on(SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area(), plot)
        .map_err(|cause| io::Error::other(cause.to_string()))?;
    Ok(svg)
}

fn draw_on(area: Area, plot: &Plot) -> Drawn {
    area.fill(&WHITE)?;
    let bold = TextStyle::from(("sans-serif", 18, FontStyle::Bold)).color(&INK);
    area.draw_text(&shortened(&plot.title, 46), &bold, (8, 10))?;
    match plot.shape {
        Shape::Bars => bars(&area, plot)?,
        Shape::Histogram => histogram(&area, plot)?,
        Shape::Lines | Shape::Grid => lines(&area, plot)?,
    }
    area.present()
}

fn font(horizontal: HPos, vertical: VPos) -> TextStyle<'static> {
    TextStyle::from(("sans-serif", 16)).color(&INK).pos(Pos::new(horizontal, vertical))
}

/// Labels can come from a file, and be of any length.
fn shortened(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => text.chars().take(most - 1).chain(['…']).collect(),
        false => text.into(),
    }
}

/// Draws the axes. The values run along x for bars, and along y otherwise.
fn axes<'a>(area: &Area<'a>, plot: &Plot, categories: std::ops::Range<f64>) -> Drawn<Canvas<'a>> {
    let scale = plot.scale();
    let sideways = plot.shape == Shape::Bars;
    let top = plot.highest() * 1.05;
    let value_tick = |value: &f64| {
        let digits = format!("{:.6}", value * scale.factor());
        format!(
            "{}{}",
            with_decimal_mark(digits.trim_end_matches('0').trim_end_matches('.')),
            scale.sign()
        )
    };
    let whole_tick = |at: &f64| {
        if (at - at.round()).abs() < 1e-6 { (at.round() as i64).to_string() } else { String::new() }
    };
    let (x, y) = if sideways { (0.0..top, categories) } else { (categories, 0.0..top) };
    let mut chart = ChartBuilder::on(area)
        .margin_top(if plot.shape == Shape::Lines { 58 } else { 34 })
        .margin_right(18)
        .margin_left(6)
        .margin_bottom(6)
        .x_label_area_size(44)
        .y_label_area_size(if sideways { 24 } else { 66 })
        .build_cartesian_2d(x, y)?;
    let (category_axis, value_axis) = (
        shortened(
            &plot.category_axis,
            if sideways { 6 + 4 * plot.categories.len() } else { 40 }.max(16),
        ),
        &plot.value_axis,
    );
    let mut mesh = chart.configure_mesh();
    mesh.label_style(("sans-serif", 15, &INK)).axis_desc_style(("sans-serif", 16, &INK));
    mesh.max_light_lines(0).bold_line_style(GRID);
    if sideways {
        mesh.disable_mesh().y_labels(0).y_desc(category_axis);
        mesh.x_labels(6).x_label_formatter(&value_tick).x_desc(value_axis);
    } else {
        mesh.disable_x_mesh()
            .x_labels(plot.categories.len().min(14))
            .x_label_formatter(&whole_tick);
        mesh.x_desc(category_axis).y_labels(6).y_label_formatter(&value_tick).y_desc(value_axis);
    }
    mesh.draw()?;
    Ok(chart.plotting_area().clone())
}

/// Each label stands above its bar, where it has the whole width.
fn bars(area: &Area, plot: &Plot) -> Drawn {
    let rows = plot.categories.len() as f64;
    let canvas = axes(area, plot, 0.0..rows)?;
    let right = canvas.get_x_range().end;
    for (row, (label, value)) in plot.categories.iter().zip(&plot.series[0].values).enumerate() {
        let (Some(value), base) = (*value, rows - 1.0 - row as f64) else { continue };
        let above = |x, text, side, nudge| {
            EmptyElement::at((x, base + 0.72))
                + Text::new(text, (nudge, 0), font(side, VPos::Center))
        };
        canvas.draw(&above(0.0, shortened(label, 40), HPos::Left, 5))?;
        canvas.draw(&above(right, value.text(), HPos::Right, 0))?;
        canvas.draw(&Rectangle::new(
            [(0.0, base + 0.14), (value.estimate, base + 0.48)],
            FILL.filled(),
        ))?;
        whisker(&canvas, value, |along| (along, base + 0.31), (0, 4))?;
    }
    Ok(())
}

/// Where each category stands on a numeric axis, and that axis's range.
fn positions(plot: &Plot) -> (Vec<f64>, std::ops::Range<f64>) {
    let places = (0u32..).zip(&plot.categories);
    let places: Vec<f64> =
        places.map(|(index, name)| name.parse().unwrap_or(index).into()).collect();
    let lowest = places.iter().copied().fold(f64::MAX, f64::min);
    let highest = places.iter().copied().fold(0.0, f64::max);
    (places, lowest - 0.6..highest + 0.6)
}

fn histogram(area: &Area, plot: &Plot) -> Drawn {
    let (places, range) = positions(plot);
    let canvas = axes(area, plot, range)?;
    let cap = if places.len() > 40 { 0 } else { 2 };
    for (&x, value) in places.iter().zip(plot.values()) {
        canvas
            .draw(&Rectangle::new([(x - 0.42, 0.0), (x + 0.42, value.estimate)], FILL.filled()))?;
        whisker(&canvas, value, |along| (x, along), (cap, 0))?;
    }
    Ok(())
}

fn lines(area: &Area, plot: &Plot) -> Drawn {
    let (places, range) = positions(plot);
    let canvas = axes(area, plot, range)?;
    for (index, series) in plot.series.iter().enumerate() {
        let [_, red, green, blue] = COLOURS[index % COLOURS.len()].to_be_bytes();
        let colour = RGBColor(red, green, blue);
        let points: Vec<(f64, Value)> = places
            .iter()
            .zip(&series.values)
            .filter_map(|(&x, value)| Some((x, (*value)?)))
            .collect();
        let path: Vec<(f64, f64)> = points.iter().map(|(x, value)| (*x, value.estimate)).collect();
        canvas.draw(&PathElement::new(path, colour.stroke_width(2)))?;
        for (x, value) in points {
            marker(area, index, canvas.map_coordinate(&(x, value.estimate)), colour)?;
            whisker(&canvas, value, |along| (x, along), (2, 0))?;
        }
        let key = (82 + 102 * index as i32, 44);
        marker(area, index, key, colour)?;
        area.draw_text(&series.name, &font(HPos::Left, VPos::Center), (key.0 + 10, key.1))?;
    }
    Ok(())
}

/// Shapes tell the lines apart in black and white too.
fn marker(area: &Area, series: usize, (x, y): (i32, i32), colour: RGBColor) -> Drawn {
    match series % 3 {
        0 => area.draw(&Circle::new((x, y), 4, colour.filled())),
        1 => area.draw(&Rectangle::new([(x - 4, y - 4), (x + 4, y + 4)], colour.filled())),
        _ => area.draw(&TriangleMarker::new((x, y), 6, colour.filled())),
    }
}

/// The interval, with caps that reach `(dx, dy)` pixels to either side.
fn whisker(
    canvas: &Canvas,
    value: Value,
    at: impl Fn(f64) -> (f64, f64),
    (dx, dy): (i32, i32),
) -> Drawn {
    let (low, high) = value.bounds();
    if low < high {
        canvas.draw(&PathElement::new([at(low), at(high)], INK))?;
        for end in [low, high] {
            canvas.draw(
                &(EmptyElement::at(at(end)) + PathElement::new([(-dx, -dy), (dx, dy)], INK)),
            )?;
        }
    }
    Ok(())
}
