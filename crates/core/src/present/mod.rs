//! Presents reports to people: in the terminal, as an HTML page or in an Excel workbook.
//!
//! Reports are sorted into groups, and each group becomes one [`Document`] for the [`Medium`] that
//! shows it. Each [`GroupKind`] has a file that builds its document. The words come from each
//! game's description, so a saved report and a user's own game are shown in the same way.

pub mod comparison;
pub mod groups;
mod single;
mod split;
pub mod sweep;

use std::fmt;
use std::io::{self, Write};

pub use groups::*;
pub use sweep::*;

use crate::{Bar, Block, Document, Plot, Report, Scale, Shape, grouped, tr};

/// The most runs that a page draws charts for. More would make it too slow to open.
const MAX_CHARTED_RUNS: usize = 100;

/// The place where a document is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    /// Text in a terminal, with every result on a line of its own.
    Terminal,
    /// An HTML page, with the key results in large type and the others as charts.
    Page { has_charts: bool },
    /// An Excel summary, with the key results as sentences, and charts. Other sheets have the
    /// numbers.
    Workbook,
}

/// The document that shows a group of reports. `command` is the command line that reproduces them.
pub fn group_document(group: &Group, medium: Medium, command: Option<String>) -> Document {
    let mut heading = group.heading();
    let mut document = Document::titled(heading.remove(0));
    document.extend(heading.into_iter().map(Block::Sentence));
    document.extend(command.map(Block::Command));
    document.precision = match (group.first().span, medium) {
        (Some(_), _) => group.interval(),
        (None, Medium::Terminal) => tr!("Exact fraction"),
        (None, Medium::Page { .. }) => tr!("exactly"),
        (None, Medium::Workbook) => tr!("Exact"),
    };
    let mut writer = Writer { group, medium, document };
    match group.kind() {
        GroupKind::Single => writer.single(),
        GroupKind::Sweep => writer.sweep(),
        GroupKind::Comparison => writer.comparison(),
        GroupKind::Split => writer.split(),
    }
    writer.document
}

/// The builder of the document for one group of reports.
struct Writer<'a> {
    group: &'a Group<'a>,
    medium: Medium,
    document: Document,
}

impl Writer<'_> {
    fn bars(&mut self, title: String, bars: Vec<Bar>) {
        self.document.extend([Block::Heading(title), Block::Bars(bars)]);
    }

    /// Adds a sentence for each of the `bars`: "Draws: 25% (95% interval: 24 to 26)".
    fn sentences(&mut self, bars: Vec<Bar>) {
        for Bar { label, value } in bars {
            let precision = match (value.exact, value.interval) {
                (Some(_), _) => format!(" ({} {})", tr!("exactly"), value.precision_text()),
                (_, Some(_)) => format!(" ({}: {})", self.group.interval(), value.precision_text()),
                (None, None) => String::new(),
            };
            self.document.push(Block::Detail(format!("{label}: {}{precision}", value.text())));
        }
    }

    /// Adds charts to the document. `plots` is called only if the medium draws charts.
    fn charts(&mut self, plots: impl FnOnce() -> Vec<Plot>) {
        let mut plots = match self.medium {
            Medium::Terminal => return,
            Medium::Workbook => return self.document.push(Block::Charts(plots())),
            Medium::Page { has_charts: true } => plots(),
            Medium::Page { has_charts: false } => Vec::new(),
        };
        plots.retain(Plot::has_values);
        if self.group.first().span.is_some() && plots.iter().any(|plot| plot.shape != Shape::Grid) {
            let precision = &self.document.precision;
            let note =
                tr!("Thin marks show each {precision}. With many games they shrink to one line.");
            self.document.push(Block::Note(note));
        }
        self.document.push(Block::Charts(plots));
    }
}

/// The title of the value axis for these `bars`: "Average" for means, or else "Share of games".
fn value_axis(group: &Group, bars: &[Bar]) -> String {
    match bars.first().map(|bar| bar.value.scale) {
        Some(Scale::Plain) => tr!("Average"),
        _ => tr!("Share of {games}", games = group.description.unit.many()),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        group_document(&group_reports(std::slice::from_ref(self))[0], Medium::Terminal, None).fmt(f)
    }
}

/// Writes one group at a time, so that a large merge is never held as text.
pub fn write_table(reports: &[Report], writer: &mut dyn Write) -> io::Result<()> {
    for (index, group) in group_reports(reports).iter().enumerate() {
        let gap = if index == 0 { "" } else { "\n\n" };
        write!(writer, "{gap}{}", group_document(group, Medium::Terminal, None))?;
    }
    Ok(())
}

/// A function that gives the command line that reproduces a group's reports, if there is one.
type Recipe = fn(&Group) -> Option<String>;

/// The document of each group, for an HTML page.
pub fn pages(groups: &[Group], command: Recipe) -> impl Iterator<Item = Document> {
    groups.iter().enumerate().map(move |(index, group)| {
        let medium = Medium::Page { has_charts: index < MAX_CHARTED_RUNS };
        let mut document = group_document(group, medium, command(group));
        if index == 0 && groups.len() > MAX_CHARTED_RUNS {
            let (most, runs) = (MAX_CHARTED_RUNS, grouped(groups.len() as u64));
            let note = tr!(
                "Only the first {most} of these {runs} runs have charts. The CSV has every figure."
            );
            document.blocks.insert(0, Block::Note(note));
        }
        document
    })
}

#[cfg(feature = "requests")]
pub fn write_html(reports: &[Report], command: Recipe, out: &mut dyn Write) -> io::Result<()> {
    let groups = group_reports(reports);
    let title = groups.first().map_or(String::new(), Group::title);
    crate::document::html::write(&title, pages(&groups, command), out)
}

/// The heading and key results of the first run, as JSON for a live progress display. A run over
/// several player counts or hand sizes, or a comparison, has no key results for the whole.
#[cfg(feature = "requests")]
pub fn headlines_json(reports: &[Report], command: Recipe) -> serde_json::Value {
    let groups = group_reports(reports);
    let Some(group) = groups.first() else { return serde_json::Value::Null };
    let has_figures = matches!(group.kind(), GroupKind::Single | GroupKind::Split);
    let figures = group.headlines().into_iter().filter(|_| has_figures).map(|bar| {
        let mut figure = serde_json::json!(bar.value);
        figure["title"] = bar.label.into();
        figure
    });
    serde_json::json!({
        "heading": group.heading(),
        "command": command(group),
        "games": group.first().span.map(|span| span.games),
        "planned": group.first().span.map(|span| span.planned_games),
        "precision": group.interval(),
        "figures": Vec::from_iter(figures),
    })
}
