//! The advice that rests on `sharp`, on searched endgames and on the solver.

use simstats::{Adviser, Seat, domino, truco};

use crate::sandbox::{Record, Sandbox, number, records};

fn advice(arguments: &str) -> Vec<Record> {
    records(&Sandbox::new().csv(&format!("advise {arguments} --seed 1")))
}

fn row<'a>(advice: &'a [Record], option: &str) -> &'a Record {
    advice.iter().find(|row| row["option"] == option).unwrap()
}

#[test]
fn a_truco_is_taken_to_mean_good_cards() {
    for flags in ["", "--strategy sharp", "--players 4"] {
        let advice = advice(&format!("truco --vira Ko --hand 'Qe Jc 6p' --moves truco {flags}"));
        assert_eq!(
            [&advice[0]["option"], &advice[1]["recommended"]],
            ["refuse", "false"],
            "{flags}"
        );
        assert!(number(row(&advice, "accept"), "win") < 0.36, "{flags}");
    }
}

#[test]
fn a_hand_that_cannot_lose_is_offered_the_raise_as_a_row() {
    let question = "truco --vira Ko --hand 'Ap Ac 3e' --moves truco --players 4";
    let table = Sandbox::new().ok(&format!("advise {question} --seed 1"));
    let raise = table.lines().find(|line| line.starts_with("  raise to 6"));
    assert!(raise.is_some_and(|line| line.ends_with("100%  certain")), "{table}");
    // A six at once is often refused, so it pays less than one after the first trick.
    let verdict = "Best: accept. With right play from there, you cannot lose.\nKeep the raise for";
    assert!(table.contains(verdict), "{table}");
    let advice = advice(question);
    let options = Vec::from_iter(advice.iter().map(|row| &row["option"]));
    assert_eq!(options, ["accept", "raise", "refuse"]);
    assert_eq!(number(&advice[0], "win"), 1.0);
    let frequencies = advice.iter().map(|row| number(row, "frequency")).sum::<f64>();
    assert!((frequencies - 1.0).abs() < 1e-9);
}

#[test]
fn a_single_hand_has_no_raise_and_says_how_to_get_one() {
    let question = "truco --vira Ko --hand '3e Kc 7o'";
    assert!(advice(question).iter().all(|row| row["option"] != "raise"));
    assert!(Sandbox::new().ok(&format!("advise {question}")).contains("--score adds the raises"));
}

#[test]
fn a_double_that_keeps_the_opponent_drawing_is_found() {
    let advice = advice(
        "domino --players 2 --draw --hand '5x4 4x4 4x3 3x3 2x1 3x1 6x5 6x3' \
         --moves '6x6 6x4 4x2 2x2 2x5 5x5 5x0 6x0 0x0 draw draw draw draw draw draw 0x4 draw 0x3'",
    );
    assert_eq!(advice[0]["option"], "3x3");
    // By `expert-1`, a separate search, these win 89% and 52%.
    assert!((number(&advice[0], "win") - 0.89).abs() < 0.05);
    assert!((number(row(&advice, "3x4"), "win") - 0.52).abs() < 0.05);
}

#[test]
fn under_perfect_play_the_values_are_those_of_solve() {
    for flags in
        ["--score 9x8", "--score 10x10 --face-down", "--score 5x11", "--score 11x11 --iron sighted"]
    {
        let question = format!("truco --vira 4p --hand '3e Kc 7o' {flags}");
        let solved = records(&Sandbox::new().csv(&format!("solve {question}")));
        let advice = advice(&question);
        let options = Vec::from_iter(solved.iter().filter(|row| row["metric"] == "option"));
        assert!(options.len() >= 3);
        for option in options {
            let row = row(&advice, &option["level"]);
            assert!(
                (number(row, "match_win") - number(option, "value")).abs() < 5e-4,
                "{flags}: {option:?}"
            );
            assert!(
                flags.contains("11")
                    || (number(row, "frequency") - number(option, "frequency")).abs() < 1e-6
            );
        }
    }
}

#[test]
fn after_a_move_that_perfect_play_would_not_make_it_says_so() {
    // Having seen a 4 led, nobody spends the zap on it while holding two 3s.
    let table = Sandbox::new()
        .ok("advise truco --vira Ko --hand '3e 3c' --moves '4o Ap' --score 11x11 --iron sighted");
    assert!(table.contains("Perfect play would hardly have come here"), "{table}");
}

#[test]
fn the_holders_follow_the_weights() {
    let zap_with_raiser = |strategy: &str| {
        let json = Sandbox::new().ok(&format!(
            "advise truco --vira Ko --hand 'Qe Jc 6p' --moves truco --strategy {strategy} --seed 1 --format json"
        ));
        serde_json::from_str::<serde_json::Value>(&json).unwrap()["holders"]["Ap"]["1"]
            .as_f64()
            .unwrap()
    };
    assert!((zap_with_raiser("thrifty") - 3.0 / 36.0).abs() < 1e-9);
    assert!(zap_with_raiser("sharp") > 0.12);
}

fn can_force_a_win(position: &domino::Position, asker: Seat) -> bool {
    if let Some(verdict) = position.verdict() {
        return verdict.winners().eq([asker]);
    }
    let mut wins = position.actions().into_iter().map(|action| {
        let mut next = position.clone();
        next.play(action).unwrap();
        can_force_a_win(&next, asker)
    });
    if position.to_play() == Some(asker) { wins.any(|wins| wins) } else { wins.all(|wins| wins) }
}

#[test]
fn with_nothing_hidden_every_forced_win_is_found_and_advised() {
    let mut found = [0; 2];
    for number in 1..=60 {
        let mut state = domino::start(&domino::Rules::new(2, 14), 1, number).unwrap();
        for _ in 0..13 {
            state.options().first().into_iter().for_each(|&action| state.play(action).unwrap());
        }
        let Some(view) = state.view() else { continue };
        let advice = Adviser::new(1).domino(&view).unwrap();
        for advised in &advice {
            let mut next = state.position().clone();
            next.play(advised.action).unwrap();
            assert_eq!(advised.certain, can_force_a_win(&next, view.seat()), "game {number}");
            assert!(
                advice[0].certain >= advised.certain && (!advised.certain || advised.win == 1.0)
            );
            found[usize::from(advised.certain)] += 1;
        }
    }
    assert!(found.iter().all(|&count| count > 20), "{found:?}");
}

#[test]
fn every_position_of_foolish_domino_gets_an_answer() {
    use domino::{Draw, Opening, Rules, Scoring};
    let two = Rules::new(2, 7);
    let tables = [
        Rules::new(4, 7).teams(),
        Rules::new(3, 5).opening(Opening::Any).redeal(4),
        two.clone().draw(Draw::UntilFit).reserve(2),
        Rules::new(4, 3).draw(Draw::One),
        Rules::new(2, 1).draw(Draw::UntilFit),
        Rules::of_match(Scoring::Pernambuco).score(4, 5),
        two.draw(Draw::UntilFit).matches(Scoring::Latin).target(10),
    ];
    for (rules, number) in tables.iter().flat_map(|rules| [1, 2, 3].map(|number| (rules, number))) {
        let mut state = domino::start(rules, 1, number).unwrap();
        while let Some(view) = state.view() {
            let advice = Adviser::new(1).deals(20).domino(&view).unwrap();
            assert_eq!(advice.len(), state.options().len());
            assert!(advice.iter().all(|advised| !advised.certain || advised.win == 1.0));
            state.play(advice[advice.len() - 1].action).unwrap();
        }
    }
}

#[test]
fn every_position_of_foolish_truco_gets_an_answer() {
    use truco::{Action, AfterTie, AllTied, Deck, Iron, Rules, Variant};
    let house = |rules: Rules| {
        rules.deck(Deck::Clean).after_tie(AfterTie::Highest).all_tied(AllTied::Leader).face_down()
    };
    let tables = [
        (Rules::new(2).variant(Variant::Mineiro).face_down(), 40),
        (Rules::of_match(2).variant(Variant::Mineiro).score(8, 8).face_down(), 30),
        (Rules::of_match(2).variant(Variant::Mineiro).score(4, 10), 20),
        (house(Rules::of_match(2).score(10, 9)), 8),
        (house(Rules::of_match(4)), 30),
        (Rules::of_match(4).score(7, 11).face_down(), 10),
        (Rules::of_match(4).score(11, 11).iron(Iron::Sighted), 3),
    ];
    for (rules, hands) in tables {
        let mut adviser = Adviser::new(1).deals(20);
        for number in 1..=hands {
            let mut position = truco::Position::deal(&rules, 1, number).unwrap();
            let mut lot = number as usize;
            while let Some(seat) = position.to_play() {
                let mut advice = adviser.truco(&position.view(seat).unwrap()).unwrap();
                assert_eq!(advice.len(), position.actions().len());
                let frequencies: f64 = advice.iter().map(|advised| advised.frequency).sum();
                assert!((frequencies - 1.0).abs() < 1e-6, "{position:?}");
                advice
                    .retain(|advised| !matches!(advised.action, Action::Refuse | Action::Concede));
                lot = (31 * lot + 7) % 1009;
                position
                    .play(advice[if lot.is_multiple_of(2) { 0 } else { lot % advice.len() }].action)
                    .unwrap();
            }
        }
    }
}

#[test]
fn the_library_advises_only_the_seat_that_must_act() {
    let position = truco::Position::deal(&truco::Rules::new(2), 1, 1).unwrap();
    let refused = Adviser::new(1).truco(&position.view(Seat::new(2).unwrap()).unwrap());
    assert_eq!(refused.unwrap_err().to_string(), "it is not the turn of seat 2");
    let blind = truco::start(&truco::Rules::of_match(2).score(11, 11), 1, 1).unwrap();
    assert!(
        Adviser::new(1).truco(&blind.view().unwrap()).unwrap_err().to_string().contains("blind")
    );
}
