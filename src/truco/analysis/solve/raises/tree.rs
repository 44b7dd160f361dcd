//! All that both seats can see happen in a hand, as a tree. A node stands for every holding at once,
//! and for sixteen first tricks with the same result, one in each lane of a vector.

use std::sync::Arc;

use super::card_options::CardOptions;

pub(super) const LANES: usize = 16;

/// The part of a hand that is played in the same lanes. It has a `Sheet` of its own in each batch.
pub(super) struct Tree {
    pub root: Node,
    /// How many decisions each seat has here. Every decision is between two options.
    pub decisions: [usize; 2],
    /// What follows in other lanes.
    pub batches: Vec<Batch>,
}

pub(super) enum Node {
    Choice(Box<Choice>),
    Card(Box<CardChoice>),
    /// With the index of its `Outcome`, and how many cards each seat has not shown.
    End {
        outcome: u16,
        held: [u8; 2],
    },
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

impl CardChoice {
    /// For a card that is shown after the hand has ended, and so changes nothing.
    pub fn after_any_card(&self) -> &Node {
        let Next::ByCard(nodes) = &self.next else { unreachable!("the first trick is over") };
        &nodes[0]
    }
}

pub(super) enum Next {
    /// A node for each strength that can be shown.
    ByCard(Vec<Node>),
    /// In the first trick the card goes into the lanes: these are the tree's batches that follow.
    Batches(std::ops::Range<usize>),
}

pub(super) struct Batch {
    /// For each of its lanes: the lane that it comes from, and the card that was shown there.
    pub sources: Vec<[usize; 2]>,
    pub tree: Arc<Tree>,
}
