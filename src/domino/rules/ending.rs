//! The end of a game: who wins and why, and the record that counts, logs and replays read.

use super::moves::{History, Turn};
use super::{Blocked, Deal, Hand, Hands, Position, Terms, Tie, Tile, VALUES};
use crate::game::{Seat, Seats};

/// How a game ended.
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
    /// The block was tied on pips, and the lowest double among those tied won.
    LowestDouble,
    /// The block was tied on pips, and none of those tied held a double. They all win.
    Shared,
    /// The block was tied on pips, and went against the side that laid the last tile.
    Blocker,
    /// The block was tied in a match, which has no tie-breaks. Nobody wins.
    Tied,
}

impl Ending {
    pub(crate) const ALL: [Ending; 6] = {
        use Ending::*;
        [Out, LowestPips, LowestDouble, Shared, Blocker, Tied]
    };
    pub(crate) const ALL_NAMES: [&str; 6] =
        ["out", "lowest_pips", "lowest_double", "shared", "blocker", "tied"];

    /// How many of those a report of single games lists.
    pub(crate) fn listed(tie: Tie) -> usize {
        1 + if tie == Tie::Blocker { Ending::Blocker } else { Ending::Shared } as usize
    }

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
    pub(crate) ending: Ending,
    /// The seats whose own tiles won, or tied.
    pub(crate) best: Seats,
    /// Those and their partners. Empty for [`Ending::Tied`].
    pub(crate) winners: Seats,
}

impl Verdict {
    /// How the game ended.
    pub fn ending(self) -> Ending {
        self.ending
    }

    /// The seats that won, partners included, from seat 1. [`Ending::Tied`] has none.
    pub fn winners(self) -> impl Iterator<Item = Seat> + Clone {
        self.winners.iter()
    }
}

/// Decides a game in which `last` has laid the last tile that anyone will.
pub(crate) fn settle(terms: &Terms, hands: &Hands, last: Seat) -> Verdict {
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

/// The tiles that count against `seat` in a block.
pub(crate) fn counted(terms: &Terms, hands: &Hands, seat: Seat) -> Hand {
    match terms.blocked {
        Blocked::Hand => hands[seat.index()],
        Blocked::Team => hands[seat.index()].union(hands[seat.partner().index()]),
    }
}

/// What a Latin game pays the side of `winner`. At a table of two, the other seats hold nothing.
pub(crate) fn opponents_pips(hands: &Hands, winner: Seat) -> u32 {
    let opponent = winner.next(4);
    hands[opponent.index()].union(hands[opponent.partner().index()]).pips()
}

pub(crate) fn winners(terms: &Terms, best: Seats) -> Seats {
    if terms.teams { best.with_partners() } else { best }
}

pub(crate) fn is_one_side(terms: &Terms, seats: Seats) -> bool {
    winners(terms, seats).len() == if terms.teams { 2 } else { 1 }
}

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

/// How a tile fitted the ends as they were before it was laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LastTile {
    Plain,
    Double,
    BothEnds,
    DoubleBothEnds,
}

impl LastTile {
    pub const NAMES: [&str; 4] = ["plain", "double", "both_ends", "double_both_ends"];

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

/// All that happened in a game.
pub(crate) struct Record {
    pub deal: Deal,
    pub left: Hands,
    pub tiles_drawn: usize,
    /// From the opening to the last tile laid or drawn.
    pub history: History,
    pub verdict: Verdict,
}

impl Record {
    /// The game must be over. This takes its history, which is quicker than to move it whole.
    #[inline(always)]
    pub fn of(position: &mut Position, deal: Deal) -> Record {
        let (state, terms) = (position.state(), position.terms());
        let left = *state.hands();
        let verdict = state.settle(terms);
        let tiles_drawn = usize::from(terms.stock - state.stock());
        Record { deal, left, tiles_drawn, history: position.take_history(), verdict }
    }

    pub fn opener(&self) -> Seat {
        self.history.turns[0].seat
    }

    pub fn tiles_played(&self) -> usize {
        Hand::pooled(&self.deal.hands).len() + self.tiles_drawn - Hand::pooled(&self.left).len()
    }

    /// The turns up to the last tile laid.
    pub fn counted_turns(&self) -> &[Turn] {
        let last_laid = self.history.turns.iter().rposition(|turn| turn.laid.is_some());
        &self.history.turns[..=last_laid.expect("every game is opened")]
    }

    pub fn passes(&self) -> usize {
        self.counted_turns().len() - self.tiles_played()
    }

    /// Who laid the last tile.
    pub fn last(&self) -> Seat {
        self.counted_turns().last().expect("every game is opened").seat
    }

    pub fn last_tile(&self) -> LastTile {
        self.history.turns.last().map_or(LastTile::Plain, LastTile::of)
    }
}
