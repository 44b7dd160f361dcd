//! Parsers for tiles, hands and lists of moves, as people type them and other programs print them.

use std::str::FromStr;

use simstats_core::{Error, Result, invalid, join, piece_words, require};

use crate::rules::{Action, Hand, Tile, VALUES};

/// The characters that may separate a tile's halves.
const BARS: [char; 7] = ['/', '-', 'x', 'X', '×', ':', '|'];
/// The first code points of Unicode's horizontal and vertical domino tiles. Each run has the 49
/// ordered pairs, from 0/0 to 6/6.
const UNICODE_RUNS: [u32; 2] = [0x1F031, 0x1F063];

impl FromStr for Tile {
    type Err = Error;

    /// Reads `6/5`, `6-5`, `6x5`, `6:5`, `6|5`, `[6 | 5]`, `(6, 5)`, `<6:5>` or `🁠`, with either
    /// half first.
    fn from_str(text: &str) -> Result<Tile> {
        let [word] = &tile_words(text)[..] else { return Err(not_a_tile(text)) };
        tile(word)
    }
}

impl FromStr for Hand {
    type Err = Error;

    /// Reads tiles separated by spaces, commas or `+`. The word `any` gives an empty hand, which
    /// leaves all of a seat's tiles to the deal.
    fn from_str(text: &str) -> Result<Hand> {
        Ok(tiles_in_order(text)?.into_iter().collect())
    }
}

/// Parses a hand, and keeps its tiles in the order in which they were written.
pub fn tiles_in_order(text: &str) -> Result<Vec<Tile>> {
    let mut tiles = Vec::new();
    if text.trim().eq_ignore_ascii_case("any") {
        return Ok(tiles);
    }
    for word in tile_words(text) {
        let tile = tile(&word)?;
        let fresh = !tiles.contains(&tile);
        require!(fresh, "{word} repeats the tile {tile}; the set has one of each, so leave it out");
        tiles.push(tile);
    }
    require!(!tiles.is_empty(), "the hand is empty; give tiles such as 6/5, or 'any'");
    Ok(tiles)
}

/// One entry in a list of moves that a user wrote. `first` is the tile's half that was written
/// first, such as 5 in `5/6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypedMove {
    Lay { tile: Tile, first: u8 },
    Draw,
    Pass,
}

impl TypedMove {
    #[inline]
    fn lay(first: u8, second: u8) -> TypedMove {
        TypedMove::Lay { tile: Tile::of(first, second), first }
    }

    /// The action that this move means when the open ends are `ends`. A tile is matched by the half
    /// that was written first, unless only its other half fits. If neither fits, the action is one
    /// that [`Position`](super::Position) refuses.
    pub fn action(self, ends: Option<[u8; 2]>) -> Action {
        match (self, ends) {
            (TypedMove::Lay { tile, .. }, None) => Action::Open(tile),
            (TypedMove::Lay { tile, first }, Some(ends)) => {
                let end = [first, tile.pips() - first].into_iter().find(|half| ends.contains(half));
                Action::Lay { tile, end: end.unwrap_or(first) }
            }
            (TypedMove::Draw, _) => Action::Draw,
            (TypedMove::Pass, _) => Action::Pass,
        }
    }
}

/// Parses a list of tiles, passes and draws, in English or Portuguese.
pub fn typed_moves(text: &str) -> impl Iterator<Item = Result<TypedMove>> {
    // Logs have millions of cells, nearly all spelled as `--log` spells them, so that spelling has
    // a fast path with no allocation.
    let mut rest = text.as_bytes();
    let plain = std::iter::from_fn(move || {
        let (typed, after) = plain_move(rest)?;
        rest = after;
        Some(typed)
    });
    let width = |typed| if matches!(typed, TypedMove::Lay { .. }) { 4 } else { 5 };
    let is_plain = plain.clone().map(width).sum::<usize>() > text.len();
    let words = if is_plain { Vec::new() } else { tile_words(text) };
    let typed = words.into_iter().map(|word| match word.to_lowercase().as_str() {
        "pass" | "passa" | "passo" | "passou" | "passar" => Ok(TypedMove::Pass),
        "draw" | "compra" | "compro" | "comprou" | "comprar" => Ok(TypedMove::Draw),
        _ => halves(&word).map(|(first, second)| TypedMove::lay(first, second)),
    });
    plain.take_while(move |_| is_plain).map(Ok).chain(typed)
}

/// Parses one move in the log's own spelling, and returns it with the text after the next space.
#[inline]
fn plain_move(text: &[u8]) -> Option<(TypedMove, &[u8])> {
    let (typed, rest) = match text {
        [first @ b'0'..=b'6', b'x' | b'/' | b'-', second @ b'0'..=b'6', rest @ ..] => {
            (TypedMove::lay(first - b'0', second - b'0'), rest)
        }
        [b'p', b'a', b's', b's', rest @ ..] => (TypedMove::Pass, rest),
        [b'd', b'r', b'a', b'w', rest @ ..] => (TypedMove::Draw, rest),
        _ => return None,
    };
    Some((typed, if rest.is_empty() { rest } else { rest.strip_prefix(b" ")? }))
}

fn tile(word: &str) -> Result<Tile> {
    halves(word).map(|(first, second)| Tile::of(first, second))
}

/// Parses a tile's two halves, in the order in which they were written.
fn halves(word: &str) -> Result<(u8, u8)> {
    let halves = word.split_once(BARS).map(|(a, b)| (half(a), half(b)));
    let Some((Some(a), Some(b))) = halves else { return Err(not_a_tile(word)) };
    require!(a.max(b) < VALUES.into(), "there is no tile {word}; each half is from 0 to 6");
    Ok((a as u8, b as u8))
}

/// Parses one half. `5.0` is accepted, because some programs keep the halves as floats.
fn half(text: &str) -> Option<u32> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

fn not_a_tile(text: &str) -> Error {
    let text = join(text.split_whitespace(), " ");
    if is_date(&text.to_lowercase()) {
        return invalid!(
            "'{text}' is a date or a time, which a spreadsheet makes of a tile such as 6/5; write it 6x5, which stays as it is"
        );
    }
    invalid!("'{text}' is not a tile; write its two halves, as in 6/5 or 6x5")
}

/// Whether `word` is a date or a time that a spreadsheet could make of a tile, such as `6-mai`,
/// `06/05/2026`, `06:05:00` or a serial day number. No half is above 6, so no month is after June.
fn is_date(word: &str) -> bool {
    const MONTHS: [&str; 9] = ["jan", "fev", "feb", "mar", "abr", "apr", "mai", "may", "jun"];
    let is_number = |part: &str| part.parse::<u32>().is_ok();
    let is_month = |part: &str| MONTHS.iter().any(|month| part.starts_with(month));
    match word.split(['/', '-', ':']).collect::<Vec<_>>()[..] {
        [days] => days.parse().is_ok_and(|days: u32| (36_000..60_000).contains(&days)),
        [a, b] => (is_number(a) && is_month(b)) || (is_month(a) && is_number(b)),
        [a, b, c] => is_number(a) && (is_number(b) || is_month(b)) && is_number(c),
        _ => false,
    }
}

/// Splits a list of tiles into one string for each, without brackets or spaces: `[6 | 5] (3, 2)`
/// gives `6|5` and `3/2`.
fn tile_words(text: &str) -> Vec<String> {
    let text: String = text.chars().map(in_ascii).collect();
    let mut words = Vec::new();
    for group in text.split(['[', ']', '(', ')', '{', '}', '<', '>']) {
        let parts: Vec<&str> = piece_words(group).collect();
        let mut rest = &parts[..];
        if let [a, b] = *rest
            && half(a).and(half(b)).is_some()
        {
            words.push(format!("{a}/{b}"));
            continue;
        }
        while !rest.is_empty() {
            let is_spaced = matches!(rest, [_, bar, _, ..] if bar.strip_prefix(BARS) == Some(""));
            let (word, after) = rest.split_at(if is_spaced { 3 } else { 1 });
            words.push(word.concat());
            rest = after;
        }
    }
    words
}

/// Spells a Unicode tile as `6/5`, and leaves any other character as it is.
fn in_ascii(letter: char) -> String {
    let values = u32::from(VALUES);
    let place = |first| u32::from(letter).checked_sub(first).filter(|&it| it < values * values);
    let pair = UNICODE_RUNS.into_iter().find_map(place);
    pair.map_or_else(|| letter.into(), |pair| format!(" {}/{} ", pair / values, pair % values))
}
