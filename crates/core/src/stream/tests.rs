//! Tests of the random stream. A separate program computed the pinned values from docs/stream.md
//! alone.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::stream::Generator;
use crate::testing::dice;
use crate::{Dice, Key};

#[test]
fn the_generator_is_xoshiro256_plus_plus_seeded_by_splitmix64() {
    for seed in [0, 1, 42, u64::MAX] {
        let (mut ours, mut theirs) =
            (Generator::new(seed), Xoshiro256PlusPlus::seed_from_u64(seed));
        assert!((0..100).all(|_| ours.next() == theirs.next_u64()));
    }
}

#[test]
fn keys_and_words_are_pinned() {
    let vectors = [
        (Key::of_games(0), 0x48218226ff3cd4bf, 1, [0xc16b, 0x0d65, 0xab97, 0x5d2d]),
        (Key::of_games(42), 0xb29ed950786f5ae3, 1, [0x7ede, 0xa844, 0x8943, 0x6c14]),
        (Key::of_games(42), 0xb29ed950786f5ae3, 2, [0xa2a0, 0xb243, 0x79f8, 0x5aec]),
        (Key::of_games(42), 0xb29ed950786f5ae3, 5, [0x1075, 0x2a28, 0x299a, 0x47d0]),
        (
            Key::of_games(u64::MAX),
            0x445018e305810b78,
            10u64.pow(15),
            [0x764f, 0xd0aa, 0x91c4, 0xa5ee],
        ),
        (Key::of_match_hand(42, 1), 0xc69f3558819af2c8, 1, [0x8728, 0x4b2d, 0x5b6c, 0xa0ef]),
    ];
    for (key, expected_key, game, words) in vectors {
        let mut dice = Dice::new(key, game);
        // A draw below 2^16 is the word itself.
        assert_eq!(
            (key.0, [0, 1, 2, 3].map(|position| dice.draw_at(position, 1 << 16))),
            (expected_key, words)
        );
    }
}

#[test]
fn a_rejected_word_is_replaced_from_the_side_generator() {
    // The word 0x4000 would give 10.
    assert_eq!(dice(42, 2363).draw_at(0, 1 << 16), 0x4000);
    assert_eq!(dice(42, 2363).draw_at(0, 40), 9);
}

#[test]
fn further_draws_and_bets_are_pinned() {
    let mut dice = dice(42, 1);
    assert_eq!(
        [dice.for_turn(30).below(1000), dice.below(1000), dice.for_bet(0).below(1000)],
        [20, 155, 241]
    );
}

#[test]
fn the_words_that_are_kept_give_every_draw_equally_often() {
    for n in 1..=40u32 {
        let mut counts = vec![0; n as usize];
        let kept = (0..1 << 16)
            .map(|word| word * n)
            .filter(|product| product & 0xffff >= crate::stream::rejection_threshold(n));
        kept.for_each(|product| counts[(product >> 16) as usize] += 1);
        assert!(counts.iter().all(|&count| count == (1 << 16) / n));
    }
}

#[test]
fn any_bound_is_safe() {
    for n in [0, 1, 1 << 16, (1 << 16) + 1, usize::MAX] {
        let mut dice = dice(1, 1);
        assert!(dice.below(n) < n.max(1) && dice.below(n) < n.max(1));
    }
}
