//! How perfect play bets, counted over seeded hands that it plays against itself.

use arrayvec::ArrayVec;

use crate::Seat;
use crate::runner::pool::Pool;
use crate::stream::{Dice, Key};
use crate::truco::analysis::solve::raises::RaisePolicy;
use crate::truco::players::{drawn, play_out};
use crate::truco::rules::{
    Action, CARDS, Card, Dealer, FIRST_SIDE, Hand, Position, RANKS, Rules, View,
};

/// A share of so many hands is within half a point, 19 times in 20.
const THOUSANDS_OF_HANDS: f64 = 40.0;
/// How many of the other's possible hands tell whether a call is a bluff.
const GUESSES: usize = 21;
/// A share of fewer answers than this is not worth telling.
const FEWEST_ANSWERS: u32 = 100;

/// The classes of the best card that an answer is given with, the strongest first.
pub(crate) const BEST_CARDS: [&str; 5] = ["manilha", "3", "2", "A", "lower"];

/// The time at which a truco is answered.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Moment {
    FirstTrick,
    WonFirst,
    DidNotWinFirst,
}

/// One seat's part in the first raise of a hand, which is the truco.
#[derive(Clone, Copy)]
enum Truco {
    None,
    Called { trick: usize, is_bluff: bool },
    Answered { moment: Moment, best_card: usize, accepts: bool },
}

/// The betting of one seat, hand by hand.
#[derive(Default)]
pub(crate) struct Habits(Vec<Truco>);

impl Habits {
    /// The share of hands in which it calls, in one trick or in any.
    pub fn calls(&self, trick: Option<usize>) -> f64 {
        self.calls_in(trick).count() as f64 / self.0.len() as f64
    }

    /// The share of those calls that are made with cards that would lose to most hands.
    pub fn bluffs(&self, trick: Option<usize>) -> Option<f64> {
        share(self.calls_in(trick))
    }

    /// How often it accepts or raises back: at a moment and with one of the [`BEST_CARDS`], or in all.
    pub fn accepts(&self, case: Option<(Moment, usize)>) -> Option<f64> {
        share(self.0.iter().filter_map(|truco| {
            let Truco::Answered { moment, best_card, accepts } = *truco else { return None };
            case.is_none_or(|case| case == (moment, best_card)).then_some(accepts)
        }))
    }

    /// Whether each call was a bluff.
    fn calls_in(&self, wanted: Option<usize>) -> impl Iterator<Item = bool> {
        self.0.iter().filter_map(move |truco| {
            let Truco::Called { trick, is_bluff } = *truco else { return None };
            wanted.is_none_or(|wanted| wanted == trick).then_some(is_bluff)
        })
    }

    /// Adds the hands at the score and under the vira of `rules`, which has this `chance`.
    pub fn watch(
        &mut self,
        seat: Seat,
        rules: &Rules,
        chance: f64,
        policy: &RaisePolicy,
        pool: &Pool,
    ) {
        let (dealer, first) = (Dealer::new(rules), 1 + self.0.len() as u64);
        let hands = (THOUSANDS_OF_HANDS * chance).round() as u64 * 1000;
        self.0.extend(pool.map(&mut Vec::from_iter(first..first + hands), |&mut number| {
            let mut dice = Dice::new(Key::of_games(0), number);
            let deal = dealer.deal(&mut dice);
            let position = Position::start(rules, &deal, Seat::FIRST, rules.score);
            watch_hand(seat, position, policy, &mut dice.for_guess())
        }));
    }
}

/// Plays on until `seat` has called a truco or answered one, or the hand is over.
fn watch_hand(seat: Seat, mut position: Position, policy: &RaisePolicy, dice: &mut Dice) -> Truco {
    while let Some(mover) = position.to_play() {
        let view = position.seen_by(mover);
        let action = drawn(&policy.mix(&view), dice.fraction());
        if !view.bets().is_empty() {
            let (moment, best_card) = (moment(&view), best_card(&view));
            return Truco::Answered { moment, best_card, accepts: action != Action::Refuse };
        }
        if action == Action::Raise && mover == seat {
            let is_bluff = is_bluff(&position, &view, dice);
            return Truco::Called { trick: view.board.trick, is_bluff };
        }
        position.play(action).expect("perfect play is legal");
    }
    Truco::None
}

fn share(cases: impl Iterator<Item = bool>) -> Option<f64> {
    let (count, of) = cases.fold((0, 0), |(count, of), is| (count + u32::from(is), of + 1));
    (of >= FEWEST_ANSWERS).then(|| f64::from(count) / f64::from(of))
}

fn moment(view: &View) -> Moment {
    match view.board.tricks().result(0) {
        0 => Moment::FirstTrick,
        won if won == FIRST_SIDE << view.seat().side() => Moment::WonFirst,
        _ => Moment::DidNotWinFirst,
    }
}

/// The place among the [`BEST_CARDS`] of the best in the hand, or of one that it has led to this trick.
fn best_card(view: &View) -> usize {
    let led = view.trick().iter().filter(|turn| turn.seat == view.seat()).map(|turn| turn.card);
    let best = led.chain(view.hand().iter().copied()).map(|card| view.strength(card)).max();
    let below_manilhas = (RANKS.len() + 1).saturating_sub(best.expect("it has a card").into());
    below_manilhas.min(BEST_CARDS.len() - 1)
}

/// Whether the caller's cards, played out, lose to most of the hands that the other could hold.
fn is_bluff(position: &Position, view: &View, dice: &mut Dice) -> bool {
    let other = view.seat().next(2);
    let mut unseen = ArrayVec::<Card, { CARDS as usize }>::from_iter(view.unseen());
    let mut losses = 0;
    for _ in 0..GUESSES {
        let mut state = *position.state();
        let mut hand = Hand::default();
        for index in 0..state.hands[other.index()].len() {
            let drawn = index + dice.below(unseen.len() - index);
            unseen.swap(index, drawn);
            hand.push(unseen[index]);
        }
        state.hands[other.index()] = hand;
        losses += usize::from(play_out(state) == Some(other.side()));
    }
    losses > GUESSES / 2
}
