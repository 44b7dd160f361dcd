//! A batch of matches under way. Hand *h* of every match has one key, so they go hand by hand, and
//! a match that is over idles.

use fearless_simd::Simd;

use super::matches::{Course, Finish, Score};
use super::outcomes::Outcomes;
use super::seat::Seat;
use crate::stream::{Batch, Key};
use crate::vector::{Bytes, Mask, Total};

/// The winner, and two bytes for each of the figures of a [`Finish`].
pub(crate) const FINISH_BYTES: usize = 7;
/// Those, and the rest of a [`Course`].
pub(crate) const RACE_BYTES: usize = FINISH_BYTES + 6;

/// Two bytes for each score, the hands played and the events, and whether the match is running.
pub(crate) const STATE_BYTES: usize = 9;

pub(crate) struct LaneRace<S: Simd> {
    seed: u64,
    target: u16,
    /// The hands that the longest match has begun.
    hands_begun: u64,
    pub running: Mask<S>,
    pub score: [Total<S>; 2],
    hands_played: Total<S>,
    events: Total<S>,
    /// Whether all of its course is wanted, and not just its finish.
    pub is_followed: bool,
    deficits: [Total<S>; 2],
    /// Indices of seats.
    opener: Bytes<S>,
    last: Bytes<S>,
}

impl<S: Simd> LaneRace<S> {
    #[inline(always)]
    pub fn new(Batch { simd, seed, .. }: Batch<S>, score: Score, target: u32) -> Self {
        LaneRace {
            seed,
            target: target as u16,
            hands_begun: 0,
            running: Mask::splat(simd, true),
            score: [Total::splat(simd, score[0] as u16), Total::splat(simd, score[1] as u16)],
            hands_played: Total::splat(simd, 0),
            events: Total::splat(simd, 0),
            is_followed: false,
            deficits: [Total::splat(simd, 0); 2],
            opener: Bytes::splat(simd, 0),
            last: Bytes::splat(simd, 0),
        }
    }

    /// The reverse of [`LaneRace::state`], for the same race.
    #[inline(always)]
    pub fn restore(&mut self, state: &[Bytes<S>]) {
        self.score =
            [Total { low: state[0], high: state[1] }, Total { low: state[2], high: state[3] }];
        self.hands_played = Total { low: state[4], high: state[5] };
        self.events = Total { low: state[6], high: state[7] };
        self.running = state[8].equals(1);
    }

    #[inline(always)]
    pub fn state(&self) -> [Bytes<S>; STATE_BYTES] {
        let LaneRace { score: [first, second], hands_played: hands, events, .. } = *self;
        [
            first.low,
            first.high,
            second.low,
            second.high,
            hands.low,
            hands.high,
            events.low,
            events.high,
            self.running.select(1, 0),
        ]
    }

    /// Starts the next hand and gives its key, unless every match is over.
    #[inline(always)]
    pub fn next_hand(&mut self) -> Option<Key> {
        if !self.running.any() {
            return None;
        }
        if self.is_followed {
            for side in 0..2 {
                let deficit = self.deficits[side].or_lead(self.score[1 - side], self.score[side]);
                self.deficits[side] = Total::select(self.running, deficit, self.deficits[side]);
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

    /// Ends a hand in which the side that has `won`, if either has, takes `points`.
    #[inline(always)]
    pub fn end_hand(&mut self, won: [Mask<S>; 2], points: Bytes<S>, events: Bytes<S>) {
        self.hands_played.add(self.running.select(1, 0));
        self.events.add(events.only(self.running));
        self.score[0].add(points.only(self.running & won[0]));
        self.score[1].add(points.only(self.running & won[1]));
        self.running = !(self.score[0].reaches(self.target) | self.score[1].reaches(self.target));
    }

    #[inline(always)]
    pub fn pack(&self) -> [Bytes<S>; RACE_BYTES] {
        let second_won = self.score[1].reaches(self.target);
        let loser = Total::select(second_won, self.score[0], self.score[1]);
        let hands = self.hands_played;
        let events = self.events;
        let winner = second_won.select(1, 0);
        let [first, second] = self.deficits;
        [
            winner,
            loser.low,
            loser.high,
            hands.low,
            hands.high,
            events.low,
            events.high,
            first.low,
            first.high,
            second.low,
            second.high,
            self.opener,
            self.last,
        ]
    }
}

/// The reverse of [`LaneRace::pack`].
pub(crate) fn finishes(outcomes: &Outcomes<RACE_BYTES>) -> impl Iterator<Item = Finish> {
    let winners = &outcomes.0[0];
    let figures: [&[u8]; FINISH_BYTES - 1] =
        std::array::from_fn(|byte| &outcomes.0[1 + byte][..winners.len()]);
    winners.iter().enumerate().map(move |(index, &winner)| {
        let figure = |low: usize| {
            usize::from(u16::from_le_bytes([figures[low][index], figures[low + 1][index]]))
        };
        Finish { winner: usize::from(winner & 1), figures: [figure(0), figure(2), figure(4)] }
    })
}

/// The same, for a race that was followed.
pub(crate) fn courses(outcomes: &Outcomes<RACE_BYTES>) -> Vec<Course> {
    let course = |(index, finish): (usize, Finish)| {
        let [a, b, c, d, opener, last] =
            std::array::from_fn(|byte| outcomes.0[FINISH_BYTES + byte][index]);
        let deficits = [[a, b], [c, d]].map(|bytes| u16::from_le_bytes(bytes).into());
        Course { finish, deficits, opener: Seat::at(opener.into()), last: Seat::at(last.into()) }
    };
    finishes(outcomes).enumerate().map(course).collect()
}
