//! Finds and reads saved reports.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::catalog;
use crate::cli::failure::{Failure, Outcome};
use crate::report::read::{self, Flaw, SIZE_LIMIT, Saved};

/// The files that `*` and `?` stand for, since no Windows shell expands them. The name of a file
/// that exists, or a pattern that matches nothing, stays as it is.
pub(in crate::cli) fn expanded(path: &Path) -> Vec<PathBuf> {
    let Some(text) = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists())
    else {
        return vec![path.into()];
    };
    let literal = |letter: char| match letter {
        '[' | ']' => Pattern::escape(&letter.to_string()),
        _ => letter.into(),
    };
    let pattern: String = text.chars().map(literal).collect();
    let options = MatchOptions { case_sensitive: !cfg!(windows), ..MatchOptions::new() };
    let found: Vec<PathBuf> =
        glob::glob_with(&pattern, options).into_iter().flatten().flatten().collect();
    if found.is_empty() { vec![path.into()] } else { found }
}

pub(in crate::cli) fn read_report(path: &Path) -> Outcome<Saved> {
    let (name, mut bytes) = (path.display(), Vec::new());
    let failed = |cause: io::Error| match cause.kind() {
        ErrorKind::NotFound | ErrorKind::InvalidFilename => {
            Failure::Failed(format!("there is no file {name}"))
        }
        kind => Failure::Failed(format!("cannot read {name}: {kind}")),
    };
    File::open(path)
        .and_then(|file| file.take(SIZE_LIMIT + 1).read_to_end(&mut bytes))
        .map_err(failed)?;
    read::read(bytes, catalog::layout).map_err(|Flaw { line, cause }| match line {
        Flaw::WHOLE_FILE => Failure::Failed(format!("{name} {cause}")),
        _ => Failure::Failed(format!("{name}, line {line}: {cause}")),
    })
}
