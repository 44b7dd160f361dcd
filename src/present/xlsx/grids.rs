//! For a sweep: grids of players by hand size, of the headlines that the game names for it.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::cells::{header, title, write_figure};
use super::paper::Paper;
use crate::language::{tr, translated};
use crate::present::groups::{Group, Kind};
use crate::present::{heading, sweep};

pub(super) fn sheet(groups: &[Group]) -> Result<Option<Worksheet>, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet
        .set_name(translated("Grids"))?
        .set_column_width(0, 20)?
        .set_column_range_width(1, 14, 9)?;
    Paper::Landscape.fit_width(&mut sheet);
    let mut top = 0;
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
            let names = players.iter().map(|players| tr!("{players} players", players));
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
