//! Deals unseen pieces into places that each take only some of them, exactly and without waste.
//!
//! For each piece, and each room that the places may have left, a table holds the weight of all the
//! ways to fill that room from there on. So a piece draws its place directly, and no deal is ever
//! thrown away, however much is ruled out. Pieces that take no place stay in the pack.

use std::collections::BTreeMap;

use crate::game::MAX_PLAYERS;
use crate::search::play_out::Copies;
use crate::vector::Bits;
use crate::{Dice, Seat};

/// A set of pieces, a bit for each.
pub(crate) type Pieces = u64;

/// Places in one seat's hand that take the same pieces.
#[derive(Clone, Copy)]
pub(crate) struct SlotGroup {
    pub seat: Seat,
    pub allowed: Pieces,
}

/// How many pieces each group may have to take, and the weight of that.
pub(crate) type Start = (Vec<u8>, f64);

#[derive(Default)]
pub(crate) struct DealSampler {
    pieces: Vec<u8>,
    seats: Vec<usize>,
    /// The rooms of the groups are the digits of one number, the state. These are its place values.
    strides: Vec<usize>,
    /// For each state, a bit for each group that has room.
    open: Vec<u32>,
    /// By piece and group.
    weights: Vec<f64>,
    /// By piece and state.
    ways: Vec<f64>,
    /// The states to start from, with the running sum of their weights.
    starts: Vec<(usize, f64)>,
}

impl DealSampler {
    /// A deal is as likely as its start's weight times the `weight` of each piece in its seat.
    /// `None` if no deal is possible.
    pub fn new(
        unseen: Pieces,
        groups: &[SlotGroup],
        starts: &[Start],
        weight: impl Fn(u8, Seat) -> f64,
    ) -> Option<DealSampler> {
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
            let of = |group: &SlotGroup| {
                if group.allowed >> piece & 1 == 1 { weight(piece, group.seat) } else { 0.0 }
            };
            weights.extend(groups.iter().map(of));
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

    /// The pieces of each seat, and then those left in the pack.
    pub fn draw(&self, dice: &mut Dice) -> [Pieces; MAX_PLAYERS + 1] {
        let drawn = dice.fraction() * self.total();
        let mut state = self.starts[self.starts.partition_point(|&(_, sum)| sum <= drawn)].0;
        let mut dealt = [0; MAX_PLAYERS + 1];
        for (index, piece) in self.pieces.iter().enumerate() {
            // The same sum as in `count_ways`, so that rounding cannot lead to a dead end.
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

    /// The weight of the deals from `state` on in which the `index`-th piece takes `group`.
    #[inline(always)]
    fn ways_through(&self, index: usize, state: usize, group: usize) -> f64 {
        let has_room = self.open[state] >> group & 1;
        let after = (index + 1) * self.open.len() + state - self.strides[group] * has_room as usize;
        f64::from(has_room) * self.weights[index * self.seats.len() + group] * self.ways[after]
    }
}

/// What only advice asks.
impl DealSampler {
    /// For each piece, the chance that each seat has it, and then the pack.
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

    /// Every possible deal, as [`DealSampler::draw`] gives them, unless there are over `most`.
    pub fn all(&self, most: usize) -> Option<Vec<[Pieces; MAX_PLAYERS + 1]>> {
        let mut pending: Vec<_> =
            self.starts.iter().map(|&(state, _)| (0, state, [0; MAX_PLAYERS + 1])).collect();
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

    /// Who can get the `index`-th piece, the state that follows, and the weight of that.
    fn steps(&self, index: usize, state: usize) -> impl Iterator<Item = (usize, usize, f64)> {
        let to_group = move |group: usize| {
            let after = state.wrapping_sub(self.strides[group]);
            (self.seats[group], after, self.ways_through(index, state, group))
        };
        let to_pack = (MAX_PLAYERS, state, self.ways[(index + 1) * self.open.len() + state]);
        (0..self.seats.len()).map(to_group).chain([to_pack]).filter(|step| step.2 > 0.0)
    }
}

/// For each deal that is wanted. A foolish history gets a wider interval, and not a longer wait.
const MOST_DRAWS: u64 = 6;

/// A deal, and how many of those that were wanted it stands for.
pub(crate) struct Sampled<D> {
    pub deal: D,
    pub(crate) copies: Copies,
}

impl<D: Clone> Sampled<D> {
    /// Each copy on its own, to be played with luck of its own.
    pub fn apart(self) -> impl Iterator<Item = Sampled<D>> {
        (0..self.copies.count)
            .map(move |_| Sampled { deal: self.deal.clone(), copies: Copies::ONE })
    }
}

/// `draw` gives a deal that the rules allow, and its weight. It is called until the draws are worth
/// as much as `wanted` of equal weight.
pub(crate) fn weighed<D>(
    wanted: u64,
    dice: &mut Dice,
    mut draw: impl FnMut(&mut Dice) -> (D, f64),
) -> Vec<Sampled<D>> {
    let mut pool = Vec::new();
    let mut sum = 0.0;
    let mut squares = 0.0;
    for _ in 0..MOST_DRAWS * wanted {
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

/// Shares `wanted` copies out by weight, at even steps, which adds less noise than drawing each.
pub(crate) fn resampled<D>(pool: Vec<(D, f64)>, wanted: u64, dice: &mut Dice) -> Vec<Sampled<D>> {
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
            sampled.push(Sampled { deal, copies: Copies { count, squared: count * count } });
        }
    }
    sampled
}

/// Joins the deals that have the same `key`, where no luck is left to set them apart.
pub(crate) fn merged<D, K: Ord>(deals: Vec<Sampled<D>>, key: impl Fn(&D) -> K) -> Vec<Sampled<D>> {
    let mut distinct = BTreeMap::new();
    for Sampled { deal, copies } in deals {
        let none = Copies { count: 0, squared: 0 };
        let joined = distinct.entry(key(&deal)).or_insert(Sampled { deal, copies: none });
        joined.copies.count += copies.count;
        joined.copies.squared += copies.squared;
    }
    distinct.into_values().collect()
}

/// For each unseen piece, the chance that each seat holds it, and then the pack.
pub(crate) type HolderChances = Vec<(u8, [f64; MAX_PLAYERS + 1])>;

/// How often each seat had each piece, in the deals that were played.
pub(crate) struct HolderCounts {
    deals: u64,
    held: [[u64; MAX_PLAYERS]; Pieces::BITS as usize],
}

impl HolderCounts {
    pub(crate) fn new() -> HolderCounts {
        HolderCounts { deals: 0, held: [[0; MAX_PLAYERS]; Pieces::BITS as usize] }
    }

    pub(crate) fn add(&mut self, hands: [Pieces; MAX_PLAYERS], copies: u64) {
        self.deals += copies;
        for (seat, hand) in hands.into_iter().enumerate() {
            Bits(hand).for_each(|piece| self.held[piece][seat] += copies);
        }
    }

    /// In place of the `even` chances, which the rules alone give.
    pub fn chances(&self, even: HolderChances) -> HolderChances {
        let of_piece = |(piece, _): (u8, _)| {
            let held = self.held[usize::from(piece)];
            let in_pack = self.deals - held.iter().sum::<u64>();
            let share =
                |place: usize| *held.get(place).unwrap_or(&in_pack) as f64 / self.deals as f64;
            (piece, std::array::from_fn(share))
        };
        even.into_iter().map(of_piece).collect()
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
        let counts =
            Vec::from_iter(deals.iter().map(|sampled| (sampled.deal, sampled.copies.count)));
        let [(1, rare), (2, usual)] = counts[..] else { panic!("{counts:?}") };
        assert_eq!(rare + usual, 20_000);
        assert!(rare.abs_diff(5_000) < 250, "{rare}");
    }
}
