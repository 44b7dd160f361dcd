//! What a fair shuffle gives one hand, found by going through every hand.

use crate::check::{Fair, Feature, Holder, Place};
use crate::domino::engine::shape;
use crate::domino::rules::{Action, Hand, Rules, TILES, Tile, VALUES, choices, share_that_stands};
use crate::game::seat::Seats;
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
        let dealt: f64 = doubles
            .iter()
            .enumerate()
            .map(|(count, chance)| (rules.players * count) as f64 * chance)
            .sum();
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
        let example = doubles
            .ascending()
            .take(count)
            .chain(Hand::ALL.minus(doubles).ascending().take(size - count));
        hands_with(count, size) / choices(TILES, size) as f64 * standing(rules, example.collect())
    };
    (0..=size.min(DOUBLES)).map(|count| chance(count) / standing(rules, Hand::default())).collect()
}

fn hands_with(doubles: usize, size: usize) -> f64 {
    (choices(DOUBLES, doubles) * choices(TILES - DOUBLES, size - doubles)) as f64
}

fn features(size: usize, doubles: Vec<f64>) -> Vec<Feature> {
    let mut counts =
        Box::new(Counts { pips: [[0; 128]; 8], longest: [[0; 8]; 8], suit: [[0; 8]; 8] });
    let tiles: Vec<(u64, u8)> = Tile::all().map(|tile| (shape(tile), tile.pips())).collect();
    counts.add_hands(&tiles, size, 0, 0);
    let chances = |by_doubles: &[&[u32]]| -> Vec<f64> {
        let of_value = |value: usize| {
            let terms = doubles.iter().enumerate().map(|(count, chance)| {
                chance * f64::from(by_doubles[count][value]) / hands_with(count, size)
            });
            terms.sum()
        };
        (0..by_doubles[0].len()).map(of_value).collect()
    };
    let feature = |test, counted, chances, by_value| Feature { test, counted, chances, by_value };
    let mut features = vec![
        feature("doubles", later!("the number of doubles"), doubles.clone(), true),
        feature(
            "pips",
            later!("the sum of the pips"),
            chances(&counts.pips.each_ref().map(|row| &row[..])),
            false,
        ),
        feature(
            "longest_suit",
            later!("the length of the longest suit"),
            chances(&counts.longest.each_ref().map(|row| &row[..])),
            true,
        ),
    ];
    let suit = chances(&counts.suit.each_ref().map(|row| &row[..]));
    features.extend((0..VALUES).map(|value| {
        feature("suit_length", later!("the number of tiles with a {value}"), suit.clone(), false)
    }));
    features
}

/// How many hands have each value, by their number of doubles. The heaviest 14 tiles have 118 pips.
struct Counts {
    pips: [[u32; 128]; 8],
    longest: [[u32; 8]; 8],
    /// All suits are alike, so one stands for them.
    suit: [[u32; 8]; 8],
}

impl Counts {
    fn add_hands(&mut self, tiles: &[(u64, u8)], room: usize, shape: u64, pips: u8) {
        for (index, (own_shape, own_pips)) in tiles[..=tiles.len() - room].iter().enumerate() {
            let shape = shape + own_shape;
            let pips = pips + own_pips;
            if room > 1 {
                self.add_hands(&tiles[index + 1..], room - 1, shape, pips);
                continue;
            }
            let [lengths @ .., doubles] = shape.to_le_bytes();
            let doubles = usize::from(doubles);
            let longest = lengths.iter().copied().fold(0, u8::max);
            self.pips[doubles][usize::from(pips)] += 1;
            self.longest[doubles][usize::from(longest)] += 1;
            self.suit[doubles][usize::from(lengths[0])] += 1;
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
