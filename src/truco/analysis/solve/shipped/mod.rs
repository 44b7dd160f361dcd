//! The values that ship. scripts/solve_scores.py writes the files beside this one.

mod clean;
mod mineiro;
mod paulista;

use crate::game::matches::Score;
use crate::truco::rules::{Deck, Iron, Rules, Variant};

/// A score, the leader's points first, and its chance: the low bound, the estimate and the high bound.
type Row = (Score, [f64; 3]);

pub(super) fn rows(rules: &Rules) -> &'static [Row] {
    let [blind, sighted] = match (rules.variant, rules.house.deck) {
        (Variant::Mineiro, _) => [mineiro::BLIND, mineiro::SIGHTED],
        (Variant::Paulista, Deck::Clean) => [clean::BLIND, clean::SIGHTED],
        (Variant::Paulista, Deck::Full) => [paulista::BLIND, paulista::SIGHTED],
    };
    if rules.house.iron == Iron::Blind { blind } else { sighted }
}
