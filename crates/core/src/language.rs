//! Translation. The code writes English. The thread's [`Locale`] looks each text up in the reader's
//! language, and spells options as the reader's interface does: as flags, keywords or form labels.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::{self, Display};
use std::sync::Arc;

/// A language that simstats writes. The program supplies all but English, so that a new translation
/// rebuilds no game.
#[derive(Clone, Copy, Debug)]
pub struct Language {
    /// The IETF tag, such as `pt-BR`.
    pub tag: &'static str,
    pub decimal_mark: &'static str,
    pub thousands_mark: &'static str,
    /// The translation of an English text, if there is one.
    pub translate: fn(&str) -> Option<&'static str>,
}

/// The reader's language, and how messages spell options: as flags, keywords or form labels. The
/// library, CSV and JSON use the default: English, with flags.
#[derive(Clone, Debug, Default)]
pub struct Locale {
    pub language: Language,
    pub naming: Naming,
}

thread_local! {
    static CURRENT: RefCell<Locale> = RefCell::default();
}

impl Locale {
    pub fn current() -> Locale {
        CURRENT.with_borrow(Locale::clone)
    }

    pub fn in_language(language: Language) -> Locale {
        Locale { language, naming: Naming::Flags }
    }

    /// Runs `work` with this locale on the current thread.
    pub fn apply<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self.clone());
        let result = work();
        CURRENT.set(before);
        result
    }

    /// Sets the locale of a new thread for the rest of its life.
    pub fn adopt(&self) {
        CURRENT.set(self.clone());
    }
}

impl Language {
    pub const ENGLISH: Language =
        Language { tag: "en", decimal_mark: ".", thousands_mark: ",", translate: |_| None };

    pub fn current() -> Language {
        CURRENT.with_borrow(|locale| locale.language)
    }
}

impl Default for Language {
    fn default() -> Language {
        Language::ENGLISH
    }
}

/// A command-line option's name without `--`, perhaps with a value: `hand-size`, `opening any`. It
/// displays in the current locale's style, such as `--hand-size` or `hand_size`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a>(pub &'a str);

/// How messages spell an option: `--hand-size`, `hand_size`, `handSize`, or a form's label.
#[derive(Clone, Debug, Default)]
pub enum Naming {
    #[default]
    Flags,
    Keywords,
    /// Keywords as JavaScript spells them.
    CamelCase,
    /// The labels of a form, keyed by flag or by value.
    Labels(Arc<BTreeMap<String, String>>),
}

impl<'a> Field<'a> {
    /// The option's name, and its value.
    pub fn parts(self) -> (&'a str, Option<&'a str>) {
        self.0.split_once([' ', '=']).map_or((self.0, None), |(name, value)| (name, Some(value)))
    }
}

impl Display for Field<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, value) = self.parts();
        let keyword = match Locale::current().naming {
            Naming::Flags => return write!(f, "--{}", self.0),
            Naming::Keywords => name.replace('-', "_"),
            Naming::CamelCase => {
                let (first, rest) = name.split_once('-').unwrap_or((name, ""));
                rest.split('-').fold(first.to_string(), |camel, word| camel + &with_capital(word))
            }
            Naming::Labels(labels) => {
                let label = |key: &str, word| labels.get(key).map_or(word, String::as_str);
                let value = value.map_or(String::new(), |it| format!(": {}", label(it, it)));
                return write!(f, "“{}{value}”", label(&format!("--{name}"), name));
            }
        };
        match value {
            None => f.write_str(&keyword),
            Some(number) if number.parse::<u64>().is_ok() => write!(f, "{keyword}={number}"),
            Some(text) => write!(f, "{keyword}=\"{text}\""),
        }
    }
}

/// `word` with its first letter in upper case, if that letter is ASCII.
fn with_capital(word: &str) -> String {
    word.get(..1).map_or(word.into(), |first| first.to_uppercase() + &word[1..])
}

/// The most characters of a user's input that a message quotes. More would bury the cause.
const LONGEST_QUOTE: usize = 120;
/// The most characters of a value that a message does not put in quotes.
const LONGEST_VALUE: usize = 4096;

/// The text in the reader's language. A text with no translation, such as a title from a user's own
/// game, stays as it is.
pub fn translated(english: &str) -> &str {
    (Language::current().translate)(english).unwrap_or(english)
}

type Values<'a> = [(&'a str, &'a dyn Display)];

/// Fills a template. Each `{name}` becomes the value of that name, and each `{--flag}` the current
/// locale's spelling of that option. Braces inside values are not expanded, so user input is safe.
pub fn filled(template: &str, captured: &Values, given: &Values) -> String {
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

/// Cuts `text` after this many `letters`, and marks the cut with an ellipsis.
pub(crate) fn clipped(mut text: String, letters: usize) -> String {
    if let Some((end, _)) = text.char_indices().nth(letters) {
        text.replace_range(end.., "…");
    }
    text
}

/// Whether a character would move a terminal's cursor, or reverse the text after it.
pub fn is_unprintable(letter: char) -> bool {
    let is_direction = matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || is_direction
}

/// The name in a template's first `{--flag}`. An error made from the template is about that option.
pub fn first_field(template: &str) -> Option<&str> {
    Some(template.split_once("{--")?.1.split_once('}')?.0)
}

/// A strategy's name for display. In a web form, a built-in strategy gets the form's label for it,
/// whatever its version.
pub fn strategy_name(name: &str) -> String {
    let Naming::Labels(labels) = Locale::current().naming else { return name.into() };
    let stem = name.trim_end_matches(char::is_numeric).trim_end_matches('-');
    labels.get(stem).map_or(name, String::as_str).into()
}

/// A text that is translated each time that it is shown: in the reader's language on a screen, and
/// in English in a CSV.
#[derive(Clone)]
pub struct LazyText(Arc<dyn Fn() -> String + Send + Sync>);

impl LazyText {
    pub fn new(word: impl Fn() -> String + Send + Sync + 'static) -> LazyText {
        LazyText(Arc::new(word))
    }
}

impl Display for LazyText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0())
    }
}

/// Formats a text in the reader's language: `tr!("Seat {seat} needs {--hand}, of {size}", size =
/// hand.len())`.
#[macro_export]
macro_rules! tr {
    ($english:literal $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::language::filled(
            $crate::language::translated($english),
            &$crate::captured!($english $($name)*),
            &[$((stringify!($name), &$value)),*],
        )
    };
}

/// Makes a [`LazyText`] from the arguments of [`tr`].
#[macro_export]
macro_rules! lazy_tr {
    ($($text:tt)+) => {
        $crate::language::LazyText::new(move || $crate::tr!($($text)+))
    };
}
