//! Picks deals in proportion to how well they explain what the others did.

use std::collections::BTreeMap;

use super::trials::Copies;
use crate::Dice;

/// Fewer draws than this would let one lucky deal decide the weights.
const FEWEST_EFFECTIVE: u64 = 500;
/// For each deal that is wanted. A foolish history gets a wider interval, and not a longer wait.
const MOST_DRAWS: u64 = 6;

/// A deal, and how many of those that were wanted it stands for.
pub(crate) struct Sampled<D> {
    pub deal: D,
    pub(super) copies: Copies,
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
    let enough = wanted.max(FEWEST_EFFECTIVE);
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
