//! Tests of the built-in strategies, and of a strategy that cheats.

use simstats_core::testing::dice;
use simstats_core::{Dice, Error, Run, Seat};
use simstats_truco::engine::{Truco, compare};
use simstats_truco::players::{Answer, Player, Strategy};
use simstats_truco::rules::{Action, Card, Position, Rules, View};

use crate::{hand, position};

fn player(name: &str) -> Player {
    name.parse().unwrap()
}

fn choice(strategy: &str, position: Position) -> String {
    let view = position.seen_by(position.state().board.to_play);
    player(strategy).choose(&view, view.hand(), &mut dice(1, 1)).letters()
}

#[test]
fn of_equal_cards_the_first_dealt_is_played() {
    assert_eq!(choice("strongest", position("7p", &["4o 3e 3p", "5o 5e 5c"], 0)), "3e");
    assert_eq!(choice("thrifty", position("7p", &["4o 3e 3p", "5e 5o 5c"], 1)), "5e");
}

#[test]
fn thrifty_leads_high_and_wins_as_cheaply_as_it_can() {
    assert_eq!(choice("thrifty", position("7p", &["4o Qo 3p", "5o 5e 5c"], 0)), "Qo");
    assert_eq!(choice("thrifty", position("7p", &["Ko 4o 4e", "3p Ke Ao"], 1)), "Ao");
    assert_eq!(choice("thrifty", position("7p", &["3o 4o 4e", "3p 5e Ao"], 1)), "5e");
}

#[test]
fn thrifty_plays_its_strongest_after_a_tied_first_trick() {
    assert_eq!(choice("thrifty", position("7p", &["Ko 4o 4e", "Ke 5o 3p"], 3)), "3p");
}

#[test]
fn in_pairs_thrifty_saves_cards_behind_a_partner_and_settles_for_a_tie_when_ahead() {
    assert_eq!(choice("thrifty", position("7p", &["3o", "Ko", "Qp 4o 2e", "5e"], 2)), "4o");
    assert_eq!(
        choice("thrifty", position("7p", &["3o 4e", "5o Ko", "4o 3p Ke", "5e 6e"], 6)),
        "Ke"
    );
}

#[test]
fn bots_choose_alike_when_hidden_cards_are_swapped() {
    let deals = [("3o Ke 5c", ["Qp Qc 3e", "4o 4e 5o"]), ("2o 2e 6c", ["Ao Ac 7e", "Qo 4c Jp"])];
    for bot in ["search", "expert"] {
        for (own, others) in deals {
            let choices = others.map(|other| choice(bot, position("7p", &[own, other], 0)));
            assert_eq!(choices[0], choices[1]);
        }
        let behind = |hidden| choice(bot, position("7p", &[hidden, "3o Ae 5c"], 1));
        assert_eq!(behind("Ko Qp Qc"), behind("Ko 4o 4e"));
    }
}

/// A hand of a match at `score`, with the vira 7 of clubs, after these `actions`.
fn in_match(score: [u32; 2], hands: &[&str], actions: &[Action]) -> Position {
    let rules = Rules::of_match(hands.len()).score(score[0], score[1]);
    let hands = Vec::from_iter(hands.iter().map(|cards| hand(cards)));
    let mut position = Position::new(&rules, "7p".parse().ok(), &hands).unwrap();
    actions.iter().for_each(|&action| position.play(action).unwrap());
    position
}

fn play(card: &str) -> Action {
    Action::Play(card.parse().unwrap())
}

#[test]
fn a_searcher_runs_from_a_raise_in_a_hand_that_it_has_certainly_lost() {
    // Seat 1 took the first trick and has led the zap. Seat 2's bluff is raised back.
    let actions = [play("3o"), play("4e"), play("Qp"), Action::Raise, Action::Raise];
    for score in [[0, 0], [5, 8], [6, 2]] {
        let position = in_match(score, &["3o Qp 4o", "4e Qc Qe"], &actions);
        for bot in ["search", "expert"] {
            let answer = player(bot).answers(&position.seen_by(Seat::at(1)), 6, &mut dice(1, 1));
            assert_eq!(answer, Answer::Refuse, "{bot} at {score:?}");
        }
    }
}

#[test]
fn a_searcher_never_runs_with_a_sure_hand() {
    let position = in_match([0, 0], &["4o 5o 6o", "Qp Qc Qe"], &[Action::Raise]);
    for (bot, game) in ["search", "expert"].into_iter().cycle().zip(1..=6) {
        let answer = player(bot).answers(&position.seen_by(Seat::at(1)), 3, &mut dice(1, game));
        assert_ne!(answer, Answer::Refuse, "{bot}");
    }
}

#[test]
fn a_searcher_counts_its_partners_cards_at_the_brink() {
    for bot in ["search", "expert"] {
        let concedes = |partner| {
            let position = in_match([11, 3], &["4o 5e 6c", "Ko Ke Kc", partner, "Ao Ae Ac"], &[]);
            let view = position.seen_by(Seat::FIRST);
            player(bot).concedes(&view, view.partner_cards(), &mut dice(1, 1))
        };
        assert!(concedes("4e 5o 6o") && !concedes("Qp Qc 3o"), "{bot}");
    }
}

#[test]
fn casual_loses_to_sharp_as_a_fair_amateur_would() {
    for players in [2, 4] {
        let pairing = compare(Rules::of_match(players), player("casual"), player("sharp")).unwrap();
        let score = Run::new(4_000, 1).play(&pairing).unwrap().row("score", "all").unwrap();
        assert!((0.35..0.42).contains(&score.estimate.unwrap()), "{score:?}");
    }
}

#[test]
fn only_the_seat_that_decides_at_the_brink_remembers_its_partners_cards() {
    let hands = ["4o 5e 6c", "Ko Ke Kc", "Qp Qc 3o", "Ao Ae Ac"].map(hand);
    let mut position = simstats_truco::rules::Position::new(
        &Rules::of_match(4).score(11, 3),
        "7p".parse().ok(),
        &hands,
    )
    .unwrap();
    position.play_on();
    (0..3).for_each(|_| position.play_card(0));
    let shown: Vec<usize> =
        Seat::all(4).map(|seat| position.seen_by(seat).partner_cards().len()).collect();
    assert_eq!(shown, [2, 0, 0, 0]);
}

#[test]
fn a_card_that_is_not_held_fails_the_run_and_names_its_game() {
    struct Cheat;
    impl Strategy for Cheat {
        fn name(&self) -> &str {
            "cheat"
        }

        fn choose(&self, view: &View, _: &[Card], _: &mut Dice) -> Card {
            view.vira().unwrap()
        }
    }
    let game =
        Truco::new(Rules::new(2).vira("7p".parse().unwrap()), &[Player::new(Cheat)]).unwrap();
    let expected = Error::illegal_move(1, "cheat", "7♣");
    assert_eq!(Run::new(1000, 1).play(&game), Err(expected));
}
