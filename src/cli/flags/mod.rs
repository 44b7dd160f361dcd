//! The commands and their flags, as clap reads them. What they mean together is checked later.

mod commands;
pub(super) mod complaint;
mod help;
mod output_file;
mod questions;
mod shared;
mod table;
pub(super) mod values;

pub(super) use commands::{
    BenchFlags, Cli, Command, CompareFlags, DominoFlags, MergeFlags, TrucoFlags,
};
pub(super) use output_file::{AnswerFile, Form, Format};
pub(super) use questions::{AdviseFlags, CheckFlags, LogFlags, PositionFlags, SolveFlags};
pub(super) use shared::{GameFlags, OutputFlags, RunFlags};
pub(super) use table::{DominoTable, TrucoTable};
