//! `simstats advise`, `solve` and `check`.

use std::path::{Path, PathBuf};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::files::{answer, input};
use crate::cli::interrupt;
use crate::language::tr;
use crate::report::answer::Answer;
use crate::request::bots::Bots;
use crate::request::flags::{AdviseFlags, AnswerFlags, CheckFlags, SolveFlags};
use crate::request::questions::{self, Input, Unchecked};

pub(in crate::cli) fn advise(flags: &AdviseFlags, bots: &Bots) -> Outcome {
    answer::check(&flags.output().output, &[])?;
    deliver(&questions::advise(flags, bots, &interrupt::watch())?, flags.output())
}

pub(in crate::cli) fn solve(flags: &SolveFlags) -> Outcome {
    let SolveFlags::Truco { output, .. } = flags;
    answer::check(&output.output, &[])?;
    deliver(&questions::solve(flags, &interrupt::watch())?, output)
}

pub(in crate::cli) fn check(flags: &CheckFlags) -> Outcome {
    let paths: Vec<PathBuf> =
        flags.logs().logs.iter().flat_map(|path| input::expanded(path)).collect();
    answer::check(&flags.logs().output.output, &paths)?;
    let open = |path: &PathBuf| -> Result<Input, String> {
        if path == Path::new("-") {
            Ok((tr!("standard input"), Box::new(std::io::stdin())))
        } else {
            input::open(path)
        }
    };
    let (verdict, has_finding) =
        questions::check(flags, paths.iter().map(open), &interrupt::watch()).map_err(
            |unchecked| match unchecked {
                Unchecked::Refused(error) => error.into(),
                Unchecked::Unreadable(sentence) => Failure::Failed(sentence),
            },
        )?;
    match deliver(&verdict, &flags.logs().output) {
        Ok(()) | Err(Failure::ClosedPipe) if has_finding => Err(Failure::Found),
        delivered => delivered,
    }
}

fn deliver(answer: &Answer, flags: &AnswerFlags) -> Outcome {
    answer::deliver(answer, flags.format, &flags.output, flags.dialect())
}
