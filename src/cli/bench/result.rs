//! A benchmark's result: its table and charts, the rows that it saves, and those rows read back as a
//! baseline.

use std::io::Read;
use std::time::SystemTime;

use simstats_core::report::read::{
    ColumnSpec, FileError, Sheet, SheetRow, column_name, positive_number,
};
use simstats_core::report::records::Records;
use simstats_core::{
    Block, Cell, Document, Plot, Scale, Series, Shape, TextTable, Value, fixed, tr, translated,
};

use crate::cli::bench::timing::{Case, REPEATS, Rates, Timing};
use crate::cli::progress::rate;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMMIT: &str = env!("SIMSTATS_COMMIT");
const RUSTC: &str = env!("SIMSTATS_RUSTC");
/// The columns that `--baseline` adds to [`COLUMNS`].
const BASELINE_COLUMNS: [&str; 3] = ["baseline", "ratio", "difference"];

/// The result as rows for CSV and JSON.
pub fn records(lines: &[Timing], cpu: &str, has_baseline: bool) -> Records {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let date = &now[.."YYYY-MM-DD".len()];
    let whole = |rate: f64| Cell::Whole(rate.ceil() as u64);
    let row = |line: &Timing| {
        let (Timing { case, before, .. }, rates) = (line, line.rates());
        let mut cells = vec![Cell::text(&case.workload.name), Cell::text(case.engine.to_string())];
        cells.push(Cell::Whole(case.threads as u64));
        cells.extend([rates.median, rates.min, rates.max].map(whole));
        cells.extend([VERSION, cpu, COMMIT, RUSTC, date].map(Cell::text));
        if has_baseline {
            cells.push(before.map_or(Cell::Empty, |before| whole(before.median)));
            cells.push(line.ratio().map_or(Cell::Empty, Cell::fraction));
            cells.push(line.difference().map_or(Cell::Empty, Cell::text));
        }
        cells.extend(has_curves(lines).then(|| Cell::fraction(gain(line, lines).estimate)));
        cells
    };
    let mut columns = COLUMNS.to_vec();
    columns.extend(BASELINE_COLUMNS.iter().filter(|_| has_baseline));
    columns.extend(has_curves(lines).then_some("gain"));
    Records::new(&columns, lines.iter().map(row).collect())
}

/// The speed of a `line` as a multiple of that on one thread, which is among the `lines`.
fn gain(line: &Timing, lines: &[Timing]) -> Value {
    let alone = lines.iter().find(|it| it.case.is_on_curve_of(line.case)).unwrap_or(line);
    let (Rates { median, min, max }, unit) = (line.rates(), alone.rates().median);
    multiple(median / unit, Some((min / unit, max / unit)))
}

fn multiple(estimate: f64, interval: Option<(f64, f64)>) -> Value {
    let (scale, column_decimals) = (Scale::Plain, Some(2));
    Value { estimate, interval, exact: None, scale, column_decimals, is_rough: false }
}

/// Whether more than one number of threads was measured.
fn has_curves(lines: &[Timing]) -> bool {
    lines.iter().any(|line| line.case.threads > 1)
}

/// A chart of the gain over one thread, for each workload and engine.
pub fn curves(lines: &[Timing]) -> Option<Block> {
    let plot = |curve: &[Timing]| {
        let Case { workload, engine, .. } = curve[0].case;
        let title = format!("{engine}: {}", workload.name);
        let threads = curve.iter().map(|line| line.case.threads);
        let gains = curve.iter().map(|line| Some(gain(line, curve))).collect();
        let ideal = threads.clone().map(|threads| Some(multiple(threads as f64, None))).collect();
        Plot {
            id: column_name(&title),
            title,
            shape: Shape::Lines,
            axes: [tr!("Threads"), tr!("Gain over one thread")],
            categories: threads.map(|threads| threads.to_string()).collect(),
            series: vec![
                Series { name: tr!("Measured"), values: gains },
                Series { name: tr!("Ideal"), values: ideal },
            ],
        }
    };
    let curves = lines.chunk_by(|a, b| a.case.is_on_curve_of(b.case));
    has_curves(lines).then(|| Block::Charts(curves.map(plot).collect()))
}

/// The result as a table for people.
pub fn document(lines: &[Timing], cpu: &str, has_baseline: bool) -> Document {
    let mut figures = vec![tr!("Threads"), tr!("Games a second"), tr!("Runs")];
    figures.extend(has_curves(lines).then(|| tr!("Scaling")));
    let meaning = if has_baseline {
        figures.extend([tr!("Baseline"), tr!("Ratio")]);
        tr!(
            "A difference exceeds the noise if every run beat, or trailed, every run of the baseline."
        )
    } else {
        figures.push(tr!("Speed-up"));
        tr!("Speed-ups are against each workload's first line.")
    };
    let mut table = TextTable::of_figures(tr!("Engine"), figures);
    for alike in lines.chunk_by(|a, b| a.case.workload.name == b.case.workload.name) {
        table.row([alike[0].case.workload.name.clone()]);
        for line in alike {
            let (case, Rates { median, min, max }) = (line.case, line.rates());
            let mut cells = vec![case.engine.to_string(), case.threads.to_string(), rate(median)];
            let extremes = [min, max].map(|rate| format!("{:+.0}%", 100.0 * (rate / median - 1.0)));
            cells.push(extremes.join(" "));
            cells.extend(has_curves(lines).then(|| gain(line, alike).text() + "×"));
            match has_baseline {
                true => cells.extend(beside_baseline(line)),
                false => cells.push(fixed(median / alike[0].rates().median, 1) + "×"),
            }
            table.row(cells);
        }
    }
    let mut document = Document::titled(tr!("simstats {version} on {cpu}", version = VERSION));
    document.precision = tr!("Runs");
    document.say(tr!(
        "The median of {runs} runs, beside the slowest and the fastest. {meaning}",
        runs = REPEATS
    ));
    if has_curves(lines) {
        document.say(tr!("Scaling is the gain over one thread of the same engine."));
    }
    document.paragraph([Block::Table(table)]);
    document
}

/// The table cells that compare a timing with the baseline.
fn beside_baseline(line: &Timing) -> Vec<String> {
    let Some((before, ratio)) = line.before.zip(line.ratio()) else { return vec![tr!("no line")] };
    let ratio = if ratio < 99.0 { fixed(ratio, 2) } else { ">99".into() };
    let is_real = line.rates().differs_from(before);
    let told = if is_real { tr!("{ratio}× as fast") } else { tr!("{ratio}× (noise)") };
    vec![rate(before.median), told]
}

/// The columns of the CSV that `bench` saves. The first release wrote only the first eight.
const COLUMNS: [&str; 11] = [
    "workload",
    "engine",
    "threads",
    "games_per_second",
    "min",
    "max",
    "version",
    "cpu",
    "commit",
    "rustc",
    "date",
];
const MAX_ROWS: usize = 10_000;

/// One row of the `--baseline` file.
pub struct BaselineRow {
    workload: String,
    engine: String,
    threads: u64,
    pub rates: Rates,
    pub cpu: String,
}

impl BaselineRow {
    pub fn is_of(&self, case: Case) -> bool {
        self.workload.eq_ignore_ascii_case(&case.workload.name)
            && self.engine.eq_ignore_ascii_case(&case.engine.to_string())
            && self.threads == case.threads as u64
    }
}

/// Reads the `--baseline` file, and fails if it has no rows.
pub fn read_baseline(text: impl Read) -> Result<Vec<BaselineRow>, FileError> {
    let not_one =
        translated("is no result of a benchmark; save one with 'simstats bench -o FILE.csv'");
    let sheet = Sheet::open(text, ColumnSpec::new(&COLUMNS, 6))?;
    let mut sheet = sheet.map_err(|_| FileError::of_file(not_one))?;
    let mut rows = Vec::new();
    while let Some(row) = sheet.next_row()? {
        if rows.len() == MAX_ROWS {
            let cause = translated("has over 10,000 rows, which is too many for a baseline");
            return Err(FileError::of_file(cause));
        }
        rows.push(baseline_row(&row).map_err(|cause| FileError { line: row.line, cause })?);
    }
    if rows.is_empty() {
        return Err(FileError::of_file(translated("has a header, but no rows under it")));
    }
    Ok(rows)
}

fn baseline_row(row: &SheetRow) -> Result<BaselineRow, String> {
    let number = |column| positive_number(column, row.cell(column)?);
    let (median, min, max) = (number("games_per_second")?, number("min")?, number("max")?);
    // Baselines saved by 0.3.0 or earlier omit these strategies, which were then the defaults.
    let workload = match row.cell("workload")? {
        "domino --match pernambuco" => "domino --match pernambuco --strategy random",
        "truco --match" => "truco --match --strategy dealt",
        other => other,
    };
    let (engine, threads) = (row.cell("engine")?.into(), number("threads")?);
    let rates = Rates { median: median as f64, min: min as f64, max: max as f64 };
    let cpu = row.cell("cpu").unwrap_or_default().into();
    Ok(BaselineRow { workload: workload.into(), engine, threads, rates, cpu })
}

#[cfg(test)]
mod tests {
    use simstats_core::Engine;

    use super::*;
    use crate::cli::bench::timing::Workload;

    #[test]
    fn each_line_has_its_gain_over_one_thread_of_its_engine() {
        let workloads =
            ["domino", "truco"].map(|it| Workload { name: it.into(), words: Vec::new() });
        let lines =
            [(0, 1, 10.0), (0, 2, 19.0), (1, 1, 50.0), (1, 2, 60.0)].map(|(at, threads, rate)| {
                let case = Case { workload: &workloads[at], engine: Engine::SCALAR, threads };
                Timing { case, games: 1, runs: vec![rate], before: None }
            });
        let rows = records(&lines, "", false).objects();
        assert_eq!([0, 1, 2, 3].map(|at| rows[at]["gain"].as_f64().unwrap()), [1.0, 1.9, 1.0, 1.2]);
        assert!(document(&lines, "", false).to_string().contains("1.90×"));
        let Some(Block::Charts(plots)) = curves(&lines) else { panic!("there are no charts") };
        assert_eq!(Vec::from_iter(plots[1].values().map(|it| it.estimate)), [1.0, 1.2, 1.0, 2.0]);
        assert!(curves(&lines[..1]).is_none());
    }
}
