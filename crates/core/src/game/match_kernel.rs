//! Plays matches of domino or truco with SIMD, one match in each lane.
//!
//! Hand *h* of every match is dealt from the same random key, so the matches of a batch advance one
//! hand at a time, and the lane of a finished match idles. Where matches differ much in length, a
//! [`MatchPool`] refills the idle lanes with other matches between hands.

use fearless_simd::Simd;

use crate::*;

/// The size of a packed [`MatchResult`]: a byte for the winner, and two for each of its `figures`.
pub const RESULT_BYTES: usize = 7;
/// The bytes of a packed [`MatchSummary`].
pub const SUMMARY_BYTES: usize = RESULT_BYTES + 6;

/// The size of an unfinished match's packed state: two bytes each for the two scores, the hands
/// played and the events (blocked hands or raises), and one for whether it is still running.
pub const STATE_BYTES: usize = 9;

/// The [`MatchState`](super::MatchState) of a match in each lane.
pub struct MatchLanes<S: Simd> {
    seed: u64,
    target: u16,
    /// The number of hands that the longest match has begun.
    hands_begun: u64,
    pub running: Mask<S>,
    pub score: [WideBytes<S>; 2],
    hands_played: WideBytes<S>,
    events: WideBytes<S>,
    /// Whether the whole [`MatchSummary`] is wanted, and not just the [`MatchResult`].
    pub is_followed: bool,
    deficits: [WideBytes<S>; 2],
    /// The index of the seat that opened the first hand, and of the one that moved last.
    opener: Bytes<S>,
    last: Bytes<S>,
}

impl<S: Simd> MatchLanes<S> {
    #[inline(always)]
    pub fn new(Batch { simd, seed, .. }: Batch<S>, [a, b]: Score, target: u32) -> Self {
        MatchLanes {
            seed,
            target: target as u16,
            hands_begun: 0,
            running: Mask::splat(simd, true),
            score: [WideBytes::splat(simd, a as u16), WideBytes::splat(simd, b as u16)],
            hands_played: WideBytes::splat(simd, 0),
            events: WideBytes::splat(simd, 0),
            is_followed: false,
            deficits: [WideBytes::splat(simd, 0); 2],
            opener: Bytes::splat(simd, 0),
            last: Bytes::splat(simd, 0),
        }
    }

    /// Loads the bytes that [`MatchLanes::state`] gave.
    #[inline(always)]
    pub fn restore(&mut self, state: &[Bytes<S>]) {
        self.score[0] = WideBytes { low: state[0], high: state[1] };
        self.score[1] = WideBytes { low: state[2], high: state[3] };
        self.hands_played = WideBytes { low: state[4], high: state[5] };
        self.events = WideBytes { low: state[6], high: state[7] };
        self.running = state[8].equals(1);
    }

    #[inline(always)]
    pub fn state(&self) -> [Bytes<S>; STATE_BYTES] {
        let MatchLanes { score: [a, b], hands_played: hands, events, .. } = *self;
        let running = self.running.select(1, 0);
        [a.low, a.high, b.low, b.high, hands.low, hands.high, events.low, events.high, running]
    }

    /// Starts the next hand and returns the random key that deals it, or `None` if every match is
    /// over.
    #[inline(always)]
    pub fn next_hand(&mut self) -> Option<Key> {
        if !self.running.any() {
            return None;
        }
        if self.is_followed {
            for side in 0..2 {
                let deficit = self.deficits[side].or_lead(self.score[1 - side], self.score[side]);
                self.deficits[side] = WideBytes::select(self.running, deficit, self.deficits[side]);
            }
        }
        self.hands_begun += 1;
        Some(Key::of_match_hand(self.seed, self.hands_begun))
    }

    /// Notes who opened the hand under way, and who moved last in it.
    #[inline(always)]
    pub fn note_seats(&mut self, opener: Bytes<S>, last: Bytes<S>) {
        if self.hands_begun == 1 {
            self.opener = opener;
        }
        self.last = self.running.select(last, self.last);
    }

    /// Ends a hand. The side whose mask is set in `won`, if any, scores `points`. `events` adds to
    /// the match's count of blocked hands or raises.
    #[inline(always)]
    pub fn end_hand(&mut self, won: [Mask<S>; 2], points: Bytes<S>, events: Bytes<S>) {
        self.hands_played.add(self.running.select(1, 0));
        self.events.add(events.only(self.running));
        self.score[0].add(points.only(self.running & won[0]));
        self.score[1].add(points.only(self.running & won[1]));
        self.running = !(self.score[0].reaches(self.target) | self.score[1].reaches(self.target));
    }

    /// Appends the `points` of the hand that has just ended, and the score, to its row of the log.
    #[inline(always)]
    pub fn code_score(&self, points: Bytes<S>, row: &mut CodedRows) {
        row.number(points);
        for score in self.score {
            row.wide_number(score);
        }
    }

    #[inline(always)]
    pub fn pack(&self) -> [Bytes<S>; SUMMARY_BYTES] {
        let second_won = self.score[1].reaches(self.target);
        let loser = WideBytes::select(second_won, self.score[0], self.score[1]);
        let MatchLanes { hands_played: hands, events, deficits: [a, b], opener, last, .. } = *self;
        let winner = second_won.select(1, 0);
        let head = [winner, loser.low, loser.high, hands.low, hands.high, events.low, events.high];
        let mut bytes = [winner; SUMMARY_BYTES];
        bytes[..RESULT_BYTES].copy_from_slice(&head);
        bytes[RESULT_BYTES..].copy_from_slice(&[a.low, a.high, b.low, b.high, opener, last]);
        bytes
    }
}

/// Unpacks the result of each match from the columns of [`MatchLanes::pack`].
pub fn finishes(columns: &[Vec<u8>]) -> impl Iterator<Item = MatchResult> {
    let winners = &columns[0];
    let figures: [&[u8]; RESULT_BYTES - 1] =
        std::array::from_fn(|byte| &columns[1 + byte][..winners.len()]);
    winners.iter().enumerate().map(
        #[inline(always)]
        move |(index, &winner)| {
            let figure =
                |at: usize| u16::from_le_bytes([figures[at][index], figures[at + 1][index]]);
            let figures = [figure(0).into(), figure(2).into(), figure(4).into()];
            MatchResult { winner: usize::from(winner & 1), figures }
        },
    )
}

/// Unpacks the summary of each match. The columns must come from lanes with `is_followed` set.
pub fn summaries(columns: &[Vec<u8>]) -> Vec<MatchSummary> {
    let summary = |(index, finish): (usize, MatchResult)| {
        let [a, b, c, d, opener, last] =
            std::array::from_fn(|byte| columns[RESULT_BYTES + byte][index]);
        let deficits = [[a, b], [c, d]].map(|bytes| u16::from_le_bytes(bytes).into());
        let (opener, last) = (Seat::at(opener.into()), Seat::at(last.into()));
        MatchSummary { finish, deficits, opener, last }
    };
    finishes(columns).enumerate().map(summary).collect()
}

const GROUP: usize = GAMES_PER_GENERATOR as usize;

/// Matches in progress, stored between hands so that the unfinished ones can be packed into full
/// SIMD batches. Each has `N` bytes of state, which start with those of [`MatchLanes::state`].
pub struct MatchPool<const N: usize> {
    first_game: u64,
    /// The indices of the matches that were asked for. The pool pads them at both ends to whole
    /// groups of four, since four matches share a random generator.
    wanted: std::ops::Range<usize>,
    /// The original index of each group of four matches. The first `playing` groups have a match
    /// running, and the rest only pad the last batch.
    places: Vec<u16>,
    columns: [Vec<[u8; GROUP]>; N],
    playing: usize,
    /// The final state of each group of four matches, by the group's original index.
    finished: Vec<[[u8; GROUP]; STATE_BYTES]>,
}

impl<const N: usize> MatchPool<N> {
    /// A pool of the matches in `block`. Each starts with the state in the first lane of `start`.
    #[inline(always)]
    pub fn new<S: Simd>(block: &Games, start: [Bytes<S>; N]) -> Self {
        let surplus = (block.numbers.start - 1) as usize % GROUP;
        let wanted = surplus..surplus + block.count() as usize;
        let playing = wanted.end.div_ceil(GROUP);
        let room = playing + MAX_GROUPS;
        let first_game = block.numbers.start - surplus as u64;
        let places = (0..u16::try_from(room).expect("a block is smaller")).collect();
        let columns = start.map(|lanes| vec![[lanes.lane(0); GROUP]; room]);
        let finished = vec![Default::default(); playing];
        MatchPool { first_game, wanted, places, columns, playing, finished }
    }

    pub fn batches<S: Simd>(&self) -> usize {
        (self.playing * GROUP).div_ceil(Bytes::<S>::GAMES)
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, batch: usize) -> (GameNumbers, [Bytes<S>; N]) {
        let first = batch * Bytes::<S>::GAMES / GROUP;
        let places = *self.places[first..].first_chunk().expect("there is room for a whole batch");
        let mut state = [Bytes::splat(simd, 0); N];
        for (lanes, column) in state.iter_mut().zip(&self.columns) {
            *lanes = Bytes::load(simd, column[first..].as_flattened());
        }
        (GameNumbers { first_game: self.first_game, places }, state)
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, batch: usize, state: [Bytes<S>; N]) {
        let width = Bytes::<S>::GAMES;
        for (lanes, column) in state.into_iter().zip(&mut self.columns) {
            lanes.store(&mut column.as_flattened_mut()[batch * width..][..width]);
        }
    }

    /// Saves and removes each group of four matches that are all over, and moves the last running
    /// group into its place.
    pub fn regroup(&mut self) {
        for index in (0..self.playing).rev() {
            if self.columns[STATE_BYTES - 1][index] != [0; GROUP] {
                continue;
            }
            self.finished[usize::from(self.places[index])] =
                std::array::from_fn(|byte| self.columns[byte][index]);
            self.playing -= 1;
            self.places.swap(index, self.playing);
            self.columns.iter_mut().for_each(|column| column.swap(index, self.playing));
        }
    }

    /// The result of each match, in order. All must be over.
    pub fn finishes(&self, target: u32) -> impl Iterator<Item = MatchResult> {
        self.wanted.clone().map(move |index| {
            let (group, lane) = (&self.finished[index / GROUP], index % GROUP);
            let total = |low: usize| u16::from_le_bytes([group[low][lane], group[low + 1][lane]]);
            let score = [total(0).into(), total(2).into()];
            MatchResult::of(score, target, total(4).into(), total(6).into())
        })
    }
}
