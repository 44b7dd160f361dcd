//! Tests of the program, run as a user runs it.

mod bad_input;
mod documents;
#[cfg(unix)]
mod files;
mod formats;
mod logs;
#[cfg(unix)]
mod long_runs;
mod merging;
mod reference;
mod reproducible;
mod reproducing;
mod sandbox;
#[cfg(unix)]
mod signals;
