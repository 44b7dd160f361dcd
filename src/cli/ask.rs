//! Puts a question, and delivers its answer.

use std::path::Path;

use super::failure::{Failure, Outcome};
use super::files::{input, output};
use super::languages::Languages;
use super::progress::Followed;
use super::sample::Sampling;
use super::{console, interrupt, progress};
use crate::error::{Complaint, require};
use crate::flags::Output;
use crate::language::{Wording, tr};
use crate::questions::{Answer, Bots, Edge, Form, Input, Question, Rows, Sample};
use crate::{Report, Watch};

struct Program<'a> {
    output: &'a Output,
    bots: Bots,
    watch: Watch,
    /// What went wrong with the checkpoint or the log once all the games were played.
    at_the_end: Outcome,
}

pub(super) fn ask(mut question: Question, output: &Output, languages: Languages) -> Outcome {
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
    let mut program =
        Program { output, bots: Bots::default(), watch: watch.clone(), at_the_end: Ok(()) };
    let answer = progress::shown(&watch, output.quiet, || question.answer(&mut program))?;
    if let Answer::Findings(findings) = &answer
        && output.printed.is_some_and(|form| form != Form::Table)
    {
        findings.notes.iter().for_each(|note| console::note(output.quiet, note));
    }
    let counts = if let Answer::Reports(reports) = &answer { &reports[..] } else { &[] };
    let delivered = output::deliver(output, counts, |form, writer| {
        let language = match form {
            Form::Table if counts.is_empty() => languages.work,
            Form::Table => languages.printed,
            _ => languages.files,
        };
        Wording::in_language(language).apply(|| answer.write(form, output.dialect, writer))
    });
    match (&answer, console::both(program.at_the_end, delivered)) {
        (Answer::Findings(findings), Ok(()) | Err(Failure::ClosedPipe)) if !findings.is_empty() => {
            Err(Failure::Found)
        }
        (_, outcome) => outcome,
    }
}

impl Edge for Program<'_> {
    type Failure = Failure;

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

    fn open(&mut self, path: &Path) -> Result<Input, Complaint> {
        if path == Path::new("-") {
            return Ok((tr!("standard input"), Box::new(std::io::stdin())));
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
        (reports, self.at_the_end) = Sampling { sample, output: self.output }.run()?;
        Ok(reports)
    }
}
