//! The flags of the commands that answer a question, rather than report on a run.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::output_file::{AnswerFile, Format};
use super::shared::BotFlags;
use super::table::{DominoTable, TrucoTable};
use super::{help, values};
use crate::game::matches::Score;
use crate::report::Confidence;
use crate::report::csv::Dialect;
use crate::{Engine, Seat, domino};

#[derive(Debug, Subcommand)]
pub(crate) enum AdviseFlags {
    /// Which tile to lay
    #[command(after_help = help::ADVISE, allow_negative_numbers = true)]
    Domino {
        /// Your tiles, as in "6/6 6/5 4/0"; those that you have laid may be left in
        #[arg(long, value_name = "TILES", help_heading = "Position")]
        hand: domino::Hand,
        #[command(flatten)]
        position: PositionFlags,
        /// Who plays on from there, by seat
        #[arg(long, value_name = "A[,B…]", value_delimiter = ',', default_value = "doubles")]
        strategy: Vec<String>,
        #[command(flatten)]
        bots: BotFlags,
        #[command(flatten)]
        table: DominoTable,
        #[command(flatten)]
        output: AnswerFlags,
    },
    /// Which card to play, and whether to accept, raise or concede
    #[command(after_help = help::ADVISE, allow_negative_numbers = true)]
    Truco {
        /// Your cards, as in "4p 7c Ae"; those that you have played may be left in
        #[arg(long, value_name = "CARDS", help_heading = "Position")]
        hand: String,
        /// In pairs at the brink, your partner's cards
        #[arg(long, value_name = "CARDS", help_heading = "Position")]
        partner: Option<String>,
        #[command(flatten)]
        position: PositionFlags,
        /// Who plays on from there, by seat
        #[arg(long, value_name = "A[,B…]", value_delimiter = ',', default_value = "thrifty")]
        strategy: Vec<String>,
        #[command(flatten)]
        bots: BotFlags,
        #[command(flatten)]
        table: TrucoTable,
        #[command(flatten)]
        output: AnswerFlags,
    },
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Position")]
pub(crate) struct PositionFlags {
    /// All that has happened, in order: tiles, pass and draw; or cards, raise and accept
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    pub moves: String,
    /// Your place, where 1 opens or leads. Only the decision at the brink needs it [default: 1]
    #[arg(long, value_name = "N", value_parser = values::seat)]
    pub seat: Option<Seat>,
    /// The score of the match, your side first
    #[arg(long, value_name = "5x3", value_parser = values::score)]
    pub score: Option<Score>,
    /// Deals for each option [default: 100k, or 300 for a bot that thinks]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    pub games: Option<u64>,
    /// The same seed gives the same answer, on any computer [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    pub seed: Option<u64>,
    /// auto, scalar, or an instruction set. It never changes the answer
    #[arg(long, value_name = "NAME", default_value = "auto")]
    pub engine: Engine,
}

#[derive(Debug, Subcommand)]
pub(crate) enum SolveFlags {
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

#[derive(Debug, Subcommand)]
pub(crate) enum CheckFlags {
    /// Check a log of domino. The table's size comes from the file
    #[command(after_help = help::CHECK, allow_negative_numbers = true)]
    Domino {
        #[command(flatten)]
        logs: LogFlags,
        #[command(flatten)]
        table: DominoTable,
    },
    /// Check a log of truco. The table's size comes from the file
    #[command(after_help = help::CHECK, allow_negative_numbers = true)]
    Truco {
        #[command(flatten)]
        logs: LogFlags,
        #[command(flatten)]
        table: TrucoTable,
    },
}

#[derive(Debug, Args)]
pub(crate) struct LogFlags {
    /// CSV in the columns of --log, of which only hand_1 is required; '-' is standard input
    #[arg(value_name = "LOG", required = true)]
    pub logs: Vec<PathBuf>,
    /// How sure a finding must be: at 99%, at most 1 fair log in 100 has one [default: 95%]
    #[arg(long, value_name = "C", value_parser = values::confidence)]
    pub confidence: Option<Confidence>,
    #[command(flatten)]
    pub output: AnswerFlags,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct AnswerFlags {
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
}

impl AdviseFlags {
    pub fn output(&self) -> &AnswerFlags {
        let (AdviseFlags::Domino { output, .. } | AdviseFlags::Truco { output, .. }) = self;
        output
    }

    pub fn bots(&self) -> &BotFlags {
        let (AdviseFlags::Domino { bots, .. } | AdviseFlags::Truco { bots, .. }) = self;
        bots
    }
}

impl CheckFlags {
    pub fn logs(&self) -> &LogFlags {
        let (CheckFlags::Domino { logs, .. } | CheckFlags::Truco { logs, .. }) = self;
        logs
    }
}
