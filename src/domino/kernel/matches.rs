//! A batch of matches. Each game is one batch of the single-game kernel.

use fearless_simd::Simd;

use super::batch::{DominoKernel, LaneRecord};
use super::opening::NOBODY;
use crate::domino::ending::Ending;
use crate::domino::options::Scoring;
use crate::domino::rules::Rules;
use crate::game::{Kernel, LaneRace, RACE_BYTES};
use crate::stream::Batch;
use crate::vector::{Bytes, table};

pub(crate) struct MatchKernel<'a> {
    pub rules: &'a Rules,
    pub scoring: Scoring,
    pub games: &'a DominoKernel,
}

impl Kernel<RACE_BYTES> for MatchKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>) -> [Bytes<S>; RACE_BYTES] {
        let (rules, target) = (self.rules, self.rules.target_of(self.scoring));
        let mut race = LaneRace::new(batch, rules.score.unwrap_or_default(), target);
        let mut free_opener = Bytes::splat(batch.simd, NOBODY);
        // Its pay fits a byte until 63 games in a row are tied.
        let mut multiplier = Bytes::splat(batch.simd, 1);
        while let Some(key) = race.next_hand() {
            let record = self.games.play_games(batch, key, free_opener, race.running);
            let verdict = &record.verdict;
            // A match has no tie-breaks.
            let is_tied = verdict.ending.exceeds(Ending::LowestPips as u8);
            let second_won = (verdict.winners & 1).equals(0);
            let points;
            match self.scoring {
                Scoring::Pernambuco => {
                    points = times(multiplier, pernambuco_points(&record));
                    multiplier = is_tied.select(multiplier + 1, 1);
                    free_opener = is_tied.select(NOBODY, first_of_the_best(&record));
                }
                Scoring::Latin => {
                    points = second_won.select(verdict.pips[0], verdict.pips[1]);
                    free_opener = (record.first.opener + 1) & (rules.players - 1) as u8;
                }
            }
            let blocks = verdict.ending.min(1);
            race.end_hand([!second_won & !is_tied, second_won & !is_tied], points, blocks);
        }
        race.pack()
    }
}

#[inline(always)]
fn pernambuco_points<S: Simd>(record: &LaneRecord<S>) -> Bytes<S> {
    record.verdict.ending.equals(Ending::Out as u8).select(record.line.last_tile(), 1)
}

/// For a `factor` up to 4. There is no instruction that multiplies bytes.
#[inline(always)]
fn times<S: Simd>(value: Bytes<S>, factor: Bytes<S>) -> Bytes<S> {
    let mut product = value;
    for term in 1..4 {
        product = product + value.only(factor.exceeds(term));
    }
    product
}

/// Of the seats whose own tiles won, the one that plays soonest from the opener on.
#[inline(always)]
fn first_of_the_best<S: Simd>(record: &LaneRecord<S>) -> Bytes<S> {
    const FROM: [u8; 16] = table!(seat => 15u32 << seat & 15);
    const FIRST: [u8; 16] = table!(seats => (seats as u8).trailing_zeros() % 4);
    let best = record.verdict.best;
    let from_opener = best & record.first.opener.look_up(&FROM);
    from_opener.equals(0).select(best, from_opener).look_up(&FIRST)
}
