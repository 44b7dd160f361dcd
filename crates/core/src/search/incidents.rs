//! Counts of the events in play-outs besides their result, such as a block or a pass. Advice takes
//! its reasons from them.
//!
//! All moves are played on the same deals, so the gap between two moves can be split by deal. An
//! incident accounts for the part of the gap from the deals in which only one of them leads to it.

use crate::{Bits, Outcome, RankedOption};

/// Something that can happen in a play-out, after the move that is being valued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Incident {
    /// The game of domino ends blocked.
    Blocked,
    /// The game of domino ends blocked, with no tile laid after the move.
    BlockedAtOnce,
    /// The next seat has no tile that fits.
    NextStuck,
    /// The asker's partner has no tile that fits on its next turn.
    PartnerStuck,
    /// The asker has no tile that fits on its next turn.
    AskerStuck,
    /// The move is a raise, and the other side refuses it.
    Refused,
    /// The trick under way is played to its end.
    TrickFinished,
    /// The asker's side takes the trick under way.
    TrickTaken,
}

const INCIDENTS: usize = Incident::TrickTaken as usize + 1;

/// A set of incidents.
#[derive(Clone, Copy, Default)]
pub struct Incidents(u8);

impl Incidents {
    pub const NONE: Incidents = Incidents(0);
    pub const ALL: Incidents = Incidents(u8::MAX);

    /// The set with `incident` in it if `is_in`, and otherwise without it.
    #[inline]
    pub fn set(self, incident: Incident, is_in: bool) -> Incidents {
        Incidents(self.0 & !(1 << incident as u8) | u8::from(is_in) << incident as u8)
    }
}

/// The result of one play-out, and what happened in it.
#[derive(Clone, Copy)]
pub struct PlayedOut {
    pub outcome: Outcome,
    pub incidents: Incidents,
    /// The pips that decide a blocked game: the asker's side's, then its best rival's. Both are 0
    /// after any other ending.
    pub pips: [u8; 2],
}

/// The incidents in all the play-outs of one move.
#[derive(Clone)]
pub struct IncidentStats {
    /// The incidents that apply to the move. No other is counted.
    counted: Incidents,
    deals: u64,
    worth: f64,
    counts: [u64; INCIDENTS],
    pips: [u64; 2],
    /// For each other move and each incident, this move's summed gain in worth over that one, in
    /// the deals where only this one leads to the incident.
    gains: Vec<[f64; INCIDENTS]>,
}

impl IncidentStats {
    pub(super) fn new(counted: Incidents, options: usize) -> IncidentStats {
        let gains = vec![[0.0; INCIDENTS]; options];
        IncidentStats { counted, deals: 0, worth: 0.0, counts: [0; INCIDENTS], pips: [0; 2], gains }
    }

    /// Adds a batch of deals: the move's `own` play-outs, and those of `all` the moves.
    pub(super) fn count(&mut self, own: &[PlayedOut], all: &[Vec<PlayedOut>], copies: &[u64]) {
        for (deal, (own, &count)) in own.iter().zip(copies).enumerate() {
            self.deals += count;
            self.worth += count as f64 * own.outcome.worth;
            self.pips = [0, 1].map(|side| self.pips[side] + count * u64::from(own.pips[side]));
            let happened = own.incidents.0 & self.counted.0;
            Bits(happened.into()).for_each(|incident| self.counts[incident] += count);
            for (gains, other) in self.gains.iter_mut().zip(all) {
                let gain = count as f64 * (own.outcome.worth - other[deal].outcome.worth);
                let only_own = happened & !other[deal].incidents.0;
                Bits(only_own.into()).for_each(|incident| gains[incident] += gain);
            }
        }
    }

    /// The share of the play-outs with the `incident`, or `None` if it does not apply to the move.
    pub fn chance(&self, incident: Incident) -> Option<f64> {
        let count = self.counts[incident as usize];
        let is_counted = self.counted.0 >> incident as u8 & 1 == 1;
        is_counted.then(|| count as f64 / self.deals as f64)
    }

    /// The mean of [`PlayedOut::pips`] over the play-outs that ended blocked.
    pub fn pips_if_blocked(&self) -> [f64; 2] {
        let blocked = self.counts[Incident::Blocked as usize].max(1);
        self.pips.map(|pips| pips as f64 / blocked as f64)
    }
}

impl RankedOption {
    /// The share of the gap between this move and the `other` that comes from the deals in which
    /// only this one leads to the `incident`. It is 0 if there is no gap.
    pub fn share_of_gap(&self, other: &RankedOption, incident: Incident) -> f64 {
        let gap = self.incidents.worth - other.incidents.worth;
        if gap == 0.0 { 0.0 } else { self.incidents.gains[other.index][incident as usize] / gap }
    }
}
