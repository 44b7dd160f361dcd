//! What `solve` is asked.

use crate::error::require;
use crate::game::seat::seat_at_table;
use crate::truco::rules::{HAND_SIZE, Hand, HandKind, Iron, Rules, Variant, blind_hand};
use crate::{Error, Seat};

/// A table, and perhaps a seat and its cards, to be solved.
#[derive(Clone)]
pub(crate) struct Problem {
    /// Its score has the asker's side first. A match without one stands for all scores.
    pub rules: Rules,
    pub seat: Option<Seat>,
    pub hand: Option<Hand>,
    /// How far apart the own bounds of a hand with raises may be, if that was given.
    pub gap: Option<f64>,
    /// Whether the later scores are solved too, rather than taken as shipped.
    pub is_afresh: bool,
}

impl Problem {
    pub(super) fn is_whole_table(&self) -> bool {
        self.rules.is_match && self.rules.score.is_none()
    }

    /// Whether a vira or a hand is given.
    pub(super) fn has_cards(&self) -> bool {
        self.rules.vira.is_some() || self.hand.is_some()
    }

    pub(super) fn allows_raises(&self) -> bool {
        self.rules
            .score
            .is_some_and(|score| HandKind::at(score, self.rules.variant) == HandKind::Ordinary)
    }

    /// The seats that are answered for.
    pub(super) fn seats(&self) -> impl Iterator<Item = Seat> {
        let only = self.seat.or((!self.is_whole_table()).then_some(Seat::FIRST));
        Seat::all(2).filter(move |&seat| only.is_none_or(|only| only == seat))
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let Rules { players, variant, vira, score, is_match, house, .. } = self.rules;
        require!(players == 2, "players"; "solve is for two players, not {players}, since partners cannot see each other's cards; for pairs, use 'simstats advise truco'");
        Rules { vira: None, ..self.rules.clone() }.check()?;
        let hands = Vec::from_iter(self.hand);
        Rules { vira, hands, variant, ..Rules::new(2).deck(house.deck) }.check()?;
        let kind = score.map(|score| HandKind::at(score, variant));
        seat_at_table(self.seat.map_or(1, Seat::number), players)?;
        let Some(hand) = self.hand else { return Ok(()) };
        require!(
            hand.len() == HAND_SIZE,
            "solve needs all three cards in {--hand}, not {cards}; later in a hand, use 'simstats advise truco'",
            cards = hand.len()
        );
        require!(vira.is_some() || variant == Variant::Mineiro, "{--hand} needs {--vira}");
        let is_blind = is_match && kind == Some(HandKind::Iron) && house.iron == Iron::Blind;
        if is_blind { Err(blind_hand()) } else { Ok(()) }
    }
}
