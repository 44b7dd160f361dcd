//! What is counted: a hand packed into one byte, and the rows that follow from it.

use super::deal::Deal;
use super::ending::{Ending, FIRST_SIDE, TIED, Tricks};
use super::pieces::HAND_SIZE;
use super::rules::Rules;
use crate::counts::audit::{Audit, Layout};
use crate::counts::tally::ALL;
use crate::game::Outcomes;
use crate::game::matches::MatchMetrics;
use crate::vector::Field;
use crate::{Setup, Tally};

pub(super) const BYTES: usize = 1;
pub(super) const TRICKS: Field = Field::bits(0..6);
pub(super) const MANILHAS_HELD: Field = Field::bits(6..8);

const TIE_BREAKS: [&str; 4] = ["first_trick", "second_trick", "third_trick", "draw"];

pub(super) fn of_matches(players: usize) -> MatchMetrics {
    MatchMetrics { players, events: "raises" }
}

#[inline]
pub(super) fn pack(deal: &Deal, tricks: Tricks) -> [u8; BYTES] {
    [TRICKS.put(tricks.0) | MANILHAS_HELD.put(deal.manilhas_held(0) as u8)]
}

pub(super) fn half_points(Outcomes([mut hands]): Outcomes<BYTES>) -> Vec<u8> {
    let points: [u8; 64] = std::array::from_fn(|code| {
        Tricks(code as u8).verdict().map_or(1, |verdict| verdict.winners(2).half_points())
    });
    for hand in &mut hands {
        *hand = points[usize::from(TRICKS.get(*hand))];
    }
    hands
}

pub(super) fn tally(players: usize, [hands]: &[[u64; 256]; BYTES]) -> Tally {
    let (mut wins, mut endings, mut by_manilhas) = ([0; 2], [0; 7], [[0; 2]; HAND_SIZE + 1]);
    let mut after_first_trick = [0; 2];
    for (hand, &count) in (0..=u8::MAX).zip(hands) {
        let tricks = Tricks(TRICKS.get(hand));
        let Some(verdict) = tricks.verdict() else { continue };
        endings[verdict.ending as usize] += count;
        by_manilhas[usize::from(MANILHAS_HELD.get(hand))][usize::from(verdict.side == Some(0))] +=
            count;
        if let Some(side) = verdict.side {
            wins[side] += count;
            if tricks.result(0) != TIED {
                after_first_trick[usize::from(tricks.result(0) == FIRST_SIDE + side as u8)] +=
                    count;
            }
        }
    }
    let (games, [overturned, held]) = (endings.iter().sum(), after_first_trick);
    let (tie_breaks, tricks_played) = implied_by(endings);

    let mut tally = Tally::new();
    tally.rates("win", 1.., &wins.repeat(players / 2), games);
    tally.rate("draw", ALL, endings[Ending::AllTied as usize], games);
    tally.shares("ending", Ending::NAMES, &endings);
    tally.shares("tie_break", TIE_BREAKS, &tie_breaks);
    tally.shares("tricks_played", 2.., &tricks_played);
    tally.rate("win_after_first_trick", ALL, held, held + overturned);
    tally.holdings("manilhas", &by_manilhas);
    tally
}

/// The counts of the tie-breaks, and of the hands of two and of three tricks.
fn implied_by<T: Copy + std::ops::Add<Output = T>>(endings: [T; 7]) -> ([T; 4], [T; 2]) {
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

/// The layout of a saved report, or `None` if truco has no such table.
pub(crate) fn layout(setup: &Setup) -> Option<Layout> {
    Rules::new(setup.players).check().ok().filter(|()| setup.hand_size == HAND_SIZE)?;
    if setup.has("match") {
        return Some(of_matches(setup.players).layout());
    }
    Some(Layout { blank: tally(setup.players, &[[0; 256]]), audit })
}

fn audit(audit: &mut Audit) {
    let (games, endings) = (audit.games, Ending::NAMES.map(|name| audit.count("ending", name)));
    let ((tie_breaks, tricks_played), draws) =
        (implied_by(endings), endings[Ending::AllTied as usize]);
    audit.shares("ending", games);
    audit.two_sides(draws);
    audit.out_of("draw", games);
    audit.check("draw", audit.sum("draw") == draws);
    audit.shares("tie_break", tie_breaks.iter().sum());
    audit.check("tie_break", audit.counts("tie_break") == tie_breaks);
    audit.shares("tricks_played", games);
    audit.check("tricks_played", audit.counts("tricks_played") == tricks_played);
    audit.out_of("win_after_first_trick", games - tie_breaks[1..].iter().sum::<i128>());
    audit.holdings("manilhas");
}
