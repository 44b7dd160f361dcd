//! The scalar engine: one game, as the rules tell it. It defines what the kernel must give.

use super::deal::{self, Hands};
use super::ending::{LastTile, Verdict, settle};
use super::moves::MoveList;
use super::pieces::Hand;
use super::rules::Opening;
use super::table::{Move, Turn, Turns};
use super::{Domino, Strategy, View};
use crate::game::matches::Score;
use crate::{Dice, Error, Seat};

/// All that happened in a game.
pub(super) struct Record {
    pub dealt: Hands,
    pub left: Hands,
    pub opening: Opening,
    /// From the opening to the last tile laid.
    pub turns: Turns,
    pub verdict: Verdict,
}

impl Record {
    pub fn opener(&self) -> Seat {
        self.turns[0].seat
    }

    pub fn tiles_played(&self) -> usize {
        Hand::pooled(&self.dealt).minus(Hand::pooled(&self.left)).len()
    }

    pub fn passes(&self) -> usize {
        self.turns.len() - self.tiles_played()
    }

    pub fn last_tile(&self) -> LastTile {
        self.turns.last().map_or(LastTile::Plain, LastTile::of)
    }
}

impl Domino {
    pub(super) fn play_single(&self, dice: &mut Dice) -> Result<Record, Error> {
        let free_opener = (self.rules.opening == Opening::Any).then_some(Seat::FIRST);
        self.play(free_opener, Score::default(), dice)
    }

    /// Deals and plays. `free_opener` opens with any tile; with none, the highest double does.
    pub(super) fn play(
        &self,
        free_opener: Option<Seat>,
        score: Score,
        dice: &mut Dice,
    ) -> Result<Record, Error> {
        let rules = &self.rules;
        let dealt = deal::deal(rules, dice);
        let (mut hands, mut turns, mut list) = (dealt, Turns::new(), MoveList::new());
        let (mut seat, mut forced, opening) = match free_opener {
            Some(seat) => (seat, None, Opening::Any),
            None => {
                let (seat, forced) = forced_opening(&dealt);
                (seat, forced, Opening::HighestDouble)
            }
        };
        let first_word = deal::WORDS + seat.index() as u32;
        let (mut ends, mut held) = (None, Hand::pooled(&dealt));
        loop {
            let hand = hands[seat.index()];
            let mut laid = forced.take();
            if laid.is_none() {
                let moves = list.legal(hand, ends);
                let view = View { rules, opening, score, turns: &turns, ends, seat, hand };
                laid = self.ask(&view, moves, dice.for_turn(first_word + turns.len() as u32))?;
            }
            turns.push(Turn { seat, ends, laid });
            if let Some(laid) = laid {
                let open = laid.ends_after(ends);
                ends = Some(open);
                (hands[seat.index()], held) = (hand.without(laid.tile), held.without(laid.tile));
                if hands[seat.index()].is_empty() || held.fitting(open).is_empty() {
                    let verdict = settle(rules, &hands, seat);
                    return Ok(Record { dealt, left: hands, opening, turns, verdict });
                }
            }
            seat = seat.next(rules.players);
        }
    }

    #[inline]
    fn ask(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Result<Option<Move>, Error> {
        if moves.is_empty() {
            return Ok(None);
        }
        let player = &self.players[view.seat.index()];
        let laid = player.choose(view, moves, dice);
        if player.simple().is_none() && !moves.contains(&laid) {
            let (strategy, played) = (player.name().into(), laid.tile.to_string());
            return Err(Error::IllegalMove { game: dice.game(), strategy, played });
        }
        Ok(Some(laid))
    }
}

/// Who holds the highest double or, if none was dealt, the heaviest tile, and that move.
fn forced_opening(hands: &Hands) -> (Seat, Option<Move>) {
    let tile = Hand::pooled(hands).best_opening();
    let holder = hands.iter().position(|hand| hand.best_opening() == tile);
    (Seat::at(holder.unwrap_or_default()), tile.map(|tile| Move { tile, end: None }))
}
