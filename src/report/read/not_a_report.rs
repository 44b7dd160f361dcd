//! Tells what a file is that is no CSV report, and what to do with it.

use super::file_error::FileError;
use crate::language::{tr, translated};

const SAVE_AS_CSV: &str = "save its sheet Rows as CSV, or use the run's .csv";
const USE_CSV: &str =
    "only CSV reports are read back, so use the run's .csv, or make one with -o FILE.csv";

pub(crate) fn is_workbook(start: &str) -> bool {
    start.starts_with("PK\u{3}\u{4}") || start.starts_with("ÐÏ\u{11}à")
}

/// `start` is the beginning of the file, as text.
pub(super) fn identify(start: &str) -> FileError {
    let text = start.trim_start().to_lowercase();
    let header = text.lines().next().unwrap_or_default();
    let (what, advice) = if is_workbook(start) {
        ("a workbook", SAVE_AS_CSV)
    } else if text.starts_with(['{', '[']) {
        ("JSON", USE_CSV)
    } else if text.starts_with("<!doctype html") || text.starts_with("<html") {
        ("a web page", USE_CSV)
    } else if header.contains("game_number") {
        ("a log of games", "play them again with -o FILE.csv for their report")
    } else if header.contains("games_per_second") {
        ("the result of a benchmark", "a report comes from a run with -o FILE.csv")
    } else if ["% interval", "exact fraction", "intervalo de ", "fração exata"]
        .iter()
        .any(|words| text.contains(words))
    {
        ("a printed table, whose figures are rounded", USE_CSV)
    } else {
        let cause =
            tr!("this is no simstats CSV report: it has no header with metric, count and trials");
        return FileError { line: 1, cause };
    };
    let (what, advice) = (translated(what), translated(advice));
    FileError::of_file(tr!("is {what}, not a CSV report; {advice}"))
}
