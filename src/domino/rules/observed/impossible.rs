//! Why a seat cannot have seen something. Moves are numbered from 1, and each draw is one.

use crate::domino::rules::history::Turn;
use crate::domino::rules::options::Opening;
use crate::domino::rules::pieces::{Hand, Tile};
use crate::domino::rules::position::PlayError;
use crate::domino::rules::view::View;
use crate::language::tr;
use crate::search::moves::impossible;
use crate::text::{Noun, list};
use crate::{Error, Seat};

/// What contradicts the rules, or all that was seen before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Impossible {
    #[error(transparent)]
    Illegal(#[from] PlayError),
    #[error("{}", tr!("nobody draws at this table; add {--draw}"))]
    NobodyDraws,
    #[error("{}", tr!("{tile} was already laid at move {number}"))]
    AlreadyLaid { tile: Tile, seat: Seat, number: usize },
    #[error("{}", tr!("{tile} does not fit the ends, {ends}", ends = list(ends, "and")))]
    FitsNoEnd { tile: Tile, ends: [u8; 2] },
    #[error("{}", tr!("seat {seat} lays {tile}, but {reason}"))]
    CannotLay { seat: Seat, tile: Tile, reason: RuledOut },
    #[error("{}", tr!("you are seat {seat} and hold {tile}, but {reason}"))]
    CannotHold { seat: Seat, tile: Tile, reason: RuledOut },
    #[error("{}", tr!("you are seat {seat} and must hold {needed} now, but {--hand} leaves you {held}; check it, {--moves} and {--hand-size}", needed = Noun::Tile.counted(*needed as u64)))]
    HandSize { seat: Seat, needed: usize, held: usize },
    #[error("{}", tr!("no deal fits this opening, since somebody must have held a better tile to open with; if any tile may open, add {--opening any}"))]
    NoDealOpensSo,
    /// With the first move after which no deal is left.
    #[error("{}", tr!("with your hand and the passes so far, too few tiles are left for the other hands"))]
    NoDealLeft { number: usize },
}

/// Why a seat cannot hold a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum RuledOut {
    #[error("{}", tr!("that seat could not play at move {number}, where it fitted"))]
    WasStuck { number: usize },
    #[error("{}", tr!("it had the right to open at move 1, before {tile}; if any tile may open, add {--opening any}", tile = .0))]
    Outranks(Tile),
    #[error("{}", tr!("with so many doubles the tiles would have been dealt again"))]
    Redeal,
}

impl RuledOut {
    /// `seat` is known not to hold `tile`.
    pub(super) fn of(view: &View, seat: Seat, tile: Tile) -> RuledOut {
        let turns = view.turns();
        let alone = Hand::only(tile);
        let (drawer, drawn) = view.drawing;
        let under_way = Turn { seat: drawer, ends: view.ends, laid: None, drawn };
        let so_far = turns.iter().copied().chain((drawn > 0).then_some(under_way));
        let was_stuck = |turn: &Turn| {
            let fits = turn.ends.is_some_and(|ends| !alone.fitting(ends).is_empty());
            turn.seat == seat && (turn.laid.is_none() || turn.drawn > 0) && fits
        };
        if let Some((index, _)) = so_far.enumerate().filter(|(_, turn)| was_stuck(turn)).last() {
            return RuledOut::WasStuck { number: moves_in(&turns[..index]) + 1 };
        }
        let is_forced = view.opening() == Opening::HighestDouble;
        match turns.first().and_then(|turn| turn.laid) {
            Some(first) if is_forced && !alone.outranking(first.tile).is_empty() => {
                RuledOut::Outranks(first.tile)
            }
            _ => RuledOut::Redeal,
        }
    }
}

pub(super) fn moves_in(turns: &[Turn]) -> usize {
    turns.iter().map(|turn| 1 + usize::from(turn.drawn)).sum()
}

impl From<Impossible> for Error {
    fn from(cause: Impossible) -> Error {
        let field = match cause {
            Impossible::NoDealLeft { number } => return impossible(number, cause),
            Impossible::CannotHold { .. } | Impossible::HandSize { .. } => "hand",
            Impossible::NoDealOpensSo => "opening",
            _ => "moves",
        };
        Error::about(field, cause)
    }
}
