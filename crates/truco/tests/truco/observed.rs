//! Tests that an observer without the deal follows a hand correctly.

use simstats_core::testing::dice;
use simstats_core::{ObservedGame, Seat};
use simstats_truco::rules::{AfterTie, Deck, Observed, Position, Rules, Variant};

#[test]
fn an_observer_expects_every_true_action_and_agrees_on_the_result() {
    let highest = Rules::new(4).deck(Deck::Clean).after_tie(AfterTie::Highest);
    let tables = [
        Rules::new(2),
        Rules::of_match(4).variant(Variant::Mineiro),
        Rules::of_match(2).score(3, 11),
        Rules::of_match(2).deck(Deck::Clean).after_tie(AfterTie::Highest).score(11, 11),
        highest,
    ];
    for rules in &tables {
        for number in 1..=100 {
            watch(rules, number, Seat::at(number as usize % rules.players));
        }
    }
}

/// Plays a hand at random to its end, and checks at each step what `seat` expects.
fn watch(rules: &Rules, number: u64, seat: Seat) {
    let mut position = Position::deal(rules, 1, number).unwrap();
    let mut dice = dice(2, number).for_guess();
    let truth = position.view(seat).unwrap();
    let observed = Observed::new(&Rules { vira: truth.vira(), ..rules.clone() }, Seat::FIRST, seat);
    let mut observed = observed.knowing(seat, truth.hand()).unwrap();
    while let Some(mover) = position.to_play() {
        assert_eq!((observed.to_play(), observed.outcome()), (Some(mover), None));
        let actions = position.actions();
        let expected = observed.actions();
        assert!(actions.iter().all(|action| expected.contains(action)), "hand {number}");
        assert!(mover != seat || position.is_blind() || actions == expected);
        let action = actions[dice.below(actions.len())];
        position.play(action).unwrap();
        observed = observed.after(action).unwrap();
        let guess = observed.position(observed.hidden().unwrap().draw(&mut dice));
        assert_eq!(guess.verdict(), position.verdict());
    }
    assert_eq!((observed.outcome(), observed.actions()), (position.verdict(), vec![]));
}
