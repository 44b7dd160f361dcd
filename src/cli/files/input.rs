//! Finds and opens the files that are read.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::Error;
use crate::error::failed;
use crate::questions::Input;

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

pub(in crate::cli) fn open(path: &Path) -> Result<Input, Error> {
    let name = path.display().to_string();
    match File::open(path).map_err(|cause| cause.kind()) {
        Ok(file) => Ok((name, Box::new(file))),
        Err(ErrorKind::NotFound | ErrorKind::InvalidFilename) => {
            Err(failed!("there is no file {name}"))
        }
        Err(kind) => Err(failed!("cannot read {name}: {kind}")),
    }
}
