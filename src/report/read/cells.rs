//! Reads the cells of one row.

use super::sheet::SheetRow;
use crate::Setup;
use crate::counts::tally::Level;
use crate::report::Confidence;
use crate::report::csv::FORMAT_VERSION;
use crate::report::span::{MAX_GAMES, Span, parse_seed};
use crate::text::{join, proportion, ungrouped};

/// No run reaches this, and sums of many such counts still fit the audit's arithmetic.
const LARGEST_COUNT: u64 = 1000 * MAX_GAMES;
const LONGEST_NAME: usize = 1000;

/// One line of a report.
pub(super) struct Entry {
    pub line: u64,
    pub metric: String,
    pub level: Level,
}

pub(super) fn entry(row: &SheetRow) -> Result<(Setup, Option<Span>, Entry), String> {
    if row.cell("format_version")?.is_empty() {
        return Err("format_version is empty; remove this row if it is a total or a note".into());
    }
    match whole(row, "format_version")? {
        FORMAT_VERSION => {}
        0 => return Err("there is no format_version 0".into()),
        newer => {
            return Err(format!(
                "format_version {newer} is newer than this simstats reads; upgrade simstats"
            ));
        }
    }
    let size =
        |column| usize::try_from(whole(row, column)?).map_err(|_| format!("{column} is too large"));
    let setup = Setup {
        game: name(row, "game")?,
        players: size("players")?,
        hand_size: size("hand_size")?,
        strategies: name(row, "strategies")?,
        rules: name(row, "rules")?,
    };
    let level = name(row, "level")?;
    let level = Level {
        name: whole_number(&level).map_or(level, |number| number.to_string()),
        count: whole(row, "count")?,
        trials: whole(row, "trials")?,
    };
    Ok((setup, span(row)?, Entry { line: row.line, metric: name(row, "metric")?, level }))
}

/// The row's confidence, if an estimate with more decimals shows that it was not rounded.
pub(super) fn confidence(row: &SheetRow) -> Option<Confidence> {
    let decimals =
        |cell: &str| cell.split_once(['.', ',']).map_or(0, |(_, decimals)| decimals.len());
    let cell = row.cell("confidence").ok()?;
    let is_whole = decimals(cell) == 10 || decimals(row.cell("ci_high").ok()?) > decimals(cell);
    Confidence::new(proportion(cell).filter(|_| is_whole)?).ok()
}

fn span(row: &SheetRow) -> Result<Option<Span>, String> {
    let cells = ["seed", "first_game", "games", "planned_games"].map(|column| row.cell(column));
    if cells.iter().all(|cell| *cell == Ok("")) {
        return Ok(None);
    }
    let span = Span {
        seed: parse_seed(row.cell("seed")?).map_or_else(|| whole(row, "seed"), Ok)?,
        first_game: whole(row, "first_game")?,
        games: whole(row, "games")?,
        planned_games: whole(row, "planned_games")?,
    };
    if span.first_game == 0
        || span.games == 0
        || span.last_game() > span.planned_games.min(MAX_GAMES)
    {
        return Err("first_game and games do not fit within planned_games".into());
    }
    Ok(Some(span))
}

fn name(row: &SheetRow, column: &str) -> Result<String, String> {
    let name = join(row.cell(column)?.split_whitespace(), " ");
    match name.len() {
        0 => Err(format!("{column} is empty")),
        LONGEST_NAME.. => Err(format!("{column} is longer than {LONGEST_NAME} bytes")),
        _ if name.contains(char::is_control) => Err(format!("{column} holds a control character")),
        _ => Ok(name),
    }
}

fn whole(row: &SheetRow, column: &str) -> Result<u64, String> {
    let cell = row.cell(column)?;
    whole_number(cell).filter(|&number| number <= LARGEST_COUNT).ok_or_else(|| {
        let shown: String = cell.chars().take(40).flat_map(char::escape_debug).collect();
        if cell.contains(['e', 'E']) && cell.replace(',', ".").parse::<f64>().is_ok() {
            format!("{column} has become {shown}, and lost digits; use the original file, or save it with that column formatted as whole numbers")
        } else {
            format!("{column} is '{shown}', which is not a whole number up to 10^18")
        }
    })
}

/// Also reads what a number format may have added: thousands separators, or zero decimals.
fn whole_number(cell: &str) -> Option<u64> {
    ungrouped(cell).or_else(|| {
        let (whole, decimals) = cell.rsplit_once(['.', ','])?;
        ungrouped(whole).filter(|_| decimals.bytes().all(|digit| digit == b'0'))
    })
}
