//! `sharp-1`: a network scores each move, and the best is played. Its games may never change.

mod inputs;
pub(crate) mod layout;

use fearless_simd::Simd;
pub(crate) use inputs::{Sight, TurnCounts};

use crate::domino::Strategy;
use crate::domino::players::sharp::layout::{COVERED, LEFT_OPEN, SPARED};
use crate::domino::rules::{Hand, Move, Opening, Terms, Turn, View};
use crate::game::MAX_PLAYERS;
use crate::network::{
    CASUAL, MOST_OPTIONS, Network, PlainSums, Scores, Sums, VectorSums, best, pick_with_slips,
    shipped,
};
use crate::vector::{Engine, Vectorized};
use crate::{Dice, Seat};

pub(crate) const NAME: &str = "sharp-1";

/// The softmax temperature of `casual`, in eighths.
const SLIPS: i32 = 16;

pub(crate) struct Sharp;

impl Strategy for Sharp {
    fn name(&self) -> &str {
        NAME
    }

    fn choose(&self, view: &View, moves: &[Move], _: &mut Dice) -> Move {
        match *moves {
            [only] => only,
            _ => moves[best(&Sharp::scores(view, moves))],
        }
    }
}

/// `sharp`'s network with a fair amateur's slips: the nearer a move's score is to the best, the more
/// often it is played.
pub(crate) struct Casual;

impl Strategy for Casual {
    fn name(&self) -> &str {
        CASUAL
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        moves[pick_with_slips(&Sharp::scores(view, moves), SLIPS, dice)]
    }
}

impl Sharp {
    /// It plays the best. Read as odds, they say how much it likes each of the others.
    pub fn scores(view: &View, moves: &[Move]) -> Scores {
        TurnToScore { view, memory: &Memory::of(view), moves }.with(PlainSums::new)
    }
}

/// A turn, for a caller who keeps the `memory` of the game and scores very many.
#[derive(Clone, Copy)]
pub(crate) struct TurnToScore<'a> {
    pub view: &'a View<'a>,
    pub memory: &'a Memory,
    pub moves: &'a [Move],
}

impl TurnToScore<'_> {
    #[inline]
    pub fn on(self, engine: Engine) -> Scores {
        engine.run(self).unwrap_or_else(|| self.with(PlainSums::new))
    }

    #[inline(always)]
    fn with<S: Sums>(self, sums: impl FnOnce(&'static Network) -> S) -> Scores {
        let View { terms, seat, hand, ends, standing, drawing: (drawer, drawn), .. } = *self.view;
        let drawn = if drawer == seat { drawn } else { 0 };
        let sight = Sight::new(terms, self.memory, seat, hand, drawn, standing.score);
        let moves = &self.moves[..self.moves.len().min(MOST_OPTIONS)];
        scores(sums(network_for(terms)), &sight, ends, moves)
    }
}

impl Vectorized for TurnToScore<'_> {
    type Output = Scores;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Scores {
        self.with(
            #[inline(always)]
            |network| VectorSums::new(simd, network),
        )
    }
}

/// What the moves have in common is added up once.
#[inline(always)]
pub(crate) fn scores(
    mut sums: impl Sums,
    sight: &Sight,
    ends: Option<[u8; 2]>,
    moves: &[Move],
) -> Scores {
    sight.counts.add_to(&mut sums);
    let output = sight.counts.output();
    let mut scores = Scores::new();
    let Some([low, high]) = ends else {
        for &laid in moves {
            let mut sums = sums;
            sight.add_ends(laid.tile.high(), laid.tile.high(), &mut sums);
            sight.add_move(laid, laid.tile.high(), &mut sums);
            scores.push(sums.score(output));
        }
        return scores;
    };
    let mut by_end = [sums; 2];
    sight.add_ends(low, high, &mut by_end[0]);
    sight.add_ends(high, low, &mut by_end[1]);
    for &laid in moves {
        let is_on_high = usize::from(laid.matching_half() != low);
        let mut sums = by_end[is_on_high];
        sight.add_move(laid, [high, low][is_on_high], &mut sums);
        scores.push(sums.score(output));
    }
    scores
}

pub(crate) fn network_for(terms: &Terms) -> &'static Network {
    match *terms {
        Terms { teams: true, scoring: None, .. } => shipped!("domino-pairs"),
        Terms { teams: true, .. } => shipped!("domino-pair-matches"),
        Terms { players: 2, draw: None, .. } => shipped!("domino-two"),
        Terms { players: 2, .. } => shipped!("domino-two-drawing"),
        _ => shipped!("domino-alone"),
    }
}

/// What `sharp` remembers of a game. All of it happened in the open, so every seat has the same.
#[derive(Clone, Copy)]
pub(crate) struct Memory {
    /// The tiles that are not on the line.
    pub(crate) unplayed: Hand,
    /// For each seat: the tiles that the opening, its passes and its draws do not rule out.
    pub(crate) possible: [Hand; MAX_PLAYERS],
    /// By seat and value.
    pub(crate) habits: [[u8; 8]; MAX_PLAYERS],
    pub(crate) held: [u8; MAX_PLAYERS],
    pub(crate) stock: u8,
}

impl Memory {
    #[inline(always)]
    pub fn new(terms: &Terms) -> Memory {
        Memory {
            unplayed: Hand::ALL,
            possible: [Hand::ALL; MAX_PLAYERS],
            habits: [[0; 8]; MAX_PLAYERS],
            held: [terms.hand_size as u8; MAX_PLAYERS],
            stock: terms.stock,
        }
    }

    pub fn of(view: &View) -> Memory {
        let mut memory = Memory::new(view.terms);
        view.turns().iter().for_each(|&turn| memory.note(turn, view.opening()));
        memory
    }

    #[inline(always)]
    pub fn note(&mut self, Turn { seat, ends, laid, drawn }: Turn, opening: Opening) {
        match (ends, laid) {
            (Some(ends), Some(laid)) => self.note_move(seat, ends, drawn, laid),
            (Some(ends), None) => self.note_pass(seat, ends, drawn),
            (None, Some(laid)) => self.note_opening(seat, opening, laid),
            (None, None) => unreachable!("nobody passes before the opening"),
        }
    }

    #[inline(always)]
    pub fn note_opening(&mut self, seat: Seat, opening: Opening, laid: Move) {
        self.take_from(seat, laid);
        if opening == Opening::Any {
            self.note_left_open(seat, laid.tile.high(), true);
            self.note_left_open(seat, laid.tile.low(), true);
        } else {
            self.possible = [Hand::ALL.minus(Hand::ALL.outranking(laid.tile)); MAX_PLAYERS];
        }
    }

    /// The seat faced `ends`, and had `drawn` so many tiles first.
    #[inline(always)]
    pub fn note_move(&mut self, seat: Seat, ends: [u8; 2], drawn: u8, laid: Move) {
        if drawn > 0 {
            self.note_stuck(seat, ends, drawn, drawn > 1);
            return self.take_from(seat, laid);
        }
        self.take_from(seat, laid);
        let end = laid.matching_half();
        let other = ends[0] + ends[1] - end;
        let changes_end = !laid.tile.is_double();
        let habits = &mut self.habits[seat.index()];
        habits[usize::from(end) % 8] |= COVERED * u8::from(changes_end);
        habits[usize::from(other) % 8] |= SPARED * u8::from(other != end);
        self.note_left_open(seat, laid.tile.pips() - end, changes_end);
    }

    #[inline(always)]
    pub fn note_pass(&mut self, seat: Seat, ends: [u8; 2], drawn: u8) {
        self.note_stuck(seat, ends, drawn, drawn > 0);
    }

    /// A tile that it drew and kept may show any other value.
    #[inline(always)]
    fn note_stuck(&mut self, seat: Seat, ends: [u8; 2], drawn: u8, keeps_some: bool) {
        let possible = if keeps_some { Hand::ALL } else { self.possible[seat.index()] };
        self.possible[seat.index()] = possible.minus(possible.fitting(ends));
        self.held[seat.index()] += drawn;
        self.stock -= drawn;
    }

    #[inline(always)]
    fn note_left_open(&mut self, seat: Seat, value: u8, counts: bool) {
        let habit = &mut self.habits[seat.index()][usize::from(value) % 8];
        *habit += LEFT_OPEN * u8::from(counts & (*habit < 2 * LEFT_OPEN));
    }

    #[inline(always)]
    fn take_from(&mut self, seat: Seat, laid: Move) {
        self.unplayed = self.unplayed.without(laid.tile);
        self.held[seat.index()] -= 1;
    }
}
