//! The built-in strategies that follow a rule of thumb.

use crate::Dice;
use crate::truco::rules::{Board, Card, FIRST_SIDE, State, TIED};
use crate::truco::{Answer, Strategy, View};

/// The strategies that look only at their own cards and the table. The kernel plays these too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Simple {
    Dealt,
    Random,
    Strongest,
    Thrifty,
    Reckless,
}

impl Simple {
    pub const ALL: [Simple; 5] =
        [Simple::Dealt, Simple::Random, Simple::Strongest, Simple::Thrifty, Simple::Reckless];

    pub fn name(self) -> &'static str {
        match self {
            Simple::Dealt => "dealt",
            Simple::Random => "random",
            Simple::Strongest => "strongest",
            Simple::Thrifty => "thrifty",
            Simple::Reckless => "reckless",
        }
    }

    /// The index of the card to play. Of equal cards, that is the first.
    #[inline(always)]
    pub fn pick(self, board: &Board, cards: &[Card], below: impl FnOnce(usize) -> usize) -> usize {
        match self {
            Simple::Dealt | Simple::Reckless => 0,
            Simple::Random => below(cards.len()),
            Simple::Strongest => board.strongest(cards),
            Simple::Thrifty => thrifty(board, cards),
        }
    }
}

impl Strategy for Simple {
    fn name(&self) -> &str {
        Simple::name(*self)
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        cards[self.pick(view.board, cards, |n| dice.below(n))]
    }

    fn raises(&self, _: &View, _: &mut Dice) -> bool {
        *self == Simple::Reckless
    }

    fn answers(&self, _: &View, _: u32, _: &mut Dice) -> Answer {
        if *self == Simple::Reckless { Answer::Raise } else { Answer::Accept }
    }
}

pub(crate) fn thrifty(board: &Board, cards: &[Card]) -> usize {
    let own_side = FIRST_SIDE << board.to_play.side();
    let first_trick = board.tricks().result(0);
    if board.in_trick == 0 || first_trick == TIED {
        return board.strongest(cards);
    }
    let result = board.result();
    let tie_is_enough = first_trick == own_side;
    let is_winning = result == own_side || (result == TIED && tie_is_enough);
    let needed = if is_winning { 0 } else { board.top() + u8::from(!tie_is_enough) };
    board.cheapest(cards, |strength| strength + 16 * u8::from(strength < needed))
}

/// The winning side if everybody is thrifty from here on.
pub(crate) fn play_out(mut state: State) -> Option<usize> {
    while !state.is_over() {
        state.play(thrifty(&state.board, state.hand()));
    }
    state.board.decision()?.side
}
