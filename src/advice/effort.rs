//! How much work goes into advice.

use crate::Engine;
use crate::runner::Threads;

/// A bot that thinks takes thousands of times as long over a game.
const SLOW_DEALS: u64 = 300;

/// Only the number of deals and the seed change the answer.
#[derive(Clone, Copy)]
pub(crate) struct Effort<'a> {
    pub deals: Option<u64>,
    pub seed: u64,
    pub engine: Engine,
    pub threads: &'a Threads,
}

impl Effort<'_> {
    /// `usual` deals suit a table whose players are all quick.
    pub fn deals(&self, usual: u64, is_quick: bool) -> u64 {
        self.deals.unwrap_or(if is_quick { usual } else { SLOW_DEALS })
    }
}
