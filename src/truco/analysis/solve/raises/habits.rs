//! How perfect play bets, counted over seeded hands that it plays against itself.

use arrayvec::ArrayVec;

use super::policy::Policy;
use crate::game::matches::Score;
use crate::runner::pool::Pool;
use crate::stream::Key;
use crate::truco::players::mix::drawn;
use crate::truco::players::play_out;
use crate::truco::rules::{
    Action, CARDS, Card, Dealer, FIRST_SIDE, HAND_SIZE, Hand, Position, RANKS, Rules, View,
};
use crate::{Dice, Seat};

/// A share of them is then within half a point, 19 times in 20.
const HANDS: f64 = 40_000.0;
const HANDS_OF_A_TASK: u64 = 1_000;
/// How many of the other's possible hands tell whether a call is a bluff.
const GUESSES: usize = 21;
/// A share of fewer answers than this is not worth telling.
const FEWEST_ANSWERS: u64 = 100;

/// The classes of the best card that an answer is given with, the strongest first.
pub(crate) const BEST_CARDS: [&str; 5] = ["manilha", "3", "2", "A", "lower"];

/// When a truco is answered.
#[derive(Clone, Copy)]
pub(crate) enum Moment {
    InFirstTrick,
    AfterWinningIt,
    AfterLosingOrTyingIt,
}

impl Moment {
    pub const ALL: [Moment; 3] =
        [Moment::InFirstTrick, Moment::AfterWinningIt, Moment::AfterLosingOrTyingIt];

    pub fn name(self) -> &'static str {
        ["first_trick", "won_first", "did_not_win_first"][self as usize]
    }
}

/// Those of one seat. Only the first raise of a hand counts, which is the truco.
#[derive(Clone, Default)]
pub(crate) struct Habits {
    hands: u64,
    /// By trick.
    calls: [u64; HAND_SIZE],
    bluffs: [u64; HAND_SIZE],
    /// By moment and best card: how often it refused, and did not.
    answers: [[[u64; 2]; BEST_CARDS.len()]; 3],
}

impl Habits {
    /// The share of hands in which it calls, in one trick or in any.
    pub fn calls(&self, trick: Option<usize>) -> f64 {
        in_trick(self.calls, trick) as f64 / self.hands as f64
    }

    /// The share of those calls that are made with cards that would lose to most hands.
    pub fn bluffs(&self, trick: Option<usize>) -> Option<f64> {
        share(in_trick(self.bluffs, trick), in_trick(self.calls, trick))
    }

    /// How often it accepts or raises back, at a moment and with one of the [`BEST_CARDS`].
    pub fn accepts(&self, moment: Moment, best_card: usize) -> Option<f64> {
        let [refused, accepted] = self.answers[moment as usize][best_card];
        share(accepted, refused + accepted)
    }

    pub fn accepts_in_all(&self) -> Option<f64> {
        let answers = self.answers.as_flattened();
        share(answers.iter().map(|answers| answers[1]).sum(), answers.as_flattened().iter().sum())
    }

    /// Adds the hands under the vira of `rules`, which stands for this `chance` of all.
    pub(super) fn watch(
        &mut self,
        seat: Seat,
        rules: &Rules,
        score: Score,
        chance: f64,
        policy: &Policy,
        pool: &Pool,
    ) {
        let dealer = Dealer::new(rules);
        let tasks = (HANDS * chance / HANDS_OF_A_TASK as f64).round() as u64;
        let mut firsts =
            Vec::from_iter((0..tasks).map(|task| 1 + self.hands + task * HANDS_OF_A_TASK));
        let parts = pool.map(&mut firsts, |&mut first| {
            let mut habits = Habits::default();
            for number in first..first + HANDS_OF_A_TASK {
                let mut dice = Dice::new(Key::of_games(0), number);
                let position =
                    Position::start(rules, &dealer.deal(&mut dice), Seat::FIRST, Some(score));
                habits.watch_hand(seat, position, policy, &mut dice.for_guess());
            }
            habits
        });
        parts.iter().for_each(|part| self.add(part));
    }

    /// Plays on until a truco has been answered, or the hand is over.
    fn watch_hand(&mut self, seat: Seat, mut position: Position, policy: &Policy, dice: &mut Dice) {
        self.hands += 1;
        while let Some(mover) = position.to_play() {
            let view = position.seen_by(mover);
            let action = drawn(&policy.mix(&view), dice.fraction());
            if !view.bets().is_empty() {
                self.answers[moment(&view) as usize][best_card(&view)]
                    [usize::from(action != Action::Refuse)] += u64::from(mover == seat);
                return;
            }
            if action == Action::Raise && mover == seat {
                self.calls[view.board.trick] += 1;
                self.bluffs[view.board.trick] += u64::from(is_bluff(&position, &view, dice));
            }
            position.play(action).expect("perfect play is legal");
        }
    }

    fn add(&mut self, other: &Habits) {
        let add = |own: &mut [u64], other: &[u64]| {
            own.iter_mut().zip(other).for_each(|(own, other)| *own += other)
        };
        self.hands += other.hands;
        add(&mut self.calls, &other.calls);
        add(&mut self.bluffs, &other.bluffs);
        add(
            self.answers.as_flattened_mut().as_flattened_mut(),
            other.answers.as_flattened().as_flattened(),
        );
    }
}

fn in_trick(by_trick: [u64; HAND_SIZE], trick: Option<usize>) -> u64 {
    trick.map_or(by_trick.iter().sum(), |trick| by_trick[trick])
}

fn share(count: u64, of: u64) -> Option<f64> {
    (of >= FEWEST_ANSWERS).then(|| count as f64 / of as f64)
}

fn moment(view: &View) -> Moment {
    match view.board.tricks().result(0) {
        0 => Moment::InFirstTrick,
        won if won == FIRST_SIDE << view.seat().side() => Moment::AfterWinningIt,
        _ => Moment::AfterLosingOrTyingIt,
    }
}

/// Of those in the hand, and the one that it has led to this trick.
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
