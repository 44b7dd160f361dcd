//! The cards that are worth playing from each holding, as decisions between two options.

use super::holdings::{Holding, Holdings, place, without};

/// A *slot* is a number. The first slots are the plays: for each card, each holding that it leaves.
/// The forks come after them.
pub(super) struct CardOptions {
    /// How many holdings a card can leave.
    pub rests: usize,
    /// How many slots are plays.
    pub plays: usize,
    /// For each holding: its only play, or its first fork.
    pub starts: Vec<usize>,
    /// The two slots that each fork chooses between. One that is a fork comes later.
    pub forks: Vec<[usize; 2]>,
}

impl CardOptions {
    /// For the holdings of so many `cards`. Each has at least one card `worth` playing.
    pub fn new(
        holdings: &Holdings,
        cards: usize,
        worth: impl Fn(&Holding) -> Holding,
    ) -> CardOptions {
        let rests = holdings.of(cards - 1).len();
        let plays = rests * holdings.strengths();
        let mut starts = Vec::new();
        let mut forks = Vec::new();
        for holding in holdings.of(cards) {
            let slot =
                |&card: &usize| card * rests + place(&without(holding, card).expect("it is held"));
            let mut slots = Vec::from_iter(worth(holding).iter().map(slot));
            slots.dedup();
            let fork = plays + forks.len();
            starts.push(if slots.len() == 1 { slots[0] } else { fork });
            match slots[..] {
                [low, high] => forks.push([low, high]),
                [low, middle, high] => forks.extend([[low, fork + 1], [middle, high]]),
                _ => {}
            }
        }
        CardOptions { rests, plays, starts, forks }
    }
}
