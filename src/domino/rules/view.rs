//! What a strategy is shown.

use std::fmt;

use super::moves::{History, Turn};
use super::{Blocked, Draw, Hand, Opening, Pile, Scoring, Standing, Terms, Tie, Tile};
use crate::Seat;

/// All that one seat may know. It gives no way to reach another hand or the dorme.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) terms: &'a Terms,
    pub(crate) standing: &'a Standing,
    pub(crate) history: &'a History,
    /// The dorme in its order, of which the seat may know only what it has drawn.
    pub(crate) pile: &'a [Tile],
    pub(crate) ends: Option<[u8; 2]>,
    pub(crate) seat: Seat,
    pub(crate) hand: Hand,
    /// Whose turn is under way, and how many tiles it has drawn so far.
    pub(crate) drawing: (Seat, u8),
    pub(crate) is_over: bool,
}

impl View<'_> {
    /// The seat that sees this. When a strategy is asked, it is its turn.
    pub fn seat(&self) -> Seat {
        self.seat
    }

    /// Its tiles.
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// The open ends, lower first, or `None` before the opening.
    pub fn ends(&self) -> Option<[u8; 2]> {
        self.ends
    }

    /// Every earlier move and pass, from the opening on.
    pub fn turns(&self) -> &[Turn] {
        &self.history.turns
    }

    /// The tiles in the other hands and the dorme, its reserve included, all together.
    pub fn unseen(&self) -> Hand {
        let line = self.turns().iter().filter_map(|turn| turn.laid).map(|laid| laid.tile);
        Hand::ALL.minus(self.hand).minus(line.collect())
    }

    /// Every seat of the table, from seat 1.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.terms.players)
    }

    /// How many tiles `seat` holds.
    pub fn tiles_held(&self, seat: Seat) -> usize {
        let laid = self.turns().iter().filter(|turn| turn.seat == seat && turn.laid.is_some());
        self.terms.hand_size + self.tiles_drawn(seat) - laid.count()
    }

    /// How many tiles `seat` has drawn, those of the turn under way included.
    pub fn tiles_drawn(&self, seat: Seat) -> usize {
        let draws = self.turns().iter().map(|turn| (turn.seat, turn.drawn)).chain([self.drawing]);
        draws.filter(|&(drawer, _)| drawer == seat).map(|(_, tiles)| usize::from(tiles)).sum()
    }

    /// How a player with no move draws, if at all.
    pub fn draw(&self) -> Option<Draw> {
        self.terms.draw
    }

    /// How many more tiles can be drawn. The reserve is not among them.
    pub fn left_to_draw(&self) -> usize {
        let drawn: usize = self.seats().map(|seat| self.tiles_drawn(seat)).sum();
        usize::from(self.terms.stock) - drawn
    }

    /// With this many doubles in one hand, the tiles would have been dealt again.
    pub fn redeal(&self) -> Option<usize> {
        self.terms.redeal
    }

    /// This seat's partner, when the game is played in pairs.
    pub fn partner(&self) -> Option<Seat> {
        self.terms.teams.then(|| self.seat.partner())
    }

    /// Whose pips decide a block.
    pub fn blocked(&self) -> Blocked {
        self.terms.blocked
    }

    /// Who wins a block that is tied on pips.
    pub fn tie(&self) -> Tie {
        self.terms.tie
    }

    /// Whether this game's opening tile was forced or chosen.
    pub fn opening(&self) -> Opening {
        self.history.opening
    }

    /// The kind of match that this game is part of, if any.
    pub fn scoring(&self) -> Option<Scoring> {
        self.terms.scoring
    }

    /// The points that win that match.
    pub fn target(&self) -> Option<u32> {
        self.terms.target
    }

    /// The match points of this seat's side, then of the other. Both are 0 in a single game.
    pub fn score(&self) -> [u32; 2] {
        [self.standing.score[self.seat.side()], self.standing.score[1 - self.seat.side()]]
    }

    /// The tiles that this seat has drawn, in their order.
    pub(crate) fn drawn_tiles(&self) -> Pile {
        let draws = self.turns().iter().map(|turn| (turn.seat, turn.drawn)).chain([self.drawing]);
        let drawers = draws.flat_map(|(seat, tiles)| std::iter::repeat_n(seat, tiles.into()));
        let own = drawers.zip(self.pile).filter(|(seat, _)| *seat == self.seat);
        own.map(|(_, &tile)| tile).collect()
    }

    pub(crate) fn is_to_play(&self) -> bool {
        !self.is_over && self.drawing.0 == self.seat
    }

    /// Who opened, or is about to.
    pub(crate) fn opener(&self) -> Seat {
        self.turns().first().map_or(self.drawing.0, |turn| turn.seat)
    }
}

impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("seat", &self.seat)
            .field("hand", &self.hand)
            .field("turns", &self.turns())
            .finish_non_exhaustive()
    }
}
