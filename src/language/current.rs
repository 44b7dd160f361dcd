//! The language of all that people read.

use std::cell::Cell;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Portuguese,
}

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

impl Language {
    pub fn current() -> Language {
        CURRENT.get()
    }

    /// All the text that `work` makes on this thread is in this language.
    pub fn speak<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self);
        let result = work();
        CURRENT.set(before);
        result
    }

    /// For a new thread, which speaks so to its end.
    pub fn adopt(self) {
        CURRENT.set(self);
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
