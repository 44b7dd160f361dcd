//! Advice for truco: ranking the actions, describing the position and, for two players, computing
//! the best response to perfect play. docs/advice.md has the method.

#[cfg(test)]
mod tests;
mod transcript;

use std::collections::BTreeMap;

use simstats_core::{
    Align, Block, Error, Evaluation, MAX_PLAYERS, Method, Pool, Result, SearchBudget, Seat,
    TextTable, join, percent, tr,
};
use simstats_solver::{Equities, PerfectPlay};
use simstats_truco::output::{ranking_facts, tricks};
use simstats_truco::players::{Player, Policy, Strategy, action_class};
use simstats_truco::rules::{
    Action, Betting, Card, HandKind, Hands, HiddenCards, Observed, Phase, Position, Rules, Suits,
    View,
};
use simstats_truco::search::{Payoffs, Search, past_actions, strengths};
pub use transcript::*;

use crate::advice::{Advice, Analyst, Observer, figures, reasons, seated};

/// The advice for the seat that must act, in a hand whose moves the user wrote out.
pub fn advise(hand: &TypedHand, players: &[Player], budget: &SearchBudget) -> Result<Advice> {
    let transcript = hand.for_advice()?;
    let observed = &transcript.observed;
    // Moves that no deal could produce are refused before any time is spent on solving.
    hidden(observed)?;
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
    /// The solved hand and, in a match, the chances of winning from each score that it assumed.
    perfect: Option<(PerfectPlay, Option<Equities>)>,
}

impl Analyst for TrucoAnalyst {
    type Observed = Observed;
    type Player = Player;

    fn new(seen: &Observed, players: &[Player], last: Option<Self>, pool: &Pool) -> Result<Self> {
        let rules = seen.rules();
        let is_perfect = players.is_empty() && rules.players == 2;
        let players = seated(players, rules.players)?;
        let (solved, chances) = last.and_then(|last| last.perfect).unzip();
        let solved = solved.filter(|solved| solved.suits(rules));
        if !is_perfect {
            return Ok(TrucoAnalyst { players, perfect: None });
        }
        let chances = match (rules.score, chances.flatten()) {
            (None, _) => None,
            (Some(score), Some(chances)) if chances.are_nearest(rules, score) => Some(chances),
            (Some([first, second]), _) => Some(Equities::nearest(rules, first.min(second), pool)?),
        };
        let solved = solved.map_or_else(|| PerfectPlay::new(rules, chances.as_ref(), pool), Ok)?;
        Ok(TrucoAnalyst { players, perfect: Some((solved, chances)) })
    }

    fn appraise(&self, observed: &Observed, budget: &SearchBudget) -> Result<Evaluation> {
        let mut appraisal = self.with_response(observed, |search, best| {
            let values = |best: &BestResponse| {
                budget.pool.map(&mut observed.actions(), |&mut option| best.value(Some(option)))
            };
            search.appraise(&best.map_or(Vec::new(), values), budget)
        })?;
        if self.perfect.is_some() && appraisal.method != Method::Perfect {
            appraisal.method = Method::OffPerfect;
        }
        Ok(appraisal)
    }

    fn second_opinion(&self, seen: &Observed, budget: &SearchBudget) -> Result<Evaluation> {
        Search::new(seen, &self.players, self.stakes(seen))?.appraise(&[], budget)
    }

    fn advice(&self, observed: &Observed, budget: &SearchBudget) -> Result<Advice> {
        let view = &observed.view();
        let cards = Block::Table(cards(observed, hidden(observed)?.caps));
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
        self.with_response(observed, |search, best| {
            best.map_or_else(|| search.value(budget), |best| Ok(best.value(None)))
        })
    }

    fn at_stake(&self, observed: &Observed) -> f64 {
        self.stakes(observed).gap(observed.view().stake())
    }
}

impl TrucoAnalyst {
    /// What each result of the hand is worth to the player: by the chances of winning the match
    /// that the solver used, if there are any, and else by the precomputed ones.
    fn stakes(&self, observed: &Observed) -> Payoffs {
        let view = &observed.view();
        match &self.perfect {
            Some((_, Some(chances))) => Payoffs::new(view, |score| chances.chance(score)),
            _ => Payoffs::shipped(view),
        }
    }

    /// Calls `work` with a search against perfect play and the best response to it. If the hand is
    /// not solved, or has a move that perfect play almost never makes, `work` gets a search against
    /// `self.players` and `None`.
    fn with_response<R>(
        &self,
        observed: &Observed,
        work: impl FnOnce(Search, Option<&BestResponse>) -> Result<R>,
    ) -> Result<R> {
        let stakes = self.stakes(observed);
        let search = Search::new(observed, &self.players, stakes.clone())?;
        let Some((perfect, _)) = &self.perfect else { return work(search, None) };
        perfect.with_policy(observed.view().vira(), |policy| {
            let best = BestResponse::new(&search, policy, &stakes);
            let Some(best) = &best else { return work(search, None) };
            work(Search { policy, listed: Some(&best.deals), ..search }, Some(best))
        })
    }
}

/// The deals that are consistent with `observed`, or an error about `--moves` if there are none.
fn hidden(observed: &Observed) -> Result<HiddenCards> {
    observed.hidden().map_err(|cause| Error::about("moves", cause))
}

/// The title that describes the rules, less the match and the vira, which are shown below it.
fn title_of(rules: &Rules) -> String {
    simstats_truco::output::title_of(&Rules { is_match: false, vira: None, ..rules.clone() })
}

/// A text table of the vira (the turned-up card), the manilhas (the trumps) and what is known of
/// each hand. `caps` has the highest card strength that each seat can still hold.
fn cards(observed: &Observed, caps: [u8; MAX_PLAYERS]) -> TextTable {
    let view = observed.view();
    let mut table = TextTable::of_facts(ranking_facts(view.board));
    for seat in Seat::all(view.players()) {
        let held = observed.known_position().state().hands[seat.index()];
        let cap = caps[seat.index()];
        let hinted = view.stand_ins(observed.hints(), &mut view.deck().cards().collect());
        let hinted = hinted.into_iter().map(|card| {
            let name = card.to_string();
            if view.board.ranking.is_manilha(card) { name } else { name[..1].into() }
        });
        let named = Vec::from_iter(held.iter().map(Card::to_string).chain(hinted));
        let highest =
            view.turns().iter().rfind(|turn| turn.seat == seat && view.strength(turn.card) == cap);
        if seat == view.seat() {
            table.row([tr!("Seat {seat} (you)"), held.to_string()]);
        } else if seat == view.seat().partner() && (view.board.house.signals || !named.is_empty()) {
            let no_more = (view.board.house.signals
                && observed.unnamed(seat) > observed.hints().len())
            .then(|| {
                if named.is_empty() {
                    tr!("no manilha, 3 or 2")
                } else {
                    tr!("no other manilha, 3 or 2")
                }
            });
            table.row([
                tr!("Seat {seat} holds"),
                join(
                    [join(&named, " ")].into_iter().filter(|it| !it.is_empty()).chain(no_more),
                    "; ",
                ),
            ]);
        } else if let Some(turn) = highest.filter(|_| observed.unnamed(seat) > 0) {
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
    let mut table = figures((tr!("Unseen manilhas"), Align::Inset), cards);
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

/// An action taken less often than this counts as one that perfect play does not make.
const OFF_PATH: f64 = 0.005;
/// The search skips opponent actions that are rarer than this. The solver leaves a tiny probability
/// on every action, and following them all would take many times as long.
const NEGLIGIBLE: f64 = 1e-4;

/// The position for one guess at the opponent's cards, and the chance of that guess.
type World = (Position, f64);

/// The advised player's exact best response to one opponent who follows a known policy.
struct BestResponse<'a> {
    asker: Seat,
    policy: &'a Policy<'a>,
    stakes: &'a Payoffs,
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
    /// Weighs the opponent's possible hands by Bayes' rule. Returns `None` if either seat has made
    /// a move that the policy almost never makes, since it is then no guide to later play.
    fn new(search: &Search, policy: &'a Policy<'a>, stakes: &'a Payoffs) -> Option<Self> {
        let Search { observed, hidden, .. } = search;
        let view = observed.view();
        let asker = view.seat();
        let other = asker.next(2);
        let mut classes = BTreeMap::new();
        for dealt in hidden.sampler.all(usize::MAX)? {
            let hands = hidden.hands(dealt, |_| {});
            let blank = HandClass { hands: Vec::new(), likelihood: 1.0 };
            let strengths = strengths(&view, &hands[other.index()]);
            classes.entry(strengths).or_insert(blank).hands.push(hands);
        }
        let mut classes = Vec::from_iter(classes.into_values());
        let past = |it: &HandClass, seat| past_actions(observed, it.hands[0], seat, policy);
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
            classes.iter().flat_map(|it| it.hands.iter().map(|&hands| (hands, it.likelihood)));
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
