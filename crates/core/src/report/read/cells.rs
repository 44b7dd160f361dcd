//! Reads the cells of one row of a report, whose numbers a spreadsheet may have formatted.

use crate::report::csv::FORMAT_VERSION;
use crate::report::read::{FileError, SheetRow};
use crate::*;

/// The largest count that is read. No run reaches it, and sums of many such counts still fit the
/// audit's arithmetic.
const LARGEST_COUNT: u64 = 1000 * MAX_GAMES;
const LONGEST_NAME: usize = 1000;

/// One line of a report.
pub(super) struct Entry {
    pub line: u64,
    pub metric: String,
    pub level: Level,
    /// The values of the `--by` facts, if the row belongs to a group. Otherwise empty.
    pub group: Vec<FactValue>,
    /// The error to report if a number that a spreadsheet shortened, as in `5E+11`, cannot be
    /// confirmed. If the counts add up, the number is right and this is dropped.
    pub doubt: Option<Box<str>>,
}

impl Entry {
    pub fn error(&self, cause: String) -> FileError {
        FileError { line: self.line, cause }
    }
}

/// The parser of one row of a report.
pub(super) struct RowParser<'a> {
    row: &'a SheetRow<'a>,
    decimal_mark: Option<char>,
    doubt: Option<Box<str>>,
}

impl<'a> RowParser<'a> {
    pub fn of(row: &'a SheetRow<'a>) -> RowParser<'a> {
        // These columns hold numbers under 1,000, so a `.` or `,` in them is the decimal mark.
        let small = ["confidence", "format_version", "players", "estimate"];
        let marks = |column| row.cell(column).unwrap_or_default().matches(['.', ',']);
        let fraction = small.into_iter().find(|column| marks(column).count() == 1);
        let decimal_mark = fraction.and_then(|column| marks(column).next()?.chars().next());
        RowParser { row, decimal_mark, doubt: None }
    }

    pub fn entry(&mut self) -> Result<(Setup, Option<Span>, Entry), String> {
        self.check_version()?;
        let size =
            |column| usize::try_from(self.exact(column)?).map_err(|_| tr!("{column} is too large"));
        let setup = Setup {
            game: self.name("game")?,
            players: size("players")?,
            hand_size: size("hand_size")?,
            strategies: self.name("strategies")?,
            rules: self.name("rules")?,
            kind: None,
        };
        let name = self.unformatted(&self.name("level")?);
        let level = Level { name, count: self.exact("count")?, trials: self.provable("trials")? };
        let (span, metric, line) = (self.span()?, self.name("metric")?, self.row.line);
        Ok((setup, span, Entry { line, metric, level, group: vec![], doubt: self.doubt.take() }))
    }

    fn check_version(&self) -> Result<(), String> {
        let is_given = !self.row.cell("format_version")?.is_empty();
        require!(is_given, "format_version is empty; remove this row if it is a total or a note");
        match self.exact("format_version")? {
            FORMAT_VERSION => Ok(()),
            0 => Err(tr!("there is no format_version 0")),
            newer => Err(tr!(
                "format_version {newer} is newer than this simstats reads; upgrade simstats"
            )),
        }
    }

    /// The row's value of each `--by` fact. Empty if the row is about the whole run, not one group.
    pub fn group(&self, by: &[Fact]) -> Result<Vec<FactValue>, String> {
        let cells: Vec<&str> =
            by.iter().map(|fact| self.row.further(&fact.name)).collect::<Result<_, _>>()?;
        if cells.iter().all(|cell| cell.is_empty()) {
            return Ok(Vec::new());
        }
        let value = |(fact, cell): (&Fact, &str)| {
            let (name, kind) = (&fact.name, fact.family.kind);
            let code = kind.code(&self.unformatted(cell)).filter(|&it| fact.possible.contains(it));
            let code = code.ok_or_else(|| tr!("{name} has no value '{text}'", text = shown(cell)));
            Ok(kind.value(code?))
        };
        by.iter().zip(cells).map(value).collect()
    }

    /// The row's confidence level, unless a spreadsheet may have rounded it. It is trusted if it
    /// has all ten decimals, or if `ci_high` has more decimals than it.
    pub fn confidence(&self) -> Option<Confidence> {
        let decimals = |cell: &str| cell.split_once(['.', ',']).map_or(0, |(_, it)| it.len());
        let cell = self.row.cell("confidence").ok()?;
        let is_whole =
            decimals(cell) == 10 || decimals(self.row.cell("ci_high").ok()?) > decimals(cell);
        Confidence::new(proportion(cell).filter(|_| is_whole)?).ok()
    }

    fn name(&self, column: &str) -> Result<String, String> {
        let cell = self.row.cell(column)?;
        let is_word = cell.bytes().all(|byte| byte.is_ascii_graphic());
        let name = if is_word { cell.into() } else { join(cell.split_whitespace(), " ") };
        match name.len() {
            0 => Err(tr!("{column} is empty")),
            LONGEST_NAME.. => Err(tr!("{column} is longer than {LONGEST_NAME} bytes")),
            _ if name.contains(char::is_control) => Err(tr!("{column} holds a control character")),
            _ => Ok(name),
        }
    }

    /// A whole number without its formatting: `3` for `3.00`. Any other text stays as it is.
    fn unformatted(&self, text: &str) -> String {
        exact_number(text, self.decimal_mark)
            .map_or_else(|| text.into(), |number| number.to_string())
    }

    fn span(&mut self) -> Result<Option<Span>, String> {
        let columns = ["seed", "first_game", "games", "planned_games"];
        if columns.iter().all(|column| self.row.cell(column) == Ok("")) {
            return Ok(None);
        }
        let WholeNumber { value: planned_games, is_shortened } = self.number("planned_games")?;
        let seed = parse_seed(self.row.cell("seed")?).map_or_else(|| self.exact("seed"), Ok)?;
        let (first_game, games) = (self.exact("first_game")?, self.provable("games")?);
        let span = Span { seed, first_game, games, planned_games };
        let fits = first_game > 0 && games > 0 && span.last_game() <= planned_games.min(MAX_GAMES);
        // A shard's first and last game depend on `planned_games`. So if they match some shard, a
        // value that a spreadsheet shortened is taken to be right.
        if is_shortened && !(fits && span.shard().is_some()) {
            return Err(self.lost_digits("planned_games"));
        }
        let misfit = || tr!("first_game and games do not fit within planned_games");
        if fits { Ok(Some(span)) } else { Err(self.doubt.take().map_or_else(misfit, String::from)) }
    }

    fn exact(&self, column: &str) -> Result<u64, String> {
        let WholeNumber { value, is_shortened } = self.number(column)?;
        if is_shortened { Err(self.lost_digits(column)) } else { Ok(value) }
    }

    /// Reads a number that a spreadsheet may have shortened, as in `5E+11`. Such a number is noted
    /// in `doubt`, to be checked later against the other counts.
    fn provable(&mut self, column: &str) -> Result<u64, String> {
        let WholeNumber { value, is_shortened } = self.number(column)?;
        if is_shortened {
            self.doubt = Some(self.lost_digits(column).into());
        }
        Ok(value)
    }

    fn number(&self, column: &str) -> Result<WholeNumber, String> {
        let cell = self.row.cell(column)?;
        let number = whole_number(cell, self.decimal_mark).filter(|it| it.value <= LARGEST_COUNT);
        number.ok_or_else(|| {
            tr!("{column} is '{text}', which is not a whole number up to 10^18", text = shown(cell))
        })
    }

    fn lost_digits(&self, column: &str) -> String {
        let text = shown(self.row.cell(column).unwrap_or_default());
        tr!(
            "{column} has become {text}, and lost digits; use the original file, or save it with that column formatted as whole numbers"
        )
    }
}

fn shown(cell: &str) -> String {
    cell.chars().take(40).flat_map(char::escape_debug).collect()
}

/// A whole number, as a cell gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WholeNumber {
    pub value: u64,
    /// Whether its last digits may have been zeros or may be lost, as in `5E+11`.
    is_shortened: bool,
}

/// Parses a whole number that has all its digits. `mark` is the file's decimal mark.
pub fn exact_number(cell: &str, mark: Option<char>) -> Option<u64> {
    whole_number(cell, mark).filter(|number| !number.is_shortened).map(|number| number.value)
}

/// Parses a whole number. `mark` is the file's decimal mark, which alone tells whether `1.000` is
/// one or a thousand.
fn whole_number(cell: &str, mark: Option<char>) -> Option<WholeNumber> {
    if let Some((digits, exponent)) = cell.split_once(['e', 'E']) {
        return scientific(digits, exponent.parse().ok()?);
    }
    let without_decimals = |mark: char| {
        let (whole, decimals) = cell.split_once(mark)?;
        ungrouped(whole).filter(|_| decimals.bytes().all(|digit| digit == b'0'))
    };
    let number = mark.and_then(without_decimals).or_else(|| ungrouped(cell));
    let by_either_mark = || without_decimals('.').or_else(|| without_decimals(','));
    number.or_else(by_either_mark).map(|value| WholeNumber { value, is_shortened: false })
}

/// Parses the whole number above 0 in a cell of `column`, where lost digits do no harm.
pub fn positive_number(column: &str, cell: &str) -> Result<u64, String> {
    match whole_number(cell, None) {
        Some(number) if number.value > 0 => Ok(number.value),
        _ => Err(tr!("{column} must be a whole number above 0, not '{text}'", text = shown(cell))),
    }
}

/// The decimal `digits` times ten to the power `exponent`, if that is whole. No float is involved.
pub fn scientific(digits: &str, exponent: usize) -> Option<WholeNumber> {
    let (whole, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let (shown, rest) = decimals.split_at_checked(exponent.min(decimals.len()))?;
    let zeros = u32::try_from(exponent - shown.len()).ok()?;
    let leading: u64 = format!("{whole}{shown}").parse().ok()?;
    let value = leading.checked_mul(10u64.checked_pow(zeros)?)?;
    let is_whole = rest.bytes().all(|digit| digit == b'0');
    is_whole.then_some(WholeNumber { value, is_shortened: zeros > 0 })
}

#[cfg(test)]
mod tests {
    use super::{WholeNumber, whole_number};

    fn exact(value: u64) -> WholeNumber {
        WholeNumber { value, is_shortened: false }
    }

    fn shortened(value: u64) -> WholeNumber {
        WholeNumber { value, is_shortened: true }
    }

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
            assert_eq!(whole_number(cell, Some(mark)), Some(exact(number)), "{cell} with {mark}");
        }
        assert_eq!(whole_number("1.5", Some('.')), None);
    }

    #[test]
    fn an_exponent_is_exact_only_with_every_digit() {
        let read = |cell| whole_number(cell, None);
        assert_eq!(read("5E+11"), Some(shortened(500_000_000_000)));
        assert_eq!(read("1,25E+11"), Some(shortened(125_000_000_000)));
        assert_eq!([read("1.25E+02"), read("4.00E+00")], [Some(exact(125)), Some(exact(4))]);
        assert_eq!(["1.25E+01", "1E+99", "1E-3", "E5", "1.éE1"].map(read), [None; 5]);
    }
}
