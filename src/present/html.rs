//! The page of charts: one file, with no script and nothing to fetch. maud escapes all text.

use std::io;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::figures::headline;
use super::groups::{Group, Kind, groups};
use super::numbers::Value;
use super::plots::{Plot, plots};
use super::ranking::{pairings, verdicts, verdicts_title};
use super::{heading, svg, sweep};
use crate::Report;

/// `command` gives the command line that makes a group's reports again, if there is one.
pub(crate) fn render(
    reports: &[Report],
    command: impl Fn(&Group) -> Option<String>,
) -> io::Result<String> {
    let groups = groups(reports);
    let title = groups.first().map(|group| heading::of_group(group).remove(0));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title.unwrap_or_default()) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                @for group in &groups { (section(group, command(group))?) }
                footer { "Made with simstats. The same command gives the same games on any computer." }
            }
        }
    };
    Ok(page.into_string())
}

fn section(group: &Group, command: Option<String>) -> io::Result<Markup> {
    let lines = heading::of_group(group);
    let precision = match group.first().span {
        Some(_) => heading::interval(group.first().confidence),
        None => "exactly".into(),
    };
    Ok(html! {
        section {
            h1 { (lines[0]) }
            @for line in &lines[1..] { p { (line) } }
            @if let Some(command) = command { pre { code { (command) } } }
            @match group.kind() {
                Kind::Single => (in_large_type(headlines(group), &precision)),
                Kind::Comparison => (comparison(group, &precision)),
                Kind::Sweep => {},
            }
            @if group.first().span.is_some() {
                p.note { "Black marks show each " (precision) ". With many games they shrink to one line." }
            }
            div.charts { @for plot in &plots(group) { (chart(plot, &precision)?) } }
            @if group.kind() == Kind::Sweep { (every_table(group)) }
        }
    })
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
    }
}

fn every_table(group: &Group) -> Markup {
    let cells = sweep::cells(group, Value::text);
    html! {
        h2 { "Every table" }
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
                summary { "The numbers" }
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

pub(crate) fn write(
    reports: &[Report],
    command: impl Fn(&Group) -> Option<String>,
    mut writer: impl io::Write,
) -> io::Result<()> {
    writer.write_all(render(reports, command)?.as_bytes())
}
