//! The kernels play every game and match exactly as the scalar engine does.

use proptest::prelude::*;
use simstats_core::testing::{
    assert_engines_agree, assert_logs_agree, assert_matches_agree, dice, seeded,
};
use simstats_core::{MAX_GAMES, Table};
use simstats_domino::players::Simple;
use simstats_domino::rules::{Blocked, Draw, Hand, Opening, Rules, Scoring, Tie, Tile};

use crate::table;

prop_compose! {
    pub(super) fn any_rules()(
        (players, hand_size) in (2..=4usize).prop_flat_map(|players| (Just(players), 1..=28 / players)),
        (teams, pooled, any_opening, has_given) in any::<(bool, bool, bool, bool)>(),
        tiles in Just(Tile::all().collect::<Vec<_>>()).prop_shuffle(),
        given in [0..=14usize, 0..=14, 0..=9, 0..=7],
        draw in prop::option::of(prop::sample::select(&[Draw::UntilFit, Draw::One][..])),
        reserve in prop::option::of(0..26usize),
        redeal in prop::option::of(4..=7usize),
        blocker_loses in prop::bool::weighted(0.3),
    ) -> Rules {
        let teams = teams && players == 4;
        let hand = |(tiles, given): (&[Tile], usize)| tiles.iter().copied().take(given).collect::<Hand>();
        let dorme = 28 - players * hand_size;
        let draw = draw.filter(|_| dorme > 0);
        let rules = Rules {
            draw,
            reserve: draw.and(reserve).map(|reserve| reserve % dorme),
            redeal,
            teams,
            tie: if blocker_loses && (teams || players == 2) { Tie::Blocker } else { Tie::Usual },
            blocked: if teams && pooled { Blocked::Team } else { Blocked::Hand },
            opening: if any_opening { Opening::Any } else { Opening::HighestDouble },
            hands: tiles.chunks(hand_size).zip(given).take(if has_given { players } else { 0 }).map(hand).collect(),
            ..Rules::new(players, hand_size)
        };
        Rules { redeal: redeal.filter(|_| rules.check().is_ok()), ..rules }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn each_kernel_plays_every_game_as_the_scalar_engine_does(
        rules in any_rules(),
        strategies in prop::array::uniform4(prop::sample::select(&Simple::NAMES[..])),
        seed: u64,
        first in 1..MAX_GAMES,
        count in 1..1500u64,
    ) {
        let names = strategies[..rules.players].join(",");
        let table = table(rules, &names);
        assert_engines_agree(&table, seed, first..first + count);
        assert_logs_agree(table, seed, first..first + count.min(200));
    }

    #[test]
    fn each_kernel_plays_every_match_as_the_scalar_engine_does(
        table_rules in any_rules().prop_filter("two sides", |rules| rules.players != 3),
        scoring in prop::sample::select(&[Scoring::Pernambuco, Scoring::Latin][..]),
        (target, score) in (1..30u32, prop::array::uniform2(0..30u32)),
        strategies in prop::array::uniform4(prop::sample::select(&Simple::NAMES[..])),
        seed: u64,
        first in 1..MAX_GAMES,
        count in 1..200u64,
    ) {
        let Rules { players, hand_size, draw, reserve, redeal, tie, .. } = table_rules;
        let target = if scoring == Scoring::Latin { 10 * target } else { target };
        let rules = Rules { draw, reserve, tie, ..Rules::new(players, hand_size) }
            .matches(scoring)
            .target(target)
            .score(score[0] % target, score[1] % target);
        let redealt = Rules { redeal, ..rules.clone() };
        let rules = if redealt.check().is_ok() { redealt } else { rules };
        let game = table(rules, &strategies[..players].join(","));
        assert_matches_agree(&game, seed, first..first + count);
    }
}

#[test]
fn the_engines_agree_where_a_match_outgrows_a_byte() {
    for scoring in [Scoring::Pernambuco, Scoring::Latin] {
        let game = table(Rules::of_match(scoring).target(1000).score(0, 256), "random");
        assert_matches_agree(&game, 7, 1..150);
    }
    let heavy_hands = Rules::new(2, 2).draw(Draw::UntilFit).matches(Scoring::Latin).target(1000);
    assert_matches_agree(&table(heavy_hands, "random"), 7, 1..4_000);
}

#[test]
fn the_engines_agree_at_every_table_size() {
    for players in 2..=4 {
        for hand_size in 1..=28 / players {
            assert_engines_agree(&table(Rules::new(players, hand_size), "random"), 7, 1..5_000);
            for draw in [Draw::UntilFit, Draw::One] {
                let rules = Rules::new(players, hand_size).draw(draw);
                if rules.check().is_ok() {
                    assert_engines_agree(&table(rules, "random"), 7, 1..5_000);
                }
            }
        }
    }
}

/// Rejection sampling discards a move's random word about once in 5,000 games.
#[test]
fn the_engines_agree_on_rejected_words() {
    assert_engines_agree(&table(Rules::new(4, 7), "random,random-tile"), 7, 1..300_000);
}

#[test]
fn the_engines_agree_where_a_hand_passes_127_pips() {
    let game = table(Rules::new(2, 2).draw(Draw::UntilFit), "random");
    let is_heavy = |number: &u64| {
        let record = game.played(&mut dice(7, *number)).unwrap();
        record.left.iter().any(|hand| hand.pips() > 127)
    };
    let tenth_heavy = (1..2_000_000).filter(is_heavy).nth(9).unwrap();
    assert_engines_agree(&game, 7, 1..tenth_heavy + 1);
}
