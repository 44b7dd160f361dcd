//! Plays whole matches.

use super::game::Truco;
use super::kernel::{MatchKernel, Wager};
use crate::game::matches::{Finish, Race, Score};
use crate::game::{FINISH_BYTES, Kernel, Series, finishes};
use crate::stream::Key;
use crate::truco::rules::{Deal, Match, Position};
use crate::{Dice, Error, Games, Seat};

impl Truco {
    /// `watch` is shown each hand as it ended, with the match as it stands after it.
    pub(crate) fn play_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&Race, &Deal, &Position),
    ) -> Result<Race, Error> {
        let mut series = Match::new(&self.rules, seed, number);
        while let Some(mut dice) = series.next_dice() {
            let deal = self.dealer.deal(&mut dice);
            let mut position = series.start(&deal);
            self.play_for_stakes(&mut position, &mut dice)?;
            series.conclude(&position);
            watch(series.race(), &deal, &position);
        }
        Ok(*series.race())
    }

    pub(super) fn match_kernel(&self) -> Option<MatchKernel<'_>> {
        Some(MatchKernel::new(&self.rules, self.kernel.as_ref()?, |leader, score| {
            self.wager(leader, score)
        }))
    }

    /// How simple strategies bet, found by letting them play any one hand.
    fn wager(&self, leader: Seat, score: Score) -> Wager {
        let mut dice = Dice::new(Key::of_games(0), 1);
        let deal = self.dealer.deal(&mut dice);
        let mut position = Position::start(&self.rules, &deal, leader, Some(score));
        self.play_for_stakes(&mut position, &mut dice).expect("simple strategies play legal cards");
        Wager { stake: position.betting().stake as u8, raises: position.raises() as u8 }
    }
}

impl Series for Truco {
    fn race(&self, seed: u64, number: u64) -> Result<Race, Error> {
        self.play_match(seed, number, |_, _, _| {})
    }

    /// Its matches differ so little in length that to regroup them would cost more than it saves.
    fn on_kernel(&self, block: &Games, take: impl FnMut(Finish)) -> Option<()> {
        finishes(&self.match_kernel()?.outcomes(block, FINISH_BYTES)?).for_each(take);
        Some(())
    }
}
