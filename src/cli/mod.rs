//! The `simstats` program: the only module that prints, touches files, handles signals or exits.

mod bench;
mod console;
mod files;
mod interrupt;
mod output;
mod progress;
pub(crate) mod run;

use std::cell::Cell;
use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::error::ErrorKind;
pub use output::save_rendered;
use simstats_core::{Error, Locale, Result, Watch, invalid, require, tr};

use crate::cli::console::{Languages, is_closed_pipe, status, stdout_failure};
use crate::cli::files::free_name_beside;
use crate::cli::progress::ProgressReader;
use crate::cli::run::{Checkpoint, SampledRun};
use crate::flags::{self, Invocation, Output, Tool};
use crate::questions::{Answer, Context, Format, Input, Question, Rows, Shell, fresh_seed};

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    run(std::env::args_os().collect()).into()
}

/// Runs the program on a command line, whose first word is the program's name, and returns the exit
/// status.
pub fn run(words: Vec<OsString>) -> u8 {
    interrupt::listen();
    run::TYPED.get_or_init(|| words.clone());
    let languages = Languages::new(flags::language(&words));
    Locale::in_language(languages.work).apply(|| {
        let outcome = match flags::parse(&words) {
            Ok(Invocation::Ask(question, output)) => ask(question, &output, languages),
            Ok(Invocation::Tool(Tool::Bench { flags, output })) => bench::run(&flags, &output),
            Ok(Invocation::Tool(Tool::Spread { shards, words })) => spread(shards, words),
            Ok(Invocation::Tool(Tool::Completions { shell })) => print_completions(&shell),
            Err(error) => explain(error, &words),
        };
        outcome.inspect_err(console::print_error).unwrap_or_else(|error| status(&error))
    })
}

fn print_completions(shell: &str) -> Result<u8> {
    let shell: clap_complete::Shell = shell.parse().map_err(Error::invalid)?;
    // clap_complete panics if its writer fails, as a closed pipe would.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut flags::command(), "simstats", &mut script);
    console::print(&script).map(|()| 0)
}

/// Prints the help or version that was asked for, or else turns clap's error into a usage error.
fn explain(error: clap::Error, words: &[OsString]) -> Result<u8> {
    if !error.use_stderr() {
        return error.print().map(|()| 0).map_err(stdout_failure);
    }
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.render().to_string().lines().for_each(console::say);
        return Err(invalid!("choose one of the commands above"));
    }
    Err(flags::usage_error(&error, words))
}

/// The commands that play a run of many games.
const RUNS: [&str; 3] = ["domino", "truco", "compare"];
/// The exit status when `check` has a finding, or `bench` a line that is too slow.
const EXIT_FINDINGS: u8 = 3;

/// Runs a command, writes its answer to all the outputs, and returns the exit status.
fn ask(mut question: Box<dyn Question>, output: &Output, languages: Languages) -> Result<u8> {
    let mut read = Vec::new();
    if let Some(paths) = question.files() {
        *paths = paths.iter().flat_map(|path| files::expanded(path)).collect();
        read.clone_from(paths);
    }
    let clashes = output.prints_log() && output.format.is_some();
    require!(!clashes, "--log - takes the place of the report, so it cannot be used with --format");
    output::check(output, &read)?;
    let watch = interrupt::watch();
    watch.expect_steps(read.iter().flat_map(|path| path.metadata()).map(|file| file.len()).sum());
    let claim = |path| Checkpoint::claim(path, output::dialect_of(output, path));
    let mut checkpoint = output.checkpoint.as_deref().map(claim).transpose()?;
    let saved = checkpoint.as_ref().and_then(|checkpoint| checkpoint.saved.as_ref());
    // If the checkpoint or the log fails at the end of a finished run, the error waits here until
    // the report has been written.
    let late_failure = Cell::new(None);
    let mut context = Context {
        allows_programs: true,
        watch: watch.clone(),
        rows: if output.log.is_some() { Rows::Log } else { Rows::Unwanted },
        resumed: saved.map(|saved| saved.reports[0].setup.clone()),
        defer_stop: interrupt::defer,
        note: Box::new(|note| console::note(output.quiet, note)),
        open: Box::new(|path| open_input(path, &watch)),
        play: Box::new(|sample| {
            let sampling = SampledRun { sample, output, checkpoint: checkpoint.take() };
            let (reports, failure) = sampling.run()?;
            late_failure.set(failure);
            Ok(reports)
        }),
        ..Context::new()
    };
    let answer = progress::with_bar(&watch, output.quiet, || question.answer(&mut context))?;
    let is_table = output.format.is_none_or(|form| form == Format::Table);
    let is_allowed = !matches!(answer, Answer::Facts(..)) || (is_table && output.files.is_empty());
    require!(is_allowed, "--where help is a list for people; leave --format and --output out");
    let counts = if let Answer::Reports(reports) = &answer { &reports[..] } else { &[] };
    let write = |form, dialect, writer: &mut dyn Write| {
        let language = match form {
            Format::Table if counts.is_empty() => languages.work,
            Format::Table => languages.printed,
            _ => languages.files,
        };
        Locale::in_language(language).apply(|| answer.write(form, dialect, writer))
    };
    match &answer {
        Answer::Findings(findings) if !is_table => {
            findings.notes.iter().for_each(|note| console::note(output.quiet, note));
        }
        Answer::Review(review) if review.unreviewed > 0 => {
            review.shortfall().into_iter().for_each(console::say);
            return keep_partial(output, &write).and(Err(Error::Stopped));
        }
        _ => {}
    }
    let delivered = output::deliver(output, counts, &write);
    let has_findings = matches!(&answer, Answer::Findings(findings) if !findings.is_empty());
    match console::both(late_failure.take().map_or(Ok(()), Err), delivered) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(if has_findings { EXIT_FINDINGS } else { 0 }),
    }
}

/// Opens a file, or standard input for `-`. Each byte read from a file counts as one step of
/// progress in `watch`.
fn open_input(path: &Path, watch: &Watch) -> Result<Input> {
    if path == Path::new("-") {
        return Ok((tr!("standard input"), Box::new(io::stdin())));
    }
    let (name, bytes) = files::open(path)?;
    Ok((name, Box::new(ProgressReader { bytes, watch: watch.clone() })))
}

/// Prints a review that was interrupted, and saves its rows in a new CSV beside the first
/// `--output` file. The files of `--output` are left untouched.
fn keep_partial(output: &Output, write: output::Renderer) -> Result {
    let files = Vec::from_iter(output.files.first().map(|path| free_name_beside(path, "partial")));
    let output = Output { files, log: None, checkpoint: None, ..*output };
    output::deliver(&output, &[], write)?;
    for path in &output.files {
        console::say(tr!("It is saved in {path}.", path = path.display()));
    }
    Ok(())
}

/// Validates a run that scripts/slurm_submit.sh will cut into `shards` (parts that are played apart
/// and then merged), and sorts its flags by the step that needs them.
///
/// Prints three lines, quoted for a POSIX shell: the arguments of a shard, the flags of the merge,
/// and `--threads` if the run gives it.
fn spread(shards: u64, words: Vec<OsString>) -> Result<u8> {
    const MERGE_FLAGS: [&str; 5] = ["output", "format", "decimal-comma", "decimal-point", "lang"];
    const NEVER_SPREAD: [&str; 3] = ["shard", "checkpoint", "log"];

    let mut words = [vec!["simstats".into()], words].concat();
    let mut given = flags::spelled_out(&words).map_err(|it| flags::usage_error(&it, &words))?;
    let is_run = given.first().is_some_and(|(_, word)| RUNS.iter().any(|run| word == run));
    require!(is_run, "only domino, truco and compare can be spread over shards");
    for (flag, _) in &given {
        let is_fine = !NEVER_SPREAD.contains(&flag.as_str());
        require!(is_fine, "leave --{flag} out, since each shard has its own checkpoint and no log");
    }
    let seed = given.iter().all(|(flag, _)| flag != "seed").then(fresh_seed);
    given.extend(seed.map(|seed| ("seed".into(), format!("--seed={seed}").into())));
    given.sort_by_key(|(flag, _)| flag.clone());

    words.splice(1.., given.iter().map(|(_, word)| word.clone()));
    words.push(format!("--shard=1/{shards}").into());
    let invocation = flags::parse(&words).map_err(|it| flags::usage_error(&it, &words))?;
    if let Invocation::Ask(question, output) = invocation {
        output::check(&output, &[])?;
        // This context plays no games, so a mistake shows now and not hours later on the cluster.
        let note = Box::new(console::say);
        question.answer(&mut Context { allows_programs: true, note, ..Context::new() })?;
    }
    if let Some(seed) = seed {
        console::say(tr!("To resume this run, submit it again with --seed {seed}."));
    }
    let line = |flag: &str| if flag == "threads" { 2 } else { MERGE_FLAGS.contains(&flag).into() };
    let mut lines = [const { String::new() }; 3];
    for (flag, word) in &given {
        lines[line(flag)] += &format!(" {}", Shell::Posix.word(word));
    }
    console::print((lines.join("\n") + "\n").as_bytes()).map(|()| 0)
}
