//! A batch of games that go on from one line, each with its own guess at the hidden tiles.

use fearless_simd::Simd;

use super::batch::{DominoKernel, Extras};
use super::dorme::LaneDorme;
use super::hand::{LaneHand, LaneHands};
use super::line::LaneLine;
use super::matches::MatchKernel;
use crate::Seat;
use crate::domino::rules::{Guess, Hand, Move, Rules};
use crate::game::Kernel;
use crate::game::seat::MAX_PLAYERS;
use crate::stream::{Batch, Key};
use crate::vector::{Bytes, Mask};

/// What all the games have in common. Seat 1 opened them.
pub(crate) struct Resumed {
    /// The seat whose tiles are known, and those tiles.
    pub seat: Seat,
    pub hand: Hand,
    pub ends: [u8; 2],
    pub last: Move,
    pub tiles_played: usize,
    pub last_to_move: Seat,
}

pub(crate) struct ResumedKernel<'a> {
    pub rules: &'a Rules,
    pub games: &'a DominoKernel,
    pub start: Resumed,
    /// One for each game, from `first_game` on.
    pub guesses: &'a [Guess],
    pub first_game: u64,
}

impl ResumedKernel<'_> {
    /// It writes single bytes, so inlining it gains nothing, and slows the build.
    #[inline(never)]
    fn load_guesses<S: Simd>(
        &self,
        batch: Batch<S>,
        hands: &mut LaneHands<S>,
        dorme: &mut LaneDorme<S>,
    ) {
        for game in 0..Bytes::<S>::GAMES {
            let index = batch.games.number(game).saturating_sub(self.first_game) as usize;
            let guess = &self.guesses[index.min(self.guesses.len() - 1)];
            for holder in Seat::all(self.rules.players) {
                let is_known = holder == self.start.seat;
                let hand = if is_known { self.start.hand } else { guess.hands[holder.index()] };
                hands[holder.index()].set(game, hand);
            }
            dorme.set(game, &guess.stock);
        }
    }
}

/// Gives the winners of each game, and the side that wins its match.
impl Kernel<2> for ResumedKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, batch: Batch<S>) -> [Bytes<S>; 2] {
        let simd = batch.simd;
        let Resumed { hand, ends, last, tiles_played, last_to_move, .. } = &self.start;
        let mut hands = [LaneHand::empty(simd); MAX_PLAYERS];
        let mut dorme = LaneDorme::empty(simd, &self.rules.terms());
        self.load_guesses(batch, &mut hands, &mut dorme);
        let dice = &mut batch.dice(Key::of_games(batch.seed));
        let fresh = last.tile.pips() - last.matching_half();
        let mut line = LaneLine {
            matched: dice.splat(last.matching_half()),
            fresh: dice.splat(fresh),
            kept: dice.splat(ends[0] + ends[1] - fresh),
            tiles_played: dice.splat(*tiles_played as u8),
            last_step: dice.splat(last_to_move.index() as u8),
            running: Mask::splat(simd, false),
        };
        if !hand.is_empty() {
            let dorme = self.rules.draw.and(Some(&mut dorme));
            let extras = Extras { dorme, sharp: None, trace: None };
            line = self.games.play_turns(
                None,
                &mut hands,
                line,
                Mask::splat(simd, true),
                dice,
                extras,
            );
        }
        let verdict = self.games.judge.settle(&hands);
        let Some(scoring) = self.rules.scoring else { return [verdict.winners, dice.splat(0)] };
        let kernel = MatchKernel { rules: self.rules, scoring, games: self.games };
        let mut series = kernel.start(batch);
        kernel.conclude(&mut series, dice.splat(0), &line, &verdict);
        [verdict.winners.only(!verdict.is_tied()), kernel.play_on(batch, series)[0]]
    }
}
