//! Reads numbers as people and spreadsheets write them.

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
