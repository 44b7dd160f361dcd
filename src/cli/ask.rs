//! Puts a question, and delivers its answer.

use std::io::{
    Write, {self},
};
use std::path::Path;

use super::failure::{Outcome, is_closed_pipe};
use super::files::checkpoint::Checkpoint;
use super::files::paths::free_name_beside;
use super::files::{input, output};
use super::locale::Languages;
use super::progress::Followed;
use super::sample::Sampling;
use super::{console, interrupt, progress};
use crate::error::require;
use crate::flags::{Output, OutputFile};
use crate::language::{Wording, tr};
use crate::questions::{Answer, Bots, Edge, Form, Input, Question, Rows, Sample};
use crate::report::csv::Dialect;
use crate::{Error, Report, Setup, Watch};

/// The exit status of a check that has a finding.
const FOUND: u8 = 3;

struct Program<'a> {
    output: &'a Output,
    bots: Bots,
    /// Once it has been claimed, and until the run takes it.
    checkpoint: Option<Checkpoint<'a>>,
    watch: Watch,
    /// What went wrong with the checkpoint or the log once all the games were played.
    at_the_end: Outcome,
}

pub(super) fn ask(mut question: Question, output: &Output, languages: Languages) -> Outcome<u8> {
    let mut read = Vec::new();
    if let Some(files) = question.files() {
        *files = files.iter().flat_map(|path| input::expanded(path)).collect();
        read.clone_from(files);
    }
    require!(
        !output.prints_log() || output.printed.is_none(),
        "--log - takes the place of the report, so it cannot be used with --format"
    );
    output::check(output, &read)?;
    if question.starts_programs() {
        // Ending at once would leave the bots running.
        interrupt::defer();
    }
    let watch = interrupt::watch();
    watch.expect_steps(read.iter().flat_map(|path| path.metadata()).map(|file| file.len()).sum());
    let mut program = Program {
        output,
        bots: Bots::default(),
        checkpoint: None,
        watch: watch.clone(),
        at_the_end: Ok(()),
    };
    let answer = progress::shown(&watch, output.quiet, || question.answer(&mut program))?;
    if let Answer::Findings(findings) = &answer
        && output.printed.is_some_and(|form| form != Form::Table)
    {
        findings.notes.iter().for_each(|note| console::note(output.quiet, note));
    }
    let counts = if let Answer::Reports(reports) = &answer { &reports[..] } else { &[] };
    let write = |form, dialect, writer: &mut dyn Write| {
        let language = match form {
            Form::Table if counts.is_empty() => languages.work,
            Form::Table => languages.printed,
            _ => languages.files,
        };
        Wording::in_language(language).apply(|| answer.write(form, dialect, writer))
    };
    match &answer {
        Answer::Facts { .. } => {
            require!(
                output.files.is_empty() && output.printed.is_none_or(|form| form == Form::Table),
                "--where help is a list for people; leave --format and --output out"
            );
        }
        Answer::Review(review) if review.unreviewed > 0 => {
            review.shortfall().into_iter().for_each(console::say);
            return keep_partial(output, write).and(Err(Error::Stopped));
        }
        _ => {}
    }
    let delivered = output::deliver(output, counts, write);
    let has_findings = matches!(&answer, Answer::Findings(findings) if !findings.is_empty());
    match console::both(program.at_the_end, delivered) {
        Err(error) if !is_closed_pipe(&error) => Err(error),
        _ => Ok(if has_findings { FOUND } else { 0 }),
    }
}

/// The files of `--output` stay as they were, and the rows of a stopped review go beside the first.
fn keep_partial(
    output: &Output,
    write: impl Fn(Form, Dialect, &mut dyn Write) -> io::Result<()>,
) -> Outcome {
    let beside = |file: &OutputFile| OutputFile {
        path: free_name_beside(&file.path, "partial"),
        form: Form::Csv,
    };
    let output = Output {
        files: output.files.first().map(beside).into_iter().collect(),
        log: None,
        checkpoint: None,
        ..*output
    };
    output::deliver(&output, &[], write)?;
    for file in &output.files {
        console::say(tr!("It is saved in {path}.", path = file.path.display()));
    }
    Ok(())
}

impl<'a> Program<'a> {
    fn claimed(&mut self) -> Outcome<&mut Option<Checkpoint<'a>>> {
        if let Some(path) = self.output.checkpoint.as_ref().filter(|_| self.checkpoint.is_none()) {
            self.checkpoint = Some(Checkpoint::claim(path, output::dialect_of(self.output, path))?);
        }
        Ok(&mut self.checkpoint)
    }
}

impl Edge for Program<'_> {
    type Failure = Error;

    fn bots(&mut self) -> &mut Bots {
        &mut self.bots
    }

    fn watch(&self) -> Watch {
        self.watch.clone()
    }

    fn rows(&self) -> Option<Rows> {
        self.output.log.as_ref().map(|_| Rows::Log)
    }

    fn note(&mut self, sentence: String) {
        console::note(self.output.quiet, sentence);
    }

    fn resumed(&mut self) -> Outcome<Option<Setup>> {
        let saved = self.claimed()?.as_ref().and_then(|checkpoint| checkpoint.saved.as_ref());
        Ok(saved.map(|saved| saved.reports[0].setup.clone()))
    }

    fn expect_partial_answer(&mut self) {
        interrupt::defer();
    }

    fn open(&mut self, path: &Path) -> Result<Input, Error> {
        if path == Path::new("-") {
            return Ok((tr!("standard input"), Box::new(io::stdin())));
        }
        let (name, bytes) = input::open(path)?;
        Ok((name, Box::new(Followed { bytes, watch: self.watch.clone() })))
    }

    fn play(&mut self, sample: &Sample) -> Outcome<Vec<Report>> {
        for path in self.output.checkpoint.iter().chain(&self.output.log) {
            if Form::of(path).is_some_and(|form| form != Form::Csv) {
                self.note(tr!("Note: {name} gets CSV, whatever its name; other programs open it only as .csv.", name = path.display()));
            }
        }
        let reports;
        (reports, self.at_the_end) =
            Sampling { sample, output: self.output }.run(self.claimed()?.take())?;
        Ok(reports)
    }
}
