//! Follows a real hand down the tree, to the decisions that were learned for it.

use arrayvec::ArrayVec;

use super::holdings::{Holding, place, without};
use super::memory::Sheet;
use super::tree::{Choice, Next, Node, Topic, Tree};
use crate::truco::rules::HAND_SIZE;

/// How far one seat's hand has come.
#[derive(Clone)]
pub(super) struct Trail<'a> {
    pub node: &'a Node,
    /// The cards that the seat has not shown.
    pub held: Holding,
    /// The chance that the seat does all that it did, with these cards.
    pub reach: f64,
    seat: usize,
    tree: &'a Tree,
    sheet: &'a Sheet,
    lane: usize,
}

impl<'a> Trail<'a> {
    pub fn new(tree: &'a Tree, sheet: &'a Sheet, seat: usize, dealt: Holding) -> Trail<'a> {
        Trail { node: &tree.root, held: dealt, reach: 1.0, seat, tree, sheet, lane: 0 }
    }

    pub fn choice(&self, topic: Topic) -> Option<&'a Choice> {
        match self.node {
            Node::Choice(choice) if choice.topic == topic => Some(choice),
            _ => None,
        }
    }

    /// How often the seat says yes, if `topic` is its to decide here.
    pub fn chance(&self, topic: Topic) -> Option<f64> {
        let choice = self.choice(topic).filter(|choice| choice.seat == self.seat)?;
        Some(self.sheet.seats[self.seat].chance(choice.first + place(&self.held), self.lane))
    }

    /// Goes on after the answer to `topic`, unless the tree has no such choice here.
    pub fn answer(&mut self, topic: Topic, is_yes: bool) {
        if let Some(yes) = self.chance(topic) {
            self.reach *= if is_yes { yes } else { 1.0 - yes };
        }
        if let Some(choice) = self.choice(topic) {
            self.node = &choice.options[usize::from(is_yes)];
        }
    }

    /// How often the seat plays each strength, where it is about to play one of the first four cards.
    pub fn cards(&self) -> ArrayVec<(usize, f64), HAND_SIZE> {
        let Node::Card(choice) = self.node else { unreachable!("a card comes next") };
        let options = &choice.options;
        let mut cards = ArrayVec::new();
        let mut slot = options.starts[place(&self.held)];
        let mut left = 1.0;
        while let Some(fork) = slot.checked_sub(options.plays) {
            let [no, yes] = options.forks[fork];
            let chance = self.sheet.seats[self.seat].chance(choice.first + fork, self.lane);
            cards.push((no / options.rests, left * (1.0 - chance)));
            left *= chance;
            slot = yes;
        }
        cards.push((slot / options.rests, left));
        cards
    }

    /// Goes on after one of the first four cards. The seat must hold it, if it is its own.
    pub fn show(&mut self, card: usize) {
        let Node::Card(choice) = self.node else { unreachable!("a card comes next") };
        if choice.seat == self.seat {
            self.reach *=
                self.cards().iter().find(|played| played.0 == card).map_or(0.0, |played| played.1);
            self.held = without(&self.held, card).expect("the seat was dealt what it plays");
        }
        match &choice.next {
            Next::ByCard(nodes) => self.node = &nodes[card],
            Next::Batches(batches) => {
                let lane_in = |batch: usize| {
                    let sources = &self.tree.batches[batch].sources;
                    Some((batch, sources.iter().position(|&source| source == [self.lane, card])?))
                };
                let (batch, lane) =
                    batches.clone().find_map(lane_in).expect("each first trick has a lane");
                self.tree = &self.tree.batches[batch].tree;
                self.sheet = &self.sheet.batches[batch];
                self.node = &self.tree.root;
                self.lane = lane;
            }
        }
    }
}
