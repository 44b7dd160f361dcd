//! Sends a result that is no report, and is never read back, to standard output and to files.

use std::io::Write;
use std::path::PathBuf;

use super::draft::{self, Chance};
use super::paths::identity;
use crate::cli::console;
use crate::cli::failure::{Outcome, stdout_failure, write_failure};
use crate::cli::stream::Stream;
use crate::error::require;
use crate::report::answer::Answer;
use crate::report::csv::Dialect;
use crate::request::flags::{AnswerFile, Format};

/// Before any work: checks that each file can be written, and is none of those that are `read`.
pub(in crate::cli) fn check(files: &[AnswerFile], read: &[PathBuf]) -> Outcome {
    for file in files {
        require!(
            read.iter().all(|path| identity(path) != identity(&file.path)),
            "{path} would be read and then overwritten; give --output a file of its own",
            path = file.path.display()
        );
        draft::check_writable(&file.path)?;
    }
    Ok(())
}

/// Writes every file that it can, and prints the answer even if one fails.
pub(in crate::cli) fn deliver(
    answer: &Answer,
    printed: Format,
    files: &[AnswerFile],
    dialect: Dialect,
) -> Outcome {
    let render = |format, writer: &mut dyn Write| match format {
        Format::Table => writer.write_all(answer.table.as_bytes()),
        Format::Csv => answer.write_csv(dialect, writer),
        Format::Json => answer.write_json(writer),
    };
    let mut failed = None;
    for AnswerFile { path, format } in files {
        if let Err(cause) = draft::save(path, Chance::Last, |file| render(*format, file))
            && let Some(earlier) = failed.replace(write_failure(path, &cause))
        {
            console::complain(&earlier);
        }
    }
    let printed = draft::buffered(&mut Stream::Stdout, |stream| render(printed, stream));
    failed.map_or(printed.map_err(stdout_failure), Err)
}
