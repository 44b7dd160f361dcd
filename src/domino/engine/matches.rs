//! Matches between two sides: who opens each game, and what it pays.

use super::game::Domino;
use super::kernel::MatchKernel;
use crate::domino::rules::{Ending, Record, Scoring, opponents_pips};
use crate::game::matches::Race;
use crate::game::{Kernel, RACE_BYTES, Series};
use crate::{Error, Seat};

/// What a game pays its winners.
#[derive(Clone, Copy)]
pub(crate) struct Pay {
    usual: u32,
    /// Above 1 after a tied block in Pernambuco.
    pub multiplier: u32,
}

impl Pay {
    pub fn points(self) -> u32 {
        self.usual * self.multiplier
    }
}

/// What one game of a match passes on to the next.
pub(crate) struct Carryover {
    scoring: Scoring,
    players: usize,
    pub free_opener: Option<Seat>,
    multiplier: u32,
}

impl Carryover {
    pub fn new(scoring: Scoring, players: usize) -> Carryover {
        Carryover { scoring, players, free_opener: None, multiplier: 1 }
    }

    /// Gives the winners' pay, and readies the next game.
    pub fn conclude(&mut self, record: &Record) -> Pay {
        let (opener, multiplier) = (record.opener(), self.multiplier);
        let winner =
            (record.verdict.ending != Ending::Tied).then(|| record.verdict.best.first_from(opener));
        let usual = match self.scoring {
            Scoring::Pernambuco => {
                self.free_opener = winner;
                self.multiplier = if winner.is_some() { 1 } else { multiplier + 1 };
                pernambuco_points(record)
            }
            Scoring::Latin => {
                self.free_opener = Some(opener.next(self.players));
                winner.map_or(0, |winner| opponents_pips(&record.left, winner))
            }
        };
        Pay { usual, multiplier }
    }

    /// Concludes a game of `race`, and moves its score.
    pub fn score(&mut self, record: &Record, race: &mut Race) -> Pay {
        let pay = self.conclude(record);
        if let Some(winner) = record.verdict.winners.iter().next() {
            race.score[winner.side()] += pay.points();
        }
        race.events += u64::from(record.verdict.ending != Ending::Out);
        pay
    }
}

fn pernambuco_points(record: &Record) -> u32 {
    match record.verdict.ending {
        Ending::Out => 1 + record.last_tile() as u32,
        Ending::Tied => 0,
        _ => 1,
    }
}

impl Domino {
    /// `watch` is shown each game, with the match as it stands after it.
    pub(crate) fn play_match(
        &self,
        scoring: Scoring,
        seed: u64,
        number: u64,
        watch: impl FnMut(&Race, &Record, Pay),
    ) -> Result<Race, Error> {
        let carryover = Carryover::new(scoring, self.rules.players);
        self.race_on(self.start_race(scoring, seed, number), carryover, watch)
    }

    pub(crate) fn start_race(&self, scoring: Scoring, seed: u64, number: u64) -> Race {
        Race::new(seed, number, self.rules.score.unwrap_or_default(), self.rules.target_of(scoring))
    }

    pub(crate) fn race_on(
        &self,
        mut race: Race,
        mut carryover: Carryover,
        mut watch: impl FnMut(&Race, &Record, Pay),
    ) -> Result<Race, Error> {
        while let Some(mut dice) = race.next_hand() {
            let record = self.play(carryover.free_opener, race.score, &mut dice)?;
            let pay = carryover.score(&record, &mut race);
            watch(&race, &record, pay);
        }
        Ok(race)
    }
}

/// A table, and how its matches are scored.
pub(crate) struct Matches<'a>(pub &'a Domino, pub Scoring);

impl Series for Matches<'_> {
    fn race(&self, seed: u64, number: u64) -> Result<Race, Error> {
        let Matches(table, scoring) = *self;
        table.play_match(scoring, seed, number, |_, _, _| {})
    }

    fn match_kernel(&self) -> Option<impl Kernel<RACE_BYTES>> {
        let Matches(table, scoring) = *self;
        Some(MatchKernel { rules: &table.rules, scoring, games: table.kernel.as_ref()? })
    }
}
