//! The flags of the commands that answer a question, rather than report on a run.

use clap::{Args, Subcommand};

use super::output_file::{AnswerFile, Format};
use super::table::TrucoTable;
use super::{help, values};
use crate::Seat;
use crate::cli::console;
use crate::game::matches::Score;
use crate::report::csv::Dialect;

#[derive(Debug, Subcommand)]
pub(in crate::cli) enum SolveFlags {
    /// Perfect play for two: one hand, a score at the brink, or with --match alone all of them
    #[command(after_help = help::SOLVE, allow_negative_numbers = true)]
    Truco {
        /// A score with a side at the brink, yours first
        #[arg(long, value_name = "11x8", value_parser = values::score)]
        score: Option<Score>,
        /// 1 if you lead, 2 if you play last [default: 1]
        #[arg(long, value_name = "N", value_parser = values::seat)]
        seat: Option<Seat>,
        /// Your three cards, as in "4p 7c Ae". Paulista needs --vira with them
        #[arg(long, value_name = "CARDS")]
        hand: Option<String>,
        #[command(flatten)]
        table: TrucoTable,
        #[command(flatten)]
        output: AnswerFlags,
    },
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub(in crate::cli) struct AnswerFlags {
    /// What standard output gets
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    pub format: Format,
    /// Also write a .csv or .json file; may be repeated
    #[arg(short, long, value_name = "FILE", value_parser = AnswerFile::parser())]
    pub output: Vec<AnswerFile>,
    /// Write CSV for Brazilian and most European spreadsheets: 0,25 and ; between fields
    #[arg(long)]
    pub decimal_comma: bool,
    /// How many threads work. It never changes the answer [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    pub threads: Option<usize>,
    /// Show no notes
    #[arg(short, long)]
    pub quiet: bool,
}

impl AnswerFlags {
    pub fn dialect(&self) -> Dialect {
        if self.decimal_comma { Dialect::DecimalComma } else { Dialect::Plain }
    }

    pub fn note(&self, note: impl AsRef<str>) {
        if !self.quiet {
            console::say(note);
        }
    }
}
