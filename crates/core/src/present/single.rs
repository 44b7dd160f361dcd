//! The document of a single setup: its metrics, most important first, without uninformative rows.

use crate::present::Writer;
use crate::*;

/// A metric, prepared for display.
pub(super) struct Figure<'a> {
    pub metric: &'a str,
    pub title: String,
    /// The title of the axis of the bars' labels.
    axis: String,
    /// The plural noun of what the bars are shares of, such as "games".
    among: &'a str,
    pub bars: Vec<Bar>,
    /// The mean, if the metric is a histogram. A histogram keeps the empty bars inside its range.
    mean: Option<Value>,
}

impl Writer<'_> {
    pub(super) fn single(&mut self) {
        let group = self.group;
        match self.medium {
            Medium::Terminal => self.every_figure(),
            Medium::Page { .. } => self.document.push(Block::Headlines(group.headlines())),
            Medium::Workbook => self.sentences(group.headlines()),
        }
        self.charts(|| plots(group).collect());
    }

    /// Adds every figure as bars, or as a mean and a sparkline for a histogram.
    pub(super) fn every_figure(&mut self) {
        for Figure { title, bars, mean, .. } in figures(self.group) {
            match mean {
                Some(value) => {
                    self.bars(title, vec![Bar { label: tr!("On average"), value }]);
                    self.document.push(Block::Sparkline(bars));
                }
                None => self.bars(title, bars),
            }
        }
    }
}

/// A chart for each metric that has more than one bar.
pub(super) fn plots(group: &Group) -> impl Iterator<Item = Plot> {
    figures(group).filter(|figure| figure.bars.len() > 1).map(|figure| {
        let Figure { metric, title, axis, among, bars, mean } = figure;
        let share = tr!("Share of {games}", games = among);
        let plot = Plot::of_bars(metric, &title, [&axis, &share], bars);
        let Some(mean) = mean.map(Value::text) else { return plot };
        Plot { title: tr!("{title} (mean {mean})"), shape: Shape::Histogram, ..plot }
    })
}

/// The first report's metrics, prepared for display, in the order of their captions. Metrics
/// without a caption go last.
pub(super) fn figures<'a>(group: &Group<'a>) -> impl Iterator<Item = Figure<'a>> {
    let (report, captions) = (group.first(), &group.description.captions);
    let place = |metric: &str| captions.iter().position(|caption| caption.metric == metric);
    let mut metrics = Vec::from_iter(report.tally.metrics.iter().map(|metric| &*metric.name));
    metrics.retain(|metric| report.histogram_behind(metric).is_none());
    sort_by_key(&mut metrics, |metric| place(metric).unwrap_or(usize::MAX));
    let caption = move |metric| place(metric).map(|place| captions[place]);
    metrics.into_iter().filter_map(move |metric| figure(group, metric, caption(metric)))
}

/// Prepares one metric for display, or returns `None` if it is not worth showing.
fn figure<'a>(group: &Group, metric: &'a str, caption: Option<Caption>) -> Option<Figure<'a>> {
    let [title, axis] = match caption {
        Some(caption) => [caption.title, caption.axis].map(|text| translated(text).into()),
        None => [capitalised(metric), capitalised(metric)],
    };
    // Zero rows are hidden only if the game's caption says so, and never a metric's only row.
    let caption = caption.unwrap_or(Caption::new("", "", "").with_zeros());
    let (report, rows) = (group.first(), group.first().rows_of(metric));
    let keeps_zeros = caption.keeps_zeros || rows.len() == 1;
    let mean = report.value(&format!("{metric}{MEAN_SUFFIX}"), ALL);
    let bar = |label, row| Some(Bar { label, value: report.value_of(row)? });
    let bars: Vec<Bar> = if mean.is_some() {
        let rows = rows.iter().skip_while(|row| row.count == 0);
        rows.filter_map(|row| bar(row.level.clone(), row)).collect()
    } else {
        let rows = rows.iter().enumerate().filter(|(_, row)| keeps_zeros || row.count > 0);
        rows.filter_map(|(index, row)| bar(caption.labels.of_row(index, row)?, row)).collect()
    };
    let says_something = match caption.shown {
        Visibility::Always => !bars.is_empty(),
        Visibility::Never => false,
        Visibility::IfVaried => bars.len() > 1,
        Visibility::IfItOccurs => mean.is_some_and(|mean| mean.estimate > 0.0),
    };
    let among = caption.among.map_or(group.description.unit.many(), translated);
    says_something.then_some(Figure { metric, title, axis, among, bars, mean })
}
