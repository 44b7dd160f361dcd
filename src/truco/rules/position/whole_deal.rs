//! Checks a deal that a caller made.

use crate::error::require;
use crate::truco::rules::deal::{Deal, Hands};
use crate::truco::rules::options::Variant;
use crate::truco::rules::pieces::{Card, HAND_SIZE, Hand};
use crate::truco::rules::table::Rules;
use crate::{Error, Seat};

/// Checks that `vira` and `hands` are a deal that `rules` could give.
pub(super) fn whole_deal(rules: &Rules, vira: Option<Card>, hands: &[Hand]) -> Result<Deal, Error> {
    let players = rules.players;
    match rules.variant {
        Variant::Paulista => require_vira(rules, vira)?,
        Variant::Mineiro => {
            require!(vira.is_none(), "Mineiro has no vira, since its manilhas are fixed");
        }
    }
    require!(
        hands.len() == players,
        "{players} players need {players} hands, not {given}",
        given = hands.len()
    );
    let mut whole = Hands::default();
    let mut seen = Vec::from_iter(vira);
    for (seat, &hand) in Seat::all(players).zip(hands) {
        require!(
            hand.len() == HAND_SIZE,
            "seat {seat} needs {HAND_SIZE} cards, not {given}",
            given = hand.len()
        );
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

fn require_vira(rules: &Rules, vira: Option<Card>) -> Result<(), Error> {
    require!(vira.is_some(), "Paulista needs a vira");
    if let Some(given) = rules.vira {
        require!(vira == Some(given), "the rules turn {given} as the vira, and no other card");
    }
    Ok(())
}
