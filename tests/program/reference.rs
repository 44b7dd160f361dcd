//! The results against figures from separate programs.

use crate::sandbox::{Record, Sandbox, find, number, project_file, records};

const Z_95: f64 = 1.959964;

fn standard_error(row: &Record) -> f64 {
    (number(row, "ci_high") - number(row, "ci_low")) / (2.0 * Z_95)
}

fn assert_close(command: &str, row: &Record, expected: f64, their_error: f64) {
    let (estimate, error) = (number(row, "estimate"), standard_error(row).hypot(their_error));
    let name = format!("{command}: {}={}", row["metric"], row["level"]);
    assert!(
        (estimate - expected).abs() <= 5.0 * error + 1e-8,
        "{name} is {estimate}, not {expected} ± {error}"
    );
}

fn setups() -> Vec<Vec<Record>> {
    let rows = records(&project_file("tests/data/reference.csv"));
    rows.chunk_by(|a, b| a["command"] == b["command"]).map(<[_]>::to_vec).collect()
}

#[test]
fn sampled_results_are_within_five_standard_errors() {
    let setups = setups();
    assert_eq!(setups.len(), 38);
    for expected in setups {
        let command = &expected[0]["command"];
        let games = if command.contains("--match") { "200k" } else { "10M" };
        let report = records(&Sandbox::new().csv(&format!("{command} --games {games} --seed 1")));
        for row in &expected {
            let ours = find(&report, &row["metric"], &row["level"]);
            // Some rates are of games that cannot happen at a small table.
            if ours["trials"] != "0" {
                assert_close(command, ours, number(row, "value"), number(row, "standard_error"));
            }
        }
    }
}

#[test]
fn exact_truco_gives_every_exact_figure() {
    let is_exact_truco =
        |rows: &Vec<Record>| rows[0]["games"] == "exact" && rows[0]["command"].starts_with("truco");
    let setups: Vec<_> = setups().into_iter().filter(is_exact_truco).collect();
    assert_eq!(setups.len(), 2);
    for expected in setups {
        let report = records(&Sandbox::new().csv(&format!("{} --exact", expected[0]["command"])));
        for row in &expected {
            let ours = find(&report, &row["metric"], &row["level"]);
            assert_eq!([&ours["estimate"], &ours["ci_low"], &ours["ci_high"]], [&row["value"]; 3]);
            assert_eq!([&ours["confidence"], &ours["seed"], &ours["planned_games"]], [""; 3]);
        }
    }
    assert!(Sandbox::new().ok("truco --exact").contains("360/1087541"));
}

#[test]
fn exact_truco_agrees_with_the_sampled_figures_too() {
    let is_countable = |rows: &Vec<Record>| {
        let command = &rows[0]["command"];
        let is_chosen = command.ends_with("--strategy thrifty") || command.ends_with("highest");
        is_chosen && !command.contains("--match")
    };
    let setups: Vec<_> = setups().into_iter().filter(is_countable).collect();
    assert_eq!(setups.len(), 4);
    for expected in setups {
        let command = format!("{} --exact", expected[0]["command"]);
        let report = records(&Sandbox::new().csv(&command));
        for row in &expected {
            let ours = find(&report, &row["metric"], &row["level"]);
            assert_close(&command, ours, number(row, "value"), number(row, "standard_error"));
        }
    }
}

/// Measured with PyPI's `dominoes` 6.1.0 and with OpenSpiel 2.0.2's block dominoes.
#[test]
fn results_agree_with_two_public_programs() {
    let open_spiel = "domino --players 2 --opening any";
    let figures = [
        ("domino", "blocked", 0.2509, 600_000.0),
        ("domino", "tiles_played_mean", 22.502, 600_000.0),
        (open_spiel, "blocked", 0.704, 100_000.0),
        (open_spiel, "tiles_played_mean", 10.37, 100_000.0),
    ];
    for (command, metric, expected, their_games) in figures {
        let report = records(&Sandbox::new().csv(&format!("{command} --games 4M --seed 1")));
        let ours = find(&report, metric, "all");
        let their_error = standard_error(ours) * (number(ours, "games") / their_games).sqrt();
        assert_close(command, ours, expected, their_error);
    }
}

/// PyPI's `dominoes` 6.1.0 has no tie-breaks, so a block that ties on pips is neither won nor lost.
#[test]
fn a_doubles_first_pair_does_as_well_as_in_a_public_program() {
    const GAMES: f64 = 100_000.0;
    let command = "domino --teams --blocked team --strategy doubles,random --seed 1 --log -";
    let log = records(&Sandbox::new().ok(&format!("{command} --games {GAMES}")));
    let is_decided = |row: &&Record| ["out", "lowest_pips"].contains(&&*row["ending"]);
    for (pair, expected) in [("1+3", 0.577), ("2+4", 0.407)] {
        let wins = log.iter().filter(is_decided).filter(|row| row["winners"] == pair).count();
        let rate = wins as f64 / GAMES;
        let error_of_difference = (2.0 * expected * (1.0 - expected) / GAMES).sqrt();
        assert!((rate - expected).abs() <= 4.0 * error_of_difference, "seats {pair} won {rate}");
    }
}
