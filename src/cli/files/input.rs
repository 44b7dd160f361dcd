//! Finds and opens the files that are read.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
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
    let mut bytes = Vec::new();
    let read = open(path)?.take(SIZE_LIMIT + 1).read_to_end(&mut bytes);
    read.map_err(|cause| unreadable(path, &cause))?;
    read::read(bytes, catalog::layout).map_err(|flaw| flawed(path, &flaw))
}

/// The file as UTF-8, from any encoding that has a byte order mark.
pub(in crate::cli) fn open_text(path: &Path) -> Outcome<impl Read + use<>> {
    Ok(as_text(open(path)?))
}

pub(in crate::cli) fn as_text<R: Read>(bytes: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub(in crate::cli) fn flawed(path: &Path, flaw: &Flaw) -> Failure {
    Failure::Failed(flaw.sentence(path.display()))
}

fn open(path: &Path) -> Outcome<File> {
    File::open(path).map_err(|cause| unreadable(path, &cause))
}

fn unreadable(path: &Path, cause: &io::Error) -> Failure {
    let name = path.display();
    Failure::Failed(match cause.kind() {
        ErrorKind::NotFound | ErrorKind::InvalidFilename => format!("there is no file {name}"),
        kind => format!("cannot read {name}: {kind}"),
    })
}
