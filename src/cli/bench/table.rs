//! The benchmark as people read it.

use super::measure::{Case, REPEATS, Rates};
use crate::cli::sample::progress::rate;
use crate::language::{tr, translated};
use crate::text::{fixed, hanging};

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
            translated(
                "A difference exceeds the noise if every run beat, or trailed, every run of the baseline.",
            ),
            translated("      Baseline  Ratio"),
        )
    } else {
        (translated("Speed-ups are against each workload's first line."), translated("  Speed-up"))
    };
    let mut text = vec![
        hanging("", title),
        hanging("", &tr!("The median of {runs} runs. {meaning}", runs = REPEATS, meaning)),
        String::new(),
        tr!("  Engine  Threads  Games a second  Slowest  Fastest") + last_columns,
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
                format!("{:>9}×", fixed(median / alike[0].rates.median, 1))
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
            let ratio = if ratio < 99.0 { fixed(ratio, 2) } else { ">99".into() };
            format!("{:>14}{ratio:>6}× {}", rate(before.median), translated(difference))
        }
        _ => format!("{:>14}", translated("no line")),
    }
}
