//! Statistics of how perfect play bets, sampled from seeded hands that it plays against itself.

use arrayvec::ArrayVec;
use simstats_core::{Dice, Key, Pool, Seat};
use simstats_truco::players::{Policy, drawn, play_out};
use simstats_truco::rules::{Action, CARDS, Dealer, FIRST_SIDE, Position, RANKS, Rules, View};

/// The number of hands sampled, in thousands. That gives a 95% margin of half a percentage point.
const THOUSANDS_OF_HANDS: f64 = 40.0;
/// The number of the other seat's possible hands that are played out to tell whether a call is a
/// bluff.
const SAMPLED_HANDS: usize = 21;
/// The fewest cases from which a share is reported.
const MIN_SAMPLE: u32 = 100;

/// The classes of a seat's best card when it answers a truco (the first raise), the strongest
/// first.
pub(crate) const BEST_CARDS: [&str; 5] = ["manilha", "3", "2", "A", "lower"];

/// The point of the hand at which a truco (the first raise) is answered.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Moment {
    FirstTrick,
    WonFirst,
    DidNotWinFirst,
}

/// One seat's part in the first raise of a hand, which is the truco.
#[derive(Clone, Copy)]
enum FirstRaise {
    None,
    Called { trick: usize, is_bluff: bool },
    Answered { moment: Moment, best_card: usize, accepts: bool },
}

/// One seat's betting in each sampled hand.
#[derive(Default)]
pub(crate) struct BettingStats(Vec<FirstRaise>);

impl BettingStats {
    /// The share of hands in which the seat calls truco, in one `trick` or in any.
    pub fn calls(&self, trick: Option<usize>) -> f64 {
        self.calls_in(trick).count() as f64 / self.0.len() as f64
    }

    /// The share of the seat's truco calls, in one `trick` or in any, made with cards that would
    /// lose to most hands.
    pub fn bluffs(&self, trick: Option<usize>) -> Option<f64> {
        share(self.calls_in(trick))
    }

    /// The share of trucos that the seat accepts or raises: at one moment and with one of the
    /// [`BEST_CARDS`], or in all.
    pub fn accepts(&self, case: Option<(Moment, usize)>) -> Option<f64> {
        share(self.0.iter().filter_map(|raise| {
            let FirstRaise::Answered { moment, best_card, accepts } = *raise else { return None };
            case.is_none_or(|case| case == (moment, best_card)).then_some(accepts)
        }))
    }

    /// Whether each of the seat's truco calls, in one trick or in any, was a bluff.
    fn calls_in(&self, wanted: Option<usize>) -> impl Iterator<Item = bool> {
        self.0.iter().filter_map(move |raise| {
            let FirstRaise::Called { trick, is_bluff } = *raise else { return None };
            wanted.is_none_or(|wanted| wanted == trick).then_some(is_bluff)
        })
    }

    /// Plays hands under `rules` and records how `seat` bets. Their number is in proportion to
    /// `chance`, the probability of this class of turned-up card.
    pub fn sample(&mut self, seat: Seat, rules: &Rules, chance: f64, policy: &Policy, pool: &Pool) {
        let (dealer, first) = (Dealer::new(rules), 1 + self.0.len() as u64);
        let hands = (THOUSANDS_OF_HANDS * chance).round() as u64 * 1000;
        self.0.extend(pool.map(&mut Vec::from_iter(first..first + hands), |&mut number| {
            let mut dice = Dice::new(Key::of_games(0), number);
            let deal = dealer.deal(&mut dice);
            let position = Position::start(rules, &deal, Seat::FIRST, rules.score);
            play_hand(seat, position, policy, &mut dice.for_guess())
        }));
    }
}

/// Plays on until `seat` has called a truco or answered one, or the hand is over.
fn play_hand(seat: Seat, mut position: Position, policy: &Policy, dice: &mut Dice) -> FirstRaise {
    while let Some(mover) = position.to_play() {
        let view = position.seen_by(mover);
        let action = drawn(&policy(&view), dice.fraction());
        if !view.bets().is_empty() {
            let moment = match view.board.tricks().result(0) {
                0 => Moment::FirstTrick,
                won if won == FIRST_SIDE << view.seat().side() => Moment::WonFirst,
                _ => Moment::DidNotWinFirst,
            };
            let best_card = best_card(&view);
            return FirstRaise::Answered { moment, best_card, accepts: action != Action::Refuse };
        }
        if action == Action::Raise && mover == seat {
            let is_bluff = is_bluff(&position, &view, dice);
            return FirstRaise::Called { trick: view.board.trick, is_bluff };
        }
        position.play(action).expect("perfect play is legal");
    }
    FirstRaise::None
}

/// The share of `cases` that are true, or `None` if there are fewer than [`MIN_SAMPLE`].
fn share(cases: impl Iterator<Item = bool>) -> Option<f64> {
    let (count, of) = cases.fold((0, 0), |(count, of), is| (count + u32::from(is), of + 1));
    (of >= MIN_SAMPLE).then(|| f64::from(count) / f64::from(of))
}

/// The index in [`BEST_CARDS`] of the seat's best card, counting one already played to this trick.
fn best_card(view: &View) -> usize {
    let led = view.trick().iter().filter(|turn| turn.seat == view.seat()).map(|turn| turn.card);
    let best = led.chain(view.hand().iter().copied()).map(|card| view.strength(card)).max();
    let below_manilhas = (RANKS.len() + 1).saturating_sub(best.expect("it has a card").into());
    below_manilhas.min(BEST_CARDS.len() - 1)
}

/// Whether the raising seat's cards, played out, lose to most of a sample of the hands that the
/// other seat could hold.
fn is_bluff(position: &Position, view: &View, dice: &mut Dice) -> bool {
    let other = view.seat().next(2);
    let mut unseen = ArrayVec::<_, { CARDS as usize }>::from_iter(view.unseen());
    let mut losses = 0;
    for _ in 0..SAMPLED_HANDS {
        let mut state = *position.state();
        let held = std::mem::take(&mut state.hands[other.index()]).len();
        for index in 0..held {
            let drawn = index + dice.below(unseen.len() - index);
            unseen.swap(index, drawn);
            state.hands[other.index()].push(unseen[index]);
        }
        losses += usize::from(play_out(state) == Some(other.side()));
    }
    losses > SAMPLED_HANDS / 2
}
