//! Counts what the shuffle tests need, one deal at a time.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::fair::{Fair, MOST_HOLDERS, Place, members};
use crate::search::sampler::Pieces;

const PIECES: usize = 64;
const MOST_FEATURES: usize = 16;
/// Repeats are looked for among this many deals at most, which take 128 MiB.
const MOST_REMEMBERED: f64 = (1 << 24) as f64;
/// Past this share of all the deals that there are, repeats would be no surprise.
const SHARE_REMEMBERED: f64 = 0.05;

pub(super) struct Deals {
    pub fair: Fair,
    pub count: u64,
    /// By holder and piece.
    pub held: Vec<[u64; PIECES]>,
    /// By a piece and a later one: how often one hand had both.
    pub together: Vec<[u64; PIECES]>,
    /// By seat, feature and value.
    pub features: Vec<Vec<Vec<u64>>>,
    /// By holder, and by holder in the deal before: the pieces that both had.
    pub carried: [[u64; MOST_HOLDERS]; MOST_HOLDERS],
    /// By holder: how many of those earlier deals gave it each number of special pieces.
    pub before: [[u64; 8]; MOST_HOLDERS],
    previous: Option<[Pieces; MOST_HOLDERS]>,
    fingerprints: Vec<u64>,
    room: usize,
}

impl Deals {
    pub fn new(fair: Fair) -> Deals {
        let seats = fair.holders.iter().filter(|holder| matches!(holder.place, Place::Hand(_)));
        let blank: Vec<Vec<u64>> =
            fair.features.iter().map(|feature| vec![0; feature.chances.len()]).collect();
        Deals {
            count: 0,
            held: vec![[0; PIECES]; fair.holders.len()],
            together: vec![[0; PIECES]; PIECES],
            features: vec![blank; seats.count()],
            carried: Default::default(),
            before: Default::default(),
            previous: None,
            fingerprints: Vec::new(),
            room: (SHARE_REMEMBERED / fair.likeliest_deal()).min(MOST_REMEMBERED) as usize,
            fair,
        }
    }

    /// The highest value of any hand's first feature, unless chance explains that none is higher.
    pub fn ceiling(&self, risk: f64) -> Option<usize> {
        let highest = |seat: &Vec<Vec<u64>>| seat[0].iter().rposition(|&count| count > 0);
        let most = self.features.iter().filter_map(highest).max()?;
        let stays_below: f64 = self.fair.features[0].chances[..=most].iter().sum();
        let hands = self.count as f64 * self.features.len() as f64;
        (stays_below.powf(hands) <= risk).then_some(most)
    }

    /// `measure` gives the value of each feature in a hand.
    pub fn add(&mut self, deal: [Pieces; MOST_HOLDERS], measure: impl Fn(Pieces, &mut [u8])) {
        self.count += 1;
        for (held, &pieces) in self.held.iter_mut().zip(&deal) {
            for piece in members(pieces) {
                held[usize::from(piece)] += 1;
                let together = &mut self.together[usize::from(piece)];
                members(pieces & !1 << piece).for_each(|later| together[usize::from(later)] += 1);
            }
        }
        for (histograms, &hand) in self.features.iter_mut().zip(&deal) {
            let mut values = [0; MOST_FEATURES];
            measure(hand, &mut values);
            histograms
                .iter_mut()
                .zip(values)
                .for_each(|(counts, value)| counts[usize::from(value)] += 1);
        }
        self.compare_with_previous(deal);
        if self.fingerprints.len() < self.room {
            self.fingerprints.push(
                BuildHasherDefault::<DefaultHasher>::new().hash_one(&deal[..self.held.len()]),
            );
        }
    }

    /// Among how many deals, how many repeat an earlier one.
    pub fn repeats(&mut self) -> (u64, u64) {
        self.fingerprints.sort_unstable();
        let repeats = self.fingerprints.windows(2).filter(|pair| pair[0] == pair[1]).count();
        (self.fingerprints.len() as u64, repeats as u64)
    }

    fn compare_with_previous(&mut self, deal: [Pieces; MOST_HOLDERS]) {
        let holders = self.held.len();
        let Some(previous) = self.previous.replace(deal) else { return };
        for (earlier, &old) in previous[..holders].iter().enumerate() {
            self.before[earlier][(old & self.fair.special).count_ones() as usize] += 1;
            for (carried, new) in self.carried.iter_mut().zip(&deal[..holders]) {
                carried[earlier] += u64::from((new & old).count_ones());
            }
        }
        // With special pieces the odds depend on the earlier deal, so no deal may serve as both.
        if self.fair.special != 0 {
            self.previous = None;
        }
    }
}
