//! Differential tests of the SIMD kernels against the scalar engine.

use std::ops::Range;

use proptest::test_runner::{Config, RngSeed};

use crate::{Dice, Engine, Filtered, Games, Key, Log, Simulation, Table};

/// A proptest configuration with a fixed seed, so that every run tries the same cases.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn dice(seed: u64, game: u64) -> Dice {
    Dice::new(Key::of_games(seed), game)
}

/// Asserts that every engine packs each game into the same bytes.
pub fn assert_engines_agree(game: &impl Table, seed: u64, numbers: Range<u64>) {
    assert!(game.has_kernel());
    let outcomes =
        |engine| game.columns(&Games { seed, numbers: numbers.clone(), engine }, &[]).unwrap();
    let expected = outcomes(Engine::SCALAR);
    let mut histograms = [[0; 256]; crate::MAX_BYTES];
    for (histogram, column) in histograms.iter_mut().zip(&expected) {
        column.iter().for_each(|&byte| histogram[usize::from(byte)] += 1);
    }
    for engine in &Engine::available()[1..] {
        for (byte, (actual, expected)) in outcomes(*engine).iter().zip(&expected).enumerate() {
            assert_eq!(actual.len(), expected.len());
            for (number, (actual, expected)) in numbers.clone().zip(actual.iter().zip(expected)) {
                assert_eq!(actual, expected, "{engine}, seed {seed}, game {number}, byte {byte}");
            }
        }
        let tally = game.tally(&Games { seed, numbers: numbers.clone(), engine: *engine });
        assert_eq!(tally.unwrap(), game.tally_of(&histograms), "{engine}, seed {seed}");
    }
}

/// Asserts that every engine finishes each match alike.
pub fn assert_matches_agree(table: &impl Table, seed: u64, numbers: Range<u64>) {
    let finishes = |engine| {
        let games = Games { seed, numbers: numbers.clone(), engine };
        let mut all = Vec::new();
        table.each_finish(&games, |finish| all.push(finish)).unwrap();
        all
    };
    let expected = finishes(Engine::SCALAR);
    for engine in &Engine::available()[1..] {
        let block = Games { seed, numbers: 1..2, engine: *engine };
        assert!(table.kernel_finishes(&block, drop).is_some());
        let actual = finishes(*engine);
        assert_eq!(actual.len(), expected.len());
        for (number, (actual, expected)) in numbers.clone().zip(actual.iter().zip(&expected)) {
            assert_eq!(actual, expected, "{engine}, seed {seed}, match {number}");
        }
    }
    assert_logs_agree(table.clone(), seed, numbers.start..numbers.end.min(numbers.start + 10));
}

/// Asserts that every engine writes the same log, with every fact, and the same tally.
pub fn assert_logs_agree(table: impl Table, seed: u64, numbers: Range<u64>) {
    let mut table = Filtered::new(table, Default::default());
    table.log_facts(|_| Some(0));
    assert!(table.has_kernel());
    let written = |engine| {
        let games = Games { seed, numbers: numbers.clone(), engine };
        let mut log = Log::of_csv(b',');

        let tally = table.tally_and_log(&games, &mut log).unwrap();
        (String::from_utf8(log.csv().to_vec()).unwrap(), tally)
    };
    let (expected_rows, expected_tally) = written(Engine::SCALAR);
    let mut logged = Vec::from_iter(expected_rows.lines().filter_map(|row| row.split(',').next()));
    logged.dedup();
    assert!(logged.into_iter().eq(numbers.clone().map(|number| number.to_string())));
    for engine in &Engine::available()[1..] {
        let (rows, tally) = written(*engine);
        assert_eq!(rows.lines().count(), expected_rows.lines().count());
        for (row, expected) in rows.lines().zip(expected_rows.lines()) {
            assert_eq!(row, expected, "{engine}, seed {seed}");
        }
        assert_eq!(tally, expected_tally, "{engine}, seed {seed}");
    }
}
