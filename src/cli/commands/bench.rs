//! `simstats bench`: the default table of each game, on each engine, on one thread and on all.

use std::time::{Duration, Instant};

use sysinfo::{CpuRefreshKind, RefreshKind, System};

use crate::cli::console;
use crate::cli::failure::{Outcome, stdout_failure};
use crate::cli::flags::{BenchFlags, Format, GameName};
use crate::cli::sample::progress::rate;
use crate::domino::{self, Domino};
use crate::report::csv::{self, Cell, Dialect};
use crate::report::json;
use crate::runner::Workers;
use crate::truco::{self, Truco};
use crate::{Engine, Error, Game, Run};

const COLUMNS: [&str; 8] =
    ["workload", "engine", "threads", "games_per_second", "min", "max", "version", "cpu"];
const VERSION: &str = env!("CARGO_PKG_VERSION");
const REPEATS: usize = 5;
/// The timed runs share this, and warming up takes about a quarter more.
const BUDGET: Duration = Duration::from_secs(8);
const LONGEST_RUN: Duration = Duration::from_millis(400);

struct Case<'a> {
    workload: String,
    game: &'a dyn Game,
    engine: Engine,
    threads: usize,
    /// Games a second in each timed run.
    rates: Vec<f64>,
}

pub(in crate::cli) fn run(flags: &BenchFlags) -> Outcome {
    let domino = Domino::new(domino::Rules::new(4, 7), &["random".parse()?])?;
    let truco = Truco::new(truco::Rules::new(2), &["dealt".parse()?])?;
    let games: [(GameName, &dyn Game); 2] =
        [(GameName::Domino, &domino), (GameName::Truco, &truco)];
    let mut thread_counts = vec![1, flags.threads.unwrap_or_else(Workers::cores)];
    thread_counts.dedup();
    let mut cases = Vec::new();
    for (_, game) in
        games.into_iter().filter(|(name, _)| flags.game.is_none_or(|only| only == *name))
    {
        for engine in flags.engine.map_or_else(Engine::available, |only| vec![only]) {
            let case = |&threads| Case {
                workload: game.setup().game,
                game,
                engine,
                threads,
                rates: Vec::new(),
            };
            cases.extend(thread_counts.iter().map(case));
        }
    }
    measure(&mut cases)?;

    let (cpu, mut bytes) = (cpu_name(), Vec::new());
    let rows = cases.iter().map(|case| case.cells(&cpu));
    match flags.format {
        Format::Table => bytes = table(&cases, &cpu).into(),
        Format::Csv => {
            csv::write_table(COLUMNS, rows, Dialect::Plain, &mut bytes).map_err(stdout_failure)?
        }
        Format::Json => {
            let rows: Vec<_> =
                rows.map(|cells| json::object(COLUMNS.into_iter().zip(cells))).collect();
            json::write_value(&rows, &mut bytes).map_err(stdout_failure)?;
        }
    }
    console::print(&bytes)
}

/// The cases take turns, so that a busy moment of the machine slows them all alike.
fn measure(cases: &mut [Case]) -> Result<(), Error> {
    let duration = LONGEST_RUN.min(BUDGET / (REPEATS * cases.len()) as u32).as_secs_f64();
    let sizes: Vec<u64> =
        cases.iter().map(|case| case.warm_up(duration)).collect::<Result<_, _>>()?;
    for _ in 0..REPEATS {
        for (case, &games) in cases.iter_mut().zip(&sizes) {
            case.rates.push(games as f64 / case.seconds_for(games)?);
        }
    }
    cases.iter_mut().for_each(|case| case.rates.sort_by(f64::total_cmp));
    Ok(())
}

impl Case<'_> {
    fn seconds_for(&self, games: u64) -> Result<f64, Error> {
        let start = Instant::now();
        Run::new(games, 1).engine(self.engine).threads(self.threads).play(self.game)?;
        Ok(start.elapsed().as_secs_f64())
    }

    /// Plays ever more games, and gives the number that takes `duration` seconds.
    fn warm_up(&self, duration: f64) -> Result<u64, Error> {
        let mut games = 1000;
        loop {
            let seconds = self.seconds_for(games)?;
            if seconds > duration / 4.0 {
                return Ok((games as f64 * duration / seconds).ceil() as u64);
            }
            games *= 3;
        }
    }

    fn median(&self) -> f64 {
        self.rates[REPEATS / 2]
    }

    fn cells(&self, cpu: &str) -> [Cell; COLUMNS.len()] {
        let rates = [self.median(), self.rates[0], self.rates[REPEATS - 1]];
        let [median, min, max] = rates.map(|rate| Cell::Whole(rate as u64));
        let [workload, engine, version, cpu] =
            [&self.workload, &self.engine.to_string(), VERSION, cpu]
                .map(|text| Cell::Text(text.into()));
        [workload, engine, Cell::Whole(self.threads as u64), median, min, max, version, cpu]
    }
}

fn table(cases: &[Case], cpu: &str) -> String {
    let mut lines = vec![
        format!("simstats {VERSION} on {cpu}"),
        format!("The median of {REPEATS} runs. Speed-ups are against each game's first line.\n"),
        "Game    Engine  Threads  Games a second  Slowest  Fastest  Speed-up".into(),
    ];
    for alike in cases.chunk_by(|a, b| a.workload == b.workload) {
        lines.extend(alike.iter().map(|case| {
            let Case { workload, engine, threads, rates, .. } = case;
            let [slowest, fastest] = [rates[0], rates[REPEATS - 1]].map(|rate| 100.0 * (rate / case.median() - 1.0));
            let (rate, speed_up) = (rate(case.median()), case.median() / alike[0].median());
            format!("{workload:<8}{engine:<8}{threads:>7}{rate:>16}{slowest:>+8.0}%{fastest:>+8.0}%{speed_up:>9.1}×")
        }));
    }
    lines.join("\n") + "\n"
}

fn cpu_name() -> String {
    let system =
        System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand =
        system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).into()
}
