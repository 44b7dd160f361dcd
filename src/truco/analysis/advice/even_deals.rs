//! Finishes the hand after each option, with no more raises, on deals that are all equally likely.

use super::stakes::Stakes;
use crate::advice::{Appraisal, Choice, Effort, Method, Outcome, Ranking, Trials};
use crate::game::{Kernel, Outcomes};
use crate::truco::engine::{ResumedKernel, Truco};
use crate::truco::rules::{Action, Decision, Hands, HiddenCards, Observed, Phase, Tricks, View};
use crate::{Error, Games, Seat};

/// `choices` has one for each of the asker's actions.
pub(super) fn appraise(
    table: &Truco,
    observed: &Observed,
    hidden: &HiddenCards,
    stakes: &Stakes,
    choices: &[Choice],
    effort: &Effort,
) -> Result<Appraisal, Error> {
    let options = options(observed);
    let tried = &[&options[..], &leads_after_playing_on(observed)].concat();
    let even_deals = EvenDeals { table, observed, hidden, stakes, options: tried };
    let is_quick = table.resuming_kernel().is_some();
    let mut trials =
        Trials::of_even_deals(tried.len(), effort, is_quick, |games| even_deals.play(games))?;
    // To play on is worth the asker's best lead, not the strategy's.
    if let Some(best) =
        (options.len()..tried.len()).max_by(|&a, &b| trials.mean(a).total_cmp(&trials.mean(b)))
    {
        trials.replace(
            options.iter().position(|&option| option == Action::PlayOn).expect("it may play on"),
            best,
        );
    }
    let is_match = table.rules.is_match;
    let ranking =
        Ranking { trials: &trials, choices: &choices[..options.len()], is_match, tolerance: 0.0 };
    Ok(ranking.appraisal(Method::EvenDeals, hidden.sampler.holders()))
}

/// All but a raise, which is the last of the actions.
pub(super) fn options(observed: &Observed) -> Vec<Action> {
    observed.actions().into_iter().filter(|&action| action != Action::Raise).collect()
}

/// The asker's cards, if it must decide at the brink and would then lead.
fn leads_after_playing_on(observed: &Observed) -> Vec<Action> {
    let playing = observed.after(Action::PlayOn).ok();
    let leading = playing.filter(|playing| playing.to_play() == Some(observed.view().seat()));
    leading.map_or(Vec::new(), |leading| options(&leading))
}

/// The options of a position, and the table that plays on after each.
pub(super) struct EvenDeals<'a> {
    pub table: &'a Truco,
    pub observed: &'a Observed,
    pub hidden: &'a HiddenCards,
    pub stakes: &'a Stakes,
    pub options: &'a [Action],
}

impl EvenDeals<'_> {
    pub fn play(&self, games: &Games) -> Result<Vec<Vec<Outcome>>, Error> {
        let deals: Vec<Hands> =
            games.guessing_dice().map(|mut dice| self.hidden.draw(&mut dice)).collect();
        self.options.iter().map(|&option| self.outcomes(option, &deals, games)).collect()
    }

    fn outcomes(
        &self,
        option: Action,
        deals: &[Hands],
        games: &Games,
    ) -> Result<Vec<Outcome>, Error> {
        if matches!(option, Action::Refuse | Action::Concede) {
            let view = self.observed.view();
            return Ok(vec![
                self.stakes.outcome(Some(1 - view.seat().side()), view.stake());
                deals.len()
            ]);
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

    fn on_kernel(&self, option: Action, deals: &[Hands], games: &Games) -> Option<Vec<Outcome>> {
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

    fn outcome(&self, decision: Option<Decision>) -> Outcome {
        let winner = decision.and_then(|decision| decision.side);
        let outcome = self.stakes.outcome(winner, self.observed.view().betting.offered);
        if self.table.rules.is_match { outcome } else { Outcome::of_game(outcome.end) }
    }
}
