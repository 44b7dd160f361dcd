//! Reads tiles as people type them.

use std::str::FromStr;

use super::pieces::{Hand, Tile, VALUES};
use crate::Error;
use crate::error::require;
use crate::text::piece_words;

impl FromStr for Tile {
    type Err = Error;

    /// Reads `6/5`, `6-5`, `6x5`, `6:5`, `6|5` or `[6|5]`, with either half first.
    fn from_str(text: &str) -> Result<Tile, Error> {
        let bare = text.trim().trim_start_matches('[').trim_end_matches(']');
        let halves = bare.split_once(['/', '-', 'x', 'X', '×', ':', '|']);
        let Some((Ok(a), Ok(b))) = halves.map(|(a, b)| (a.parse::<u32>(), b.parse::<u32>())) else {
            let sentence =
                format!("'{text}' is not a tile; write its two halves, as in 6/5 or 6x5");
            return Err(Error::Invalid(sentence));
        };
        require!(a.max(b) < VALUES.into(), "there is no tile {text}; each half is from 0 to 6");
        Ok(Tile::of(a as u8, b as u8))
    }
}

impl FromStr for Hand {
    type Err = Error;

    /// Reads tiles separated by spaces, commas or `+`. `any` is the hand with no given tiles.
    fn from_str(text: &str) -> Result<Hand, Error> {
        let mut hand = Hand::default();
        if text.trim().eq_ignore_ascii_case("any") {
            return Ok(hand);
        }
        for word in piece_words(text) {
            let tile = word.parse()?;
            require!(
                !hand.contains(tile),
                "{word} repeats the tile {tile}; the set has one of each, so leave it out"
            );
            hand = hand.with(tile);
        }
        require!(!hand.is_empty(), "the hand is empty; give tiles such as 6/5, or 'any'");
        Ok(hand)
    }
}
