//! The first sheet: one row for each setup, with its headline rates and then their intervals. Under
//! them, each run is told in words.

use std::collections::HashMap;

use rust_xlsxwriter::{Format, Worksheet, XlsxError};

use super::cells::{number, wrapped_header, write_cell, write_figure};
use super::limits::{MOST_TOLD_RUNS, SHEET_ROWS};
use super::paper::Paper;
use crate::Report;
use crate::counts::description::Headline;
use crate::counts::tally::KEPT;
use crate::document::{Value, wrapped};
use crate::language::{tr, translated};
use crate::present::figures::headline;
use crate::present::groups::{Group, Kind};
use crate::present::ranking::{pairings, remark_on_ranking, verdict_sentences};
use crate::present::split::Split;
use crate::present::{heading, sweep};
use crate::report::csv::Cell;
use crate::report::span::seed_text;
use crate::text::grouped;

const SETUP_COLUMNS: [&str; 7] =
    ["Game", "Players", "Hand size", "Strategies", "Rules", "Seed", "Games"];
const FIRST_RATE: u16 = SETUP_COLUMNS.len() as u16;
/// Each setup of another crate's game can bring headlines of its own.
const MOST_HEADLINES: usize = 100;

pub(super) fn fill(
    mut sheet: Worksheet,
    reports: &[Report],
    groups: &[Group],
) -> Result<Worksheet, XlsxError> {
    let titles = titles(groups);
    let first_bound = FIRST_RATE + titles.len() as u16;
    let bounds = titles.iter().flat_map(|title| [tr!("{title}, low"), tr!("{title}, high")]);
    let header = SETUP_COLUMNS
        .iter()
        .map(|&name| translated(name).to_owned())
        .chain(titles.clone())
        .chain(bounds);
    sheet.set_name(translated("Summary"))?.set_row_height(0, 48)?.set_freeze_panes(1, 0)?;
    sheet.write_row_with_format(0, 0, header, &wrapped_header())?;
    sheet.set_column_range_width(FIRST_RATE, first_bound + 2 * titles.len() as u16, 12)?;

    let places: HashMap<&String, u16> = titles.iter().zip(0..).collect();
    let mut widths = [7, 7, 6, 10, 8, 6, 10];
    let mut last_row = 0;
    for group in groups {
        let headlines = group.description.headlines.iter();
        let columns: Vec<(u16, Vec<Option<Value>>)> = headlines
            .filter_map(|figure| Some((*places.get(&figure.title)?, sweep::column(group, figure))))
            .collect();
        for (index, report) in group.reports.iter().enumerate() {
            last_row += 1;
            write_setup(&mut sheet, last_row, report, &mut widths)?;
            for (place, values) in &columns {
                let Some(value) = values[index] else { continue };
                write_figure(&mut sheet, last_row, FIRST_RATE + place, value, value.estimate)?;
                if let Some((low, high)) = value.interval {
                    write_figure(&mut sheet, last_row, first_bound + 2 * place, value, low)?;
                    write_figure(&mut sheet, last_row, first_bound + 2 * place + 1, value, high)?;
                }
            }
        }
    }
    for (column, width) in (0..).zip(widths) {
        sheet.set_column_width(column, width as f64 + 3.0)?;
    }

    for (row, (line, format)) in (last_row + 2..SHEET_ROWS).zip(closing_lines(reports, groups)) {
        sheet.write_string_with_format(row, 0, line, &format)?;
        last_row = row;
    }
    // The columns of bounds would make the print tiny, and the words under the rows give them too.
    sheet.set_print_area(0, 0, last_row, first_bound - 1)?.set_repeat_rows(0, 0)?;
    Paper::Landscape.fit_width(&mut sheet);
    Ok(sheet)
}

/// The different headlines, in the order in which they first come.
fn titles(groups: &[Group]) -> Vec<String> {
    let mut titles = Vec::new();
    // A run that is split has only the row `kept` of its own.
    let is_own =
        |group: &Group, figure: &Headline| group.kind() != Kind::Split || figure.metric == KEPT;
    for figure in groups.iter().flat_map(|group| {
        group.description.headlines.iter().filter(move |figure| is_own(group, figure))
    }) {
        if titles.len() < MOST_HEADLINES && !titles.contains(&figure.title) {
            titles.push(figure.title.clone());
        }
    }
    titles
}

/// Writes the columns that say what was played, and widens `widths` to hold them.
fn write_setup(
    sheet: &mut Worksheet,
    row: u32,
    report: &Report,
    widths: &mut [usize],
) -> Result<(), XlsxError> {
    for ((column, cell), width) in (0..).zip(setup_cells(report)).zip(widths) {
        *width = write_cell(sheet, row, column, &cell)?.clamp(*width, 60);
    }
    if let Some(span) = report.span {
        sheet.write_number_with_format(row, FIRST_RATE - 1, span.games as f64, &number("#,##0"))?;
    }
    Ok(())
}

fn closing_lines(reports: &[Report], groups: &[Group]) -> Vec<(String, Format)> {
    let italic = Format::new().set_italic();
    let mut lines: Vec<_> = notes(reports, groups).map(|note| (note, italic.clone())).collect();
    for group in groups.iter().take(MOST_TOLD_RUNS) {
        lines.push((String::new(), Format::new()));
        for (index, sentence) in heading::of_group(group).iter().chain(&findings(group)).enumerate()
        {
            let format = if index == 0 { Format::new().set_bold() } else { Format::new() };
            lines.extend(wrapped(sentence).lines().map(|line| (line.into(), format.clone())));
        }
    }
    lines
}

fn findings(group: &Group) -> Vec<String> {
    let sentence = |title: &str, value: Value| {
        let precision = match (value.exact, value.interval) {
            (Some(_), _) => tr!("exactly"),
            (None, Some(_)) => heading::interval(group.first().confidence) + ":",
            (None, None) => return format!("{title}: {}", value.text()),
        };
        format!("{title}: {} ({precision} {})", value.text(), value.precision_text())
    };
    match group.kind() {
        Kind::Single => {
            let headlines = group.description.headlines.iter();
            headlines
                .filter_map(|figure| {
                    Some(sentence(&figure.title, headline(group.first(), figure)?))
                })
                .collect()
        }
        Kind::Split => Split::of(group)
            .notes()
            .into_iter()
            .chain([tr!("The sheet Charts has its groups.")])
            .collect(),
        Kind::Sweep => sweep::precision(group).into_iter().collect(),
        Kind::Comparison => {
            let pairings = pairings(group);
            let scores =
                pairings.iter().map(|pairing| sentence(&pairing.bar().label, pairing.score));
            scores.chain(verdict_sentences(&pairings)).chain(remark_on_ranking(&pairings)).collect()
        }
    }
}

fn setup_cells(report: &Report) -> [Cell; SETUP_COLUMNS.len()] {
    let (setup, span) = (&report.setup, report.span);
    [
        Cell::Text(setup.game.clone()),
        Cell::Whole(setup.players as u64),
        Cell::Whole(setup.hand_size as u64),
        Cell::Text(setup.strategies.clone()),
        Cell::Text(setup.rules.clone()),
        span.map_or(Cell::Empty, |span| Cell::Text(seed_text(span.seed))),
        Cell::Text(span.map_or(tr!("all deals"), |span| grouped(span.games))),
    ]
}

fn notes(reports: &[Report], groups: &[Group]) -> impl Iterator<Item = String> {
    let sampled = reports.iter().find(|report| report.span.is_some());
    let is_partial = reports.iter().any(|report| report.span.is_some_and(|span| !span.is_whole()));
    let notes = [
        is_partial.then(|| tr!("PARTIAL: some of the planned games are missing.")),
        sampled.map(|report| {
            tr!(
                "Low and high are the ends of the {interval}.",
                interval = heading::interval(report.confidence)
            )
        }),
        (groups.len() > MOST_TOLD_RUNS)
            .then(|| tr!("Only the first {MOST_TOLD_RUNS} runs are told below, and have charts.")),
        Some(tr!("The sheet Rows has every figure.")),
    ];
    notes.into_iter().flatten()
}
