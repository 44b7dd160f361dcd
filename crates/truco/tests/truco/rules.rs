//! Tests of the order of the cards, the tricks and the endings.

use simstats_truco::rules::{Deck, Ending, FIRST_SIDE, Ranking, SECOND_SIDE, TIED};

use crate::{hand, position};

/// The ending, the winning seat and the number of tricks, with the cards played as dealt.
fn outcome(vira: &str, seats: &[&str]) -> (Ending, Option<usize>, usize) {
    let mut position = position(vira, seats, 0);
    while !position.state().is_over() {
        position.play_card(0);
    }
    let decision = position.verdict().unwrap().decision;
    (decision.ending, decision.side.map(|side| side + 1), position.state().board.trick)
}

/// The first trick's result, and who leads next.
fn first_trick(vira: &str, cards: &[&str]) -> (u8, usize) {
    let board = position(vira, cards, cards.len()).state().board;
    (board.tricks().result(0), board.to_play.number())
}

fn ascends(vira: &str, cards: &str) -> bool {
    let ranking = Ranking::under(vira.parse().ok(), Deck::Full);
    cards.split(' ').map(|card| ranking.strength(hand(card)[0])).is_sorted_by(|a, b| a < b)
}

#[test]
fn ranks_and_manilhas_have_their_order() {
    assert!(ascends("7p", "4p 5o 6c 7e Jp Ko Ac 2e 3p Qo Qe Qc Qp"));
    assert!(ascends("mineiro", "4c 5o 6c 7p Qo Jp Ko Ac 2e 3p 7o Ae 7c 4p"));
}

#[test]
fn after_a_vira_of_3_the_4_of_ouros_beats_the_3_of_espadas() {
    assert_eq!(first_trick("3c", &["3e", "4o"]), (SECOND_SIDE, 2));
}

#[test]
fn after_a_tied_trick_its_leader_leads_again() {
    assert_eq!(first_trick("7p", &["3e", "3p"]), (TIED, 1));
    assert_eq!(position("7p", &["4o 2e 5o", "Ko 2p 6o"], 4).state().board.to_play.number(), 2);
}

#[test]
fn each_ending_has_its_winner_and_stops_the_hand() {
    let cases = [
        (["3e 2e 4o", "2p Ap 3p"], Ending::TwoStraight, Some(1), 2),
        (["3e 2e Ap", "2p 3p Ke"], Ending::OneEach, Some(1), 3),
        (["3e 2e Kp", "2p 3p Ae"], Ending::OneEach, Some(2), 3),
        (["3e 4e Qp", "3p 5p 4o"], Ending::FirstTied, Some(2), 2),
        (["3e 4e 4o", "2p 4p Qp"], Ending::SecondTied, Some(1), 2),
        (["3e 2e Ap", "2p 3p Ae"], Ending::ThirdTied, Some(1), 3),
        (["3e 2c Kc", "3c 2p Ap"], Ending::FirstTwoTied, Some(2), 3),
        (["3e 2c Ac", "3c 2p Ap"], Ending::AllTied, None, 3),
    ];
    for (seats, ending, winner, tricks) in cases {
        assert_eq!(outcome("7p", &seats), (ending, winner, tricks), "{seats:?}");
    }
    assert_eq!(outcome("Qc", &["Kp 4o 6o", "Jo 4e 6e"]), (Ending::SecondTied, Some(2), 2));
}

#[test]
fn partners_who_tie_each_other_win_the_trick_and_the_first_leads() {
    assert_eq!(first_trick("4e", &["3p", "2c", "3o", "2e"]), (FIRST_SIDE, 1));
    assert_eq!(first_trick("4e", &["2c", "3p", "2e", "3o"]), (SECOND_SIDE, 2));
    assert_eq!(first_trick("4e", &["2c", "3p", "3e", "3o"]), (TIED, 1));
    assert_eq!(first_trick("4e", &["Kc", "2p", "3e", "Ao"]), (FIRST_SIDE, 3));
}
