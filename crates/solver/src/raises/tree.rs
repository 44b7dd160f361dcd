//! The public tree of a hand with raises. A node stands for every *holding* (set of card strengths
//! in hand) at once, and for sixteen first tricks with the same result, one in each SIMD lane.
//!
//! It is built from the rules' own `Board` and `Betting`. It leaves out the actions that are
//! dominated so long as more points are better, which is checked:
//!
//! - A seat does not raise once the stake would win it the match.
//! - When no raise can come, the cards after the first trick are those that `thrifty` plays.
//! - Nobody loses the hand with the fourth card if their other card would not lose it.
//! - The betting before the sixth card has a closed form, since its player knows the result.
//! - Only the first trick's winner plays face down: its lower card, to start the second trick.

use std::collections::HashMap;
use std::sync::Arc;

use simstats_core::{Score, Seat, sort_by_key};
use simstats_truco::players::thrifty;
use simstats_truco::rules::{Betting, Board, HAND_SIZE, HandKind, Rules, TARGET, TIED, Variant};

use crate::{Holding, Holdings, Payoffs, Vira, index_without};

/// The number of lanes in a SIMD vector, and so of first tricks that are solved side by side.
pub(super) const LANES: usize = 16;

/// A part of the game tree within which each SIMD lane keeps its meaning. Each batch of lanes that
/// uses it has a `RegretTable` of its own.
pub(super) struct Tree {
    pub root: Node,
    /// The number of decisions that each seat has here. Every decision is between two actions.
    pub decisions: [usize; 2],
    /// The subtrees after a card of the first trick, in which the SIMD lanes are assigned anew.
    pub batches: Vec<Batch>,
}

pub(super) enum Node {
    Choice(Box<Choice>),
    Card(Box<CardChoice>),
    /// The end of the hand: the index of its [`Outcome`], and how many cards each seat has not
    /// shown.
    Terminal(u16, [u8; 2]),
}

/// A node at which `seat` makes a yes-or-no choice, such as whether to raise. It has one decision
/// for each set of cards that the seat may hold.
pub(super) struct Choice {
    pub seat: usize,
    pub topic: Topic,
    /// The index of the node's first decision, among those of `seat` in its tree.
    pub first: usize,
    /// The nodes after no, and after yes.
    pub options: [Node; 2],
    /// Where the tree's lists pass from no to yes, if both options have batches to traverse.
    pub border: Option<Border>,
}

/// A place in each of a tree's lists: the decisions of both seats, and then the batches.
pub(super) type Border = [usize; 3];

/// The question that a [`Choice`] answers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    /// Whether the seat raises.
    Raises,
    /// Whether the seat accepts a raise.
    Accepts,
    /// Whether the seat plays its lower card face down. It then still counts as holding both cards.
    Covers,
    /// Whether the seat that plays the fifth card would ever accept a raise before the sixth.
    SeesItThrough,
    /// Whether the seat that plays the fifth card would accept every raise before the sixth.
    AlwaysAccepts,
}

/// A node at which `seat` plays a card. The choice is split into the two-way decisions in
/// `options`.
pub(super) struct CardChoice {
    pub seat: usize,
    /// The number of cards that each seat has not shown, before this one.
    pub held: [usize; 2],
    /// The index of the node's first decision, among those of `seat` in its tree.
    pub first: usize,
    pub options: Arc<CardOptions>,
    pub next: Next,
}

/// The part of the tree that follows a card.
pub(super) enum Next {
    /// A node for each strength that can be shown.
    ByCard(Vec<Node>),
    /// After a card of the first trick: the subtrees that follow, as indices into `Tree::batches`.
    Batches(std::ops::Range<usize>),
}

/// Up to [`LANES`] first cards or first tricks that share a subtree, one in each SIMD lane.
pub(super) struct Batch {
    /// For each SIMD lane: the lane of the parent tree that it comes from, and the card played
    /// there.
    pub sources: Vec<[usize; 2]>,
    pub tree: Arc<Tree>,
}

/// The cards worth playing from each set of cards that a seat may hold, as a series of two-way
/// decisions, or *forks*.
///
/// Plays and forks are numbered by *slots*. The plays come first: for each card, one for each set
/// of cards that it leaves in hand. The forks follow them.
pub(super) struct CardOptions {
    /// The number of sets of cards that can remain in hand after one is played.
    pub rests: usize,
    /// The number of slots that stand for playing a card. The slots of the two-way decisions
    /// follow.
    pub plays: usize,
    /// For each set of cards held, the slot of its only play, or of its first two-way decision.
    pub starts: Vec<usize>,
    /// The two slots that each two-way decision chooses between: plays, or a later decision.
    pub forks: Vec<[usize; 2]>,
}

impl CardOptions {
    /// Builds the decisions for every set of so many `cards`. `worth` gives the cards that are
    /// worth playing from a set, which must be at least one.
    fn new(holdings: &Holdings, cards: usize, worth: impl Fn(&Holding) -> Holding) -> CardOptions {
        let rests = holdings.of(cards - 1).len();
        let plays = rests * holdings.strengths();
        let (mut starts, mut forks) = (Vec::new(), Vec::new());
        for holding in holdings.of(cards) {
            let slot = |&card: &usize| card * rests + index_without(holding, card);
            let mut slots = Vec::from_iter(worth(holding).iter().map(slot));
            slots.dedup();
            let fork = plays + forks.len();
            starts.push(if slots.len() == 1 { slots[0] } else { fork });
            match slots[..] {
                [low, high] => forks.push([low, high]),
                [low, middle, high] => forks.extend([[low, fork + 1], [middle, high]]),
                _ => {}
            }
        }
        CardOptions { rests, plays, starts, forks }
    }
}

/// A way for a hand to end.
///
/// In the last trick the higher card wins. The `last` player knows the result, so the betting
/// before its card needs no tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Won { winner: usize, stake: u32 },
    LastTrick { last: usize, tie_winner: Option<usize>, stake: u32, raise: Option<LastRaise> },
}

/// A raise before the sixth card, and how it is answered.
///
/// The last player raises with every card that does not lose, and may bluff with the others. The
/// other seat's payoff is linear in its probability of accepting, but for a kink where bluffs stop
/// paying. So it need only choose among three probabilities: 0, that of the kink, and 1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LastRaise {
    pub stake: u32,
    pub is_always_accepted: bool,
}

impl Outcome {
    /// The first player's chance of winning the match if its last card is higher than the
    /// opponent's, equal, and lower.
    pub fn payoffs(self, payoffs: &Payoffs) -> [f64; 3] {
        match self {
            Outcome::Won { winner, stake } => [payoffs.won(winner, stake); 3],
            Outcome::LastTrick { last, tie_winner, stake, raise } => {
                let mut won = [0, 1].map(|seat| payoffs.won(seat, stake));
                let mut drawn = payoffs.drawn;
                if let Some(raise) = raise {
                    let accepts = self.accepts(payoffs);
                    let refused = (1.0 - accepts) * won[last];
                    drawn = refused + accepts * drawn;
                    won[last] = refused + accepts * payoffs.won(last, raise.stake);
                }
                [won[0], tie_winner.map_or(drawn, |seat| won[seat]), won[1]]
            }
        }
    }

    /// The probability that a raise before the sixth card is accepted.
    pub fn accepts(self, payoffs: &Payoffs) -> f64 {
        let Outcome::LastTrick { last, stake, raise: Some(raise), .. } = self else { return 1.0 };
        let stolen = payoffs.won(last, stake);
        let [gain, swing] = [stake, raise.stake].map(|lost| stolen - payoffs.won(1 - last, lost));
        // This ratio makes the last player indifferent to bluffing.
        if raise.is_always_accepted { 1.0 } else { gain / swing }
    }
}

/// The lowest stake that would win each seat the match, from which a raise gains it nothing. Scores
/// with the same two stakes have the same game tree.
pub(crate) fn ceilings(variant: Variant, score: Score) -> [u32; 2] {
    score.map(|points| {
        let wins = variant.stakes().into_iter().find(|stake| points + stake >= TARGET);
        wins.expect("the highest stake wins any match")
    })
}

/// Builds the game tree of a hand, and lists the outcomes that its terminal nodes point to. The
/// tree serves for any turned-up card that leaves as many card strengths as `vira`.
pub(super) fn build(rules: &Rules, ceilings: [u32; 2], vira: &Vira) -> (Tree, Vec<Outcome>) {
    let board = Board::new(2, rules.house, vira.card, Seat::FIRST);
    let mut builder = Builder {
        variant: rules.variant,
        ceilings,
        vira,
        holdings: &Holdings::new(vira.cards.len()),
        dealt: board,
        outcomes: Vec::new(),
        options: HashMap::new(),
        decisions: [0; 2],
        batches: Vec::new(),
    };
    let betting = Betting::new(rules.variant, HandKind::Ordinary, Seat::FIRST, 2);
    let tree = builder.tree(PublicState { board, betting, held: [HAND_SIZE; 2], ended: None });
    (tree, builder.outcomes)
}

/// All that both seats know at a node.
#[derive(Clone, Copy)]
struct PublicState {
    board: Board,
    betting: Betting,
    /// The number of cards that each seat has not shown.
    held: [usize; 2],
    /// The outcome, once the hand has ended. Cards are still shown after that, only because payoffs
    /// are cheaper to sum when fewer cards are hidden.
    ended: Option<Outcome>,
}

/// The key of the cache of [`CardOptions`]: how many cards are held and, unless the hand has ended,
/// the board and whether a raise may come.
type OptionsKey = (usize, Option<([u8; 5], bool)>);

/// The functions that build the nodes after a [`Choice`]: after no, and after yes.
type Options<'a> = [&'a dyn Fn(&mut Builder) -> Node; 2];

/// The working state while [`build`] makes the game tree.
struct Builder<'a> {
    variant: Variant,
    ceilings: [u32; 2],
    vira: &'a Vira,
    holdings: &'a Holdings,
    /// The board before any card.
    dealt: Board,
    outcomes: Vec<Outcome>,
    options: HashMap<OptionsKey, Arc<CardOptions>>,
    /// The number of each seat's decisions so far, in the tree that is being built.
    decisions: [usize; 2],
    /// The subtrees found so far for the tree that is being built.
    batches: Vec<Batch>,
}

impl Builder<'_> {
    fn tree(&mut self, state: PublicState) -> Tree {
        let outer_decisions = std::mem::take(&mut self.decisions);
        let outer_batches = std::mem::take(&mut self.batches);
        let root = self.node(state);
        let decisions = std::mem::replace(&mut self.decisions, outer_decisions);
        Tree { root, decisions, batches: std::mem::replace(&mut self.batches, outer_batches) }
    }

    /// The node that follows a card, whether played face up or face down.
    fn node(&mut self, state: PublicState) -> Node {
        match (state.ended, state.board.decision()) {
            (Some(outcome), _) => self.end(state, outcome),
            (_, Some(end)) => self.won(state, end.side.expect("a draw takes three tricks")),
            (None, None) => self.offer(state, state.board.to_play.index()),
        }
    }

    fn may_raise(&self, state: &PublicState) -> bool {
        self.gains_by_raising(state, 0) || self.gains_by_raising(state, 1)
    }

    fn gains_by_raising(&self, PublicState { betting, .. }: &PublicState, seat: usize) -> bool {
        betting.check_raise(Seat::at(seat)).is_ok() && betting.stake < self.ceilings[seat]
    }

    /// The node at which `seat` may raise: before it plays a card, or as it accepts a raise.
    fn offer(&mut self, state: PublicState, seat: usize) -> Node {
        if !self.gains_by_raising(&state, seat) {
            return self.turn(state);
        }
        let other = 1 - seat;
        let mut accepted = state;
        accepted.betting.raise(Seat::at(seat), Seat::at(other));
        accepted.betting.accept();
        let answers: Options = [&|it| it.won(state, seat), &|it| it.offer(accepted, other)];
        let raised = |it: &mut Builder| it.choice(state, other, Topic::Accepts, answers);
        self.choice(state, seat, Topic::Raises, [&|it| it.turn(state), &raised])
    }

    /// The node at which a card is played, once the betting before it is over.
    fn turn(&mut self, state: PublicState) -> Node {
        let board = &state.board;
        let seat = board.to_play.index();
        if board.trick == 2 {
            return self.last_trick(state);
        }
        let leads_after_winning = board.cards_played() == 2 && board.tricks().result(0) != TIED;
        if !(board.house.face_down && leads_after_winning && self.may_raise(&state)) {
            return self.card(state, seat);
        }
        let mut covered = state;
        covered.board.cover();
        let cards: Options = [&|it| it.card(state, seat), &|it| it.node(covered)];
        self.choice(state, seat, Topic::Covers, cards)
    }

    /// The node at which the fifth card is played. The betting after it is solved by a formula.
    fn last_trick(&mut self, state: PublicState) -> Node {
        let seat = state.board.to_play.index();
        let (last, stake) = (1 - seat, state.betting.stake);
        let mut tied = state.board;
        (0..2).for_each(|_| tied.play(self.vira.cards[0][0]));
        let tie_winner = tied.decision().expect("three tricks decide").side;
        let showdown = |raise| Outcome::LastTrick { last, tie_winner, stake, raise };
        let raised = self.variant.raised(stake).filter(|_| self.gains_by_raising(&state, last));
        let Some(raised) = raised else { return self.end(state, showdown(None)) };
        let raise = |is_always_accepted| Some(LastRaise { stake: raised, is_always_accepted });
        let (sometimes, always) = (showdown(raise(false)), showdown(raise(true)));
        let showdowns: Options = [&|it| it.end(state, sometimes), &|it| it.end(state, always)];
        // Always accepting can gain only where the last card may draw the hand and still raise.
        let seen = |it: &mut Builder| match tie_winner {
            Some(_) => it.end(state, sometimes),
            None => it.choice(state, seat, Topic::AlwaysAccepts, showdowns),
        };
        self.choice(state, seat, Topic::SeesItThrough, [&|it| it.won(state, last), &seen])
    }

    fn won(&mut self, state: PublicState, winner: usize) -> Node {
        self.end(state, Outcome::Won { winner, stake: state.betting.stake })
    }

    /// The node that ends the hand with `outcome`. Cards are first revealed until each seat hides
    /// at most two, or one for a showdown, which is all that a terminal node handles.
    fn end(&mut self, state: PublicState, outcome: Outcome) -> Node {
        let most_held = if matches!(outcome, Outcome::Won { .. }) { 2 } else { 1 };
        if let Some(seat) = state.held.iter().position(|&held| held > most_held) {
            return self.card(PublicState { ended: Some(outcome), ..state }, seat);
        }
        let index = self.outcomes.iter().position(|&known| known == outcome).unwrap_or_else(|| {
            self.outcomes.push(outcome);
            self.outcomes.len() - 1
        });
        Node::Terminal(index as u16, state.held.map(|held| held as u8))
    }

    fn choice(&mut self, state: PublicState, seat: usize, topic: Topic, after: Options) -> Node {
        let first = self.decisions[seat];
        self.decisions[seat] += self.holdings.of(state.held[seat]).len();
        let earlier_batches = self.batches.len();
        let no = after[0](self);
        let border @ [.., batches] = [self.decisions[0], self.decisions[1], self.batches.len()];
        let options = [no, after[1](self)];
        let border = (earlier_batches < batches && batches < self.batches.len()).then_some(border);
        Node::Choice(Box::new(Choice { seat, topic, first, options, border }))
    }

    fn card(&mut self, state: PublicState, seat: usize) -> Node {
        let may_raise = self.may_raise(&state);
        let in_play = state.ended.is_none().then(|| (state.board.digest(), may_raise));
        let key = (state.held[seat], in_play);
        let options = Arc::clone(self.options.entry(key).or_insert_with(|| {
            let worth = |holding: &Holding| undominated(&state, may_raise, self.vira, holding);
            Arc::new(CardOptions::new(self.holdings, state.held[seat], worth))
        }));
        let first = self.decisions[seat];
        self.decisions[seat] += options.forks.len();
        let mut after = state;
        after.held[seat] -= 1;
        let next = match (state.board.cards_played(), state.ended) {
            (0, _) | (1, None) => self.batches(after),
            _ => Next::ByCard(Vec::from_iter(self.vira.cards.iter().map(|alike| {
                let mut shown = after;
                shown.board.play(alike[0]);
                self.node(shown)
            }))),
        };
        Node::Card(Box::new(CardChoice { seat, held: state.held, first, options, next }))
    }

    /// Gives a SIMD lane to each possible first card, or each first trick. First tricks with the
    /// same result share a subtree.
    fn batches(&mut self, state: PublicState) -> Next {
        let cards = &self.vira.cards;
        let is_reply = state.board.in_trick == 1;
        let mut results: Vec<(Board, Vec<[usize; 2]>)> = Vec::new();
        for lane in 0..if is_reply { cards.len() } else { 1 } {
            let is_left = |&card: &usize| !is_reply || card != lane || cards[card].len() > 1;
            for card in (0..cards.len()).filter(is_left) {
                let mut board = self.dealt;
                if is_reply {
                    board.play(cards[lane][0]);
                }
                board.play(cards[card][0]);
                match results.iter_mut().find(|(known, _)| known.tricks() == board.tricks()) {
                    Some((_, sources)) => sources.push([lane, card]),
                    None => results.push((board, vec![[lane, card]])),
                }
            }
        }
        let start = self.batches.len();
        // The largest batches go first, so that the threads finish together.
        sort_by_key(&mut results, |(_, sources)| std::cmp::Reverse(sources.len()));
        for (board, sources) in results {
            let tree = Arc::new(self.tree(PublicState { board, ..state }));
            let batch = |lanes: &[[usize; 2]]| Batch { sources: lanes.into(), tree: tree.clone() };
            self.batches.extend(sources.chunks(LANES).map(batch));
        }
        Next::Batches(start..self.batches.len())
    }
}

/// The cards in `holding` that are worth playing. Nobody loses the hand with one card if another
/// would not, and of two cards that win it, either will do.
fn undominated(state: &PublicState, may_raise: bool, vira: &Vira, holding: &Holding) -> Holding {
    let only = |index: usize| Holding::from_iter([holding[index]]);
    let board = &state.board;
    if state.ended.is_some() {
        return only(0);
    }
    let cards = Vec::from_iter(holding.iter().map(|&strength| vira.cards[strength][0]));
    let mut after_lowest = *board;
    after_lowest.play(cards[0]);
    let is_open = after_lowest.decision().is_none_or(|decision| decision.side.is_none());
    let has_choice = board.trick == 0 || (may_raise && is_open && !board.demands_highest());
    if has_choice { holding.clone() } else { only(thrifty(board, &cards)) }
}
