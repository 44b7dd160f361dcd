//! Discounted CFR (Brown and Sandholm, 2019) for a hand with no raises, under one kind of vira, in
//! double precision.
//!
//! After the first trick the simple strategy `thrifty` is dominant, so only first cards are
//! learned. Most hands soon settle on one. So the other seat's counterfactual values are not worked
//! out anew in each iteration, but corrected for the few plays whose probability has changed.

use fearless_simd::Simd;
use simstats_core::{Engine, Seat, Vectorized};
use simstats_truco::players::play_out;
use simstats_truco::rules::{Board, Card, Hand, Hands, House, State};

use crate::{FOLLOWER, LEADER, Matchups, Vira, kept, pair, pairs};

/// The [`result`] of a hand once its first trick is played: by [`first_trick`], then the two cards
/// that the first player keeps, then the second player's. Only the order of the strengths matters,
/// so this holds for every turned-up card.
pub(crate) struct Endings {
    pub pairs: usize,
    pub results: Vec<u8>,
}

/// Plays the last two tricks with the `thrifty` strategy, for every first trick and remaining
/// cards.
pub(super) fn endings(house: House, vira: &Vira) -> Endings {
    let cards: Vec<Card> = vira.cards.iter().map(|alike| alike[0]).collect();
    let board = Board::new(2, house, vira.card, Seat::FIRST);
    let hand = |first, [high, low]: [usize; 2]| Hand::full([first, high, low].map(|it| cards[it]));
    let mut results = Vec::new();
    for (led, answer) in [(0, 1), (0, 0), (1, 0)] {
        for own in pairs(cards.len()) {
            for other in pairs(cards.len()) {
                let mut state = State { board, hands: Hands::default() };
                state.hands[..2].copy_from_slice(&[hand(led, own), hand(answer, other)]);
                state.play(0);
                state.play(0);
                results.push(result(play_out(state)));
            }
        }
    }
    Endings { pairs: pair(cards.len(), 0), results }
}

/// The index of a hand's result for the seat that played first: 0 for a loss, 1 a draw, 2 a win.
pub(super) fn result(winner: Option<usize>) -> u8 {
    winner.map_or(1, |winner| if winner == LEADER { 2 } else { 0 })
}

/// The index of the first trick's result: 0 if the card that was `led` is weaker than the `answer`,
/// 1 if they are equal and 2 if it is stronger.
#[inline(always)]
pub(super) fn first_trick(led: usize, answer: usize) -> usize {
    usize::from(led >= answer) + usize::from(led > answer)
}

/// A seat's choice of first card with one hand of cards: a sequence, in the game's sequence form.
#[derive(Clone, Copy)]
pub(crate) struct Play {
    /// The hand's index in the [`Matchups`].
    pub hand: u16,
    /// The strength of the opponent's card that this play answers, or 0 if this seat plays first.
    pub led: u8,
    pub card: u8,
    /// The index of the two cards that stay in the hand.
    pub pair: u8,
    /// The index of this play in the list of counterfactual values.
    pub slot: u16,
}

impl Play {
    pub fn new(matchups: &Matchups, hand: usize, led: usize, card: usize) -> Play {
        let pair = kept(matchups.hands[hand], card);
        let slot = (led * matchups.strengths + card) * matchups.pairs + pair;
        let [led, card, pair] = [led, card, pair].map(|number| number as u8);
        Play { hand: hand as u16, led, card, pair, slot: slot as u16 }
    }
}

/// A seat's payoffs, relative to that of a conceded hand: by the first trick's result, then the two
/// cards that the other seat keeps, then its own two.
pub(crate) struct Gains {
    seat: usize,
    gains: Vec<f64>,
}

impl Gains {
    /// Tabulates the payoffs of `seat`. `by_result` has its payoff if the first player loses, draws
    /// and wins.
    pub fn new(seat: usize, endings: &Endings, by_result: [f64; 3]) -> Gains {
        let pairs = endings.pairs;
        let [own_stride, other_stride] = if seat == LEADER { [pairs, 1] } else { [1, pairs] };
        let mut gains = Vec::with_capacity(endings.results.len());
        for results in endings.results.chunks(pairs * pairs) {
            for other in 0..pairs {
                let result = |own: usize| results[own * own_stride + other * other_stride];
                gains.extend((0..pairs).map(|own| by_result[usize::from(result(own))]));
            }
        }
        Gains { seat, gains }
    }

    /// The counterfactual value of each of this seat's plays, summed over the deals, when the other
    /// seat makes each of its `plays` with the given probability.
    fn values(&self, matchups: &Matchups, plays: impl Iterator<Item = (Play, f64)>) -> Vec<f64> {
        let leads = if self.seat == LEADER { 1 } else { matchups.strengths };
        let mut values = vec![0.0; leads * matchups.strengths * matchups.pairs];
        for (play, chance) in plays.filter(|&(_, chance)| chance > 0.0) {
            self.add(&mut values, matchups, play, chance);
        }
        values
    }

    /// Updates `values` when the probability of the other seat's `play` rises by `chance`.
    #[inline(always)]
    pub fn add(&self, values: &mut [f64], matchups: &Matchups, play: Play, chance: f64) {
        let Matchups { strengths, pairs, .. } = *matchups;
        let hand = play.hand.into();
        let [card, led] = [play.card, play.led].map(usize::from);
        let weight = chance * matchups.ways[hand];
        let leads = self.seat == LEADER;
        for own_card in if leads { led..led + 1 } else { 0..strengths } {
            let row = if leads { led } else { card * strengths + own_card };
            let trick = if leads { first_trick(led, card) } else { first_trick(card, own_card) };
            let gains = &self.gains[(trick * pairs + usize::from(play.pair)) * pairs..][..pairs];
            let terms = gains.iter().zip(matchups.rivals(hand, own_card));
            for (value, (gain, &ways)) in values[row * pairs..][..pairs].iter_mut().zip(terms) {
                *value += weight * f64::from(ways) * gain;
            }
        }
    }
}

/// The CFR iterations between two computations of the bounds on the chance of winning.
const ITERATIONS_PER_ROUND: usize = 20;
/// The value given to a missing action, where there are fewer than three, so that it is never
/// chosen.
const WORTHLESS: f64 = -1e30;

/// Regret matching over up to three actions.
#[derive(Clone, Copy)]
struct RegretMatcher {
    regrets: [f64; 3],
    /// The current strategy: the probability of each action.
    shares: [f64; 3],
}

/// An information set: a seat's choice of first card, given its hand and any card played before it.
struct InfoSet {
    plays: [Play; 3],
    options: usize,
    matcher: RegretMatcher,
    /// The probability of each play given the seat's cards, including that of not conceding.
    chances: [f64; 3],
    /// The weighted sum of `chances` over the iterations.
    sums: [f64; 3],
}

/// One seat's regrets and average strategy.
pub(crate) struct RegretMinimizer {
    /// The information sets, with those for the same three cards next to each other.
    sets: Vec<InfoSet>,
    /// The number of information sets for each hand of cards: one for the seat that plays first,
    /// and for the other seat one for each card that it may have to answer.
    sets_per_hand: usize,
    /// Each hand's choice between playing and conceding, if this seat may concede.
    decisions: Option<Vec<RegretMatcher>>,
    /// The sum of the iterations' weights in the average strategy.
    weights: f64,
}

impl RegretMatcher {
    /// A matcher with no regrets, which picks each of so many `options` equally often.
    fn even(options: usize) -> RegretMatcher {
        let share = |option| if option < options { 1.0 / options as f64 } else { 0.0 };
        RegretMatcher { regrets: [0.0; 3], shares: std::array::from_fn(share) }
    }

    /// Updates the regrets from the actions' `values`, and returns the value of the strategy before
    /// the update. A positive regret is discounted by the factor `kept`, and a negative one by
    /// half.
    #[inline(always)]
    fn learn(&mut self, values: [f64; 3], kept: f64) -> f64 {
        let [first, second, third] = self.shares;
        let expected = first * values[0] + second * values[1] + third * values[2];
        let mut positive = [0.0; 3];
        for option in 0..3 {
            let regret = self.regrets[option] + (values[option] - expected);
            positive[option] = if regret > 0.0 { regret } else { 0.0 };
            self.regrets[option] = 0.5 * regret + (kept - 0.5) * positive[option];
        }
        let all = positive[0] + positive[1] + positive[2];
        if all > 0.0 {
            self.shares = [positive[0] / all, positive[1] / all, positive[2] / all];
        }
        expected
    }
}

impl RegretMinimizer {
    pub fn new(matchups: &Matchups, seat: usize, may_concede: bool) -> RegretMinimizer {
        let sets_per_hand = if seat == LEADER { 1 } else { matchups.strengths };
        let mut sets = Vec::new();
        for (hand, strengths) in matchups.hands.iter().enumerate() {
            for led in 0..sets_per_hand {
                // Among cards that give the trick the same result, the weakest dominates.
                let mut cards: Vec<usize> = strengths.iter().rev().copied().collect();
                cards.dedup_by_key(|it| if seat == LEADER { *it } else { first_trick(led, *it) });
                let play = |nth: usize| Play::new(matchups, hand, led, cards[nth % cards.len()]);
                let (options, matcher) = (cards.len(), RegretMatcher::even(cards.len()));
                let (plays, chances) = (std::array::from_fn(play), matcher.shares);
                sets.push(InfoSet { plays, options, matcher, chances, sums: [0.0; 3] });
            }
        }
        let decisions = may_concede.then(|| vec![RegretMatcher::even(1); matchups.hands.len()]);
        RegretMinimizer { sets, sets_per_hand, decisions, weights: 0.0 }
    }

    /// Learns from the counterfactual `values` of the plays, and adds each change in a play's
    /// probability to `moves`.
    #[inline(always)]
    pub fn update(&mut self, iteration: f64, values: &[f64], moves: &mut Vec<(Play, f64)>) {
        let (growth, weight) = (iteration * iteration.sqrt(), iteration * iteration * iteration);
        let kept = growth / (growth + 1.0);
        for (hand, sets) in self.sets.chunks_mut(self.sets_per_hand).enumerate() {
            let mut played = 0.0;
            for set in sets.iter_mut() {
                let [first, second, third] = set.plays.map(|play| values[usize::from(play.slot)]);
                played += match set.options {
                    1 => first,
                    2 => set.matcher.learn([first, second, WORTHLESS], kept),
                    _ => set.matcher.learn([first, second, third], kept),
                };
            }
            let mut plays = 1.0;
            if let Some(decisions) = &mut self.decisions {
                decisions[hand].learn([played, 0.0, WORTHLESS], kept);
                plays = decisions[hand].shares[0];
            }
            for set in sets {
                for option in 0..3 {
                    let chance = plays * set.matcher.shares[option];
                    if chance != set.chances[option] {
                        moves.push((set.plays[option], chance - set.chances[option]));
                        set.chances[option] = chance;
                    }
                    set.sums[option] += weight * chance;
                }
            }
        }
        self.weights += weight;
    }

    /// The probability of each play in the current strategy.
    pub fn latest(&self) -> impl Iterator<Item = (Play, f64)> {
        self.sets.iter().flat_map(|set| set.plays.into_iter().zip(set.chances))
    }

    /// The probability of each play in the average strategy, which is what approaches the
    /// equilibrium.
    pub fn average(&self) -> impl Iterator<Item = (Play, f64)> {
        let sums = self.sets.iter().flat_map(|set| set.plays.into_iter().zip(set.sums));
        sums.map(|(play, sum)| (play, sum / self.weights))
    }
}

/// A strategy profile: both seats' strategies at one score, for one class of turned-up cards.
pub(crate) struct Profile<'a> {
    pub matchups: &'a Matchups,
    pub seats: [RegretMinimizer; 2],
    pub iterations: usize,
}

impl<'a> Profile<'a> {
    /// Uniformly random strategies for both seats. `decider` is the seat that may concede, if any.
    pub fn new(matchups: &'a Matchups, decider: Option<usize>) -> Profile<'a> {
        let minimizer = |seat| RegretMinimizer::new(matchups, seat, decider == Some(seat));
        Profile { matchups, seats: [LEADER, FOLLOWER].map(minimizer), iterations: 0 }
    }

    /// Runs a fixed number of CFR iterations, updating the two seats in turn.
    pub fn improve(&mut self, gains: &[Gains; 2]) {
        // Wider SIMD vectors do the same sums in the same order, so the results are identical.
        Engine::default().run(Round(self, gains)).unwrap_or_else(|| self.iterate(gains));
    }

    /// The mean payoff of `seat`, relative to a conceded hand, when it makes its best response to
    /// the other's average strategy.
    pub fn best_response(&self, seat: usize, gains: &Gains) -> f64 {
        let values = self.values(seat, gains);
        let may_concede = self.seats[seat].decisions.is_some();
        let played = (0..self.matchups.hands.len()).map(|hand| self.best_play(seat, hand, &values));
        let best = played.map(|gain| if may_concede { gain.max(0.0) } else { gain });
        best.sum::<f64>() / self.matchups.deals
    }

    /// The counterfactual values of the plays of `seat`, against the other's average strategy.
    pub fn values(&self, seat: usize, gains: &Gains) -> Vec<f64> {
        gains.values(self.matchups, self.seats[1 - seat].average())
    }

    /// The total of `values` that `seat` gets with the cards at index `hand`, if it picks its best
    /// first card in each information set.
    pub fn best_play(&self, seat: usize, hand: usize, values: &[f64]) -> f64 {
        let best = |led| {
            let value = |card| values[usize::from(Play::new(self.matchups, hand, led, card).slot)];
            self.matchups.hands[hand].map(value).into_iter().fold(f64::MIN, f64::max)
        };
        (0..self.seats[seat].sets_per_hand).map(best).sum()
    }

    /// The probability that each hand of `seat` is played and not conceded, with this first `card`
    /// or with any.
    pub fn plays(&self, seat: usize, card: Option<usize>) -> Vec<f64> {
        let mut plays = vec![0.0; self.matchups.hands.len()];
        for (play, chance) in self.seats[seat].average() {
            if play.led == 0 && card.is_none_or(|card| card == usize::from(play.card)) {
                plays[usize::from(play.hand)] += chance;
            }
        }
        plays
    }

    #[inline(always)]
    fn iterate(&mut self, gains: &[Gains; 2]) {
        let matchups = self.matchups;
        let [mut own, mut other] = [LEADER, FOLLOWER]
            .map(|seat| gains[seat].values(matchups, self.seats[1 - seat].latest()));
        let mut moves = Vec::new();
        for _ in 0..ITERATIONS_PER_ROUND {
            self.iterations += 1;
            for seat in [LEADER, FOLLOWER] {
                self.seats[seat].update(self.iterations as f64, &own, &mut moves);
                for (play, change) in moves.drain(..) {
                    gains[1 - seat].add(&mut other, matchups, play, change);
                }
                std::mem::swap(&mut own, &mut other);
            }
        }
    }
}

/// One call's worth of CFR iterations, wrapped so that an [`Engine`] can run it with SIMD.
struct Round<'a, 'b>(&'a mut Profile<'b>, &'a [Gains; 2]);

impl Vectorized for Round<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, _: S) {
        self.0.iterate(self.1);
    }
}
