//! Signals, the pair's answer and giving up, through every command that meets them.

use crate::sandbox::{Sandbox, records};

const ADVISE: &str = "advise truco --players 4 --vira Ko --seed 1";

/// The recommended options, best first.
fn recommended(sandbox: &Sandbox, position: &str) -> Vec<String> {
    let rows = records(&sandbox.csv(&format!("{ADVISE} {position}")));
    let rows = rows.into_iter().filter(|row| row["recommended"] == "true");
    rows.map(|row| row["option"].clone()).collect()
}

#[test]
fn simple_strategies_ignore_signals_and_the_report_names_them() {
    let sandbox = Sandbox::new();
    let run = "truco --players 4 --match --face-down --strategy reckless,thrifty -n 2000 --seed 1";
    let signalling = sandbox.csv(&format!("{run} --signals"));
    assert!(signalling.contains("face-down signals"));
    assert_eq!(signalling.replace(" signals", ""), sandbox.csv(run));
    sandbox.write("saved.csv", &signalling);
    assert_eq!(sandbox.csv("merge saved.csv"), signalling);
    sandbox.fails(2, "truco --signals", &["--signals", "--players 4"]);
}

#[test]
fn nobody_is_told_to_run_with_the_cards_to_stay() {
    let sandbox = Sandbox::new();
    for position in [
        "--hand '4o 5e 6c' --partner 'zap copas'",
        "--hand '4o 5e 6c' --partner 'zap copas' --signals",
        "--hand '3e 3o 3p'",
        "--hand '3e 3o 3p' --partner none --signals",
    ] {
        let options = recommended(&sandbox, &format!("--moves truco {position}"));
        assert!(!options.contains(&"refuse".into()), "{position}: {options:?}");
    }
    let alone = "--moves truco --hand '4o 5e 6c' --partner none --signals";
    assert_eq!(recommended(&sandbox, alone), ["refuse"]);
}

#[test]
fn a_signal_is_whole_and_a_hint_is_not() {
    let sandbox = Sandbox::new();
    let advice = |flags: &str| sandbox.ok(&format!("{ADVISE} --hand '4o 5e 6c' -n 2000 {flags}"));
    let hinted = advice("--partner 'copas 3 2'");
    assert!(hinted.contains("Seat 3 holds  A♥ 3 2\n"), "{hinted}");
    let win = |flags: &str| -> f64 {
        let csv = sandbox.csv(&format!("{ADVISE} --hand '4o 5e 6c' -n 4000 {flags}"));
        records(&csv)[0]["win"].parse().unwrap()
    };
    assert!(win("--partner 3 --signals") + 0.1 < win("--partner 3"));
    assert!(advice("--partner 3 --signals").contains("3; no other manilha, 3 or 2"));
    assert!(advice("--partner none --signals").contains("holds  no manilha, 3 or 2"));
}

#[test]
fn what_the_partner_cannot_hold_is_refused() {
    let sandbox = Sandbox::new();
    let fails =
        |flags: &str, causes: &[&str]| sandbox.fails(2, &format!("{ADVISE} {flags}"), causes);
    fails("--hand '4o 5e 6c' --signals", &["--partner none"]);
    fails("--hand '4o 5e 6c' --partner '3 copas'", &["3 de copas", "copas 3"]);
    fails("--hand '4o 5e 6c' --partner A", &["manilha", "zap"]);
    fails("--hand '3o 3e 3c' --partner '3 3'", &["--partner"]);
    fails("--hand '4o 5e 6c' --partner '3 3 2 2'", &["3 cards, not 4"]);
    fails("--hand '5e 6c' --moves '4o 7o 3e 3o' --partner 3", &["has played 3♠", "3e"]);
    let still = format!("{ADVISE} --hand '5e 6c' --moves '4o 7o 3e 3o' --partner '3e 3' -n 500");
    assert!(sandbox.ok(&still).contains("Seat 3 holds  3\n"));
    sandbox.fails(2, "advise truco --vira Ko --hand '4o 5e 6c' --partner 3", &["--players 4"]);
}

#[test]
fn either_partner_may_ask_and_answer() {
    let sandbox = Sandbox::new();
    let advice = |flags: &str| sandbox.ok(&format!("{ADVISE} --hand 'Ap Ac 4o' -n 500 {flags}"));
    assert!(advice("--moves truco --seat 4").contains("Seat 4 (you)"));
    assert!(advice("--moves 'truco accept4'").contains("Seat 4 accepts"));
    assert!(advice("--moves 'truco raise4' --seat 3").contains("from 3 to 6"));
    assert!(advice("--score 11x5 --seat 3 --partner '5o 6o 7o'").contains("You decide"));
    let wrong = format!("{ADVISE} --hand 'Ap Ac 4o' --moves");
    sandbox.fails(2, &format!("{wrong} truco --seat 3"), &["turn of seat 2"]);
    sandbox.fails(2, &format!("{wrong} 'truco accept3'"), &["move 2", "seat 2"]);
    sandbox.fails(2, &format!("{wrong} 'truco accept4 Ap Ap'"), &["move 4"]);
}

#[test]
fn a_log_may_have_a_partners_answer_and_a_hand_given_up() {
    let sandbox = Sandbox::new();
    let write = |score: &str, moves: &str, result: &str| {
        let header = "hand_number,vira,hand_1,hand_2,hand_3,hand_4,moves,ending,winners,points,score_1,score_2";
        let row = format!("1,Ko,4o 5o 6o,3o 7c Ao,2e Ap 2c,Qo Qe Jc,{moves},{result},{score}");
        sandbox.write("log.csv", format!("{header}\n{row}\n"));
    };
    let check = |flags: &str| sandbox.run(&format!("check truco log.csv {flags}")).status;
    write("0,3", "raise1 accept4 4o 3o corro3", "refused,2 4,3");
    assert_eq!(check("--signals --players 4"), Some(0));
    let review =
        records(&sandbox.csv("review truco log.csv --signals --players 4 -n 2000 --seed 1"));
    let judged = |played: &str| review.iter().find(|row| row["played"] == played).unwrap();
    assert_eq!(judged("accept")["seat"], "4");
    assert_eq!([&judged("refuse")["seat"], &judged("refuse")["verdict"]], ["3", "blunder"]);

    write("0,3", "raise1 accept4 4o 3o corro1", "refused,2 4,3");
    assert_ne!(check(""), Some(0));
    write("3,0", "raise1 accept3 4o corro2", "refused,1 3,3");
    assert_ne!(check(""), Some(0));
}

#[test]
fn a_review_knows_the_signal_from_the_start() {
    let sandbox = Sandbox::new();
    let review = "review truco --players 4 --vira Ko --seat 4 --hand '4o 5e 6c' -n 2000 --seed 1";
    let verdict = |flags: &str| {
        let rows = records(&sandbox.csv(&format!("{review} --moves 'truco corro4' {flags}")));
        rows[0]["verdict"].clone()
    };
    assert_eq!(verdict("--signals --partner 'zap copas'"), "blunder");
    assert_eq!(verdict("--signals --partner none"), "best");
}
