//! Advice for truco: ranking the actions, describing the position and, for two players, computing
//! the best response to perfect play. docs/advice.md has the method.

#[cfg(test)]
mod tests;
mod transcript;

use std::collections::BTreeMap;

use simstats_core::{
    Block, Error, Evaluation, MAX_PLAYERS, Method, ObservedGame, Pool, Result, SearchBudget, Seat,
    TextTable, join, percent, tr,
};
use simstats_solver::PerfectPlay;
use simstats_truco::output::{ranking_facts, tricks};
use simstats_truco::players::{Player, Policy, Strategy, action_class};
use simstats_truco::rules::{
    Action, Betting, Card, HandKind, Hands, Observed, Phase, Position, Rules, Suits, Turn, View,
};
use simstats_truco::search::{Payoffs, Search, past_actions, strengths};
pub use transcript::*;

use crate::advice::{Advice, Analyst, Observer, reasons, seated};

/// The advice for the seat that must act, in a hand whose moves the user wrote out.
pub fn advise(hand: &TypedHand, players: &[Player], budget: &SearchBudget) -> Result<Advice> {
    let transcript = hand.for_advice()?;
    let observed = &transcript.observed;
    // Moves that no deal could produce are refused before any time is spent on solving.
    observed.hidden().map_err(|cause| Error::about("moves", cause))?;
    let analyst = TrucoAnalyst::new(observed, players, None, budget.pool)?;
    let mut advice = analyst.advice(observed, budget)?;
    advice.strategies.truncate(players.len().max(1));
    if hand.rules.suits == Suits::English {
        advice.names.iter_mut().for_each(|it| it.name = Suits::English.respelled(&it.name));
        advice.spelled = |card| Suits::English.respelled(&Card(card).letters());
    }
    Ok(advice)
}

/// Ranks truco actions. For two players it solves the hand, and so advises against perfect play.
pub struct TrucoAnalyst {
    /// The strategy of each seat, starting with the seat that plays the first card.
    players: Vec<Player>,
    /// The solved hand, unless the advice is against `players`.
    perfect: Option<PerfectPlay>,
}

impl Analyst for TrucoAnalyst {
    type Observed = Observed;
    type Player = Player;

    fn new(seen: &Observed, players: &[Player], last: Option<Self>, pool: &Pool) -> Result<Self> {
        let rules = seen.rules();
        let is_perfect = players.is_empty() && rules.players == 2;
        let players = seated(players, rules.players)?;
        let last = last.and_then(|last| last.perfect);
        let perfect = is_perfect.then(|| PerfectPlay::new(rules, last, pool)).transpose()?;
        Ok(TrucoAnalyst { players, perfect })
    }

    fn appraise(&self, observed: &Observed, budget: &SearchBudget) -> Result<Evaluation> {
        let search = self.search(observed)?;
        let mut appraisal = match &BestResponse::new(self, &search) {
            Some(best @ BestResponse { policy, deals, .. }) => {
                let value = |&mut action: &mut Action| best.value(Some(action));
                let values = budget.pool.map(&mut observed.actions(), value);
                Search { policy, listed: Some(deals), ..search }.appraise(&values, budget)?
            }
            None => search.appraise(&[], budget)?,
        };
        if self.perfect.is_some() && appraisal.method != Method::Perfect {
            appraisal.method = Method::OffPerfect;
        }
        Ok(appraisal)
    }

    fn second_opinion(&self, seen: &Observed, budget: &SearchBudget) -> Result<Evaluation> {
        self.search(seen)?.appraise(&[], budget)
    }

    fn advice(&self, observed: &Observed, budget: &SearchBudget) -> Result<Advice> {
        let view = &observed.view();
        let cards = Block::Table(cards(observed, self.search(observed)?.hidden.caps));
        let tricks = Block::Table(tricks(view));
        let appraisal = self.appraise(observed, budget)?;
        Ok(Advice {
            title: title_of(observed.rules()),
            names: observed.actions().into_iter().map(|option| observed.named(option)).collect(),
            seed: budget.seed,
            strategies: self.players.iter().map(|player| player.name().into()).collect(),
            score: appraisal.is_match.then(|| view.score()),
            position: vec![cards, Block::Gap, tricks, Block::Sentence(turn(view))],
            wins: tr!("Wins the hand"),
            reasons: reasons::of_truco(&observed.actions(), &appraisal),
            remarks: remarks(observed, &appraisal),
            unseen: manilhas(observed, &appraisal),
            players: view.players(),
            pack: "deck",
            spelled: |card| Card(card).letters(),
            appraisal,
        })
    }

    fn value(&self, observed: &Observed, budget: &SearchBudget) -> Result<f64> {
        let search = self.search(observed)?;
        let best = BestResponse::new(self, &search);
        best.map_or_else(|| search.value(budget), |best| Ok(best.value(None)))
    }
}

impl TrucoAnalyst {
    /// The search that plays sampled deals out by `self.players`. A result of the hand is valued by
    /// the chances of winning the match that the solver used, if any, and else by the precomputed ones.
    fn search<'a>(&'a self, observed: &'a Observed) -> Result<Search<'a>> {
        let stakes = match self.perfect.as_ref().and_then(|perfect| perfect.equities.as_ref()) {
            Some(equities) => Payoffs::of_view(&observed.view(), |score| equities.chance(score)),
            None => Payoffs::shipped(&observed.view()),
        };
        Search::new(observed, &self.players, stakes)
    }
}

/// The title that describes the rules, less the match and the vira, which are shown below it.
fn title_of(rules: &Rules) -> String {
    simstats_truco::output::title_of(&Rules { is_match: false, vira: None, ..rules.clone() })
}

/// A text table of the vira (the turned-up card), the manilhas (the trumps) and what is known of
/// each hand. `caps` has the highest card strength that each seat can still hold.
fn cards(observed: &Observed, caps: [u8; MAX_PLAYERS]) -> TextTable {
    let view = observed.view();
    let signals = view.board.house.signals;
    let mut table = TextTable::of_facts(ranking_facts(view.board));
    for (seat, cap) in Seat::all(view.players()).zip(caps) {
        let held = observed.known_position().state().hands[seat.index()];
        let hinted = view.stand_ins(observed.hints(), &mut view.deck().cards().collect());
        let hinted = hinted.into_iter().map(|card| {
            let name = card.to_string();
            if view.board.ranking.is_manilha(card) { name } else { name[..1].into() }
        });
        let named = join(held.iter().map(Card::to_string).chain(hinted), " ");
        let is_highest = |turn: &&Turn| turn.seat == seat && view.strength(turn.card) == cap;
        let highest = view.turns().iter().rfind(is_highest).filter(|_| observed.unnamed(seat) > 0);
        if seat == view.seat() {
            table.row([tr!("Seat {seat} (you)"), held.to_string()]);
        } else if seat == view.seat().partner() && (signals || !named.is_empty()) {
            let known = match signals && observed.unnamed(seat) > observed.hints().len() {
                true if named.is_empty() => tr!("no manilha, 3 or 2"),
                true => format!("{named}; {}", tr!("no other manilha, 3 or 2")),
                false => named,
            };
            table.row([tr!("Seat {seat} holds"), known]);
        } else if let Some(turn) = highest {
            table.row([tr!("Seat {seat} holds"), tr!("nothing above {card}", card = turn.card)]);
        }
    }
    table
}

/// The sentence that says what the advised player must decide.
fn turn(view: &View) -> String {
    let Betting { kind, phase, stake, offered, .. } = *view.betting;
    match phase {
        Phase::Deciding(_) => tr!("You decide whether to play for {offered} or concede {stake}."),
        Phase::Answering { .. } => tr!("You answer the raise from {stake} to {offered}."),
        _ if kind == HandKind::Single => tr!("It is your turn."),
        _ => tr!("It is your turn, at a stake of {stake}."),
    }
}

/// The notes on the limits of the advice.
fn remarks(observed: &Observed, appraisal: &Evaluation) -> Vec<String> {
    let mut remarks = Vec::new();
    match appraisal.method {
        Method::OffPerfect => remarks.push(tr!("Perfect play would hardly have come here, so sharp stands in for it.")),
        Method::Perfect if observed.actions().contains(&Action::Accept) => remarks.push(tr!(
            "Perfect play sometimes bluffs. Against somebody who never does, accepting is worth less."
        )),
        _ => {}
    }
    if !appraisal.is_match {
        remarks.push(tr!("This is one hand with no betting; {--score} adds the raises."));
    }
    remarks
}

/// A text table of who is likely to hold each unseen manilha (trump), the strongest first.
fn manilhas(observed: &Observed, appraisal: &Evaluation) -> Block {
    let view = observed.view();
    let places = |card: Card| Some((card, appraisal.holders.iter().find(|it| it.0 == card.0)?.1));
    let unseen = Vec::from_iter(view.board.ranking.manilhas().into_iter().rev().filter_map(places));
    if unseen.is_empty() {
        return Block::Sentence(tr!("You have seen all four manilhas."));
    }
    let cards = unseen.iter().map(|(card, _)| card.to_string());
    let mut table = TextTable::of_figures(tr!("Unseen manilhas"), cards);
    let mut row = |label: String, holder: usize| {
        let chances = unseen.iter().map(|(_, chances)| percent(chances[holder], 0));
        table.row([label].into_iter().chain(chances));
    };
    for seat in Seat::all(view.players()).filter(|&seat| observed.unnamed(seat) > 0) {
        row(tr!("With seat {seat}"), seat.index());
    }
    row(tr!("Not dealt"), MAX_PLAYERS);
    Block::Table(table)
}

/// The frequency below which an action counts as one that perfect play does not make.
const OFF_PATH: f64 = 0.005;
/// The frequency below which the search skips an opponent's action. The solver leaves a tiny
/// probability on every action, and following them all would take many times as long.
const NEGLIGIBLE: f64 = 1e-4;

/// The position for one guess at the opponent's cards, and the chance of that guess.
type World = (Position, f64);

/// The advised player's exact best response to one opponent who follows a known policy.
struct BestResponse<'a> {
    asker: Seat,
    policy: Box<Policy<'a>>,
    stakes: Payoffs,
    /// One position, with its probability, for each set of card strengths the opponent may hold.
    worlds: Vec<World>,
    /// Every deal that is possible, with its likelihood.
    deals: Vec<(Hands, f64)>,
}

/// The deals in which the opponent's cards have the same strengths.
struct HandClass {
    hands: Vec<Hands>,
    /// The chance that the policy, holding such cards, makes the moves that the opponent made.
    likelihood: f64,
}

impl<'a> BestResponse<'a> {
    /// Weighs the opponent's possible hands by Bayes' rule. Returns `None` if the `analyst` has not
    /// solved the hand, or if either seat has made a move that perfect play almost never makes,
    /// since it is then no guide to later play.
    fn new(analyst: &'a TrucoAnalyst, search: &Search) -> Option<Self> {
        let &Search { observed, ref hidden, stakes, .. } = search;
        let view = observed.view();
        let policy = analyst.perfect.as_ref()?.policy(view.vira());
        let (asker, other) = (view.seat(), view.seat().next(2));
        let mut classes = BTreeMap::new();
        for dealt in hidden.sampler.all(usize::MAX)? {
            let hands = hidden.hands(dealt, |_| {});
            let blank = HandClass { hands: Vec::new(), likelihood: 1.0 };
            let strengths = strengths(&view, &hands[other.index()]);
            classes.entry(strengths).or_insert(blank).hands.push(hands);
        }
        let mut classes = Vec::from_iter(classes.into_values());
        let past = |it: &HandClass, seat| past_actions(observed, it.hands[0], seat, &*policy);
        if past(&classes[0], asker).iter().any(|own| own.frequency < OFF_PATH) {
            return None;
        }
        let weight = |class: &HandClass| class.hands.len() as f64 * class.likelihood;
        let total = |classes: &[HandClass]| -> f64 { classes.iter().map(weight).sum() };
        let pasts = Vec::from_iter(classes.iter().map(|class| past(class, other)));
        for step in 0..pasts[0].len() {
            let before = total(&classes);
            for (class, past) in classes.iter_mut().zip(&pasts) {
                class.likelihood *= past[step].frequency / past[step].equals;
            }
            if total(&classes) < OFF_PATH * before {
                return None;
            }
        }
        let total = total(&classes);
        classes.retain(|class| class.likelihood > 0.0);
        let worlds = classes.iter().map(|it| (observed.position(it.hands[0]), weight(it) / total));
        let deals =
            classes.iter().flat_map(|it| it.hands.iter().map(|&deal| (deal, it.likelihood)));
        Some(Self { asker, policy, stakes, worlds: worlds.collect(), deals: deals.collect() })
    }

    /// The advised player's chance of winning after `action`, or in the current position if `None`.
    fn value(&self, action: Option<Action>) -> f64 {
        let worlds = &self.worlds;
        action.map_or_else(|| self.sum(worlds), |it| self.after(worlds, it)).clamp(0.0, 1.0)
    }

    fn after(&self, worlds: &[World], action: Action) -> f64 {
        let next = |(position, chance): &World| (after_action(position, action), *chance);
        self.sum(&Vec::from_iter(worlds.iter().map(next)))
    }

    /// The advised player's chance of winning by expectimax, summed over `worlds` weighted by their
    /// probabilities. That player cannot tell them apart, so it takes the same action in all.
    fn sum(&self, worlds: &[World]) -> f64 {
        let first = &worlds[0].0;
        let Some(seat) = first.to_play() else {
            let chance: f64 = worlds.iter().map(|(_, chance)| chance).sum();
            return self.stakes.of_finished(first).worth * chance;
        };
        let view = first.seen_by(seat);
        if seat == self.asker {
            let classed = first.actions().into_iter().map(|it| (action_class(&view, it), it));
            let distinct = BTreeMap::from_iter(classed).into_values();
            return distinct.map(|action| self.after(worlds, action)).fold(0.0, f64::max);
        }
        let mut branches = BTreeMap::<u8, Vec<World>>::new();
        for (position, chance) in worlds {
            let mut mix = (self.policy)(&position.seen_by(seat));
            mix.retain(|(_, share)| *share >= NEGLIGIBLE);
            let kept: f64 = mix.iter().map(|(_, share)| share).sum();
            for (action, share) in mix {
                let seen =
                    if matches!(action, Action::Cover(_)) { Action::CoverUnseen } else { action };
                let world = (after_action(position, action), chance * share / kept);
                branches.entry(action_class(&view, seen)).or_default().push(world);
            }
        }
        branches.values().map(|worlds| self.sum(worlds)).sum()
    }
}

fn after_action(position: &Position, action: Action) -> Position {
    let mut next = position.clone();
    next.play(action).expect("a policy takes only legal actions");
    next
}
