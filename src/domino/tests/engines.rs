use proptest::prelude::*;

use super::super::simple::Simple;
use super::super::{Blocked, Hand, Opening, Rules, Tile};
use super::table;
use crate::report::span::MAX_GAMES;
use crate::testing::{assert_engines_agree, seeded};

prop_compose! {
    fn any_rules()(
        (players, hand_size) in (2..=4usize).prop_flat_map(|players| (Just(players), 1..=28 / players)),
        (teams, pooled, any_opening, has_given) in any::<(bool, bool, bool, bool)>(),
        tiles in Just(Tile::all().collect::<Vec<_>>()).prop_shuffle(),
        given in [0..=14usize, 0..=14, 0..=9, 0..=7],
    ) -> Rules {
        let teams = teams && players == 4;
        let hand = |(tiles, given): (&[Tile], usize)| tiles.iter().copied().take(given).collect::<Hand>();
        Rules {
            teams,
            blocked: if teams && pooled { Blocked::Team } else { Blocked::Hand },
            opening: if any_opening { Opening::Any } else { Opening::HighestDouble },
            hands: tiles.chunks(hand_size).zip(given).take(if has_given { players } else { 0 }).map(hand).collect(),
            ..Rules::new(players, hand_size)
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_kernel_plays_every_game_as_the_scalar_engine_does(
        rules in any_rules(),
        strategies in prop::array::uniform4(prop::sample::select(&Simple::ALL[..])),
        seed: u64,
        first in 1..MAX_GAMES,
        count in 1..1500u64,
    ) {
        let names = strategies.map(Simple::name)[..rules.players].join(",");
        assert_engines_agree(&table(rules, &names), seed, first..first + count);
    }
}

#[test]
fn the_engines_agree_at_every_table_size() {
    for players in 2..=4 {
        for hand_size in 1..=28 / players {
            assert_engines_agree(&table(Rules::new(players, hand_size), "random"), 7, 1..5_000);
        }
    }
}

/// A word of a move is rejected about once in 5,000 games.
#[test]
fn the_engines_agree_on_rejected_words() {
    assert_engines_agree(&table(Rules::new(4, 7), "random,random-tile"), 7, 1..300_000);
}
