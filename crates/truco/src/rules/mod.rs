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


pub use position::blind_hand;
pub use view::View;
pub use position::Action;
pub use observed::Observed;
pub use options::Rules;
pub use notation::Suits;
pub use options::AfterTie;
pub use options::AllTied;
pub use options::Deck;
pub use options::Iron;
pub use options::Variant;
pub use pieces::Card;
pub use deal::Dealer;
pub use position::HandKind;
pub use position::Phase;
pub use position::Position;
pub use view::Bet;
pub use view::Event;
pub use view::events;
pub use tricks::Board;
pub use tricks::FIRST_SIDE;
pub use pieces::HAND_SIZE;
pub use tricks::State;
pub use tricks::TIED;
pub use position::Betting;
pub use view::Call;
pub use options::House;
pub use pieces::MINEIRO_MANILHAS;
pub use options::TARGET;
pub use pieces::WEAKEST_MANILHA;
pub use pieces::Ranking;
pub use position::Match;
pub use position::PlayError;
pub use deal::Deal;
pub use tricks::Ending;
pub(crate) use tricks::Tricks;
pub use pieces::CARDS;
pub(crate) use tricks::Decision;
pub(crate) use notation::ENGLISH_LETTERS;
pub(crate) use deal::slots;
pub(crate) use tricks::play_blind;
pub use deal::MAX_SLOTS;
pub use pieces::RANKS;
pub(crate) use deal::Slot;
pub use tricks::SECOND_SIDE;
pub(crate) use deal::BEYOND_THE_DECK;
pub use observed::HiddenCards;
pub use pieces::Hand;
pub use deal::Hands;
pub(crate) use view::actions_so_far;
pub use view::Covered;
pub use view::Turn;
pub use tricks::Verdict;
pub use notation::CardReader;
pub use notation::typed_moves;
pub use notation::Step;
pub use notation::TypedMove;
pub use observed::Impossible;
pub use pieces::SUIT_SYMBOLS;



/// The game's name in commands and reports.
pub const NAME: &str = "truco";
