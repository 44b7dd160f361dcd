//! What each way of finishing a hand is worth, and what that makes each first card worth.

use crate::truco::analysis::solve::bounds::LEADER;
use crate::truco::analysis::solve::matchups::{Matchups, kept};

/// How a hand ends for its leader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Lost,
    Drawn,
    Won,
}

/// The outcome once the first trick is played: by [`first_trick`], the leader's pair and the other.
pub(super) struct Endings {
    pub pairs: usize,
    pub outcomes: Vec<Outcome>,
}

/// 0, 1 or 2, as the card that was `led` is weaker than the `answer`, equal or stronger.
#[inline(always)]
pub(super) fn first_trick(led: usize, answer: usize) -> usize {
    usize::from(led >= answer) + usize::from(led > answer)
}

/// What the leader gets from each [`Outcome`], and if the side at the brink concedes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Prizes {
    pub played: [f64; 3],
    pub conceded: f64,
}

/// A seat's first card, from one hand.
#[derive(Clone, Copy)]
pub(super) struct Play {
    pub hand: u16,
    /// The card that the follower answers. For the leader, 0.
    pub led: u8,
    pub card: u8,
    pub pair: u8,
    /// Its place among a seat's values.
    pub slot: u16,
}

impl Play {
    pub fn new(matchups: &Matchups, hand: usize, led: usize, card: usize) -> Play {
        let pair = kept(matchups.hands[hand], card);
        let slot = (led * matchups.strengths + card) * matchups.pairs + pair;
        Play {
            hand: hand as u16,
            led: led as u8,
            card: card as u8,
            pair: pair as u8,
            slot: slot as u16,
        }
    }
}

/// What a seat gains over a concession, by the first trick, the other seat's pair and its own.
pub(super) struct Payoffs {
    seat: usize,
    gains: Vec<f64>,
}

impl Payoffs {
    pub fn new(seat: usize, endings: &Endings, prizes: Prizes) -> Payoffs {
        let pairs = endings.pairs;
        let sign = if seat == LEADER { 1.0 } else { -1.0 };
        let mut gains = Vec::with_capacity(endings.outcomes.len());
        for outcomes in endings.outcomes.chunks(pairs * pairs) {
            for other in 0..pairs {
                gains.extend((0..pairs).map(|own| {
                    let place =
                        if seat == LEADER { own * pairs + other } else { other * pairs + own };
                    sign * (prizes.played[outcomes[place] as usize] - prizes.conceded)
                }));
            }
        }
        Payoffs { seat, gains }
    }

    /// The gain of each of this seat's plays, summed over the deals, when the other seat makes each
    /// of its `plays` with the given chance.
    pub fn values(
        &self,
        matchups: &Matchups,
        plays: impl Iterator<Item = (Play, f64)>,
    ) -> Vec<f64> {
        let leads = if self.seat == LEADER { 1 } else { matchups.strengths };
        let mut values = vec![0.0; leads * matchups.strengths * matchups.pairs];
        for (play, chance) in plays.filter(|&(_, chance)| chance > 0.0) {
            self.add(&mut values, matchups, play, chance);
        }
        values
    }

    /// Brings `values` up to date when the other seat makes `play` more often by `chance`.
    #[inline(always)]
    pub fn add(&self, values: &mut [f64], matchups: &Matchups, play: Play, chance: f64) {
        let Matchups { strengths, pairs, .. } = *matchups;
        let hand = play.hand.into();
        let card = usize::from(play.card);
        let led = usize::from(play.led);
        let weight = chance * matchups.ways[hand];
        let mut add = |row: usize, own_card: usize, trick: usize| {
            let gains = &self.gains[(trick * pairs + usize::from(play.pair)) * pairs..][..pairs];
            let terms = gains.iter().zip(matchups.rivals(hand, own_card));
            for (value, (gain, &ways)) in values[row * pairs..][..pairs].iter_mut().zip(terms) {
                *value += weight * f64::from(ways) * gain;
            }
        };
        if self.seat == LEADER {
            return add(led, led, first_trick(led, card));
        }
        for answer in 0..strengths {
            add(card * strengths + answer, answer, first_trick(card, answer));
        }
    }
}
