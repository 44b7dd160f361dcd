//! The fields of a game that is played or followed a move at a time. Only the bindings have them.

use clap::Args;
use either::Either;

use crate::game::Score;
use crate::questions::analyse::EffortOptions;
use crate::questions::{DominoTable, Fields, TableArgs, TrucoTable, values};
use crate::{Error, Seat, domino, invalid, truco};

#[derive(Args)]
struct Scored<T: TableArgs> {
    #[command(flatten)]
    table: T,
    #[arg(long, value_parser = values::score)]
    score: Option<Score>,
}

/// Which game of which run.
#[derive(Args)]
pub(crate) struct Start {
    #[arg(long, value_parser = values::seed)]
    seed: Option<u64>,
    #[arg(long, value_parser = values::count)]
    game_number: Option<u64>,
}

/// Where a learning agent sits.
#[derive(Args)]
pub(crate) struct Place {
    #[arg(long, value_parser = values::seat)]
    pub seat: Option<Seat>,
}

/// How a table is followed, and advised.
#[derive(Args)]
pub(crate) struct Sit {
    /// The seed of the deals, if the other seats are played too.
    #[arg(long, value_parser = values::seed)]
    pub practice: Option<u64>,
    #[arg(long, value_parser = values::seat)]
    pub seat: Option<Seat>,
    #[command(flatten)]
    pub effort: EffortOptions,
}

impl Start {
    pub fn seed_and_number(&self) -> (u64, u64) {
        (self.seed.unwrap_or_else(super::fresh_seed), self.game_number.unwrap_or(1))
    }
}

/// The rules of `game` that the `fields` set. They are not checked yet.
pub(crate) fn rules(
    game: &str,
    fields: &Fields,
) -> Result<Either<domino::Rules, truco::Rules>, Error> {
    fn read<T: TableArgs>(fields: &Fields) -> Result<T::Rules, Error> {
        let Scored::<T> { table, score } = fields.read()?;
        table.only(score)
    }
    match game {
        domino::NAME => read::<DominoTable>(fields).map(Either::Left),
        truco::NAME => read::<TrucoTable>(fields).map(Either::Right),
        command => Err(invalid!("there is no command '{command}'")),
    }
}
