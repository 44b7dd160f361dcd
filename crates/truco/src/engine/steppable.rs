//! [`GameState`] for the bindings and for reinforcement learning: action codes and observations.

use serde_json::Value;
use simstats_core::game::steppable::{Steppable, next_part};
use simstats_core::{MAX_PLAYERS, Result, Seat, Seats, step_as_game_state};

use crate::engine::{GameState, start};
use crate::players::Player;
use crate::players::bot::shown;
use crate::rules::{Action, CARDS, Deck, Event, HAND_SIZE, Rules, TIED, events};

const DECK: usize = CARDS as usize;
const CALLS: [Action; 5] =
    [Action::Raise, Action::Accept, Action::Refuse, Action::PlayOn, Action::Concede];
/// The value of a face-down card in an observation, in place of a strength.
const COVERED: u8 = 15;

impl Steppable for GameState {
    const NAME: &'static str = crate::rules::NAME;
    const OBSERVED: usize = 3 * DECK + HAND_SIZE * (MAX_PLAYERS + 1) + 5;

    step_as_game_state!();

    fn players(&self) -> usize {
        self.position().state().board.players
    }

    fn side_of(&self, seat: Seat) -> Seats {
        Seats::of_side(seat.side(), self.players())
    }

    fn shown(&self, seat: Seat) -> Value {
        let betting = self.position().betting();
        let offered = Some(betting.offered).filter(|&offered| offered > betting.stake);
        shown(&self.position().seen_by(seat), offered)
    }

    fn asked(&self) -> (&'static str, Vec<Action>) {
        let mut options = self.options();
        if options.contains(&Action::Accept) {
            return ("answer", options);
        }
        options.retain(|&option| option != Action::Raise);
        (if options.contains(&Action::Concede) { "concede" } else { "move" }, options)
    }

    fn all_actions(&self) -> Vec<Action> {
        let cards = Deck::Full.cards();
        cards.clone().map(Action::Play).chain(cards.map(Action::Cover)).chain(CALLS).collect()
    }

    fn code(action: Action) -> usize {
        match action {
            Action::Play(card) => card.0.into(),
            Action::Cover(card) => DECK + usize::from(card.0),
            call => 2 * DECK + CALLS.iter().position(|&known| known == call).expect("it is legal"),
        }
    }

    fn observe(&self, seat: Seat, mut observation: &mut [u8]) {
        let view = &self.position().seen_by(seat);
        let players = view.players();
        let rest = &mut observation;

        let signalled = view.stand_ins(view.signals(), &mut view.unseen().collect());
        let shown = view.partner_cards();
        for cards in [view.hand(), if shown.is_empty() { &signalled } else { shown }] {
            let strengths = next_part(rest, DECK);
            cards.iter().for_each(|&card| strengths[usize::from(card.0)] = view.strength(card));
        }
        let unseen = next_part(rest, DECK);
        view.unseen().for_each(|card| unseen[usize::from(card.0)] = view.strength(card));

        let played = next_part(rest, HAND_SIZE * MAX_PLAYERS);
        for event in events(view) {
            let (earlier, player, strength) = match event {
                Event::Bet(_) => continue,
                Event::Card(earlier, turn) => (earlier, turn.seat, view.strength(turn.card)),
                Event::Cover(covered) => (covered.after_cards, covered.seat, COVERED),
            };
            played[earlier / players * MAX_PLAYERS + player.turns_after(seat, players)] = strength;
        }
        for (trick, taker) in next_part(rest, HAND_SIZE).iter_mut().enumerate() {
            *taker = match view.board.tricks().result(trick) {
                result @ (0 | TIED) => result,
                side if seat.side() == 0 => side,
                side => TIED - side,
            };
        }

        let [own, other] = view.score();
        let leader = view.leader().turns_after(seat, players) as u32;
        let counts = [view.stake(), view.betting.offered, own, other, leader];
        rest.copy_from_slice(&counts.map(|count| count as u8));
    }
}
