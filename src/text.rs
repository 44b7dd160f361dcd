//! Small pieces of English and of number formatting.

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

/// "1 game", "2,000 games", "3 matches".
pub(crate) fn counted(number: u64, noun: &str) -> String {
    let noun = if number == 1 { noun.to_owned() } else { plural(noun) };
    format!("{} {noun}", grouped(number))
}

pub(crate) fn plural(noun: &str) -> String {
    format!("{noun}{}", if noun.ends_with(['s', 'h']) { "es" } else { "s" })
}

/// The words of a list of pieces, which people separate with spaces, commas or `+`.
pub(crate) fn piece_words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",+[]".contains(c)).filter(|word| !word.is_empty())
}

/// Finds `name` among `choices`, in any letter case, or lists them in an error.
pub(crate) fn choose<T: Copy>(
    what: &str,
    name: &str,
    choices: &[(&str, T)],
) -> Result<T, crate::Error> {
    let found = choices.iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    found.map(|&(_, choice)| choice).ok_or_else(|| {
        let names = list(choices.iter().map(|(known, _)| known), "or");
        crate::Error::Invalid(format!("there is no {what} '{name}'; choose {names}"))
    })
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
