//! Finishes the hand after each option, with no more raises.

use crate::advice::{Played, WON};
use crate::game::{Kernel, Outcomes};
use crate::truco::engine::{ResumedKernel, Truco};
use crate::truco::rules::{Action, Decision, Hands, HiddenCards, Observed, Phase, Tricks, View};
use crate::{Error, Games, Seat};

/// The outcome of a hand that nobody wins.
pub(super) const DRAWN: u8 = 2;

/// The options of a position, and the table that plays on after each.
pub(super) struct PlayOuts<'a> {
    pub table: &'a Truco,
    pub observed: &'a Observed,
    pub hidden: &'a HiddenCards,
    pub options: &'a [Action],
}

impl PlayOuts<'_> {
    /// After a raise, a deal's kind is the strength of all the cards that the raiser still holds.
    pub fn play(&self, games: &Games) -> Result<Played, Error> {
        let deals: Vec<Hands> =
            games.guessing_dice().map(|mut dice| self.hidden.draw(&mut dice)).collect();
        let outcomes = self.options.iter().map(|&option| self.outcomes(option, &deals, games));
        let mut kinds = Vec::new();
        if let Phase::Answering { raiser, .. } = self.observed.known_position().betting().phase {
            let view = self.observed.view();
            let played = view.turns().iter().filter(|turn| turn.seat == raiser).count();
            let strength = |hands: &Hands| -> u8 {
                hands[raiser.index()][played..].iter().map(|&card| view.strength(card)).sum()
            };
            kinds = deals.iter().map(strength).collect();
        }
        Ok(Played { outcomes: outcomes.collect::<Result<_, _>>()?, kinds })
    }

    fn outcomes(&self, option: Action, deals: &[Hands], games: &Games) -> Result<Vec<u8>, Error> {
        if matches!(option, Action::Refuse | Action::Concede) {
            return Ok(vec![0; deals.len()]);
        }
        if let Some(outcomes) = self.on_kernel(option, deals, games) {
            return Ok(outcomes);
        }
        let mut outcomes = Vec::new();
        for (&hands, mut dice) in deals.iter().zip(games.dice()) {
            let mut position = self.observed.position(hands);
            if option != Action::PlayOn && matches!(position.betting().phase, Phase::Deciding(_)) {
                position.play_on();
            }
            position.play(option).expect("every guess has the asker's own hand");
            self.table.play_single(&mut position, &mut dice)?;
            outcomes.push(self.outcome(position.state().board.decision()));
        }
        Ok(outcomes)
    }

    fn on_kernel(&self, option: Action, deals: &[Hands], games: &Games) -> Option<Vec<u8>> {
        let view @ View { seat, board, .. } = self.observed.view();
        // The kernel plays open cards alone.
        if matches!(option, Action::Cover(_)) || view.covered().next().is_some() {
            return None;
        }
        let mut own = self.observed.known(seat);
        let mut played = board.cards_played();
        if let Action::Play(card) = option {
            own.bring_forward(card, board.trick);
            played += 1;
        }
        let hands = self.table.resuming_kernel()?;
        let first_game = games.numbers.start;
        let kernel =
            ResumedKernel { hands, ranking: board.ranking, seat, own, played, deals, first_game };
        let Outcomes([tricks]) = kernel.outcomes(games, 1)?;
        let outcome =
            |tricks| self.outcome(Tricks(tricks).decision(board.house.all_tied, Seat::FIRST));
        Some(tricks.into_iter().map(outcome).collect())
    }

    fn outcome(&self, decision: Option<Decision>) -> u8 {
        match decision.and_then(|decision| decision.side) {
            Some(side) => WON * u8::from(side == self.observed.view().seat().side()),
            None => DRAWN,
        }
    }
}
