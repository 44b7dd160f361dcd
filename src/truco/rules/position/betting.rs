//! The rules of betting: who may raise, who answers, who decides at the brink, and the stake.

use super::action::PlayError;
use crate::Seat;
use crate::game::matches::Score;
use crate::truco::rules::board::Board;
use crate::truco::rules::ending::{Decision, Ending};
use crate::truco::rules::options::{Iron, TARGET, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HandKind {
    /// Not part of a match.
    Single,
    Ordinary,
    /// *Mão de onze* or *de dez*, with the side that is at the brink.
    Brink(u8),
    /// *Mão de ferro*.
    Iron,
}

impl HandKind {
    /// The hand that a match has at `score`.
    #[inline]
    pub fn at(score: Score, variant: Variant) -> HandKind {
        match score.map(|points| points == variant.brink()) {
            [false, false] => HandKind::Ordinary,
            [true, true] => HandKind::Iron,
            [_, second] => HandKind::Brink(second.into()),
        }
    }
}

/// What the hand waits for, as far as the betting goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phase {
    /// A card, or a raise before it.
    Cards,
    /// This seat plays on or concedes at the brink.
    Deciding(Seat),
    Answering {
        answerer: Seat,
        raiser: Seat,
    },
    /// This seat refused or conceded.
    GivenUp(Seat, Ending),
}

/// The stake of one hand. It keeps no history and checks no step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Betting {
    pub kind: HandKind,
    pub phase: Phase,
    pub stake: u32,
    /// What a raise or the brink would make the stake. With nothing on offer, the stake itself.
    pub offered: u32,
    /// Who decides at the brink, and so sees its partner's cards.
    pub decider: Option<Seat>,
    variant: Variant,
    last_raiser: Option<Seat>,
}

impl Betting {
    #[inline(always)]
    pub fn new(variant: Variant, kind: HandKind, leader: Seat, players: usize) -> Betting {
        let [stake, second_stake, ..] = variant.stakes();
        let (decider, offered) = match kind {
            HandKind::Brink(side) => {
                let leads = leader.side() == usize::from(side);
                (Some(if leads { leader } else { leader.next(players) }), second_stake)
            }
            _ => (None, stake),
        };
        let phase = decider.map_or(Phase::Cards, Phase::Deciding);
        Betting { kind, phase, stake, offered, decider, variant, last_raiser: None }
    }

    /// Whether `seat` may raise, on its turn or in answer to a raise.
    #[inline(always)]
    pub fn check_raise(&self, seat: Seat) -> Result<(), PlayError> {
        match self.kind {
            HandKind::Single => Err(PlayError::RaiseOutsideMatch),
            HandKind::Brink(_) | HandKind::Iron => Err(PlayError::RaiseAtBrink),
            HandKind::Ordinary if self.offered == TARGET => Err(PlayError::RaiseAboveTwelve),
            HandKind::Ordinary => match self.last_raiser {
                Some(raiser) if raiser.side() == seat.side() => Err(PlayError::RaiseTwice),
                _ => Ok(()),
            },
        }
    }

    pub fn raise(&mut self, raiser: Seat, answerer: Seat) {
        self.offered = self.variant.raised(self.stake).unwrap_or(TARGET);
        self.last_raiser = Some(raiser);
        self.phase = Phase::Answering { answerer, raiser };
    }

    /// Accepts a raise, or plays on at the brink.
    pub fn accept(&mut self) {
        (self.stake, self.phase) = (self.offered, Phase::Cards);
    }

    pub fn give_up(&mut self, seat: Seat, ending: Ending) {
        self.phase = Phase::GivenUp(seat, ending);
    }

    /// Who must play, answer or decide next, with the tricks as they stand on the `board`.
    #[inline]
    pub fn seat_to_act(&self, board: &Board) -> Option<Seat> {
        match self.phase {
            Phase::Cards => (!board.tricks().is_decided()).then_some(board.to_play),
            Phase::Deciding(seat) | Phase::Answering { answerer: seat, .. } => Some(seat),
            Phase::GivenUp(..) => None,
        }
    }

    #[inline(always)]
    pub fn is_blind(&self, board: &Board) -> bool {
        self.kind == HandKind::Iron && board.house.iron == Iron::Blind
    }

    /// Who won, if the other side gave the hand up.
    #[inline(always)]
    pub fn decision(&self) -> Option<Decision> {
        match self.phase {
            Phase::GivenUp(seat, ending) => Some(Decision { ending, side: Some(1 - seat.side()) }),
            _ => None,
        }
    }
}
