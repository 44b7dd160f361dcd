//! The wording in force on a thread: the reader's language, and their names for a question's fields.

use std::cell::RefCell;
use std::str::FromStr;

use super::field::Naming;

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
