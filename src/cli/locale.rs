//! The language and the decimal mark of each output. A person at a terminal gets the system's. All
//! else follows the flags alone, so that a script gives the same on every computer.

use std::io::{IsTerminal, stderr, stdout};

use crate::language::Language;

#[derive(Clone, Copy)]
pub(super) struct Languages {
    /// Of the work as a whole, whose texts may go to either stream.
    pub work: Language,
    /// Of a report that is printed.
    pub printed: Language,
    pub files: Language,
}

impl Languages {
    pub fn new(asked: Option<Language>) -> Languages {
        let of_system = || stdout().is_terminal().then(sys_locale::get_locale)??.parse().ok();
        let printed = asked.or_else(of_system).unwrap_or_default();
        let files = asked.unwrap_or_default();
        Languages { work: if stderr().is_terminal() { printed } else { files }, printed, files }
    }
}

pub(super) fn wants_decimal_comma() -> bool {
    stdout().is_terminal() && has_decimal_comma()
}

/// The region's setting, which Excel follows whatever the language of Windows.
#[cfg(windows)]
fn has_decimal_comma() -> bool {
    let region = windows_registry::CURRENT_USER.open(r"Control Panel\International");
    region.and_then(|region| region.get_string("sDecimal")).is_ok_and(|mark| mark == ",")
}

/// By the locale's name, since its data need not be installed. The lists follow Unicode's CLDR.
#[cfg(not(windows))]
fn has_decimal_comma() -> bool {
    const LANGUAGES: &str = "af az be bg bs ca cs da de el es et eu fi fr gl hr hu hy id is it ka kk \
        lt lv mk nb nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi";
    const EXCEPTIONS: &str =
        "de_CH de_LI it_CH es_CU es_DO es_GT es_HN es_MX es_NI es_PA es_PE es_PR es_SV es_US";
    let set = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_NUMERIC", "LANG"].into_iter().find_map(set);
    let locale = locale.or_else(sys_locale::get_locale).unwrap_or_default().replace('-', "_");
    let language = locale.split(['_', '.', '@']).next();
    LANGUAGES.split(' ').any(|known| Some(known) == language)
        && !EXCEPTIONS.split(' ').any(|known| locale.starts_with(known))
}
