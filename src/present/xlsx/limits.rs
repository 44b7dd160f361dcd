//! How much a workbook holds.

use crate::Report;
use crate::language::tr;
use crate::text::grouped;

/// The rows of one sheet in Excel.
pub(super) const SHEET_ROWS: u32 = 1_048_576;
/// More runs than this, told in words or in charts, make a workbook slow to open.
pub(super) const MOST_TOLD_RUNS: usize = 20;

/// The rows of the CSV, without its header.
pub(super) fn row_count(reports: &[Report]) -> u64 {
    reports.iter().map(|report| report.tally.row_count() as u64).sum()
}

/// Says why `reports` cannot be a workbook, without building any of it.
pub(crate) fn check_size(reports: &[Report]) -> Result<(), String> {
    let rows = row_count(reports);
    let most = u64::from(SHEET_ROWS) - 1;
    if rows <= most {
        return Ok(());
    }
    Err(tr!(
        "the report has {rows} rows, and Excel holds {most}; write it as .csv, or merge fewer runs",
        rows = grouped(rows),
        most = grouped(most)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Setup, Tally};

    #[test]
    fn the_last_row_of_a_sheet_fits_and_one_more_does_not() {
        let mut tally = Tally::new();
        tally.shares("roll", 0.., &vec![1; SHEET_ROWS as usize - 1]);
        let (setup, confidence) = (Setup::new("dice", 1), Default::default());
        let mut reports = [Report { setup, span: None, tally, confidence }];
        assert_eq!(check_size(&reports), Ok(()));
        reports[0].tally.rate("win", 1, 1, 2);
        let refusal = check_size(&reports).unwrap_err();
        assert!(refusal.contains("1,048,576 rows, and Excel holds 1,048,575"), "{refusal}");
    }
}
