//! One turn of a batch: the state of the trick in each lane, and the card that each strategy plays.

use fearless_simd::Simd;
use simstats_core::{Bytes, LaneDice, table, unrolled};

use crate::engine::kernel::LaneHand;
use crate::players::Simple;
use crate::rules::{AfterTie, FIRST_SIDE, TIED};

/// The state of the trick at one turn, in each lane. Strengths and the first trick's result are 0
/// until there is one.
pub(crate) struct TurnFacts<S: Simd> {
    pub seat: Bytes<S>,
    pub leads: bool,
    /// The number of cards that the seat still holds.
    pub held: usize,
    pub own_best: Bytes<S>,
    pub other_best: Bytes<S>,
    pub first_trick: Bytes<S>,
}

/// Rotates the hands `turns` places towards the front, as a barrel shifter does: one bit of `turns`
/// at a time.
#[inline(always)]
pub(crate) fn turn_round<S: Simd, const PLAYERS: usize>(
    hands: &mut [LaneHand<S>; PLAYERS],
    held: usize,
    turns: Bytes<S>,
) {
    for card in 0..held {
        for places in 1..=PLAYERS / 2 {
            let stays = (turns & places as u8).equals(0);
            let before = unrolled!(turn => hands[turn % PLAYERS][card]; 0, 1, 2, 3);
            for (turn, hand) in hands.iter_mut().enumerate() {
                hand[card] = stays.select(before[turn], before[(turn + places) % PLAYERS]);
            }
        }
    }
}

/// The simple strategies, for a batch.
#[derive(Clone, Debug)]
pub(crate) struct Chooser {
    /// The strategies in use that do not simply play in dealt order, each with a lookup table that
    /// flags its seats.
    choosing: Vec<(Simple, [u8; 16])>,
    after_tie: AfterTie,
}

impl Chooser {
    pub fn new(seats: &[Simple], after_tie: AfterTie) -> Chooser {
        let flags = |strategy: Simple| table!(seat => seats.get(seat) == Some(&strategy));
        let choosers = [Simple::Random, Simple::Strongest, Simple::Thrifty].into_iter();
        let seated = choosers.filter(|strategy| seats.contains(strategy));
        let choosing = seated.map(|strategy| (strategy, flags(strategy))).collect();
        Chooser { choosing, after_tie }
    }

    /// Whether every seat plays its cards in dealt order.
    #[inline(always)]
    pub fn is_all_dealt(&self) -> bool {
        self.choosing.is_empty() && self.after_tie == AfterTie::Free
    }

    /// Chooses the index of one of the held cards. Lanes differ in whose turn it is, so every
    /// strategy at the table chooses in all of them, and each lane keeps its own seat's choice.
    #[inline(always)]
    pub fn choose<S: Simd>(
        &self,
        hand: &LaneHand<S>,
        facts: &TurnFacts<S>,
        dice: &mut LaneDice<S>,
    ) -> Bytes<S> {
        let held = facts.held;
        if held == 1 {
            return dice.splat(0);
        }
        let mut index = dice.splat(0);
        for (strategy, seats) in &self.choosing {
            let choice = match strategy {
                Simple::Random => dice.below(held as u8),
                Simple::Thrifty if !facts.leads => cheapest(thrifty_costs(*hand, facts), held),
                _ => cheapest(strongest_first(*hand), held),
            };
            index = facts.seat.look_up(seats).equals(0).select(index, choice);
        }
        if held == 2 && self.after_tie == AfterTie::Highest {
            let highest = cheapest(strongest_first(*hand), held);
            index = facts.first_trick.equals(TIED).select(highest, index);
        }
        index
    }
}

/// Takes a card out of a hand. The others keep their order.
#[inline(always)]
pub(crate) fn take<S: Simd>(hand: &mut LaneHand<S>, index: Bytes<S>) -> Bytes<S> {
    let [first, second, third] = *hand;
    let is_first = index.equals(0);
    let is_third = index.equals(2);
    *hand = [is_first.select(second, first), is_third.select(second, third), third];
    is_first.select(first, is_third.select(third, second))
}

/// A cost for each card, lowest for the strongest, so that `cheapest` picks that one.
#[inline(always)]
fn strongest_first<S: Simd>([a, b, c]: LaneHand<S>) -> LaneHand<S> {
    [a ^ 15, b ^ 15, c ^ 15]
}

/// A cost for each card, lowest for the one that the `thrifty` strategy plays when it does not
/// start the trick.
#[inline(always)]
fn thrifty_costs<S: Simd>(hand: LaneHand<S>, facts: &TurnFacts<S>) -> LaneHand<S> {
    let tie_is_enough = facts.first_trick.equals((facts.seat & 1) + FIRST_SIDE);
    let to_beat = facts.other_best.minus_one_where(tie_is_enough);
    let mut costs = strongest_first(hand);
    for (cost, card) in costs.iter_mut().zip(hand) {
        let wins = card.max(facts.own_best).exceeds(to_beat);
        *cost = facts.first_trick.equals(TIED).select(*cost, wins.select(card, card + 16));
    }
    costs
}

/// The index of the lowest of the first `held` costs. Ties go to the first.
#[inline(always)]
fn cheapest<S: Simd>([first, second, third]: LaneHand<S>, held: usize) -> Bytes<S> {
    let of_two = first.exceeds(second).select(1, 0);
    if held == 2 { of_two } else { first.min(second).exceeds(third).select(2, of_two) }
}
