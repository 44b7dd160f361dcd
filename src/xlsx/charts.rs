//! The sheet of native charts, each beside the cells that it draws.

use rust_xlsxwriter::{
    Chart, ChartAxisCrossing, ChartErrorBars, ChartErrorBarsType, ChartFont, ChartLegendPosition,
    ChartLine, ChartMarker, ChartMarkerType, ChartRange, ChartSolidFill, ChartType, Worksheet,
};
use simstats_core::report::csv::rounded;
use simstats_core::{
    COLOURS, Document, FILL, Group, GroupKind, Plot, Shape, Value, tr, translated, wrapped,
};

use crate::xlsx::*;

/// The name of the charts' sheet. Its column A holds the charts, and their data follows to the
/// right.
const CHARTS: &str = "Charts";
/// The column of a chart's categories.
const CATEGORIES: u16 = 1;
/// The name of the hidden sheet with the error bars' lengths. Each length has the same cell address
/// as its interval's end on [`CHARTS`]. A chart needs the lengths, but readers would mistake them
/// for the ends.
const ERROR_BARS: &str = "Error bars";

// The sizes of the layout, in pixels.
const CHART_WIDTH: u32 = 480;
const CHART_GAP: u32 = 12;
const CATEGORY_WIDTH: u32 = 215;
const FIGURE_WIDTH: u32 = 82;
const ROW_HEIGHT: u32 = 20;
const HEADER_HEIGHT: u32 = 3 * ROW_HEIGHT;
/// The width and height of the printed area of A4.
const PORTRAIT: [u32; 2] = [698, 1026];

/// The most charts of one run. A game that a library user wrote may report any number of rows.
const MAX_CHARTS_OF_A_RUN: usize = 30;
const MAX_CATEGORIES: usize = 1000;

const MARKERS: [ChartMarkerType; 3] =
    [ChartMarkerType::Circle, ChartMarkerType::Square, ChartMarkerType::Triangle];

/// The charts' sheet and the hidden sheet of error bars, while they are being filled.
#[derive(Default)]
struct Sheets {
    charts: Worksheet,
    error_bars: Worksheet,
    next_row: u32,
    /// The height of one printed page, in the sheet's pixels.
    page_height: u32,
    /// The height that is used on the last page so far.
    filled: u32,
    page_breaks: Vec<u32>,
}

/// Builds the charts' sheet and the hidden sheet of error bars, or neither if nothing has a chart.
pub(super) fn sheets(groups: &[Group], documents: &[Document]) -> Outcome<Vec<Worksheet>> {
    let (mut runs, mut is_cut) = (Vec::new(), false);
    for document in documents {
        let wanted = || plots(document).filter(|plot| plot.has_values());
        let fitting = wanted().filter(|plot| plot.categories.len() <= MAX_CATEGORIES);
        let drawn = Vec::from_iter(fitting.take(MAX_CHARTS_OF_A_RUN));
        is_cut |= drawn.len() < wanted().count();
        runs.push(drawn);
    }
    let series = runs.iter().flatten().map(|plot| plot.series.len());
    let Some(most_series) = series.max() else { return Ok(Vec::new()) };

    let mut sheets = Sheets::default();
    sheets.lay_out(most_series)?;
    if groups.len() > MAX_TOLD_RUNS {
        sheets.write_line(&tr!("Only the first {MAX_TOLD_RUNS} runs have charts."))?;
    }
    if is_cut {
        sheets.write_line(&tr!("Not every figure has a chart. The sheet Rows has them all."))?;
    }
    for ((group, document), plots) in groups.iter().zip(documents).zip(runs) {
        sheets.write_run(&group.heading(), &plots, &document.precision)?;
    }
    let Sheets { mut charts, error_bars, page_breaks, next_row, .. } = sheets;
    charts.set_page_breaks(&page_breaks)?;
    charts.set_print_area(0, 0, next_row - 1, columns(most_series - 1)[2])?;
    // The summary has no row for each group of `--by`, so if every run has `--by`, the workbook
    // opens on the charts.
    charts.set_active(groups.iter().all(|group| group.kind() == GroupKind::Split));
    Ok(vec![charts, error_bars])
}

impl Sheets {
    /// Names the sheets, and sets the column widths and the paper for charts with up to
    /// `most_series` data series.
    fn lay_out(&mut self, most_series: usize) -> Outcome {
        let Sheets { charts, error_bars, .. } = self;
        error_bars.set_name(translated(ERROR_BARS))?.set_hidden(true);
        charts.set_name(translated(CHARTS))?;
        let figures = vec![FIGURE_WIDTH; 3 * most_series];
        let widths = [&[CHART_WIDTH + CHART_GAP, CATEGORY_WIDTH], &figures[..]].concat();
        for (column, &width) in (0..).zip(&widths) {
            charts.set_column_width_pixels(column, width)?;
        }
        fit_paper(charts, most_series > 1);
        let [across, down] = if most_series > 1 { [PORTRAIT[1], PORTRAIT[0]] } else { PORTRAIT };
        self.page_height = down * across.max(widths.iter().sum()) / across;
        Ok(())
    }

    fn write_line(&mut self, line: &str) -> Outcome {
        self.charts.write_string(self.next_row, 0, line)?;
        self.next_row += 1;
        Ok(())
    }

    /// Writes a run's heading and charts. No page break cuts a chart, or separates the heading from
    /// the first chart.
    fn write_run(&mut self, heading: &[String], plots: &[&Plot], precision: &str) -> Outcome {
        let mut start = self.next_row;
        self.charts.write_string_with_format(start, 0, &heading[0], &title())?;
        self.next_row += 1;
        for sentence in &heading[1..] {
            wrapped(sentence).lines().try_for_each(|line| self.write_line(line))?;
        }
        self.next_row += 1;
        for plot in plots {
            self.write_plot(plot, precision)?;
            let height = (self.next_row - start - 1) * ROW_HEIGHT + HEADER_HEIGHT;
            if self.filled > 0 && self.filled + height > self.page_height {
                self.page_breaks.push(start);
                self.filled = 0;
            }
            self.filled += height;
            start = self.next_row;
        }
        Ok(())
    }

    fn write_plot(&mut self, plot: &Plot, precision: &str) -> Outcome {
        let Sheets { charts, error_bars, next_row, .. } = self;
        let (top, categories) = (*next_row, plot.categories.len() as u32);
        let rows_under_header = match plot.shape {
            Shape::Bars => (3 + 3 * categories / 2).max(8),
            Shape::Histogram => 12,
            Shape::Lines => 14,
            Shape::Grid => 18,
        };
        *next_row += 1 + rows_under_header.max(categories) + 1;
        let mut chart = chart(top, plot);
        chart.set_width(CHART_WIDTH).set_height(HEADER_HEIGHT + rows_under_header * ROW_HEIGHT);
        charts.insert_chart_with_offset(top, 0, &chart, 4, 4)?;
        charts.set_row_height_pixels(top, HEADER_HEIGHT)?;
        charts.write_string_with_format(top, CATEGORIES, &plot.axes[0], &wrapped_header())?;
        charts.write_column(top + 1, CATEGORIES, &plot.categories)?;
        for (index, series) in plot.series.iter().enumerate() {
            let columns @ [estimates, lows, _] = columns(index);
            let header = [series.name.clone(), tr!("{precision}, low"), tr!("{precision}, high")];
            charts.write_row_with_format(top, estimates, header, &wrapped_header())?;
            for (row, &value) in (top + 1..).zip(&series.values) {
                write_value(charts, row, &columns, value)?;
                let Some(Value { estimate, interval: Some(ends), .. }) = value else { continue };
                let arm = |bound| rounded((rounded(bound) - rounded(estimate)).abs());
                error_bars.write_row(row, lows, [arm(ends.0), arm(ends.1)])?;
            }
        }
        Ok(())
    }
}

/// The columns of a series: its estimates, and the low and high ends of their intervals.
fn columns(series: usize) -> [u16; 3] {
    [1, 2, 3].map(|offset| CATEGORIES + 3 * series as u16 + offset)
}

/// Builds the chart of the cells whose header is in the row `top`.
fn chart(top: u32, plot: &Plot) -> Chart {
    let mut chart = Chart::new(match plot.shape {
        Shape::Bars => ChartType::Bar,
        Shape::Histogram => ChartType::Column,
        Shape::Lines | Shape::Grid => ChartType::Line,
    });
    let last = top + plot.categories.len() as u32;
    let range = |sheet, it| ChartRange::new_from_range(translated(sheet), top + 1, it, last, it);
    let sideways = plot.shape == Shape::Bars;
    for index in 0..plot.series.len() {
        let [values, below, above] = columns(index);
        let series = chart.add_series().set_name((translated(CHARTS), top, values));
        series.set_categories(&range(CHARTS, CATEGORIES)).set_values(&range(CHARTS, values));
        let arms = ChartErrorBarsType::Custom(range(ERROR_BARS, above), range(ERROR_BARS, below));
        match sideways {
            true => series.set_x_error_bars(ChartErrorBars::new().set_type(arms)),
            false => series.set_y_error_bars(ChartErrorBars::new().set_type(arms)),
        };
        match plot.shape {
            Shape::Lines => {
                let colour = COLOURS[index % COLOURS.len()];
                let mut marker = ChartMarker::new();
                marker.set_type(MARKERS[index % MARKERS.len()]).set_size(7);
                series.set_marker(marker.set_format(ChartSolidFill::new().set_color(colour)));
                series.set_format(ChartLine::new().set_color(colour))
            }
            // A grid may have more lines than the palette has colours, so the spreadsheet picks
            // them.
            Shape::Grid => series.set_marker(ChartMarker::new().set_automatic()),
            _ => series.set_format(ChartSolidFill::new().set_color(FILL)).set_gap(40),
        };
    }
    let (title, value_axis) = match plot.shape {
        Shape::Grid => (&tr!("A line for each: {fact}", fact = plot.axes[1]), &plot.title),
        _ => (&plot.title, &plot.axes[1]),
    };
    chart.title().set_name(&literal(title)).set_font(ChartFont::new().set_size(12).set_bold());
    let (step, end) = plot.ticks();
    let shown_step = step * plot.scale().factor();
    let decimals = (0..8).find(|&decimals| shown_step * 10f64.powi(decimals) > 0.99).unwrap_or(8);
    // In rust_xlsxwriter, x is the horizontal axis, which holds the values when the bars are
    // horizontal.
    let categories = if sideways { chart.y_axis().set_reverse() } else { chart.x_axis() };
    categories.set_name(&literal(&plot.axes[0]));
    if sideways {
        // The first category goes on top, and the values stay below.
        categories.set_crossing(ChartAxisCrossing::Max);
    }
    let values = if sideways { chart.x_axis() } else { chart.y_axis() };
    values.set_name(value_axis).set_num_format(pattern(plot.scale(), decimals as usize));
    // Left to itself, a spreadsheet fits the axis to the estimates and cuts the intervals off.
    values.set_min(0).set_max(end).set_major_unit(step);
    values.set_major_gridlines_line(ChartLine::new().set_color(0xdddddd));
    match plot.series.len() {
        1 => chart.legend().set_hidden(),
        _ => chart.legend().set_position(ChartLegendPosition::Bottom),
    };
    chart
}

/// Escapes a name that rust_xlsxwriter would take for a cell reference, such as `Sheet!A1` or
/// `=Table[A]`. Names can come from a file.
fn literal(name: &str) -> String {
    let guard = if name.starts_with('=') { " " } else { "" };
    format!("{guard}{}", name.replace('!', "ǃ"))
}
