//! `simstats merge`.

use crate::cli::console;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::{input, output};
use crate::request::flags::MergeFlags;
use crate::request::merging::merge;

pub(in crate::cli) fn run(flags: &MergeFlags) -> Outcome {
    let paths: Vec<_> = flags.reports.iter().flat_map(|path| input::expanded(path)).collect();
    output::check(&flags.output, &[], &paths)?;
    let reports = merge(flags, paths.iter().map(|path| input::open(path)), console::say);
    output::deliver(&reports.map_err(Failure::Failed)?, &flags.output, true)
}
