//! The strategies that were learned, as a way to play the real game from what a seat sees.

use super::holdings::{Holding, ways, with};
use super::outcome::Outcome;
use super::solver::Solver;
use super::trail::Trail;
use super::tree::{Node, Topic};
use crate::truco::analysis::solve::bounds::Prizes;
use crate::truco::analysis::solve::viras::Vira;
use crate::truco::players::mix::{Mix, only};
use crate::truco::players::thrifty;
use crate::truco::rules::{Action, CARDS, Call, Card, Event, HAND_SIZE, View, events};

/// The cards that have been played when only the last is left.
const ALL_BUT_ONE: usize = 2 * HAND_SIZE - 1;

pub(super) struct Policy<'a> {
    solver: &'a Solver,
    vira: &'a Vira,
    prizes: &'a Prizes,
    /// By card.
    strengths: [usize; CARDS as usize],
}

impl<'a> Policy<'a> {
    /// For the hand that `solver` has last solved.
    pub fn new(solver: &'a Solver, vira: &'a Vira, prizes: &'a Prizes) -> Policy<'a> {
        let mut strengths = [0; CARDS as usize];
        for (strength, alike) in vira.cards.iter().enumerate() {
            alike.iter().for_each(|card| strengths[usize::from(card.0)] = strength);
        }
        Policy { solver, vira, prizes, strengths }
    }

    /// What the seat of `view` does, which must act.
    pub fn mix(&self, view: &View) -> Mix {
        let last_bet =
            view.bets().last().filter(|bet| bet.after_cards == view.board.cards_played());
        let is_asked = last_bet.is_some_and(|bet| bet.call == Call::Raise);
        let covered = view.covered().filter_map(|covered| covered.card);
        let held = view.hand().iter().copied().chain(covered).map(|card| self.strength(card));
        let Some(trail) = self.follow(view, held) else {
            // The other has covered where that gains nothing.
            return only(if is_asked { Action::Accept } else { plain_card(view) });
        };
        match (view.board.cards_played(), is_asked) {
            (ALL_BUT_ONE, true) if view.hand().is_empty() => self.answer_to_last_raise(trail),
            (ALL_BUT_ONE, true) if loses(view, view.hand()[0]) => only(Action::Refuse),
            (ALL_BUT_ONE, true) => only(Action::Accept),
            (ALL_BUT_ONE, false) if last_bet.is_some() => only(plain_card(view)),
            (ALL_BUT_ONE, false) => self.last_card(view, &trail),
            (_, true) => answer(trail),
            // Whoever has just accepted has also chosen not to raise back.
            (_, false) => self.turn(view, trail, last_bet.is_none()),
        }
    }

    fn strength(&self, card: Card) -> usize {
        self.strengths[usize::from(card.0)]
    }

    /// As far as the fifth card, for a seat that has not shown the strengths `held`. A raise that the
    /// tree leaves out changes nothing, since nobody can gain by one after it.
    fn follow(&self, view: &View, held: impl Iterator<Item = usize>) -> Option<Trail<'a>> {
        let shown = view.turns().iter().filter(|turn| turn.seat == view.seat());
        let mut dealt = Holding::from_iter(held.chain(shown.map(|turn| self.strength(turn.card))));
        dealt.sort_unstable();
        let mut trail = Trail::new(&self.solver.tree, &self.solver.sheet, place_of(view), dealt);
        for event in events(view) {
            match event {
                Event::Bet(bet) if bet.call == Call::Raise => trail.answer(Topic::Raises, true),
                Event::Bet(_) => trail.answer(Topic::Accepts, true),
                Event::Cover(_) => {
                    trail.answer(Topic::Raises, false);
                    trail.choice(Topic::Covers)?;
                    trail.answer(Topic::Covers, true);
                }
                Event::Card(played, turn) => {
                    trail.answer(Topic::Raises, false);
                    if played + 1 == ALL_BUT_ONE {
                        break;
                    }
                    trail.answer(Topic::Covers, false);
                    trail.show(self.strength(turn.card));
                }
            }
        }
        Some(trail)
    }

    fn turn(&self, view: &View, mut trail: Trail, may_raise: bool) -> Mix {
        let held = |strength: usize| {
            let card = view.hand().iter().find(|&&card| self.strength(card) == strength);
            *card.expect("the tree plays only what is held")
        };
        let raises = trail.chance(Topic::Raises).filter(|_| may_raise);
        trail.answer(Topic::Raises, false);
        let mut mix = Mix::from_iter(raises.map(|raises| (Action::Raise, raises)));
        let mut left = 1.0 - raises.unwrap_or(0.0);
        if let [card] = *view.hand() {
            mix.push((Action::Play(card), left));
            return mix;
        }
        if let Some(covers) = trail.chance(Topic::Covers) {
            mix.push((Action::Cover(held(trail.held[0])), left * covers));
            left *= 1.0 - covers;
            trail.answer(Topic::Covers, false);
        }
        mix.extend(
            trail
                .cards()
                .into_iter()
                .map(|(card, chance)| (Action::Play(held(card)), left * chance)),
        );
        mix
    }

    fn answer_to_last_raise(&self, mut trail: Trail) -> Mix {
        let Some(ever) = trail.chance(Topic::SeesItThrough) else { return only(Action::Accept) };
        trail.answer(Topic::SeesItThrough, true);
        let always = trail.chance(Topic::AlwaysAccepts).unwrap_or(0.0);
        let sometimes = self.showdown(trail.node).accepts(self.prizes);
        let accepts = ever * (always + (1.0 - always) * sometimes);
        Mix::from_iter([(Action::Accept, accepts), (Action::Refuse, 1.0 - accepts)])
    }

    fn last_card(&self, view: &View, trail: &Trail) -> Mix {
        let card = view.hand()[0];
        let Some(choice) = trail.choice(Topic::SeesItThrough) else {
            return only(Action::Play(card));
        };
        let raises = if loses(view, card) {
            self.bluffs(view, trail.held.len(), self.showdown(&choice.options[1]))
        } else {
            1.0
        };
        Mix::from_iter([(Action::Raise, raises), (Action::Play(card), 1.0 - raises)])
    }

    /// How often a losing last card raises: so often that to accept and to refuse are worth the same.
    fn bluffs(&self, view: &View, held: usize, showdown: Outcome) -> f64 {
        let Outcome::LastTrick { last, stake, raise: Some(raise), .. } = showdown else {
            unreachable!("the last player may raise")
        };
        let mut counts = self.solver.counts.clone();
        let mut shown = Holding::new();
        for turn in view.turns() {
            match self.strength(turn.card) {
                own if turn.seat == view.seat() => shown = with(&shown, own),
                other => counts[other] -= 1,
            }
        }
        let mut gain = 0.0;
        let mut risk = 0.0;
        for holding in self.solver.holdings.of(held) {
            let ways =
                ways(&counts, &holding.iter().fold(shown.clone(), |hand, &card| with(&hand, card)));
            let reach = self.follow(view, holding.iter().copied()).map_or(0.0, |trail| trail.reach);
            // Of a pair, the lower card lies face down.
            let winner = winner_with(view, self.vira.cards[holding[held - 1]][0]);
            let accepted =
                winner.map_or(self.prizes.drawn, |winner| self.prizes.won(winner, raise.stake));
            let change = ways * reach * (accepted - self.prizes.won(last, stake));
            *(if winner == Some(1 - last) { &mut risk } else { &mut gain }) += change;
        }
        if risk == 0.0 { 0.0 } else { (-gain / risk).clamp(0.0, 1.0) }
    }

    /// The outcome that `node` comes to, where the last raise is accepted only sometimes.
    fn showdown(&self, node: &Node) -> Outcome {
        match node {
            Node::End { outcome, .. } => self.solver.outcomes[usize::from(*outcome)],
            Node::Choice(choice) => self.showdown(&choice.options[0]),
            Node::Card(uncovered) => self.showdown(uncovered.after_any_card()),
        }
    }
}

fn answer(mut trail: Trail) -> Mix {
    let Some(accepts) = trail.chance(Topic::Accepts) else { return only(Action::Accept) };
    trail.answer(Topic::Accepts, true);
    let raises = trail.chance(Topic::Raises);
    let only_accepts = accepts * (1.0 - raises.unwrap_or(0.0));
    let mut mix = Mix::from_iter([(Action::Accept, only_accepts), (Action::Refuse, 1.0 - accepts)]);
    mix.extend(raises.map(|raises| (Action::Raise, accepts * raises)));
    mix
}

fn plain_card(view: &View) -> Action {
    Action::Play(view.hand()[thrifty(view.board, view.hand())])
}

/// `LEADER` or `FOLLOWER`.
fn place_of(view: &View) -> usize {
    usize::from(view.seat() != view.leader())
}

/// The place of whoever wins if `card` is the sixth.
fn winner_with(view: &View, card: Card) -> Option<usize> {
    let mut board = *view.board;
    board.play(card);
    board.decision()?.side.map(|side| usize::from(side != view.leader().side()))
}

fn loses(view: &View, card: Card) -> bool {
    winner_with(view, card) == Some(1 - place_of(view))
}
