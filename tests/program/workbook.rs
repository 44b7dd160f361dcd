//! The workbook has each of the CSV's figures under its own label, and prints on a few pages.

use std::fs::File;
use std::io::{BufReader, Read};

use calamine::{Data, DataType, Range, Reader, SheetVisible, Xlsx, open_workbook};

use crate::labels::{assert_shown, charted, figure, headline, of_table, reports};
use crate::sandbox::{Record, Sandbox, number, records};

pub fn workbook(sandbox: &Sandbox) -> Xlsx<BufReader<File>> {
    open_workbook(sandbox.path("a.xlsx")).unwrap()
}

pub fn sheet(sandbox: &Sandbox, name: &str) -> Range<Data> {
    workbook(sandbox).worksheet_range(name).unwrap()
}

/// The lines of text in a sheet's first column, run together.
pub fn words(sandbox: &Sandbox, name: &str) -> String {
    let lines: Vec<String> = sheet(sandbox, name).rows().map(|row| row[0].to_string()).collect();
    lines.join(" ")
}

/// One of the XML files that the workbook is made of.
fn part(sandbox: &Sandbox, name: &str) -> String {
    let mut archive = zip::ZipArchive::new(File::open(sandbox.path("a.xlsx")).unwrap()).unwrap();
    let mut text = String::new();
    archive.by_name(name).unwrap().read_to_string(&mut text).unwrap();
    text
}

fn after<'a>(text: &'a str, start: &str, end: char) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn assert_close(what: &str, cell: Option<&Data>, expected: f64) {
    let actual = cell.and_then(Data::get_float).unwrap();
    assert!((actual - expected).abs() < 3e-10, "{what}: {actual} is not {expected}");
}

pub fn assert_rows_are_the_csv(sandbox: &Sandbox, rows: &[Record]) {
    let tidy = sheet(sandbox, "Rows");
    let header = tidy.headers().unwrap();
    assert_eq!((tidy.height(), header.len()), (rows.len() + 1, rows[0].len()));
    for (cells, row) in tidy.rows().skip(1).zip(rows) {
        for (cell, column) in cells.iter().zip(&header) {
            match row[column].parse::<f64>() {
                Ok(expected) => assert_eq!(*cell, Data::Float(expected)),
                Err(_) => assert_eq!(cell.to_string(), row[column]),
            }
        }
    }
}

#[test]
fn the_last_sheet_is_the_csv() {
    for (sandbox, rows) in reports() {
        assert_eq!(workbook(&sandbox).sheet_names().last().unwrap(), "Rows");
        assert_rows_are_the_csv(&sandbox, &rows);
    }
}

#[test]
fn the_summary_has_each_figure_under_its_title() {
    for (sandbox, rows) in reports() {
        assert_eq!(workbook(&sandbox).sheet_names()[0], "Summary");
        let summary = sheet(&sandbox, "Summary");
        let header = summary.headers().unwrap();
        let setups = rows.chunk_by(|a, b| {
            ["players", "hand_size", "strategies"].iter().all(|&column| a[column] == b[column])
        });
        for (rows, cells) in setups.zip(summary.rows().skip(1)) {
            let setup = ["game", "players", "hand_size", "strategies", "rules", "seed", "games"];
            for (column, cell) in setup.into_iter().zip(cells) {
                assert_eq!(cell.to_string().replace("all deals", ""), rows[0][column]);
            }
            for (title, cell) in header.iter().zip(cells).skip(setup.len()) {
                let (name, end) = title.split_once(", ").unwrap_or((title, ""));
                let part = ["", "low", "high"].iter().position(|known| *known == end).unwrap();
                assert_close(title, Some(cell), figure(headline(rows, name))[part]);
            }
        }
        for line in summary.rows().map(|cells| cells[0].to_string()) {
            let Some((said, precision)) =
                line.strip_suffix(')').and_then(|line| line.split_once(" ("))
            else {
                continue;
            };
            let (title, estimate) = said.split_once(": ").unwrap();
            let precision = precision.replace("95% interval: ", "").replace("exactly ", "");
            assert_shown(title, estimate, &precision, figure(headline(&rows, title)));
        }
    }
}

#[test]
fn each_chart_has_its_bounds_beside_it_and_an_axis_that_holds_them() {
    let few = Sandbox::new();
    let rows = records(&few.csv("domino -n 10 --seed 10 -o a.xlsx"));
    for (sandbox, rows) in reports().chain([(few, rows)]) {
        let metadata = workbook(&sandbox).sheets_metadata().to_vec();
        let hidden = metadata.iter().filter(|sheet| sheet.visible != SheetVisible::Visible);
        assert!(hidden.map(|sheet| &sheet.name).eq(["Error bars"]));
        let (cells, lengths) = (sheet(&sandbox, "Charts"), sheet(&sandbox, "Error bars"));
        let text =
            |row, column| cells.get_value((row, column)).map_or(String::new(), Data::to_string);
        let tops: Vec<u32> =
            (0..cells.height() as u32).filter(|&row| text(row, 3).ends_with(", low")).collect();
        assert!(!tops.is_empty());
        for (number, top) in (1..).zip(tops) {
            let chart = part(&sandbox, &format!("xl/charts/chart{number}.xml"));
            let title = after(&chart, "<a:t>", '<');
            let axis_end: f64 = after(&chart, "<c:max val=\"", '"').parse().unwrap();
            assert!(
                chart.contains(&format!("<c:plus><c:numRef><c:f>'Error bars'!$E${}:", top + 2))
            );
            assert!(
                chart.contains(&format!("<c:minus><c:numRef><c:f>'Error bars'!$D${}:", top + 2))
            );
            for column in (2..).step_by(3).take_while(|&column| !text(top, column).is_empty()) {
                assert!(text(top, column + 2).ends_with(", high"));
                for row in (top + 1..).take_while(|&row| !text(row, 1).is_empty()) {
                    let series = text(top, column);
                    if text(row, column).is_empty() {
                        assert!(of_table(&rows, &series[..1], &text(row, 1)).is_empty());
                        continue;
                    }
                    let [value, low, high] = charted(&rows, title, &text(row, 1), &series);
                    for (column, expected) in (column..).zip([value, low, high]) {
                        assert_close(title, cells.get_value((row, column)), expected);
                    }
                    assert_close(title, lengths.get_value((row, column + 1)), value - low);
                    assert_close(title, lengths.get_value((row, column + 2)), high - value);
                    assert!(high <= axis_end && axis_end <= 1.0, "{title}: {high}, {axis_end}");
                }
            }
        }
    }
}

#[test]
fn several_charts_share_a_printed_page() {
    let sandbox = Sandbox::new();
    sandbox.ok("domino --seed 10 -o a.xlsx");
    let charts = part(&sandbox, "xl/worksheets/sheet2.xml");
    assert!(charts.contains("fitToPage=\"1\""));
    assert!((1..=2).contains(&charts.matches("<brk ").count()));
    let names = part(&sandbox, "xl/workbook.xml");
    assert!(names.contains("Summary!$A$1:$L$") && names.contains("Rows!$F$1:$L$"));
}

#[test]
fn a_sweeps_workbook_has_grids() {
    let sandbox = Sandbox::new();
    let rows = records(&sandbox.csv("domino --players 2-4 --hand-size 6-8 --games 999 -o a.xlsx"));
    let (grids, summary) = (sheet(&sandbox, "Grids"), words(&sandbox, "Summary"));
    assert!(summary.contains("simstats domino --strategy random --players 2-4"), "{summary}");
    assert!(!words(&sandbox, "Grids").contains(".."));
    for (top, metric, level) in [(4, "blocked", "all"), (10, "win_by_position", "1")] {
        for row in rows.iter().filter(|row| row["metric"] == metric && row["level"] == level) {
            let place =
                (top + number(row, "players") as u32 - 2, number(row, "hand_size") as u32 - 5);
            assert_eq!(grids.get_value(place), Some(&Data::Float(number(row, "estimate"))));
        }
    }
}

#[test]
fn a_metrics_name_never_becomes_a_charts_reference() {
    let sandbox = Sandbox::new();
    for name in ["=Table[win]", "=Rows!A1"] {
        let saved = include_str!("../data/other-game.csv");
        sandbox.write("a.csv", saved.replace("draw", "win").replace("win", name));
        sandbox.ok("merge a.csv -o a.xlsx");
        let chart = part(&sandbox, "xl/charts/chart1.xml");
        let mut references = chart.split("<c:f>").skip(1);
        assert!(references.all(|to| to.starts_with("Charts!") || to.starts_with("'Error bars'!")));
    }
}

#[test]
fn a_workbook_of_groups_opens_on_its_charts() {
    let sandbox = Sandbox::new();
    for (by, opens_on_charts) in [("", false), ("--by opener", true)] {
        sandbox.csv(&format!("domino -n 200 --seed 1 {by} -o a.xlsx"));
        let book = part(&sandbox, "xl/workbook.xml");
        assert_eq!(book.contains("activeTab=\"1\""), opens_on_charts);
    }
}
