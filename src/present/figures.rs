//! A report's metrics in the order of interest, without the rows that say nothing.

use crate::counts::description::{Caption, Description, Headline, Labels, Shown};
use crate::counts::tally::{ALL, MEAN_SUFFIX};
use crate::document::{Bar, Scale, Value};
use crate::language::{tr, translated};
use crate::text::capitalised;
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

pub(super) fn figures(report: &Report, description: &Description) -> Vec<Figure> {
    let captions = &description.captions;
    let place = |metric: &str| captions.iter().position(|caption| caption.metric == metric);
    let mut metrics: Vec<&str> =
        report.tally.metrics.iter().map(|metric| metric.name.as_str()).collect();
    metrics.retain(|metric| report.histogram_behind(metric).is_none());
    metrics.sort_by_key(|metric| place(metric).unwrap_or(usize::MAX));

    let mut figures = Vec::new();
    for metric in metrics {
        let caption = place(metric).map(|place| &captions[place]);
        let mean = value(report, &format!("{metric}{MEAN_SUFFIX}"), ALL);
        let figure = Figure {
            metric: metric.into(),
            title: caption
                .map_or_else(|| capitalised(metric), |caption| translated(caption.title).into()),
            axis: caption
                .map_or_else(|| capitalised(metric), |caption| translated(caption.axis).into()),
            among: caption
                .and_then(|caption| caption.among.map(translated))
                .unwrap_or(description.unit.many())
                .into(),
            bars: if mean.is_some() {
                histogram(report, metric)
            } else {
                bars(report, metric, caption)
            },
            mean,
        };
        if says_something(&figure, caption.map_or(Shown::Always, |caption| caption.shown)) {
            figures.push(figure);
        }
    }
    figures
}

/// `None` if it had no trials.
pub(super) fn headline(report: &Report, headline: &Headline) -> Option<Value> {
    value(report, &headline.metric, &headline.level)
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
        column_decimals: None,
        is_rough: false,
    })
}

fn bars(report: &Report, metric: &str, caption: Option<&Caption>) -> Vec<Bar> {
    let rows = report.rows_of(metric);
    // Only a game itself can say that a zero is no news. A lone one always is.
    let keeps_zeros = caption.is_none_or(|caption| caption.keeps_zeros) || rows.len() == 1;
    let labels = caption.map_or(Labels::Listed(&[]), |caption| caption.labels);
    let mut bars = Vec::new();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| keeps_zeros || row.count > 0) {
        if let (Some(label), Some(value)) = (label(labels, index, row), of_row(report, row)) {
            bars.push(Bar { label, value });
        }
    }
    bars
}

/// `None` for a row that is not shown.
fn label(labels: Labels, index: usize, row: &Row) -> Option<String> {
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

fn histogram(report: &Report, metric: &str) -> Vec<Bar> {
    let rows = report.rows_of(metric).into_iter().skip_while(|row| row.count == 0);
    rows.filter_map(|row| Some(Bar { value: of_row(report, &row)?, label: row.level })).collect()
}

fn says_something(figure: &Figure, shown: Shown) -> bool {
    match shown {
        Shown::Always => !figure.bars.is_empty(),
        Shown::Never => false,
        Shown::IfVaried => figure.bars.len() > 1,
        Shown::IfItOccurs => figure.mean.is_some_and(|mean| mean.estimate > 0.0),
    }
}
