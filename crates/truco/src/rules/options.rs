//! The settings of a game of truco: the players, the variant and the house rules.
//!
//! A new house rule takes a field of [`House`], and an entry in [`OPTIONS`]. Its command-line flag,
//! its Python keyword and its wording in a report follow from that entry.

use simstats_core::{
    Options, Place, Result, Score, Setup, TableOption, Takes, check_range, check_score, join,
    named, require, tr,
};

use crate::rules::{Card, CardReader, HAND_SIZE, Hand, HandKind, Suits};

/// Every setting of truco's rules that has a command-line flag, in the order that the help lists
/// them.
const OPTIONS: &[TableOption<Rules>] = &[
    TableOption {
        name: "variant",
        help: "Mineiro has fixed manilhas and other stakes [default: paulista]",
        takes: Takes::Name(&[("paulista", ""), ("mineiro", "")]),
        place: Place::First,
        guesses: &["mineiro"],
        read: |rules, name| Ok(rules.variant(name.parse()?)),
        write: |rules| Some(rules.variant.name().into()),
    },
    TableOption {
        name: "deck",
        help: "A clean deck (baralho limpo) has no 4, 5, 6 or 7 [default: full]",
        takes: Takes::Name(&[("full", ""), ("clean", "clean deck")]),
        place: Place::Last,
        guesses: &["clean"],
        read: |rules, name| Ok(rules.deck(name.parse()?)),
        write: |rules| Some(rules.house.deck.name().into()),
    },
    TableOption {
        name: "after-tie",
        help: "With 'highest', a tied first trick makes everybody play their strongest card [default: free]",
        takes: Takes::Name(&[("free", ""), ("highest", "highest card after a tie")]),
        place: Place::Last,
        // `check` suggests these values for a log with an illegal move. `highest` only forbids
        // moves, so it could never help.
        guesses: &["free"],
        read: |rules, name| Ok(rules.after_tie(name.parse()?)),
        write: |rules| Some(rules.house.after_tie.name().into()),
    },
    TableOption {
        name: "all-tied",
        help: "Who wins three tied tricks: nobody, or the side that led [default: draw]",
        takes: Takes::Name(&[("draw", ""), ("leader", "three ties go to the leader")]),
        place: Place::Last,
        guesses: &["leader"],
        read: |rules, name| Ok(rules.all_tied(name.parse()?)),
        write: |rules| Some(rules.house.all_tied.name().into()),
    },
    TableOption {
        name: "vira",
        help: "Turn this card in every deal, as in 4p or \"4 de paus\"",
        takes: Takes::Card,
        place: Place::First,
        guesses: &[],
        read: |rules, card| Ok(Rules { vira: Some(rules.card_reader().card(card)?), ..rules }),
        write: |rules| Some(rules.vira?.letters()),
    },
    TableOption {
        name: "suits",
        help: "With 'english', the letters c, d, h and s are clubs, diamonds, hearts and spades",
        takes: Takes::Name(&[("portuguese", ""), ("english", "")]),
        place: Place::Last,
        guesses: &[],
        read: |rules, name| Ok(Rules { suits: name.parse()?, ..rules }),
        write: |_| None,
    },
    TableOption {
        name: "match",
        help: "Play whole matches to 12, with betting",
        takes: Takes::Nothing("matches to 12"),
        place: Place::First,
        guesses: &[],
        read: |rules, _| Ok(Rules { is_match: true, ..rules }),
        write: |rules| rules.is_match.then(String::new),
    },
    TableOption {
        name: "iron",
        help: "With --match, whether the players see their cards in the mão de ferro [default: blind]",
        takes: Takes::Name(&[("blind", ""), ("sighted", "mão de ferro with open eyes")]),
        place: Place::Last,
        guesses: &["sighted"],
        read: |rules, name| Ok(rules.iron(name.parse()?)),
        write: |rules| Some(rules.house.iron.name().into()),
    },
    TableOption {
        name: "face-down",
        help: "Let a card be played face down in the second or third trick. Moves write it as down or down:4p",
        takes: Takes::Nothing("cards may be covered"),
        place: Place::Last,
        guesses: &[""],
        read: |rules, _| Ok(rules.face_down()),
        write: |rules| rules.house.face_down.then(String::new),
    },
    TableOption {
        name: "signals",
        help: "In pairs, partners tell each other of their manilhas, 3s and 2s before the first card",
        takes: Takes::Nothing("partners signal"),
        place: Place::Last,
        guesses: &[],
        read: |rules, _| Ok(rules.signals()),
        write: |rules| rules.house.signals.then(String::new),
    },
];

impl Options for Rules {
    const OPTIONS: &'static [TableOption<Rules>] = OPTIONS;

    fn plain() -> Rules {
        Rules::new(2)
    }
}

/// The points that win a match, which is also the highest stake.
pub const TARGET: u32 = 12;

/// The regional variant of truco, which sets the manilhas and the stakes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Variant {
    /// A turned card, the vira, sets the manilhas (the trumps). Stakes are 1, 3, 6, 9 and 12.
    #[default]
    Paulista,
    /// The manilhas (the trumps) are always 7♦, A♠, 7♥ and 4♣. Stakes are 2, 4, 6, 10 and 12.
    Mineiro,
}

#[doc(hidden)]
impl Variant {
    /// The stake of a hand before any raise, and after each one.
    pub const fn stakes(self) -> [u32; 5] {
        match self {
            Variant::Paulista => [1, 3, 6, 9, TARGET],
            Variant::Mineiro => [2, 4, 6, 10, TARGET],
        }
    }

    /// The stake after one more raise, if there can be one.
    pub fn raised(self, stake: u32) -> Option<u32> {
        self.stakes().into_iter().find(|&next| next > stake)
    }

    /// Every score that a side can have before the match is won, from 0 up.
    pub fn points(self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        (0..TARGET).step_by(self.stakes()[0] as usize)
    }

    /// The score at which any won hand wins the match: 11 in Paulista (*mão de onze*), and 10 in
    /// Mineiro (*mão de dez*).
    pub const fn brink(self) -> u32 {
        TARGET - self.stakes()[0]
    }
}

/// The set of cards that is dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deck {
    /// All 40 cards.
    #[default]
    Full,
    /// *Baralho limpo*: 24 cards, without 4, 5, 6 and 7. If the turned card is a 3, the queens are
    /// the manilhas (the trumps).
    Clean,
}

/// The cards that may be played in the second trick, after a tied first one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AfterTie {
    /// Any card.
    #[default]
    Free,
    /// Only the player's strongest card.
    Highest,
}

/// The rule for who wins a hand of three tied tricks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AllTied {
    /// Nobody wins.
    #[default]
    Draw,
    /// The side that led the first trick wins.
    Leader,
}

/// The rule for the *mão de ferro*, the hand in which both sides are one win from the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Iron {
    /// The players do not look at their cards, and play them in dealt order.
    #[default]
    Blind,
    /// The players see their cards, and choose as usual.
    Sighted,
}

/// The house rules: the details on which groups that play the same variant differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct House {
    pub deck: Deck,
    pub after_tie: AfterTie,
    pub all_tied: AllTied,
    pub iron: Iron,
    /// Whether a card may be played face down.
    pub face_down: bool,
    /// Whether partners tell each other of their manilhas, 3s and 2s.
    pub signals: bool,
}

named!(Variant, "variant", Paulista = "paulista", Mineiro = "mineiro");
named!(Deck, "deck", Full = "full", Clean = "clean");
named!(AfterTie, "rule after a tie", Free = "free", Highest = "highest");
named!(AllTied, "rule for three ties", Draw = "draw", Leader = "leader");
named!(Iron, "mão de ferro", Blind = "blind", Sighted = "sighted");

/// The settings of a game: the number of players, the variant and the house rules.
/// [`Truco::new`](crate::engine::Truco::new) checks them.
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
    #[doc(hidden)]
    pub players: usize,
    #[doc(hidden)]
    pub variant: Variant,
    #[doc(hidden)]
    pub house: House,
    #[doc(hidden)]
    pub vira: Option<Card>,
    #[doc(hidden)]
    pub is_match: bool,
    #[doc(hidden)]
    pub score: Option<Score>,
    #[doc(hidden)]
    pub hands: Vec<Hand>,
    /// The language of the suits' letters. It does not affect play, so reports do not record it.
    #[doc(hidden)]
    pub suits: Suits,
}

impl Rules {
    /// Single hands of Paulista, for 2 players or for 4 in pairs.
    pub fn new(players: usize) -> Rules {
        let (variant, house, hands, suits) = Default::default();
        Rules { players, variant, house, vira: None, is_match: false, score: None, hands, suits }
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

    /// Sets whether players see their cards in the *mão de ferro*, when both sides are one win from
    /// the match.
    pub fn iron(self, iron: Iron) -> Rules {
        Rules { house: House { iron, ..self.house }, ..self }
    }

    /// Lets a player play a card face down in the second or third trick: see
    /// [`Action::Cover`](super::Action::Cover).
    pub fn face_down(self) -> Rules {
        Rules { house: House { face_down: true, ..self.house }, ..self }
    }

    /// Lets partners tell each other, before the first card, of each manilha that they hold and of
    /// how many 3s and 2s: see [`View::signals`](super::View::signals). It needs four players.
    pub fn signals(self) -> Rules {
        Rules { house: House { signals: true, ..self.house }, ..self }
    }

    /// Fixes the vira, the turned card that sets the trumps, in every deal.
    pub fn vira(self, vira: Card) -> Rules {
        Rules { vira: Some(vira), ..self }
    }

    /// Starts each match from this score, seat 1's side first.
    pub fn score(self, first: u32, second: u32) -> Rules {
        Rules { score: Some([first, second]), ..self }
    }

    /// Fixes some or all of one seat's cards in every deal. The first call is for seat 1, the
    /// second for seat 2, and so on. An empty hand skips a seat.
    pub fn hand(mut self, hand: Hand) -> Rules {
        self.hands.push(hand);
        self
    }
}

#[doc(hidden)]
impl Rules {
    /// A parser of cards that knows these rules' suit letters and trumps.
    pub fn card_reader(&self) -> CardReader {
        CardReader::new(self.suits, self.variant, self.house.deck, self.vira)
    }

    /// The score that a match starts from.
    #[inline]
    pub fn first_score(&self) -> Score {
        self.score.unwrap_or([0, 0])
    }

    /// The kind of hand that is played at these rules' score, if they set one.
    pub fn hand_kind(&self) -> Option<HandKind> {
        self.score.map(|score| HandKind::at(score, self.variant))
    }

    /// Whether these rules' score makes the hand a *mão de ferro* (both sides one win from the
    /// match) that is played without looking at the cards.
    pub fn is_blind(&self) -> bool {
        self.hand_kind() == Some(HandKind::Iron) && self.house.iron == Iron::Blind
    }

    /// Checks these rules, and then that their vira and `hands` can be cards of one deal. Unlike
    /// [`Rules::check`], it allows a fixed vira and hands in a match.
    pub fn check_with(&self, hands: Vec<Hand>) -> Result {
        Rules { vira: None, hands: Vec::new(), ..self.clone() }.check()?;
        let table = Rules::new(self.players).variant(self.variant).deck(self.house.deck);
        Rules { vira: self.vira, hands, ..table }.check()
    }

    /// Refuses options that are out of range, or that contradict each other.
    pub fn check(&self) -> Result {
        let allowed = if self.players < 3 { 2..=2 } else { 4..=4 };
        check_range("players", self.players, allowed, || tr!("truco takes 2 or 4 players"))?;
        let has_partners = self.players == 4;
        require!(
            has_partners || !self.house.signals,
            "{--signals} needs partners; add {--players 4}"
        );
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

    fn check_match(&self) -> Result {
        let (has_hands, has_vira) = (!self.hands.is_empty(), self.vira.is_some());
        require!(!has_hands, "{--hand} cannot be used with {--match}, which deals many hands");
        require!(!has_vira, "{--vira} cannot be used with {--match}, which deals many hands");
        let score @ [first, second] = self.first_score();
        require!(
            self.variant == Variant::Paulista || score.map(|points| points % 2) == [0, 0],
            "{--score} {first}x{second} cannot happen in {--variant mineiro}, where scores are even"
        );
        check_score(score, TARGET)
    }

    fn check_hands(&self) -> Result {
        require!(self.score.is_none(), "{--score} needs {--match}");
        require!(self.house.iron == Iron::Blind, "{--iron sighted} needs {--match}");
        let (given, players) = (self.hands.len(), self.players);
        let all_seated = given <= players;
        require!(all_seated, "{--hand} is given {given} times, but there are {players} players");
        let cards: Vec<Card> = self.hands.iter().flat_map(|hand| hand.iter().copied()).collect();
        for &card in cards.iter().chain(&self.vira) {
            require!(
                self.house.deck.has(card),
                "{--deck clean} has no 4, 5, 6 or 7, and so no {card}; give a Q, J, K, A, 2 or 3, or use {--deck full}"
            );
        }
        for (index, &card) in cards.iter().enumerate() {
            let is_vira = self.vira == Some(card);
            require!(!is_vira, "{--vira} {card} is also in a {--hand}; change one of them");
            let (pieces, is_new) = (card, !cards[..index].contains(&card));
            require!(is_new, "{--hand} gives {pieces} to two seats; take it from one");
        }
        Ok(())
    }

    /// These rules as a report records them.
    pub fn setup(&self) -> Setup {
        let cards = |hand: &Hand| join(hand.iter().map(|card| card.letters()), "+");
        let table = Setup::built_in(&crate::output::KIND, self.players).hand_size(HAND_SIZE);
        self.named_in(table, self.first_score(), self.hands.iter().map(cards))
    }
}
