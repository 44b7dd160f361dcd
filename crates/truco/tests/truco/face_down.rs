//! Tests of cards that are played face down.

use simstats_core::testing::dice;
use simstats_core::{Dice, ObservedGame, Run, Seat};
use simstats_truco::engine::Truco;
use simstats_truco::players::{Player, Strategy};
use simstats_truco::rules::{
    Action, AfterTie, Card, CardReader, Ending, Iron, Observed, PlayError, Position, Rules, View,
    typed_moves,
};

use crate::hand;

const TWO: [&str; 2] = ["3o Ko 5o", "2e Qe 4e"];
const FOUR: [&str; 4] = ["3o Ko 5o", "2e Qe 4e", "Ac Jc 4c", "Ap Qp 5p"];

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

fn actions(moves: &str) -> Vec<Action> {
    typed_moves(moves, CardReader::default()).unwrap().iter().map(|typed| typed.action).collect()
}

fn after(rules: Rules, seats: &[&str], moves: &str) -> Result<Position, PlayError> {
    let hands = Vec::from_iter(seats.iter().map(|cards| hand(cards)));
    let mut position = Position::new(&rules, Some(card("6o")), &hands).unwrap();
    actions(moves).into_iter().try_for_each(|action| position.play(action))?;
    Ok(position)
}

#[test]
fn a_covered_card_loses_to_every_open_one_and_ties_with_its_like() {
    let result = |seats: &[&str], moves| {
        let position = after(Rules::new(seats.len()).face_down(), seats, moves).unwrap();
        position.verdict().map(|verdict| (verdict.ending(), verdict.decision.side))
    };
    assert_eq!(result(&TWO, "3o 2e down:Ko 4e Qe 5o"), Some((Ending::OneEach, Some(1))));
    assert_eq!(result(&TWO, "3o 2e 5o down:Qe"), Some((Ending::TwoStraight, Some(0))));
    assert_eq!(result(&TWO, "3o 2e down:5o down:Qe"), Some((Ending::SecondTied, Some(0))));
    let all_but_one = "3o 2e Ac Ap down:Ko down:Qe 4c down:Qp";
    assert_eq!(result(&FOUR, all_but_one), Some((Ending::TwoStraight, Some(0))));
    let all = "5o 2e Ac Ap down:Qe down:Jc down:Qp down:3o";
    assert_eq!(result(&FOUR, all), Some((Ending::SecondTied, Some(1))));
}

#[test]
fn nobody_covers_where_the_rules_forbid_it() {
    let refusal = |rules, seats: [&str; 2], moves| after(rules, &seats, moves).err();
    let rules = Rules::of_match(2).face_down();
    assert_eq!(refusal(Rules::new(2), TWO, "3o 2e down:5o"), Some(PlayError::NoCovering));
    assert_eq!(refusal(rules.clone(), TWO, "3o down:2e"), Some(PlayError::CoverInFirstTrick));
    assert_eq!(refusal(rules.clone(), TWO, "3o 2e down"), Some(PlayError::CoverUnnamed));
    assert_eq!(refusal(rules.clone(), TWO, "3o 2e down:Qe"), Some(PlayError::NotHeld(card("Qe"))));
    let iron = rules.clone().score(11, 11);
    assert_eq!(refusal(iron.clone(), TWO, "3o 2e down:Ko"), Some(PlayError::CoverForced));
    assert_eq!(refusal(iron.iron(Iron::Sighted), TWO, "3o 2e down:Ko"), None);
    let tied = ["3o Ko 5o", "3e Ke 4e"];
    let highest = rules.clone().after_tie(AfterTie::Highest);
    assert_eq!(refusal(rules, tied, "3o 3e down:Ko"), None);
    assert_eq!(refusal(highest.clone(), tied, "3o 3e down:Ko"), Some(PlayError::CoverForced));
    assert_eq!(refusal(highest, tied, "3o 3e Ko Ke down:5o"), None);
}

#[test]
fn a_cover_is_read_in_each_spelling() {
    let named = Action::Cover(card("4p"));
    assert_eq!(actions("down:4p DOWN:4♣ coberta: 4p encoberta:4 de paus"), [named; 4]);
    assert_eq!(actions("Coberta 4p"), [Action::CoverUnseen, Action::Play(card("4p"))]);
    assert!(typed_moves("down:9p", CardReader::default()).is_err());
}

#[test]
fn no_other_seat_can_tell_which_card_was_covered() {
    // Seat 1 decides at the brink, and so has seen its partner's cards.
    let rules = Rules::of_match(4).face_down().score(11, 3);
    let shown = |covered: &str, seat: usize| {
        let position =
            after(rules.clone(), &FOUR, &format!("play 3o 2e Ac Ap 5o Qe down:{covered}")).unwrap();
        let view = position.view(Seat::at(seat)).unwrap();
        assert_eq!((view.turns().len(), view.trick().len()), (6, 2));
        assert_eq!(view.unseen().any(|unseen| unseen == card(covered)), seat != 2);
        format!("{view:?} {:?} {:?}", view.partner_cards(), Vec::from_iter(view.unseen()))
    };
    for seat in 0..4 {
        assert_eq!(shown("Jc", seat) == shown("4c", seat), seat != 2);
    }
}

#[test]
fn an_observer_follows_covered_cards_without_learning_them() {
    for (number, rules) in (1..=400).zip([Rules::of_match(2), Rules::new(4)].iter().cycle()) {
        let rules = &rules.clone().face_down().after_tie(AfterTie::Highest);
        let mut position = Position::deal(rules, 1, number).unwrap();
        let mut dice = dice(2, number).for_guess();
        let seat = Seat::at(dice.below(rules.players));
        let truth = position.view(seat).unwrap();
        let observed = Observed::before(&truth);
        let mut observed = observed.knowing(seat, truth.hand()).unwrap();
        while let Some(mover) = position.to_play() {
            let actions = position.actions();
            let action = actions[dice.below(actions.len())];
            let is_hidden = matches!(action, Action::Cover(_)) && mover != seat;
            assert!(observed.actions().contains(&if is_hidden {
                Action::CoverUnseen
            } else {
                action
            }));
            position.play(action).unwrap();
            observed = observed.after(action).unwrap();
            let guess = observed.position(observed.hidden().unwrap().draw(&mut dice));
            let seen = [observed.view(), guess.seen_by(seat), position.seen_by(seat)]
                .map(|view| format!("{view:?}"));
            assert!(seen[0] == seen[2] && seen[1] == seen[2], "{seen:#?}");
            assert_eq!(guess.verdict(), position.verdict());
        }
    }
}

/// A strategy that plays, raises and covers at random.
struct Wild;

impl Strategy for Wild {
    fn name(&self) -> &str {
        "wild"
    }

    fn choose(&self, _: &View, cards: &[Card], dice: &mut Dice) -> Card {
        cards[dice.below(cards.len())]
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        [Action::Play, Action::Cover][dice.below(2)](self.choose(view, cards, dice))
    }

    fn raises(&self, _: &View, dice: &mut Dice) -> bool {
        dice.below(4) == 0
    }
}

#[test]
fn every_built_in_strategy_plays_beside_and_against_those_who_cover() {
    for name in ["dealt", "random", "strongest", "thrifty", "casual", "search"] {
        let known: Player = name.parse().unwrap();
        let wild = Player::new(Wild);
        let against = Truco::new(Rules::of_match(2).face_down(), &[known.clone(), wild.clone()]);
        let wins = Run::new(40, 1).play(&against.unwrap()).unwrap().row("win", "1").unwrap();
        assert!(wins.estimate > Some(0.5), "{name}");
        let pairs = Rules::of_match(4).face_down().after_tie(AfterTie::Highest).score(11, 2);
        let beside = Truco::new(pairs, &[known.clone(), known, wild.clone(), wild]).unwrap();
        assert_eq!(Run::new(60, 1).play(&beside).unwrap().row("win", "1").unwrap().trials, 60);
    }
}
