//! Tries the options on deals that are all equally likely, a block at a time.

use super::effort::Effort;
use super::trials::{Copies, Outcome, Trials};
use crate::game::bot::unless_failed;
use crate::report::span::shard_games;
use crate::stream::Key;
use crate::{Dice, Error, Games};

const USUAL_DEALS: u64 = 100_000;
const MOST_SHARES: u64 = 64;
/// A whole number of any engine's batches, which stays in the CPU's nearest caches.
const BLOCK: usize = 1024;

impl Games {
    /// The dice that guess each deal's unseen pieces. They share nothing with those that play it.
    pub(crate) fn guessing_dice(&self) -> impl Iterator<Item = Dice> + use<> {
        let key = Key::of_games(self.seed);
        self.numbers.clone().map(move |number| Dice::new(key, number).for_guess())
    }
}

impl Trials {
    /// `play` gives the outcomes of a block, by option and deal.
    pub fn of_even_deals(
        options: usize,
        effort: &Effort,
        is_quick: bool,
        play: impl Fn(&Games) -> Result<Vec<Vec<Outcome>>, Error> + Sync,
    ) -> Result<Trials, Error> {
        let Effort { seed, engine, threads, .. } = *effort;
        let deals = effort.deals(USUAL_DEALS, is_quick);
        let block = if is_quick { BLOCK as u64 } else { 1 };
        let blocks = deals.div_ceil(block);
        let shares = blocks.min(MOST_SHARES);
        let mut shares =
            Vec::from_iter((1..=shares).map(|share| shard_games(blocks, share, shares)));
        threads.watch.expect_steps(blocks);
        let parts = threads.map(&mut shares, |blocks| {
            let mut part = Trials::new(options);
            for last in blocks.map(|number| number * block) {
                threads.go_on()?;
                let games = Games { seed, numbers: last - block + 1..last.min(deals) + 1, engine };
                let outcomes =
                    unless_failed(play(&games)).inspect_err(|error| threads.fail(error))?;
                part.count(&outcomes, &[Copies::ONE; BLOCK][..games.count() as usize]);
                threads.watch.advance(1);
            }
            Ok::<Trials, Error>(part)
        });
        let mut all = Trials::new(options);
        for part in parts {
            all.add(&part?);
        }
        Ok(all)
    }
}
