//! Reports of very many runs, tables or metrics are written whole, in every format.

use crate::sandbox::{Sandbox, records};
use crate::workbook::{assert_rows_are_the_csv, sheet, words};

/// A report of another crate's game. Each of `rows` has the columns from `game` to `level`.
fn saved(rows: impl Iterator<Item = String>) -> String {
    let header = include_str!("../data/other-game.csv").lines().next().unwrap();
    rows.fold(header.into(), |csv: String, row| csv + "\n" + &row + ",1,9,,,,,1,1,9,9,1")
}

/// Saves `runs` runs of domino, which differ in their seeds, as runs.csv.
fn many_runs(sandbox: &Sandbox, runs: usize) {
    let one = sandbox.csv("domino -n 1000 --seed 1");
    let (header, rows) = one.split_once('\n').unwrap();
    let mut all = format!("{header}\n");
    for seed in 1..=runs {
        all += &rows.replace(",1,1,1000,1000,1\n", &format!(",{seed},1,1000,1000,1\n"));
    }
    sandbox.write("runs.csv", all);
}

#[test]
fn only_the_first_runs_have_charts_and_the_report_says_so() {
    let sandbox = Sandbox::new();
    many_runs(&sandbox, 102);
    let rows = records(&sandbox.csv("merge runs.csv -o a.html -o a.xlsx"));
    let page = sandbox.read("a.html");
    assert!(page.contains("Only the first 100 of these 102 runs have charts."));
    let sections: Vec<&str> = page.split("<section>").skip(1).collect();
    assert_eq!(sections.len(), 102);
    assert!(sections[99].contains("<svg") && !sections[100].contains("<svg"));
    assert!(sections[101].contains("<dt>Blocked</dt>"));
    assert!(words(&sandbox, "Charts").starts_with("Only the first 20 runs have charts."));
    // These are too many rows for memory, so they went through a temporary file.
    assert_rows_are_the_csv(&sandbox, &rows);
}

#[test]
fn a_sweep_of_tables_that_share_nothing_grows_with_their_number() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.csv",
        saved((1..=3000).map(|size| format!("g,{size},{size},none,standard,win,1"))),
    );
    sandbox.ok("merge a.csv -o a.html -o a.xlsx");
    assert_eq!(sandbox.read("a.html").matches(" players, hands of ").count(), 2 * 2999);
    assert_eq!(sheet(&sandbox, "Summary").get_value((3000, 1)).unwrap().to_string(), "3000");
}

#[test]
fn ever_new_headlines_do_not_run_past_a_sheets_last_column() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.csv",
        saved((1..=6000).map(|game| format!("g{game},2,0,none,standard,m{game},1"))),
    );
    sandbox.ok("merge a.csv -o a.xlsx");
    assert_eq!(sheet(&sandbox, "Summary").width(), 7 + 3 * 100);
}

#[test]
fn more_metrics_than_a_sheet_has_page_breaks_still_make_a_workbook() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.csv",
        saved((0..3000).map(|row| format!("g,2,0,none,standard,m{},{}", row / 2, row % 2))),
    );
    sandbox.ok("merge a.csv -o a.xlsx");
    assert!(words(&sandbox, "Charts").starts_with("Not every figure has a chart."));
    assert_eq!(sheet(&sandbox, "Rows").height(), 3001);
}

/// Merges 200 runs into `output` in a shell that has first run `limits`.
#[cfg(target_os = "linux")]
fn merge_within(sandbox: &Sandbox, limits: &str, output: &str) -> crate::sandbox::Ran {
    many_runs(sandbox, 200);
    let script = format!("{limits} && exec \"$0\" merge runs.csv {output}");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_simstats")]).current_dir(sandbox.path(""));
    shell.output().unwrap().into()
}

#[test]
#[cfg(target_os = "linux")]
fn no_format_is_built_whole_in_memory() {
    // The CSV needs about half of these kilobytes.
    let ran = merge_within(&Sandbox::new(), "ulimit -d 26000", "-o a.json -o a.html -o a.xlsx");
    assert_eq!(ran.status, Some(0), "{}", ran.stderr);
}

#[test]
#[cfg(target_os = "linux")]
fn the_counts_outlive_a_workbook_whose_temporary_file_cannot_grow() {
    let sandbox = Sandbox::new();
    // In blocks of 512 or 1,024 bytes: room for the CSV, but not for the sheet's XML.
    let ran = merge_within(&sandbox, "trap '' XFSZ && ulimit -f 6000", "-o a.xlsx");
    assert_eq!(ran.status, Some(1), "{}", ran.stderr);
    assert_eq!(sandbox.read("a.rescued.csv"), sandbox.read("runs.csv"));
}
