//! The rules: cards, options, the deal, and a hand or a match under way. They are written here, and
//! again only in the kernel.

mod board;
mod deal;
mod ending;
mod events;
mod hidden;
mod history;
mod matches;
mod notation;
mod observed;
mod options;
mod pieces;
mod position;
mod table;
mod typed_moves;
mod view;

pub(crate) use board::Board;
pub(crate) use deal::{BEYOND_THE_DECK, Deal, Dealer, Hands, MAX_SLOTS, Slot, slots};
pub(crate) use ending::{Decision, FIRST_SIDE, SECOND_SIDE, TIED, Tricks};
pub use ending::{Ending, Verdict};
pub(crate) use events::{Event, actions_so_far, events};
pub(crate) use hidden::HiddenCards;
pub use history::{Bet, Call, Covered, Turn};
pub(crate) use matches::Match;
pub(crate) use notation::{CardReader, ENGLISH_LETTERS, Suits};
pub(crate) use observed::{Impossible, Observed};
pub use options::{AfterTie, AllTied, Deck, Iron, Variant};
pub(crate) use options::{House, TARGET};
pub(crate) use pieces::{
    CARDS, HAND_SIZE, MINEIRO_MANILHAS, RANKS, Ranking, SUIT_SYMBOLS, WEAKEST_MANILHA,
};
pub use pieces::{Card, Hand};
pub use position::{Action, PlayError, Position};
pub(crate) use position::{Betting, HandKind, Phase, State, blind_hand, play_blind};
pub(crate) use table::NAME;
pub use table::Rules;
pub(crate) use typed_moves::{Step, TypedMove, typed_moves};
pub use view::View;
