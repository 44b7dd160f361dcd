//! Proves that an option wins on every possible deal, however all the other seats play.
//!
//! A hidden card is left open until it is played, and may then be any that is still unseen. So the
//! asker never plays on knowledge that it lacks.

use rustc_hash::FxHashMap;

use crate::Seat;
use crate::truco::rules::{Action, Board, Card, Hand, HiddenCards, Observed};

/// The positions that may be visited for each option.
const BUDGET: usize = 300_000;

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    /// The cards that are known to be held. Of a hidden hand, none.
    held: [Hand; 4],
    /// How many unseen cards each strength has.
    unseen: [u8; 16],
    caps: [u8; 4],
}

type Digest = ([u8; 5], [u64; 2], [u8; 16], [u8; 4]);

struct Prover {
    asker: Seat,
    /// A card of each strength.
    cards: [Card; 16],
    /// The strength of the asker's weakest card.
    weakest: u8,
    known: FxHashMap<Digest, bool>,
}

pub(crate) fn is_certain(observed: &Observed, hidden: &HiddenCards, option: Action) -> bool {
    let state = observed.known_position().state();
    let view = observed.view();
    let weakest = view.hand().iter().map(|&card| view.strength(card)).min().unwrap_or(u8::MAX);
    let mut prover =
        Prover { asker: view.seat(), cards: [Card(0); 16], weakest, known: FxHashMap::default() };
    let mut node =
        Node { board: state.board, held: state.hands, unseen: [0; 16], caps: hidden.caps };
    for &card in &hidden.unseen {
        let strength = usize::from(view.strength(card));
        node.unseen[strength] += 1;
        prover.cards[strength] = card;
    }
    match option {
        Action::Play(card) => prover.wins(node.after_held(card)),
        Action::Cover(card) => prover.wins(node.after_covering(card)),
        Action::Refuse | Action::Concede => false,
        _ => prover.wins(node),
    }
}

impl Node {
    fn after_held(mut self, card: Card) -> Node {
        self.take(card);
        self.board.play(card);
        self
    }

    fn after_covering(mut self, card: Card) -> Node {
        self.take(card);
        self.board.cover();
        self
    }

    fn take(&mut self, card: Card) {
        let hand = &mut self.held[self.board.to_play.index()];
        hand.take(hand.iter().position(|&held| held == card).expect("only a held card is tried"));
    }
}

impl Prover {
    fn wins(&mut self, node: Node) -> bool {
        if let Some(decision) = node.board.decision() {
            return decision.side == Some(self.asker.side());
        }
        let cards_held = |seat: Seat| node.held[seat.index()].iter().map(|card| 1 << card.0).sum();
        let held = [self.asker, self.asker.partner()].map(cards_held);
        let digest = (node.board.digest(), held, node.unseen, node.caps);
        if let Some(&is_won) = self.known.get(&digest) {
            return is_won;
        }
        let is_won = self.known.len() < BUDGET && self.search(node);
        self.known.insert(digest, is_won);
        is_won
    }

    fn search(&mut self, node: Node) -> bool {
        let board = &node.board;
        let seat = board.to_play;
        let mut cards = &node.held[seat.index()][..];
        if !cards.is_empty() && board.demands_highest() {
            cards = &cards[board.strongest(cards)..][..1];
        }
        if seat == self.asker {
            return cards.iter().any(|&card| self.wins(node.after_held(card)));
        }
        // To cover helps no opponent, but a partner may throw its card away.
        let may_cover = board.house.face_down && board.trick > 0 && !board.demands_highest();
        if may_cover && seat.side() == self.asker.side() {
            let mut covered = node;
            covered.board.cover();
            if !self.wins(covered) {
                return false;
            }
        }
        if !cards.is_empty() {
            return cards.iter().all(|&card| self.wins(node.after_held(card)));
        }
        let is_possible = |&strength: &u8| {
            node.unseen[usize::from(strength)] > 0 && strength <= node.caps[seat.index()]
        };
        (0..16).rev().filter(is_possible).all(|strength| {
            let mut next = node;
            // Not counting the weak cards only allows more, and makes many positions the same.
            next.unseen[usize::from(strength)] -= u8::from(strength >= self.weakest);
            if board.demands_highest() {
                next.caps[seat.index()] = strength;
            }
            next.board.play(self.cards[usize::from(strength)]);
            self.wins(next)
        })
    }
}
