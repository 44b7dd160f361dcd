//! What the unit tests of both games share.

use std::ops::{ControlFlow, Range};

use proptest::test_runner::{Config, RngSeed};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::game::log::Log;
use crate::game::{Packed, Recorded, Series};
use crate::runner::{Step, Workers};
use crate::stream::Key;
use crate::{Dice, Engine, Games};

/// How often a piece had each owner, and then each owner in a later deal.
type Owners = [[u64; 8]; 8];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn dice(seed: u64, game: u64) -> Dice {
    Dice::new(Key::of_games(seed), game)
}

pub fn assert_engines_agree<const N: usize>(game: &impl Packed<N>, seed: u64, numbers: Range<u64>) {
    assert!(game.kernel().is_some());
    let outcomes =
        |engine| game.outcomes(&Games { seed, numbers: numbers.clone(), engine }).unwrap().0;
    let expected = outcomes(Engine::SCALAR);
    for engine in &Engine::available()[1..] {
        for (byte, (actual, expected)) in outcomes(*engine).iter().zip(&expected).enumerate() {
            assert_eq!(actual.len(), expected.len());
            for (number, (actual, expected)) in numbers.clone().zip(actual.iter().zip(expected)) {
                assert_eq!(actual, expected, "{engine}, seed {seed}, game {number}, byte {byte}");
            }
        }
    }
}

pub fn assert_matches_agree(table: &impl Series, seed: u64, numbers: Range<u64>) {
    let finishes = |engine| {
        let (games, mut all) = (Games { seed, numbers: numbers.clone(), engine }, Vec::new());
        table.each_finish(&games, |finish| all.push(finish)).unwrap();
        all
    };
    let expected = finishes(Engine::SCALAR);
    for engine in &Engine::available()[1..] {
        let block = Games { seed, numbers: 1..2, engine: *engine };
        assert!(table.on_kernel(&block, drop).is_some());
        let actual = finishes(*engine);
        assert_eq!(actual.len(), expected.len());
        for (number, (actual, expected)) in numbers.clone().zip(actual.iter().zip(&expected)) {
            assert_eq!(actual, expected, "{engine}, seed {seed}, match {number}");
        }
    }
}

/// Chi-square tests of who gets each piece, and of its independence from the deal 1 and 4 places
/// on, along the games of one seed and along the first games of consecutive seeds.
///
/// `SIMSTATS_DEALS` sets the sample's size; scripts/check_fairness.sh uses 10^9.
pub fn assert_fair<const PIECES: usize>(
    name: &str,
    shares: &[f64],
    owners: impl Fn(Dice) -> [u8; PIECES] + Sync,
) {
    let deals = std::env::var("SIMSTATS_DEALS").map_or(300_000, |deals| deals.parse().unwrap());
    for (along, dice) in
        [("games", (|index| dice(1, index)) as fn(u64) -> Dice), ("seeds", |index| dice(index, 1))]
    {
        let mut tables = [[[[0u64; 8]; 8]; 2]; PIECES];
        let count = |chunk: &Games, _: &_| {
            let mut tables = Box::new([[[[0u64; 8]; 8]; 2]; PIECES]);
            let mut ahead: [_; 5] =
                std::array::from_fn(|step| owners(dice(chunk.numbers.start + step as u64)));
            for index in chunk.numbers.clone() {
                for (piece, [next, fourth]) in tables.iter_mut().enumerate() {
                    let [own, next_owner, fourth_owner] =
                        [0, 1, 4].map(|step| usize::from(ahead[step][piece] % 8));
                    next[own][next_owner] += 1;
                    fourth[own][fourth_owner] += 1;
                }
                ahead = [ahead[1], ahead[2], ahead[3], ahead[4], owners(dice(index + 5))];
            }
            Ok(tables)
        };
        let all = Games { seed: 0, numbers: 1..deals + 1, engine: Engine::SCALAR };
        let add = |step: Step<Box<[[Owners; 2]; PIECES]>>| {
            let Step::Played(_, part) = step else { return ControlFlow::Continue(()) };
            let cells = tables.as_flattened_mut().as_flattened_mut().as_flattened_mut();
            cells
                .iter_mut()
                .zip(part.iter().flatten().flatten().flatten())
                .for_each(|(sum, count)| *sum += count);
            ControlFlow::Continue(())
        };
        Workers::new(None).unwrap().in_order(&all, count, add).unwrap();

        let tests = [
            ("owner", tables.map(|[next, _]| fit(&next, shares))),
            ("next", tables.map(|[next, _]| independence(&next, shares.len()))),
            ("fourth", tables.map(|[_, fourth]| independence(&fourth, shares.len()))),
        ];
        for (test, p_values) in tests {
            let lowest = p_values.into_iter().fold(1.0, f64::min);
            println!(
                "{name}, {deals} {along}, {test}: the lowest of {PIECES} p-values is {lowest:.4}"
            );
            assert!(p_values.iter().all(|&p| p > 1e-3 / PIECES as f64));
        }
    }
}

fn p_value(cells: impl Iterator<Item = (u64, f64)>, degrees: usize) -> f64 {
    let statistic = cells.map(|(seen, expected)| (seen as f64 - expected).powi(2) / expected).sum();
    ChiSquared::new(degrees as f64).unwrap().sf(statistic)
}

fn fit(table: &Owners, shares: &[f64]) -> f64 {
    let total = table.as_flattened().iter().sum::<u64>() as f64;
    p_value(
        table.iter().zip(shares).map(|(row, share)| (row.iter().sum(), total * share)),
        shares.len() - 1,
    )
}

fn independence(table: &Owners, owners: usize) -> f64 {
    let total = table.as_flattened().iter().sum::<u64>() as f64;
    let row = |a: usize| table[a].iter().sum::<u64>() as f64;
    let column = |b: usize| table.iter().map(|row| row[b]).sum::<u64>() as f64;
    let pairs = (0..owners).flat_map(|a| (0..owners).map(move |b| (a, b)));
    p_value(pairs.map(|(a, b)| (table[a][b], row(a) * column(b) / total)), (owners - 1).pow(2))
}

pub fn assert_logs_agree(table: &impl Recorded, seed: u64, numbers: Range<u64>) {
    assert!(table.logs_on_kernel());
    let written = |engine| {
        let games = Games { seed, numbers: numbers.clone(), engine };
        let mut log = Log::of_csv(b',');
        log.has_facts = true;
        let tally = table.tally_and_log(&games, &mut log).unwrap();
        (String::from_utf8(log.csv().to_vec()).unwrap(), tally)
    };
    let (expected_rows, expected_tally) = written(Engine::SCALAR);
    assert!(
        expected_rows
            .lines()
            .zip(numbers.clone())
            .all(|(row, number)| row.starts_with(&format!("{number},")))
    );
    for engine in &Engine::available()[1..] {
        let (rows, tally) = written(*engine);
        assert_eq!(rows.lines().count(), numbers.clone().count());
        for (row, expected) in rows.lines().zip(expected_rows.lines()) {
            assert_eq!(row, expected, "{engine}, seed {seed}");
        }
        assert_eq!(tally, expected_tally, "{engine}, seed {seed}");
    }
}
