//! The help offers only what its command takes, and a refusal stays short.

use crate::sandbox::Sandbox;

/// With all its flags, and its words on one line.
fn help(command: &str) -> String {
    Vec::from_iter(Sandbox::new().ok(&format!("help {command}")).split_whitespace()).join(" ")
}

#[test]
fn the_row_that_the_help_offers_can_be_replayed() {
    for game in ["domino", "truco"] {
        let help = help(game);
        let row = help.split_once("report row such as ").unwrap().1.split(' ').next().unwrap();
        assert!(Sandbox::new().ok(&format!("{game} --seed 1 --replay {row}")).contains(&row[7..]));
    }
}

#[test]
fn no_table_is_offered_and_then_refused() {
    for command in ["advise", "review", "check"] {
        for game in ["domino", "truco"] {
            let help = help(&format!("{command} {game}"));
            assert!(!help.contains("sweep") && !help.contains("2,4"), "{help}");
        }
    }
    assert!(!help("compare domino").contains("2, 3"));
    assert!(help("solve truco").contains("--players <N> Only 2 "));
}

#[test]
fn a_games_help_speaks_of_its_own_pieces() {
    for command in ["", "compare", "advise", "review", "check"] {
        for (game, others) in [("domino", ["card", "truco"]), ("truco", ["tile", "domino"])] {
            let help = help(&format!("{command} {game}")).to_lowercase();
            assert!(others.iter().all(|word| !help.contains(word)), "{help}");
            assert!(
                help.contains(&format!("simstats {command} {game}").replace("  ", " ")),
                "{help}"
            );
        }
    }
}

#[test]
fn what_cannot_be_done_is_refused_at_once_and_in_few_words() {
    let sandbox = Sandbox::new();
    for flags in ["--format csv", "--format json", "-o facts.csv"] {
        sandbox.fails(2, &format!("domino --where help {flags}"), &["--where help"]);
    }
    assert_eq!(sandbox.files(), [""; 0]);
    for command in ["advise domino", "review domino --seat 1"] {
        let position = "--hand '6/6 5/1 6/2 4/0 2/1 3/3 0/0' --moves '' -n 1e15";
        sandbox.fails(2, &format!("{command} {position}"), &["--games", "100 million"]);
    }
    let long = "z".repeat(120_000);
    for command in [
        "domino --hand",
        "advise truco --hand",
        "truco --vira",
        "domino --strategy",
        "truco -n",
        "",
    ] {
        let ran = sandbox.run(&format!("{command} {long}"));
        assert!(ran.status == Some(2) && ran.stderr.len() < 600, "{command}: {}", ran.stderr.len());
    }
}
