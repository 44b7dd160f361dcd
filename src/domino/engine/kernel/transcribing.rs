//! Plays single games with a trace, and hands each on as a transcript.

use fearless_simd::Simd;

use super::batch::DominoKernel;
use super::trace::Trace;
use crate::Games;
use crate::domino::engine::transcript::Transcript;
use crate::stream::{Batch, GAMES_PER_GENERATOR};
use crate::vector::{Bytes, Vectorized};

impl DominoKernel {
    /// Shows `take` each game and its number, in order, unless their engine is the scalar one.
    pub fn transcribe(&self, games: &Games, take: &mut dyn FnMut(u64, &Transcript)) -> Option<()> {
        games.engine.run(Transcribing { kernel: self, games, take })
    }
}

struct Transcribing<'a> {
    kernel: &'a DominoKernel,
    games: &'a Games,
    take: &'a mut dyn FnMut(u64, &Transcript),
}

impl Vectorized for Transcribing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let std::ops::Range { start, end } = self.games.numbers;
        let width = Bytes::<S>::GAMES;
        let mut trace = Trace::new(simd, true);
        let mut transcript = Transcript::blank();
        for first in (start - (start - 1) % GAMES_PER_GENERATOR..end).step_by(width) {
            let packed = self
                .kernel
                .play_singles(Batch::consecutive(simd, self.games.seed, first), Some(&mut trace))
                .pack();

            for number in first.max(start)..end.min(first + width as u64) {
                trace.transcribe(&packed, (number - first) as usize, &mut transcript);
                (self.take)(number, &transcript);
            }
        }
    }
}
