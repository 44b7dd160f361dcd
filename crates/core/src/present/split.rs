//! The document of a run that `--by` splits by one or two facts: the results of each part, as
//! lists, grids and charts. A part is the set of games with the same values of those facts.

use std::collections::BTreeMap;

use crate::present::{Writer, value_axis};
use crate::*;

/// A result from fewer games than this is shown in brackets, as unreliable.
const HANDFUL: u64 = 100;
/// The most result columns that fit in a terminal beside a `--by` group's name and game count.
const MAX_LISTED: usize = 3;
const GRID_WIDTH: usize = 80;

impl Writer<'_> {
    pub(super) fn split(&mut self) {
        let split = Split::of(self.group);
        let notes = split.notes().into_iter().map(Block::Note);
        match self.medium {
            Medium::Terminal => {
                self.every_figure();
                if !split.parts.is_empty() {
                    self.parts_in_terminal(&split);
                    self.document.paragraph(notes);
                }
            }
            Medium::Page { .. } => {
                self.document.push(Block::Headlines(self.group.headlines()));
                self.charts(|| split.plots());
                if !split.parts.is_empty() {
                    let table = Block::Table(split.table(usize::MAX, Fact::title));
                    self.document.extend(notes.chain([Block::Heading(tr!("Every group")), table]));
                }
            }
            Medium::Workbook => {
                self.document.extend(notes);
                self.document.push(Block::Detail(tr!("The sheet Charts has its groups.")));
                self.charts(|| split.plots());
            }
        }
    }

    /// Adds bars and a table for a split by one fact, or two grids for a split by two.
    fn parts_in_terminal(&mut self, split: &Split) {
        if let ([fact], [lead, ..]) = (split.by, &split.figures[..]) {
            let title = tr!("{title}, by {fact}", title = lead.title, fact = fact.name);
            self.bars(title, split.bars(lead));
            let table = split.table(MAX_LISTED, |fact| fact.name.clone());
            return self.document.paragraph([Block::Table(table)]);
        }
        for grid in split.figures[..2].iter().map(|figure| split.grid(figure)) {
            let [rows, columns] = &grid.axes;
            self.document.push(Block::Heading(grid.title.clone()));
            self.document.push(Block::Detail(tr!("Down: {rows}. Across: {columns}.")));
            for table in tables_of(&grid) {
                self.document.paragraph([Block::Table(table)]);
            }
        }
    }
}

/// A run with `--by`, prepared for display. Each group of games is called a part.
struct Split<'a> {
    group: &'a Group<'a>,
    by: &'a [Fact],
    /// The report of each part, keyed by the codes of the facts' values.
    parts: BTreeMap<Vec<u16>, Report>,
    /// The key results that are shown for each part, the most important first.
    figures: Vec<Headline>,
}

impl<'a> Split<'a> {
    fn of(group: &'a Group<'a>) -> Split<'a> {
        let mut figures = figures(group);
        // A mean needs its histogram, whose name starts its own.
        let parts =
            group.first().parts(|name| figures.iter().any(|it| it.metric.starts_with(name)));
        let parts = parts.map(|(values, part)| (values.iter().map(|it| it.code).collect(), part));
        let parts = BTreeMap::from_iter(parts);
        // After the first two, a figure is dropped if it is the same in every part.
        let further = figures.split_off(2).into_iter().filter(|figure| {
            let mut values = parts.values().filter_map(|part| part.headline(figure));
            values.next().is_some_and(|first| values.any(|it| it.estimate != first.estimate))
        });
        figures.extend(further);
        Split { group, by: &group.description.by, parts, figures }
    }

    /// The value of the result `figure` in one `--by` group, whose report is `part`.
    fn value(&self, part: &Report, figure: &Headline) -> Option<Value> {
        if figure.metric != KEPT {
            return Some(Value { is_rough: is_rough(part), ..part.headline(figure)? });
        }
        // A part's share is of the games that meet the condition, and not of all that were played.
        let (count, trials) = (games(part), games(self.group.first()));
        let share = Level { name: ALL.into(), count, trials };
        part.value_of(&part.estimate(KEPT, &share))
    }

    /// For a run grouped by one fact, a bar of the result `figure` for each value of that fact.
    fn bars(&self, figure: &Headline) -> Vec<Bar> {
        let bar = |(codes, part): (&Vec<u16>, &Report)| {
            let label = self.by[0].family.kind.label(codes[0]);
            Some(Bar { label, value: self.value(part, figure)? })
        };
        self.parts.iter().filter_map(bar).collect()
    }

    /// For a run grouped by two facts, a grid of the result `figure`. The fact with more values
    /// gives the rows.
    fn grid(&self, figure: &Headline) -> Plot {
        let codes = [0, 1].map(|fact| set_of(self.parts.keys().map(|it| it[fact])));
        let [down, across] = if codes[1].len() > codes[0].len() { [1, 0] } else { [0, 1] };
        let cell = |row: u16, column: u16| {
            let values = if down == 0 { [row, column] } else { [column, row] };
            let value = self.value(self.parts.get(&values[..])?, figure)?;
            // With at most one decimal, many values fit side by side.
            Some(Value { column_decimals: Some(value.decimals().min(1)), ..value })
        };
        let label = |fact: usize, code| self.by[fact].family.kind.label(code);
        let series = |&column: &u16| Series {
            name: label(across, column),
            values: codes[down].iter().map(|&row| cell(row, column)).collect(),
        };
        let series = codes[across].iter().map(series).collect();
        let categories = codes[down].iter().map(|&row| label(down, row)).collect();
        let axes = [down, across].map(|fact| self.by[fact].title());
        let (id, title) = (figure.id.clone(), figure.title.clone());
        Plot { id, title, shape: Shape::Grid, axes, categories, series }
    }

    fn plots(&self) -> Vec<Plot> {
        let plot = |figure: &Headline| {
            if self.by.len() == 2 {
                return self.grid(figure);
            }
            let mut bars = self.bars(figure);
            // The wide interval of a handful of games would dwarf the other bars.
            if bars.iter().any(|bar| !bar.value.is_rough) {
                bars.retain(|bar| !bar.value.is_rough);
            }
            let shape = if bars.len() > 16 { Shape::Histogram } else { Shape::Bars };
            let axes = [&*self.by[0].title(), &value_axis(self.group, &bars)];
            Plot { shape, ..Plot::of_bars(&figure.id, &figure.title, axes, bars) }
        };
        self.figures.iter().map(plot).collect()
    }

    /// A table with a row for each `--by` group, and columns for the first `most` results. `name`
    /// gives the title of a fact's column.
    fn table(&self, most: usize, name: fn(&Fact) -> String) -> TextTable {
        let facts = self.by.iter().map(|fact| (name(fact), Align::Left));
        let unit = (capitalised(self.group.description.unit.many()), Align::Right);
        let mut table = TextTable::new(facts.chain([unit]));
        for (codes, part) in &self.parts {
            let values = self.by.iter().zip(codes).map(|(it, &code)| it.family.kind.spelled(code));
            table.row(values.chain([grouped(games(part))]));
        }
        for figure in self.figures.iter().take(most) {
            let text = |part| self.value(part, figure).map_or("-".into(), Value::text);
            table.column(figure.title.clone(), Align::Point, self.parts.values().map(text));
        }
        table
    }

    fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.parts.values().any(is_rough) {
            let games = self.group.description.unit.counted(HANDFUL);
            notes.push(tr!("A figure in brackets comes from fewer than {games}, and says little."));
        }
        if self.by.len() == 2 && self.group.first().span.is_some() {
            notes.push(tr!(
                "No figure has more digits than its games support. The CSV has every interval."
            ));
        }
        notes
    }
}

/// The number of games that a report has counted.
fn games(report: &Report) -> u64 {
    report.tally.count(KEPT, ALL)
}

fn is_rough(part: &Report) -> bool {
    part.span.is_some() && games(part) < HANDFUL
}

/// The results to show for each `--by` group: the win rate of the player that the facts are about,
/// the group's share of the games, then the other key results. When games are grouped by who won,
/// the share goes first, since the win rate is then trivial.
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

/// Splits a grid into tables that each fit the terminal's width, without their empty rows.
fn tables_of(grid: &Plot) -> Vec<TextTable> {
    let width = |text: &str| text.chars().count() + 2;
    let labels = grid.categories.iter().map(|label| width(label)).max().unwrap_or(0);
    let mut blank = TextTable::new([(String::new(), Align::Left)]);
    grid.categories.iter().for_each(|label| blank.row([label.clone()]));
    let (mut tables, mut table, mut filled) = (Vec::new(), blank.clone(), labels);
    for series in &grid.series {
        let column = width(&series.name).max(width("(100%)"));
        if filled + column > GRID_WIDTH && filled > labels {
            tables.push(std::mem::replace(&mut table, blank.clone()));
            filled = labels;
        }
        filled += column;
        let texts = series.values.iter().map(|value| value.map_or(String::new(), Value::text));
        table.column(series.name.clone(), Align::Point, texts);
    }
    tables.push(table);
    for table in &mut tables {
        table.rows.retain(|row| row[1..].iter().any(|cell| !cell.is_empty()));
    }
    tables
}
