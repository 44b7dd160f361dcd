//! The bindings' `start`: one game or match, move by move.

use std::fmt;

use either::{Either, for_both};

use super::call::Call;
use crate::error::{Complaint, refusal, require};
use crate::game::refusal::Refusal;
use crate::game::steppable::Steppable;
use crate::language::Wording;
use crate::questions::start::{Start, rules};
use crate::text::list;
use crate::{Seat, domino, truco};

/// A game under way, in the words of the bots' protocol. Seats are numbered from 1.
#[derive(Clone)]
pub struct State {
    game: Either<domino::GameState, truco::GameState>,
    seed: u64,
    wording: Wording,
}

impl State {
    /// The command of the `call` is the game's name.
    pub fn new(call: &str) -> Result<State, Complaint> {
        let Call { command, mut fields, wording, .. } = Call::read(call)?;
        wording.clone().apply(|| {
            let (seed, number) = fields.take::<Start>()?.seed_and_number();
            let game = match rules(&command, &fields)? {
                Either::Left(rules) => Either::Left(domino::start(&rules, seed, number)?),
                Either::Right(rules) => Either::Right(truco::start(&rules, seed, number)?),
            };
            Ok(State { game, seed, wording })
        })
    }

    /// That of its deals, given or drawn.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many seats the table has.
    pub fn players(&self) -> usize {
        for_both!(&self.game, game => game.players())
    }

    /// Who must act. Nobody does once it is over.
    pub fn seat(&self) -> Option<usize> {
        for_both!(&self.game, game => game.seat()).map(Seat::number)
    }

    /// All that this seat may do.
    pub fn options(&self) -> Vec<String> {
        for_both!(&self.game, game => game.options().into_iter().map(|option| option.spelled()).collect())
    }

    /// What `seat` knows, as JSON.
    pub fn view(&self, seat: usize) -> Result<String, Complaint> {
        let seat = self.checked(seat)?;
        Ok(for_both!(&self.game, game => game.shown(seat)).to_string())
    }

    /// The same as numbers.
    pub fn observation(&self, seat: usize) -> Result<Vec<u8>, Complaint> {
        let seat = self.checked(seat)?;
        Ok(for_both!(&self.game, game => observation(game, seat)))
    }

    /// Every action of the game, in the order of their codes.
    pub fn all_actions(&self) -> Vec<String> {
        for_both!(&self.game, game => all_actions(game))
    }

    /// Seat 1's side first.
    pub fn score(&self) -> [u32; 2] {
        for_both!(&self.game, game => game.score())
    }

    /// There are none until it is over.
    pub fn winners(&self) -> Vec<usize> {
        for_both!(&self.game, game => game.winners().map(Seat::number).collect())
    }

    /// For each seat.
    pub fn rewards(&self) -> Vec<i8> {
        let seats = Seat::all(self.players());
        seats.map(|seat| for_both!(&self.game, game => game.reward(seat))).collect()
    }

    /// Takes one of the options.
    pub fn play(&mut self, word: &str) -> Result<(), Complaint> {
        let options = self.options();
        let index = self.wording.apply(|| {
            require!(!options.is_empty(), "the game is over");
            options.iter().position(|option| option == word).ok_or_else(|| {
                let options = list(&options, "or");
                refusal!("'{word}' is not among the options; choose {options}", word, options)
            })
        })?;
        for_both!(&mut self.game, game => game.take(game.options()[index]));
        Ok(())
    }

    /// The option that a built-in `strategy` would take.
    pub fn suggest(&self, strategy: &str) -> Result<String, Complaint> {
        self.wording.apply(|| {
            Ok(for_both!(&self.game, game => game.suggest(&strategy.parse()?)?.spelled()))
        })
    }

    fn checked(&self, seat: usize) -> Result<Seat, Complaint> {
        let players = self.players();
        let known = Seat::new(seat).filter(|_| seat <= players);
        known.ok_or_else(|| self.wording.apply(|| Refusal::NoSuchSeat { seat, players }.into()))
    }
}

fn observation<S: Steppable>(game: &S, seat: Seat) -> Vec<u8> {
    let mut observation = vec![0; S::OBSERVED];
    game.observe(seat, &mut observation);
    observation
}

fn all_actions<S: Steppable>(_: &S) -> Vec<String> {
    S::all_actions().into_iter().map(S::spelled).collect()
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}
