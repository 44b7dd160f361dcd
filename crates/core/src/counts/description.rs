//! A game's titles and labels for its reports. The table, the page and the workbook know nothing
//! else of the game.

use crate::{ALL, Fact, Metric, Noun, Setup, Tally, capitalised, translated};

#[derive(Clone, Default)]
pub struct Description {
    /// The game's name for people: "Truco Paulista".
    pub name: String,
    /// The thing that `--games` counts: a game, a hand, a match or a deal.
    pub unit: Noun,
    /// The piece that a hand is made of, in a game whose hand size can be chosen.
    pub piece: Option<Noun>,
    /// The options, as phrases of the title: "in pairs".
    pub phrases: Vec<String>,
    /// Sentences under the title, such as which pieces were given.
    pub remarks: Vec<String>,
    /// The captions, the most important first. Metrics without one follow, under their own names.
    pub captions: Vec<Caption>,
    pub headlines: Vec<Headline>,
    /// The way that each deal is played, if this is a comparison of two strategies.
    pub compared: Option<&'static str>,
    /// The facts that the games are split by.
    pub by: Vec<Fact>,
}

/// The title and labels of a metric.
#[derive(Clone, Copy)]
pub struct Caption {
    pub metric: &'static str,
    pub title: &'static str,
    /// The title of the axis of its levels.
    pub axis: &'static str,
    /// The name of its trials, if they are not all the games: "blocked games".
    pub among: Option<&'static str>,
    pub labels: Labels,
    /// Whether a level that never occurs is shown, as a seat that never wins should be.
    pub keeps_zeros: bool,
    pub shown: Visibility,
}

/// The words for a metric's levels. A level without any goes by its own name.
#[derive(Clone, Copy)]
pub enum Labels {
    Listed(&'static [(&'static str, &'static str)]),
    /// Numbers of these things: "2 doubles".
    Counting(Noun),
    Seats,
    /// Names for the first two seats, which stand for their sides. The partners' rows would only
    /// repeat them.
    Sides([&'static str; 2]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Always,
    Never,
    /// Shown unless one level has all the games.
    IfVaried,
    /// Shown unless the histogram's value is always 0.
    IfItOccurs,
}

/// One of the few figures that stand for a setup.
#[derive(Clone)]
pub struct Headline {
    /// The stable name of its chart, for links and scripts.
    pub id: String,
    pub title: String,
    pub metric: String,
    pub level: String,
    /// The title of its grid of players by hand size, if a sweep's workbook has one.
    pub grid: Option<&'static str>,
    /// Whether a sweep shows it first, since it changes most with the table's size.
    pub leads_sweep: bool,
}

impl Description {
    /// The description of another crate's game, from the report's own names.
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
        let (id, title, metric, level) =
            (id.into(), translated(title).into(), metric.into(), level.into());
        Headline { id, title, metric, level, grid: None, leads_sweep: false }
    }

    pub fn with_grid(self, title: &'static str) -> Headline {
        Headline { grid: Some(translated(title)), ..self }
    }

    pub fn leading_sweep(self) -> Headline {
        Headline { leads_sweep: true, ..self }
    }
}
