//! The end of a game: who wins and why, the record of the game, and its points in a match.

use simstats_core::{MatchState, Pay, Score, Seat, Seats};

use crate::rules::*;

/// The way in which a game ended.
///
/// ```
/// assert_eq!(simstats::domino::Ending::LowestPips.name(), "lowest_pips");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A player laid their last tile.
    Out,
    /// The game was blocked, and the fewest pips won.
    LowestPips,
    /// The game was blocked with a tie on pips, and the tied player with the lowest double won.
    LowestDouble,
    /// The game was blocked with a tie on pips, and no tied player held a double. They all win.
    Shared,
    /// The game was blocked with a tie on pips, and the side that laid the last tile lost.
    Blocker,
    /// A game of a match was blocked with a tie on pips. Matches have no tie-break, so nobody wins.
    Tied,
}

impl Ending {
    #[doc(hidden)]
    pub const ALL_NAMES: [&str; 6] =
        ["out", "lowest_pips", "lowest_double", "shared", "blocker", "tied"];

    /// The name in reports and logs.
    pub fn name(self) -> &'static str {
        Ending::ALL_NAMES[self as usize]
    }
}

/// The result of a game.
///
/// ```
/// use simstats::domino::{Action, Ending, Position, Rules};
///
/// let mut position = Position::new(&Rules::new(2, 2), &["6/6 1/0".parse()?, "2/2 3/1".parse()?])?;
/// position.play(Action::Open("6/6".parse()?))?;
///
/// let verdict = position.verdict().unwrap();
/// assert_eq!(verdict.ending(), Ending::LowestPips);
/// assert!(verdict.winners().map(|seat| seat.number()).eq([1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    #[doc(hidden)]
    pub ending: Ending,
    /// The seat that ran out of tiles, or the seats that won or tied the blocked game. Their
    /// partners are not added.
    #[doc(hidden)]
    pub best: Seats,
    /// The `best` seats and their partners. Empty for [`Ending::Tied`].
    #[doc(hidden)]
    pub winners: Seats,
}

impl Verdict {
    /// The way in which the game ended.
    pub fn ending(self) -> Ending {
        self.ending
    }

    /// The seats that won, partners included, from seat 1. [`Ending::Tied`] has none.
    pub fn winners(self) -> impl Iterator<Item = Seat> + Clone {
        self.winners.iter()
    }

    /// The one seat that counts as the game's winner in a match: the first of the `best` seats in
    /// playing order from `opener`. `None` for a tie.
    #[inline]
    #[doc(hidden)]
    pub fn winner(self, opener: Seat) -> Option<Seat> {
        (self.ending != Ending::Tied).then(|| self.best.first_from(opener))
    }
}

/// Decides a finished game, in which the seat `last` laid the last tile.
pub fn settle(terms: &Terms, hands: &Hands, last: Seat) -> Verdict {
    let verdict = |ending, best| Verdict { ending, best, winners: winners(terms, best) };
    if hands[last.index()].is_empty() {
        return verdict(Ending::Out, Seats::only(last));
    }
    let lightest = lowest(Seat::all(terms.players), |seat| counted(terms, hands, seat).pips());
    if is_one_side(terms, lightest) {
        return verdict(Ending::LowestPips, lightest);
    }
    if terms.tie == Tie::Blocker {
        let rivals = Seats::of_side(1 - last.side(), terms.players);
        return verdict(Ending::Blocker, Seats(lightest.0 & rivals.0));
    }
    if terms.scoring.is_some() {
        return Verdict { ending: Ending::Tied, best: lightest, winners: Seats::default() };
    }
    let double = |seat| counted(terms, hands, seat).lowest_double().map_or(VALUES, Tile::high);
    let best = lowest(lightest.iter(), |seat| double(seat).into());
    verdict(if is_one_side(terms, best) { Ending::LowestDouble } else { Ending::Shared }, best)
}

/// The tiles whose pips count against `seat` in a blocked game: its own, plus its partner's if the
/// rules add them up.
pub(crate) fn counted(terms: &Terms, hands: &Hands, seat: Seat) -> Hand {
    match terms.blocked {
        Blocked::Hand => hands[seat.index()],
        Blocked::Team => hands[seat.index()].union(hands[seat.partner().index()]),
    }
}

/// The pips that decide a blocked game: those of the side of `seat`, then of its best rival.
pub(crate) fn deciding_pips(terms: &Terms, hands: &Hands, seat: Seat) -> [u32; 2] {
    let side = winners(terms, Seats::only(seat));
    [true, false].map(|is_own| {
        let seats = Seat::all(terms.players).filter(|&seat| side.contains(seat) == is_own);
        seats.map(|seat| counted(terms, hands, seat).pips()).min().expect("each side has a seat")
    })
}

/// The `best` seats and, in pairs, their partners.
pub(crate) fn winners(terms: &Terms, best: Seats) -> Seats {
    if terms.teams { best.with_partners() } else { best }
}

/// Whether all the `seats` are on the same side.
pub(crate) fn is_one_side(terms: &Terms, seats: Seats) -> bool {
    winners(terms, seats).count() == if terms.teams { 2 } else { 1 }
}

/// The seats with the lowest `value`.
fn lowest(seats: impl Iterator<Item = Seat>, value: impl Fn(Seat) -> u32) -> Seats {
    let mut least = u32::MAX;
    let mut lowest = Seats::default();
    for seat in seats {
        let value = value(seat);
        let kept = if value < least { 0 } else { lowest.0 };
        lowest = Seats(kept | u8::from(value <= least) << seat.index());
        least = least.min(value);
    }
    lowest
}

/// The kind of a game's last tile: whether it is a double, and whether it matched both open ends.
/// In a Pernambuco match the kinds are worth 1 to 4 points, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LastTile {
    Plain,
    Double,
    BothEnds,
    DoubleBothEnds,
}

impl LastTile {
    pub fn of(turn: &Turn) -> LastTile {
        let Some(laid) = turn.laid else { return LastTile::Plain };
        let fits_both = turn.ends == Some([laid.tile.low(), laid.tile.high()]);
        match (laid.tile.is_double(), fits_both) {
            (false, false) => LastTile::Plain,
            (true, false) => LastTile::Double,
            (false, true) => LastTile::BothEnds,
            (true, true) => LastTile::DoubleBothEnds,
        }
    }
}

/// A finished game: its deal, turns and result, from which statistics, logs and replays are made.
pub struct Record {
    pub deal: Deal,
    /// The tiles that each seat held at the end.
    pub left: Hands,
    pub tiles_drawn: usize,
    /// The turns from the opening to the last tile laid or drawn.
    pub history: History,
    pub verdict: Verdict,
}

impl Record {
    /// The record of a finished game. The history is taken out of `position`, which is quicker than
    /// moving the whole position.
    #[inline(always)]
    pub fn of(position: &mut Position, deal: Deal) -> Record {
        let (state, terms) = (position.state(), position.terms());
        let left = *state.hands();
        let verdict = state.settle(terms);
        let tiles_drawn = usize::from(terms.stock - state.stock());
        let History { opening, layout, turns } = &mut position.history;
        let history = History { opening: *opening, layout: layout.take(), turns: turns.take() };
        Record { deal, left, tiles_drawn, history, verdict }
    }

    pub fn opener(&self) -> Seat {
        self.history.turns[0].seat
    }

    pub fn tiles_played(&self) -> usize {
        Hand::pooled(&self.deal.hands).len() + self.tiles_drawn - Hand::pooled(&self.left).len()
    }

    /// The turns up to the last tile laid. The statistics ignore any pass after that.
    pub fn counted_turns(&self) -> &[Turn] {
        let last_laid = self.history.turns.iter().rposition(|turn| turn.laid.is_some());
        &self.history.turns[..=last_laid.expect("every game is opened")]
    }

    pub fn passes(&self) -> usize {
        self.counted_turns().len() - self.tiles_played()
    }

    /// The seat that laid the last tile.
    pub fn last(&self) -> Seat {
        self.counted_turns().last().expect("every game is opened").seat
    }

    pub fn last_tile(&self) -> LastTile {
        self.history.turns.last().map_or(LastTile::Plain, LastTile::of)
    }
}

/// A match under way. For each game, take the random stream from [`MatchState::next_hand`], play
/// from the match's `standing`, and pass the record to [`Match::conclude`].
#[derive(Clone, Debug)]
pub struct Match {
    terms: Terms,
    scoring: Scoring,
    /// The score, and the match's running totals, such as its games played and blocked.
    pub race: MatchState,
    pub standing: Standing,
}

impl Match {
    /// Starts match `number` of `seed` from the score of `rules`, which must have been checked.
    #[inline]
    pub fn new(rules: &Rules, scoring: Scoring, seed: u64, number: u64) -> Match {
        let race = MatchState::new(seed, number, rules.first_score(), rules.target_of(scoring));
        Match { terms: rules.terms(), scoring, race, standing: Standing::new(race.score, None) }
    }

    /// Adds a finished game's points to the score, and sets up the next game. Returns those points.
    pub fn conclude(&mut self, record: &Record) -> Pay {
        let opener = record.opener();
        if self.race.hands_played == 1 {
            self.race.opener = opener;
        }
        self.race.last = record.last();
        let usual = usual_pay(self.scoring, record.verdict, record.last_tile(), &record.left);
        let pay = Pay { usual, multiplier: self.standing.multiplier };
        let winner = record.verdict.winner(opener);
        self.standing = self.standing.after(&self.terms, opener, winner, usual);
        self.race.score = self.standing.score;
        self.race.events += u64::from(record.verdict.ending != Ending::Out);
        pay
    }
}

/// The state of a match before a game. A single game starts like the first game of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Standing {
    pub score: Score,
    /// The seat that opens, with a tile of its choice. With `None`, the holder of the highest
    /// double opens with it.
    pub free_opener: Option<Seat>,
    /// The factor on the game's points. It is above 1 only after a blocked game that ended in a
    /// tie, in a Pernambuco match.
    pub multiplier: u32,
}

impl Standing {
    /// The score, opener and multiplier at the start of a single game, or of a match.
    #[inline]
    pub fn first(rules: &Rules) -> Standing {
        Standing::new(rules.first_score(), rules.free_opener())
    }

    #[inline]
    pub fn new(score: Score, free_opener: Option<Seat>) -> Standing {
        Standing { score, free_opener, multiplier: 1 }
    }

    /// The state of the match after a game whose `winner` earns `usual` points times the
    /// multiplier.
    #[inline]
    pub fn after(mut self, terms: &Terms, opener: Seat, winner: Option<Seat>, usual: u32) -> Self {
        if let Some(winner) = winner {
            self.score[winner.side()] += usual * self.multiplier;
        }
        if terms.scoring == Some(Scoring::Latin) {
            self.free_opener = Some(opener.next(terms.players));
        } else {
            self.free_opener = winner;
            self.multiplier = if winner.is_some() { 1 } else { self.multiplier + 1 };
        }
        self
    }
}

/// The points that a game gives its winners, before any multiplier.
pub fn usual_pay(scoring: Scoring, verdict: Verdict, last: LastTile, left: &Hands) -> u32 {
    match (scoring, verdict.ending) {
        (_, Ending::Tied) => 0,
        (Scoring::Pernambuco, Ending::Out) => 1 + last as u32,
        (Scoring::Pernambuco, _) => 1,
        (Scoring::Latin, _) => {
            // At a table of two, seats 3 and 4 hold nothing.
            let loser = verdict.best.first_from(Seat::FIRST).next(4);
            left[loser.index()].union(left[loser.partner().index()]).pips()
        }
    }
}
