//! Whole numbers, as a spreadsheet's number formats leave them.

use crate::text::ungrouped;

/// What a cell says of a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reading {
    Exact(u64),
    /// As in `5E+11`, whose last digits may have been zeros or may be lost.
    Shortened(u64),
}

/// The decimal mark of a fraction such as `0,95`, of `95.00%`, or of the version `1.000`.
pub(super) fn decimal_mark(small_number: &str) -> Option<char> {
    small_number.chars().find(|letter| matches!(letter, '.' | ','))
}

/// `mark` is the file's decimal mark, which alone tells whether `1.000` is one or a thousand.
pub(crate) fn whole_number(cell: &str, mark: Option<char>) -> Option<Reading> {
    if let Some((digits, exponent)) = cell.split_once(['e', 'E']) {
        return scientific(digits, exponent.parse().ok()?);
    }
    let without_decimals = |mark: char| {
        let (whole, decimals) = cell.split_once(mark)?;
        ungrouped(whole).filter(|_| decimals.bytes().all(|digit| digit == b'0'))
    };
    let number = mark.and_then(without_decimals).or_else(|| ungrouped(cell));
    number.or_else(|| without_decimals('.')).or_else(|| without_decimals(',')).map(Reading::Exact)
}

fn scientific(digits: &str, exponent: usize) -> Option<Reading> {
    let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let (shown, rest) = decimals.split_at_checked(exponent.min(decimals.len()))?;
    let zeros = u32::try_from(exponent - shown.len()).ok()?;
    let leading: u64 = format!("{whole}{shown}").parse().ok()?;
    let number = leading.checked_mul(10u64.checked_pow(zeros)?)?;
    let reading = if zeros == 0 { Reading::Exact(number) } else { Reading::Shortened(number) };
    rest.bytes().all(|digit| digit == b'0').then_some(reading)
}

#[cfg(test)]
mod tests {
    use super::Reading::{Exact, Shortened};
    use super::whole_number;

    #[test]
    fn the_decimal_mark_tells_decimals_from_thousands() {
        for (cell, mark, number) in [
            ("1.000", '.', 1),
            ("1.000", ',', 1000),
            ("1,000", '.', 1000),
            ("1,000.000", '.', 1000),
            ("1.000.000", '.', 1_000_000),
            ("1.000,00", ',', 1000),
            ("12.00", ',', 12),
        ] {
            assert_eq!(whole_number(cell, Some(mark)), Some(Exact(number)), "{cell} with {mark}");
        }
        assert_eq!(whole_number("1.5", Some('.')), None);
    }

    #[test]
    fn an_exponent_is_exact_only_with_every_digit() {
        let read = |cell| whole_number(cell, None);
        assert_eq!(read("5E+11"), Some(Shortened(500_000_000_000)));
        assert_eq!(read("1,25E+11"), Some(Shortened(125_000_000_000)));
        assert_eq!([read("1.25E+02"), read("4.00E+00")], [Some(Exact(125)), Some(Exact(4))]);
        assert_eq!(["1.25E+01", "1E+99", "1E-3", "E5", "1.éE1"].map(read), [None; 5]);
    }
}
