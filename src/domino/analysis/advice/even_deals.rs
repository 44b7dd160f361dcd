//! Finishes the game, and its match, after each option, on deals that are all equally likely.

use crate::advice::{End, Outcome};
use crate::domino::engine::{Domino, Resumed, ResumedKernel};
use crate::domino::rules::{Action, Deal, Guess, HiddenTiles, Match, Move, Observed, View};
use crate::game::seat::Seats;
use crate::game::{Kernel, Outcomes};
use crate::{Dice, Error, Games, Seat};

/// The options of a position, and the table that plays on after each.
pub(super) struct EvenDeals<'a> {
    pub table: &'a Domino,
    pub observed: &'a Observed,
    pub hidden: &'a HiddenTiles,
    pub options: &'a [Action],
}

impl EvenDeals<'_> {
    pub fn play(&self, games: &Games) -> Result<Vec<Vec<Outcome>>, Error> {
        let guesses: Vec<Guess> =
            games.guessing_dice().map(|mut dice| self.hidden.draw(&mut dice)).collect();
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
        Ok(outcomes)
    }

    fn play_one(
        &self,
        option: Action,
        guess: &Guess,
        seed: u64,
        dice: &mut Dice,
    ) -> Result<Outcome, Error> {
        let asker = self.observed.view().seat();
        let mut position = self.observed.position(guess);
        // A guess may leave the game blocked already, and then there is no need to pass.
        if option != Action::Draw && position.to_play().is_some() {
            position.play(option).expect("every guess has the asker's own hand");
        }
        let word = self.last_to_move(option).index() as u32;
        let record = self.table.finish(&mut position, Deal::default(), word, dice)?;
        let won = record.verdict.winners.contains(asker);
        let Some(scoring) = self.table.rules.scoring else { return Ok(outcome(won, None)) };
        let mut series = Match::new(&self.table.rules, scoring, seed, dice.game());
        series.conclude(&record);
        let race = self.table.finish_match(series, |_, _, _| {})?;
        Ok(outcome(won, Some(race.finish().winner == asker.side())))
    }

    fn on_kernel(&self, option: Action, guesses: &[Guess], games: &Games) -> Option<Vec<Outcome>> {
        let view = self.observed.view();
        let View { seat, mut hand, mut ends, .. } = view;
        let mut laid: Vec<Move> = view.turns().iter().filter_map(|turn| turn.laid).collect();
        if let Some(own) = option.laid() {
            hand = hand.without(own.tile);
            ends = Some(own.ends_after(ends));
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
            games: self.table.resuming_kernel()?,
            start,
            guesses,
            first_game: games.numbers.start,
        };
        let Outcomes([winners, match_winners]) = kernel.outcomes(games, 2)?;
        let outcome = |(winners, side): (u8, u8)| {
            let won_match = self.table.rules.scoring.map(|_| usize::from(side) == seat.side());
            outcome(Seats(winners).contains(seat), won_match)
        };
        Some(winners.into_iter().zip(match_winners).map(outcome).collect())
    }

    /// The engines draw for a seat as part of its turn, so after a draw the asker is still to move.
    fn last_to_move(&self, option: Action) -> Seat {
        let seat = self.observed.view().seat();
        let players = self.table.rules.players;
        if option == Action::Draw { Seat::at((seat.index() + players - 1) % players) } else { seat }
    }
}

fn outcome(won: bool, won_match: Option<bool>) -> Outcome {
    Outcome {
        worth: u8::from(won_match.unwrap_or(won)).into(),
        end: if won { End::Won } else { End::Lost },
    }
}
