//! Shards, checkpoints and `merge`.

use crate::sandbox::{MODES, Sandbox, find, records};

fn with_shards(command: &str, shards: u64) -> Sandbox {
    let sandbox = Sandbox::new();
    for shard in 1..=shards {
        sandbox.ok(&format!("{command} --shard {shard}/{shards} -o {shard}.csv"));
    }
    sandbox
}

#[test]
fn shards_in_any_order_and_an_extended_run_equal_one_run() {
    for mode in MODES {
        let command = format!("{mode} --seed 11 --games 5003");
        let sandbox = with_shards(&command, 7);
        let expected = sandbox.csv(&command);
        for order in ["1234567", "7654321", "4172635"] {
            let files: String = order.chars().map(|shard| format!(" {shard}.csv")).collect();
            assert_eq!(sandbox.csv(&format!("merge{files}")), expected, "{mode}");
        }
        sandbox.ok(&format!("{mode} --seed 11 --games 1001 --checkpoint saved.csv"));
        assert_eq!(sandbox.csv(&format!("{mode} --games 5003 --checkpoint saved.csv")), expected);
        assert_eq!(sandbox.csv(&format!("{mode} --checkpoint saved.csv")), expected);
        assert_eq!(sandbox.read("saved.csv"), expected);
    }
}

#[test]
fn a_shard_given_twice_is_counted_once() {
    let sandbox = with_shards("truco --seed 1 --games 900", 2);
    sandbox.write("again.csv", sandbox.read("2.csv"));
    let ran = sandbox.run("merge 1.csv 2.csv again.csv 1.csv --format csv");
    assert_eq!(ran.stdout, sandbox.csv("truco --seed 1 --games 900"));
    assert!(ran.stderr.contains("again.csv repeats games of 2.csv"));
}

#[test]
fn gaps_and_overlaps_are_named_and_harm_no_file() {
    let sandbox = with_shards("truco --seed 1 --games 900", 3);
    sandbox.ok("truco --seed 1 --games 900 --shard 1/2 -o half.csv");
    sandbox.write("out.csv", "kept");
    sandbox.fails(
        1,
        "merge 1.csv 3.csv --partial -o out.csv",
        &["games 301 to 600", "1.csv", "3.csv"],
    );
    sandbox.fails(1, "merge 1.csv 2.csv -o out.csv", &["games 601 to 900", "--partial"]);
    sandbox.fails(1, "merge 2.csv 3.csv -o out.csv", &["games 1 to 300", "--partial"]);
    sandbox.fails(1, "merge 2.csv half.csv -o out.csv", &["overlap in games 301 to 450"]);
    sandbox.fails(1, "merge 1.csv nothing.csv -o out.csv", &["no file nothing.csv"]);
    sandbox.fails(1, "merge out.csv", &["out.csv, line 1", "no simstats CSV report"]);
    assert_eq!(sandbox.read("out.csv"), "kept");
    assert!(
        sandbox
            .ok("merge 3.csv 2.csv --partial")
            .contains("PARTIAL: only hands 301 to 900 of the 900")
    );
}

#[test]
fn different_setups_and_seeds_are_stacked_and_keep_their_confidence() {
    let sandbox = Sandbox::new();
    let commands = ["domino --seed 1", "truco --seed 1", "truco --seed 2"];
    let reports = [0, 1, 2].map(|index| {
        sandbox.csv(&format!("{} --games 50 --confidence 99% -o {index}.csv", commands[index]))
    });
    assert_eq!(
        records(&sandbox.csv("merge 2.csv 0.csv 1.csv")),
        reports.map(|report| records(&report)).concat()
    );
    assert_eq!(
        sandbox.csv("merge 1.csv --confidence 95%"),
        sandbox.csv("truco --seed 1 --games 50")
    );
}

#[test]
fn a_checkpoint_of_another_run_is_refused_and_left_as_it_is() {
    let sandbox = Sandbox::new();
    let saved = sandbox.csv("domino --seed 1 --games 100 --checkpoint saved.csv");
    for (flags, cause) in [
        ("--players 3", "another setup"),
        ("--players 3-4", "lacks a setup"),
        ("--seed 2", "the seed 1, not 2"),
        ("--games 50", "games 1 to 100"),
        ("--seed 1 --games 400 --shard 2/2", "201 to 400"),
    ] {
        sandbox.fails(
            1,
            &format!("domino {flags} --checkpoint saved.csv"),
            &["saved.csv", cause, "another file"],
        );
    }
    assert_eq!(sandbox.read("saved.csv"), saved);
}

#[test]
fn a_report_of_any_size_opens_and_a_large_file_of_something_else_is_refused() {
    let sandbox = Sandbox::new();
    let report = sandbox.csv("domino --players 2-4 --hand-size 6 --by doubles_1 -n 500 --seed 1");
    // A long note in each row makes it large, and leaves it quick to read.
    let note = "x".repeat((90 << 20) / report.lines().count());
    sandbox.write("big.csv", report.replace('\n', &format!(",{note}\n")));
    assert_eq!(sandbox.csv("merge big.csv"), report);
    std::fs::File::create(sandbox.path("zeros.csv")).unwrap().set_len(1 << 34).unwrap();
    sandbox.fails(1, "merge zeros.csv", &["zeros.csv", "no simstats CSV report"]);
}

#[test]
fn reports_of_two_confidences_are_shown_at_the_usual_one_however_they_are_joined() {
    let sandbox = Sandbox::new();
    let [low, high] = [(1, 50), (2, 99)].map(|(seed, percent)| {
        sandbox.csv(&format!("truco -n 99 --seed {seed} --confidence {percent}% -o {seed}.csv"))
    });
    sandbox.write("both.csv", low + &high);
    let apart = sandbox.csv("merge 1.csv 2.csv");
    assert!(records(&apart).iter().all(|row| row["confidence"] == "0.9500000000"));
    assert_eq!(sandbox.csv("merge both.csv"), apart);
    assert_eq!(sandbox.csv("merge both.csv 2.csv"), apart);
}

#[test]
fn the_last_games_of_the_longest_run_can_be_played() {
    let report = records(
        &Sandbox::new().csv("truco --seed 1 --games 1e15 --shard 1000000000000/1000000000000"),
    );
    let draw = find(&report, "draw", "all");
    assert_eq!([&draw["first_game"], &draw["trials"]], ["999999999999001", "1000"]);
}

#[test]
fn a_checkpoint_keeps_its_confidence_unless_another_is_given() {
    let sandbox = Sandbox::new();
    sandbox.ok("truco --seed 1 -n 100 --confidence 99% --checkpoint c.csv");
    let resumed = sandbox.csv("truco --precision 1% --checkpoint c.csv");
    assert_eq!(resumed, sandbox.csv("truco --seed 1 --precision 1% --confidence 99%"));
    assert_eq!(resumed, sandbox.read("c.csv"));
    assert!(sandbox.ok("truco --checkpoint c.csv --confidence 90%").contains("90% interval"));
}

#[test]
fn merge_expands_wildcards_itself() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("[runs]")).unwrap();
    for shard in 1..=3 {
        sandbox.ok(&format!("truco --seed 1 -n 90 --shard {shard}/3 -o [runs]/part-{shard}.csv"));
    }
    for pattern in ["[runs]/part-*.csv", "*/part-?.csv"] {
        assert_eq!(sandbox.csv(&format!("merge {pattern}")), sandbox.csv("truco --seed 1 -n 90"));
    }
    sandbox.fails(1, "merge none-*.csv", &["no file none-*.csv"]);
    sandbox.fails(2, "merge */*.csv -o [runs]/part-1.csv", &["twice"]);
}

#[test]
fn merge_says_what_the_programs_other_files_are() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", sandbox.ok("truco -n 9 -o a.xlsx -o a.json -o a.html --log log.csv"));
    for (file, what, advice) in [
        ("a.xlsx", "a.xlsx is a workbook", "sheet Rows as CSV"),
        ("a.json", "a.json is JSON", "-o FILE.csv"),
        ("a.html", "a.html is a web page", "-o FILE.csv"),
        ("a.txt", "a.txt is a printed table", "-o FILE.csv"),
        ("log.csv", "log.csv is a log of games", "-o FILE.csv"),
    ] {
        sandbox.fails(1, &format!("merge {file}"), &[what, advice]);
    }
}

#[test]
fn a_planned_size_in_scientific_form_is_read_only_where_the_shard_bears_it_out() {
    let sandbox = Sandbox::new();
    let shard = sandbox.csv("truco --seed 1 -n 500B --shard 77/300000");
    sandbox.write("a.csv", shard.replace("500000000000", "5E+11"));
    assert_eq!(sandbox.csv("merge a.csv --partial"), shard);
    let other = sandbox.csv("truco --seed 1 -n 500000400000 --shard 7700/300000");
    sandbox.write("a.csv", other.replace("500000400000", "5E+11"));
    sandbox.fails(1, "merge a.csv --partial", &["planned_games has become 5E+11"]);
}
