//! `simstats compare`.

use crate::cli::console;
use crate::cli::failure::Outcome;
use crate::cli::sample::Sample;
use crate::request::bots::Bots;
use crate::request::flags::CompareFlags;
use crate::request::tables;
use crate::{Comparison, Game};

pub(in crate::cli) fn run(flags: &CompareFlags, bots: &Bots) -> Outcome {
    let (run, seated) = (flags.run(), tables::comparisons(flags, bots)?);
    seated.skipped.iter().for_each(|sentence| console::note(run.quiet, sentence));
    let sample = Sample {
        games: seated.games.iter().map(|comparison| comparison as &dyn Game).collect(),
        on_kernel: seated.games.iter().any(Comparison::has_kernel),
        log: None,
        flags: run,
    };
    sample.run()
}
