//! Small pieces of sentences: lists and numbers.

use std::fmt::Display;

use crate::language::{Language, translated};

pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// "a, b and c", with the given last word.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => {
            format!("{} {} {last}", items.join(", "), translated(conjunction))
        }
        last => last.unwrap_or_default(),
    }
}

/// "1,234,567".
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!(
            "{}{}{:03}",
            grouped(number / 1000),
            Language::current().thousands_mark(),
            number % 1000
        ),
    }
}

/// "25.07", to that many decimals.
pub(crate) fn fixed(number: f64, decimals: usize) -> String {
    with_decimal_mark(&format!("{number:.decimals$}"))
}

/// A number that was written with a point, as the reader writes it.
pub(crate) fn with_decimal_mark(number: &str) -> String {
    number.replace('.', Language::current().decimal_mark())
}

/// "25.1%". A chance that is neither 0 nor 1 is never rounded to either.
pub(crate) fn percent(share: f64, decimals: usize) -> String {
    const ROUNDING_ERROR: f64 = 1e-9;
    let percent = 100.0 * share.clamp(0.0, 1.0);
    let step = 0.1f64.powi(decimals as i32);
    if (ROUNDING_ERROR..step / 2.0).contains(&percent) {
        return format!("<{}%", fixed(step, decimals));
    }
    if (ROUNDING_ERROR..step / 2.0).contains(&(100.0 - percent)) {
        return format!(">{}%", fixed(100.0 - step, decimals));
    }
    fixed(percent, decimals) + "%"
}

/// `both_ends` becomes "Both ends".
pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
