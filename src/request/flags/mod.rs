//! The commands and their flags, as clap reads them. What they mean together is checked later.

mod commands;
pub(crate) mod complaint;
mod help;
mod output_file;
mod questions;
mod reading;
mod shared;
mod table;
pub(crate) mod values;

pub(crate) use commands::{Command, CompareFlags, DominoFlags, MergeFlags, TrucoFlags};
pub(crate) use output_file::Form;
pub(crate) use questions::{AdviseFlags, CheckFlags, PositionFlags, SolveFlags};
pub(crate) use reading::{language, parse};
pub(crate) use shared::{BotFlags, GameFlags, RunFlags};
pub(crate) use table::{DominoTable, TrucoTable};
#[cfg(feature = "cli")]
pub(crate) use {
    commands::{BenchFlags, Cli},
    output_file::{AnswerFile, Format},
    questions::AnswerFlags,
    shared::OutputFlags,
};
