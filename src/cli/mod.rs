//! The `simstats` program. Only this part prints, touches files, hears signals or exits.

mod ask;
mod bench;
mod console;
mod failure;
mod files;
mod interrupt;
mod languages;
mod program;
mod progress;
mod sample;
mod stream;

pub use bench::Workload;
pub use program::{main, run};
