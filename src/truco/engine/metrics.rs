//! What is counted: a hand packed into one byte, and the rows that follow from it.

use std::ops::Add;

use crate::counts::tally::{ALL, Tally};
use crate::game::{Histograms, MOST_BYTES, MatchMetrics, Seat};
use crate::truco::rules::{Deal, Deck, Ending, FIRST_SIDE, HAND_SIZE, Rules, TIED, Tricks};
use crate::vector::Field;

pub(crate) const TRICKS: Field = Field::bits(0..6);
pub(crate) const MANILHAS_HELD: Field = Field::bits(6..8);

pub(crate) fn of_matches(players: usize) -> MatchMetrics {
    MatchMetrics { players, events: "raises" }
}

#[inline]
pub(crate) fn pack(deck: Deck, deal: &Deal, tricks: Tricks) -> [u8; MOST_BYTES] {
    [TRICKS.put(tricks.0) | MANILHAS_HELD.put(deal.manilhas_held(0, deck) as u8), 0, 0, 0, 0]
}

pub(crate) fn tally(rules: &Rules, [hands, ..]: &Histograms) -> Tally {
    let players = rules.players;
    let all_tied = rules.house.all_tied;
    let mut wins = [0; 2];
    let mut endings = [0; 7];
    let mut by_manilhas = [[0; 2]; HAND_SIZE + 1];
    let mut after_first_trick = [0; 2];
    for (hand, &count) in (0..=u8::MAX).zip(hands) {
        let tricks = Tricks(TRICKS.get(hand));
        let Some(decision) = tricks.decision(all_tied, Seat::FIRST) else { continue };
        endings[decision.ending as usize] += count;
        by_manilhas[usize::from(MANILHAS_HELD.get(hand))][usize::from(decision.side == Some(0))] +=
            count;
        if let Some(side) = decision.side {
            wins[side] += count;
            if tricks.result(0) != TIED {
                after_first_trick[usize::from(tricks.result(0) == FIRST_SIDE + side as u8)] +=
                    count;
            }
        }
    }
    let (games, [overturned, held]) = (endings.iter().sum::<u64>(), after_first_trick);
    let (tie_breaks, tricks_played) = implied_by(endings);

    let mut tally = Tally::new();
    tally.rates("win", 1.., &wins.repeat(players / 2), games);
    tally.rate("draw", ALL, games - wins[0] - wins[1], games);
    tally.shares("ending", Ending::NAMES, &endings);
    let decided_by = ["first_trick", "second_trick", "third_trick", all_tied.name()];
    tally.shares("tie_break", decided_by, &tie_breaks);
    tally.shares("tricks_played", 2.., &tricks_played);
    tally.rate("win_after_first_trick", ALL, held, held + overturned);
    tally.holdings("manilhas", &by_manilhas);
    tally
}

/// The counts of the tie-breaks, and of the hands of two and of three tricks.
pub(crate) fn implied_by<T: Copy + Add<Output = T>>(endings: [T; 7]) -> ([T; 4], [T; 2]) {
    let [two_straight, one_each, first_tied, second_tied, third_tied, first_two_tied, all_tied] =
        endings;
    (
        [second_tied + third_tied, first_tied, first_two_tied, all_tied],
        [
            two_straight + first_tied + second_tied,
            one_each + third_tied + first_two_tied + all_tied,
        ],
    )
}
