//! Reads the cells of one row.

use super::numbers::{Reading, decimal_mark, whole_number};
use super::sheet::SheetRow;
use crate::Setup;
use crate::counts::tally::Level;
use crate::facts::{Fact, FactValue};
use crate::language::tr;
use crate::report::Confidence;
use crate::report::csv::FORMAT_VERSION;
use crate::report::span::{MAX_GAMES, Span, parse_seed};
use crate::text::{join, proportion};

/// No run reaches this, and sums of many such counts still fit the audit's arithmetic.
const LARGEST_COUNT: u64 = 1000 * MAX_GAMES;
const LONGEST_NAME: usize = 1000;

/// One line of a report.
pub(super) struct Entry {
    pub line: u64,
    pub metric: String,
    pub level: Level,
    /// Empty unless it is of one group of a run that is split.
    pub group: Vec<FactValue>,
    /// What to say of a shortened number, unless the counts prove it right.
    pub doubt: Option<Box<str>>,
}

pub(super) fn entry(row: &SheetRow) -> Result<(Setup, Option<Span>, Entry), String> {
    if row.cell("format_version")?.is_empty() {
        return Err(tr!("format_version is empty; remove this row if it is a total or a note"));
    }
    let mut numbers = Numbers::of(row);
    match numbers.exact("format_version")? {
        FORMAT_VERSION => {}
        0 => return Err(tr!("there is no format_version 0")),
        newer => {
            return Err(tr!(
                "format_version {newer} is newer than this simstats reads; upgrade simstats"
            ));
        }
    }
    let size =
        |column| usize::try_from(numbers.exact(column)?).map_err(|_| tr!("{column} is too large"));
    let setup = Setup {
        game: name(row, "game")?,
        players: size("players")?,
        hand_size: size("hand_size")?,
        strategies: name(row, "strategies")?,
        rules: name(row, "rules")?,
    };
    let level = name(row, "level")?;
    let level = Level {
        name: match whole_number(&level, numbers.mark) {
            Some(Reading::Exact(number)) => number.to_string(),
            _ => level,
        },
        count: numbers.exact("count")?,
        trials: numbers.provable("trials")?,
    };
    let span = numbers.span()?;
    Ok((
        setup,
        span,
        Entry {
            line: row.line,
            metric: name(row, "metric")?,
            level,
            group: Vec::new(),
            doubt: numbers.doubt,
        },
    ))
}

/// The row's value of each of the facts `by`, or none in a row of the run's own.
pub(super) fn group(row: &SheetRow, by: &[Fact]) -> Result<Vec<FactValue>, String> {
    let cells: Vec<&str> =
        by.iter().map(|fact| row.further(&fact.name)).collect::<Result<_, _>>()?;
    if cells.iter().all(|cell| cell.is_empty()) {
        return Ok(Vec::new());
    }
    let mark = Numbers::of(row).mark;
    let value = |(fact, cell): (&Fact, &str)| {
        let word = match whole_number(cell, mark) {
            Some(Reading::Exact(number)) => number.to_string(),
            _ => cell.into(),
        };
        let kind = fact.family.kind;
        let code = kind.code(&word).filter(|&code| fact.possible.contains(code));
        code.map(|code| kind.value(code)).ok_or_else(|| {
            tr!("{name} has no value '{text}'", name = fact.name, text = shown(cell))
        })
    };
    by.iter().zip(cells).map(value).collect()
}

fn shown(cell: &str) -> String {
    cell.chars().take(40).flat_map(char::escape_debug).collect()
}

/// The row's confidence, if an estimate with more decimals shows that it was not rounded.
pub(super) fn confidence(row: &SheetRow) -> Option<Confidence> {
    let decimals =
        |cell: &str| cell.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    let cell = row.cell("confidence").ok()?;
    let is_whole = decimals(cell) == 10 || decimals(row.cell("ci_high").ok()?) > decimals(cell);
    Confidence::new(proportion(cell).filter(|_| is_whole)?).ok()
}

fn name(row: &SheetRow, column: &str) -> Result<String, String> {
    let name = join(row.cell(column)?.split_whitespace(), " ");
    match name.len() {
        0 => Err(tr!("{column} is empty")),
        LONGEST_NAME.. => Err(tr!("{column} is longer than {LONGEST_NAME} bytes")),
        _ if name.contains(char::is_control) => Err(tr!("{column} holds a control character")),
        _ => Ok(name),
    }
}

/// The whole numbers of a row.
struct Numbers<'a> {
    row: &'a SheetRow<'a>,
    mark: Option<char>,
    doubt: Option<Box<str>>,
}

impl<'a> Numbers<'a> {
    fn of(row: &'a SheetRow<'a>) -> Numbers<'a> {
        // These are never large enough to have thousands.
        let small = ["confidence", "format_version", "players", "estimate"]
            .map(|column| row.cell(column).unwrap_or_default());
        let mark = small
            .into_iter()
            .filter(|cell| cell.matches(['.', ',']).count() == 1)
            .find_map(decimal_mark);
        Numbers { row, mark, doubt: None }
    }

    fn span(&mut self) -> Result<Option<Span>, String> {
        let cells =
            ["seed", "first_game", "games", "planned_games"].map(|column| self.row.cell(column));
        if cells.iter().all(|cell| *cell == Ok("")) {
            return Ok(None);
        }
        let planned = self.read("planned_games")?;
        let (Reading::Exact(planned_games) | Reading::Shortened(planned_games)) = planned;
        let span = Span {
            seed: parse_seed(self.row.cell("seed")?).map_or_else(|| self.exact("seed"), Ok)?,
            first_game: self.exact("first_game")?,
            games: self.provable("games")?,
            planned_games,
        };
        let fits = span.first_game > 0
            && span.games > 0
            && span.last_game() <= planned_games.min(MAX_GAMES);
        match planned {
            // The bounds of a shard follow from the size of the whole run, and so bear it out.
            Reading::Shortened(_) if !fits || span.shard().is_none() => {
                Err(self.lost_digits("planned_games"))
            }
            _ if fits => Ok(Some(span)),
            _ => Err(self
                .doubt
                .take()
                .map_or(tr!("first_game and games do not fit within planned_games"), String::from)),
        }
    }

    fn exact(&self, column: &str) -> Result<u64, String> {
        match self.read(column)? {
            Reading::Exact(number) => Ok(number),
            Reading::Shortened(_) => Err(self.lost_digits(column)),
        }
    }

    /// A number that the counts must add up to, so that they can prove it.
    fn provable(&mut self, column: &str) -> Result<u64, String> {
        match self.read(column)? {
            Reading::Exact(number) => Ok(number),
            Reading::Shortened(number) => {
                self.doubt = Some(self.lost_digits(column).into());
                Ok(number)
            }
        }
    }

    fn read(&self, column: &str) -> Result<Reading, String> {
        match whole_number(self.row.cell(column)?, self.mark) {
            Some(
                reading @ (Reading::Exact(..=LARGEST_COUNT) | Reading::Shortened(..=LARGEST_COUNT)),
            ) => Ok(reading),
            _ => Err(tr!(
                "{column} is '{text}', which is not a whole number up to 10^18",
                text = self.shown(column)
            )),
        }
    }

    fn lost_digits(&self, column: &str) -> String {
        tr!(
            "{column} has become {text}, and lost digits; use the original file, or save it with that column formatted as whole numbers",
            text = self.shown(column)
        )
    }

    fn shown(&self, column: &str) -> String {
        shown(self.row.cell(column).unwrap_or_default())
    }
}
