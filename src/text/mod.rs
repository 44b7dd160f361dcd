//! Text that goes out to people, and text that comes in from them: lists, numbers, nouns and names.

use std::fmt::Display;

use crate::language::{Language, translated};
use crate::{Error, invalid};

pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// "a, b and c", with the given last word.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => {
            format!("{} {} {last}", items.join(", "), translated(conjunction))
        }
        last => last.unwrap_or_default(),
    }
}

/// "1,234,567".
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        return number.to_string();
    }
    let mark = Language::current().thousands_mark();
    format!("{}{mark}{:03}", grouped(number / 1000), number % 1000)
}

/// "25.07", to that many decimals.
pub(crate) fn fixed(number: f64, decimals: usize) -> String {
    with_decimal_mark(&format!("{number:.decimals$}"))
}

/// "2.5", with no more than `decimals`, and no zeros at its end.
pub(crate) fn trimmed(number: f64, decimals: usize) -> String {
    with_decimal_mark(format!("{number:.decimals$}").trim_end_matches('0').trim_end_matches('.'))
}

/// A number that was written with a point, as the reader writes it.
pub(crate) fn with_decimal_mark(number: &str) -> String {
    number.replace('.', Language::current().decimal_mark())
}

/// "25.1%". A chance that is neither 0 nor 1 is never rounded to either.
pub(crate) fn percent(share: f64, decimals: usize) -> String {
    const ROUNDING_ERROR: f64 = 1e-9;
    let percent = 100.0 * share.clamp(0.0, 1.0);
    let step = 0.1f64.powi(decimals as i32);
    if (ROUNDING_ERROR..step / 2.0).contains(&percent) {
        return format!("<{}%", fixed(step, decimals));
    }
    if (ROUNDING_ERROR..step / 2.0).contains(&(100.0 - percent)) {
        return format!(">{}%", fixed(100.0 - step, decimals));
    }
    fixed(percent, decimals) + "%"
}

/// `both_ends` becomes "Both ends".
pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A thing that sentences count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Default)]
pub(crate) enum Noun {
    Card,
    Deal,
    Double,
    #[default]
    Game,
    Hand,
    Manilha,
    Match,
    OrderedDeal,
    Pip,
    Player,
    Point,
    Test,
    Thread,
    Tile,
    Trick,
}

impl Noun {
    pub fn one(self) -> &'static str {
        translated(self.forms()[0])
    }

    pub fn many(self) -> &'static str {
        translated(self.forms()[1])
    }

    /// "1 game", "2,000 games".
    pub fn counted(self, number: u64) -> String {
        format!("{} {}", grouped(number), if number == 1 { self.one() } else { self.many() })
    }

    fn forms(self) -> [&'static str; 2] {
        match self {
            Noun::Card => ["card", "cards"],
            Noun::Deal => ["deal", "deals"],
            Noun::Double => ["double", "doubles"],
            Noun::Game => ["game", "games"],
            Noun::Hand => ["hand", "hands"],
            Noun::Manilha => ["manilha", "manilhas"],
            Noun::Match => ["match", "matches"],
            Noun::OrderedDeal => ["ordered deal", "ordered deals"],
            Noun::Pip => ["pip", "pips"],
            Noun::Player => ["player", "players"],
            Noun::Point => ["point", "points"],
            Noun::Test => ["test", "tests"],
            Noun::Thread => ["thread", "threads"],
            Noun::Tile => ["tile", "tiles"],
            Noun::Trick => ["trick", "tricks"],
        }
    }
}

/// Reads `1234567`, or the same in groups of three with one kind of separator.
pub(crate) fn ungrouped(text: &str) -> Option<u64> {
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

/// Reads `99%`, `0.99` or `0,99`.
pub(crate) fn proportion(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    let (number, whole) = text.strip_suffix('%').map_or((&*text, 1.0), |number| (number, 100.0));
    Some(number.trim().parse::<f64>().ok()? / whole).filter(|value| value.is_finite())
}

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

/// The one of `names` that `typed` is most likely a slip for, if it is near any.
pub(crate) fn nearest<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(typed, name);
    let is_slip =
        |name: &&str| name.starts_with(typed) || typed.starts_with(name) || likeness(name) > 0.65;
    names.filter(is_slip).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
}
