//! Match equities, the chance of winning the match at each score between perfect players, and the
//! payoffs of a hand that follow from them. A score starts with the points of the leader, the seat
//! that plays the first card, unless a comment says otherwise.

use std::collections::HashMap;

use simstats_core::{Pool, Result, Score, Seat};
use simstats_truco::rules::{HandKind, House, Rules, TARGET, Variant};
use simstats_truco::search::{Payoffs, solved_scores};

use crate::brink;

/// A chance of winning: its best estimate, and proven lower and upper bounds. The errors of later
/// hands add up in the bounds, but mostly cancel in the estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Value {
    pub low: f64,
    pub estimate: f64,
    pub high: f64,
}

impl Value {
    /// A chance of winning of which nothing is proven: its bounds are 0 and 1.
    pub const UNKNOWN: Value = Value { low: 0.0, estimate: 0.5, high: 1.0 };

    /// A chance of winning with these bounds, estimated at their midpoint.
    pub fn between(low: f64, high: f64) -> Value {
        Value { low, estimate: low.midpoint(high), high }
    }

    pub fn exactly(value: f64) -> Value {
        Value::between(value, value)
    }

    /// The distance between the bounds.
    pub fn gap(self) -> f64 {
        self.high - self.low
    }

    /// The opponent's chance of winning: one minus this one.
    pub fn reversed(self) -> Value {
        Value { low: 1.0 - self.high, estimate: 1.0 - self.estimate, high: 1.0 - self.low }
    }

    /// The weighted mean of `(weight, value)` pairs, taken for each bound and for the estimate.
    pub fn mean(values: &[(f64, Value)]) -> Value {
        let all: f64 = values.iter().map(|(weight, _)| weight).sum();
        let mean = |part: fn(Value) -> f64| {
            values.iter().map(|&(weight, value)| weight * part(value)).sum::<f64>() / all
        };
        Value { low: mean(|it| it.low), estimate: mean(|it| it.estimate), high: mean(|it| it.high) }
    }
}

/// The match equity table: the chance of winning the match from each score.
pub struct Equities {
    variant: Variant,
    /// At each score, the chance that the seat to play first wins the match, before the deal.
    pub(super) values: HashMap<Score, Value>,
    /// The house rules that [`Equities::nearest`] made this table for, and the fewest points of a
    /// side that it covers.
    nearest_to: Option<(House, u32)>,
}

impl Equities {
    /// A table with no scores yet.
    pub(super) fn unknown(variant: Variant) -> Equities {
        Equities { variant, values: HashMap::new(), nearest_to: None }
    }

    /// Whether the precomputed equities were solved under exactly these house rules.
    pub fn are_shipped(rules: &Rules) -> bool {
        rules.house == House { deck: rules.house.deck, iron: rules.house.iron, ..House::default() }
    }

    /// The precomputed equities for the same variant, deck and rule for the mão de ferro (the hand
    /// in which both sides are about to win).
    pub fn shipped(rules: &Rules) -> Equities {
        let rows = solved_scores(rules.variant, rules.house).iter();
        let values = rows.map(|(&at, &[low, estimate, high])| (at, Value { low, estimate, high }));
        Equities { values: values.collect(), ..Equities::unknown(rules.variant) }
    }

    /// The best equities that are quick to get, from `score` on: the precomputed ones. Under other
    /// house rules, the scores that allow no raise are solved anew, unless the `known` table has
    /// them.
    pub fn nearest(rules: &Rules, score: Score, known: Option<Self>, pool: &Pool) -> Result<Self> {
        let least = score[0].min(score[1]);
        let suits = |(house, from)| house == rules.house && from <= least;
        let serves = |it: &Self| it.variant == rules.variant && it.nearest_to.is_some_and(suits);
        if let Some(known) = known.filter(serves) {
            return Ok(known);
        }
        let mut equities = Equities::shipped(rules);
        if !Equities::are_shipped(rules) {
            equities.values.extend(brink::solve_scores(rules, least, pool)?.values);
        }
        Ok(Equities { nearest_to: Some((rules.house, least)), ..equities })
    }

    /// The estimated chance that the side listed first in `score` wins the match, when it plays
    /// first.
    pub fn chance(&self, score: Score) -> f64 {
        self.leading(score).estimate
    }

    /// The chance, with bounds, that the side listed first in `score` wins the match, when it plays
    /// first.
    pub(super) fn leading(&self, score @ [own, other]: Score) -> Value {
        if own.max(other) >= TARGET {
            return Value::exactly(if own > other { 1.0 } else { 0.0 });
        }
        self.values[&score]
    }

    /// The chance, with bounds, that the side listed first in the score wins the match, when it
    /// plays second.
    pub(super) fn following(&self, [own, other]: Score) -> Value {
        self.leading([other, own]).reversed()
    }

    pub(super) fn set(&mut self, score: Score, value: Value) {
        self.values.insert(score, value);
    }

    /// The chance that the seat that played first at `score` wins the match, once `winner` has won
    /// the `stake`. The other seat plays first in the next hand.
    pub(super) fn after(&self, mut score: Score, winner: usize, stake: u32) -> Value {
        score[winner] += stake;
        self.following(score)
    }

    /// The payoffs of the hand at `score`: their lower bounds, their estimates and their upper
    /// bounds.
    pub(super) fn payoffs(&self, score: Score) -> [Payoffs; 3] {
        let parts: [fn(Value) -> f64; 3] = [|it| it.low, |it| it.estimate, |it| it.high];
        parts.map(|part| {
            let won = |winner, stake| part(self.after(score, winner, stake));
            Payoffs::new(self.variant, part(self.following(score)), won)
        })
    }
}

/// Whether the hand at the score of `rules` allows a raise.
pub(super) fn allows_raises(rules: &Rules) -> bool {
    rules.hand_kind() == Some(HandKind::Ordinary)
}

/// Turns a score that starts with seat 1's points into one that starts with those of `seat`, or
/// back.
pub(super) fn seen_from(seat: Seat, [first, second]: Score) -> Score {
    if seat == Seat::FIRST { [first, second] } else { [second, first] }
}

/// A score in both orders (one if it is level), the lower points first. After a drawn hand the
/// other seat plays first at the same score, so the two depend on each other and are solved
/// together.
pub(super) fn with_either_leader([own, other]: Score) -> Vec<Score> {
    let (fewer, more) = (own.min(other), own.max(other));
    if fewer == more { vec![[own, other]] } else { vec![[fewer, more], [more, fewer]] }
}

#[cfg(test)]
mod tests {
    use simstats_truco::rules::{Deck, Iron};

    use super::*;

    fn tables() -> impl Iterator<Item = Rules> {
        let rules = Rules::of_match(2);
        let tables =
            [rules.clone().variant(Variant::Mineiro), rules.clone().deck(Deck::Clean), rules];
        tables.into_iter().flat_map(|rules| [rules.clone().iron(Iron::Sighted), rules])
    }

    #[test]
    fn more_points_are_better_at_every_score_that_ships() {
        for rules in tables() {
            let equities = Equities::shipped(&rules);
            assert_eq!(equities.values.len(), rules.variant.points().count().pow(2));
            for (&score, Value { low, estimate, high }) in &equities.values {
                assert!((*low..=*high).contains(estimate), "{score:?}");
                let is_at_brink = score.contains(&rules.variant.brink());
                assert!(is_at_brink || equities.payoffs(score).iter().all(Payoffs::are_in_order));
            }
        }
        assert!(Equities::shipped(&Rules::of_match(2)).leading([0, 0]).gap() <= 0.002);
    }

    #[test]
    fn what_ships_for_the_brink_is_what_is_solved_there() {
        let pool = Pool::new(None).unwrap();
        for rules in tables() {
            let shipped = Equities::shipped(&rules);
            for (score, value) in brink::solve_scores(&rules, 6, &pool).unwrap().values {
                assert!((shipped.chance(score) - value.estimate).abs() < 1e-6, "{score:?}");
            }
        }
    }
}
