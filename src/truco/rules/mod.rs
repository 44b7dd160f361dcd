//! The rules: cards, options, the deal, and a hand or a match under way. They are written here, and
//! again only in the kernel.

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

use crate::error::{Error, check_range, require};
use crate::game::{Score, check_score};
use crate::options::Options;
use crate::text::join;
use crate::{Setup, tr};

pub(crate) const NAME: &str = "truco";

impl Rules {
    /// The reader of this table's cards.
    pub(crate) fn card_reader(&self) -> CardReader {
        CardReader::new(self.suits, self.variant, self.house.deck, self.vira)
    }

    /// The score that a match starts from.
    #[inline]
    pub(crate) fn first_score(&self) -> Score {
        self.score.unwrap_or([0, 0])
    }

    /// The kind of hand at its score, if it has one.
    pub(crate) fn hand_kind(&self) -> Option<HandKind> {
        self.score.map(|score| HandKind::at(score, self.variant))
    }

    /// Whether that hand is played blind.
    pub(crate) fn is_blind(&self) -> bool {
        self.hand_kind() == Some(HandKind::Iron) && self.house.iron == Iron::Blind
    }

    /// Checks the table, and then its vira and `hands` as the cards of one deal. Unlike
    /// [`Rules::check`], it lets a match have them.
    pub(crate) fn check_with(&self, hands: Vec<Hand>) -> Result<(), Error> {
        Rules { vira: None, ..self.clone() }.check()?;
        let table = Rules::new(2).variant(self.variant).deck(self.house.deck);
        Rules { vira: self.vira, hands, ..table }.check()
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let allowed = if self.players < 3 { 2..=2 } else { 4..=4 };
        check_range("players", self.players, allowed, || tr!("truco takes 2 or 4 players"))?;
        if self.variant == Variant::Mineiro {
            require!(
                self.vira.is_none(),
                "{--vira} cannot be used with {--variant mineiro}, whose manilhas are fixed"
            );
            require!(
                self.house.deck == Deck::Full,
                "{--deck clean} is for {--variant paulista}, since Mineiro's manilhas include a 4 and two 7s"
            );
        }
        if self.is_match { self.check_match() } else { self.check_hands() }
    }

    fn check_match(&self) -> Result<(), Error> {
        require!(
            self.hands.is_empty(),
            "{--hand} cannot be used with {--match}, which deals many hands"
        );
        require!(
            self.vira.is_none(),
            "{--vira} cannot be used with {--match}, which deals many hands"
        );
        let score @ [first, second] = self.first_score();
        require!(
            self.variant == Variant::Paulista || score.map(|points| points % 2) == [0, 0],
            "{--score} {first}x{second} cannot happen in {--variant mineiro}, where scores are even"
        );
        check_score(score, TARGET)
    }

    fn check_hands(&self) -> Result<(), Error> {
        require!(self.score.is_none(), "{--score} needs {--match}");
        require!(self.house.iron == Iron::Blind, "{--iron sighted} needs {--match}");
        let (given, players) = (self.hands.len(), self.players);
        require!(
            given <= players,
            "{--hand} is given {given} times, but there are {players} players"
        );
        let cards: Vec<Card> = self.hands.iter().flat_map(|hand| hand.iter().copied()).collect();
        for &card in cards.iter().chain(&self.vira) {
            require!(
                self.house.deck.has(card),
                "{--deck clean} has no 4, 5, 6 or 7, and so no {card}; give a Q, J, K, A, 2 or 3, or use {--deck full}"
            );
        }
        for (index, &card) in cards.iter().enumerate() {
            let is_vira = self.vira == Some(card);
            require!(!is_vira, "{--vira} {card} is also in a {--hand}; change one of them");
            let (pieces, is_new) = (card, !cards[..index].contains(&card));
            require!(is_new, "{--hand} gives {pieces} to two seats; take it from one");
        }
        Ok(())
    }

    pub(crate) fn setup(&self) -> Setup {
        let cards = |hand: &Hand| join(hand.iter().map(|card| card.letters()), "+");
        let table = Setup::new(NAME, self.players).hand_size(HAND_SIZE);
        self.named_in(table, self.first_score(), self.hands.iter().map(cards))
    }
}
