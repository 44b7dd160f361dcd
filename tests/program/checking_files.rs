//! `simstats check` on files as people save and type them.

use crate::checking::{check, findings, log};
use crate::sandbox::{Ran, Sandbox, project_file};

#[test]
fn a_file_that_would_be_misjudged_is_refused_with_its_cause() {
    refused("domino", "PK\x03\x04", "is a workbook");
    let ran = check("domino", log("domino -n 30 --seed 1"), "log.csv");
    assert!(ran.status == Some(2) && ran.stderr.contains("given twice"), "{}", ran.stderr);
}

#[test]
fn a_log_saved_again_gives_the_same_verdict() {
    let clean = log("domino --teams -n 40 --seed 1").replacen("1+3", "2+4", 1);
    let verdict = |log: &[u8]| {
        let Ran { status, stdout, .. } = check("domino --teams", log, "");
        (status, stdout.split("(line").next().unwrap().to_owned())
    };
    let utf_16: Vec<u8> = format!("\u{feff}{}", clean.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let quoted: Vec<String> =
        clean.lines().map(|line| format!("\"{}\"", line.replace(',', "\",\""))).collect();
    let texts = [
        clean.replace(',', ";").replace('\n', "\r\n"),
        clean.to_uppercase(),
        format!("Moves\nMy games\n\n{}", clean.replace('\n', "\n,,,\n")),
        quoted.join("\n").replace('x', " | ").replace("1+3", "1, 3"),
    ];
    assert_eq!(verdict(clean.as_bytes()).0, Some(3));
    for variant in texts.iter().map(String::as_bytes).chain([&utf_16[..]]) {
        assert_eq!(verdict(variant), verdict(clean.as_bytes()));
    }
    let excels = check("truco", b"vira;hand_1\n4p;\xe1s de copas 3o Qp\n", "").stdout;
    assert_eq!(excels, check("truco", "vira,hand_1\n4p,Ac 3o Qp\n", "").stdout);
    let english = "vira,hand_1\nAs,4c 7h Kd\n";
    assert_eq!(check("truco", english, "--suits english").status, Some(0));
}

#[test]
fn what_cannot_be_read_is_named_and_what_breaks_a_rule_is_a_finding() {
    let unreadable = |game: &str, log: &str, words: &[&str]| {
        let sandbox = Sandbox::new();
        sandbox.write("log.csv", log);
        sandbox.fails(1, &format!("check {game} log.csv"), words);
    };
    unreadable("domino", "a,b\n1,2\n", &["no log", "hand_1", "6x6"]);
    unreadable("domino", "hand_1\n", &["no rows"]);
    unreadable("domino", "hand_1\n6x6 5x5\n6x7 1x1\n", &["line 3", "no tile 6x7"]);
    unreadable("domino", "hand_1,game_number\n6x6,1,5x5\n", &["line 2", "more cells"]);
    unreadable("domino", "hand_1,moves\n6x6 5x5,6x6\n", &["line 2", "every seat's hand"]);
    unreadable("truco", "hand_1\n4h 5h 6h\n", &["line 2", "--suits english"]);
    unreadable("truco", "hand_1,winners\n4o 5o 6o,me\n", &["line 2", "winners"]);
    unreadable("truco", &format!("hand_1\n\"{}", "4o ".repeat(1 << 20)), &["1 MiB"]);

    let found = findings(
        "domino",
        "game_number,hand_1,hand_2\n1,6x6 5x5,1x1 2x2\n=1+1\u{1b},6x6 5x5,6x6 2x2\n3,6x6,1x1 2x2\n",
    );
    let told: Vec<_> = found.iter().map(|row| [&*row["test"], &*row["subject"]]).collect();
    assert_eq!(told, [["dealt_twice", "game =1+1? (line 3)"], ["hand_size", "game 3 (line 4)"]]);
}

fn hands() -> Vec<String> {
    project_file("docs/hands.csv").lines().skip(1).map(String::from).collect()
}

fn refused(game: &str, log: &str, cause: &str) {
    let ran = check(game, log, "");
    assert!(
        ran.status == Some(1) && ran.stderr.contains(cause),
        "{log}: {}{}",
        ran.stdout,
        ran.stderr
    );
}

fn passed(game: &str, log: &str, words: &[&str]) {
    let ran = check(game, log, "");
    let verdict = ran.stdout.replace('\n', " ");
    assert!(
        ran.status == Some(0) && words.iter().all(|word| verdict.contains(word)),
        "{log}: {verdict}{}",
        ran.stderr
    );
}

#[test]
fn pieces_that_may_belong_to_one_hand_or_to_several_are_refused() {
    let cells = hands().join("\n").replace(' ', ",");
    let header = |name: &str| {
        (2..=7).fold("hand_1".to_owned(), |header, place| format!("{header},{name}{place}"))
    };
    refused("domino", &format!("{}\n{cells}", header("p")), "each hand in one cell");
    refused("domino", &format!("{}\n{cells}", header("hand_")), "each hand in one cell");
    refused("domino", &format!("hand_1\n{}", cells.replace(',', "\n")), "one tile to a line");
    refused("truco", "vira,hand_1,hand_2,hand_3\nAe,6p,Kp,3e\n", "each hand in one cell");
    refused("truco", "hand_1\nAe\t6p Kp 3e\n", "the vira under vira");
    refused(
        "domino",
        &format!("hand_1\n{};{}", hands()[0], "6/5 5/5 5/3 5/2 5/1 5/0 4/2"),
        "more than one hand",
    );
}

#[test]
fn hands_of_one_tile_and_columns_that_are_not_read_get_a_note() {
    let whole = log("domino --hand-size 1 -n 200 --seed 1");
    let first_hands: Vec<&str> = whole.lines().map(|row| row.split(',').nth(1).unwrap()).collect();
    passed("domino", &first_hands.join("\n"), &["200 deals", "read as one tile"]);
    assert!(!check("domino", &whole, "").stdout.contains("Note"));
    let renamed = log("domino -n 30 --seed 1").replace("hand_4", "Zé").replace("moves", "play");
    passed("domino", &renamed, &["not read: 'Zé', 'play'"]);
    assert!(check("domino", &renamed, "--format csv").stderr.contains("not read: 'Zé', 'play'"));
}

#[test]
fn hands_are_read_with_an_empty_column_or_no_header() {
    for mark in [",", ";", "\t"] {
        passed(
            "domino",
            &format!("hand_1{mark}\n6/6 6/1 5/4 4/4 3/0 2/1 0/0{mark}\n"),
            &["7 tiles", "1 deal"],
        );
        passed(
            "domino",
            &hands().join("\r\n").replace(' ', mark),
            &["7 tiles", "30 deals", "no header"],
        );
    }
    passed(
        "domino",
        &format!("Minhas mãos\n\n{}", hands().join("\n")),
        &["30 deals", "from line 3"],
    );
    passed("truco", "6p Kp 3e\nQc 2e 4p\n", &["2 deals"]);
    passed(
        "truco",
        "vira,hand_1\nAe\t6p Kp 3e\n7o\tzap, 2e, 4p\n",
        &["2 deals", "Every deal is possible"],
    );
    refused("domino", &format!("{}\n6/6 6/7", hands()[0]), "line 2");
    refused("truco", "Ae,6p Kp 3e\n", "the vira under vira");
}

#[test]
fn the_other_game_and_a_spreadsheets_dates_are_named() {
    refused("domino", &log("truco -n 3 --seed 1"), "simstats check truco");
    refused("truco", &log("domino -n 3 --seed 1"), "simstats check domino");
    for date in ["6-mai", "06/05/2026", "5-Jun", "2026-05-06", "06:05:00", "46148"] {
        refused("domino", &format!("hand_1\n{date}\n"), "write it 6x5");
    }
    let sandbox = Sandbox::new();
    let report = |hand| sandbox.csv(&format!("domino -n 9 --seed 1 --hand '{hand}'"));
    assert_eq!(report("<4:1> <0:4>"), report("4/1 4/0"));
}

#[test]
fn rows_with_no_hand_are_left_out_with_a_note() {
    let honest = format!("{}4,\n5,\nTyped on Sunday\n", log("domino -n 3 --seed 1"));
    passed("domino", &honest, &["3 games", "left out, the first on line 5"]);
    let found = findings("domino", "game_number,hand_1,hand_2\n1,6x6 5x5,1x1 2x2\n2,,1x1 2x2\n");
    assert_eq!(found[0]["test"], "hand_size");
}

#[test]
fn a_match_may_have_its_number_on_the_first_hand_only() {
    let game = "domino --match pernambuco";
    let clean = log(&format!("{game} -n 4 --seed 1"));
    let renumbered = |number: &str| {
        let line = |line: &str| {
            let (_, rest) = line.split_once(',').unwrap();
            let is_first = rest.starts_with("1,") || rest.starts_with("hand_number");
            if is_first { format!("{line}\n") } else { format!("{number},{rest}\n") }
        };
        clean.lines().map(line).collect::<String>()
    };
    let merged = renumbered("");
    assert_eq!(check(game, &merged, "").stdout, check(game, &clean, "").stdout);
    assert_eq!(check(game, merged.replacen(",6x4 4x3 ", ",6x4 5x5 ", 1), "").status, Some(3));
    refused(game, &renumbered("NaN"), "line 3: game_number changes");
}
