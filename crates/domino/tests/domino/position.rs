//! The checked steps of a `Position`, and its reasons to refuse one.

use simstats_core::testing::dice;
use simstats_core::{Seat, Table};
use simstats_domino::rules::{
    Action, Blocked, Draw, Ending, Hand, Opening, PlayError, Position, Record, Rules, Scoring, Tile,
};

use crate::{hand, numbers, table};

fn tile(text: &str) -> Tile {
    text.parse().unwrap()
}

fn lay(text: &str, end: u8) -> Action {
    Action::Lay { tile: tile(text), end }
}

fn start(opening: Opening) -> Position {
    let hands = [hand("6/5 5/3 1/0"), hand("5/5 4/3 2/1")];
    Position::new(&Rules::new(2, 3).opening(opening), &hands).unwrap()
}

/// The error of an illegal `action`, with a check that it left the position unchanged.
fn refusal(position: &mut Position, action: Action) -> PlayError {
    let before = format!("{position:?}");
    let error = position.play(action).unwrap_err();
    assert_eq!(format!("{position:?}"), before);
    error
}

fn assert_replays(mut position: Position, record: &Record) {
    for turn in &record.history.turns {
        assert_eq!((position.to_play(), position.verdict()), (Some(turn.seat), None));
        (0..turn.drawn).for_each(|_| position.play(Action::Draw).unwrap());
        if position.to_play().is_some() {
            position.play(turn.laid.map_or(Action::Pass, Action::from)).unwrap();
        }
    }
    assert_eq!((position.to_play(), position.verdict()), (None, Some(record.verdict)));
    assert_eq!(position.view(Seat::FIRST).unwrap().turns(), &record.history.turns[..]);
}

#[test]
fn a_forced_opening_is_the_only_action() {
    let position = &mut start(Opening::HighestDouble);
    assert_eq!(position.to_play(), Seat::new(2));
    assert_eq!(position.actions(), [Action::Open(tile("5/5"))]);
    for action in [Action::Open(tile("4/3")), lay("5/5", 5), Action::Pass] {
        assert_eq!(refusal(position, action), PlayError::MustOpenWith(tile("5/5")));
    }
}

#[test]
fn a_free_opening_is_any_tile_that_is_held() {
    let position = &mut start(Opening::Any);
    assert_eq!(position.actions(), ["1/0", "5/3", "6/5"].map(tile).map(Action::Open));
    assert_eq!(refusal(position, Action::Open(tile("5/5"))), PlayError::NotHeld(tile("5/5")));
    assert_eq!(refusal(position, lay("6/5", 5)), PlayError::MustOpen);
    assert_eq!(refusal(position, Action::Pass), PlayError::MustOpen);
}

#[test]
fn each_illegal_move_has_its_reason() {
    let position = &mut start(Opening::HighestDouble);
    position.play(Action::Open(tile("5/5"))).unwrap();
    assert_eq!(refusal(position, Action::Open(tile("6/5"))), PlayError::AlreadyOpen);
    assert_eq!(refusal(position, lay("5/4", 5)), PlayError::NotHeld(tile("5/4")));
    assert_eq!(refusal(position, lay("6/5", 6)), PlayError::NoSuchEnd(6));
    assert_eq!(refusal(position, lay("6/5", 255)), PlayError::NoSuchEnd(255));
    let refused = refusal(position, lay("1/0", 5));
    assert!(matches!(refused, PlayError::DoesNotFit { tile: it, end: 5, .. } if it == tile("1/0")));
    assert_eq!(refusal(position, Action::Pass), PlayError::MustLay);
}

#[test]
fn a_seat_with_no_move_passes_and_a_block_ends_the_game() {
    let position = &mut start(Opening::HighestDouble);
    position.play(Action::Open(tile("5/5"))).unwrap();
    position.play(lay("6/5", 5)).unwrap();
    assert_eq!(position.actions(), [Action::Pass]);
    for action in [Action::Pass, lay("5/3", 5), lay("4/3", 3)] {
        position.play(action).unwrap();
    }
    let verdict = position.verdict().unwrap();
    assert_eq!((verdict.ending(), numbers(verdict.winners)), (Ending::LowestPips, vec![1]));
    assert_eq!(position.actions(), []);
    assert_eq!(refusal(position, Action::Pass), PlayError::GameOver);
}

#[test]
fn only_seats_at_the_table_have_a_view() {
    let position = start(Opening::Any);
    assert_eq!(position.view(Seat::at(1)).unwrap().hand(), hand("5/5 4/3 2/1"));
    assert!(position.view(Seat::at(2)).is_none());
    assert_eq!([Seat::new(0), Seat::new(5)], [None, None]);
}

#[test]
fn a_position_needs_a_deal_that_the_rules_could_give() {
    let refused = |rules: Rules, seats: &[&str]| {
        let hands: Vec<Hand> = seats.iter().map(|tiles| hand(tiles)).collect();
        Position::new(&rules, &hands).unwrap_err().to_string()
    };
    let two = || Rules::new(2, 1);
    assert_eq!(refused(two(), &["6/6"]), "2 players need 2 hands, not 1");
    assert_eq!(refused(two(), &["6/6", "any"]), "seat 2 needs 1 tile, not 0");
    assert_eq!(refused(two(), &["6/6", "6/6"]), "two seats hold 6/6; take it from one");
    assert!(refused(two().hand(hand("1/1")), &["6/6", "5/5"]).starts_with("the rules give 1/1"));
    assert!(refused(Rules::new(5, 1), &["6/6"; 5]).starts_with("--players 5"));
    assert!(Position::deal(&Rules::new(0, 7), 1, 1).is_err());
    assert!(Position::deal(&two(), 1, 0).is_err());
    assert!(Position::deal(&two(), u64::MAX, u64::MAX).is_ok());
}

#[test]
fn the_engines_games_are_legal_and_get_the_same_verdict() {
    let pooled = Rules::new(4, 6).teams().blocked(Blocked::Team);
    for rules in [
        Rules::new(2, 3),
        Rules::new(3, 9).opening(Opening::Any),
        Rules::new(4, 7),
        pooled,
        Rules::new(2, 7).draw(Draw::UntilFit).redeal(4),
        Rules::new(3, 5).draw(Draw::One).reserve(2),
    ] {
        let game = table(rules.clone(), "random");
        for number in 1..=500 {
            let record = game.played(&mut dice(3, number)).unwrap();
            assert_replays(Position::deal(&rules, 3, number).unwrap(), &record);
        }
    }
}

#[test]
fn the_rules_of_a_match_deal_its_first_game() {
    let rules = Rules::of_match(Scoring::Latin).score(40, 7);
    let position = Position::deal(&rules, 3, 8).unwrap();
    assert_eq!(position.view(Seat::at(1)).unwrap().score(), [7, 40]);
    let mut first = Some(position);
    table(rules, "random")
        .watch_match(3, 8, |_, record, _| {
            if let Some(position) = first.take() {
                assert_replays(position, record);
            }
        })
        .unwrap();
}
