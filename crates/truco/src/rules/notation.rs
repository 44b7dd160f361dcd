//! Cards, hands and moves, as logs write them and as people type them.

use std::str::FromStr;

use simstats_core::{Error, Result, Seat, invalid, named, piece_words, require, tr, translated};

use crate::rules::*;

/// The names of each rank, weakest first.
const RANK_NAMES: [&[&str]; 10] = [
    &["4", "quatro"],
    &["5", "cinco"],
    &["6", "seis"],
    &["7", "sete"],
    &["q", "dama"],
    &["j", "valete"],
    &["k", "rei"],
    &["a", "ás", "as"],
    &["2", "dois"],
    &["3", "três", "tres"],
];
/// The names of each suit, from the weakest to the strongest among the manilhas (the trumps).
const SUIT_NAMES: [&[&str]; 4] = [
    &["o", "♦", "♢", "ouros", "ouro", "moles", "mole"],
    &["e", "♠", "♤", "espadas", "espada"],
    &["c", "♥", "♡", "❤", "copas", "copa"],
    &["p", "♣", "♧", "paus", "pau"],
];

/// The Spanish deck's numbers for the queen, the jack, the king and the ace.
const SPANISH_RANKS: [(&str, &str); 4] = [("10", "q"), ("11", "j"), ("12", "k"), ("1", "a")];
/// The nicknames of the four manilhas (the trumps), weakest first.
const MANILHA_NAMES: [&[&str]; 4] = [
    &["picafumo", "pica-fumo", "pica fumo"],
    &["espadilha"],
    &["copas", "escopeta"],
    &["zap", "zape"],
];
/// The English name of each suit, whose first letter stands for it.
const ENGLISH_SUITS: [&str; 4] = ["diamonds", "spades", "hearts", "clubs"];
pub(crate) const ENGLISH_LETTERS: [u8; 4] = *b"dshc";

/// The language of the suits' letters. `c` is copas (♥) in Portuguese, and clubs (♣) in English.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Suits {
    #[default]
    Portuguese,
    English,
}

named!(Suits, "language of suits", Portuguese = "portuguese", English = "english");

impl FromStr for Card {
    type Err = Error;

    /// Reads `4p`, `4♣` or `4 de paus`, in any letter case.
    fn from_str(text: &str) -> Result<Card> {
        CardReader::default().card(text)
    }
}

impl FromStr for Hand {
    type Err = Error;

    /// Reads cards separated by spaces, commas or `+`. The word `any` gives an empty hand, which
    /// leaves all of a seat's cards to the deal.
    fn from_str(text: &str) -> Result<Hand> {
        CardReader::default().hand(text)
    }
}

impl Suits {
    /// Rewrites a word of the log, such as `7c` or `down:7c`, with its suit in this language.
    pub fn respelled(self, word: &str) -> String {
        let (before, card) = word.split_at(word.find(':').map_or(0, |colon| colon + 1));
        let (Suits::English, &[rank, suit]) = (self, card.as_bytes()) else { return word.into() };
        let Some(card) = CardReader::default().plain_card(rank, suit) else { return word.into() };
        let suit = ENGLISH_LETTERS[usize::from(card.suit())];
        format!("{before}{}{}", char::from(rank), char::from(suit))
    }

    /// Whether `c` is the only suit letter in `text`. It could then be Portuguese (♥) or English
    /// (♣).
    pub fn are_in_doubt(text: &str) -> bool {
        let spellings = spellings(text);
        let mut letters = spellings.iter().map(|card| card.suit).filter(|suit| suit.len() == 1);
        letters.clone().next().is_some() && letters.all(|suit| suit.eq_ignore_ascii_case("c"))
    }
}

/// A parser of cards. It also reads the nicknames of the manilhas (the trumps), such as `zap`.
#[derive(Clone, Copy, Debug, Default)]
pub struct CardReader {
    suits: Suits,
    /// The ranking that says which cards the nicknames mean. `None` if the vira is not known.
    ranking: Option<Ranking>,
}

impl CardReader {
    pub fn new(suits: Suits, variant: Variant, deck: Deck, vira: Option<Card>) -> CardReader {
        let is_known = vira.is_some() || variant == Variant::Mineiro;
        CardReader { suits, ranking: is_known.then(|| Ranking::under(vira, deck)) }
    }

    /// Counts the cards that `text` names, whether or not they exist.
    pub fn count(text: &str) -> usize {
        spellings(text).len()
    }

    pub fn card(self, text: &str) -> Result<Card> {
        match self.cards(text)?[..] {
            [card] => Ok(card),
            _ => Err(invalid!("'{text}' is not one card, such as 4p or 'Q de ouros'")),
        }
    }

    pub fn hand(self, text: &str) -> Result<Hand> {
        let mut hand = Hand::default();
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(hand);
        }
        let cards = self.cards(text)?;
        require!(!cards.is_empty(), "the hand is empty; give cards such as 4p, or 'any'");
        require!(
            cards.len() <= HAND_SIZE,
            "a hand has at most 3 cards, not {given}; give each seat a {--hand} of its own",
            given = cards.len()
        );
        for card in cards {
            require!(!hand.contains(&card), "{card} is there twice; the deck has one of each card");
            hand.push(card);
        }
        Ok(hand)
    }

    /// Reads what a partner is known to hold: cards, bare ranks such as `3`, or `none`.
    pub fn partner(self, text: &str) -> Result<PartnerCards> {
        let (mut cards, mut ranks) = (Vec::new(), Vec::new());
        let is_none = find(&[&["none", "nada", "nenhuma", "nenhum"]], text.trim()).is_some();
        for Spelling { rank, suit, typed } in spellings(text).into_iter().filter(|_| !is_none) {
            require!(
                typed.split(' ').count() != 2 || find(&MANILHA_NAMES, suit).is_none(),
                "'{typed}' may be one card or two; write '{rank} de {suit}' for one, or '{suit} {rank}' for the manilha and a {rank}"
            );
            let Some(bare) = find(&RANK_NAMES, &typed) else {
                cards.push(typed);
                continue;
            };
            let is_plain =
                |ranking: Ranking| (0..4).any(|suit| !ranking.is_manilha(Card::of(bare, suit)));
            require!(
                self.ranking.is_none_or(is_plain),
                "each {typed} is a manilha under this vira; say which, as in zap, copas, espadilha or picafumo"
            );
            ranks.push(bare + 1);
        }
        let given = cards.len() + ranks.len();
        require!(given <= HAND_SIZE, "a partner has 3 cards, not {given}");
        let cards = if cards.is_empty() { Hand::default() } else { self.hand(&cards.join(" "))? };
        Ok(PartnerCards { cards, strengths: ranks })
    }

    /// Parses the card at the start of `words`, and also returns how many words it used.
    fn first_card(self, words: &[&str]) -> (Result<Card>, usize) {
        let (spelling, used) = first_spelling(words);
        (self.read(&spelling), used)
    }

    /// The fast path for the millions of cells of a log: reads cards of two letters each, with
    /// single spaces between them. `None` for any other text.
    pub fn plain_cards(self, text: &str) -> Option<impl Iterator<Item = Card>> {
        let cards = text.as_bytes().chunks(3).map(move |word| match *word {
            [rank, suit] | [rank, suit, b' '] => self.plain_card(rank, suit),
            _ => None,
        });
        cards.clone().all(|card| card.is_some()).then(|| cards.flatten())
    }

    /// The card with this letter of rank and this letter of suit, if there is one.
    #[inline]
    pub(crate) fn plain_card(self, rank: u8, suit: u8) -> Option<Card> {
        const NONE: u8 = u8::MAX;
        const fn places(letters: &[u8]) -> [u8; 256] {
            let mut places = [NONE; 256];
            let mut index = 0;
            while index < letters.len() {
                places[letters[index] as usize] = index as u8;
                index += 1;
            }
            places
        }
        static OF_RANK: [u8; 256] = places(&RANKS);
        static OF_SUIT: [[u8; 256]; 2] = [places(&SUIT_LETTERS), places(&ENGLISH_LETTERS)];
        let rank = OF_RANK[usize::from(rank)];
        let suit = OF_SUIT[self.suits as usize][usize::from(suit)];
        (rank != NONE && suit != NONE).then(|| Card::of(rank, suit))
    }

    pub fn cards(self, text: &str) -> Result<Vec<Card>> {
        spellings(text).iter().map(|spelling| self.read(spelling)).collect()
    }

    fn read(self, Spelling { rank, suit, typed }: &Spelling) -> Result<Card> {
        if let Some(suit) = find(&MANILHA_NAMES, typed) {
            let no_vira =
                || invalid!("which card '{typed}' is depends on the vira; give one with {--vira}");
            return Ok(self.ranking.ok_or_else(no_vira)?.manilhas()[usize::from(suit)]);
        }
        // With an English letter or a suit's symbol, a 10 is the French deck's, which truco lacks.
        let is_spanish = self.suits == Suits::Portuguese && suit.is_ascii();
        let spanish = SPANISH_RANKS.iter().find(|(number, _)| is_spanish && number == rank);
        let known_rank = find(&RANK_NAMES, spanish.map_or(rank, |(_, letter)| letter));
        let english = ENGLISH_SUITS.iter().position(|name| name[..1].eq_ignore_ascii_case(suit));
        let known_suit = match self.suits {
            Suits::English if suit.len() == 1 => english.map(|suit| suit as u8),
            _ => find(&SUIT_NAMES, suit),
        };
        Err(Error::invalid(match (known_rank, known_suit, english) {
            (Some(rank), Some(suit), _) => return Ok(Card::of(rank, suit)),
            (Some(_), _, Some(suit)) => tr!(
                "'{typed}' has an English suit letter; add {--suits english}, or write {rank}{letter} for {suit}, since the suits are o (ouros ♦), e (espadas ♠), c (copas ♥) and p (paus ♣)",
                letter = SUIT_NAMES[suit][0],
                suit = translated(ENGLISH_SUITS[suit])
            ),
            (None, Some(_), _) if rank.parse::<u32>().is_ok() => {
                tr!("the deck has no card '{typed}'; its ranks are 4 5 6 7 Q J K A 2 3")
            }
            _ if self.suits == Suits::English => tr!(
                "'{typed}' is not a card; with {--suits english}, write a rank (4 5 6 7 Q J K A 2 3) and a suit (c d h s), as in 4c"
            ),
            _ => tr!(
                "'{typed}' is not a card; write a rank (4 5 6 7 Q J K A 2 3) and a suit (o e c p), as in 4p or '4 de paus'"
            ),
        }))
    }

    /// Parses the move at the start of `words`, and also returns how many words it used.
    fn first_move(self, number: usize, words: &[&str]) -> Result<(TypedMove, usize)> {
        if let [rank, suit] = *words[0].as_bytes()
            && let Some(card) = self.plain_card(rank, suit)
        {
            return Ok((TypedMove::new(number, Action::Play(card)), 1));
        }
        let (name, card) = words[0].split_once(':').unzip();
        if COVERS.iter().any(|cover| cover.eq_ignore_ascii_case(name.unwrap_or(words[0]))) {
            let (action, used) = self.cover(card, &words[1..])?;
            return Ok((TypedMove::new(number, action), 1 + used));
        }
        // "Seis" (six) is a raise, unless a suit follows it and makes it a card.
        let called = call(number, words[0]);
        if let Some(call) = called.filter(|_| !words[0].eq_ignore_ascii_case("seis")) {
            return Ok((call, 1));
        }
        match self.first_card(words) {
            (Ok(card), used) => Ok((TypedMove::new(number, Action::Play(card)), used)),
            (Err(cause), _) => called.map(|call| (call, 1)).ok_or(cause),
        }
    }

    /// Parses a face-down play: `down`, or with its card, `down:4p`. Also returns how many of the
    /// `later` words the card's name used.
    fn cover(self, after_colon: Option<&str>, later: &[&str]) -> Result<(Action, usize)> {
        let Some(start) = after_colon else { return Ok((Action::CoverUnseen, 0)) };
        let own_words = usize::from(!start.is_empty());
        let words = [&[start][..own_words], later].concat();
        if words.is_empty() {
            return Ok((Action::CoverUnseen, 0));
        }
        let (card, used) = self.first_card(&words);
        Ok((Action::Cover(card?), used - own_words))
    }
}

/// The cards that a partner is known to hold.
pub struct PartnerCards {
    pub cards: Hand,
    /// The strengths of further cards, whose suits are not known.
    pub strengths: Vec<u8>,
}

/// The text of one card, split into rank and suit but not yet checked to be a real card.
struct Spelling<'a> {
    rank: &'a str,
    suit: &'a str,
    typed: String,
}

/// Splits `text` into the words of each card.
fn spellings(text: &str) -> Vec<Spelling<'_>> {
    let words: Vec<&str> = piece_words(text).collect();
    let mut rest = &words[..];
    let mut spellings = Vec::new();
    while !rest.is_empty() {
        let (spelling, used) = first_spelling(rest);
        spellings.push(spelling);
        rest = &rest[used..];
    }
    spellings
}

/// Splits off the text of the first card in `words`, and also returns how many words it used.
/// `words` must not be empty.
fn first_spelling<'a>(words: &[&'a str]) -> (Spelling<'a>, usize) {
    // Any number passes as a rank here, so that the error can say that the deck has no such rank.
    let is_rank = |word: &str| find(&RANK_NAMES, word).is_some() || word.parse::<u32>().is_ok();
    let is_manilha = |name: &str| find(&MANILHA_NAMES, name).is_some();
    let (rank, suit, used) = match *words {
        [rank, of, suit, ..] if of.eq_ignore_ascii_case("de") => (rank, suit, 3),
        [rank, suit, ..] if is_rank(rank) && find(&SUIT_NAMES, suit).is_some() => (rank, suit, 2),
        [first, second, ..] if is_manilha(&format!("{first} {second}")) => ("", "", 2),
        [name, ..] if is_manilha(name) => ("", "", 1),
        _ => {
            let last = words[0].char_indices().last().map_or(0, |(index, _)| index);
            (&words[0][..last], &words[0][last..], 1)
        }
    };
    (Spelling { rank, suit, typed: words[..used].join(" ") }, used)
}

/// The index of the list that has `name`, in any letter case.
fn find(names: &[&[&str]], name: &str) -> Option<u8> {
    let name = name.to_lowercase();
    names.iter().position(|names| names.contains(&name.as_str())).map(|index| index as u8)
}

const CALLS: [(&[&str], Action); 5] = [
    (&["raise", "truco", "seis", "nove", "dez", "doze"], Action::Raise),
    (&["accept", "aceito", "aceita", "aceitar"], Action::Accept),
    (&["refuse", "corro", "corre", "correr"], Action::Refuse),
    (&["concede"], Action::Concede),
    (&["play"], Action::PlayOn),
];
const COVERS: [&str; 3] = ["down", "coberta", "encoberta"];
const NAMED_STAKES: [(&str, u32); 4] = [("seis", 6), ("nove", 9), ("dez", 10), ("doze", 12)];

/// An action, and its number in the list of moves that a user wrote. An action that was implied and
/// not written has the number 0.
pub type Step = (Action, usize);

/// An action as a user or a log wrote it, with any seat or stake that the text named.
#[derive(Clone, Copy)]
pub struct TypedMove {
    /// The number of the move in its text, from 1.
    pub number: usize,
    pub action: Action,
    /// The seat number that was written after a betting word, such as 2 in `raise2`.
    pub seat: Option<u32>,
    /// The stake that the word for a raise implies, such as 6 for `seis`.
    stake: Option<u32>,
}

impl TypedMove {
    /// A move that names no seat and no stake.
    fn new(number: usize, action: Action) -> TypedMove {
        TypedMove { number, action, seat: None, stake: None }
    }

    /// Whether the move names the partner of the seat that is asked in `position`, and so answers
    /// for it. Of a side at the brink, the seat that is asked is one of the first two to play.
    pub fn is_for_partner(self, position: &Position) -> bool {
        let (Some(named @ 1..=4), Ok(asked)) = (self.seat, position.check(Action::Defer)) else {
            return false;
        };
        let (named, leader) = (Seat::at(named as usize - 1), position.state().board.to_play);
        if self.action.is_decision() {
            named.turns_after(leader, 4) > 1
        } else {
            named == asked.partner()
        }
    }

    /// Plays the move in `position`, or says why it is illegal.
    pub fn play(self, position: &mut Position) -> Result<(), String> {
        position.play(self.action).map_err(|cause| cause.to_string())?;
        self.check_stake(position)
    }

    /// Checks that the raise just made in `position` reached the stake that its word implies, such
    /// as 6 for `seis`.
    pub fn check_stake(self, position: &Position) -> Result<(), String> {
        let offered = position.betting().offered;
        let Some(named) = self.stake.filter(|&named| named != offered) else { return Ok(()) };
        Err(tr!("this raise is to {offered}, not to {named}"))
    }
}

/// Reads the moves in `text`. A re-raise is one action, so an `accept` right before the same seat's
/// raise is left out. An error has the number of the move that cannot be read.
pub fn typed_moves(text: &str, reader: CardReader) -> Result<Vec<TypedMove>, (usize, Error)> {
    if let Some(cards) = reader.plain_cards(text) {
        let mut typed_moves = Vec::with_capacity(text.len() / 3 + 1);
        let typed = |(number, card)| TypedMove::new(number, Action::Play(card));
        typed_moves.extend((1..).zip(cards).map(typed));
        return Ok(typed_moves);
    }
    let words = Vec::from_iter(piece_words(text));
    let mut typed_moves = Vec::<TypedMove>::new();
    let mut rest = &words[..];
    let mut number = 0;
    while !rest.is_empty() {
        number += 1;
        let (mut typed, used) = reader.first_move(number, rest).map_err(|cause| (number, cause))?;
        rest = &rest[used..];
        let is_other_seat =
            |last: &TypedMove| last.seat.zip(typed.seat).is_some_and(|(one, other)| one != other);
        if typed.action == Action::Raise {
            let accepted =
                typed_moves.pop_if(|last| last.action == Action::Accept && !is_other_seat(last));
            typed.seat = typed.seat.or(accepted.and_then(|accepted| accepted.seat));
        }
        typed_moves.push(typed);
    }
    Ok(typed_moves)
}

/// Parses a betting word with an optional seat number, such as `truco` or `accept2`.
fn call(number: usize, word: &str) -> Option<TypedMove> {
    let name = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_name = |known: &&str| known.eq_ignore_ascii_case(name);
    let &(_, action) = CALLS.iter().find(|(names, _)| names.iter().any(is_name))?;
    let stake = NAMED_STAKES.iter().find(|(known, _)| is_name(known)).map(|&(_, stake)| stake);
    Some(TypedMove { number, action, seat: word[name.len()..].parse().ok(), stake })
}
