//! `simstats check`.

use std::io::Cursor;

use proptest::test_runner::{Config, RngSeed};
use proptest::{prop_assert, proptest};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use simstats::Request;

use crate::sandbox::{Ran, Record, Sandbox, records};

const TABLES: [&str; 12] = [
    "domino",
    "domino --teams --blocked team --hand-size 6",
    "domino --players 3 --opening any --redeal 4",
    "domino --players 2 --draw --reserve 2 --redeal 5",
    "domino --match pernambuco",
    "domino --match latin --players 2 --draw=one --target 60",
    "truco",
    "truco --players 4 --variant mineiro",
    "truco --vira 4p",
    "truco --deck clean --after-tie highest --all-tied leader",
    "truco --match --players 4 --iron sighted",
    "truco --match --variant mineiro",
];

pub fn log(command: &str) -> String {
    Sandbox::new().ok(&format!("{command} --log - -q"))
}

pub fn check(table: &str, log: impl AsRef<[u8]>, flags: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("log.csv", log);
    sandbox.run(&format!("check {table} log.csv {flags}"))
}

pub fn findings(table: &str, log: &str) -> Vec<Record> {
    let ran = check(table, log, "--format csv");
    let findings = records(&ran.stdout);
    assert_eq!(ran.status, Some(if findings.is_empty() { 0 } else { 3 }), "{}", ran.stderr);
    findings
}

#[test]
fn its_own_logs_of_every_kind_pass() {
    for table in TABLES {
        let (thinks, is_match) = (table.starts_with("truco"), table.contains("--match"));
        let mut runs =
            vec![format!("--strategy random -n {}", if is_match { 2_000 } else { 30_000 })];
        runs.extend((thinks && is_match).then(|| "--strategy search,reckless -n 30".into()));
        runs.extend(is_match.then(|| "--score 4x2 -n 20".into()));
        for run in runs {
            let ran = check(table, log(&format!("{table} {run} --seed 1")), "--confidence 99.9%");
            assert!(
                ran.status == Some(0) && ran.stdout.contains("No rule is broken"),
                "{table} {run}: {}{}",
                ran.stdout,
                ran.stderr
            );
        }
    }
}

#[test]
fn fair_logs_seldom_raise_an_alarm() {
    let tables = [
        "domino",
        "truco",
        "domino --players 2 --draw --redeal 4",
        "truco --players 4 --deck clean",
    ];
    for (deals, seeds) in [(12, 100), (300, 100), (50_000, 40)] {
        let raises_alarm = |&seed: &usize| {
            let table = tables[seed % tables.len()];
            !findings(table, &log(&format!("{table} -n {deals} --seed {seed}"))).is_empty()
        };
        let alarms = (0..seeds).filter(raises_alarm).count();
        assert!(alarms * 20 <= seeds, "{alarms} of {seeds} logs of {deals} deals");
    }
}

pub type Random = Xoshiro256PlusPlus;

pub fn below(random: &mut Random, n: usize) -> usize {
    (random.next_u64() % n as u64) as usize
}

fn fairly(pieces: &mut [String], random: &mut Random) {
    (1..pieces.len()).rev().for_each(|last| pieces.swap(last, below(random, last + 1)));
}

/// The findings in a log of the first `seats` hands that `shuffle` deals.
fn of_shuffle(
    game: &str,
    seats: usize,
    deals: usize,
    shuffle: impl Fn(&mut [String], &mut Random),
) -> Vec<Record> {
    let tiles = (0..7).flat_map(|high| (0..=high).map(move |low| format!("{high}x{low}")));
    let cards = "4567QJKA23"
        .chars()
        .flat_map(|rank| "oecp".chars().map(move |suit| format!("{rank}{suit}")));
    let (deck, size): (Vec<String>, _) =
        if game == "domino" { (tiles.collect(), 7) } else { (cards.collect(), 3) };
    let mut log = ["hand_1", "hand_2", "hand_3", "hand_4"][..seats].join(",");
    let mut random = Random::seed_from_u64(1);
    for _ in 0..deals {
        let mut pieces = deck.clone();
        shuffle(&mut pieces, &mut random);
        let hands: Vec<String> =
            pieces.chunks(size).take(seats).map(|hand| hand.join(" ")).collect();
        log += &format!("\n{}", hands.join(","));
    }
    findings(game, &log)
}

#[test]
fn a_tile_that_favours_a_seat_is_named() {
    let found = of_shuffle("domino", 4, 50_000, |tiles, random| {
        fairly(tiles, random);
        if below(random, 100) < 3 {
            tiles.swap(tiles.iter().position(|tile| tile == "6x6").unwrap(), 7 + below(random, 7));
        }
    });
    assert_eq!([&found[0]["test"], &found[0]["subject"]], ["holder", "6x6"]);
    assert!(
        found[0]["finding"].starts_with("Seat 2 held the 6/6 in 27.")
            && found[0]["finding"].ends_with("gives 25.0%.")
    );
    assert!(found[0]["p_adjusted"].parse::<f64>().unwrap() < 1e-20);
}

#[test]
fn the_usual_bad_shuffles_are_found() {
    let has = |found: Vec<Record>, test: &str| {
        assert!(found.iter().any(|row| row["test"] == test), "{test}: {found:?}")
    };
    for game in ["domino", "truco"] {
        let any_place = |pieces: &mut [String], random: &mut Random| {
            (0..pieces.len()).for_each(|place| pieces.swap(place, below(random, pieces.len())));
        };
        has(of_shuffle(game, 2, 20_000, any_place), "holder");
        let random_comparator = |pieces: &mut [String], random: &mut Random| {
            for mut place in 1..pieces.len() {
                while place > 0 && below(random, 2) == 0 {
                    pieces.swap(place - 1, place);
                    place -= 1;
                }
            }
        };
        has(of_shuffle(game, 2, 200, random_comparator), "together");
        let few_seeds = |pieces: &mut [String], random: &mut Random| {
            fairly(pieces, &mut Random::seed_from_u64(random.next_u64() % 65_536))
        };
        has(
            of_shuffle(game, if game == "domino" { 1 } else { 2 }, 3_000, few_seeds),
            "repeated_deals",
        );
        assert!(of_shuffle(game, 2, 20_000, fairly).is_empty());
    }
    let last = std::cell::RefCell::new(Vec::new());
    let lazily = |tiles: &mut [String], random: &mut Random| {
        tiles.iter_mut().zip(last.take()).for_each(|(tile, before)| *tile = before);
        (0..30).for_each(|_| tiles.swap(below(random, 28), below(random, 28)));
        last.replace(tiles.to_vec());
    };
    has(of_shuffle("domino", 1, 300, lazily), "previous_deal");
}

#[test]
fn the_better_of_two_hands_is_found_in_200() {
    let doubles: fn(&String) -> usize = |tile| usize::from(tile[..1] == tile[2..]);
    let rank: fn(&String) -> usize = |card| "4567QJKA23".find(&card[..1]).unwrap();
    for (game, size, worth, test) in
        [("domino", 7, doubles, "doubles"), ("truco", 3, rank, "strength")]
    {
        let found = of_shuffle(game, 1, 200, |pieces, random| {
            fairly(pieces, random);
            let (own, other) = pieces.split_at_mut(size);
            if own.iter().map(worth).sum::<usize>() < other[..size].iter().map(worth).sum() {
                own.swap_with_slice(&mut other[..size]);
            }
        });
        assert_eq!([&found[0]["test"], &found[0]["subject"]], [test, "seat 1"]);
    }
}

proptest! {
    #![proptest_config(Config { cases: 120, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]
    #[test]
    fn the_referee_names_the_game_with_a_wrong_move_winner_or_score(table in 0..12usize, seed in 0..99u64, row: usize, place: usize, kind in 0..3usize) {
        let table = TABLES[table];
        let log = log(&format!("{table} -n 6 --seed {seed} --strategy random"));
        let mut rows: Vec<Vec<String>> = log.lines().map(|line| line.split(',').map(String::from).collect()).collect();
        let (header, row) = (rows[0].clone(), 1 + row % (rows.len() - 1));
        let column = |name: &str| header.iter().position(|known| known == name);
        let cells = &mut rows[row];
        match (kind, column(["score_1", "score_2", "points"][place % 3])) {
            (0, Some(score)) => cells[score] = (cells[score].parse::<u32>().unwrap() + 1).to_string(),
            (1, _) => {
                let winners = &mut cells[column("winners").unwrap()];
                *winners = if winners == "2" { "1" } else { "2" }.into();
            }
            _ => {
                // No piece can be played twice.
                let mut moves: Vec<&str> = cells[column("moves").unwrap()].split(' ').collect();
                let later = 1 + place % (moves.len() - 1);
                moves[later] = moves[0];
                cells[column("moves").unwrap()] = moves.join(" ");
            }
        }
        let subject = format!("game {} (line {})", cells[0], row + 1);
        let changed: Vec<String> = rows.iter().map(|cells| cells.join(",")).collect();
        let found: Vec<_> = findings(table, &changed.join("\n")).into_iter().filter(|row| row["kind"] == "rules").collect();
        prop_assert!(found.len() == 1 && found[0]["subject"] == subject, "{subject}: {found:?}");
    }
}

#[test]
fn a_house_rule_that_explains_the_findings_is_suggested() {
    for flags in [
        "domino --teams --blocked team",
        "domino --opening any",
        "domino --draw=one --reserve 2",
        "domino --match latin",
        "domino --redeal 5",
        "truco --variant mineiro",
        "truco --deck clean",
        "truco --all-tied leader",
    ] {
        let (game, rule) = flags.split_once(' ').unwrap();
        let (players, games) = (
            if rule.contains("draw") { "--players 2" } else { "" },
            if rule.contains("match") { 50 } else { 10_000 },
        );
        let ran = check(game, log(&format!("{flags} {players} -n {games} --seed 1")), "");
        assert!(
            ran.status == Some(3)
                && ran.stdout.matches(&format!("Check again with {rule}\n")).count() == 1,
            "{}",
            ran.stdout
        );
    }
}

#[test]
fn no_redeal_is_suggested_where_few_doubles_are_no_surprise() {
    let ran =
        check("domino", format!("hand_1\n{}", "6x6 6x1 5x4 4x4 3x0 2x1 0x0\n".repeat(20)), "");
    assert!(ran.status == Some(3) && !ran.stdout.contains("--redeal"), "{}", ran.stdout);
}

#[test]
fn a_wrong_first_row_and_another_target_are_pointed_to() {
    let short_first = log("domino -n 30 --seed 1").lines().skip(1).enumerate().fold(
        "hand_1\n".to_owned(),
        |log, (index, row)| {
            log + &row.split(',').nth(1).unwrap()[if index == 0 { 4 } else { 0 }..] + "\n"
        },
    );
    assert!(
        check("domino", short_first, "")
            .stdout
            .contains("once.\n  - In line 2: Seat 1 is dealt 6 tiles, not 7.")
    );
    let to_fifty = log("domino --match latin --target 50 -n 50 --seed 1");
    assert!(check("domino --match latin", to_fifty, "").stdout.contains("with --target 50\n"));
    let to_150 = log("domino --match latin --target 150 -n 50 --seed 1");
    assert!(check("domino --match latin", to_150, "").stdout.contains("with --target 150\n"));
}

#[test]
fn a_finding_opens_with_its_plainest_cause() {
    let log = log("domino -n 5000 --seed 1 --hand 6x6");
    let verdict = check("domino", log, "").stdout;
    assert!(
        verdict.contains("The shuffle\n  Found: Seat 1 held the 6/6 in 100.0% of deals"),
        "{verdict}"
    );
}

#[test]
fn a_bias_that_is_said_to_be_missed_half_the_time_is() {
    for deals in [30, 300] {
        let verdict =
            check("domino", only_hands(deals, 0.25, &mut Random::seed_from_u64(0)), "").stdout;
        let bound = verdict.split("in up to ").nth(1).unwrap().split('%').next().unwrap();
        let share = bound.parse::<f64>().unwrap() / 100.0;
        let random = &mut Random::seed_from_u64(1);
        let missed =
            (0..600).filter(|_| is_cleared("domino", only_hands(deals, share, random))).count();
        assert!((300..420).contains(&missed), "{missed} of 600 at {share}");
    }
}

/// Seat 1's hands, of which this `share` has the 6/6.
fn only_hands(deals: usize, share: f64, random: &mut Random) -> String {
    let mut tiles: Vec<String> =
        (0..7).flat_map(|high| (0..=high).map(move |low| format!("{high}x{low}"))).collect();
    let mut log = "hand_1".to_owned();
    for _ in 0..deals {
        fairly(&mut tiles[..27], random);
        let has_it = (below(random, 10_000) as f64) < 10_000.0 * share;
        log += &format!("\n{}", tiles[20 + usize::from(has_it)..][..7].join(" "));
    }
    log
}

/// With no process to start, for thousands of logs.
pub fn is_cleared(table: &str, log: String) -> bool {
    let request = Request::new(format!("check {table} log.csv").split(' ')).unwrap();
    let findings = request.input(Cursor::new(log)).respond().unwrap().render("csv").unwrap();
    records(&String::from_utf8(findings).unwrap()).is_empty()
}

#[test]
fn a_log_in_which_the_blocker_loses_ties_is_told_its_rule() {
    let games = log("domino --teams --tie blocker -n 3000 --seed 1");
    assert_eq!(check("domino --teams --tie blocker", games.clone(), "").status, Some(0));
    let ran = check("domino --teams", games, "");
    assert!(ran.status == Some(3) && ran.stdout.contains("--tie blocker"), "{}", ran.stdout);
}
