//! Deals unseen pieces into places that each take only some of them, exactly and without waste.
//!
//! For each piece, and each room that the places may have left, a table holds the weight of all the
//! ways to fill that room from there on. So a piece draws its place directly, and no deal is ever
//! thrown away, however much is ruled out. Pieces that take no place stay in the pack.

use crate::game::seat::MAX_PLAYERS;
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
        let pieces: Vec<u8> =
            (0..Pieces::BITS as u8).filter(|piece| unseen >> piece & 1 == 1).collect();
        let mut weights = Vec::new();
        for &piece in &pieces {
            let of = |group: &SlotGroup| {
                if group.allowed >> piece & 1 == 1 { weight(piece, group.seat) } else { 0.0 }
            };
            weights.extend(groups.iter().map(of));
        }
        let seats = groups.iter().map(|group| group.seat.index()).collect();
        let mut sampler = DealSampler {
            pieces,
            seats,
            strides,
            open,
            weights,
            ways: Vec::new(),
            starts: Vec::new(),
        };
        sampler.count_ways();
        let mut sum = 0.0;
        for (rooms, weight) in starts {
            let state: usize = rooms
                .iter()
                .zip(&sampler.strides)
                .map(|(&room, stride)| usize::from(room) * stride)
                .sum();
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
    pub fn holders(&self) -> Vec<(u8, [f64; MAX_PLAYERS + 1])> {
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
            for (state, chance) in
                reached.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0)
            {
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
            (
                self.seats[group],
                state.wrapping_sub(self.strides[group]),
                self.ways_through(index, state, group),
            )
        };
        let to_pack = (MAX_PLAYERS, state, self.ways[(index + 1) * self.open.len() + state]);
        (0..self.seats.len()).map(to_group).chain([to_pack]).filter(|step| step.2 > 0.0)
    }
}
