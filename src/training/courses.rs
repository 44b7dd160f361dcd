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

/// Draws the table of a game.
type Drawn<T> = fn(&mut Dice) -> T;

#[derive(Clone, Copy)]
pub(super) enum Tables {
    Domino(Drawn<DominoTable>),
    Truco(Drawn<TrucoTable>),
}

impl Schedule {
    const fn new(steps: u64, games_in_step: u64, rate: f32, heat: [f32; 2]) -> Schedule {
        Schedule { steps, games_in_step, rate, heat, pull: 0.0 }
    }

    const fn pulled(self) -> Schedule {
        Schedule { pull: 0.05, ..self }
    }
}

const fn domino(name: &'static str, tables: Drawn<DominoTable>, steps: u64) -> Course {
    let schedule = Schedule::new(steps, 500, 0.008, [0.25, 0.04]);
    Course { name, after: None, tables: Tables::Domino(tables), schedule }
}

const fn truco(name: &'static str, tables: Drawn<TrucoTable>, schedule: Schedule) -> Course {
    Course { name, after: None, tables: Tables::Truco(tables), schedule }
}

const TRUCO_TWO: Schedule = Schedule::new(50_000, 2000, 0.006, [0.1, 0.018]).pulled();
const TRUCO_PAIRS: Schedule = Schedule::new(24_000, 1000, 0.006, [0.1, 0.01]).pulled();

/// What makes the networks that ship. `truco-two` takes two courses.
pub(super) const COURSES: [Course; 8] = [
    domino("domino-pairs", tables::domino_pairs, 48_000),
    Course {
        name: "domino-pair-matches",
        after: Some("domino-pairs"),
        tables: Tables::Domino(tables::domino_pair_matches),
        schedule: Schedule::new(16_000, 500, 0.004, [0.1, 0.04]),
    },
    domino("domino-two", tables::domino_two, 30_000),
    domino("domino-two-drawing", tables::domino_two_drawing, 30_000),
    domino("domino-alone", tables::domino_alone, 16_000),
    truco("truco-two", tables::truco_two, TRUCO_TWO),
    Course {
        name: "truco-two",
        after: Some("truco-two"),
        tables: Tables::Truco(tables::truco_two_wild),
        schedule: Schedule::new(16_000, 2000, 0.002, [0.011, 0.011]).pulled(),
    },
    truco("truco-pairs", tables::truco_pairs, TRUCO_PAIRS),
];

/// Learns to beat `truco-pairs`, in the first hand of a match.
pub(super) const EXPLOITER: Course = Course {
    name: "exploiter",
    after: Some("truco-pairs"),
    tables: Tables::Truco(|_| tables::first_hand(4)),
    schedule: Schedule::new(8000, 1000, 0.003, [0.04, 0.002]),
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
        let mut network = start.clone();
        self.run(Task::Learn(&mut network, &self.schedule), rival, seed, engine);
        network
    }

    /// As [`SelfPlay::measure`].
    pub fn measure(&self, network: &Network, rival: &Network, deals: u64, seed: u64) -> [f64; 2] {
        let mut score = [0.0; 2];
        self.run(Task::Measure(network, deals, &mut score), Some(rival), seed, Engine::default());
        score
    }

    fn run(&self, task: Task, rival: Option<&Network>, seed: u64, engine: Engine) {
        let work = &mut Work { tables: self.tables, task, rival, seed };
        engine
            .run(&mut *work)
            .unwrap_or_else(|| dispatch!(Level::baseline(), simd => work.run(simd)))
    }
}

/// What is done with self-play, whatever the game and the instruction set.
enum Task<'a> {
    Learn(&'a mut Network, &'a Schedule),
    /// On so many deals, with a place for the score.
    Measure(&'a Network, u64, &'a mut [f64; 2]),
}

struct Work<'a, 'b> {
    tables: Tables,
    task: Task<'a>,
    rival: Option<&'b Network>,
    seed: u64,
}

impl Work<'_, '_> {
    #[inline(always)]
    fn at<S: Simd, P: Practice>(&mut self, simd: S, tables: Drawn<P::Table>) {
        let play = SelfPlay::<S, P> { simd, tables, seed: self.seed, rival: self.rival };
        match &mut self.task {
            Task::Learn(network, schedule) => **network = play.learn(network, schedule),
            Task::Measure(network, deals, score) => **score = play.measure(network, *deals),
        }
    }
}

impl Vectorized for &mut Work<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        match self.tables {
            Tables::Domino(tables) => self.at::<S, DominoPractice>(simd, tables),
            Tables::Truco(tables) => self.at::<S, TrucoPractice>(simd, tables),
        }
    }
}
