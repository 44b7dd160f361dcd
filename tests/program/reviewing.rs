//! `simstats review`, and the log of a comparison.

use crate::sandbox::{Record, Sandbox, find, number, records};

const EFFORT: &str = "-n 300 --seed 1";
const DRAWING: &str = "--players 2 --draw --hand '6x4 2x2 5x5 6x0 5x4 4x4 3x3 0x4' --seat 2";
const DRAWING_MOVES: &str = "6x6 6x4 4x2 2x2 2x5 5x5 5x0 6x0 0x0 draw 0x4";

fn review(sandbox: &Sandbox, arguments: &str) -> Vec<Record> {
    records(&sandbox.csv(&format!("review {arguments} {EFFORT}")))
}

fn cells<'a>(rows: &'a [Record], column: &str) -> Vec<&'a str> {
    rows.iter().map(|row| &*row[column]).collect()
}

#[test]
fn each_choice_is_judged_as_advise_would_have() {
    let sandbox = Sandbox::new();
    let rows = review(&sandbox, &format!("domino {DRAWING} --moves '{DRAWING_MOVES}'"));
    assert_eq!(cells(&rows, "move_number"), ["2", "4", "6", "8"]);
    for row in &rows {
        let before =
            Vec::from_iter(DRAWING_MOVES.split(' ').take(number(row, "move_number") as usize - 1));
        let advice = records(&sandbox.csv(&format!(
            "advise domino --players 2 --draw --hand '6x4 2x2 5x5 6x0 5x4 4x4 3x3' --moves '{}' {EFFORT}",
            before.join(" ")
        )));
        let played = advice.iter().find(|option| option["option"] == row["played"]).unwrap();
        assert_eq!([&row["played_value"], &row["best_value"]], [&played["win"], &advice[0]["win"]]);
        assert!(
            (number(row, "best_value") - number(row, "played_value") - number(row, "loss")).abs()
                < 1e-9
        );
    }
}

#[test]
fn a_won_hand_that_is_given_up_is_a_blunder_and_the_table_parts_luck_from_skill() {
    let sandbox = Sandbox::new();
    let question =
        "truco --vira Ko --seat 2 --hand 'Ap Ac 3e' --moves '4o 3e Ac truco corro' --score 9x9";
    let rows = review(&sandbox, question);
    assert_eq!(cells(&rows, "played"), ["3e", "Ac", "refuse"]);
    assert_eq!([&rows[2]["verdict"], &rows[2]["best_value"]], ["blunder", "1.0000000000"]);
    let table = sandbox.ok(&format!("review {question} {EFFORT}"));
    for words in ["blunder; better: ", "Seat 1 wins 1 point.", "At the deal"] {
        assert!(table.contains(words), "{table}");
    }
}

#[test]
fn playing_on_at_the_brink_is_judged_though_it_goes_without_saying() {
    let rows =
        review(&Sandbox::new(), "truco --vira Ko --seat 1 --hand '4e 5c' --moves 6o --score 11x9");
    assert_eq!(
        ["move_number", "played", "best", "verdict"].map(|column| &rows[0][column]),
        ["0", "play", "concede", "blunder"]
    );
}

#[test]
fn a_log_is_reviewed_as_its_seat_would_type_it_whatever_the_others_held() {
    let sandbox = Sandbox::new();
    // Seat 2 leads, and the cards that seat 1 never played differ.
    let log = |unseen: &str| {
        format!(
            "game_number,hand_number,vira,hand_1,hand_2,moves\n1,1,Ko,4o 5o 6o,4e 5e 6e,raise refuse\n1,2,Ko,3o {unseen},Qe Jc 6p,6p 3o raise refuse\n"
        )
    };
    let of_log = |unseen: &str, format: &str| {
        sandbox.write("log.csv", log(unseen));
        sandbox.ok(&format!(
            "review truco log.csv --seat 2 --strategy sharp --format {format} {EFFORT}"
        ))
    };
    for format in ["table", "csv"] {
        assert_eq!(of_log("Ap Ac", format), of_log("4c 4p", format));
    }
    let typed = review(
        &sandbox,
        "truco --vira Ko --seat 1 --hand 'Qe Jc 6p' --moves '6p 3o raise refuse' --score 0x1 --strategy sharp",
    );
    let logged = &records(&of_log("Ap Ac", "csv"))[1..];
    assert_eq!(cells(logged, "hand_number"), ["2", "2"]);
    for column in ["move_number", "played", "verdict"] {
        assert_eq!(cells(logged, column), cells(&typed, column));
    }
}

#[test]
fn tiles_that_a_seat_never_saw_change_nothing() {
    let sandbox = Sandbox::new();
    let of_log = |left: &str| {
        sandbox.write(
            "log.csv",
            format!("hand_1,hand_2,moves\n6x3 6x2 2x1,6x6 3x2 {left},6x6 6x3 3x2 2x6 pass pass\n"),
        );
        sandbox.run(&format!("review domino log.csv --seat 1 {EFFORT}"))
    };
    let [one, other] = ["0x0", "5x5"].map(of_log);
    assert!(one.stdout.contains("The game is blocked."), "{}", one.stderr);
    assert_eq!(one.stdout, other.stdout);
}

#[test]
fn random_loses_at_least_twice_as_much_as_sharp() {
    for (game, table, flags) in
        [("domino", "--teams", "--teams"), ("truco", "--match --players 4 --score 9x9", "")]
    {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!(
            "compare {game} sharp random {table} --games 25 --seed 1 --log games.csv"
        ));
        let rows = review(&sandbox, &format!("{game} games.csv {flags}"));
        let loss = |name: &str| {
            rows.iter()
                .filter(|row| row["strategy"] == name)
                .map(|row| number(row, "loss"))
                .sum::<f64>()
        };
        let sharp = if game == "truco" { "sharp-2" } else { "sharp-1" };
        assert!(
            loss("random") > 2.0 * loss(sharp) && loss(sharp) > 0.0,
            "{game}: {} {}",
            loss("random"),
            loss(sharp)
        );
    }
}

#[test]
fn a_comparison_logs_both_games_of_a_deal_and_check_counts_it_once() {
    for (compare, check, deals) in [
        ("domino doubles random --players 2 --draw", "domino --draw", Some(200)),
        ("domino random random --match pernambuco", "domino --match pernambuco", None),
        ("truco sharp thrifty --match", "truco", None),
    ] {
        let sandbox = Sandbox::new();
        let run = format!("compare {compare} --games 200 --seed 1");
        let report = sandbox.csv(&format!("{run} --log games.csv"));
        assert_eq!(report, sandbox.csv(&run));
        let rows = records(&sandbox.read("games.csv"));
        let findings = sandbox.ok(&format!("check {check} games.csv"));
        assert!(
            findings.contains("No rule is broken in 400") && findings.contains("Nothing unusual"),
            "{findings}"
        );
        let Some(deals) = deals else { continue };
        assert!(findings.contains(&format!("\n{deals} deals")), "{findings}");
        assert_eq!(cells(&rows[..2], "strategies"), ["doubles random", "random doubles"]);
        let points = |(row, own): (&Record, &str)| {
            if row["winners"] == own { 1.0 } else { f64::from(row["winners"] == "1+2") / 2.0 }
        };
        let score =
            rows.iter().zip(["1", "2"].into_iter().cycle()).map(points).sum::<f64>() / 400.0;
        assert!((score - number(find(&records(&report), "score", "all"), "estimate")).abs() < 1e-9);
    }
    Sandbox::new().fails(
        2,
        "compare domino doubles heaviest random --log games.csv",
        &["two strategies"],
    );
}

#[test]
fn what_cannot_be_reviewed_is_refused_with_its_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("hands.csv", "hand_1\n6x6 6x1 5x4 4x4 3x0 2x1 0x0\n");
    sandbox.write("wrong.csv", "hand_1,hand_2,moves\n6x3 6x2,6x6 3x2,6x6 3x2\n");
    sandbox.fails(1, "review domino hands.csv", &["no column moves"]);
    sandbox.fails(1, "review domino wrong.csv", &["line 2", "move 2"]);
    sandbox.fails(2, "review domino wrong.csv --hand 6x6", &["leave --hand out"]);
    sandbox.fails(2, "review domino", &["--moves", "log"]);
    sandbox.fails(2, "review domino --hand 6x6 --moves 6x6", &["--seat"]);
    sandbox.fails(2, "review domino --hand 6x6 --moves 6x6 --seat 1", &["dealt 7"]);
    let undrawn = DRAWING.replace(" 0x4", "");
    sandbox.fails(
        2,
        &format!("review domino {undrawn} --moves '{DRAWING_MOVES}'"),
        &["drew 1", "drawn ones last"],
    );
    let misplaced = DRAWING.replace("3x3 0x4", "0x4 3x3");
    sandbox.fails(2, &format!("review domino {misplaced} --moves '{DRAWING_MOVES}'"), &["move 10"]);
    sandbox.fails(
        2,
        "review truco --vira Ko --seat 1 --hand 3e --moves 4o",
        &["must hold 2 cards"],
    );
}
