//! What `simstats bench` and `cargo bench` measure.

use std::ffi::OsString;
use std::fmt;
use std::ops::ControlFlow;
use std::path::Path;

use crate::flags::{
    Invocation, {self},
};
use crate::game::log::Log;
use crate::questions::{Bots, Edge, Input, Rows, Sample};
use crate::{Engine, Error, Report, Watch};

/// Each is named by the command that does the same.
const USUAL: [&str; 2] = ["domino", "truco"];
const FURTHER: [&str; 26] = [
    "domino --strategy doubles",
    "domino --strategy variety --teams",
    "domino --players 2 --draw",
    "domino --match pernambuco --strategy random",
    "domino --match latin --strategy doubles,variety",
    "compare domino doubles random",
    "domino --log -",
    "domino --by doubles_1,opener",
    "domino --where first_pass=2..4",
    "domino --teams --strategy sharp",
    "domino --players 2 --draw --strategy sharp",
    "domino --teams --strategy search",
    "domino --teams --strategy expert",
    "advise domino --teams --hand 5x5+5x3+5x2+4x0+2x1+1x0+3x1 --moves 6x6+6x3+6x2",
    "truco --strategy thrifty",
    "truco --players 4 --strategy thrifty",
    "truco --match --strategy dealt",
    "truco --match --players 4 --strategy thrifty",
    "truco --match --strategy reckless,thrifty",
    "truco --log -",
    "truco --by best_1,middle_1",
    "truco --players 4 --strategy sharp",
    "truco --match --players 4 --strategy sharp",
    "truco --strategy search",
    "truco --strategy expert",
    "advise truco --vira Ko --hand 3o+Qc --moves 2c+Ae+6c",
];

/// A command, to be timed without its output.
pub struct Workload {
    /// The command, without `simstats`.
    pub name: &'static str,
    has_kernel: bool,
}

impl Workload {
    /// The default table of each game, and with `all` the others too.
    pub fn list(all: bool) -> Result<Vec<Workload>, Error> {
        let names = USUAL.iter().chain(FURTHER.iter().filter(|_| all));
        let tried = |&name| {
            Ok(Workload { name, has_kernel: answered(name, 1, Engine::default(), 1)?.on_kernel })
        };
        names.map(tried).collect()
    }

    /// The engines worth measuring: all for a default table, and else the one that would play.
    pub fn engines(&self) -> Vec<Engine> {
        if USUAL.contains(&self.name) {
            return Engine::available();
        }
        vec![self.engine_for(Engine::default())]
    }

    /// Plays `games` games, matches or deals.
    pub fn play(&self, games: u64, engine: Engine, threads: usize) -> Result<(), Error> {
        answered(self.name, games, engine, threads).map(drop)
    }

    /// The engine that plays when this one is asked for.
    pub(super) fn engine_for(&self, asked: Engine) -> Engine {
        if self.has_kernel { asked } else { Engine::SCALAR }
    }
}

impl fmt::Debug for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// An edge that keeps nothing.
struct Timed {
    bots: Bots,
    is_logged: bool,
    on_kernel: bool,
}

/// In advice each deal counts as one game, however many options it is played with.
fn answered(command: &str, games: u64, engine: Engine, threads: usize) -> Result<Timed, Error> {
    let line = format!(
        "simstats {command} --seed 1 --games {games} --engine {engine} --threads {threads}"
    );
    let words: Vec<OsString> = line.split(' ').map(OsString::from).collect();
    let invocation = flags::parse(&words).map_err(|cause| Error::invalid(cause))?;
    let Invocation::Ask(question, output) = invocation else {
        unreachable!("each workload is a question")
    };
    let mut edge =
        Timed { bots: Bots::default(), is_logged: output.log.is_some(), on_kernel: true };
    question.answer(&mut edge)?;
    Ok(edge)
}

impl Edge for Timed {
    type Failure = Error;

    fn bots(&mut self) -> &mut Bots {
        &mut self.bots
    }

    fn watch(&self) -> Watch {
        Watch::default()
    }

    fn rows(&self) -> Option<Rows> {
        self.is_logged.then_some(Rows::Log)
    }

    fn note(&mut self, _: String) {}

    fn open(&mut self, _: &Path) -> Result<Input, Error> {
        unreachable!("no workload reads a file")
    }

    fn play(&mut self, sample: &Sample) -> Result<Vec<Report>, Error> {
        self.on_kernel = sample.on_kernel;
        let go_on = ControlFlow::Continue(());
        let mut job = sample.options.job(&sample.games, None)?;
        match sample.logged {
            Some(game) => job.play_logged(game, &Log::of_csv(b','), |_| go_on, |_| go_on)?,
            None => job.play(|_| go_on)?,
        }
        Ok(Vec::new())
    }
}
