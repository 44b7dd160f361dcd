//! The languages other than English. Each has a gettext catalogue in `locales/`, keyed by the
//! English text.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use polib::catalog::Catalog;
use simstats_core::Language;

static CATALOGUE: LazyLock<Catalog> = LazyLock::new(|| {
    let catalogue = include_bytes!("../../locales/pt-BR.po");
    polib::po_file::parse_from_reader(&catalogue[..]).expect("the tests read the catalogue")
});

pub(crate) const PORTUGUESE: Language = Language {
    tag: "pt-BR",
    decimal_mark: ",",
    thousands_mark: ".",
    translate: |english| CATALOGUE.find_message(None, english, None)?.msgstr().ok(),
};

/// The language of a tag such as `pt`, `pt_BR` or `en-US`.
pub(crate) fn parse_language(tag: &str) -> Result<Language, &'static str> {
    match tag.trim().to_lowercase().split(['-', '_']).next() {
        Some("en") => Ok(Language::ENGLISH),
        Some("pt") => Ok(PORTUGUESE),
        _ => Err("choose en or pt-BR"),
    }
}
