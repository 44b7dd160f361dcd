//! Every question, and the one way to its answer.

use std::path::PathBuf;

use super::advise::{Advise, AdviseTruco};
use super::answer::Answer;
use super::check::Check;
use super::compare::Compare;
use super::domino_table::DominoTable;
use super::edge::Edge;
use super::fields::Fields;
use super::merge::Merge;
use super::review::{Review, ReviewTruco};
use super::simulate::{Simulate, SimulateTruco};
use super::solve::Solve;
use super::truco_table::TrucoTable;
use crate::Error;
use crate::error::invalid;

#[derive(Debug)]
pub(crate) enum Question {
    Domino(Simulate<DominoTable>),
    Truco(SimulateTruco),
    CompareDomino(Compare<DominoTable>),
    CompareTruco(Compare<TrucoTable>),
    AdviseDomino(Advise<DominoTable>),
    AdviseTruco(AdviseTruco),
    ReviewDomino(Review<DominoTable>),
    ReviewTruco(ReviewTruco),
    Solve(Solve),
    CheckDomino(Check<DominoTable>),
    CheckTruco(Check<TrucoTable>),
    Merge(Merge),
}

impl Question {
    /// `command` is in the program's words, such as "advise truco".
    pub fn of_fields(command: &str, fields: &Fields) -> Result<Question, Error> {
        match command {
            "domino" => fields.read().map(Question::Domino),
            "truco" => fields.read().map(Question::Truco),
            "compare domino" => fields.read().map(Question::CompareDomino),
            "compare truco" => fields.read().map(Question::CompareTruco),
            "advise domino" => fields.read().map(Question::AdviseDomino),
            "advise truco" => fields.read().map(Question::AdviseTruco),
            "review domino" => fields.read().map(Question::ReviewDomino),
            "review truco" => fields.read().map(Question::ReviewTruco),
            "solve truco" => fields.read().map(Question::Solve),
            "check domino" => fields.read().map(Question::CheckDomino),
            "check truco" => fields.read().map(Question::CheckTruco),
            "merge" => fields.read().map(Question::Merge),
            _ => Err(invalid!("there is no command '{command}'")),
        }
    }

    pub fn answer<E: Edge>(&self, edge: &mut E) -> Result<Answer, E::Failure> {
        Ok(match self {
            Question::Domino(question) => question.answer(edge)?,
            Question::Truco(question) => question.answer(edge)?,
            Question::CompareDomino(question) => Answer::Reports(question.answer(edge)?),
            Question::CompareTruco(question) => Answer::Reports(question.answer(edge)?),
            Question::AdviseDomino(question) => Answer::Advice(question.answer(edge)?),
            Question::AdviseTruco(question) => Answer::Advice(question.answer(edge)?),
            Question::ReviewDomino(question) => Answer::Review(question.answer(edge)?),
            Question::ReviewTruco(question) => Answer::Review(question.answer(edge)?),
            Question::Solve(question) => Answer::Solution(question.answer(edge)?),
            Question::CheckDomino(question) => Answer::Findings(question.answer(edge)?),
            Question::CheckTruco(question) => Answer::Findings(question.answer(edge)?),
            Question::Merge(question) => Answer::Reports(question.answer(edge)?),
        })
    }

    /// The files that it reads, if it is a question about files.
    pub fn files(&mut self) -> Option<&mut Vec<PathBuf>> {
        match self {
            Question::CheckDomino(question) => Some(&mut question.logs),
            Question::CheckTruco(question) => Some(&mut question.logs),
            Question::ReviewDomino(question) => Some(&mut question.logs),
            Question::ReviewTruco(question) => Some(&mut question.review.logs),
            Question::Merge(question) => Some(&mut question.reports),
            _ => None,
        }
    }

    pub fn starts_programs(&self) -> bool {
        let bots = match self {
            Question::Domino(question) => &question.run.bots,
            Question::Truco(question) => &question.simulate.run.bots,
            Question::CompareDomino(question) => &question.run.bots,
            Question::CompareTruco(question) => &question.run.bots,
            Question::AdviseDomino(question) => &question.effort.bots,
            Question::AdviseTruco(question) => &question.advise.effort.bots,
            Question::ReviewDomino(question) => &question.effort.bots,
            Question::ReviewTruco(question) => &question.review.effort.bots,
            _ => return false,
        };
        !bots.bot.is_empty()
    }
}
