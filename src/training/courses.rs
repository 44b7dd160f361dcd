//! How each network is trained.

use fearless_simd::{Level, Simd, dispatch};

use crate::Dice;
use crate::network::Network;
use crate::training::domino::{DominoPractice, DominoTable};
use crate::training::self_play::{Practice, Schedule, SelfPlay};
use crate::training::tables;
use crate::training::truco::{TrucoPractice, TrucoTable};
use crate::vector::{Engine, Vectorized};

#[derive(Clone, Copy)]
pub(super) struct Course {
    /// That of its file.
    pub name: &'static str,
    /// The course whose network it starts from.
    pub after: Option<&'static str>,
    pub tables: Tables,
    pub schedule: Schedule,
}

#[derive(Clone, Copy)]
pub(super) enum Tables {
    Domino(fn(&mut Dice) -> DominoTable),
    Truco(fn(&mut Dice) -> TrucoTable),
}

const fn domino(name: &'static str, tables: fn(&mut Dice) -> DominoTable, steps: u64) -> Course {
    let schedule =
        Schedule { steps, games_in_step: 500, rate: 0.008, heat: [0.25, 0.04], pull: 0.0 };
    Course { name, after: None, tables: Tables::Domino(tables), schedule }
}

/// What makes the networks that ship. `truco-two` takes two courses.
pub(super) const COURSES: [Course; 8] = [
    domino("domino-pairs", tables::domino_pairs, 48_000),
    Course {
        name: "domino-pair-matches",
        after: Some("domino-pairs"),
        tables: Tables::Domino(tables::domino_pair_matches),
        schedule: Schedule {
            steps: 16_000,
            games_in_step: 500,
            rate: 0.004,
            heat: [0.1, 0.04],
            pull: 0.0,
        },
    },
    domino("domino-two", tables::domino_two, 30_000),
    domino("domino-two-drawing", tables::domino_two_drawing, 30_000),
    domino("domino-alone", tables::domino_alone, 16_000),
    Course {
        name: "truco-two",
        after: None,
        tables: Tables::Truco(tables::truco_two),
        schedule: Schedule {
            steps: 50_000,
            games_in_step: 2000,
            rate: 0.006,
            heat: [0.1, 0.018],
            pull: 0.05,
        },
    },
    Course {
        name: "truco-two",
        after: Some("truco-two"),
        tables: Tables::Truco(tables::truco_two_wild),
        schedule: Schedule {
            steps: 16_000,
            games_in_step: 2000,
            rate: 0.002,
            heat: [0.011, 0.011],
            pull: 0.05,
        },
    },
    Course {
        name: "truco-pairs",
        after: None,
        tables: Tables::Truco(tables::truco_pairs),
        schedule: Schedule {
            steps: 24_000,
            games_in_step: 1000,
            rate: 0.006,
            heat: [0.1, 0.01],
            pull: 0.05,
        },
    },
];

/// Learns to beat `truco-pairs`, in the first hand of a match.
pub(super) const EXPLOITER: Course = Course {
    name: "exploiter",
    after: Some("truco-pairs"),
    tables: Tables::Truco(|_| tables::first_hand(4)),
    schedule: Schedule {
        steps: 8000,
        games_in_step: 1000,
        rate: 0.003,
        heat: [0.04, 0.002],
        pull: 0.0,
    },
};

impl Course {
    /// `rival` plays the other side, if the learner is not to.
    pub fn learn(
        &self,
        start: &Network,
        rival: Option<&Network>,
        seed: u64,
        engine: Engine,
    ) -> Network {
        self.run(Learn { start, schedule: &self.schedule }, rival, seed, engine)
    }

    /// As [`SelfPlay::measure`].
    pub fn measure(&self, network: &Network, rival: &Network, deals: u64, seed: u64) -> [f64; 2] {
        self.run(Measure { network, deals }, Some(rival), seed, Engine::default())
    }

    fn run<T: Task>(
        &self,
        task: T,
        rival: Option<&Network>,
        seed: u64,
        engine: Engine,
    ) -> T::Output {
        let work = Work { tables: self.tables, task, rival, seed };
        engine.run(work).unwrap_or_else(|| dispatch!(Level::baseline(), simd => work.run(simd)))
    }
}

/// What is done with self-play, whatever the game and the instruction set.
trait Task: Copy {
    type Output;

    fn run<S: Simd, P: Practice>(self, play: SelfPlay<S, P>) -> Self::Output;
}

#[derive(Clone, Copy)]
struct Learn<'a> {
    start: &'a Network,
    schedule: &'a Schedule,
}

impl Task for Learn<'_> {
    type Output = Network;

    #[inline(always)]
    fn run<S: Simd, P: Practice>(self, play: SelfPlay<S, P>) -> Network {
        play.learn(self.start, self.schedule)
    }
}

#[derive(Clone, Copy)]
struct Measure<'a> {
    network: &'a Network,
    deals: u64,
}

impl Task for Measure<'_> {
    type Output = [f64; 2];

    #[inline(always)]
    fn run<S: Simd, P: Practice>(self, play: SelfPlay<S, P>) -> [f64; 2] {
        play.measure(self.network, self.deals)
    }
}

#[derive(Clone, Copy)]
struct Work<'a, T> {
    tables: Tables,
    task: T,
    rival: Option<&'a Network>,
    seed: u64,
}

impl<T: Task> Vectorized for Work<'_, T> {
    type Output = T::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> T::Output {
        let Work { task, rival, seed, .. } = self;
        match self.tables {
            Tables::Domino(tables) => {
                task.run(SelfPlay::<S, DominoPractice> { simd, tables, seed, rival })
            }
            Tables::Truco(tables) => {
                task.run(SelfPlay::<S, TrucoPractice> { simd, tables, seed, rival })
            }
        }
    }
}
