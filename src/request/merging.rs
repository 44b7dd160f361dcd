//! Reads saved reports, and joins them.

use std::io::Read;
use std::rc::Rc;

use super::flags::MergeFlags;
use super::questions::Input;
use crate::language::tr;
use crate::report::merge::Merger;
use crate::report::read::{self, SIZE_LIMIT, Saved};
use crate::{Report, catalog};

/// The error is a sentence that names the file.
pub(crate) fn read_report((name, source): Input) -> Result<Saved, String> {
    let mut bytes = Vec::new();
    let read = source.take(SIZE_LIMIT + 1).read_to_end(&mut bytes);
    read.map_err(|cause| tr!("cannot read {name}: {cause}", cause = cause.kind(), name))?;
    read::read(bytes, catalog::layout).map_err(|error| error.sentence(name))
}

pub(crate) fn merge(
    flags: &MergeFlags,
    files: impl Iterator<Item = Result<Input, String>>,
    mut note: impl FnMut(String),
) -> Result<Vec<Report>, String> {
    let (mut merger, mut stated) = (Merger::default(), Vec::new());
    for file in files {
        let file = file?;
        let (name, saved) = (Rc::from(&*file.0), read_report(file)?);
        stated.extend(saved.confidence.filter(|confidence| !stated.contains(confidence)));
        let mut repeated = None;
        for report in saved.reports {
            repeated = merger.add(report, &name)?.or(repeated);
        }
        if let Some(earlier) = repeated {
            note(tr!(
                "Note: {name} repeats games of {earlier}; they are counted once.",
                name,
                earlier
            ));
        }
    }
    let agreed = stated.first().copied().filter(|_| stated.len() == 1);
    merger.finish(flags.partial, flags.output.confidence.or(agreed).unwrap_or_default())
}
