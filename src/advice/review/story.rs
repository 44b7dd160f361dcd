//! A game or a hand that was played, as its game hands it to a review.

use crate::Seat;
use crate::advice::answer::Named;
use crate::document::Block;

/// `O` is a position as one seat saw it.
pub(crate) struct Story<O> {
    /// The table's seat that began it.
    pub opener: Seat,
    /// The seats that are judged, each with what it saw at the deal, if it saw its pieces.
    pub seats: Vec<(Seat, Option<O>)>,
    /// The score, and the pieces of those seats.
    pub deal: Block,
    pub moves: Vec<StoryMove<O>>,
    /// How it ended, if it has.
    pub result: Option<String>,
}

pub(crate) struct StoryMove<O> {
    /// Its place among the moves, from 1. One that went without saying has 0.
    pub number: usize,
    pub seat: Seat,
    pub played: Named,
    /// If it is to be judged: what its seat knew, and all that it could do.
    pub choice: Option<(O, Vec<Named>)>,
}
