//! `simstats compare`.

use crate::cli::failure::Outcome;
use crate::cli::flags::CompareFlags;
use crate::cli::sample::Sample;
use crate::cli::tables;
use crate::{Comparison, Game};

pub(in crate::cli) fn run(flags: &CompareFlags) -> Outcome {
    let (CompareFlags::Domino { run, .. } | CompareFlags::Truco { run, .. }) = flags;
    let seated = tables::comparisons(flags)?;
    seated.skipped.iter().for_each(|sentence| run.note(sentence));
    let sample = Sample {
        games: seated.games.iter().map(|comparison| comparison as &dyn Game).collect(),
        on_kernel: seated.games.iter().any(Comparison::has_kernel),
        log: None,
        flags: run,
    };
    sample.run()
}
