//! How well a guess at the hidden cards explains the others' cards and raises.

use crate::Seat;
use crate::truco::rules::{Board, Call, FIRST_SIDE, Hand, State, TIED, View};

// The weight of a guess for a card that thrift would not have played. Good players open with any.
const ODD_FIRST_CARD: f64 = 0.6;
const ODD_LEAD: f64 = 0.15;
const ODD_ANSWER: f64 = 0.1;

/// Cards that beat this share of the deck are taken to raise always, and those this much below it
/// only as a bluff.
const ALWAYS_RAISED: f64 = 0.85;
const SOMETIMES_RAISED: f64 = 0.25;
/// How often weak cards raise in the first trick, and later.
const EARLY_BLUFF: f64 = 0.4;
const LATE_BLUFF: f64 = 0.08;

pub(super) struct Reading {
    /// For each strength, the share of the deck that it beats.
    beaten: [f64; 16],
    raises: Vec<Raise>,
}

/// Another seat's raise.
struct Raise {
    seat: Seat,
    trick: usize,
    first_trick: u8,
    /// The cards that it has played from that trick on.
    played: Hand,
}

impl Reading {
    pub fn of(view: &View) -> Reading {
        let (deck, mut beaten) = (view.deck().cards(), [0.0; 16]);
        for card in deck.clone() {
            beaten[usize::from(view.strength(card)) + 1..]
                .iter_mut()
                .for_each(|share| *share += 1.0);
        }
        let others = (deck.count() - 1) as f64;
        let mut raises = Vec::new();
        for bet in view.bets().iter().filter(|bet| bet.call == Call::Raise && bet.seat != view.seat)
        {
            let (trick, mut played) = (bet.after_cards / view.players(), Hand::default());
            let own =
                view.turns_from(trick * view.players()).iter().filter(|turn| turn.seat == bet.seat);
            own.for_each(|turn| played.push(turn.card));
            raises.push(Raise {
                seat: bet.seat,
                trick,
                first_trick: view.board.tricks().result(0),
                played,
            });
        }
        Reading { beaten: beaten.map(|cards| cards / others), raises }
    }

    /// The weight of a guess from which a card was played that thrift would not have played.
    pub fn of_odd_play(before: &Board) -> f64 {
        if before.cards_played() == 0 {
            ODD_FIRST_CARD
        } else if before.in_trick == 0 {
            ODD_LEAD
        } else {
            ODD_ANSWER
        }
    }

    /// How likely the raises are with the cards of `guess`, against 1 for the best cards.
    pub fn of_raises(&self, guess: &State) -> f64 {
        let mut weight = 1.0;
        for raise in &self.raises {
            let cards = raise.played.iter().chain(guess.hands[raise.seat.index()].iter());
            let (mut best, mut second) = (0.0, 0.0);
            for share in
                cards.map(|&card| self.beaten[usize::from(guess.board.ranking.strength(card))])
            {
                (best, second) = (share.max(best), share.min(best).max(second));
            }
            let took_first = raise.first_trick == FIRST_SIDE << raise.seat.side();
            let (sureness, bluffs) = match raise.trick {
                0 => (best.midpoint(second), EARLY_BLUFF),
                1 if !took_first && raise.first_trick != TIED => {
                    (best.midpoint(second), LATE_BLUFF)
                }
                _ => (best, LATE_BLUFF),
            };
            let doubt = (ALWAYS_RAISED - sureness) / SOMETIMES_RAISED;
            weight *= (1.0 - doubt).clamp(bluffs, 1.0);
        }
        weight
    }
}
