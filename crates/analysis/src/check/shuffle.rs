//! The exact distribution of a fair deal, and the counts of a log's deals that are compared with
//! it.
//!
//! A redeal makes some pieces, the doubles, *special*: the number of them that a holder gets has a
//! distribution of its own. Given that number, all sets of special pieces are still equally likely,
//! and so are all sets of the others.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use simstats_core::{Bits, LazyText, MAX_PLAYERS, Noun, Pieces, Seat, lazy_tr};
use statrs::distribution::{Discrete, Hypergeometric};
use statrs::function::factorial::binomial;

use crate::check::{CheckResult, LogRow};

/// The most places in a deal that are tested: the hands, and truco's turned-up card or the first
/// tile of domino's boneyard.
pub(super) const MAX_HOLDERS: usize = MAX_PLAYERS + 1;

/// The exact distribution of a fair deal, which is the null hypothesis of every test.
pub struct FairShuffle {
    /// The pieces that are shuffled.
    pub deck: Pieces,
    /// The pieces that can cause a redeal.
    pub special: Pieces,
    /// The places that pieces are dealt to: the hands first, then any turned-up card or first draw.
    pub holders: Vec<Holder>,
    pub features: Vec<Feature>,
    /// The share of shuffles that are not dealt again.
    pub acceptance_rate: f64,
    /// The word for a piece.
    pub noun: Noun,
    /// The function that gives a piece's two names: for the CSV, and for people.
    pub names: fn(u8) -> [String; 2],
}

/// Where a dealt tile or card goes: a hand, truco's turned-up card, or domino's first draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Hand(Seat),
    Vira,
    /// The first tile to be drawn from the dorme (boneyard).
    FirstDrawn,
}

/// A hand, or another place that pieces are dealt to, that the log shows.
pub struct Holder {
    pub place: Place,
    pub size: usize,
    /// The chance of getting 0, 1, 2 and so on of the pieces that can cause a redeal (doubles).
    pub specials: Vec<f64>,
}

/// A statistic of a hand, such as its number of doubles.
pub struct Feature {
    /// The name of this statistic's tests in the CSV. Statistics with the same name share one part
    /// of the significance level.
    pub test: &'static str,
    /// The statistic's name for people, such as "the number of doubles".
    pub counted: LazyText,
    /// The chance of each value of the statistic under a fair shuffle, indexed by the value.
    pub chances: Vec<f64>,
    /// Whether the frequency of each value is tested, as well as the mean.
    pub by_value: bool,
}

/// The indices of the `pieces`, lowest first.
pub(crate) fn members(pieces: Pieces) -> impl Iterator<Item = u8> {
    Bits(pieces).map(|piece| piece as u8)
}

impl FairShuffle {
    /// The pieces that `row` deals to each of `self.holders`, or an error if no shuffle can give
    /// that deal.
    pub(super) fn deal<M>(&self, row: &LogRow<M>) -> CheckResult<[Pieces; MAX_HOLDERS]> {
        let FairShuffle { names, noun, .. } = *self;
        let mut seen: Pieces = 0;
        for &piece in row.hands.iter().chain([&row.rest]).flatten() {
            if seen >> piece & 1 == 1 {
                let sentence = lazy_tr!("The {piece} is dealt twice.", piece = names(piece)[1]);
                return Err(row.fault("dealt_twice", sentence));
            }
            seen |= 1 << piece;
        }
        let mut dealt = [0; MAX_HOLDERS];
        for (holder, pieces) in self.holders.iter().zip(&mut dealt) {
            let listed = match holder.place {
                Place::Hand(seat) => &row.hands[seat.index()][..],
                Place::Vira => &row.rest,
                Place::FirstDrawn => &row.rest[..row.rest.len().min(1)],
            };
            *pieces = listed.iter().map(|piece| 1 << piece).sum();
            if listed.len() != holder.size {
                let (count, size) = (listed.len() as u64, holder.size);
                let found = LazyText::new(move || noun.counted(count));
                let sentence = match holder.place {
                    Place::Hand(seat) => lazy_tr!("Seat {seat} is dealt {found}, not {size}."),
                    Place::Vira => lazy_tr!("The vira is {found}, not one."),
                    Place::FirstDrawn => lazy_tr!("The dorme is missing."),
                };
                return Err(row.fault("hand_size", sentence));
            }
            if let Some(piece) = members(*pieces & !self.deck).next() {
                let [_, piece] = names(piece);
                let sentence = lazy_tr!("The {piece} cannot be dealt at this table.");
                return Err(row.fault("not_in_deck", sentence));
            }
            let specials = self.kinds(*pieces)[0];
            if let Place::Hand(seat) = holder.place
                && holder.specials[specials] == 0.0
            {
                return Err(row.fault("void_deal", lazy_tr!("Seat {seat} has {specials} doubles, so the tiles should have been dealt again.")));
            }
        }
        Ok(dealt)
    }

    /// The chance that `holder` has all of `pieces`.
    pub(super) fn holds(&self, holder: &Holder, pieces: Pieces) -> f64 {
        let [special, ordinary] = self.kinds(self.deck);
        let [wanted_special, wanted_ordinary] = self.kinds(pieces);
        let given = |own: usize| {
            hypergeometric(special, wanted_special, own, wanted_special)
                * hypergeometric(ordinary, wanted_ordinary, holder.size - own, wanted_ordinary)
        };
        holder.specials.iter().enumerate().map(|(own, chance)| chance * given(own)).sum()
    }

    /// The distribution of the number of pieces that `holder` shares with a fixed set. The set has
    /// `size` pieces, of which `specials` can cause a redeal.
    pub(super) fn overlap(&self, holder: &Holder, size: usize, specials: usize) -> Vec<f64> {
        let [special, ordinary] = self.kinds(self.deck);
        let mut chances = vec![0.0; holder.size + 1];
        for (own, chance) in holder.specials.iter().enumerate() {
            for shared in 0..=own {
                for others in 0..=holder.size - own {
                    chances[shared + others] += chance
                        * hypergeometric(special, specials, own, shared)
                        * hypergeometric(ordinary, size - specials, holder.size - own, others);
                }
            }
        }
        chances
    }

    /// An upper bound on the chance of any one deal.
    pub(super) fn likeliest_deal(&self) -> f64 {
        let mut left = u64::from(self.deck.count_ones());
        let mut deals = self.acceptance_rate;
        for holder in &self.holders {
            deals *= binomial(left, holder.size as u64);
            left -= holder.size as u64;
        }
        deals.recip().min(1.0)
    }

    /// How many of `pieces` can cause a redeal, and how many cannot.
    fn kinds(&self, pieces: Pieces) -> [usize; 2] {
        [self.special, !self.special].map(|kind| (pieces & kind).count_ones() as usize)
    }
}

/// The chance that a sample of `taken` out of `all` items has exactly `hits` of the `marked` ones.
fn hypergeometric(all: usize, marked: usize, taken: usize, hits: usize) -> f64 {
    let distribution = Hypergeometric::new(all as u64, marked as u64, taken as u64);
    distribution.map_or(0.0, |distribution| distribution.pmf(hits as u64))
}

const PIECES: usize = 64;
const MAX_FEATURES: usize = 16;
/// The most deals that are searched for repeats. Their hashes take 128 MiB.
const MAX_REMEMBERED: f64 = (1 << 24) as f64;
/// The most deals that are searched for repeats, as a share of all possible deals. Beyond it,
/// repeats are expected.
const SHARE_REMEMBERED: f64 = 0.05;

/// The counts that the tests of the shuffle need.
pub(super) struct DealCounts {
    pub fair: FairShuffle,
    pub count: u64,
    /// The number of deals in which each hand (or other place) got each piece, by place and piece.
    pub held: Vec<[u64; PIECES]>,
    /// The number of deals in which two pieces were in the same hand, indexed by the lower and the
    /// higher piece.
    pub together: Vec<[u64; PIECES]>,
    /// The histogram of each hand statistic, such as the number of doubles, indexed by seat,
    /// statistic and value.
    pub features: Vec<Vec<Vec<u64>>>,
    /// The number of pieces dealt to one hand or other place (first index) that were in a given one
    /// (second index) in the previous deal.
    pub carried: [[u64; MAX_HOLDERS]; MAX_HOLDERS],
    /// Over the previous deals counted in `carried`, each place's histogram of how many pieces it
    /// had that can cause a redeal.
    pub before: [[u64; 8]; MAX_HOLDERS],
    previous: Option<[Pieces; MAX_HOLDERS]>,
    /// The hashes of the first deals.
    pub fingerprints: Vec<u64>,
    /// The most hashes to keep in `fingerprints`.
    room: usize,
}

impl DealCounts {
    pub fn new(fair: FairShuffle) -> DealCounts {
        let seats = fair.holders.iter().filter(|holder| matches!(holder.place, Place::Hand(_)));
        let blank = Vec::from_iter(fair.features.iter().map(|it| vec![0; it.chances.len()]));
        DealCounts {
            count: 0,
            held: vec![[0; PIECES]; fair.holders.len()],
            together: vec![[0; PIECES]; PIECES],
            features: vec![blank; seats.count()],
            carried: Default::default(),
            before: Default::default(),
            previous: None,
            fingerprints: Vec::new(),
            room: (SHARE_REMEMBERED / fair.likeliest_deal()).min(MAX_REMEMBERED) as usize,
            fair,
        }
    }

    /// The highest value of the first statistic (in domino, the number of doubles) in any hand, if
    /// a fair shuffle would have exceeded it at significance level `alpha`. That suggests a redeal
    /// rule.
    pub fn ceiling(&self, alpha: f64) -> Option<usize> {
        let highest = |seat: &Vec<Vec<u64>>| seat[0].iter().rposition(|&count| count > 0);
        let most = self.features.iter().filter_map(highest).max()?;
        let stays_below: f64 = self.fair.features[0].chances[..=most].iter().sum();
        let hands = self.count as f64 * self.features.len() as f64;
        (stays_below.powf(hands) <= alpha).then_some(most)
    }

    /// Counts a deal. `measure` writes a hand's statistics, such as its number of doubles, to the
    /// slice that it is given.
    pub fn add(&mut self, deal: [Pieces; MAX_HOLDERS], measure: impl Fn(Pieces, &mut [u8])) {
        self.count += 1;
        let holders = self.held.len();
        for (held, &pieces) in self.held.iter_mut().zip(&deal) {
            for piece in members(pieces) {
                held[usize::from(piece)] += 1;
                let together = &mut self.together[usize::from(piece)];
                members(pieces & !1 << piece).for_each(|later| together[usize::from(later)] += 1);
            }
        }
        for (histograms, &hand) in self.features.iter_mut().zip(&deal) {
            let mut values = [0; MAX_FEATURES];
            measure(hand, &mut values);
            for (counts, value) in histograms.iter_mut().zip(values) {
                counts[usize::from(value)] += 1;
            }
        }
        if self.fingerprints.len() < self.room {
            let hasher = BuildHasherDefault::<DefaultHasher>::new();
            self.fingerprints.push(hasher.hash_one(&deal[..holders]));
        }
        let Some(previous) = self.previous.replace(deal) else { return };
        for (earlier, &old) in previous[..holders].iter().enumerate() {
            self.before[earlier][(old & self.fair.special).count_ones() as usize] += 1;
            for (carried, new) in self.carried.iter_mut().zip(&deal[..holders]) {
                carried[earlier] += u64::from((new & old).count_ones());
            }
        }
        // Under a redeal rule the overlap's distribution depends on the earlier deal, so each deal
        // is used in only one pair.
        if self.fair.special != 0 {
            self.previous = None;
        }
    }
}
