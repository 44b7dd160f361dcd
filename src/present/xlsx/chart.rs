//! Draws one plot as a native chart.

use rust_xlsxwriter::{
    Chart, ChartAxisCrossing, ChartErrorBars, ChartErrorBarsType, ChartFont, ChartLegendPosition,
    ChartLine, ChartMarker, ChartMarkerType, ChartRange, ChartSolidFill, ChartType,
};

use super::cells::pattern;
use crate::document::{COLOURS, Plot, Shape};
use crate::language::{tr, translated};
use crate::report::csv::rounded;

/// The sheet that people read. Its column A holds the charts, and their cells follow.
pub(super) const CHARTS: &str = "Charts";
pub(super) const CATEGORIES: u16 = 1;
/// Error bars are drawn from their lengths, which people would take for the bounds. So the lengths
/// are on a hidden sheet, each in the place that its bound has on [`CHARTS`].
pub(super) const ERROR_BARS: &str = "Error bars";
const MOST_TICKS: f64 = 6.0;

/// The columns of a series: its estimates, and the low and high ends of their intervals.
pub(super) fn columns(series: usize) -> [u16; 3] {
    [1, 2, 3].map(|offset| CATEGORIES + 3 * series as u16 + offset)
}

/// The chart of the cells whose header is in the row `top`.
pub(super) fn chart(top: u32, plot: &Plot) -> Chart {
    let mut chart = Chart::new(match plot.shape {
        Shape::Bars => ChartType::Bar,
        Shape::Histogram => ChartType::Column,
        Shape::Lines | Shape::Grid => ChartType::Line,
    });
    let last = top + plot.categories.len() as u32;
    let range = |sheet, column| ChartRange::new_from_range(sheet, top + 1, column, last, column);
    for index in 0..plot.series.len() {
        let [values, below, above] = columns(index);
        let series = chart.add_series().set_name((translated(CHARTS), top, values));
        series
            .set_categories(&range(translated(CHARTS), CATEGORIES))
            .set_values(&range(translated(CHARTS), values));
        let arms = ChartErrorBarsType::Custom(
            range(translated(ERROR_BARS), above),
            range(translated(ERROR_BARS), below),
        );
        match plot.shape {
            Shape::Bars => series.set_x_error_bars(ChartErrorBars::new().set_type(arms)),
            _ => series.set_y_error_bars(ChartErrorBars::new().set_type(arms)),
        };
        if plot.shape == Shape::Lines {
            let shapes =
                [ChartMarkerType::Circle, ChartMarkerType::Square, ChartMarkerType::Triangle];
            let colour = COLOURS[index % COLOURS.len()];
            let mut marker = ChartMarker::new();
            marker.set_type(shapes[index % shapes.len()]).set_size(7);
            series.set_marker(marker.set_format(ChartSolidFill::new().set_color(colour)));
            series.set_format(ChartLine::new().set_color(colour));
        } else if plot.shape == Shape::Grid {
            // It may have more lines than there are colours of ours.
            series.set_marker(ChartMarker::new().set_automatic());
        } else {
            series.set_format(ChartSolidFill::new().set_color(0x56b4e9)).set_gap(40);
        }
    }
    let title = match plot.shape {
        Shape::Grid => tr!("A line for each: {fact}", fact = plot.value_axis),
        _ => plot.title.clone(),
    };
    chart.title().set_name(&literal(&title)).set_font(ChartFont::new().set_size(12).set_bold());
    let (step, end) = ticks(plot.highest());
    let shown_step = step * plot.scale().factor();
    let decimals = (0..8).find(|&decimals| shown_step * 10f64.powi(decimals) > 0.99).unwrap_or(8);
    // The library's x is the horizontal axis, which holds the values when bars lie on their side.
    let sideways = plot.shape == Shape::Bars;
    let categories = if sideways { chart.y_axis().set_reverse() } else { chart.x_axis() };
    categories.set_name(&literal(&plot.category_axis));
    if sideways {
        // The first category goes on top, and the values stay below.
        categories.set_crossing(ChartAxisCrossing::Max);
    }
    let values = if sideways { chart.x_axis() } else { chart.y_axis() };
    let value_axis = if plot.shape == Shape::Grid { &plot.title } else { &plot.value_axis };
    values.set_name(value_axis).set_num_format(pattern(plot.scale(), decimals as usize));
    // Left to itself, a spreadsheet fits the axis to the estimates and cuts the intervals off.
    values.set_min(0).set_max(end).set_major_unit(step);
    values.set_major_gridlines_line(ChartLine::new().set_color(0xdddddd));
    if plot.series.len() == 1 {
        chart.legend().set_hidden();
    } else {
        chart.legend().set_position(ChartLegendPosition::Bottom);
    }
    chart
}

/// The library reads a name such as `Sheet!A1` or `=Table[A]` as a reference, and names can come
/// from a file.
fn literal(name: &str) -> String {
    let guard = if name.starts_with('=') { " " } else { "" };
    format!("{guard}{}", name.replace('!', "ǃ"))
}

/// A round step between ticks, and the first tick that is not below `highest`.
fn ticks(highest: f64) -> (f64, f64) {
    let mut power = 1e-7;
    loop {
        for step in [power, 2.0 * power, 5.0 * power].map(rounded) {
            if step * MOST_TICKS >= highest {
                return (step, rounded(step * (highest / step).ceil()));
            }
        }
        power *= 10.0;
    }
}

#[cfg(test)]
mod tests {
    use super::ticks;

    #[test]
    fn an_axis_ends_at_the_first_round_tick_that_holds_the_interval() {
        assert_eq!(
            [0.603, 0.251, 0.97, 1.0].map(ticks),
            [(0.2, 0.8), (0.05, 0.3), (0.2, 1.0), (0.2, 1.0)]
        );
    }
}
