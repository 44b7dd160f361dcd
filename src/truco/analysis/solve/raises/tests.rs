use super::holdings::{Holdings, place, ways};
use super::policy::Policy;
use super::referee::Referee;
use super::reply::best_replies;
use super::solver::Solver;
use crate::runner::pool::Pool;
use crate::truco::analysis::solve::bounds::{Bounds, Prizes};
use crate::truco::analysis::solve::chances::Chances;
use crate::truco::analysis::solve::viras::Vira;
use crate::truco::players::sharp::{Memory, Sight, network_for};
use crate::truco::{AfterTie, AllTied, Deck, Rules, Variant, View};
use crate::{Engine, Seat};

/// With so many cards of each strength.
fn small_deck(counts: &[usize]) -> Vira {
    let mut vira = Vira::new(Some("3o".parse().unwrap()), Deck::Full);
    vira.cards.truncate(counts.len());
    vira.cards.iter_mut().zip(counts).for_each(|(alike, &count)| alike.truncate(count));
    vira
}

fn solved(rules: &Rules, vira: &Vira, engine: Engine, threads: usize) -> (Solver, Prizes, Bounds) {
    let pool = Pool::new(Some(threads)).unwrap();
    let prizes = Chances::shipped(&rules.clone().deck(Deck::Clean)).prizes(rules.first_score());
    let mut solver = Solver::new(rules, rules.first_score(), vira, engine).unwrap();
    solver.solve(vira, &prizes, 0.001, &pool).unwrap();
    let bounds = solver.best_replies(&prizes[1], &prizes[1], &pool);
    (solver, prizes[1], bounds)
}

/// The solver's bounds under its own rules, and the referee's under the `real` ones.
fn refereed(rules: &Rules, real: &Rules, counts: &[usize]) -> [Bounds; 2] {
    let vira = &small_deck(counts);
    let (solver, prizes, bounds) = solved(rules, vira, Engine::default(), 1);
    let policy = Policy::new(&solver, vira, &prizes);
    let referee = Referee { rules: real, vira, prizes: &prizes, policy: &|view| policy.mix(view) };
    [bounds, Bounds { low: referee.best_reply(Seat::at(1)), high: referee.best_reply(Seat::FIRST) }]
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
fn it_does_so_with_covering() {
    assert_confirmed(at(0, 0).face_down(), &[2, 2, 2, 1, 1]);
    assert_confirmed(at(5, 10).face_down(), &[3, 2, 2, 1, 1]);
}

#[test]
fn it_does_so_under_the_other_house_rules() {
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
    vira.cards = [(2, 2), (6, 3), (8, 2), (9, 1), (12, 1)]
        .map(|(strength, count)| vira.cards[strength][..count].to_vec())
        .into();
    let policy = |view: &View| {
        let memory = Memory::of(view);
        let mix = Sight::of(view, &memory).frequencies(network_for(2)).into_iter();
        mix.map(|(choice, often)| (choice.action(view.hand(), view.board.ranking, false), often))
            .collect()
    };
    for rules in [&at(0, 0), &at(7, 4)] {
        let prizes = &Chances::shipped(rules).prizes(rules.first_score())[1];
        let referee = Referee { rules, vira: &vira, prizes, policy: &policy };
        let Bounds { low, high } = best_replies(network_for(2), rules, &vira, prizes);
        assert!(low < high);
        assert!((low - referee.best_reply(Seat::at(1))).abs() < 1e-6);
        assert!((high - referee.best_reply(Seat::FIRST)).abs() < 1e-6);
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
            holdings.of(cards).iter().enumerate().all(|(index, holding)| place(holding) == index)
        );
    }
    let counts = Vira::new(Some("Ko".parse().unwrap()), Deck::Full).counts();
    assert_eq!(holdings.of(3).iter().map(|hand| ways(&counts[..], hand)).sum::<f64>(), 9139.0);
}
