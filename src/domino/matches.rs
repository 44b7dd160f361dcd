//! Matches between two pairs: who opens each game, and what it pays.

use super::ending::Ending;
use super::pieces::Hand;
use super::play::Record;
use super::{Domino, Scoring};
use crate::game::matches::Race;
use crate::{Error, Seat};

/// One game of a match, with the match as it stands after it.
pub(super) struct MatchHand<'a> {
    pub record: &'a Record,
    pub points: u32,
    pub multiplier: u32,
    pub race: Race,
}

/// What one game of a match passes on to the next.
pub(super) struct Series {
    scoring: Scoring,
    pub free_opener: Option<Seat>,
    pub multiplier: u32,
}

impl Series {
    pub fn new(scoring: Scoring) -> Series {
        Series { scoring, free_opener: None, multiplier: 1 }
    }

    /// Gives the winners' points, and readies the next game.
    pub fn conclude(&mut self, record: &Record) -> u32 {
        let opener = record.opener();
        let winner =
            (record.verdict.ending != Ending::Tied).then(|| record.verdict.best.first_from(opener));
        match self.scoring {
            Scoring::Pernambuco => {
                let points = self.multiplier * pernambuco_points(record);
                self.free_opener = winner;
                self.multiplier = if winner.is_some() { 1 } else { self.multiplier + 1 };
                points
            }
            Scoring::Latin => {
                self.free_opener = Some(opener.next(4));
                winner.map_or(0, |winner| opponents_pips(&record.left, winner))
            }
        }
    }
}

fn pernambuco_points(record: &Record) -> u32 {
    match record.verdict.ending {
        Ending::Out => 1 + record.last_tile() as u32,
        Ending::Tied => 0,
        _ => 1,
    }
}

/// What a Latin game pays the side of `winner`.
pub(super) fn opponents_pips(hands: &[Hand; 4], winner: Seat) -> u32 {
    let opponent = winner.next(4);
    hands[opponent.index()].union(hands[opponent.partner().index()]).pips()
}

impl Domino {
    pub(super) fn play_match(
        &self,
        scoring: Scoring,
        seed: u64,
        number: u64,
        mut watch: impl FnMut(&MatchHand),
    ) -> Result<Race, Error> {
        let mut race =
            Race::new(seed, number, self.rules.score.unwrap_or_default(), scoring.target());
        let mut series = Series::new(scoring);
        while let Some(mut dice) = race.next_hand() {
            let record = self.play(series.free_opener, race.score, &mut dice)?;
            let multiplier = series.multiplier;
            let points = series.conclude(&record);
            if let Some(winner) = record.verdict.winners.iter().next() {
                race.score[winner.side()] += points;
            }
            race.events += u64::from(record.verdict.ending != Ending::Out);
            watch(&MatchHand { record: &record, points, multiplier, race });
        }
        Ok(race)
    }
}
