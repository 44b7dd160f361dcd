//! `simstats solve`.

use crate::sandbox::{Sandbox, find, number, project_file, records};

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
    assert_eq!(wins.len(), 2 * 23);
    assert!(wins.iter().all(|row| number(row, "high") - number(row, "low") <= 1e-5));
    for question in
        ["--score 11x7", "--score 7x11 --seat 2", "--score 9x11", "--score 11x11 --seat 2"]
    {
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
    refused("--score 9x9", &["raise", "11", "advise"]);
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
