//! A whole batch, from the deal to the packed outcomes.

use fearless_simd::Simd;

use super::choice::{Chooser, Situation};
use super::deal::{self, LaneHand};
use crate::game::Kernel;
use crate::stream::LaneDice;
use crate::truco::deal::{Dealer, slots};
use crate::truco::ending::{FIRST_SIDE, SECOND_SIDE, TIED, Tricks};
use crate::truco::metrics::{BYTES, MANILHAS_HELD, TRICKS};
use crate::truco::options::Deck;
use crate::truco::pieces::{HAND_SIZE, WEAKEST_MANILHA};
use crate::truco::player::Player;
use crate::truco::rules::Rules;
use crate::truco::simple::Simple;
use crate::vector::{Bytes, table};

#[derive(Clone, Debug)]
pub(crate) struct TrucoKernel {
    players: usize,
    dealer: Dealer,
    deck: Deck,
    chooser: Chooser,
}

impl TrucoKernel {
    /// The kernel plays single hands between simple strategies, under any options.
    pub fn new(rules: &Rules, players: &[Player]) -> Option<TrucoKernel> {
        let strategies: Vec<Simple> = players.iter().map(Player::simple).collect::<Option<_>>()?;
        (!rules.is_match).then(|| TrucoKernel {
            players: rules.players,
            dealer: Dealer::new(rules),
            deck: rules.house.deck,
            chooser: Chooser::new(&strategies, rules.house.after_tie),
        })
    }

    #[inline(always)]
    fn play_table<S: Simd, const PLAYERS: usize, const SLOTS: usize>(
        &self,
        dice: &mut LaneDice<S>,
    ) -> Bytes<S> {
        const UNDECIDED: [u8; 16] =
            table!(two => if Tricks(two as u8).is_decided() { 0 } else { 3 });
        let mut hands = deal::deal::<S, PLAYERS, SLOTS>(&self.dealer, self.deck, dice);
        let mut manilhas = dice.splat(0);
        for card in hands[0] {
            manilhas = manilhas.plus_one_where(card.exceeds(WEAKEST_MANILHA - 1));
        }
        let [first, second, third] = match self.chooser.is_all_dealt() {
            true => play_as_dealt(&hands),
            false => self.play_in_turn(&mut hands, dice),
        };
        let two = first | second << 2;
        TRICKS.put(two | (third & two.look_up(&UNDECIDED)) << 4) | MANILHAS_HELD.put(manilhas)
    }

    /// Games differ in who leads, so the hands are turned round the table after each trick to keep
    /// the leader's first. Then every lane is at the same turn, and takes the same word.
    #[inline(always)]
    fn play_in_turn<S: Simd, const PLAYERS: usize>(
        &self,
        hands: &mut [LaneHand<S>; PLAYERS],
        dice: &mut LaneDice<S>,
    ) -> [Bytes<S>; HAND_SIZE] {
        let zero = dice.splat(0);
        let (mut results, mut leader) = ([zero; HAND_SIZE], zero);
        for trick in 0..HAND_SIZE {
            let held = HAND_SIZE - trick;
            // The best strength of the leader's side and of the other, and the turn of the best.
            let (mut best, mut best_turn) = ([zero; 2], zero);
            for (turn, hand) in hands.iter_mut().enumerate() {
                let situation = Situation {
                    seat: (leader + turn as u8) & (PLAYERS - 1) as u8,
                    leads: turn == 0,
                    own_best: best[turn % 2],
                    other_best: best[1 - turn % 2],
                    first_trick: results[0],
                };
                let card = self.chooser.play(hand, held, &situation, dice);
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
        }
        results
    }
}

impl Kernel<BYTES> for TrucoKernel {
    #[inline(always)]
    fn play<S: Simd>(&self, dice: &mut LaneDice<S>) -> [Bytes<S>; BYTES] {
        match self.players {
            2 => [self.play_table::<S, 2, { slots(2) }>(dice)],
            _ => [self.play_table::<S, 4, { slots(4) }>(dice)],
        }
    }
}

/// When nobody chooses, it does not matter who leads.
#[inline(always)]
fn play_as_dealt<S: Simd, const PLAYERS: usize>(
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
    first.exceeds(second).select(FIRST_SIDE, second.exceeds(first).select(SECOND_SIDE, TIED))
}

/// Moves the hands `turns` places towards the front, one bit of that number at a time.
#[inline(always)]
fn turn_round<S: Simd, const PLAYERS: usize>(
    hands: &mut [LaneHand<S>; PLAYERS],
    held: usize,
    turns: Bytes<S>,
) {
    for places in 1..=PLAYERS / 2 {
        let (before, stays) = (*hands, (turns & places as u8).equals(0));
        for (turn, hand) in hands.iter_mut().enumerate() {
            for card in 0..held {
                hand[card] =
                    stays.select(before[turn][card], before[(turn + places) % PLAYERS][card]);
            }
        }
    }
}
