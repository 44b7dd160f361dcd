//! Starts a pass on the instruction set of an engine.

use fearless_simd::{Level, Simd, dispatch};

use super::holdings::MOST_STRENGTHS;
use super::memory::{Lanes, Sheet};
use super::regret::{load, store};
use super::tree::{Node, Tree};
use super::walk::{Pass, Walker};
use crate::Engine;
use crate::vector::Vectorized;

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
            Box::new(Walker::new(simd))
        }
    }
    engine
        .run(NewWalker)
        .unwrap_or_else(|| dispatch!(Level::baseline(), simd => NewWalker.run(simd)))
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
