//! From the flags to the cases, and from their rates to the output.

use std::path::Path;

use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::baseline::{Baseline, COLUMNS};
use super::measure::{Case, Rates, measure};
use super::table::{Line, document};
use super::workloads::Workload;
use crate::Error;
use crate::cli::console;
use crate::cli::failure::Outcome;
use crate::cli::files::{input, output};
use crate::flags::{BenchFlags, Output};
use crate::language::tr;
use crate::questions::Form;
use crate::report::csv::Cell;
use crate::report::json;
use crate::report::read::as_text;
use crate::report::records::Records;
use crate::runner::pool::Pool;
use crate::text::Noun;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMMIT: &str = env!("SIMSTATS_COMMIT");
const RUSTC: &str = env!("SIMSTATS_RUSTC");
const BASELINE_COLUMNS: [&str; 3] = ["baseline", "ratio", "difference"];

struct Benchmark<'a> {
    lines: Vec<Line<'a>>,
    has_baseline: bool,
    cpu: String,
    date: String,
}

pub(in crate::cli) fn run(flags: &BenchFlags, output: &Output) -> Outcome {
    output::check(output, flags.baseline.as_slice())?;
    let baseline = flags.baseline.as_deref().map(read_baseline).transpose()?;
    let workloads = Workload::list(flags.all)?;
    let cases = cases(&workloads, flags);
    let line = |(&case, rates)| {
        let before = baseline.as_ref().and_then(|baseline| baseline.rates_of(&case));
        Line { case, rates, before }
    };
    let benchmark = Benchmark {
        lines: cases.iter().zip(measure(&cases)?).map(line).collect(),
        has_baseline: baseline.is_some(),
        cpu: cpu_name(),
        date: jiff::Timestamp::now().strftime("%Y-%m-%d").to_string(),
    };
    let delivered = output::deliver(output, &[], |form, dialect, writer| match form {
        Form::Csv => benchmark.records().write_csv(dialect, writer),
        Form::Json => json::write_value(&benchmark.records().objects(), writer),
        _ => {
            let title = tr!("simstats {version} on {cpu}", version = VERSION, cpu = benchmark.cpu);
            write!(writer, "{}", document(title, &benchmark.lines, benchmark.has_baseline))
        }
    });
    if let Some(other) = baseline.as_ref().and_then(|saved| saved.cpu_other_than(&benchmark.cpu)) {
        console::say(tr!("Note: the baseline was measured on another CPU, {other}."));
    }
    let mut unmatched = benchmark.lines.iter().filter(|line| line.before.is_none());
    if let Some(Line { case, .. }) = unmatched.next().filter(|_| benchmark.has_baseline) {
        console::say(tr!(
            "Warning: the baseline lacks {missing} of these {all} lines, such as '{workload}' on {engine} with {threads}.",
            missing = 1 + unmatched.count(),
            all = benchmark.lines.len(),
            workload = case.workload.name,
            engine = case.engine,
            threads = Noun::Thread.counted(case.threads as u64)
        ));
    }
    warn_of_noise(&benchmark.lines);
    delivered
}

fn read_baseline(path: &Path) -> Outcome<Baseline> {
    let (name, bytes) = input::open(path)?;
    Baseline::read(as_text(bytes)).map_err(|error| Error::Failed(error.sentence(name)))
}

fn cases<'a>(workloads: &'a [Workload], flags: &BenchFlags) -> Vec<Case<'a>> {
    let mut thread_counts = vec![1, flags.threads.unwrap_or_else(Pool::cores)];
    thread_counts.dedup();
    let mut cases = Vec::new();
    for workload in workloads {
        if flags.game.is_some_and(|game| !workload.name.contains(game.name())) {
            continue;
        }
        let asked = flags.engine.map(|engine| vec![workload.engine_for(engine)]);
        for engine in asked.unwrap_or_else(|| workload.engines()) {
            cases.extend(thread_counts.iter().map(|&threads| Case { workload, engine, threads }));
        }
    }
    cases
}

fn warn_of_noise(lines: &[Line]) {
    let is_noisy = |line: &&Line| line.rates.is_noisy() || line.before.is_some_and(Rates::is_noisy);
    let noisy = lines.iter().filter(is_noisy).count();
    let all = lines.len();
    if noisy > 0 {
        let spread = 100.0 * Rates::TOLERABLE_SPREAD;
        console::say(tr!(
            "Warning: in {noisy} of {all} lines the runs spread by over {spread}%, which is too noisy to tell smaller differences. Close other programs, and measure again."
        ));
    }
}

impl Benchmark<'_> {
    fn records(&self) -> Records {
        let further: &[&str] = if self.has_baseline { &BASELINE_COLUMNS } else { &[] };
        let rows = self.lines.iter().map(|line| self.cells(line)).collect();
        Records::new(&[&COLUMNS, further].concat(), rows)
    }

    fn cells(&self, line: &Line) -> Vec<Cell> {
        let text = |text: &str| Cell::text(text);
        let whole = |rate: f64| Cell::Whole(rate.ceil() as u64);
        let Line { case, rates, before } = line;
        let mut cells = vec![text(case.workload.name), text(&case.engine.to_string())];
        cells.push(Cell::Whole(case.threads as u64));
        cells.extend([rates.median, rates.min, rates.max].map(whole));
        cells.extend([VERSION, &self.cpu, COMMIT, RUSTC, &self.date].map(text));
        if self.has_baseline {
            cells.push(before.map_or(Cell::Empty, |before| whole(before.median)));
            cells.push(line.ratio().map_or(Cell::Empty, Cell::fraction));
            cells.push(text(line.difference().unwrap_or_default()));
        }
        cells
    }
}

fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand =
        system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).into()
}
