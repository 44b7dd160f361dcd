//! The sheet of charts, each beside the cells that it draws.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::cells::{title, wrapped_header, write_figure};
use super::chart::{CATEGORIES, CHARTS, ERROR_BARS, chart, columns};
use super::limits::MOST_TOLD_RUNS;
use super::paper::{Pages, Paper};
use crate::document::{Plot, Shape, wrapped};
use crate::language::{tr, translated};
use crate::present::groups::{Group, Kind};
use crate::present::heading;
use crate::present::plots::plots;
use crate::report::csv::rounded;

// In pixels.
const CHART_WIDTH: u32 = 480;
const CHART_GAP: u32 = 12;
const CATEGORY_WIDTH: u32 = 215;
const FIGURE_WIDTH: u32 = 82;
const ROW_HEIGHT: u32 = 20;
const HEADER_HEIGHT: u32 = 3 * ROW_HEIGHT;

/// Another crate's game may have any number of metrics and levels.
const MOST_CHARTS_OF_A_RUN: usize = 30;
const MOST_CATEGORIES: usize = 1000;

struct Sheets {
    charts: Worksheet,
    error_bars: Worksheet,
    pages: Pages,
    next_row: u32,
}

/// The charts and the hidden lengths of their error bars, or no sheet if nothing has a chart.
pub(super) fn sheets(groups: &[Group]) -> Result<Vec<Worksheet>, XlsxError> {
    let mut runs = Vec::new();
    let mut is_cut = false;
    for group in groups.iter().take(MOST_TOLD_RUNS) {
        let mut plots = plots(group);
        let wanted = plots.len();
        plots.retain(|plot| plot.categories.len() <= MOST_CATEGORIES);
        plots.truncate(MOST_CHARTS_OF_A_RUN);
        is_cut |= plots.len() < wanted;
        runs.push((group, plots));
    }
    let series = runs.iter().flat_map(|(_, plots)| plots).map(|plot| plot.series.len());
    let Some(most_series) = series.max() else { return Ok(Vec::new()) };

    let mut sheets = Sheets::new(most_series)?;
    if groups.len() > MOST_TOLD_RUNS {
        sheets.write_line(&tr!("Only the first {MOST_TOLD_RUNS} runs have charts."))?;
    }
    if is_cut {
        sheets
            .write_line(translated("Not every figure has a chart. The sheet Rows has them all."))?;
    }
    for (group, plots) in &runs {
        sheets.write_run(group, plots)?;
    }
    let Sheets { mut charts, error_bars, pages, next_row } = sheets;
    charts.set_page_breaks(&pages.breaks)?;
    charts.set_print_area(0, 0, next_row - 1, columns(most_series - 1)[2])?;
    // The Summary has no line for a group, so such a workbook opens where its answer is.
    charts.set_active(groups.iter().all(|group| group.kind() == Kind::Split));
    Ok(vec![charts, error_bars])
}

impl Sheets {
    fn new(most_series: usize) -> Result<Sheets, XlsxError> {
        let (mut charts, mut error_bars) = (Worksheet::new(), Worksheet::new());
        error_bars.set_name(translated(ERROR_BARS))?.set_hidden(true);
        charts.set_name(translated(CHARTS))?.set_column_width_pixels(0, CHART_WIDTH + CHART_GAP)?;
        charts.set_column_width_pixels(CATEGORIES, CATEGORY_WIDTH)?;
        let mut width = CHART_WIDTH + CHART_GAP + CATEGORY_WIDTH;
        for column in (0..most_series).flat_map(columns) {
            charts.set_column_width_pixels(column, FIGURE_WIDTH)?;
            width += FIGURE_WIDTH;
        }
        let paper = if most_series == 1 { Paper::Portrait } else { Paper::Landscape };
        paper.fit_width(&mut charts);
        let pages = Pages::new(paper.page_height(width));
        Ok(Sheets { charts, error_bars, pages, next_row: 0 })
    }

    fn write_line(&mut self, line: &str) -> Result<(), XlsxError> {
        self.charts.write_string(self.next_row, 0, line)?;
        self.next_row += 1;
        Ok(())
    }

    fn write_run(&mut self, group: &Group, plots: &[Plot]) -> Result<(), XlsxError> {
        // The heading goes on the page of the first chart.
        let mut block_start = self.next_row;
        let lines = heading::of_group(group);
        self.charts.write_string_with_format(self.next_row, 0, &lines[0], &title())?;
        self.next_row += 1;
        for sentence in &lines[1..] {
            wrapped(sentence).lines().try_for_each(|line| self.write_line(line))?;
        }
        self.next_row += 1;
        let precision = match group.first().span {
            Some(_) => heading::interval(group.first().confidence),
            None => tr!("Exact"),
        };
        for plot in plots {
            self.write_plot(plot, &precision)?;
            let height = (self.next_row - block_start - 1) * ROW_HEIGHT + HEADER_HEIGHT;
            self.pages.add(block_start, height);
            block_start = self.next_row;
        }
        Ok(())
    }

    fn write_plot(&mut self, plot: &Plot, precision: &str) -> Result<(), XlsxError> {
        let top = self.next_row;
        let categories = plot.categories.len() as u32;
        let rows_under_header = match plot.shape {
            Shape::Bars => (3 + 3 * categories / 2).max(8),
            Shape::Histogram => 12,
            Shape::Lines => 14,
            Shape::Grid => 18,
        };
        let mut chart = chart(top, plot);
        chart.set_width(CHART_WIDTH).set_height(HEADER_HEIGHT + rows_under_header * ROW_HEIGHT);
        self.charts.insert_chart_with_offset(top, 0, &chart, 4, 4)?;
        self.next_row += 1 + rows_under_header.max(categories) + 1;
        self.write_cells(top, plot, precision)
    }

    fn write_cells(&mut self, top: u32, plot: &Plot, precision: &str) -> Result<(), XlsxError> {
        let Sheets { charts, error_bars, .. } = self;
        charts.set_row_height_pixels(top, HEADER_HEIGHT)?;
        charts.write_string_with_format(top, CATEGORIES, &plot.category_axis, &wrapped_header())?;
        for (row, category) in (top + 1..).zip(&plot.categories) {
            charts.write_string(row, CATEGORIES, category)?;
        }
        for (index, series) in plot.series.iter().enumerate() {
            let [estimates, lows, highs] = columns(index);
            let header = [series.name.clone(), tr!("{precision}, low"), tr!("{precision}, high")];
            charts.write_row_with_format(top, estimates, header, &wrapped_header())?;
            for (row, value) in (top + 1..).zip(&series.values) {
                let Some(value) = *value else { continue };
                write_figure(charts, row, estimates, value, value.estimate)?;
                let Some((low, high)) = value.interval else { continue };
                for (column, bound) in [(lows, low), (highs, high)] {
                    write_figure(charts, row, column, value, bound)?;
                    let length = (rounded(bound) - rounded(value.estimate)).abs();
                    error_bars.write_number(row, column, rounded(length))?;
                }
            }
        }
        Ok(())
    }
}
