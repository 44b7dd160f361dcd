//! A run that is split by one fact or two: its figures group by group, as lists, grids and charts.

use std::collections::{BTreeMap, BTreeSet};

use super::figures::headline;
use super::groups::Group;
use crate::Report;
use crate::counts::description::Headline;
use crate::counts::tally::{ALL, KEPT};
use crate::document::{Align, Bar, Block, Plot, Scale, Series, Shape, Table, Value};
use crate::facts::{Fact, Subject};
use crate::language::tr;
use crate::text::{capitalised, grouped};

/// A figure from fewer games than this stands in brackets.
const HANDFUL: u64 = 100;
/// So many fit beside the groups and their games in a terminal.
const MOST_LISTED: usize = 3;
const GRID_WIDTH: usize = 80;

pub(super) struct Split<'a> {
    group: &'a Group<'a>,
    by: &'a [Fact],
    /// By the values of the facts.
    parts: BTreeMap<Vec<u16>, Report>,
    /// What matters most comes first.
    figures: Vec<Headline>,
}

impl<'a> Split<'a> {
    pub fn of(group: &'a Group<'a>) -> Split<'a> {
        let by = &group.description.by[..];
        let parts = group
            .first()
            .parts()
            .map(|(values, part)| (values.iter().map(|value| value.code).collect(), part));
        let mut split = Split { group, by, parts: parts.collect(), figures: figures(group) };
        // A further figure says nothing if the condition fixes it.
        let mut further = split.figures.split_off(2);
        further.retain(|figure| {
            let mut estimates =
                split.parts.values().filter_map(|part| Some(headline(part, figure)?.estimate));
            estimates.next().is_some_and(|first| estimates.any(|estimate| estimate != first))
        });
        split.figures.extend(further);
        split
    }

    /// A group's share is of the games that are kept, and not of all that were played.
    fn value(&self, part: &Report, figure: &Headline) -> Option<Value> {
        let games = part.tally.count(KEPT, ALL);
        if figure.metric != KEPT {
            let value = headline(part, figure)?;
            return Some(Value { is_rough: part.span.is_some() && games < HANDFUL, ..value });
        }
        let mut share = Report { tally: Default::default(), setup: part.setup.clone(), ..*part };
        share.tally.rate(KEPT, ALL, games, self.group.first().tally.count(KEPT, ALL));
        headline(&share, figure)
    }

    /// For one fact.
    fn bars(&self, figure: &Headline) -> Vec<Bar> {
        let bar = |(values, part): (&Vec<u16>, &Report)| {
            Some(Bar {
                label: self.by[0].family.kind.label(values[0]),
                value: self.value(part, figure)?,
            })
        };
        self.parts.iter().filter_map(bar).collect()
    }

    /// For two facts. The one with more values gives the categories, and the other the series.
    fn grid(&self, figure: &Headline) -> Plot {
        let codes = [0, 1]
            .map(|fact| self.parts.keys().map(|values| values[fact]).collect::<BTreeSet<u16>>());
        let down = usize::from(codes[1].len() > codes[0].len());
        let across = 1 - down;
        let cell = |row: u16, column: u16| {
            let values = if down == 0 { [row, column] } else { [column, row] };
            Some(self.value(self.parts.get(&values[..])?, figure)?.in_grid())
        };
        let series = |&column: &u16| Series {
            name: self.by[across].family.kind.label(column),
            values: codes[down].iter().map(|&row| cell(row, column)).collect(),
        };
        Plot {
            id: figure.id.clone(),
            title: figure.title.clone(),
            shape: Shape::Grid,
            category_axis: self.by[down].title(),
            value_axis: self.by[across].title(),
            categories: codes[down]
                .iter()
                .map(|&row| self.by[down].family.kind.label(row))
                .collect(),
            series: codes[across].iter().map(series).collect(),
        }
    }

    pub fn plots(&self) -> Vec<Plot> {
        let plot = |figure: &Headline| {
            if self.by.len() == 2 {
                return self.grid(figure);
            }
            let mut bars = self.bars(figure);
            // The wide interval of a handful of games would dwarf the other bars.
            if bars.iter().any(|bar| !bar.value.is_rough) {
                bars.retain(|bar| !bar.value.is_rough);
            }
            let value_axis = match bars.first() {
                Some(Bar { value: Value { scale: Scale::Plain, .. }, .. }) => tr!("Average"),
                _ => tr!("Share of {games}", games = self.group.description.unit.many()),
            };
            let is_long = bars.len() > 16;
            let plot =
                Plot::of_bars(&figure.id, &figure.title, [&self.by[0].title(), &value_axis], bars);
            if is_long { Plot { shape: Shape::Histogram, ..plot } } else { plot }
        };
        self.figures.iter().map(plot).collect()
    }

    /// As the terminal shows it.
    pub fn blocks(&self) -> Vec<Block> {
        if self.parts.is_empty() {
            return Vec::new();
        }
        let lead = &self.figures[0];
        let mut blocks = Vec::new();
        if let [fact] = self.by {
            blocks.push(Block::Heading(tr!(
                "{title}, by {fact}",
                title = lead.title,
                fact = fact.name
            )));
            blocks.extend([
                Block::Bars(self.bars(lead)),
                Block::Gap,
                Block::Table(self.table(MOST_LISTED)),
            ]);
        } else {
            for figure in &self.figures[..2] {
                let grid = self.grid(figure);
                blocks.push(Block::Heading(figure.title.clone()));
                blocks.push(Block::Detail(tr!(
                    "Down: {rows}. Across: {columns}.",
                    rows = grid.category_axis,
                    columns = grid.value_axis
                )));
                blocks.extend(
                    tables_of(&grid)
                        .into_iter()
                        .flat_map(|table| [Block::Gap, Block::Table(table)]),
                );
            }
        }
        let notes = self.notes();
        blocks.extend((!notes.is_empty()).then_some(Block::Gap));
        blocks.extend(notes.into_iter().map(Block::Note));
        blocks
    }

    /// A line for each group, with the `most` figures that matter most.
    pub fn table(&self, most: usize) -> Table {
        let figures = &self.figures[..most.min(self.figures.len())];
        let facts = self.by.iter().map(|fact| (fact.name.clone(), Align::Left));
        let games = (capitalised(self.group.description.unit.many()), Align::Right);
        let titles = figures.iter().map(|figure| (figure.title.clone(), Align::Point));
        let mut table = Table::new(facts.chain([games]).chain(titles));
        for (values, part) in &self.parts {
            let values =
                self.by.iter().zip(values).map(|(fact, &code)| fact.family.kind.spelled(code));
            let texts = figures
                .iter()
                .map(|figure| self.value(part, figure).map_or("-".into(), Value::text));
            table.row(values.chain([grouped(part.tally.count(KEPT, ALL))]).chain(texts));
        }
        table
    }

    pub fn notes(&self) -> Vec<String> {
        let is_rough = |part: &Report| part.span.is_some() && part.tally.count(KEPT, ALL) < HANDFUL;
        let games = self.group.description.unit.counted(HANDFUL);
        let mut notes =
            Vec::from_iter(self.parts.values().any(is_rough).then(|| {
                tr!("A figure in brackets comes from fewer than {games}, and says little.")
            }));
        if self.by.len() == 2 && self.group.first().span.is_some() {
            notes.push(tr!(
                "No figure has more digits than its games support. The CSV has every interval."
            ));
        }
        notes
    }
}

/// First the wins of whoever the facts are about, then each group's share, then the other headlines.
/// Where the winner is itself a fact, the share is the answer.
fn figures(group: &Group) -> Vec<Headline> {
    let by = &group.description.by;
    let mut figures = group.description.headlines.clone();
    figures.retain(|figure| figure.metric != KEPT);
    let lead = match by.iter().find_map(|fact| fact.subject) {
        Some(Subject::Seat(index)) if index > 0 => {
            let seat = index + 1;
            let wins = Headline::new(&format!("seat_{seat}_wins"), "", "win", &seat.to_string());
            Headline { title: tr!("Seat {seat} wins"), ..wins }
        }
        Some(Subject::First) if figures[1].metric == "win_by_position" => figures.remove(1),
        _ => figures.remove(0),
    };
    let share = Headline::new("share", "Share", KEPT, ALL);
    let has_winner = by.iter().any(|fact| fact.family.name == "won");
    figures.splice(..0, if has_winner { [share, lead] } else { [lead, share] });
    figures
}

/// A grid in as many tables as its columns need.
fn tables_of(grid: &Plot) -> Vec<Table> {
    let width = |text: &str| text.chars().count() + 2;
    let labels = grid.categories.iter().map(|label| width(label)).max().unwrap_or(0);
    let mut filled = labels;
    let mut pages = vec![Vec::new()];
    for series in &grid.series {
        let column = width(&series.name).max(width("(100%)"));
        if filled + column > GRID_WIDTH && filled > labels {
            pages.push(Vec::new());
            filled = labels;
        }
        filled += column;
        pages.last_mut().expect("there is always one").push(series);
    }
    let table = |series: Vec<&Series>| {
        let titles = series.iter().map(|series| (series.name.clone(), Align::Point));
        let mut table = Table::new([(String::new(), Align::Left)].into_iter().chain(titles));
        for (row, label) in grid.categories.iter().enumerate() {
            if series.iter().any(|series| series.values[row].is_some()) {
                let texts = series
                    .iter()
                    .map(|series| series.values[row].map_or(String::new(), Value::text));
                table.row([label.clone()].into_iter().chain(texts));
            }
        }
        table
    };
    pages.into_iter().map(table).collect()
}
