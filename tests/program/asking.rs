//! `--where`, `--by` and `--facts`.

use crate::sandbox::{Record, Sandbox, find, number, records};

/// Each has groups so rare that a shard lacks them.
const SPLITS: [&str; 5] = [
    "domino --by doubles_1,opener",
    "domino --players 2-3 --draw --where blocked=1 --where last=opener --by ending",
    "truco --strategy thrifty --where middle_1=4..A,3 --by best_1,trick_3",
    "truco --match --where deficit_1=9..",
    "domino --match pernambuco --by hands_played,won_opener",
];

fn figures(rows: &[Record], is_wanted: impl Fn(&Record) -> bool) -> Vec<Vec<&String>> {
    let columns = ["metric", "level", "count", "trials", "estimate", "ci_low", "ci_high", "games"];
    rows.iter()
        .filter(|row| is_wanted(row))
        .map(|row| columns.map(|name| &row[name]).to_vec())
        .collect()
}

/// Sorted the other way, with decimals on the numbers of the last column, as pandas leaves them.
fn saved_again(csv: &str) -> String {
    let (header, rows) = csv.split_once('\n').unwrap();
    let is_split = !header.ends_with("format_version");
    let row = |row: &str| match is_split && row.ends_with(|last: char| last.is_ascii_digit()) {
        true => format!("{row}.0\r\n"),
        false => format!("{row}\r\n"),
    };
    format!(
        "\u{feff}{}\r\n{}",
        header.to_uppercase(),
        String::from_iter(rows.lines().rev().map(row))
    )
}

#[test]
fn shards_and_checkpoints_give_the_bytes_of_an_unbroken_run() {
    for run in SPLITS {
        let sandbox = Sandbox::new();
        let run = format!("{run} --seed 3 -q");
        let whole = sandbox.csv(&format!("{run} -n 900"));
        for shard in 1..=3 {
            let comma = if shard == 2 { "--decimal-comma" } else { "" };
            sandbox.ok(&format!("{run} -n 900 --shard {shard}/3 -o {shard}.csv {comma}"));
        }
        assert_eq!(sandbox.csv("merge 3.csv 1.csv 2.csv"), whole, "{run}");
        sandbox.write("1.csv", saved_again(&sandbox.read("1.csv")));
        assert_eq!(sandbox.csv("merge 1.csv 2.csv 3.csv"), whole, "{run}");
        sandbox.ok(&format!("{run} -n 1 --checkpoint run.csv"));
        assert_eq!(sandbox.csv(&format!("{run} -n 900 --checkpoint run.csv")), whole, "{run}");
        assert_eq!(sandbox.ok("merge run.csv"), sandbox.ok(&format!("{run} -n 900")));
    }
}

#[test]
fn a_group_has_the_rows_of_its_condition() {
    let sandbox = Sandbox::new();
    for (run, facts, values) in [
        ("domino -n 5k --seed 1", ["doubles_1", "opener"], ["3", "2"]),
        ("truco --exact --vira 4p", ["best_1", "trick_1"], ["zap", "tie"]),
    ] {
        let split = records(&sandbox.csv(&format!("{run} --by {}", facts.join(","))));
        let alone = records(&sandbox.csv(&format!(
            "{run} --where {}={} --where {}={}",
            facts[1], values[1], facts[0], values[0]
        )));
        assert!(number(find(&alone, "kept", "all"), "count") > 0.0);
        assert_eq!(
            figures(&split, |row| facts.map(|fact| &row[fact]) == values),
            figures(&alone, |_| true)
        );
        assert_eq!(figures(&split, |row| row[facts[0]].is_empty()).len(), 1);
    }
}

#[test]
fn runs_with_different_groups_merge_into_one_file_and_back() {
    let sandbox = Sandbox::new();
    for (name, flags) in [("a", "--by opener"), ("b", "--by last,opener"), ("c", "")] {
        sandbox.ok(&format!("domino -n 50 --seed 1 {flags} -o {name}.csv"));
    }
    sandbox.ok("merge a.csv b.csv c.csv -o all.csv -o all.xlsx -o all.html -o all.json");
    assert!(
        sandbox.read("all.csv").lines().next().unwrap().ends_with("format_version,last,opener")
    );
    assert_eq!(sandbox.csv("merge all.csv"), sandbox.read("all.csv"));
    assert!(sandbox.read("all.html").contains("<span>--by last,opener</span>"));
}

#[test]
fn a_report_that_lost_a_group_or_its_column_is_refused() {
    let sandbox = Sandbox::new();
    let csv = sandbox.csv("domino -n 500 --seed 1 --by opener");
    sandbox.write(
        "cut.csv",
        String::from_iter(csv.split_inclusive('\n').filter(|row| !row.ends_with(",1,4\n"))),
    );
    sandbox.fails(1, "merge cut.csv", &["kept", "do not add up"]);
    sandbox.write("renamed.csv", csv.replacen(",opener\n", ",first\n", 1));
    sandbox.fails(1, "merge renamed.csv", &["no column opener"]);
    sandbox.write("changed.csv", csv.replace(",1,4\n", ",1,9\n"));
    sandbox.fails(1, "merge changed.csv", &["opener has no value '9'"]);
}

#[test]
fn a_run_that_keeps_nothing_says_so() {
    let sandbox = Sandbox::new();
    for by in ["", "--by opener", "--by opener,last"] {
        let run = format!(
            "domino -n 20 --seed 1 --where doubles_1=7 {by} -o a.csv -o a.html -o a.xlsx --log log.csv"
        );
        assert!(sandbox.ok(&run).contains("None of them meets the condition."));
        assert_eq!(sandbox.read("log.csv").lines().count(), 1);
        assert_eq!(sandbox.csv("merge a.csv"), sandbox.read("a.csv"));
    }
}

#[test]
fn the_log_and_the_replay_have_the_games_that_are_kept() {
    let sandbox = Sandbox::new();
    let run = "domino -n 1000 --seed 2";
    let all = records(&sandbox.ok(&format!("{run} --log - --facts")));
    let kept = records(
        &sandbox.ok(&format!("{run} --log - --facts --where 'first_pass=2..4 and pips_1>45'")),
    );
    let is_kept = |row: &&Record| {
        (2.0..=4.0).contains(&number(row, "first_pass")) && number(row, "pips_1") > 45.0
    };
    assert!(kept.len() > 20 && all.iter().filter(is_kept).eq(&kept));
    assert!(!all[0].contains_key("holder_6x6") && !all[0].contains_key("won_opener"));

    let replay = |which: &str| {
        sandbox.ok(&format!("{run} --where first_pass=2..4 --where pips_1=46.. --replay {which}"))
    };
    assert_eq!(replay("kept"), sandbox.ok(&format!("{run} --replay {}", kept[0]["game_number"])));
    let dropped = all.iter().find(|row| !is_kept(row)).unwrap();
    assert!(replay(&dropped["game_number"]).contains("does not meet the condition"));
}

#[test]
fn a_figure_from_a_handful_of_games_stands_in_brackets() {
    let table = Sandbox::new().ok("domino -n 2000 --seed 1 --by doubles_1");
    let line = |start: &str| table.lines().find(|line| line.starts_with(start)).unwrap();
    assert!(line("5 ").contains("%)") && !line("2 ").contains('('), "{table}");
    assert!(table.contains("fewer than 100 games"));
}

#[test]
fn every_table_fits_the_terminal() {
    let sandbox = Sandbox::new();
    let further = [
        "truco --by best_1,middle_2",
        "domino --by last_tile,ending",
        "domino --where help",
        "truco --match --by help",
    ];
    for run in SPLITS.into_iter().chain(further) {
        for language in ["en", "pt-BR"] {
            let table = sandbox.ok(&format!("{run} -n 3k --seed 1 --lang {language}"));
            assert!(table.lines().all(|line| line.chars().count() <= 80), "{table}");
        }
    }
}

#[test]
fn what_cannot_be_asked_gets_one_sentence() {
    let sandbox = Sandbox::new();
    for (command, words) in [
        ("domino --where ''", &["--where", "a condition is missing"][..]),
        ("domino --by ''", &["--by", "one fact"]),
        ("domino --by pips_1,pips_2", &["--by", "1,000"]),
        ("domino --by dobles_1", &["--by", "'doubles_1'"]),
        ("domino --hand-size 4 --where doubles_1=5", &["0 to 4"]),
        ("domino --match latin --where doubles_1=3", &["one hand", "--match"]),
        ("truco --variant mineiro --by vira", &["--variant paulista"]),
        ("truco --deck clean --where worst_1=7", &["cannot be '7'"]),
        ("domino --where blocked=1 --precision 1%", &["--precision", "--games"]),
        ("domino --facts", &["--log"]),
        ("compare domino doubles random --where blocked=1", &["compare", "--where"]),
    ] {
        sandbox.fails(2, command, words);
    }
}
