//! Estimates each move's chance of winning. The `search` and `expert` players take the best move.
//!
//! The method is determinized Monte Carlo search: sample deals that fit what the seat has seen, and
//! play each move out on them. The *asker* is the seat whose moves are evaluated. In a match,
//! [`Payoffs`] turns the end of a game into the chance of winning the match.

mod endgame;
mod play_out;

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

pub use endgame::*;
pub use play_out::*;
use simstats_core::{
    Candidate, DOUBLING, Dice, End, Evaluation, Incident, Incidents, Key, Knowledge, Method,
    Outcome, PlayOut, PlayOutStats, Pool, RankedOption, Result, SearchBudget, Searcher, Seat, best,
    sort_by,
};

use crate::engine::Domino;
use crate::players::{Memory, Player, Sharp, Strategy};
use crate::rules::*;

/// The default number of play-outs (games simulated to their end), shared among the candidate
/// moves. The search's budget may set a number of deals instead.
const PLAY_OUTS: u64 = 36_000;
/// The searching seat's later choices are searched exhaustively only if at most this many deals are
/// possible.
const MAX_DEALS_SEARCHED: usize = 2_000;
/// The searching seat's later choices are searched exhaustively only if it holds at most this many
/// tiles.
const MAX_TILES_SEARCHED: usize = 6;

/// The quick `search` player searches only once all the hands together hold at most this many
/// tiles. With more, its hundred sampled deals choose worse moves than the `sharp` strategy does.
const MAX_TILES_FOR_FEW_DEALS: usize = 20;
/// How much a quick search trusts the `sharp` strategy. A move that `sharp` rates half as likely as
/// another must have a chance of winning that is higher by this much to be preferred.
const TRUST_IN_SHARP: f64 = 0.03;

/// A Monte Carlo search of one position. Seats are renumbered so that the opener is seat 1.
pub struct Search<'a> {
    observed: &'a Observed,
    /// The player of each seat in the play-outs.
    players: &'a [Player],
    budget: &'a SearchBudget<'a>,
    hidden: HiddenTiles,
    /// The `sharp` strategy's summary of the game so far.
    memory: Memory,
    payoffs: Payoffs,
    method: Method,
    /// Whether any player needs a whole [`View`], so that each play-out must keep its history.
    keeps_history: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        observed: &'a Observed,
        players: &'a [Player],
        budget: &'a SearchBudget,
    ) -> Result<Search<'a>> {
        let view = observed.view();
        let hidden = observed.hidden()?;
        // An exhaustive search needs the rest of the game to have no randomness.
        let is_deterministic = view.left_to_draw() == 0 && players.iter().all(Player::is_sharp);
        let may_search = budget.is_thorough && is_deterministic;
        let deals = may_search.then(|| hidden.sampler.all(MAX_DEALS_SEARCHED)).flatten();
        let method = match deals.map(|deals| deals.len()) {
            Some(1) if view.terms.players == 2 || view.terms.teams => Method::NothingHidden,
            Some(_) if view.hand().len() <= MAX_TILES_SEARCHED => Method::Searched,
            _ => Method::Weighed,
        };
        let keeps_history = !players.iter().all(|it| it.is_sharp() || it.simple().is_some());
        let (memory, payoffs) = (Memory::of(&view), Payoffs::new(&view));
        Ok(Search { observed, players, budget, hidden, memory, payoffs, method, keeps_history })
    }

    /// Estimates the chance of winning after each of the `options`, and ranks them. They must be
    /// legal actions of the observing seat, which must be the one to play.
    pub fn appraise(&self, options: &[Action]) -> Result<Evaluation> {
        let view = self.observed.view();
        let is_own_proof = self.method == Method::NothingHidden && view.terms.players == 2;
        let proven = match self.budget.is_thorough && !is_own_proof {
            true => certain(self.observed, &self.hidden, options),
            false => vec![false; options.len()],
        };
        let attempt = |(&option, is_proven): (&Action, &bool)| Candidate {
            sure_win: is_proven.then(|| self.payoffs.usual_win(view.seat())),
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
        Ok(Evaluation::new(
            trials,
            &known,
            self.method,
            view.scoring().is_some(),
            self.payoffs.gap(),
        ))
    }

    /// The observing seat's chance of winning the game, or in a match the match, whoever is to
    /// play.
    pub fn value(&self) -> Result<f64> {
        Ok(self.try_out(&[self.attempt(None)])?.mean(0))
    }

    fn attempt(&self, action: Option<Action>) -> Candidate<Action> {
        let depth = if self.method == Method::Searched { MAX_TILES_SEARCHED } else { 0 };
        let view = self.observed.view();
        let goes_out = view.hand().len() == 1 && action.and_then(Action::laid).is_some();
        let incidents = Incidents::ALL
            .set(Incident::NextStuck, !goes_out && action != Some(Action::Draw))
            .set(Incident::PartnerStuck, view.partner().is_some())
            .set(Incident::Refused, false);
        Candidate { action, depth, sure_win: None, incidents }
    }

    /// Plays the game to its end after each candidate action in `attempts`, all on the same sampled
    /// deals.
    fn try_out(&self, attempts: &[Candidate<Action>]) -> Result<PlayOutStats> {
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
        let is_early = !self.is_thorough && held > MAX_TILES_FOR_FEW_DEALS;
        if moves.len() == 1 || is_early || !view.is_to_play() {
            return moves[best(&scores)];
        }
        let (observed, pool) = (&Observed::of(view), &Pool::serial());
        let players = &vec![Player::sharp(); view.terms.players];
        let options = Vec::from_iter(moves.iter().map(|&laid| laid.into()));
        let budget = &self.budget(dice, pool);
        let appraisal = Search::new(observed, players, budget).and_then(|it| it.appraise(&options));
        let mut ranked = appraisal.expect("the real deal fits, and sharp never fails").options;
        if !self.is_thorough {
            let liking = |index: usize| f64::from(scores[index]) / f64::from(DOUBLING);
            let merit = |it: &RankedOption| it.value + TRUST_IN_SHARP * liking(it.index);
            sort_by(&mut ranked, |a, b| merit(b).total_cmp(&merit(a)));
        }
        moves[ranked[0].index]
    }
}

/// The number of games that `sharp` plays against itself under the same rules, as a sample from
/// which the rest of a match is simulated.
const SAMPLE_SIZE: usize = 4_000;
/// A cap on the number of simulated matches times the points that win one, so that a longer match
/// takes no longer to estimate.
const RUNS_BY_POINTS: usize = 400_000;
/// The most chances of winning a match that one `MatchModel` caches, about 10 MB, before it clears
/// them.
const MAX_CACHED: usize = 200_000;
/// The most points that a Pernambuco game gives before any multiplier: those of a *cruzada*, a last
/// tile that is a double and fits both ends.
const CRUZADA_PAY: u32 = 4;

/// The worth to a seat of each way of ending the game: in a match, its chance of then winning the
/// match, and otherwise 1 for a win and 0 for a loss.
pub struct Payoffs {
    terms: Terms,
    /// The chance that seat 1's side wins the match, indexed by the side that wins this game and
    /// then by the game's points before any multiplier.
    after_win: [Vec<f64>; 2],
    /// The chance that seat 1's side wins the match, if this game is blocked and tied.
    after_tie: f64,
    /// `after_win` for each winning side, averaged over the points won in the sampled games.
    after_usual_win: [f64; 2],
}

/// A model of matches under one set of rules: a sample of games, and a cache of the chance that
/// seat 1's side wins the match from each standing.
struct MatchModel {
    samples: Vec<SampledGame>,
    chances: HashMap<Standing, f64>,
}

/// The match model for each set of rules. A searching player needs one at every move. A model
/// depends only on the rules, so sharing it changes no result.
static MATCH_MODELS: LazyLock<Mutex<HashMap<Terms, MatchModel>>> = LazyLock::new(Mutex::default);

/// The result of one game of a [`MatchModel`].
#[derive(Clone, Copy)]
struct SampledGame {
    /// The winning seat, counted from the opener, which is 0. `None` for a tie.
    winner: Option<usize>,
    pay: u32,
}

impl Payoffs {
    /// The payoffs for the game of `view`, whose seats must be numbered from the opener.
    pub fn new(view: &View) -> Payoffs {
        let terms = *view.terms;
        let Some(scoring) = terms.scoring else {
            let after_win = Default::default();
            return Payoffs { terms, after_win, after_tie: 0.0, after_usual_win: [1.0, 0.0] };
        };
        let mut models = MATCH_MODELS.lock().unwrap_or_else(PoisonError::into_inner);
        let model = models.entry(terms).or_insert_with(|| MatchModel::new(&terms, scoring));
        let MatchModel { samples, chances } = model;
        if chances.len() > MAX_CACHED {
            chances.clear();
        }
        let mut chance = |winner, pay| {
            let next = view.standing.after(&terms, Seat::FIRST, winner, pay);
            *chances.entry(next).or_insert_with(|| match_chance(&terms, next, samples))
        };
        let most = if scoring == Scoring::Latin { Hand::ALL.pips() } else { CRUZADA_PAY };
        let after_win = [0, 1]
            .map(|side| Vec::from_iter((0..=most).map(|pay| chance(Some(Seat::at(side)), pay))));
        let won = samples.iter().filter(|sample| sample.winner.is_some());
        let pays = Vec::from_iter(won.map(|sample| sample.pay));
        let mean = |chances: &Vec<f64>| {
            pays.iter().map(|&pay| chances[pay as usize]).sum::<f64>() / pays.len() as f64
        };
        let after_usual_win = after_win.each_ref().map(mean);
        Payoffs { terms, after_usual_win, after_win, after_tie: chance(None, 0) }
    }

    /// The outcome of a finished game for `asker`.
    #[inline]
    pub fn outcome(&self, state: &State, last: LastTile, asker: Seat) -> Outcome {
        let verdict = state.settle(&self.terms);
        let end = match verdict.ending {
            Ending::Tied => End::Drawn,
            _ if !verdict.winners.contains(asker) => End::Lost,
            Ending::Shared => End::Shared,
            _ => End::Won,
        };
        let Some(scoring) = self.terms.scoring else { return Outcome::of_game(end) };
        let pay = usual_pay(scoring, verdict, last, state.hands());
        let after_win = |winner: Seat| self.after_win[winner.side()][pay as usize];
        let chance = verdict.winner(Seat::FIRST).map_or(self.after_tie, after_win);
        Outcome { worth: of_side(asker, chance), end }
    }

    /// The outcome for `asker` if its side wins this game, averaged over the points that a win may
    /// give.
    pub fn usual_win(&self, asker: Seat) -> Outcome {
        Outcome { worth: of_side(asker, self.after_usual_win[asker.side()]), end: End::Won }
    }

    /// How much higher the chance of winning the match is after an average win of this game than
    /// after an average loss. It is 1 in a single game.
    pub fn gap(&self) -> f64 {
        self.after_usual_win[0] - self.after_usual_win[1]
    }
}

/// The chance that the side of `seat` wins the match, given the chance that seat 1's side does.
fn of_side(seat: Seat, chance_of_first: f64) -> f64 {
    if seat.side() == 0 { chance_of_first } else { 1.0 - chance_of_first }
}

impl MatchModel {
    fn new(terms: &Terms, scoring: Scoring) -> MatchModel {
        let table = Domino::new(terms.rules(), &[Player::sharp()]).expect("the terms were checked");
        let standing = Standing::new([0, 0], Some(Seat::FIRST));
        let sample = |number| {
            let record = table.play(standing, &mut Dice::new(Key::of_games(0), number));
            let record @ Record { verdict, left, .. } = &record.expect("sharp never fails");
            let pay = usual_pay(scoring, *verdict, record.last_tile(), left);
            SampledGame { winner: verdict.winner(Seat::FIRST).map(Seat::index), pay }
        };
        let samples = (1..=SAMPLE_SIZE as u64).map(sample).collect();
        MatchModel { samples, chances: HashMap::new() }
    }
}

/// Estimates the chance that seat 1's side wins the match from this standing. Each simulated match
/// takes the samples in turn from an offset of its own, so that all standings share common random
/// numbers.
fn match_chance(terms: &Terms, from: Standing, samples: &[SampledGame]) -> f64 {
    let target = terms.target.expect("a match has a target");
    let runs = SAMPLE_SIZE.min(RUNS_BY_POINTS / target as usize);
    let mut wins = 0;
    for run in 0..runs {
        let mut standing = from;
        let mut games = samples.iter().cycle().skip(run * SAMPLE_SIZE / runs);
        while standing.score[0].max(standing.score[1]) < target {
            let SampledGame { winner, pay } = *games.next().expect("a cycle has no end");
            // Either side is as likely to hold the highest double.
            let opener = standing.free_opener.unwrap_or(Seat::at(run % 2));
            let winner = winner.map(|turns| Seat::at(opener.index() ^ turns));
            standing = standing.after(terms, opener, winner, pay);
        }
        wins += usize::from(standing.score[0] >= target);
    }
    wins as f64 / runs as f64
}
