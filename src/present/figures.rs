//! A report's metrics in the order of interest, without the rows that say nothing.

use super::numbers::{Scale, Value};
use super::words::{self, vocabulary};
use crate::counts::tally::{ALL, MEAN_SUFFIX};
use crate::text::plural;
use crate::{Report, Row};

pub(super) struct Figure {
    pub metric: String,
    pub title: String,
    /// What the bars' labels are, and what their shares are of.
    pub axis: String,
    pub among: String,
    pub bars: Vec<Bar>,
    /// The mean of a histogram, which keeps its empty bars between the lowest and the highest.
    pub mean: Option<Value>,
}

pub(super) struct Bar {
    pub label: String,
    pub value: Value,
}

pub(super) fn figures(report: &Report) -> Vec<Figure> {
    let captions = vocabulary(&report.setup).0;
    let place = |metric: &str| captions.iter().position(|caption| caption.metric == metric);
    let mut metrics: Vec<&str> = report.tally.metrics.iter().map(|it| it.name.as_str()).collect();
    metrics.retain(|metric| report.histogram_behind(metric).is_none());
    metrics.sort_by_key(|metric| place(metric).unwrap_or(usize::MAX));
    let figure = |metric: &str| {
        let caption = place(metric).map(|place| captions[place]);
        let all_games = || plural(super::heading::unit(&report.setup));
        let mean = value(report, &format!("{metric}{MEAN_SUFFIX}"), ALL);
        Figure {
            metric: metric.into(),
            title: caption.map_or_else(|| words::capitalised(metric), |it| it.title.into()),
            axis: caption.map_or_else(|| words::capitalised(metric), |it| it.axis.into()),
            among: caption.and_then(|it| it.among).map_or_else(all_games, String::from),
            bars: if mean.is_some() { histogram(report, metric) } else { bars(report, metric) },
            mean,
        }
    };
    metrics.into_iter().map(figure).filter(|figure| says_something(report, figure)).collect()
}

/// Each headline's title, and its value if it had any trials.
pub(super) fn headlines(report: &Report) -> Vec<(&'static str, Option<Value>)> {
    let headlines = vocabulary(&report.setup).1.iter();
    headlines.map(|&(title, metric, level)| (title, value(report, metric, level))).collect()
}

pub(super) fn value(report: &Report, metric: &str, level: &str) -> Option<Value> {
    of_row(report, &report.row(metric, level)?)
}

fn of_row(report: &Report, row: &Row) -> Option<Value> {
    let is_mean = report.histogram_behind(&row.metric).is_some();
    Some(Value {
        estimate: row.estimate?,
        interval: row.interval,
        exact: report.span.is_none().then_some((row.count, row.trials)),
        scale: if is_mean { Scale::Plain } else { Scale::Percent },
    })
}

fn bars(report: &Report, metric: &str) -> Vec<Bar> {
    let (setup, mut rows) = (&report.setup, report.rows_of(metric));
    let in_pairs =
        setup.players == 4 && (setup.game == "truco" || setup.has("teams") || setup.has("match"));
    let sides = match metric {
        "win" if in_pairs => Some(["Seats 1 and 3", "Seats 2 and 4"]),
        "win_by_position" if in_pairs => Some(["The opener's side", "The other side"]),
        _ => None,
    };
    // That somebody never wins is news, and so is a game that never blocks.
    let keeps_zeros = metric.starts_with("win") || rows.len() == 1;
    rows.retain(|row| keeps_zeros || row.count > 0);
    let bar = |(index, row): (usize, &Row)| {
        let label = match sides {
            Some(sides) => (*sides.get(index)?).into(),
            None => words::label(metric, &row.level),
        };
        Some(Bar { label, value: of_row(report, row)? })
    };
    rows.iter().enumerate().filter_map(bar).collect()
}

fn histogram(report: &Report, metric: &str) -> Vec<Bar> {
    let rows = report.rows_of(metric).into_iter().skip_while(|row| row.count == 0);
    rows.filter_map(|row| Some(Bar { value: of_row(report, &row)?, label: row.level })).collect()
}

fn says_something(report: &Report, figure: &Figure) -> bool {
    match figure.metric.as_str() {
        "win_by_position" => !report.setup.has("opening"),
        "opening" | "doubles_held" | "manilhas_held" | "win_by_doubles" | "win_by_manilhas" => {
            figure.bars.len() > 1
        }
        "raises" => figure.mean.is_some_and(|mean| mean.estimate > 0.0),
        _ => !figure.bars.is_empty(),
    }
}
