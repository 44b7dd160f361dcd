//! Guesses the hidden tiles by the others' moves, and finishes the game on each guess.

use super::likelihood::Likelihood;
use super::minimax::minimax;
use super::stakes::Stakes;
use super::world::World;
use crate::advice::{Effort, Method, Outcome, PlayOut, Sampled, merged, weighed};
use crate::domino::engine::{Domino, ask};
use crate::domino::players::sharp::Memory;
use crate::domino::rules::{Action, Guess, Hand, HiddenTiles, Move, Observed};
use crate::game::sampler::Pieces;
use crate::game::seat::MAX_PLAYERS;
use crate::{Dice, Error};

pub(super) struct DominoPlayOut<'a> {
    pub table: &'a Domino,
    pub observed: &'a Observed,
    pub hidden: &'a HiddenTiles,
    /// `sharp`'s, of the game so far.
    pub memory: Memory,
    pub stakes: &'a Stakes,
    pub method: Method,
    pub effort: &'a Effort<'a>,
}

impl DominoPlayOut<'_> {
    /// Of the other seats at which `sharp` sits, and has had a choice.
    pub fn likelihoods(&self) -> Vec<Likelihood<'_>> {
        let view = self.observed.view();
        let seats = view
            .seats()
            .filter(|&seat| seat != view.seat() && self.table.players[seat.index()].is_sharp());
        seats.filter_map(|seat| Likelihood::new(view, seat, self.effort.engine)).collect()
    }

    #[inline]
    fn choose(&self, world: &World, moves: &[Move], dice: &mut Dice) -> Result<Move, Error> {
        let player = &self.table.players[world.position.state().seat().index()];
        if player.is_sharp() {
            return Ok(world.sharps_move(moves, self.effort.engine));
        }
        ask(player, &world.position, moves, dice.for_turn(world.position.turns_taken() as u32))
    }
}

impl PlayOut for DominoPlayOut<'_> {
    type Deal = Guess;
    type World = (World, Dice);
    type Action = Action;

    fn deals(&self, wanted: u64, dice: &mut Dice) -> Vec<Sampled<Guess>> {
        let mut likelihoods = self.likelihoods();
        let deals = weighed(wanted, dice, |dice| {
            let guess = self.hidden.draw(dice);
            let weight = likelihoods
                .iter_mut()
                .map(|own| own.of(guess.hands[own.seat.index()], dice))
                .product();
            (guess, weight)
        });
        if self.method == Method::Weighed {
            deals
        } else {
            merged(deals, |guess| guess.hands.map(Hand::bits))
        }
    }

    fn pieces(guess: &Guess) -> [Pieces; MAX_PLAYERS] {
        guess.hands.map(|hand| hand.bits().into())
    }

    fn world(&self, guess: &Guess, dice: Dice) -> (World, Dice) {
        (World { position: self.observed.position(guess), memory: self.memory }, dice)
    }

    fn take((world, _): &mut (World, Dice), action: Action) {
        world.take(action);
    }

    fn next_choice(&self, (world, dice): &mut (World, Dice)) -> Result<Vec<Action>, Error> {
        let asker = self.observed.view().seat();
        world.play(|world, moves| match world.position.state().seat() {
            seat if seat == asker => Ok(None),
            _ => self.choose(world, moves, dice).map(Some),
        })?;
        Ok(world.position.actions())
    }

    /// Nothing is drawn where the asker's choices are searched, so the moves are all that it sees.
    fn seen(&self, (world, _): &(World, Dice)) -> Vec<u8> {
        let view = world.position.seen_by(self.observed.view().seat());
        view.turns().iter().flat_map(|turn| turn.laid.map_or([0; 3], Move::spelled)).collect()
    }

    fn finish(&self, (mut world, mut dice): (World, Dice)) -> Result<Outcome, Error> {
        let asker = self.observed.view().seat();
        if self.method == Method::NothingHidden && !world.position.state().is_over() {
            return minimax(*world.position.state(), asker, self.stakes, self.effort.threads);
        }
        world.play(|world, moves| self.choose(world, moves, &mut dice).map(Some))?;
        Ok(self.stakes.outcome(world.position.state(), &world.last_turn(), asker))
    }
}
