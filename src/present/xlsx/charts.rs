//! Native charts, each beside the cells that it draws.

use rust_xlsxwriter::{
    Chart, ChartAxisCrossing, ChartErrorBars, ChartErrorBarsType, ChartFont, ChartLine,
    ChartMarker, ChartMarkerType, ChartRange, ChartSolidFill, ChartType, Worksheet, XlsxError,
};

use super::cells::{pattern, title, wrapped_header, write_figure};
use crate::present::groups::Group;
use crate::present::heading;
use crate::present::numbers::Scale;
use crate::present::plots::{COLOURS, Plot, Shape, plots};
use crate::report::csv::rounded;

const NAME: &str = "Charts";
/// Column A is as wide as a chart, and the cells follow it.
const CHART_WIDTH: u32 = 640;
const CATEGORIES: u16 = 1;
const ROW_HEIGHT: u32 = 20;
/// More charts than this make a workbook slow to open. The other sheets still have every setup.
const MOST_GROUPS: usize = 20;

pub(super) fn sheet(groups: &[Group]) -> Result<Option<Worksheet>, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name(NAME)?.set_column_width_pixels(0, CHART_WIDTH + 16)?;
    sheet.set_column_width(CATEGORIES, 30)?.set_column_range_width(2, 10, 14)?;
    let (mut top, mut page_breaks) = (0, Vec::new());
    for group in groups.iter().take(MOST_GROUPS) {
        let lines = heading::of_group(group);
        sheet.write_string_with_format(top, 0, &lines[0], &title())?;
        sheet.write_string(top + 1, 0, lines[1..].join(". "))?;
        top += 3;
        for plot in plots(group) {
            let categories = plot.categories.len() as u32;
            let chart_rows =
                if plot.shape == Shape::Bars { (8 + 3 * categories / 2).max(12) } else { 17 };
            write_cells(&mut sheet, top, &plot)?;
            let mut chart = chart(top, &plot);
            sheet.insert_chart_with_offset(
                top,
                0,
                chart.set_width(CHART_WIDTH).set_height(chart_rows * ROW_HEIGHT),
                4,
                4,
            )?;
            top += chart_rows.max(categories + 1) + 1;
            page_breaks.push(top);
        }
    }
    if groups.len() > MOST_GROUPS {
        sheet.write_string(top, 0, format!("Only the first {MOST_GROUPS} runs have charts."))?;
    }
    sheet.set_page_breaks(&page_breaks)?;
    Ok((!page_breaks.is_empty()).then_some(sheet))
}

/// The columns of a series: its values, then how far the interval reaches below and above them.
fn columns(plot: &Plot, series: usize) -> [u16; 3] {
    let (series, count) = (series as u16, plot.series.len() as u16);
    let arms = CATEGORIES + 1 + count + 2 * series;
    [CATEGORIES + 1 + series, arms, arms + 1]
}

fn write_cells(sheet: &mut Worksheet, top: u32, plot: &Plot) -> Result<(), XlsxError> {
    sheet.set_row_height(top, 46)?;
    sheet.write_string_with_format(top, CATEGORIES, &plot.category_axis, &wrapped_header())?;
    for (row, category) in (top + 1..).zip(&plot.categories) {
        sheet.write_string(row, CATEGORIES, category)?;
    }
    for (index, series) in plot.series.iter().enumerate() {
        let of = if plot.series.len() > 1 { &series.name } else { "Interval" };
        let names = [series.name.clone(), format!("{of}, below"), format!("{of}, above")];
        for (column, name) in columns(plot, index).into_iter().zip(names) {
            sheet.write_string_with_format(top, column, name, &wrapped_header())?;
        }
        for (row, value) in (top + 1..).zip(&series.values) {
            let Some(value) = *value else { continue };
            let (estimate, (low, high)) = (rounded(value.estimate), value.bounds());
            let (low, high) = (rounded(low), rounded(high));
            for (column, figure) in
                columns(plot, index).into_iter().zip([estimate, estimate - low, high - estimate])
            {
                write_figure(sheet, row, column, value, figure)?;
            }
        }
    }
    Ok(())
}

fn chart(top: u32, plot: &Plot) -> Chart {
    let mut chart = Chart::new(match plot.shape {
        Shape::Bars => ChartType::Bar,
        Shape::Histogram => ChartType::Column,
        Shape::Lines => ChartType::Line,
    });
    let last = top + plot.categories.len() as u32;
    let range = |column| ChartRange::new_from_range(NAME, top + 1, column, last, column);
    for index in 0..plot.series.len() {
        let [values, below, above] = columns(plot, index);
        let series = chart.add_series().set_name((NAME, top, values));
        series.set_categories(&range(CATEGORIES)).set_values(&range(values));
        let arms = ChartErrorBarsType::Custom(range(above), range(below));
        match plot.shape {
            Shape::Bars => series.set_x_error_bars(ChartErrorBars::new().set_type(arms)),
            _ => series.set_y_error_bars(ChartErrorBars::new().set_type(arms)),
        };
        if plot.shape == Shape::Lines {
            let shapes =
                [ChartMarkerType::Circle, ChartMarkerType::Square, ChartMarkerType::Triangle];
            let (colour, mut marker) = (COLOURS[index % COLOURS.len()], ChartMarker::new());
            marker.set_type(shapes[index % shapes.len()]).set_size(7);
            series.set_marker(marker.set_format(ChartSolidFill::new().set_color(colour)));
            series.set_format(ChartLine::new().set_color(colour));
        } else {
            series.set_format(ChartSolidFill::new().set_color(0x56b4e9)).set_gap(40);
        }
    }
    // The library reads a name such as `=Sheet!A1` as a reference, and names can come from a file.
    let literal = |name: &str| name.replace('!', "ǃ");
    chart
        .title()
        .set_name(&literal(&plot.title))
        .set_font(ChartFont::new().set_size(13).set_bold());
    let highest =
        plot.values().map(|value| value.bounds().1 * value.scale.factor()).fold(0.0, f64::max);
    let decimals = [10.0, 1.0, 0.1].iter().filter(|&&limit| highest < limit).count();
    // The library's x is the horizontal axis, which holds the values when bars lie on their side.
    let sideways = plot.shape == Shape::Bars;
    let categories = if sideways { chart.y_axis().set_reverse() } else { chart.x_axis() };
    categories.set_name(&literal(&plot.category_axis));
    if sideways {
        // The first category goes on top, and the values stay below.
        categories.set_crossing(ChartAxisCrossing::Max);
    }
    let values = if sideways { chart.x_axis() } else { chart.y_axis() };
    values.set_name(&plot.value_axis).set_min(0).set_num_format(pattern(plot.scale(), decimals));
    if plot.scale() == Scale::Percent && highest > 90.0 {
        // Left to itself, a spreadsheet runs the axis on to 120%.
        values.set_max(1);
    }
    values.set_major_gridlines_line(ChartLine::new().set_color(0xdddddd));
    if plot.series.len() == 1 {
        chart.legend().set_hidden();
    }
    chart
}
