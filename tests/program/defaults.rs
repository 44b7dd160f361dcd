//! A question gets its right answer with no further flag.

use simstats::Request;

use crate::sandbox::{Sandbox, find, number, records};

fn strategies(sandbox: &Sandbox, command: &str) -> String {
    records(&sandbox.csv(command))[0]["strategies"].clone()
}

#[test]
fn a_hand_or_a_score_is_played_well() {
    let sandbox = Sandbox::new();
    for (question, chance) in
        [("truco --match --score 11x9", 0.70), ("truco --hand '3e Kc 7o' --vira 4p", 0.45)]
    {
        let report = records(&sandbox.csv(&format!("{question} -n 20k --seed 1")));
        assert!(
            (number(find(&report, "win", "1"), "estimate") - chance).abs() < 0.02,
            "{question}"
        );
    }
    for (command, strategy) in [
        ("domino -n 9 --hand 6x6", "sharp-1"),
        ("domino -n 9 --match latin", "sharp-1"),
        ("domino -n 9 --teams", "random"),
        ("truco -n 9 --vira 4p", "dealt"),
        ("truco --exact --hand 3e+Kc+7o", "dealt"),
        ("truco -n 9 --match --strategy dealt", "dealt"),
    ] {
        assert_eq!(strategies(&sandbox, command), strategy, "{command}");
    }
    let plain = sandbox.ok("domino -n 9");
    assert!(plain.contains("classic exercise") && plain.contains("sharp"), "{plain}");
}

#[test]
fn a_checkpoint_supplies_its_strategies() {
    let sandbox = Sandbox::new();
    sandbox.ok("domino --players 2,4 --strategy doubles,variety -n 9 --checkpoint c.csv");
    let resumed = strategies(&sandbox, "domino --players 2,4 -n 20 --checkpoint c.csv");
    assert_eq!(resumed, "doubles variety");
    sandbox.fails(
        1,
        "domino --players 2,4 --strategy random --checkpoint c.csv",
        &["another setup"],
    );
}

#[test]
fn equal_strategies_are_told_apart_in_one_command_of_twenty_at_most() {
    let has_winner = |seed: &u64| {
        let words = format!("compare truco dealt random --players 2,4 -n 2000 -j 1 --seed {seed}");
        let table = Request::new(words.split(' ')).unwrap().respond().unwrap().render("table");
        String::from_utf8(table.unwrap()).unwrap().contains("beats")
    };
    // Two standard errors above 5%. Each table on its own would give 117.
    let false_winners = (0..1200).filter(has_winner).count();
    assert!(false_winners <= 75, "{false_winners}");
}

#[test]
fn a_strategy_ranks_above_one_that_it_beats() {
    let table = Sandbox::new()
        .ok("compare truco casual sharp thrifty strongest dealt random --match -n 600 --seed 1");
    assert!(table.contains("  1. sharp-") && table.contains("beats casual-"), "{table}");
    assert_eq!(table.matches("Elo").count(), 15, "{table}");
}

#[test]
fn a_later_game_of_a_match_opens_with_any_tile() {
    let sandbox = Sandbox::new();
    let advise =
        "advise domino --match pernambuco -n 200 --seed 1 --hand '6/6 5/1 6/2 4/0 2/1 3/3'";
    let options = |flags| records(&sandbox.csv(&format!("{advise} {flags}"))).len();
    assert_eq!(options("--score 3x2"), 6);
    assert_eq!(options("--score 0x0"), 1);
    assert_eq!(options("--score 3x2 --opening highest-double"), 1);

    let after =
        "--match pernambuco --score 3x2 -n 200 --hand '6/4 5/1 6/2 4/0 2/1 3/3' --moves 4/4";
    let advice = sandbox.ok(&format!("advise domino {after} --format json"));
    let advice: serde_json::Value = advice.parse().unwrap();
    assert!(advice["holders"]["6x6"]["dorme"].as_f64().unwrap() < 0.6);
    let review = "review domino --match pernambuco --score 3x2 -n 200 --seat 1 --moves 5/1";
    assert_eq!(
        records(&sandbox.csv(&format!("{review} --hand '6/6 5/1 6/2 4/0 2/1 3/3'"))).len(),
        1
    );
}

#[test]
fn a_call_out_of_turn_is_refused() {
    let sandbox = Sandbox::new();
    let table = "truco --players 4 --vira Ko --hand 'Ap 3e 3c' -n 50 --seed 1";
    for command in [format!("advise {table}"), format!("review {table} --seat 3")] {
        for moves in ["'5o raise4'", "'5o raise4' --score 3x1", "'5o raise4 accept1'"] {
            let words = ["move 2", "turn of seat 2, not of seat 4"];
            sandbox.fails(2, &format!("{command} --moves {moves}"), &words);
        }
    }
    // A later hand of a log, which seat 3 led.
    let advice = |moves| sandbox.csv(&format!("advise {table} --score 3x1 --moves '{moves}'"));
    assert_eq!(advice("5o raise4 accept1 6o"), advice("5o truco aceito 6o"));
}

#[test]
fn moves_are_read_with_either_half_first() {
    let sandbox = Sandbox::new();
    let review = |moves: &str| {
        let table = "--teams --seat 1 --hand '4-5 2-5 6-6 3-5 2-2 2-4 1-1' -n 50 --seed 1";
        format!("review domino {table} --moves '{moves}'")
    };
    assert_eq!(
        sandbox.csv(&review("6-6 6-2 0-6 2-1 1-1 1-6 0-0 5-0 3-5 2-3 3-6 3-4 2-4 pass pass 2-0")),
        sandbox.csv(&review("6-6 6-2 6-0 2-1 1-1 1-6 0-0 0-5 5-3 3-2 6-3 3-4 4-2 pass pass 2-0")),
    );

    // 2/1 fits both ends, and only on the 1 does it leave a place for 2/3.
    let advise = |moves: &str| {
        format!(
            "advise domino --hand '5/5 5/3 5/2 3/2 4/3 1/0 3/1' -n 50 --seed 1 --moves '{moves}'"
        )
    };
    let start = "6/6 6/1 6/2 2/5 5/4 4/2";
    let turned = sandbox.csv(&advise(&format!("{start} 2/1 2/3 3/3 3/6 6/4")));
    assert_eq!(turned, sandbox.csv(&advise(&format!("{start} 1/2 2/3 3/3 3/6 6/4"))));
    sandbox.fails(2, &advise(&format!("{start} 2/1 0/3")), &["move 8", "does not fit"]);
    let words = ["which end did 2/0 go on at move 12", "move 7 as 1/2"];
    sandbox.fails(2, &advise(&format!("{start} 2/1 2/3 3/3 3/6 6/0 0/2")), &words);
}

#[test]
fn a_move_is_an_error_only_if_it_loses_against_sharp_too() {
    let review = "review truco --vira Ko --seat 2 --hand '4o 5e 6c' --moves 'Ap 6c Ac 5e' --seed 1";
    let rows = records(&Sandbox::new().csv(review));
    assert!(!rows.is_empty());
    for row in rows {
        assert!(
            ["best", "fine"].contains(&&*row["verdict"]) && number(&row, "loss") < 0.02,
            "{row:?}"
        );
    }
}

#[test]
fn a_reviews_interval_goes_by_deal() {
    let sandbox = Sandbox::new();
    let line = |table: &str, name: &str| {
        let line = table.lines().find(|line| line.starts_with(name)).unwrap();
        Vec::from_iter(line.split_whitespace().map(String::from))
    };
    // One deal, played twice, has no interval, whoever's partners sat at it.
    sandbox.ok("compare domino sharp doubles -n 1 --seed 1 --log one.csv");
    let table = sandbox.ok("review domino one.csv --teams -n 50 --seed 1");
    let sharp = line(&table, "sharp-1");
    assert_eq!((&*sharp[1], sharp.len()), ("2", 6), "{table}");

    sandbox.ok("truco --strategy sharp -n 2 --seed 3 --log two.csv");
    let table = sandbox.ok("review truco two.csv --strategy sharp -n 50 --seed 1");
    assert!(line(&table, "Seat 1").last().unwrap().parse::<f64>().unwrap() > 15.0, "{table}");
}

#[test]
fn what_is_written_in_english_letters_is_read_back_the_same() {
    let sandbox = Sandbox::new();
    let column = |command: &str, name: &str| {
        let rows = records(&sandbox.csv(&format!("{command} --suits english --variant mineiro")));
        let mut cells = Vec::from_iter(rows.into_iter().map(|row| row[name].clone()));
        cells.sort();
        cells
    };
    let hand = "--hand '7h 4d 5s'";
    assert_eq!(column(&format!("advise truco {hand} --moves 3d"), "option"), ["4d", "5s", "7h"]);
    assert_eq!(column(&format!("review truco {hand} --seat 2 --moves 3d+7h"), "played"), ["7h"]);
    assert_eq!(column(&format!("solve truco {hand}"), "level"), ["4d", "5s", "7h", "all"]);
    assert_eq!(column(&format!("solve truco {hand}"), "hand")[0], "7h 4d 5s");

    for table in ["truco", "truco --players 4 --match --face-down"] {
        let run = format!("{table} --strategy sharp -n 50 --seed 1");
        let [english, portuguese] = ["english", "portuguese"].map(|suits| {
            sandbox.ok(&format!("{run} --suits {suits} --log log.csv"));
            sandbox.ok(&format!("check {table} log.csv --suits {suits}"))
        });
        assert_eq!(english, portuguese);
    }
    sandbox.write("rigged.csv", format!("hand_1\n{}", "7h 4d 5s\n".repeat(9)));
    let findings = sandbox.run("check truco rigged.csv --suits english --format csv").stdout;
    assert!(findings.contains(",holder,7h") && !findings.contains("7c"), "{findings}");
}

#[test]
fn no_bot_passes_for_a_built_in_strategy() {
    for name in
        ["sharp", "sharp-1", "Sharp-7", "random", "random-tile", "search-2", "dealt-1", "first"]
    {
        let command =
            format!("domino --bot {name}=true --strategy {name} -n 9 --seed 1 --shard 1/2");
        Sandbox::new().fails(2, &command, &[name, "built-in"]);
    }
}
