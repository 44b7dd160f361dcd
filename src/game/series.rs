//! Ranges of matches, played by either engine.

use super::matches::{Finish, MatchCounts, Race};
use crate::{Error, Games};

/// A table that plays whole matches.
pub(crate) trait Series {
    /// The scalar engine, which defines the result.
    fn race(&self, seed: u64, number: u64) -> Result<Race, Error>;

    /// Shows `take` how each match of a block finished, in order, unless no kernel plays them.
    fn on_kernel(&self, block: &Games, take: impl FnMut(Finish)) -> Option<()>;

    /// The same for any games, on either engine.
    fn each_finish(&self, games: &Games, mut take: impl FnMut(Finish)) -> Result<(), Error> {
        for block in games.blocks() {
            if self.on_kernel(&block, &mut take).is_none() {
                for number in block.numbers {
                    take(self.race(games.seed, number)?.finish());
                }
            }
        }
        Ok(())
    }

    fn match_counts(&self, games: &Games) -> Result<MatchCounts, Error> {
        let mut counts = MatchCounts::default();
        self.each_finish(games, |finish| counts.add(finish))?;
        Ok(counts)
    }

    /// 2 for each match that seat 1's side won, and 0 for the others.
    fn match_half_points(&self, games: &Games) -> Result<Vec<u8>, Error> {
        let mut points = Vec::with_capacity(games.count() as usize);
        self.each_finish(games, |finish| points.push(2 * u8::from(finish.winner == 0)))?;
        Ok(points)
    }
}
