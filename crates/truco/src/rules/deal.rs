//! The deal. There is no shuffle: the vira (the card turned face up) and each card of each hand is
//! a *slot*, and each slot in turn draws one of the cards that are left.

use simstats_core::{Dice, MAX_PLAYERS, Result, Seat, require};

use crate::rules::{Card, Deck, HAND_SIZE, Hand, Ranking, Rules, Variant};

/// The number of cards in a deal, called *slots*: the vira (the turned card), then the cards of
/// seat 1, of seat 2, and so on. Each takes one word of the random stream, even if the rules fix
/// it.
pub(crate) const fn slots(players: usize) -> usize {
    1 + HAND_SIZE * players
}
pub const MAX_SLOTS: usize = slots(MAX_PLAYERS);

/// The placeholder index for a card of the deal that is not drawn at random. It is above every real
/// index in the deck, so it shifts no other draw.
pub(crate) const BEYOND_THE_DECK: u8 = 100;

pub type Hands = [Hand; MAX_PLAYERS];

/// The hands of one deal, and its vira: the turned card that sets the manilhas (the trumps).
/// Mineiro has no vira.
#[derive(Clone, Copy, Debug)]
pub struct Deal {
    pub vira: Option<Card>,
    pub hands: Hands,
}

/// The source of one card of the deal: a random draw, or the rules, which may fix it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Drawn,
    Given(Card),
    /// The vira's slot in Mineiro, which turns no card.
    Unused,
}

/// Deals hands under one set of rules. Cards that the rules fix stay in place, and the rest are
/// drawn at random.
#[derive(Clone, Debug)]
pub struct Dealer {
    pub slots: Vec<Slot>,
    /// The cards that the rules fix in every deal, in ascending order.
    pub given: Vec<Card>,
    /// The cards that can be drawn, in ascending order.
    pub deck: Vec<Card>,
    /// For each card of the deal, the number of cards that it is drawn from, or 0 if it is not
    /// drawn.
    pub cards_left: [u8; MAX_SLOTS],
    /// The fixed cards, each at its position in the deal. The other entries are placeholders.
    pub given_in_slots: [Card; MAX_SLOTS],
}

impl Dealer {
    pub fn new(rules: &Rules) -> Dealer {
        let slot = |card: Option<&Card>| card.map_or(Slot::Drawn, |&card| Slot::Given(card));
        let has_vira = rules.variant == Variant::Paulista;
        let mut slots = vec![if has_vira { slot(rules.vira.as_ref()) } else { Slot::Unused }];
        for seat in 0..rules.players {
            let hand = rules.hands.get(seat).copied().unwrap_or_default();
            slots.extend((0..HAND_SIZE).map(|index| slot(hand.get(index))));
        }
        let (given, deck): (_, Vec<_>) =
            rules.house.deck.cards().partition(|&card| slots.contains(&Slot::Given(card)));
        let (mut cards_left, mut given_in_slots) = ([0; MAX_SLOTS], [Card(0); MAX_SLOTS]);
        let mut left = deck.len() as u8;
        for (index, slot) in slots.iter().enumerate() {
            match *slot {
                Slot::Drawn => (cards_left[index], left) = (left, left - 1),
                Slot::Given(card) => given_in_slots[index] = card,
                Slot::Unused => {}
            }
        }
        Dealer { slots, given, deck, cards_left, given_in_slots }
    }

    /// How many words of the random stream a deal takes.
    pub fn words(&self) -> u32 {
        self.slots.len() as u32
    }

    #[inline(always)]
    pub fn deal(&self, dice: &mut Dice) -> Deal {
        // With a known number of slots, the loops unroll and the cards stay in registers.
        match self.slots.len() {
            MAX_SLOTS => self.fill::<MAX_SLOTS>(dice),
            _ => self.fill::<{ slots(2) }>(dice),
        }
    }

    #[inline(always)]
    fn fill<const SLOTS: usize>(&self, dice: &mut Dice) -> Deal {
        let mut places: [u32; SLOTS] = dice.first_draws(&self.cards_left);
        for (place, &left) in places.iter_mut().zip(&self.cards_left) {
            *place = if left == 0 { BEYOND_THE_DECK.into() } else { *place };
        }
        // Each random number is an index among the cards that were left. To make it an index in the
        // whole deck, add one for each earlier card at or below it.
        for earlier in (0..SLOTS).rev() {
            for later in 0..SLOTS {
                places[later] += u32::from(later > earlier && places[later] >= places[earlier]);
            }
        }
        let mut cards = self.given_in_slots;
        for (card, place) in cards.iter_mut().zip(places) {
            *card = *self.deck.get(place as usize).unwrap_or(card);
        }
        self.arrange(&cards)
    }

    /// Builds a deal from a flat list of cards: the vira, then seat 1's three, then seat 2's, and
    /// so on.
    #[inline(always)]
    pub fn arrange(&self, cards: &[Card; MAX_SLOTS]) -> Deal {
        let hand =
            |seat| Hand::full(std::array::from_fn(|index| cards[1 + HAND_SIZE * seat + index]));
        let vira = (self.slots[0] != Slot::Unused).then_some(cards[0]);
        Deal { vira, hands: std::array::from_fn(hand) }
    }
}

impl Deal {
    pub fn manilhas_held(&self, seat: usize, deck: Deck) -> usize {
        let ranking = Ranking::under(self.vira, deck);
        self.hands[seat].iter().filter(|&&card| ranking.is_manilha(card)).count()
    }
}

/// Builds a deal from the caller's `vira` and `hands`, or fails if `rules` could not produce it.
pub(super) fn whole_deal(rules: &Rules, vira: Option<Card>, hands: &[Hand]) -> Result<Deal> {
    let (players, is_mineiro) = (rules.players, rules.variant == Variant::Mineiro);
    require!(!is_mineiro || vira.is_none(), "Mineiro has no vira, since its manilhas are fixed");
    require!(is_mineiro || vira.is_some(), "Paulista needs a vira");
    if let Some(given) = rules.vira {
        require!(vira == Some(given), "the rules turn {given} as the vira, and no other card");
    }
    let given = hands.len();
    require!(given == players, "{players} players need {players} hands, not {given}");
    let mut whole = Hands::default();
    let mut seen = Vec::from_iter(vira);
    for (seat, &hand) in Seat::all(players).zip(hands) {
        let given = hand.len();
        require!(given == HAND_SIZE, "seat {seat} needs {HAND_SIZE} cards, not {given}");
        for &card in hand.iter() {
            require!(!seen.contains(&card), "{card} is there twice; the deck has one of each card");
            seen.push(card);
        }
        for card in rules.hands.get(seat.index()).copied().unwrap_or_default().iter() {
            require!(hand.contains(card), "the rules give {card} to seat {seat}, which lacks it");
        }
        whole[seat.index()] = hand;
    }
    for card in seen {
        require!(rules.house.deck.has(card), "the clean deck has no {card}");
    }
    Ok(Deal { vira, hands: whole })
}
