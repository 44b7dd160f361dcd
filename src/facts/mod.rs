//! What can be asked of a game: its facts, conditions on them, and groups by them. Each game lists its
//! own facts, and works their values out.

mod catalog;
mod clause;
mod condition;
mod fact;
mod listing;
mod selection;
#[cfg(test)]
mod tests;
mod values;

pub(crate) use catalog::{Absence, Catalog, Facts};
pub(crate) use condition::Condition;
pub(crate) use fact::{Fact, FactValue, Family, Kind, Subject};
pub(crate) use selection::{BY, DROPPED, Group, Selection, WHERE};
pub(crate) use values::Values;
