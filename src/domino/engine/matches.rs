//! Plays whole matches.

use super::game::Domino;
use super::kernel::MatchKernel;
use crate::domino::rules::{Match, Pay, Record, Scoring};
use crate::game::Series;
use crate::game::matches::{Finish, Race};
use crate::{Error, Games};

impl Domino {
    /// `watch` is shown each game, with the match as it stands after it.
    pub(crate) fn play_match(
        &self,
        scoring: Scoring,
        seed: u64,
        number: u64,
        watch: impl FnMut(&Race, &Record, Pay),
    ) -> Result<Race, Error> {
        self.finish_match(Match::new(&self.rules, scoring, seed, number), watch)
    }

    pub(crate) fn finish_match(
        &self,
        mut series: Match,
        mut watch: impl FnMut(&Race, &Record, Pay),
    ) -> Result<Race, Error> {
        while let Some(mut dice) = series.next_dice() {
            let record = self.play(series.standing(), &mut dice)?;
            let pay = series.conclude(&record);
            watch(series.race(), &record, pay);
        }
        Ok(*series.race())
    }
}

/// A table, and how its matches are scored.
pub(crate) struct Matches<'a>(pub &'a Domino, pub Scoring);

impl Series for Matches<'_> {
    fn race(&self, seed: u64, number: u64) -> Result<Race, Error> {
        let Matches(table, scoring) = *self;
        table.play_match(scoring, seed, number, |_, _, _| {})
    }

    fn on_kernel(&self, block: &Games, take: impl FnMut(Finish)) -> Option<()> {
        let Matches(table, scoring) = *self;
        let kernel = MatchKernel { rules: &table.rules, scoring, games: table.kernel.as_ref()? };
        kernel.play_block(block)?.finishes(table.rules.target_of(scoring)).for_each(take);
        Some(())
    }
}
