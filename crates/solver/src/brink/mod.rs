//! The solver of hands that allow no raise: a single hand, and those at the *brink*, where a side
//! has 11 points (10 in Mineiro). Only hands at the brink can follow those. Only their first trick
//! needs solving, so this solver is far quicker and tighter than that of hands with raises.
//!
//! `cfr` has the iterations. This file has the recursion over scores, and what is made of a
//! solution: findings, a policy and a rule of thumb.

mod cfr;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};

use cfr::*;
use simstats_core::{Pool, Result, Score, Seat, sort_by_key};
use simstats_truco::engine::Truco;
use simstats_truco::players::{Mix, only};
use simstats_truco::rules::{
    Action, AfterTie, AllTied, Betting, Card, Hand, HandKind, House, Iron, Phase, Rules, TIED, View,
};

use crate::*;

/// How far apart a hand's bounds on the chance of winning may stay because of its own imperfect
/// strategies. With [`INHERITED`], no gap exceeds 0.0000096, which stays within 0.00001 when
/// rounded.
const OWN_GAP: f64 = 2.4e-6;
/// The share of the widest gap among a hand's payoffs that is allowed on top of [`OWN_GAP`]. The
/// payoffs come from later scores, and so have bounds of their own.
const INHERITED: f64 = 0.75;
/// A limit on the CFR iterations of one hand, which usually needs 100. The bounds on the chance of
/// winning hold wherever it stops.
const MAX_ITERATIONS: usize = 10_000;

/// The hand played at one score, with both seats' strategies for each class of turned-up cards.
struct Subgame<'a> {
    /// The score of the match, or `None` for a single hand outside a match.
    score: Option<Score>,
    betting: Betting,
    kinds: &'a [ViraKind],
    by_vira: Vec<Profile<'a>>,
    /// Bounds on the chance that the seat that plays first wins, as of the latest iterations.
    value: Value,
    /// The payoffs that the strategies were last learned for.
    payoffs: Payoffs,
}

impl<'a> Subgame<'a> {
    fn unsolved(rules: &Rules, score: Option<Score>, kinds: &'a [ViraKind]) -> Subgame<'a> {
        let kind = score.map_or(HandKind::Single, |score| HandKind::at(score, rules.variant));
        let betting = Betting::new(rules.variant, kind, Seat::FIRST, 2);
        let decider = betting.decider.map(Seat::index);
        let by_vira = kinds.iter().map(|kind| Profile::new(&kind.matchups, decider)).collect();
        let (value, payoffs) = (Value::UNKNOWN, Payoffs::default());
        Subgame { score, betting, kinds, by_vira, value, payoffs }
    }

    /// The payoff of the seat that plays first if it loses the hand, draws it and wins it, and if
    /// the hand is conceded.
    fn ends(&self, payoffs: &Payoffs) -> [f64; 4] {
        let Betting { stake, offered, decider, .. } = self.betting;
        let conceded = decider.map_or(0.0, |seat| payoffs.won(1 - seat.index(), stake));
        [payoffs.won(FOLLOWER, offered), payoffs.drawn, payoffs.won(LEADER, offered), conceded]
    }

    /// The payoffs of `seat` for every way that the hand can end, relative to that of a conceded
    /// hand.
    fn gains(&self, seat: usize, endings: &Endings, payoffs: &Payoffs) -> Gains {
        let [played @ .., conceded] = self.ends(payoffs);
        let sign = if seat == LEADER { 1.0 } else { -1.0 };
        Gains::new(seat, endings, played.map(|payoff| sign * (payoff - conceded)))
    }
}

/// The solver of the hands that allow no raise, with the scores that it has solved so far.
struct BrinkSolver<'a> {
    rules: &'a Rules,
    pool: &'a Pool,
    endings: Endings,
    /// The classes of vira (turned-up card) that a later hand can have.
    kinds: &'a [ViraKind],
    /// The chance of winning at each solved score. A missing later score is solved when needed.
    equities: Equities,
}

impl<'a> BrinkSolver<'a> {
    fn new(rules: &'a Rules, kinds: &'a [ViraKind], pool: &'a Pool) -> BrinkSolver<'a> {
        let endings = endings(rules.house, &kinds[0].viras[0]);
        BrinkSolver { rules, pool, endings, kinds, equities: Equities::unknown(rules.variant) }
    }

    /// Solves the scores with one side at the brink (11 points in Paulista) and the other at
    /// `least` points or more, from the highest down.
    fn solve_back_to(&mut self, least: u32) -> Result {
        let variant = self.rules.variant;
        for other in variant.points().rev().take_while(|&other| other >= least) {
            let score = [variant.brink(), other];
            let rules = Rules { score: Some(score), vira: None, ..self.rules.clone() };
            if self.equities.values.contains_key(&score) {
                continue;
            } else if rules.is_blind() {
                self.equities.set(score, blind_value(&rules)?);
            } else {
                self.solve_both(score)?;
            }
        }
        Ok(())
    }

    /// Solves the hand at `score` with either seat playing first, for every turned-up card, and
    /// records the chances of winning.
    fn solve_both(&mut self, score: Score) -> Result<Vec<Subgame<'a>>> {
        self.solve_back_to(score[0].min(score[1]) + 1)?;
        let scores = with_either_leader(score);
        scores.iter().for_each(|&score| self.equities.set(score, Value::UNKNOWN));
        let unsolved = |&score| Subgame::unsolved(self.rules, Some(score), self.kinds);
        let mut hands = Vec::from_iter(scores.iter().map(unsolved));
        let mut is_solved = false;
        while !is_solved {
            is_solved = true;
            for (hand, &score) in hands.iter_mut().zip(&scores) {
                is_solved &= self.improve(hand)?;
                self.equities.set(score, hand.value);
            }
        }
        Ok(hands)
    }

    /// Solves a single hand, or the hand at `score`, for only these `kinds` of turned-up card.
    fn solve(&mut self, score: Option<Score>, kinds: &'a [ViraKind]) -> Result<Subgame<'a>> {
        if let Some([own, other]) = score {
            self.solve_back_to(own.min(other))?;
        }
        let mut hand = Subgame::unsolved(self.rules, score, kinds);
        while !self.improve(&mut hand)? {}
        Ok(hand)
    }

    /// Runs some more CFR iterations, and updates the bounds on the chance of winning. Returns
    /// whether to stop: the bounds are close enough, or the iteration limit is reached.
    fn improve(&self, hand: &mut Subgame) -> Result<bool> {
        self.pool.ensure_running()?;
        let variant = self.rules.variant;
        let single = Payoffs::of_single_hand(variant, LEADER);
        let [low, _, high] = hand.score.map_or([single; 3], |score| self.equities.payoffs(score));
        let middle = |winner, stake| low.won(winner, stake).midpoint(high.won(winner, stake));
        hand.payoffs = Payoffs::new(variant, low.drawn.midpoint(high.drawn), middle);
        if [low.drawn, high.drawn] == [0.0, 1.0] {
            // Nothing is known of a draw's payoff yet, so guess halfway between a loss and a win.
            let [lost, _, won, _] = hand.ends(&hand.payoffs);
            hand.payoffs.drawn = lost.midpoint(won);
        }
        let gains = [LEADER, FOLLOWER].map(|seat| hand.gains(seat, &self.endings, &hand.payoffs));
        let at_best = hand.gains(LEADER, &self.endings, &high);
        let at_worst = hand.gains(FOLLOWER, &self.endings, &low);
        let responses = self.pool.map(&mut hand.by_vira, |profile| {
            profile.improve(&gains);
            (profile.best_response(LEADER, &at_best), profile.best_response(FOLLOWER, &at_worst))
        });
        let (low, high) = (hand.ends(&low), hand.ends(&high));
        let [lost, _, won, conceded] = [0, 1, 2, 3].map(|end| Value::between(low[end], high[end]));
        let Value { mut low, mut high, .. } = conceded;
        for (kind, (by_leader, by_follower)) in hand.kinds.iter().zip(responses) {
            high += kind.chance * by_leader;
            low -= kind.chance * by_follower;
        }
        hand.value = Value::between(low, high);
        let allowed = OWN_GAP + INHERITED * lost.gap().max(won.gap()).max(conceded.gap());
        Ok(hand.value.gap() <= allowed || hand.by_vira[0].iterations >= MAX_ITERATIONS)
    }
}

/// Solves the scores that allow no raise and at which each side has at least `least` points.
pub(super) fn solve_scores(rules: &Rules, least: u32, pool: &Pool) -> Result<Equities> {
    let kinds = kinds(rules, None);
    let mut solver = BrinkSolver::new(rules, &kinds, pool);
    solver.solve_back_to(least)?;
    Ok(solver.equities)
}

/// The first player's chance of winning a blind mão de ferro: the deciding hand, played unseen.
fn blind_value(rules: &Rules) -> Result<Value> {
    if rules.house.all_tied == AllTied::Draw {
        return Ok(Value::exactly(0.5));
    }
    let house = House { after_tie: AfterTie::Free, iron: Iron::Blind, ..rules.house };
    let rules = Rules { house, is_match: false, score: None, ..rules.clone() };
    let report = Truco::new(rules, &["dealt".parse()?])?.exact()?;
    Ok(Value::exactly(report.row("win", "1").and_then(|row| row.estimate).unwrap_or(0.5)))
}

/// The results for a single hand, for one score that allows no raise, or for all such scores.
pub(super) fn findings(problem: &Problem, pool: &Pool) -> Result<Vec<Finding>> {
    let rules @ &Rules { variant, vira, .. } = &problem.rules;
    let (all_kinds, own_kinds) = (kinds(rules, None), vira.map(|_| kinds(rules, vira)));
    let mut solver = BrinkSolver::new(rules, &all_kinds, pool);
    let brink = variant.points().rev().map(|other| Some([variant.brink(), other]));
    let scores = if problem.is_whole_table() { brink.collect() } else { vec![rules.score] };
    let mut findings = Vec::new();
    for score in scores {
        if (Rules { score, ..rules.clone() }).is_blind() {
            let value = blind_value(rules)?;
            findings.extend(problem.seats().map(|seat| Finding::new(score, seat, value)));
            continue;
        }
        let hands = match (score, &own_kinds) {
            (None, kinds) => vec![solver.solve(None, kinds.as_ref().unwrap_or(&all_kinds))?],
            (Some(score), None) => solver.solve_both(score)?,
            (Some(score), Some(kinds)) => {
                let scores = with_either_leader(score).into_iter();
                scores.map(|score| solver.solve(Some(score), kinds)).collect::<Result<_, _>>()?
            }
        };
        for hand in &hands {
            for seat in problem.seats() {
                let score = hand.score.map(|score| seen_from(seat, score));
                if problem.is_whole_table() || score == rules.score {
                    let mut finding = Finding::new(score, seat, hand.value);
                    finding.rule = RuleOfThumb::of(hand);
                    if let Some(cards) = problem.hand {
                        value_actions(&mut finding, &solver.endings, hand, cards);
                    }
                    findings.push(finding);
                }
            }
        }
    }
    sort_by_key(&mut findings, |finding| (Reverse(finding.score), finding.seat.index()));
    Ok(findings)
}

/// Fills in `finding.options` and `finding.leads`: the chance of winning after each first action,
/// for a seat that holds these `cards`.
fn value_actions(finding: &mut Finding, endings: &Endings, solved: &Subgame, cards: Hand) {
    let (profile, vira) = (&solved.by_vira[0], &solved.kinds[0].viras[0]);
    let (seat, strengths) = (finding.seat.index(), vira.strengths(&cards));
    let hand = profile.matchups.hands.iter().position(|&known| known == strengths);
    let hand = hand.expect("every hand that the deck can give is listed");
    let gains = profile.values(seat, &solved.gains(seat, endings, &solved.payoffs));
    // With a payoff of 1 for every result, the same sums count the deals that are not conceded.
    let deals = profile.values(seat, &Gains::new(seat, endings, [1.0; 3]));
    let deals = profile.best_play(seat, hand, &deals);
    let [.., conceded] = solved.ends(&solved.payoffs);
    let conceded = if seat == LEADER { conceded } else { 1.0 - conceded };
    let value = |gain: f64| (conceded + gain / deals).clamp(0.0, 1.0);
    let valued = |action, gain, frequency| ActionValue { action, value: value(gain), frequency };
    let lead = |&card: &Card| {
        let strength = vira.strength(card);
        let gain = gains[usize::from(Play::new(profile.matchups, hand, 0, strength).slot)];
        let alike = strengths.iter().filter(|&&held| held == strength).count() as f64;
        valued(Action::Play(card), gain, profile.plays(seat, Some(strength))[hand] / alike)
    };
    if seat == LEADER {
        finding.leads = best_first(cards.iter().map(lead).collect());
    }
    let plays = profile.plays(seat, None)[hand].clamp(0.0, 1.0);
    let play = valued(Action::PlayOn, profile.best_play(seat, hand, &gains), plays);
    let concede = ActionValue { action: Action::Concede, value: conceded, frequency: 1.0 - plays };
    finding.options = match seat {
        _ if solved.betting.decider == Some(finding.seat) => best_first(vec![play, concede]),
        FOLLOWER => vec![play],
        _ => finding.leads.clone(),
    };
}

/// Both seats' solved first cards. The key is the seat, its hand and the strength of the card that
/// it answers, or 0 if it plays first. The value maps each strength to the chance of not conceding
/// and playing that card first.
type FirstCards = HashMap<(usize, Strengths, usize), BTreeMap<usize, f64>>;

/// Solves the hand at the score and with the turned-up card of `rules`. The estimates in `later`,
/// the equities of later scores, are taken as exact.
pub fn equilibrium(rules: &Rules, later: Option<&Equities>, pool: &Pool) -> Result<Equilibrium> {
    let kinds = kinds(rules, rules.vira);
    let mut solver = BrinkSolver::new(rules, &kinds, pool);
    for (&score, value) in later.iter().flat_map(|equities| &equities.values) {
        solver.equities.set(score, Value::exactly(value.estimate));
    }
    let solved = solver.solve(rules.score, &kinds)?;
    let (mut first_cards, profile) = (FirstCards::new(), &solved.by_vira[0]);
    for seat in [LEADER, FOLLOWER] {
        for (play, chance) in profile.seats[seat].average() {
            let hand = profile.matchups.hands[usize::from(play.hand)];
            let cards = first_cards.entry((seat, hand, play.led.into())).or_default();
            *cards.entry(play.card.into()).or_default() += chance;
        }
    }
    Ok(Box::new(move |vira, view| mix(&first_cards, vira, view)))
}

/// The probability of each action of the seat of `view`, which must be the one to act.
fn mix(first_cards: &FirstCards, vira: &Vira, view: &View) -> Mix {
    let (hand, plain) = (view.hand(), || only(thrifty_card(view)));
    if view.board.trick > 0 {
        // The first trick's winner needs one more trick, and does as well with either card first.
        let is_free = view.board.in_trick == 0 && view.board.tricks().result(0) != TIED;
        let even = hand.iter().map(|&card| (Action::Play(card), 1.0 / hand.len() as f64));
        return if is_free { even.collect() } else { plain() };
    }
    let led = view.turns().first().map_or(0, |turn| vira.strength(turn.card));
    let cards = &first_cards[&(role(view), vira.strengths(hand), led)];
    let plays = cards.values().sum::<f64>().min(1.0);
    if matches!(view.betting.phase, Phase::Deciding(_)) {
        return Mix::from_iter([(Action::PlayOn, plays), (Action::Concede, 1.0 - plays)]);
    }
    let play = |strength| Action::Play(vira.find(hand, strength));
    let first = cards.iter().map(|(&strength, chance)| (play(strength), chance / plays));
    if plays > 0.0 { first.collect() } else { plain() }
}

/// Perfect play's choice between playing and conceding a hand at the brink (11 points in Paulista),
/// reduced to a rule on the two best cards.
pub(crate) struct RuleOfThumb {
    /// The share of hands that perfect play chooses to play, and not to concede.
    pub plays: f64,
    /// The share of the hands on which the rule decides as perfect play does.
    pub agreement: f64,
    /// For each strength of the best card, from the highest, the second card needed to play the
    /// hand.
    pub lines: Vec<(u8, Threshold)>,
}

/// The second-best card that a hand needs in order to be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threshold {
    Always,
    /// A second card of at least this strength.
    Beside(u8),
    Never,
}

/// The shares of all hands that are played and conceded, by the strength of the second-best card.
type Seconds = BTreeMap<u8, [f64; 2]>;

impl RuleOfThumb {
    /// Fits the rule to a solved hand, or gives `None` if nobody may concede there.
    fn of(solved: &Subgame) -> Option<RuleOfThumb> {
        let decider = solved.betting.decider?.index();
        let mut by_best: BTreeMap<u8, Seconds> = BTreeMap::new();
        for (kind, profile) in solved.kinds.iter().zip(&solved.by_vira) {
            let matchups = &kind.matchups;
            let plays = profile.plays(decider, None);
            let unit = kind.chance / kind.viras.len() as f64 / matchups.ways.iter().sum::<f64>();
            for Vira { rule_strengths, .. } in &kind.viras {
                for ((hand, ways), plays) in matchups.hands.iter().zip(&matchups.ways).zip(&plays) {
                    let seconds = by_best.entry(rule_strengths[hand[0]]).or_default();
                    let [played, conceded] = seconds.entry(rule_strengths[hand[1]]).or_default();
                    *played += unit * ways * plays;
                    *conceded += unit * ways * (1.0 - plays);
                }
            }
        }
        let mut rule = RuleOfThumb { plays: 0.0, agreement: 0.0, lines: Vec::new() };
        for (&best, seconds) in by_best.iter().rev() {
            let (advice, agreement) = best_threshold(seconds);
            rule.plays += seconds.values().map(|[played, _]| played).sum::<f64>();
            rule.agreement += agreement;
            rule.lines.push((best, advice));
        }
        Some(rule)
    }
}

/// The weakest second card to play with that agrees with perfect play on the most hands, and the
/// share of hands on which it agrees.
fn best_threshold(seconds: &Seconds) -> (Threshold, f64) {
    let mut agreement: f64 = seconds.values().map(|[_, conceded]| conceded).sum();
    let mut best = (Threshold::Never, agreement);
    for (weaker, (&second, [played, conceded])) in seconds.iter().enumerate().rev() {
        agreement += played - conceded;
        if agreement > best.1 {
            let threshold = if weaker == 0 { Threshold::Always } else { Threshold::Beside(second) };
            best = (threshold, agreement);
        }
    }
    best
}
