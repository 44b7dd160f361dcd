//! For a domino sweep: players × hand size grids of the blocked rate and the opener's win rate.

use rust_xlsxwriter::{Worksheet, XlsxError};

use super::super::figures::value;
use super::super::groups::{Group, Kind};
use super::super::heading;
use super::{header, title, write_figure};

const GRIDS: [(&str, &str, &str); 2] =
    [("Blocked games", "blocked", "all"), ("The opener wins", "win_by_position", "1")];

pub(super) fn sheet(groups: &[Group]) -> Result<Option<Worksheet>, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name("Grids")?.set_column_width(0, 20)?.set_column_range_width(1, 14, 12)?;
    let mut top = 0;
    let has_grids = |group: &&Group| {
        group.kind() == Kind::Sweep && group.first().row("blocked", "all").is_some()
    };
    for group in groups.iter().filter(has_grids) {
        let (players, hand_sizes) =
            (group.distinct(|it| it.players), group.distinct(|it| it.hand_size));
        let place = |values: &[usize], value| values.partition_point(|&it| it < value) + 1;
        sheet.write_string(top, 0, heading::of_group(group).join(". "))?;
        top += 2;
        for (name, metric, level) in GRIDS {
            sheet.write_string_with_format(top, 0, name, &title())?;
            sheet.write_string_with_format(top + 1, 0, "Players \\ hand size", &header())?;
            sheet.write_row_with_format(
                top + 1,
                1,
                hand_sizes.iter().map(|&it| it as f64),
                &header(),
            )?;
            let names = players.iter().map(|players| format!("{players} players"));
            sheet.write_column_with_format(top + 2, 0, names, &header())?;
            for report in &group.reports {
                let row = top + 1 + place(&players, report.setup.players) as u32;
                let column = place(&hand_sizes, report.setup.hand_size) as u16;
                if let Some(value) = value(report, metric, level) {
                    write_figure(&mut sheet, row, column, value, value.estimate)?;
                }
            }
            top += players.len() as u32 + 3;
        }
    }
    Ok((top > 0).then_some(sheet))
}
