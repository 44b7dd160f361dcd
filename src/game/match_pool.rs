//! A block of matches under way, in memory. Between hands, each group of four that is over gives its
//! lanes to another, so that few lanes idle however much matches differ in length.

use fearless_simd::Simd;

use super::games::Games;
use super::lane_race::STATE_BYTES;
use super::matches::Finish;
use crate::stream::{GAMES_PER_GENERATOR, Groups, MOST_GROUPS};
use crate::vector::Bytes;

const GROUP: usize = GAMES_PER_GENERATOR as usize;

/// Each match has `N` bytes, which start with those of [`LaneRace::state`](super::LaneRace::state).
pub(crate) struct MatchPool<const N: usize> {
    first_game: u64,
    /// The matches of the block, among those of its whole groups.
    wanted: std::ops::Range<usize>,
    /// The first `playing` of these groups have a match running. The rest only fill the last batch.
    places: Vec<u16>,
    columns: [Vec<[u8; GROUP]>; N],
    playing: usize,
    /// By place.
    finished: Vec<[[u8; GROUP]; STATE_BYTES]>,
}

impl<const N: usize> MatchPool<N> {
    /// Every match of the `block` starts as the first lane of `start` does.
    #[inline(always)]
    pub fn new<S: Simd>(block: &Games, start: [Bytes<S>; N]) -> Self {
        let surplus = (block.numbers.start - 1) as usize % GROUP;
        let wanted = surplus..surplus + block.count() as usize;
        let playing = wanted.end.div_ceil(GROUP);
        let room = playing + MOST_GROUPS;
        MatchPool {
            first_game: block.numbers.start - surplus as u64,
            wanted,
            places: (0..u16::try_from(room).expect("a block is smaller")).collect(),
            columns: start.map(|lanes| vec![[lanes.get(0); GROUP]; room]),
            playing,
            finished: vec![Default::default(); playing],
        }
    }

    pub fn batches<S: Simd>(&self) -> usize {
        (self.playing * GROUP).div_ceil(Bytes::<S>::GAMES)
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, batch: usize) -> (Groups, [Bytes<S>; N]) {
        let first = batch * Bytes::<S>::GAMES / GROUP;
        let places = *self.places[first..].first_chunk().expect("there is room for a whole batch");
        let mut state = [Bytes::splat(simd, 0); N];
        for (lanes, column) in state.iter_mut().zip(&self.columns) {
            *lanes = Bytes::load(simd, column[first..].as_flattened());
        }
        (Groups { first_game: self.first_game, places }, state)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, batch: usize, state: [Bytes<S>; N]) {
        for (lanes, column) in state.into_iter().zip(&mut self.columns) {
            lanes.store(
                &mut column.as_flattened_mut()[batch * Bytes::<S>::GAMES..][..Bytes::<S>::GAMES],
            );
        }
    }

    /// Fills the place of each group that is over with the last one that plays.
    pub fn regroup(&mut self) {
        for index in (0..self.playing).rev() {
            if self.columns[STATE_BYTES - 1][index] != [0; GROUP] {
                continue;
            }
            self.finished[usize::from(self.places[index])] =
                std::array::from_fn(|byte| self.columns[byte][index]);
            self.playing -= 1;
            self.places.swap(index, self.playing);
            for column in &mut self.columns {
                column.swap(index, self.playing);
            }
        }
    }

    /// In the order of the matches, once all are over.
    pub fn finishes(&self, target: u32) -> impl Iterator<Item = Finish> {
        self.wanted.clone().map(move |index| {
            let group = &self.finished[index / GROUP];
            let total = |low: usize| {
                u16::from_le_bytes([group[low][index % GROUP], group[low + 1][index % GROUP]])
            };
            Finish::of([total(0).into(), total(2).into()], target, total(4).into(), total(6).into())
        })
    }
}
