//! All that both seats can see happen in a hand, as a tree. A node stands for every holding at once,
//! and for sixteen first tricks with the same result, one in each lane of a vector.
//!
//! It grows from the rules' own `Board` and `Betting`, and leaves out what never gains, so long as
//! more points are better, which is checked:
//!
//! - A seat does not raise once the stake would win it the match.
//! - When no raise can come, the cards after the first trick are `thrifty`'s.
//! - Nobody loses the hand with the fourth card if the other would not.
//! - The betting before the sixth card has a closed form, since its player knows the result.
//! - Only the first trick's winner covers, and only its lower card, to lead the second.

use std::collections::HashMap;
use std::sync::Arc;

use crate::game::{Score, Seat};
use crate::truco::analysis::solve::hands::{Holding, Holdings, Vira, place_without};
use crate::truco::analysis::solve::scores::Payoffs;
use crate::truco::players::thrifty;
use crate::truco::rules::{
    Betting, Board, Card, HAND_SIZE, HandKind, Rules, TARGET, TIED, Variant,
};

pub(super) const LANES: usize = 16;

/// The part of a hand that is played in the same lanes. It has a `RegretTable` of its own in each
/// batch.
pub(super) struct Tree {
    pub root: Node,
    /// How many decisions each seat has here. Every decision is between two options.
    pub decisions: [usize; 2],
    /// The parts of the hand that follow, in other lanes.
    pub batches: Vec<Batch>,
}

pub(super) enum Node {
    Choice(Box<Choice>),
    Card(Box<CardChoice>),
    /// The index of an [`Outcome`], and how many cards each seat has not shown.
    End(u16, [u8; 2]),
}

/// A decision for each holding of `seat`, from the `first` of its tree's.
pub(super) struct Choice {
    pub seat: usize,
    pub topic: Topic,
    pub first: usize,
    /// No, and yes.
    pub options: [Node; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    Raises,
    Accepts,
    /// It leads its lower card face down. Its holdings go on being pairs.
    Covers,
    /// With the fifth card: whether it would ever accept a raise before the sixth.
    SeesItThrough,
    /// Whether it would accept every such raise.
    AlwaysAccepts,
}

/// A decision for each fork of the `options`, from the `first` of its tree's.
pub(super) struct CardChoice {
    pub seat: usize,
    /// How many cards each seat has not shown, before this one.
    pub held: [usize; 2],
    pub first: usize,
    pub options: Arc<CardOptions>,
    pub next: Next,
}

pub(super) enum Next {
    /// A node for each strength that can be shown.
    ByCard(Vec<Node>),
    /// In the first trick the card goes into the lanes: these are the tree's batches that follow.
    Batches(std::ops::Range<usize>),
}

pub(super) struct Batch {
    /// The source of each lane: the lane that it comes from, and the card that was shown there.
    pub sources: Vec<[usize; 2]>,
    pub tree: Arc<Tree>,
}

/// The cards that are worth playing from each holding, as decisions between two options.
///
/// A *slot* is a number. The first slots are the plays: for each card, each holding that it leaves.
/// The forks come after them.
pub(super) struct CardOptions {
    /// How many holdings a card can leave.
    pub rests: usize,
    /// How many slots are plays.
    pub plays: usize,
    /// Each holding's only play, or its first fork.
    pub starts: Vec<usize>,
    /// The two slots that each fork chooses between. One that is a fork comes later.
    pub forks: Vec<[usize; 2]>,
}

impl CardOptions {
    /// The options of the holdings of so many `cards`. Each has at least one card `worth` playing.
    fn new(holdings: &Holdings, cards: usize, worth: impl Fn(&Holding) -> Holding) -> CardOptions {
        let rests = holdings.of(cards - 1).len();
        let plays = rests * holdings.strengths();
        let (mut starts, mut forks) = (Vec::new(), Vec::new());
        for holding in holdings.of(cards) {
            let slot = |&card: &usize| card * rests + place_without(holding, card);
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
/// In the last trick the higher card wins. The `last` player knows the result, so the betting before
/// its card needs no tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Won { winner: usize, stake: u32 },
    LastTrick { last: usize, tie_winner: Option<usize>, stake: u32, raise: Option<LastRaise> },
}

/// The last player raises with every card that does not lose, and may bluff with the others. What
/// the other gets is linear in its chance of accepting, but for a bend where bluffs stop paying. So
/// it needs only to choose among never, that bend, and always.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LastRaise {
    pub stake: u32,
    pub is_always_accepted: bool,
}

impl Outcome {
    /// The leader's chance of the match if its last card is the higher, equal, and the lower.
    pub fn worth(self, payoffs: &Payoffs) -> [f64; 3] {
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

    /// How often a raise before the sixth card is accepted.
    pub fn accepts(self, payoffs: &Payoffs) -> f64 {
        let Outcome::LastTrick { last, stake, raise: Some(raise), .. } = self else { return 1.0 };
        if raise.is_always_accepted {
            return 1.0;
        }
        // Just so often that a bluff gains nothing.
        let stolen = payoffs.won(last, stake);
        (stolen - payoffs.won(1 - last, stake)) / (stolen - payoffs.won(1 - last, raise.stake))
    }
}

/// The lowest stake that would win each seat the match. From there it gains nothing by a
/// raise. Scores with the same ceilings have the same tree.
pub(crate) fn ceilings(variant: Variant, score: Score) -> [u32; 2] {
    score.map(|points| {
        let wins = variant.stakes().into_iter().find(|stake| points + stake >= TARGET);
        wins.expect("the highest stake wins any match")
    })
}

/// The tree of a hand under any vira like this one, and the outcomes that its ends point to.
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
    let tree = builder.tree(Spot { board, betting, held: [HAND_SIZE; 2], ended: None });
    (tree, builder.outcomes)
}

/// The public state: all that both seats know.
#[derive(Clone, Copy)]
struct Spot {
    board: Board,
    betting: Betting,
    /// How many cards each has not shown.
    held: [usize; 2],
    /// Once the hand has ended, cards are shown only because short holdings are cheap to count.
    ended: Option<Outcome>,
}

/// All that decides which cards are worth playing: how many are held, and in a hand that goes on, the
/// board and whether a raise may come.
type OptionsKey = (usize, Option<([u8; 5], bool)>);

/// A function that builds the two nodes after a [`Choice`].
type Options<'a> = dyn Fn(&mut Builder) -> [Node; 2] + 'a;

struct Builder<'a> {
    variant: Variant,
    ceilings: [u32; 2],
    vira: &'a Vira,
    holdings: &'a Holdings,
    /// The board before any card.
    dealt: Board,
    outcomes: Vec<Outcome>,
    options: HashMap<OptionsKey, Arc<CardOptions>>,
    /// The decisions and batches of the tree that is growing.
    decisions: [usize; 2],
    batches: Vec<Batch>,
}

impl Builder<'_> {
    fn tree(&mut self, spot: Spot) -> Tree {
        let outer_decisions = std::mem::take(&mut self.decisions);
        let outer_batches = std::mem::take(&mut self.batches);
        Tree {
            root: self.go_on(spot),
            decisions: std::mem::replace(&mut self.decisions, outer_decisions),
            batches: std::mem::replace(&mut self.batches, outer_batches),
        }
    }

    fn go_on(&mut self, spot: Spot) -> Node {
        match (spot.ended, spot.board.decision()) {
            (Some(outcome), _) => self.end(spot, outcome),
            (_, Some(end)) => self.won(spot, end.side.expect("a draw takes three tricks")),
            (None, None) => self.offer(spot, spot.board.to_play.index()),
        }
    }

    fn may_raise(&self, spot: &Spot) -> bool {
        self.gains_by_raising(spot, 0) || self.gains_by_raising(spot, 1)
    }

    fn gains_by_raising(&self, spot: &Spot, seat: usize) -> bool {
        spot.betting.check_raise(Seat::at(seat)).is_ok() && spot.betting.stake < self.ceilings[seat]
    }

    /// `seat` is about to play a card, or has just accepted a raise.
    fn offer(&mut self, spot: Spot, seat: usize) -> Node {
        if !self.gains_by_raising(&spot, seat) {
            return self.turn(spot);
        }
        let other = 1 - seat;
        let mut accepted = spot;
        accepted.betting.raise(Seat::at(seat), Seat::at(other));
        accepted.betting.accept();
        self.choice(spot, seat, Topic::Raises, &|builder| {
            let card = builder.turn(spot);
            let answer = builder.choice(spot, other, Topic::Accepts, &|builder| {
                [builder.won(spot, seat), builder.offer(accepted, other)]
            });
            [card, answer]
        })
    }

    /// The betting before a card is over.
    fn turn(&mut self, spot: Spot) -> Node {
        let board = &spot.board;
        let seat = board.to_play.index();
        if board.trick == 2 {
            return self.last_trick(spot);
        }
        let leads_after_winning = board.cards_played() == 2 && board.tricks().result(0) != TIED;
        if !(board.house.face_down && leads_after_winning && self.may_raise(&spot)) {
            return self.card(spot, seat);
        }
        let mut covered = spot;
        covered.board.cover();
        self.choice(spot, seat, Topic::Covers, &|it| [it.card(spot, seat), it.go_on(covered)])
    }

    fn last_trick(&mut self, spot: Spot) -> Node {
        let seat = spot.board.to_play.index();
        let (last, stake) = (1 - seat, spot.betting.stake);
        let mut tied = spot.board;
        (0..2).for_each(|_| tied.play(self.vira.cards[0][0]));
        let tie_winner = tied.decision().expect("three tricks decide").side;
        let showdown = |raise| Outcome::LastTrick { last, tie_winner, stake, raise };
        let raised = self.variant.raised(stake).filter(|_| self.gains_by_raising(&spot, last));
        let Some(raised) = raised else { return self.end(spot, showdown(None)) };
        let raise = |is_always_accepted| Some(LastRaise { stake: raised, is_always_accepted });
        let (sometimes, always) = (showdown(raise(false)), showdown(raise(true)));
        self.choice(spot, seat, Topic::SeesItThrough, &|builder| {
            let given_up = builder.won(spot, last);
            // To accept always gains only where the raise may come from a card that draws.
            let seen = match tie_winner {
                Some(_) => builder.end(spot, sometimes),
                None => builder.choice(spot, seat, Topic::AlwaysAccepts, &|builder| {
                    [builder.end(spot, sometimes), builder.end(spot, always)]
                }),
            };
            [given_up, seen]
        })
    }

    fn won(&mut self, spot: Spot, winner: usize) -> Node {
        self.end(spot, Outcome::Won { winner, stake: spot.betting.stake })
    }

    fn end(&mut self, spot: Spot, outcome: Outcome) -> Node {
        let most_held = if matches!(outcome, Outcome::Won { .. }) { 2 } else { 1 };
        if let Some(seat) = spot.held.iter().position(|&held| held > most_held) {
            return self.card(Spot { ended: Some(outcome), ..spot }, seat);
        }
        let index = self.outcomes.iter().position(|&known| known == outcome).unwrap_or_else(|| {
            self.outcomes.push(outcome);
            self.outcomes.len() - 1
        });
        Node::End(index as u16, spot.held.map(|held| held as u8))
    }

    fn choice(&mut self, spot: Spot, seat: usize, topic: Topic, options: &Options) -> Node {
        let first = self.decisions[seat];
        self.decisions[seat] += self.holdings.of(spot.held[seat]).len();
        Node::Choice(Box::new(Choice { seat, topic, first, options: options(self) }))
    }

    fn card(&mut self, spot: Spot, seat: usize) -> Node {
        let may_raise = self.may_raise(&spot);
        let key = (spot.held[seat], spot.ended.is_none().then(|| (spot.board.digest(), may_raise)));
        let options = Arc::clone(self.options.entry(key).or_insert_with(|| {
            let worth = |holding: &Holding| worth_playing(&spot, may_raise, self.vira, holding);
            Arc::new(CardOptions::new(self.holdings, spot.held[seat], worth))
        }));
        let first = self.decisions[seat];
        self.decisions[seat] += options.forks.len();
        let mut after = spot;
        after.held[seat] -= 1;
        let next = match (spot.board.cards_played(), spot.ended) {
            (0, _) | (1, None) => self.batches(after),
            _ => Next::ByCard(Vec::from_iter(self.vira.cards.iter().map(|alike| {
                let mut shown = after;
                shown.board.play(alike[0]);
                self.go_on(shown)
            }))),
        };
        Node::Card(Box::new(CardChoice { seat, held: spot.held, first, options, next }))
    }

    /// Gives each lead a lane, or each first trick. Those with the same result share a tree.
    fn batches(&mut self, spot: Spot) -> Next {
        let cards = &self.vira.cards;
        let is_reply = spot.board.in_trick == 1;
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
        // The largest first, so that threads finish together.
        results.sort_by_key(|(_, sources)| std::cmp::Reverse(sources.len()));
        for (board, sources) in results {
            let tree = Arc::new(self.tree(Spot { board, ..spot }));
            let batch = |lanes: &[[usize; 2]]| Batch { sources: lanes.into(), tree: tree.clone() };
            self.batches.extend(sources.chunks(LANES).map(batch));
        }
        Next::Batches(start..self.batches.len())
    }
}

/// The cards of a holding that are worth playing. Nobody loses the hand with a card if another
/// would not, and of two that win it, either will do.
fn worth_playing(spot: &Spot, may_raise: bool, vira: &Vira, holding: &Holding) -> Holding {
    let only = |index: usize| Holding::from_iter([holding[index]]);
    let board = &spot.board;
    if spot.ended.is_some() {
        return only(0);
    }
    let cards: Vec<Card> = holding.iter().map(|&strength| vira.cards[strength][0]).collect();
    let mut after_lowest = *board;
    after_lowest.play(cards[0]);
    let is_open = after_lowest.decision().is_none_or(|decision| decision.side.is_none());
    let has_choice = board.trick == 0 || (may_raise && is_open && !board.demands_highest());
    if has_choice { holding.clone() } else { only(thrifty(board, &cards)) }
}
