//! Monte Carlo search: estimates each action's chance of winning. The searching strategies take the
//! best action.
//!
//! A [`Search`] samples deals that fit what a seat has seen, weights each by the likelihood of the
//! other seats' cards and bets, and plays every action out on them. [`Payoffs`] turns the result of
//! a hand into a chance of winning the match.

mod proof;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use proof::*;
use rustc_hash::FxHashMap;
use simstats_core::{
    Candidate, Dice, End, Error, Evaluation, HolderChances, HolderCounts, Incident, Incidents,
    Knowledge, MAX_PLAYERS, Method, ObservedGame, Outcome, Pieces, PlayOut, PlayedOut, Pool,
    Result, Sampled, Score, SearchBudget, Searcher, Seat, Seats, resampled, weighed,
};

use crate::engine::SteppedHand;
use crate::players::*;
use crate::rules::*;

/// The number of deals that a search samples, unless its budget sets another.
const USUAL_DEALS: u64 = 10_000;
/// The probability that a player is assumed to act at random, so that no legal history has a
/// likelihood of 0. Raises are rare, and as much noise would drown what they tell, so they have a
/// hundredth of it, and [`FEWEST_RAISES`].
const NOISE: f64 = 0.02;
/// A person is taken to raise at least this often at any point. Where `sharp` raises less, the rest
/// are whims, since a call that it hardly makes says little about a person. Each manilha makes a
/// whim twice as likely, as it does `sharp`'s calls in results/truco-signals.csv.
const FEWEST_RAISES: f64 = 0.03;
/// The most deals from which to estimate how often `sharp` would have raised.
const PILOT_DEALS: u64 = 1_000;

/// A Monte Carlo search of one position. Seats are renumbered so that seat 1 played first.
pub struct Search<'a> {
    pub observed: &'a Observed,
    /// The player of each seat in the play-outs.
    pub players: &'a [Player],
    pub hidden: HiddenCards,
    pub stakes: Payoffs,
    /// The action probabilities that are assumed for the seats whose player is `sharp`.
    pub policy: &'a Policy<'a>,
    /// Every possible deal with its weight, if they are known.
    pub listed: Option<&'a [(Hands, f64)]>,
}

impl<'a> Search<'a> {
    pub fn new(observed: &'a Observed, players: &'a [Player], stakes: Payoffs) -> Result<Self> {
        let hidden = observed.hidden().map_err(|cause| Error::about("moves", cause))?;
        Ok(Search { observed, players, hidden, stakes, policy: &Sharp::mix, listed: None })
    }

    /// Estimates the chance of winning after each action of the observer, who must be the seat to
    /// act, and ranks the actions. `solved` has the solver's exact chance for each action, or is
    /// empty.
    pub fn appraise(&self, solved: &[f64], budget: &SearchBudget) -> Result<Evaluation> {
        let view = &self.observed.view();
        let mix = (self.policy)(view);
        let worth = self.stakes.won(view.seat().side(), view.betting.offered);
        let (mut known, mut attempts) = (Vec::new(), Vec::new());
        for (index, option) in self.observed.actions().into_iter().enumerate() {
            let certain = budget.is_thorough && is_certain(self.observed, &self.hidden, option);
            known.push(Knowledge {
                certain,
                gives_up: matches!(option, Action::Refuse | Action::Concede),
                is_raise: option == Action::Raise,
                is_futile: Sharp::is_futile(view, option),
                frequency: frequency(&mix, view, option) / equals(view, option),
                solved: solved.get(index).copied(),
            });
            // A bet is valued by the best choice that the same seat can make next, so that one
            // choice is searched too.
            let depth = if option.is_card() { 0 } else { 1 };
            let sure_win = certain.then_some(Outcome { worth, end: End::Won });
            let incidents = Incidents::NONE
                .set(Incident::Refused, option == Action::Raise)
                .set(Incident::TrickFinished, option.is_card())
                .set(Incident::TrickTaken, option.is_card());
            attempts.push(Candidate { action: Some(option), depth, sure_win, incidents });
        }
        let method = if solved.is_empty() { Method::Weighed } else { Method::Perfect };
        let is_match = view.betting.kind != HandKind::Single;
        let at_stake = self.stakes.gap(view.stake());
        let trials = self.trials(&attempts, self.deal_count(budget), budget)?;
        Ok(Evaluation::new(trials, &known, method, is_match, at_stake))
    }

    /// The observer's chance of winning the match, or a single hand, whoever is to act. A drawn
    /// single hand counts as half a win.
    pub fn value(&self, budget: &SearchBudget) -> Result<f64> {
        let attempt =
            Candidate { action: None, depth: 0, sure_win: None, incidents: Incidents::NONE };
        Ok(self.trials(&[attempt], self.deal_count(budget), budget)?.mean(0))
    }

    /// How many sampled deals each action is played out on.
    fn deal_count(&self, budget: &SearchBudget) -> u64 {
        budget.deals(USUAL_DEALS, !self.players.iter().any(Player::thinks))
    }

    /// The other seats whose actions are evidence of their cards: those that `sharp` plays, and
    /// that have acted.
    fn informative_seats(&self) -> Seats {
        let view = self.observed.view();
        let decider = view.betting.decider.filter(|_| !self.observed.history().is_empty());
        let played = view.turns().iter().map(|turn| turn.seat);
        let acted = played.chain(view.bets().iter().map(|bet| bet.seat)).chain(decider);
        acted.filter(|&seat| seat != view.seat() && self.players[seat.index()].is_sharp()).collect()
    }

    /// For each action of `seat`, the chance that it is taken on a whim, with no manilha. See
    /// [`FEWEST_RAISES`].
    fn whims(&self, seat: Seat, deals: u64, dice: &mut Dice) -> Vec<f64> {
        let has_raised =
            self.observed.view().bets().iter().any(|it| it.seat == seat && it.call == Call::Raise);
        let past =
            |_| (past_actions(self.observed, self.hidden.draw(dice), seat, self.policy), 1.0);
        let mut pilot = Vec::from_iter((0..if has_raised { deals } else { 1 }).map(past));
        let steps = pilot[0].0.len();
        let whim = |step: usize| {
            let sum = |of: fn(&PastAction) -> f64| -> f64 {
                pilot.iter().map(|(past, weight)| weight * of(&past[step])).sum()
            };
            let whim = (sum(|it| FEWEST_RAISES - it.chance(0.0)) / sum(|it| it.boldness)).max(0.0);
            let whim = if pilot[0].0[step].action == Action::Raise { whim } else { 0.0 };
            pilot.iter_mut().for_each(|(past, weight)| *weight *= past[step].chance(whim));
            whim
        };
        (0..steps).map(whim).collect()
    }

    /// The incidents of a play-out that ended in the position `end`.
    fn incidents(&self, end: &Position) -> Incidents {
        let now = self.observed.known_position();
        let (board, asker) = (&now.state().board, self.observed.seat());
        let is_refused = match end.history.bets[now.history.bets.len()..] {
            // A re-raise is recorded as an accept and a raise.
            [raise, answer] | [Bet { call: Call::Accept, .. }, raise, answer] => {
                let is_own = raise.seat == asker && raise.after_cards == board.cards_played();
                is_own && answer.call == Call::Refuse
            }
            _ => false,
        };
        let taker = end.state().board.tricks().result(board.trick);
        Incidents::NONE
            .set(Incident::Refused, is_refused)
            .set(Incident::TrickFinished, taker != 0)
            .set(Incident::TrickTaken, taker == FIRST_SIDE << asker.side())
    }

    /// Takes the action of `seat`'s player in a play-out.
    fn step(&self, hand: &mut SteppedHand, seat: Seat) -> Result {
        let player = &self.players[seat.index()];
        let action = if player.is_sharp() {
            let mix = (self.policy)(&hand.position.seen_by(seat));
            if let [(only, _)] = *mix { only } else { drawn(&mix, hand.fraction()) }
        } else {
            hand.ask(player)?
        };
        self.take(hand, action);
        Ok(())
    }
}

impl PlayOut for Search<'_> {
    type Deal = Hands;
    type World = SteppedHand;
    type Action = Action;

    const FEWEST_DEALS: u64 = 100;

    fn deals(&self, wanted: u64, dice: &mut Dice) -> Vec<Sampled<Hands>> {
        if let Some(listed) = self.listed {
            // Each copy of a deal stands alone, so that it is played with its own dice.
            let deals = resampled(listed.to_vec(), wanted, dice).into_iter();
            let copies = deals.flat_map(|it| std::iter::repeat_n(it.deal, it.count as usize));
            return copies.map(|deal| Sampled { deal, count: 1, squared: 1 }).collect();
        }
        let (view, seats) = (self.observed.view(), self.informative_seats());
        let whims =
            Vec::from_iter(seats.iter().map(|it| self.whims(it, wanted.min(PILOT_DEALS), dice)));
        // A seat's likelihood depends only on the strengths of the cards that it has seen.
        let mut cache = FxHashMap::default();
        weighed(wanted, dice, |dice| {
            let hands = self.hidden.draw(dice);
            let likelihood = |(seat, whims): (Seat, &Vec<f64>)| -> f64 {
                let sees_partner = view.players() == 4 && view.betting.decider == Some(seat);
                let mut seen =
                    [seat, seat.partner()].map(|it| strengths(&view, &hands[it.index()]));
                if !sees_partner {
                    seen[1] = signal(seen[1].into_iter().filter(|_| view.board.house.signals));
                }
                *cache.entry((seat, seen)).or_insert_with(|| {
                    let past = past_actions(self.observed, hands, seat, self.policy);
                    past.iter().zip(whims).map(|(past, &whim)| past.chance(whim)).product()
                })
            };
            (hands, seats.iter().zip(&whims).map(likelihood).product())
        })
    }

    fn pieces(hands: &Hands) -> [Pieces; MAX_PLAYERS] {
        hands.map(|hand| hand.iter().map(|card| 1 << card.0).sum())
    }

    fn holders(&self, counts: &HolderCounts) -> HolderChances {
        let even = self.hidden.sampler.holders();
        if self.informative_seats().count() > 0 { counts.chances(even) } else { even }
    }

    fn world(&self, &hands: &Hands, dice: Dice) -> SteppedHand {
        SteppedHand::new(self.observed.position(hands), dice, 0)
    }

    fn take(&self, hand: &mut SteppedHand, action: Action) {
        hand.play(action).expect("the asker's own actions and a policy's are legal on every guess");
    }

    fn next_choice(&self, hand: &mut SteppedHand) -> Result<(u128, Vec<Action>)> {
        while let Some(seat) = hand.position.to_play() {
            let options = (seat == self.observed.seat()).then(|| hand.position.actions());
            if let Some(options) = options.filter(|options| options.len() > 1) {
                let view = &hand.position.seen_by(seat);
                let classes = actions_so_far(view).into_iter().map(|it| action_class(view, it));
                return Ok((classes.fold(1, |seen, class| seen << 6 | u128::from(class)), options));
            }
            self.step(hand, seat)?;
        }
        Ok((0, Vec::new()))
    }

    fn finish(&self, hand: &mut SteppedHand) -> Result<PlayedOut> {
        while let Some(seat) = hand.position.to_play() {
            self.step(hand, seat)?;
        }
        let outcome = self.stakes.of_finished(&hand.position);
        Ok(PlayedOut { outcome, incidents: self.incidents(&hand.position), pips: [0; 2] })
    }
}

/// One action of a seat, on a guessed deal.
pub struct PastAction {
    action: Action,
    /// The probability that the policy takes the action, with this card or an equally strong one.
    pub frequency: f64,
    /// The number of equally strong cards that share `frequency`.
    pub equals: f64,
    /// The number of legal actions that the seat had.
    pub options: usize,
    /// How many times as likely the manilhas that the seat knew of make a whim.
    boldness: f64,
}

impl PastAction {
    /// The chance of the action for a player who mostly follows the policy, and has this `whim`.
    fn chance(&self, whim: f64) -> f64 {
        let noise = if self.action == Action::Raise { NOISE / 100.0 } else { NOISE };
        let meant = (1.0 - noise) * self.frequency / self.equals;
        meant + noise / self.options as f64 + whim * self.boldness
    }
}

/// Each action that `seat` took, in order, as `policy` rates it on the deal `hands`.
pub fn past_actions(seen: &Observed, hands: Hands, seat: Seat, policy: &Policy) -> Vec<PastAction> {
    let mut past_actions = Vec::new();
    seen.replay_on(hands, |position, action| {
        if position.to_play() == Some(seat) {
            let view = &position.seen_by(seat);
            let frequency = frequency(&policy(view), view, action);
            let (equals, options) = (equals(view, action), position.actions().len());
            let own = view.hand().iter().map(|&card| view.strength(card));
            let known = own.chain(view.signals().iter().copied());
            let boldness = f64::from(1 << known.filter(|&it| it >= WEAKEST_MANILHA).count());
            past_actions.push(PastAction { action, frequency, equals, options, boldness });
        }
    });
    past_actions
}

/// The strengths of a whole hand, in ascending order. Hands with the same strengths play alike.
pub fn strengths(view: &View, hand: &Hand) -> [u8; HAND_SIZE] {
    let mut strengths = std::array::from_fn(|place| view.strength(hand.dealt(place)));
    strengths.sort_unstable();
    strengths
}

/// A predicate for the actions that may be chosen.
type Filter<'a> = &'a dyn Fn(&Action) -> bool;

/// The best action that passes the filter `may`. `None` if it is not the seat's turn, or if the
/// hand is played without looking at the cards.
fn best_action(searcher: &Searcher, view: &View, dice: &mut Dice, may: Filter) -> Option<Action> {
    if !view.is_to_play() || view.is_blind() {
        return None;
    }
    let observed = &Observed::of(view);
    let actions = observed.actions();
    if let [&only] = Vec::from_iter(actions.iter().filter(|action| may(action)))[..] {
        return Some(only);
    }
    let players = &vec![Player::sharp(); view.players()];
    let search = Search::new(observed, players, Payoffs::shipped(&observed.view()));
    let appraisal =
        search.and_then(|search| search.appraise(&[], &searcher.budget(dice, &Pool::serial())));
    let ranked = appraisal.expect("the real deal fits, and sharp never fails").options;
    ranked.iter().map(|option| actions[option.index]).find(may)
}

impl Strategy for Searcher {
    fn name(&self) -> &str {
        self.name
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        let is_open = |action: &Action| cards.iter().any(|&card| *action == Action::Play(card));
        best_action(self, view, dice, &is_open).and_then(Action::card).unwrap_or(cards[0])
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        let is_card = |action: &Action| action.card().is_some_and(|card| cards.contains(&card));
        best_action(self, view, dice, &is_card).unwrap_or(Action::Play(cards[0]))
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        best_action(self, view, dice, &|_| true) == Some(Action::Raise)
    }

    fn answers(&self, view: &View, _: u32, dice: &mut Dice) -> Answer {
        match best_action(self, view, dice, &|_| true) {
            Some(Action::Refuse) => Answer::Refuse,
            Some(Action::Raise) => Answer::Raise,
            _ => Answer::Accept,
        }
    }

    fn concedes(&self, view: &View, _: &[Card], dice: &mut Dice) -> bool {
        best_action(self, view, dice, &|_| true) == Some(Action::Concede)
    }
}

/// The payoff of each result of a hand for one side: its chance of winning the match afterwards.
/// Seats must be numbered so that seat 1 plays first in the hand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Payoffs {
    variant: Variant,
    side: usize,
    /// The payoff of a hand that is not drawn, by the stake and then by the side that wins it.
    won: [[f64; 2]; TARGET as usize + 1],
    pub drawn: f64,
}

impl Payoffs {
    /// The payoffs for seat 1's side: that of a draw, and `won(winner, stake)` for every stake.
    pub fn new(variant: Variant, drawn: f64, won: impl Fn(usize, u32) -> f64) -> Payoffs {
        let mut payoffs = Payoffs { variant, side: 0, won: Default::default(), drawn };
        for stake in variant.stakes() {
            payoffs.won[stake as usize] = [0, 1].map(|winner| won(winner, stake));
        }
        payoffs
    }

    /// The payoffs for `side` in a hand outside a match: 1 for a win, 0 for a loss and 0.5 for a draw.
    pub fn of_single_hand(variant: Variant, side: usize) -> Payoffs {
        Payoffs { side, ..Payoffs::new(variant, 0.5, |winner, _| f64::from(winner == side)) }
    }

    /// The payoffs from the built-in table of the chance of winning the match at each score. The
    /// table is solved for two players, and is used for pairs too.
    pub fn shipped(view: &View) -> Payoffs {
        let scores = solved_scores(view.variant(), view.board.house);
        Payoffs::of_view(view, |score| scores[&score][1])
    }

    /// The payoffs for the seat of `view`. `leading` gives the chance that the side that plays
    /// first in a hand wins the match, from a score with that side's points first.
    pub fn of_view(view: &View, leading: impl Fn(Score) -> f64) -> Payoffs {
        let (side, [own, other]) = (view.seat().side(), view.score());
        if view.betting.kind == HandKind::Single {
            return Payoffs::of_single_hand(view.variant(), side);
        }
        // Seat 2 leads the next hand.
        let chance = |[own, other]: Score| match side {
            _ if own.max(other) >= TARGET => u8::from(own > other).into(),
            1 => leading([own, other]),
            _ => 1.0 - leading([other, own]),
        };
        let won = |winner, stake| {
            chance(if winner == side { [own + stake, other] } else { [own, other + stake] })
        };
        Payoffs { side, ..Payoffs::new(view.variant(), chance([own, other]), won) }
    }

    #[inline]
    pub fn won(&self, winner: usize, stake: u32) -> f64 {
        self.won[stake as usize][winner]
    }

    /// The payoff when the side `winner` wins `stake` points. A `winner` of `None` is a draw.
    #[inline]
    pub fn of(&self, winner: Option<usize>, stake: u32) -> f64 {
        winner.map_or(self.drawn, |winner| self.won(winner, stake))
    }

    pub fn of_finished(&self, position: &Position) -> Outcome {
        let verdict = position.verdict().expect("the hand is over");
        let winner = verdict.decision.side;
        let end = |side| if side == self.side { End::Won } else { End::Lost };
        Outcome { worth: self.of(winner, verdict.stake), end: winner.map_or(End::Drawn, end) }
    }

    /// How much higher this side's chance of winning the match is after it wins `stake` points than
    /// after it loses them. It is 1 in a single hand.
    pub fn gap(&self, stake: u32) -> f64 {
        self.won(self.side, stake) - self.won(1 - self.side, stake)
    }

    /// The [`Payoffs::gap`] of a hand that was raised once.
    pub fn spread(&self) -> f64 {
        self.gap(self.variant.stakes()[1])
    }

    /// Whether winning more points always pays at least as much. Only then may the solver's game
    /// tree leave out the actions that it treats as dominated.
    pub fn are_in_order(&self) -> bool {
        let stakes = self.variant.stakes().into_iter();
        let lost = stakes.clone().rev().map(|stake| self.won(1 - self.side, stake));
        lost.chain([self.drawn]).chain(stakes.map(|stake| self.won(self.side, stake))).is_sorted()
    }
}

/// The chance that the player who plays first in a hand wins the match, if both play perfectly: a
/// lower bound, an estimate and an upper bound. The key is the score, with that player's points
/// first. The table comes from scripts/generate/truco_scores.py.
pub fn solved_scores(variant: Variant, house: House) -> &'static HashMap<Score, [f64; 3]> {
    type Tables = HashMap<[&'static str; 2], HashMap<Score, [f64; 3]>>;
    static TABLES: LazyLock<Tables> = LazyLock::new(|| {
        let mut tables = Tables::new();
        for line in include_str!("scores.csv").lines().skip(1) {
            let cells = Vec::from_iter(line.split(','));
            let number = |at: usize| cells[at].parse::<f64>().expect("the tests read the table");
            let score = [2, 3].map(|column| number(column) as u32);
            tables.entry([cells[0], cells[1]]).or_default().insert(score, [4, 5, 6].map(number));
        }
        tables
    });
    let table = if house.deck == Deck::Clean { house.deck.name() } else { variant.name() };
    &TABLES[&[table, house.iron.name()]]
}
