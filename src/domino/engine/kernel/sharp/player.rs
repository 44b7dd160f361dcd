//! The turns of a batch at a table where `sharp` sits.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::inputs::LaneSight;
use super::memory::LaneMemory;
use crate::Seat;
use crate::domino::engine::kernel::choice;
use crate::domino::engine::kernel::deal::halves;
use crate::domino::engine::kernel::hand::LaneHand;
use crate::domino::engine::kernel::line::LaneLine;
use crate::domino::engine::kernel::moves::Moves;
use crate::domino::engine::kernel::opening::FirstTile;
use crate::domino::players::Simple;
use crate::domino::players::sharp::layout::Part;
use crate::domino::players::sharp::{Memory, Sight, TurnCounts, network_for, scores};
use crate::domino::rules::{MOST_MOVES, MoveList, Terms};
use crate::game::seat::Seats;
use crate::network::{Network, Sums, VectorSums, best};
use crate::stream::LaneDice;
use crate::vector::{Bytes, Mask, Total, unrolled};

pub(crate) struct LaneSharp<S: Simd> {
    terms: Terms,
    seats: Seats,
    network: &'static Network,
    score: [Total<S>; 2],
    memory: LaneMemory<S>,
}

impl<S: Simd> LaneSharp<S> {
    #[inline(always)]
    pub fn new(terms: Terms, seats: Seats, score: [Total<S>; 2]) -> Self {
        let memory = LaneMemory::new(score[0].low.simd(), &terms);
        LaneSharp { terms, seats, network: network_for(&terms), score, memory }
    }

    /// The [`halves`] of each game's opening: its own where it is the `opener`, and else of `tile`.
    /// This comes once in a game at most, so it takes the plain inputs.
    #[inline(always)]
    pub fn open(&self, hands: &[LaneHand<S>], opener: Bytes<S>, mut tile: Bytes<S>) -> Bytes<S> {
        let memory = Memory::new(&self.terms);
        let mut list = MoveList::new();
        for seat in self.seats.iter() {
            for lane in opener.equals(seat.index() as u8).lanes() {
                let hand = hands[seat.index()].lane(lane);
                let score = [self.score[0].lane(lane), self.score[1].lane(lane)];
                let sight = Sight::new(&self.terms, &memory, seat, hand, 0, score);
                let moves = list.legal(hand, None);
                let scores =
                    scores(VectorSums::new(tile.simd(), self.network), &sight, None, moves);
                tile.set_lane(lane, halves(moves[best(&scores)].tile));
            }
        }
        tile
    }

    #[inline(always)]
    pub fn note_opening(&mut self, first: &FirstTile<S>, is_free: Mask<S>) {
        self.memory.note_opening(first, is_free);
    }

    /// In place of [`LaneLine::take_turn`], for a seat that has just `drawn` so many tiles.
    #[inline(always)]
    pub fn take_turn(
        &mut self,
        line: &mut LaneLine<S>,
        (seat, hand, strategy): (Seat, &mut LaneHand<S>, Simple),
        drawn: Bytes<S>,
        step: Bytes<S>,
        dice: &mut LaneDice<S>,
    ) {
        let was_running = line.running;
        let ends = line.ends();
        let rows = line.rows(hand);
        let choice = if self.seats.contains(seat) {
            dice.skip();
            let moves = Moves::new(rows);
            let has_choice = was_running & moves.count.exceeds(1);
            let mut chosen = dice.splat(0);
            if has_choice.any() {
                let sight = LaneSight::new(&self.memory, self.terms.players, seat.index(), *hand);
                // The usual table has a copy of its own, in which the loops over seats unroll.
                chosen = match self.terms.players {
                    4 => self.choose(&sight, (seat, 4), ends, &moves, has_choice, drawn),
                    players => {
                        self.choose(&sight, (seat, players), ends, &moves, has_choice, drawn)
                    }
                };
            }
            moves.nth(chosen)
        } else {
            choice::choose(strategy, hand, ends, rows, dice)
        };
        let has_laid = line.lay(hand, rows, choice, step);
        self.memory.note_turn(seat.index(), [was_running, has_laid], ends, drawn, line);
    }

    /// The number of the best of the `moves`.
    #[inline(always)]
    fn choose(
        &self,
        sight: &LaneSight<S>,
        (seat, players): (Seat, usize),
        ends: [Bytes<S>; 2],
        moves: &Moves<S>,
        has_choice: Mask<S>,
        drawn: Bytes<S>,
    ) -> Bytes<S> {
        let simd = drawn.simd();
        let ends = [sight.suit(ends[0]), sight.suit(ends[1])];
        let mut of_moves = ArrayVec::<_, MOST_MOVES>::new();
        while (has_choice & moves.count.exceeds(of_moves.len() as u8)).any() {
            let number = Bytes::splat(simd, of_moves.len() as u8);
            of_moves
                .push(sight.of_move(&ends, moves.nth(number.only(moves.count.exceeds(number)))));
        }
        let held = sight.hand.len();
        let doubles = sight.hand.doubles().count_ones();
        let own_pips = sight.hand.pips();
        let unseen = sight.unseen.len();
        let unseen_pips = sight.unseen.pips();
        let stock = self.memory.stock - drawn;
        let score = [&self.score[seat.side()], &self.score[1 - seat.side()]];

        let terms = &Terms { players, ..self.terms };
        let others = players - 1;
        let mut chosen = Bytes::splat(simd, 0);
        for lane in has_choice.lanes() {
            let counts = TurnCounts {
                terms,
                held: held.lane(lane).into(),
                doubles: doubles.lane(lane).into(),
                own_pips: own_pips.lane(lane).into(),
                unseen: unseen.lane(lane).into(),
                unseen_pips: unseen_pips.lane(lane).into(),
                stock: stock.lane(lane).into(),
                held_by_others: unrolled!(place => sight.held[place].lane(lane).into(); 0, 1, 2),
                score: [score[0].lane(lane), score[1].lane(lane)],
            };
            let mut shared = VectorSums::new(simd, self.network);
            counts.add_to(&mut shared);
            let mut by_end = [shared; 2];
            for (end, sums) in by_end.iter_mut().enumerate() {
                ends[end].inputs.add(Part::Covered, lane, others, sums);
                ends[1 - end].inputs.add(Part::Kept, lane, others, sums);
            }
            // The low bits say which move it is, and make the first of equal scores the best.
            let mut top = i64::MIN;
            for (number, of_move) in (0..moves.count.lane(lane)).zip(&of_moves) {
                let mut sums = by_end[usize::from(of_move.end.lane(lane)) % 2];
                of_move.add(lane, others, &mut sums);
                top = top.max(i64::from(sums.score(counts.output())) << 8 | i64::from(!number));
            }
            chosen.set_lane(lane, !top as u8);
        }
        chosen
    }
}
