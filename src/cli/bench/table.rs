//! The benchmark as people read it.

use super::measure::{Case, REPEATS, Rates};
use crate::cli::progress::rate;
use crate::document::{Align, Block, Document, Table};
use crate::language::tr;
use crate::text::fixed;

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

pub(super) fn document(title: String, lines: &[Line], has_baseline: bool) -> Document {
    let mut columns = vec![(tr!("Engine"), Align::Inset)];
    let mut figures = vec![tr!("Threads"), tr!("Games a second"), tr!("Slowest"), tr!("Fastest")];
    let meaning = if has_baseline {
        figures.extend([tr!("Baseline"), tr!("Ratio")]);
        tr!(
            "A difference exceeds the noise if every run beat, or trailed, every run of the baseline."
        )
    } else {
        figures.push(tr!("Speed-up"));
        tr!("Speed-ups are against each workload's first line.")
    };
    columns.extend(figures.into_iter().map(|title| (title, Align::Right)));
    let mut table = Table::new(columns);
    for alike in lines.chunk_by(|a, b| a.case.workload.name == b.case.workload.name) {
        table.row([alike[0].case.workload.name.into()]);
        for line in alike {
            let Rates { median, min, max } = line.rates;
            let mut cells =
                vec![line.case.engine.to_string(), line.case.threads.to_string(), rate(median)];
            cells.extend([min, max].map(|rate| format!("{:+.0}%", 100.0 * (rate / median - 1.0))));
            match has_baseline {
                true => cells.extend(beside_baseline(line)),
                false => cells.push(fixed(median / alike[0].rates.median, 1) + "×"),
            }
            table.row(cells);
        }
    }
    let mut document = Document::titled(title);
    document.say(tr!("The median of {runs} runs. {meaning}", runs = REPEATS));
    document.paragraph([Block::Table(table)]);
    document
}

fn beside_baseline(line: &Line) -> Vec<String> {
    let (Some(before), Some(ratio), Some(difference)) =
        (line.before, line.ratio(), line.difference())
    else {
        return vec![tr!("no line")];
    };
    let ratio = if ratio < 99.0 { fixed(ratio, 2) } else { ">99".into() };
    let told = match difference {
        "noise" => tr!("{ratio}× (noise)"),
        _ => tr!("{ratio}× as fast"),
    };
    vec![rate(before.median), told]
}
