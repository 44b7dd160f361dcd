//! A command's arguments ("fields") as Python and JavaScript send them, in JSON. They are converted
//! to command-line flags and parsed by clap.
//!
//! A field takes the same text as its flag, or a number, or a list where the text would have
//! several parts.

use std::error::Error as _;

use clap::error::ContextKind;
use clap::{Arg, ArgAction, ArgMatches, Args, Command};
use serde_json::{Map, Value};
use simstats_core::{Error, Field, Result, invalid, invalid_value, join, nearest, tr};
use simstats_truco::rules::CardReader;

use crate::domino;

/// The arguments of one call from Python or JavaScript, keyed by the names of their flags.
#[derive(Debug)]
pub(crate) struct Fields {
    values: Map<String, Value>,
    is_truco: bool,
}

impl Fields {
    /// Collects the `keywords` of a `command`. A keyword that is null or false counts as not given.
    pub fn new(command: &str, keywords: Map<String, Value>) -> Fields {
        let given = keywords.into_iter().filter(|(_, value)| !value.is_null() && *value != false);
        let values = given.map(|(name, value)| (name.replace('_', "-"), value)).collect();
        Fields { values, is_truco: command.ends_with(simstats_truco::rules::NAME) }
    }

    /// Parses and removes the fields that `Q` declares, and leaves the others.
    pub fn take<Q: Args>(&mut self) -> Result<Q> {
        let command = parser(Q::augment_args);
        let own = command.get_arguments().filter_map(|it| self.values.shift_remove_entry(name(it)));
        Fields { values: own.collect(), ..*self }.read()
    }

    /// Parses all the fields as `Q`, and refuses any that `Q` does not declare.
    pub fn read<Q: Args>(&self) -> Result<Q> {
        Q::from_arg_matches(&self.matches(Q::augment_args)?).map_err(Error::invalid)
    }

    /// Parses all the fields with the `flags` that a command declares.
    pub fn matches(&self, flags: fn(Command) -> Command) -> Result<ArgMatches> {
        let mut command = parser(flags);
        let (mut words, mut positional) = (Vec::new(), vec!["--".to_owned()]);
        for (field, value) in &self.values {
            let flag = command.get_arguments().find(|flag| name(flag) == field);
            let flag = flag.ok_or_else(|| unknown(field, &command))?;
            let takes_values = flag.get_action().takes_values();
            if flag.is_positional() {
                positional.extend(self.texts(flag, value));
            } else if *value == true && (!takes_values || flag.is_require_equals_set()) {
                words.push(format!("--{field}"));
            } else if takes_values {
                words.extend(self.texts(flag, value).iter().map(|it| format!("--{field}={it}")));
            } else {
                return Err(invalid_value(field, &shown(value), tr!("give true or false")));
            }
        }
        let matches = command.try_get_matches_from_mut([words, positional].concat());
        matches.map_err(|error| {
            let blamed = join(error.get(ContextKind::InvalidArg), "");
            let field = command.get_arguments().find(|flag| flag.to_string() == blamed).map(name);
            let given = field.and_then(|field| self.values.get_key_value(field));
            let Some((field, value)) = given else { return Error::invalid(error.kind()) };
            invalid_value(field, &shown(value), join(error.source(), ""))
        })
    }

    /// Converts a JSON `value` to command-line text, with one item for each time that its `flag`
    /// would be given.
    fn texts(&self, flag: &Arg, value: &Value) -> Vec<String> {
        let is_repeated = matches!(flag.get_action(), ArgAction::Append);
        match (name(flag), value) {
            ("hand", Value::Array(hands)) if is_repeated && !self.is_one_hand(hands) => {
                hands.iter().map(spaced).collect()
            }
            ("hand" | "moves" | "line" | "dorme" | "partner" | "vira", _) => vec![spaced(value)],
            ("players" | "hand-size" | "held" | "strategy", _) => vec![joined(value, ",")],
            ("strategies", _) => joined(value, ",").split(',').map(String::from).collect(),
            ("score", _) => vec![joined(value, "x")],
            ("shard", _) => vec![joined(value, "/")],
            ("bot", Value::Object(bots)) => {
                bots.iter().map(|(name, command)| format!("{name}={}", shown(command))).collect()
            }
            ("lacks", Value::Object(seats)) => {
                seats.iter().map(|(seat, lacks)| format!("{seat}={}", joined(lacks, ","))).collect()
            }
            _ if is_repeated => items(value).collect(),
            _ => vec![shown(value)],
        }
    }

    /// Whether a JSON list given as `hand` holds single tiles or cards, and so is one player's
    /// hand. Any other list has a hand for each seat.
    fn is_one_hand(&self, items: &[Value]) -> bool {
        let is_pair = |item: &Value| {
            item.as_array().is_some_and(|it| !it.is_empty() && it.iter().all(Value::is_number))
        };
        let is_piece = |text: &str| match self.is_truco {
            true => !text.trim().eq_ignore_ascii_case("any") && CardReader::count(text) == 1,
            false => text.parse::<domino::Tile>().is_ok(),
        };
        items.iter().any(is_pair)
            || (!items.is_empty() && items.iter().all(|item| item.as_str().is_some_and(is_piece)))
    }
}

/// A clap parser with only these `flags`. None is marked as required, since each command reports
/// its own missing arguments when it runs.
pub(super) fn parser(flags: fn(Command) -> Command) -> Command {
    let bare = Command::new("").no_binary_name(true).disable_help_flag(true);
    flags(bare).mut_args(|flag| flag.required(false))
}

fn name(flag: &Arg) -> &str {
    flag.get_long().unwrap_or(flag.get_id().as_str())
}

/// The error for an unknown keyword, with the nearest known one.
fn unknown(field: &str, command: &Command) -> Error {
    let near = nearest(field, command.get_arguments().map(name)).map(Field);
    let name = Field(field);
    match near {
        Some(near) => invalid!(field; "unknown keyword '{name}'; did you mean '{near}'?"),
        None => invalid!(field; "unknown keyword '{name}'"),
    }
}

/// Converts a JSON value to command-line text. `1e4` becomes `10000`, though it is a float to
/// Python.
fn shown(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) if number.is_f64() => join(number.as_f64(), ""),
        other => other.to_string(),
    }
}

fn items(value: &Value) -> impl Iterator<Item = String> {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().map(shown)
}

fn joined(value: &Value, separator: &str) -> String {
    join(items(value), separator)
}

/// Joins a JSON list of tiles, cards or moves with spaces. A pair of numbers becomes a tile, such
/// as `6/5`.
fn spaced(pieces: &Value) -> String {
    match pieces {
        Value::Array(pieces) => join(pieces.iter().map(|piece| joined(piece, "/")), " "),
        text => shown(text),
    }
}
