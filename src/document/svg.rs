//! Draws a plot as SVG, narrow enough to be read on a phone at its own size. Lengths are in pixels.

use maud::{Markup, html};

use crate::document::figures::{COLOURS, FILL, Plot, Shape, Value, ticks};
use crate::text::trimmed;

const RIGHT: f64 = 382.0;
/// The room under the plot, for the ticks and the name of its axis.
const FOOT: f64 = 50.0;
const BAR_PITCH: f64 = 38.0;
const INK: u32 = 0x222222;
const GRID: u32 = 0xe4e4e4;
/// A circle, a square and a triangle, from their centres. They tell lines apart without colour.
const MARKERS: [&str; 3] = ["m-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0", "m-4-4h8v8h-8z", "m0-6l5 9h-10z"];

/// The left, top and bottom edges of the area between the axes. Its right edge is [`RIGHT`].
type Frame = (f64, f64, f64);

pub(super) fn draw(plot: &Plot) -> Markup {
    let frame @ (left, top, bottom) = match plot.shape {
        Shape::Bars => (30.0, 34.0, 34.0 + BAR_PITCH * plot.categories.len() as f64),
        Shape::Histogram => (72.0, 34.0, 210.0),
        Shape::Lines | Shape::Grid => (72.0, 58.0, 270.0),
    };
    let [categories, values] = &plot.axes;
    let (across, upright, marks) = match plot.shape {
        Shape::Bars => {
            let room = (6 + 4 * plot.categories.len()).max(16);
            (values.clone(), shortened(categories, room), sideways(plot, frame))
        }
        _ => (shortened(categories, 40), values.clone(), upright(plot, frame)),
    };
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 400 " (bottom + FOOT) }
            font-family="sans-serif" font-size="13" fill=(colour(INK)) {
            text x="8" y="21" font-size="14.5" font-weight="bold" { (shortened(&plot.title, 46)) }
            (marks)
            (line(format!("M{left} {top}V{bottom}H{RIGHT}"), INK))
            (label(left.midpoint(RIGHT), bottom + 37.0, "middle", &across))
            g transform="rotate(-90)" { (label(-top.midpoint(bottom), 12.0, "middle", &upright)) }
        }
    }
}

/// Bars that lie on their side. Each label stands above its bar, where it has the whole width.
fn sideways(plot: &Plot, (left, top, bottom): Frame) -> Markup {
    let x = scale([0.0, reach(plot)], [left, RIGHT]);
    let rows = plot.categories.iter().zip(&plot.series[0].values).enumerate();
    html! {
        @for (value, text) in value_ticks(plot) { (tick_below(x(value), bottom, &text)) }
        @for (row, (name, value)) in rows {
            @if let Some(value) = value {
                @let y = top + BAR_PITCH * row as f64;
                (label(left + 5.0, y + 10.0, "start", &shortened(name, 40)))
                (label(RIGHT, y + 10.0, "end", &value.text()))
                (area(format!("M{left} {}H{}v13H{left}", y + 20.0, x(value.estimate)), FILL))
                (whisker(*value, |value| (x(value), y + 26.5), (0.0, 4.0)))
            }
        }
    }
}

/// A histogram or lines, over categories that are whole numbers.
fn upright(plot: &Plot, (left, top, bottom): Frame) -> Markup {
    let place = |(index, name): (u32, &String)| f64::from(name.parse().unwrap_or(index));
    let places = Vec::from_iter((0..).zip(&plot.categories).map(place));
    let lowest = places.iter().copied().fold(f64::MAX, f64::min);
    let highest = places.iter().copied().fold(0.0, f64::max);
    let x = scale([lowest - 0.6, highest + 0.6], [left, RIGHT]);
    let y = scale([0.0, reach(plot)], [bottom, top]);
    let step = ticks(highest - lowest, 13.0).0.max(1.0);
    let cap = if places.len() > 40 { 0.0 } else { 2.0 };
    html! {
        @for (value, text) in value_ticks(plot) {
            (line(format!("M{left} {}H{RIGHT}", y(value)), GRID))
            (line(format!("M{left} {}h-5", y(value)), INK))
            (label(left - 9.0, y(value), "end", &text))
        }
        @for place in multiples(step, lowest, highest) { (tick_below(x(place), bottom, &place.to_string())) }
        @for (index, series) in plot.series.iter().enumerate() {
            @let points = places.iter().zip(&series.values).filter_map(|(&at, &value)| Some((at, value?)));
            @if plot.shape == Shape::Histogram {
                @for (at, value) in points.clone() {
                    (area(format!("M{} {bottom}V{}H{}V{bottom}", x(at - 0.42), y(value.estimate), x(at + 0.42)), FILL))
                }
            } @else {
                @let corners = points.clone().map(|(at, value)| format!("{} {} ", x(at), y(value.estimate)));
                (curve(index, &series.name, corners.collect()))
            }
            @for (at, value) in points { (whisker(value, |value| (x(at), y(value)), (cap, 0.0))) }
        }
    }
}

/// The `index`-th series of lines, through its `corners`, and its entry in the legend.
fn curve(index: usize, name: &str, corners: Vec<String>) -> Markup {
    let (hue, marker) = (COLOURS[index % COLOURS.len()], MARKERS[index % MARKERS.len()]);
    let key = 82.0 + 102.0 * index as f64;
    html! {
        polyline points=(corners.concat()) fill="none" stroke=(colour(hue)) stroke-width="2" {}
        @for corner in corners { (area(format!("M{corner}{marker}"), hue)) }
        (area(format!("M{key} 44{marker}"), hue))
        (label(key + 10.0, 44.0, "start", name))
    }
}

/// The end of the value axis.
fn reach(plot: &Plot) -> f64 {
    plot.highest() * 1.05
}

fn value_ticks(plot: &Plot) -> impl Iterator<Item = (f64, String)> {
    let scale = plot.scale();
    let labelled = move |value| (value, trimmed(value * scale.factor(), 7) + scale.sign());
    multiples(plot.ticks().0, 0.0, reach(plot)).map(labelled)
}

fn multiples(step: f64, from: f64, to: f64) -> impl Iterator<Item = f64> {
    ((from / step).ceil() as u64..=(to / step) as u64).map(move |count| count as f64 * step)
}

/// The linear map from a range of numbers to one of pixels, which it gives to a tenth.
fn scale([from, to]: [f64; 2], [start, end]: [f64; 2]) -> impl Fn(f64) -> f64 {
    move |number| ((start + (number - from) / (to - from) * (end - start)) * 10.0).round() / 10.0
}

/// The interval of a value, with caps that reach `(dx, dy)` to either side.
fn whisker(value: Value, at: impl Fn(f64) -> (f64, f64), (dx, dy): (f64, f64)) -> Markup {
    let (low, high) = value.bounds();
    let cap = format!("m{dx} {dy}l{} {}m{dx} {dy}", -2.0 * dx, -2.0 * dy);
    let [(x1, y1), (x2, y2)] = [low, high].map(at);
    html! { @if low < high { (line(format!("M{x1} {y1}{cap}L{x2} {y2}{cap}"), INK)) } }
}

fn tick_below(x: f64, y: f64, text: &str) -> Markup {
    html! { (line(format!("M{x} {y}v5"), INK)) (label(x, y + 15.0, "middle", text)) }
}

fn label(x: f64, y: f64, anchor: &str, text: &str) -> Markup {
    html! { text x=(x) y=(y) dy="0.35em" text-anchor=(anchor) { (text) } }
}

fn line(path: String, hue: u32) -> Markup {
    html! { path d=(path) fill="none" stroke=(colour(hue)) {} }
}

fn area(path: String, hue: u32) -> Markup {
    html! { path d=(path) fill=(colour(hue)) {} }
}

fn colour(hue: u32) -> String {
    format!("#{hue:06x}")
}

/// Labels can come from a file, and be of any length.
fn shortened(text: &str, most: usize) -> String {
    match text.chars().count() > most {
        true => text.chars().take(most - 1).chain(['…']).collect(),
        false => text.into(),
    }
}
