//! The fields that pick games by their facts.

use clap::Args;

use crate::Error;
use crate::error::{invalid, require};
use crate::facts::{Condition, Fact, Selection, Subject};
use crate::game::{Recorded, Selected, Written};
use crate::language::Field;
use crate::text::nearest;

#[derive(Debug, Args)]
#[command(next_help_heading = "Question")]
pub(crate) struct FactOptions {
    /// Count only the games that meet a condition, as in won_1=1; may be repeated. 'help' lists the facts
    #[arg(long = "where", value_name = "CONDITION")]
    pub conditions: Vec<String>,
    /// Count apart for each value of one fact, or of two
    #[arg(long, value_name = "FACT[,FACT]")]
    pub by: Vec<String>,
    /// With --log, add a column for each fact
    #[arg(long)]
    pub facts: bool,
}

impl FactOptions {
    pub(super) fn wants_help(&self) -> bool {
        self.conditions
            .iter()
            .chain(&self.by)
            .any(|text| ["help", "ajuda"].contains(&&*text.trim().to_lowercase()))
    }

    /// Each field that selects, and whether it is given.
    pub(super) fn fields(&self) -> [(&'static str, bool); 2] {
        [("where", !self.conditions.is_empty()), ("by", !self.by.is_empty())]
    }

    /// `by` is left out unless it `is_split`.
    pub(super) fn of<T: Written>(&self, table: T, is_split: bool) -> Result<Selected<T>, Error> {
        if self.conditions.is_empty() && self.by.is_empty() {
            return Ok(Selected::new(table, Selection::default()));
        }
        let facts = table.askable();
        let refused =
            |field| move |reason| Error::about(field, format!("{}: {reason}", Field(field)));
        let condition = Condition::read(&self.conditions, &facts).map_err(refused("where"))?;
        let by = if is_split { &self.by[..] } else { &[] };
        Ok(Selected::new(table, Selection::new(&condition, by, &facts).map_err(refused("by"))?))
    }
}

/// Appends to the log the facts among `names`, and refuses a name that is no column either.
pub(super) fn log_named(game: &mut Selected<impl Written>, names: &[String]) -> Result<(), Error> {
    require!(!names.is_empty(), "{--columns} names no column; leave it out to get them all");
    let mut known = game.log_header();
    known.extend(game.table.facts().facts.all.into_iter().map(|fact| fact.name));
    if let Some(name) = names.iter().find(|name| !known.contains(name)) {
        return Err(match nearest(name, known.iter().rev().map(String::as_str)) {
            Some(near) => {
                invalid!("there is no column '{name}'; did you mean '{near}'?")
            }
            None => {
                invalid!("there is no column '{name}'; choose from the log's and the facts")
            }
        });
    }
    game.log_facts(|fact| names.iter().position(|name| *name == fact.name));
    Ok(())
}

/// The place of a fact among those that a table of games always has: who won and what each seat was
/// dealt, seat by seat.
pub(super) fn among_usual_columns(fact: &Fact) -> Option<usize> {
    const FAMILIES: [&str; 6] = ["won", "doubles", "pips", "suits", "longest_suit", "manilhas"];
    let Some(Subject::Seat(seat)) = fact.subject else { return None };
    Some(seat * FAMILIES.len() + FAMILIES.iter().position(|&name| name == fact.family.name)?)
}
