//! One seed gives one report, on any threads and engine.

use simstats::Engine;

use crate::sandbox::{MODES, Sandbox, records};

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
