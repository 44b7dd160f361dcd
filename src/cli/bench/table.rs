//! The benchmark as people read it.

use super::measure::{Case, REPEATS, Rates};
use crate::cli::sample::progress::rate;
use crate::text::hanging;

/// A case, what it gave now, and what it gave in the baseline.
pub(super) struct Line<'a> {
    pub case: Case<'a>,
    pub rates: Rates,
    pub before: Option<Rates>,
}

impl Line<'_> {
    pub fn ratio(&self) -> Option<f64> {
        Some(self.rates.median / self.before?.median)
    }

    pub fn difference(&self) -> Option<&'static str> {
        Some(match self.rates.differs_from(self.before?) {
            false => "noise",
            true if self.ratio()? > 1.0 => "faster",
            true => "slower",
        })
    }
}

pub(super) fn table(title: &str, lines: &[Line], has_baseline: bool) -> Vec<String> {
    let (meaning, last_columns) = if has_baseline {
        (
            "A difference exceeds the noise if every run beat, or trailed, every run of the baseline.",
            "Baseline  Ratio",
        )
    } else {
        ("Speed-ups are against each workload's first line.", "Speed-up")
    };
    let mut text = vec![
        hanging("", title),
        hanging("", &format!("The median of {REPEATS} runs. {meaning}")),
        format!(
            "\n  Engine  Threads  Games a second  Slowest  Fastest{last_columns:>width$}",
            width = if has_baseline { 21 } else { 10 }
        ),
    ];
    for alike in lines.chunk_by(|a, b| a.case.workload.name == b.case.workload.name) {
        text.push(alike[0].case.workload.name.into());
        for line in alike {
            let (Case { engine, threads, .. }, Rates { median, min, max }) =
                (line.case, line.rates);
            let [slowest, fastest] = [min, max].map(|rate| 100.0 * (rate / median - 1.0));
            let end = if has_baseline {
                beside_baseline(line)
            } else {
                format!("{:>9.1}×", median / alike[0].rates.median)
            };
            let median = rate(median);
            text.push(format!(
                "  {engine:<8}{threads:>7}{median:>16}{slowest:>+8.0}%{fastest:>+8.0}%{end}"
            ));
        }
    }
    text
}

fn beside_baseline(line: &Line) -> String {
    match (line.before, line.ratio(), line.difference()) {
        (Some(before), Some(ratio), Some(difference)) => {
            let ratio = if ratio < 99.0 { format!("{ratio:.2}") } else { ">99".into() };
            format!("{:>14}{ratio:>6}× {difference}", rate(before.median))
        }
        _ => format!("{:>14}", "none"),
    }
}
