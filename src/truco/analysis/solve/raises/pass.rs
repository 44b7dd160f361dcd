//! Starts a pass on the instruction set of an engine.

use std::sync::Mutex;

use fearless_simd::{Level, Simd, SimdFrom, dispatch, f32x16};

use super::holdings::{Holdings, MOST_STRENGTHS};
use super::memory::{Lanes, Sheet};
use super::regret::{Mode, load, store};
use super::tree::{Node, Tree};
use super::walk::{SPARE_VECTORS, Walk};
use crate::Engine;
use crate::runner::Threads;
use crate::vector::Vectorized;

/// What stays the same through a pass.
pub(super) struct Pass<'a> {
    /// Whose holdings are valued.
    pub seat: usize,
    pub mode: Mode,
    /// For each outcome: what the seat gets with the higher last card, an equal one and the lower.
    pub pay: Vec<[f32; 3]>,
    pub holdings: &'a Holdings,
    pub threads: &'a Threads,
}

/// A node at which both seats hold whole hands, but for any card that was led.
pub(super) struct Start<'a> {
    pub tree: &'a Tree,
    pub node: &'a Node,
    pub sheet: &'a mut Sheet,
    pub left: [Lanes; MOST_STRENGTHS],
    /// For each of the other seat's hands.
    pub reach: Vec<Lanes>,
    /// How many cards the seat of the pass holds.
    pub held: usize,
}

/// A [`Walker`], whatever its instruction set.
pub(super) trait Passes: Send + Sync {
    /// The value of each holding, summed over the other seat's hands.
    fn values(&self, pass: &Pass, start: Start) -> Vec<Lanes>;
}

pub(super) fn passes(engine: Engine) -> Box<dyn Passes> {
    struct NewWalker;
    impl Vectorized for NewWalker {
        type Output = Box<dyn Passes>;

        fn run<S: Simd>(self, simd: S) -> Box<dyn Passes> {
            Box::new(Walker { simd, spares: Mutex::default() })
        }
    }
    engine
        .run(NewWalker)
        .unwrap_or_else(|| dispatch!(Level::baseline(), simd => NewWalker.run(simd)))
}

pub(super) struct Walker<S: Simd> {
    pub simd: S,
    /// The working memory of walks that have ended.
    spares: Mutex<Vec<Vec<f32x16<S>>>>,
}

impl<S: Simd> Walker<S> {
    /// Gives the values of so many `holdings`.
    #[expect(clippy::too_many_arguments)]
    pub fn walk(
        &self,
        pass: &Pass,
        tree: &Tree,
        node: &Node,
        sheet: &mut Sheet,
        left: [f32x16<S>; MOST_STRENGTHS],
        reach: &[f32x16<S>],
        holdings: usize,
    ) -> Vec<f32x16<S>> {
        let zero = f32x16::simd_from(self.simd, 0.0);
        let spares = || self.spares.lock().expect("no walk fails while it holds the lock");
        let mut spare = spares().pop().unwrap_or_default();
        spare.resize(spare.len().max(SPARE_VECTORS * holdings.max(reach.len())), zero);
        for (decisions, count) in sheet.seats.iter_mut().zip(tree.decisions) {
            decisions.fill(count);
        }
        let mut values = vec![zero; holdings];
        Walk { walker: self, pass, tree, sheet, left }.node(node, reach, &mut values, &mut spare);
        spares().push(spare);
        values
    }
}

impl<S: Simd> Passes for Walker<S> {
    fn values(&self, pass: &Pass, start: Start) -> Vec<Lanes> {
        let left = start.left.each_ref().map(|left| load(self.simd, left));
        let reach = Vec::from_iter(start.reach.iter().map(|reach| load(self.simd, reach)));
        let holdings = pass.holdings.of(start.held).len();
        self.walk(pass, start.tree, start.node, start.sheet, left, &reach, holdings)
            .into_iter()
            .map(store)
            .collect()
    }
}
