//! `simstats solve`.

use crate::sandbox::{Record, Sandbox, find, number, project_file, records};

#[test]
fn values_agree_with_two_separate_solvers() {
    let rows = records(&project_file("tests/data/solved.csv"));
    assert_eq!(rows.len(), 20);
    for expected in rows.chunk_by(|a, b| a["command"] == b["command"]) {
        let command = &expected[0]["command"];
        let answer = records(&Sandbox::new().csv(command));
        for row in expected {
            let ours = number(find(&answer, &row["metric"], &row["level"]), "value");
            assert!(
                (ours - number(row, "value")).abs() <= number(row, "tolerance"),
                "{command}: {ours}"
            );
        }
        let [low, value, high] = ["low", "value", "high"].map(|column| number(&answer[0], column));
        assert!(low <= value && value <= high && high - low <= 1e-5, "{command}");
    }
}

#[test]
fn the_table_holds_each_score_as_it_is_solved_alone_on_any_threads() {
    let (sandbox, solve) = (Sandbox::new(), "solve truco --deck clean --iron sighted");
    let table = sandbox.csv(&format!("{solve} --match -j 3"));
    let wins: Vec<_> = records(&table).into_iter().filter(|row| row["metric"] == "win").collect();
    assert_eq!(wins.len(), 2 * 12 * 12);
    assert!(wins[..2 * 23].iter().all(|row| number(row, "high") - number(row, "low") <= 1e-5));
    for question in [
        "--score 11x7",
        "--score 7x11 --seat 2",
        "--score 9x11",
        "--score 11x11 --seat 2",
        "--score 3x8 --seat 2",
    ] {
        let alone = sandbox.csv(&format!("{solve} {question} -j 1"));
        assert!(table.contains(alone.split_once('\n').unwrap().1), "{question}");
    }
}

#[test]
fn a_blind_hand_is_even_unless_three_ties_go_to_the_leader() {
    let value = |flags: &str| {
        number(
            &records(&Sandbox::new().csv(&format!("solve truco --score 11x11 {flags}")))[0],
            "value",
        )
    };
    assert_eq!(value(""), 0.5);
    assert!(
        (value("--all-tied leader --after-tie highest") - 0.5 - 180.0 / 1_087_541.0).abs() < 1e-9
    );
}

#[test]
fn a_hand_gets_its_verdict_in_words() {
    let told = |flags: &str| Sandbox::new().ok(&format!("solve truco {flags}"));
    assert!(told("--score 11x10 --vira Ko --hand '2e 3c Ao'").contains("Play. That wins 95%"));
    assert!(told("--score 11x10 --vira Ko --hand '4e 5c 6o'").contains("Concede. That wins 50%"));
    assert!(told("--vira Qe --hand 'Jo Jp 3c'").contains("Leading the 3♥ gives you 100%"));
}

#[test]
fn what_cannot_be_solved_is_refused_with_what_to_use() {
    let refused = |flags: &str, words: &[&str]| {
        Sandbox::new().fails(2, &format!("solve truco {flags}"), words)
    };
    refused("--players 4", &["two players", "advise"]);
    refused("--players 2,4", &["one value"]);
    refused("--score 9x9 --gap 0", &["--gap", "0.001"]);
    refused("--score 12x3", &["finished"]);
    refused("--variant mineiro --score 11x3", &["even"]);
    refused("--hand '4o 5o 6o'", &["--vira"]);
    refused("--hand '4o 5o' --vira 7o", &["three cards"]);
    refused("--hand '4o 5o 7o' --vira 7o", &["also in"]);
    refused("--hand '4o 5o 6o' --vira 7o --score 11x11", &["blind", "--iron sighted"]);
    refused("--seat 3", &["no seat 3"]);
    refused("--iron sighted", &["--match"]);
    refused("-o a.xlsx", &[".csv or .json"]);
}

fn solved(flags: &str) -> Vec<Record> {
    records(&Sandbox::new().csv(&format!("solve truco {flags}")))
}

#[test]
fn the_published_value_with_raises_is_met() {
    let rules = "--face-down --iron sighted --all-tied leader";
    let win = &solved(&format!("--score 10x10 --vira 4o --seat 2 {rules} --gap 0.0001"))[0];
    assert!((number(win, "value") - 0.527_856).abs() < 0.0001, "{win:?}");
    assert_eq!([&win["low"], &win["high"]], ["", ""]);
}

#[test]
fn what_ships_is_within_the_bounds_of_solving_afresh() {
    for table in
        ["--deck clean --score 8x9", "--variant mineiro --iron sighted --score 8x8 --seat 2"]
    {
        let shipped = &solved(table)[0];
        for how in ["--afresh", "--gap 0.001"] {
            let win = &solved(&format!("{table} {how}"))[0];
            assert!(
                number(win, "low") <= number(shipped, "value")
                    && number(shipped, "value") <= number(win, "high"),
                "{table} {how}"
            );
            assert!(number(win, "high") - number(win, "low") < 0.005);
        }
    }
}

#[test]
fn other_house_rules_are_proven_only_afresh_and_on_any_threads() {
    let table = "--deck clean --score 10x9 --after-tie highest";
    assert!(Sandbox::new().ok(&format!("solve truco {table}")).contains("not proven"));
    let afresh = solved(&format!("{table} --afresh -j 1"));
    assert_eq!(afresh, solved(&format!("{table} --afresh -j 3")));
    let guessed = number(&solved(table)[0], "value");
    assert!(number(&afresh[0], "low") < guessed && guessed < number(&afresh[0], "high"));
}

#[test]
fn a_hand_is_told_what_to_lead_and_how_often_to_call() {
    for score in ["4x6", "11x10", "9x11"] {
        let rows = solved(&format!("--deck clean --score {score} --vira Ko --hand '3e 3c Qo'"));
        let options = Vec::from_iter(rows.iter().filter(|row| row["metric"] == "option"));
        assert_eq!(options.iter().any(|row| row["level"] == "raise"), score == "4x6");
        assert!(
            (options.iter().map(|row| number(row, "frequency")).sum::<f64>() - 1.0).abs() < 1e-6
        );
        // What is played often is as good as anything.
        for often in options.iter().filter(|row| number(row, "frequency") > 0.2) {
            assert!(number(options[0], "value") - number(often, "value") < 0.005, "{score}");
        }
    }
}

#[test]
fn perfect_play_accepts_more_with_better_cards() {
    let rows = solved("--deck clean --score 7x7 --vira Ko");
    let accepts = |level| number(find(&rows, "accepts", level), "value");
    assert!(accepts("won_first:manilha") > 0.8 && accepts("won_first:lower") < 0.3);
    let calls = |level| number(find(&rows, "calls", level), "value");
    assert!((calls("all") - calls("trick_1") - calls("trick_2") - calls("trick_3")).abs() < 1e-6);
}

#[cfg(target_os = "linux")]
#[test]
fn a_solver_short_of_memory_says_so() {
    let limited = format!(
        "ulimit -v 200000; exec {} solve truco --score 0x0 --vira Ko -j 1",
        env!("CARGO_BIN_EXE_simstats")
    );
    let ran =
        std::process::Command::new("sh").args(["-c", &limited]).env("LANG", "C").output().unwrap();
    assert_eq!(ran.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&ran.stderr).contains("not enough memory"));
}
