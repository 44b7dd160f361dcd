//! Which charts a report gets. The page draws them as SVG, and the workbook as native charts.

use std::collections::HashMap;

use super::figures::{Figure, figures};
use super::groups::{Group, Kind};
use super::ranking::{pairings, ranking};
use super::split::Split;
use super::sweep;
use crate::counts::description::Headline;
use crate::document::{Bar, COLOURS, Plot, Scale, Series, Shape, Value};
use crate::language::{tr, translated};
use crate::text::Noun;

pub(super) fn plots(group: &Group) -> Vec<Plot> {
    let of_figures = || {
        figures(group.first(), &group.description)
            .into_iter()
            .filter(|figure| figure.bars.len() > 1)
            .map(of_figure)
    };
    let mut plots: Vec<Plot> = match group.kind() {
        Kind::Single => of_figures().collect(),
        Kind::Split => Split::of(group).plots(),
        Kind::Sweep => {
            group.description.headlines.iter().map(|figure| across_sweep(group, figure)).collect()
        }
        Kind::Comparison => {
            let pairings = pairings(group);
            let axes = [translated("Strategy"), translated("Average share of the points")];
            let ranking = Plot::of_bars("ranking", translated("Ranking"), axes, ranking(&pairings));
            let scores = pairings.iter().map(|pairing| pairing.bar()).collect();
            let axes = [translated("Pairing"), translated("First strategy's share of the points")];
            match pairings.len() {
                1 if !ranking.categories.is_empty() => {
                    [ranking].into_iter().chain(of_figures()).collect()
                }
                _ => {
                    vec![ranking, Plot::of_bars("score", translated("Head to head"), axes, scores)]
                }
            }
        }
    };
    plots.retain(|plot| plot.values().next().is_some());
    plots
}

fn of_figure(figure: Figure) -> Plot {
    let share = tr!("Share of {games}", games = figure.among);
    let plot = Plot::of_bars(&figure.metric, &figure.title, [&figure.axis, &share], figure.bars);
    match figure.mean {
        Some(mean) => Plot {
            title: tr!("{title} (mean {mean})", title = plot.title, mean = mean.text()),
            shape: Shape::Histogram,
            ..plot
        },
        None => plot,
    }
}

/// A headline as lines over the hand size, if that varies and each line can have its own colour.
/// Otherwise each table gets a bar.
fn across_sweep(group: &Group, figure: &Headline) -> Plot {
    let Headline { id, title, .. } = figure;
    let column = sweep::column(group, figure);
    let value_axis = match column.iter().flatten().next() {
        Some(Value { scale: Scale::Plain, .. }) => tr!("Average"),
        _ => tr!("Share of {games}", games = group.description.unit.many()),
    };
    let tables = group.reports.iter().map(|report| (report.setup.players, report.setup.hand_size));
    let values = tables.zip(column).filter_map(|(table, value)| Some((table, value?)));
    let name = |players: usize| Noun::Player.counted(players as u64);
    let (players, hand_sizes) = (group.players(), group.hand_sizes());
    if hand_sizes.len() == 1 || players.len() > COLOURS.len() {
        let bar = |((players, hand_size), value)| match hand_sizes.len() {
            1 => Bar { label: name(players), value },
            _ => Bar {
                label: tr!("{players}, hands of {hand_size}", players = name(players)),
                value,
            },
        };
        return Plot::of_bars(
            id,
            title,
            [translated("Table"), &value_axis],
            values.map(bar).collect(),
        );
    }
    let values: HashMap<(usize, usize), Value> = values.collect();
    let line = |players| Series {
        name: name(players),
        values: hand_sizes.iter().map(|&size| values.get(&(players, size)).copied()).collect(),
    };
    Plot {
        id: id.clone(),
        title: title.into(),
        shape: Shape::Lines,
        category_axis: tr!("Hand size"),
        value_axis,
        categories: hand_sizes.iter().map(usize::to_string).collect(),
        series: players.into_iter().map(line).collect(),
    }
}
