//! The options of a table, and which of them go together.

use std::str::FromStr;

use super::pieces::{Card, HAND_SIZE, Hand};
use crate::game::matches::{Score, check_score};
use crate::game::refusal::{Limit, Refusal, ensure};
use crate::text::{choose, join};
use crate::{Error, Setup};

pub(crate) const NAME: &str = "truco";

/// The points that win a match, which is also the highest stake.
pub(super) const TARGET: u32 = 12;

/// Which truco is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// The vira sets the manilhas. Stakes are 1, 3, 6, 9 and 12.
    #[default]
    Paulista,
    /// The manilhas are 7♦, A♠, 7♥ and 4♣. Stakes are 2, 4, 6, 10 and 12.
    Mineiro,
}

impl Variant {
    pub(super) const fn stakes(self) -> [u32; 5] {
        match self {
            Variant::Paulista => [1, 3, 6, 9, TARGET],
            Variant::Mineiro => [2, 4, 6, 10, TARGET],
        }
    }

    /// The stake after one more raise, if there can be one.
    pub(super) fn raised(self, stake: u32) -> Option<u32> {
        self.stakes().into_iter().find(|&next| next > stake)
    }

    /// The score of a *mão de onze* or *mão de dez*.
    pub(super) const fn brink(self) -> u32 {
        TARGET - self.stakes()[0]
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Variant, Error> {
        choose("variant", name, &[("paulista", Variant::Paulista), ("mineiro", Variant::Mineiro)])
    }
}

/// The options of a table. [`Truco::new`](super::Truco::new) checks them.
///
/// ```
/// use simstats::truco::{Rules, Variant};
///
/// let one_hand = Rules::new(2).vira("4p".parse()?).hand("3e Kc 7o".parse()?);
/// let mao_de_dez = Rules::of_match(4).variant(Variant::Mineiro).score(10, 4);
/// # Ok::<(), simstats::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Rules {
    pub(crate) players: usize,
    pub(crate) variant: Variant,
    pub(crate) vira: Option<Card>,
    pub(crate) is_match: bool,
    pub(crate) score: Option<Score>,
    pub(crate) hands: Vec<Hand>,
}

impl Rules {
    /// Single hands of Paulista, for 2 players or for 4 in pairs.
    pub fn new(players: usize) -> Rules {
        let variant = Variant::default();
        Rules { players, variant, vira: None, is_match: false, score: None, hands: Vec::new() }
    }

    /// Whole matches to twelve, with betting.
    pub fn of_match(players: usize) -> Rules {
        Rules { is_match: true, ..Rules::new(players) }
    }

    /// Sets the variant.
    pub fn variant(self, variant: Variant) -> Rules {
        Rules { variant, ..self }
    }

    /// Turns this card in every deal.
    pub fn vira(self, vira: Card) -> Rules {
        Rules { vira: Some(vira), ..self }
    }

    /// Starts each match from this score, seat 1's side first.
    pub fn score(self, first: u32, second: u32) -> Rules {
        Rules { score: Some([first, second]), ..self }
    }

    /// Gives some or all of its cards to the next seat, from seat 1. An empty hand skips a seat.
    pub fn hand(mut self, hand: Hand) -> Rules {
        self.hands.push(hand);
        self
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        let players = self.players;
        ensure!(
            players == 2 || players == 4,
            Refusal::Beyond { option: "players", value: players, limit: Limit::TrucoPlayers }
        );
        ensure!(self.vira.is_none() || self.variant == Variant::Paulista, Refusal::ViraInMineiro);
        if self.is_match { self.check_match() } else { self.check_hands() }
    }

    fn check_match(&self) -> Result<(), Refusal> {
        ensure!(self.hands.is_empty(), Refusal::GivenInMatch { option: "hand" });
        ensure!(self.vira.is_none(), Refusal::GivenInMatch { option: "vira" });
        let score = self.score.unwrap_or_default();
        ensure!(
            self.variant == Variant::Paulista || score.map(|points| points % 2) == [0, 0],
            Refusal::OddScore { score }
        );
        check_score(score, TARGET)
    }

    fn check_hands(&self) -> Result<(), Refusal> {
        ensure!(self.score.is_none(), Refusal::Needs { option: "score", other: "match" });
        let (given, players) = (self.hands.len(), self.players);
        ensure!(given <= players, Refusal::TooManyHands { given, players });
        let cards: Vec<Card> = self.hands.iter().flat_map(|hand| hand.iter().copied()).collect();
        for (index, &card) in cards.iter().enumerate() {
            ensure!(self.vira != Some(card), Refusal::ViraInHand { card: card.to_string() });
            ensure!(
                !cards[..index].contains(&card),
                Refusal::GivenTwice { pieces: card.to_string() }
            );
        }
        Ok(())
    }

    pub(super) fn setup(&self) -> Setup {
        let [a, b] = self.score.unwrap_or_default();
        let setup = Setup::new(NAME, self.players)
            .hand_size(HAND_SIZE)
            .rule_if(self.variant == Variant::Mineiro, "variant=mineiro")
            .rule_if(
                self.vira.is_some(),
                &format!("vira={}", join(self.vira.map(Card::letters), "")),
            )
            .rule_if(self.is_match, "match")
            .rule_if(a + b > 0, &format!("score={a}x{b}"));
        (1..).zip(&self.hands).fold(setup, |setup, (seat, hand)| {
            let cards = join(hand.iter().map(|card| card.letters()), "+");
            setup.rule_if(!hand.is_empty(), &format!("hand{seat}={cards}"))
        })
    }
}
