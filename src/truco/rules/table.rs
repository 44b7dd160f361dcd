//! The options of a table, and which of them go together.

use super::notation::Suits;
use super::options::{AfterTie, AllTied, Deck, House, Iron, TARGET, Variant};
use super::pieces::{Card, HAND_SIZE, Hand};
use crate::error::{check_range, require};
use crate::game::matches::{Score, check_score};
use crate::language::tr;
use crate::text::join;
use crate::{Error, Setup};

pub(crate) const NAME: &str = "truco";

/// The options of a table. [`Truco::new`](crate::truco::Truco::new) checks them.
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
    pub(crate) house: House,
    pub(crate) vira: Option<Card>,
    pub(crate) is_match: bool,
    pub(crate) score: Option<Score>,
    pub(crate) hands: Vec<Hand>,
    /// How its cards are typed and written. It is no rule, so a report does not name it.
    pub(crate) suits: Suits,
}

impl Rules {
    /// Single hands of Paulista, for 2 players or for 4 in pairs.
    pub fn new(players: usize) -> Rules {
        let variant = Variant::default();
        let house = House::default();
        Rules {
            players,
            variant,
            house,
            vira: None,
            is_match: false,
            score: None,
            hands: Vec::new(),
            suits: Suits::Portuguese,
        }
    }

    /// Whole matches to twelve, with betting.
    pub fn of_match(players: usize) -> Rules {
        Rules { is_match: true, ..Rules::new(players) }
    }

    /// Sets the variant.
    pub fn variant(self, variant: Variant) -> Rules {
        Rules { variant, ..self }
    }

    /// Sets the deck.
    pub fn deck(self, deck: Deck) -> Rules {
        Rules { house: House { deck, ..self.house }, ..self }
    }

    /// Sets what may be played after a tied first trick.
    pub fn after_tie(self, after_tie: AfterTie) -> Rules {
        Rules { house: House { after_tie, ..self.house }, ..self }
    }

    /// Sets who wins three tied tricks.
    pub fn all_tied(self, all_tied: AllTied) -> Rules {
        Rules { house: House { all_tied, ..self.house }, ..self }
    }

    /// Sets how a match's *mão de ferro* is played.
    pub fn iron(self, iron: Iron) -> Rules {
        Rules { house: House { iron, ..self.house }, ..self }
    }

    /// Lets a player cover a card in the second or third trick: see [`Action::Cover`](super::Action::Cover).
    pub fn face_down(self) -> Rules {
        Rules { house: House { face_down: true, ..self.house }, ..self }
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

    /// The score that a match starts from.
    #[inline]
    pub(crate) fn first_score(&self) -> Score {
        self.score.unwrap_or([0, 0])
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let allowed = if self.players < 3 { 2..=2 } else { 4..=4 };
        check_range("players", self.players, allowed, || tr!("truco takes 2 or 4 players"))?;
        if self.variant == Variant::Mineiro {
            require!(
                self.vira.is_none(),
                "{--vira} cannot be used with {--variant mineiro}, whose manilhas are fixed"
            );
            require!(
                self.house.deck == Deck::Full,
                "{--deck clean} is for {--variant paulista}, since Mineiro's manilhas include a 4 and two 7s"
            );
        }
        if self.is_match { self.check_match() } else { self.check_hands() }
    }

    fn check_match(&self) -> Result<(), Error> {
        require!(
            self.hands.is_empty(),
            "{--hand} cannot be used with {--match}, which deals many hands"
        );
        require!(
            self.vira.is_none(),
            "{--vira} cannot be used with {--match}, which deals many hands"
        );
        let score @ [first, second] = self.first_score();
        require!(
            self.variant == Variant::Paulista || score.map(|points| points % 2) == [0, 0],
            "{--score} {first}x{second} cannot happen in {--variant mineiro}, where scores are even"
        );
        check_score(score, TARGET)
    }

    fn check_hands(&self) -> Result<(), Error> {
        require!(self.score.is_none(), "{--score} needs {--match}");
        require!(self.house.iron == Iron::Blind, "{--iron sighted} needs {--match}");
        let (given, players) = (self.hands.len(), self.players);
        require!(
            given <= players,
            "{--hand} is given {given} times, but there are {players} players"
        );
        let cards: Vec<Card> = self.hands.iter().flat_map(|hand| hand.iter().copied()).collect();
        for &card in cards.iter().chain(&self.vira) {
            require!(
                self.house.deck.has(card),
                "{--deck clean} has no 4, 5, 6 or 7, and so no {card}; give a Q, J, K, A, 2 or 3, or use {--deck full}"
            );
        }
        for (index, &card) in cards.iter().enumerate() {
            require!(
                self.vira != Some(card),
                "{--vira} {card} is also in a {--hand}; change one of them"
            );
            let is_new = !cards[..index].contains(&card);
            require!(
                is_new,
                "{--hand} gives {pieces} to two seats; take it from one",
                pieces = card
            );
        }
        Ok(())
    }

    pub(crate) fn setup(&self) -> Setup {
        let [a, b] = self.first_score();
        let setup = Setup::new(NAME, self.players)
            .hand_size(HAND_SIZE)
            .rule_if(self.variant == Variant::Mineiro, "variant=mineiro")
            .rule_if(
                self.vira.is_some(),
                &format!("vira={}", join(self.vira.map(Card::letters), "")),
            )
            .rule_if(self.is_match, "match")
            .rule_if(a + b > 0, &format!("score={a}x{b}"));
        let setup = (1..).zip(&self.hands).fold(setup, |setup, (seat, hand)| {
            let cards = join(hand.iter().map(|card| card.letters()), "+");
            setup.rule_if(!hand.is_empty(), &format!("hand{seat}={cards}"))
        });
        setup
            .rule_if(self.house.deck == Deck::Clean, "deck=clean")
            .rule_if(self.house.after_tie == AfterTie::Highest, "after-tie=highest")
            .rule_if(self.house.all_tied == AllTied::Leader, "all-tied=leader")
            .rule_if(self.house.iron == Iron::Sighted, "iron=sighted")
            .rule_if(self.house.face_down, "face-down")
    }
}
