//! The `simstats` program. Only this part prints, touches files, hears signals or exits.

mod bench;
mod commands;
mod console;
mod failure;
mod files;
mod flags;
mod interrupt;
mod program;
mod reproduce;
mod sample;
mod shell;
mod stream;
mod sweep;
mod tables;

pub use bench::Workload;
pub use program::main;
