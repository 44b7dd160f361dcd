//! Matches to twelve: who leads each hand, and how the score moves.

use super::game::Truco;
use super::kernel::{MatchKernel, Wager};
use crate::game::matches::{Race, Score};
use crate::game::{Kernel, RACE_BYTES, Series};
use crate::stream::Key;
use crate::truco::rules::{Call, Deal, Position, TARGET};
use crate::{Dice, Error, Seat};

impl Truco {
    /// `watch` is shown each hand as it ended, with the match as it stands after it.
    pub(crate) fn play_match(
        &self,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&Race, &Deal, &Position),
    ) -> Result<Race, Error> {
        let mut race = Race::new(seed, number, self.rules.score.unwrap_or_default(), TARGET);
        let mut leader = Seat::FIRST;
        while let Some(mut dice) = race.next_hand() {
            let deal = self.dealer.deal(&mut dice);
            let mut position = Position::start(&self.rules, &deal, leader, Some(race.score));
            self.play_for_stakes(&mut position, &mut dice)?;
            if let Some(verdict) = position.verdict() {
                verdict.pay(&mut race.score);
            }
            race.events += raises(&position) as u64;
            watch(&race, &deal, &position);
            leader = leader.next(self.rules.players);
        }
        Ok(race)
    }

    /// How simple strategies bet, found by letting them play any one hand.
    fn wager(&self, leader: Seat, score: Score) -> Wager {
        let mut dice = Dice::new(Key::of_games(0), 1);
        let deal = self.dealer.deal(&mut dice);
        let mut position = Position::start(&self.rules, &deal, leader, Some(score));
        // Only other strategies can fail.
        let _ = self.play_for_stakes(&mut position, &mut dice);
        Wager { stake: position.betting().stake as u8, raises: raises(&position) as u8 }
    }
}

impl Series for Truco {
    fn race(&self, seed: u64, number: u64) -> Result<Race, Error> {
        self.play_match(seed, number, |_, _, _| {})
    }

    fn match_kernel(&self) -> Option<impl Kernel<RACE_BYTES>> {
        let wager = |leader, score| self.wager(leader, score);
        Some(MatchKernel::new(&self.rules, self.kernel.as_ref()?, wager))
    }
}

fn raises(position: &Position) -> usize {
    position.seen_by(Seat::FIRST).bets().iter().filter(|bet| bet.call == Call::Raise).count()
}
