//! The terminal table, in 80 columns.

use std::fmt;
use std::io;

use super::figures::{Bar, Figure, figures};
use super::groups::{Group, Kind, groups};
use super::numbers::{Scale, Value};
use super::ranking::{pairings, ranking, verdicts, verdicts_title, why_unranked};
use super::{heading, sweep};
use crate::Report;
use crate::counts::deal_score::DEAL_SCORE;
use crate::language::{tr, translated};
use crate::text::{WIDTH, hanging, join};

const LABEL: usize = 31;
const LONGEST_BAR: usize = 16;
const LONGEST_SPARKLINE: usize = 50;

enum Line {
    Text(String),
    /// A rate has a bar beside it, and a mean has none.
    Value(String, Value),
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        groups(std::slice::from_ref(self)).iter().try_for_each(|group| f.write_str(&section(group)))
    }
}

/// Writes one section at a time, so that a large merge is never held as text.
pub(crate) fn write(reports: &[Report], mut writer: impl io::Write) -> io::Result<()> {
    for (index, group) in groups(reports).iter().enumerate() {
        let gap = if index == 0 { "" } else { "\n\n" };
        write!(writer, "{gap}{}", section(group))?;
    }
    Ok(())
}

fn section(group: &Group) -> String {
    let heading = join(heading::of_group(group).iter().map(|line| hanging("", line)), "\n");
    let body = match group.kind() {
        Kind::Single => aligned(
            group.first(),
            figures(group.first(), &group.description).into_iter().flat_map(lines).collect(),
        ),
        Kind::Comparison => aligned(group.first(), comparison(group)),
        Kind::Sweep => sweep_lines(group),
    };
    format!("{heading}\n{}\n", join(body.iter().map(|line| line.trim_end()), "\n"))
}

fn titled(title: &str, bars: impl IntoIterator<Item = Bar>) -> Vec<Line> {
    let title = [Line::Text(String::new()), Line::Text(title.into())];
    title.into_iter().chain(bars.into_iter().map(|bar| Line::Value(bar.label, bar.value))).collect()
}

fn lines(figure: Figure) -> Vec<Line> {
    let Some(mean) = figure.mean else { return titled(&figure.title, figure.bars) };
    let mut lines = titled(&figure.title, [Bar { label: tr!("On average"), value: mean }]);
    lines.extend(sparkline(&figure.bars).map(Line::Text));
    lines
}

fn comparison(group: &Group) -> Vec<Line> {
    let pairings = pairings(group);
    let (ranking, mut body) = (ranking(&pairings), Vec::new());
    if pairings.len() > 1 && !ranking.is_empty() {
        body.extend(titled(translated("Ranking, by average score"), ranking));
    }
    body.extend(titled(
        translated("Score: the share of the points"),
        pairings.iter().map(|pairing| pairing.bar()),
    ));
    body.extend(titled(verdicts_title(&pairings), []));
    body.extend(verdicts(&pairings).iter().map(|verdict| Line::Text(hanging("  ", verdict))));
    if let Some(reason) = why_unranked(&pairings) {
        body.extend(titled(&hanging("", &reason), []));
    }
    if let [only] = &pairings[..] {
        let deals = figures(group.first(), &group.description)
            .into_iter()
            .filter(|figure| figure.metric == DEAL_SCORE);
        body.extend(
            deals.flat_map(|deals| {
                titled(&tr!("{}, by {}", deals.title, only.names[0]), deals.bars)
            }),
        );
    }
    body
}

/// Lays the values out in columns, with their decimal points under each other.
fn aligned(report: &Report, lines: Vec<Line>) -> Vec<String> {
    let values = lines.iter().filter_map(|line| match line {
        Line::Value(_, value) => Some(*value),
        Line::Text(_) => None,
    });
    let column = match report.span {
        Some(_) => heading::interval(report.confidence),
        None => tr!("Exact fraction"),
    };
    let value_width = values.clone().map(|value| at_point(value).len()).max().unwrap_or(0);
    let precision_width =
        values.map(|value| value.precision_text().len()).fold(column.chars().count(), usize::max);
    let room = WIDTH.saturating_sub(LABEL + value_width + precision_width + 5).min(LONGEST_BAR);
    let mut column = Some(column);
    let line = |line| match line {
        Line::Text(text) if text.is_empty() => text,
        Line::Text(text) => match column.take() {
            Some(column) => format!("{text:<0$}{column}", LABEL + value_width + 3),
            None => text,
        },
        Line::Value(label, value) => {
            let (label, own_line) = (format!("  {label}"), label.chars().count() + 2 > LABEL);
            let label = if own_line {
                format!("{label}\n{:LABEL$}", "")
            } else {
                format!("{label:<LABEL$}")
            };
            let bar = if value.scale == Scale::Percent {
                bar(value.estimate, room)
            } else {
                String::new()
            };
            let (estimate, precision) = (at_point(value), value.precision_text());
            format!("{label} {estimate:<value_width$}  {precision:<precision_width$}  {bar}")
        }
    };
    lines.into_iter().map(line).collect()
}

/// The value, padded to three places before its decimal point.
fn at_point(value: Value) -> String {
    let text = value.text();
    let whole = text.find(['.', ',', '%']).unwrap_or(text.len());
    format!("{}{text}", " ".repeat(3usize.saturating_sub(whole)))
}

fn bar(share: f64, width: usize) -> String {
    let eighths = (share.min(1.0) * 8.0 * width as f64).round() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// A histogram of several values in one line, between its lowest and its highest.
fn sparkline(bars: &[Bar]) -> Option<String> {
    let [lowest, .., highest] = bars else { return None };
    let average =
        |bars: &[Bar]| bars.iter().map(|bar| bar.value.estimate).sum::<f64>() / bars.len() as f64;
    let shares: Vec<f64> =
        bars.chunks(bars.len().div_ceil(LONGEST_SPARKLINE)).map(average).collect();
    let top = shares.iter().copied().fold(0.0, f64::max);
    let block = |share: &f64| {
        [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(share / top * 8.0).ceil() as usize % 9]
    };
    let commonest =
        bars.iter().rev().max_by(|a, b| a.value.estimate.total_cmp(&b.value.estimate))?;
    let line: String = shares.iter().map(block).collect();
    Some(tr!("  {} {line} {}, most often {}", lowest.label, highest.label, commonest.label, line))
}

fn sweep_lines(group: &Group) -> Vec<String> {
    let cells = sweep::cells(group, at_point);
    // A title from a file may be longer than `format!` can pad to.
    let width = |column: usize| {
        cells.iter().map(|row| row[column].chars().count()).max().unwrap_or(0).min(WIDTH)
    };
    let widths: Vec<usize> = (0..cells[0].len()).map(width).collect();
    let line = |row: &Vec<String>| {
        let padded =
            row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
                0 | 1 => format!("{cell:>width$}"),
                _ => format!("{cell:<width$}"),
            });
        join(padded, "  ")
    };
    let footer = sweep::precision(group).map(|line| format!("\n{}", hanging("", &line)));
    [String::new()].into_iter().chain(cells.iter().map(line)).chain(footer).collect()
}
