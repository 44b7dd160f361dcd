//! Dealing again: which deals are void, and how many stand.

use super::pieces::{Hand, VALUES};

pub(crate) fn is_void(hands: &[Hand], doubles: usize) -> bool {
    hands.iter().any(|hand| hand.doubles().len() >= doubles)
}

/// The share of the deals in which no seat gets `doubles` doubles, with its `given` tiles.
pub(crate) fn share_that_stands(given: &[Hand], hand_size: usize, doubles: usize) -> f64 {
    let open = Hand::ALL.minus(Hand::pooled(given));
    let open_doubles = open.doubles().len();
    // How many sets of places in the hands so far can take each number of doubles.
    let mut ways = [0; VALUES as usize + 1];
    let mut dorme = open.len();
    ways[0] = 1;
    for hand in given {
        let (room, allowed) =
            (hand_size - hand.len(), doubles.saturating_sub(hand.doubles().len()));
        ways = std::array::from_fn(|all| {
            (0..allowed.min(all + 1)).map(|own| ways[all - own] * choices(room, own)).sum()
        });
        dorme -= room;
    }
    let standing: u64 =
        (0..=open_doubles).map(|dealt| ways[dealt] * choices(dorme, open_doubles - dealt)).sum();
    standing as f64 / choices(open.len(), open_doubles) as f64
}

pub(crate) fn choices(of: usize, taken: usize) -> u64 {
    (0..taken).fold(1, |ways, step| ways * of.saturating_sub(step) as u64 / (step as u64 + 1))
}
