//! Grows the tree from the rules' own `Board` and `Betting`. A node stands for all that a seat may
//! hold, and each lane for another first trick. The tree leaves out what never gains, so long as more
//! points are better, which is checked:
//!
//! - A seat does not raise once the stake would win it the match.
//! - When no raise can come, the cards after the first trick are `thrifty`'s.
//! - Nobody loses the hand with the fourth card if the other would not.
//! - The betting before the sixth card has a closed form, since its player knows the result.
//! - Only the first trick's winner covers, and only its lower card, to lead the second.

use std::collections::HashMap;
use std::sync::Arc;

use super::card_options::CardOptions;
use super::holdings::{Holding, Holdings};
use super::outcome::{LastRaise, Outcome};
use super::tree::{Batch, CardChoice, Choice, LANES, Next, Node, Topic, Tree};
use crate::Seat;
use crate::game::matches::Score;
use crate::truco::analysis::solve::viras::Vira;
use crate::truco::players::thrifty;
use crate::truco::rules::{
    Betting, Board, Card, HAND_SIZE, HandKind, Rules, TARGET, TIED, Variant,
};

/// For each seat, the lowest stake that would win it the match. From there it gains nothing by a
/// raise. Scores with the same ceilings have the same tree.
pub(super) fn ceilings(variant: Variant, score: Score) -> [u32; 2] {
    score.map(|points| {
        let wins = variant.stakes().into_iter().find(|stake| points + stake >= TARGET);
        wins.expect("the highest stake wins any match")
    })
}

/// The tree of a hand under any vira like this one, and the outcomes that its ends point to.
pub(super) fn grow(
    rules: &Rules,
    ceilings: [u32; 2],
    vira: &Vira,
    holdings: &Holdings,
) -> (Tree, Vec<Outcome>) {
    let board = Board::new(2, rules.house, vira.card, Seat::FIRST);
    let mut builder = Builder {
        variant: rules.variant,
        ceilings,
        vira,
        holdings,
        dealt: board,
        outcomes: Vec::new(),
        options: HashMap::new(),
        decisions: [0; 2],
        batches: Vec::new(),
    };
    let betting = Betting::new(rules.variant, HandKind::Ordinary, Seat::FIRST, 2);
    let tree = builder.tree(Spot { board, betting, held: [HAND_SIZE; 2] }, Sequel::Play);
    (tree, builder.outcomes)
}

/// All that decides which cards are worth playing.
#[derive(PartialEq, Eq, Hash)]
enum OptionsKey {
    InPlay { held: usize, board: [u8; 5], may_raise: bool },
    HandIsOver { held: usize },
}

/// What both seats know.
#[derive(Clone, Copy)]
struct Spot {
    board: Board,
    betting: Betting,
    /// How many cards each has not shown.
    held: [usize; 2],
}

/// What comes after a card.
#[derive(Clone, Copy)]
enum Sequel {
    Play,
    /// The hand has ended. Cards are shown only because short holdings are cheap to count.
    End(Outcome),
}

struct Builder<'a> {
    variant: Variant,
    ceilings: [u32; 2],
    vira: &'a Vira,
    holdings: &'a Holdings,
    /// The board before any card.
    dealt: Board,
    outcomes: Vec<Outcome>,
    options: HashMap<OptionsKey, Arc<CardOptions>>,
    /// Those of the tree that is growing.
    decisions: [usize; 2],
    batches: Vec<Batch>,
}

impl Builder<'_> {
    fn tree(&mut self, spot: Spot, sequel: Sequel) -> Tree {
        let outer_decisions = std::mem::take(&mut self.decisions);
        let outer_batches = std::mem::take(&mut self.batches);
        Tree {
            root: self.go_on(spot, sequel),
            decisions: std::mem::replace(&mut self.decisions, outer_decisions),
            batches: std::mem::replace(&mut self.batches, outer_batches),
        }
    }

    fn go_on(&mut self, spot: Spot, sequel: Sequel) -> Node {
        match (sequel, spot.board.decision()) {
            (Sequel::End(outcome), _) => self.end(spot, outcome),
            (Sequel::Play, None) => self.offer(spot, spot.board.to_play.index()),
            (Sequel::Play, Some(decision)) => {
                self.won(spot, decision.side.expect("a draw takes three tricks"))
            }
        }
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
        self.choice(spot, seat, Topic::Raises, |builder| {
            let card = builder.turn(spot);
            let answer = builder.choice(spot, other, Topic::Accepts, |builder| {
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
        let may_raise = self.gains_by_raising(&spot, 0) || self.gains_by_raising(&spot, 1);
        let key = OptionsKey::InPlay { held: spot.held[seat], board: board.digest(), may_raise };
        let options = Arc::clone(self.options.entry(key).or_insert_with(|| {
            let worth = |holding: &Holding| worth_playing(board, may_raise, self.vira, holding);
            Arc::new(CardOptions::new(self.holdings, spot.held[seat], worth))
        }));
        let leads_after_winning = board.cards_played() == 2 && board.tricks().result(0) != TIED;
        if !(board.house.face_down && leads_after_winning && may_raise) {
            return self.card(spot, seat, options, Sequel::Play);
        }
        let mut covered = spot;
        covered.board.cover();
        self.choice(spot, seat, Topic::Covers, |builder| {
            [builder.card(spot, seat, options, Sequel::Play), builder.go_on(covered, Sequel::Play)]
        })
    }

    fn last_trick(&mut self, spot: Spot) -> Node {
        let seat = spot.board.to_play.index();
        let last = 1 - seat;
        let stake = spot.betting.stake;
        let mut tied = spot.board;
        (0..2).for_each(|_| tied.play(self.vira.cards[0][0]));
        let tie_winner = tied.decision().expect("three tricks decide").side;
        let showdown = |raise| Outcome::LastTrick { last, tie_winner, stake, raise };
        let Some(raised) =
            self.variant.raised(stake).filter(|_| self.gains_by_raising(&spot, last))
        else {
            return self.end(spot, showdown(None));
        };
        let [sometimes, always] = [false, true].map(|is_always_accepted| {
            showdown(Some(LastRaise { stake: raised, is_always_accepted }))
        });
        self.choice(spot, seat, Topic::SeesItThrough, |builder| {
            let given_up = builder.won(spot, last);
            // To accept always gains only where the raise may come from a card that draws.
            let seen = match tie_winner {
                Some(_) => builder.end(spot, sometimes),
                None => builder.choice(spot, seat, Topic::AlwaysAccepts, |builder| {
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
            let key = OptionsKey::HandIsOver { held: spot.held[seat] };
            let options = Arc::clone(self.options.entry(key).or_insert_with(|| {
                let lowest = |holding: &Holding| Holding::from_iter([holding[0]]);
                Arc::new(CardOptions::new(self.holdings, spot.held[seat], lowest))
            }));
            return self.card(spot, seat, options, Sequel::End(outcome));
        }
        let index = self.outcomes.iter().position(|&known| known == outcome).unwrap_or_else(|| {
            self.outcomes.push(outcome);
            self.outcomes.len() - 1
        });
        Node::End { outcome: index as u16, held: spot.held.map(|held| held as u8) }
    }

    fn choice(
        &mut self,
        spot: Spot,
        seat: usize,
        topic: Topic,
        options: impl FnOnce(&mut Self) -> [Node; 2],
    ) -> Node {
        let first = self.decisions[seat];
        self.decisions[seat] += self.holdings.of(spot.held[seat]).len();
        Node::Choice(Box::new(Choice { seat, topic, first, options: options(self) }))
    }

    fn card(&mut self, spot: Spot, seat: usize, options: Arc<CardOptions>, sequel: Sequel) -> Node {
        let first = self.decisions[seat];
        self.decisions[seat] += options.forks.len();
        let mut after = spot;
        after.held[seat] -= 1;
        let next = match (spot.board.cards_played(), sequel) {
            (0, _) | (1, Sequel::Play) => self.batches(after, sequel),
            _ => Next::ByCard(Vec::from_iter(self.vira.cards.iter().map(|alike| {
                let mut shown = after;
                shown.board.play(alike[0]);
                self.go_on(shown, sequel)
            }))),
        };
        Node::Card(Box::new(CardChoice { seat, held: spot.held, first, options, next }))
    }

    /// Gives each lead a lane, or each first trick. Those with the same result share a tree.
    fn batches(&mut self, spot: Spot, sequel: Sequel) -> Next {
        let cards = &self.vira.cards;
        let is_reply = spot.board.in_trick == 1;
        let mut results: Vec<(Board, Vec<[usize; 2]>)> = Vec::new();
        for lane in 0..if is_reply { cards.len() } else { 1 } {
            for card in
                (0..cards.len()).filter(|&card| !is_reply || card != lane || cards[card].len() > 1)
            {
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
            let tree = Arc::new(self.tree(Spot { board, ..spot }, sequel));
            let batch =
                |sources: &[[usize; 2]]| Batch { sources: sources.into(), tree: tree.clone() };
            self.batches.extend(sources.chunks(LANES).map(batch));
        }
        Next::Batches(start..self.batches.len())
    }
}

/// Nobody loses the hand with a card if another would not, and of two that win it, either will do.
fn worth_playing(board: &Board, may_raise: bool, vira: &Vira, holding: &Holding) -> Holding {
    if board.trick == 0 {
        return holding.clone();
    }
    let cards: Vec<Card> = holding.iter().map(|&strength| vira.cards[strength][0]).collect();
    let winner_after = |index: usize| {
        let mut after = *board;
        after.play(cards[index]);
        after.decision().and_then(|decision| decision.side)
    };
    let is_open = winner_after(0).is_none();
    if may_raise && is_open && !board.demands_highest() {
        return holding.clone();
    }
    Holding::from_iter([holding[thrifty(board, &cards)]])
}
