//! `check` and `review` on logs as people and other programs write them. Each tolerant reading must
//! pass the honest log, and still find one wrong thing in it.

use crate::checking::{check, findings, log};
use crate::sandbox::{Record, Sandbox, records};

/// A log with these columns of `rows`, under the names of `header`.
fn written(header: &str, rows: &[Record], line: impl Fn(usize, &Record) -> String) -> String {
    let lines = (1..).zip(rows).map(|(number, row)| line(number, row) + "\n");
    format!("{header}{}{}", if header.is_empty() { "" } else { "\n" }, String::from_iter(lines))
}

fn picked(header: &str, rows: &[Record], columns: &str) -> String {
    written(header, rows, |_, row| Vec::from_iter(columns.split(',').map(|it| &*row[it])).join(","))
}

/// Each broken rule's kind and place.
fn broken(table: &str, log: &str) -> Vec<String> {
    let rules = findings(table, log).into_iter().filter(|row| row["kind"] == "rules");
    rules.map(|row| format!("{} in {}", row["test"], row["subject"])).collect()
}

fn changed(rows: &[Record], column: &str, change: impl Fn(&str) -> String) -> Vec<Record> {
    let mut rows = rows.to_vec();
    let cell = rows[2].get_mut(column).unwrap();
    *cell = change(cell);
    rows
}

fn next_seat(seat: &str) -> String {
    (seat[..1].parse::<u8>().unwrap() % 4 + 1).to_string()
}

const HANDS: &str = "hand_1,hand_2,hand_3,hand_4";

#[test]
fn the_hands_alone_tell_the_opener() {
    let rows = records(&log("domino -n 40 --seed 1"));
    let columns = format!("{HANDS},opener,winners");
    let honest = picked(&columns, &rows, &columns);
    assert!(check("domino", &honest, "").stdout.contains("Not compared with the rules: winners."));
    assert_eq!(broken("domino", &honest), [""; 0]);
    let wrong = picked(&columns, &changed(&rows, "opener", next_seat), &columns);
    assert_eq!(broken("domino", &wrong), ["opener in line 4"]);

    let others = rows.iter().filter(|row| row["opener"] != "1").count();
    for hands in [HANDS, "hand_1"] {
        let cells = |row: &Record| Vec::from_iter(hands.split(',').map(|it| &*row[it])).join(",");
        let always_first = written(&format!("{hands},opener"), &rows, |_, row| cells(row) + ",1");
        assert_eq!(broken("domino --players 4", &always_first).len(), others, "{hands}");
        assert_eq!(broken("domino --opening any", &always_first).len(), 0);
    }
    // A table whose hands are not all shown is not accused for having been guessed wrongly.
    for (players, columns) in
        [(2, "hand_1"), (3, "hand_1"), (3, "hand_1,hand_2"), (4, "hand_1,hand_2")]
    {
        let rows = records(&log(&format!("domino -n 40 --seed 1 --players {players}")));
        let columns = format!("{columns},opener");
        let ran = check("domino", picked(&columns, &rows, &columns), "");
        assert!(ran.status == Some(0) && ran.stdout.contains("rules: opener."), "{}", ran.stdout);
    }
}

#[test]
fn near_names_are_read_and_other_columns_are_listed() {
    let rows = records(&log("domino -n 40 --seed 1 --teams"));
    let columns = format!("{HANDS},moves,winners");
    let wrong = changed(&rows, "winners", next_seat);
    for header in
        [format!("{HANDS},move,winner"), "Mão 1,mao_2,hand3,Hand 4,Jogadas,Vencedores".into()]
    {
        let honest = check("domino --teams", picked(&header, &rows, &columns), "").stdout;
        assert!(
            honest.contains("No rule is broken in 40 games") && !honest.contains("Note"),
            "{honest}"
        );
        assert_eq!(
            broken("domino --teams", &picked(&header, &wrong, &columns)),
            ["winners in line 4"]
        );
    }
    let one_winner = picked(&format!("{HANDS},moves,winner"), &rows, &columns).replace("1+3", "3");
    assert_eq!(broken("domino --teams", &one_winner), [""; 0]);

    let header = format!("{HANDS},moves,winner,openr,table");
    let lettered = picked(&header, &rows, &format!("{columns},opener,passes")).replace("1+3", "A");
    let verdict = check("domino --teams", lettered, "").stdout.replace('\n', " ");
    assert!(verdict.contains("not read: 'openr' (is it opener?), 'table', 'winner'."), "{verdict}");
}

#[test]
fn our_own_logs_get_no_note() {
    for table in ["domino", "domino --match latin --players 2 --draw", "truco", "truco --match"] {
        let verdict = check(table, log(&format!("{table} -n 20 --seed 1 --facts")), "").stdout;
        assert!(verdict.contains("No rule is broken") && !verdict.contains("Note"), "{verdict}");
    }
}

#[test]
fn findings_that_are_all_in_tied_blocks_are_told_so() {
    let table = "domino --teams --blocked team";
    let mut rows = records(&log(&format!("{table} -n 2000 --seed 1")));
    let tied = rows.iter_mut().filter(|row| row["ending"] == "lowest_double");
    tied.for_each(|row| *row.get_mut("winners").unwrap() = "1+3".into());
    let columns = format!("{HANDS},moves,winners");
    let verdict = |rows: &[Record]| check(table, picked(&columns, rows, &columns), "").stdout;
    assert!(verdict(&rows).contains("Only tied blocks differ."), "{}", verdict(&rows));
    let out = rows.iter_mut().find(|row| row["ending"] == "out").unwrap();
    *out.get_mut("winners").unwrap() = "1".into();
    assert!(!verdict(&rows).contains("Only"));
}

#[test]
fn any_seat_may_open_a_single_game_where_any_tile_may() {
    for (table, before) in [("domino --opening any", "game_number"), ("truco --players 4", "vira")]
    {
        let mut rows = records(&log(&format!("{table} -n 40 --seed 1")));
        // Game N is turned N seats on.
        for (turns, row) in rows.iter_mut().enumerate() {
            let old = row.clone();
            let turned = |seat: usize| (seat - 1 + turns) % 4 + 1;
            for seat in 1..=4 {
                row.insert(format!("hand_{}", turned(seat)), old[&format!("hand_{seat}")].clone());
            }
            let winners =
                old["winners"].split('+').flat_map(str::parse).map(|it| turned(it).to_string());
            row.insert("winners".into(), Vec::from_iter(winners).join("+"));
            row.insert("opener".into(), turned(1).to_string());
        }
        let columns = format!("{before},{HANDS},opener,moves,winners");
        assert_eq!(broken(table, &picked(&columns, &rows, &columns)), [""; 0], "{table}");
        let wrong = picked(&columns, &changed(&rows, "opener", next_seat), &columns);
        assert_eq!(broken(table, &wrong).len(), 1, "{table}");
    }
}

#[test]
fn a_game_that_stops_short_is_reviewed_as_far_as_it_goes() {
    for (table, before) in [("domino", "dorme"), ("truco --players 4", "vira")] {
        let sandbox = Sandbox::new();
        let rows = records(&log(&format!("{table} -n 4 --seed 1")));
        let columns = format!("{before},{HANDS},moves");
        let review = format!("review {table} log.csv --strategy sharp -n 9 --seed 1 --format csv");
        sandbox.write("log.csv", picked(&columns, &rows, &columns));
        let mut expected = records(&sandbox.ok(&review));
        expected.retain(|row| {
            row["game_number"] != "3" || row["move_number"].parse::<u8>().unwrap() <= 5
        });

        let cut = |moves: &str| Vec::from_iter(moves.split(' ').take(5)).join(" ");
        let short = picked(&columns, &changed(&rows, "moves", cut), &columns);
        assert_eq!(broken(table, &short), ["unfinished in line 4"]);
        sandbox.write("log.csv", short);
        let ran = sandbox.run(&review);
        assert_eq!(records(&ran.stdout), expected, "{table}: {}", ran.stderr);
        assert!(ran.stderr.contains("stop short, as in line 4"), "{}", ran.stderr);

        let repeated = |moves: &str| cut(moves) + " " + moves.split(' ').next().unwrap();
        sandbox.write("log.csv", picked(&columns, &changed(&rows, "moves", repeated), &columns));
        sandbox.fails(1, &review, &["breaks a rule in line 4"]);
    }
}

#[test]
fn a_hand_may_have_a_cell_for_each_piece() {
    let shuffle = |verdict: String| verdict.split_once("The shuffle").map(|it| it.1.to_owned());
    let tiles = "Pedra 1,Pedra 2,Pedra 3,Pedra 4,Pedra 5,Pedra 6,Pedra 7";
    for (game, header, line) in [
        ("domino", "hand_1,,,,,,", "HAND"),
        ("domino", "hand_1", "N,HAND"),
        ("domino", "mão_1", "HAND"),
        ("domino", tiles, "HAND"),
        ("domino", &format!("Mão,{tiles}"), "N,HAND"),
        ("domino", "deal,hand_1", "N,HAND"),
        ("domino", "", "N,HAND"),
        ("domino", "", "N. HAND"),
        ("domino", "Minhas mãos de 2027", "Mão N: HAND"),
        ("truco", "vira,hand_1", "VIRA,HAND"),
        ("truco", "vira,hand_1,,", "VIRA,HAND"),
        ("truco", "Carta 1,Carta 2,Carta 3,Vira", "HAND,VIRA"),
    ] {
        let rows = records(&log(&format!("{game} -n 30 --seed 1")));
        let columns = if game == "truco" { "vira,hand_1" } else { "hand_1" };
        let expected = shuffle(check(game, picked(columns, &rows, columns), "").stdout);
        let typed = |rows: &[Record]| {
            written(header, rows, |number, row| {
                let line = line.replace("HAND", &row["hand_1"].replace(' ', ","));
                line.replace("VIRA", row.get("vira").map_or("", |it| it))
                    .replace('N', &number.to_string())
            })
        };
        for delimiter in [",", ";", "\t"] {
            let text = typed(&rows).replace(',', delimiter);
            for bytes in [text.as_bytes(), &encoding_rs::WINDOWS_1252.encode(&text).0] {
                let ran = check(game, bytes, "");
                assert_eq!(
                    (ran.status, shuffle(ran.stdout)),
                    (Some(0), expected.clone()),
                    "{text}{}",
                    ran.stderr
                );
            }
        }
        let twice = |hand: &str| {
            let (first, rest) = hand.split_once(' ').unwrap();
            format!("{first} {first} {}", rest.split_once(' ').unwrap().1)
        };
        assert_eq!(broken(game, &typed(&changed(&rows, "hand_1", twice))).len(), 1, "{header}");
    }
}

#[test]
fn a_slip_in_the_first_line_is_blamed_on_that_line() {
    let sandbox = Sandbox::new();
    let rows = records(&log("domino -n 20 --seed 1"));
    let hands = picked("", &rows, "hand_1");
    for typo in ["6x7", "66", "6y5"] {
        sandbox.write("hands.csv", format!("{typo}{}", &hands[3..]));
        sandbox.fails(1, "check domino hands.csv", &["line 1", typo]);
    }
    assert_eq!(broken("domino", &hands[4..]), ["hand_size in line 1"]);
    assert_eq!(broken("domino", &format!("hand_1\n{}", &hands[4..])), ["hand_size in line 2"]);

    for header in ["", "hand_1", "hand_1,,,,,,,,,,,,,"] {
        sandbox.write("hands.csv", picked(header, &rows, "hand_1,hand_2").replace(' ', ","));
        sandbox.fails(
            1,
            "check domino hands.csv",
            &["14 pieces", "more than one hand", "--hand-size 14"],
        );
        assert!(sandbox.ok("check domino hands.csv --hand-size 14").contains("14 tiles each"));
    }
    sandbox.write("hands.csv", picked("hand_1,hand_2", &rows, "hand_1,hand_2").replace(' ', ","));
    sandbox.fails(1, "check domino hands.csv", &["line 2", "one cell"]);
}

#[test]
fn no_name_turns_the_terminals_text_around() {
    let sandbox = Sandbox::new();
    let games = log("compare domino doubles random -n 2 --seed 1").replace("doubles", "a\u{202e}b");
    sandbox.write(
        "log.csv",
        games.replace("\n2,", "\nx\u{202e}y,").replacen("passes", "\u{2066}z", 1),
    );
    sandbox.write("report.csv", sandbox.csv("truco -n 9").replace("dealt", "a\u{202e}b"));
    for command in [
        "check domino log.csv",
        "check domino log.csv --format csv",
        "review domino log.csv --teams -n 9",
        "merge report.csv",
        "domino --strategy a\u{202e}b",
    ] {
        let ran = sandbox.run(command);
        let shown = ran.stdout + &ran.stderr;
        assert!(
            !shown.is_empty() && !shown.contains(['\u{202e}', '\u{2066}']),
            "{command}: {shown}"
        );
    }
}
