//! Puts a text into the reader's words.

use std::fmt::{
    Display, {self},
};
use std::sync::{Arc, LazyLock};

use polib::catalog::Catalog;

use super::field::{Field, Naming};
use super::wording::{Language, Wording};

/// In letters. A longer quote of what was typed would bury the cause.
const LONGEST_QUOTE: usize = 120;
const LONGEST_VALUE: usize = 4096;

pub(super) static PORTUGUESE: LazyLock<Catalog> = LazyLock::new(|| {
    let catalogue = include_bytes!("../../locales/pt-BR.po");
    polib::po_file::parse_from_reader(&catalogue[..]).expect("the tests read the catalogue")
});

/// A text that no catalogue has, such as a title from another crate's game, stays as it is.
pub(crate) fn translated(english: &str) -> &str {
    let entry = match Language::current() {
        Language::English => None,
        Language::Portuguese => PORTUGUESE.find_message(None, english, None),
    };
    entry.and_then(|entry| entry.msgstr().ok()).unwrap_or(english)
}

type Values<'a> = [(&'a str, &'a dyn Display)];

/// Each `{name}` takes the value of that name, and each `{--flag}` the reader's name for that field.
/// A value is never searched for braces, so a user's text stays text.
pub(crate) fn filled(template: &str, captured: &Values, given: &Values) -> String {
    let mut text = String::new();
    let mut rest = template;
    while let Some((before, gap)) = rest.split_once('{') {
        let (name, after) = gap.split_once('}').expect("the tests close every gap");
        text += before;
        text += &match name.strip_prefix("--") {
            Some(field) => Field(field).to_string(),
            None => {
                let value = captured.iter().chain(given).find(|(known, _)| *known == name);
                let value = value.expect("the tests give every gap its value").1.to_string();
                let is_quoted = before.ends_with('\'') && after.starts_with('\'');
                clipped(value, if is_quoted { LONGEST_QUOTE } else { LONGEST_VALUE })
            }
        };
        rest = after;
    }
    text + rest
}

fn clipped(mut text: String, letters: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(letters) {
        text.replace_range(end.., "…");
    }
    text
}

/// Whether it would move a terminal's cursor, or turn the text after it around.
pub(crate) fn is_unprintable(letter: char) -> bool {
    let is_direction = matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || is_direction
}

/// The field that a text is about, which is the first that it names.
pub(crate) fn first_field(template: &str) -> Option<&str> {
    Some(template.split_once("{--")?.1.split_once('}')?.0)
}

/// A form has its own word for each built-in strategy, whatever its version.
pub(crate) fn strategy_name(name: &str) -> String {
    let Naming::Labels(labels) = Wording::current().naming else { return name.into() };
    labels
        .get(name.trim_end_matches(char::is_numeric).trim_end_matches('-'))
        .map_or(name, String::as_str)
        .into()
}

impl Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.named(&Wording::current().naming))
    }
}

/// A text that is worded anew each time that it is shown: for the reader, and in English for a CSV.
#[derive(Clone)]
pub(crate) struct Sentence(Arc<dyn Fn() -> String + Send + Sync>);

impl Sentence {
    pub fn new(word: impl Fn() -> String + Send + Sync + 'static) -> Sentence {
        Sentence(Arc::new(word))
    }
}

impl Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0())
    }
}

/// As `format!`, in the reader's words: `tr!("Seat {seat} needs {--hand}, of {size}", size = hand.len())`.
macro_rules! tr {
    ($english:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::filled(
            $crate::language::translated($english),
            &simstats_macros::captured!($english $($name)*),
            &[$((stringify!($name), &$value)),*],
        )
    };
}
pub(crate) use tr;

/// As [`tr`], for a [`Sentence`].
macro_rules! later {
    ($($text:tt)+) => {
        $crate::language::Sentence::new(move || $crate::language::tr!($($text)+))
    };
}
pub(crate) use later;
