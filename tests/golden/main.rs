//! What users of a release rely on: its manual's examples, its seeds' games and its saved files.
//!
//! These tests stand for programs and files that people have. A change that fails one either gets
//! its upgrade step in CHANGELOG.md, or is wrong. README.md beside this file lists the data.

mod api;
mod commands;
mod examples;
#[allow(dead_code, reason = "the program's tests use the rest")]
#[path = "../program/sandbox.rs"]
mod sandbox;
mod saved;

type Outcome = Result<(), Box<dyn std::error::Error>>;

/// The CRC-32 of a text's lines. A report's intervals are left out, since they may be corrected.
fn digest(text: &str) -> String {
    let is_report = text.starts_with("game,");
    let lines = text.lines().map(|line| if is_report { counts(line, ',') } else { line.into() });
    format!("{:08x}", crc32fast::hash(Vec::from_iter(lines).join("\n").as_bytes()))
}

/// A report's line without `ci_low` and `ci_high`.
fn counts(line: &str, delimiter: char) -> String {
    let mut cells = Vec::from_iter(line.split(delimiter));
    cells.drain(10..12);
    cells.join(",")
}
