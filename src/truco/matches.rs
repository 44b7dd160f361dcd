//! Matches to twelve: who leads each hand, and how the score moves.

use super::deal::Deal;
use super::game::Truco;
use super::history::Call;
use super::options::TARGET;
use super::position::Position;
use crate::game::matches::Race;
use crate::{Error, Seat};

impl Truco {
    /// `watch` is shown each hand as it ended, with the match as it stands after it.
    pub(super) fn play_match(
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
            if let Some(verdict) = position.verdict()
                && let Some(side) = verdict.decision.side
            {
                race.score[side] += verdict.points();
            }
            let view = position.seen_by(leader);
            race.events += view.bets().iter().filter(|bet| bet.call == Call::Raise).count() as u64;
            watch(&race, &deal, &position);
            leader = leader.next(self.rules.players);
        }
        Ok(race)
    }
}
