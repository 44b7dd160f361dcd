//! `simstats advise`, and `expert` in positions that a shallow search gets wrong.

use simstats::{Dice, Error, Game, Games, Run, Setup, Tally, domino, truco};

use crate::sandbox::{Record, Sandbox, number, project_file, records};

fn advice(arguments: &str) -> Vec<Record> {
    records(&Sandbox::new().csv(&format!("advise {arguments} --seed 1")))
}

fn recommended(advice: &[Record]) -> Vec<&str> {
    advice.iter().filter(|row| row["recommended"] == "true").map(|row| &*row["option"]).collect()
}

#[test]
fn chances_agree_with_a_separate_program() {
    let rows = records(&project_file("tests/data/advice.csv"));
    assert_eq!(rows.len(), 7);
    for expected in rows.chunk_by(|a, b| a["command"] == b["command"]) {
        let command = &expected[0]["command"];
        let strategy = if command.contains("domino") { "doubles" } else { "thrifty" };
        let ours = records(
            &Sandbox::new().csv(&format!("{command} --strategy {strategy} --games 1M --seed 1")),
        );
        assert_eq!(ours.len(), expected.len());
        for row in expected {
            let win = number(ours.iter().find(|own| own["option"] == row["level"]).unwrap(), "win");
            let error = (win * (1.0 - win) / 1e6).sqrt().hypot(number(row, "standard_error"));
            assert!((win - number(row, "value")).abs() < 5.0 * error, "{}: {win}", row["level"]);
        }
    }
}

#[test]
fn one_seed_gives_one_answer_on_any_threads_and_engine() {
    for question in [
        "domino --match latin --players 2 --draw --score 80x60 --hand '6x4 6x2 3x2 2x0 1x1 5x0' --moves '6x6 draw 6x3' -n 5001",
        "truco --players 4 --vira 4p --hand '3e Kc 7o' --moves '6e truco' --strategy random -n 5001",
        "truco --vira 4p --hand '3e Kc 7o' --strategy casual,search -n 9",
        "domino --match latin --players 2 --draw --hand '6x4 6x2 3x2 2x0 1x1 5x0' --moves '6x6 draw 6x3' --strategy doubles -n 5001",
        "domino --teams --hand '5x5 5x3 5x2 4x0 2x1 1x0' --moves '6x6 6x3 6x2 2x2 pass 3x3 2x4' --strategy sharp,random -n 51001",
        "truco --players 4 --vira 4p --hand '3e Kc 7o' --moves '6e truco' -n 5001",
        "truco --vira 4p --hand '3e Kc 7o' --moves 6e --score 9x9 -n 5001",
    ] {
        let answer = |how: &str| {
            Sandbox::new().ok(&format!("advise {question} --seed 5 --format json {how}"))
        };
        assert_eq!(answer("-j 1 --engine scalar"), answer("-j 3"));
    }
}

#[test]
fn json_says_who_holds_each_unseen_piece() {
    let json = Sandbox::new().ok("advise domino --players 2 --hand '6x6 6x4 6x2 3x2 2x0 1x1 5x0' --moves '6x6 pass' --format json");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["holders"].as_object().unwrap().len(), 21);
    assert_eq!(json["holders"]["6x5"], serde_json::json!({"1": 0.0, "2": 0.0, "dorme": 1.0}));
    assert!((json["holders"]["5x5"]["2"].as_f64().unwrap() - 7.0 / 17.0).abs() < 1e-9);
    assert_eq!(json["rows"][0]["recommended"], true);
}

#[test]
fn a_raise_is_answered_by_the_chance_of_the_match() {
    let answer = |hand: &str, score: &str| {
        advice(&format!(
            "truco --vira 4p --hand '{hand}' --moves raise --score {score} --strategy thrifty"
        ))
    };
    assert_eq!(recommended(&answer("3e 3c 5o", "0x0")), ["raise"]);
    assert_eq!(recommended(&answer("4e 6c 7o", "5x9")), ["refuse"]);
    assert_eq!(
        [&answer("4e 6c 7o", "5x9")[0]["win"], &answer("4e 6c 7o", "5x9")[0]["ci_high"]],
        ["0.0000000000"; 2]
    );
    let table = Sandbox::new()
        .ok("advise truco --vira 4p --hand '3e Kc 7o' --moves 'raise1 accept2 raise2' --strategy thrifty");
    assert!(
        ["Seat 1 (you)", "from 3 to 6", "raise to 9"].iter().all(|words| table.contains(words)),
        "{table}"
    );
}

#[test]
fn at_the_brink_two_players_get_the_solved_verdict_and_pairs_count_the_partner_in() {
    let question = "truco --score 11x10 --vira Ko --hand '2e 3c 7o'";
    assert_eq!(recommended(&advice(question)), ["play"]);
    // Against a simple strategy the figures are those of its play-outs.
    assert!(number(&advice(&format!("{question} --strategy thrifty"))[0], "match_win") > 0.75);
    assert!((number(&advice(question)[0], "match_win") - 0.6823529).abs() < 1e-6);
    let in_pairs = |partner: &str| {
        advice(&format!(
            "truco --players 4 --score 11x9 --seat 2 --vira Ko --hand '4e 5c 7o' --partner '{partner}'"
        ))
    };
    assert_eq!(recommended(&in_pairs("Ap Ac 3o")), ["play"]);
    assert_eq!(recommended(&in_pairs("4o 5o 6o")), ["concede"]);
}

#[test]
fn an_impossible_history_is_refused_with_its_move_and_cause() {
    let domino = |moves: &str, words: &[&str]| {
        Sandbox::new().fails(
            2,
            &format!("advise domino --hand '5x5 5x3 5x2 4x0 2x1 1x0 0x0' --moves {moves}"),
            words,
        );
    };
    domino("'6x6 5x4'", &["move 2", "does not fit"]);
    domino("'6x6 6x3 3x6'", &["move 3", "already laid at move 2"]);
    domino("'6x6 6x5 5x3'", &["move 3", "in your --hand"]);
    domino("'6x6 pass 6x3 3x3 3x4 6x2'", &["move 6", "could not play at move 2"]);
    domino("'6x6 6x5 pass 5x4 4x4 4x3'", &["you are seat 3", "move 3"]);
    domino("'6x6 6x3 3x4 4x4 4x1 1x1'  --hand-size 6", &["must hold 5 tiles"]);
    domino("'6x6 pass pass pass pass'", &["move 5", "already over"]);
    domino("'6x6 pass pass pass'", &["must hold 6 tiles"]);
    domino("'6x6 6x1' --hand-size 1", &["move 1", "already over"]);
    domino("'4x4 4x6'", &["5/5", "--opening any"]);
    domino("'6x6 draw'", &["move 2", "--draw"]);
    domino("'6x6 pass' --players 2 --draw", &["move 2", "must draw"]);
    domino("'6x6 banana'", &["move 2", "not a tile"]);
    domino("6x6 --seat 3", &["seat 2"]);
    Sandbox::new().fails(
        2,
        "advise domino --hand '6x6 5x3 5x2 4x0 2x1 1x0 0x0' --moves '6x6 pass pass pass'",
        &["move 4", "too few tiles"],
    );

    let truco = |flags: &str, words: &[&str]| {
        Sandbox::new().fails(2, &format!("advise truco --hand '3e Kc 7o' {flags}"), words)
    };
    truco("", &["--vira"]);
    truco("--vira 4p --moves '2e 4p'", &["move 2", "is the vira"]);
    truco("--vira 4p --moves 3e", &["move 1", "--hand gives it to seat 2"]);
    truco("--vira Ko --players 4 --moves '7e 3e Qc 4o Jc truco'", &["move 2", "add --seat 2"]);
    truco("--vira 4p --moves '2e 7o 2e'", &["move 3", "already played"]);
    truco("--vira 4p --moves '3e 6o Kc 6e'", &["move 4", "already over"]);
    truco("--vira 4p --moves seis", &["move 1", "to 3, not to 6"]);
    truco("--vira 4p --moves 'truco aceito 3e nove'", &["move 4", "to 6, not to 9"]);
    truco("--vira 4p --moves 'raise refuse'", &["move 2", "already over"]);
    truco("--vira 4p --moves 'raise 2e'", &["move 2", "answered first"]);
    truco("--vira 4p --moves raise --score 11x3", &["move 1", "brink"]);
    truco("--vira 4p --moves '2e 6o 2o'", &["must hold 2 cards"]);
    truco("--vira 4p --score 11x11", &["blind"]);
    truco("--vira 4p --partner '2e 2o 2c'", &["--partner"]);
}

/// Shows `ask` the dice of twenty games, and gives the different answers.
fn answers(ask: impl Fn(&mut Dice) -> String + Sync) -> Vec<String> {
    struct Asking<F>(F);
    impl<F: Fn(&mut Dice) -> String + Sync> Game for Asking<F> {
        fn setup(&self) -> Setup {
            Setup::new("asking", 1)
        }

        fn tally(&self, games: &Games) -> Result<Tally, Error> {
            let mut tally = Tally::new();
            games.dice().for_each(|mut dice| tally.rate(&self.0(&mut dice), "all", 1, 1));
            Ok(tally)
        }
    }
    let mut all: Vec<String> =
        Run::new(20, 1).play(&Asking(ask)).unwrap().rows().map(|row| row.metric).collect();
    all.dedup();
    all
}

#[test]
fn domino_wins_that_a_shallow_search_throws_away_are_found() {
    let (open, pairs) = (domino::Rules::new(2, 14), domino::Rules::new(4, 7).teams());
    let cases = [
        (
            &open,
            "--players 2 --hand-size 14",
            9,
            "6x6 6x1 1x0 6x3 3x2 0x0 2x1 0x4 1x4 4x5 4x4 5x3 3x4 pass 4x6 6x5 4x2 2x0 0x3 5x0 pass \
             3x3 pass 0x6 6x2 2x2 2x5",
            "5x5",
        ),
        (
            &open,
            "--players 2 --hand-size 14",
            244,
            "6x6 6x1 1x0 0x6 6x2 2x4 4x0 0x2 2x1 6x4 1x3 3x4 4x1 1x1 pass 4x4 pass 1x5 5x3 4x5 3x6 \
             pass 5x5 pass",
            "5x6",
        ),
        (
            &pairs,
            "--teams",
            431,
            "6x6 6x2 2x0 pass 0x0 0x1 6x0 1x5 0x4 5x5 4x3 3x5 pass 5x0 5x6 pass 6x4 4x5 pass 5x2 2x4 \
             pass pass 4x4 0x3 pass",
            "3x3",
        ),
    ];
    let spelled = |action: domino::Action| match action {
        domino::Action::Open(tile) => format!("{}x{}", tile.high(), tile.low()),
        domino::Action::Lay { tile, end } => format!("{end}x{}", tile.pips() - end),
        _ => "pass".into(),
    };
    for (rules, flags, game, moves, right) in cases {
        let mut state = domino::start(rules, 1, game).unwrap();
        for word in moves.split_whitespace() {
            let action = state.options().into_iter().find(|&action| spelled(action) == word);
            state.play(action.unwrap()).unwrap();
        }
        let chosen = state.suggest(&"expert".parse().unwrap()).unwrap();
        assert_eq!(spelled(chosen), right, "game {game}");
        let hand = state.view().unwrap().hand();
        let advice = advice(&format!("domino {flags} --hand '{hand}' --moves '{moves}'"));
        assert_eq!(recommended(&advice), [right], "game {game}");
        assert!(advice[0]["certain"] == "true" || game == 431);
    }
}

#[test]
fn truco_cards_are_not_wasted() {
    let cases: [(&str, &[&str], &str, &str); 3] = [
        ("Qe", &["Jo Jp 3c", "4o 5o 6o"], "", "3c"),
        ("Ao", &["3e Ko 4e", "3c 5o 6o", "5e 6e 7e", "5c 6c 7c"], "3e 3c 5e 5c", "Ko"),
        ("Ao", &["3e 5o 7o", "4e 3c 6e", "4c 6c 7c", "Ke Qe 4o"], "3e 4e 4c 4o 5o 3c 6c", "Qe"),
    ];
    for (vira, hands, moves, right) in cases {
        let hands: Vec<truco::Hand> = hands.iter().map(|hand| hand.parse().unwrap()).collect();
        let mut position =
            truco::Position::new(&truco::Rules::new(hands.len()), vira.parse().ok(), &hands)
                .unwrap();
        for card in moves.split_whitespace() {
            position.play(truco::Action::Play(card.parse().unwrap())).unwrap();
        }
        let (view, expert) = (
            position.view(position.to_play().unwrap()).unwrap(),
            "expert".parse::<truco::Player>().unwrap(),
        );
        let hand = hands[view.seat().number() - 1];
        let players = hands.len();
        let question =
            format!("truco --players {players} --vira {vira} --hand '{hand}' --moves '{moves}'");
        // Against `sharp` another card may do as well, and `expert` follows that advice.
        let sharp = advice(&format!("{question} --strategy sharp"));
        let good = Vec::from_iter(
            recommended(&sharp)
                .into_iter()
                .map(|card| card.parse::<truco::Card>().unwrap().to_string()),
        );
        let chosen =
            answers(|dice| truco::Strategy::choose(&expert, &view, view.hand(), dice).to_string());
        assert!(chosen.iter().all(|card| good.contains(card)), "{chosen:?} against {good:?}");
        let advice = advice(&format!("{question} --strategy thrifty"));
        assert_eq!(recommended(&advice), [right]);
        assert_eq!(advice[0]["certain"] == "true", moves.is_empty());
    }
}

#[test]
fn to_play_at_the_brink_is_worth_the_askers_best_lead() {
    let asked = "advise truco --players 4 --score 11x5 --vira Ao --hand '2e Ae Je' --partner 'Qc 4o 6e' --strategy thrifty --seed 1";
    let sandbox = Sandbox::new();
    let deciding = &records(&sandbox.csv(asked))[0];
    let leading = &records(&sandbox.csv(&format!("{asked} --moves play")))[0];
    assert_eq!([&deciding["option"], &leading["option"]], ["play", "Je"]);
    assert_eq!(
        [&deciding["wins"], &deciding["match_win"]],
        [&leading["wins"], &leading["match_win"]]
    );
}
