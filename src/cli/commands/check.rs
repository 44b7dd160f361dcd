//! `simstats check`.

use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::{answer, input};
use crate::cli::flags::{CheckFlags, LogFlags};
use crate::cli::tables;
use crate::game::check::{Checker, Referee, Stop};

pub(in crate::cli) fn run(flags: &CheckFlags) -> Outcome {
    match flags {
        CheckFlags::Domino { table, logs } => check(tables::domino_referee(table)?, logs),
        CheckFlags::Truco { table, logs } => check(tables::truco_referee(table)?, logs),
    }
}

fn check(referee: impl Referee, flags: &LogFlags) -> Outcome {
    let paths: Vec<PathBuf> = flags.logs.iter().flat_map(|path| input::expanded(path)).collect();
    let output = &flags.output;
    answer::check(&output.output, &paths)?;
    let mut checker = Checker::new(referee);
    for path in &paths {
        let is_stdin = path == Path::new("-");
        let shown = if is_stdin { Path::new("standard input") } else { path };
        let name =
            (paths.len() > 1).then(|| shown.to_string_lossy().replace(char::is_control, "?"));
        let read = match is_stdin {
            true => checker.read(input::as_text(std::io::stdin()), name.as_deref()),
            false => checker.read(input::open_text(path)?, name.as_deref()),
        };
        read.map_err(|stop| match stop {
            Stop::Unreadable(flaw) => input::flawed(shown, &flaw),
            Stop::Refused(error) => error.into(),
        })?;
    }
    let (verdict, has_finding) = checker.finish(flags.confidence.unwrap_or_default());
    match answer::deliver(&verdict, output.format, &output.output, output.dialect()) {
        Ok(()) | Err(Failure::ClosedPipe) if has_finding => Err(Failure::Found),
        delivered => delivered,
    }
}
