//! The strategies `sharp` and `casual`: a policy network scores each choice that can gain, and one
//! is sampled from the softmax of the scores. Saved reports name `sharp-2`, so its games must never
//! change.

mod inputs;
mod sight;

pub use inputs::*;
pub use sight::*;
use simstats_core::{
    Bits, Byte, CASUAL, Dice, Network, PlainSums, frequencies, pick_with_slips, shipped,
};

use crate::players::{Answer, Mix, Strategy};
use crate::rules::{Action, Card, House, Phase, View};

pub fn network_for(players: usize, house: House) -> &'static Network {
    match players {
        2 => shipped!("truco-two"),
        _ if house.signals => shipped!("truco-signals"),
        _ => shipped!("truco-pairs"),
    }
}

/// A player that samples from the network's policy.
pub struct Sharp {
    name: &'static str,
    /// The softmax temperature, in eighths: 8 is a temperature of 1.
    eighths: i32,
}

impl Strategy for Sharp {
    fn name(&self) -> &str {
        self.name
    }

    fn choose(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Card {
        let action = self.decide(view, cards, dice, Choice::FACE_UP);
        action.card().expect("only cards were offered")
    }

    fn plays_or_covers(&self, view: &View, cards: &[Card], dice: &mut Dice) -> Action {
        self.decide(view, cards, dice, Choice::CARDS)
    }

    fn raises(&self, view: &View, dice: &mut Dice) -> bool {
        self.decide(view, view.hand(), dice, Choice::CARDS | Choice::Raise.bit()) == Action::Raise
    }

    fn answers(&self, view: &View, _: u32, dice: &mut Dice) -> Answer {
        match self.decide(view, view.hand(), dice, Choice::ANSWERS) {
            Action::Refuse => Answer::Refuse,
            Action::Raise => Answer::Raise,
            _ => Answer::Accept,
        }
    }

    fn concedes(&self, view: &View, _: &[Card], dice: &mut Dice) -> bool {
        self.decide(view, view.hand(), dice, Choice::ANSWERS) == Action::Concede
    }
}

impl Sharp {
    pub const BEST: Sharp = Sharp { name: "sharp-2", eighths: 8 };
    /// Plays like a decent amateur: a higher softmax temperature makes it take worse actions more
    /// often.
    pub const CASUAL: Sharp = Sharp { name: CASUAL, eighths: 24 };

    /// The mixed strategy of `sharp` for the seat that must act.
    pub fn mix(view: &View) -> Mix {
        let memory = Memory::of(view);
        let sight = Sight::of(view, &memory);
        let choices = sight.frequencies(network_for(view.players(), view.board.house));
        choices.map(|(choice, often)| (choice.action(view, view.hand()), often)).collect()
    }

    /// Whether `action` cannot gain, by all that the seat of `view` knows. `sharp` never takes such
    /// an action, and advice never names it as the best.
    pub fn is_futile(view: &View, action: Action) -> bool {
        let memory = Memory::of(view);
        let sight = Sight::of(view, &memory);
        let is_it = |choice: Choice| match action {
            Action::Play(card) => sight.hand.get(choice as usize) == Some(&view.strength(card)),
            Action::Cover(_) => choice == Choice::Cover,
            _ => choice.bit() > Choice::CARDS && choice.action(view, &[]) == action,
        };
        Choice::each(sight.futile().0).any(is_it)
    }

    /// Samples one of the choices that are `offered`. If there is only one, no random number is used.
    fn decide(&self, view: &View, cards: &[Card], dice: &mut Dice, offered: u8) -> Action {
        let memory = Memory::of(view);
        let (hand, is_asked) = (holding(view, cards), offered == Choice::ANSWERS);
        let sight = Sight { hand, is_asked, ..Sight::of(view, &memory) };
        let mut question = Question::blank(0);
        question.ask(&sight);
        question.choices &= offered;
        let mut choice = question.choices.trailing_zeros() as usize % CHOICES;
        if question.choices.count_ones() > 1 {
            let sums = PlainSums::new(network_for(view.players(), view.board.house));
            choice = pick_with_slips(&question.scores(sums), self.eighths, dice);
        }
        Choice::ALL[choice].action(view, cards)
    }
}

impl Sight<'_, u8> {
    /// The probability of each choice that can gain. Whether to raise is sampled first and the card
    /// afterwards, so the cards share the probability of not raising.
    pub fn frequencies(&self, network: &Network) -> impl Iterator<Item = (Choice, f64)> + use<> {
        const RAISE: usize = Choice::Raise as usize;
        let (mut question, mut shares) = (Question::blank(0), [1.0; CHOICES]);
        if question.ask(self) {
            let scores = question.scores(PlainSums::new(network));
            shares.iter_mut().zip(frequencies(&scores)).for_each(|(share, it)| *share = it);
            let (cards, [raises, ..]) = shares.split_at_mut(RAISE) else { unreachable!() };
            let among_cards = frequencies(&scores[..RAISE]);
            cards.iter_mut().zip(among_cards).for_each(|(share, it)| *share = (1.0 - *raises) * it);
        }
        Choice::each(question.choices).map(move |choice| (choice, shares[choice as usize]))
    }
}

/// An action as the network scores it. Equally strong cards are one choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::VariantArray)]
pub enum Choice {
    Highest,
    /// The second strongest card, of two or of three.
    Middle,
    Lowest,
    /// The weakest card, played face down.
    Cover,
    Raise,
    /// Accepts a raise, or agrees to play a *mão de onze* or *de dez*.
    Accept,
    /// Refuses a raise, or concedes a *mão de onze* or *de dez*.
    Refuse,
    RaiseBack,
}

pub const CHOICES: usize = Choice::ALL.len();

/// The network's score for each [`Choice`].
pub type ChoiceScores = [i32; CHOICES];

impl Choice {
    pub const ALL: &[Choice] = <Choice as strum::VariantArray>::VARIANTS;
    // Sets of choices, a bit for each.
    pub(crate) const FACE_UP: u8 = Choice::Cover.bit() - 1;
    pub(crate) const CARDS: u8 = Choice::Raise.bit() - 1;
    pub(crate) const ANSWERS: u8 = !(Choice::Accept.bit() - 1);

    #[inline(always)]
    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// This choice's bit in the lanes where `flag` is set. `zero` gives the type of the lanes.
    #[inline(always)]
    fn bit_if<B: Byte>(self, zero: B, flag: B::Flag) -> B {
        zero.all(self.bit()).kept(flag)
    }

    /// The choices in a `set`, in order.
    #[inline(always)]
    pub fn each(set: u8) -> impl Iterator<Item = Choice> {
        Bits(set.into()).map(|choice| Choice::ALL[choice])
    }

    /// The action that this choice means for the seat of `view`, which holds `cards`. Of equal
    /// cards, the first is played.
    #[inline(always)]
    pub fn action(self, view: &View, cards: &[Card]) -> Action {
        let strength = card_of(holding(view, cards), self as u8);
        let is_chosen = |&card: &Card| view.strength(card) == strength;
        let card = || cards.iter().copied().find(is_chosen).expect("a seat to play has a card");
        match (self, matches!(view.betting.phase, Phase::Deciding(_))) {
            (Choice::Raise | Choice::RaiseBack, _) => Action::Raise,
            (Choice::Accept, false) => Action::Accept,
            (Choice::Accept, true) => Action::PlayOn,
            (Choice::Refuse, false) => Action::Refuse,
            (Choice::Refuse, true) => Action::Concede,
            (Choice::Cover, _) => Action::Cover(card()),
            _ => Action::Play(card()),
        }
    }
}
