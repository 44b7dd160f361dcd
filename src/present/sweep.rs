//! A sweep as a grid of text: one row for each table, one column for each headline.

use super::figures::headline;
use super::groups::Group;
use super::heading;
use crate::counts::description::Headline;
use crate::document::{Align, Scale, Table, Value, share_decimals};
use crate::language::tr;
use crate::text::{capitalised, fixed};

/// A headline's value at each table, all with the same decimals.
pub(super) fn column(group: &Group, figure: &Headline) -> Vec<Option<Value>> {
    let mut values: Vec<_> = group.reports.iter().map(|report| headline(report, figure)).collect();
    share_decimals(&mut values);
    values
}

/// One row for each table.
pub(super) fn table(group: &Group) -> Table {
    let headlines = &group.description.headlines;
    let pieces = group.description.piece.map_or(tr!("Hand"), |piece| capitalised(piece.many()));
    let sizes = [tr!("Players"), pieces].map(|title| (title, Align::Right));
    let figures = headlines.iter().map(|headline| (headline.title.clone(), Align::Point));
    let mut table = Table::new(sizes.into_iter().chain(figures));
    for report in &group.reports {
        table.row([report.setup.players.to_string(), report.setup.hand_size.to_string()]);
    }
    for figure in headlines {
        for (row, value) in table.rows.iter_mut().zip(column(group, figure)) {
            row.push(value.map_or("-".into(), Value::text));
        }
    }
    table
}

/// One line on the precision of all the rates.
pub(super) fn precision(group: &Group) -> Option<String> {
    group.first().span?;
    let headlines = &group.description.headlines;
    let values = group
        .reports
        .iter()
        .flat_map(|report| headlines.iter().filter_map(|column| headline(report, column)));
    let widest = values
        .filter(|value| value.scale == Scale::Percent)
        .max_by(|a, b| a.margin().total_cmp(&b.margin()))?;
    let step = 10f64.powi(widest.decimals() as i32);
    Some(tr!(
        "No rate's {interval} reaches beyond ±{margin} percentage points.",
        interval = heading::interval(group.first().confidence),
        margin = fixed((100.0 * widest.margin() * step).ceil() / step, widest.decimals())
    ))
}
