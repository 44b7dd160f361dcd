//! Reads the values of fields as a program gives them. A field takes the text that its flag would,
//! or a number, and a list where the text would have several parts.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use serde::de::{Deserialize, Deserializer, Error};
use serde_json::Value;

use super::table::Table;
use super::values::{
    Precision, Shard, Sizes, Which, {self},
};
use crate::Seat;
use crate::domino::Draw;
use crate::game::matches::Score;
use crate::language::tr;
use crate::report::Confidence;
use crate::text::join;

/// For each parser of [`values`], one of the same name. With a separator, it takes a list too.
macro_rules! from_text {
    ($($parser:ident -> $value:ty $(, $separator:literal)?;)+) => {$(
        pub(super) fn $parser<'de, D: Deserializer<'de>>(given: D) -> Result<Option<$value>, D::Error> {
            read(given, None$(.or(Some($separator)))?, values::$parser)
        }
    )+};
}

from_text! {
    confidence -> Confidence;
    count -> u64;
    precision -> Precision;
    score -> Score, "x";
    seat -> Seat;
    gap -> f64;
    seconds -> Duration;
    seed -> u64;
    shard -> Shard, "/";
    sizes -> Sizes, ",";
    threads -> usize;
    which -> Which;
}

pub(super) fn number<'de, D: Deserializer<'de>, T: TryFrom<u64>>(
    given: D,
) -> Result<Option<T>, D::Error> {
    read(given, None, values::number)
}

pub(super) fn named<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    given: D,
) -> Result<Option<T>, D::Error> {
    read(given, None, str::parse)
}

pub(super) fn switch<'de, D: Deserializer<'de>>(given: D) -> Result<bool, D::Error> {
    Value::deserialize(given)?.as_bool().ok_or_else(|| Error::custom(tr!("give true or false")))
}

pub(super) fn draw<'de, D: Deserializer<'de>>(given: D) -> Result<Option<Draw>, D::Error> {
    match Value::deserialize(given)? {
        Value::Bool(true) => Ok(Some(Draw::UntilFit)),
        other => named(other).map_err(Error::custom),
    }
}

/// Pieces or moves, where a pair of numbers is a tile.
pub(super) fn pieces<'de, D: Deserializer<'de>, T: From<String>>(given: D) -> Result<T, D::Error> {
    Ok(spaced(&Value::deserialize(given)?).into())
}

/// A hand for each seat, or the pieces of the first. A list of single pieces is one hand.
pub(super) fn hands<'de, D: Deserializer<'de>, T: Table>(
    given: D,
) -> Result<Vec<String>, D::Error> {
    let is_pair =
        |item: &Value| item.as_array().is_some_and(|halves| halves.iter().all(Value::is_number));
    let is_piece = |item: &Value| item.as_str().is_some_and(T::is_one_piece);
    let is_one_hand = |items: &[Value]| {
        items.iter().any(is_pair) || (!items.is_empty() && items.iter().all(is_piece))
    };
    Ok(match Value::deserialize(given)? {
        Value::Array(hands) if !is_one_hand(&hands) => hands.iter().map(spaced).collect(),
        hand => vec![spaced(&hand)],
    })
}

pub(super) fn names<'de, D: Deserializer<'de>>(given: D) -> Result<Vec<String>, D::Error> {
    Ok(joined(&Value::deserialize(given)?, ",").split(',').map(String::from).collect())
}

/// One text, or several.
pub(super) fn texts<'de, D: Deserializer<'de>>(given: D) -> Result<Vec<String>, D::Error> {
    Ok(items(&Value::deserialize(given)?).collect())
}

pub(super) fn paths<'de, D: Deserializer<'de>>(given: D) -> Result<Vec<PathBuf>, D::Error> {
    Ok(items(&Value::deserialize(given)?).map(PathBuf::from).collect())
}

/// Commands by their bots' names, or texts such as `mine=python3 bot.py`.
pub(super) fn bots<'de, D: Deserializer<'de>>(given: D) -> Result<Vec<(String, String)>, D::Error> {
    let texts: Vec<String> = match Value::deserialize(given)? {
        Value::Object(bots) => {
            bots.iter().map(|(name, command)| format!("{name}={}", shown(command))).collect()
        }
        other => items(&other).collect(),
    };
    texts.iter().map(|text| values::bot(text).map_err(Error::custom)).collect()
}

/// A value as it would be typed. `1e4` is a whole number, though it is a float to Python.
pub(super) fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => join(number.as_f64(), ""),
        other => other.to_string(),
    }
}

fn read<'de, D: Deserializer<'de>, T, E: Display>(
    given: D,
    separator: Option<&str>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, D::Error> {
    let value = Value::deserialize(given)?;
    let text = separator.map_or_else(|| shown(&value), |separator| joined(&value, separator));
    parse(&text).map(Some).map_err(Error::custom)
}

fn items(value: &Value) -> impl Iterator<Item = String> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(shown)
}

fn joined(value: &Value, separator: &str) -> String {
    join(items(value), separator)
}

fn spaced(pieces: &Value) -> String {
    match pieces {
        Value::Array(pieces) => join(pieces.iter().map(|piece| joined(piece, "/")), " "),
        text => shown(text),
    }
}
