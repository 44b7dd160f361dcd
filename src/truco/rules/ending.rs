//! Who wins a hand, given who won its tricks.

use super::options::AllTied;
use crate::Seat;
use crate::game::seat::Seats;

/// A trick's result, as two bits. 0 is a trick not played.
pub(crate) const FIRST_SIDE: u8 = 1;
pub(crate) const SECOND_SIDE: u8 = 2;
pub(crate) const TIED: u8 = 3;

/// How a hand ended. Below, A and B are the sides that take the tricks.
///
/// ```
/// assert_eq!(simstats::truco::Ending::FirstTied.name(), "first_tied");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// A, A.
    TwoStraight,
    /// A, B, and whoever takes the third trick wins.
    OneEach,
    /// A tie, then A, who wins.
    FirstTied,
    /// A, who wins, then a tie.
    SecondTied,
    /// A, who wins, then B, then a tie.
    ThirdTied,
    /// Two ties, then A, who wins.
    FirstTwoTied,
    /// Three ties. Nobody wins, or under [`AllTied::Leader`] the side that led.
    AllTied,
    /// A side refused a raise.
    Refused,
    /// The side at the brink gave the hand up.
    Conceded,
}

impl Ending {
    /// The endings of a single hand, which has no betting.
    pub(crate) const NAMES: [&str; 7] = *Ending::ALL_NAMES.first_chunk().unwrap();
    pub(crate) const ALL_NAMES: [&str; 9] = [
        "two_straight",
        "one_each",
        "first_tied",
        "second_tied",
        "third_tied",
        "first_two_tied",
        "all_tied",
        "refused",
        "conceded",
    ];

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
    pub(crate) decision: Decision,
    pub(crate) players: usize,
    pub(crate) stake: u32,
}

impl Verdict {
    /// How the hand ended.
    pub fn ending(self) -> Ending {
        self.decision.ending
    }

    /// The seats that won, partners included, from seat 1. A draw has none.
    pub fn winners(self) -> impl Iterator<Item = Seat> + Clone {
        self.decision.winners(self.players).iter()
    }

    /// What the hand pays the winning side in a match. A draw pays nothing.
    pub fn points(self) -> u32 {
        if self.decision.side.is_some() { self.stake } else { 0 }
    }
}

/// Which side won, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decision {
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

/// The results of the tricks so far, the first in the lowest two bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tricks(pub u8);

impl Tricks {
    pub const fn result(self, trick: usize) -> u8 {
        self.0 >> (2 * trick) & 3
    }

    /// `None` while the hand is undecided. `leader` led the first trick.
    #[inline]
    pub fn decision(self, all_tied: AllTied, leader: Seat) -> Option<Decision> {
        // Who won is a coin toss, so a table beats the branches.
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

    /// Whether there is a decision, without a load from memory.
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
