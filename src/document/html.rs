//! Draws documents as one page, with no script and nothing to fetch. maud escapes all text.

use std::io;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::document::{Bar, Block, Document, Plot, Shape, Table, svg};
use crate::language::{Language, translated};

/// Takes one document at a time, so that a large merge is never held as text.
pub(crate) fn write(
    title: &str,
    documents: impl Iterator<Item = Document>,
    mut writer: impl io::Write,
) -> io::Result<()> {
    let head = html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            title { (title) }
            style { (PreEscaped(include_str!("page.css"))) }
        }
    };
    let language = Language::current().tag();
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
            Block::Headlines(bars) | Block::Bars(bars) | Block::Sparkline(bars) => (in_large_type(bars, precision)),
            Block::Charts(plots) => div.charts { @for plot in plots { (chart(plot, precision)) } },
        }
    }
}

/// A browser would break a line after any hyphen, so each flag is kept in one piece with its value.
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

fn in_large_type(bars: &[Bar], precision: &str) -> Markup {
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

fn table(table: &Table) -> Markup {
    html! {
        div.scrolls {
            table {
                thead { tr { @for title in &table.header { th { (title) } } } }
                @for row in &table.rows { tr { @for cell in row { td { (cell) } } } }
            }
        }
    }
}

/// A table scrolls on a phone, where a picture of many cells would shrink.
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

fn chart(plot: &Plot, precision: &str) -> Markup {
    if plot.shape == Shape::Grid {
        return grid(plot, precision);
    }
    html! {
        figure data-chart=(plot.id) {
            div role="img" aria-label=(plot.title) { (svg::draw(plot)) }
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
