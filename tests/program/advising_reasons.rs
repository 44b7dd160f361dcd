//! The reasons of advice, and the chances behind them.

use simstats::{Adviser, domino, truco};

use crate::sandbox::{Sandbox, number, records};

/// The table's words on one line, and the rows.
fn advice(question: &str) -> (String, Vec<crate::sandbox::Record>) {
    let command = format!("advise {question} --seed 1");
    (Sandbox::new().ok(&command).replace('\n', " "), records(&Sandbox::new().csv(&command)))
}

#[test]
fn a_block_is_told_with_the_pips_of_each_side() {
    let (text, rows) = advice(
        "domino --teams --blocked team --hand '6x5 6x2 6x1 5x3 4x3 4x0 0x0' --moves '6x6 6x4 4x4 4x0 0x2 2x5 5x1 1x6 pass pass 6x0 0x0 pass 0x5 6x3 3x5 5x4 5x5 4x2 2x6 pass pass pass'",
    );
    assert!(text.contains("The game blocks whatever you lay"), "{text}");
    // The hands that are left have 40 pips in all.
    assert!(text.contains("your side can expect 18 pips, against their 22"), "{text}");
    for row in rows {
        assert_eq!([number(&row, "blocked"), number(&row, "next_passes")], [1.0; 2]);
        assert_eq!(row["refused"], "");
    }
}

#[test]
fn a_raise_with_nothing_is_a_bluff_and_one_with_the_best_cards_is_not() {
    let asked = |hand: &str| {
        advice(&format!("truco --players 4 --vira Ko --hand '{hand}' --moves '7e Qc' --score 0x0"))
    };
    let (text, rows) = asked("4o 5c 6e");
    let raise = rows.iter().find(|row| row["option"] == "raise").unwrap();
    let [runs, tries] = ["refused", "frequency"].map(|it| (100.0 * number(raise, it)).round());
    assert!(text.contains(&format!("is a bluff: the other side runs {runs}% of")), "{text}");
    assert!(text.contains(&format!("Good play tries it {tries}% of the time")), "{text}");
    for row in &rows {
        assert_eq!([&row["blocked"], &row["next_passes"]], [""; 2]);
        assert_eq!(row["refused"].is_empty(), row["option"] != "raise");
    }
    assert!(!asked("Ap Ac 3e").0.contains("bluff"));
}

#[test]
fn a_pass_or_a_way_out_is_told_with_the_figures_of_the_rows() {
    let (text, rows) =
        advice("domino --players 2 --hand '5x3 3x0 1x0' --moves '4x4 4x6 6x3 3x1 1x2 2x4 4x3 4x5'");
    let [best, next] = [0, 1].map(|row| (100.0 * number(&rows[row], "next_passes")).round());
    let sentence = format!("makes the next player pass {best}% of the time, against {next}% after");
    assert!(best > next + 50.0 && text.contains(&sentence), "{text}");
    assert!(advice("domino --teams --hand '6x6 6x5 6x0 4x0 2x1 2x0 0x0' --moves '6x6 6x3 6x2 3x3 2x0 3x1 0x3 1x1 1x2 2x3 3x4 4x4 4x0 0x1 1x6 pass'").0.contains("6/0 on the 6 keeps a way out"));
    // Nothing that is counted tells these two tiles apart.
    let (text, _) = advice(
        "domino --teams --hand '5/5 5/3 5/2 4/0 2/1 1/0' --moves '6/6 6/3 6/2 2/2 pass 3/3 2/4'",
    );
    assert!(text.contains("Best: lay 5/3 on the 3.  Unseen"), "{text}");
}

/// Checks that each fifth of the chances that were given came true as often as they said.
fn assert_calibrated(what: &str, cases: &[(f64, bool)]) {
    assert!(cases.len() >= 1000, "{what}");
    for fifth in 0..5 {
        let own = cases.iter().filter(|(chance, _)| ((5.0 * chance) as usize).min(4) == fifth);
        let given: f64 = own.clone().map(|(chance, _)| chance).sum();
        let variance: f64 = own.clone().map(|(chance, _)| chance * (1.0 - chance)).sum();
        let happened = own.clone().filter(|(_, happened)| *happened).count() as f64;
        let size = own.count() as f64;
        println!("{what}: {size} cases, {:.3} given, {:.3} came", given / size, happened / size);
        // Advice allows for whims, which `sharp` never has, so it is a little less sure than it
        // could be.
        assert!((given - happened).abs() <= 3.0 * variance.sqrt() + 0.02 * size, "{what}");
    }
}

#[test]
fn blocks_and_passes_come_as_often_as_they_are_said_to() {
    let sharp = "sharp".parse().unwrap();
    let drawing = domino::Rules::new(2, 7).draw(domino::Draw::UntilFit);
    for (name, rules) in [("pairs", domino::Rules::new(4, 7).teams()), ("drawing", drawing)] {
        let (mut blocks, mut passes) = (Vec::new(), Vec::new());
        for game in 1..=2000 {
            let mut state = domino::start(&rules, 29, game).unwrap();
            let (mut said, mut adviser) = (None, Adviser::new(game).deals(200));
            for step in 0.. {
                let Some(view) = state.view() else { break };
                let action = state.suggest(&sharp).unwrap();
                let options = (step == 1 + game % 20).then(|| adviser.domino(&view).unwrap());
                let advised = options.into_iter().flatten().find(|it| it.action == action);
                state.play(action).unwrap();
                let Some(advised) = advised else { continue };
                said = advised.blocked;
                let can_lay = matches!(state.options()[..], [domino::Action::Lay { .. }, ..]);
                passes.extend(advised.next_passes.map(|chance| (chance, !can_lay)));
            }
            let is_blocked = state.position().verdict().unwrap().ending() != domino::Ending::Out;
            blocks.extend(said.map(|chance| (chance, is_blocked)));
        }
        assert_calibrated(&format!("blocked, {name}"), &blocks);
        assert_calibrated(&format!("next_passes, {name}"), &passes);
    }
}

#[test]
fn raises_are_refused_as_often_as_they_are_said_to_be() {
    let sharp = "sharp".parse().unwrap();
    for players in [2, 4] {
        let mut cases = Vec::new();
        for number in 1..=150 {
            let mut state = truco::start(&truco::Rules::of_match(players), 29, number).unwrap();
            let mut said = None;
            while let Some(view) = state.view() {
                let action = state.suggest(&sharp).unwrap();
                cases.extend(said.take().map(|chance| (chance, action == truco::Action::Refuse)));
                if action == truco::Action::Raise {
                    let mut adviser = Adviser::new(cases.len() as u64).deals(200).quick();
                    said = adviser.truco(&view).unwrap().iter().find_map(|option| option.refused);
                }
                state.play(action).unwrap();
            }
        }
        assert_calibrated(&format!("refused, {players} players"), &cases);
    }
}
