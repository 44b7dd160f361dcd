//! `spread`, which scripts/slurm_submit.sh calls: checks a run, and parts its flags.

use std::ffi::OsString;
use std::path::Path;

use super::console;
use super::failure::Outcome;
use super::files::output;
use crate::error::{invalid, require};
use crate::flags::{
    Invocation, complaint, {self},
};
use crate::language::tr;
use crate::questions::{Bots, Edge, Input, Rows, Sample, Shell, fresh_seed};
use crate::{Error, Report, Watch};

const OF_THE_MERGE: [&str; 5] = ["output", "format", "decimal-comma", "decimal-point", "lang"];
const NEVER_SPREAD: [&str; 3] = ["shard", "checkpoint", "log"];

/// Prints three lines for a POSIX shell: the words of a shard, the flags of the merge, and the
/// threads, if the run names them.
pub(super) fn run(shards: u64, words: Vec<OsString>) -> Outcome {
    let usage = |error, words: &[OsString]| Error::invalid(complaint::sentence(&error, words));
    let mut words = [vec!["simstats".into()], words].concat();
    let mut given = flags::spelled_out(&words).map_err(|error| usage(error, &words))?;
    let is_run = given
        .first()
        .is_some_and(|(_, word)| ["domino", "truco", "compare"].iter().any(|it| word == it));
    require!(is_run, "only domino, truco and compare can be spread over shards");
    if let Some((flag, _)) = given.iter().find(|(flag, _)| NEVER_SPREAD.contains(&&**flag)) {
        return Err(invalid!(
            "leave --{flag} out, since each shard has its own checkpoint and no log"
        )
        .into());
    }
    let seed = given.iter().all(|(flag, _)| flag != "seed").then(fresh_seed);
    given.extend(seed.map(|seed| ("seed".into(), format!("--seed={seed}").into())));
    given.sort_by_key(|(flag, _)| flag.clone());

    words.splice(1.., given.iter().map(|(_, word)| word.clone()));
    words.push(format!("--shard=1/{shards}").into());
    if let Invocation::Ask(question, output) =
        flags::parse(&words).map_err(|error| usage(error, &words))?
    {
        output::check(&output, &[])?;
        question.answer(&mut Rehearsal::default())?;
    }
    if let Some(seed) = seed {
        console::say(tr!("To resume this run, submit it again with --seed {seed}."));
    }
    let line = |flag: &str| if flag == "threads" { 2 } else { OF_THE_MERGE.contains(&flag).into() };
    let mut lines = [const { String::new() }; 3];
    for (flag, word) in &given {
        lines[line(flag)] += &format!(" {}", Shell::Posix.word(word));
    }
    console::print((lines.join("\n") + "\n").as_bytes())
}

/// An edge that plays no game, so that a mistake shows now and not hours later.
#[derive(Default)]
struct Rehearsal(Bots);

impl Edge for Rehearsal {
    type Failure = Error;

    fn bots(&mut self) -> &mut Bots {
        &mut self.0
    }

    fn watch(&self) -> Watch {
        Watch::default()
    }

    fn rows(&self) -> Option<Rows> {
        None
    }

    fn note(&mut self, sentence: String) {
        console::say(sentence);
    }

    fn open(&mut self, _: &Path) -> Result<Input, Error> {
        unreachable!("a run reads no file")
    }

    fn play(&mut self, sample: &Sample) -> Result<Vec<Report>, Error> {
        sample.options.job(&sample.games, None).map(|_| Vec::new())
    }
}
