//! What matches of both games share: a race of two sides to a target, and its metrics.

use super::refusal::{Refusal, ensure};
use crate::error::require;
use crate::game::seat::Seats;
use crate::stream::Key;
use crate::{Dice, Error, Games, Tally};

/// The points of seat 1's side, then of the other.
pub(crate) type Score = [u32; 2];

/// A match under way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Race {
    seed: u64,
    pub number: u64,
    target: u32,
    pub score: Score,
    pub hands_played: u64,
    /// Blocked hands in domino, raises in truco.
    pub events: u64,
}

impl Race {
    pub fn new(seed: u64, number: u64, score: Score, target: u32) -> Race {
        Race { seed, number, target, score, hands_played: 0, events: 0 }
    }

    /// Starts the next hand and gives its dice, unless the match is over.
    #[inline]
    pub fn next_hand(&mut self) -> Option<Dice> {
        if self.score[0].max(self.score[1]) >= self.target {
            return None;
        }
        self.hands_played += 1;
        Some(Dice::new(Key::of_match_hand(self.seed, self.hands_played), self.number))
    }

    pub fn winners(&self, players: usize) -> Seats {
        Seats::of_side(usize::from(self.score[1] >= self.target), players)
    }
}

/// The dice of game `number`, or of the first hand of that match.
pub(crate) fn first_dice(is_match: bool, seed: u64, number: u64) -> Result<Dice, Error> {
    require!(number > 0, "there is no game 0; games are numbered from 1");
    let key = if is_match { Key::of_match_hand(seed, 1) } else { Key::of_games(seed) };
    Ok(Dice::new(key, number))
}

pub(crate) fn check_score(score: Score, target: u32) -> Result<(), Refusal> {
    ensure!(score[0].max(score[1]) < target, Refusal::FinishedMatch { score, target });
    Ok(())
}

/// A kind of match, as far as its metrics go.
#[derive(Clone, Copy)]
pub(crate) struct MatchMetrics {
    pub players: usize,
    /// The name of the histogram of [`Race::events`].
    pub events: &'static str,
}

impl MatchMetrics {
    pub fn tally(self, races: impl Iterator<Item = Result<Race, Error>>) -> Result<Tally, Error> {
        let (mut wins, mut histograms) = ([0; 2], <[Vec<u64>; 3]>::default());
        for race in races {
            let race = race?;
            wins[usize::from(race.score[1] >= race.target)] += 1;
            let loser_score = race.score[0].min(race.score[1]).into();
            let values = [loser_score, race.hands_played, race.events];
            for (histogram, value) in histograms.iter_mut().zip(values) {
                histogram.resize(histogram.len().max(value as usize + 1), 0);
                histogram[value as usize] += 1;
            }
        }
        Ok(self.rows(wins, &histograms))
    }

    pub fn rows(self, [first, second]: [u64; 2], histograms: &[Vec<u64>; 3]) -> Tally {
        let mut tally = Tally::new();
        tally.rates("win", 1.., &[first, second, first, second][..self.players], first + second);
        for (name, counts) in ["loser_score", "hands_played", self.events].iter().zip(histograms) {
            tally.histogram(name, counts);
        }
        tally
    }
}

/// The matches of a range, each played by `play` from its seed and number.
pub(crate) fn each_match(
    games: &Games,
    mut play: impl FnMut(u64, u64) -> Result<Race, Error>,
) -> impl Iterator<Item = Result<Race, Error>> {
    games.numbers.clone().map(move |number| play(games.seed, number))
}
