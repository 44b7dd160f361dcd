//! Proves that an action wins on every possible deal, however all the other seats play.
//!
//! This is an AND-OR search with a transposition table. A hidden card stays undetermined until it
//! is played, and may then be any that is still unseen. So the proof never relies on the *asker*,
//! the seat that takes the action, knowing a hidden card.

use rustc_hash::FxHashMap;
use simstats_core::Seat;

use crate::rules::{Action, Card, HAND_SIZE, HiddenCards, Observed, State};

/// The most positions that one proof may visit.
const BUDGET: usize = 300_000;

#[derive(Clone, Copy)]
struct Node {
    /// The board, and the cards that are known to be held. Hidden cards are left out.
    state: State,
    /// The number of unseen cards of each strength.
    unseen: [u8; 16],
    /// The number of hidden cards that each seat may still play.
    hidden: [u8; 4],
    /// The greatest strength that each seat's hidden cards can have.
    caps: [u8; 4],
}

/// The key of a [`Node`] in the transposition table: the board, the cards of the asking side, the
/// unseen cards, and how many hidden cards each seat has and how strong they can be.
type Digest = ([u8; 5], [u64; 2], [u8; 16], [[u8; 4]; 2]);

struct Prover {
    asker: Seat,
    /// An unseen card of each strength, to stand for all of them.
    cards: [Card; 16],
    /// The strength of the asking seat's weakest card.
    weakest: u8,
    transpositions: FxHashMap<Digest, bool>,
}

/// Whether the action `option` is proven to win the hand on every possible deal. A proof that would
/// visit too many positions gives false.
pub fn is_certain(observed: &Observed, hidden: &HiddenCards, option: Action) -> bool {
    if matches!(option, Action::Refuse | Action::Concede) {
        return false;
    }
    let mut position = observed.known_position().clone();
    position.play(option).expect("only a legal option is tried");
    let view = observed.view();
    let weakest = view.hand().iter().map(|&card| view.strength(card)).min().unwrap_or(u8::MAX);
    let (asker, transpositions) = (view.seat(), FxHashMap::default());
    let mut prover = Prover { asker, cards: [Card(0); 16], weakest, transpositions };
    let rooms = hidden.known.map(|known| (HAND_SIZE - known.len()) as u8);
    let mut node =
        Node { state: *position.state(), unseen: [0; 16], hidden: rooms, caps: hidden.caps };
    let (partner, named) = (asker.partner().index(), observed.known(asker.partner()).len());
    hidden.known[partner][named..].iter().for_each(|&card| node.state.hands[partner].push(card));
    for &card in &hidden.unseen {
        let strength = usize::from(view.strength(card));
        node.unseen[strength] += 1;
        prover.cards[strength] = card;
    }
    prover.wins(node)
}

impl Prover {
    /// Whether the asking seat can force a win from `node`, by the transposition table or by a
    /// search.
    fn wins(&mut self, node: Node) -> bool {
        let State { board, hands } = &node.state;
        if let Some(decision) = board.decision() {
            return decision.side == Some(self.asker.side());
        }
        let cards_held = |seat: Seat| hands[seat.index()].iter().map(|card| 1 << card.0).sum();
        let held = [self.asker, self.asker.partner()].map(cards_held);
        let digest = (board.digest(), held, node.unseen, [node.hidden, node.caps]);
        if let Some(&is_won) = self.transpositions.get(&digest) {
            return is_won;
        }
        let is_won = self.transpositions.len() < BUDGET && self.search(node);
        self.transpositions.insert(digest, is_won);
        is_won
    }

    /// Whether the asking seat can force a win after the seat on turn plays its known card at
    /// `index`.
    fn wins_after(&mut self, mut node: Node, index: usize) -> bool {
        node.state.play(index);
        self.wins(node)
    }

    /// Whether the asking seat can force a win from `node`. On its own turn, one winning card is
    /// enough. On another seat's turn, it must win after every card that could be played.
    fn search(&mut self, node: Node) -> bool {
        let (board, cards) = (&node.state.board, node.state.hand());
        let seat = board.to_play;
        let is_forced = !cards.is_empty() && board.demands_highest();
        let forced = is_forced.then(|| board.strongest(cards));
        let mut playable = forced.map_or(0..cards.len(), |index| index..index + 1);
        if seat == self.asker {
            return playable.any(|index| self.wins_after(node, index));
        }
        // Playing face down never helps an opponent, but a partner may waste a good card that way.
        let may_cover = board.house.face_down && board.trick > 0 && !board.demands_highest();
        if may_cover && seat.side() == self.asker.side() {
            let mut covered = node;
            covered.state.board.cover();
            if !self.wins(covered) {
                return false;
            }
        }
        if !playable.all(|index| self.wins_after(node, index)) {
            return false;
        }
        let is_possible = |&strength: &u8| {
            node.unseen[usize::from(strength)].min(node.hidden[seat.index()]) > 0
                && strength <= node.caps[seat.index()]
        };
        (0..16).rev().filter(is_possible).all(|strength| {
            let mut next = node;
            // Unseen cards weaker than all the asking seat's are not removed when played. That only
            // gives the others more choices, so the proof holds, and it makes many positions equal.
            next.unseen[usize::from(strength)] -= u8::from(strength >= self.weakest);
            if board.demands_highest() {
                next.caps[seat.index()] = strength;
            }
            next.hidden[seat.index()] -= 1;
            next.state.board.play(self.cards[usize::from(strength)]);
            self.wins(next)
        })
    }
}
