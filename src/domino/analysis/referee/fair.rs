//! What a fair shuffle gives one hand, found by going through every hand.

use crate::check::{Fair, Feature, Holder, Place};
use crate::domino::engine::shape;
use crate::domino::rules::{Action, Hand, Rules, TILES, Tile, VALUES, choices, share_that_stands};
use crate::game::Seats;
use crate::language::later;
use crate::text::Noun;

const DOUBLES: usize = VALUES as usize;

pub(super) fn fair(rules: &Rules, seats: Seats, shows_dorme: bool) -> Fair {
    let size = rules.hand_size;
    let doubles = chances_of_doubles(rules);
    let specials = if rules.redeal.is_some() { doubles.clone() } else { vec![1.0] };
    let hand = |seat| Holder { place: Place::Hand(seat), size, specials: specials.clone() };
    let mut holders: Vec<Holder> = seats.iter().map(hand).collect();
    if shows_dorme && rules.draw.is_some() {
        let at_table = |(count, chance)| (rules.players * count) as f64 * chance;
        let dealt: f64 = doubles.iter().enumerate().map(at_table).sum();
        let double = (DOUBLES as f64 - dealt) / rules.dorme_size() as f64;
        let specials = if rules.redeal.is_some() { vec![1.0 - double, double] } else { vec![1.0] };
        holders.push(Holder { place: Place::FirstDrawn, size: 1, specials });
    }
    Fair {
        deck: Hand::ALL.bits().into(),
        special: rules.redeal.map_or(0, |_| Hand::ALL.doubles().bits().into()),
        holders,
        features: features(size, doubles),
        standing: standing(rules, Hand::default()),
        noun: Noun::Tile,
        names: |index| {
            let tile = Tile::at(index.into());
            [Action::Open(tile).spelled(), tile.to_string()]
        },
    }
}

/// The share of the deals that stand when one seat is `given` these tiles.
fn standing(rules: &Rules, given: Hand) -> f64 {
    let mut hands = vec![Hand::default(); rules.players];
    hands[0] = given;
    rules.redeal.map_or(1.0, |doubles| share_that_stands(&hands, rules.hand_size, doubles))
}

fn chances_of_doubles(rules: &Rules) -> Vec<f64> {
    let size = rules.hand_size;
    let doubles = Hand::ALL.doubles();
    let chance = |count: usize| {
        let others = Hand::ALL.minus(doubles).ascending().take(size - count);
        let example = doubles.ascending().take(count).chain(others);
        hands_with(count, size) / choices(TILES, size) as f64 * standing(rules, example.collect())
    };
    (0..=size.min(DOUBLES)).map(|count| chance(count) / standing(rules, Hand::default())).collect()
}

fn hands_with(doubles: usize, size: usize) -> f64 {
    (choices(DOUBLES, doubles) * choices(TILES - DOUBLES, size - doubles)) as f64
}

fn features(size: usize, doubles: Vec<f64>) -> Vec<Feature> {
    let mut counts = Box::new([[[0; 128]; 8]; 3]);
    let tiles: Vec<(u64, u8)> = Tile::all().map(|tile| (shape(tile), tile.pips())).collect();
    count_hands(&mut counts, &tiles, size, 0, 0);
    let chances = |feature: usize, values: usize| {
        let of_value = |value: usize| -> f64 {
            let hands = |count: usize| f64::from(counts[feature][count][value]);
            let term = |(count, chance): (_, &f64)| chance * hands(count) / hands_with(count, size);
            doubles.iter().enumerate().map(term).sum()
        };
        Vec::from_iter((0..values).map(of_value))
    };
    let (pips, longest, suit) = (chances(0, 128), chances(1, 8), chances(2, 8));
    let feature = |test, counted, chances, by_value| Feature { test, counted, chances, by_value };
    let mut features = vec![
        feature("doubles", later!("the number of doubles"), doubles.clone(), true),
        feature("pips", later!("the sum of the pips"), pips, false),
        feature("longest_suit", later!("the length of the longest suit"), longest, true),
    ];
    features.extend((0..VALUES).map(|value| {
        feature("suit_length", later!("the number of tiles with a {value}"), suit.clone(), false)
    }));
    features
}

/// The number of hands by feature, by number of doubles and by value. The features are the pips, the
/// longest suit, and one suit that stands for all. The heaviest 14 tiles have 118 pips.
type Counts = [[[u32; 128]; 8]; 3];

/// Counts each way to add `room` more of `tiles` to a hand with this `shape` and these `pips`.
fn count_hands(counts: &mut Counts, tiles: &[(u64, u8)], room: usize, shape: u64, pips: u8) {
    for (index, (own_shape, own_pips)) in tiles[..=tiles.len() - room].iter().enumerate() {
        let (shape, pips) = (shape + own_shape, pips + own_pips);
        if room > 1 {
            count_hands(counts, &tiles[index + 1..], room - 1, shape, pips);
            continue;
        }
        let [lengths @ .., doubles] = shape.to_le_bytes();
        let longest = lengths.iter().copied().fold(0, u8::max);
        for (counts, value) in counts.iter_mut().zip([pips, longest, lengths[0]]) {
            counts[usize::from(doubles)][usize::from(value)] += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chances_are_the_known_ones_and_add_up_under_a_redeal() {
        let usual = fair(&Rules::new(4, 7), Seats(1), false);
        let long_suits: f64 = usual.features[2].chances[5..].iter().sum();
        assert!((long_suits * 1_184_040.0 - 31_906.0).abs() < 1e-6);
        let redealt = fair(&Rules::new(3, 8).redeal(4), Seats(1), false);
        assert_eq!(redealt.features[0].chances[4], 0.0);
        assert!(
            redealt
                .features
                .iter()
                .all(|feature| (feature.chances.iter().sum::<f64>() - 1.0).abs() < 1e-12)
        );
    }
}
