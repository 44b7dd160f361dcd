//! `simstats compare`.

use super::tables::{self, Tables};
use crate::cli::failure::Outcome;
use crate::cli::flags::{CompareFlags, RunFlags};
use crate::cli::sample::Sample;
use crate::error::require;
use crate::game::refusal::Refusal;
use crate::{Comparison, Game, domino, truco};

pub(in crate::cli) fn run(flags: &CompareFlags) -> Outcome {
    match flags {
        CompareFlags::Domino { strategies, table, run } => {
            check_names(&strategies.iter().map(domino::Strategy::name).collect::<Vec<_>>())?;
            compare(tables::domino(table), strategies, domino::paired, run)
        }
        CompareFlags::Truco { strategies, table, run } => {
            check_names(&strategies.iter().map(truco::Strategy::name).collect::<Vec<_>>())?;
            compare(tables::truco(table), strategies, truco::paired, run)
        }
    }
}

fn check_names(names: &[&str]) -> Outcome {
    require!(
        names.len() >= 2,
        "compare needs two strategies or more, not just {}",
        names.join(" ")
    );
    for (index, name) in names.iter().enumerate() {
        require!(
            names.len() == 2 || !names[..index].contains(name),
            "{name} is named twice; in a ranking, name each strategy once"
        );
    }
    Ok(())
}

fn compare<R: Clone, P: Clone>(
    tables: Tables<R>,
    players: &[P],
    pair: fn(R, P, P) -> Result<Comparison, Refusal>,
    flags: &RunFlags,
) -> Outcome {
    let pairs = (0..players.len()).flat_map(|a| (a + 1..players.len()).map(move |b| (a, b)));
    let tables: Vec<Vec<Comparison>> = tables.seated(flags, |rules| {
        pairs
            .clone()
            .map(|(a, b)| pair(rules.clone(), players[a].clone(), players[b].clone()))
            .collect()
    })?;
    let mut comparisons: Vec<&Comparison> = tables.iter().flatten().collect();
    // Reports list their setups in one order, so that a merged one equals a single run's.
    comparisons.sort_by_cached_key(|comparison| comparison.setup());
    let sample = Sample {
        games: comparisons.iter().map(|&comparison| comparison as &dyn Game).collect(),
        on_kernel: comparisons.iter().any(|comparison| comparison.has_kernel()),
        log: None,
        flags,
    };
    sample.run()
}
