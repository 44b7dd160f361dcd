//! Tests of the house rules.

use std::collections::HashSet;

use simstats_core::testing::dice;
use simstats_core::{Dice, Run, Seat, Table};
use simstats_truco::engine::Truco;
use simstats_truco::engine::facts::Played;
use simstats_truco::players::{Player, Strategy};
use simstats_truco::rules::{
    Action, AfterTie, AllTied, Card, Deck, Ending, Iron, Observed, PlayError, Position, Rules,
    Variant, View,
};

use crate::{hand, table};

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

fn after(rules: &Rules, vira: &str, seats: [&str; 2], played: &str) -> Position {
    let mut position = Position::new(rules, vira.parse().ok(), &seats.map(hand)).unwrap();
    for played in played.split_whitespace() {
        position.play(Action::Play(card(played))).unwrap();
    }
    position
}

fn highest() -> Rules {
    Rules::new(2).variant(Variant::Mineiro).after_tie(AfterTie::Highest)
}

#[test]
fn in_a_clean_deck_a_vira_of_3_makes_the_queens_manilhas() {
    let position = after(&Rules::new(2).deck(Deck::Clean), "3c", ["Qo Qp Jo", "3p Ko Ao"], "");
    let view = position.view(Seat::FIRST).unwrap();
    assert_eq!(["Qo", "Qp", "3p", "Jo"].map(|text| view.strength(card(text))), [11, 14, 10, 6]);
    assert_eq!(view.unseen().count(), 24 - 4);
    let hands = [hand("4o Qp Jo"), hand("3p Ko Ao")];
    assert!(Position::new(&Rules::new(2).deck(Deck::Clean), Some(card("3c")), &hands).is_err());
}

#[test]
fn after_a_tied_first_trick_the_highest_card_must_be_played() {
    let position = &mut after(&highest(), "", ["Ko 4o 2e", "Ke 5o 5c"], "Ko Ke");
    assert_eq!(position.actions(), [Action::Play(card("2e"))]);
    assert_eq!(
        position.play(Action::Play(card("4o"))),
        Err(PlayError::MustPlayHighest(card("2e")))
    );
    position.play(Action::Play(card("2e"))).unwrap();
    assert_eq!(position.actions(), ["5o", "5c"].map(card).map(Action::Play));
    assert_eq!(after(&highest(), "", ["Ko 4o 2e", "Qe 5o 5c"], "Ko Qe").actions().len(), 2);
}

#[test]
fn a_strategy_is_not_asked_for_a_forced_card() {
    struct FirstTrickOnly;
    impl Strategy for FirstTrickOnly {
        fn name(&self) -> &str {
            "first-trick-only"
        }

        fn choose(&self, view: &View, cards: &[Card], _: &mut Dice) -> Card {
            assert!(view.turns().len() < 2);
            cards[0]
        }
    }
    let game = Truco::new(highest(), &[Player::new(FirstTrickOnly)]).unwrap();
    let mut position = after(&highest(), "", ["Ko 4o 2e", "Ke 5o 5c"], "");
    game.play_cards(&mut position, &mut dice(1, 1)).unwrap();
    let played =
        position.seen_by(Seat::FIRST).turns().iter().map(|turn| turn.card).collect::<Vec<_>>();
    assert_eq!(played, ["Ko", "Ke", "2e", "5o"].map(card));
}

#[test]
fn three_ties_go_to_the_side_that_led() {
    let rules = Rules::new(2).all_tied(AllTied::Leader);
    let verdict =
        after(&rules, "4o", ["Ko Jo Qo", "Ke Je Qe"], "Ko Ke Jo Je Qo Qe").verdict().unwrap();
    assert_eq!((verdict.ending(), verdict.points()), (Ending::AllTied, 1));
    assert!(verdict.winners().eq([Seat::FIRST]));

    let game = table(Rules::of_match(4).deck(Deck::Clean).all_tied(AllTied::Leader), "dealt");
    let mut by_leader = [0; 4];
    for number in 1..=10_000 {
        game.watch_match(1, number, |_, Played { position, .. }, _| {
            let (verdict, leader) =
                (position.verdict().unwrap(), position.seen_by(Seat::FIRST).leader());
            if verdict.ending() == Ending::AllTied {
                assert_eq!(verdict.decision.side, Some(leader.side()));
                by_leader[leader.index()] += 1;
            }
        })
        .unwrap();
    }
    assert!(by_leader.iter().all(|&hands| hands > 0));
}

#[test]
fn only_a_sighted_iron_hand_is_chosen_or_bound_by_the_highest_card() {
    let iron = Rules::of_match(2).variant(Variant::Mineiro).score(10, 10);
    let (blind, seats) = (iron.after_tie(AfterTie::Highest), ["Ko 4o 2e", "Ke 5o 5c"]);
    let sighted = blind.clone().iron(Iron::Sighted);
    assert_eq!(after(&blind, "", seats, "Ko Ke").actions(), [Action::Play(card("4o"))]);
    assert_eq!(after(&sighted, "", seats, "Ko Ke").actions(), [Action::Play(card("2e"))]);

    let start = after(&sighted, "", seats, "");
    assert_eq!(start.actions(), ["Ko", "4o", "2e"].map(card).map(Action::Play));
    let view = start.view(Seat::FIRST).unwrap();
    assert_eq!((view.hand().len(), view.stake()), (3, 2));
}

#[test]
fn search_guesses_nothing_above_a_forced_card() {
    let position = after(&highest(), "", ["Ko 5o 4e", "Ke 5e 5c"], "Ko Ke 5o");
    let view = position.seen_by(Seat::at(1));
    let hidden = Observed::of(&view).hidden().unwrap();
    let mut dice = dice(1, 1);
    let guessed: HashSet<Card> = (0..200).map(|_| hidden.draw(&mut dice)[0][2]).collect();
    assert_eq!(guessed, ["4o", "4e", "4c", "5p"].map(card).into());
}

#[test]
fn search_plays_under_every_house_rule() {
    let rules = Rules::of_match(4).deck(Deck::Clean).after_tie(AfterTie::Highest);
    let game = table(rules.all_tied(AllTied::Leader).iron(Iron::Sighted), "search,random");
    let wins = Run::new(150, 1).play(&game).unwrap().row("win", "1").unwrap();
    assert!(wins.interval.unwrap().0 > 0.5, "{wins:?}");
}
