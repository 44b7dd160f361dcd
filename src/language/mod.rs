//! How text is worded for its reader. The code writes English, and looks other languages up by it.

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use polib::catalog::Catalog;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Portuguese,
}

/// The default, English with flags, is that of the library and of every CSV and JSON.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wording {
    pub language: Language,
    pub naming: Naming,
}

thread_local! {
    static CURRENT: RefCell<Wording> = RefCell::default();
}

impl Wording {
    pub fn current() -> Wording {
        CURRENT.with_borrow(Wording::clone)
    }

    pub fn in_language(language: Language) -> Wording {
        Wording { language, naming: Naming::Flags }
    }

    /// All the text that `work` makes on this thread is worded so.
    pub fn apply<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self.clone());
        let result = work();
        CURRENT.set(before);
        result
    }

    /// For a new thread, which keeps it to its end.
    pub fn adopt(&self) {
        CURRENT.set(self.clone());
    }
}

impl Language {
    pub fn current() -> Language {
        CURRENT.with_borrow(|wording| wording.language)
    }

    pub fn decimal_mark(self) -> &'static str {
        if self == Language::English { "." } else { "," }
    }

    pub fn thousands_mark(self) -> &'static str {
        if self == Language::English { "," } else { "." }
    }

    pub fn tag(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Portuguese => "pt-BR",
        }
    }
}

impl FromStr for Language {
    type Err = &'static str;

    fn from_str(tag: &str) -> Result<Language, Self::Err> {
        match tag.trim().to_lowercase().split(['-', '_']).next() {
            Some("en") => Ok(Language::English),
            Some("pt") => Ok(Language::Portuguese),
            _ => Err("choose en or pt-BR"),
        }
    }
}

/// A field, perhaps with a value, in the spelling of its flag: `hand-size`, `opening any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Field<'a>(pub &'a str);

#[derive(Clone, Debug, Default)]
pub(crate) enum Naming {
    #[default]
    Flags,
    Keywords,
    /// The same, as JavaScript spells them.
    CamelCase,
    /// The words of a form, for each field by its flag, and for each value.
    Labels(Arc<BTreeMap<String, String>>),
}

impl<'a> Field<'a> {
    pub fn name(self) -> &'a str {
        self.parts().0
    }

    pub(crate) fn named(self, naming: &Naming) -> String {
        let (name, value) = self.parts();
        match naming {
            Naming::Flags => format!("--{}", self.0),
            Naming::Keywords | Naming::CamelCase => {
                let mut keyword = name.replace('-', "_");
                if matches!(naming, Naming::CamelCase) {
                    let mut words = name.split('-').map(str::chars);
                    keyword = words.next().into_iter().flatten().collect();
                    for mut letters in words {
                        keyword.extend(letters.next().map(|first| first.to_ascii_uppercase()));
                        keyword.extend(letters);
                    }
                }
                match value {
                    None => keyword,
                    Some(number) if number.parse::<u64>().is_ok() => format!("{keyword}={number}"),
                    Some(text) => format!("{keyword}=\"{text}\""),
                }
            }
            Naming::Labels(labels) => {
                let label = |key: &str, word: &'a str| labels.get(key).map_or(word, String::as_str);
                let name = label(&format!("--{name}"), name);
                match value {
                    None => format!("“{name}”"),
                    Some(value) => format!("“{name}: {}”", label(value, value)),
                }
            }
        }
    }

    /// Its name, and its value.
    pub fn parts(self) -> (&'a str, Option<&'a str>) {
        self.0.split_once([' ', '=']).map_or((self.0, None), |(name, value)| (name, Some(value)))
    }
}

/// In letters. A longer quote of what was typed would bury the cause.
const LONGEST_QUOTE: usize = 120;
const LONGEST_VALUE: usize = 4096;

pub(crate) static PORTUGUESE: LazyLock<Catalog> = LazyLock::new(|| {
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
