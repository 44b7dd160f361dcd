//! `--face-down`, through every command that meets a covered card.

use crate::sandbox::{Sandbox, records};

const ADVISE: &str = "advise truco --vira 6o -n 2000 --seed 1";

#[test]
fn players_who_never_cover_play_the_same_games() {
    let sandbox = Sandbox::new();
    let run = "truco --match --iron sighted --strategy random,thrifty -n 2000 --seed 1";
    let covering = sandbox.csv(&format!("{run} --face-down"));
    assert!(covering.contains("iron=sighted face-down"));
    assert_eq!(covering.replace(" face-down", ""), sandbox.csv(run));
    sandbox.write("saved.csv", &covering);
    assert_eq!(sandbox.csv("merge saved.csv"), covering);
}

#[test]
fn a_log_may_name_a_covered_card_or_not() {
    let sandbox = Sandbox::new();
    let log = |moves: &str| {
        let row = format!("6o,3o Ko 5o,2e Qe 4e,{moves},one_each,1");
        sandbox.write("log.csv", format!("vira,hand_1,hand_2,moves,ending,winners\n{row}\n"));
        sandbox.run("check truco log.csv --face-down")
    };
    for legal in ["down:5o", "down", "encoberta"] {
        assert_eq!(log(&format!("3o 2e {legal} 4e Qe Ko")).status, Some(0), "{legal}");
    }
    let unflagged = sandbox.run("check truco log.csv");
    assert!(unflagged.status != Some(0) && unflagged.stdout.contains("--face-down"));
    for illegal in ["3o 2e down:Ko 4e Qe Ko", "3o 2e down:Ac 4e Qe Ko", "3o down Ko 4e"] {
        assert_eq!(log(illegal).status, unflagged.status, "{illegal}");
    }
}

#[test]
fn advice_goes_on_after_a_cover_and_never_uses_it() {
    let sandbox = Sandbox::new();
    let advice = |cover: &str| {
        sandbox.csv(&format!("{ADVISE} --face-down --hand '2e Qe 4e' --moves '3o 2e {cover}'"))
    };
    assert_eq!(advice("down"), advice("down:7p"));
    let best = &records(&advice("coberta"))[0];
    assert_eq!(records(&advice("down")).len(), 4);
    assert!(["4e", "Qe"].contains(&best["option"].as_str()));

    let own = format!("{ADVISE} --hand '3o Ko 5o' --moves");
    assert!(
        sandbox.ok(&format!("{own} '3o 2e down:5o 4e Qe' --face-down")).contains("5♦ face down")
    );
    sandbox.fails(2, &format!("{own} '3o 2e down 4e Qe' --face-down"), &["move 3", "down:4p"]);
    sandbox.fails(2, &format!("{own} '3o 2e down:5o 4e Qe'"), &["move 3", "--face-down"]);
}

#[cfg(unix)]
#[test]
fn a_bot_covers_and_is_shown_no_other_seats_covered_card() {
    let sandbox = Sandbox::new();
    // It keeps each request, and takes the last option.
    let bot = r#"while read -r line; do echo "$line" >> seen; line=${line#*\"options\":}; line=${line%%\"]*}; echo "${line##*\"}"; done"#;
    sandbox.write("bot.sh", bot);
    let table = "truco --players 4 --face-down";
    sandbox.ok(&format!("{table} --strategy last,last,last,dealt --bot 'last=sh bot.sh' -n 50 --seed 1 -j 1 --log log.csv"));
    assert!(sandbox.read("log.csv").contains(" down:"));
    sandbox.ok(&format!("check {table} log.csv"));
    let mut covers_seen = 0;
    for line in sandbox.read("seen").lines() {
        let request: serde_json::Value = line.parse().unwrap();
        for turn in request["turns"].as_array().unwrap() {
            let card = turn["card"].as_str().unwrap();
            assert!(!card.starts_with("down:") || turn["seat"] == request["seat"]);
            assert_eq!(request["strength"][card] == 0, card.starts_with("down"));
            covers_seen += usize::from(card == "down");
        }
    }
    assert!(covers_seen > 0);
}
