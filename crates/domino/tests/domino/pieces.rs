//! Tiles, their notation, the legal moves, and the fairness of the deal.

use std::collections::HashSet;

use proptest::prelude::*;
use simstats_core::testing::{assert_fair, dice, seeded};
use simstats_domino::rules::{Hand, MoveList, Rules, Tile, deal, dorme};

use crate::hand;

fn any_hand(most: usize) -> impl Strategy<Value = Hand> {
    prop::sample::subsequence(Tile::all().collect::<Vec<_>>(), 1..=most).prop_map(Hand::from_iter)
}

#[test]
fn the_set_holds_28_different_tiles() {
    let halves: HashSet<(u8, u8)> = Tile::all().map(|tile| (tile.high(), tile.low())).collect();
    assert_eq!(halves, (0..7).flat_map(|high| (0..=high).map(move |low| (high, low))).collect());
    assert_eq!((Hand::ALL.len(), Hand::ALL.pips()), (28, 168));
}

#[test]
fn every_table_gets_whole_hands_that_share_no_tile() {
    for players in 2..=4 {
        for hand_size in 1..=28 / players {
            let hands = deal(&Rules::new(players, hand_size), &mut dice(3, hand_size as u64)).hands;
            assert!(hands[..players].iter().all(|hand| hand.len() == hand_size));
            assert_eq!(dorme(&hands).len(), 28 - players * hand_size);
        }
    }
}

#[test]
fn seeds_1_and_2_share_no_games() {
    let deals =
        |seed| (1..=100_000).map(move |game| deal(&Rules::new(4, 7), &mut dice(seed, game)).hands);
    assert_eq!(deals(1).chain(deals(2)).collect::<HashSet<_>>().len(), 200_000);
}

#[test]
fn the_deal_is_fair() {
    let rules = Rules::new(4, 6);
    assert_fair::<28>("domino", &[6.0, 6.0, 6.0, 6.0, 4.0].map(|room| room / 28.0), |mut dice| {
        let mut owners = [4; 28];
        for (seat, hand) in (0..).zip(deal(&rules, &mut dice).hands) {
            hand.ascending().for_each(|tile| owners[tile.index()] = seat);
        }
        owners
    });
}

#[test]
fn tiles_are_read_in_every_spelling() {
    for text in ["6/5", "6-5", "6x5", "6X5", "6:5", "6|5", "[6|5]", "5/6", " [5|6] "] {
        assert_eq!(text.parse(), Ok(Tile::of(6, 5)), "{text}");
    }
    assert_eq!(hand("[6|5][0|0],1x2+3-3"), hand("6/5 3/3 2/1 0/0"));
}

#[test]
fn tiles_are_read_as_other_programs_print_them() {
    for text in [
        "[[0, 1], [2, 5]]",
        "(0, 1), (5, 2)",
        "[(0.0, 1.0), (2.0, 5.0)]",
        "[0 | 1] [2 | 5]",
        "0 - 1, 2 - 5",
        "['0-1', '2-5']",
        "🀲 🁄",
        "🁤🂈",
    ] {
        assert_eq!(hand(text), hand("1/0 5/2"), "{text}");
    }
    assert_eq!(hand("🁜 🁛"), hand("6/1 6/0"));
    for text in ["[0, 1, 2]", "(0.5, 1)", "0 1 2 5", "[0 | ]", "🀰", "(7, 1)"] {
        assert!(text.parse::<Hand>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn legal_moves_are_those_of_a_naive_check(hand in any_hand(14), a in 0..7u8, b in 0..7u8) {
        let moves = MoveList::empty().legal(hand, Some([a.min(b), a.max(b)])).to_vec();
        let fits = |end| hand.iter().filter(move |tile| [tile.high(), tile.low()].contains(&end)).map(move |tile| (tile, Some(end)));
        let naive: HashSet<_> = fits(a).chain(fits(b)).collect();
        prop_assert_eq!(moves.len(), naive.len());
        prop_assert_eq!(moves.iter().map(|laid| (laid.tile, laid.end)).collect::<HashSet<_>>(), naive);
    }

    #[test]
    fn written_hands_are_read_back(hand in any_hand(14)) {
        prop_assert_eq!(hand.to_string().parse(), Ok(hand));
        let setup = Rules::new(2, 14).hand(hand).setup();
        prop_assert_eq!(setup.option("hand1").unwrap().parse(), Ok(hand));
    }

    #[test]
    fn any_text_is_a_hand_or_one_sentence(text in r"[0-9/x:|\[\]() ,.🁜+-]{0,12}|\PC{0,8}") {
        match text.parse::<Hand>() {
            Ok(hand) => prop_assert!(hand.len() <= text.len() / 3),
            Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
        }
    }
}
