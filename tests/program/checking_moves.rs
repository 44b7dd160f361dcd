//! `simstats check` on programs that write their moves in another way. No such reading may hide a fault.

use crate::checking::{check, findings, log};

/// The log, with the words of each row's moves changed.
fn with_moves(log: &str, change: impl Fn(usize, Vec<String>) -> Vec<String>) -> String {
    let mut rows: Vec<Vec<String>> =
        log.lines().map(|line| line.split(',').map(String::from).collect()).collect();
    let column = rows[0].iter().position(|name| name == "moves").unwrap();
    for (index, row) in rows.iter_mut().enumerate().skip(1) {
        row[column] =
            change(index + 1, row[column].split(' ').map(String::from).collect()).join(" ");
    }
    rows.iter().map(|row| row.join(",") + "\n").collect()
}

fn without(log: &str, word: &str) -> String {
    with_moves(log, |_, moves| moves.into_iter().filter(|typed| typed != word).collect())
}

fn turned(tile: &str) -> String {
    if tile.len() == 3 { tile.chars().rev().collect() } else { tile.into() }
}

fn low_half_first(log: &str) -> String {
    with_moves(log, |_, moves| moves.into_iter().map(|typed| turned(&typed).min(typed)).collect())
}

fn faults(table: &str, log: &str) -> Vec<String> {
    let of_rules = findings(table, log).into_iter().filter(|row| row["kind"] == "rules");
    of_rules.map(|row| row["subject"].clone()).collect()
}

#[test]
fn an_honest_log_passes_with_a_note_and_one_illegal_move_in_it_is_found() {
    for table in [
        "domino",
        "domino --players 2 --draw",
        "domino --players 3 --draw=one --reserve 2",
        "domino --match pernambuco",
    ] {
        let written = log(&format!("{table} -n 300 --seed 1"));
        assert!(!check(table, &written, "").stdout.contains("Note"));
        let mut logs = vec![
            (without(&written, "pass"), "writes no pass"),
            (low_half_first(&written), "matching half first"),
            (low_half_first(&without(&written, "pass")), "writes no pass"),
        ];
        logs.extend(table.contains("draw").then(|| (without(&written, "draw"), "writes no draw")));
        for (log, note) in logs {
            let verdict = check(table, &log, "--confidence 99.9%");
            assert!(
                verdict.status == Some(0) && verdict.stdout.contains(note),
                "{table}: {}",
                verdict.stdout
            );
            // The opener's turn is left out, or the first tile is laid again.
            let skipping =
                with_moves(&log, |line, moves| moves[usize::from(line == 40)..].to_vec());
            let repeating = with_moves(&log, |line, moves| {
                [&moves[..usize::from(line == 40)], &moves].concat()
            });
            for broken in [skipping, repeating] {
                let faults = faults(table, &broken);
                assert!(
                    faults.len() == 1 && faults[0].ends_with("(line 40)"),
                    "{table}, {note}: {faults:?}"
                );
            }
        }
    }
}

#[test]
fn the_smallest_such_logs_pass_but_no_pass_is_understood_where_a_tile_fits() {
    let header = "hand_1,hand_2,moves\n";
    assert_eq!(faults("domino", &format!("{header}6x6 6x5 1x1,2x2 3x3 4x4,6x6 6x5")), [""; 0]);
    assert_eq!(
        faults("domino", &format!("{header}6x6 6x2 1x1,6x1 2x1 5x5,6x6 1x6 2x6 1x2 1x1")),
        [""; 0]
    );
    assert_eq!(faults("domino", &format!("{header}6x6 6x5 1x1,6x2 3x3 4x4,6x6 6x5")), ["line 2"]);
}

#[test]
fn a_log_that_keeps_a_convention_is_held_to_it() {
    let written = log("domino -n 100 --seed 1");
    let has_pass = written.lines().skip(1).position(|row| row.contains("pass")).unwrap() + 2;
    let forgetful = with_moves(&written, |line, moves| {
        moves.into_iter().filter(|typed| line != has_pass || typed != "pass").collect()
    });
    assert_eq!(faults("domino", &forgetful).len(), 1);

    let two_players = log("domino --players 2 --hand-size 3 -n 20 --seed 1");
    let columns: Vec<String> = two_players
        .lines()
        .map(|row| row.split(',').collect::<Vec<_>>())
        .map(|cells| [cells[1], cells[2], cells[5]].join(","))
        .collect();
    let wrong_end = format!("{}\n6x6 6x2 1x1,6x1 2x1 5x5,6x6 6x1 6x2 1x2 1x1", columns.join("\n"));
    assert_eq!(faults("domino", &wrong_end), ["line 22"]);
}

#[test]
fn a_fault_in_the_first_match_is_not_held_against_the_others() {
    let table = "truco --players 4 --match";
    let written =
        log(&format!("{table} --score 11x4 --strategy reckless,random -n 5 --seed 466734"));
    let rows: Vec<Vec<&str>> = written.lines().map(|line| line.split(',').collect()).collect();
    for (column, wrong) in
        [("winners", "1+3"), ("points", "2"), ("score_2", "9"), ("moves", "4o 4o")]
    {
        let mut rows = rows.clone();
        let place = rows[0].iter().position(|name| *name == column).unwrap();
        assert_ne!(std::mem::replace(&mut rows[1][place], wrong), wrong);
        let changed: String = rows.iter().map(|row| row.join(",") + "\n").collect();
        assert_eq!(faults(table, &changed), ["game 1 (line 2)"], "{column}");
    }
}
