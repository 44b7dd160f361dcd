//! The program's words. They become a question, and what the program is to do with its answer.

mod commands;
pub(crate) mod complaint;
mod everyday;
mod help;
mod output;
mod reading;
pub(crate) mod wording;

pub(crate) use commands::BenchFlags;
pub(crate) use output::{Output, OutputFile};
pub(crate) use reading::{Invocation, language, parse, spelled_out};
