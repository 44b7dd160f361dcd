//! The first sheet: one row for each setup, with its headline rates and then their intervals.

use rust_xlsxwriter::{Format, Worksheet, XlsxError};

use super::cells::{number, wrapped_header, write_cell, write_figure};
use crate::present::figures::headline;
use crate::present::heading;
use crate::present::numbers::Value;
use crate::report::csv::Cell;
use crate::report::span::seed_text;
use crate::text::grouped;
use crate::{Report, catalog};

const SETUP_COLUMNS: [&str; 7] =
    ["Game", "Players", "Hand size", "Strategies", "Rules", "Seed", "Games"];

pub(super) fn sheet(reports: &[Report]) -> Result<Worksheet, XlsxError> {
    let mut titles: Vec<String> = Vec::new();
    for (title, _) in reports.iter().flat_map(headlines) {
        if !titles.contains(&title) {
            titles.push(title);
        }
    }
    let first_rate = SETUP_COLUMNS.len() as u16;
    let first_bound = first_rate + titles.len() as u16;
    let bounds =
        titles.iter().flat_map(|title| [format!("{title}, low"), format!("{title}, high")]);
    let header =
        SETUP_COLUMNS.iter().map(|&name| name.to_owned()).chain(titles.clone()).chain(bounds);

    let mut sheet = Worksheet::new();
    sheet.set_name("Summary")?.write_row_with_format(0, 0, header, &wrapped_header())?;
    sheet.set_row_height(0, 48)?.set_freeze_panes(1, 0)?;
    sheet.set_column_range_width(first_rate, first_bound + 2 * titles.len() as u16, 12)?;
    let mut widths = [7, 7, 6, 10, 8, 6, 10];
    for (row, report) in (1..).zip(reports) {
        for ((column, cell), width) in (0..).zip(setup_cells(report)).zip(&mut widths) {
            *width = write_cell(&mut sheet, row, column, &cell)?.clamp(*width, 60);
        }
        if let Some(span) = report.span {
            sheet.write_number_with_format(
                row,
                first_rate - 1,
                span.games as f64,
                &number("#,##0"),
            )?;
        }
        for (title, value) in headlines(report) {
            let (Some(value), Some(place)) =
                (value, titles.iter().position(|known| *known == title))
            else {
                continue;
            };
            write_figure(&mut sheet, row, first_rate + place as u16, value, value.estimate)?;
            for (column, bound) in (first_bound + 2 * place as u16..)
                .zip(value.interval.into_iter().flat_map(<[f64; 2]>::from))
            {
                write_figure(&mut sheet, row, column, value, bound)?;
            }
        }
    }
    for (column, width) in (0..).zip(widths) {
        sheet.set_column_width(column, width as f64 + 3.0)?;
    }
    for (row, note) in (reports.len() as u32 + 2..).zip(notes(reports)) {
        sheet.write_string_with_format(row, 0, note, &Format::new().set_italic())?;
    }
    Ok(sheet)
}

fn headlines(report: &Report) -> Vec<(String, Option<Value>)> {
    let headlines = catalog::describe(&report.setup, &report.tally).headlines;
    headlines.iter().map(|figure| (figure.title.clone(), headline(report, figure))).collect()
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
        Cell::Text(span.map_or("all deals".into(), |span| grouped(span.games))),
    ]
}

fn notes(reports: &[Report]) -> impl Iterator<Item = String> {
    let sampled = reports.iter().find(|report| report.span.is_some());
    let is_partial = reports.iter().any(|report| report.span.is_some_and(|span| !span.is_whole()));
    let notes = [
        is_partial.then(|| "PARTIAL: some of the planned games are missing.".into()),
        sampled.map(|report| {
            format!("Low and high are the ends of the {}.", heading::interval(report.confidence))
        }),
        Some("The sheet Rows has every figure.".into()),
    ];
    notes.into_iter().flatten()
}
