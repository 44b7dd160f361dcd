use simstats_core::{Engine, Pool, Seat};
use simstats_truco::players::{Mix, Sharp, network_for};
use simstats_truco::rules::{
    Action, AfterTie, AllTied, Card, Deal, Deck, HAND_SIZE, Hand, Hands, Position, Rules, Variant,
    View,
};

use crate::raises::{RaisePolicy, RaiseSolver, best_responses, traverser};
use crate::{Equities, Holding, Holdings, Payoffs, Value, Vira, index_of, ways};

/// A turned-up card with a reduced deck, which has only `counts` cards of each strength.
fn small_deck(counts: &[usize]) -> Vira {
    let mut vira = Vira::new(Some("3o".parse().unwrap()), Deck::Full);
    vira.cards.truncate(counts.len());
    vira.cards.iter_mut().zip(counts).for_each(|(alike, &count)| alike.truncate(count));
    vira
}

fn solved(
    rules: &Rules,
    vira: &Vira,
    engine: Engine,
    threads: usize,
) -> (RaiseSolver, Payoffs, Value) {
    let pool = Pool::new(Some(threads)).unwrap();
    let payoffs = Equities::shipped(&rules.clone().deck(Deck::Clean)).payoffs(rules.first_score());
    let mut solver = RaiseSolver::new(rules, rules.first_score(), vira, 0.001).unwrap();
    solver.traverser = traverser(engine);
    solver.solve(vira, &payoffs, &pool).unwrap();
    let bounds = solver.best_responses(&payoffs[1], &payoffs[1], &pool);
    (solver, payoffs[1], bounds)
}

/// The solver's bounds on the chance of winning under its own `rules`, and the brute-force bounds
/// for the same strategies under the `real` ones.
fn refereed(rules: &Rules, real: &Rules, counts: &[usize]) -> [Value; 2] {
    let vira = &small_deck(counts);
    let (solver, payoffs, bounds) = solved(rules, vira, Engine::default(), 1);
    let policy = RaisePolicy { solver: &solver, vira };
    let referee =
        Referee { rules: real, vira, payoffs: &payoffs, policy: &|view| policy.mix(view) };
    [bounds, Value::between(referee.best_response(Seat::at(1)), referee.best_response(Seat::FIRST))]
}

fn assert_confirmed(rules: Rules, counts: &[usize]) {
    let [own, plain] = refereed(&rules, &rules, counts);
    assert!(0.0 < own.gap() && own.gap() <= 0.001, "{own:?}");
    assert!(
        (own.low - plain.low).abs() < 2e-6 && (own.high - plain.high).abs() < 2e-6,
        "{own:?} {plain:?}"
    );
}

fn at(own: u32, other: u32) -> Rules {
    Rules::of_match(2).score(own, other)
}

#[test]
fn a_plain_referee_finds_the_same_bounds() {
    assert_confirmed(at(0, 0), &[3, 2, 2, 1, 1]);
    assert_confirmed(at(9, 4), &[4, 3, 2, 1]);
}

#[test]
fn the_referee_finds_the_same_bounds_with_covering() {
    assert_confirmed(at(0, 0).face_down(), &[2, 2, 2, 1, 1]);
    assert_confirmed(at(5, 10).face_down(), &[3, 2, 2, 1, 1]);
}

#[test]
fn the_referee_finds_the_same_bounds_under_house_rules() {
    assert_confirmed(
        at(2, 6).variant(Variant::Mineiro).after_tie(AfterTie::Highest).face_down(),
        &[3, 3, 2, 1],
    );
    assert_confirmed(at(7, 1).all_tied(AllTied::Leader), &[3, 3, 2, 1]);
}

#[test]
fn the_referee_beats_a_strategy_that_expects_no_cover() {
    let [own, plain] = refereed(&at(9, 9), &at(9, 9).face_down(), &[2, 2, 2, 1, 1]);
    assert!(plain.gap() > 2.0 * own.gap(), "{own:?} {plain:?}");
}

#[test]
fn the_referee_finds_the_same_best_replies_to_sharp() {
    let mut vira = Vira::new(Some("3o".parse().unwrap()), Deck::Full);
    let kept = [(2, 2), (6, 3), (8, 2), (9, 1), (12, 1)];
    vira.cards = kept.map(|(strength, count)| vira.cards[strength][..count].to_vec()).into();
    vira.rule_strengths = kept.map(|(strength, _)| vira.rule_strengths[strength]).into();
    for (strength, alike) in vira.cards.iter().enumerate() {
        alike.iter().for_each(|card| vira.by_card[usize::from(card.0)] = strength);
    }
    for rules in [&at(0, 0), &at(7, 4)] {
        let payoffs = &Equities::shipped(rules).payoffs(rules.first_score())[1];
        let referee = Referee { rules, vira: &vira, payoffs, policy: &Sharp::mix };
        let Value { low, high, .. } = best_responses(network_for(2, rules.house), rules, &vira);
        assert!(low < high);
        assert!((low - referee.best_response(Seat::at(1))).abs() < 1e-6);
        assert!((high - referee.best_response(Seat::FIRST)).abs() < 1e-6);
    }
}

#[test]
fn engines_and_threads_change_no_digit() {
    let rules = at(3, 1).face_down();
    let vira = small_deck(&[4, 3, 4, 2, 1, 1, 1]);
    let expected = solved(&rules, &vira, Engine::SCALAR, 1).2;
    for (engine, pool) in Engine::available().into_iter().zip(2..) {
        assert_eq!(solved(&rules, &vira, engine, pool).2, expected, "{engine}");
    }
}

#[test]
fn holdings_stand_in_their_places_and_make_every_hand() {
    let holdings = Holdings::new(13);
    for cards in 1..=3 {
        assert!(
            holdings
                .of(cards)
                .iter()
                .enumerate()
                .all(|(index, holding)| index_of(holding) == index)
        );
    }
    let counts = Vira::new(Some("Ko".parse().unwrap()), Deck::Full).counts();
    assert_eq!(holdings.of(3).iter().map(|hand| ways(&counts[..], hand)).sum::<f64>(), 9139.0);
}

/// The brute-force search drops lines of play less likely than this. No result moves by a
/// millionth.
const NEGLIGIBLE: f64 = 1e-11;

/// A brute-force best response: on `Position`, over every deal and every legal action, with none of
/// the solver's reductions.
struct Referee<'a> {
    /// The rules, with the score.
    rules: &'a Rules,
    vira: &'a Vira,
    payoffs: &'a Payoffs,
    policy: &'a dyn Fn(&View) -> Mix,
}

/// An information set of the responding seat: the positions that it cannot tell apart, each with
/// its weight.
type Lines = Vec<(Position, f64)>;

impl Referee<'_> {
    /// The first player's chance of winning when `seat` makes its best response to the policy.
    fn best_response(&self, seat: Seat) -> f64 {
        let holdings = Holdings::new(self.vira.cards.len());
        let hands = holdings.of(HAND_SIZE);
        let mut value = 0.0;
        let mut all = 0.0;
        for own in hands {
            let lines =
                Lines::from_iter(hands.iter().filter_map(|other| self.deal(seat, own, other)));
            all += lines.iter().map(|line| line.1).sum::<f64>();
            value += self.search(seat, lines);
        }
        value / all
    }

    /// One deal with these strengths, and the number of such deals.
    fn deal(&self, seat: Seat, own: &Holding, other: &Holding) -> Option<(Position, f64)> {
        let mut left = self.vira.clone();
        let mut hands = Hands::default();
        let mut deals = 1.0;
        for (seat, holding) in [(seat, own), (seat.next(2), other)] {
            deals *= ways(&left.counts(), holding);
            let cards: Option<Vec<Card>> =
                holding.iter().map(|&card| left.cards[card].pop()).collect();
            hands[seat.index()] = Hand::full(cards?.try_into().unwrap());
        }
        let deal = Deal { vira: self.vira.card, hands };
        Some((Position::start(self.rules, &deal, Seat::FIRST, self.rules.score), deals))
    }

    fn search(&self, seat: Seat, lines: Lines) -> f64 {
        let Some((first, _)) = lines.first() else { return 0.0 };
        if let Some(verdict) = first.verdict() {
            let payoff = verdict
                .decision
                .side
                .map_or(self.payoffs.drawn, |side| self.payoffs.won(side, verdict.points()));
            return lines.iter().map(|(_, chance)| chance * payoff).sum();
        }
        if first.to_play() == Some(seat) {
            let values = first.actions().into_iter().map(|action| {
                self.search(
                    seat,
                    lines
                        .iter()
                        .map(|(position, chance)| (after(position, action), *chance))
                        .collect(),
                )
            });
            return values.reduce(if seat == Seat::FIRST { f64::max } else { f64::min }).unwrap();
        }
        let mut by_sight: Vec<(Action, Lines)> = Vec::new();
        for (position, reach) in &lines {
            let mix = (self.policy)(&position.view(seat.next(2)).unwrap());
            assert!((mix.iter().map(|(_, chance)| chance).sum::<f64>() - 1.0).abs() < 1e-9);
            for (action, chance) in
                mix.into_iter().filter(|(_, chance)| reach * chance > NEGLIGIBLE)
            {
                let line = (after(position, action), reach * chance);
                let sight = self.sight(action);
                match by_sight.iter_mut().find(|(seen, _)| *seen == sight) {
                    Some((_, alike)) => alike.push(line),
                    None => by_sight.push((sight, vec![line])),
                }
            }
        }
        by_sight.into_iter().map(|(_, lines)| self.search(seat, lines)).sum()
    }

    /// An action as the other seat sees it. Cards of equal strength count as the same card.
    fn sight(&self, action: Action) -> Action {
        match action {
            Action::Play(card) => Action::Play(self.vira.cards[self.vira.strength(card)][0]),
            Action::Cover(_) => Action::CoverUnseen,
            call => call,
        }
    }
}

fn after(position: &Position, action: Action) -> Position {
    let mut next = position.clone();
    next.play(action).unwrap();
    next
}
