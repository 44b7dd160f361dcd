//! `simstats solve`.

use crate::cli::failure::Outcome;
use crate::cli::files::answer;
use crate::cli::flags::SolveFlags;
use crate::cli::tables;
use crate::runner::Crew;
use crate::truco::solve::{Question, solve};

pub(in crate::cli) fn run(flags: &SolveFlags) -> Outcome {
    let SolveFlags::Truco { table, score, seat, hand, output } = flags;
    answer::check(&output.output, &[])?;
    let mut rules = tables::one_truco_table(table, *score)?;
    rules.is_match |= score.is_some();
    let cards = hand.as_deref().map(|text| tables::cards(table, "hand", text)).transpose()?;
    let question = Question { rules, seat: *seat, hand: cards };
    let solution = solve(&question, &Crew::new(output.threads)?)?;
    tables::doubt_about_suits(table, hand).into_iter().for_each(|note| output.note(note));
    answer::deliver(&solution, output.format, &output.output, output.dialect())
}
