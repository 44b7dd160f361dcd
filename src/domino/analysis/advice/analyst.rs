//! Chooses the method for a position, and works out what each option is worth.

use std::sync::OnceLock;

use super::certain::certain;
use super::even_deals::EvenDeals;
use super::play_out::DominoPlayOut;
use super::stakes::Stakes;
use crate::advice::{
    Analyst, Appraisal, Attempt, Choice, Effort, Foresight, Method, PlayOut, Ranking, Trials,
};
use crate::domino::engine::Domino;
use crate::domino::players::Player;
use crate::domino::players::sharp::{Memory, Sharp};
use crate::domino::rules::{Action, HiddenTiles, Move, Observed, Rules, Standing, Terms};
use crate::game::seat::around_table;
use crate::network::best;
use crate::runner::Threads;
use crate::{Error, Seat};

/// The play-outs of all the options together, unless the deals are given.
const PLAY_OUTS: u64 = 36_000;
/// A game is searched to its end with so many possible deals, and so many tiles in the asker's hand.
const MOST_DEALS_SEARCHED: usize = 2_000;
const MOST_TILES_SEARCHED: usize = 6;

pub(crate) struct DominoAnalyst {
    pub(super) table: Domino,
    /// All that the stakes depend on.
    occasion: (Terms, Standing),
    /// A match's take some thousand games, and advice on even deals does without them.
    stakes: OnceLock<Stakes>,
}

impl Analyst for DominoAnalyst {
    type Observed = Observed;
    type Player = Player;

    fn new(
        observed: &Observed,
        players: &[Player],
        opener: Seat,
        earlier: Option<Self>,
        _: &Threads,
    ) -> Result<Self, Error> {
        let view = observed.view();
        let rules =
            Rules { score: view.scoring().map(|_| view.standing.score), ..view.terms.rules() };
        let sharp = [Player::sharp()];
        let mut players =
            around_table(if players.is_empty() { &sharp } else { players }, rules.players)?;
        players.rotate_left(opener.index());
        let occasion = (*view.terms, *view.standing);
        let stakes = earlier
            .filter(|earlier| earlier.occasion == occasion)
            .map_or_else(OnceLock::new, |earlier| earlier.stakes);
        Ok(DominoAnalyst { table: Domino::seated(rules, &players)?, occasion, stakes })
    }

    fn appraise(&self, observed: &Observed, effort: &Effort) -> Result<Appraisal, Error> {
        let hidden = &observed.hidden()?;
        if self.table.players.iter().any(Player::is_sharp) {
            self.on_weighed_deals(observed, hidden, effort)
        } else {
            self.on_even_deals(observed, hidden, effort)
        }
    }

    fn value(&self, observed: &Observed, effort: &Effort) -> Result<f64, Error> {
        let hidden = &observed.hidden()?;
        let play_out = self.play_out(observed, hidden, effort);
        let attempt =
            Attempt { action: None, foresight: foresight(play_out.method), sure_win: None };
        Ok(play_out.trials(&[attempt], self.deals(1, effort), effort)?.0.mean(0))
    }

    fn at_stake(&self, observed: &Observed) -> f64 {
        self.stakes(observed).gap()
    }
}

impl DominoAnalyst {
    fn on_weighed_deals(
        &self,
        observed: &Observed,
        hidden: &HiddenTiles,
        effort: &Effort,
    ) -> Result<Appraisal, Error> {
        let view = observed.view();
        let options = &observed.actions();
        let play_out = self.play_out(observed, hidden, effort);
        let method = play_out.method;
        let is_own_proof = method == Method::NothingHidden && view.terms.players == 2;
        let proven = if is_own_proof {
            vec![false; options.len()]
        } else {
            certain(observed, hidden, options)
        };
        let attempt = |(&option, is_proven): (&Action, &bool)| Attempt {
            action: Some(option),
            foresight: foresight(method),
            sure_win: is_proven.then(|| play_out.stakes.usual_win(view.seat())),
        };
        let attempts = Vec::from_iter(options.iter().zip(&proven).map(attempt));
        let (trials, counts) =
            play_out.trials(&attempts, self.deals(options.len(), effort), effort)?;
        let favourite = sharps_choice(observed, options);
        let choice = |index: usize| Choice {
            certain: proven[index] || (is_own_proof && trials.always_wins(index)),
            frequency: Some(u8::from(index == favourite).into()),
            ..Choice::default()
        };
        let choices = Vec::from_iter((0..options.len()).map(choice));
        let even = hidden.sampler.holders();
        let holders = if play_out.likelihoods().is_empty() { even } else { counts.chances(even) };
        Ok(self.ranking(&trials, &choices).appraisal(method, holders))
    }

    fn on_even_deals(
        &self,
        observed: &Observed,
        hidden: &HiddenTiles,
        effort: &Effort,
    ) -> Result<Appraisal, Error> {
        let options = &observed.actions();
        let even_deals = EvenDeals { table: &self.table, observed, hidden, options };
        let is_quick = self.table.resuming_kernel().is_some();
        let trials =
            Trials::of_even_deals(options.len(), effort, is_quick, |games| even_deals.play(games))?;
        let choice = |certain| Choice { certain, ..Choice::default() };
        let choices = Vec::from_iter(certain(observed, hidden, options).into_iter().map(choice));
        Ok(self.ranking(&trials, &choices).appraisal(Method::EvenDeals, hidden.sampler.holders()))
    }

    fn ranking<'a>(&self, trials: &'a Trials, choices: &'a [Choice]) -> Ranking<'a> {
        Ranking { trials, choices, is_match: self.table.rules.scoring.is_some(), tolerance: 0.0 }
    }

    fn stakes(&self, observed: &Observed) -> &Stakes {
        self.stakes.get_or_init(|| Stakes::new(&observed.view()))
    }

    fn deals(&self, options: usize, effort: &Effort) -> u64 {
        let thousands = PLAY_OUTS / 1000 / options.max(3) as u64;
        effort.deals(1000 * thousands, self.table.kernel.is_some())
    }

    fn play_out<'a>(
        &'a self,
        observed: &'a Observed,
        hidden: &'a HiddenTiles,
        effort: &'a Effort,
    ) -> DominoPlayOut<'a> {
        DominoPlayOut {
            table: &self.table,
            observed,
            hidden,
            memory: Memory::of(&observed.view()),
            stakes: self.stakes(observed),
            method: self.method(observed, hidden),
            effort,
        }
    }

    /// A search needs a game with no luck left in it.
    fn method(&self, observed: &Observed, hidden: &HiddenTiles) -> Method {
        let view = observed.view();
        if view.left_to_draw() > 0 || !self.table.players.iter().all(Player::is_sharp) {
            return Method::Weighed;
        }
        let has_two_sides = view.terms.players == 2 || view.terms.teams;
        match hidden.sampler.all(MOST_DEALS_SEARCHED).map(|deals| deals.len()) {
            Some(1) if has_two_sides => Method::NothingHidden,
            Some(_) if view.hand().len() <= MOST_TILES_SEARCHED => Method::Searched,
            _ => Method::Weighed,
        }
    }
}

fn foresight(method: Method) -> Foresight {
    Foresight {
        choices: if method == Method::Searched { MOST_TILES_SEARCHED } else { 0 },
        fewest_deals: 0,
    }
}

/// Its place among the `options`.
fn sharps_choice(observed: &Observed, options: &[Action]) -> usize {
    let moves: Vec<Move> = options.iter().filter_map(|option| option.laid()).collect();
    if moves.len() > 1 { best(&Sharp::scores(&observed.view(), &moves)) } else { 0 }
}
