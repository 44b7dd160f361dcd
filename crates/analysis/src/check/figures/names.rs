//! The names that a sheet's column may give to a row of a report: `ending_shared`, or its caption
//! in any language.

use simstats_core::report::read::column_name;
use simstats_core::{ALL, Language, Locale, Report, join, tr, translated};

/// A row of a report.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Figure {
    pub metric: String,
    pub level: String,
}

impl Figure {
    fn new(metric: &str, level: &str) -> Figure {
        Figure { metric: metric.into(), level: level.into() }
    }

    /// The name for programs: `blocked`, `win_1`.
    pub fn name(&self) -> String {
        let Figure { metric, level } = self;
        if level == ALL { metric.clone() } else { format!("{metric}_{level}") }
    }

    /// The histogram that this figure is the mean of, if it is a mean.
    pub fn histogram(&self) -> Option<&str> {
        self.metric.strip_suffix("_mean")
    }
}

/// The figures of one table, under every name. Where two share a name, the first has it.
pub(super) struct Names {
    known: Vec<(String, Figure)>,
    /// The metrics that have a row for any whole number, whether or not a run met that number.
    histograms: Vec<String>,
}

impl Names {
    pub fn of(report: &Report, languages: &[Language]) -> Names {
        let figures = Vec::from_iter(report.rows().map(|row| Figure::new(&row.metric, &row.level)));
        let histograms = figures.iter().filter_map(Figure::histogram).map(String::from).collect();
        let mut known = Vec::from_iter(figures.into_iter().map(|figure| (figure.name(), figure)));
        for &language in languages {
            known.extend(Locale::in_language(language).apply(|| captions(report)));
        }
        Names { known: known.into_iter().map(|(name, it)| (key(&name), it)).collect(), histograms }
    }

    /// The figure that a column's `heading` names.
    pub fn find(&self, heading: &str) -> Option<Figure> {
        let wanted = key(heading);
        let known = self.known.iter().find(|(name, _)| *name == wanted);
        known.map(|(_, figure)| figure.clone()).or_else(|| {
            let (stem, level) = wanted.rsplit_once('_')?;
            let metric = self.histograms.iter().find(|metric| key(metric) == stem)?;
            Some(Figure::new(metric, &level.parse::<u32>().ok()?.to_string()))
        })
    }

    /// The [`Figure::name`] of each figure.
    pub fn plain(&self) -> Vec<String> {
        self.known.iter().map(|(_, figure)| figure.name()).collect()
    }
}

/// The words under which a report shows each row, in the current language.
fn captions(report: &Report) -> Vec<(String, Figure)> {
    let description = report.setup.describe(&report.tally);
    let headlines = description.headlines.into_iter();
    let mut named =
        Vec::from_iter(headlines.map(|it| (it.title, Figure::new(&it.metric, &it.level))));
    named.retain(|(_, figure)| report.row(&figure.metric, &figure.level).is_some());
    for caption in description.captions {
        let (title, metric) = (translated(caption.title), caption.metric);
        if report.tally.is_histogram(metric) {
            let names = [metric.into(), title.into(), format!("{title} {}", tr!("On average"))];
            named.extend(names.map(|name| (name, Figure::new(&format!("{metric}_mean"), ALL))));
            continue;
        }
        for (index, row) in report.rows().filter(|row| row.metric == metric).enumerate() {
            let Some(label) = caption.labels.of_row(index, &row) else { continue };
            let names = [format!("{title} {label}"), label].into_iter();
            let names = names.chain((row.level == ALL).then(|| title.into()));
            named.extend(names.map(|name| (name, Figure::new(metric, &row.level))));
        }
    }
    named
}

/// A name without its case, punctuation, accents and plurals, which people leave out or add.
pub(super) fn key(name: &str) -> String {
    const ACCENTS: [(&str, char); 6] =
        [("áàâã", 'a'), ("éê", 'e'), ("í", 'i'), ("óôõ", 'o'), ("ú", 'u'), ("ç", 'c')];
    let bare = |letter| ACCENTS.iter().find(|it| it.0.contains(letter)).map_or(letter, |it| it.1);
    let is_accent = |letter| ('\u{300}'..='\u{36f}').contains(&letter);
    let name = String::from_iter(column_name(&name.replace(is_accent, "")).chars().map(bare));
    join(name.split('_').map(|word| word.trim_end_matches('s')), "_")
}
