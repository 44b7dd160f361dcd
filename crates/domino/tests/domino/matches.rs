//! What each game of a match pays, and who opens the next.

use simstats_core::{MatchState, Pay, Seat, Table};
use simstats_domino::rules::{
    Deal, Ending, History, Match, Move, Opening, Record, Rules, Scoring, Turn, settle,
};

use crate::{hands, numbers, table, turn};

/// A game that `opener` began, and that stopped with these hands left.
fn stopped(scoring: Scoring, opener: usize, left: &[&str], last: Turn) -> Record {
    let first = turn(Seat::at(opener - 1), None, None);
    let left = hands(left);
    let turns = [first, last].into_iter().collect();
    let verdict = settle(&Rules::of_match(scoring).terms(), &left, last.seat);
    Record {
        deal: Deal { hands: left, ..Deal::default() },
        tiles_drawn: 0,
        left,
        history: History { opening: Opening::HighestDouble, layout: None, turns },
        verdict,
    }
}

fn fresh(scoring: Scoring) -> Match {
    Match::new(&Rules::of_match(scoring), scoring, 1, 1)
}

fn laying(seat: usize, tile: &str, ends: [u8; 2]) -> Turn {
    let laid = Some(Move { tile: tile.parse().unwrap(), end: Some(ends[0]) });
    turn(Seat::at(seat - 1), Some(ends), laid)
}

fn pernambuco_block(opener: usize, left: &[&str]) -> Record {
    stopped(Scoring::Pernambuco, opener, left, laying(1, "0/6", [6, 0]))
}

fn going_out(tile: &str, ends: [u8; 2]) -> Record {
    stopped(Scoring::Pernambuco, 1, &["1/0", "any", "2/0", "4/0"], laying(2, tile, ends))
}

#[test]
fn the_last_tile_sets_the_pay_in_pernambuco() {
    for (tile, ends, points) in
        [("3/5", [3, 5], 3), ("3/5", [3, 3], 1), ("3/3", [3, 5], 2), ("3/3", [3, 3], 4)]
    {
        assert_eq!(fresh(Scoring::Pernambuco).conclude(&going_out(tile, ends)).points(), points);
    }
}

#[test]
fn a_pernambuco_block_goes_to_the_lowest_single_hand() {
    let record = pernambuco_block(2, &["4/1", "5/4", "3/2", "6/6"]);
    let mut series = fresh(Scoring::Pernambuco);
    assert_eq!(
        (numbers(record.verdict.winners), series.conclude(&record).points()),
        (vec![1, 3], 1)
    );
    // The partners tied, and from seat 2 on, seat 3 comes first.
    assert_eq!(series.standing.free_opener, Some(Seat::at(2)));
}

#[test]
fn a_tied_pernambuco_block_multiplies_the_next_pay() {
    let tied = pernambuco_block(1, &["4/1", "1/1 2/1", "5/4", "6/6"]);
    assert_eq!((tied.verdict.ending, numbers(tied.verdict.winners)), (Ending::Tied, vec![]));
    let mut series = fresh(Scoring::Pernambuco);
    assert_eq!((series.conclude(&tied).points(), series.standing.free_opener), (0, None));
    assert_eq!(series.conclude(&going_out("3/5", [3, 5])).points(), 2 * 3);
    assert_eq!([series.conclude(&tied).points(), series.conclude(&tied).points()], [0, 0]);
    assert_eq!(series.conclude(&pernambuco_block(1, &["4/1", "5/4", "3/2", "6/6"])).points(), 3);
    assert_eq!(series.conclude(&going_out("3/5", [3, 3])).points(), 1);
}

#[test]
fn the_last_pernambuco_winner_opens_even_with_no_double() {
    let (game, mut without_double) = (table(Rules::of_match(Scoring::Pernambuco), "random"), 0);
    for number in 1..=100 {
        let mut went_out = None;
        let watch = |_: &MatchState, record: &Record, _| {
            if let Some(winner) = went_out {
                assert_eq!(record.opener(), winner);
                without_double +=
                    usize::from(record.deal.hands[record.opener().index()].doubles().is_empty());
            }
            went_out = record
                .history
                .turns
                .last()
                .map(|turn| turn.seat)
                .filter(|_| record.verdict.ending == Ending::Out);
        };
        game.watch_match(1, number, watch).unwrap();
    }
    assert!(without_double > 20);
}

#[test]
fn a_latin_block_pays_the_higher_total_to_the_lower_side() {
    for last in 1..=4 {
        let record =
            stopped(Scoring::Latin, 4, &["6/6", "4/1", "5/3", "3/2"], laying(last, "0/6", [6, 0]));
        let mut series = fresh(Scoring::Latin);
        assert_eq!(
            (numbers(record.verdict.winners), series.conclude(&record).points()),
            (vec![2, 4], 20)
        );
        assert_eq!(series.standing.free_opener, Some(Seat::FIRST));
    }
}

#[test]
fn going_out_in_latin_pays_only_the_losers_pips_and_a_tie_pays_nothing() {
    let pay = |left: &[&str]| {
        fresh(Scoring::Latin)
            .conclude(&stopped(Scoring::Latin, 1, left, laying(1, "0/6", [6, 0])))
            .points()
    };
    assert_eq!(pay(&["any", "4/1", "6/6", "3/1"]), 9);
    assert_eq!(pay(&["1/1", "4/1", "4/4", "3/2"]), 0);
}

#[test]
fn the_deals_of_a_match_do_not_depend_on_the_play() {
    let deals = |strategies| {
        let mut deals = Vec::new();
        let game = table(Rules::of_match(Scoring::Latin), strategies);
        game.watch_match(5, 9, |_, record, _| deals.push(record.deal.hands)).unwrap();
        deals
    };
    let (a, b) = (deals("doubles,random"), deals("random,doubles"));
    let shared = a.len().min(b.len());
    assert!(shared > 2 && a[..shared] == b[..shared] && a[0] != a[1]);
}

#[test]
fn two_players_are_a_side_each_and_take_turns_to_open_in_latin() {
    let game = table(Rules::new(2, 5).matches(Scoring::Latin).target(300), "random");
    let mut last_opener: Option<Seat> = None;
    let watch = |_: &MatchState, record: &Record, pay: Pay| {
        assert_ne!(last_opener.replace(record.opener()), Some(record.opener()));
        let losers_pips = match numbers(record.verdict.winners)[..] {
            [winner] => record.left[2 - winner].pips(),
            _ => 0,
        };
        assert_eq!(pay.points(), losers_pips);
    };
    let race = game.watch_match(1, 1, watch).unwrap();
    assert!(race.score[0].max(race.score[1]) >= 300 && race.score[0].min(race.score[1]) < 300);
}
