//! One pass over one batch: what each holding of one seat is worth at every node, given the chance
//! that each holding of the other seat gets there.

use std::sync::Mutex;

use fearless_simd::{Simd, SimdFrom, f32x16};

use super::counting::{showdown, whatever_is_held};
use super::holdings::{Holdings, MOST_STRENGTHS};
use super::memory::Sheet;
use super::regret::{Mode, Span};
use super::tree::{Batch, CardChoice, Choice, Next, Node, Tree};
use crate::runner::pool::Pool;

/// The vectors that a walk needs beside its own, for each holding at its start. Every raise takes
/// four, and a card one for each strength and a few more.
const SPARE_VECTORS: usize = 64;

/// What stays the same through a pass.
pub(super) struct Pass<'a> {
    /// Whose holdings are valued.
    pub seat: usize,
    pub mode: Mode,
    /// For each outcome: what the seat gets with the higher last card, an equal one and the lower.
    pub pay: Vec<[f32; 3]>,
    pub holdings: &'a Holdings,
    pub pool: &'a Pool,
}

pub(super) struct Walker<S: Simd> {
    pub simd: S,
    /// The working memory of walks that have ended.
    spares: Mutex<Vec<Vec<f32x16<S>>>>,
}

impl<S: Simd> Walker<S> {
    pub fn new(simd: S) -> Self {
        Walker { simd, spares: Mutex::default() }
    }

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

struct Walk<'a, S: Simd> {
    pub walker: &'a Walker<S>,
    pub pass: &'a Pass<'a>,
    pub tree: &'a Tree,
    pub sheet: &'a mut Sheet,
    /// The cards of each strength that nobody has shown.
    pub left: [f32x16<S>; MOST_STRENGTHS],
}

/// The other seat's reach after each card. It is the same after all, if the card is not its own.
#[derive(Clone, Copy)]
struct ReachByCard<'a, S: Simd> {
    vectors: &'a [f32x16<S>],
    stride: usize,
    holdings: usize,
}

impl<'a, S: Simd> ReachByCard<'a, S> {
    #[inline(always)]
    fn after(self, card: usize) -> &'a [f32x16<S>] {
        &self.vectors[card * self.stride..][..self.holdings]
    }
}

impl<S: Simd> Walk<'_, S> {
    /// A recursion cannot be inlined, so each step down enters the instruction set anew.
    #[inline(always)]
    pub fn node(
        &mut self,
        node: &Node,
        reach: &[f32x16<S>],
        values: &mut [f32x16<S>],
        spare: &mut [f32x16<S>],
    ) {
        match *node {
            Node::Choice(ref choice) => self.walker.simd.vectorize(
                #[inline(always)]
                || self.choice(choice, reach, values, spare),
            ),
            Node::Card(ref card) => self.walker.simd.vectorize(
                #[inline(always)]
                || self.card(card, reach, values, spare),
            ),
            Node::End { outcome, held } => {
                let pay @ [higher, equal, lower] = self.pass.pay[usize::from(outcome)];
                let left = &self.left[..self.pass.holdings.strengths()];
                let held = [held[self.pass.seat], held[1 - self.pass.seat]];
                match held {
                    [1, 1] if higher != lower => showdown(pay, left, reach, values),
                    [1, 1] => whatever_is_held(equal, [1, 1], left, reach, values),
                    _ => self.walker.simd.vectorize(
                        #[inline(always)]
                        || whatever_is_held(equal, held, left, reach, values),
                    ),
                }
            }
        }
    }

    #[inline(always)]
    fn choice(
        &mut self,
        choice: &Choice,
        reach: &[f32x16<S>],
        values: &mut [f32x16<S>],
        spare: &mut [f32x16<S>],
    ) {
        let Choice { seat, first, options: [ref no, ref yes], .. } = *choice;
        let mode = self.pass.mode;
        let (after_yes, spare) = spare.split_at_mut(values.len());
        if seat == self.pass.seat {
            self.node(no, reach, values, spare);
            self.node(yes, reach, after_yes, spare);
            let mut span = Span::new(&mut self.sheet.seats[seat], first, values.len());
            for (holding, (value, &mut after_yes)) in values.iter_mut().zip(after_yes).enumerate() {
                *value = span.decide(mode, holding, [*value, after_yes]);
            }
            return;
        }
        let (reach_no, spare) = spare.split_at_mut(reach.len());
        let (reach_yes, spare) = spare.split_at_mut(reach.len());
        let mut span = Span::new(&mut self.sheet.seats[seat], first, reach.len());
        for holding in 0..reach.len() {
            [reach_no[holding], reach_yes[holding]] = span.split(mode, holding, reach[holding]);
        }
        self.node(no, reach_no, values, spare);
        self.node(yes, reach_yes, after_yes, spare);
        for (value, &mut after_yes) in values.iter_mut().zip(after_yes) {
            *value += after_yes;
        }
    }

    #[inline(always)]
    fn card(
        &mut self,
        card: &CardChoice,
        reach: &[f32x16<S>],
        values: &mut [f32x16<S>],
        spare: &mut [f32x16<S>],
    ) {
        let CardChoice { seat, held, first, ref options, ref next } = *card;
        let mode = self.pass.mode;
        let (slots, spare) = spare.split_at_mut(options.plays + options.forks.len());
        if seat == self.pass.seat {
            let reach = ReachByCard { vectors: reach, stride: 0, holdings: reach.len() };
            self.after_each_card(next, reach, &mut slots[..options.plays], options.rests, spare);
            let mut span = Span::new(&mut self.sheet.seats[seat], first, options.forks.len());
            for (fork, &[no, yes]) in options.forks.iter().enumerate().rev() {
                slots[options.plays + fork] = span.decide(mode, fork, [slots[no], slots[yes]]);
            }
            for (value, &start) in values.iter_mut().zip(&options.starts) {
                *value = slots[start];
            }
            return;
        }
        slots[..options.plays].fill(f32x16::simd_from(self.walker.simd, 0.0));
        for (&reach, &start) in reach.iter().zip(&options.starts) {
            slots[start] = reach;
        }
        let mut span = Span::new(&mut self.sheet.seats[seat], first, options.forks.len());
        for (fork, &[no, yes]) in options.forks.iter().enumerate() {
            [slots[no], slots[yes]] = span.split(mode, fork, slots[options.plays + fork]);
        }
        let reach = ReachByCard { vectors: slots, stride: options.rests, holdings: options.rests };
        let (by_card, spare) = spare.split_at_mut(self.pass.holdings.strengths() * values.len());
        self.after_each_card(next, reach, by_card, values.len(), spare);
        self.sum_over_cards(by_card, held[1 - seat], values);
    }

    /// The card that the other seat shows is any copy that is left, but for those held here.
    #[inline(always)]
    fn sum_over_cards(&self, by_card: &[f32x16<S>], held: usize, values: &mut [f32x16<S>]) {
        let holdings = self.pass.holdings.of(held);
        for (place, (value, holding)) in values.iter_mut().zip(holdings).enumerate() {
            let mut sum = f32x16::simd_from(self.walker.simd, 0.0);
            for (after, &left) in by_card.chunks_exact(holdings.len()).zip(&self.left) {
                sum += after[place] * left;
            }
            for &card in holding {
                sum -= by_card[card * holdings.len() + place];
            }
            *value = sum;
        }
    }

    /// `by_card` gets, for each card, the values of so many `holdings`.
    #[inline(always)]
    fn after_each_card(
        &mut self,
        next: &Next,
        reach: ReachByCard<S>,
        by_card: &mut [f32x16<S>],
        holdings: usize,
        spare: &mut [f32x16<S>],
    ) {
        match next {
            Next::ByCard(nodes) => {
                for (card, (node, values)) in
                    nodes.iter().zip(by_card.chunks_exact_mut(holdings)).enumerate()
                {
                    let before = self.left[card];
                    self.left[card] = before - 1.0;
                    self.node(node, reach.after(card), values, spare);
                    self.left[card] = before;
                }
            }
            Next::Batches(range) => self.batches(range.clone(), reach, by_card, holdings),
        }
    }

    /// Batches share nothing, so they are walked on all pool.
    fn batches(
        &mut self,
        range: std::ops::Range<usize>,
        reach: ReachByCard<S>,
        by_card: &mut [f32x16<S>],
        holdings: usize,
    ) {
        let Walk { walker, pass, tree, ref left, .. } = *self;
        let zero = f32x16::simd_from(walker.simd, 0.0);
        let batches = &tree.batches[range.clone()];
        let mut work: Vec<(&Batch, &mut Sheet)> =
            batches.iter().zip(&mut self.sheet.batches[range]).collect();
        let results = pass.pool.map(&mut work, |(batch, sheet)| {
            let mut own_left = [zero; MOST_STRENGTHS];
            let mut own_reach = vec![zero; reach.holdings];
            for (lane, &[from, card]) in batch.sources.iter().enumerate() {
                copy_lane(left, from, &mut own_left, lane);
                own_left[card][lane] -= 1.0;
                copy_lane(reach.after(card), from, &mut own_reach, lane);
            }
            walker.walk(pass, &batch.tree, &batch.tree.root, sheet, own_left, &own_reach, holdings)
        });
        by_card.fill(zero);
        for (batch, values) in batches.iter().zip(results) {
            for (lane, &[to, card]) in batch.sources.iter().enumerate() {
                copy_lane(&values, lane, &mut by_card[card * holdings..], to);
            }
        }
    }
}

fn copy_lane<S: Simd>(source: &[f32x16<S>], from: usize, target: &mut [f32x16<S>], to: usize) {
    for (target, source) in target.iter_mut().zip(source) {
        target[to] = source[from];
    }
}
