//! The library's advice on one move, for apps.

use std::fmt;

use simstats_core::{Evaluation, Incident, ObservedGame, Pool, Result, SearchBudget, require};
use simstats_domino::rules as domino;
use simstats_truco::rules as truco;

use crate::advice::Analyst;
use crate::advice::domino::DominoAnalyst;
use crate::advice::truco::TrucoAnalyst;

/// Ranks a player's legal actions as `simstats advise` does, on the calling thread. docs/advice.md
/// has the method.
///
/// An adviser keeps the last truco hand that it solved, which can take 400 MB. Use one adviser for
/// a whole match.
///
/// ```
/// use simstats::Adviser;
/// use simstats::domino::{self, Rules};
///
/// let mut state = domino::start(&Rules::new(4, 7).teams(), 42, 1)?;
/// let mut adviser = Adviser::new(1).deals(500);
/// while let Some(view) = state.view() {
///     let best = adviser.domino(&view)?[0];
///     println!("{}: {:.0}%", best.action, 100.0 * best.win);
///     state.play(best.action)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Adviser {
    seed: u64,
    deals: Option<u64>,
    is_quick: bool,
    /// The last search at truco, kept to reuse its solved hand.
    last_hand: Option<TrucoAnalyst>,
}

/// A legal action, with the player's chances of winning after it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Advised<A> {
    /// The action, such as laying a tile or playing a card.
    pub action: A,
    /// The chance of winning this game or hand after the action.
    pub win: f64,
    /// The chance of winning the match, if there is one. The actions are then ranked by it.
    pub match_win: Option<f64>,
    /// How often perfect play, or else the `sharp` strategy, takes the action, from 0 to 1.
    pub frequency: f64,
    /// Whether the action, with right play after it, wins the game or hand on every possible deal.
    pub certain: bool,
    /// Whether the action is the best, or too close to the best to tell them apart.
    pub recommended: bool,
    /// At domino, the chance that the game then ends blocked.
    pub blocked: Option<f64>,
    /// At domino, the chance that the next seat then has no tile that fits. It is `None` for a draw
    /// and for the player's last tile.
    pub next_passes: Option<f64>,
    /// For a raise, the chance that the other side refuses it.
    pub refused: Option<f64>,
}

impl Adviser {
    /// Makes an adviser. The same `seed` gives the same advice.
    pub fn new(seed: u64) -> Adviser {
        Adviser { seed, deals: None, is_quick: false, last_hand: None }
    }

    /// Sets the number of sampled deals that each action is tried on, at least 1. The default is
    /// about 10,000.
    pub fn deals(self, deals: u64) -> Adviser {
        Adviser { deals: Some(deals.max(1)), ..self }
    }

    /// In two-player truco, assumes that the opponent plays the `sharp` strategy and not perfectly,
    /// which saves the seconds that solving the hand takes.
    pub fn quick(self) -> Adviser {
        Adviser { is_quick: true, ..self }
    }

    /// The legal actions of the seat whose turn it is, the best first.
    pub fn domino(&mut self, view: &domino::View) -> Result<Vec<Advised<domino::Action>>> {
        require!(view.is_to_play(), "it is not the turn of seat {seat}", seat = view.seat());
        let (seen, pool) = (&domino::Observed::of(view), &Pool::serial());
        let analyst = DominoAnalyst::new(seen, &[], None, pool)?;
        let appraisal = analyst.appraise(seen, &SearchBudget::new(self.seed, self.deals, pool))?;
        Ok(advised(&seen.actions(), &appraisal))
    }

    /// The legal actions of the seat that must act, raises among them, the best first.
    pub fn truco(&mut self, view: &truco::View) -> Result<Vec<Advised<truco::Action>>> {
        require!(view.is_to_play(), "it is not the turn of seat {seat}", seat = view.seat());
        if view.is_blind() {
            return Err(truco::blind_hand());
        }
        let (seen, pool) = (&truco::Observed::of(view), &Pool::serial());
        let players = Vec::from_iter(self.is_quick.then(simstats_truco::players::Player::sharp));
        let analyst = TrucoAnalyst::new(seen, &players, self.last_hand.take(), pool)?;
        let budget = SearchBudget::new(self.seed, self.deals, pool);
        Ok(advised(&seen.actions(), &self.last_hand.insert(analyst).appraise(seen, &budget)?))
    }
}

/// The `actions` in the order of their `appraisal`, each with its figures.
fn advised<A: Copy>(actions: &[A], appraisal: &Evaluation) -> Vec<Advised<A>> {
    let options = appraisal.options.iter().map(|option| Advised {
        action: actions[option.index],
        win: option.win,
        match_win: appraisal.is_match.then_some(option.value),
        frequency: option.known.frequency,
        certain: option.known.certain,
        recommended: option.is_as_good,
        blocked: option.incidents.chance(Incident::Blocked),
        next_passes: option.incidents.chance(Incident::NextStuck),
        refused: option.incidents.chance(Incident::Refused),
    });
    options.collect()
}

impl fmt::Debug for Adviser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adviser").field("seed", &self.seed).finish_non_exhaustive()
    }
}
