//! From the flags of `advise`, `solve` and `check` to their answers.

use std::collections::HashSet;
use std::io::Read;

use super::bots::Bots;
use super::flags::{AdviseFlags, CheckFlags, PositionFlags, SolveFlags, TrucoTable};
use super::{plan, tables};
use crate::advice::Effort;
use crate::check::{Checker, Referee, Stop};
use crate::language::tr;
use crate::report::Confidence;
use crate::report::answer::Answer;
use crate::report::read::as_text;
use crate::runner::Threads;
use crate::truco::analysis::solve;
use crate::{Error, Watch, domino, truco};

/// A file's name, and its bytes.
pub(crate) type Input = (String, Box<dyn Read + Send>);

pub(crate) fn advise(flags: &AdviseFlags, bots: &Bots, watch: &Watch) -> Result<Answer, Error> {
    let (AdviseFlags::Domino { position, .. } | AdviseFlags::Truco { position, .. }) = flags;
    let (PositionFlags { games, seed, engine, .. }, threads) =
        (position, &Threads::new(flags.output().threads)?.watched(watch));
    let effort = Effort {
        deals: *games,
        seed: seed.unwrap_or_else(plan::fresh_seed),
        engine: *engine,
        threads,
    };
    advise_with(flags, bots, &effort)
}

pub(crate) fn advise_with(
    flags: &AdviseFlags,
    bots: &Bots,
    effort: &Effort,
) -> Result<Answer, Error> {
    let (AdviseFlags::Domino { strategy, .. } | AdviseFlags::Truco { strategy, .. }) = flags;
    let advice = match question(flags)? {
        Question::Domino(question) => domino::analysis::advice::advise(
            &question,
            &bots.players(strategy, domino::Player::new)?,
            effort,
        ),
        Question::Truco(question) => truco::analysis::advice::advise(
            &question,
            &bots.players(strategy, truco::Player::new)?,
            effort,
        ),
    }?;
    Ok(answer(&advice.document(), advice.records()))
}

fn answer(
    document: &crate::document::Document,
    records: crate::report::records::Records,
) -> Answer {
    let mut answer = Answer::new(&[], &records.columns, records.rows);
    answer.table = document.to_string();
    answer.further = records.further;
    answer
}

pub(super) enum Question {
    Domino(domino::analysis::advice::Account),
    Truco(truco::analysis::advice::Account),
}

pub(super) fn question(flags: &AdviseFlags) -> Result<Question, Error> {
    Ok(match flags {
        AdviseFlags::Domino { hand, position, table, .. } => {
            Question::Domino(domino::analysis::advice::Account {
                rules: tables::one_domino_table(table, position.score)?,
                hand: *hand,
                moves: position.moves.clone(),
                seat: position.seat,
            })
        }
        AdviseFlags::Truco { hand, partner, position, table, .. } => {
            Question::Truco(truco::analysis::advice::Account {
                rules: tables::one_truco_table(table, position.score)?,
                hand: tables::cards(table, "hand", hand)?,
                partner: cards(table, "partner", partner)?,
                moves: position.moves.clone(),
                suits: table.suits.unwrap_or_default(),
                seat: position.seat,
            })
        }
    })
}

pub(crate) fn solve(flags: &SolveFlags, watch: &Watch) -> Result<Answer, Error> {
    let SolveFlags::Truco { table, score, seat, hand, output } = flags;
    let mut rules = tables::one_truco_table(table, *score)?;
    rules.is_match |= score.is_some();
    let question = solve::Problem { rules, seat: *seat, hand: cards(table, "hand", hand)? };
    let solution = solve::solve(&question, &Threads::new(output.threads)?.watched(watch))?;
    Ok(answer(&solution.document(), solution.records()))
}

/// Why logs have no verdict.
pub(crate) enum Unchecked {
    Refused(Error),
    /// With the sentence that names the file and the cause.
    Unreadable(String),
}

/// The verdict, and whether it has a finding.
pub(crate) fn check(
    flags: &CheckFlags,
    logs: impl ExactSizeIterator<Item = Result<Input, String>>,
    watch: &Watch,
) -> Result<(Answer, bool), Unchecked> {
    let confidence = flags.logs().confidence.unwrap_or_default();
    match flags {
        CheckFlags::Domino { table, .. } => {
            check_with(tables::domino_referee(table), logs, confidence, watch)
        }
        CheckFlags::Truco { table, .. } => {
            check_with(tables::truco_referee(table), logs, confidence, watch)
        }
    }
}

fn check_with(
    referee: Result<impl Referee, Error>,
    logs: impl ExactSizeIterator<Item = Result<Input, String>>,
    confidence: Confidence,
    watch: &Watch,
) -> Result<(Answer, bool), Unchecked> {
    let (mut checker, are_several) =
        (Checker::new(referee.map_err(Unchecked::Refused)?), logs.len() > 1);
    let mut names = HashSet::new();
    for log in logs {
        let (name, bytes) = log.map_err(Unchecked::Unreadable)?;
        let name = name.replace(char::is_control, "?");
        if !names.insert(name.clone()) {
            let sentence =
                tr!("{name} is given twice, and its deals would look repeated; give it once", name);
            return Err(Unchecked::Refused(Error::Invalid(sentence)));
        }
        checker.read(as_text(bytes), are_several.then_some(&name), || watch.go_on()).map_err(
            |stop| match stop {
                Stop::Unreadable(error) => Unchecked::Unreadable(error.sentence(&name)),
                Stop::Refused(error) => Unchecked::Refused(error),
            },
        )?;
    }
    let findings = checker.finish(confidence);
    let records = findings.records();
    Ok((
        Answer::new(
            &[findings.document().to_string().trim_end().into()],
            &records.columns,
            records.rows,
        ),
        !findings.is_empty(),
    ))
}

fn cards(
    table: &TrucoTable,
    flag: &str,
    typed: &Option<String>,
) -> Result<Option<truco::Hand>, Error> {
    typed.as_deref().map(|text| tables::cards(table, flag, text)).transpose()
}
