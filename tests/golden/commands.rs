//! A release's commands still run, and its seeds still give the same games.

use crate::digest;
use crate::sandbox::{Sandbox, project_file};

#[test]
fn the_commands_of_the_manual_run() {
    let sandbox = Sandbox::new();
    sandbox.write("hands.csv", project_file("tests/golden/0.3.0/hands.csv"));
    sandbox.write("class.csv", project_file("tests/golden/0.4.0/class.csv"));
    for release in ["0.3.0", "0.4.0"] {
        for command in project_file(&format!("tests/golden/{release}/commands.txt")).lines() {
            assert!(!sandbox.ok(command).is_empty(), "{command}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_games() {
    let sandbox = Sandbox::new();
    for line in project_file("tests/golden/games.txt").lines() {
        let (expected, command) = line.split_once(' ').unwrap();
        let is_log = command.ends_with("--log -");
        let printed = if is_log { sandbox.ok(command) } else { sandbox.csv(command) };
        assert_eq!(digest(&printed), expected, "{command}");
    }
}
