//! Declares the options that set a game's rules, such as `--draw`. Each game lists its own once, in
//! `rules/options.rs`.
//!
//! One [`TableOption`] gives an option's flag and keyword, its spelling in a report's `rules`
//! column, its phrase (the words for it in a report's title), and the values that the `check`
//! command tries when a log breaks the rules.

use std::fmt::{Debug, Display};

use crate::*;

/// A setting of the rules `R`, such as `--draw`, with how to parse, print and describe it.
#[derive(Debug)]
pub struct TableOption<R> {
    /// The option's name, as a flag and in a report.
    pub name: &'static str,
    pub help: &'static str,
    pub takes: Takes,
    pub place: Place,
    /// The values that the `check` command tries, to find rules that fit a log. For an on/off flag,
    /// the value is the empty string.
    pub guesses: &'static [&'static str],
    /// Parses a value that the user gave for this option, and returns the rules with it applied.
    pub read: fn(R, &str) -> Result<R>,
    /// Returns this option's value in the given rules, as text. A report omits a default value.
    pub write: fn(&R) -> Option<String>,
}

/// The kind of value that a rule option takes, with each value's phrase: the words for it in a
/// report's title, such as "drawing one tile a turn". An empty phrase is left out.
#[derive(Clone, Copy, Debug)]
pub enum Takes {
    /// No value: the option is an on/off flag. The string describes it in a report's title.
    Nothing(&'static str),
    /// One of these names, each paired with the words that describe it in a report's title.
    Name(&'static [(&'static str, &'static str)]),
    /// Like `Name`, but the value is optional and follows `=`, as in `--draw=one`. The flag alone
    /// means the first name.
    OptionalName(&'static [(&'static str, &'static str)]),
    /// A number. The function turns it into words for a report's title: "100" to "first to 100".
    Number(fn(&str) -> String),
    /// A card. Cards are parsed last, since their spelling depends on the other options.
    Card,
}

/// An option's position in a report's `rules` column. Options with the same position keep the order
/// of [`Options::OPTIONS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Place {
    /// Before the starting score. These options are also applied first, since they imply others.
    First,
    /// Between the starting score and the hands that the user chose, such as `hand1=…`.
    Middle,
    /// After the hands that the user chose, such as `hand1=…`.
    Last,
}

impl<R> TableOption<R> {
    /// The value of the option when it is given without one.
    pub fn implied(&self) -> &'static str {
        if let Takes::OptionalName(names) = self.takes { names[0].0 } else { "" }
    }

    /// The option's name and `value`, as in `draw=one`, or the name alone if it implies that value.
    fn spelled(&self, separator: &str, value: &str) -> String {
        if value == self.implied() { self.name.into() } else { [self.name, value].join(separator) }
    }

    /// The option and `value` as on the command line but without `--`, for [`Field`]:
    /// `blocked team` or `draw=one`.
    pub fn field(&self, value: &str) -> String {
        self.spelled(if self.implied().is_empty() { " " } else { "=" }, value)
    }

    /// The translated words that describe `value` in a report's title, or `None` if this release
    /// does not know the value.
    pub fn phrase(&self, value: &str) -> Option<String> {
        match self.takes {
            Takes::Nothing(phrase) => value.is_empty().then(|| translated(phrase).into()),
            Takes::Name(names) | Takes::OptionalName(names) => {
                let (_, phrase) = names.iter().find(|(name, _)| *name == value)?;
                Some(translated(phrase).into())
            }
            Takes::Number(phrase) => Some(phrase(value)),
            Takes::Card => Some(String::new()),
        }
    }
}

/// A game's rules, viewed as a list of settings such as `--draw`.
pub trait Options: Clone + Debug + Send + Sync + 'static {
    /// Every option, in the order of the help.
    const OPTIONS: &'static [TableOption<Self>];

    /// The rules with every option at its default.
    fn plain() -> Self;

    /// Finds the option for a `name=value` in a report's `rules` column, and returns it with its
    /// value. An empty value becomes the one that the bare flag implies.
    fn option<'a>(name: &str, value: &'a str) -> Option<(&'static TableOption<Self>, &'a str)> {
        let option = Self::OPTIONS.iter().find(|option| option.name == name)?;
        Some((option, if value.is_empty() { option.implied() } else { value }))
    }

    /// Fills the `rules` column of the setup `table` with the options that differ from the
    /// defaults, the starting `score`, and the pieces that the user chose for each seat.
    fn named_in(&self, table: Setup, score: Score, hands: impl Iterator<Item = String>) -> Setup {
        let plain = Self::plain();
        let options = |place| {
            let here = Self::OPTIONS.iter().filter(move |option| option.place == place);
            let changed = here.filter(|option| (option.write)(self) != (option.write)(&plain));
            changed.filter_map(|option| Some(option.spelled("=", &(option.write)(self)?)))
        };
        let score = (score != [0, 0]).then(|| format!("score={}", join(score, "x")));
        let hands = (1..).zip(hands).filter(|(_, pieces)| !pieces.is_empty());
        let hands = hands.map(|(seat, pieces)| format!("hand{seat}={pieces}"));
        let words = options(Place::First).chain(score).chain(options(Place::Middle));
        words.chain(hands).chain(options(Place::Last)).fold(table, |setup, word| setup.rule(&word))
    }

    /// Applies the options that a report names, and skips any that this release does not know.
    fn with_options_of(self, setup: &Setup) -> Self {
        let known = setup.options().map(split_option).filter_map(|it| Self::option(it.0, it.1));
        known.fold(self, |old, (option, value)| (option.read)(old.clone(), value).unwrap_or(old))
    }

    /// The variants of these rules that the `check` command tries on a log: every combination of
    /// the options' `guesses`, each with the flags that select it.
    fn guessed(&self) -> Vec<(Vec<String>, Self)> {
        let mut tables = vec![(Vec::new(), self.clone())];
        for option in Self::OPTIONS {
            for value in option.guesses {
                for (mut fields, rules) in tables.clone() {
                    fields.push(option.field(value));
                    let changed = (option.read)(rules, value).expect("the tests read each guess");
                    tables.push((fields, changed));
                }
            }
        }
        tables
    }
}

/// The rule options given to a command, each with its value as unparsed text.
#[derive(Clone, Debug)]
pub struct Chosen<R: 'static>(pub Vec<(&'static TableOption<R>, String)>);

impl<R> Chosen<R> {
    pub fn value(&self, name: &str) -> Option<&String> {
        self.0.iter().find(|(option, _)| option.name == name).map(|(_, value)| value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.value(name).is_some()
    }

    /// Applies the options to `rules`, without checking that they are compatible.
    pub fn applied_to(&self, rules: R) -> Result<R> {
        let mut chosen = Vec::from_iter(&self.0);
        sort_by_key(&mut chosen, |(option, _)| (matches!(option.takes, Takes::Card), option.place));
        chosen.into_iter().try_fold(rules, |rules, (option, value)| {
            (option.read)(rules, value).map_err(|cause| invalid_value(option.name, value, cause))
        })
    }
}

/// Parses the value of a [`Takes::Number`].
pub fn number<T: TryFrom<u64>>(text: &str) -> Result<T> {
    let number = ungrouped(text.trim()).and_then(|number| number.try_into().ok());
    number.ok_or_else(|| Error::invalid(tr!("give a small whole number")))
}

/// The error for an invalid `text` as the value of the option `name`.
pub fn invalid_value(name: &str, text: &str, cause: impl Display) -> Error {
    let field = Field(name);
    let sentence = tr!("invalid value '{text}' for '{field}': {cause}");
    Error::about(name, join(sentence.split_whitespace(), " "))
}
