//! One seed gives one report: on any threads and engine, and in every release.

use simstats::Engine;

use crate::sandbox::{MODES, Sandbox, project_file, records};

#[test]
fn threads_and_engines_change_no_byte() {
    let sandbox = Sandbox::new();
    let sizes =
        [1, 63, 65, 1_000_003].into_iter().flat_map(|games| [("domino", games), ("truco", games)]);
    for (command, games) in sizes.chain(MODES.map(|mode| (mode, 3_001))) {
        let command = format!("{command} --games {games} --seed 5");
        let expected = sandbox.csv(&command);
        for engine in Engine::available() {
            for threads in [1, 2, 7] {
                let actual =
                    sandbox.csv(&format!("{command} --engine {engine} --threads {threads}"));
                assert_eq!(actual, expected, "{command} on {engine} with {threads} threads");
            }
        }
    }
}

#[test]
fn a_fresh_seed_is_short_and_gives_the_same_games_again() {
    let sandbox = Sandbox::new();
    let report = sandbox.csv("truco --games 1000");
    let seed = &records(&report)[0]["seed"];
    assert!(seed.len() <= 9);
    assert_eq!(sandbox.csv(&format!("truco --games 1000 --seed {seed}")), report);
}

#[test]
fn precision_sets_the_number_of_games_for_the_worst_case() {
    let games = |flags| records(&Sandbox::new().csv(&format!("truco {flags}")))[0]["games"].clone();
    assert_eq!(games("--precision 0.1%"), "960365");
    assert_eq!(games("--precision 0.01 --confidence 99%"), "16588");
}

/// Only the intervals that the first release had too narrow may differ, and only by being wider:
/// those of means, and of rates within 3 of none or all, or at 99% within 50.
fn assert_same_but_for_corrections(new: &str, old: &str, name: &str) {
    let delimiter = if old.starts_with('\u{feff}') { ';' } else { ',' };
    assert_eq!(new.lines().count(), old.lines().count(), "{name}");
    for (new, old) in new.lines().zip(old.lines()).filter(|(new, old)| new != old) {
        let [new, old] = [new, old].map(|line| line.split(delimiter).collect::<Vec<_>>());
        let number = |cell: &str| cell.replace('"', "").replace(',', ".").parse::<f64>().unwrap();
        let (count, trials) = (number(old[7]), number(old[8]));
        let rare = 1.0..=if number(old[12]) < 0.99 { 3.0 } else { 50.0 };
        let is_rare = rare.contains(&count) || rare.contains(&(trials - count));
        assert_eq!((&new[..10], &new[12..]), (&old[..10], &old[12..]), "{name}");
        assert!(old[5].ends_with("_mean") || is_rare && old[5] != "score", "{name}: {new:?}");
        assert!(
            number(new[10]) <= number(old[10]) && number(new[11]) >= number(old[11]),
            "{name}: {new:?}"
        );
    }
}

#[test]
fn reports_of_format_1_open_merge_and_extend() {
    for line in project_file("tests/data/format-1/commands.txt").lines() {
        let (sandbox, (name, command)) = (Sandbox::new(), line.split_once(' ').unwrap());
        let saved = project_file(&format!("tests/data/format-1/{name}"));
        let dialect = if command.contains("--decimal-comma") { "--decimal-comma" } else { "" };
        sandbox.write("saved.csv", &saved);
        let played = sandbox.csv(command);
        assert_same_but_for_corrections(&played, &saved, name);
        let read = sandbox.csv(&format!("merge saved.csv {dialect}"));
        assert_eq!(read, played, "{name} is read differently");

        let Some((before, after)) = command.split_once("--games ") else { continue };
        let (games, after) = after.split_once(' ').unwrap_or((after, ""));
        let longer = format!("{before} {after} --games {}", 2 * games.parse::<u64>().unwrap());
        let expected = sandbox.csv(&longer);
        sandbox.ok(&format!("{longer} --shard 2/2 -o rest.csv"));
        assert_eq!(sandbox.csv(&format!("merge rest.csv saved.csv {dialect}")), expected, "{name}");
        assert_eq!(sandbox.csv(&format!("{longer} --checkpoint saved.csv")), expected, "{name}");
    }
}
