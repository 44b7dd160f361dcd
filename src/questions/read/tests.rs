use std::sync::LazyLock;

use proptest::prelude::*;
use simstats_core::report::csv;
use simstats_core::report::read::{FileError, SavedReports};
use simstats_core::testing::seeded;
use simstats_core::{Dialect, Game, Report, Run, present};

use crate::{domino, truco};

/// A report of each kind (a comparison, single games and matches), sorted as a saved file is.
static REPORTS: LazyLock<Vec<Report>> = LazyLock::new(|| {
    let (tiles, cards) =
        (|name: &str| name.parse::<domino::Player>().unwrap(), ["reckless".parse().unwrap()]);
    let games: [&dyn Game; 4] = [
        &domino::compare(domino::Rules::new(2, 7), tiles("doubles"), tiles("random")).unwrap(),
        &domino::Domino::new(domino::Rules::new(4, 7), &[tiles("random")]).unwrap(),
        &truco::Truco::new(truco::Rules::of_match(2), &cards).unwrap(),
        &truco::Truco::new(truco::Rules::new(4), &cards).unwrap(),
    ];
    games.map(|game| Run::new(20_000, u64::MAX).play(game).unwrap()).into()
});

fn written(dialect: Dialect) -> String {
    let mut bytes = Vec::new();
    csv::write(&REPORTS, dialect, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn read(text: impl AsRef<[u8]>) -> Result<SavedReports, FileError> {
    simstats_core::report::read::read(&mut text.as_ref(), &crate::questions::GAMES)
}

fn edited(edit: impl Fn(&mut Vec<Vec<String>>)) -> String {
    let mut rows = written(Dialect::Plain)
        .lines()
        .map(|line| line.split(',').map(String::from).collect())
        .collect();
    edit(&mut rows);
    rows.iter().map(|row| row.join(",") + "\n").collect()
}

fn with_three_decimals(columns: &[usize]) -> String {
    edited(|rows| {
        for row in rows {
            for &column in columns {
                if row[column].parse::<u64>().is_ok() {
                    row[column] += ".000";
                }
            }
        }
    })
}

#[test]
fn a_report_saved_again_reads_like_the_original() {
    let plain = written(Dialect::Plain);
    let titled = format!("Relatório de dominó\n\n{plain}");
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{}", titled.replace(',', "\t")).encode_utf16().flat_map(order).collect()
    };
    let forms: [(&str, Vec<u8>); 20] = [
        ("plain", plain.clone().into()),
        ("decimal comma", written(Dialect::DecimalComma).into()),
        ("unquoted decimal comma", written(Dialect::DecimalComma).replace('"', "").into()),
        ("CRLF", plain.replace('\n', "\r\n").into()),
        ("CR", plain.replace('\n', "\r").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("Windows-1252", encoding_rs::WINDOWS_1252.encode(&titled).0.into()),
        ("joined twice", plain.repeat(2).into()),
        ("joined to one with CRLF", (plain.clone() + &plain.replace('\n', "\r\n")).into()),
        (
            "quoted",
            edited(|rows| rows.iter_mut().flatten().for_each(|cell| *cell = format!("\"{cell}\"")))
                .into(),
        ),
        ("sorted", edited(|rows| rows[1..].sort_by(|a, b| b[7].cmp(&a[7]))).into()),
        (
            "moved and extra columns",
            edited(|rows| {
                rows.iter_mut().for_each(|row| {
                    row.reverse();
                    row.insert(3, "note".into())
                })
            })
            .into(),
        ),
        (
            "header",
            edited(|rows| {
                rows[0]
                    .iter_mut()
                    .for_each(|name| *name = format!(" {} ", name.to_uppercase().replace('_', " ")))
            })
            .into(),
        ),
        ("three decimals", with_three_decimals(&[1, 2, 6, 7, 8, 14, 15, 16, 17]).into()),
        ("three decimals in the counts alone", with_three_decimals(&[7, 8, 15, 16]).into()),
        (
            "round numbers with exponents",
            plain
                .replace(",20000,0.", ",2E+04,0.")
                .replace(",1,20000,20000,", ",1,2E+04,2.0E+04,")
                .into(),
        ),
        ("empty rows", plain.replace('\n', "\n,,,\n\n").into()),
        (
            "rounded",
            edited(|rows| {
                rows[1..]
                    .iter_mut()
                    .for_each(|row| row[9..13].iter_mut().for_each(|cell| cell.truncate(3)))
            })
            .into(),
        ),
        (
            "formatted counts",
            edited(|rows| {
                rows[1..].iter_mut().for_each(|row| {
                    row[8] =
                        format!("\"{}.00\"", simstats_core::text::grouped(row[8].parse().unwrap()))
                })
            })
            .into(),
        ),
    ];
    for (form, bytes) in forms {
        assert_eq!(read(bytes).map(|saved| saved.reports).as_ref(), Ok(&*REPORTS), "{form}");
    }
}

#[test]
fn windows_1252_is_read_wherever_its_first_accent_comes() {
    let text = written(Dialect::Plain).replace("reckless", "joão");
    let late = text.replacen('\n', &("\n       ".repeat(1 << 18) + "\n"), 1);
    let saved = read(encoding_rs::WINDOWS_1252.encode(&late).0).unwrap();
    assert!(saved.reports.iter().any(|report| report.setup.strategies.contains("joão")));
    assert_eq!(saved.reports, read(text).unwrap().reports);
}

#[test]
fn damage_is_refused_with_its_line_and_its_cause() {
    let cell = |row: usize, column: usize, text: &'static str| {
        edited(move |rows| rows[row][column] = text.into())
    };
    let cases = [
        (cell(9, 7, "1.23457E+11"), 10, "count has become 1.23457E+11"),
        (format!("title\r\n\r\n{}", cell(9, 7, "x").replace('\n', "\n\n")), 21, "count is 'x'"),
        (cell(9, 7, "x").replace('\n', "\r\n"), 10, "count is 'x'"),
        (cell(9, 7, "x").replace('\n', "\r"), 10, "count is 'x'"),
        (cell(9, 7, "x").replacen('\n', "\r\n", 4), 10, "count is 'x'"),
        (cell(9, 7, "\"") + &"x".repeat(3 << 20), 10, "over 1 MiB"),
        (cell(9, 8, "2.1E+04"), 10, "trials has become 2.1E+04"),
        (cell(1, 17, "2"), 2, "format_version 2 is newer"),
        (cell(4, 17, ""), 5, "remove this row if it is a total"),
        (cell(2, 7, "1"), 2, "deal_score do not add up"),
        (cell(0, 8, "tries"), 2, "no column trials"),
        (cell(0, 9, "Count"), 1, "two columns are called count"),
        (edited(|rows| drop(rows.remove(3))), 2, "deal_score=2 is missing"),
        (
            edited(|rows| rows[1..7].iter_mut().for_each(|row| row[1] = "9".into())),
            2,
            "no table of 9 players",
        ),
        (edited(|rows| rows.truncate(1)), 1, "no rows"),
        ("name,age\nrex,3\n".into(), 1, "no simstats CSV report"),
    ];
    for (text, line, cause) in cases {
        let error = read(text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{error:?} for {cause}");
    }
}

#[test]
fn the_loss_of_any_row_is_noticed() {
    for row in 1..written(Dialect::Plain).lines().count() {
        assert!(read(edited(|rows| drop(rows.remove(row)))).is_err(), "row {row}");
    }
}

#[test]
fn a_change_to_any_count_that_others_imply_is_noticed() {
    for (row, line) in written(Dialect::Plain).lines().enumerate().skip(1) {
        // No other row depends on this row's `count`, so only its `trials` can be checked.
        let columns = if line.contains("win_after_first_trick") { 8..9 } else { 7..9 };
        for column in columns {
            let changed = edited(|rows| {
                rows[row][column] = (rows[row][column].parse::<u64>().unwrap() + 1).to_string()
            });
            assert!(read(changed).is_err(), "{line}, column {column}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_damaged_file_is_refused_or_can_be_shown(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..18usize, r#"[0-9]{0,19}|[a-z_=" ,;\n]{0,6}|\PC{0,4}"#, any::<bool>()), 1..3)
    ) {
        let text = edited(|rows| for (row, column, text, whole_column) in &edits {
            let row = row.index(rows.len());
            let rows = if *whole_column { &mut rows[1..] } else { &mut rows[row..=row] };
            rows.iter_mut().for_each(|row| row[*column] = text.clone());
        });
        match read(text) {
            Err(error) => prop_assert!(error.line >= 1 && !error.cause.contains('\n')),
            Ok(SavedReports { reports, .. }) => {
                let mut table = Vec::new();
                present::write_table(&reports, &mut table).unwrap();
                prop_assert!(!String::from_utf8_lossy(&table).contains("NaN"));
                prop_assert!(present::write_html(&reports, |_| None, &mut std::io::sink()).is_ok());
            }
        }
    }
}
