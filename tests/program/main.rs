//! Tests of the program, run as a user runs it.

mod advising;
mod advising_lines;
mod advising_reasons;
mod advising_well;
mod asking;
mod bad_input;
#[cfg(unix)]
mod bots;
mod checking;
mod checking_draws;
mod checking_figures;
mod checking_files;
mod checking_layouts;
mod checking_moves;
mod defaults;
mod documents;
#[cfg(unix)]
mod face_down;
mod files;
mod formats;
mod help;
mod keeping;
mod labels;
mod language;
mod large_reports;
mod logs;
#[cfg(unix)]
mod long_runs;
mod merging;
mod page;
mod partners;
mod reference;
mod reproducible;
mod reproducing;
mod reviewing;
mod sandbox;
#[cfg(unix)]
mod signals;
// Slurm runs only on Linux, and the script uses GNU's `timeout`.
#[cfg(target_os = "linux")]
mod slurm;
mod solving;
mod stepping;
#[cfg(target_os = "linux")]
mod stopping;
#[cfg(target_os = "linux")]
mod terminal;
mod wording;
mod workbook;
