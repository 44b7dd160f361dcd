//! For a sweep: grids of players by hand size, of the headlines that the game names for it.
//! For a run that is split by two facts: grids of one by the other.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::cells::{format_of, header, title, wrapped_header, write_figure};
use super::limits::MOST_TOLD_RUNS;
use super::paper::Paper;
use crate::language::{tr, translated};
use crate::present::groups::{Group, Kind};
use crate::present::split::Split;
use crate::present::{heading, sweep};
use crate::report::csv::rounded;

pub(super) fn sheet(groups: &[Group]) -> Result<Option<Worksheet>, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet
        .set_name(translated("Grids"))?
        .set_column_width(0, 20)?
        .set_column_range_width(1, 14, 9)?;
    Paper::Landscape.fit_width(&mut sheet);
    let mut top = 0;
    for group in groups.iter().filter(|group| group.description.by.len() == 2).take(MOST_TOLD_RUNS)
    {
        top = write_split(&mut sheet, top, group)?;
    }
    for group in groups.iter().filter(|group| group.kind() == Kind::Sweep) {
        let headlines = group.description.headlines.iter();
        let grids: Vec<_> = headlines.filter_map(|figure| Some((figure.grid?, figure))).collect();
        if grids.is_empty() {
            continue;
        }
        let (players, hand_sizes) = (group.players(), group.hand_sizes());
        let place = |values: &[usize], value| values.partition_point(|&other| other < value) + 1;
        sheet.write_string(top, 0, heading::of_group(group).join(". "))?;
        top += 2;
        for (name, figure) in grids {
            sheet.write_string_with_format(top, 0, name, &title())?;
            sheet.write_string_with_format(
                top + 1,
                0,
                translated("Players \\ hand size"),
                &header(),
            )?;
            sheet.write_row_with_format(
                top + 1,
                1,
                hand_sizes.iter().map(|&size| size as f64),
                &header(),
            )?;
            let names = players.iter().map(|players| tr!("{players} players"));
            sheet.write_column_with_format(top + 2, 0, names, &header())?;
            for (report, value) in group.reports.iter().zip(sweep::column(group, figure)) {
                let row = top + 1 + place(&players, report.setup.players) as u32;
                let column = place(&hand_sizes, report.setup.hand_size) as u16;
                if let Some(value) = value {
                    write_figure(&mut sheet, row, column, value, value.estimate)?;
                }
            }
            top += players.len() as u32 + 3;
        }
    }
    Ok((top > 0).then_some(sheet))
}

/// Gives the next free row.
fn write_split(sheet: &mut Worksheet, mut top: u32, group: &Group) -> Result<u32, XlsxError> {
    let split = Split::of(group);
    for line in heading::of_group(group).into_iter().chain(split.notes()) {
        sheet.write_string(top, 0, line)?;
        top += 1;
    }
    for grid in split.plots() {
        sheet.write_string_with_format(top + 1, 0, &grid.title, &title())?;
        sheet.write_string(top + 2, 1, &grid.value_axis)?;
        top += 3;
        let names =
            [&grid.category_axis].into_iter().chain(grid.series.iter().map(|series| &series.name));
        sheet.write_row_with_format(top, 0, names, &wrapped_header())?;
        sheet.write_column_with_format(top + 1, 0, &grid.categories, &header())?;
        for (row, shades) in grid.shades().into_iter().enumerate() {
            top += 1;
            for (column, (series, shade)) in (1..).zip(grid.series.iter().zip(shades)) {
                let Some(value) = series.values[row] else { continue };
                let format = format_of(value, value.estimate).set_background_color(shade);
                sheet.write_number_with_format(top, column, rounded(value.estimate), &format)?;
            }
        }
        top += 1;
    }
    Ok(top + 1)
}
