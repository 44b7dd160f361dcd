//! Reads a hand's cards and bets, as the log writes them and as people type them.

use super::parse::Suits;
use super::position::Action;
use crate::Error;
use crate::text::piece_words;

const CALLS: [(&str, Action); 9] = [
    ("raise", Action::Raise),
    ("truco", Action::Raise),
    ("seis", Action::Raise),
    ("nove", Action::Raise),
    ("doze", Action::Raise),
    ("accept", Action::Accept),
    ("refuse", Action::Refuse),
    ("concede", Action::Concede),
    ("play", Action::PlayOn),
];

#[derive(Clone, Copy)]
pub(crate) struct Deed {
    /// Its place among the words, from 1.
    pub number: usize,
    pub action: Action,
    /// The seat number that a call was written with.
    pub seat: Option<u32>,
}

/// A raise back is one action, so an `accept` right before a raise is left out. An error comes with
/// the number of its move.
pub(super) fn deeds(text: &str, suits: Suits) -> Result<Vec<Deed>, (usize, Error)> {
    if let Some(cards) = suits.plain_cards(text) {
        let mut deeds = Vec::with_capacity(text.len() / 3 + 1);
        deeds.extend((1..).zip(cards).map(|(number, card)| Deed {
            number,
            action: Action::Play(card),
            seat: None,
        }));
        return Ok(deeds);
    }
    let (words, mut deeds) = (Vec::from_iter(piece_words(text)), Vec::<Deed>::new());
    let (mut rest, mut number) = (&words[..], 0);
    while !rest.is_empty() {
        number += 1;
        let ((action, seat), used) = first_action(rest, suits).map_err(|cause| (number, cause))?;
        rest = &rest[used..];
        let is_other_seat =
            |last: &Deed| last.seat.zip(seat).is_some_and(|(one, other)| one != other);
        if action == Action::Raise {
            deeds.pop_if(|last| last.action == Action::Accept && !is_other_seat(last));
        }
        deeds.push(Deed { number, action, seat });
    }
    Ok(deeds)
}

/// With the seat that it names, and the number of words that it takes.
fn first_action(words: &[&str], suits: Suits) -> Result<((Action, Option<u32>), usize), Error> {
    if let [rank, suit] = *words[0].as_bytes()
        && let Some(card) = suits.plain_card(rank, suit)
    {
        return Ok(((Action::Play(card), None), 1));
    }
    // "Seis" is a raise, unless a suit follows it.
    let called = call(words[0]);
    if let Some(call) = called.filter(|_| !words[0].eq_ignore_ascii_case("seis")) {
        return Ok((call, 1));
    }
    match suits.first_card(words) {
        (Ok(card), used) => Ok(((Action::Play(card), None), used)),
        (Err(cause), _) => called.map(|call| (call, 1)).ok_or(cause),
    }
}

fn call(word: &str) -> Option<(Action, Option<u32>)> {
    let name = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let &(_, action) = CALLS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some((action, word[name.len()..].parse().ok()))
}
