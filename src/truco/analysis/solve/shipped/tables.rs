//! Which table serves which rules.

use super::row::Row;
use super::{clean, mineiro, paulista};
use crate::truco::rules::{Deck, Iron, Rules, Variant};

pub(crate) fn rows(rules: &Rules) -> &'static [Row] {
    let [blind, sighted] = match (rules.variant, rules.house.deck) {
        (Variant::Mineiro, _) => [mineiro::BLIND, mineiro::SIGHTED],
        (Variant::Paulista, Deck::Clean) => [clean::BLIND, clean::SIGHTED],
        (Variant::Paulista, Deck::Full) => [paulista::BLIND, paulista::SIGHTED],
    };
    if rules.house.iron == Iron::Blind { blind } else { sighted }
}
