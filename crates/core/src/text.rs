//! Text helpers: lists, numbers and plurals in the reader's language, and lenient parsing of the
//! numbers and names that people type.

use std::fmt::Display;

use crate::{Language, Result, invalid, translated};

pub fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// Joins `items` as in "a, b and c". The `conjunction` is given in English, and translated.
pub fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        return last;
    }
    format!("{} {} {last}", items.join(", "), translated(conjunction))
}

/// Formats a number with thousands separators: "1,234,567".
pub fn grouped(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    let mark = Language::current().thousands_mark;
    format!("{}{mark}{:03}", grouped(number / 1000), number % 1000)
}

/// Formats a number with exactly `decimals` decimals: "25.07".
pub fn fixed(number: f64, decimals: usize) -> String {
    with_decimal_mark(&format!("{number:.decimals$}"))
}

/// Formats a number with at most `decimals` decimals, without trailing zeros: "2.5".
pub(crate) fn trimmed(number: f64, decimals: usize) -> String {
    with_decimal_mark(format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.'))
}

/// Replaces the point in `number` by the reader's decimal mark.
pub fn with_decimal_mark(number: &str) -> String {
    number.replace('.', Language::current().decimal_mark)
}

/// Formats a share as a percentage: "25.1%". A share strictly between 0 and 1 is never rounded to
/// 0% or 100%, but shown as "<0.1%" or ">99.9%".
pub fn percent(share: f64, decimals: usize) -> String {
    const ROUNDING_ERROR: f64 = 1e-9;
    let percent = 100.0 * share.clamp(0.0, 1.0);
    let step = 0.1f64.powi(decimals as i32);
    let rounds_to_zero = |gap: f64| (ROUNDING_ERROR..step / 2.0).contains(&gap);
    match percent {
        _ if rounds_to_zero(percent) => format!("<{}%", fixed(step, decimals)),
        _ if rounds_to_zero(100.0 - percent) => format!(">{}%", fixed(100.0 - step, decimals)),
        _ => fixed(percent, decimals) + "%",
    }
}

/// Turns an identifier into a label: `both_ends` becomes "Both ends".
pub fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A countable noun, by its English singular and plural. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Noun(&'static str, &'static str);

impl Noun {
    pub const CARD: Noun = Noun("card", "cards");
    pub const DEAL: Noun = Noun("deal", "deals");
    pub const DOUBLE: Noun = Noun("double", "doubles");
    pub const GAME: Noun = Noun("game", "games");
    pub const HAND: Noun = Noun("hand", "hands");
    pub const MANILHA: Noun = Noun("manilha", "manilhas");
    pub const MATCH: Noun = Noun("match", "matches");
    pub const ORDERED_DEAL: Noun = Noun("ordered deal", "ordered deals");
    pub const PIP: Noun = Noun("pip", "pips");
    pub const PLAYER: Noun = Noun("player", "players");
    pub const POINT: Noun = Noun("point", "points");
    pub const TEST: Noun = Noun("test", "tests");
    pub const THREAD: Noun = Noun("thread", "threads");
    pub const TILE: Noun = Noun("tile", "tiles");
    pub const TRICK: Noun = Noun("trick", "tricks");

    /// The singular, in the reader's language.
    pub fn one(self) -> &'static str {
        translated(self.0)
    }

    /// The plural, in the reader's language.
    pub fn many(self) -> &'static str {
        translated(self.1)
    }

    /// The number with the form that fits it: "1 game", "2,000 games".
    pub fn counted(self, number: u64) -> String {
        format!("{} {}", grouped(number), if number == 1 { self.one() } else { self.many() })
    }
}

/// Parses an integer that is plain, as in `1234567`, or in groups of three with one kind of
/// separator, as in `1,234,567`.
pub fn ungrouped(text: &str) -> Option<u64> {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let Some(separator) = text.chars().find(|letter| !letter.is_ascii_digit()) else {
        return text.parse().ok();
    };
    let (first, rest) = text.split_once(separator)?;
    let is_grouped = ",._' \u{a0}\u{202f}".contains(separator)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(separator).all(|group| group.len() == 3 && digits(group));
    text.replace(separator, "").parse().ok().filter(|_| is_grouped)
}

/// Parses a proportion that is written as `99%`, `0.99` or `0,99`.
pub fn proportion(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    let (number, whole) = text.strip_suffix('%').map_or((&*text, 1.0), |number| (number, 100.0));
    Some(number.trim().parse::<f64>().ok()? / whole).filter(|value| value.is_finite())
}

/// Splits a list of tiles or cards into words. People separate them with spaces, commas or `+`, and
/// programs add brackets and quotes. Emoji variation selectors are dropped too.
pub fn piece_words(text: &str) -> impl Iterator<Item = &str> {
    let is_between = |c: char| c.is_whitespace() || ",;+[]()'\"\u{fe0e}\u{fe0f}".contains(c);
    text.split(is_between).filter(|word| !word.is_empty())
}

/// Finds `name` among `choices`, ignoring case. `what` is the noun for a choice in the error:
/// "there is no {what} 'x'; choose a or b".
pub fn choose<T: Clone>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|(_, choice)| choice.clone()).ok_or_else(|| {
        let names = list(choices.iter().map(|(known, _)| known), "or");
        let what = translated(what);
        invalid!("there is no {what} '{name}'; choose {names}")
    })
}

/// Implements `name` and `FromStr` for an enum, with each variant's spelling in flags and reports.
#[macro_export]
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

/// A player's name without its version number: `sharp` for `sharp-1`.
pub fn unnumbered(name: &str) -> &str {
    let stem = name.trim().trim_end_matches(|letter: char| letter.is_ascii_digit());
    stem.strip_suffix('-').filter(|_| stem != name.trim()).unwrap_or(name)
}

/// The name that `typed` is most likely a typo for, if any is close enough.
pub fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(typed, name);
    let is_slip =
        |name: &&str| name.starts_with(typed) || typed.starts_with(name) || likeness(name) > 0.65;
    names.filter(is_slip).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
