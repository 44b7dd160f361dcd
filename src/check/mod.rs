//! Checks another program's log: its games against the rules, and its deals against a fair shuffle.
//! docs/checking.md has the method.

mod checker;
mod deals;
mod draws;
mod evidence;
mod fair;
mod fault;
mod findings;
mod layout;
mod legal;
mod leniency;
mod referee;
mod row;
mod rulings;
mod tails;
mod test;

pub(crate) use checker::{Checker, OtherGame, Stop};
pub(crate) use draws::{Drawn, Wish};
pub(crate) use fair::{Fair, Feature, Holder, Place};
pub(crate) use fault::{Fault, Ruling};
pub(crate) use findings::Findings;
pub(crate) use legal::LegalGames;
pub(crate) use leniency::Leniency;
pub(crate) use referee::{Referee, with_each};
pub(crate) use row::{Listed, Notation, Row, listed};
