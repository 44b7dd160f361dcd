//! Which language each output gets. A terminal follows the system's, and all else `--lang` alone, so
//! that a script gives the same on every computer.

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
