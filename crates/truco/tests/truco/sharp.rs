//! Tests of `sharp`: its kernel, the legality of its choices, and its strength.

use proptest::prelude::*;
use simstats_core::testing::{
    assert_engines_agree, assert_logs_agree, assert_matches_agree, dice, seeded,
};
use simstats_core::{MAX_GAMES, Run, Seat};
use simstats_truco::engine::compare;
use simstats_truco::players::Sharp;
use simstats_truco::rules::{Action, Card, House, Iron, Position, Rules, View};

use crate::engines::any_rules;
use crate::{hand, table};

/// The actions of `sharp`, with their probabilities.
fn mix(view: &View) -> Vec<(Action, f64)> {
    Sharp::mix(view).to_vec()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_kernel_plays_it_as_the_plain_twin_does(
        mut rules in any_rules(),
        face_down: bool,
        names in prop::array::uniform4(prop::sample::select(&["sharp", "sharp", "random", "thrifty"][..])),
        seed: u64,
        first in 1..MAX_GAMES,
    ) {
        rules.house.face_down = face_down;
        let names = names[..rules.players].join(",");
        let table = table(rules, &names);
        assert_engines_agree(&table, seed, first..first + 500);
        assert_logs_agree(table, seed, first..first + 100);
    }

    #[test]
    fn each_kernel_plays_its_matches_as_the_scalar_engine_does(
        table_rules in any_rules(),
        (is_sighted, face_down, score) in (any::<bool>(), any::<bool>(), prop::array::uniform2(0..12u32)),
        names in prop::array::uniform4(prop::sample::select(&["sharp", "sharp", "sharp", "sharp", "random", "reckless"][..])),
        seed: u64,
        first in 1..MAX_GAMES,
    ) {
        let Rules { players, variant, house, .. } = table_rules;
        let [a, b] = score.map(|points| points - points % variant.stakes()[0]);
        let rules = Rules { variant, house: House { face_down, ..house }, ..Rules::of_match(players) }
            .score(a, b)
            .iron(if is_sighted { Iron::Sighted } else { Iron::Blind });
        assert_matches_agree(&table(rules, &names[..players].join(",")), seed, first..first + 150);
    }

    /// Plays one list of actions on two deals that differ in all that the seat has not seen.
    #[test]
    fn its_options_are_legal_and_hidden_cards_cannot_change_them(
        table_rules in any_rules(),
        score in prop::array::uniform2(0..12u32),
        seed: u64,
    ) {
        let Rules { players, variant, house, .. } = table_rules;
        let [a, b] = score.map(|points| points - points % variant.stakes()[0]);
        let rules = Rules { variant, house, ..Rules::of_match(players) };
        let rules = rules.score(a, b).iron(Iron::Sighted).face_down();
        let start = Position::deal(&rules, seed, 1).unwrap();
        let mut position = start.clone();
        let mut played = Vec::new();
        let dice = &mut dice(seed, 2);
        while let Some(seat) = position.to_play() {
            let own = mix(&position.seen_by(seat));
            assert!(own.iter().all(|&(action, _)| position.check(action).is_ok()), "{own:?}");
            assert_eq!(own.iter().map(|option| option.1).sum::<f64>(), 1.0);
            if let Some(other) = with_other_hidden_cards(&rules, &start, &position, &played) {
                assert_eq!(own, mix(&other.seen_by(seat)));
            }
            let mut actions = position.actions();
            actions.retain(|action| !matches!(action, Action::Refuse | Action::Concede));
            played.push(actions[dice.below(actions.len())]);
            position.play(played[played.len() - 1]).unwrap();
        }
    }
}

/// The position `now` on a deal with other hidden cards, or `None` if those make an action illegal.
fn with_other_hidden_cards(
    rules: &Rules,
    start: &Position,
    now: &Position,
    played: &[Action],
) -> Option<Position> {
    let view = now.seen_by(now.to_play()?);
    // A partner who signals keeps its cards. The other side's signals change with theirs.
    let partner = start.state().hands[view.seat().partner().index()];
    let known = if rules.house.signals { &partner } else { view.partner_cards() };
    let hidden = Vec::from_iter(view.unseen().filter(|card| !known.contains(card)));
    let swap = |card: Card| match hidden.iter().position(|&other| other == card) {
        Some(place) => hidden[hidden.len() - 1 - place],
        None => card,
    };
    let hands = Seat::all(rules.players).map(|seat| {
        let cards = start.state().hands[seat.index()];
        simstats_truco::rules::Hand::full([0, 1, 2].map(|index| swap(cards[index])))
    });
    let mut position = Position::new(rules, view.vira(), &Vec::from_iter(hands)).unwrap();
    for &action in played {
        let action =
            if let Action::Cover(card) = action { Action::Cover(swap(card)) } else { action };
        position.play(action).ok()?;
    }
    Some(position)
}

/// How often seat 2 refuses a first truco with these cards, under a vira of K♦.
fn refusals(cards: &str) -> f64 {
    let hands = [hand("4c 5c 6c"), hand(cards)];
    let mut position = Position::new(&Rules::of_match(2), "Ko".parse().ok(), &hands).unwrap();
    position.play(Action::Raise).unwrap();
    let mix = mix(&position.seen_by(Seat::at(1)));
    mix.into_iter().find(|option| option.0 == Action::Refuse).map_or(0.0, |it| it.1)
}

#[test]
fn it_refuses_with_nothing_and_never_with_the_best_cards() {
    assert!(refusals("4o 5e 6p") > 0.9);
    assert_eq!(refusals("Ap Ac 3e"), 0.0);
}

#[test]
fn the_leader_of_a_single_hand_gets_the_share_of_perfect_play() {
    let report = Run::new(400_000, 1).play(&table(Rules::new(2), "sharp")).unwrap();
    let [first, second] = ["1", "2"].map(|seat| report.row("win", seat).unwrap().estimate.unwrap());
    assert!((0.5 + (first - second) / 2.0 - 0.447).abs() < 0.01, "{first} {second}");
}

#[test]
fn it_punishes_those_who_never_fold() {
    for (players, fool, least) in
        [(4, "thrifty", 0.78), (2, "thrifty", 0.75), (2, "reckless", 0.75)]
    {
        let [sharp, fool] = ["sharp", fool].map(|name| name.parse().unwrap());
        let game = compare(Rules::of_match(players), sharp, fool).unwrap();
        let score = Run::new(2_000, 1).play(&game).unwrap().row("score", "all").unwrap();
        assert!(score.estimate > Some(least), "{score:?}");
    }
}
