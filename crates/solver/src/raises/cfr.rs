//! Discounted CFR+ (Tammelin, 2014; Brown and Sandholm, 2019) for a hand with raises, in single
//! precision and in vector form.
//!
//! A traversal works out the counterfactual value of each *holding* (the strengths of the cards in
//! hand) of one seat at every node. It is given the other seat's `reach`, the probability that each
//! of its holdings gets there, and the cards of each strength that are `left`, which nobody has
//! shown.
//!
//! SIMD lanes never mix and no operation is fused, so every instruction set gives identical
//! results.

use std::ops::Range;
use std::sync::Mutex;

use fearless_simd::{Level, Simd, SimdBase, SimdFrom, dispatch, f32x16};
use simstats_core::{Engine, Error, Pool, Result, Vectorized};
use simstats_truco::rules::HAND_SIZE;

use crate::raises::{Border, CardChoice, Choice, LANES, Next, Node, Tree};
use crate::{Holdings, MAX_STRENGTHS, orders};

/// The memory that must stay free beside the regret tables, for the vectors of a traversal.
const SPARE_BYTES: usize = 16 << 20;

/// The weight of the current strategy when a solved hand is the starting point for the next. It
/// outweighs the average strategy only at decisions that are hardly ever reached.
const UNREACHED: f32 = 1e-3;

/// A number for each SIMD lane, aligned to one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Lanes(pub [f32; LANES]);

/// A SIMD vector for each set of cards that a seat may hold, or for each card strength.
type Row<S> = [f32x16<S>];

/// One answer to a yes-or-no choice: the other seat's reach after it, and the values to fill in.
type Answer<'a, S> = (&'a Row<S>, &'a mut Row<S>);

/// One seat's regrets and strategy in one batch of SIMD lanes, by decision, in the order in which a
/// traversal meets them. A traversal needs only two of the three lists, so they are stored apart.
pub(super) struct SeatRegrets {
    /// For each decision, the sum of its two actions' regrets, neither of which is below zero.
    regrets: Vec<Lanes>,
    /// The second action's share of the regrets, which is its probability in the current strategy.
    current: Vec<Lanes>,
    /// The discounted strategy sums of both actions. Their ratio is the average strategy.
    sums: Vec<[Lanes; 2]>,
}

/// Both seats' regrets for a [`Tree`] in one batch of SIMD lanes, and those of its subtrees.
pub(super) struct RegretTable {
    pub seats: [SeatRegrets; 2],
    pub batches: Vec<RegretTable>,
}

impl RegretTable {
    /// Reserves memory for the regrets of `tree`, or fails if too little would be left.
    pub fn new(tree: &Tree) -> Result<RegretTable> {
        let _spare = room::<u8>(SPARE_BYTES)?;
        RegretTable::blank(tree)
    }

    /// Prepares a warm start on a slightly different game. Learning resumes from the average
    /// strategy, which is far better than the current one. The regrets must not shrink, since that
    /// makes each update larger, and unstable.
    pub fn resume(&mut self, pool: &Pool) {
        for SeatRegrets { regrets, current, sums } in &mut self.seats {
            for ((regret, share), [no, yes]) in regrets.iter_mut().zip(current).zip(sums) {
                for lane in 0..LANES {
                    share.0[lane] = (yes.0[lane] + share.0[lane] * UNREACHED)
                        / (no.0[lane] + yes.0[lane] + UNREACHED);
                    regret.0[lane] *= 1.1;
                    no.0[lane] *= 0.3;
                    yes.0[lane] *= 0.3;
                }
            }
        }
        pool.map(&mut self.batches, |table| table.resume(pool));
    }

    fn whole(&mut self, tree: &Tree) -> TablePart<'_> {
        let RegretTable { seats: [first, second], batches } = self;
        let seats = [first.filled(tree.decisions[0]), second.filled(tree.decisions[1])];
        TablePart { seats, batches, start: [0; 3] }
    }

    fn blank(tree: &Tree) -> Result<RegretTable> {
        let seats = [SeatRegrets::new(tree.decisions[0])?, SeatRegrets::new(tree.decisions[1])?];
        let batches = tree.batches.iter().map(|batch| RegretTable::blank(&batch.tree));
        Ok(RegretTable { seats, batches: batches.collect::<Result<_, _>>()? })
    }
}

impl SeatRegrets {
    /// Reserves room for `count` decisions. The thread that first traverses them fills it.
    fn new(count: usize) -> Result<SeatRegrets> {
        Ok(SeatRegrets { regrets: room(count)?, current: room(count)?, sums: room(count)? })
    }

    /// All `count` decisions. At first, every action has an even chance and no regret.
    fn filled(&mut self, count: usize) -> NodeRegrets<'_> {
        let SeatRegrets { regrets, current, sums } = self;
        regrets.resize(count, Lanes([0.0; LANES]));
        current.resize(count, Lanes([0.5; LANES]));
        sums.resize(count, [Lanes([0.0; LANES]); 2]);
        NodeRegrets { regrets, current, sums }
    }

    /// The probability of a decision's second action ("yes") in the average strategy.
    pub fn chance(&self, decision: usize, lane: usize) -> f64 {
        let [no, yes] = self.sums[decision].map(|sums| f64::from(sums.0[lane]));
        yes / (no + yes)
    }
}

/// An empty vector with room for `count` items, or an error in place of an abort.
fn room<T>(count: usize) -> Result<Vec<T>> {
    let mut room = Vec::new();
    room.try_reserve_exact(count).map_err(|_| Error::OutOfMemory)?;
    Ok(room)
}

/// The lower limit of every regret and reach probability. It keeps their products out of the
/// subnormal range, where a CPU is a hundred times slower.
const FLOOR: f32 = 1e-10;

/// What a traversal of the game tree does at each decision: learn, or compute a best response.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    /// One seat updates its regrets against the other's current strategy.
    Learn { regret_discount: f32, sum_discount: f32 },
    /// One seat takes its best action against the other's average strategy, from this stage on.
    BestResponse(Stage),
}

impl Mode {
    /// The mode that learns in this `iteration`, which sets how much of the past is discounted.
    pub fn learning(iteration: u32) -> Mode {
        let iteration = iteration as f32;
        let growth = iteration * iteration.sqrt();
        let older = iteration / (iteration + 1.0);
        let (regret_discount, sum_discount) = (growth / (growth + 1.0), older * older * older);
        Mode::Learn { regret_discount, sum_discount }
    }
}

/// The part of a [`RegretTable`] that one walk may change, from `start` on in each list.
struct TablePart<'a> {
    seats: [NodeRegrets<'a>; 2],
    batches: &'a mut [RegretTable],
    start: Border,
}

impl TablePart<'_> {
    /// The regrets and strategy of one node: `count` decisions of `seat`, from index `first` on.
    #[inline(always)]
    fn node(&mut self, seat: usize, first: usize, count: usize) -> NodeRegrets<'_> {
        let (NodeRegrets { regrets, current, sums }, first) =
            (&mut self.seats[seat], first - self.start[seat]);
        NodeRegrets {
            regrets: &mut regrets[first..][..count],
            current: &mut current[first..][..count],
            sums: &mut sums[first..][..count],
        }
    }

    fn halves(&mut self, border: Border) -> [TablePart<'_>; 2] {
        let TablePart { seats: [first, second], batches, start } = self;
        let [[a, b], [c, d]] =
            [first.halves(border[0] - start[0]), second.halves(border[1] - start[1])];
        let (before, after) = batches.split_at_mut(border[2] - start[2]);
        [
            TablePart { seats: [a, c], batches: before, start: *start },
            TablePart { seats: [b, d], batches: after, start: border },
        ]
    }
}

/// The part of a [`SeatRegrets`] that belongs to one node, or to consecutive ones.
struct NodeRegrets<'a> {
    regrets: &'a mut [Lanes],
    current: &'a mut [Lanes],
    sums: &'a mut [[Lanes; 2]],
}

impl NodeRegrets<'_> {
    fn halves(&mut self, at: usize) -> [NodeRegrets<'_>; 2] {
        let (regrets, current) = (self.regrets.split_at_mut(at), self.current.split_at_mut(at));
        let sums = self.sums.split_at_mut(at);
        [
            NodeRegrets { regrets: regrets.0, current: current.0, sums: sums.0 },
            NodeRegrets { regrets: regrets.1, current: current.1, sums: sums.1 },
        ]
    }

    /// The value of a decision of the seat being evaluated, from the values of its two `options`.
    /// When learning, it also updates the regrets.
    #[inline(always)]
    fn decide<S: Simd>(&mut self, mode: Mode, index: usize, options: [f32x16<S>; 2]) -> f32x16<S> {
        let [no, yes] = options;
        let Mode::Learn { regret_discount, .. } = mode else { return no.max(yes) };
        let share = load(no.simd, &self.current[index]);
        let regret = load(no.simd, &self.regrets[index]);
        let gain = yes - no;
        let expected_gain = share * gain;
        let for_yes = (share * regret + (gain - expected_gain)).max(FLOOR);
        let for_no = ((regret - share * regret) - expected_gain).max(FLOOR);
        let regret = for_no + for_yes;
        self.current[index] = store(for_yes / regret);
        self.regrets[index] = store(regret * regret_discount);
        no + expected_gain
    }

    /// Splits `reach`, the probability that the other seat gets to this decision, between its two
    /// actions. When learning, it also updates the strategy sums.
    #[inline(always)]
    fn split<S: Simd>(&mut self, mode: Mode, index: usize, reach: f32x16<S>) -> [f32x16<S>; 2] {
        let sums = &mut self.sums[index];
        let sum_no = load(reach.simd, &sums[0]);
        let sum_yes = load(reach.simd, &sums[1]);
        let Mode::Learn { sum_discount, .. } = mode else {
            let unit = reach / (sum_no + sum_yes);
            return [(unit * sum_no).max(FLOOR), (unit * sum_yes).max(FLOOR)];
        };
        let yes = reach * load(reach.simd, &self.current[index]);
        let no = (reach - yes).max(FLOOR);
        let yes = yes.max(FLOOR);
        *sums = [store(sum_no * sum_discount + no), store(sum_yes * sum_discount + yes)];
        [no, yes]
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &Lanes) -> f32x16<S> {
    f32x16::simd_from(simd, lanes.0)
}

#[inline(always)]
fn store<S: Simd>(vector: f32x16<S>) -> Lanes {
    Lanes(vector.into())
}

/// The point of the hand from which a best response is valued.
#[derive(Clone, Copy)]
pub(super) enum Stage {
    /// Nobody has acted yet.
    Dealt,
    /// The first player has raised before playing a card.
    Raised,
    /// The first card has been played, with no raise. SIMD lane `i` is for a card of strength `i`.
    Led,
}

/// Traverses the game tree: a [`Walker`] as a trait object, which hides its instruction set.
pub(super) trait Traverser: Send + Sync {
    /// The counterfactual value of each set of cards that the evaluated seat may hold, summed over
    /// the other seat's hands.
    fn values(&self, traversal: &Traversal, tree: &Tree, table: &mut RegretTable) -> Vec<Lanes>;
}

/// Makes the tree traverser that uses the SIMD instruction set of `engine`.
pub(super) fn traverser(engine: Engine) -> Box<dyn Traverser> {
    struct NewWalker;
    impl Vectorized for NewWalker {
        type Output = Box<dyn Traverser>;

        fn run<S: Simd>(self, simd: S) -> Box<dyn Traverser> {
            Box::new(Walker { simd, spares: Mutex::default() })
        }
    }
    let plain = || dispatch!(Level::baseline(), simd => NewWalker.run(simd));
    engine.run(NewWalker).unwrap_or_else(plain)
}

impl<S: Simd> Traverser for Walker<S> {
    fn values(&self, traversal: &Traversal, tree: &Tree, table: &mut RegretTable) -> Vec<Lanes> {
        let Traversal { mode, counts, holdings, .. } = *traversal;
        let splat = |number: f32| f32x16::simd_from(self.simd, number);
        let count = |card: usize| counts.get(card).map_or(0.0, |&count| f32::from(count));
        let mut left = std::array::from_fn(|card| splat(count(card)));
        // A traversal draws cards one at a time, so it counts equal ones in every order.
        let hands = holdings.of(HAND_SIZE).iter();
        let reach = Vec::from_iter(hands.map(|hand| splat(1.0 / orders(hand) as f32)));
        let Node::Choice(offer) = &tree.root else { unreachable!("the leader may raise") };
        let (tree, node, table, held) = match mode {
            Mode::BestResponse(Stage::Raised) => (tree, &offer.options[1], table, HAND_SIZE),
            Mode::BestResponse(Stage::Led) => {
                let batch = &tree.batches[0];
                for (lane, &[_, card]) in batch.sources.iter().enumerate() {
                    left[card][lane] -= 1.0;
                }
                (&*batch.tree, &batch.tree.root, &mut table.batches[0], HAND_SIZE - 1)
            }
            _ => (tree, &tree.root, table, HAND_SIZE),
        };
        let mut walk = Walk { walker: self, traversal, tree, table: table.whole(tree), left };
        walk.run(node, &reach, holdings.of(held).len()).into_iter().map(store).collect()
    }
}

/// The scratch vectors that a traversal needs for each set of cards at its first node. Every raise
/// takes four, and a card takes one for each strength and a few more.
const SPARE_VECTORS: usize = 64;

/// The settings of one traversal of the tree.
pub(super) struct Traversal<'a> {
    /// The seat being evaluated: the traversal gives a value to each set of cards that it may hold.
    pub seat: usize,
    pub mode: Mode,
    /// The number of cards of each strength in the deck.
    pub counts: &'a [u8],
    /// The evaluated seat's payoffs for each way that the hand ends: if its last card is higher
    /// than the opponent's, equal, and lower.
    pub pay: Vec<[f32; 3]>,
    pub holdings: &'a Holdings,
    pub pool: &'a Pool,
}

/// Traverses the game tree with the SIMD instruction set `S`.
struct Walker<S: Simd> {
    simd: S,
    /// The scratch memory of finished traversals, kept for reuse.
    spares: Mutex<Vec<Vec<f32x16<S>>>>,
}

/// The traversal of one subtree, for one batch of SIMD lanes.
struct Walk<'a, S: Simd> {
    walker: &'a Walker<S>,
    traversal: &'a Traversal<'a>,
    tree: &'a Tree,
    table: TablePart<'a>,
    /// The number of cards of each strength that nobody has shown.
    left: [f32x16<S>; MAX_STRENGTHS],
}

/// The branches of a node at which a card is played, one for each strength.
#[derive(Clone, Copy)]
struct Branches<'a, S: Simd> {
    /// The other seat's reach probabilities in each branch. If the evaluated seat plays the card,
    /// they are the same in all branches, and `stride` is 0.
    reaches: &'a Row<S>,
    stride: usize,
    /// The number of sets of cards that the evaluated seat may hold in a branch.
    own: usize,
    /// The number of sets of cards that the other seat may hold in a branch.
    others: usize,
}

impl<'a, S: Simd> Branches<'a, S> {
    #[inline(always)]
    fn reach(self, card: usize) -> &'a Row<S> {
        &self.reaches[card * self.stride..][..self.others]
    }
}

impl<S: Simd> Walk<'_, S> {
    /// Traverses the subtree from `node`. Returns a value for each set of cards that the evaluated
    /// seat may hold, of which there are `holdings`.
    fn run(&mut self, node: &Node, reach: &Row<S>, holdings: usize) -> Vec<f32x16<S>> {
        let zero = f32x16::simd_from(self.walker.simd, 0.0);
        let spares = || self.walker.spares.lock().expect("no walk fails while it holds the lock");
        let mut spare = spares().pop().unwrap_or_default();
        spare.resize(spare.len().max(SPARE_VECTORS * holdings.max(reach.len())), zero);

        let mut values = vec![zero; holdings];
        self.node(node, reach, &mut values, &mut spare);
        spares().push(spare);
        values
    }

    /// Fills in the counterfactual `values` of any node. A recursion cannot be inlined, so each
    /// step down calls `vectorize` to enable the SIMD instructions again.
    #[inline(always)]
    fn node(&mut self, node: &Node, reach: &Row<S>, values: &mut Row<S>, spare: &mut Row<S>) {
        match *node {
            Node::Choice(ref choice) => self.walker.simd.vectorize(
                #[inline(always)]
                || self.choice(choice, reach, values, spare),
            ),
            Node::Card(ref card) => self.walker.simd.vectorize(
                #[inline(always)]
                || self.card(card, reach, values, spare),
            ),
            Node::Terminal(outcome, held) => {
                let pay @ [higher, equal, lower] = self.traversal.pay[usize::from(outcome)];
                let left = &self.left[..self.traversal.holdings.strengths()];
                let held = [held[self.traversal.seat], held[1 - self.traversal.seat]];
                match held {
                    [1, 1] if higher != lower => showdown(pay, left, reach, values),
                    [1, 1] => fold(equal, [1, 1], left, reach, values),
                    _ => self.walker.simd.vectorize(
                        #[inline(always)]
                        || fold(equal, held, left, reach, values),
                    ),
                }
            }
        }
    }

    /// Fills in the counterfactual `values` of a node with a yes-or-no choice, such as to raise.
    #[inline(always)]
    fn choice(&mut self, choice: &Choice, reach: &Row<S>, values: &mut Row<S>, spare: &mut Row<S>) {
        let Choice { seat, first, .. } = *choice;
        let mode = self.traversal.mode;
        let (after_yes, spare) = spare.split_at_mut(values.len());
        if seat == self.traversal.seat {
            self.options(choice, [(reach, values), (reach, after_yes)], spare);
            let mut regrets = self.table.node(seat, first, values.len());
            for (holding, (value, &mut after_yes)) in values.iter_mut().zip(after_yes).enumerate() {
                *value = regrets.decide(mode, holding, [*value, after_yes]);
            }
            return;
        }
        let (reach_no, spare) = spare.split_at_mut(reach.len());
        let (reach_yes, spare) = spare.split_at_mut(reach.len());
        let mut regrets = self.table.node(seat, first, reach.len());
        for holding in 0..reach.len() {
            [reach_no[holding], reach_yes[holding]] = regrets.split(mode, holding, reach[holding]);
        }
        self.options(choice, [(reach_no, values), (reach_yes, after_yes)], spare);
        for (value, &mut after_yes) in values.iter_mut().zip(after_yes) {
            *value += after_yes;
        }
    }

    /// Fills in the values after no and after yes.
    #[inline(always)]
    fn options(&mut self, choice: &Choice, [no, yes]: [Answer<S>; 2], spare: &mut Row<S>) {
        if let Some(border) = choice.border.filter(|_| self.traversal.pool.is_parallel()) {
            return self.options_at_once(border, &choice.options, [no, yes]);
        }
        self.node(&choice.options[0], no.0, no.1, spare);
        self.node(&choice.options[1], yes.0, yes.1, spare);
    }

    /// Traverses both `options` on different threads. One after the other, each would end with most
    /// threads waiting for its last few batches.
    #[inline(never)]
    fn options_at_once(&mut self, border: Border, options: &[Node; 2], answers: [Answer<S>; 2]) {
        let Walk { walker, traversal, tree, left, .. } = *self;
        let walk = |table| Walk { walker, traversal, tree, table, left };
        let walks = self.table.halves(border).map(walk);
        let mut work = Vec::from_iter(walks.into_iter().zip(options).zip(answers));
        traversal.pool.map(&mut work, |((walk, node), (reach, values))| {
            values.copy_from_slice(&walk.run(node, reach, values.len()));
        });
    }

    /// Fills in the counterfactual `values` of a node at which a seat plays a card.
    #[inline(always)]
    fn card(&mut self, card: &CardChoice, reach: &Row<S>, values: &mut Row<S>, spare: &mut Row<S>) {
        let CardChoice { seat, held, first, ref options, ref next } = *card;
        let (mode, rests) = (self.traversal.mode, options.rests);
        let (slots, spare) = spare.split_at_mut(options.plays + options.forks.len());
        if seat == self.traversal.seat {
            let after = Branches { reaches: reach, stride: 0, own: rests, others: reach.len() };
            self.next(next, after, &mut slots[..options.plays], spare);
            let mut regrets = self.table.node(seat, first, options.forks.len());
            for (fork, &[no, yes]) in options.forks.iter().enumerate().rev() {
                slots[options.plays + fork] = regrets.decide(mode, fork, [slots[no], slots[yes]]);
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
        let mut regrets = self.table.node(seat, first, options.forks.len());
        for (fork, &[no, yes]) in options.forks.iter().enumerate() {
            [slots[no], slots[yes]] = regrets.split(mode, fork, slots[options.plays + fork]);
        }
        let after = Branches { reaches: slots, stride: rests, own: values.len(), others: rests };
        let (by_card, spare) = spare.split_at_mut(self.traversal.holdings.strengths() * after.own);
        self.next(next, after, by_card, spare);
        self.sum_over_cards(by_card, held[1 - seat], values);
    }

    /// Sums the values over the card that the other seat plays, weighted by how many cards of that
    /// strength are neither shown nor held by the evaluated seat.
    #[inline(always)]
    fn sum_over_cards(&self, by_card: &Row<S>, held: usize, values: &mut Row<S>) {
        let holdings = self.traversal.holdings.of(held);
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

    /// Fills `by_card` with the evaluated seat's counterfactual values after each card that can be
    /// played.
    #[inline(always)]
    fn next(&mut self, next: &Next, after: Branches<S>, by_card: &mut Row<S>, spare: &mut Row<S>) {
        match next {
            Next::ByCard(nodes) => {
                let branches = nodes.iter().zip(by_card.chunks_exact_mut(after.own));
                for (card, (node, values)) in branches.enumerate() {
                    let before = self.left[card];
                    self.left[card] = before - 1.0;
                    self.node(node, after.reach(card), values, spare);
                    self.left[card] = before;
                }
            }
            Next::Batches(range) => self.batches(range.clone(), after, by_card),
        }
    }

    /// Fills `by_card` by traversing the subtrees at `tree.batches[range]`. They share nothing, so
    /// they run on all threads.
    fn batches(&mut self, range: Range<usize>, after: Branches<S>, by_card: &mut Row<S>) {
        let Walk { walker, traversal, tree, ref left, .. } = *self;
        let zero = f32x16::simd_from(walker.simd, 0.0);
        let batches = &tree.batches[range.clone()];
        let tables = &mut self.table.batches[range.start - self.table.start[2]..];
        let mut work = Vec::from_iter(batches.iter().zip(tables));
        let results = traversal.pool.map(&mut work, |(batch, table)| {
            let mut own_left = [zero; MAX_STRENGTHS];
            let mut own_reach = vec![zero; after.others];
            for (lane, &[from, card]) in batch.sources.iter().enumerate() {
                copy_lane(left, from, &mut own_left, lane);
                own_left[card][lane] -= 1.0;
                copy_lane(after.reach(card), from, &mut own_reach, lane);
            }
            let (tree, table) = (&*batch.tree, table.whole(&batch.tree));
            Walk { walker, traversal, tree, table, left: own_left }
                .run(&tree.root, &own_reach, after.own)
        });
        by_card.fill(zero);
        for (batch, values) in batches.iter().zip(results) {
            for (lane, &[to, card]) in batch.sources.iter().enumerate() {
                copy_lane(&values, lane, &mut by_card[card * after.own..], to);
            }
        }
    }
}

fn copy_lane<S: Simd>(source: &Row<S>, from: usize, target: &mut Row<S>, to: usize) {
    for (target, source) in target.iter_mut().zip(source) {
        target[to] = source[from];
    }
}

/// Fills in the counterfactual values of a terminal node that has the same `pay` whatever cards are
/// held, as after a fold.
///
/// Each seat has one card or two, and `held` has the evaluated seat's number first. The other seat
/// cannot hold that seat's cards, so the sum is taken once over all that is left, and then
/// corrected for this card removal.
#[inline(always)]
fn fold<S: Simd>(pay: f32, held: [u8; 2], left: &Row<S>, reach: &Row<S>, values: &mut Row<S>) {
    if held[1] == 1 {
        let mut all = f32x16::simd_from(left[0].simd, 0.0);
        for (&reach, &left) in reach.iter().zip(left) {
            all += reach * left;
        }
        return unblocked(pay, held[0], all, reach, values);
    }
    // For each strength, the part of the sum that holding one such card rules out.
    let mut blocked = [f32x16::simd_from(left[0].simd, 0.0); MAX_STRENGTHS];
    let mut all = blocked[0];
    for (high, &left_high) in left.iter().enumerate() {
        let row = &reach[high * (high + 1) / 2..][..=high];
        let twins = row[high] * (left_high - 1.0);
        let mut partners = twins;
        for ((blocked, &reach), &left_low) in blocked.iter_mut().zip(&row[..high]).zip(left) {
            partners += reach * left_low;
            *blocked += reach * left_high;
        }
        blocked[high] += partners + twins;
        all += partners * left_high;
    }
    unblocked(pay, held[0], all, &blocked[..left.len()], values);
    if held[0] == 2 {
        // A pair that both own cards rule out was subtracted twice. Equal cards count in both
        // orders.
        for (value, &reach) in values.iter_mut().zip(reach) {
            *value += reach * pay;
        }
        for card in 0..left.len() {
            let twins = card * (card + 3) / 2;
            values[twins] += reach[twins] * pay;
        }
    }
}

/// Fills in the value of each set of `held` cards: `pay` times the other seat's total reach, `all`,
/// less the part that each of those cards rules out, which is in `blocked`.
#[inline(always)]
fn unblocked<S: Simd>(pay: f32, held: u8, all: f32x16<S>, blocked: &Row<S>, values: &mut Row<S>) {
    if held == 1 {
        for (value, &blocked) in values.iter_mut().zip(blocked) {
            *value = (all - blocked) * pay;
        }
        return;
    }
    for (high, &blocked_high) in blocked.iter().enumerate() {
        let rest = all - blocked_high;
        let row = &mut values[high * (high + 1) / 2..][..=high];
        for (value, &blocked_low) in row.iter_mut().zip(blocked) {
            *value = (rest - blocked_low) * pay;
        }
    }
}

/// Fills in the counterfactual values when each seat has one card left. `pay` has the payoff if the
/// evaluated seat's card is higher, equal and lower.
#[inline(always)]
fn showdown<S: Simd>(pay: [f32; 3], left: &Row<S>, reach: &Row<S>, values: &mut Row<S>) {
    let [higher, equal, lower] = pay;
    let mut below = f32x16::simd_from(left[0].simd, 0.0);
    for ((value, &reach), &left) in values.iter_mut().zip(reach).zip(left) {
        let weight = reach * left;
        *value = below * (higher - lower) + (weight * (equal - lower) - reach * equal);
        below += weight;
    }
    let if_all_were_higher = below * lower;
    for value in values {
        *value += if_all_were_higher;
    }
}
