//! Reads names, lists and numbers as people type them.

use super::english::list;
use crate::Error;

/// The words of a list of pieces, which people separate with spaces, commas or `+`.
pub(crate) fn piece_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",+[]".contains(c)).filter(|word| !word.is_empty())
}

/// Finds `name` among `choices`, in any letter case, or lists them in an error.
pub(crate) fn choose<T: Copy>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, Error> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names = list(choices.iter().map(|(known, _)| known), "or");
        Error::Invalid(format!("there is no {what} '{name}'; choose {names}"))
    })
}

/// Reads `1234567`, or the same in groups of three with one kind of separator.
pub(crate) fn ungrouped(text: &str) -> Option<u64> {
    let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    let Some(separator) = text.chars().find(|letter| !letter.is_ascii_digit()) else {
        return text.parse().ok();
    };
    let (first, rest) = text.split_once(separator)?;
    let is_grouped = ",._' \u{a0}\u{202f}".contains(separator)
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(separator).all(|group| group.len() == 3 && digits(group));
    text.replace(separator, "").parse().ok().filter(|_| is_grouped)
}

/// Reads `99%`, `0.99` or `0,99`.
pub(crate) fn proportion(text: &str) -> Option<f64> {
    let text = text.trim().replace(',', ".");
    let (number, whole) = text.strip_suffix('%').map_or((&*text, 1.0), |number| (number, 100.0));
    Some(number.trim().parse::<f64>().ok()? / whole).filter(|value| value.is_finite())
}
