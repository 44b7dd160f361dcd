//! Samplers of the unseen pieces: exact sampling under the rules' constraints, then importance
//! sampling by the likelihood of the play so far.
//!
//! [`DealSampler`] deals pieces into slots that each allow only some pieces. By dynamic programming
//! it counts the weighted ways to finish a deal, from each piece on and for each number of free
//! slots. Each piece then draws its slot from those counts, so no deal is ever rejected, however
//! tight the constraints. Pieces that take no slot stay in the pack.

use std::collections::BTreeMap;

use crate::{Bits, Dice, MAX_PLAYERS, Seat};

/// A set of pieces, as a bit mask.
pub type Pieces = u64;

/// A set of hidden places (slots) in one seat's hand, each of which can hold any `allowed` piece.
pub struct SlotGroup {
    pub seat: Seat,
    pub allowed: Pieces,
}

/// One possible number of hidden pieces in each `SlotGroup`, and the prior weight of that case.
pub type SlotCounts = (Vec<u8>, f64);

/// An exact sampler of the deals that fit some [`SlotGroup`]s.
#[derive(Default)]
pub struct DealSampler {
    pieces: Vec<u8>,
    /// The index of the seat that each `SlotGroup` belongs to.
    seats: Vec<usize>,
    /// The place value of each group in a state. A state is a mixed-radix number, whose digits are
    /// the groups' free slots.
    strides: Vec<usize>,
    /// For each state, a bit mask of the groups that have a free slot.
    open: Vec<u32>,
    /// 1 if a group allows a piece, and else 0. It is indexed by piece and then group.
    weights: Vec<f64>,
    /// The total weight of the ways to fill a state's free slots using only the pieces from some
    /// index on. It is indexed by that piece index, and then by state.
    ways: Vec<f64>,
    /// The initial states, with their cumulative weights.
    starts: Vec<(usize, f64)>,
}

impl DealSampler {
    /// Builds the sampler, or returns `None` if no deal is possible. A deal's probability is
    /// proportional to the weight of its entry in `starts`.
    pub fn new(unseen: Pieces, groups: &[SlotGroup], starts: &[SlotCounts]) -> Option<DealSampler> {
        let mut strides = Vec::new();
        let mut open = vec![0];
        for group in 0..groups.len() {
            let stride = open.len();
            strides.push(stride);
            let most = starts.iter().map(|(rooms, _)| usize::from(rooms[group])).max()?;
            for state in 0..most * stride {
                open.push(open[state] | 1 << group);
            }
        }
        let pieces = Vec::from_iter(Bits(unseen).map(|piece| piece as u8));
        let mut weights = Vec::new();
        for &piece in &pieces {
            weights.extend(groups.iter().map(|group| (group.allowed >> piece & 1) as f64));
        }
        let seats = groups.iter().map(|group| group.seat.index()).collect();
        let mut sampler = DealSampler { pieces, seats, strides, open, weights, ..Self::default() };
        sampler.count_ways();
        let mut sum = 0.0;
        for (rooms, weight) in starts {
            let digits = rooms.iter().zip(&sampler.strides);
            let state: usize = digits.map(|(&room, stride)| usize::from(room) * stride).sum();
            if sampler.ways[state] > 0.0 {
                sum += weight * sampler.ways[state];
                sampler.starts.push((state, sum));
            }
        }
        (sum > 0.0).then_some(sampler)
    }

    /// Draws a deal: the pieces of each seat, and last those left in the pack.
    pub fn draw(&self, dice: &mut Dice) -> [Pieces; MAX_PLAYERS + 1] {
        let drawn = dice.fraction() * self.total();
        let mut state = self.starts[self.starts.partition_point(|&(_, sum)| sum <= drawn)].0;
        let mut dealt = [0; MAX_PLAYERS + 1];
        for (index, piece) in self.pieces.iter().enumerate() {
            // Summed in the same order as in `count_ways`, so rounding cannot pick a dead end.
            let drawn = dice.fraction() * self.ways[index * self.open.len() + state];
            let mut sum = 0.0;
            let mut chosen = 0;
            for group in 0..self.seats.len() {
                sum += self.ways_through(index, state, group);
                chosen += usize::from(sum <= drawn);
            }
            dealt[self.seats.get(chosen).copied().unwrap_or(MAX_PLAYERS)] |= 1 << piece;
            state -= self.strides.get(chosen).copied().unwrap_or(0);
        }
        dealt
    }

    fn total(&self) -> f64 {
        self.starts.last().map_or(0.0, |start| start.1)
    }

    /// Fills `ways`, from the last piece back to the first.
    fn count_ways(&mut self) {
        let (states, groups) = (self.open.len(), self.seats.len());
        self.ways = vec![0.0; (self.pieces.len() + 1) * states];
        self.ways[self.pieces.len() * states] = 1.0;
        for index in (0..self.pieces.len()).rev() {
            let (own, later) = self.ways[index * states..][..2 * states].split_at_mut(states);
            for (group, &stride) in self.strides.iter().enumerate() {
                let weight = self.weights[index * groups + group];
                let cycle = self.strides.get(group + 1).copied().unwrap_or(states);
                for (own, later) in own.chunks_mut(cycle).zip(later.chunks(cycle)) {
                    for (own, later) in own[stride..].iter_mut().zip(later) {
                        *own += weight * later;
                    }
                }
            }
            own.iter_mut().zip(later).for_each(|(own, in_pack)| *own += *in_pack);
        }
    }

    /// The weight of the ways to finish from `state` in which the `index`-th piece goes to `group`.
    #[inline(always)]
    fn ways_through(&self, index: usize, state: usize, group: usize) -> f64 {
        let has_room = self.open[state] >> group & 1;
        let after = (index + 1) * self.open.len() + state - self.strides[group] * has_room as usize;
        f64::from(has_room) * self.weights[index * self.seats.len() + group] * self.ways[after]
    }

    /// For each unseen piece, the exact chance that each seat holds it, by a forward pass over the
    /// states.
    pub fn holders(&self) -> HolderChances {
        let states = self.open.len();
        let mut before = 0.0;
        let mut reached = vec![0.0; states];
        for &(state, sum) in &self.starts {
            reached[state] += (sum - before) / self.total();
            before = sum;
        }
        let mut holders = Vec::new();
        for (index, &piece) in self.pieces.iter().enumerate() {
            let mut next = vec![0.0; states];
            let mut chances = [0.0; MAX_PLAYERS + 1];
            for (state, chance) in reached.into_iter().enumerate().filter(|it| it.1 > 0.0) {
                for (holder, after, ways) in self.steps(index, state) {
                    let share = chance * ways / self.ways[index * states + state];
                    chances[holder] += share;
                    next[after] += share;
                }
            }
            holders.push((piece, chances));
            reached = next;
        }
        holders
    }

    /// Every possible deal, in the form of [`DealSampler::draw`], or `None` if there are over
    /// `most`.
    pub fn all(&self, most: usize) -> Option<Vec<[Pieces; MAX_PLAYERS + 1]>> {
        let empty = [0; MAX_PLAYERS + 1];
        let mut pending = Vec::from_iter(self.starts.iter().map(|&(state, _)| (0, state, empty)));
        let mut deals = Vec::new();
        while let Some((index, state, dealt)) = pending.pop() {
            let Some(piece) = self.pieces.get(index) else {
                deals.push(dealt);
                if deals.len() > most {
                    return None;
                }
                continue;
            };
            for (holder, after, _) in self.steps(index, state) {
                let mut dealt = dealt;
                dealt[holder] |= 1 << piece;
                pending.push((index + 1, after, dealt));
            }
        }
        deals.sort_unstable();
        deals.dedup();
        Some(deals)
    }

    /// Each place where the `index`-th piece can go from `state`: the seat index (`MAX_PLAYERS` for
    /// the pack), the next state, and the weight of the deals that continue that way.
    fn steps(&self, index: usize, state: usize) -> impl Iterator<Item = (usize, usize, f64)> {
        let to_group = move |group: usize| {
            let after = state.wrapping_sub(self.strides[group]);
            (self.seats[group], after, self.ways_through(index, state, group))
        };
        let to_pack = (MAX_PLAYERS, state, self.ways[(index + 1) * self.open.len() + state]);
        (0..self.seats.len()).map(to_group).chain([to_pack]).filter(|step| step.2 > 0.0)
    }
}

/// The most candidate deals drawn for each deal that is wanted. If the moves so far were unlikely,
/// the result then has a wider confidence interval instead of taking longer.
const MAX_DRAWS: u64 = 6;

/// A sampled deal with its weight.
pub struct Sampled<D> {
    pub deal: D,
    /// The number of samples that this deal stands for.
    pub count: u64,
    /// The sum of the squared counts of the independent draws that were merged into it, for the
    /// variance.
    pub squared: u64,
}

/// Samples `wanted` deals by sampling-importance-resampling. `draw` gives a legal deal and its
/// weight. It is called until the effective sample size reaches `wanted`, up to `MAX_DRAWS`
/// times for each wanted deal.
pub fn weighed<D>(
    wanted: u64,
    dice: &mut Dice,
    mut draw: impl FnMut(&mut Dice) -> (D, f64),
) -> Vec<Sampled<D>> {
    let mut pool = Vec::new();
    let (mut sum, mut squares) = (0.0, 0.0);
    for _ in 0..MAX_DRAWS * wanted {
        let (deal, weight) = draw(dice);
        pool.push((deal, weight));
        sum += weight;
        squares += weight * weight;
        if (sum * sum / squares).round() >= wanted as f64 {
            break;
        }
    }
    resampled(pool, wanted, dice)
}

/// Divides `wanted` copies among weighted deals by systematic resampling, which adds less variance
/// than drawing each copy. If every weight is 0, nothing tells the deals apart, so they count alike.
pub fn resampled<D>(mut pool: Vec<(D, f64)>, wanted: u64, dice: &mut Dice) -> Vec<Sampled<D>> {
    if pool.iter().all(|&(_, weight)| weight == 0.0) {
        pool.iter_mut().for_each(|(_, weight)| *weight = 1.0);
    }
    let total: f64 = pool.iter().map(|(_, weight)| weight).sum();
    let offset = dice.fraction();
    let mut sampled = Vec::new();
    let mut so_far = 0.0;
    let mut given = 0;
    for (deal, weight) in pool {
        so_far += weight;
        let due = ((so_far / total * wanted as f64 + offset) as u64).min(wanted);
        let count = due - std::mem::replace(&mut given, due);
        if count > 0 {
            sampled.push(Sampled { deal, count, squared: count * count });
        }
    }
    sampled
}

/// Merges the deals that have the same `key`. This is for play-outs without randomness, where equal
/// deals end alike.
pub fn merged<D, K: Ord>(deals: Vec<Sampled<D>>, key: impl Fn(&D) -> K) -> Vec<Sampled<D>> {
    let mut distinct = BTreeMap::new();
    for Sampled { deal, count, squared } in deals {
        let joined = distinct.entry(key(&deal)).or_insert(Sampled { deal, count: 0, squared: 0 });
        joined.count += count;
        joined.squared += squared;
    }
    distinct.into_values().collect()
}

/// Each unseen piece, with the chance that each seat holds it and, last, that it is in the pack.
pub type HolderChances = Vec<(u8, [f64; MAX_PLAYERS + 1])>;

/// The number of sampled deals in which each seat held each piece.
pub struct HolderCounts {
    deals: u64,
    held: [[u64; MAX_PLAYERS]; Pieces::BITS as usize],
}

impl HolderCounts {
    pub(crate) fn new() -> HolderCounts {
        HolderCounts { deals: 0, held: [[0; MAX_PLAYERS]; Pieces::BITS as usize] }
    }

    #[inline]
    pub fn add(&mut self, hands: [Pieces; MAX_PLAYERS], copies: u64) {
        self.deals += copies;
        for (seat, hand) in hands.into_iter().enumerate() {
            Bits(hand).for_each(|piece| self.held[piece][seat] += copies);
        }
    }

    /// Replaces the chances of who holds each piece in `even`, which follow from the rules alone,
    /// by the frequencies in the sampled deals.
    pub fn chances(&self, mut even: HolderChances) -> HolderChances {
        for (piece, chances) in &mut even {
            let held = self.held[usize::from(*piece)];
            let in_pack = self.deals - held.iter().sum::<u64>();
            let count = |place: usize| *held.get(place).unwrap_or(&in_pack);
            *chances = std::array::from_fn(|place| count(place) as f64 / self.deals as f64);
        }
        even
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::dice;

    #[test]
    fn deals_come_in_proportion_to_their_weights() {
        let draw = |dice: &mut Dice| {
            let deal = dice.below(3);
            (deal, [0.0, 1.0, 3.0][deal])
        };
        let deals = merged(weighed(20_000, &mut dice(1, 1).for_guess(), draw), |&deal| deal);
        let counts = Vec::from_iter(deals.iter().map(|sampled| (sampled.deal, sampled.count)));
        let [(1, rare), (2, usual)] = counts[..] else { panic!("{counts:?}") };
        assert_eq!(rare + usual, 20_000);
        assert!(rare.abs_diff(5_000) < 250, "{rare}");
    }

    #[test]
    fn deals_that_all_have_no_weight_count_alike() {
        let dice = &mut dice(1, 1).for_guess();
        let listed = resampled(vec![((), 0.0); 4], 100, dice);
        assert_eq!(Vec::from_iter(listed.iter().map(|sampled| sampled.count)), [25; 4]);
        let drawn = weighed(100, dice, |_| ((), 0.0));
        assert_eq!(drawn.iter().map(|sampled| sampled.count).sum::<u64>(), 100);
    }
}
