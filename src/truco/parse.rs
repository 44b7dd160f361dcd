//! Reads cards as people type them.

use std::str::FromStr;

use super::pieces::{Card, HAND_SIZE, Hand};
use crate::Error;
use crate::error::require;
use crate::text::piece_words;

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
const SUIT_NAMES: [&[&str]; 4] = [
    &["o", "♦", "♢", "ouros", "ouro"],
    &["e", "♠", "♤", "espadas", "espada"],
    &["c", "♥", "♡", "❤", "copas", "copa"],
    &["p", "♣", "♧", "paus", "pau"],
];

impl FromStr for Card {
    type Err = Error;

    /// Reads `4p`, `4♣` or `4 de paus`, in any letter case.
    fn from_str(text: &str) -> Result<Card, Error> {
        match cards(text)?[..] {
            [card] => Ok(card),
            _ => {
                Err(Error::Invalid(format!("'{text}' is not one card, such as 4p or 'Q de ouros'")))
            }
        }
    }
}

impl FromStr for Hand {
    type Err = Error;

    /// Reads cards separated by spaces, commas or `+`. `any` is the hand with no given cards.
    fn from_str(text: &str) -> Result<Hand, Error> {
        let mut hand = Hand::default();
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(hand);
        }
        let cards = cards(text)?;
        require!(!cards.is_empty(), "the hand is empty; give cards such as 4p, or 'any'");
        require!(
            cards.len() <= HAND_SIZE,
            "a hand has at most 3 cards, not {}; give each seat a --hand of its own",
            cards.len()
        );
        for card in cards {
            require!(!hand.contains(&card), "{card} is there twice; the deck has one of each card");
            hand.push(card);
        }
        Ok(hand)
    }
}

fn cards(text: &str) -> Result<Vec<Card>, Error> {
    // An emoji is the suit's symbol followed by a variation selector.
    let text = text.replace(['\u{fe0e}', '\u{fe0f}'], "");
    let words: Vec<&str> = piece_words(&text).collect();
    let (mut rest, mut cards) = (&words[..], Vec::new());
    loop {
        let (rank, suit, used) = match *rest {
            [] => return Ok(cards),
            [rank, of, suit, ..] if of.eq_ignore_ascii_case("de") => (rank, suit, 3),
            [rank, suit, ..] if find(&SUIT_NAMES, suit).is_some() => (rank, suit, 2),
            [word, ..] => {
                let last = word.char_indices().last().map_or(0, |(index, _)| index);
                (&word[..last], &word[last..], 1)
            }
        };
        cards.push(card(rank, suit, &rest[..used].join(" "))?);
        rest = &rest[used..];
    }
}

fn find(names: &[&[&str]], name: &str) -> Option<u8> {
    let name = name.to_lowercase();
    names.iter().position(|names| names.contains(&name.as_str())).map(|index| index as u8)
}

fn card(rank: &str, suit: &str, typed: &str) -> Result<Card, Error> {
    let english = [("h", "hearts", 'c'), ("d", "diamonds", 'o'), ("s", "spades", 'e')];
    let english = english.iter().find(|(letter, ..)| letter.eq_ignore_ascii_case(suit));
    Err(Error::Invalid(match (find(&RANK_NAMES, rank), find(&SUIT_NAMES, suit), english) {
        (Some(rank), Some(suit), _) => return Ok(Card::of(rank, suit)),
        (Some(_), _, Some((_, name, letter))) => format!(
            "'{typed}' has an English suit letter; write {rank}{letter} for {name}, since the suits are o (ouros ♦), e (espadas ♠), c (copas ♥) and p (paus ♣)"
        ),
        (None, Some(_), _) if rank.parse::<u32>().is_ok() => {
            format!("the deck has no card '{typed}'; its ranks are 4 5 6 7 Q J K A 2 3")
        }
        _ => format!(
            "'{typed}' is not a card; write a rank (4 5 6 7 Q J K A 2 3) and a suit (o e c p), as in 4p or '4 de paus'"
        ),
    }))
}
