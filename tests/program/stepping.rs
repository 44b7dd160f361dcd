//! The library's `start` plays the games of a run.

use simstats::{domino, truco};

use crate::sandbox::{Sandbox, records};

/// The winners and the score after each game's or match's last row.
fn results(flags: &str) -> Vec<String> {
    let rows = records(&Sandbox::new().ok(&format!("{flags} --games 6 --seed 7 --log -")));
    let result = |game: &[crate::sandbox::Record]| {
        let last = &game[game.len() - 1];
        let score = ["score_1", "score_2"]
            .map(|side| last.get(side).map_or(0, |points| points.parse().unwrap()));
        format!("{} {score:?}", last["winners"])
    };
    rows.chunk_by(|a, b| a["game_number"] == b["game_number"]).map(result).collect()
}

macro_rules! played {
    ($game:ident, $rules:expr, $names:expr) => {
        Vec::from_iter((1..=6).map(|number| {
            let players = $names.map(|name| name.parse::<$game::Player>().unwrap());
            let mut state = $game::start(&$rules, 7, number).unwrap();
            while let Some(seat) = state.seat() {
                assert_eq!(state.winners().count(), 0);
                state.play(state.suggest(&players[(seat.number() - 1) % 2]).unwrap()).unwrap();
            }
            assert!(state.options().is_empty() && state.suggest(&players[0]).is_err());
            let winners = Vec::from_iter(state.winners().map(|seat| seat.to_string()));
            format!("{} {:?}", winners.join("+"), state.score())
        }))
    };
}

#[test]
fn domino_goes_as_in_a_run() {
    use domino::{Draw, Rules, Scoring};
    let drawing = Rules::new(2, 7).draw(Draw::UntilFit).redeal(4).matches(Scoring::Latin);
    for (rules, flags) in [
        (Rules::new(4, 7), ""),
        (Rules::of_match(Scoring::Pernambuco), "--match pernambuco"),
        (drawing, "--players 2 --draw --redeal 4 --match latin"),
    ] {
        assert_eq!(
            played!(domino, rules, ["random", "sharp"]),
            results(&format!("domino {flags} --strategy random,sharp"))
        );
    }
}

#[test]
fn truco_goes_as_in_a_run() {
    use truco::{AfterTie, Rules};
    for (rules, flags) in [
        (Rules::new(4), "--players 4"),
        (Rules::of_match(2).face_down(), "--match --face-down"),
        (
            Rules::of_match(4).after_tie(AfterTie::Highest),
            "--match --players 4 --after-tie highest",
        ),
    ] {
        for names in [["sharp", "sharp"], ["random", "reckless"]] {
            assert_eq!(
                played!(truco, rules, names),
                results(&format!("truco {flags} --strategy {}", names.join(",")))
            );
        }
    }
}
