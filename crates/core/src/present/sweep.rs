//! The document of a sweep, a run over several player counts or hand sizes: each key result for
//! each combination of them.

use std::collections::HashMap;

use crate::present::{Writer, value_axis};
use crate::*;

impl Writer<'_> {
    pub(super) fn sweep(&mut self) {
        let (group, headlines) = (self.group, &self.group.description.headlines);
        self.charts(|| headlines.iter().map(|figure| plot(group, figure)).collect());
        let precision = precision(group).map(Block::Note);
        match self.medium {
            Medium::Terminal => {
                self.document.paragraph([Block::Table(table(group))]);
                return self.document.paragraph(precision);
            }
            Medium::Page { .. } => {
                self.document.push(Block::Heading(tr!("Every table")));
                self.document.push(Block::Table(table(group)));
            }
            Medium::Workbook => {}
        }
        self.document.extend(precision);
    }
}

/// The value of the result `figure` in each report of a sweep, all with the same decimals.
pub fn column(group: &Group, figure: &Headline) -> Vec<Option<Value>> {
    let mut values = Vec::from_iter(group.reports.iter().map(|report| report.headline(figure)));
    share_decimals(&mut values);
    values
}

/// A sweep's summary, with a row for each player count and hand size, and a column for each key
/// result.
fn table(group: &Group) -> TextTable {
    let pieces = group.description.piece.map_or(tr!("Hand"), |piece| capitalised(piece.many()));
    let mut table = TextTable::new([tr!("Players"), pieces].map(|title| (title, Align::Right)));
    for report in &group.reports {
        table.row([report.setup.players.to_string(), report.setup.hand_size.to_string()]);
    }
    for figure in &group.description.headlines {
        let values = column(group, figure).into_iter();
        let cells = values.map(|value| value.map_or("-".into(), Value::text));
        table.column(figure.title.clone(), Align::Point, cells);
    }
    table
}

/// A sentence with the largest margin of error of any rate, or `None` if the rates are exact.
fn precision(group: &Group) -> Option<String> {
    group.first().span?;
    let figures = || group.description.headlines.iter();
    let values = group.reports.iter().flat_map(|it| figures().flat_map(|row| it.headline(row)));
    let rates = values.filter(|value| value.scale == Scale::Percent);
    let widest = rates.max_by(|a, b| a.margin().total_cmp(&b.margin()))?;
    let (interval, step) = (group.interval(), 10f64.powi(widest.decimals() as i32));
    let margin = fixed((100.0 * widest.margin() * step).ceil() / step, widest.decimals());
    Some(tr!("No rate's {interval} reaches beyond ±{margin} percentage points."))
}

/// The chart of one key result in a sweep. If the hand size varies and there are enough colours,
/// each player count gets a line over the hand sizes. Otherwise each report gets a bar.
fn plot(group: &Group, figure: &Headline) -> Plot {
    let (players, sizes) = (group.players(), group.hand_sizes());
    let name = |players: usize| Noun::PLAYER.counted(players as u64);
    let (mut bars, mut values) = (Vec::new(), HashMap::new());
    for (report, value) in group.reports.iter().zip(column(group, figure)) {
        let Some(value) = value else { continue };
        let (players, hand_size) = (name(report.setup.players), report.setup.hand_size);
        let label = if sizes.len() == 1 { players } else { tr!("{players}, hands of {hand_size}") };
        bars.push(Bar { label, value });
        values.insert((report.setup.players, hand_size), value);
    }
    let axis = value_axis(group, &bars);
    let plot = Plot::of_bars(&figure.id, &figure.title, [&tr!("Table"), &axis], bars);
    if sizes.len() == 1 || players.len() > COLOURS.len() {
        return plot;
    }
    let line = |players| Series {
        name: name(players),
        values: sizes.iter().map(|&size| values.get(&(players, size)).copied()).collect(),
    };
    let series = players.into_iter().map(line).collect();
    let categories = sizes.iter().map(usize::to_string).collect();
    Plot { shape: Shape::Lines, axes: [tr!("Hand size"), axis], categories, series, ..plot }
}
