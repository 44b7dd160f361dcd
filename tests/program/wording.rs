//! What a report says in words is true of it.

use crate::sandbox::Sandbox;
use crate::workbook::{sheet, words};

/// The words of the table, the page and the workbook's summary.
fn told(sandbox: &Sandbox, command: &str) -> [String; 3] {
    let table = sandbox.ok(&format!("{command} -o a.html -o a.xlsx"));
    [table.replace('\n', " "), sandbox.read("a.html"), words(sandbox, "Summary")]
}

/// A folder with one saved comparison for each of `pairings`, and the command that merges them.
fn merge_of(pairings: &[&str]) -> (Sandbox, String) {
    let (sandbox, mut command) = (Sandbox::new(), String::from("merge"));
    for (index, names) in pairings.iter().enumerate() {
        sandbox.ok(&format!("compare domino {names} -n 20k --seed 1 -o {index}.csv"));
        command += &format!(" {index}.csv");
    }
    (sandbox, command)
}

fn ranking_of(pairings: &[&str]) -> String {
    let (sandbox, command) = merge_of(pairings);
    let table = sandbox.ok(&command);
    table.split("\n\n").find(|block| block.starts_with("Ranking")).unwrap().into()
}

#[test]
fn strategies_that_have_not_all_met_are_not_ranked() {
    let unmet = ["heaviest random", "doubles heaviest"];
    for more in [&[][..], &["random heaviest"], &["random random"]] {
        let (sandbox, command) = merge_of(&[&unmet, more].concat());
        for text in told(&sandbox, &command) {
            assert!(text.contains("No ranking, since doubles and random have not met."), "{text}");
            assert_eq!(text.matches("heaviest beats random, by").count(), 1);
            assert!(!text.contains("Ranking"));
        }
        assert!(sheet(&sandbox, "Charts").used_cells().all(|(_, _, cell)| *cell != "Strategy"));
    }
}

#[test]
fn mirrored_and_self_pairings_do_not_move_a_ranking() {
    let whole = ranking_of(&["doubles heaviest random"]);
    assert_eq!(ranking_of(&["heaviest random", "doubles heaviest", "random doubles"]), whole);
    let repeated =
        ["doubles heaviest random", "random heaviest", "doubles doubles", "variety variety"];
    let figures = |ranking: &str| ranking.replace(' ', "");
    assert_eq!(figures(&ranking_of(&repeated)), figures(&whole));
}

#[test]
fn another_crates_game_gets_neutral_labels() {
    let sandbox = Sandbox::new();
    sandbox.write("chess.csv", include_str!("../data/other-game.csv"));
    for text in told(&sandbox, "merge chess.csv") {
        assert!(text.contains("Chess, 2 players") && text.contains("Draw") && text.contains("30%"));
        assert!(!text.contains("trick") && !text.contains("Seat"), "{text}");
    }
}

#[test]
fn another_crates_deal_score_is_no_comparison() {
    let sandbox = Sandbox::new();
    sandbox.write("poker.csv", include_str!("../data/other-deal-score.csv"));
    for text in told(&sandbox, "merge poker.csv") {
        assert!(["Deal score", "30%", "40%"].iter().all(|figure| text.contains(figure)), "{text}");
        assert!(!text.contains("difference"));
    }
}

#[test]
fn the_heading_says_when_the_order_of_given_cards_matters() {
    let sandbox = Sandbox::new();
    let says = |command: &str, sentence: &str| {
        let texts = told(&sandbox, command).into_iter().chain([words(&sandbox, "Charts")]);
        let found: Vec<bool> = texts.map(|text| text.contains(sentence)).collect();
        assert!(found.iter().all(|&is_found| is_found == found[0]), "{command}");
        found[0]
    };
    let (dealt, reckless) = ("dealt plays them in this order", "reckless plays them in this order");
    assert!(says("truco --hand '3e Kc 7o' --vira 4p --exact", dealt));
    assert!(says("truco -n 99 --hand any --hand 3e+Kc --strategy thrifty,reckless", reckless));
    assert!(says(
        "truco -n 99 --players 4 --hand any --hand any --hand 3e --strategy dealt",
        "dealt plays it first"
    ));
    assert!(!says("truco -n 99 --hand 3e+Kc --strategy thrifty,dealt", " plays "));
    assert!(!says("truco -n 99 --vira 4p", " plays "));
}
