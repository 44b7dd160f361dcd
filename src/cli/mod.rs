//! The `simstats` program. Only this part prints, touches files, hears signals or exits.

mod ask;
mod bench;
mod console;
mod failure;
mod files;
mod interrupt;
mod locale;
mod program;
mod progress;
mod sample;
mod spread;
mod stream;

pub use bench::Workload;
pub use files::output::save_rendered;
pub use program::{main, run};
