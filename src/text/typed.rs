//! Reads names and lists as people type them.

use super::words::list;
use crate::Error;
use crate::error::invalid;
use crate::language::translated;

/// The words of a list of pieces, which people separate with spaces, commas or `+`, and which
/// programs print in brackets and quotes. An emoji's variation selector says nothing of the piece.
pub(crate) fn piece_words(text: &str) -> impl Iterator<Item = &str> {
    let is_between = |c: char| c.is_whitespace() || ",;+[]()'\"\u{fe0e}\u{fe0f}".contains(c);
    text.split(is_between).filter(|word| !word.is_empty())
}

/// Finds `name` among `choices`, in any letter case, or lists them in an error.
pub(crate) fn choose<T: Clone>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|(_, choice)| choice.clone()).ok_or_else(|| {
        let names = list(choices.iter().map(|(known, _)| known), "or");
        let what = translated(what);
        invalid!("there is no {what} '{name}'; choose {names}")
    })
}

/// Gives an enum of options its `name`, as flags and reports spell it, and reads it back.
macro_rules! named {
    ($options:ident, $what:literal, $($variant:ident = $name:literal),+) => {
        impl $options {
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $($options::$variant => $name),+
                }
            }
        }

        impl std::str::FromStr for $options {
            type Err = $crate::Error;

            fn from_str(name: &str) -> Result<$options, $crate::Error> {
                let choices = [$($options::$variant),+].map(|choice| (choice.name(), choice));
                $crate::text::choose($what, name, &choices)
            }
        }
    };
}
pub(crate) use named;

/// `sharp` for `sharp-1`.
pub(crate) fn unnumbered(name: &str) -> &str {
    let stem = name.trim().trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem.strip_suffix('-').filter(|_| stem != name.trim()).unwrap_or(name)
}
