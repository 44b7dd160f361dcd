//! How likely `sharp` is to take each of its options.

use arrayvec::ArrayVec;

use crate::network::{Network, PlainSums, frequencies};
use crate::truco::players::mix::Mix;
use crate::truco::players::sharp::choice::{Sharp, network_for};
use crate::truco::players::sharp::inputs::Sight;
use crate::truco::players::sharp::memory::Memory;
use crate::truco::players::sharp::options::Choice;
use crate::truco::rules::{HAND_SIZE, Phase, View};

impl Sharp {
    /// For the seat that must act.
    pub fn mix(view: &View) -> Mix {
        let memory = Memory::of(view);
        let is_deciding = matches!(view.betting.phase, Phase::Deciding(_));
        let action = |choice: Choice| choice.action(view.hand(), view.board.ranking, is_deciding);
        let choices = Sight::of(view, &memory).frequencies(network_for(view.players()));
        choices.into_iter().map(|(choice, frequency)| (action(choice), frequency)).collect()
    }
}

impl Sight<'_> {
    /// How often it takes each of its choices. The card has a die of its own, after that of the raise.
    pub fn frequencies(&self, network: &Network) -> ArrayVec<(Choice, f64), { HAND_SIZE + 2 }> {
        let choices = self.choices();
        if let [only] = *choices {
            return ArrayVec::from_iter([(only, 1.0)]);
        }
        let scores = self.scores(PlainSums::new(network), &choices);
        let mut mix = ArrayVec::from_iter(choices.iter().copied().zip(frequencies(&scores)));
        if let [cards @ .., (Choice::Raise, raises)] = &mut mix[..] {
            let among_cards = frequencies(&scores[..cards.len()]);
            for ((_, frequency), among_cards) in cards.iter_mut().zip(among_cards) {
                *frequency = (1.0 - *raises) * among_cards;
            }
        }
        mix
    }
}
