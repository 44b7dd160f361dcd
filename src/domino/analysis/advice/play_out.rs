//! Finishes the game, and its match, after each option.

use super::situation::Situation;
use crate::advice::{Played, WON};
use crate::domino::engine::{Domino, Resumed, ResumedKernel};
use crate::domino::rules::{Action, Deal, Guess, HiddenTiles, Match, Move};
use crate::game::{Kernel, Outcomes};
use crate::{Dice, Error, Games, Seat};

/// The bit of an outcome that says that the asker's side won the match.
pub(super) const WON_MATCH: u8 = 2;

pub(super) struct PlayOuts<'a> {
    pub table: &'a Domino,
    pub situation: &'a Situation,
    pub guesses: &'a HiddenTiles,
    pub options: &'a [Action],
}

impl PlayOuts<'_> {
    pub fn play(&self, games: &Games) -> Result<Played, Error> {
        let guesses: Vec<Guess> =
            games.guessing_dice().map(|mut dice| self.guesses.draw(&mut dice)).collect();
        let mut outcomes = Vec::new();
        for &option in self.options {
            outcomes.push(match self.on_kernel(option, &guesses, games) {
                Some(outcomes) => outcomes,
                None => {
                    let play =
                        |(guess, mut dice)| self.play_one(option, guess, games.seed, &mut dice);
                    guesses.iter().zip(games.dice()).map(play).collect::<Result<_, _>>()?
                }
            });
        }
        Ok(Played { outcomes, kinds: Vec::new() })
    }

    fn play_one(
        &self,
        option: Action,
        guess: &Guess,
        seed: u64,
        dice: &mut Dice,
    ) -> Result<u8, Error> {
        let (asker, mut position) = (self.situation.seat, self.situation.position(guess));
        if option != Action::Draw {
            // Only a pass can be refused, where this guess leaves the game blocked already.
            let _ = position.play(option);
        }
        let word = self.last_to_move(option).index() as u32;
        let record = self.table.finish(&mut position, Deal::default(), word, dice)?;
        let won = WON * u8::from(record.verdict.winners.contains(asker));
        let Some(scoring) = self.table.rules.scoring else { return Ok(won) };
        let mut series = Match::new(&self.table.rules, scoring, seed, dice.game());
        series.conclude(&record);
        let race = self.table.finish_match(series, |_, _, _| {})?;
        Ok(won | (WON_MATCH * u8::from(race.finish().winner == asker.side())))
    }

    fn on_kernel(&self, option: Action, guesses: &[Guess], games: &Games) -> Option<Vec<u8>> {
        let Situation { seat, mut hand, mut ends, .. } = *self.situation;
        let view = self.situation.view();
        let mut laid: Vec<Move> = view.turns().iter().filter_map(|turn| turn.laid).collect();
        if let Some(own) = option.laid() {
            (hand, ends) = (hand.without(own.tile), Some(own.ends_after(ends)));
            laid.push(own);
        }
        let start = Resumed {
            seat,
            hand,
            ends: ends?,
            last: *laid.last()?,
            tiles_played: laid.len(),
            last_to_move: self.last_to_move(option),
        };
        let kernel = ResumedKernel {
            rules: &self.table.rules,
            games: self.table.kernel.as_ref()?,
            start,
            guesses,
            first_game: games.numbers.start,
        };
        let Outcomes([winners, match_winners]) = kernel.outcomes(games, 2)?;
        let outcome = |(winners, side): (u8, u8)| {
            let won_match = self.table.rules.scoring.is_some() && usize::from(side) == seat.side();
            (WON * (winners >> seat.index() & 1)) | (WON_MATCH * u8::from(won_match))
        };
        Some(winners.into_iter().zip(match_winners).map(outcome).collect())
    }

    /// The engines draw for a seat as part of its turn, so after a draw the asker is still to move.
    fn last_to_move(&self, option: Action) -> Seat {
        let (seat, players) = (self.situation.seat, self.table.rules.players);
        if option == Action::Draw { Seat::at((seat.index() + players - 1) % players) } else { seat }
    }
}
