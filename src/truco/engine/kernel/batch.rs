//! A whole batch, from the deal to the packed outcomes.

use fearless_simd::Simd;

use super::choice::{Chooser, take};
use super::deal::{LaneDealer, LaneHand};
use super::sharp::{LaneSharp, SharpSeats};
use super::turn::{TurnFacts, turn_round};
use crate::Seat;
use crate::game::seat::{MAX_PLAYERS, Seats};
use crate::game::{Columns, Kernel};
use crate::stream::{Batch, Key, LaneDice};
use crate::truco::engine::metrics::{MANILHAS_HELD, TRICKS};
use crate::truco::players::{Player, Simple};
use crate::truco::rules::{
    FIRST_SIDE, HAND_SIZE, Rules, SECOND_SIDE, TIED, Tricks, WEAKEST_MANILHA, slots,
};
use crate::vector::{Bytes, table};

#[derive(Clone, Debug)]
pub(crate) struct TrucoKernel {
    pub(super) players: usize,
    pub(super) dealer: LaneDealer,
    chooser: Chooser,
    sharp: Option<SharpSeats>,
}

pub(super) const MOST_TURNS: usize = HAND_SIZE * MAX_PLAYERS;

/// The seat of each turn, and the index of its card among those that it still held.
type Turns<S> = [[Bytes<S>; 2]; MOST_TURNS];

/// Those who are told of each card.
pub(super) struct Followers<'a, 'b, S: Simd, const PLAYERS: usize> {
    turns: Option<&'a mut Turns<S>>,
    sharp: Option<&'a mut LaneSharp<'b, S, PLAYERS>>,
}

impl<S: Simd, const PLAYERS: usize> Followers<'_, '_, S, PLAYERS> {
    pub const NONE: Self = Followers { turns: None, sharp: None };
}

/// A batch of single hands, and all that happened in them.
pub(super) struct LaneRecord<S: Simd, const PLAYERS: usize, const SLOTS: usize> {
    /// The card of each slot.
    pub cards: [Bytes<S>; SLOTS],
    pub hands: [LaneHand<S>; PLAYERS],
    pub turns: Turns<S>,
    pub outcome: Bytes<S>,
}

impl TrucoKernel {
    /// The kernel plays hands between simple strategies, under any options, and `sharp` where there is
    /// no betting.
    pub fn new(rules: &Rules, players: &[Player]) -> Option<TrucoKernel> {
        let seats = Seat::all(players.len());
        let sharp: Seats = seats.filter(|seat| players[seat.index()].is_sharp()).collect();
        let simple = |player: &Player| {
            player.simple().or((player.is_sharp() && !rules.is_match).then_some(Simple::Dealt))
        };
        let strategies: Vec<Simple> = players.iter().map(simple).collect::<Option<_>>()?;
        Some(TrucoKernel {
            players: rules.players,
            dealer: LaneDealer::new(rules),
            chooser: Chooser::new(&strategies, rules.house.after_tie),
            sharp: (sharp.len() > 0).then(|| SharpSeats::new(rules, sharp)),
        })
    }

    #[inline(always)]
    pub fn has_sharp(&self) -> bool {
        self.sharp.is_some()
    }

    /// The log and `sharp` share this one copy, which therefore sets the instruction set again.
    #[inline(never)]
    pub(super) fn record<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        batch: Batch<S>,
    ) -> LaneRecord<S, PLAYERS, SLOTS> {
        batch.simd.vectorize(
            #[inline(always)]
            || {
                let dice = &mut batch.dice(Key::of_games(batch.seed));
                let zero = dice.splat(0);
                let cards = self.dealer.cards::<S, SLOTS>(dice);
                let hands = self.dealer.strengths::<S, PLAYERS, SLOTS>(&cards);
                let mut turns = [[zero; 2]; MOST_TURNS];
                let mut sharp = None;
                if let Some(seats) = &self.sharp {
                    sharp = Some(LaneSharp::new(seats, cards[0], dice.clone()));
                }
                let followers = Followers { turns: Some(&mut turns), sharp: sharp.as_mut() };
                let tricks = self.play_in_turn(&mut { hands }, zero, 0, followers, dice);
                LaneRecord { cards, hands, turns, outcome: pack(hands[0], tricks) }
            },
        )
    }

    /// Whether anybody plays out of dealt order.
    #[inline(always)]
    pub(super) fn is_chosen(&self) -> bool {
        !self.chooser.is_all_dealt()
    }

    /// The results of all three tricks, between simple strategies.
    #[inline(always)]
    pub(super) fn play_tricks<S: Simd, const PLAYERS: usize>(
        &self,
        hands: &[LaneHand<S>; PLAYERS],
        leader: Seat,
        dice: &mut LaneDice<S>,
    ) -> [Bytes<S>; HAND_SIZE] {
        if !self.is_chosen() {
            return play_as_dealt(hands);
        }
        let mut hands = *hands;
        let leader = dice.splat(leader.index() as u8);
        turn_round(&mut hands, HAND_SIZE, leader);
        self.play_in_turn(&mut hands, leader, 0, Followers::NONE, dice)
    }

    #[inline(always)]
    fn play_table<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        batch: Batch<S>,
    ) -> Bytes<S> {
        if self.has_sharp() {
            return self.record::<S, PLAYERS, SLOTS>(batch).outcome;
        }
        let dice = &mut batch.dice(Key::of_games(batch.seed));
        let hands = self.dealer.deal::<S, PLAYERS, SLOTS>(dice);
        pack(hands[0], self.play_tricks(&hands, Seat::FIRST, dice))
    }

    /// Games differ in who leads, so the hands are turned round the table after each trick to keep
    /// the leader's first. Then every lane is at the same turn, and takes the same word.
    ///
    /// The first `played` cards are not chosen, but come in the order of the hands.
    #[inline(always)]
    pub(super) fn play_in_turn<S: Simd, const PLAYERS: usize>(
        &self,
        hands: &mut [LaneHand<S>; PLAYERS],
        mut leader: Bytes<S>,
        played: usize,
        Followers { turns: mut turns_taken, mut sharp }: Followers<S, PLAYERS>,
        dice: &mut LaneDice<S>,
    ) -> [Bytes<S>; HAND_SIZE] {
        let zero = dice.splat(0);
        let mut results = [zero; HAND_SIZE];
        for trick in 0..HAND_SIZE {
            let held = HAND_SIZE - trick;
            // The best strength of the leader's side and of the other, and the turn of the best.
            let mut best = [zero; 2];
            let mut best_turn = zero;
            for (turn, hand) in hands.iter_mut().enumerate() {
                let facts = TurnFacts {
                    seat: (leader + turn as u8) & (PLAYERS - 1) as u8,
                    leads: turn == 0,
                    is_past: trick * PLAYERS + turn < played,
                    own_best: best[turn % 2],
                    other_best: best[1 - turn % 2],
                    first_trick: results[0],
                };
                let index = self.chooser.choose(hand, held, &facts, sharp.as_deref_mut(), dice);
                let card = if held == 1 { hand[0] } else { take(hand, index) };
                if let Some(turns) = &mut turns_taken {
                    turns[trick * PLAYERS + turn] = [facts.seat, index];
                }
                // The third trick leaves no choice.
                if let Some(sharp) = &mut sharp
                    && held > 1
                {
                    sharp.note_card(&facts, card);
                }
                best_turn = card.exceeds(best[0].max(best[1])).select(turn as u8, best_turn);
                best[turn % 2] = best[turn % 2].max(card);
            }
            let first_side_leads = (leader & 1).equals(0);
            results[trick] = trick_result(
                first_side_leads.select(best[0], best[1]),
                first_side_leads.select(best[1], best[0]),
            );
            let turns = results[trick].equals(TIED).select(0, best_turn);
            leader = leader + turns;
            turn_round(hands, held - 1, turns);
            if let Some(sharp) = &mut sharp {
                sharp.turn_round(turns);
            }
        }
        results
    }
}

impl Kernel for TrucoKernel {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>, columns: &mut Columns) {
        columns.put(match self.players {
            2 => self.play_table::<S, 2, { slots(2) }>(batch),
            _ => self.play_table::<S, 4, { slots(4) }>(batch),
        });
    }
}

/// The outcome byte, from seat 1's cards and the results of all three tricks.
#[inline(always)]
pub(super) fn pack<S: Simd>(
    hand: LaneHand<S>,
    [first, second, third]: [Bytes<S>; HAND_SIZE],
) -> Bytes<S> {
    const UNDECIDED: [u8; 16] = table!(two => if Tricks(two as u8).is_decided() { 0 } else { 3 });
    let mut manilhas = Bytes::splat(first.simd(), 0);
    for card in hand {
        manilhas = manilhas.plus_one_where(card.exceeds(WEAKEST_MANILHA - 1));
    }
    let two = first | second << 2;
    TRICKS.put(two | (third & two.look_up(&UNDECIDED)) << 4) | MANILHAS_HELD.put(manilhas)
}

/// When nobody chooses, it does not matter who leads.
#[inline(always)]
pub(super) fn play_as_dealt<S: Simd, const PLAYERS: usize>(
    hands: &[LaneHand<S>; PLAYERS],
) -> [Bytes<S>; HAND_SIZE] {
    let mut results = hands[0];
    for (trick, result) in results.iter_mut().enumerate() {
        *result = trick_result(
            hands[0][trick].max(hands[PLAYERS - 2][trick]),
            hands[1][trick].max(hands[PLAYERS - 1][trick]),
        );
    }
    results
}

#[inline(always)]
fn trick_result<S: Simd>(first: Bytes<S>, second: Bytes<S>) -> Bytes<S> {
    // A tie is both sides' bits together.
    (!second.exceeds(first)).select(FIRST_SIDE, 0) | (!first.exceeds(second)).select(SECOND_SIDE, 0)
}
