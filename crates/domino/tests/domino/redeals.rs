//! Void deals, and the share of deals that stand.

use simstats_core::Table;
use simstats_core::testing::dice;
use simstats_domino::rules::{Hand, Position, Rules, Scoring, deal, is_void, share_that_stands};

use crate::{hand, table};

#[test]
fn a_deal_that_stands_is_the_game_without_the_option() {
    let (plain, strict) = (Rules::new(4, 7), Rules::new(4, 7).redeal(4));
    let (plain, strict, mut redeals) = (table(plain, "random"), table(strict, "random"), 0);
    for number in 1..=500 {
        let [first, standing] =
            [&plain, &strict].map(|game| game.played(&mut dice(1, number)).unwrap());
        assert!(standing.deal.hands.iter().all(|hand| hand.doubles().len() < 4));
        assert_eq!(standing.deal.is_redeal, is_void(&first.deal.hands, 4));
        assert_eq!(standing.history.turns == first.history.turns, !standing.deal.is_redeal);
        redeals += usize::from(standing.deal.is_redeal);
    }
    assert!(redeals > 50);
}

#[test]
fn given_tiles_stay_where_they_are() {
    let rules = Rules::new(4, 7).hand(hand("6/6 5/5 4/4 2/1")).redeal(4);
    for number in 1..=200 {
        let held = deal(&rules, &mut dice(1, number)).hands[0];
        assert!(held.doubles() == hand("6/6 5/5 4/4") && held.contains("2/1".parse().unwrap()));
    }
}

#[test]
fn each_game_of_a_match_is_dealt_again() {
    let game = table(Rules::of_match(Scoring::Latin).redeal(4).target(1000), "random");
    let mut redeals = 0;
    game.watch_match(1, 1, |_, record, _| {
        assert!(!is_void(&record.deal.hands, 4));
        redeals += usize::from(record.deal.is_redeal);
    })
    .unwrap();
    assert!(redeals > 5);
}

#[test]
fn the_share_that_stands_is_exact() {
    // One hand at most can hold five doubles, and 4,410 + 147 + 1 of the 1,184,040 hands do.
    let share = share_that_stands(&[Hand::default(); 4], 7, 5);
    assert!((share - (1.0 - 4.0 * 4558.0 / 1_184_040.0)).abs() < 1e-12);
    assert_eq!(share_that_stands(&[Hand::default(); 2], 14, 4), 0.0);
    assert_eq!(share_that_stands(&[hand("0/0 1/1 2/2 3/3"), Hand::default()], 7, 4), 0.0);
    // Seat 1's last tile must be one of the 21 that are no doubles, among 25.
    assert_eq!(share_that_stands(&[hand("0/0 1/1 2/2")], 4, 4), 21.0 / 25.0);
}

#[test]
fn a_void_deal_is_no_position() {
    let hands = [hand("0/0 1/1 2/2 3/3"), hand("6/5 6/4 6/3 6/2")];
    assert!(Position::new(&Rules::new(2, 4).redeal(5), &hands).is_ok());
    assert!(Position::new(&Rules::new(2, 4).redeal(4), &hands).is_err());
}

/// The expected hand comes from a separate program, written from docs/stream.md alone.
#[test]
fn a_redeal_is_pinned() {
    let deal = deal(&Rules::new(4, 7).redeal(4), &mut dice(42, 9));
    assert_eq!((deal.is_redeal, deal.hands[0]), (true, hand("6/6 6/5 6/0 4/0 2/1 1/1 0/0")));
}
