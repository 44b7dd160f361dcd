//! The solver's average strategies, as a policy that plays real cards from what a seat sees.
//!
//! A seat's view is followed down the public tree, to the decisions that were learned for its
//! cards. The betting before the last card is not in the tree, and comes from its closed form.

use arrayvec::ArrayVec;
use simstats_truco::players::{Mix, only};
use simstats_truco::rules::{Action, Call, Card, Event, HAND_SIZE, View, events};

use crate::raises::{Choice, Next, Node, Outcome, RaiseSolver, RegretTable, Topic, Tree};
use crate::{Holding, Vira, index_of, role, thrifty_card, ways, with, without};

/// The number of cards that have been played when only the last is left.
const ALL_BUT_ONE: usize = 2 * HAND_SIZE - 1;

/// A policy that plays the solver's latest solution, mapping its card strengths to the cards held.
pub(crate) struct RaisePolicy<'a> {
    pub solver: &'a RaiseSolver,
    /// The actual turned-up card, whose suit may differ from that of the one that was solved for.
    pub vira: &'a Vira,
}

impl<'a> RaisePolicy<'a> {
    /// The probability of each action of the seat of `view`, which must be the one to act.
    pub fn mix(&self, view: &View) -> Mix {
        let played = view.board.cards_played();
        let last_bet = view.bets().last().filter(|bet| bet.after_cards == played);
        let is_asked = last_bet.is_some_and(|bet| bet.call == Call::Raise);
        let covered = view.covered().filter_map(|covered| covered.card);
        let held = view.hand().iter().copied().chain(covered).map(|card| self.vira.strength(card));
        let Some(cursor) = self.follow(view, held) else {
            // The opponent played face down where that gains nothing, which the tree omits.
            return only(if is_asked { Action::Accept } else { thrifty_card(view) });
        };
        match (played, is_asked) {
            (ALL_BUT_ONE, true) if view.hand().is_empty() => self.answer_to_last_raise(cursor),
            (ALL_BUT_ONE, true) if loses(view, view.hand()[0]) => only(Action::Refuse),
            (ALL_BUT_ONE, true) => only(Action::Accept),
            (ALL_BUT_ONE, false) if last_bet.is_some() => only(thrifty_card(view)),
            (ALL_BUT_ONE, false) => self.last_card(view, &cursor),
            (_, true) => answer(cursor),
            // Whoever has just accepted has also chosen not to raise back.
            (_, false) => self.turn(view, cursor, last_bet.is_none()),
        }
    }

    /// Follows the moves in `view` down the tree as far as the fifth card, for a seat whose unshown
    /// cards have the strengths `held`. Gives `None` after a face-down card that the tree leaves
    /// out. A raise that it leaves out changes nothing, since nobody can gain by another after it.
    fn follow(&self, view: &View, held: impl Iterator<Item = usize>) -> Option<Cursor<'a>> {
        let shown = view.turns().iter().filter(|turn| turn.seat == view.seat());
        let shown = shown.map(|turn| self.vira.strength(turn.card));
        let mut held = Holding::from_iter(held.chain(shown));
        held.sort_unstable();
        let (RaiseSolver { tree, table, .. }, seat) = (self.solver, role(view));
        let mut cursor = Cursor { node: &tree.root, held, reach: 1.0, seat, tree, table, lane: 0 };
        for event in events(view) {
            match event {
                Event::Bet(bet) if bet.call == Call::Raise => cursor.answer(Topic::Raises, true),
                Event::Bet(_) => cursor.answer(Topic::Accepts, true),
                Event::Cover(_) => {
                    cursor.answer(Topic::Raises, false);
                    cursor.choice(Topic::Covers)?;
                    cursor.answer(Topic::Covers, true);
                }
                Event::Card(played, turn) => {
                    cursor.answer(Topic::Raises, false);
                    if played + 1 == ALL_BUT_ONE {
                        break;
                    }
                    cursor.answer(Topic::Covers, false);
                    cursor.show(self.vira.strength(turn.card));
                }
            }
        }
        Some(cursor)
    }

    /// The probability of each action of a seat that is to play one of the hand's first five cards.
    fn turn(&self, view: &View, mut cursor: Cursor, may_raise: bool) -> Mix {
        let held = |strength| self.vira.find(view.hand(), strength);
        let raises = cursor.chance(Topic::Raises).filter(|_| may_raise);
        cursor.answer(Topic::Raises, false);
        let mut mix = Mix::from_iter(raises.map(|raises| (Action::Raise, raises)));
        let mut left = 1.0 - raises.unwrap_or(0.0);
        if let [card] = *view.hand() {
            mix.push((Action::Play(card), left));
            return mix;
        }
        if let Some(covers) = cursor.chance(Topic::Covers) {
            mix.push((Action::Cover(held(cursor.held[0])), left * covers));
            left *= 1.0 - covers;
            cursor.answer(Topic::Covers, false);
        }
        let cards = cursor.cards().into_iter();
        mix.extend(cards.map(|(card, chance)| (Action::Play(held(card)), left * chance)));
        mix
    }

    /// The probabilities that a seat with no cards left accepts and refuses a raise before the last
    /// card.
    fn answer_to_last_raise(&self, mut cursor: Cursor) -> Mix {
        let Some(ever) = cursor.chance(Topic::SeesItThrough) else { return only(Action::Accept) };
        cursor.answer(Topic::SeesItThrough, true);
        let always = cursor.chance(Topic::AlwaysAccepts).unwrap_or(0.0);
        let sometimes = self.showdown(cursor.node).accepts(&self.solver.payoffs);
        let accepts = ever * (always + (1.0 - always) * sometimes);
        Mix::from_iter([(Action::Accept, accepts), (Action::Refuse, 1.0 - accepts)])
    }

    /// The probabilities that the seat with the last card, which knows who wins, raises or just
    /// plays it.
    fn last_card(&self, view: &View, cursor: &Cursor) -> Mix {
        let card = view.hand()[0];
        let play = Action::Play(card);
        let Some(choice) = cursor.choice(Topic::SeesItThrough) else { return only(play) };
        let bluffs = || self.bluffs(view, cursor.held.len(), self.showdown(&choice.options[1]));
        let raises = if loses(view, card) { bluffs() } else { 1.0 };
        Mix::from_iter([(Action::Raise, raises), (play, 1.0 - raises)])
    }

    /// The probability of raising as a bluff with a last card that loses. It makes the other seat
    /// indifferent between accepting and refusing.
    fn bluffs(&self, view: &View, held: usize, showdown: Outcome) -> f64 {
        let Outcome::LastTrick { last, stake, raise: Some(raise), .. } = showdown else {
            unreachable!("the last player may raise")
        };
        let mut counts = self.vira.counts();
        let mut shown = Holding::new();
        for turn in view.turns() {
            match self.vira.strength(turn.card) {
                own if turn.seat == view.seat() => shown = with(&shown, own),
                other => counts[other] -= 1,
            }
        }
        let (mut gain, mut risk, payoffs) = (0.0, 0.0, &self.solver.payoffs);
        for holding in self.solver.holdings.of(held) {
            let dealt = holding.iter().fold(shown.clone(), |hand, &card| with(&hand, card));
            let reach = self.follow(view, holding.iter().copied()).map_or(0.0, |it| it.reach);
            // If two cards are still unshown, the lower one was played face down.
            let winner = winner_with(view, self.vira.cards[holding[held - 1]][0]);
            let swing = payoffs.of(winner, raise.stake) - payoffs.won(last, stake);
            let change = ways(&counts, &dealt) * reach * swing;
            *(if winner == Some(1 - last) { &mut risk } else { &mut gain }) += change;
        }
        if risk == 0.0 { 0.0 } else { (-gain / risk).clamp(0.0, 1.0) }
    }

    /// The outcome below `node` in which the last raise is accepted only sometimes.
    fn showdown(&self, node: &Node) -> Outcome {
        match node {
            Node::Terminal(outcome, _) => self.solver.outcomes[usize::from(*outcome)],
            Node::Choice(choice) => self.showdown(&choice.options[0]),
            Node::Card(uncovered) => match &uncovered.next {
                // The card is shown after the hand has ended, and so changes nothing.
                Next::ByCard(nodes) => self.showdown(&nodes[0]),
                Next::Batches(_) => unreachable!("the first trick is over"),
            },
        }
    }
}

/// The probabilities of accepting, refusing and raising back, for a raise before the fifth card.
fn answer(mut cursor: Cursor) -> Mix {
    let Some(accepts) = cursor.chance(Topic::Accepts) else { return only(Action::Accept) };
    cursor.answer(Topic::Accepts, true);
    let raises = cursor.chance(Topic::Raises);
    let only_accepts = accepts * (1.0 - raises.unwrap_or(0.0));
    let mut mix = Mix::from_iter([(Action::Accept, only_accepts), (Action::Refuse, 1.0 - accepts)]);
    mix.extend(raises.map(|raises| (Action::Raise, accepts * raises)));
    mix
}

/// The winner of the hand if `card` is the last one played: 0 for the seat that played first, 1 for
/// the other, or `None` for a draw.
fn winner_with(view: &View, card: Card) -> Option<usize> {
    let mut board = *view.board;
    board.play(card);
    board.decision()?.side.map(|side| usize::from(side != view.leader().side()))
}

/// Whether the seat of `view` loses the hand if `card` is the last one played.
fn loses(view: &View, card: Card) -> bool {
    winner_with(view, card) == Some(1 - role(view))
}

/// The node of the solver's game tree that the moves so far lead to, with one seat's cards there.
struct Cursor<'a> {
    node: &'a Node,
    /// The cards that the seat has not shown.
    held: Holding,
    /// The seat's reach: the probability that it does all that it did, with these cards.
    reach: f64,
    seat: usize,
    tree: &'a Tree,
    table: &'a RegretTable,
    lane: usize,
}

impl<'a> Cursor<'a> {
    /// The current node, if it is a choice on this `topic`.
    fn choice(&self, topic: Topic) -> Option<&'a Choice> {
        let Node::Choice(choice) = self.node else { return None };
        (choice.topic == topic).then_some(&**choice)
    }

    /// The probability that the seat says yes, if it must decide on `topic` here.
    fn chance(&self, topic: Topic) -> Option<f64> {
        let choice = self.choice(topic).filter(|choice| choice.seat == self.seat)?;
        Some(self.table.seats[self.seat].chance(choice.first + index_of(&self.held), self.lane))
    }

    /// Moves to the node after a yes or a no on `topic`, unless the tree has no such choice here.
    fn answer(&mut self, topic: Topic, is_yes: bool) {
        let Some(choice) = self.choice(topic) else { return };
        if let Some(yes) = self.chance(topic) {
            self.reach *= if is_yes { yes } else { 1.0 - yes };
        }
        self.node = &choice.options[usize::from(is_yes)];
    }

    /// The probability of playing each strength, where the seat is about to play one of the hand's
    /// first four cards.
    fn cards(&self) -> ArrayVec<(usize, f64), HAND_SIZE> {
        let Node::Card(choice) = self.node else { unreachable!("a card comes next") };
        let options = &choice.options;
        let mut cards = ArrayVec::new();
        let mut slot = options.starts[index_of(&self.held)];
        let mut left = 1.0;
        while let Some(fork) = slot.checked_sub(options.plays) {
            let [no, yes] = options.forks[fork];
            let chance = self.table.seats[self.seat].chance(choice.first + fork, self.lane);
            cards.push((no / options.rests, left * (1.0 - chance)));
            left *= chance;
            slot = yes;
        }
        cards.push((slot / options.rests, left));
        cards
    }

    /// Moves to the node after `card`, one of the hand's first four. If this seat plays it, it must
    /// hold it.
    fn show(&mut self, card: usize) {
        let Node::Card(choice) = self.node else { unreachable!("a card comes next") };
        if choice.seat == self.seat {
            let played = self.cards().into_iter().find(|&(strength, _)| strength == card);
            self.reach *= played.map_or(0.0, |(_, chance)| chance);
            self.held = without(&self.held, card).expect("the seat was dealt what it plays");
        }
        match &choice.next {
            Next::ByCard(nodes) => self.node = &nodes[card],
            Next::Batches(batches) => {
                let lane_in = |batch: usize| {
                    let sources = &self.tree.batches[batch].sources;
                    Some((batch, sources.iter().position(|&source| source == [self.lane, card])?))
                };
                let (batch, lane) = batches.clone().find_map(lane_in).expect("a lane has the card");
                self.tree = &self.tree.batches[batch].tree;
                self.table = &self.table.batches[batch];
                self.node = &self.tree.root;
                self.lane = lane;
            }
        }
    }
}
