//! The choices between traditions, and their names.

use crate::text::named;

/// The points that win a match, which is also the highest stake.
pub(crate) const TARGET: u32 = 12;

/// Which truco is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// The vira sets the manilhas. Stakes are 1, 3, 6, 9 and 12.
    #[default]
    Paulista,
    /// The manilhas are 7♦, A♠, 7♥ and 4♣. Stakes are 2, 4, 6, 10 and 12.
    Mineiro,
}

impl Variant {
    pub(crate) const fn stakes(self) -> [u32; 5] {
        match self {
            Variant::Paulista => [1, 3, 6, 9, TARGET],
            Variant::Mineiro => [2, 4, 6, 10, TARGET],
        }
    }

    /// The stake after one more raise, if there can be one.
    pub(crate) fn raised(self, stake: u32) -> Option<u32> {
        self.stakes().into_iter().find(|&next| next > stake)
    }

    /// The points that a side can have in a match under way, from 0.
    pub(crate) fn points(self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        (0..TARGET).step_by(self.stakes()[0] as usize)
    }

    /// The score of a *mão de onze* or *mão de dez*.
    pub(crate) const fn brink(self) -> u32 {
        TARGET - self.stakes()[0]
    }
}

/// Which cards are played with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deck {
    /// All 40.
    #[default]
    Full,
    /// *Baralho limpo*: 24, without 4, 5, 6 and 7. After a vira of 3, the queens are the manilhas.
    Clean,
}

/// What may be played in the second trick, after a tied first one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AfterTie {
    /// Any card.
    #[default]
    Free,
    /// Only the player's strongest.
    Highest,
}

/// Who wins a hand of three tied tricks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AllTied {
    /// Nobody.
    #[default]
    Draw,
    /// The side that led the first.
    Leader,
}

/// How the *mão de ferro* is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Iron {
    /// Without looking, in dealt order.
    #[default]
    Blind,
    /// With open eyes.
    Sighted,
}

/// The options on which tables differ within one variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct House {
    pub deck: Deck,
    pub after_tie: AfterTie,
    pub all_tied: AllTied,
    pub iron: Iron,
    /// Whether a card may be played face down.
    pub face_down: bool,
}

named!(Variant, "variant", Paulista = "paulista", Mineiro = "mineiro");
named!(Deck, "deck", Full = "full", Clean = "clean");
named!(AfterTie, "rule after a tie", Free = "free", Highest = "highest");
named!(AllTied, "rule for three ties", Draw = "draw", Leader = "leader");
named!(Iron, "mão de ferro", Blind = "blind", Sighted = "sighted");
