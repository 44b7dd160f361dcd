//! What the network is told of a hand. This defines it, and the kernel has a twin for a batch.

use std::hint::select_unpredictable;

use crate::Seat;
use crate::game::seat::MAX_PLAYERS;
use crate::network::Inputs;
use crate::truco::players::sharp::layout::{
    CALLS, CARD, DANGERS, HOUSE, KIND, LAST_RAISE, LET_STAND, OUTPUT, PARTNER_CARD, SHOWN, STAGES,
    TOP_OF_TRICK, TURN, danger, house_rules,
};
use crate::truco::players::sharp::memory::{Memory, Strengths};
use crate::truco::players::sharp::options::{CHOICES, Choice, Holding};
use crate::truco::players::sharp::stakes::StakeInputs;
use crate::truco::rules::{Deck, HandKind, View};

/// A hand as the seat that must act sees it.
pub(crate) struct Sight<'a> {
    pub memory: &'a Memory,
    pub seat: Seat,
    pub holding: Holding,
    /// Whether the next card is its own.
    pub is_on_turn: bool,
    /// A single hand has none.
    pub stakes: Option<StakeInputs<'a>>,
}

impl<'a> Sight<'a> {
    #[inline(always)]
    pub fn of(view: &View<'a>, memory: &'a Memory) -> Sight<'a> {
        let View { board, betting, seat, .. } = *view;
        let partner = Holding::of(view.partner_cards(), board.ranking);
        let stakes = StakeInputs { betting, variant: view.variant(), score: view.score(), partner };
        Sight {
            memory,
            seat,
            holding: Holding::of(view.hand(), board.ranking),
            is_on_turn: board.to_play == seat,
            stakes: (betting.kind != HandKind::Single).then_some(stakes),
        }
    }

    #[inline(always)]
    pub fn output(&self, choice: Choice) -> usize {
        let group = STAGES * usize::from(self.kind() == HandKind::Ordinary) + self.stage();
        OUTPUT.row(CHOICES * group + choice as usize)
    }

    #[inline(always)]
    pub fn add_to(&self, inputs: &mut impl Inputs) {
        let mut unseen = self.memory.unplayed;
        for strength in self.holding.0 {
            unseen.remove(strength);
        }
        if let Some(stakes) = &self.stakes {
            for strength in stakes.partner.0 {
                unseen.remove(strength);
            }
            for (place, strength) in stakes.partner.0.into_iter().enumerate() {
                if strength != 0 {
                    inputs.add(PARTNER_CARD.row(DANGERS * place + self.danger(unseen, strength)));
                }
            }
            self.add_calls(inputs);
            stakes.add_to(self.seat, inputs);
        }
        self.add_table(inputs);
        self.add_cards(unseen, inputs);
        self.add_history(inputs);
    }

    #[inline(always)]
    pub(super) fn kind(&self) -> HandKind {
        match &self.stakes {
            Some(stakes) => stakes.betting.kind,
            None => HandKind::Single,
        }
    }

    #[inline(always)]
    fn add_table(&self, inputs: &mut impl Inputs) {
        let Memory { house, leader, in_trick, .. } = *self.memory;
        let kind = match self.kind() {
            HandKind::Single => 0,
            HandKind::Ordinary => 1,
            HandKind::Iron => 2,
            HandKind::Brink(side) => 3 + usize::from(usize::from(side) == self.seat.side()),
        };
        inputs.add(KIND.row(2 * kind + usize::from(house.deck == Deck::Clean)));
        let has_led = leader.side() == self.seat.side();
        inputs.add(HOUSE.row(house_rules(house, has_led, self.kind() == HandKind::Ordinary)));
        let turn = MAX_PLAYERS * self.stage() + usize::from(in_trick);
        inputs.add(TURN.row(2 * turn + usize::from(self.is_on_turn)));
    }

    #[inline(always)]
    fn add_cards(&self, unseen: Strengths, inputs: &mut impl Inputs) {
        let Memory { best, trick, in_trick, shown, .. } = self.memory;
        let ours = best[self.seat.side()];
        let theirs = best[1 - self.seat.side()];
        let has_played = shown[usize::from(*trick).min(2)][self.seat.index()] != 0;
        let must_beat = (theirs >= ours) & (theirs != 0) & !has_played;
        let [highest, _, lowest] = self.holding.0;
        for (place, strength) in self.holding.0.into_iter().enumerate() {
            if strength != 0 {
                let place = if lowest == 0 { 3 } else { place };
                let reach = 1 + usize::from(strength >= theirs) + usize::from(strength > theirs);
                let card = DANGERS * place + self.danger(unseen, strength);
                inputs.add(CARD.row(4 * card + select_unpredictable(must_beat, reach, 0)));
            }
        }
        if *in_trick > 0 {
            let can_top = usize::from(!has_played & (highest > ours));
            let standing =
                select_unpredictable(ours > theirs, 2 + can_top, (ours == theirs).into());
            inputs
                .add(TOP_OF_TRICK.row(DANGERS * standing + self.danger(unseen, ours.max(theirs))));
        }
    }

    #[inline(always)]
    fn add_history(&self, inputs: &mut impl Inputs) {
        let Memory { players, trick, shown, let_stand, .. } = self.memory;
        for place in 0..usize::from(*players).min(MAX_PLAYERS) {
            let seat = self.seat_at(place);
            inputs.add(SHOWN.row(16 * place + usize::from(shown[0][seat])));
            if *trick > 0 {
                inputs.add(SHOWN.row(16 * (MAX_PLAYERS + place) + usize::from(shown[1][seat])));
            }
            if place > 0 {
                inputs.add(LET_STAND.row(16 * (place - 1) + usize::from(let_stand[seat])));
            }
        }
    }

    #[inline(always)]
    fn add_calls(&self, inputs: &mut impl Inputs) {
        let Memory { players, calls, last_raise, .. } = self.memory;
        let Some((raiser, cards_since)) = last_raise else { return };
        let was_ours = usize::from(raiser.side() == self.seat.side());
        inputs.add(LAST_RAISE.row(4 * was_ours + usize::from(*cards_since).min(3)));
        for place in 0..usize::from(*players) {
            inputs.add(CALLS.row(8 * place + usize::from(calls[self.seat_at(place)])));
        }
    }

    /// The index of the seat that sits so many places on. Tables have 2 seats or 4.
    #[inline(always)]
    fn seat_at(&self, place: usize) -> usize {
        ((self.seat.index() + place) & usize::from(self.memory.players - 1)) % MAX_PLAYERS
    }

    #[inline(always)]
    fn stage(&self) -> usize {
        let Memory { trick, first_trick, .. } = *self.memory;
        let first = first_trick as isize * (1 - 2 * self.seat.side() as isize);
        if trick == 0 { 0 } else { (3 * usize::from(trick).min(2) - 1).wrapping_add_signed(first) }
    }

    #[inline(always)]
    fn danger(&self, unseen: Strengths, strength: u8) -> usize {
        danger(self.memory.house.deck, unseen.above(strength))
    }
}
