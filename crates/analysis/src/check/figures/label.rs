//! The labels of a report's rows.

use simstats_core::{ALL, Labels, Row, capitalised, tr, translated};

/// The label of a metric's `index`-th row, or `None` for a row that is not shown.
pub(super) fn row_label(labels: Labels, index: usize, row: &Row) -> Option<String> {
    let level = row.level.as_str();
    Some(match labels {
        Labels::Sides(sides) => translated(sides.get(index)?).into(),
        Labels::Seats => tr!("Seat {level}"),
        Labels::Counting(noun) => level.parse().map_or(level.into(), |number| noun.counted(number)),
        Labels::Listed(labels) => match labels.iter().find(|(known, _)| *known == level) {
            Some((_, label)) => translated(label).into(),
            None if level == ALL => capitalised(&row.metric),
            None => capitalised(level),
        },
    })
}
