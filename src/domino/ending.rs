//! Who wins a game that has stopped, and why.

use super::deal::Hands;
use super::pieces::{Hand, Tile, VALUES};
use super::rules::{Blocked, Rules};
use super::table::Turn;
use crate::Seat;
use crate::game::seat::Seats;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Out,
    LowestPips,
    LowestDouble,
    Shared,
    /// Only in a match, which has no tie-breaks.
    Tied,
}

impl Ending {
    /// The endings of a single game.
    pub const NAMES: [&str; 4] = ["out", "lowest_pips", "lowest_double", "shared"];

    pub fn name(self) -> &'static str {
        Ending::NAMES.get(self as usize).unwrap_or(&"tied")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub ending: Ending,
    /// The seats whose own tiles won, or tied.
    pub best: Seats,
    /// Those and their partners. Empty for [`Ending::Tied`].
    pub winners: Seats,
}

/// Decides a game in which `last` has laid the last tile that anyone will.
pub(super) fn settle(rules: &Rules, hands: &Hands, last: Seat) -> Verdict {
    let verdict = |ending, best| Verdict { ending, best, winners: winners(rules, best) };
    if hands[last.index()].is_empty() {
        return verdict(Ending::Out, Seats::only(last));
    }
    let lightest = lowest(Seat::all(rules.players), |seat| counted(rules, hands, seat).pips());
    if is_one_side(rules, lightest) {
        return verdict(Ending::LowestPips, lightest);
    }
    if rules.scoring.is_some() {
        return Verdict { ending: Ending::Tied, best: lightest, winners: Seats::default() };
    }
    let double = |seat| counted(rules, hands, seat).lowest_double().map_or(VALUES, Tile::high);
    let best = lowest(lightest.iter(), |seat| double(seat).into());
    verdict(if is_one_side(rules, best) { Ending::LowestDouble } else { Ending::Shared }, best)
}

/// The tiles that count against `seat` in a block.
pub(super) fn counted(rules: &Rules, hands: &Hands, seat: Seat) -> Hand {
    match rules.blocked {
        Blocked::Hand => hands[seat.index()],
        Blocked::Team => hands[seat.index()].union(hands[seat.partner().index()]),
    }
}

pub(super) fn winners(rules: &Rules, best: Seats) -> Seats {
    if rules.teams { best.with_partners() } else { best }
}

pub(super) fn is_one_side(rules: &Rules, seats: Seats) -> bool {
    winners(rules, seats).len() == if rules.teams { 2 } else { 1 }
}

fn lowest(seats: impl Iterator<Item = Seat>, value: impl Fn(Seat) -> u32) -> Seats {
    let (mut least, mut lowest) = (u32::MAX, Seats::default());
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
pub(super) enum LastTile {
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
