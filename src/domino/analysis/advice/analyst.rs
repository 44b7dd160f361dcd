//! Chooses the method for a position, and works out what each option is worth.

use std::sync::OnceLock;

use super::certain::certain;
use super::even_deals::EvenDeals;
use super::play_out::DominoPlayOut;
use super::stakes::Stakes;
use crate::Seat;
use crate::advice::{
    Analyst, Appraisal, Attempt, Choice, Effort, Foresight, Method, PlayOut, Ranking, Trials,
};
use crate::domino::engine::Domino;
use crate::domino::players::Player;
use crate::domino::players::sharp::{Memory, Sharp};
use crate::domino::rules::{Action, HiddenTiles, Move, Observed, Rules};
use crate::error::Complaint;
use crate::game::seat::around_table;
use crate::network::best;
use crate::runner::Threads;

/// The play-outs of all the options together, unless the deals are given.
const PLAY_OUTS: u64 = 36_000;
/// A game is searched to its end with so many possible deals, and so many tiles in the asker's hand.
const MOST_DEALS_SEARCHED: usize = 2_000;
const MOST_TILES_SEARCHED: usize = 6;

pub(crate) struct DominoAnalyst {
    pub(super) table: Domino,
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
        _: Option<Self>,
        _: &Threads,
    ) -> Result<Self, Complaint> {
        let view = observed.view();
        let rules =
            Rules { score: view.scoring().map(|_| view.standing.score), ..view.terms.rules() };
        let sharp = [Player::sharp()];
        let mut players =
            around_table(if players.is_empty() { &sharp } else { players }, rules.players)?;
        players.rotate_left(opener.index());
        Ok(DominoAnalyst { table: Domino::seated(rules, &players)?, stakes: OnceLock::new() })
    }

    fn appraise(&self, observed: &Observed, effort: &Effort) -> Result<Appraisal, Complaint> {
        let hidden = &observed.hidden()?;
        let options = &observed.actions();
        let certain = certain(observed, hidden, options);
        let mut choices = Vec::from_iter(
            certain.into_iter().map(|certain| Choice { certain, ..Choice::default() }),
        );
        let mut holders = hidden.sampler.holders();
        let table = &self.table;
        let (method, trials) = if table.players.iter().any(Player::is_sharp) {
            let play_out = self.play_out(observed, hidden, effort);
            let sure_win = play_out.stakes.usual_win(observed.view().seat());
            let attempt = |(&option, choice): (&Action, &Choice)| Attempt {
                action: Some(option),
                foresight: foresight(play_out.method),
                sure_win: choice.certain.then_some(sure_win),
            };
            let attempts = Vec::from_iter(options.iter().zip(&choices).map(attempt));
            let (trials, counts) =
                play_out.trials(&attempts, self.deals(options.len(), effort), effort)?;
            if !play_out.likelihoods().is_empty() {
                holders = counts.chances(holders);
            }
            let favourite = sharps_choice(observed, options);
            for (index, choice) in choices.iter_mut().enumerate() {
                choice.frequency = Some(u8::from(index == favourite).into());
            }
            (play_out.method, trials)
        } else {
            let even_deals = EvenDeals { table, observed, hidden, options };
            let is_quick = table.resuming_kernel().is_some();
            (
                Method::EvenDeals,
                Trials::of_even_deals(options.len(), effort, is_quick, |games| {
                    even_deals.play(games)
                })?,
            )
        };
        let is_match = table.rules.scoring.is_some();
        let options =
            Ranking { trials: &trials, choices: &choices, is_match, tolerance: 0.0 }.options();
        Ok(Appraisal { options, method, is_match, deals: trials.deals, holders })
    }

    fn value(&self, observed: &Observed, effort: &Effort) -> Result<f64, Complaint> {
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
