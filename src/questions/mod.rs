//! The typed question of each command, and its typed answer. The program, Python and the web page
//! each make a [`Question`], and call [`Question::answer`].
//!
//! A question's fields are declared once. clap reads them from flags and from keywords, with
//! their comments as the help. What they mean together is checked when it is answered.

mod advise;
mod answer;
mod bots;
mod check;
mod compare;
mod domino_table;
mod edge;
mod effort;
mod facts;
mod fields;
mod forms;
mod merge;
#[cfg(feature = "cli")]
mod process;
mod question;
mod replay;
mod reproduce;
mod review;
mod run;
mod shell;
mod simulate;
mod solve;
pub(crate) mod start;
mod sweep;
#[cfg_attr(not(feature = "cli"), path = "no_system.rs")]
mod system;
mod table;
mod truco_table;
pub(crate) mod values;

pub(crate) use advise::{Advise, AdviseTruco};
pub(crate) use answer::Answer;
pub(crate) use bots::Bots;
pub(crate) use check::Check;
pub(crate) use compare::Compare;
pub(crate) use domino_table::DominoTable;
pub(crate) use edge::{Edge, Input, Rows, Sample};
pub(crate) use effort::Work;
pub(crate) use fields::Fields;
pub(crate) use forms::{Form, write_reports};
pub(crate) use merge::{Merge, read_report};
pub(crate) use question::Question;
pub(crate) use review::{Review, ReviewTruco};
pub(crate) use run::fresh_seed;
pub(crate) use shell::Shell;
pub(crate) use simulate::{Simulate, SimulateTruco};
pub(crate) use solve::Solve;
pub(crate) use truco_table::TrucoTable;
