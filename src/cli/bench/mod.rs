//! `simstats bench`: measures how fast this computer plays, and compares that with a saved
//! baseline.

mod result;
mod timing;

use std::ffi::OsString;

use result::{curves, document, read_baseline, records};
use simstats_core::document::html;
use simstats_core::report::json;
use simstats_core::report::read::as_text;
use simstats_core::{Engine, Error, Pool, Result, failed, fixed, tr, with_decimal_mark};
use timing::{Case, Rates, Timing, Workload, measure};

use crate::cli::{EXIT_FINDINGS, console, files, output};
use crate::flags::{BenchFlags, Output};
use crate::questions::Format;

/// The commands that are always timed.
const DEFAULTS: [&str; 2] = ["domino", "truco"];
/// The commands that `--all` also times, one to a line.
const EXTRAS: &str = include_str!("workloads.txt");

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
