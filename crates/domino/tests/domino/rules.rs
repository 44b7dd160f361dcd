//! Who opens, when a game ends, and who wins a block.

use simstats_core::testing::dice;
use simstats_core::{Seat, Table};
use simstats_domino::rules::{
    Blocked, Draw, Ending, LastTile, Move, MoveList, Opening, Position, Rules, Scoring, Tie, settle,
};

use crate::{given, hand, hands, numbers, play, turn};

fn opening(seats: &[&str]) -> (usize, String) {
    let record = play(given(seats));
    (record.opener().number(), record.history.turns[0].laid.unwrap().tile.to_string())
}

fn block(rules: Rules, seats: &[&str]) -> (Ending, Vec<usize>) {
    let verdict = settle(&rules.terms(), &hands(seats), Seat::FIRST);
    (verdict.ending, numbers(verdict.winners))
}

#[test]
fn the_highest_dealt_double_opens() {
    assert_eq!(opening(&["3/3 6/5", "4/4 0/1"]), (2, "4/4".into()));
    assert_eq!(opening(&["0/0 2/1", "6/5 6/4"]), (1, "0/0".into()));
}

#[test]
fn with_no_double_the_heaviest_tile_opens() {
    assert_eq!(opening(&["6/2 0/1", "5/4 0/2"]), (2, "5/4".into()));
    assert_eq!(opening(&["6/3 0/1", "5/4 0/2"]), (1, "6/3".into()));
}

#[test]
fn with_any_opening_seat_1_opens() {
    assert_eq!(play(given(&["1/0 2/0", "6/6 5/5"]).opening(Opening::Any)).opener(), Seat::FIRST);
}

#[test]
fn a_tile_on_two_ends_is_two_moves_and_equal_ends_count_once() {
    let mut list = MoveList::empty();
    let moves = list.legal(hand("3/5 6/6"), Some([3, 5]));
    assert_eq!(
        moves.iter().map(|laid| laid.ends_after(Some([3, 5]))).collect::<Vec<_>>(),
        [[5, 5], [3, 3]]
    );
    assert_eq!(list.legal(hand("3/5 6/6"), Some([3, 3])).len(), 1);
}

#[test]
fn a_play_resets_the_count_of_passes() {
    let record = play(given(&["6/6 6/5 5/4 4/3", "0/0 0/1 1/1 0/2"]));
    assert_eq!((record.verdict.ending, numbers(record.verdict.winners)), (Ending::Out, vec![1]));
    assert_eq!((record.tiles_played(), record.passes()), (4, 3));
}

#[test]
fn the_last_tile_of_a_one_tile_hand_ends_the_game() {
    let record = play(given(&["6/5", "6/6"]));
    assert_eq!((record.verdict.ending, numbers(record.verdict.winners)), (Ending::Out, vec![2]));
    assert_eq!((record.history.turns.len(), record.last_tile()), (1, LastTile::Double));
}

#[test]
fn nobody_draws_and_the_round_that_confirms_a_block_is_not_counted() {
    let record = play(given(&["6/6 0/1", "2/2 3/1"]));
    assert_eq!(
        (record.verdict.ending, numbers(record.verdict.winners)),
        (Ending::LowestPips, vec![1])
    );
    assert_eq!((record.tiles_played(), record.passes()), (1, 0));
}

#[test]
fn running_out_beats_holding_no_pips() {
    let record = play(given(&["6/6 6/5", "0/0 6/1"]));
    assert_eq!((record.verdict.ending, numbers(record.verdict.winners)), (Ending::Out, vec![1]));
}

#[test]
fn a_tie_on_pips_goes_to_the_lowest_double_among_the_tied() {
    assert_eq!(block(Rules::new(2, 7), &["3/3", "1/1 4/0"]), (Ending::LowestDouble, vec![2]));
    assert_eq!(
        block(Rules::new(3, 7), &["4/2", "3/3", "0/0 6/1"]),
        (Ending::LowestDouble, vec![2])
    );
}

#[test]
fn with_no_double_all_the_tied_players_win() {
    assert_eq!(
        block(Rules::new(4, 7), &["4/2", "5/1", "4/4", "6/0"]),
        (Ending::Shared, vec![1, 2, 4])
    );
}

#[test]
fn in_pairs_the_tie_breaks_stop_once_one_side_is_left() {
    let pairs = || Rules::new(4, 7).teams();
    assert_eq!(block(pairs(), &["4/2", "6/5", "5/1", "6/4"]), (Ending::LowestPips, vec![1, 3]));
    assert_eq!(block(pairs(), &["4/2", "3/3", "5/1", "6/4"]), (Ending::LowestDouble, vec![2, 4]));
    assert_eq!(block(pairs(), &["4/2", "5/1", "6/5", "6/4"]), (Ending::Shared, vec![1, 2, 3, 4]));
}

#[test]
fn blocked_team_adds_up_the_partners_hands() {
    let pooled = || Rules::new(4, 7).teams().blocked(Blocked::Team);
    assert_eq!(block(pooled(), &["1/0", "2/1", "6/5", "3/1"]), (Ending::LowestPips, vec![2, 4]));
    assert_eq!(block(pooled(), &["1/0", "2/1", "3/3", "3/1"]), (Ending::LowestDouble, vec![1, 3]));
}

#[test]
fn the_last_tile_is_judged_against_the_ends_before_it() {
    let kind = |tile: &str, ends| {
        let laid = Some(Move { tile: tile.parse().unwrap(), end: Some(3) });
        LastTile::of(&turn(Seat::FIRST, Some(ends), laid))
    };
    assert_eq!(kind("3/5", [3, 5]), LastTile::BothEnds);
    assert_eq!(kind("3/5", [3, 3]), LastTile::Plain);
    assert_eq!(kind("3/3", [3, 5]), LastTile::Double);
    assert_eq!(kind("3/3", [3, 3]), LastTile::DoubleBothEnds);
}

/// The ending and the winners, under `--tie blocker`, of a game in which nobody ever has a choice.
fn against_the_blocker(rules: Rules, hands: &[&str]) -> (Ending, Vec<usize>) {
    let hands = Vec::from_iter(hands.iter().map(|hand| hand.parse().unwrap()));
    let mut position = Position::new(&rules.tie(Tie::Blocker), &hands).unwrap();
    while let [only] = position.actions()[..] {
        position.play(only).unwrap();
    }
    let verdict = position.verdict().unwrap();
    (verdict.ending(), verdict.winners().map(|seat| seat.number()).collect())
}

#[test]
fn a_tied_block_can_go_against_the_side_that_laid_the_last_tile() {
    // The 6/6 blocks at once. Both hold 4 pips, and the blocker's double does not save it.
    let hands = ["6/6 2/2", "1/0 2/1"];
    assert_eq!(against_the_blocker(Rules::new(2, 2), &hands), (Ending::Blocker, vec![2]));
    let in_match = Rules::new(2, 2).matches(Scoring::Latin);
    assert_eq!(against_the_blocker(in_match, &hands), (Ending::Blocker, vec![2]));
    // Seat 2 blocks with 6/5, and both are left with 4 pips.
    let hands = ["6/6 1/0 2/1", "6/5 1/1 2/0"];
    assert_eq!(against_the_blocker(Rules::new(2, 3), &hands), (Ending::Blocker, vec![1]));
    // With no tie, the blocker wins as usual. Partners who tie with each other are no tie.
    let hands = ["6/6 2/2", "5/5 4/4", "1/0 2/1", "3/3 4/3"];
    let pairs = Rules::new(4, 2).teams();
    assert_eq!(against_the_blocker(pairs.clone(), &hands), (Ending::LowestPips, vec![1, 3]));
    let hands = ["6/6 2/2", "5/5 4/4", "3/3 4/3", "1/0 2/1"];
    assert_eq!(against_the_blocker(pairs, &hands), (Ending::Blocker, vec![2, 4]));
    assert!(Rules::new(3, 7).tie(Tie::Blocker).check().is_err());
}

#[test]
fn the_blocker_is_who_laid_last_and_not_who_drew_last() {
    let game = crate::table(Rules::new(2, 7).draw(Draw::UntilFit).tie(Tie::Blocker), "random");
    let records = (1..30_000).map(|number| game.played(&mut dice(1, number)).unwrap());
    let mut after_a_draw = 0;
    for record in records.filter(|record| record.verdict.ending == Ending::Blocker) {
        assert!(!record.verdict.winners.contains(record.last()));
        after_a_draw += usize::from(record.history.turns.last().unwrap().seat != record.last());
    }
    assert!(after_a_draw > 0);
}
