//! Deals the unseen cards at random, and weighs each deal by how well it explains the play so far.

use arrayvec::ArrayVec;

use crate::game::seat::MAX_PLAYERS;
use crate::truco::players::frozen::thrift::thrifty;
use crate::truco::rules::{Board, CARDS, Card, Event, HAND_SIZE, Hand, Hands, State, View, events};
use crate::{Dice, Seat};

pub(crate) struct CardSampler<'a> {
    view: &'a View<'a>,
    known: Hands,
    unseen: ArrayVec<Card, { CARDS as usize }>,
    /// How many unseen cards each seat holds. In a blind hand, that includes its own.
    hidden: ArrayVec<(Seat, usize), MAX_PLAYERS>,
    /// For a seat that had to play its strongest card: that card's strength.
    caps: [Option<u8>; MAX_PLAYERS],
    /// The board before each card that another seat chose, and all that it has played from then on.
    choices: Vec<(Board, Hand)>,
}

impl<'a> CardSampler<'a> {
    pub fn new(view: &'a View<'a>, partner_cards: &[Card]) -> CardSampler<'a> {
        let played_by = |seat: Seat, from: usize| {
            let mut cards = Hand::default();
            view.turns_from(from)
                .iter()
                .filter(|turn| turn.seat == seat)
                .for_each(|turn| cards.push(turn.card));
            cards
        };
        let mut known = Hands::default();
        known[view.seat.index()] = view.hand;
        partner_cards.iter().for_each(|&card| known[view.seat.partner().index()].push(card));
        // A partner's covered cards are still among those that were seen.
        let held = |seat: Seat| {
            HAND_SIZE
                - played_by(seat, 0).len()
                - view.covered().filter(|covered| covered.seat == seat).count()
        };
        let mut hidden: ArrayVec<_, MAX_PLAYERS> = Seat::all(view.players())
            .map(|seat| (seat, held(seat).saturating_sub(known[seat.index()].len())))
            .filter(|&(_, cards)| cards > 0)
            .collect();

        let (mut board, mut choices) =
            (Board::new(view.players(), view.board.house, view.vira(), view.leader()), Vec::new());
        let mut caps = [None; MAX_PLAYERS];
        for event in events(view) {
            if let Event::Cover(_) = event {
                board.cover();
            }
            let Event::Card(index, turn) = event else { continue };
            if board.demands_highest() {
                caps[turn.seat.index()] = Some(view.strength(turn.card));
            }
            if turn.seat != view.seat && board.trick + 1 < HAND_SIZE {
                choices.push((board, played_by(turn.seat, index)));
            }
            board.play(turn.card);
        }
        // What fits under a lower cap fits under a higher one, so this order keeps the guess fair.
        hidden.sort_by_key(|(seat, _)| caps[seat.index()].unwrap_or(u8::MAX));
        let unseen = view.unseen().filter(|card| !partner_cards.contains(card)).collect();
        CardSampler { view, known, unseen, hidden, caps, choices }
    }

    /// `odd_play` weighs each card that a thrifty player would not have played, by the board before it.
    #[inline]
    pub fn draw(&mut self, dice: &mut Dice, odd_play: impl Fn(&Board) -> f64) -> (State, f64) {
        let (mut hands, mut dealt) = (self.known, 0);
        for &(seat, cards) in &self.hidden {
            for _ in 0..cards {
                let left = &self.unseen[dealt..];
                let pick = match self.caps[seat.index()] {
                    None => dealt + dice.below(left.len()),
                    Some(cap) => dealt + pick_under(cap, left, self.view, dice),
                };
                self.unseen.swap(dealt, pick);
                hands[seat.index()].push(self.unseen[dealt]);
                dealt += 1;
            }
        }
        let mut weight = 1.0;
        for (board, played) in &self.choices {
            // The card that was played comes first, and thrift takes the first of equal cards.
            let mut held = *played;
            hands[board.to_play.index()].iter().for_each(|&card| held.push(card));
            weight *= if thrifty(board, &held) == 0 { 1.0 } else { odd_play(board) };
        }
        (State { board: *self.view.board, hands }, weight)
    }
}

/// The index of one of the `cards` that are no stronger than `cap`.
fn pick_under(cap: u8, cards: &[Card], view: &View, dice: &mut Dice) -> usize {
    let mut allowed = (0..cards.len()).filter(|&index| view.strength(cards[index]) <= cap);
    let pick = dice.below(allowed.clone().count());
    allowed.nth(pick).expect("the true deal has a card under the cap")
}
