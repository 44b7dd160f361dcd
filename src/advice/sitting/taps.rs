//! Follows a list of taps, and advises where it ends.

use serde_json::Value;

use super::follower::Follower;
use super::moment::Moment;
use crate::advice::analyst::Analyst;
use crate::advice::review::Reviewer;
use crate::game::steppable::Steppable;
use crate::search::SearchBudget;
use crate::{Error, Seat};

type Player<F> = <<F as Follower>::State as Steppable>::Player;

pub(crate) struct Sitting<F: Follower> {
    first: Moment<F>,
    /// Each tap that was taken, and the table after it. So to undo one, or add one, costs little.
    later: Vec<(String, Moment<F>)>,
    /// The last one, since what it worked out may serve again.
    analyst: Option<F::Analyst>,
}

impl<F: Follower> Sitting<F> {
    /// With a seed for `practice`, it deals and plays the other seats. `place` is the player's in the
    /// first hand, where 1 opens.
    pub fn new(
        rules: &<F::State as Steppable>::Rules,
        practice: Option<u64>,
        place: Option<Seat>,
    ) -> Result<Sitting<F>, Error> {
        let (follower, rules) = F::new(rules)?;
        let truth = practice.map(|seed| F::State::start(&rules, seed, 1)).transpose()?;
        let first = Moment::first(follower, truth, place);
        Ok(Sitting { first, later: Vec::new(), analyst: None })
    }

    /// Goes to the end of `taps`, or to the first that is not on offer, and gives the scene there.
    pub fn follow(&mut self, taps: &[String]) -> Value {
        let same = self.later.iter().zip(taps).take_while(|((own, _), tap)| own == *tap).count();
        self.later.truncate(same);
        for tap in &taps[same..] {
            let Some(next) = self.now().after(tap) else { break };
            self.later.push((tap.clone(), next));
        }
        let mut scene = self.now().json();
        scene["taken"] = self.later.len().into();
        scene
    }

    /// Null unless it is the player's turn.
    pub fn advice(&mut self, players: &[Player<F>], budget: &SearchBudget) -> Result<Value, Error> {
        let earlier = self.analyst.take();
        let follower = &self.now().follower;
        let Some(opener) = follower.opener().filter(|_| self.now().has_own_move()) else {
            self.analyst = earlier;
            return Ok(Value::Null);
        };
        let analyst = F::Analyst::new(&follower.observed(), players, opener, earlier, budget.pool)?;
        let mut advice = follower.advice(&analyst, budget)?;
        for (_, chances) in &mut advice.appraisal.holders {
            chances[..advice.holders.players].rotate_right(opener.index());
        }
        self.analyst = Some(analyst);
        Ok(advice.json())
    }

    /// Null unless a hand has just ended.
    pub fn review(&mut self, players: &[Player<F>], budget: &SearchBudget) -> Result<Value, Error> {
        let follower = &self.now().follower;
        let (Some(story), Some(opener)) = (follower.story()?, follower.opener()) else {
            return Ok(Value::Null);
        };
        let seats = follower.scene().players;
        let analyst = self.analyst.take();
        let mut reviewer = Reviewer { players, budget: *budget, is_told: true, analyst };
        let hand = reviewer.review(story)?;
        self.analyst = reviewer.analyst;
        Ok(hand.json(|seat| (seat.index() + opener.index()) % seats + 1))
    }

    fn now(&self) -> &Moment<F> {
        self.later.last().map_or(&self.first, |(_, moment)| moment)
    }
}
