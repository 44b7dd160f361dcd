//! Cards, hands and decks, and each card's strength, which depends on the vira (the turned card).

use std::fmt;
use std::ops::Deref;

use simstats_core::join;

use crate::rules::Deck;

pub const CARDS: u8 = 40;
pub const HAND_SIZE: usize = 3;
/// The letter of each rank, weakest first.
pub const RANKS: [u8; 10] = *b"4567QJKA23";
/// The letters of the suits ouros ♦, espadas ♠, copas ♥ and paus ♣. The manilhas (the trumps) rank
/// in this order, weakest first.
pub(crate) const SUIT_LETTERS: [u8; 4] = *b"oecp";
pub const SUIT_SYMBOLS: [char; 4] = ['♦', '♠', '♥', '♣'];

/// The strength of the weakest of the four manilhas (the trumps). Other cards have the strengths 1
/// to 10, so that 0 can stand for no card.
pub const WEAKEST_MANILHA: u8 = 11;
/// The strength of a 2, the weakest card that partners signal.
pub const WEAKEST_SIGNALLED: u8 = 9;
/// The Mineiro variant's fixed manilhas (trumps), weakest first: 7♦, A♠, 7♥ and 4♣.
pub const MINEIRO_MANILHAS: [Card; 4] =
    [Card::of(3, 0), Card::of(7, 1), Card::of(3, 2), Card::of(0, 3)];

/// One of the 40 cards. Its strength depends on the trumps of the deal: see
/// [`View::strength`](super::View::strength).
///
/// ```
/// let card: simstats::truco::Card = "dama de ouros".parse()?;
/// assert_eq!(card, "Qo".parse()?);
/// assert_eq!(card.to_string(), "Q♦");
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Card(#[doc(hidden)] pub u8);

#[doc(hidden)]
impl Card {
    pub const fn of(rank: u8, suit: u8) -> Card {
        Card(4 * rank + suit)
    }

    pub const fn rank(self) -> u8 {
        self.0 / 4
    }

    pub const fn suit(self) -> u8 {
        self.0 % 4
    }

    /// The card's two letters as files write them, such as `4p`.
    pub fn letters(self) -> String {
        let letters = [RANKS[usize::from(self.rank())], SUIT_LETTERS[usize::from(self.suit())]];
        letters.map(char::from).iter().collect()
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rank = char::from(RANKS[usize::from(self.rank())]);
        write!(f, "{rank}{}", SUIT_SYMBOLS[usize::from(self.suit())])
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Up to three cards, in the order in which they were dealt. It dereferences to a slice.
///
/// ```
/// let hand: simstats::truco::Hand = "4 de paus, 7♥ + Ae".parse()?;
/// assert_eq!((hand.len(), hand.to_string().as_str()), (3, "4♣ 7♥ A♠"));
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Hand {
    cards: [Card; HAND_SIZE],
    len: u8,
}

#[doc(hidden)]
impl Hand {
    pub const fn full(cards: [Card; HAND_SIZE]) -> Hand {
        Hand { cards, len: HAND_SIZE as u8 }
    }

    /// The card that was dealt at `index`. No card may have been taken from the hand yet.
    pub(crate) const fn dealt(&self, index: usize) -> Card {
        self.cards[index]
    }

    /// Adds a card at the end. The hand must not be full.
    pub fn push(&mut self, card: Card) {
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
    }

    /// Puts the cards in the order of the deck.
    pub(crate) fn sort(&mut self) {
        self.cards[..usize::from(self.len)].sort_unstable_by_key(|card| card.0);
    }

    /// Moves `card` forward to the index `place`. The other cards keep their order.
    pub(crate) fn bring_forward(&mut self, card: Card, place: usize) {
        let from = self.iter().position(|&held| held == card).unwrap_or(place);
        self.cards[place..=from].rotate_right(1);
    }

    /// Removes the card at `index`, without a branch. The other cards keep their order.
    #[inline]
    pub(crate) fn take(&mut self, index: usize) -> Card {
        let [first, second, third] = self.cards;
        let taken = self.cards[index];
        self.cards[0] = if index == 0 { second } else { first };
        self.cards[1] = if index < 2 { third } else { second };
        self.len -= 1;
        taken
    }
}

impl Default for Hand {
    fn default() -> Hand {
        Hand { cards: [Card(0); HAND_SIZE], len: 0 }
    }
}

impl Deref for Hand {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.cards[..usize::from(self.len)]
    }
}

impl fmt::Display for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&join(self.iter(), " "))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The strength of each of the 40 cards, under the trumps of one deal.
#[derive(Clone, Copy, Debug)]
pub struct Ranking(&'static [u8; CARDS as usize]);

impl Ranking {
    /// The card strengths when `vira` is the turned card. With `None`, the trumps are Mineiro's
    /// fixed ones.
    #[inline]
    pub fn under(vira: Option<Card>, deck: Deck) -> Ranking {
        Ranking(&STRENGTHS[vira.map_or(RANKS.len(), |vira| deck.rank_after(vira.rank()).into())])
    }

    #[inline]
    pub fn strength(self, card: Card) -> u8 {
        self.0[usize::from(card.0)]
    }

    /// The four manilhas (the trumps), weakest first.
    pub fn manilhas(self) -> [Card; 4] {
        let with = |strength| (0..CARDS).map(Card).find(|&card| self.strength(card) == strength);
        [0, 1, 2, 3].map(|suit| with(WEAKEST_MANILHA + suit).expect("each suit has a manilha"))
    }

    pub fn is_manilha(self, card: Card) -> bool {
        self.strength(card) >= WEAKEST_MANILHA
    }
}

#[doc(hidden)]
impl Deck {
    /// The deck's lowest card. The deck has this card and every later one.
    pub const fn first_card(self) -> Card {
        match self {
            Deck::Full => Card::of(0, 0),
            Deck::Clean => Card::of(4, 0),
        }
    }

    pub fn cards(self) -> impl Iterator<Item = Card> + Clone {
        (self.first_card().0..CARDS).map(Card)
    }

    pub fn has(self, card: Card) -> bool {
        card.0 >= self.first_card().0
    }

    /// The rank of the manilhas (the trumps) when the turned card has `rank`: the next one up,
    /// wrapping round to the deck's lowest.
    #[inline]
    pub(crate) const fn rank_after(self, rank: u8) -> u8 {
        if rank as usize + 1 < RANKS.len() { rank + 1 } else { self.first_card().rank() }
    }
}

/// The strength of every card, with a row for each rank that can be trumps and a last row for
/// Mineiro.
static STRENGTHS: [[u8; CARDS as usize]; RANKS.len() + 1] = {
    let mut strengths = [[0; CARDS as usize]; RANKS.len() + 1];
    let mut entry = 0;
    while entry < strengths.len() * CARDS as usize {
        let (row, card) = (entry / CARDS as usize, Card((entry % CARDS as usize) as u8));
        let is_manilha = if row < RANKS.len() {
            card.rank() == row as u8
        } else {
            card.0 == MINEIRO_MANILHAS[card.suit() as usize].0
        };
        strengths[row][card.0 as usize] =
            if is_manilha { WEAKEST_MANILHA + card.suit() } else { 1 + card.rank() };
        entry += 1;
    }
    strengths
};
