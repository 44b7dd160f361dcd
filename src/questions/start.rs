//! The fields of a game that is played or followed a move at a time. Only the bindings have them.

use clap::Args;
use either::Either;
use serde::Deserialize;

use super::domino_table::DominoTable;
use super::effort::EffortOptions;
use super::fields::Fields;
use super::table::Table;
use super::truco_table::TrucoTable;
use super::{given, values};
use crate::error::invalid;
use crate::game::matches::Score;
use crate::{Error, Seat, domino, truco};

#[derive(Default, Args, Deserialize)]
#[serde(default, bound = "")]
struct Scored<T: Table> {
    #[command(flatten)]
    #[serde(flatten)]
    table: T,
    #[arg(long, value_parser = values::score)]
    #[serde(deserialize_with = "given::score")]
    score: Option<Score>,
}

/// Which game of which run.
#[derive(Default, Args, Deserialize)]
#[serde(default)]
pub(crate) struct Start {
    #[arg(long)]
    #[serde(deserialize_with = "given::seed")]
    seed: Option<u64>,
    #[arg(long)]
    #[serde(deserialize_with = "given::count")]
    game_number: Option<u64>,
}

/// Where a learning agent sits.
#[derive(Default, Args, Deserialize)]
#[serde(default)]
pub(crate) struct Place {
    #[arg(long, value_parser = values::seat)]
    #[serde(deserialize_with = "given::seat")]
    pub seat: Option<Seat>,
}

/// How a table is followed, and advised.
#[derive(Default, Args, Deserialize)]
#[serde(default)]
pub(crate) struct Sit {
    /// The seed of the deals, if the other seats are played too.
    #[arg(long)]
    #[serde(deserialize_with = "given::seed")]
    pub practice: Option<u64>,
    #[arg(long, value_parser = values::seat)]
    #[serde(deserialize_with = "given::seat")]
    pub seat: Option<Seat>,
    #[command(flatten)]
    #[serde(flatten)]
    pub effort: EffortOptions,
}

impl Start {
    pub fn seed_and_number(&self) -> (u64, u64) {
        (self.seed.unwrap_or_else(super::fresh_seed), self.game_number.unwrap_or(1))
    }
}

/// Those of the table of `game` that the `fields` set. They are not checked yet.
pub(crate) fn rules(
    game: &str,
    fields: &Fields,
) -> Result<Either<domino::Rules, truco::Rules>, Error> {
    fn read<T: Table>(fields: &Fields) -> Result<T::Rules, Error> {
        let Scored::<T> { table, score } = fields.read()?;
        table.only(score)
    }
    match game {
        domino::NAME => read::<DominoTable>(fields).map(Either::Left),
        truco::NAME => read::<TrucoTable>(fields).map(Either::Right),
        command => Err(invalid!("there is no command '{command}'")),
    }
}
