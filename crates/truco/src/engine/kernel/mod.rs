//! The SIMD kernel, which plays a batch of hands in lockstep, one in each byte lane.
//!
//! Only strengths matter once the cards are dealt. All three tricks are played in every lane, and
//! the third is forgotten where the hand was already decided.

mod facts;
mod matches;
mod sharp;
mod turn;

pub(crate) use facts::*;
use fearless_simd::Simd;
pub(crate) use matches::*;
use sharp::*;
use simstats_core::{
    Batch, Bounds, Bytes, Key, LaneDice, MAX_PLAYERS, Mask, Seat, outlined, table,
};
use turn::*;

use crate::engine::facts::{MANILHAS_HELD, TRICKS};
use crate::players::{Player, Simple};
use crate::rules::*;

/// The SIMD kernel for one set of rules and players.
#[derive(Clone, Debug)]
pub(crate) struct TrucoKernel {
    pub(crate) players: usize,
    pub(crate) dealer: LaneDealer,
    chooser: Chooser,
    sharp: Option<SharpSeats>,
}

const MAX_TURNS: usize = HAND_SIZE * MAX_PLAYERS;

/// The record of a batch's turns: the seat that played, and the index of its card among those that
/// it still held.
type Turns<S> = [[Bytes<S>; 2]; MAX_TURNS];

/// A batch of hands, and all that happened in them.
pub(crate) struct LaneRecord<S: Simd, const PLAYERS: usize, const SLOTS: usize> {
    /// The dealt cards: the vira, then seat 1's three, then seat 2's, and so on.
    pub cards: [Bytes<S>; SLOTS],
    pub hands: [LaneHand<S>; PLAYERS],
    pub turns: Turns<S>,
    pub outcome: Bytes<S>,
    /// How the betting ended, in a hand of a match that `sharp` plays in.
    betting: Option<LaneBetting<S>>,
}

impl TrucoKernel {
    /// The kernel for these rules and players, or `None` if it cannot play them. It plays the
    /// simple strategies and `sharp`, under any rules.
    pub fn new(rules: &Rules, players: &[Player]) -> Option<TrucoKernel> {
        // The chooser treats a `sharp` seat as the `dealt` strategy, and then lets `sharp` replace
        // that choice.
        let simple = |it: &Player| if it.is_sharp() { Some(Simple::Dealt) } else { it.simple() };
        let strategies: Vec<Simple> = players.iter().map(simple).collect::<Option<_>>()?;
        let chooser = Chooser::new(&strategies, rules.house.after_tie);
        let sharp = players.iter().any(Player::is_sharp).then(|| SharpSeats::new(rules, players));
        Some(TrucoKernel { players: rules.players, dealer: LaneDealer::new(rules), chooser, sharp })
    }

    /// Plays a batch of hands under the random `key`, and records every turn. Logging and `sharp`
    /// both use this function, so that its code is not duplicated. For a hand of a match,
    /// `for_stakes` has the betting that `sharp` starts from, and the lanes in which it has choices.
    #[inline(always)]
    fn record<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        batch: Batch<S>,
        key: Key,
        leader: Seat,
        is_blind: Mask<S>,
        for_stakes: Option<(LaneBetting<S>, Mask<S>)>,
    ) -> LaneRecord<S, PLAYERS, SLOTS> {
        outlined!(batch.simd, {
            let dice = &mut batch.dice(key);
            let (cards, hands) = self.dealer.deal::<S, PLAYERS, SLOTS>(dice);
            let mut turns = [[cards[0]; 2]; MAX_TURNS];
            let mut sharp = None;
            if let Some(seats) = &self.sharp {
                let random = (batch, key, dice.clone());
                let it = sharp.insert(LaneSharp::new(seats, random, cards[0], leader));
                if let Some((betting, is_open)) = for_stakes {
                    (it.betting, it.is_open) = (Some(betting), is_open);
                }
            }
            let tricks =
                self.play_in_turn(hands, leader, is_blind, Some(&mut turns), sharp.as_mut(), dice);
            let betting = if let Some(sharp) = &sharp { sharp.betting } else { None };
            LaneRecord { cards, hands, turns, outcome: pack(hands[0], tricks), betting }
        })
    }

    /// Plays a hand between simple strategies, and gives the results of all three tricks.
    #[inline(always)]
    pub(crate) fn play_tricks<S: Simd, const PLAYERS: usize>(
        &self,
        hands: &[LaneHand<S>; PLAYERS],
        leader: Seat,
        is_blind: Mask<S>,
        dice: &mut LaneDice<S>,
    ) -> LaneResults<S> {
        if self.chooser.is_all_dealt() {
            return play_as_dealt(hands);
        }
        self.play_in_turn(*hands, leader, is_blind, None, None, dice)
    }

    /// Plays all three tricks turn by turn, and returns their results. `leader` is the seat
    /// that plays first. Where `is_blind` is set, the cards are played unseen, in dealt order.
    ///
    /// Lanes differ in who starts a trick, so after each trick the hands are rotated to put that
    /// seat's first. Then every lane is at the same turn, and takes the same random word.
    #[inline(always)]
    fn play_in_turn<S: Simd, const PLAYERS: usize>(
        &self,
        mut hands: [LaneHand<S>; PLAYERS],
        leader: Seat,
        is_blind: Mask<S>,
        mut record: Option<&mut Turns<S>>,
        mut sharp: Option<&mut LaneSharp<S, PLAYERS>>,
        dice: &mut LaneDice<S>,
    ) -> LaneResults<S> {
        let (zero, mut leader) = (dice.splat(0), dice.splat(leader.index() as u8));
        turn_round(&mut hands, HAND_SIZE, leader);
        let mut results = [zero; HAND_SIZE];
        for trick in 0..HAND_SIZE {
            let held = HAND_SIZE - trick;
            // The best strengths of the side to play and of the other, which swap after each turn.
            let (mut own_best, mut other_best) = (zero, zero);
            let mut best_turn = zero;
            for turn in 0..PLAYERS {
                let facts = TurnFacts {
                    seat: (leader + turn as u8) & (PLAYERS - 1) as u8,
                    leads: turn == 0,
                    held,
                    own_best,
                    other_best,
                    first_trick: results[0],
                };
                let mut index = self.chooser.choose(&hands[turn], &facts, dice);
                let mut is_covered = Mask::splat(zero.simd(), false);
                // In a single hand, the third trick leaves no choice.
                if let Some(sharp) = &mut sharp
                    && (held > 1 || sharp.betting.is_some())
                {
                    (index, is_covered) = sharp.take_turn((&hands, turn, &facts), index);
                }
                let (hand, index) = (&mut hands[turn], index.only(!is_blind));
                let card = if held == 1 { hand[0] } else { take(hand, index) }.only(!is_covered);
                if let Some(turns) = &mut record {
                    turns[trick * PLAYERS + turn] =
                        [facts.seat, if held == 1 { zero } else { index }];
                }
                if let Some(sharp) = &mut sharp {
                    sharp.note_card(&facts, card);
                }
                best_turn = card.exceeds(own_best.max(other_best)).select(turn as u8, best_turn);
                (own_best, other_best) = (other_best, own_best.max(card));
            }
            let first_side_leads = (leader & 1).equals(0);
            let first = first_side_leads.select(own_best, other_best);
            let second = first_side_leads.select(other_best, own_best);
            results[trick] = trick_result(first, second);
            let turns = results[trick].equals(TIED).select(0, best_turn);
            leader = leader + turns;
            turn_round(&mut hands, held - 1, turns);
            if let Some(sharp) = &mut sharp
                && trick == 1
            {
                sharp.is_open = sharp.is_open & third_trick_mask(results).exceeds(0);
            }
        }
        results
    }
}

/// The outcome byte, from seat 1's cards and the results of all three tricks.
#[inline(always)]
fn pack<S: Simd>(hand: LaneHand<S>, results @ [first, second, third]: LaneResults<S>) -> Bytes<S> {
    let tricks = first | second << 2 | (third & third_trick_mask(results)) << 4;
    TRICKS.put(tricks) | MANILHAS_HELD.put(count_manilhas(hand))
}

/// The bits of the third trick's result that count: none, where two tricks have decided the hand.
#[inline(always)]
fn third_trick_mask<S: Simd>([first, second, _]: LaneResults<S>) -> Bytes<S> {
    const UNDECIDED: [u8; 16] = table!(two => if Tricks(two as u8).is_decided() { 0 } else { 3 });
    (first | second << 2).look_up(&UNDECIDED)
}

#[inline(always)]
fn count_manilhas<S: Simd>(hand: LaneHand<S>) -> Bytes<S> {
    let mut manilhas = Bytes::splat(hand[0].simd(), 0);
    for card in hand {
        manilhas = manilhas.plus_one_where(card.exceeds(WEAKEST_MANILHA - 1));
    }
    manilhas
}

/// The results of all three tricks when every card is played in dealt order. It then does not
/// matter who leads.
#[inline(always)]
fn play_as_dealt<S: Simd, const PLAYERS: usize>(hands: &[LaneHand<S>; PLAYERS]) -> LaneResults<S> {
    let mut results = hands[0];
    for (trick, result) in results.iter_mut().enumerate() {
        let first = hands[0][trick].max(hands[PLAYERS - 2][trick]);
        let second = hands[1][trick].max(hands[PLAYERS - 1][trick]);
        *result = trick_result(first, second);
    }
    results
}

#[inline(always)]
fn trick_result<S: Simd>(first: Bytes<S>, second: Bytes<S>) -> Bytes<S> {
    // A tie is both sides' bits together.
    (!second.exceeds(first)).select(FIRST_SIDE, 0) | (!first.exceeds(second)).select(SECOND_SIDE, 0)
}

/// The strengths of a seat's cards, in dealt order. Those still held come first.
pub(crate) type LaneHand<S> = [Bytes<S>; HAND_SIZE];

/// The results of all three tricks, as in [`Tricks::result`].
type LaneResults<S> = [Bytes<S>; HAND_SIZE];

/// The dealer of a batch.
#[derive(Clone, Debug)]
pub(crate) struct LaneDealer {
    dealer: Dealer,
    deck: Deck,
    bounds: Bounds,
}

impl LaneDealer {
    pub fn new(rules: &Rules) -> LaneDealer {
        let dealer = Dealer::new(rules);
        LaneDealer { bounds: Bounds::new(&dealer.cards_left), dealer, deck: rules.house.deck }
    }

    /// Deals a batch. Returns the cards (the vira, then each seat's three) and the strengths of
    /// each seat's cards.
    #[inline(always)]
    pub fn deal<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        dice: &mut LaneDice<S>,
    ) -> ([Bytes<S>; SLOTS], [LaneHand<S>; PLAYERS]) {
        const FULL_RANK: [u8; 16] = table!(rank => Deck::Full.rank_after(rank as u8));
        const CLEAN_RANK: [u8; 16] = table!(rank => Deck::Clean.rank_after(rank as u8));
        const MINEIRO_RANK: [u8; 16] = table!(suit => MINEIRO_MANILHAS[suit % 4].rank());

        let mut cards = [dice.splat(0); SLOTS];
        dice.first_draws(&self.bounds, &mut cards);
        let has_vira = self.dealer.slots[0] != Slot::Unused;
        if has_vira && self.dealer.given.is_empty() && self.deck == Deck::Full {
            step_over_earlier(&mut cards);
        } else {
            self.place_any(&mut cards);
        }
        let mut hands = [[cards[0]; HAND_SIZE]; PLAYERS];
        if has_vira {
            let ranks = if self.deck == Deck::Full { &FULL_RANK } else { &CLEAN_RANK };
            let manilha_rank = (cards[0] >> 2).look_up(ranks);
            for (slot, &card) in hands.as_flattened_mut().iter_mut().zip(&cards[1..]) {
                *slot = strength(card, manilha_rank);
            }
        } else {
            for (slot, &card) in hands.as_flattened_mut().iter_mut().zip(&cards[1..]) {
                *slot = strength(card, (card & 3).look_up(&MINEIRO_RANK));
            }
        }
        (cards, hands)
    }

    /// Turns the random indices into cards in the general case: some cards are fixed, or there is
    /// no vira, or the deck has only 24 cards.
    #[inline(always)]
    fn place_any<S: Simd, const SLOTS: usize>(&self, cards: &mut [Bytes<S>; SLOTS]) {
        let dealer = &self.dealer;
        let simd = cards[0].simd();
        for (card, &left) in cards.iter_mut().zip(&dealer.cards_left) {
            *card = *card | if left == 0 { BEYOND_THE_DECK } else { 0 };
        }
        step_over_earlier(cards);
        for (card, slot) in cards.iter_mut().zip(&dealer.slots) {
            *card = *card + self.deck.first_card().0;
            for given in &dealer.given {
                *card = step_over(*card, Bytes::splat(simd, given.0));
            }
            if let Slot::Given(given) = slot {
                *card = Bytes::splat(simd, given.0);
            }
        }
    }
}

/// Turns random indices among the cards that were left into indices in the whole deck, by adding
/// one for each earlier card at or below them.
#[inline(always)]
fn step_over_earlier<S: Simd, const SLOTS: usize>(cards: &mut [Bytes<S>; SLOTS]) {
    for earlier in (0..SLOTS).rev() {
        let taken = cards[earlier];
        for card in &mut cards[earlier + 1..] {
            *card = step_over(*card, taken);
        }
    }
}

#[inline(always)]
fn step_over<S: Simd>(card: Bytes<S>, taken: Bytes<S>) -> Bytes<S> {
    card.plus_one_where(card.exceeds(taken - 1))
}

/// The strength of `card`. A manilha (a trump) beats every plain rank, so `max` picks the right one
/// of the two strengths without a branch.
#[inline(always)]
fn strength<S: Simd>(card: Bytes<S>, manilha_rank: Bytes<S>) -> Bytes<S> {
    let rank = card >> 2;
    ((card & 3) + WEAKEST_MANILHA).only(rank.equals(manilha_rank)).max(rank + 1)
}
