//! The HTML renderer: documents as one self-contained page, with no scripts and inline SVG charts.
//!
//! maud escapes all text. A chart is narrow enough to read on a phone without scaling, and its
//! lengths are in pixels.

use std::io;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::round_ticks;
use crate::*;

/// The right edge of every chart's plotting area.
const RIGHT: f64 = 382.0;
/// The height under the plotting area, for the ticks and the axis title.
const FOOTER: f64 = 50.0;
/// The distance from one horizontal bar to the next.
const BAR_PITCH: f64 = 38.0;
const INK: u32 = 0x222222;
const GRID_LINE: u32 = 0xe4e4e4;
/// SVG paths of a circle, a square and a triangle, relative to their centres. They tell lines apart
/// without colour.
const MARKERS: [&str; 3] = ["m-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0", "m-4-4h8v8h-8z", "m0-6l5 9h-10z"];

/// The left, top and bottom edges of the plotting area.
type Frame = (f64, f64, f64);

/// Writes the page one document at a time, so that a large merge is never held in memory as text.
pub fn write(
    title: &str,
    documents: impl Iterator<Item = Document>,
    writer: &mut dyn io::Write,
) -> io::Result<()> {
    let head = html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("page.css"))) }
        }
    };
    let language = Language::current().tag;
    write!(writer, "{}<html lang=\"{language}\">{}<body>", DOCTYPE.0, head.0)?;
    for document in documents {
        write!(writer, "{}", section(&document).0)?;
    }
    let footer = html! {
        footer { (translated("Made with simstats. The same command gives the same games on any computer.")) }
    };
    write!(writer, "{}</body></html>", footer.0)
}

fn section(document: &Document) -> Markup {
    let is_listed = |block: &Block| matches!(block, Block::Detail(_) | Block::Item(_));
    html! {
        section {
            @for run in document.blocks.chunk_by(|a, b| is_listed(a) && is_listed(b)) {
                @if is_listed(&run[0]) {
                    ul { @for item in run { (block(item, &document.precision)) } }
                } @else {
                    (block(&run[0], &document.precision))
                }
            }
        }
    }
}

fn block(block: &Block, precision: &str) -> Markup {
    html! {
        @match block {
            Block::Title(text) => h1 { (text) },
            Block::Heading(text) => h2 { (text) },
            Block::Gap => {},
            Block::Sentence(text) => p { (text) },
            Block::Detail(text) | Block::Item(text) => li { (text) },
            Block::Note(text) => p.note { (text) },
            Block::Command(command) => (command_line(command)),
            Block::Table(rows) => (table(rows)),
            Block::Headlines(bars) | Block::Bars(bars) | Block::Sparkline(bars) => (headlines(bars, precision)),
            Block::Charts(plots) => div.charts { @for plot in plots { (chart(plot, precision)) } },
        }
    }
}

/// A command line whose flags each stay in one piece with their value. A browser would otherwise
/// break the line after any hyphen.
fn command_line(command: &str) -> Markup {
    let mut parts = command.split(" --");
    let words = parts.next().unwrap_or_default().split(' ').map(String::from);
    let pieces = words.chain(parts.map(|flag| format!("--{flag}")));
    html! {
        pre { code {
            @for (index, piece) in pieces.enumerate() { @if index > 0 { " " } span { (piece) } }
        } }
    }
}

fn headlines(bars: &[Bar], precision: &str) -> Markup {
    html! {
        dl.headlines {
            @for Bar { label, value } in bars {
                div {
                    dt { (label) }
                    dd { (value.text()) }
                    @if value.interval.is_some() { dd { (precision) ": " span { (value.precision_text()) } } }
                }
            }
        }
    }
}

fn table(table: &TextTable) -> Markup {
    html! {
        div.scrolls {
            table {
                thead { tr { @for title in &table.header { th { (title) } } } }
                @for row in &table.rows { tr { @for cell in row { td { (cell) } } } }
            }
        }
    }
}

/// A [`Shape::Grid`] as a shaded table, which scrolls on a phone where a picture would shrink.
fn grid(plot: &Plot, precision: &str) -> Markup {
    html! {
        figure.grid data-chart=(plot.id) {
            h2 { (plot.title) }
            div.scrolls { table {
                tr { td {} th.across colspan=(plot.series.len()) { (plot.axes[1]) } }
                tr { th { (plot.axes[0]) } @for series in &plot.series { th { (series.name) } } }
                @for (row, shades) in plot.shades().iter().enumerate() {
                    tr {
                        th { (plot.categories[row]) }
                        @for (series, shade) in plot.series.iter().zip(shades) {
                            @if let Some(value) = series.values[row] {
                                td style=(format!("background: #{shade:06x}")) title={ (precision) ": " (value.precision_text()) } { (value.text()) }
                            } @else { td {} }
                        }
                    }
                }
            } }
        }
    }
}

/// A chart, with its numbers in a collapsed table under it.
fn chart(plot: &Plot, precision: &str) -> Markup {
    if plot.shape == Shape::Grid {
        return grid(plot, precision);
    }
    html! {
        figure data-chart=(plot.id) {
            div role="img" aria-label=(plot.title) { (svg_chart(plot)) }
            details {
                summary { (translated("The numbers")) }
                table {
                    tr { th { (plot.axes[0]) } th { (plot.axes[1]) } th { (precision) } }
                    @for series in &plot.series {
                        @for (category, value) in plot.categories.iter().zip(&series.values) {
                            @if let Some(value) = value {
                                tr {
                                    th { (category) @if plot.series.len() > 1 { " (" (series.name) ")" } }
                                    td { (value.text()) }
                                    td { (value.precision_text()) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

fn svg_chart(plot: &Plot) -> Markup {
    let frame @ (left, top, bottom) = match plot.shape {
        Shape::Bars => (30.0, 34.0, 34.0 + BAR_PITCH * plot.categories.len() as f64),
        Shape::Histogram => (72.0, 34.0, 210.0),
        Shape::Lines | Shape::Grid => (72.0, 58.0, 270.0),
    };
    let [categories, values] = &plot.axes;
    // Beside horizontal bars, the categories' title runs upwards, so more bars give it more room.
    let room = (6 + 4 * plot.categories.len()).max(16);
    let (x_title, y_title, marks) = match plot.shape {
        Shape::Bars => (values.clone(), shortened(categories, room), horizontal_bars(plot, frame)),
        _ => (shortened(categories, 40), values.clone(), vertical_marks(plot, frame)),
    };
    html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={ "0 0 400 " (bottom + FOOTER) }
            font-family="sans-serif" font-size="13" fill=(colour(INK)) {
            text x="8" y="21" font-size="14.5" font-weight="bold" { (shortened(&plot.title, 46)) }
            (marks)
            (line(format!("M{left} {top}V{bottom}H{RIGHT}"), INK))
            (label(left.midpoint(RIGHT), bottom + 37.0, "middle", &x_title))
            g transform="rotate(-90)" { (label(-top.midpoint(bottom), 12.0, "middle", &y_title)) }
        }
    }
}

/// The SVG bars, labels and ticks of a bar chart. Each label is above its bar, where it has the
/// whole width.
fn horizontal_bars(plot: &Plot, (left, top, bottom): Frame) -> Markup {
    let x = linear_scale([0.0, axis_end(plot)], [left, RIGHT]);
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

/// The SVG bars or lines, and the ticks, of a histogram or a line chart. Categories are integers.
fn vertical_marks(plot: &Plot, (left, top, bottom): Frame) -> Markup {
    let place = |(index, name): (u32, &String)| f64::from(name.parse().unwrap_or(index));
    let places = Vec::from_iter((0..).zip(&plot.categories).map(place));
    let lowest = places.iter().copied().fold(f64::MAX, f64::min);
    let highest = places.iter().copied().fold(0.0, f64::max);
    let x = linear_scale([lowest - 0.6, highest + 0.6], [left, RIGHT]);
    let y = linear_scale([0.0, axis_end(plot)], [bottom, top]);
    let step = round_ticks(highest - lowest, 13.0).0.max(1.0);
    let cap = if places.len() > 40 { 0.0 } else { 2.0 };
    html! {
        @for (value, text) in value_ticks(plot) {
            (line(format!("M{left} {}H{RIGHT}", y(value)), GRID_LINE))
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

/// The `index`-th line of a line chart, through its `corners`, with its legend entry.
fn curve(index: usize, name: &str, corners: Vec<String>) -> Markup {
    let (rgb, marker) = (COLOURS[index % COLOURS.len()], MARKERS[index % MARKERS.len()]);
    let key = 82.0 + 102.0 * index as f64;
    html! {
        polyline points=(corners.concat()) fill="none" stroke=(colour(rgb)) stroke-width="2" {}
        @for corner in corners { (area(format!("M{corner}{marker}"), rgb)) }
        (area(format!("M{key} 44{marker}"), rgb))
        (label(key + 10.0, 44.0, "start", name))
    }
}

/// The end of the value axis, with a margin beyond the highest interval.
fn axis_end(plot: &Plot) -> f64 {
    plot.highest() * 1.05
}

fn value_ticks(plot: &Plot) -> impl Iterator<Item = (f64, String)> {
    let scale = plot.scale();
    let labelled = move |value| (value, trimmed(value * scale.factor(), 7) + scale.sign());
    multiples(plot.ticks().0, 0.0, axis_end(plot)).map(labelled)
}

fn multiples(step: f64, from: f64, to: f64) -> impl Iterator<Item = f64> {
    ((from / step).ceil() as u64..=(to / step) as u64).map(move |count| count as f64 * step)
}

/// The linear map from a range of values to a range of pixels, rounded to a tenth of a pixel.
fn linear_scale([from, to]: [f64; 2], [start, end]: [f64; 2]) -> impl Fn(f64) -> f64 {
    move |number| ((start + (number - from) / (to - from) * (end - start)) * 10.0).round() / 10.0
}

/// The error bar of a value. `at` maps a bound to its point, and each cap extends `(dx, dy)` to
/// either side.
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

fn line(path: String, rgb: u32) -> Markup {
    html! { path d=(path) fill="none" stroke=(colour(rgb)) {} }
}

fn area(path: String, rgb: u32) -> Markup {
    html! { path d=(path) fill=(colour(rgb)) {} }
}

fn colour(rgb: u32) -> String {
    format!("#{rgb:06x}")
}

/// Cuts a label to `most` characters. Labels can come from a file, and be of any length.
fn shortened(text: &str, most: usize) -> String {
    let is_long = text.chars().count() > most;
    if is_long { text.chars().take(most - 1).chain(['…']).collect() } else { text.into() }
}
