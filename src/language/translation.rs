//! Puts a text into the reader's language.

use std::collections::HashMap;
use std::fmt::{Display, Write};
use std::sync::LazyLock;

use super::current::Language;
use super::portuguese;

/// A text that no catalogue has, such as a title from another crate's game, stays as it is.
pub(crate) fn translated(english: &str) -> &str {
    static PORTUGUESE: LazyLock<HashMap<&str, &str>> =
        LazyLock::new(|| portuguese::TEXTS.iter().copied().collect());
    match Language::current() {
        Language::English => english,
        Language::Portuguese => PORTUGUESE.get(english).copied().unwrap_or(english),
    }
}

/// Each `{}` takes the next of `values`, and `{name}` the one of that name. A value is never
/// searched for braces, so a user's text stays text.
pub(crate) fn filled(template: &str, values: &[(&str, &dyn Display)]) -> String {
    let (mut text, mut rest, mut in_order) = (String::new(), template, values.iter());
    while let Some((before, gap)) = rest.split_once('{') {
        let (name, after) = gap.split_once('}').unwrap_or((gap, ""));
        let value = match name {
            "" => in_order.next(),
            _ => values.iter().find(|(known, _)| *known == name),
        };
        // Writing to a string cannot fail.
        let _ = write!(text, "{before}{}", value.map_or(&"" as &dyn Display, |(_, value)| *value));
        rest = after;
    }
    text + rest
}

/// As `format!`, in the reader's language. After the values for `{}` come the variables that the
/// text names: `tr!("Seat {seat} holds {}", hand.len(), seat)`.
macro_rules! tr {
    ($english:literal $(, $value:expr)* $(,)?) => {
        $crate::language::filled(
            $crate::language::translated($english),
            &[$((stringify!($value), &$value)),*],
        )
    };
}
pub(crate) use tr;
