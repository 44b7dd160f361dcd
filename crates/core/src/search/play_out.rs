//! Plays each legal move (option) to the end of the game on sampled deals, and keeps statistics of
//! the outcomes.
//!
//! Every move is played on the same deals with the same dice (common random numbers), so moves are
//! compared deal by deal. The next choices of the asker, the player whose moves are valued, can be
//! searched too. One choice is made for each information set, which avoids strategy fusion.

use std::collections::BTreeMap;

use crate::*;

/// The most deals that are held in memory at once.
const DEALS_PER_ROUND: u64 = 50_000;
/// The number of deals that a thread takes at a time.
const CHUNK: usize = 256;

/// A legal move to evaluate by play-outs, and how to play them.
pub struct Candidate<A> {
    /// The action to take first, or `None` to value the position as it stands.
    pub action: Option<A>,
    /// The number of the player's later decisions at which every legal move is tried. Beyond them,
    /// its usual strategy chooses.
    pub depth: usize,
    /// If the move is proven to win, the outcome that replaces any play-out that the player's
    /// strategy fails to win.
    pub sure_win: Option<Outcome>,
    /// The incidents that apply to the move.
    pub incidents: Incidents,
}

/// A position that can be searched: its hidden pieces can be sampled, and it can then be played to
/// the end.
pub trait PlayOut: Sync + Sized {
    /// One assignment of the hidden pieces.
    type Deal: Sync;
    /// The state of the game on one sampled deal.
    type World: Clone + Send + Sync;
    type Action: Copy + Send + Sync;

    /// The fewest sampled deals that an information set (deals that the player cannot tell apart)
    /// needs to be searched. With fewer, the move that scores best would only be the luckiest.
    const FEWEST_DEALS: u64 = 0;

    /// Samples deals that fit what the player has seen. Their counts add up to `wanted`.
    fn deals(&self, wanted: u64, dice: &mut Dice) -> Vec<Sampled<Self::Deal>>;

    /// Each seat's pieces in a deal.
    fn pieces(deal: &Self::Deal) -> [Pieces; MAX_PLAYERS];

    /// For each unseen piece, the chance that each seat holds it: estimated from `counts`, or exact
    /// if no move has revealed anything.
    fn holders(&self, counts: &HolderCounts) -> HolderChances;

    fn world(&self, deal: &Self::Deal, dice: Dice) -> Self::World;

    fn take(&self, world: &mut Self::World, action: Self::Action);

    /// Plays on until the searching player has a choice, and returns the key of its information set
    /// and its legal moves. The key is a nonzero number that two states share only if that player
    /// cannot tell them apart. If the game ends first, there are no moves and the key is ignored.
    fn next_choice(&self, world: &mut Self::World) -> Result<(u128, Vec<Self::Action>)>;

    /// Plays the game on one sampled deal to its end.
    fn finish(&self, world: &mut Self::World) -> Result<PlayedOut>;

    /// Samples `deals` deals, and plays out each candidate move in `attempts` on all of them.
    fn trials(
        &self,
        attempts: &[Candidate<Self::Action>],
        deals: u64,
        budget: &SearchBudget,
    ) -> Result<PlayOutStats> {
        let SearchBudget { seed, pool, .. } = *budget;
        let key = Key::of_games(seed);
        let kept = |incidents| if budget.counts_incidents { incidents } else { Incidents::NONE };
        let counted = Vec::from_iter(attempts.iter().map(|attempt| kept(attempt.incidents)));
        let mut trials = PlayOutStats::new(&counted);
        let mut holders = HolderCounts::new();
        let search = InfoSetSearch { play_out: self, pool };
        pool.watch.expect_steps(deals.div_ceil(DEALS_PER_ROUND) * attempts.len() as u64);
        while trials.deals < deals {
            let first = trials.deals + 1;
            let wanted = DEALS_PER_ROUND.min(deals - trials.deals);
            let sampled = self.deals(wanted, &mut Dice::new(key, first).for_guess());
            let counts = Vec::from_iter(sampled.iter().map(|sampled| sampled.count));
            let mut outcomes = Vec::new();
            for attempt in attempts {
                let start = |index: usize| {
                    let dice = Dice::new(key, first + index as u64);
                    let mut world = self.world(&sampled[index].deal, dice);
                    attempt.action.into_iter().for_each(|action| self.take(&mut world, action));
                    world
                };
                let work = || search.outcomes(&start, &counts, attempt.depth);
                let mut own = pool.install(work)?;
                if let Some(win) = attempt.sure_win {
                    let unwon = own.iter_mut().filter(|own| own.outcome.end != End::Won);
                    unwon.for_each(|own| own.outcome = win);
                }
                outcomes.push(own);
                pool.watch.advance(1);
            }
            trials.count(&outcomes, &sampled);
            let incidents = trials.incidents.iter_mut().filter(|_| budget.counts_incidents);
            incidents.zip(&outcomes).for_each(|(stats, own)| stats.count(own, &outcomes, &counts));
            for sampled in sampled.iter().filter(|_| budget.is_thorough) {
                holders.add(Self::pieces(&sampled.deal), sampled.count);
            }
        }
        trials.holders = if budget.is_thorough { self.holders(&holders) } else { Vec::new() };
        Ok(trials)
    }
}

/// A function that builds the starting game state for the sampled deal at an index.
type Start<'a, W> = &'a (dyn Fn(usize) -> W + Sync);
/// The outcome on each sampled deal, or the error that stopped the play-outs.
type Outcomes = Result<Vec<PlayedOut>>;

/// Searches a player's later choices. It picks one move for all the sampled deals that the player
/// cannot tell apart (an information set), so no choice depends on hidden pieces.
struct InfoSetSearch<'a, P> {
    play_out: &'a P,
    pool: &'a Pool,
}

impl<P: PlayOut> InfoSetSearch<'_, P> {
    /// The outcome on each sampled deal. Deal `i` starts from the state `start(i)`, and has the
    /// weight `copies[i]`.
    fn outcomes(&self, start: Start<P::World>, copies: &[u64], depth: usize) -> Outcomes {
        if depth == 0 {
            return self.map(copies.len(), |index| self.play_out.finish(&mut start(index)));
        }
        let reached = self.map(copies.len(), |index| {
            let mut world = start(index);
            let (seen, options) = self.play_out.next_choice(&mut world)?;
            Ok((world, options, seen))
        })?;
        let mut alike = BTreeMap::<u128, Vec<usize>>::new();
        for (index, (_, options, seen)) in reached.iter().enumerate() {
            alike.entry(if options.is_empty() { 0 } else { *seen }).or_default().push(index);
        }
        let (outcome, incidents) = (Outcome::of_game(End::Lost), Incidents::NONE);
        let mut all = vec![PlayedOut { outcome, incidents, pips: [0; 2] }; copies.len()];
        for indices in alike.values() {
            let worlds = Vec::from_iter(indices.iter().map(|&index| &reached[index].0));
            let copies = Vec::from_iter(indices.iter().map(|&index| copies[index]));
            let outcomes = self.maximise(&worlds, &copies, &reached[indices[0]].1, depth)?;
            indices.iter().zip(outcomes).for_each(|(&index, outcome)| all[index] = outcome);
        }
        Ok(all)
    }

    /// Tries each move in `options` on all the `worlds`, states that the player cannot tell apart.
    /// Returns the outcomes of the move with the best weighted total.
    fn maximise(
        &self,
        worlds: &[&P::World],
        copies: &[u64],
        options: &[P::Action],
        depth: usize,
    ) -> Outcomes {
        if options.is_empty() || copies.iter().sum::<u64>() < P::FEWEST_DEALS {
            return self.outcomes(&|index| worlds[index].clone(), copies, 0);
        }
        let mut best = (f64::MIN, Vec::new());
        for &option in options {
            let start = |index: usize| {
                let mut world = worlds[index].clone();
                self.play_out.take(&mut world, option);
                world
            };
            let outcomes = self.outcomes(&start, copies, depth - 1)?;
            let counted = outcomes.iter().zip(copies);
            let worth = counted.map(|(own, &count)| own.outcome.worth * count as f64).sum();
            if worth > best.0 {
                best = (worth, outcomes);
            }
        }
        Ok(best.1)
    }

    /// Maps `work` over `0..len` on the pool. An error stops the other threads.
    fn map<T: Send>(&self, len: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
        let task = |&mut first: &mut usize| {
            let mut results = Vec::with_capacity(CHUNK);
            for index in first..len.min(first + CHUNK) {
                self.pool.ensure_running()?;
                results.push(unless_failed(work(index)).inspect_err(|it| self.pool.fail(it))?);
            }
            Ok(results)
        };
        if len <= CHUNK {
            return task(&mut 0);
        }
        let mut all = Vec::with_capacity(len);
        for results in self.pool.map(&mut Vec::from_iter((0..len).step_by(CHUNK)), task) {
            all.extend(results?);
        }
        Ok(all)
    }
}

/// The result of a game for the player whose moves are being valued, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Lost,
    Drawn,
    /// A win that is shared with an opponent.
    Shared,
    Won,
}

/// The result of one play-out.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Outcome {
    /// The chance of then winning the match or, outside a match, 1 for a win and 0 otherwise.
    pub worth: f64,
    pub end: End,
}

impl Outcome {
    /// The outcome of a single game, where a shared win counts as a win.
    pub fn of_game(end: End) -> Outcome {
        Outcome { worth: u8::from(end >= End::Shared).into(), end }
    }
}

/// The running sums of the play-outs. The vectors have an entry for each candidate move.
#[derive(Clone, Default)]
pub struct PlayOutStats {
    pub deals: u64,
    pub holders: HolderChances,
    /// The sum of [`Sampled::squared`], which gives the effective sample size.
    squared_copies: u64,
    pub wins: Vec<u64>,
    pub incidents: Vec<IncidentStats>,
    worst: Vec<End>,
    worth: Vec<f64>,
    /// For each pair of moves, the sum over the deals of the squared difference in their `worth`.
    squares: Vec<Vec<f64>>,
}

impl PlayOutStats {
    /// Empty sums for some moves. `counted` has the incidents to count for each.
    fn new(counted: &[Incidents]) -> PlayOutStats {
        let options = counted.len();
        PlayOutStats {
            incidents: counted.iter().map(|&own| IncidentStats::new(own, options)).collect(),
            wins: vec![0; options],
            worst: vec![End::Won; options],
            worth: vec![0.0; options],
            squares: vec![vec![0.0; options]; options],
            ..PlayOutStats::default()
        }
    }

    /// Adds a batch of sampled deals. `outcomes[move][deal]` was played on `deals[deal]`.
    fn count<D>(&mut self, outcomes: &[Vec<PlayedOut>], deals: &[Sampled<D>]) {
        self.deals += deals.iter().map(|deal| deal.count).sum::<u64>();
        self.squared_copies += deals.iter().map(|deal| deal.squared).sum::<u64>();
        for (option, own) in outcomes.iter().enumerate() {
            for (PlayedOut { outcome, .. }, deal) in own.iter().zip(deals) {
                self.wins[option] += deal.count * u64::from(outcome.end >= End::Shared);
                self.worst[option] = self.worst[option].min(outcome.end);
                self.worth[option] += deal.count as f64 * outcome.worth;
            }
            for (earlier, others) in outcomes[..option].iter().enumerate() {
                let mut squares = 0.0;
                for ((one, other), deal) in own.iter().zip(others).zip(deals) {
                    let difference = one.outcome.worth - other.outcome.worth;
                    squares += deal.squared as f64 * difference * difference;
                }
                self.squares[option][earlier] += squares;
                self.squares[earlier][option] += squares;
            }
        }
    }

    pub fn always_wins(&self, option: usize) -> bool {
        self.worst[option] == End::Won
    }

    pub fn mean(&self, option: usize) -> f64 {
        self.worth[option] / self.deals as f64
    }

    /// The 95% confidence interval of the win rate of the move at index `option`. It uses Kish's
    /// effective sample size, since copies of a deal add no information.
    pub fn interval(&self, option: usize) -> Option<(f64, f64)> {
        let share = self.deals as f64 / self.squared_copies as f64;
        let scaled = |count: u64| (count as f64 * share).round() as u64;
        let wins = self.wins[option];
        let (low, high) = Confidence::default().rate(scaled(wins), scaled(self.deals))?;
        let rate = wins as f64 / self.deals as f64;
        Some((low.min(rate), high.max(rate)))
    }

    /// Whether a paired test fails to show that the move `option` is worse than the move `best`.
    /// For outcomes of 0 and 1 this is McNemar's test, which needs no estimate of the variance.
    pub fn rivals(&self, option: usize, best: usize) -> bool {
        let margin = Confidence::default().z * self.squares[best][option].sqrt();
        self.worth[best] - self.worth[option] <= margin
    }
}
