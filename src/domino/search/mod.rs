//! What each move of a position is worth, and the players who take the best.

use crate::domino::players::sharp::{Memory, Sharp};
use crate::domino::rules::{Action, HiddenTiles, Move, Observed, View};
use crate::domino::search::endgame::certain;
use crate::domino::search::stakes::Stakes;
use crate::domino::{Player, Strategy};
use crate::network::{DOUBLING, best};
use crate::runner::pool::Pool;
use crate::search::play_out::Trials;
use crate::search::{
    Appraisal, Attempt, Foresight, Knowledge, Method, PlayOut, RankedOption, SearchBudget, Searcher,
};
use crate::{Dice, Error};

pub(crate) mod endgame;
pub(crate) mod play_out;
pub(crate) mod stakes;

/// The play-outs of all the options together, unless the deals are given.
const PLAY_OUTS: u64 = 36_000;
/// A game is searched to its end with so many possible deals, and so many tiles in the asker's hand.
const MOST_DEALS_SEARCHED: usize = 2_000;
const MOST_TILES_SEARCHED: usize = 6;

/// With more tiles than this in the hands, a hundred deals choose worse than `sharp` does.
const MOST_TILES_FOR_FEW_DEALS: usize = 20;
/// From few deals, a move must gain this much value for each halving of `sharp`'s odds for it.
const TRUST_IN_SHARP: f64 = 0.03;

/// One position, ready to be played out. Its seats are numbered from the opener.
pub(crate) struct Search<'a> {
    observed: &'a Observed,
    /// Who plays on at each seat.
    players: &'a [Player],
    budget: &'a SearchBudget<'a>,
    hidden: HiddenTiles,
    /// `sharp`'s, of the game so far.
    memory: Memory,
    stakes: Stakes,
    method: Method,
    /// Whether a player needs a whole [`View`], and so each play-out its history.
    keeps_history: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        observed: &'a Observed,
        players: &'a [Player],
        budget: &'a SearchBudget,
    ) -> Result<Search<'a>, Error> {
        let view = observed.view();
        let hidden = observed.hidden()?;
        // A search to the end needs a game with no luck left in it.
        let may_search =
            budget.is_thorough && view.left_to_draw() == 0 && players.iter().all(Player::is_sharp);
        let deals = may_search.then(|| hidden.sampler.all(MOST_DEALS_SEARCHED)).flatten();
        let method = match deals.map(|deals| deals.len()) {
            Some(1) if view.terms.players == 2 || view.terms.teams => Method::NothingHidden,
            Some(_) if view.hand().len() <= MOST_TILES_SEARCHED => Method::Searched,
            _ => Method::Weighed,
        };
        let keeps_history = !players.iter().all(|it| it.is_sharp() || it.simple().is_some());
        let (memory, stakes) = (Memory::of(&view), Stakes::new(&view));
        Ok(Search { observed, players, budget, hidden, memory, stakes, method, keeps_history })
    }

    /// The seat must be the one to play, and the `options` some of its actions.
    pub fn appraise(&self, options: &[Action]) -> Result<Appraisal, Error> {
        let view = self.observed.view();
        let is_own_proof = self.method == Method::NothingHidden && view.terms.players == 2;
        let proven = match self.budget.is_thorough && !is_own_proof {
            true => certain(self.observed, &self.hidden, options),
            false => vec![false; options.len()],
        };
        let attempt = |(&option, is_proven): (&Action, &bool)| Attempt {
            sure_win: is_proven.then(|| self.stakes.usual_win(view.seat())),
            ..self.attempt(Some(option))
        };
        let trials = self.try_out(&Vec::from_iter(options.iter().zip(&proven).map(attempt)))?;
        let moves = Vec::from_iter(options.iter().filter_map(|option| option.laid()));
        let favourite = if moves.len() > 1 { best(&Sharp::scores(&view, &moves)) } else { 0 };
        let known = Vec::from_iter((0..options.len()).map(|index| Knowledge {
            certain: proven[index] || (is_own_proof && trials.always_wins(index)),
            frequency: u8::from(index == favourite).into(),
            ..Knowledge::default()
        }));
        Ok(Appraisal::new(trials, &known, self.method, view.scoring().is_some(), 0.0))
    }

    /// The seat's value as the game stands, whoever is to play.
    pub fn value(&self) -> Result<f64, Error> {
        Ok(self.try_out(&[self.attempt(None)])?.mean(0))
    }

    fn attempt(&self, action: Option<Action>) -> Attempt<Action> {
        let choices = if self.method == Method::Searched { MOST_TILES_SEARCHED } else { 0 };
        Attempt { action, foresight: Foresight { choices, fewest_deals: 0 }, sure_win: None }
    }

    fn try_out(&self, attempts: &[Attempt<Action>]) -> Result<Trials, Error> {
        let usual = PLAY_OUTS / 1000 / attempts.len().max(3) as u64 * 1000;
        let deals = self.budget.deals(usual, !self.players.iter().any(Player::thinks));
        self.trials(attempts, deals, self.budget)
    }
}

impl Strategy for Searcher {
    fn name(&self) -> &str {
        self.name
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        let scores = Sharp::scores(view, moves);
        let held: usize = view.seats().map(|seat| view.tiles_held(seat)).sum();
        let is_early = !self.is_thorough && held > MOST_TILES_FOR_FEW_DEALS;
        if moves.len() == 1 || is_early || !view.is_to_play() {
            return moves[best(&scores)];
        }
        let (observed, pool) = (&Observed::of(view), &Pool::serial());
        let players = &vec![Player::sharp(); view.terms.players];
        let options = Vec::from_iter(moves.iter().map(|&laid| laid.into()));
        let budget = &self.budget(dice, pool);
        let appraisal =
            Search::new(observed, players, budget).and_then(|search| search.appraise(&options));
        let mut ranked = appraisal.expect("the real deal fits, and sharp never fails").options;
        if !self.is_thorough {
            let liking = |index: usize| f64::from(scores[index]) / f64::from(DOUBLING);
            let merit = |it: &RankedOption| it.value + TRUST_IN_SHARP * liking(it.index);
            ranked.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        }
        moves[ranked[0].index]
    }
}
