//! Match equities, the chance of the match at each score between perfect players, and the payoffs
//! of a hand that follow from them. A score has the leader's points first, unless a comment says
//! otherwise.

use std::collections::HashMap;

use simstats_core::{Pool, Result, Score, Seat};
use simstats_truco::rules::{HandKind, House, Rules, TARGET, Variant};
use simstats_truco::search::solved_scores;

use crate::{FOLLOWER, LEADER, brink};

/// The best estimate of a chance, and the bounds that are proven for it. The gaps of later hands
/// add up in the bounds, but mostly cancel in the estimate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Value {
    pub low: f64,
    pub estimate: f64,
    pub high: f64,
}

impl Value {
    /// A chance of which nothing is proven.
    pub const UNKNOWN: Value = Value { low: 0.0, estimate: 0.5, high: 1.0 };

    /// A value with these bounds, estimated at their midpoint.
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

    /// The other seat's value.
    pub fn reversed(self) -> Value {
        Value { low: 1.0 - self.high, estimate: 1.0 - self.estimate, high: 1.0 - self.low }
    }

    /// The weighted mean of some values, each after its weight.
    pub fn mean(values: &[(f64, Value)]) -> Value {
        let all: f64 = values.iter().map(|(weight, _)| weight).sum();
        let mean = |part: fn(Value) -> f64| {
            values.iter().map(|&(weight, value)| weight * part(value)).sum::<f64>() / all
        };
        Value { low: mean(|it| it.low), estimate: mean(|it| it.estimate), high: mean(|it| it.high) }
    }
}

/// The leader's chance of the match after each result of a hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Payoffs {
    variant: Variant,
    /// The payoff by the stake, and then by the winner.
    won: [[f64; 2]; TARGET as usize + 1],
    pub drawn: f64,
}

impl Payoffs {
    /// Tabulates `won`, which takes the winner and the stake.
    pub fn new(variant: Variant, drawn: f64, won: impl Fn(usize, u32) -> f64) -> Payoffs {
        let mut payoffs = Payoffs { variant, won: Default::default(), drawn };
        for stake in variant.stakes() {
            payoffs.won[stake as usize] = [LEADER, FOLLOWER].map(|winner| won(winner, stake));
        }
        payoffs
    }

    pub fn won(&self, winner: usize, stake: u32) -> f64 {
        self.won[stake as usize][winner]
    }

    /// The payoff of a hand that has a `winner`, or is drawn.
    pub fn of(&self, winner: Option<usize>, stake: u32) -> f64 {
        winner.map_or(self.drawn, |winner| self.won(winner, stake))
    }

    /// The difference between winning and losing a hand after one raise.
    pub fn spread(&self) -> f64 {
        let stake = self.variant.stakes()[1];
        self.won(LEADER, stake) - self.won(FOLLOWER, stake)
    }

    /// Whether more points are always better. The pruning of the tree of raises is sound only then.
    pub fn are_in_order(&self) -> bool {
        let stakes = self.variant.stakes().into_iter();
        let lost = stakes.clone().rev().map(|stake| self.won(FOLLOWER, stake));
        lost.chain([self.drawn]).chain(stakes.map(|stake| self.won(LEADER, stake))).is_sorted()
    }
}

/// The match equity table: the value of each score.
#[derive(Clone)]
pub struct Equities {
    variant: Variant,
    /// The leader's chance of the match at each score, before the vira is turned.
    pub(super) values: HashMap<Score, Value>,
    /// The house rules and the `least` points that [`Equities::nearest`] made this table for.
    nearest_to: Option<(House, u32)>,
}

impl Equities {
    /// A table with no scores yet.
    pub(super) fn unknown(variant: Variant) -> Equities {
        Equities { variant, values: HashMap::new(), nearest_to: None }
    }

    /// Whether the values that ship were solved under exactly these house rules.
    pub fn are_shipped(rules: &Rules) -> bool {
        rules.house == House { deck: rules.house.deck, iron: rules.house.iron, ..House::default() }
    }

    /// The values that ship for the same variant, deck and mão de ferro.
    pub fn shipped(rules: &Rules) -> Equities {
        let rows = solved_scores(rules.variant, rules.house).iter();
        let values = rows.map(|(&at, &[low, estimate, high])| (at, Value { low, estimate, high }));
        Equities { values: values.collect(), ..Equities::unknown(rules.variant) }
    }

    /// The best values that are quick to get: those that ship. Under other house rules, the scores
    /// at the brink where no side has fewer than `least` points are solved anew.
    pub fn nearest(rules: &Rules, least: u32, pool: &Pool) -> Result<Equities> {
        let mut equities = Equities::shipped(rules);
        if !Equities::are_shipped(rules) {
            equities.values.extend(brink::solve_scores(rules, least, pool)?.values);
        }
        Ok(Equities { nearest_to: Some((rules.house, least)), ..equities })
    }

    /// Whether this table can serve as [`Equities::nearest`] for these `rules`, from this `score`
    /// on.
    pub fn are_nearest(&self, rules: &Rules, score: Score) -> bool {
        let suits = |(house, least)| house == rules.house && least <= score[0].min(score[1]);
        self.variant == rules.variant && self.nearest_to.is_some_and(suits)
    }

    /// The estimated chance of the side whose points are first in `score`, when it leads.
    pub fn chance(&self, score: Score) -> f64 {
        self.leading(score).estimate
    }

    /// The value of the side whose points are first in `score`, when it leads.
    pub(super) fn leading(&self, score @ [own, other]: Score) -> Value {
        if own.max(other) >= TARGET {
            return Value::exactly(if own > other { 1.0 } else { 0.0 });
        }
        self.values[&score]
    }

    /// The value of the side whose points are first in the score, when the other side leads.
    pub(super) fn following(&self, [own, other]: Score) -> Value {
        self.leading([other, own]).reversed()
    }

    pub(super) fn set(&mut self, score: Score, value: Value) {
        self.values.insert(score, value);
    }

    /// The value of the leader at `score`, once `winner` has won the `stake` and the lead has
    /// passed on.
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

/// Turns a score with the leader's points first into one with those of `seat` first, or back.
pub(super) fn seen_from(seat: Seat, [first, second]: Score) -> Score {
    if seat == Seat::FIRST { [first, second] } else { [second, first] }
}

/// The one or two ways to order a score, with the fewer points leading first. A draw passes the
/// lead on at the same score, so these hands depend on each other and are solved together.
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
