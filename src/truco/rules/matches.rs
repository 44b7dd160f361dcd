//! Matches to twelve: who leads each hand, and how the score moves.

use super::deal::Deal;
use super::ending::Verdict;
use super::options::TARGET;
use super::position::Position;
use super::table::Rules;
use crate::game::matches::Race;
use crate::{Dice, Seat};

/// A match under way. For each hand, take [`Match::next_dice`], [`Match::start`] it from a deal,
/// play it, and [`Match::conclude`] it.
#[derive(Clone, Debug)]
pub(crate) struct Match {
    rules: Rules,
    race: Race,
    /// Of the hand under way, or of the next.
    pub leader: Seat,
}

impl Match {
    /// Match `number` of `seed`, from the score of `rules`, which have been checked.
    #[inline]
    pub fn new(rules: &Rules, seed: u64, number: u64) -> Match {
        let race = Race::new(seed, number, rules.first_score(), TARGET);
        Match { rules: rules.clone(), race, leader: Seat::FIRST }
    }

    /// The score, and the counts so far.
    #[inline]
    pub fn race(&self) -> &Race {
        &self.race
    }

    pub fn is_over(&self) -> bool {
        self.race.is_over()
    }

    /// Counts one more hand and gives its dice, unless the match is over.
    #[inline]
    pub fn next_dice(&mut self) -> Option<Dice> {
        self.race.next_hand()
    }

    #[inline(always)]
    pub fn start(&self, deal: &Deal) -> Position {
        Position::start(&self.rules, deal, self.leader, Some(self.race.score))
    }

    /// Pays the winners of a hand that is over, and passes the lead on.
    #[inline(always)]
    pub fn conclude(&mut self, position: &Position) -> Verdict {
        let verdict = position.verdict().expect("only a finished hand is concluded");
        if let Some(side) = verdict.decision.side {
            self.race.score[side] += verdict.points();
        }
        self.race.events += position.raises() as u64;
        self.leader = self.leader.next(self.rules.players);
        verdict
    }
}
