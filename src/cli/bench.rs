//! `simstats bench`: measures how fast this computer plays, and compares that with a saved
//! baseline.

use std::ffi::OsString;
use std::io::Read;
use std::ops::ControlFlow;
use std::time::{Duration, Instant, SystemTime};

use simstats_core::document::html;
use simstats_core::report::json;
use simstats_core::report::read::{
    ColumnSpec, FileError, Sheet, SheetRow, as_text, column_name, positive_number,
};
use simstats_core::report::records::Records;
use simstats_core::{
    Align, Block, Cell, Document, Engine, Error, Log, Noun, Plot, Pool, Result, Scale, Series,
    Shape, TextTable, Value, failed, fixed, join, list, require, tr, translated, with_decimal_mark,
};

use crate::cli::progress::rate;
use crate::cli::{EXIT_FINDINGS, RUNS, console, files, output};
use crate::flags::{self, BenchFlags, Invocation, Output};
use crate::questions::{Answer, Context, Format, Rows, Sample, Shell};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const COMMIT: &str = env!("SIMSTATS_COMMIT");
const RUSTC: &str = env!("SIMSTATS_RUSTC");
/// The columns that `--baseline` adds to [`COLUMNS`].
const BASELINE_COLUMNS: [&str; 3] = ["baseline", "ratio", "difference"];

/// Runs the benchmark, writes its result to the `output`, and returns the exit status.
pub(super) fn run(flags: &BenchFlags, output: &Output) -> Result<u8> {
    output::check(output, flags.baseline.as_slice())?;
    let mut baseline = Vec::new();
    if let Some(path) = &flags.baseline {
        let (name, bytes) = files::open(path)?;
        baseline = read_baseline(as_text(bytes)).map_err(|it| Error::Failed(it.sentence(name)))?;
    }
    let workloads = workloads(flags, output)?;
    let cases = cases(flags, &workloads)?;
    let has_match = cases.iter().any(|&case| baseline.iter().any(|row| row.is_of(case)));
    if flags.fail_below.is_some() && !has_match {
        return Err(failed!(
            "the baseline has none of these lines, such as {line}, so nothing could fail; save it with the same flags",
            line = cases[0].in_words()
        ));
    }
    let lines = measure(&cases, &baseline, flags.fail_below)?;
    let (cpu, has_baseline) = (cpu_name(), !baseline.is_empty());
    let records = records(&lines, &cpu, has_baseline);
    let delivered = output::deliver(output, &[], &|form, dialect, writer| match form {
        Format::Csv => records.write_csv(dialect, writer),
        Format::Json => json::write_value(&records.objects(), writer),
        Format::Html => {
            let mut page = document(&lines, &cpu, has_baseline);
            page.extend(curves(&lines));
            html::write("simstats bench", [page].into_iter(), writer)
        }
        _ => write!(writer, "{}", document(&lines, &cpu, has_baseline)),
    });
    let mut cpus = baseline.iter().map(|row| &row.cpu).filter(|other| !other.is_empty());
    if let Some(other) = cpus.find(|other| !other.eq_ignore_ascii_case(&cpu)) {
        console::say(tr!("Note: the baseline was measured on another CPU, {other}."));
    }
    let mut unmatched = lines.iter().filter(|line| line.before.is_none());
    if let Some(Timing { case, .. }) = unmatched.next().filter(|_| has_baseline) {
        console::say(tr!(
            "Warning: the baseline lacks {missing} of these {all} lines, such as {line}.",
            missing = 1 + unmatched.count(),
            all = lines.len(),
            line = case.in_words()
        ));
    }
    warn_of_noise(&lines);
    let is_too_slow = flags.fail_below.is_some_and(|least| tell_verdict(&lines, least));
    match delivered {
        Err(error) if !console::is_closed_pipe(&error) => Err(error),
        _ => Ok(if is_too_slow { EXIT_FINDINGS } else { 0 }),
    }
}

/// Says which lines are below the `least` ratio of `--fail-below`, and returns whether any is.
fn tell_verdict(lines: &[Timing], least: f64) -> bool {
    let too_slow = Vec::from_iter(lines.iter().filter(|line| line.is_below(least)));
    let least = with_decimal_mark(&least.to_string());
    for line in &too_slow {
        console::say(tr!(
            "Too slow: {line} reached {ratio} of its baseline at best in {runs} runs, and needs {least}.",
            line = line.case.in_words(),
            ratio = fixed(line.best_ratio().unwrap_or_default(), 3),
            runs = line.runs.len()
        ));
    }
    if too_slow.is_empty() {
        console::say(tr!("No line is below {least} of its baseline, beyond the noise."));
    }
    !too_slow.is_empty()
}

/// The command after `--`, or else the usual ones that the `flags` select.
fn workloads(flags: &BenchFlags, output: &Output) -> Result<Vec<Workload>> {
    if !flags.command.is_empty() {
        return Ok(vec![Workload::typed(&flags.command, output)?]);
    }
    let is_chosen = |it: &&str| flags.game.as_ref().is_none_or(|game| it.contains(game));
    let all = DEFAULTS.into_iter().chain(EXTRAS.lines().filter(|_| flags.all));
    let workload = |name: &str| Workload {
        name: name.into(),
        words: name.split(' ').map(OsString::from).collect(),
    };
    Ok(all.filter(is_chosen).map(workload).collect())
}

/// The combinations of workload, engine and thread count that the `flags` select.
fn cases<'a>(flags: &BenchFlags, workloads: &'a [Workload]) -> Result<Vec<Case<'a>>> {
    let mut thread_counts = flags.threads.clone().map_or(vec![Pool::cores()], |counts| counts.0);
    thread_counts.insert(0, 1);
    thread_counts.dedup();
    let mut cases = Vec::new();
    for workload in workloads {
        let has_kernel = workload.run(1, Engine::default(), 1)?;
        let engines = match flags.engine {
            _ if !has_kernel => vec![Engine::SCALAR],
            None if flags.command.is_empty() && DEFAULTS.contains(&&*workload.name) => {
                Engine::available()
            }
            asked => vec![asked.unwrap_or_default()],
        };
        for engine in engines {
            cases.extend(thread_counts.iter().map(|&threads| Case { workload, engine, threads }));
        }
    }
    Ok(cases)
}

fn warn_of_noise(lines: &[Timing]) {
    let is_noisy = |it: &&Timing| it.rates().is_noisy() || it.before.is_some_and(Rates::is_noisy);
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
        cells.extend(has_curves(lines).then(|| Cell::fraction(line.gain(lines).estimate)));
        cells
    };
    let mut columns = COLUMNS.to_vec();
    columns.extend(BASELINE_COLUMNS.iter().filter(|_| has_baseline));
    columns.extend(has_curves(lines).then_some("gain"));
    Records::new(&columns, lines.iter().map(row).collect())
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

/// A command to time.
struct Workload {
    /// The command without `simstats`, as the result names it.
    name: String,
    /// The command's arguments, without those that set the size, seed, engine and threads of a run.
    words: Vec<OsString>,
}

impl Workload {
    /// The user's own `command`, which may come with the flags of a real run.
    fn typed(command: &[OsString], output: &Output) -> Result<Workload> {
        const IGNORED: [&str; 7] =
            ["games", "precision", "seed", "shard", "output", "format", "checkpoint"];
        let command = command.strip_prefix(&["simstats".into()]).unwrap_or(command);
        let words = [&["simstats".into()], command].concat();
        let is_run = command.first().is_some_and(|word| RUNS.iter().any(|run| word == run));
        require!(is_run, "after '--', give a run of domino, truco or compare");
        let given = flags::spelled_out(&words).map_err(|it| flags::usage_error(&it, &words))?;
        for (flag, _) in &given {
            require!(
                !["threads", "engine"].contains(&&**flag),
                "give --{flag} to bench, before '--'"
            );
            let plays_run = !["exact", "replay", "until-decided"].contains(&&**flag);
            require!(plays_run, "bench times a number of games, so leave --{flag} out");
        }
        let (ignored, kept): (Vec<_>, Vec<_>) =
            given.into_iter().partition(|(flag, _)| IGNORED.contains(&&**flag));
        if !ignored.is_empty() {
            let flags = list(ignored.iter().map(|(flag, _)| format!("--{flag}")), "and");
            let note = tr!(
                "Note: bench sizes and seeds its own runs, and saves none, so it ignores {flags}."
            );
            console::note(output.quiet, note);
        }
        let name = join(command.iter().map(|word| Shell::Posix.word(word)), " ");
        Ok(Workload { name, words: kept.into_iter().map(|(_, word)| word).collect() })
    }

    /// Runs the command, discards its result, and returns whether the SIMD engine played. For
    /// `advise`, `games` counts deals, though each deal is played once for every candidate move.
    fn run(&self, games: u64, engine: Engine, threads: usize) -> Result<bool> {
        let run = format!("--seed 1 --games {games} --engine {engine} --threads {threads}");
        let mut words = [&["simstats".into()], &self.words[..]].concat();
        words.extend(run.split(' ').map(OsString::from));
        let invocation = flags::parse(&words).map_err(|it| flags::usage_error(&it, &words))?;
        let Invocation::Ask(question, output) = invocation else {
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
        let answer = question.answer(&mut Context {
            rows,
            play,
            allows_programs: true,
            ..Context::new()
        })?;
        require!(
            !matches!(answer, Answer::Facts(..)),
            "after '--', give a run of domino, truco or compare"
        );
        Ok(on_kernel)
    }
}

/// The number of timed runs of each case.
const REPEATS: usize = 5;
/// The most runs of a case that `--fail-below` would fail. The further runs outlast a busy moment of
/// the machine.
const MAX_REPEATS: usize = 25;
/// The total time of all timed runs. Warming up takes about a quarter more.
const BUDGET: Duration = Duration::from_secs(8);
const SHORTEST_RUN: Duration = Duration::from_millis(100);
const LONGEST_RUN: Duration = Duration::from_millis(400);

/// A workload on one engine and one number of threads.
#[derive(Clone, Copy)]
struct Case<'a> {
    workload: &'a Workload,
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

    fn of(runs: &[f64]) -> Rates {
        let mut runs = runs.to_vec();
        runs.sort_unstable_by(f64::total_cmp);
        Rates { median: runs[runs.len() / 2], min: runs[0], max: runs[runs.len() - 1] }
    }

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
/// busy moment of the machine slows them all alike. One that is below the `least` ratio to its
/// baseline runs again until it is not.
fn measure<'a>(
    cases: &[Case<'a>],
    baseline: &[BaselineRow],
    least: Option<f64>,
) -> Result<Vec<Timing<'a>>> {
    let duration = (BUDGET / (REPEATS * cases.len()) as u32).clamp(SHORTEST_RUN, LONGEST_RUN);
    let mut lines = Vec::new();
    for &case in cases {
        // If several results were stacked in one file, the last one counts.
        let before = baseline.iter().rfind(|row| row.is_of(case)).map(|row| row.rates);
        lines.push(Timing {
            case,
            games: case.warm_up(duration.as_secs_f64())?,
            runs: Vec::new(),
            before,
        });
    }
    for repeat in 0..MAX_REPEATS {
        for line in &mut lines {
            // No busy moment explains a quarter of the speed that is needed.
            let is_in_doubt = |least: f64| line.is_below(least) && !line.is_below(least / 4.0);
            if repeat < REPEATS || least.is_some_and(is_in_doubt) {
                line.runs.push(line.games as f64 / line.case.seconds_for(line.games)?);
            }
        }
    }
    Ok(lines)
}

impl Case<'_> {
    fn in_words(&self) -> String {
        let (workload, engine) = (&self.workload.name, self.engine);
        tr!(
            "'{workload}' on {engine} with {threads}",
            threads = Noun::THREAD.counted(self.threads as u64)
        )
    }

    /// Whether `other` differs at most in its threads.
    fn is_on_curve_of(&self, other: Case) -> bool {
        self.workload.name == other.workload.name && self.engine == other.engine
    }

    fn seconds_for(&self, games: u64) -> Result<f64> {
        let start = Instant::now();
        self.workload.run(games, self.engine, self.threads)?;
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
struct Timing<'a> {
    case: Case<'a>,
    /// The games in each run.
    games: u64,
    /// The games per second of each run.
    runs: Vec<f64>,
    before: Option<Rates>,
}

impl Timing<'_> {
    /// The rates of the usual runs. Further ones would widen the spread, and so hide a difference.
    fn rates(&self) -> Rates {
        Rates::of(&self.runs[..self.runs.len().min(REPEATS)])
    }

    /// The speed of the fastest run, as a multiple of the baseline's median.
    fn best_ratio(&self) -> Option<f64> {
        Some(Rates::of(&self.runs).max / self.before?.median)
    }

    /// The median speed as a multiple of the baseline's.
    fn ratio(&self) -> Option<f64> {
        Some(self.rates().median / self.before?.median)
    }

    /// Whether even the fastest run is below the `least` ratio. Noise slows a run down far more than
    /// it speeds one up, so one fast run clears the program.
    fn is_below(&self, least: f64) -> bool {
        self.best_ratio().is_some_and(|ratio| ratio < least)
    }

    /// The speed as a multiple of that on one thread, which is among the `lines`.
    fn gain(&self, lines: &[Timing]) -> Value {
        let alone = lines.iter().find(|line| line.case.is_on_curve_of(self.case)).unwrap_or(self);
        let (Rates { median, min, max }, unit) = (self.rates(), alone.rates().median);
        multiple(median / unit, Some((min / unit, max / unit)))
    }

    /// The verdict of the column `difference`: faster, slower or noise.
    fn difference(&self) -> Option<&'static str> {
        Some(match self.rates().differs_from(self.before?) {
            false => "noise",
            true if self.ratio()? > 1.0 => "faster",
            true => "slower",
        })
    }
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
fn curves(lines: &[Timing]) -> Option<Block> {
    let plot = |curve: &[Timing]| {
        let Case { workload, engine, .. } = curve[0].case;
        let title = format!("{engine}: {}", workload.name);
        let threads = curve.iter().map(|line| line.case.threads);
        let gains = curve.iter().map(|line| Some(line.gain(curve))).collect();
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
fn document(lines: &[Timing], cpu: &str, has_baseline: bool) -> Document {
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
    let figures = figures.into_iter().map(|title| (title, Align::Right));
    let mut table = TextTable::new([(tr!("Engine"), Align::Inset)].into_iter().chain(figures));
    for alike in lines.chunk_by(|a, b| a.case.workload.name == b.case.workload.name) {
        table.row([alike[0].case.workload.name.clone()]);
        for line in alike {
            let (case, Rates { median, min, max }) = (line.case, line.rates());
            let mut cells = vec![case.engine.to_string(), case.threads.to_string(), rate(median)];
            let extremes = [min, max].map(|rate| format!("{:+.0}%", 100.0 * (rate / median - 1.0)));
            cells.push(extremes.join(" "));
            cells.extend(has_curves(lines).then(|| line.gain(alike).text() + "×"));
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
    document.extend(
        has_curves(lines).then(|| {
            Block::Sentence(tr!("Scaling is the gain over one thread of the same engine."))
        }),
    );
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
struct BaselineRow {
    workload: String,
    engine: String,
    threads: u64,
    rates: Rates,
    cpu: String,
}

impl BaselineRow {
    fn is_of(&self, case: Case) -> bool {
        self.workload.eq_ignore_ascii_case(&case.workload.name)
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
    use super::*;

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

    #[test]
    fn a_line_fails_only_if_its_fastest_run_is_below_the_ratio() {
        let workload = &Workload { name: "truco".into(), words: Vec::new() };
        let case = Case { workload, engine: Engine::SCALAR, threads: 1 };
        let before = Some(Rates::of(&[100.0, 70.0, 103.0]));
        let line = |runs: &[f64], before| Timing { case, games: 1, runs: runs.into(), before };
        assert!(line(&[80.0, 82.0, 79.0], before).is_below(0.9));
        assert!(!line(&[60.0, 95.0, 65.0], before).is_below(0.9));
        assert!(!line(&[1.0], None).is_below(0.9));
    }

    #[test]
    fn a_difference_is_real_only_when_the_runs_do_not_overlap() {
        let rates = |min: f64, max: f64| Rates { median: min.midpoint(max), min, max };
        assert!(rates(100.0, 104.0).differs_from(rates(105.0, 109.0)));
        assert!(rates(105.0, 109.0).differs_from(rates(100.0, 104.0)));
        assert!(!rates(100.0, 106.0).differs_from(rates(105.0, 140.0)));
        assert!(rates(105.0, 140.0).is_noisy() && !rates(100.0, 106.0).is_noisy());
    }
}
