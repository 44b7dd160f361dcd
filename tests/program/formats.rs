//! JSON and the table hold the CSV's numbers, and text stays text in every format.

use calamine::{Data, Reader};

use crate::labels::{assert_shown, charted, reports};
use crate::sandbox::{Record, Sandbox, find, number, records};
use crate::workbook::{words, workbook};

#[test]
fn the_csv_has_its_fixed_columns_and_ten_decimals() {
    let sandbox = Sandbox::new();
    let plain = sandbox.csv("domino --games 4 --hand-size 1 --seed 100000000000");
    assert!(plain.starts_with("game,players,hand_size,strategies,rules,metric,level,count,trials,estimate,ci_low,ci_high,confidence,seed,first_game,games,planned_games,format_version\n"));
    assert!(plain.contains("domino,4,1,random,standard,blocked,all,0,4,0.0000000000,0.0000000000,0.5271291955,0.9500000000,0x174876e800,1,4,4,1\n"));
    assert!(plain.contains(",tie_break,shared,0,0,,,,0.9500000000,"));
    let comma = sandbox.csv("domino --games 4 --hand-size 1 --seed 1 --decimal-comma");
    assert!(
        comma.starts_with("\u{feff}game;players;") && comma.contains(";all;0;4;\"0,0000000000\";")
    );
}

#[test]
fn equal_setups_read_alike() {
    let setup = |flags| {
        let row = &records(&Sandbox::new().csv(&format!("{flags} --games 1")))[0];
        format!("{} / {}", row["strategies"], row["rules"])
    };
    assert_eq!(
        setup("domino --hand 5-6,6/6 --blocked team --teams --strategy random,random"),
        "random / teams blocked=team hand1=6x6+6x5"
    );
    assert_eq!(
        setup("domino --match latin --teams --score 0x0 --strategy doubles,search"),
        "doubles search-2 doubles search-2 / match=latin"
    );
    assert_eq!(
        setup("truco --hand any --hand 'K♥ 3e' --vira '4 de paus'"),
        "sharp-2 / vira=4p hand2=Kc+3e"
    );
    assert_eq!(setup("compare domino random random"), "random random / compare teams");
}

#[test]
fn json_carries_the_same_facts() {
    for (sandbox, rows) in reports() {
        let json: serde_json::Value = serde_json::from_str(&sandbox.read("a.json")).unwrap();
        let setups = json["setups"].as_array().unwrap();
        let flat: Vec<_> = setups
            .iter()
            .flat_map(|setup| setup["rows"].as_array().unwrap().iter().map(move |row| [row, setup]))
            .collect();
        assert_eq!(flat.len(), rows.len());
        for ([own, setup], row) in flat.into_iter().zip(&rows) {
            for (column, cell) in row {
                match own.get(column).or(setup.get(column)).or(json.get(column)).unwrap() {
                    serde_json::Value::Null => assert_eq!(cell, ""),
                    serde_json::Value::String(text) => assert_eq!(cell, text),
                    other => assert_eq!(Some(number(row, column)), other.as_f64()),
                }
            }
        }
    }
}

#[test]
fn the_table_has_each_figure_under_its_label() {
    let mut checked = 0;
    for (sandbox, rows) in reports() {
        let table = sandbox.ok("merge a.csv");
        for block in table.split("\n\n").skip(1).filter(|block| !block.starts_with("Players")) {
            let title = block.lines().next().unwrap().split("  ").next().unwrap();
            let title = title.trim_end_matches("95% interval").trim_end_matches(", by heaviest");
            for line in block.lines().skip(1).filter(|line| !line.contains(", most often ")) {
                let (label, rest) =
                    line.split_at(line.char_indices().nth(31).map_or(0, |(at, _)| at));
                let mut cells = rest.split("  ").map(str::trim).filter(|cell| !cell.is_empty());
                if let (Some(estimate), Some(precision)) = (cells.next(), cells.next())
                    && !line.ends_with('.')
                {
                    assert_shown(
                        label,
                        estimate,
                        precision,
                        charted(&rows, title, label.trim(), ""),
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
fn a_half_is_rounded_up_in_every_format() {
    let sandbox = Sandbox::new();
    let saved = include_str!("../data/other-game.csv").replace(",100", ",1000");
    sandbox.write("a.csv", saved.replace(",40,", ",265,"));
    assert!(sandbox.ok("merge a.csv -o a.html -o a.xlsx").contains(" 27% "));
    assert!(sandbox.read("a.html").contains("<dd>27%</dd>"));
    assert!(words(&sandbox, "Summary").contains("Win: 1: 27% "));
}

#[test]
fn text_from_a_file_never_becomes_markup_or_a_formula() {
    let sandbox = Sandbox::new();
    let hostile = sandbox.csv("truco --games 500 --seed 1");
    let hostile = hostile
        .replace("truco,", "=1+1,")
        .replace("dealt", "@<script>;=2")
        .replace("standard", "-1")
        .replace("ending,", "=Rows!A1</text><script>,");
    sandbox.write("hostile.csv", hostile);
    let csv = sandbox.csv("merge hostile.csv -o a.csv -o a.html -o a.xlsx");
    assert!(
        records(&csv)
            .iter()
            .flat_map(Record::values)
            .all(|cell| !cell.starts_with(['=', '@', '+', '-']))
    );
    assert!(csv.contains("'=1+1,2,3,\"'@<script>;=2\",'-1,"));
    assert_eq!(sandbox.csv("merge a.csv"), csv);
    let page = sandbox.read("a.html");
    assert!(!page.contains("<script") && page.contains("&lt;script&gt;"));
    let mut workbook = workbook(&sandbox);
    for name in workbook.sheet_names() {
        assert!(workbook.worksheet_formula(&name).unwrap().used_cells().next().is_none());
    }
    assert_eq!(
        workbook.worksheet_range("Rows").unwrap().get_value((1, 0)),
        Some(&Data::String("=1+1".into()))
    );
}

#[test]
fn bench_reports_its_columns() {
    let report = Sandbox::new().csv("bench truco --engine scalar --threads 1");
    assert!(report.starts_with(
        "workload,engine,threads,games_per_second,min,max,version,cpu,commit,rustc,date\ntruco,scalar,1,"
    ));
    assert!(
        ["min", "games_per_second", "max"]
            .map(|column| number(&records(&report)[0], column))
            .is_sorted()
    );
}

#[test]
fn bench_sets_a_saved_result_beside_its_own() {
    let (sandbox, bench) = (Sandbox::new(), "bench truco --engine scalar --threads 1");
    let first_release = "workload,engine,threads,games_per_second,min,max,version,cpu\n";
    sandbox.write("slow.csv", format!("{first_release}truco,scalar,1,2,1,3,0.1.0,Abacus\n"));
    let ran = sandbox.run(&format!("{bench} --baseline slow.csv -o now.csv --fail-below 0.9"));
    assert_eq!(ran.status, Some(0));
    assert!(ran.stdout.contains("× as fast") && ran.stderr.contains("another CPU, Abacus"));
    let now = &records(&sandbox.read("now.csv"))[0];
    assert_eq!([&now["baseline"], &now["difference"]], ["2", "faster"]);
    assert!((2.0 * number(now, "ratio") - number(now, "games_per_second")).abs() <= 1.0);

    let fast = "truco,scalar,1,900000000000,800000000000,990000000000,0.1.0,\n";
    sandbox.write("fast.csv", format!("{first_release}{fast}"));
    let ran = sandbox.run(&format!("{bench} --baseline fast.csv --fail-below 90%"));
    assert_eq!(ran.status, Some(3));
    assert!(ran.stderr.contains("Too slow: 'truco' on scalar with 1 thread"), "{}", ran.stderr);
    assert!(
        ran.stdout.contains("0.00× as fast") && !ran.stderr.contains("lacks"),
        "{}",
        ran.stdout
    );
    sandbox.write("renamed.csv", format!("{first_release}old {fast}"));
    let ran = sandbox.run(&format!("{bench} --baseline renamed.csv --format csv"));
    assert!(ran.stderr.contains("lacks 1 of these 1 lines, such as 'truco'"), "{}", ran.stderr);

    sandbox.fails(
        1,
        &format!("{bench} --baseline renamed.csv --fail-below 0.9"),
        &["none of these"],
    );

    sandbox.write("broken.csv", format!("{first_release}truco,scalar,1,fast,1,3,0.1.0,Abacus\n"));
    sandbox.fails(1, &format!("{bench} --baseline broken.csv"), &["line 2", "games_per_second"]);
    sandbox.ok("truco -n 9 -o report.csv");
    sandbox.fails(1, &format!("{bench} --baseline report.csv"), &["no result of a benchmark"]);
    sandbox.fails(2, &format!("{bench} --baseline now.csv -o now.csv"), &["overwritten"]);
}

#[test]
fn bench_takes_a_run_or_a_comparison_after_its_own_flags() {
    let sandbox = Sandbox::new();
    sandbox
        .write("other.csv", "workload,engine,threads,games_per_second,min,max\nx,scalar,1,2,1,3\n");
    // A baseline without the line stops the benchmark once the command has played its first game.
    let bench = "bench -q --engine scalar --baseline other.csv --fail-below 0.9 --";
    for command in ["domino --players 2 --draw -n 5 --seed 3", "compare truco dealt thrifty"] {
        sandbox.fails(
            1,
            &format!("{bench} simstats {command}"),
            &[&format!("'{command}' on scalar")],
        );
    }
    for (command, word) in [
        ("-- merge a.csv", "give a run"),
        ("-- truco --where help", "give a run"),
        ("-- truco --exact", "--exact"),
        ("-- truco -j 2", "before '--'"),
        ("-- truco --teams", "--teams"),
        ("--all -- truco", "--all"),
        ("--fail-below 0.9", "--baseline"),
        ("--baseline other.csv --fail-below 90", "0.9"),
        ("--threads 1,0", "from 1"),
        ("-o a.xlsx", ".html"),
    ] {
        sandbox.fails(2, &format!("bench {command}"), &[word]);
    }
}

#[test]
fn completions_offer_file_names_for_the_output() {
    let script = Sandbox::new().ok("completions zsh");
    let flags = Vec::from_iter(script.lines().filter(|line| line.contains("--output=[")));
    assert!(!flags.is_empty() && flags.iter().all(|line| line.contains(":FILE:_files")));
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(Sandbox::new().ok(&format!("completions {shell}")).contains("hand-size"));
    }
}

#[test]
fn only_a_table_where_the_blocker_loses_has_rows_for_that() {
    let sandbox = Sandbox::new();
    let run = "domino --teams --blocked team -n 20k --seed 1";
    assert!(!sandbox.csv(run).contains("blocker"));
    let csv = sandbox.csv(&format!("{run} --tie blocker -o saved.csv"));
    assert_eq!(sandbox.csv("merge saved.csv"), csv);
    let [usual, report] = [records(&sandbox.csv(run)), records(&csv)];
    assert_eq!(report[0]["rules"], "teams blocked=team tie=blocker");
    let count = |report: &[_], metric, level| number(find(report, metric, level), "count");
    let ties = count(&usual, "ending", "lowest_double") + count(&usual, "ending", "shared");
    assert!(ties > 0.0);
    assert_eq!(
        [count(&report, "ending", "blocker"), count(&report, "tie_break", "blocker")],
        [ties; 2]
    );
    let kept = records(&sandbox.csv(&format!("{run} --tie blocker --where ending=blocker")));
    assert_eq!(count(&kept, "kept", "all"), ties);
}
