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
pub(super) struct Deed {
    /// Its place among the words, from 1.
    pub number: usize,
    pub action: Action,
    /// The seat number that a call was written with.
    pub seat: Option<u32>,
}

/// A raise back is one action, so an `accept` right before a raise is left out. An error comes with
/// the number of its move.
pub(super) fn deeds(text: &str, suits: Suits) -> Result<Vec<Deed>, (usize, Error)> {
    let (words, mut deeds) = (Vec::from_iter(piece_words(text)), Vec::<Deed>::new());
    let (mut rest, mut number) = (&words[..], 0);
    while !rest.is_empty() {
        number += 1;
        let (read, used) = suits.first_card(rest);
        let (action, seat) = match (read, call(rest[0])) {
            (Ok(card), _) => (Action::Play(card), None),
            (_, Some(call)) => call,
            (Err(cause), None) => return Err((number, cause)),
        };
        rest = &rest[if matches!(action, Action::Play(_)) { used } else { 1 }..];
        let is_other_seat =
            |last: &Deed| last.seat.zip(seat).is_some_and(|(one, other)| one != other);
        if action == Action::Raise {
            deeds.pop_if(|last| last.action == Action::Accept && !is_other_seat(last));
        }
        deeds.push(Deed { number, action, seat });
    }
    Ok(deeds)
}

fn call(word: &str) -> Option<(Action, Option<u32>)> {
    let name = word.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let &(_, action) = CALLS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    Some((action, word[name.len()..].parse().ok()))
}
