//! A game's titles and labels for its reports. The terminal, HTML and Excel outputs know nothing
//! else about the game.

use crate::{ALL, Fact, Metric, Noun, Row, Setup, Tally, capitalised, tr, translated};

#[derive(Clone, Default)]
pub struct Description {
    /// The game's name for people: "Truco Paulista".
    pub name: String,
    /// The thing that `--games` counts: a game, a hand, a match or a deal.
    pub unit: Noun,
    /// The noun for what players hold, such as "tile", if the game's hand size can be chosen.
    pub piece: Option<Noun>,
    /// The words for each rule option in the report's title, such as "in pairs".
    pub phrases: Vec<String>,
    /// Sentences under the title, such as which pieces the user chose for a seat.
    pub remarks: Vec<String>,
    /// Each metric's title and labels, the most important first. Metrics that have no caption are
    /// shown last, under their raw names.
    pub captions: Vec<Caption>,
    pub headlines: Vec<Headline>,
    /// In a comparison of two strategies, the heading's words for how the deals are played, such as
    /// "each played from both sides". Otherwise `None`.
    pub compared: Option<&'static str>,
    /// The facts that the games are grouped by (`--by`).
    pub by: Vec<Fact>,
}

/// The title and labels of a metric.
#[derive(Clone, Copy)]
pub struct Caption {
    pub metric: &'static str,
    pub title: &'static str,
    /// The title of the chart axis that lists the metric's cases, such as "Seat".
    pub axis: &'static str,
    /// What the rates are out of, if not all the games: "blocked games".
    pub among: Option<&'static str>,
    pub labels: Labels,
    /// Whether a row with a count of 0 is still shown, such as that of a seat that never wins.
    pub keeps_zeros: bool,
    pub shown: Visibility,
}

/// The labels of a metric's rows. A row without a label is shown under its raw level name.
#[derive(Clone, Copy)]
pub enum Labels {
    Listed(&'static [(&'static str, &'static str)]),
    /// Each row is labelled as a count of this noun: "2 doubles".
    Counting(Noun),
    Seats,
    /// Labels for the rows of seats 1 and 2, which stand for the two teams. The rows of seats 3 and
    /// 4 would repeat them, and are hidden.
    Sides([&'static str; 2]),
}

impl Labels {
    /// The label of a metric's `index`-th row, or `None` for a row that is not shown.
    pub fn of_row(self, index: usize, row: &Row) -> Option<String> {
        let level = row.level.as_str();
        Some(match self {
            Labels::Sides(sides) => translated(sides.get(index)?).into(),
            Labels::Seats => tr!("Seat {level}"),
            Labels::Counting(noun) => level.parse().map_or(level.into(), |it| noun.counted(it)),
            Labels::Listed(labels) => match labels.iter().find(|(known, _)| *known == level) {
                Some((_, label)) => translated(label).into(),
                None if level == ALL => capitalised(&row.metric),
                None => capitalised(level),
            },
        })
    }
}

/// The condition under which a report shows a metric to people. The CSV always has it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Always,
    Never,
    /// Shown only if the metric has more than one row to display.
    IfVaried,
    /// Shown unless the histogram's value is always 0.
    IfItOccurs,
}

/// One of the few key results that summarise a report, such as "Seat 1 wins".
#[derive(Clone)]
pub struct Headline {
    /// A stable identifier for this result's chart, for links and scripts.
    pub id: String,
    pub title: String,
    pub metric: String,
    pub level: String,
    /// The title of this result's grid of player count by hand size, in the Excel workbook of a run
    /// over several of those. `None` if it has no grid.
    pub grid: Option<&'static str>,
    /// Whether this result is shown first in a sweep (a run over several player counts or hand
    /// sizes), since it varies most with them.
    pub leads_sweep: bool,
}

impl Description {
    /// A fallback description for a game that a library user wrote, with the raw names of its
    /// metrics and rules as titles.
    pub fn neutral(setup: &Setup, tally: &Tally) -> Description {
        const MAX_HEADLINES: usize = 3;
        let headline = |metric: &Metric| {
            let level = metric.levels.first().filter(|_| !tally.is_histogram(&metric.name))?;
            let title = match level.name.as_str() {
                ALL => capitalised(&metric.name),
                level => format!("{}: {level}", capitalised(&metric.name)),
            };
            Some(Headline::new(&metric.name, &title, &metric.name, &level.name))
        };
        let phrases = setup.options().map(String::from).collect();
        let headlines = tally.metrics.iter().filter_map(headline).take(MAX_HEADLINES).collect();
        Description { phrases, headlines, ..Description::new(capitalised(&setup.game), Noun::GAME) }
    }

    pub fn new(name: String, unit: Noun) -> Description {
        Description { name, unit, ..Description::default() }
    }
}

impl Caption {
    pub const fn new(metric: &'static str, title: &'static str, axis: &'static str) -> Caption {
        let labels = Labels::Listed(&[]);
        let shown = Visibility::Always;
        Caption { metric, title, axis, among: None, labels, keeps_zeros: false, shown }
    }

    pub const fn among(self, trials: &'static str) -> Caption {
        Caption { among: Some(trials), ..self }
    }

    pub const fn labels(self, labels: Labels) -> Caption {
        Caption { labels, ..self }
    }

    pub const fn listed(self, labels: &'static [(&'static str, &'static str)]) -> Caption {
        self.labels(Labels::Listed(labels))
    }

    pub const fn with_zeros(self) -> Caption {
        Caption { keeps_zeros: true, ..self }
    }

    pub const fn shown(self, shown: Visibility) -> Caption {
        Caption { shown, ..self }
    }
}

impl Headline {
    pub fn new(id: &str, title: &str, metric: &str, level: &str) -> Headline {
        let [id, title, metric, level] = [id, translated(title), metric, level].map(String::from);
        Headline { id, title, metric, level, grid: None, leads_sweep: false }
    }

    pub fn with_grid(self, title: &'static str) -> Headline {
        Headline { grid: Some(translated(title)), ..self }
    }

    pub fn leading_sweep(self) -> Headline {
        Headline { leads_sweep: true, ..self }
    }
}
