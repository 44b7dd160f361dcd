//! The reports, checkpoints and logs that releases have written open whole.

use crate::counts;
use crate::sandbox::{Sandbox, project_file, records};

fn saved(name: &str) -> String {
    project_file(&format!("tests/data/format-1/{name}"))
}

/// A sandbox that has the file as `saved.csv`.
fn with_saved(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("saved.csv", saved(name));
    sandbox
}

/// Only the intervals that an earlier release had too narrow may differ, and only by being wider:
/// those of means, and of rates within 50 of none or all.
fn assert_same_but_for_corrections(new: &str, old: &str, name: &str) {
    let delimiter = if old.starts_with('\u{feff}') { ';' } else { ',' };
    assert_eq!(new.lines().count(), old.lines().count(), "{name}");
    for (new, old) in new.lines().zip(old.lines()).filter(|(new, old)| new != old) {
        assert_eq!(counts(new, delimiter), counts(old, delimiter), "{name}");
        let [new, old] = [new, old].map(|line| line.split(delimiter).collect::<Vec<_>>());
        let number = |cell: &str| cell.replace('"', "").replace(',', ".").parse::<f64>().unwrap();
        let (count, trials) = (number(old[7]), number(old[8]));
        let is_rare = count.min(trials - count) <= 50.0;
        assert!(old[5].ends_with("_mean") || is_rare && old[5] != "score", "{name}: {new:?}");
        assert!(
            number(new[10]) <= number(old[10]) && number(new[11]) >= number(old[11]),
            "{name}: {new:?}"
        );
    }
}

/// Whether the report has a strategy that no longer plays.
fn is_retired(name: &str) -> bool {
    let retired =
        &["search-1", "expert-1", "sharp-1"][..2 + usize::from(name.starts_with("truco"))];
    retired.iter().any(|strategy| saved(name).contains(strategy))
}

#[test]
fn reports_of_retired_strategies_open_and_convert_and_are_left_whole_as_checkpoints() {
    let commands = saved("commands.txt");
    let lines = commands.lines().map(|line| line.split_once(' ').unwrap());
    let retired = Vec::from_iter(lines.filter(|(name, _)| is_retired(name)));
    assert_eq!(retired.len(), 11);
    for (name, command) in retired {
        let sandbox = with_saved(name);
        let read = sandbox.csv("merge saved.csv -o page.html -o workbook.xlsx");
        assert_same_but_for_corrections(&read, &saved(name), name);
        sandbox.fails(1, &format!("{command} --checkpoint saved.csv"), &["-1 no longer", "0.3.0"]);
        assert_eq!(sandbox.read("saved.csv"), saved(name));
    }
    Sandbox::new().fails(2, "domino --strategy search-1 --seed 1 --replay 1", &["0.3.0"]);
}

#[test]
fn reports_open_merge_and_extend() {
    for line in saved("commands.txt").lines() {
        let (name, command) = line.split_once(' ').unwrap();
        if is_retired(name) {
            continue;
        }
        let sandbox = with_saved(name);
        let dialect = if command.contains("--decimal-comma") { "--decimal-comma" } else { "" };
        let played = sandbox.csv(command);
        assert_same_but_for_corrections(&played, &saved(name), name);
        let read = sandbox.csv(&format!("merge saved.csv {dialect}"));
        assert_eq!(read, played, "{name} is read differently");

        let Some((before, after)) = command.split_once("--games ") else { continue };
        let (games, after) = after.split_once(' ').unwrap_or((after, ""));
        let longer = format!("{before} {after} --games {}", 2 * games.parse::<u64>().unwrap());
        let expected = sandbox.csv(&longer);
        sandbox.ok(&format!("{longer} --shard 2/2 -o rest.csv"));
        assert_eq!(sandbox.csv(&format!("merge rest.csv saved.csv {dialect}")), expected, "{name}");
        assert_eq!(sandbox.csv(&format!("{longer} --checkpoint saved.csv")), expected, "{name}");
    }
}

#[test]
fn reports_that_no_command_makes_again_open_and_convert() {
    for (name, flags) in [
        ("domino-bots.csv", ""),
        ("domino-decided.csv", ""),
        ("domino-killed.csv", "--partial"),
        ("stacked.csv", ""),
        ("truco-bot.csv", ""),
        ("truco-bot-sharp.csv", ""),
        ("truco-shard.csv", "--partial"),
        ("truco-stopped.csv", "--partial --decimal-comma"),
        ("truco-undecided.csv", ""),
    ] {
        let merge = format!("merge saved.csv {flags} -o page.html -o workbook.xlsx");
        assert_same_but_for_corrections(&with_saved(name).csv(&merge), &saved(name), name);
    }
}

#[test]
fn a_checkpoint_goes_on_under_the_command_that_made_it() {
    for (name, command, whole) in [
        ("domino-killed.csv", "domino --players 2 --draw", "--seed 20 -n 3M"),
        ("truco-stopped.csv", "compare truco thrifty reckless random --match", "--seed 21 -n 400k"),
        (
            "truco-score-default.csv",
            "truco --match --score 11x9",
            "--seed 33 -n 4k --strategy dealt",
        ),
        ("domino-hand-default.csv", "domino --hand 6x6+6x5", "--seed 34 -n 4k --strategy random"),
    ] {
        let sandbox = with_saved(name);
        let resumed = sandbox.csv(&format!("{command} --checkpoint saved.csv"));
        assert_eq!(resumed, sandbox.csv(&format!("{command} {whole}")), "{name}");
    }
}

#[test]
fn a_shard_joins_those_of_today() {
    let sandbox = with_saved("truco-shard.csv");
    let command = "truco --seed 19 -n 3000 --players 2,4 --deck clean";
    for part in [1, 3] {
        sandbox.ok(&format!("{command} --shard {part}/3 -o {part}.csv"));
    }
    assert_eq!(sandbox.csv("merge 1.csv saved.csv 3.csv"), sandbox.csv(command));
}

#[test]
fn logs_are_checked_and_reviewed() {
    for line in saved("logs/flags.txt").lines() {
        let (name, table) = line.split_once(' ').unwrap();
        let sandbox = with_saved(&format!("logs/{name}"));
        let verdict = sandbox.ok(&format!("check {table} saved.csv --confidence 99.99%"));
        assert!(verdict.contains("No rule is broken in"), "{name}: {verdict}");
        let review =
            sandbox.csv(&format!("review {table} saved.csv --strategy sharp -n 1 --seat 1"));
        assert!(records(&review).len() > 5, "{name}");
    }
}
