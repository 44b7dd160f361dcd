//! The page of charts: one file, with no script and nothing to fetch. maud escapes all text.

use std::io;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figures::headline;
use super::groups::{Group, Kind, groups};
use super::numbers::Value;
use super::plots::{Plot, plots};
use super::ranking::{pairings, verdicts, verdicts_title, why_unranked};
use super::{heading, svg, sweep};
use crate::Report;
use crate::language::{Language, tr, translated};
use crate::text::grouped;

/// More charts than this make a page too slow to open.
const MOST_CHARTED_RUNS: usize = 100;

/// Writes one section at a time, so that a large merge is never held as text. `command` gives the
/// command line that makes a group's reports again, if there is one.
pub(crate) fn write(
    reports: &[Report],
    command: impl Fn(&Group) -> Option<String>,
    mut writer: impl io::Write,
) -> io::Result<()> {
    let groups = groups(reports);
    let language = Language::current().tag();
    write!(writer, "{}<html lang=\"{language}\">{}<body>", DOCTYPE.0, head(&groups).0)?;
    if groups.len() > MOST_CHARTED_RUNS {
        write!(writer, "{}", uncharted_note(groups.len()).0)?;
    }
    for (index, group) in groups.iter().enumerate() {
        let plots = if index < MOST_CHARTED_RUNS { plots(group) } else { Vec::new() };
        write!(writer, "{}", section(group, command(group), &plots)?.0)?;
    }
    let footer = html! {
        footer { (translated("Made with simstats. The same command gives the same games on any computer.")) }
    };
    write!(writer, "{}</body></html>", footer.0)
}

fn head(groups: &[Group]) -> Markup {
    let title = groups.first().map(|group| heading::of_group(group).remove(0));
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title.unwrap_or_default()) }
            style { (PreEscaped(include_str!("page.css"))) }
        }
    }
}

fn uncharted_note(runs: usize) -> Markup {
    html! {
        p.note {
            (tr!("Only the first {} of these {} runs have charts. The CSV has every figure.", MOST_CHARTED_RUNS, grouped(runs as u64)))
        }
    }
}

fn section(group: &Group, command: Option<String>, plots: &[Plot]) -> io::Result<Markup> {
    let lines = heading::of_group(group);
    let precision = match group.first().span {
        Some(_) => heading::interval(group.first().confidence),
        None => tr!("exactly"),
    };
    Ok(html! {
        section {
            h1 { (lines[0]) }
            @for line in &lines[1..] { p { (line) } }
            @if let Some(command) = command { (command_line(&command)) }
            @match group.kind() {
                Kind::Single => (in_large_type(headlines(group), &precision)),
                Kind::Comparison => (comparison(group, &precision)),
                Kind::Sweep => {},
            }
            @if group.first().span.is_some() && !plots.is_empty() {
                p.note { (tr!("Black marks show each {precision}. With many games they shrink to one line.", precision)) }
            }
            div.charts { @for plot in plots { (chart(plot, &precision)?) } }
            @if group.kind() == Kind::Sweep { (every_table(group)) }
        }
    })
}

/// A browser would break a line after any hyphen, so each flag is kept in one piece with its value.
fn command_line(command: &str) -> Markup {
    let mut pieces: Vec<String> = Vec::new();
    for word in command.split(' ') {
        match pieces.last_mut() {
            Some(flag) if flag.starts_with("--") && !word.starts_with("--") => {
                flag.extend([" ", word]);
            }
            _ => pieces.push(word.into()),
        }
    }
    html! {
        pre { code {
            @for (index, piece) in pieces.iter().enumerate() { @if index > 0 { " " } span { (piece) } }
        } }
    }
}

fn headlines(group: &Group) -> Vec<(String, Option<Value>)> {
    let headlines = group.description.headlines.iter();
    headlines.map(|figure| (figure.title.clone(), headline(group.first(), figure))).collect()
}

fn in_large_type(values: Vec<(String, Option<Value>)>, precision: &str) -> Markup {
    html! {
        dl.headlines {
            @for (title, value) in values {
                @if let Some(value) = value {
                    div {
                        dt { (title) }
                        dd { (value.text()) }
                        @if value.interval.is_some() { dd { (precision) ": " span { (value.precision_text()) } } }
                    }
                }
            }
        }
    }
}

fn comparison(group: &Group, precision: &str) -> Markup {
    let pairings = pairings(group);
    html! {
        @if let [only] = &pairings[..] { (in_large_type(vec![(only.bar().label, Some(only.score))], precision)) }
        h2 { (verdicts_title(&pairings)) }
        ul { @for verdict in verdicts(&pairings) { li { (verdict) } } }
        @if let Some(reason) = why_unranked(&pairings) { p { (reason) } }
    }
}

fn every_table(group: &Group) -> Markup {
    let cells = sweep::cells(group, Value::text);
    html! {
        h2 { (translated("Every table")) }
        div.scrolls {
            table {
                thead { tr { @for title in &cells[0] { th { (title) } } } }
                @for row in &cells[1..] { tr { @for cell in row { td { (cell) } } } }
            }
        }
        @if let Some(precision) = sweep::precision(group) { p.note { (precision) } }
    }
}

fn chart(plot: &Plot, precision: &str) -> io::Result<Markup> {
    Ok(html! {
        figure data-chart=(plot.id) {
            // plotters escapes the text that it draws.
            div role="img" aria-label=(plot.title) { (PreEscaped(svg::draw(plot)?)) }
            details {
                summary { (translated("The numbers")) }
                table {
                    tr { th { (plot.category_axis) } th { (plot.value_axis) } th { (precision) } }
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
    })
}
