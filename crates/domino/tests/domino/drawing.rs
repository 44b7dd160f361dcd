//! Drawing from the dorme, the reserve, and the dorme's order.

use simstats_core::testing::{assert_fair, dice};
use simstats_core::{Seat, Table, join};
use simstats_domino::rules::{Action, Draw, Ending, Hand, PlayError, Position, Rules, Tile, deal};

use crate::{hand, numbers, table};

fn lay(tile: &str, end: u8) -> Action {
    Action::Lay { tile: tile.parse().unwrap(), end }
}

/// A game of two players, just after the forced opening.
fn opened(draw: Draw, reserve: usize, seats: [&str; 2], dorme: &str) -> Position {
    let rules = Rules::new(2, hand(seats[0]).len()).draw(draw).reserve(reserve);
    let dorme: Vec<Tile> = dorme.split_whitespace().map(|tile| tile.parse().unwrap()).collect();
    let mut position = Position::with_dorme(&rules, &seats.map(hand), &dorme).unwrap();
    position.play(position.actions()[0]).unwrap();
    position
}

/// Takes actions that are each the only legal one.
fn forced(position: &mut Position, actions: &[Action]) {
    for &action in actions {
        assert_eq!(position.actions(), [action]);
        position.play(action).unwrap();
    }
}

#[test]
fn a_player_draws_until_a_tile_fits_and_lays_it() {
    let position = &mut opened(Draw::UntilFit, 0, ["6/6 1/0", "2/2 3/1"], "4/4 5/0 6/2 6/5");
    assert_eq!(position.play(Action::Pass), Err(PlayError::MustDraw));
    forced(position, &[Action::Draw; 3]);
    assert_eq!(position.play(Action::Draw), Err(PlayError::MustLay));

    let drawer = Seat::at(1);
    let watcher = position.view(Seat::FIRST).unwrap();
    assert_eq!((watcher.tiles_held(drawer), watcher.left_to_draw()), (5, 21));
    assert_eq!(watcher.unseen().len(), 26);
    forced(position, &[lay("6/2", 6)]);
    let view = position.view(drawer).unwrap();
    assert_eq!((view.hand(), view.tiles_held(drawer)), (hand("2/2 3/1 4/4 5/0"), 4));
    assert_eq!(view.turns().iter().map(|turn| turn.drawn).collect::<Vec<_>>(), [0, 3]);
}

#[test]
fn with_one_draw_a_tile_that_does_not_fit_means_a_pass() {
    let position = &mut opened(Draw::One, 0, ["6/6 1/0", "2/2 3/1"], "4/4 6/5");
    forced(position, &[Action::Draw]);
    assert_eq!(position.play(Action::Draw), Err(PlayError::MustPass));
    forced(position, &[Action::Pass, Action::Draw, lay("6/5", 6)]);
}

#[test]
fn a_drawn_tile_that_fits_both_ends_is_two_moves() {
    let position = &mut opened(Draw::UntilFit, 0, ["6/5 1/0", "2/0 3/1"], "6/4 6/3 5/4");
    forced(position, &[Action::Draw, lay("6/4", 6), Action::Draw, Action::Draw]);
    assert_eq!(position.actions(), [lay("5/4", 4), lay("5/4", 5)]);
}

#[test]
fn the_reserve_is_never_drawn() {
    let position = &mut opened(Draw::UntilFit, 22, ["6/6 6/1", "2/2 3/1"], "4/4 5/0 6/2");
    forced(position, &[Action::Draw, Action::Draw, Action::Pass, lay("6/1", 6)]);
    assert_eq!(position.verdict().unwrap().ending(), Ending::Out);
}

/// A game in which both ends are 6, every 6 is on the line, and seat 1 is to play with 0/0 against
/// 5/5.
fn dead_line(draw: Draw) -> Position {
    let seats = ["6/6 1/0 6/2 6/3 5/4 0/0", "6/0 6/1 3/2 6/4 6/5 5/5"];
    let mut position = opened(draw, 0, seats, "");
    for tile in ["6/0", "0/1", "1/6", "6/2", "2/3", "3/6", "6/4", "4/5", "5/6"] {
        position.play(lay(tile, tile.as_bytes()[0] - b'0')).unwrap();
    }
    position
}

#[test]
fn a_dead_line_makes_the_next_player_draw_the_whole_dorme_before_the_count() {
    let position = &mut dead_line(Draw::UntilFit);
    forced(position, &[Action::Draw; 16]);
    let verdict = position.verdict().unwrap();
    assert_eq!((verdict.ending(), numbers(verdict.winners)), (Ending::LowestPips, vec![2]));
    assert_eq!(position.view(Seat::FIRST).unwrap().tiles_held(Seat::FIRST), 17);
}

#[test]
fn with_one_draw_a_dead_line_shares_the_dorme_out() {
    let position = &mut dead_line(Draw::One);
    forced(position, &[Action::Draw, Action::Pass].repeat(16)[..31]);
    assert!(position.verdict().is_some());
    assert_eq!(position.view(Seat::FIRST).unwrap().tiles_held(Seat::at(1)), 9);
}

#[test]
fn drawing_changes_no_hand_and_no_strategy_changes_the_dorme() {
    let drawing = || Rules::new(3, 5).draw(Draw::UntilFit);
    for number in 1..=200 {
        let dealt =
            |rules, strategy| table(rules, strategy).played(&mut dice(1, number)).unwrap().deal;
        let (deal, other) =
            (dealt(drawing(), "random"), dealt(drawing().draw(Draw::One), "variety"));
        assert_eq!(
            (deal.hands, &deal.pile),
            (dealt(Rules::new(3, 5), "random").hands, &other.pile)
        );
        assert_eq!(
            deal.pile.into_iter().collect::<Hand>().union(Hand::pooled(&deal.hands)),
            Hand::ALL
        );
    }
}

/// The expected order comes from a separate program, written from docs/stream.md alone.
#[test]
fn the_order_of_the_dorme_is_pinned() {
    let pile = deal(&Rules::new(2, 7).draw(Draw::UntilFit), &mut dice(42, 1)).pile;
    assert_eq!(join(pile, " "), "2/1 5/4 6/2 5/1 2/0 6/6 4/3 4/4 4/0 1/1 4/1 6/3 4/2 5/0");
}

#[test]
fn the_order_of_the_dorme_is_fair() {
    let rules = Rules::new(3, 7).draw(Draw::UntilFit);
    let shares = [1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 21.0].map(|room| room / 28.0);
    assert_fair::<28>("dorme", &shares, |mut dice| {
        let mut places = [7; 28];
        for (place, tile) in (0..).zip(deal(&rules, &mut dice).pile) {
            places[tile.index()] = place;
        }
        places
    });
}
