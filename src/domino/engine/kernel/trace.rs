//! The deal and the moves of a batch, set down as it plays.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use super::deal::Places;
use super::dorme::AWAKE;
use super::hand::{LaneHand, LaneHands, hand_of};
use super::line::LaneLine;
use crate::domino::engine::metrics::{BYTES, ENDING, OPENER, TILES_PLAYED};
use crate::domino::engine::transcript::{DRAW, PASS, Transcript};
use crate::domino::rules::{Ending, TILES, Tile, pile_of};
use crate::game::seat::MAX_PLAYERS;
use crate::vector::Bytes;

/// Steps are counted in a byte.
const MOST_STEPS: usize = 256;

pub(crate) struct Trace<S: Simd> {
    pub(super) dealt: LaneHands<S>,
    pub(super) left: LaneHands<S>,
    /// Whether the rest is wanted too.
    pub(super) has_steps: bool,
    /// Only a table that draws has them.
    pub(super) places: Option<Places<S>>,
    /// The opening, and then the word of each step.
    pub(super) words: ArrayVec<Bytes<S>, MOST_STEPS>,
    /// For each step, the tiles drawn, at a table that draws.
    pub(super) drawn: ArrayVec<Bytes<S>, MOST_STEPS>,
}

impl<S: Simd> Trace<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, has_steps: bool) -> Self {
        let none = [LaneHand::empty(simd); MAX_PLAYERS];
        Trace {
            dealt: none,
            left: none,
            has_steps,
            places: None,
            words: ArrayVec::new(),
            drawn: ArrayVec::new(),
        }
    }

    #[inline(always)]
    pub(super) fn start(&mut self, hands: &LaneHands<S>, places: Option<&Places<S>>) {
        self.dealt = *hands;
        if let Some(places) = places.filter(|_| self.has_steps) {
            self.places = Some(*places);
        }
        self.words.clear();
        self.drawn.clear();
    }

    /// The opening has the step of its seat's index.
    #[inline(always)]
    pub(super) fn add_step(&mut self, line: &LaneLine<S>, step: Bytes<S>) {
        self.words.push(line.last_step.equals(step).select(line.matched << 3 | line.fresh, PASS));
    }

    /// Fills in the same transcript for each game, since a new one would be copied about.
    #[inline(always)]
    pub(super) fn transcribe(
        &self,
        outcome: &[Bytes<S>; BYTES],
        game: usize,
        transcript: &mut Transcript,
    ) {
        let Transcript { deal, moves, ending, packed } = transcript;
        for (hand, lanes) in deal.hands.iter_mut().zip(&self.dealt) {
            *hand = hand_of(std::array::from_fn(|class| lanes.0[class].get(game)));
        }
        *packed = std::array::from_fn(|byte| outcome[byte].get(game));
        *ending = Ending::ALL[usize::from(ENDING.get(packed[0]))];
        moves.clear();
        moves.push(self.words[0].get(game));
        let opener = usize::from(OPENER.get(packed[0]));
        let Some(places) = &self.places else {
            let turns = usize::from(TILES_PLAYED.get(packed[2]) + packed[3]);
            moves.extend(
                self.words.iter().skip(opener + 1).take(turns - 1).map(|word| word.get(game)),
            );
            return;
        };
        let places = (0..TILES).map(|tile| (Tile::at(tile), places[tile].get(game).into()));
        deal.pile = pile_of(places.filter(|&(_, place)| place != usize::from(AWAKE)));
        for (drawn, word) in self.drawn.iter().zip(&self.words[1..]).skip(opener) {
            moves.extend(std::iter::repeat_n(DRAW, drawn.get(game).into()));
            moves.push(word.get(game));
        }
        transcript.drop_last_passes();
    }
}
