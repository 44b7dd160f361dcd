//! Reads a hand's cards and bets, as the log writes them and as people type them.

use super::notation::CardReader;
use super::pieces::Card;
use super::position::{Action, Position};
use crate::Error;
use crate::language::tr;
use crate::text::piece_words;

const CALLS: [(&[&str], Action); 5] = [
    (&["raise", "truco", "seis", "nove", "dez", "doze"], Action::Raise),
    (&["accept", "aceito", "aceita", "aceitar"], Action::Accept),
    (&["refuse", "corro", "corre", "correr"], Action::Refuse),
    (&["concede"], Action::Concede),
    (&["play"], Action::PlayOn),
];
const COVERS: [&str; 3] = ["down", "coberta", "encoberta"];
const NAMED_STAKES: [(&str, u32); 4] = [("seis", 6), ("nove", 9), ("dez", 10), ("doze", 12)];

/// An action, and the number of the word that told it. One that went without saying has 0.
pub(crate) type Step = (Action, usize);

#[derive(Clone, Copy)]
pub(crate) struct TypedMove {
    /// Its place among the words, from 1.
    pub number: usize,
    pub action: Action,
    /// The seat number that a call was written with.
    pub seat: Option<u32>,
    /// The stake that a raise named.
    stake: Option<u32>,
}

impl TypedMove {
    fn of_card(number: usize, card: Card) -> TypedMove {
        TypedMove { number, action: Action::Play(card), seat: None, stake: None }
    }

    /// The error is the cause.
    pub(crate) fn play(self, position: &mut Position) -> Result<(), String> {
        position.play(self.action).map_err(|cause| cause.to_string())?;
        self.check_stake(position)
    }

    /// Whether a raise that has just been made in `position` is to the stake that it named.
    pub(crate) fn check_stake(self, position: &Position) -> Result<(), String> {
        let offered = position.betting().offered;
        match self.stake.filter(|&named| named != offered) {
            Some(named) => Err(tr!("this raise is to {offered}, not to {named}")),
            None => Ok(()),
        }
    }
}

/// A raise back is one action, so an `accept` right before a raise is left out. An error comes with
/// the number of its move.
pub(crate) fn typed_moves(
    text: &str,
    reader: CardReader,
) -> Result<Vec<TypedMove>, (usize, Error)> {
    if let Some(cards) = reader.plain_cards(text) {
        let mut typed_moves = Vec::with_capacity(text.len() / 3 + 1);
        typed_moves.extend((1..).zip(cards).map(|(number, card)| TypedMove::of_card(number, card)));
        return Ok(typed_moves);
    }
    let words = Vec::from_iter(piece_words(text));
    let mut typed_moves = Vec::<TypedMove>::new();
    let mut rest = &words[..];
    let mut number = 0;
    while !rest.is_empty() {
        number += 1;
        let (typed, used) = first_move(number, rest, reader).map_err(|cause| (number, cause))?;
        rest = &rest[used..];
        let is_other_seat =
            |last: &TypedMove| last.seat.zip(typed.seat).is_some_and(|(one, other)| one != other);
        if typed.action == Action::Raise {
            typed_moves.pop_if(|last| last.action == Action::Accept && !is_other_seat(last));
        }
        typed_moves.push(typed);
    }
    Ok(typed_moves)
}

/// With the number of words that it takes.
fn first_move(
    number: usize,
    words: &[&str],
    reader: CardReader,
) -> Result<(TypedMove, usize), Error> {
    if let [rank, suit] = *words[0].as_bytes()
        && let Some(card) = reader.plain_card(rank, suit)
    {
        return Ok((TypedMove::of_card(number, card), 1));
    }
    let (name, rest) =
        words[0].split_once(':').map_or((words[0], None), |(name, rest)| (name, Some(rest)));
    if COVERS.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        let (action, used) = cover(rest, &words[1..], reader)?;
        return Ok((TypedMove { number, action, seat: None, stake: None }, 1 + used));
    }
    // "Seis" is a raise, unless a suit follows it.
    let called = call(number, words[0]);
    if let Some(call) = called.filter(|_| !words[0].eq_ignore_ascii_case("seis")) {
        return Ok((call, 1));
    }
    match reader.first_card(words) {
        (Ok(card), used) => Ok((TypedMove::of_card(number, card), used)),
        (Err(cause), _) => called.map(|call| (call, 1)).ok_or(cause),
    }
}

/// The card is named after a colon, if at all. With the number of `later` words that it takes.
fn cover(
    after_colon: Option<&str>,
    later: &[&str],
    reader: CardReader,
) -> Result<(Action, usize), Error> {
    let Some(start) = after_colon else { return Ok((Action::CoverUnseen, 0)) };
    let own_words = usize::from(!start.is_empty());
    let words = [&[start][..own_words], later].concat();
    if words.is_empty() {
        return Ok((Action::CoverUnseen, 0));
    }
    let (card, used) = reader.first_card(&words);
    Ok((Action::Cover(card?), used - own_words))
}

fn call(number: usize, word: &str) -> Option<TypedMove> {
    let name = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let is_name = |known: &&str| known.eq_ignore_ascii_case(name);
    let &(_, action) = CALLS.iter().find(|(names, _)| names.iter().any(is_name))?;
    let stake = NAMED_STAKES.iter().find(|(known, _)| is_name(known)).map(|&(_, stake)| stake);
    Some(TypedMove { number, action, seat: word[name.len()..].parse().ok(), stake })
}
