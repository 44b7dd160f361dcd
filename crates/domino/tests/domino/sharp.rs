//! `sharp`: both engines play it alike, it cannot see hidden tiles, and it beats the simple
//! strategies.

use proptest::prelude::*;
use simstats_core::testing::{
    assert_engines_agree, assert_logs_agree, assert_matches_agree, dice, seeded,
};
use simstats_core::{MAX_GAMES, Run};
use simstats_domino::engine::compare;
use simstats_domino::players::Sharp;
use simstats_domino::rules::{Draw, Hands, MoveList, Position, Rules, Scoring};

use crate::engines::any_rules;
use crate::table;

fn seating() -> impl Strategy<Value = [&'static str; 4]> {
    prop::array::uniform4(prop::sample::select(&["sharp", "sharp", "random", "variety"][..]))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn each_kernel_plays_it_as_the_plain_twin_does(
        rules in any_rules(),
        names in seating(),
        seed: u64,
        first in 1..MAX_GAMES,
    ) {
        let names = names[..rules.players].join(",");
        let table = table(rules, &names);
        assert_engines_agree(&table, seed, first..first + 150);
        assert_logs_agree(table, seed, first..first + 30);
    }

    #[test]
    fn they_do_so_in_matches(
        table_rules in any_rules().prop_filter("two sides", |rules| rules.players != 3),
        (scoring, target) in prop::sample::select(&[(Scoring::Pernambuco, 4), (Scoring::Latin, 300)][..]),
        names in seating(),
        seed: u64,
    ) {
        let Rules { players, hand_size, draw, reserve, .. } = table_rules;
        let rules = Rules { draw, reserve, ..Rules::new(players, hand_size) };
        let rules = rules.matches(scoring).target(target).score(target * 7 / 8 - 1, target * 3 / 4);
        let game = table(rules, &names[..players].join(","));
        assert_matches_agree(&game, seed, 1..20);
    }

    #[test]
    fn hidden_tiles_cannot_change_its_scores(rules in any_rules(), seed: u64) {
        let mut position = Position::deal(&rules, seed, 1).unwrap();
        let dice = &mut dice(seed, 2);
        while let Some(seat) = position.to_play() {
            let view = position.seen_by(seat);
            let moves = position.moves(&mut MoveList::empty()).to_vec();
            let mut unseen = Vec::from_iter(view.unseen().iter());
            dice.shuffle(&mut unseen);
            let mut hands: Hands = *position.state().hands();
            for other in view.seats().filter(|&other| other != seat) {
                hands[other.index()] = unseen.drain(..view.tiles_held(other)).collect();
            }
            let mut swapped = position.clone();
            swapped.set_hands(hands);
            if swapped.to_play().is_some() {
                assert_eq!(Sharp::scores(&view, &moves), Sharp::scores(&swapped.seen_by(seat), &moves));
            }
            let actions = position.actions();
            position.play(actions[dice.below(actions.len())]).unwrap();
        }
    }
}

#[test]
fn it_beats_the_simple_strategies_at_every_kind_of_table() {
    let least = [
        (Rules::new(4, 7), 0.68),
        (Rules::new(2, 7).draw(Draw::UntilFit), 0.67),
        (Rules::new(2, 9), 0.62),
        (Rules::of_match(Scoring::Pernambuco), 0.75),
    ];
    for (rules, least) in least {
        let game = compare(rules, "sharp".parse().unwrap(), "doubles".parse().unwrap()).unwrap();
        let score = Run::new(10_000, 1).play(&game).unwrap().row("score", "all").unwrap();
        assert!(score.estimate > Some(least), "{score:?}");
    }
    let alone = table(Rules::new(4, 7), "sharp,doubles,doubles,doubles");
    assert!(
        Run::new(20_000, 1).play(&alone).unwrap().row("win", "1").unwrap().estimate > Some(0.3)
    );
}
