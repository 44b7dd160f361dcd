//! Matches in either game: two sides play hands until one reaches a target score.

use crate::{Catalog, Dice, Family, Key, Kind, Result, Seat, Subject, Tally, require};

/// The points of seat 1's side, then of the other.
pub type Score = [u32; 2];

/// The score and the counts of a match under way. Each game's `Match` updates them.
#[derive(Clone, Copy, Debug)]
pub struct MatchState {
    seed: u64,
    pub number: u64,
    target: u32,
    pub score: Score,
    pub hands_played: u64,
    /// The number of blocked hands in domino, or of raises in truco.
    pub events: u64,
    /// The most that each side has been behind at the start of a hand.
    deficits: Score,
    /// The seat that opened the first hand. Like `last`, the seat that moved most recently, it
    /// varies only in domino.
    pub opener: Seat,
    pub last: Seat,
}

impl MatchState {
    pub fn new(seed: u64, number: u64, score: Score, target: u32) -> Self {
        let deficits = [0, 0];
        let (opener, last) = (Seat::FIRST, Seat::FIRST);
        Self { seed, number, target, score, hands_played: 0, events: 0, deficits, opener, last }
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.score[0].max(self.score[1]) >= self.target
    }

    /// Starts the next hand and returns its source of randomness, or `None` if the match is over.
    #[inline]
    pub fn next_hand(&mut self) -> Option<Dice> {
        if self.is_over() {
            return None;
        }
        for side in 0..2 {
            self.deficits[side] =
                self.deficits[side].max(self.score[1 - side].saturating_sub(self.score[side]));
        }
        self.hands_played += 1;
        Some(Dice::new(Key::of_match_hand(self.seed, self.hands_played), self.number))
    }

    /// The result of a match that is over.
    pub fn finish(&self) -> MatchResult {
        MatchResult::of(self.score, self.target, self.hands_played, self.events)
    }

    /// The summary of a match that is over.
    pub fn summary(&self) -> MatchSummary {
        let MatchState { deficits, opener, last, .. } = *self;
        MatchSummary { finish: self.finish(), deficits, opener, last }
    }
}

/// The points that a hand of a match gives its winners.
#[derive(Clone, Copy)]
pub struct Pay {
    pub usual: u32,
    /// The factor on the usual points. It is above 1 only after a blocked game that ended in a tie,
    /// in a Pernambuco match of domino.
    pub multiplier: u32,
}

impl Pay {
    pub fn points(self) -> u32 {
        self.usual * self.multiplier
    }
}

/// A finished match, with the extra details that `--where` and `--by` can ask about.
pub struct MatchSummary {
    pub finish: MatchResult,
    pub deficits: Score,
    pub opener: Seat,
    pub last: Seat,
}

/// A finished match, with only the numbers that a report counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchResult {
    /// The side that won: 0 for seat 1's.
    pub winner: usize,
    /// The loser's score, the number of hands played, and the number of blocked hands (domino) or
    /// raises (truco).
    pub figures: [usize; 3],
}

impl MatchResult {
    #[inline]
    pub fn of(score: Score, target: u32, hands_played: u64, events: u64) -> MatchResult {
        let winner = usize::from(score[1] >= target);
        let figures = [score[1 - winner].into(), hands_played, events];
        MatchResult { winner, figures: figures.map(|figure| figure as usize) }
    }
}

/// Counts over many matches: each side's wins, and histograms of the loser's score, the hands
/// played, and the blocked hands or raises.
#[derive(Default)]
pub struct MatchCounts {
    pub wins: [u64; 2],
    pub histograms: [Vec<u64>; 3],
}

impl MatchCounts {
    #[inline(always)]
    pub fn add(&mut self, finish: MatchResult) {
        self.wins[finish.winner] += 1;
        for (histogram, figure) in self.histograms.iter_mut().zip(finish.figures) {
            if figure >= histogram.len() {
                histogram.resize(figure + 1, 0);
            }
            histogram[figure] += 1;
        }
    }
}

/// The source of randomness for game `number` or, if `is_match`, for that match's first hand.
pub fn first_dice(is_match: bool, seed: u64, number: u64) -> Result<Dice> {
    require!(number > 0, "there is no game 0; games are numbered from 1");
    let key = if is_match { Key::of_match_hand(seed, 1) } else { Key::of_games(seed) };
    Ok(Dice::new(key, number))
}

pub fn check_score([first, second]: Score, target: u32) -> Result {
    require!(
        first.max(second) < target,
        "{--score} {first}x{second} is a finished match; both scores must be below {target}"
    );
    Ok(())
}

pub const WON: Family = Family::new("won", "Won", Kind::YesNo);

/// The type of a fact whose value is a match score. No target is over 1,000, so 999 is enough.
const POINTS: Kind = Kind::Count(999);
/// An upper bound on the hands in a match, far above the length of any real one.
const MAX_HANDS: u16 = u16::MAX - 1;
pub const PER_MATCH: Kind = Kind::Tailed(MAX_HANDS);

/// The settings of a match that determine the rows of its report, and the facts that `--where` and
/// `--by` can ask about it.
#[derive(Clone, Copy)]
pub struct MatchFormat {
    pub players: usize,
    pub first_score: Score,
    pub target: u32,
    /// The fact for [`MatchState::events`]: blocked hands or raises.
    pub events: Family,
    pub roles: &'static [Subject],
}

#[derive(Clone, Copy, Debug)]
pub enum MatchFact {
    Won(Subject),
    /// An index into a [`MatchResult`]'s `figures`: 0 for the loser's score, 1 for the hands
    /// played, 2 for the blocked hands or raises.
    Figure(usize),
    Deficit(Subject),
}

impl MatchFormat {
    /// The rows of a report of matches.
    pub fn tally(self, counts: &MatchCounts) -> Tally {
        let [first, second] = counts.wins;
        let mut tally = Tally::new();
        tally.rates("win", 1.., &[first, second, first, second][..self.players], first + second);
        let names = ["loser_score", "hands_played", self.events.name];
        for (name, histogram) in names.iter().zip(&counts.histograms) {
            tally.histogram(name, histogram);
        }
        tally
    }

    pub fn facts(self) -> Catalog<MatchFact> {
        let lowest = self.first_score[0].min(self.first_score[1]) as u16;
        let highest = self.target as u16 - 1;
        let mut catalog = Catalog::new(self.players, self.roles);
        catalog.add_each(MatchFact::Won, WON, 0..=1);
        let hands_played = Family::new("hands_played", "Hands played", PER_MATCH);
        catalog.add(MatchFact::Figure(1), hands_played.fact(1..=MAX_HANDS));
        let loser_score = Family::new("loser_score", "Loser's score", POINTS);
        catalog.add(MatchFact::Figure(0), loser_score.fact(lowest..=highest));
        catalog.add(MatchFact::Figure(2), self.events.fact(0..=MAX_HANDS));
        let deficit = Family::new("deficit", "Most points behind", POINTS);
        catalog.add_each(MatchFact::Deficit, deficit, 0..=highest - lowest);
        catalog
    }
}

impl MatchFact {
    pub fn of(self, summary: &MatchSummary) -> u16 {
        let side = |subject| match subject {
            Subject::Seat(index) => index % 2,
            Subject::First => summary.opener.side(),
            Subject::Last => summary.last.side(),
        };
        match self {
            MatchFact::Won(subject) => (summary.finish.winner == side(subject)).into(),
            MatchFact::Figure(index) => summary.finish.figures[index] as u16,
            MatchFact::Deficit(subject) => summary.deficits[side(subject)] as u16,
        }
    }
}
