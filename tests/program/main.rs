//! Tests of the program, run as a user runs it.

mod bad_input;
mod documents;
mod formats;
mod logs;
#[cfg(unix)]
mod long_runs;
mod merging;
mod reference;
mod reproducible;
mod sandbox;
