//! The `simstats` program. Only this part prints, touches files, hears signals or exits.

mod bench;
mod commands;
mod console;
mod failure;
mod files;
mod interrupt;
mod program;
mod sample;
mod stream;

pub use bench::Workload;
pub use program::{main, run};
