//! What a fair shuffle gives one hand, found by going through every vira and hand.

use crate::check::{Fair, Feature, Holder, Place, members};
use crate::game::Seats;
use crate::language::later;
use crate::search::Pieces;
use crate::text::Noun;
use crate::truco::rules::{Card, HAND_SIZE, Ranking, Rules, Suits, Variant, WEAKEST_MANILHA};

/// The manilhas, the sum of the strengths, and the best of them. Without a vira, Paulista's cards
/// go by their ranks.
pub(super) fn measure(rules: &Rules, hand: Pieces, vira: Option<Card>) -> [u8; 3] {
    let has_ranking = vira.is_some() || rules.variant == Variant::Mineiro;
    let ranking = Ranking::under(vira, rules.house.deck);
    let [mut manilhas, mut sum, mut best] = [0; 3];
    for card in members(hand).map(Card) {
        let strength = if has_ranking { ranking.strength(card) } else { card.rank() + 1 };
        manilhas += u8::from(strength >= WEAKEST_MANILHA);
        (sum, best) = (sum + strength, best.max(strength));
    }
    [manilhas, sum, best]
}

pub(super) fn fair(rules: &Rules, seats: Seats, shows_vira: bool) -> Fair {
    let holder = |place, size| Holder { place, size, specials: vec![1.0] };
    let mut holders = Vec::from_iter(seats.iter().map(|seat| holder(Place::Hand(seat), HAND_SIZE)));
    let deck = Vec::from_iter(rules.house.deck.cards().filter(|&card| Some(card) != rules.vira));
    let mut viras = vec![rules.vira];
    if shows_vira && rules.vira.is_none() {
        holders.push(holder(Place::Vira, 1));
        viras = deck.iter().copied().map(Some).collect();
    }
    let mut counts = [vec![0.0; HAND_SIZE + 1], vec![0.0; 3 * 14 + 1], vec![0.0; 14 + 1]];
    for &vira in &viras {
        let cards: Vec<Pieces> =
            deck.iter().filter(|&&card| Some(card) != vira).map(|card| 1 << card.0).collect();
        for high in 0..cards.len() {
            for middle in 0..high {
                for low in 0..middle {
                    let values = measure(rules, cards[high] | cards[middle] | cards[low], vira);
                    (0..3).for_each(|feature| counts[feature][usize::from(values[feature])] += 1.0);
                }
            }
        }
    }
    let names = [
        ("manilhas", later!("the number of manilhas"), true),
        ("strength", later!("the sum of the cards' strengths"), false),
        ("best_card", later!("the best card's strength"), true),
    ];
    let feature = |((test, counted, by_value), counts): (_, Vec<f64>)| {
        let hands: f64 = counts.iter().sum();
        let chances = counts.iter().map(|count| count / hands).collect();
        Feature { test, counted, chances, by_value }
    };
    Fair {
        deck: deck.iter().map(|card| 1 << card.0).sum(),
        special: 0,
        holders,
        features: names.into_iter().zip(counts).map(feature).collect(),
        standing: 1.0,
        noun: Noun::Card,
        names: match rules.suits {
            Suits::Portuguese => |index| names_of(Card(index), Suits::Portuguese),
            Suits::English => |index| names_of(Card(index), Suits::English),
        },
    }
}

fn names_of(card: Card, suits: Suits) -> [String; 2] {
    [suits.respelled(&card.letters()), card.to_string()]
}
