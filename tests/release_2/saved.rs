//! Saved reports that no command makes again. tests/program/reproducible.rs has the others.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::pins::run;

/// A folder with the report as `saved.csv`, and the report's text.
fn saved(name: &str) -> (TempDir, String) {
    let reports = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1");
    let (folder, text) = (TempDir::new().unwrap(), fs::read_to_string(reports.join(name)).unwrap());
    fs::write(folder.path().join("saved.csv"), &text).unwrap();
    (folder, text)
}

fn csv(folder: &TempDir, command: &str) -> String {
    run(&format!("{command} --format csv"), folder.path(), 0).unwrap()
}

#[test]
fn each_opens_whole_and_can_be_shown() {
    for (name, flags) in [
        ("domino-bots.csv", ""),
        ("domino-decided.csv", ""),
        ("domino-killed.csv", "--partial"),
        ("stacked.csv", ""),
        ("truco-bot.csv", ""),
        ("truco-shard.csv", "--partial"),
        ("truco-stopped.csv", "--partial --decimal-comma"),
        ("truco-undecided.csv", ""),
    ] {
        let (folder, text) = saved(name);
        let merge = format!("merge saved.csv {flags} -o page.html -o workbook.xlsx");
        assert_eq!(csv(&folder, &merge), text, "{name}");
    }
}

#[test]
fn a_run_that_was_killed_or_stopped_goes_on() {
    for (name, command, size) in [
        ("domino-killed.csv", "domino --players 2 --draw", "--seed 20 -n 3M"),
        ("truco-stopped.csv", "compare truco thrifty reckless random --match", "--seed 21 -n 400k"),
    ] {
        let (folder, _) = saved(name);
        let resumed = csv(&folder, &format!("{command} --checkpoint saved.csv"));
        assert_eq!(resumed, csv(&folder, &format!("{command} {size}")), "{name}");
    }
}

#[test]
fn a_shard_joins_those_of_today() {
    let (folder, _) = saved("truco-shard.csv");
    let command = "truco --seed 19 -n 3000 --players 2,4 --deck clean";
    for part in [1, 3] {
        csv(&folder, &format!("{command} --shard {part}/3 -o {part}.csv"));
    }
    assert_eq!(csv(&folder, "merge 1.csv saved.csv 3.csv"), csv(&folder, command));
}
