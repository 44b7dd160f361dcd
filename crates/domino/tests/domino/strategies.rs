//! The choices and the strength of the built-in strategies.

use std::collections::BTreeSet;

use simstats_core::testing::dice;
use simstats_core::{Dice, Error, Run, Seat, Table};
use simstats_domino::engine::Domino;
use simstats_domino::players::{Player, Simple, Strategy};
use simstats_domino::rules::{History, Move, MoveList, Opening, Position, Rules, Standing, View};

use crate::{given, hand, table};

/// The moves that a strategy makes in 3,000 tries, each as its tile and end.
fn choices(strategy: &str, tiles: &str, ends: [u8; 2]) -> Vec<String> {
    let (player, hand) = (strategy.parse::<Player>().unwrap(), hand(tiles));
    let terms = &Rules::new(2, 7).terms();
    let ends = Some(ends);
    let history = &History { opening: Opening::Any, layout: None, turns: Default::default() };
    let moves = MoveList::empty().legal(hand, ends).to_vec();
    let view = View {
        terms,
        standing: &Standing::new([0; 2], None),
        history,
        pile: &[],
        ends,
        seat: Seat::FIRST,
        hand,
        drawing: (Seat::FIRST, 0),
        is_over: false,
    };
    let choose = |game| player.choose(&view, &moves, &mut dice(1, game));
    (1..=3000).map(choose).map(|laid| format!("{} on {}", laid.tile, laid.end.unwrap())).collect()
}

fn distinct(strategy: &str, tiles: &str, ends: [u8; 2]) -> Vec<String> {
    choices(strategy, tiles, ends).into_iter().collect::<BTreeSet<_>>().into_iter().collect()
}

#[test]
fn random_weighs_moves_and_random_tile_weighs_tiles() {
    let lone = |strategy| {
        choices(strategy, "3/5 3/0", [3, 5]).iter().filter(|laid| *laid == "3/0 on 3").count()
    };
    assert!((900..1100).contains(&lone("random")));
    assert!((1400..1600).contains(&lone("random-tile")));
    assert_eq!(distinct("random-tile", "3/5 3/0", [3, 5]).len(), 3);
}

#[test]
fn scoring_strategies_pick_among_their_top_moves() {
    assert_eq!(distinct("heaviest", "1/1 6/1 5/2 2/0", [1, 2]), ["5/2 on 2", "6/1 on 1"]);
    assert_eq!(distinct("doubles", "1/1 6/1 5/2 2/0", [1, 2]), ["1/1 on 1"]);
    assert_eq!(distinct("variety", "6/1 2/0 2/1 3/0", [1, 2]), ["2/1 on 1", "2/1 on 2"]);
}

#[test]
fn the_deal_does_not_depend_on_the_strategies() {
    let dealt = |strategy, game| {
        table(Rules::new(4, 6), strategy).played(&mut dice(9, game)).unwrap().deal.hands
    };
    for game in 1..=5 {
        for strategy in Simple::NAMES.into_iter().chain(["search"]) {
            assert_eq!(dealt(strategy, game), dealt("random", game));
        }
    }
}

#[test]
fn bots_choose_alike_when_hidden_tiles_are_swapped() {
    let own = "6/5 6/1 5/2 4/4 3/1 2/0 1/1";
    let others = [
        "6/4 6/3 5/5 5/4 3/3 2/1 0/0",
        "6/2 6/0 5/3 4/3 4/0 2/2 1/0",
        "6/6 5/1 5/0 4/2 4/1 3/2 3/0",
    ];
    for (game, bot) in (1..=20).zip(["search", "expert"].into_iter().cycle()) {
        let opening = |[a, b, c]: [usize; 3]| {
            let rules =
                given(&[own, others[a], others[b], others[c]]).teams().opening(Opening::Any);
            let position = Position::deal(&rules, 1, game).unwrap();
            let (view, bot) = (position.view(Seat::FIRST).unwrap(), bot.parse::<Player>().unwrap());
            bot.choose(&view, position.moves(&mut MoveList::empty()), &mut dice(1, game))
        };
        assert_eq!(opening([0, 1, 2]), opening([1, 2, 0]));
        assert_eq!(opening([0, 1, 2]), opening([2, 0, 1]));
    }
}

#[test]
fn an_illegal_move_fails_the_run_and_names_its_game() {
    /// A strategy that lays the opening tile again when it holds both 0/0 and 1/1.
    struct Cheat;
    impl Strategy for Cheat {
        fn name(&self) -> &str {
            "cheat"
        }

        fn choose(&self, view: &View, moves: &[Move], _: &mut Dice) -> Move {
            let cheats = view.hand().common(hand("0/0 1/1")).len() == 2;
            if cheats { view.turns()[0].laid.unwrap() } else { moves[0] }
        }
    }
    let game = Domino::new(Rules::new(4, 7), &[Player::new(Cheat)]).unwrap();
    let first = (1..).find(|&number| game.played(&mut dice(2, number)).is_err()).unwrap();
    let error = Run::new(100_000, 2).threads(3).play(&game).unwrap_err();
    assert_eq!(error, Error::illegal_move(first, "cheat", "6/6"));
    assert!(
        error.to_string().starts_with(&format!("in game {first}, the strategy cheat played 6/6"))
    );
}

#[test]
fn search_beats_the_simple_strategies_at_every_kind_of_table() {
    use simstats_domino::engine::compare;
    use simstats_domino::rules::{Draw, Scoring};
    let tables = [
        (Rules::new(2, 7).draw(Draw::UntilFit), "variety", 300),
        (Rules::new(4, 3).draw(Draw::One).reserve(2), "random", 300),
        (Rules::new(2, 14), "doubles", 40),
        (Rules::of_match(Scoring::Latin).redeal(5), "heaviest", 10),
    ];
    for (rules, other, deals) in tables {
        let pairing = compare(rules, "search".parse().unwrap(), other.parse().unwrap()).unwrap();
        let score = Run::new(deals, 1).play(&pairing).unwrap().row("score", "all").unwrap();
        assert!(score.interval.unwrap().0 > 0.5, "{other}: {score:?}");
    }
}

#[test]
fn casual_loses_to_sharp_as_a_fair_amateur_would() {
    let [casual, sharp] = ["casual", "sharp"].map(|name| name.parse().unwrap());
    let pairing = simstats_domino::engine::compare(Rules::new(4, 7), casual, sharp).unwrap();
    let score = Run::new(10_000, 1).play(&pairing).unwrap().row("score", "all").unwrap();
    assert!((0.35..0.42).contains(&score.estimate.unwrap()), "{score:?}");
}

#[test]
fn first_keeps_one_order_of_its_hand_for_the_whole_game() {
    let game = table(Rules::new(2, 14), "first");
    let mut choices = 0;
    for number in 1..=200 {
        let record = game.played(&mut dice(1, number)).unwrap();
        let mut hands = record.deal.hands;
        // Each tile laid, paired with each tile that was passed over for it.
        let mut preferred = Vec::new();
        for turn in &record.history.turns {
            let Some(laid) = turn.laid else { continue };
            let hand = &mut hands[turn.seat.index()];
            *hand = hand.without(laid.tile);
            let passed_over = turn.ends.map_or(Default::default(), |ends| hand.fitting(ends));
            preferred.extend(passed_over.iter().map(|other| (laid.tile, other)));
        }
        let place =
            |tile: simstats_domino::rules::Tile| dice(1, number).lasting(tile.index() as u32);
        assert!(preferred.iter().all(|&(laid, other)| place(laid) < place(other)));
        choices += preferred.len();
    }
    assert!(choices > 1_000);
}

#[test]
fn first_blocks_fewer_games_than_random_play() {
    let report = Run::new(40_000, 1).play(&table(Rules::new(4, 7), "first")).unwrap();
    let blocked = report.row("blocked", "all").unwrap().estimate.unwrap();
    assert!((0.215..0.232).contains(&blocked), "{blocked}");
}
