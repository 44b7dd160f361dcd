//! Each game's outcome is packed into a few bytes. This module counts a histogram of each of those
//! bytes, and every row of a report is computed from the histograms.
//!
//! Incrementing counters in memory takes most of the time, so a long run counts two bytes with one
//! increment, in an array indexed by the pair.

use std::cell::RefCell;

use fearless_simd::prelude::{Simd, SimdBase};

use crate::{Bytes, DROPPED, GroupKey, WIDEST_BATCH};

/// The most bytes that either game packs an outcome into.
pub const MAX_BYTES: usize = 5;

/// For each byte of a packed game outcome, the number of games in which it had each value.
pub type Histograms = [[u64; 256]; MAX_BYTES];

const PAIRS: usize = 1 << 16;
/// The fewest bytes for which it pays to count two at a time. With fewer, summing the 65,536 pair
/// counters at the end would cost more than it saves.
const MIN_FOR_PAIRS: u64 = 1 << 17;

/// The length of a group's histogram: 256 and a cache line. Without that line, the common outcomes
/// of all groups would compete for the same few sets of the CPU's cache.
const PADDED: usize = 256 + 8;

type Pairs = Box<[u32; PAIRS]>;

thread_local! {
    /// Zeroed arrays of pair counters, for reuse. Allocating one for each chunk of games would make
    /// the system map and clear its pages again.
    static SPARE: RefCell<Vec<Pairs>> = const { RefCell::new(Vec::new()) };
}

/// Counts how often each value occurs in one byte of the games' packed outcomes. It must get fewer
/// than 2^32 bytes, so that no counter of a pair overflows.
pub struct ByteCounter {
    histogram: [u64; 256],
    pairs: Option<Pairs>,
    /// The bytes of the latest batch, which are yet to be counted, and how many they are.
    latest: ([u8; WIDEST_BATCH], usize),
}

impl ByteCounter {
    /// A counter for about this many `bytes`. The estimate only selects the faster way to count.
    pub(crate) fn new(bytes: u64) -> ByteCounter {
        let new = || vec![0; PAIRS].try_into().expect("it has that length");
        let spare = || SPARE.with_borrow_mut(Vec::pop).unwrap_or_else(new);
        let pairs = (bytes >= MIN_FOR_PAIRS).then(spare);
        ByteCounter { histogram: [0; 256], pairs, latest: ([0; WIDEST_BATCH], 0) }
    }

    #[inline]
    pub(crate) fn add(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.histogram[usize::from(byte)] += 1);
    }

    /// Adds a whole batch. Each is counted when the next one comes, so that the CPU's scalar units
    /// can do that while its vector units play.
    #[inline(always)]
    pub(crate) fn add_batch<S: Simd>(&mut self, lanes: Bytes<S>) {
        let ByteCounter { histogram, pairs, latest: (latest, length) } = self;
        let latest = &mut latest[..Bytes::<S>::GAMES];
        match pairs {
            _ if *length == 0 => *length = latest.len(),
            Some(pairs) => {
                let pairs = &mut **pairs;
                for &pair in latest.as_chunks::<2>().0 {
                    pairs[usize::from(u16::from_le_bytes(pair))] += 1;
                }
            }
            None => latest.iter().for_each(|&byte| histogram[usize::from(byte)] += 1),
        }
        lanes.0.store_slice(latest);
    }

    /// Adds all that was counted to `total`.
    #[inline]
    pub(crate) fn add_to(mut self, total: &mut [u64; 256]) {
        let (latest, length) = self.latest;
        self.add(&latest[..length]);
        total.iter_mut().zip(self.histogram).for_each(|(total, count)| *total += count);
        let Some(mut pairs) = self.pairs else { return };
        let mut firsts = [0u32; 256];
        for (row, second) in pairs.as_chunks_mut::<256>().0.iter_mut().zip(total.iter_mut()) {
            let sum: u32 = row.iter().sum();
            *second += u64::from(sum);
            // Most values never occur.
            if sum == 0 {
                continue;
            }
            firsts.iter_mut().zip(row).for_each(|(first, count)| *first += std::mem::take(count));
        }
        total.iter_mut().zip(firsts).for_each(|(count, first)| *count += u64::from(first));
        SPARE.with_borrow_mut(|spare| spare.push(pairs));
    }
}

/// Histograms of packed game outcomes, kept separately for each `--by` group of games.
pub struct GroupCounts {
    /// Maps a group's packed key to its index in `groups`, or to 0 if it has not occurred yet.
    indices: Box<[u16; 1 << 16]>,
    /// The packed key of the group at each index. Index 0 is a placeholder.
    groups: Vec<u16>,
    /// The counts, indexed by byte of the packed outcome, then by group index, then by value.
    histograms: Vec<Vec<[u64; PADDED]>>,
}

impl GroupCounts {
    pub fn new(bytes: usize) -> GroupCounts {
        let indices = vec![0; 1 << 16].try_into().expect("it has that length");
        GroupCounts { indices, groups: vec![DROPPED], histograms: vec![vec![[0; PADDED]]; bytes] }
    }

    /// Adds a number of `games` that share one group and outcome.
    pub fn add(&mut self, [first, second]: GroupKey, outcome: [u8; MAX_BYTES], games: u64) {
        let index = usize::from(self.index(first << 8 | second));
        for (histograms, byte) in self.histograms.iter_mut().zip(outcome) {
            histograms[index][usize::from(byte)] += games;
        }
    }

    /// Adds many games, given each one's packed group key and a column for each outcome byte. Games
    /// that fail `--where` go to a group that is discarded later, which avoids a branch.
    #[inline]
    pub fn add_columns(&mut self, mut groups: Vec<u16>, outcomes: &[Vec<u8>]) {
        for group in &mut groups {
            *group = self.index(*group);
        }
        for (histograms, column) in self.histograms.iter_mut().zip(outcomes) {
            for (&index, &byte) in groups.iter().zip(column) {
                histograms[usize::from(index)][usize::from(byte)] += 1;
            }
        }
    }

    #[inline(always)]
    fn index(&mut self, group: u16) -> u16 {
        match self.indices[usize::from(group)] {
            0 => self.first_of(group),
            index => index,
        }
    }

    #[cold]
    fn first_of(&mut self, group: u16) -> u16 {
        let index = self.groups.len() as u16;
        self.indices[usize::from(group)] = index;
        self.groups.push(group);
        self.histograms.iter_mut().for_each(|histograms| histograms.push([0; PADDED]));
        index
    }

    /// Each group that occurred, with its histograms.
    pub fn groups(&self) -> impl Iterator<Item = (GroupKey, Histograms)> {
        let kept = self.groups.iter().enumerate().filter(|(_, group)| **group != DROPPED);
        kept.map(|(index, group)| {
            let of_byte = |at: usize| self.histograms.get(at)?[index].first_chunk();
            let histograms = std::array::from_fn(|at| *of_byte(at).unwrap_or(&[0; 256]));
            (group.to_be_bytes().map(u16::from), histograms)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_and_single_bytes_give_one_histogram() {
        let bytes: Vec<u8> = (0..10_007u32).map(|index| (index * index / 7) as u8).collect();
        let mut expected = [0; 256];
        bytes.iter().for_each(|&byte| expected[usize::from(byte)] += 1);
        for expected_bytes in [1, MIN_FOR_PAIRS] {
            let mut total = [0; 256];
            for part in bytes.chunks(999) {
                let mut counter = ByteCounter::new(expected_bytes);
                let (batches, rest) = part.as_chunks::<WIDEST_BATCH>();
                fearless_simd::dispatch!(fearless_simd::Level::baseline(), simd => add(simd, batches.as_flattened(), &mut counter));
                counter.add(rest);
                counter.add_to(&mut total);
            }
            assert_eq!(total, expected);
        }
    }

    fn add<S: Simd>(simd: S, bytes: &[u8], counter: &mut ByteCounter) {
        bytes
            .chunks(Bytes::<S>::GAMES)
            .for_each(|batch| counter.add_batch(Bytes::load(simd, batch)));
    }
}
