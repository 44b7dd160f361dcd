//! `simstats merge`.

use std::rc::Rc;

use crate::cli::console;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::{input, output};
use crate::cli::flags::MergeFlags;
use crate::report::merge::Merger;

pub(in crate::cli) fn run(flags: &MergeFlags) -> Outcome {
    let paths: Vec<_> = flags.reports.iter().flat_map(|path| input::expanded(path)).collect();
    output::check(&flags.output, &[], &paths)?;
    let (mut merger, mut stated) = (Merger::default(), Vec::new());
    for path in &paths {
        let (saved, name) = (input::read_report(path)?, Rc::from(path.to_string_lossy()));
        stated.extend(saved.confidence.filter(|confidence| !stated.contains(confidence)));
        let mut repeated = None;
        for report in saved.reports {
            repeated = merger.add(report, &name).map_err(Failure::Failed)?.or(repeated);
        }
        if let Some(earlier) = repeated {
            console::say(format!(
                "Note: {name} repeats games of {earlier}; they are counted once."
            ));
        }
    }
    let agreed = stated.first().copied().filter(|_| stated.len() == 1);
    let confidence = flags.output.confidence.or(agreed).unwrap_or_default();
    let reports = merger.finish(flags.partial, confidence).map_err(Failure::Failed)?;
    output::deliver(&reports, &flags.output, true)
}
