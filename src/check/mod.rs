//! Checks another program's log: its games against the rules, and its deals against a fair shuffle.
//! docs/checking.md has the method.

mod checker;
mod deals;
mod evidence;
mod fair;
mod fault;
mod findings;
mod referee;
mod row;
mod tails;

pub(crate) use checker::{Checker, Stop};
pub(crate) use fair::{Fair, Feature, Holder, Place};
pub(crate) use fault::Ruling;
pub(crate) use findings::Findings;
pub(crate) use referee::{Referee, with_each};
pub(crate) use row::{Listed, Notation, Row, listed};
