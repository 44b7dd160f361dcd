//! The histograms of the outcome bytes of single games, apart for each group.

use super::examined::MOST_BYTES;
use crate::facts::{DROPPED, Group};

pub(crate) struct GroupCounts {
    /// For each group in two bytes: its index, or 0 until it occurs.
    indices: Box<[u16; 1 << 16]>,
    /// Nothing is counted at index 0.
    groups: Vec<u16>,
    /// For each outcome byte that is used, a histogram for each group.
    histograms: Vec<Vec<[u64; 256]>>,
}

impl GroupCounts {
    pub fn new(bytes: usize) -> GroupCounts {
        let indices = vec![0; 1 << 16].try_into().expect("it has that length");
        GroupCounts { indices, groups: vec![DROPPED], histograms: vec![vec![[0; 256]]; bytes] }
    }

    /// Adds so many `games` with one outcome.
    pub fn add(&mut self, [first, second]: Group, outcome: [u8; MOST_BYTES], games: u64) {
        let index = usize::from(self.index(first << 8 | second));
        for (histograms, byte) in self.histograms.iter_mut().zip(outcome) {
            histograms[index][usize::from(byte)] += games;
        }
    }

    /// Games that are dropped are counted too, and forgotten later: that spares a branch.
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
        self.histograms.iter_mut().for_each(|histograms| histograms.push([0; 256]));
        index
    }

    /// Each group that occurred, with its histograms.
    pub fn groups(&self) -> impl Iterator<Item = (Group, [[u64; 256]; MOST_BYTES])> {
        let kept = self.groups.iter().enumerate().filter(|(_, group)| **group != DROPPED);
        kept.map(|(index, group)| {
            let of_byte =
                |byte| self.histograms.get(byte).map_or([0; 256], |all: &Vec<_>| all[index]);
            (group.to_be_bytes().map(u16::from), std::array::from_fn(of_byte))
        })
    }
}
