//! A CSV replaces only a finished file of its own kind. Anything else is first put aside.

use std::fs::{
    File, {self},
};
use std::io::{
    BufRead, BufReader, Read, {self},
};
use std::path::Path;

use super::paths::free_name_beside;
use crate::language::tr;
use crate::report::csv::COLUMNS;
use crate::report::read::{
    column_name, {self},
};
use crate::report::span::Span;
use crate::{catalog, domino, truco};

/// Renames the file at `target`, to which `path` leads, and gives the sentence that says so.
pub(super) fn put_aside(path: &Path, target: &Path) -> io::Result<String> {
    let old = free_name_beside(if path.is_symlink() { target } else { path }, "old");
    fs::rename(target, &old)?;
    Ok(tr!(
        "The {path} that was there is kept as {old}.",
        path = path.display(),
        old = old.display()
    ))
}

/// Whether nothing of the `old` file is lost but a result that its command gives again. A column that
/// somebody has added is their own work.
pub(super) fn is_replaceable(old: &Path, new: &Path) -> bool {
    let (old_header, new_header) = (header(old), header(new));
    let own = [domino::log_columns(), truco::log_columns()].concat();
    let has = |header: &[String], name: &str| header.iter().any(|column| column == name);
    let is_log = |header: &[String]| {
        ["game_number", "hand_2", "moves", "ending", "winners"].iter().all(|name| has(header, name))
            && (has(header, "passes") || has(header, "vira"))
            && header.iter().all(|column| own.contains(column))
    };
    if is_log(&new_header) {
        return is_log(&old_header);
    }
    if !new_header.starts_with(&COLUMNS.map(String::from)) {
        return !old_header.is_empty() && new_header.starts_with(&old_header);
    }
    let is_known = |column: &String| new_header.contains(column) || is_fact(column, &own);
    old_header.iter().all(is_known)
        && unfinished(old).is_some_and(|parts| {
            let shard = |parts: &[Span]| parts.first()?.shard();
            parts.is_empty()
                || shard(&parts)
                    .is_some_and(|it| Some(it) == unfinished(new).and_then(|new| shard(&new)))
        })
}

fn is_fact(column: &String, of_logs: &[String]) -> bool {
    let of_matches = |game| catalog::all_facts(&crate::Setup::new(game, 4).rule("match"));
    of_logs.contains(column)
        || [domino::NAME, truco::NAME].iter().any(|game| of_matches(game).place(column).is_some())
}

/// The games of each run in a report that lacks some. `None` if it is no sound report.
fn unfinished(path: &Path) -> Option<Vec<Span>> {
    let saved = read::read(File::open(path).ok()?, catalog::layout).ok()?;
    Some(
        saved.reports.iter().filter_map(|report| report.span).filter(|it| !it.is_whole()).collect(),
    )
}

/// Empty if the first line cannot be read.
fn header(path: &Path) -> Vec<String> {
    const LONGEST: u64 = 1 << 16;
    let line = File::open(path)
        .ok()
        .and_then(|file| BufReader::new(file.take(LONGEST)).lines().next()?.ok());
    line.iter().flat_map(|line| line.split([',', ';'])).map(column_name).collect()
}
