//! Who wins a hand, given who won its tricks.

use crate::game::seat::Seats;

/// A trick's result, as two bits. 0 is a trick not played.
pub(super) const FIRST_SIDE: u8 = 1;
pub(super) const SECOND_SIDE: u8 = 2;
pub(super) const TIED: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    TwoStraight,
    OneEach,
    FirstTied,
    SecondTied,
    ThirdTied,
    FirstTwoTied,
    AllTied,
}

impl Ending {
    pub const NAMES: [&str; 7] = [
        "two_straight",
        "one_each",
        "first_tied",
        "second_tied",
        "third_tied",
        "first_two_tied",
        "all_tied",
    ];

    pub fn name(self) -> &'static str {
        Ending::NAMES[self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub ending: Ending,
    /// The winning side, or `None` for a draw.
    pub side: Option<usize>,
}

impl Verdict {
    pub fn winners(self, players: usize) -> Seats {
        self.side.map_or(Seats::default(), |side| Seats::of_side(side, players))
    }
}

/// The results of the tricks so far, the first in the lowest two bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Tricks(pub u8);

impl Tricks {
    pub const fn result(self, trick: usize) -> u8 {
        self.0 >> (2 * trick) & 3
    }

    /// `None` while the hand is undecided.
    pub const fn verdict(self) -> Option<Verdict> {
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
        Some(Verdict { ending, side })
    }

    /// Whether there is a verdict, without the branches.
    #[inline]
    pub const fn is_decided(self) -> bool {
        const DECIDED: u64 = {
            let (mut decided, mut code) = (0, 0);
            while code < 64 {
                decided |= (Tricks(code).verdict().is_some() as u64) << code;
                code += 1;
            }
            decided
        };
        DECIDED >> (self.0 % 64) & 1 == 1
    }
}
