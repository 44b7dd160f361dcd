//! Logs and replays tell the very games that the report counts.

use std::collections::{BTreeMap, HashMap};

use crate::sandbox::{Record, Sandbox, records};

/// The rows of the report that a logged game adds to, and by how much.
type Counted = Vec<(&'static str, String, u64)>;

fn one(metric: &'static str, level: impl ToString) -> (&'static str, String, u64) {
    (metric, level.to_string(), 1)
}

fn histogram(metric: &'static str, mean: &'static str, value: usize) -> Counted {
    vec![one(metric, value), (mean, "all".into(), value as u64)]
}

fn winners(row: &Record) -> Vec<usize> {
    row["winners"].split('+').filter_map(|seat| seat.parse().ok()).collect()
}

fn players(row: &Record) -> usize {
    (1..=4).filter(|seat| row.contains_key(&format!("hand_{seat}"))).count()
}

/// Follows the moves, checking each against the hands and the ends.
fn domino_game(rows: &[Record]) -> Counted {
    let (row, players) = (&rows[0], players(&rows[0]));
    let halves = |tile: &str| (tile.as_bytes()[0] - b'0', tile.as_bytes()[2] - b'0');
    let mut hands: Vec<Vec<(u8, u8)>> = (1..=players)
        .map(|seat| row[&format!("hand_{seat}")].split(' ').map(halves).collect())
        .collect();
    let doubles = hands[0].iter().filter(|(a, b)| a == b).count();
    let opener = row["opener"].parse::<usize>().unwrap() - 1;
    let (mut ends, mut last_tile, moves) =
        (None::<[u8; 2]>, "", row["moves"].split(' ').collect::<Vec<_>>());
    let (mut dorme, mut turn) = (row["dorme"].split(' '), 0);
    for word in &moves {
        let hand = &mut hands[(opener + turn) % players];
        turn += usize::from(*word != "draw");
        if ["pass", "draw"].contains(word) {
            assert!(
                hand.iter().all(|(a, b)| !ends.unwrap().contains(a) && !ends.unwrap().contains(b))
            );
            hand.extend((*word == "draw").then(|| halves(dorme.next().unwrap())));
            continue;
        }
        let (near, far) = halves(word);
        hand.remove(hand.iter().position(|&tile| tile == (near.max(far), near.min(far))).unwrap());
        let kept = ends.map(|ends| ends[1 - ends.iter().position(|&end| end == near).unwrap()]);
        last_tile = ["plain", "double", "both_ends", "double_both_ends"]
            [usize::from(near == far) + 2 * usize::from(kept == Some(far))];
        ends = Some([kept.unwrap_or(near), far]);
    }
    let (ending, (high, low)) = (row["ending"].as_str(), halves(moves[0]));
    let last_laid = moves.iter().rposition(|word| word.contains('x')).unwrap();
    let passes = moves[..last_laid].iter().filter(|word| **word == "pass").count();
    let [laid, drawn] = ["x", "draw"].map(|word| row["moves"].matches(word).count());
    assert_ne!(moves.last(), Some(&"pass"));
    assert_eq!([&row["passes"], &row["tiles_played"]], [&passes.to_string(), &laid.to_string()]);
    let mut counted = vec![one("ending", ending), one("doubles_held", doubles)];
    counted.push(one(
        "opening",
        if high == low { format!("double_{high}") } else { "non_double".into() },
    ));
    counted.extend(match ending {
        "out" => vec![one("last_tile", last_tile)],
        _ => vec![
            one("blocked", "all"),
            one("tie_break", ending.replace("lowest_pips", "not_needed")),
        ],
    });
    if let Some(tiles_drawn) = row.get("tiles_drawn") {
        assert_eq!(*tiles_drawn, drawn.to_string());
        counted.extend(histogram("tiles_drawn", "tiles_drawn_mean", drawn));
    }
    for seat in winners(row) {
        counted.extend([
            one("win", seat),
            one("win_by_position", (seat - 1 + players - opener) % players + 1),
        ]);
        counted.extend((seat == 1).then(|| one("win_by_doubles", doubles)));
    }
    [
        counted,
        histogram("passes", "passes_mean", passes),
        histogram("tiles_played", "tiles_played_mean", laid),
    ]
    .concat()
}

fn truco_hand(rows: &[Record]) -> Counted {
    let (row, players, ranks) = (&rows[0], players(&rows[0]), "4567QJKA23");
    let rank = |card: &str| ranks.find(&card[..1]).unwrap();
    let is_manilha = |card: &&str| rank(card) == (rank(&row["vira"]) + 1) % 10;
    let strength = |card: &str| {
        if is_manilha(&card) { 10 + "oecp".find(&card[1..]).unwrap() } else { rank(card) }
    };
    let (ending, moves) = (row["ending"].as_str(), row["moves"].split(' ').collect::<Vec<_>>());
    let manilhas = row["hand_1"].split(' ').filter(is_manilha).count();
    let mut counted = vec![
        one("ending", ending),
        one("manilhas_held", manilhas),
        one("tricks_played", moves.len() / players),
    ];
    counted.extend(match ending {
        "second_tied" | "third_tied" => vec![one("tie_break", "first_trick")],
        "first_tied" => vec![one("tie_break", "second_trick")],
        "first_two_tied" => vec![one("tie_break", "third_trick")],
        "all_tied" => vec![one("tie_break", "draw"), one("draw", "all")],
        _ => vec![],
    });
    let best =
        |side: usize| moves[side..players].iter().step_by(2).map(|card| strength(card)).max();
    for seat in winners(row) {
        counted.push(one("win", seat));
        counted.extend((seat == 1).then(|| one("win_by_manilhas", manilhas)));
        counted.extend(
            (seat <= 2 && best(seat - 1) > best(2 - seat))
                .then(|| one("win_after_first_trick", "all")),
        );
    }
    counted
}

fn whole_match(hands: &[Record]) -> Counted {
    let mut score = [0, 0];
    for (index, hand) in hands.iter().enumerate() {
        let [number, points, first, second] = ["hand_number", "points", "score_1", "score_2"]
            .map(|column| hand[column].parse::<usize>().unwrap());
        score[winners(hand).first().map_or(0, |seat| (seat - 1) % 2)] += points;
        assert_eq!((number, [first, second]), (index + 1, score));
    }
    let events = match hands[0].contains_key("vira") {
        true => histogram(
            "raises",
            "raises_mean",
            hands.iter().map(|hand| hand["moves"].matches("raise").count()).sum(),
        ),
        false => histogram(
            "blocked_hands",
            "blocked_hands_mean",
            hands.iter().filter(|hand| hand["ending"] != "out").count(),
        ),
    };
    let wins = winners(&hands[hands.len() - 1]).into_iter().map(|seat| one("win", seat)).collect();
    let loser_score = histogram("loser_score", "loser_score_mean", score[0].min(score[1]));
    [wins, events, loser_score, histogram("hands_played", "hands_played_mean", hands.len())]
        .concat()
}

fn assert_log_adds_up(command: &str, count: fn(&[Record]) -> Counted) {
    let sandbox = Sandbox::new();
    let log = records(&sandbox.ok(&format!("{command} --seed 3 --threads 3 --log -")));
    let mut counts = BTreeMap::new();
    for (index, rows) in log.chunk_by(|a, b| a["game_number"] == b["game_number"]).enumerate() {
        assert_eq!(rows[0]["game_number"], (index + 1).to_string());
        for (metric, level, amount) in count(rows).into_iter().filter(|counted| counted.2 > 0) {
            *counts.entry((metric.to_owned(), level)).or_insert(0) += amount;
        }
    }
    let report = records(&sandbox.csv(&format!("{command} --seed 3")));
    let reported = report.iter().filter(|row| row["count"] != "0");
    let reported = reported
        .map(|row| ((row["metric"].clone(), row["level"].clone()), row["count"].parse().unwrap()));
    assert_eq!(counts, reported.collect(), "{command}");
}

#[test]
fn counting_a_log_gives_the_kernels_report() {
    assert_log_adds_up("domino --games 20k", domino_game);
    assert_log_adds_up(
        "domino --games 20k --players 3 --hand-size 3 --strategy variety",
        domino_game,
    );
    assert_log_adds_up("domino --games 20k --teams --opening any --hand-size 1", domino_game);
    assert_log_adds_up("domino --games 10k --players 2 --draw", domino_game);
    assert_log_adds_up("domino --games 10k --players 3 --draw=one --reserve 2", domino_game);
    assert_log_adds_up("truco --games 50k", truco_hand);
    assert_log_adds_up("truco --games 20k --players 4 --strategy thrifty,random", truco_hand);
}

#[test]
fn counting_a_log_of_matches_gives_their_report() {
    assert_log_adds_up("domino --games 500 --match pernambuco", whole_match);
    assert_log_adds_up("domino --games 500 --match latin", whole_match);
    assert_log_adds_up("domino --games 500 --match latin --players 2 --draw", whole_match);
    assert_log_adds_up("truco --games 100 --match --strategy search,reckless", whole_match);
}

#[test]
fn a_comparison_is_the_two_seatings_game_by_game() {
    let sandbox = Sandbox::new();
    let half_points = |strategies: &str, side: usize| -> Vec<usize> {
        let log = records(
            &sandbox
                .ok(&format!("domino --teams --strategy {strategies} --games 5k --seed 3 --log -")),
        );
        let points = |winners: Vec<usize>| {
            if winners.len() == 4 { 1 } else { 2 * usize::from(winners.contains(&side)) }
        };
        log.iter().map(|row| points(winners(row))).collect()
    };
    let mut deals = HashMap::new();
    for (a, b) in half_points("doubles,random", 1).into_iter().zip(half_points("random,doubles", 2))
    {
        *deals.entry((a + b).to_string()).or_insert(0) += 1;
    }
    let report = records(&sandbox.csv("compare domino doubles random --games 5k --seed 3"));
    assert_eq!(
        deals,
        report[..5]
            .iter()
            .map(|row| (row["level"].clone(), row["count"].parse().unwrap()))
            .collect()
    );
}

#[test]
fn a_replay_shows_the_row_of_the_log() {
    let sandbox = Sandbox::new();
    let last = "--games 1e12 --shard 1000000000000/1000000000000";
    let row = &records(&sandbox.ok(&format!("domino --seed 3 {last} --log -")))[0];
    let replay = sandbox.ok("domino --seed 3 --replay 1e12");
    assert!(replay.contains(&format!("Seat 2 holds  {}", row["hand_2"].replace('x', "/"))));
    let turns: Vec<&str> = replay.lines().filter(|line| line.contains(". Seat")).collect();
    assert_eq!(turns.len(), row["moves"].split(' ').count());
    for (line, word) in turns[1..].iter().zip(row["moves"].split(' ').skip(1)) {
        let (near, far) = word.split_once('x').unwrap_or_default();
        assert!(
            line.contains(word)
                || line.contains(&format!("{}/{} on the {near}", near.max(far), near.min(far))),
            "{line}"
        );
    }
}

#[test]
fn a_row_is_replayed_by_its_first_game() {
    let sandbox = Sandbox::new();
    let log = records(&sandbox.ok("truco --seed 3 --games 50k --log -"));
    let first = &log.iter().find(|row| row["ending"] == "all_tied").unwrap()["game_number"];
    assert_eq!(
        sandbox.ok("truco --seed 3 --replay draw"),
        sandbox.ok(&format!("truco --seed 3 --replay {first}"))
    );
    sandbox.fails(
        1,
        "domino --seed 1 --replay opening=non_double",
        &["opening=non_double", "does not occur"],
    );
    assert!(sandbox.ok("domino --seed 1 --replay passes=03").contains("Seed 1, game 4\n"));
    sandbox.fails(1, "domino --seed 1 --replay passes=90", &["passes=90", "does not occur"]);
}

#[test]
fn a_log_honours_the_decimal_comma() {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", "an older log");
    sandbox.ok("truco --seed 3 --games 100 --log log.csv --decimal-comma");
    let plain = sandbox.ok("truco --seed 3 --games 100 --log -");
    assert!(plain.starts_with("game_number,vira,hand_1,hand_2,moves,ending,winners\n"));
    assert_eq!(sandbox.read("log.csv"), format!("\u{feff}{}", plain.replace(',', ";")));
}

#[test]
fn conditions_and_comparisons_are_logged_alike_on_every_engine() {
    let sandbox = Sandbox::new();
    for command in [
        "domino --games 1500 --where blocked=1 --by doubles_1",
        "domino --games 1500 --where doubles_1=4 --facts",
        "domino --games 90 --match latin --strategy doubles --where hands_played=8",
        "truco --games 1500 --players 4 --where won_1=1 --decimal-comma",
        "truco --games 200 --match --players 4 --strategy reckless,dealt --variant mineiro",
        "compare domino doubles random --games 600",
        "compare truco thrifty reckless --games 90 --match",
    ] {
        let [scalar, kernel] = ["scalar", "auto"].map(|engine| {
            let report =
                sandbox.csv(&format!("{command} --seed 3 --engine {engine} --log log.csv"));
            (report, sandbox.read("log.csv"))
        });
        assert!(scalar.1.lines().count() > 2, "{command}");
        assert_eq!(scalar, kernel, "{command}");
    }
}
