//! `simstats check` on a sheet of reported figures. Seat 1 wins 49.98% of truco's hands, 43.4% end
//! in two straight tricks, and 0.033% are drawn.

use crate::checking::check;
use crate::sandbox::{Sandbox, records};

const DEALT: &str = "truco --strategy dealt";

/// The name and the figure of each finding.
fn found(sheet: impl AsRef<[u8]>) -> Vec<String> {
    let ran = check(DEALT, sheet, "--format csv");
    let rows = records(&ran.stdout);
    assert_eq!(ran.status, Some(if rows.is_empty() { 0 } else { 3 }), "{}", ran.stderr);
    assert!(!ran.stderr.contains("not read"), "{}", ran.stderr);
    rows.iter().map(|row| format!("{}: {}", row["subject"], row["test"])).collect()
}

fn refused(sheet: &str, words: &[&str]) {
    let sandbox = Sandbox::new();
    sandbox.write("class.csv", sheet);
    sandbox.fails(1, &format!("check {DEALT} class.csv"), words);
}

#[test]
fn a_sheet_means_the_same_however_it_is_saved() {
    let brazilian = "Turma 3º B\r\n\r\nAluno;Nº de mãos;Jogador 1 vence;Empates\r\n\
        a;10.000;5.031;4\r\nb;10.000;5.520;0\r\nc;;;\r\nTotal;20.000;10.551;4\r\n";
    assert_eq!(found(encoding_rs::WINDOWS_1252.encode(brazilian).0), ["b: win_1"]);
    for sheet in [
        "name,games,win_1,draw\na,10000,5031,4\nb,10000,5520,0",
        "Draws\tSeat 1 wins\tStudent\tGames\n4E-04\t0.5031\ta\t1E+04\n0\t0.552\tb\t10000",
        "name;games;win_1;draw\na;10000;50,00%;0,00%\nb;10000;55,20 %;-",
        "name,games,Who wins: Seat 1 (%),draw (count)\na,10000,50,4\nb,10000,55,0",
        "name,games,win_1,draw\na,10000,50.3,0.04\nb,10000,0.552,0",
    ] {
        assert_eq!(found(sheet), ["b: win_1"], "{sheet}");
    }
}

#[test]
fn a_number_that_could_be_two_things_gets_a_message() {
    refused("games,win_1\n1000,50", &["line 2", "a count or a percentage", "5.00% or 50%"]);
    refused("games,draw\n10000,0.03", &["a share or a percentage"]);
    // The other rows make 50 a count, which fails, but as a percentage it would pass.
    refused("games,win_1\n1000,503\n1000,50", &["line 3", "a count or a percentage"]);
    assert_eq!(found("games,win_1 (count)\n1000,503\n1000,50"), ["line 3: win_1"]);
}

#[test]
fn a_share_of_some_hands_is_not_taken_for_one_of_all() {
    // 58% of the hands with a tied trick are decided by the first, which is 9.4% of all hands.
    let sheet = "name,games,tie_break_first_trick\na,9000,57.1%\nb,9000,850\nc,9000,9.4%";
    assert_eq!(found(sheet), ["c: tie_break_first_trick"]);
}

#[test]
fn the_verdict_names_the_range_the_house_rule_and_what_could_hide() {
    let sheet = "name,games,draw,mood\n=1+1\u{1b}[2J,100000,0.000001%,\nb,100000,0.031%,fine";
    let verdict = check("truco", sheet, "").stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    for words in [
        "dealt or random: 1 of 2",
        "not read: 'mood'",
        "=1+1?[2J (line 2): draw is <0.001%. In 100,000 games",
        "try --all-tied leader",
        "b 100,000 ±0.0",
    ] {
        assert!(verdict.contains(words), "{words}: {verdict}");
    }
    assert!(check(DEALT, sheet, "--format csv").stdout.contains("figures,draw,'=1+1?[2J,"));
    assert!(check("truco --all-tied leader", "games,draw\n100000,0", "").status == Some(0));
}

#[test]
fn a_sheet_that_cannot_be_checked_says_why() {
    refused("name,games,mood\na,1000,7", &["no column that names a figure"]);
    refused("games,win_1\nmany,0.5", &["line 2", "games must be a whole number"]);
    refused("games,win_1\n1000,1200", &["line 2", "1,000 games cannot give"]);
    refused("games,win_1\n1000,0,5", &["line 2", "more cells"]);
    refused(&format!("games,win_1\n{}", "1000,500\n".repeat(1001)), &["1,000 simulators"]);

    let sandbox = Sandbox::new();
    sandbox.write("class.csv", "games,win_1\n1000,500");
    sandbox.write("log.csv", "games,hand_1\n1,6p Kp 3e");
    sandbox.write("no-games.csv", "name,win_1\nstudent 1,0.5");
    sandbox.fails(1, "check truco no-games.csv", &["need a column games"]);
    sandbox.fails(2, "check truco class.csv log.csv", &["apart"]);
    sandbox.fails(2, "check truco log.csv --strategy dealt", &["--strategy", "sheet of figures"]);
    sandbox.fails(2, "check truco class.csv --strategy expert", &["too slowly"]);
    sandbox.fails(2, "check truco class.csv --strategy first", &["no truco strategy"]);
}

#[test]
fn a_numbered_heading_still_names_the_simulators() {
    let sandbox = Sandbox::new();
    sandbox.write("class.csv", "1. Nome,Jogos,blocked\ngrupo azul,10000,2536\n");
    let verdict = sandbox.ok("check domino class.csv");
    assert!(verdict.contains("grupo azul"), "{verdict}");
}
