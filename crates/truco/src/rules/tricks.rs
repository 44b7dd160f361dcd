//! The play of the cards: who takes each trick, and who wins the hand by them.
//!
//! [`Tricks`] has the results, the [`Board`] adds the trick under way, and a [`State`] adds the
//! hands. None of them knows of the betting.

use std::hint::select_unpredictable;

use simstats_core::{Byte, Seat, Seats};
use strum::VariantNames;

use crate::rules::*;

/// The result of a trick that seat 1's side took. A result is two bits, one for each side: a tie
/// sets both, and 0 is a trick not played.
pub const FIRST_SIDE: u8 = 1;
pub const SECOND_SIDE: u8 = 2;
pub const TIED: u8 = 3;

/// The way in which a hand ended.
///
/// ```
/// assert_eq!(simstats::truco::Ending::FirstTied.name(), "first_tied");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantNames)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// One side takes the first two tricks, and wins.
    TwoStraight,
    /// The sides take one trick each, and whoever takes the third wins.
    OneEach,
    /// The first trick is tied, and the side that takes the second wins.
    FirstTied,
    /// The second trick is tied, and the side that took the first wins.
    SecondTied,
    /// The sides take one trick each and tie the third. The side that took the first wins.
    ThirdTied,
    /// The first two tricks are tied, and the side that takes the third wins.
    FirstTwoTied,
    /// All three tricks are tied. Nobody wins or, under [`AllTied::Leader`], the side that played
    /// first does.
    AllTied,
    /// A side refused a raise.
    Refused,
    /// The side that was one win from the match chose not to play the hand.
    Conceded,
}

impl Ending {
    /// The names of the endings that a single hand can have, since it has no betting.
    pub(crate) const NAMES: [&str; 7] = *Ending::ALL_NAMES.first_chunk().unwrap();
    /// The name of every ending, in the order of the variants.
    #[doc(hidden)]
    pub const ALL_NAMES: [&str; 9] = *Ending::VARIANTS.first_chunk().unwrap();

    /// The name in reports and logs.
    pub fn name(self) -> &'static str {
        Ending::ALL_NAMES[self as usize]
    }
}

/// The result of a hand.
///
/// ```
/// use simstats::truco::{Action, Ending, Position, Rules};
///
/// let mut position = Position::deal(&Rules::of_match(4), 42, 1)?;
/// position.play(Action::Raise)?;
/// position.play(Action::Refuse)?;
///
/// let verdict = position.verdict().unwrap();
/// assert_eq!((verdict.ending(), verdict.points()), (Ending::Refused, 1));
/// assert!(verdict.winners().map(|seat| seat.number()).eq([1, 3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    #[doc(hidden)]
    pub decision: Decision,
    #[doc(hidden)]
    pub players: usize,
    pub(crate) stake: u32,
}

impl Verdict {
    /// The way in which the hand ended.
    pub fn ending(self) -> Ending {
        self.decision.ending
    }

    /// The seats that won, partners included, from seat 1. A draw has none.
    pub fn winners(self) -> impl Iterator<Item = Seat> + Clone {
        self.decision.winners(self.players).iter()
    }

    /// The points that the winning side scores in a match, or 0 for a draw.
    pub fn points(self) -> u32 {
        if self.decision.side.is_some() { self.stake } else { 0 }
    }
}

/// The winning side of a hand, and its ending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decision {
    pub ending: Ending,
    /// The winning side, or `None` for a draw.
    pub side: Option<usize>,
}

impl Decision {
    #[inline]
    pub fn winners(self, players: usize) -> Seats {
        self.side.map_or(Seats::default(), |side| Seats::of_side(side, players))
    }
}

/// The results of the tricks so far, two bits each, with the first trick in the lowest bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tricks(pub u8);

impl Tricks {
    pub const fn result(self, trick: usize) -> u8 {
        self.0 >> (2 * trick) & 3
    }

    /// The winner and the ending, or `None` while the hand is undecided. `leader` led the first
    /// trick.
    #[inline]
    pub fn decision(self, all_tied: AllTied, leader: Seat) -> Option<Decision> {
        // Who won is unpredictable, so a lookup table is faster than branches.
        static DECISIONS: [Option<Decision>; 64] = {
            let mut decisions = [None; 64];
            let mut code = 0;
            while code < decisions.len() {
                decisions[code] = Tricks(code as u8).decide();
                code += 1;
            }
            decisions
        };
        let decision = DECISIONS[usize::from(self.0 % 64)]?;
        Some(match all_tied {
            AllTied::Draw => decision,
            AllTied::Leader => Decision { side: decision.side.or(Some(leader.side())), ..decision },
        })
    }

    /// The rule for the winner of a hand, where three ties are a draw.
    const fn decide(self) -> Option<Decision> {
        let (ending, winner) = match (self.result(0), self.result(1), self.result(2)) {
            (0, _, _) | (_, 0, _) | (TIED, TIED, 0) => return None,
            (TIED, TIED, TIED) => (Ending::AllTied, TIED),
            (TIED, TIED, third) => (Ending::FirstTwoTied, third),
            (TIED, second, _) => (Ending::FirstTied, second),
            (first, TIED, _) => (Ending::SecondTied, first),
            (first, second, _) if first == second => (Ending::TwoStraight, first),
            (_, _, 0) => return None,
            (first, _, TIED) => (Ending::ThirdTied, first),
            (_, _, third) => (Ending::OneEach, third),
        };
        let side = if winner == TIED { None } else { Some((winner - FIRST_SIDE) as usize) };
        Some(Decision { ending, side })
    }

    /// Whether the tricks have decided the hand. This tests one bit of a constant, which avoids a
    /// memory load.
    #[inline]
    pub const fn is_decided(self) -> bool {
        const DECIDED: u64 = {
            let mut decided = 0;
            let mut code = 0;
            while code < 64 {
                decided |= (Tricks(code).decide().is_some() as u64) << code;
                code += 1;
            }
            decided
        };
        DECIDED >> (self.0 % 64) & 1 == 1
    }
}

/// The public state of the cards: the vira (the turned card), the tricks so far, and whose turn it
/// is.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub players: usize,
    pub house: House,
    pub vira: Option<Card>,
    pub ranking: Ranking,
    /// The bits of [`Tricks`]. They fill a whole word, because loading a word right after storing
    /// one byte of it stalls the CPU.
    tricks: u32,
    pub to_play: Seat,
    /// The index of the trick under way, from 0.
    pub trick: usize,
    /// The number of cards in the trick under way.
    pub in_trick: usize,
    /// The cards of the trick under way, as a bitmask: bit `4 * strength + seat` is set for each.
    /// The winner is unpredictable, and this layout finds it without a branch.
    strengths: u64,
}

impl Board {
    #[inline]
    pub fn new(players: usize, house: House, vira: Option<Card>, leader: Seat) -> Board {
        let ranking = Ranking::under(vira, house.deck);
        let (tricks, trick, in_trick, strengths) = (0, 0, 0, 0);
        Board { players, house, vira, ranking, tricks, to_play: leader, trick, in_trick, strengths }
    }

    #[inline]
    pub fn cards_played(&self) -> usize {
        self.trick * self.players + self.in_trick
    }

    #[inline]
    pub fn tricks(&self) -> Tricks {
        Tricks(self.tricks as u8)
    }

    /// The winner and the ending, or `None` while the tricks have not decided the hand.
    #[inline]
    pub fn decision(&self) -> Option<Decision> {
        // Who played first matters only after three ties. The same seat leads again after a tie, so
        // `to_play` is then that seat.
        self.tricks().decision(self.house.all_tied, self.to_play)
    }

    /// Whether the next card must be its player's strongest, if they can see their cards.
    #[inline(always)]
    pub fn demands_highest(&self) -> bool {
        self.house.after_tie == AfterTie::Highest && self.tricks == u32::from(TIED)
    }

    /// The index of the strongest of `cards`. Ties go to the first.
    #[inline(always)]
    pub fn strongest(&self, cards: &[Card]) -> usize {
        self.cheapest(cards, |strength| u8::MAX - strength)
    }

    /// The index of the card with the lowest `cost`, which is a function of its strength. Ties go
    /// to the first.
    #[inline(always)]
    pub fn cheapest(&self, cards: &[Card], cost: impl Fn(u8) -> u8) -> usize {
        let costs = cards.iter().map(|&card| usize::from(cost(self.ranking.strength(card))));
        let least = costs.enumerate().map(|(index, cost)| 4 * cost + index).min();
        least.expect("a seat to play has a card") % 4
    }

    /// Plays `card` for the seat whose turn it is.
    #[inline(always)]
    pub fn play(&mut self, card: Card) {
        self.lay(self.ranking.strength(card));
    }

    /// Plays a card face down for the seat whose turn it is. It is weaker than any face-up card.
    pub fn cover(&mut self) {
        self.lay(0);
    }

    #[inline(always)]
    fn lay(&mut self, strength: u8) {
        let seat = self.to_play;
        self.strengths |= 1 << (4 * u32::from(strength) + seat.index() as u32);
        self.to_play = seat.next(self.players);
        self.in_trick += 1;
        if self.in_trick == self.players {
            self.close_trick();
        }
    }

    /// A key for transposition tables. Under one vira and one set of rules, boards with the same
    /// key play on alike.
    pub fn digest(&self) -> [u8; 5] {
        let top_seats = self.top_seats().0 % 16;
        [self.tricks().0, self.to_play.index() as u8, self.in_trick as u8, self.top(), top_seats]
    }

    /// The strength of the strongest card in the trick under way, or 0 if it has none.
    #[inline(always)]
    pub fn top(&self) -> u8 {
        ((self.strengths | 1).ilog2() / 4) as u8
    }

    /// The result of the trick under way, as it stands: `FIRST_SIDE`, `SECOND_SIDE` or `TIED`.
    #[inline(always)]
    pub fn result(&self) -> u8 {
        self.top_seats().with_partners().0 & TIED
    }

    /// The seats that played the trick's strongest card so far. Only the lowest four bits are
    /// meaningful.
    #[inline(always)]
    fn top_seats(&self) -> Seats {
        Seats((self.strengths >> (4 * self.top())) as u8)
    }

    #[inline(always)]
    fn close_trick(&mut self) {
        // `to_play` is back at the seat that started the trick, which also starts the next after a
        // tie.
        let winner = self.top_seats().first_from(self.to_play);
        self.to_play = select_unpredictable(self.result() == TIED, self.to_play, winner);
        self.tricks |= u32::from(self.result()) << (2 * self.trick);
        (self.trick, self.in_trick, self.strengths) = (self.trick + 1, 0, 0);
    }
}

/// Three strengths, strongest first.
#[inline(always)]
pub fn sorted<B: Byte>([a, b, c]: [B; HAND_SIZE]) -> [B; HAND_SIZE] {
    [a.most(b).most(c), a.least(b).most(a.most(b).least(c)), a.least(b).least(c)]
}

/// The signal of a seat whose cards have these `strengths`: those of its manilhas, 3s and 2s,
/// strongest first, and then zeros.
#[inline(always)]
pub fn signal(mut strengths: impl Iterator<Item = u8>) -> [u8; HAND_SIZE] {
    let mut next = || strengths.next().map_or(0, |it| it.kept(it >= WEAKEST_SIGNALLED));
    sorted([next(), next(), next()])
}

/// The board and every hand. A state keeps no history and checks no step, so a search can copy it
/// and play it out cheaply.
#[derive(Clone, Copy, Debug)]
pub struct State {
    pub board: Board,
    pub hands: Hands,
}

impl State {
    /// The cards of the seat that plays the next one.
    #[inline(always)]
    pub fn hand(&self) -> &Hand {
        &self.hands[self.board.to_play.index()]
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.board.tricks().is_decided()
    }

    /// Plays the card at `index` of the hand whose turn it is.
    #[inline(always)]
    pub fn play(&mut self, index: usize) -> Card {
        let card = self.hands[self.board.to_play.index()].take(index);
        self.board.play(card);
        card
    }
}

/// Plays a whole hand in dealt order, without asking any strategy.
#[inline(always)]
pub(crate) fn play_blind(players: usize, house: House, deal: &Deal, leader: Seat) -> Board {
    // With a known number of players, the loops unroll and the board stays in registers.
    match players {
        2 => play_all_cards(Board::new(2, house, deal.vira, leader), &deal.hands),
        _ => play_all_cards(Board::new(4, house, deal.vira, leader), &deal.hands),
    }
}

/// Plays all three tricks, since a needless one costs less than a mispredicted branch.
#[inline(always)]
fn play_all_cards(mut board: Board, hands: &Hands) -> Board {
    for trick in 0..HAND_SIZE {
        for _ in 0..board.players {
            board.play(hands[board.to_play.index()].dealt(trick));
        }
    }
    // Forget the third trick if the first two had decided the hand.
    let first_two = board.tricks % 16;
    let is_needless = Tricks(first_two as u8).is_decided();
    board.tricks = select_unpredictable(is_needless, first_two, board.tricks);
    board.trick -= usize::from(is_needless);
    board
}
