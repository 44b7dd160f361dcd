//! `simstats bench`: measures how fast this computer plays, and compares that with a saved
//! baseline.

use std::ffi::OsString;
use std::io::Read;
use std::ops::ControlFlow;
use std::time::{Duration, Instant, SystemTime};

use simstats_core::report::json;
use simstats_core::report::read::{
    ColumnSpec, FileError, Sheet, SheetRow, WholeNumber, as_text, whole_number,
};
use simstats_core::report::records::Records;
use simstats_core::{
    Align, Block, Cell, Document, Engine, Error, Log, Noun, Pool, Result, TextTable, fixed, tr,
    translated,
};

use crate::cli::progress::rate;
use crate::cli::{console, files, output};
use crate::flags::{self, BenchFlags, Invocation, Output};
use crate::questions::{Context, Format, Rows, Sample};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMMIT: &str = env!("SIMSTATS_COMMIT");
const RUSTC: &str = env!("SIMSTATS_RUSTC");
/// The columns that `--baseline` adds to [`COLUMNS`].
const BASELINE_COLUMNS: [&str; 3] = ["baseline", "ratio", "difference"];

/// Runs the benchmark, and writes its result to the `output`.
pub(super) fn run(flags: &BenchFlags, output: &Output) -> Result {
    output::check(output, flags.baseline.as_slice())?;
    let mut baseline = Vec::new();
    if let Some(path) = &flags.baseline {
        let (name, bytes) = files::open(path)?;
        baseline = read_baseline(as_text(bytes)).map_err(|it| Error::Failed(it.sentence(name)))?;
    }
    let lines = measure(&cases(flags)?, &baseline)?;
    let (cpu, has_baseline) = (cpu_name(), !baseline.is_empty());
    let records = records(&lines, &cpu, has_baseline);
    let delivered = output::deliver(output, &[], &|form, dialect, writer| match form {
        Format::Csv => records.write_csv(dialect, writer),
        Format::Json => json::write_value(&records.objects(), writer),
        _ => write!(writer, "{}", document(&lines, &cpu, has_baseline)),
    });
    let mut cpus = baseline.iter().map(|row| &row.cpu).filter(|other| !other.is_empty());
    if let Some(other) = cpus.find(|other| !other.eq_ignore_ascii_case(&cpu)) {
        console::say(tr!("Note: the baseline was measured on another CPU, {other}."));
    }
    let mut unmatched = lines.iter().filter(|line| line.before.is_none());
    if let Some(Timing { case, .. }) = unmatched.next().filter(|_| has_baseline) {
        console::say(tr!(
            "Warning: the baseline lacks {missing} of these {all} lines, such as '{workload}' on {engine} with {threads}.",
            missing = 1 + unmatched.count(),
            all = lines.len(),
            workload = case.workload,
            engine = case.engine,
            threads = Noun::THREAD.counted(case.threads as u64)
        ));
    }
    warn_of_noise(&lines);
    delivered
}

/// The combinations of workload, engine and thread count that the `flags` select.
fn cases(flags: &BenchFlags) -> Result<Vec<Case>> {
    let mut thread_counts = vec![1, flags.threads.unwrap_or_else(Pool::cores)];
    thread_counts.dedup();
    let mut cases = Vec::new();
    let is_chosen = |it: &&str| flags.game.as_ref().is_none_or(|game| it.contains(game));
    let all = DEFAULTS.into_iter().chain(EXTRAS.lines().filter(|_| flags.all));
    for workload in all.filter(is_chosen) {
        let has_kernel = run_workload(workload, 1, Engine::default(), 1)?;
        let engines = match flags.engine {
            _ if !has_kernel => vec![Engine::SCALAR],
            None if DEFAULTS.contains(&workload) => Engine::available(),
            asked => vec![asked.unwrap_or_default()],
        };
        for engine in engines {
            cases.extend(thread_counts.iter().map(|&threads| Case { workload, engine, threads }));
        }
    }
    Ok(cases)
}

fn warn_of_noise(lines: &[Timing]) {
    let is_noisy = |it: &&Timing| it.rates.is_noisy() || it.before.is_some_and(Rates::is_noisy);
    let (noisy, all) = (lines.iter().filter(is_noisy).count(), lines.len());
    if noisy > 0 {
        let spread = 100.0 * Rates::TOLERABLE_SPREAD;
        console::say(tr!(
            "Warning: in {noisy} of {all} lines the runs spread by over {spread}%, which is too noisy to tell smaller differences. Close other programs, and measure again."
        ));
    }
}

/// The result as rows for CSV and JSON.
fn records(lines: &[Timing], cpu: &str, has_baseline: bool) -> Records {
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    let date = &now[.."YYYY-MM-DD".len()];
    let whole = |rate: f64| Cell::Whole(rate.ceil() as u64);
    let row = |line: &Timing| {
        let Timing { case, rates, before } = line;
        let mut cells = vec![Cell::text(case.workload), Cell::text(case.engine.to_string())];
        cells.push(Cell::Whole(case.threads as u64));
        cells.extend([rates.median, rates.min, rates.max].map(whole));
        cells.extend([VERSION, cpu, COMMIT, RUSTC, date].map(Cell::text));
        if has_baseline {
            cells.push(before.map_or(Cell::Empty, |before| whole(before.median)));
            cells.push(line.ratio().map_or(Cell::Empty, Cell::fraction));
            cells.push(line.difference().map_or(Cell::Empty, Cell::text));
        }
        cells
    };
    let further: &[&str] = if has_baseline { &BASELINE_COLUMNS } else { &[] };
    Records::new(&[&COLUMNS, further].concat(), lines.iter().map(row).collect())
}

/// The CPU's brand name, or its architecture if the system gives none.
fn cpu_name() -> String {
    let brand = cpu_brand().filter(|brand| !brand.trim().is_empty());
    brand.as_deref().map_or(std::env::consts::ARCH, str::trim).into()
}

#[cfg(windows)]
fn cpu_brand() -> Option<String> {
    let key = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0";
    windows_registry::LOCAL_MACHINE.open(key).ok()?.get_string("ProcessorNameString").ok()
}

#[cfg(not(windows))]
fn cpu_brand() -> Option<String> {
    if cfg!(target_os = "macos") {
        let mut sysctl = std::process::Command::new("/usr/sbin/sysctl");
        let output = sysctl.args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        return String::from_utf8(output.stdout).ok();
    }
    let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = info.lines().find(|line| line.starts_with("model name"))?;
    Some(line.split_once(':')?.1.into())
}

/// The commands that are always timed.
const DEFAULTS: [&str; 2] = ["domino", "truco"];
/// The commands that `--all` also times, one to a line.
const EXTRAS: &str = include_str!("workloads.txt");

/// Runs `command`, discards its result, and returns whether the SIMD engine played. For `advise`,
/// `games` counts deals, though each deal is played once for every candidate move.
fn run_workload(command: &str, games: u64, engine: Engine, threads: usize) -> Result<bool> {
    let run = format!("--seed 1 --games {games} --engine {engine} --threads {threads}");
    let words = Vec::from_iter(format!("simstats {command} {run}").split(' ').map(OsString::from));
    let Invocation::Ask(question, output) = flags::parse(&words).map_err(Error::invalid)? else {
        unreachable!("each workload is a question")
    };
    let mut on_kernel = true;
    let play = Box::new(|sample: &Sample| {
        on_kernel = sample.is_on_kernel();
        let (mut job, go_on) = (sample.job(None)?, ControlFlow::Continue(()));
        match sample.logged() {
            Some(game) => job.play_logged(game, &Log::of_csv(b','), |_| go_on, |_| go_on)?,
            None => job.play(|_| go_on)?,
        }
        Ok(Vec::new())
    });
    let rows = if output.log.is_some() { Rows::Log } else { Rows::Unwanted };
    question.answer(&mut Context { rows, play, ..Context::new() })?;
    Ok(on_kernel)
}

/// The number of timed runs of each case.
const REPEATS: usize = 5;
/// The total time of all timed runs. Warming up takes about a quarter more.
const BUDGET: Duration = Duration::from_secs(8);
const SHORTEST_RUN: Duration = Duration::from_millis(100);
const LONGEST_RUN: Duration = Duration::from_millis(400);

/// A workload on one engine and one number of threads.
#[derive(Clone, Copy)]
struct Case {
    /// The command, without `simstats`.
    workload: &'static str,
    engine: Engine,
    threads: usize,
}

/// The median and the extremes of a case's timed runs, in games per second.
#[derive(Clone, Copy)]
struct Rates {
    median: f64,
    min: f64,
    max: f64,
}

impl Rates {
    /// The largest gap between the fastest and the slowest run, as a share of the median, that
    /// gives no warning of noise. A wider gap would hide most changes that are worth finding.
    const TOLERABLE_SPREAD: f64 = 0.2;

    fn is_noisy(self) -> bool {
        self.max - self.min > Rates::TOLERABLE_SPREAD * self.median
    }

    /// Whether every run on one side was faster than every run on the other. With five runs each of
    /// equally fast programs on a steady computer, that happens by chance once in 126 times.
    fn differs_from(self, other: Rates) -> bool {
        self.min > other.max || self.max < other.min
    }
}

/// Times each case, and pairs it with its row of the `baseline`. The cases take turns, so that a
/// busy moment of the machine slows them all alike.
fn measure(cases: &[Case], baseline: &[BaselineRow]) -> Result<Vec<Timing>> {
    let duration = (BUDGET / (REPEATS * cases.len()) as u32).clamp(SHORTEST_RUN, LONGEST_RUN);
    let sizes = cases.iter().map(|case| case.warm_up(duration.as_secs_f64()));
    let sizes: Vec<u64> = sizes.collect::<Result<_, _>>()?;
    let mut runs = vec![[0.0; REPEATS]; cases.len()];
    for repeat in 0..REPEATS {
        for ((case, &games), rates) in cases.iter().zip(&sizes).zip(&mut runs) {
            rates[repeat] = games as f64 / case.seconds_for(games)?;
        }
    }
    let line = |(&case, mut rates): (&Case, [f64; REPEATS])| {
        rates.sort_unstable_by(f64::total_cmp);
        let rates = Rates { median: rates[REPEATS / 2], min: rates[0], max: rates[REPEATS - 1] };
        // If several results were stacked in one file, the last one counts.
        let before = baseline.iter().rfind(|row| row.is_of(case)).map(|row| row.rates);
        Timing { case, rates, before }
    };
    Ok(cases.iter().zip(runs).map(line).collect())
}

impl Case {
    fn seconds_for(&self, games: u64) -> Result<f64> {
        let start = Instant::now();
        run_workload(self.workload, games, self.engine, self.threads)?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Times ever longer runs, and returns the number of games that takes about `duration` seconds.
    fn warm_up(&self, duration: f64) -> Result<u64> {
        let mut games = 4 * self.threads as u64;
        loop {
            let seconds = self.seconds_for(games)?;
            if seconds > duration / 4.0 {
                return Ok((games as f64 * duration / seconds).ceil() as u64);
            }
            games *= 3;
        }
    }
}

/// A case's measured speed, and its speed in the `--baseline` file, if that file has the case.
struct Timing {
    case: Case,
    rates: Rates,
    before: Option<Rates>,
}

impl Timing {
    /// The median speed as a multiple of the baseline's.
    fn ratio(&self) -> Option<f64> {
        Some(self.rates.median / self.before?.median)
    }

    /// The verdict of the column `difference`: faster, slower or noise.
    fn difference(&self) -> Option<&'static str> {
        Some(match self.rates.differs_from(self.before?) {
            false => "noise",
            true if self.ratio()? > 1.0 => "faster",
            true => "slower",
        })
    }
}

/// The result as a table for people.
fn document(lines: &[Timing], cpu: &str, has_baseline: bool) -> Document {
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
    let figures = figures.into_iter().map(|title| (title, Align::Right));
    let mut table = TextTable::new([(tr!("Engine"), Align::Inset)].into_iter().chain(figures));
    for alike in lines.chunk_by(|a, b| a.case.workload == b.case.workload) {
        table.row([alike[0].case.workload.into()]);
        for line in alike {
            let Timing { case, rates: Rates { median, min, max }, .. } = *line;
            let mut cells = vec![case.engine.to_string(), case.threads.to_string(), rate(median)];
            cells.extend([min, max].map(|rate| format!("{:+.0}%", 100.0 * (rate / median - 1.0))));
            match has_baseline {
                true => cells.extend(beside_baseline(line)),
                false => cells.push(fixed(median / alike[0].rates.median, 1) + "×"),
            }
            table.row(cells);
        }
    }
    let mut document = Document::titled(tr!("simstats {version} on {cpu}", version = VERSION));
    document.say(tr!("The median of {runs} runs. {meaning}", runs = REPEATS));
    document.paragraph([Block::Table(table)]);
    document
}

/// The table cells that compare a timing with the baseline.
fn beside_baseline(line: &Timing) -> Vec<String> {
    let Some((before, ratio)) = line.before.zip(line.ratio()) else { return vec![tr!("no line")] };
    let ratio = if ratio < 99.0 { fixed(ratio, 2) } else { ">99".into() };
    let is_real = line.rates.differs_from(before);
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
struct BaselineRow {
    workload: String,
    engine: String,
    threads: u64,
    rates: Rates,
    cpu: String,
}

impl BaselineRow {
    fn is_of(&self, case: Case) -> bool {
        self.workload.eq_ignore_ascii_case(case.workload)
            && self.engine.eq_ignore_ascii_case(&case.engine.to_string())
            && self.threads == case.threads as u64
    }
}

/// Reads the `--baseline` file, and fails if it has no rows.
fn read_baseline(text: impl Read) -> Result<Vec<BaselineRow>, FileError> {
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
    let number = |column: &str| -> Result<u64, String> {
        let text = row.cell(column)?;
        match whole_number(text, None) {
            Some(WholeNumber::Exact(it) | WholeNumber::Shortened(it)) if it > 0 => Ok(it),
            _ => Err(tr!("{column} must be a whole number above 0, not '{text}'")),
        }
    };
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
    use super::Rates;

    #[test]
    fn a_difference_is_real_only_when_the_runs_do_not_overlap() {
        let rates = |min: f64, max: f64| Rates { median: min.midpoint(max), min, max };
        assert!(rates(100.0, 104.0).differs_from(rates(105.0, 109.0)));
        assert!(rates(105.0, 109.0).differs_from(rates(100.0, 104.0)));
        assert!(!rates(100.0, 106.0).differs_from(rates(105.0, 140.0)));
        assert!(rates(105.0, 140.0).is_noisy() && !rates(100.0, 106.0).is_noisy());
    }
}
