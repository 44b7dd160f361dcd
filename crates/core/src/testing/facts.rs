//! A check of facts, conditions and groups against an independent computation from the plain log.

use std::collections::BTreeMap;

use crate::{Condition, Engine, Filtered, Game, Games, Log, Selection, Simulation, Table, Tally};

/// The columns of a log's row, or the facts of a game, by name.
pub type Fields = BTreeMap<String, String>;

fn rows(table: &impl Simulation, games: &Games) -> Vec<Fields> {
    let mut log = Log::of_csv(b',');
    table.tally_and_log(games, &mut log).unwrap();
    let header = table.log_header();
    let row = |line: &str| {
        assert_eq!(line.split(',').count(), header.len());
        header.iter().cloned().zip(line.split(',').map(String::from)).collect()
    };
    str::from_utf8(log.csv()).unwrap().lines().map(row).collect()
}

fn number(fields: &Fields, name: &str) -> u64 {
    fields[name].parse().unwrap()
}

/// Copies the facts of the seat that has each role, such as opener, under the role's name: if seat
/// 2 opened, `doubles_2` is copied to `doubles_opener`.
fn with_roles(mut facts: Fields, roles: [(&str, Option<&String>); 2]) -> Fields {
    for (role, seat) in roles {
        let Some(seat) = seat else { continue };
        for (name, value) in facts.clone() {
            if let Some(family) = name.strip_suffix(&format!("_{seat}")) {
                facts.insert(format!("{family}_{role}"), value);
            }
        }
    }
    facts
}

/// The facts of a match, from the log's rows of its `hands` and from the facts of each hand.
fn match_facts(hands: &[Fields], of_hand: &[Fields], first_score: [u32; 2]) -> Fields {
    let mut scores = vec![first_score.map(u64::from)];
    scores.extend(hands.iter().map(|hand| [number(hand, "score_1"), number(hand, "score_2")]));
    let last = scores.pop().unwrap();
    let blocked =
        of_hand.iter().filter(|facts| facts.get("blocked").is_some_and(|is| is == "1")).count();
    let raises = hands.iter().map(|hand| hand["moves"].matches("raise").count()).sum();
    let mut facts = Fields::new();
    for (name, value) in [
        ("hands_played", hands.len()),
        ("blocked_hands", blocked),
        ("raises", raises),
        ("loser_score", last[0].min(last[1]) as usize),
    ] {
        facts.insert(name.into(), value.to_string());
    }
    for seat in 0..4 {
        let (own, other) = (seat % 2, 1 - seat % 2);
        let deficit =
            scores.iter().map(|score| score[other].saturating_sub(score[own])).max().unwrap();
        facts.insert(format!("deficit_{}", seat + 1), deficit.to_string());
        facts.insert(format!("won_{}", seat + 1), u8::from(last[own] > last[other]).to_string());
    }
    with_roles(
        facts,
        [("opener", of_hand[0].get("opener")), ("last", of_hand.last().unwrap().get("last"))],
    )
}

/// Asserts that filtering and grouping by each fact agree with the log, on every engine.
///
/// `facts_of` computes a hand's facts from its log row alone. Each entry of `sums` is
/// `[metric, level, fact]`: the count in that row of the report must equal the fact's sum over the
/// games.
pub fn assert_facts_follow_the_log<T: Table + Clone>(
    table: &T,
    seed: u64,
    count: u64,
    facts_of: impl Fn(&Fields) -> Fields,
    sums: &[[&str; 3]],
) {
    let games = |engine| Games { seed, numbers: 3..3 + count, engine };
    let mut plain = Filtered::new(table.clone(), Selection::default());
    let log = rows(&plain, &games(Engine::SCALAR));
    let hand_facts = |row: &Fields| {
        let facts = facts_of(row);
        with_roles(facts.clone(), [("opener", facts.get("opener")), ("last", facts.get("last"))])
    };
    let of_game = |hands: &[Fields]| match table.match_format() {
        Some(terms) => {
            match_facts(hands, &hands.iter().map(hand_facts).collect::<Vec<_>>(), terms.first_score)
        }
        None => hand_facts(&hands[0]),
    };
    let by_game: Vec<&[Fields]> =
        log.chunk_by(|a, b| a["game_number"] == b["game_number"]).collect();
    let all: Vec<Fields> = by_game.iter().map(|hands| of_game(hands)).collect();

    plain.log_facts(|_| Some(0));
    for (row, with_facts) in log.iter().zip(rows(&plain, &games(Engine::default()))) {
        let mut expected = hand_facts(row);
        expected.extend(row.clone());
        assert!(with_facts.len() > row.len() + 10);
        with_facts
            .iter()
            .for_each(|(name, value)| assert_eq!(value, &expected[name], "{name} of {row:?}"));
    }

    let facts = table.queryable();
    let selected = |clauses: &[String], by: &[&str]| {
        let condition = Condition::read(clauses, &facts).unwrap();
        Filtered::new(table.clone(), Selection::new(&condition, by, &facts).unwrap())
    };
    let assert_counts = |tally: &Tally, is_kept: &dyn Fn(&Fields) -> bool, what: &str| {
        let kept: Vec<&Fields> = all.iter().filter(|facts| is_kept(facts)).collect();
        assert_eq!(
            (tally.count("kept", "all"), tally.levels("kept")[0].trials),
            (kept.len() as u64, count),
            "{what}"
        );
        for [metric, level, fact] in sums {
            assert_eq!(
                tally.count(metric, level),
                kept.iter().map(|facts| number(facts, fact)).sum::<u64>(),
                "{metric} of {what}"
            );
        }
    };
    for fact in &facts.all {
        let name = &fact.name;
        let kind = fact.family.kind;
        assert!(
            all.iter().all(|facts| fact.possible.contains(kind.code(&facts[name]).unwrap())),
            "{name}"
        );
        let split = selected(&[], &[name]);
        let tally = split.tally(&games(Engine::SCALAR)).unwrap();
        assert_eq!(tally.count("kept", "all"), count);
        for (values, group) in &tally.groups {
            assert_counts(group, &|facts| facts[name] == kind.spelled(values[0].code), name);
        }
        let value = &all[seed as usize % all.len()][name];
        let group = &tally.groups[&vec![kind.value(kind.code(value).unwrap())]];
        let filtered = selected(&[format!("{name}={value}")], &[]);
        for engine in Engine::available() {
            assert_eq!(split.tally(&games(engine)).unwrap(), tally, "{name} on {engine}");
            assert_eq!(&filtered.tally(&games(engine)).unwrap(), group, "{name} on {engine}");
        }
        let kept = by_game.iter().zip(&all).filter(|(_, facts)| facts[name] == *value);
        assert!(
            kept.flat_map(|(hands, _)| *hands).eq(&rows(&filtered, &games(Engine::default()))),
            "{name}"
        );
        if kind.is_seat() && name != "opener" && facts.place("opener").is_some() {
            let after = selected(&[format!("{name}>opener")], &[]);
            for engine in Engine::available() {
                assert_counts(
                    &after.tally(&games(engine)).unwrap(),
                    &|facts| facts[name] > facts["opener"],
                    name,
                );
            }
        }
    }
}
