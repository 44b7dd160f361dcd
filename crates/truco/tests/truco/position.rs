//! Tests of the actions that a position allows and refuses.

use simstats_core::testing::dice;
use simstats_core::{Seat, Table};
use simstats_truco::engine::facts::Played;
use simstats_truco::players::{Player, Strategy};
use simstats_truco::rules::{
    Action, Bet, Call, Card, Ending, Hand, PlayError, Position, Rules, Variant,
};

use crate::{hand, table};

const HANDS: [&str; 4] = ["3e 2e 4o", "2p Ap 3p", "5o 5e 5c", "6o 6e 6c"];

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

fn play(text: &str) -> Action {
    Action::Play(card(text))
}

fn after(rules: Rules, actions: &[Action]) -> Position {
    let hands = &HANDS.map(hand)[..rules.players];
    let vira = (rules.variant == Variant::Paulista).then(|| card("7p"));
    let mut position = Position::new(&rules, vira, hands).unwrap();
    for &action in actions {
        position.play(action).unwrap();
    }
    position
}

/// The error for an illegal `action`, which is checked to change nothing.
fn refusal(position: &Position, action: Action) -> PlayError {
    let mut tried = position.clone();
    let error = tried.play(action).unwrap_err();
    assert_eq!(format!("{tried:?}"), format!("{position:?}"));
    assert!(!position.actions().contains(&action));
    error
}

fn result(position: &Position) -> (Ending, Vec<usize>, u32) {
    let verdict = position.verdict().unwrap();
    (verdict.ending(), verdict.winners().map(Seat::number).collect(), verdict.points())
}

/// Replays the cards and bets of `played` from `start` by checked steps, and expects the same
/// position.
fn assert_replays(mut start: Position, played: &Position) {
    let view = played.seen_by(Seat::FIRST);
    let mut bets = view.bets().iter().peekable();
    if start.actions().contains(&Action::PlayOn) && view.bets().is_empty() {
        start.play(Action::PlayOn).unwrap();
    }
    for cards in 0..=view.turns().len() {
        while let Some(bet) = bets.next_if(|bet| bet.after_cards == cards) {
            assert_eq!(start.to_play(), Some(bet.seat));
            let raises_back = |next: &&Bet| next.call == Call::Raise && next.after_cards == cards;
            let action = match bet.call {
                Call::Accept if bets.next_if(raises_back).is_none() => Action::Accept,
                Call::Accept | Call::Raise => Action::Raise,
                Call::Refuse => Action::Refuse,
                Call::Concede => Action::Concede,
                _ => unreachable!("a new kind of call"),
            };
            start.play(action).unwrap();
        }
        if let Some(turn) = view.turns().get(cards) {
            assert_eq!((start.to_play(), start.verdict()), (Some(turn.seat), None));
            start.play(Action::Play(turn.card)).unwrap();
        }
    }
    assert_eq!((start.to_play(), start.verdict()), (None, played.verdict()));
    assert_eq!(format!("{start:?}"), format!("{played:?}"));
}

#[test]
fn a_single_hand_has_only_cards() {
    let position = after(Rules::new(2), &[]);
    assert_eq!(position.actions(), ["3e", "2e", "4o"].map(play));
    assert_eq!(refusal(&position, play("2p")), PlayError::NotHeld(card("2p")));
    assert_eq!(refusal(&position, Action::Raise), PlayError::RaiseOutsideMatch);
    assert_eq!(refusal(&position, Action::Accept), PlayError::NothingToAnswer);
    assert_eq!(refusal(&position, Action::Concede), PlayError::NothingToDecide);

    let over = after(Rules::new(2), &["3e", "2p", "2e", "Ap"].map(play));
    assert_eq!((result(&over), over.actions()), ((Ending::TwoStraight, vec![1], 1), vec![]));
    assert_eq!(refusal(&over, play("4o")), PlayError::GameOver);
}

#[test]
fn the_next_seat_answers_a_raise_and_the_raiser_plays_on() {
    let mut position = after(Rules::of_match(4), &[play("3e"), Action::Raise]);
    assert_eq!(position.to_play(), Seat::new(3));
    assert_eq!(position.actions(), [Action::Accept, Action::Refuse, Action::Raise]);
    assert_eq!(refusal(&position, play("5o")), PlayError::MustAnswer);
    assert_eq!(position.view(Seat::FIRST).unwrap().stake(), 1);
    position.play(Action::Accept).unwrap();
    assert_eq!(
        (position.to_play(), position.view(Seat::FIRST).unwrap().stake()),
        (Seat::new(2), 3)
    );
    assert_eq!(refusal(&position, Action::Raise), PlayError::RaiseTwice);
    position.play(play("2p")).unwrap();
    assert!(position.actions().contains(&Action::Raise));
    position.play(play("5o")).unwrap();
    assert_eq!(refusal(&position, Action::Raise), PlayError::RaiseTwice);
}

#[test]
fn a_raise_back_accepts_and_goes_to_the_first_raiser() {
    let mut position = after(Rules::of_match(4), &[Action::Raise, Action::Raise]);
    assert_eq!(position.to_play(), Seat::new(1));
    let view = position.view(Seat::at(3)).unwrap();
    let bets: Vec<_> =
        view.bets().iter().map(|bet| (bet.seat.number(), bet.call, bet.stake)).collect();
    assert_eq!(bets, [(1, Call::Raise, 3), (2, Call::Accept, 3), (2, Call::Raise, 6)]);

    let mut accepted = position.clone();
    accepted.play(Action::Accept).unwrap();
    assert!(accepted.actions().contains(&Action::Raise));
    position.play(Action::Refuse).unwrap();
    assert_eq!(result(&position), (Ending::Refused, vec![2, 4], 3));
    assert_eq!(refusal(&position, Action::Accept), PlayError::GameOver);
}

#[test]
fn nobody_raises_above_twelve() {
    let mut position = after(Rules::of_match(2), &[Action::Raise; 4]);
    assert_eq!(refusal(&position, Action::Raise), PlayError::RaiseAboveTwelve);
    position.play(Action::Accept).unwrap();
    assert_eq!(refusal(&position, Action::Raise), PlayError::RaiseAboveTwelve);
    assert_eq!(position.view(Seat::FIRST).unwrap().stake(), 12);
}

#[test]
fn the_side_at_the_brink_decides_first() {
    let rules = || Rules::of_match(4).variant(Variant::Mineiro).score(4, 10);
    let position = after(rules(), &[]);
    assert_eq!(position.to_play(), Seat::new(2));
    assert_eq!(position.actions(), [Action::PlayOn, Action::Concede]);
    assert_eq!(refusal(&position, play("2p")), PlayError::MustDecide);
    assert_eq!(result(&after(rules(), &[Action::Concede])), (Ending::Conceded, vec![1, 3], 2));

    let playing = after(rules(), &[Action::PlayOn]);
    assert_eq!((playing.to_play(), playing.view(Seat::FIRST).unwrap().stake()), (Seat::new(1), 4));
    assert_eq!(refusal(&playing, Action::Raise), PlayError::RaiseAtBrink);
    assert_eq!(refusal(&playing, Action::Concede), PlayError::NothingToDecide);
}

#[test]
fn the_iron_hand_allows_only_the_next_dealt_card_and_shows_none() {
    let position = after(Rules::of_match(2).score(11, 11), &[play("3e")]);
    assert_eq!(position.actions(), [play("2p")]);
    assert_eq!(refusal(&position, play("3p")), PlayError::MustPlayBlind(card("2p")));
    assert_eq!(refusal(&position, Action::Raise), PlayError::RaiseAtBrink);
    assert_eq!(position.view(Seat::at(1)).unwrap().hand(), []);
}

#[test]
fn search_copes_with_the_view_of_any_seat_at_any_time() {
    let search: Player = "search".parse().unwrap();
    for (rules, number) in [Rules::of_match(4), Rules::of_match(2).score(11, 11)]
        .iter()
        .flat_map(|rules| (1..=6).map(move |number| (rules, number)))
    {
        let mut position = Position::deal(rules, 1, number).unwrap();
        while let Some(&action) = position.actions().first() {
            position.play(action).unwrap();
            let views: Vec<_> = Seat::all(4).filter_map(|seat| position.view(seat)).collect();
            assert_eq!(views.len(), rules.players);
            for view in views {
                search.raises(&view, &mut dice(1, 1));
            }
        }
    }
}

#[test]
fn a_position_needs_a_deal_that_the_rules_could_give() {
    let refused = |rules: Rules, vira: &str, seats: &[&str]| {
        let hands: Vec<Hand> = seats.iter().map(|cards| hand(cards)).collect();
        Position::new(&rules, vira.parse().ok(), &hands).unwrap_err().to_string()
    };
    let (two, hands) = (|| Rules::new(2), &HANDS[..2]);
    assert_eq!(refused(two(), "7p", &HANDS), "2 players need 2 hands, not 4");
    assert_eq!(refused(two(), "7p", &[HANDS[0], "Kp"]), "seat 2 needs 3 cards, not 1");
    assert_eq!(refused(two(), "", hands), "Paulista needs a vira");
    assert!(refused(two(), "3e", hands).starts_with("3♠ is there twice"));
    assert!(refused(two(), "7p", &[HANDS[0]; 2]).starts_with("3♠ is there twice"));
    assert!(refused(two().variant(Variant::Mineiro), "7p", hands).starts_with("Mineiro has no"));
    assert!(refused(two().vira(card("Kp")), "7p", hands).starts_with("the rules turn K♣"));
    assert!(refused(two().hand(hand("Kp")), "7p", hands).starts_with("the rules give K♣"));
    assert!(Position::deal(&Rules::new(3), 1, 1).is_err());
    assert!(Position::deal(&two(), 1, 0).is_err());
}

#[test]
fn the_engines_hands_are_legal_and_get_the_same_verdict() {
    let mineiro = Rules::of_match(4).variant(Variant::Mineiro);
    let tables = [
        (Rules::of_match(2), "search,reckless"),
        (Rules::of_match(2).score(9, 11), "search"),
        (mineiro.clone(), "reckless"),
        (mineiro.score(8, 8), "random,thrifty"),
    ];
    for (rules, strategies) in tables {
        let game = table(rules.clone(), strategies);
        for number in 1..=20 {
            let mut start = Some(Position::deal(&rules, 3, number).unwrap());
            let mut score = None;
            let mut leader = Seat::FIRST;
            game.watch_match(3, number, |race, Played { deal, position: played }, _| {
                let start =
                    start.take().unwrap_or_else(|| Position::start(&rules, deal, leader, score));
                assert_replays(start, played);
                (score, leader) = (Some(race.score), leader.next(rules.players));
            })
            .unwrap();
        }
    }
}
