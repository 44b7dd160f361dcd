//! The rules of truco: cards, options, the deal, and a hand or a match under way. Only the kernel
//! implements them a second time.

mod deal;
mod notation;
mod observed;
mod options;
mod pieces;
mod position;
mod tricks;
mod view;

pub(crate) use deal::{BEYOND_THE_DECK, Deal, Dealer, Hands, MAX_SLOTS, Slot, slots};
pub(crate) use notation::{CardReader, ENGLISH_LETTERS, Step, Suits, TypedMove, typed_moves};
pub(crate) use observed::{HiddenCards, Impossible, Observed};
pub use options::{AfterTie, AllTied, Deck, Iron, Rules, Variant};
pub(crate) use options::{House, TARGET};
pub(crate) use pieces::{
    CARDS, HAND_SIZE, MINEIRO_MANILHAS, RANKS, Ranking, SUIT_SYMBOLS, WEAKEST_MANILHA,
};
pub use pieces::{Card, Hand};
pub use position::{Action, PlayError, Position};
pub(crate) use position::{Betting, HandKind, Match, Phase, blind_hand};
pub(crate) use tricks::{
    Board, Decision, FIRST_SIDE, SECOND_SIDE, State, TIED, Tricks, play_blind,
};
pub use tricks::{Ending, Verdict};
pub use view::{Bet, Call, Covered, Turn, View};
pub(crate) use view::{Event, actions_so_far, events};

/// The game's name in commands and reports.
pub(crate) const NAME: &str = "truco";
