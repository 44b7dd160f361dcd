//! The deal and the moves of a batch, set down as it plays.

use arrayvec::ArrayVec;
use fearless_simd::Simd;

use crate::Games;
use crate::domino::engine::kernel::batch::DominoKernel;
use crate::domino::engine::kernel::deal::Places;
use crate::domino::engine::kernel::dorme::AWAKE;
use crate::domino::engine::kernel::hand::{LaneHand, LaneHands, hand_of};
use crate::domino::engine::kernel::line::LaneLine;
use crate::domino::engine::log::{DRAW, LoggedGame, PASS};
use crate::domino::engine::metrics::{BYTES, ENDING, OPENER, TILES_PLAYED};
use crate::domino::rules::{Ending, TILES, Tile, pile_of};
use crate::game::seat::MAX_PLAYERS;
use crate::stream::{Batch, GAMES_PER_GENERATOR};
use crate::vector::{Bytes, Vectorized};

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

    /// Fills in the same logged for each game, since a new one would be copied about.
    #[inline(always)]
    pub(super) fn transcribe(
        &self,
        outcome: &[Bytes<S>; BYTES],
        game: usize,
        logged: &mut LoggedGame,
    ) {
        let LoggedGame { deal, moves, ending, packed } = logged;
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
        logged.drop_last_passes();
    }
}

impl DominoKernel {
    /// Shows `take` each game and its number, in order, unless their engine is the scalar one.
    pub fn log(&self, games: &Games, take: &mut dyn FnMut(u64, &LoggedGame)) -> Option<()> {
        games.engine.run(Logging { kernel: self, games, take })
    }
}

struct Logging<'a> {
    kernel: &'a DominoKernel,
    games: &'a Games,
    take: &'a mut dyn FnMut(u64, &LoggedGame),
}

impl Vectorized for Logging<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let std::ops::Range { start, end } = self.games.numbers;
        let width = Bytes::<S>::GAMES;
        let mut trace = Trace::new(simd, true);
        let mut logged = LoggedGame::blank();
        for first in (start - (start - 1) % GAMES_PER_GENERATOR..end).step_by(width) {
            let packed = self
                .kernel
                .play_singles(Batch::consecutive(simd, self.games.seed, first), Some(&mut trace))
                .pack();

            for number in first.max(start)..end.min(first + width as u64) {
                trace.transcribe(&packed, (number - first) as usize, &mut logged);
                (self.take)(number, &logged);
            }
        }
    }
}
