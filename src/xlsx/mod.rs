//! The Excel workbook of a report: a summary, native charts, two-way tables ("grids") for runs with
//! several table sizes or two `--by` facts, and the rows of the CSV.
//!
//! Text goes in only as strings, so none of it can become a formula.

mod charts;

use std::collections::HashMap;
use std::io::Write;
use std::sync::LazyLock;
use std::{io, panic};

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};
use simstats_core::present::sweep;
use simstats_core::report::csv::{self, rounded};
use simstats_core::{
    Block, Cell, Document, Group, GroupKind, Headline, KEPT, Medium, Plot, Report, Scale, Value,
    group_document, group_reports, grouped, require, seed_text, tr, translated, without_repeats,
    wrapped,
};

use crate::questions;

/// The result of a step in building the workbook.
type Outcome<T = ()> = Result<T, XlsxError>;

/// The most rows that an Excel sheet holds.
const SHEET_ROWS: u32 = 1_048_576;
/// The most rows that a sheet keeps in memory. Each takes some kilobytes, so a longer sheet goes
/// through a temporary file.
const MAX_ROWS_IN_MEMORY: u64 = 2_000;
/// The most runs that get a description in words, and charts. More would make the workbook slow to
/// open.
const MAX_TOLD_RUNS: usize = 20;
/// The most columns of main results in the summary. A game that a library user wrote can add new
/// ones with each report.
const MAX_HEADLINES: usize = 100;

const SETUP_COLUMNS: [&str; 7] =
    ["Game", "Players", "Hand size", "Strategies", "Rules", "Seed", "Games"];
const FIRST_RATE: u16 = SETUP_COLUMNS.len() as u16;

// These formats are built once, since a large merge has millions of cells.
static FRACTION: LazyLock<Format> = LazyLock::new(|| number("0.0000000000"));
static WHOLE: LazyLock<Format> = LazyLock::new(|| number("0"));
static TEXT: LazyLock<Format> = LazyLock::new(|| Format::new().set_indent(1));

/// Checks that `reports` fit in a sheet, before any of the workbook is built.
fn check_size(reports: &[Report]) -> Result<(), String> {
    let count = row_count(reports);
    let [rows, most] = [count, u64::from(SHEET_ROWS) - 1].map(grouped);
    require!(
        count < SHEET_ROWS.into(),
        "the report has {rows} rows, and Excel holds {most}; write it as .csv, or merge fewer runs"
    );
    Ok(())
}

/// The number of rows in the CSV, without its header.
fn row_count(reports: &[Report]) -> u64 {
    reports.iter().map(|report| report.tally.row_count() as u64).sum()
}

/// Writes `reports` as an .xlsx workbook.
pub(crate) fn write(reports: &[Report], writer: &mut dyn Write) -> io::Result<()> {
    check_size(reports).map_err(io::Error::other)?;
    // rust_xlsxwriter panics if its temporary file fills the disk. The panic becomes an error, so
    // that the caller can still save the reports elsewhere.
    let built = panic::catch_unwind(|| build(reports)).map_err(|_| {
        let folder = std::env::temp_dir().display().to_string();
        io::Error::other(tr!("the workbook could not be built; is {folder} full?"))
    })?;
    writer.write_all(&built.map_err(io::Error::other)?)
}

fn build(reports: &[Report]) -> Outcome<Vec<u8>> {
    let mut workbook = Workbook::new();
    // The summary and the rows are filled from the top down, so that they can be streamed.
    let mut long_sheet = |rows| match rows > MAX_ROWS_IN_MEMORY {
        true => workbook.new_worksheet_with_constant_memory(),
        false => Ok(Worksheet::new()),
    };
    let mut summary = long_sheet(reports.len() as u64)?;
    let mut rows = long_sheet(row_count(reports))?;
    let groups = group_reports(reports);
    let documents = documents(groups.iter());
    fill_summary(&mut summary, &groups, &documents)?;
    fill_rows(&mut rows, reports)?;
    let between = charts::sheets(&groups, &documents)?.into_iter().chain(grids(&groups)?);
    for sheet in [summary].into_iter().chain(between).chain([rows]) {
        workbook.push_worksheet(sheet);
    }
    workbook.save_to_buffer()
}

/// The documents of the first [`MAX_TOLD_RUNS`] of the `groups`.
fn documents<'a>(groups: impl Iterator<Item = &'a Group<'a>>) -> Vec<Document> {
    let document = |group| group_document(group, Medium::Workbook, questions::command(group));
    groups.take(MAX_TOLD_RUNS).map(document).collect()
}

fn plots(document: &Document) -> impl Iterator<Item = &Plot> {
    document.blocks.iter().flat_map(|block| match block {
        Block::Charts(plots) => &plots[..],
        _ => &[],
    })
}

/// Fills the first sheet: a row for each report, with its main results and then their intervals.
/// Below the rows, each run is described in words.
fn fill_summary(sheet: &mut Worksheet, groups: &[Group], documents: &[Document]) -> Outcome {
    let figures = groups.iter().flat_map(|group| {
        // With `--by`, only the row `kept` (the share of games counted) describes the whole run.
        let is_own = |it: &&Headline| group.kind() != GroupKind::Split || it.metric == KEPT;
        group.description.headlines.iter().filter(is_own).map(|figure| &figure.title)
    });
    let titles = Vec::from_iter(without_repeats(figures).take(MAX_HEADLINES).cloned());
    let first_bound = FIRST_RATE + titles.len() as u16;
    let bounds = titles.iter().flat_map(|title| [tr!("{title}, low"), tr!("{title}, high")]);
    let setup = SETUP_COLUMNS.map(|name| translated(name).to_owned());
    let header = setup.into_iter().chain(titles.clone()).chain(bounds);
    sheet.set_name(translated("Summary"))?.set_row_height(0, 48)?.set_freeze_panes(1, 0)?;
    sheet.write_row_with_format(0, 0, header, &wrapped_header())?;
    sheet.set_column_range_width(FIRST_RATE, first_bound + 2 * titles.len() as u16, 12)?;

    let places: HashMap<&String, u16> = titles.iter().zip(0..).collect();
    let mut widths = [7, 7, 6, 10, 8, 6, 10];
    let mut row = 0;
    for group in groups {
        let headlines = group.description.headlines.iter();
        let columns: Vec<(u16, Vec<Option<Value>>)> = headlines
            .filter_map(|figure| Some((*places.get(&figure.title)?, sweep::column(group, figure))))
            .collect();
        for (index, report) in group.reports.iter().enumerate() {
            row += 1;
            write_setup(sheet, row, report, &mut widths)?;
            for (place, values) in &columns {
                let low = first_bound + 2 * place;
                write_value(sheet, row, &[FIRST_RATE + place, low, low + 1], values[index])?;
            }
        }
    }
    set_widths(sheet, &widths, 3)?;
    for (next, (line, format)) in (row + 2..SHEET_ROWS).zip(closing_lines(groups, documents)) {
        sheet.write_string_with_format(next, 0, line, &format)?;
        row = next;
    }
    // The intervals' columns are not printed: they would make the print tiny, and the sentences
    // below give them too.
    sheet.set_print_area(0, 0, row, first_bound - 1)?.set_repeat_rows(0, 0)?;
    fit_paper(sheet, true);
    Ok(())
}

/// Writes the [`SETUP_COLUMNS`], and widens `widths` to hold them.
fn write_setup(sheet: &mut Worksheet, row: u32, report: &Report, widths: &mut [usize]) -> Outcome {
    let (setup, span) = (&report.setup, report.span);
    let cells = [
        Cell::Text(setup.game.clone()),
        Cell::Whole(setup.players as u64),
        Cell::Whole(setup.hand_size as u64),
        Cell::Text(setup.strategies.clone()),
        Cell::Text(setup.rules.clone()),
        span.map_or(Cell::Empty, |span| Cell::Text(seed_text(span.seed))),
        Cell::Text(span.map_or(tr!("all deals"), |span| grouped(span.games))),
    ];
    write_cells(sheet, row, cells.into(), &[], widths)?;
    if let Some(span) = span {
        sheet.write_number_with_format(row, FIRST_RATE - 1, span.games as f64, &number("#,##0"))?;
    }
    Ok(())
}

/// The lines below the summary's rows: its notes, and the sentences of each document.
fn closing_lines(groups: &[Group], documents: &[Document]) -> Vec<(String, Format)> {
    let interval = groups.iter().find(|group| group.first().span.is_some()).map(Group::interval);
    let is_partial = groups.iter().filter_map(|it| it.first().span).any(|span| !span.is_whole());
    let notes = [
        is_partial.then(|| tr!("PARTIAL: some of the planned games are missing.")),
        interval.map(|interval| tr!("Low and high are the ends of the {interval}.")),
        (groups.len() > MAX_TOLD_RUNS)
            .then(|| tr!("Only the first {MAX_TOLD_RUNS} runs are told below, and have charts.")),
        Some(tr!("The sheet Rows has every figure.")),
    ];
    let notes = notes.into_iter().flatten().map(|note| (note, Format::new().set_italic()));
    let mut lines = Vec::from_iter(notes);
    for block in documents.iter().flat_map(|document| &document.blocks) {
        let (text, format) = match block {
            Block::Title(text) => {
                lines.push((String::new(), Format::new()));
                (wrapped(text), Format::new().set_bold())
            }
            Block::Sentence(s) | Block::Detail(s) | Block::Note(s) => (wrapped(s), Format::new()),
            // A command stays in one cell, to be copied.
            Block::Command(it) => (it.clone(), Format::new()),
            _ => continue,
        };
        lines.extend(text.lines().map(|line| (line.into(), format.clone())));
    }
    lines
}

/// Builds the sheet of two-way tables, or returns `None` if no run has one.
fn grids(groups: &[Group]) -> Outcome<Option<Worksheet>> {
    let mut sheet = Worksheet::new();
    sheet.set_name(translated("Grids"))?.set_column_width(0, 20)?;
    fit_paper(sheet.set_column_range_width(1, 14, 9)?, true);
    let mut top = 0;
    for document in documents(groups.iter().filter(|group| group.description.by.len() == 2)) {
        top = write_split(&mut sheet, top, &document)?;
    }
    for group in groups.iter().filter(|group| group.kind() == GroupKind::Sweep) {
        top = write_sweep(&mut sheet, top, group)?;
    }
    Ok((top > 0).then_some(sheet))
}

/// For a run with two `--by` facts, writes a table of each figure, with one fact down and the other
/// across. Returns the next free row.
fn write_split(sheet: &mut Worksheet, mut top: u32, document: &Document) -> Outcome<u32> {
    for block in &document.blocks {
        if let Block::Title(line) | Block::Sentence(line) | Block::Note(line) = block {
            sheet.write_string(top, 0, line)?;
            top += 1;
        }
    }
    for grid in plots(document) {
        sheet.write_string_with_format(top + 1, 0, &grid.title, &title())?;
        sheet.write_string(top + 2, 1, &grid.axes[1])?;
        let names = [&grid.axes[0]].into_iter().chain(grid.series.iter().map(|it| &it.name));
        sheet.write_row_with_format(top + 3, 0, names, &wrapped_header())?;
        top += 4;
        sheet.write_column_with_format(top, 0, &grid.categories, &header())?;
        for (row, shades) in grid.shades().into_iter().enumerate() {
            for (column, (series, shade)) in (1..).zip(grid.series.iter().zip(shades)) {
                let Some(value) = series.values[row] else { continue };
                let format = format_of(value, value.estimate).set_background_color(shade);
                sheet.write_number_with_format(top, column, rounded(value.estimate), &format)?;
            }
            top += 1;
        }
    }
    Ok(top + 1)
}

/// For a run with several table sizes, writes a grid of players by hand size for each main result
/// that asks for one. Returns the next free row.
fn write_sweep(sheet: &mut Worksheet, mut top: u32, group: &Group) -> Outcome<u32> {
    let (players, sizes, heading) = (group.players(), group.hand_sizes(), group.heading());
    let place = |values: &[usize], value| values.partition_point(|&other| other < value) + 1;
    let grids = group.description.headlines.iter().filter_map(|it| Some((it.grid?, it)));
    for (index, (name, figure)) in grids.enumerate() {
        if index == 0 {
            let lines = Vec::from_iter(heading.iter().map(|line| line.trim_end_matches('.')));
            sheet.write_string(top, 0, lines.join(". "))?;
            top += 2;
        }
        sheet.write_string_with_format(top, 0, name, &title())?;
        sheet.write_string_with_format(top + 1, 0, tr!("Players \\ hand size"), &header())?;
        sheet.write_row_with_format(top + 1, 1, sizes.iter().map(|&it| it as f64), &header())?;
        let names = players.iter().map(|players| tr!("{players} players"));
        sheet.write_column_with_format(top + 2, 0, names, &header())?;
        for (report, value) in group.reports.iter().zip(sweep::column(group, figure)) {
            let row = top + 1 + place(&players, report.setup.players) as u32;
            write_value(sheet, row, &[place(&sizes, report.setup.hand_size) as u16], value)?;
        }
        top += players.len() as u32 + 3;
    }
    Ok(top)
}

/// Fills the last sheet, which holds the rows of the CSV.
fn fill_rows(sheet: &mut Worksheet, reports: &[Report]) -> Outcome {
    let header = header().set_align(FormatAlign::Center);
    let (columns, lines) = csv::table(reports);
    sheet.set_name(translated("Rows"))?.write_row_with_format(0, 0, columns.clone(), &header)?;
    let mut widths: Vec<usize> = columns.iter().map(|name| name.len().max(10)).collect();
    // A cell without a format takes its column's, which spares hashing a format for each cell.
    let usual = |name: &&str| match *name {
        "game" | "strategies" | "rules" | "metric" => &*TEXT,
        "estimate" | "ci_low" | "ci_high" | "confidence" => &*FRACTION,
        _ => &*WHOLE,
    };
    let formats = Vec::from_iter(columns.iter().map(usual));
    for (column, format) in (0..).zip(&formats) {
        sheet.set_column_format(column, format)?;
    }
    let mut row = 0;
    for cells in lines {
        row += 1;
        write_cells(sheet, row, cells, &formats, &mut widths)?;
    }
    // The filter's button needs room too.
    set_widths(sheet, &widths, 4)?;
    sheet.set_freeze_panes(1, 0)?.autofilter(0, 0, row, columns.len() as u16 - 1)?;
    // Only some columns are printed, since all would be too small to read. The summary has the
    // rest.
    let is_single = reports.len() == 1;
    let first = if is_single { csv::ROW_COLUMNS.start as u16 } else { 0 };
    sheet.set_print_area(0, first, row, csv::ROW_COLUMNS.end as u16 - 1)?.set_repeat_rows(0, 0)?;
    fit_paper(sheet, !is_single);
    Ok(())
}

/// Writes cells as a spreadsheet would take them from the CSV, and widens `widths` to hold them.
/// `usual` has the formats of the sheet's columns, if they have any.
fn write_cells(
    sheet: &mut Worksheet,
    row: u32,
    cells: Vec<Cell>,
    usual: &[&Format],
    widths: &mut [usize],
) -> Outcome {
    for (index, cell) in cells.into_iter().enumerate() {
        let column = index as u16;
        let (number, text, format, width) = match cell.in_spreadsheet() {
            (Cell::Fraction(value) | Cell::Tiny(value), width) => (value, None, &*FRACTION, width),
            (Cell::Whole(value), width) => (value as f64, None, &*WHOLE, width),
            (Cell::Text(text), width) => (0.0, Some(text), &*TEXT, width),
            _ => continue,
        };
        match (text, index < usual.len() && std::ptr::eq(usual[index], format)) {
            (Some(text), true) => sheet.write_string(row, column, text)?,
            (Some(text), false) => sheet.write_string_with_format(row, column, text, format)?,
            (None, true) => sheet.write_number(row, column, number)?,
            (None, false) => sheet.write_number_with_format(row, column, number, format)?,
        };
        widths[index] = width.max(widths[index]);
    }
    Ok(())
}

fn set_widths(sheet: &mut Worksheet, widths: &[usize], margin: usize) -> Outcome {
    for (column, width) in (0..).zip(widths) {
        sheet.set_column_width(column, (width + margin) as f64)?;
    }
    Ok(())
}

/// Writes the estimate and then the ends of its interval, into as many `columns` as are given. Each
/// is stored in full, and shown with only its significant digits.
fn write_value(sheet: &mut Worksheet, row: u32, columns: &[u16], value: Option<Value>) -> Outcome {
    let Some(value) = value else { return Ok(()) };
    let ends = value.interval.into_iter().flat_map(|(low, high)| [low, high]);
    for (&column, figure) in columns.iter().zip([value.estimate].into_iter().chain(ends)) {
        sheet.write_number_with_format(row, column, rounded(figure), &format_of(value, figure))?;
    }
    Ok(())
}

/// The number format of `figure`, which is the estimate of `value` or an end of its interval.
fn format_of(value: Value, figure: f64) -> Format {
    let digits = match value.near_edge(figure) {
        Some(digits) => format!("\"{digits}{}\"", value.scale.sign()),
        None => pattern(value.scale, value.decimals()),
    };
    number(&if value.is_rough { format!("\\({digits}\\)") } else { digits })
}

/// Excel's number pattern for a `scale`, such as `0.00%`.
fn pattern(scale: Scale, decimals: usize) -> String {
    format!("{:.decimals$}{}", 0.0, scale.sign())
}

fn number(pattern: &str) -> Format {
    Format::new().set_num_format(pattern)
}

fn header() -> Format {
    Format::new().set_bold().set_background_color(0xe8eef4).set_border_bottom(FormatBorder::Thin)
}

fn wrapped_header() -> Format {
    header().set_text_wrap().set_align(FormatAlign::Center).set_align(FormatAlign::VerticalCenter)
}

fn title() -> Format {
    Format::new().set_bold().set_font_size(13)
}

/// Sets the sheet to print on A4, shrunk to the width of one page. No fixed scale would do, since
/// the width of a column depends on the installed fonts.
fn fit_paper(sheet: &mut Worksheet, is_landscape: bool) {
    const A4: u8 = 9;
    if is_landscape {
        sheet.set_landscape();
    }
    sheet.set_paper_size(A4).set_margins(0.5, 0.5, 0.5, 0.5, 0.2, 0.2).set_print_fit_to_pages(1, 0);
}

#[cfg(test)]
mod tests {
    use simstats_core::{Setup, Tally};

    use super::*;

    #[test]
    fn the_last_row_of_a_sheet_fits_and_one_more_does_not() {
        let mut tally = Tally::new();
        tally.shares("roll", 0.., &vec![1; SHEET_ROWS as usize - 1]);
        let (setup, confidence) = (Setup::new("dice", 1), Default::default());
        let mut reports = [Report { setup, span: None, tally, confidence }];
        assert_eq!(check_size(&reports), Ok(()));
        reports[0].tally.rate("win", 1, 1, 2);
        let refusal = check_size(&reports).unwrap_err();
        assert!(refusal.contains("1,048,576 rows, and Excel holds 1,048,575"), "{refusal}");
    }
}
