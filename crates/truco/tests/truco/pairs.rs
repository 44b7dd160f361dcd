//! Tests of what partners may do together: signal, and answer for each other. And of giving up.

use proptest::prelude::*;
use simstats_core::Seat;
use simstats_core::testing::{dice, seeded};
use simstats_truco::rules::{Action, Ending, Iron, Observed, PlayError, Position, Rules};

use crate::hand;

/// Under a vira of K♦ the aces are the manilhas.
fn dealt(rules: Rules) -> Position {
    let hands = ["4o 5o 6o", "3o 7c Ao", "2e Ap 2c", "Qo Qe Jc"].map(hand);
    Position::new(&rules, "Ko".parse().ok(), &hands).unwrap()
}

fn signals(position: &Position) -> Vec<Vec<u8>> {
    Seat::all(4).map(|seat| position.view(seat).unwrap().signals().to_vec()).collect()
}

fn play(position: &mut Position, cards: &str) {
    cards.split(' ').for_each(|card| position.play(Action::Play(card.parse().unwrap())).unwrap());
}

#[test]
fn a_seat_is_told_of_its_partners_manilhas_threes_and_twos_until_they_are_shown() {
    let mut position = dealt(Rules::of_match(4).signals().face_down());
    assert_eq!(signals(&position), [vec![14, 9, 9], vec![], vec![], vec![11, 10]]);
    play(&mut position, "4o 3o 2e Qo");
    assert_eq!(signals(&position), [vec![14, 9], vec![], vec![], vec![11]]);
    // A covered card stays in the signal, or the partner would learn which it was.
    position.play(Action::Cover("Ao".parse().unwrap())).unwrap();
    assert_eq!(signals(&position)[3], [11]);
}

#[test]
fn nobody_signals_without_the_rule_or_in_a_blind_hand() {
    let iron = Rules::of_match(4).signals().score(11, 11);
    for rules in [Rules::of_match(4), iron.clone()] {
        assert!(signals(&dealt(rules)).iter().all(Vec::is_empty));
    }
    assert_eq!(signals(&dealt(iron.iron(Iron::Sighted)))[0], [14, 9, 9]);
    assert!(Rules::new(2).signals().check().unwrap_err().to_string().contains("players 4"));
}

#[test]
fn either_partner_answers_a_raise() {
    let [first, second, third, fourth] = [0, 1, 2, 3].map(Seat::at);
    let mut position = dealt(Rules::of_match(4));
    assert_eq!(position.play_as(third, Action::Raise), Err(PlayError::OutOfTurn(third)));
    position.play(Action::Raise).unwrap();
    assert_eq!(position.play_as(third, Action::Accept), Err(PlayError::OutOfTurn(third)));
    assert_eq!(position.play_as(fourth, Action::PlayOn), Err(PlayError::MustAnswer));
    assert_eq!(position.to_play(), Some(second));
    position.play_as(fourth, Action::Raise).unwrap();
    assert_eq!(position.to_play(), Some(first));
    position.play_as(third, Action::Accept).unwrap();
    assert_eq!((position.to_play(), position.view(first).unwrap().stake()), (Some(first), 6));
    let view = position.view(first).unwrap();
    assert!(view.bets().iter().map(|bet| bet.seat).eq([first, fourth, fourth, third]));
}

#[test]
fn either_partner_decides_at_the_brink_and_sees_the_others_cards() {
    let mut position = dealt(Rules::of_match(4).score(5, 11));
    position.play_as(Seat::at(3), Action::PlayOn).unwrap();
    let view = position.view(Seat::at(3)).unwrap();
    assert_eq!((view.partner_cards(), view.stake()), (&*hand("3o 7c Ao"), 3));
    assert_eq!(position.to_play(), Some(Seat::FIRST));
}

#[test]
fn a_seat_may_give_up_for_the_present_stake_but_is_not_offered_it() {
    let mut position = dealt(Rules::of_match(4));
    position.play(Action::Raise).unwrap();
    position.play(Action::Accept).unwrap();
    play(&mut position, "4o");
    assert!(!position.actions().contains(&Action::Refuse));
    assert!(position.play_as(Seat::at(3), Action::Refuse).is_err());
    position.play(Action::Refuse).unwrap();
    let verdict = position.verdict().unwrap();
    assert_eq!((verdict.ending(), verdict.points()), (Ending::Refused, 3));
    assert!(verdict.winners().eq([0, 2].map(Seat::at)));

    let mut position = dealt(Rules::of_match(4));
    for action in [[Action::Raise; 4].as_slice(), &[Action::Accept, Action::Refuse]].concat() {
        position.play(action).unwrap();
    }
    assert_eq!(position.verdict().unwrap().points(), 12);
    assert_eq!(dealt(Rules::new(4)).play(Action::Refuse), Err(PlayError::NothingToAnswer));
}

proptest! {
    #![proptest_config(seeded(400))]

    /// A search starts from a view, so it must rebuild who answered and what was signalled.
    #[test]
    fn every_guess_at_a_view_shows_that_view(seed: u64, own in 0..12u32, has_signals: bool) {
        let rules = Rules::of_match(4).score(own.max(9), 3).face_down();
        let rules = if has_signals { rules.signals() } else { rules };
        let (mut position, dice) = (Position::deal(&rules, seed, 1).unwrap(), &mut dice(seed, 1).for_guess());
        while position.to_play().is_some() {
            if dice.below(2) == 0 {
                position.play(Action::Defer).ok();
            }
            let view = position.seen_by(position.to_play().unwrap());
            let observed = Observed::of(&view);
            let guess = observed.position(observed.hidden().unwrap().draw(dice));
            let seen = guess.seen_by(view.seat());
            prop_assert_eq!((guess.to_play(), seen.bets()), (position.to_play(), view.bets()));
            prop_assert_eq!(seen.signals(), view.signals());
            prop_assert_eq!(guess.actions().len(), position.actions().len());
            let mut actions = position.actions();
            actions.retain(|action| !matches!(action, Action::Refuse | Action::Concede));
            actions.extend(actions.last().copied());
            position.play(actions[dice.below(actions.len())]).unwrap();
        }
    }
}
