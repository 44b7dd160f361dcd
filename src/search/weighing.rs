//! Picks deals in proportion to how well they explain what the others did.

use std::collections::BTreeMap;

use crate::Dice;
use crate::game::seat::MAX_PLAYERS;
use crate::search::play_out::Copies;
use crate::search::sampler::Pieces;

/// For each deal that is wanted. A foolish history gets a wider interval, and not a longer wait.
const MOST_DRAWS: u64 = 6;

/// A deal, and how many of those that were wanted it stands for.
pub(crate) struct Sampled<D> {
    pub deal: D,
    pub(crate) copies: Copies,
}

impl<D: Clone> Sampled<D> {
    /// Each copy on its own, to be played with luck of its own.
    pub fn apart(self) -> impl Iterator<Item = Sampled<D>> {
        (0..self.copies.count)
            .map(move |_| Sampled { deal: self.deal.clone(), copies: Copies::ONE })
    }
}

/// `draw` gives a deal that the rules allow, and its weight. It is called until the draws are worth
/// as much as `wanted` of equal weight.
pub(crate) fn weighed<D>(
    wanted: u64,
    dice: &mut Dice,
    mut draw: impl FnMut(&mut Dice) -> (D, f64),
) -> Vec<Sampled<D>> {
    let enough = wanted;
    let mut pool = Vec::new();
    let mut sum = 0.0;
    let mut squares = 0.0;
    for _ in 0..MOST_DRAWS * enough {
        let (deal, weight) = draw(dice);
        pool.push((deal, weight));
        sum += weight;
        squares += weight * weight;
        if (sum * sum / squares).round() >= enough as f64 {
            break;
        }
    }
    resampled(pool, wanted, dice)
}

/// Shares `wanted` copies out by weight, at even steps, which adds less noise than drawing each.
pub(crate) fn resampled<D>(pool: Vec<(D, f64)>, wanted: u64, dice: &mut Dice) -> Vec<Sampled<D>> {
    let total: f64 = pool.iter().map(|(_, weight)| weight).sum();
    let offset = dice.fraction();
    let mut sampled = Vec::new();
    let mut so_far = 0.0;
    let mut given = 0;
    for (deal, weight) in pool {
        so_far += weight;
        let due = ((so_far / total * wanted as f64 + offset) as u64).min(wanted);
        let count = due - std::mem::replace(&mut given, due);
        if count > 0 {
            sampled.push(Sampled { deal, copies: Copies { count, squared: count * count } });
        }
    }
    sampled
}

/// Joins the deals that have the same `key`, where no luck is left to set them apart.
pub(crate) fn merged<D, K: Ord>(deals: Vec<Sampled<D>>, key: impl Fn(&D) -> K) -> Vec<Sampled<D>> {
    let mut distinct = BTreeMap::new();
    for Sampled { deal, copies } in deals {
        let none = Copies { count: 0, squared: 0 };
        let joined = distinct.entry(key(&deal)).or_insert(Sampled { deal, copies: none });
        joined.copies.count += copies.count;
        joined.copies.squared += copies.squared;
    }
    distinct.into_values().collect()
}

/// For each unseen piece, the chance that each seat holds it, and then the pack.
pub(crate) type HolderChances = Vec<(u8, [f64; MAX_PLAYERS + 1])>;

/// How often each seat had each piece, in the deals that were played.
pub(crate) struct HolderCounts {
    deals: u64,
    held: [[u64; MAX_PLAYERS]; Pieces::BITS as usize],
}

impl HolderCounts {
    pub(crate) fn new() -> HolderCounts {
        HolderCounts { deals: 0, held: [[0; MAX_PLAYERS]; Pieces::BITS as usize] }
    }

    pub(crate) fn add(&mut self, hands: [Pieces; MAX_PLAYERS], copies: u64) {
        self.deals += copies;
        for (seat, mut hand) in hands.into_iter().enumerate() {
            while hand != 0 {
                self.held[hand.trailing_zeros() as usize][seat] += copies;
                hand &= hand - 1;
            }
        }
    }

    /// In place of the `even` chances, which the rules alone give.
    pub fn chances(&self, even: HolderChances) -> HolderChances {
        let of_piece = |(piece, _): (u8, _)| {
            let held = self.held[usize::from(piece)];
            let in_pack = self.deals - held.iter().sum::<u64>();
            let share =
                |place: usize| *held.get(place).unwrap_or(&in_pack) as f64 / self.deals as f64;
            (piece, std::array::from_fn(share))
        };
        even.into_iter().map(of_piece).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::dice;

    #[test]
    fn deals_come_in_proportion_to_their_weights() {
        let draw = |dice: &mut Dice| {
            let deal = dice.below(3);
            (deal, [0.0, 1.0, 3.0][deal])
        };
        let deals = merged(weighed(20_000, &mut dice(1, 1).for_guess(), draw), |&deal| deal);
        let counts =
            Vec::from_iter(deals.iter().map(|sampled| (sampled.deal, sampled.copies.count)));
        let [(1, rare), (2, usual)] = counts[..] else { panic!("{counts:?}") };
        assert_eq!(rare + usual, 20_000);
        assert!(rare.abs_diff(5_000) < 250, "{rare}");
    }
}
