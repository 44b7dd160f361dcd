//! What `simstats bench` and `cargo bench` measure.

use std::fmt;
use std::ops::ControlFlow;

use clap::Parser;

use crate::advice::Effort;
use crate::cli::failure::{Failure, Outcome};
use crate::game::Recorded;
use crate::game::log::Log;
use crate::request::bots::Bots;
use crate::request::flags::{AdviseFlags, Cli, Command};
use crate::request::questions::advise_with;
use crate::request::tables;
use crate::runner::Threads;
use crate::{Engine, Error, Game, Job, Run};

/// Each is named by the command that does the same.
const USUAL: [&str; 2] = ["domino", "truco"];
const FURTHER: [&str; 19] = [
    "domino --strategy doubles",
    "domino --strategy variety --teams",
    "domino --players 2 --draw",
    "domino --match pernambuco",
    "domino --match latin --strategy doubles,variety",
    "compare domino doubles random",
    "domino --log -",
    "domino --teams --strategy search",
    "domino --teams --strategy expert",
    "advise domino --teams --hand 5x5+5x3+5x2+4x0+2x1+1x0+3x1 --moves 6x6+6x3+6x2",
    "truco --strategy thrifty",
    "truco --players 4 --strategy thrifty",
    "truco --match",
    "truco --match --players 4 --strategy thrifty",
    "truco --match --strategy reckless,thrifty",
    "truco --log -",
    "truco --strategy search",
    "truco --strategy expert",
    "advise truco --vira Ko --hand 3o+Qc --moves 2c+Ae+6c",
];

type Play = Box<dyn Fn(u64, Engine, usize) -> Result<(), Error>>;

/// A command, ready to be timed without its start and its output.
pub struct Workload {
    /// The command, without `simstats`.
    pub name: &'static str,
    has_kernel: bool,
    play: Play,
}

impl Workload {
    /// The default table of each game, and with `all` the others too.
    pub fn list(all: bool) -> Result<Vec<Workload>, Error> {
        let names = USUAL.iter().chain(FURTHER.iter().filter(|_| all));
        let prepared =
            |&name| Workload::of(name).map_err(|cause| Error::Invalid(format!("{cause:?}")));
        names.map(prepared).collect()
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
        (self.play)(games, engine, threads)
    }

    /// The engine that plays when this one is asked for.
    pub(super) fn engine_for(&self, asked: Engine) -> Engine {
        if self.has_kernel { asked } else { Engine::SCALAR }
    }

    fn of(name: &'static str) -> Outcome<Workload> {
        let words = ["simstats"].into_iter().chain(name.split(' '));
        let cli = Cli::try_parse_from(words).map_err(|cause| Failure::Usage(cause.to_string()))?;
        let (has_kernel, play) = match cli.command {
            Command::Domino(flags) => of_table(
                tables::domino(&flags, &Bots::default())?.games.remove(0),
                flags.game.log.is_some(),
            ),
            Command::Truco(flags) => of_table(
                tables::truco(&flags, &Bots::default())?.games.remove(0),
                flags.game.log.is_some(),
            ),
            Command::Compare(flags) => {
                let comparison = tables::comparisons(&flags, &Bots::default())?.games.remove(0);
                (comparison.has_kernel(), counted(comparison))
            }
            Command::Advise(flags) => (true, advised(flags)),
            _ => return Err(Failure::Usage(format!("{name} plays no games"))),
        };
        Ok(Workload { name, has_kernel, play })
    }
}

impl fmt::Debug for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

fn of_table(game: impl Recorded + 'static, is_logged: bool) -> (bool, Play) {
    if !is_logged {
        return (game.has_kernel(), counted(game));
    }
    let play = move |games, engine, threads| {
        let go_on = ControlFlow::Continue(());
        Job::new(run(games, engine, threads), &[&game])?.play_logged(
            &game,
            &Log::new(b','),
            |_| go_on,
            |_| go_on,
        )
    };
    (false, Box::new(play))
}

fn counted(game: impl Game + 'static) -> Play {
    Box::new(move |games, engine, threads| run(games, engine, threads).play(&game).map(drop))
}

/// Each deal counts once, however many options it is played with.
fn advised(flags: AdviseFlags) -> Play {
    Box::new(move |deals, engine, threads| {
        let effort =
            Effort { deals: Some(deals), seed: 1, engine, threads: &Threads::new(Some(threads))? };
        advise_with(&flags, &Bots::default(), &effort).map(drop)
    })
}

fn run(games: u64, engine: Engine, threads: usize) -> Run {
    Run::new(games, 1).engine(engine).threads(threads)
}
