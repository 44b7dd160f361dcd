//! A run's few main figures, for a display that follows it as it plays.

use serde_json::{Value, json};

use super::figures::headline;
use super::groups::{Group, Kind, groups};
use super::heading;
use crate::{Report, document};

/// Of the first run. A sweep or a comparison has no figures that stand for the whole.
pub(crate) fn of(reports: &[Report], command: impl Fn(&Group) -> Option<String>) -> Value {
    let groups = groups(reports);
    let Some(group) = groups.first() else { return Value::Null };
    let report = group.first();
    let mut figures = Vec::new();
    let has_figures = matches!(group.kind(), Kind::Single | Kind::Split);
    for figure in group.description.headlines.iter().filter(|_| has_figures) {
        let Some(value) = headline(report, figure) else { continue };
        let mut drawn = document::json::value(value);
        drawn["title"] = json!(figure.title);
        figures.push(drawn);
    }
    json!({
        "heading": heading::of_group(group),
        "command": command(group),
        "games": report.span.map(|span| span.games),
        "planned": report.span.map(|span| span.planned_games),
        "precision": heading::interval(report.confidence),
        "figures": figures,
    })
}
