//! Small pieces of English: lists, numbers, plurals and wrapped lines.

use std::fmt::Display;

pub(crate) fn join(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// "a, b and c", with the given last word.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// "1,234,567".
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "25.1%". A chance that is neither 0 nor 1 is never rounded to either.
pub(crate) fn percent(share: f64, decimals: usize) -> String {
    const ROUNDING_ERROR: f64 = 1e-9;
    let (percent, step) = (100.0 * share.clamp(0.0, 1.0), 0.1f64.powi(decimals as i32));
    if (ROUNDING_ERROR..step / 2.0).contains(&percent) {
        return format!("<{step:.decimals$}%");
    }
    if (ROUNDING_ERROR..step / 2.0).contains(&(100.0 - percent)) {
        return format!(">{:.decimals$}%", 100.0 - step);
    }
    format!("{percent:.decimals$}%")
}

/// "1 game", "2,000 games", "3 matches".
pub(crate) fn counted(number: u64, noun: &str) -> String {
    let noun = if number == 1 { noun.to_owned() } else { plural(noun) };
    format!("{} {noun}", grouped(number))
}

pub(crate) fn plural(noun: &str) -> String {
    format!("{noun}{}", if noun.ends_with(['s', 'h']) { "es" } else { "s" })
}

/// The width of the terminal output.
pub(crate) const WIDTH: usize = 80;

/// `label`, then `text` broken at spaces into lines that fit and start under each other.
pub(crate) fn hanging(label: &str, text: &str) -> String {
    let indent = label.chars().count();
    let (mut lines, mut column) = (label.to_owned(), indent);
    for word in text.split(' ') {
        let length = word.chars().count();
        if column > indent && column + 1 + length > WIDTH {
            lines += &format!("\n{:indent$}", "");
            column = indent;
        } else if column > indent {
            lines.push(' ');
            column += 1;
        }
        lines += word;
        column += length;
    }
    lines
}

/// `both_ends` becomes "Both ends".
pub(crate) fn capitalised(name: &str) -> String {
    let mut letters = name.chars().map(|letter| if letter == '_' { ' ' } else { letter });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
