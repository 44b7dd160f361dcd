//! Which charts a report gets. The page draws them as SVG, and the workbook as native charts.

use super::figures::{Bar, Figure, figures, headline};
use super::groups::{Group, Kind};
use super::numbers::{Scale, Value};
use super::ranking::{pairings, ranking};
use crate::counts::description::Headline;
use crate::text::{counted, plural};

/// Blue, vermilion and green of Okabe and Ito's palette for colour-blind readers.
pub(super) const COLOURS: [u32; 3] = [0x0072b2, 0xd55e00, 0x009e73];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// Named categories, one under the other.
    Bars,
    /// Consecutive whole numbers, side by side.
    Histogram,
    /// One line for each series, over whole numbers.
    Lines,
}

pub(super) struct Plot {
    /// A name for links, and for scripts that lift one chart out of the page.
    pub id: String,
    pub title: String,
    pub shape: Shape,
    pub category_axis: String,
    pub value_axis: String,
    pub categories: Vec<String>,
    pub series: Vec<Series>,
}

pub(super) struct Series {
    pub name: String,
    /// One for each category.
    pub values: Vec<Option<Value>>,
}

impl Plot {
    fn of_bars(
        id: &str,
        title: &str,
        [category_axis, value_axis]: [&str; 2],
        bars: Vec<Bar>,
    ) -> Plot {
        let (categories, values) = bars.into_iter().map(|bar| (bar.label, Some(bar.value))).unzip();
        Plot {
            id: id.into(),
            title: title.into(),
            shape: Shape::Bars,
            category_axis: category_axis.into(),
            value_axis: value_axis.into(),
            categories,
            series: vec![Series { name: value_axis.into(), values }],
        }
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.series.iter().flat_map(|series| series.values.iter().flatten().copied())
    }

    pub fn scale(&self) -> Scale {
        self.values().next().map_or(Scale::Percent, |value| value.scale)
    }
}

pub(super) fn plots(group: &Group) -> Vec<Plot> {
    let of_figures = || {
        figures(group.first(), &group.description)
            .into_iter()
            .filter(|figure| figure.bars.len() > 1)
            .map(of_figure)
    };
    let mut plots: Vec<Plot> = match group.kind() {
        Kind::Single => of_figures().collect(),
        Kind::Sweep => {
            group.description.headlines.iter().map(|figure| across_sweep(group, figure)).collect()
        }
        Kind::Comparison => {
            let pairings = pairings(group);
            let axes = ["Strategy", "Average share of the points"];
            let ranking = Plot::of_bars("ranking", "Ranking", axes, ranking(&pairings));
            let scores = pairings.iter().map(|pairing| pairing.bar()).collect();
            let axes = ["Pairing", "First strategy's share of the points"];
            match pairings.len() {
                1 => [ranking].into_iter().chain(of_figures()).collect(),
                _ => vec![ranking, Plot::of_bars("score", "Head to head", axes, scores)],
            }
        }
    };
    plots.retain(|plot| plot.values().next().is_some());
    plots
}

fn of_figure(figure: Figure) -> Plot {
    let share = format!("Share of {}", figure.among);
    let plot = Plot::of_bars(&figure.metric, &figure.title, [&figure.axis, &share], figure.bars);
    match figure.mean {
        Some(mean) => Plot {
            title: format!("{} (mean {})", plot.title, mean.text()),
            shape: Shape::Histogram,
            ..plot
        },
        None => plot,
    }
}

/// A headline by hand size if that varies, and else by the number of players.
fn across_sweep(group: &Group, figure: &Headline) -> Plot {
    let Headline { id, title, .. } = figure;
    let value_axis = match headline(group.first(), figure) {
        Some(Value { scale: Scale::Plain, .. }) => "Average".into(),
        _ => format!("Share of {}", plural(group.description.unit)),
    };
    let value = |players: usize, hand_size: usize| {
        let mut reports = group.reports.iter();
        let report = reports.find(|report| {
            (report.setup.players, report.setup.hand_size) == (players, hand_size)
        })?;
        headline(report, figure)
    };
    let name = |players: usize| counted(players as u64, "player");
    let (players, hand_sizes) = (group.players().into_iter(), group.hand_sizes());
    if let [only] = hand_sizes[..] {
        let bar = |players| Some(Bar { label: name(players), value: value(players, only)? });
        return Plot::of_bars(id, title, ["Table", &value_axis], players.filter_map(bar).collect());
    }
    let line = |players| Series {
        name: name(players),
        values: hand_sizes.iter().map(|&hand_size| value(players, hand_size)).collect(),
    };
    Plot {
        id: id.clone(),
        title: title.into(),
        shape: Shape::Lines,
        category_axis: "Hand size".into(),
        value_axis,
        categories: hand_sizes.iter().map(usize::to_string).collect(),
        series: players.map(line).collect(),
    }
}
