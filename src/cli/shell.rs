//! Commands that are printed for people to paste.

use std::borrow::Cow;

/// A word as a shell needs it typed.
pub(super) fn quoted(word: &str) -> Cow<'_, str> {
    // shlex would quote the comma of a list too, which no shell needs.
    if !word.is_empty()
        && word.chars().all(|letter| letter.is_ascii_alphanumeric() || ",+-._/=%".contains(letter))
    {
        return word.into();
    }
    shlex::try_quote(word).unwrap_or(word.into())
}
