//! Plays a run of many games, with what only the program adds: the progress bar, the log, the
//! checkpoint and Ctrl-C.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use simstats_core::report::csv;
use simstats_core::report::read::SavedReports;
use simstats_core::{
    Dialect, Engine, Error, Job, Log, Noun, Pool, Progress, Report, Result, SEQUENTIAL, Span,
    check_playable, failed, grouped, proportion, seed_text, tr, translated,
};

use crate::cli::console::{Stream, is_closed_pipe, is_silent, stdout_failure, write_failure};
use crate::cli::files::{AtomicFile, Attempts, Lock, free_name_beside};
use crate::cli::progress::DelayedBar;
use crate::cli::{console, files, interrupt, output};
use crate::flags::Output;
use crate::questions::{Answer, Format, Sample, Shell, read_report};

/// The result of playing a job. It is `Ok(Some(_))` if a bot or the log failed, since the finished
/// games are still worth saving.
type Played = Result<Option<Error>>;
type Observer<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// A run of randomly dealt games, with the outputs and the checkpoint that its flags ask for.
pub(super) struct SampledRun<'a> {
    pub sample: &'a Sample<'a>,
    pub output: &'a Output,
    pub checkpoint: Option<Checkpoint<'a>>,
}

impl<'a> SampledRun<'a> {
    /// Plays the run, and returns its reports along with any failure of its checkpoint or log at
    /// the very end. A run that stops early saves the games so far, and returns an error.
    pub fn run(mut self) -> Result<(Vec<Report>, Option<Error>)> {
        let mut job = self.job()?;
        interrupt::defer();
        let failed = self.play(&mut job)?;

        let reports = job.reports();
        let checkpoint = self.checkpoint.take();
        let save =
            || checkpoint.map_or(Ok(()), |it| output::save_csv(it.path, reports, it.dialect));
        if job.is_finished() {
            return Ok((reports.to_vec(), failed.or_else(|| save().err())));
        }
        let failure = failed.unwrap_or(Error::Stopped);
        let Some(span) = reports[0].span.filter(|span| span.games > 0) else {
            if is_silent(&failure) && !is_closed_pipe(&failure) {
                console::say(translated("Interrupted before any game was finished."));
            }
            return Err(failure);
        };
        let saved = save();
        if !is_closed_pipe(&failure) {
            let answer = Answer::Reports(reports.to_vec());
            let write = |form, dialect, writer: &mut dyn Write| answer.write(form, dialect, writer);
            // A failure to print is ignored, so that the error returned says why the run stopped.
            let _ = output::print(self.output, &write);
            saved?;
            keep_partial(reports, span, self.sample, self.output)?;
        }
        Err(failure)
    }

    /// Builds the job, resumed from the checkpoint if that has content, and prints the notes that
    /// precede a run.
    fn job(&mut self) -> Result<Job<'a>> {
        let note = |line| console::note(self.output.quiet, line);
        let paths = self.output.checkpoint.iter().chain(&self.output.log);
        for path in paths.filter(|path| Format::of(path).is_some_and(|form| form != Format::Csv)) {
            let name = path.display();
            note(tr!(
                "Note: {name} gets CSV, whatever its name; other programs open it only as .csv."
            ));
        }
        let saved = self.checkpoint.as_mut().and_then(|checkpoint| checkpoint.saved.take());
        let mut job = self.sample.job(saved.as_ref())?;
        if let Some((path, saved)) = self.output.checkpoint.as_ref().zip(saved) {
            let checkpoint = path.display();
            job = job.resumed_from(&saved.reports).map_err(|mismatch| {
                failed!("the checkpoint {self} {mismatch}; repeat the command that made it, or name another file", self = checkpoint)
            })?;
            if let Some(span) = job.reports()[0].span.filter(|span| span.games > 0) {
                let (unit, last) = (self.sample.unit().one(), grouped(span.last_game()));
                note(tr!("Going on from {checkpoint}, after {unit} {last}."));
            }
        }
        let is_seed_unseen = self.output.prints_log() && self.sample.options.seed.is_none();
        if let Some(span) = job.reports()[0].span.filter(|_| is_seed_unseen) {
            console::say(tr!("Seed {seed}", seed = seed_text(span.seed)));
        }
        Ok(job)
    }

    /// Plays the job under a progress bar.
    fn play(&mut self, job: &mut Job) -> Played {
        let SampledRun { sample, output, ref mut checkpoint } = *self;
        let resumed = job.progress().played;
        let in_all_setups =
            |games: u64| (games - resumed).saturating_mul(sample.games.len() as u64);
        let (mut bar, signals) = (DelayedBar::new(output.quiet, true), interrupt::watch());
        let observer = &mut |Progress { played, total, reports, .. }: Progress| {
            bar.show(in_all_setups(played), in_all_setups(total));
            if let Some(checkpoint) = checkpoint.as_mut().filter(|_| played > resumed) {
                checkpoint.save_if_due(reports);
            }
            signals.observe(played, total)
        };
        let failed = play_and_log(job, sample, output, observer)?;
        let games = in_all_setups(job.progress().played);
        if games > 0 && failed.is_none() && job.is_finished() {
            let speed = bar.finish(games, sample.unit());
            let threads = Noun::THREAD.counted(Pool::threads_for(sample.options.threads) as u64);
            let asked = sample.options.engine.unwrap_or_default();
            let engine = if sample.is_on_kernel() { asked } else { Engine::SCALAR };
            console::note(output.quiet, format!("{speed} ({engine}, {threads})"));
        }
        Ok(failed)
    }
}

/// Plays the job, and writes its log if the run has one.
fn play_and_log(job: &mut Job, sample: &Sample, output: &Output, observer: Observer) -> Played {
    let Some((path, game)) = output.log.as_deref().zip(sample.logged) else {
        return stopped_by_bot(job.play_as_needed(observer));
    };
    let dialect = output::dialect_of(output, path);
    let mut log = LogFile::create(path, &game.log_header(), dialect)?;
    let mut failed = None;
    let write = |rows: &mut Log| {
        // If the log's pipe was closed, the run goes on as long as it has `--output` files to
        // write.
        let is_fatal = |failure: &Error| !is_closed_pipe(failure) || output.files.is_empty();
        failed = log.write(rows.csv()).err().filter(is_fatal);
        if failed.is_none() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let played = job.play_logged(game, &Log::of_csv(dialect.delimiter()), write, observer);
    let closed = log.close(!job.is_finished());
    Ok(stopped_by_bot(played)?.or(failed).or(closed.err()))
}

/// Separates a bot's failure from other errors. A failed bot stops the run as a signal would, so
/// the finished games are kept.
fn stopped_by_bot(played: Result) -> Played {
    match played {
        Err(error @ Error::Bot { .. }) => Ok(Some(error)),
        other => other.map(|()| None),
    }
}

/// The wait before a checkpoint's first save. It doubles up to [`LONGEST_WAIT`], so a run that is
/// repeatedly killed soon after it starts still makes progress.
const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(3);

/// The file of `--checkpoint`: a CSV report that is saved as the run goes, and from which a run can
/// resume.
pub(super) struct Checkpoint<'a> {
    path: &'a Path,
    dialect: Dialect,
    /// The reports that the file held at the start, if any.
    pub saved: Option<SavedReports>,
    last_save: Instant,
    wait: Duration,
    is_failing: bool,
    _lock: Option<Lock>,
}

impl<'a> Checkpoint<'a> {
    /// Locks the file for this run, and reads it.
    pub fn claim(path: &'a Path, dialect: Dialect) -> Result<Checkpoint<'a>> {
        let _lock = Lock::on(path)?;
        let has_content = path.metadata().is_ok_and(|file| file.len() > 0);
        let saved = has_content.then(|| read_report(files::open(path)?)).transpose()?;
        for Report { setup, .. } in saved.iter().flat_map(|saved| &saved.reports) {
            let refused = |cause| Error::Failed(format!("{}: {cause}", path.display()));
            let mut names = setup.strategies.split(' ');
            names.try_for_each(|name| check_playable(&setup.game, name)).map_err(refused)?;
        }
        let (last_save, wait) = (Instant::now(), FIRST_WAIT);
        Ok(Checkpoint { path, dialect, saved, last_save, wait, is_failing: false, _lock })
    }

    /// Saves the `reports` if the wait is over. A failure only prints a warning, since the disk may
    /// have room again at the next save.
    fn save_if_due(&mut self, reports: &[Report]) {
        if self.last_save.elapsed() < self.wait {
            return;
        }
        let write = |file: &mut dyn Write| csv::write(reports, self.dialect, file);
        let saved = files::save(self.path, Attempts::One, &write);
        let saved = saved.map_err(|cause| write_failure(self.path, &cause));
        if let (Err(Error::Failed(sentence)), false) = (&saved, self.is_failing) {
            console::say(tr!("warning: {sentence}; the run goes on, and will try again"));
        }
        self.is_failing = saved.is_err();
        (self.last_save, self.wait) = (Instant::now(), LONGEST_WAIT.min(2 * self.wait));
    }
}

/// The destination of `--log`. A log always ends on a complete row.
struct LogFile<'a> {
    path: &'a Path,
    file: AtomicFile,
    /// The header, which is held back until the first rows are written.
    pending: Vec<u8>,
    /// The length of the file up to its last complete row.
    whole_bytes: u64,
    has_failed: bool,
}

impl<'a> LogFile<'a> {
    fn create(path: &'a Path, columns: &[String], dialect: Dialect) -> Result<LogFile<'a>> {
        let file = AtomicFile::create_log(path).map_err(|cause| write_failure(path, &cause))?;
        let pending = dialect.header(columns).into_bytes();
        Ok(LogFile { path, file, pending, whole_bytes: 0, has_failed: false })
    }

    fn write(&mut self, rows: &[u8]) -> Result {
        let header = std::mem::take(&mut self.pending);
        let writer = self.file.writer();
        if let Err(cause) = writer.write_all(&header).and_then(|()| writer.write_all(rows)) {
            self.has_failed = true;
            return Err(match self.file {
                AtomicFile::Stream(Stream::Stdout) => stdout_failure(cause),
                _ => write_failure(self.path, &cause),
            });
        }
        self.whole_bytes += (header.len() + rows.len()) as u64;
        Ok(())
    }

    /// Finishes the log. A log that `is_cut` short is kept too, but any older file at its path is
    /// then backed up first.
    fn close(self, is_cut: bool) -> Result {
        let LogFile { path, file, .. } = self;
        if self.has_failed || self.whole_bytes == 0 {
            file.abandon(self.whole_bytes);
            return Ok(());
        }
        let kept = file.finish_csv(path, !is_cut).map_err(|it| output::rescue_rows(path, it))?;
        kept.into_iter().for_each(console::say);
        Ok(())
    }
}

/// The command line as it was typed. `std::env::args` would not do, since under Python it starts
/// with the interpreter's arguments.
pub(super) static TYPED: OnceLock<Vec<OsString>> = OnceLock::new();

/// Saves the games of a stopped run, and prints the command that resumes it.
///
/// A checkpoint has been saved already. Without one, the games are saved beside the first
/// `--output` file.
fn keep_partial(reports: &[Report], span: Span, sample: &Sample, output: &Output) -> Result {
    let games = sample.unit().counted(span.games);
    console::say(tr!("Stopped after {games}; the report is partial."));
    let mut partial = None;
    if let (None, Some(file)) = (&output.checkpoint, output.files.first()) {
        let path = partial.insert(free_name_beside(file, "partial"));
        output::save_csv(path, reports, output::dialect_of(output, path))?;
    }
    // A comparison with `--until-decided` cannot be resumed.
    if reports[0].setup.has(SEQUENTIAL) {
        partial.inspect(|path| console::say(tr!("It is saved in {path}.", path = path.display())));
        return Ok(());
    }
    let Some(path) = partial.as_ref().or(output.checkpoint.as_ref()) else {
        console::say(translated("With --checkpoint FILE, a stopped run can be resumed."));
        return Ok(());
    };
    let mut added: Vec<OsString> = Vec::new();
    if sample.options.seed.is_none() {
        added.extend(["--seed".into(), seed_text(span.seed).into()]);
    }
    if partial.is_some() {
        let looks_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
        let folder = Path::new(if looks_like_a_flag { "." } else { "" });
        added.extend(["--checkpoint".into(), folder.join(path).into()]);
    }
    let caveat = if output.log.is_some() { translated(", without the log") } else { "" };
    console::say(tr!("It is saved in {path}. To go on{caveat}, run:", path = path.display()));
    let mut typed = TYPED.get().into_iter().flatten().cloned();
    let program = typed.next().unwrap_or_default();
    print_command(&program, &resuming(typed, added));
    Ok(())
}

/// Prints a command to paste into a shell. On Windows it is printed for both cmd and PowerShell,
/// which quote differently and cannot be told apart.
fn print_command(program: &OsStr, arguments: &[OsString]) {
    if !cfg!(windows) {
        return console::say(format!("  {}", Shell::Posix.command(program, arguments)));
    }
    console::say(translated("In cmd:"));
    console::say(format!("  {}", Shell::Cmd.command(program, arguments)));
    // Unlike cmd, PowerShell does not look for a program in the current folder.
    let whole_path = std::env::current_exe().map_or(program.into(), OsString::from);
    console::say(translated("In PowerShell:"));
    console::say(format!("  {}", Shell::PowerShell.command(&whole_path, arguments)));
}

/// The arguments that resume a run: those that the user `typed`, with the `added` flags. `--log` is
/// left out, since a log cannot be resumed and a new one would replace it.
fn resuming(mut typed: impl Iterator<Item = OsString>, added: Vec<OsString>) -> Vec<OsString> {
    let (mut arguments, mut after_flags) = (Vec::new(), Vec::new());
    while let Some(word) = typed.next() {
        let text = word.to_string_lossy();
        let (flag, attached) = text.split_once('=').unzip();
        match flag.unwrap_or(&*text) {
            "--" => after_flags = [word].into_iter().chain(&mut typed).collect(),
            flag @ ("--log" | "--precision" | "--confidence") => {
                let value = attached.map(OsString::from).or_else(|| typed.next());
                // A Windows batch file drops a percent sign, so percentages become fractions.
                let share = proportion(&value.unwrap_or_default().to_string_lossy());
                if let Some(share) = share.filter(|_| flag != "--log") {
                    arguments.extend([flag.into(), share.to_string().into()]);
                }
            }
            _ => arguments.push(word),
        }
    }
    [arguments, added, after_flags].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resumed(typed: &str) -> String {
        let added = vec!["--seed".into(), "1".into()];
        let arguments = resuming(typed.split(' ').map(OsString::from), added);
        arguments.join(OsStr::new(" ")).into_string().unwrap()
    }

    #[test]
    fn flags_are_added_before_the_end_of_flags() {
        assert_eq!(
            resumed("compare truco -o c.csv -- dealt thrifty"),
            "compare truco -o c.csv --seed 1 -- dealt thrifty"
        );
    }

    #[test]
    fn the_log_and_percent_signs_are_left_out() {
        assert_eq!(
            resumed("domino --log a --precision 0,1% --log=b --confidence=99% -o=c.csv"),
            "domino --precision 0.001 --confidence 0.99 -o=c.csv --seed 1"
        );
    }
}
