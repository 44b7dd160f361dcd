//! The fields that say who plays on in advice and reviews, and how much work is done.

use clap::Args;

use super::bots::BotOptions;
use super::edge::Edge;
use super::table::Table;
use super::values;
use crate::error::require;
use crate::runner::pool::Pool;
use crate::search::SearchBudget;
use crate::{Engine, Error};

const MOST_DEALS: u64 = 100_000_000;

#[derive(Debug, Args)]
#[command(next_help_heading = "Effort")]
pub(crate) struct EffortOptions {
    /// Who plays on, by seat. sharp is the quick way at truco for two; other strategies learn nothing from the moves so far [default: the best play known]
    #[arg(long, value_name = "A[,B…]", value_delimiter = ',')]
    strategy: Vec<String>,
    /// Deals for each option [default: about 10k; 300 if a strategy thinks]
    #[arg(short = 'n', long, value_name = "N", value_parser = values::count)]
    games: Option<u64>,
    /// The same seed gives the same answer, on any computer [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = values::seed)]
    seed: Option<u64>,
    /// auto, scalar, or an instruction set. It never changes the answer [default: auto]
    #[arg(long, value_name = "NAME")]
    engine: Option<Engine>,
    /// How many threads work. It never changes the answer [default: one for each core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    pub bots: BotOptions,
}

/// The options, resolved.
pub(crate) struct Work<P> {
    /// Empty, unless the question names them.
    pub players: Vec<P>,
    pub threads: Pool,
    deals: Option<u64>,
    seed: u64,
    engine: Engine,
}

impl EffortOptions {
    pub(crate) fn work<T: Table>(&self, edge: &mut impl Edge) -> Result<Work<T::Player>, Error> {
        require!(
            self.games <= Some(MOST_DEALS),
            "{--games} is at most 100 million here, since more deals would change no advice"
        );
        self.bots.add_to(&edge.watch(), edge.bots())?;
        Ok(Work {
            players: edge.bots().players(&self.strategy, T::bot)?,
            threads: Pool::new(self.threads)?.watched(&edge.watch()),
            deals: self.games,
            seed: self.seed.unwrap_or_else(super::fresh_seed),
            engine: self.engine.unwrap_or_default(),
        })
    }
}

impl<P> Work<P> {
    pub fn effort(&self) -> SearchBudget<'_> {
        SearchBudget {
            engine: self.engine,
            ..SearchBudget::new(self.seed, self.deals, &self.threads)
        }
    }
}
