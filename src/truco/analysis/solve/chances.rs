//! The chance of the match at each score, between perfect players.

use std::collections::HashMap;

use super::bounds::{Bounds, LEADER, Prizes, Value};
use super::brink::solver::brink_values;
use crate::Error;
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::truco::rules::{House, Rules, TARGET, Variant};
use crate::truco::search::stakes::solved_scores;

#[derive(Clone)]
pub(crate) struct Chances {
    variant: Variant,
    /// The leader's, by its points first, before the vira is turned.
    values: HashMap<Score, Value>,
    /// The house rules for which they are the nearest, and from which score on.
    nearest_to: Option<(House, u32)>,
}

impl Chances {
    /// Whether the values that ship are those of these very rules.
    pub fn are_shipped(rules: &Rules) -> bool {
        rules.house == House { deck: rules.house.deck, iron: rules.house.iron, ..House::default() }
    }

    /// The values that ship for the same variant, deck and mão de ferro.
    pub fn shipped(rules: &Rules) -> Chances {
        let value =
            |[low, estimate, high]: [f64; 3]| Value { estimate, bounds: Bounds { low, high } };
        let values = solved_scores(rules.variant, rules.house)
            .iter()
            .map(|(&score, &row)| (score, value(row)));
        Chances { variant: rules.variant, values: values.collect(), nearest_to: None }
    }

    /// Those that ship. Under other house rules the brink is solved, where no side has under `least`.
    pub fn nearest(rules: &Rules, least: u32, pool: &Pool) -> Result<Chances, Error> {
        let mut chances = Chances::shipped(rules);
        if !Chances::are_shipped(rules) {
            chances.values.extend(Chances::at_the_brink(rules, least, pool)?.values);
        }
        Ok(Chances { nearest_to: Some((rules.house, least)), ..chances })
    }

    /// Whether they can stand for [`Chances::nearest`] at this `score`.
    pub fn are_nearest(&self, rules: &Rules, score: Score) -> bool {
        let suits = |(house, least)| house == rules.house && least <= score[0].min(score[1]);
        self.variant == rules.variant && self.nearest_to.is_some_and(suits)
    }

    /// Only the scores at the brink, where no side has under `least`.
    pub(super) fn at_the_brink(rules: &Rules, least: u32, pool: &Pool) -> Result<Chances, Error> {
        let values = brink_values(rules, least, pool)?.into_iter();
        let values = values.map(|(score, bounds)| (score, Value::within(bounds)));
        Ok(Chances { variant: rules.variant, values: values.collect(), nearest_to: None })
    }

    /// The chance of the side that has the first points of `score`, and `leads` the next hand or not.
    pub fn chance(&self, score: Score, leads: bool) -> f64 {
        if leads { self.leading(score) } else { self.following(score) }.estimate
    }

    pub(super) fn leading(&self, score @ [own, other]: Score) -> Value {
        if own.max(other) >= TARGET {
            return Value::within(Bounds::exactly(if own > other { 1.0 } else { 0.0 }));
        }
        self.values[&score]
    }

    pub(super) fn following(&self, [own, other]: Score) -> Value {
        self.leading([other, own]).reversed()
    }

    /// The leader's at each score, as if there were no doubt.
    pub(super) fn estimates(&self) -> HashMap<Score, Bounds> {
        self.values.iter().map(|(&score, value)| (score, Bounds::exactly(value.estimate))).collect()
    }

    pub(super) fn set(&mut self, score: Score, value: Value) {
        self.values.insert(score, value);
    }

    /// What the hand at `score` pays its leader: at least, as estimated, and at most.
    pub(super) fn prizes(&self, score: Score) -> [Prizes; 3] {
        let parts: [fn(Value) -> f64; 3] =
            [|value| value.bounds.low, |value| value.estimate, |value| value.bounds.high];
        parts.map(|part| {
            Prizes::new(self.variant, part(self.following(score)), |winner, stake| {
                part(self.after(score, winner, stake))
            })
        })
    }

    /// The leader's value once the hand at `score` is won, and the lead has passed on.
    pub(super) fn after(&self, [own, other]: Score, winner: usize, stake: u32) -> Value {
        self.following(if winner == LEADER { [own + stake, other] } else { [own, other + stake] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::truco::{Deck, Iron};

    fn tables() -> impl Iterator<Item = Rules> {
        let rules = Rules::of_match(2);
        let tables =
            [rules.clone().variant(Variant::Mineiro), rules.clone().deck(Deck::Clean), rules];
        tables.into_iter().flat_map(|rules| [rules.clone().iron(Iron::Sighted), rules])
    }

    #[test]
    fn more_points_are_better_at_every_score_that_ships() {
        for rules in tables() {
            let chances = Chances::shipped(&rules);
            assert_eq!(chances.values.len(), rules.variant.points().count().pow(2));
            for (&score, Value { estimate, bounds }) in &chances.values {
                assert!((bounds.low..=bounds.high).contains(estimate), "{score:?}");
                let is_at_brink = score.contains(&rules.variant.brink());
                assert!(is_at_brink || chances.prizes(score).iter().all(Prizes::are_in_order));
            }
        }
        assert!(Chances::shipped(&Rules::of_match(2)).leading([0, 0]).bounds.gap() <= 0.002);
    }

    #[test]
    fn what_ships_for_the_brink_is_what_is_solved_there() {
        let pool = Pool::new(None).unwrap();
        for rules in tables() {
            let shipped = Chances::shipped(&rules);
            for (score, value) in Chances::at_the_brink(&rules, 6, &pool).unwrap().values {
                assert!((shipped.chance(score, true) - value.estimate).abs() < 1e-6, "{score:?}");
            }
        }
    }
}
