//! Statistical tests that deals are uniform and independent.

use std::ops::ControlFlow;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use crate::testing::dice;
use crate::{Chunking, Dice, Engine, Games, Pool, PoolEvent};

/// A contingency table of a piece's owner in one deal by its owner in a later deal.
type Owners = [[u64; 8]; 8];

/// Runs chi-square tests that each piece goes to each owner with the expected `shares`, and that
/// its owner is independent of its owner 1 and 4 deals later. The tests run over consecutive games
/// of one seed, and over the first games of consecutive seeds.
///
/// `SIMSTATS_DEALS` sets the sample size. results/accuracy.md has the results for 10^9.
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
        let count = |_, chunk: &Games| {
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
        let add = |step: PoolEvent<Box<[[Owners; 2]; PIECES]>>| {
            let PoolEvent::Played(_, part) = step else { return ControlFlow::Continue(()) };
            let cells = tables.as_flattened_mut().as_flattened_mut().as_flattened_mut();
            cells
                .iter_mut()
                .zip(part[0].iter().flatten().flatten().flatten())
                .for_each(|(sum, count)| *sum += count);
            ControlFlow::Continue(())
        };
        Pool::new(None)
            .unwrap()
            .in_order(&all, Chunking::up_to(u64::MAX), &count, &mut { add })
            .unwrap();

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

/// The p-value of the test that the owners have the expected `shares`.
fn fit(table: &Owners, shares: &[f64]) -> f64 {
    let total = table.as_flattened().iter().sum::<u64>() as f64;
    p_value(
        table.iter().zip(shares).map(|(row, share)| (row.iter().sum(), total * share)),
        shares.len() - 1,
    )
}

/// The p-value of the test that the table's rows and columns are independent.
fn independence(table: &Owners, owners: usize) -> f64 {
    let total = table.as_flattened().iter().sum::<u64>() as f64;
    let row = |a: usize| table[a].iter().sum::<u64>() as f64;
    let column = |b: usize| table.iter().map(|row| row[b]).sum::<u64>() as f64;
    let pairs = (0..owners).flat_map(|a| (0..owners).map(move |b| (a, b)));
    p_value(pairs.map(|(a, b)| (table[a][b], row(a) * column(b) / total)), (owners - 1).pow(2))
}
