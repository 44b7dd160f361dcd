//! Every fact, held against a second computation from the log.

use proptest::prelude::*;
use simstats_core::testing::{Fields, assert_facts_follow_the_log, seeded};
use simstats_domino::players::Simple;
use simstats_domino::rules::{Rules, Scoring};

use crate::engines::any_rules;
use crate::table;

fn tiles(text: &str) -> Vec<[u8; 2]> {
    text.split_whitespace().map(|tile| [0, 2].map(|half| tile.as_bytes()[half] - b'0')).collect()
}

fn pips(hand: &[[u8; 2]]) -> usize {
    hand.as_flattened().iter().map(|&half| usize::from(half)).sum()
}

/// Computes the facts of a log's row with plain lists, and none of the engine's code.
fn facts_of(row: &Fields) -> Fields {
    let dealt: Vec<_> = (1..=4)
        .filter_map(|seat| row.get(&format!("hand_{seat}")))
        .map(|hand| tiles(hand))
        .collect();
    let (mut hands, mut dorme) = (dealt.clone(), tiles(&row["dorme"]).into_iter());
    let mut seat = row["opener"].parse::<usize>().unwrap() - 1;
    let (mut turns, mut ends, mut last_tile) = (Vec::new(), Vec::new(), "plain");
    for word in row["moves"].split(' ') {
        if word == "draw" {
            hands[seat].push(dorme.next().unwrap());
            continue;
        }
        turns.push((seat, word == "pass"));
        if word != "pass" {
            let [matched, fresh] = tiles(word)[0];
            hands[seat].retain(|&tile| tile != [matched.max(fresh), matched.min(fresh)]);
            let fits_both = ends == [matched, fresh] || ends == [fresh, matched];
            last_tile = [["plain", "double"], ["both_ends", "double_both_ends"]]
                [usize::from(fits_both)][usize::from(matched == fresh)];
            match ends.iter().position(|&end| end == matched) {
                Some(end) => ends[end] = fresh,
                None => ends = vec![matched, fresh],
            }
        }
        seat = (seat + 1) % hands.len();
    }
    turns.truncate(turns.iter().rposition(|turn| !turn.1).unwrap() + 1);

    let mut facts = row.clone();
    let mut add = |name: String, value: usize| facts.insert(name, value.to_string());
    for (index, hand) in dealt.iter().enumerate() {
        let seat = index + 1;
        let suits = (0..7).map(|suit| hand.iter().filter(|tile| tile.contains(&suit)).count());
        add(format!("doubles_{seat}"), hand.iter().filter(|[a, b]| a == b).count());
        add(format!("pips_{seat}"), pips(hand));
        add(format!("suits_{seat}"), suits.clone().filter(|&length| length > 0).count());
        add(format!("longest_suit_{seat}"), suits.max().unwrap());
        add(format!("won_{seat}"), row["winners"].contains(&seat.to_string()).into());
        add(format!("passes_{seat}"), turns.iter().filter(|&&turn| turn == (index, true)).count());
        add(format!("tiles_left_{seat}"), hands[index].len());
        add(format!("pips_left_{seat}"), pips(&hands[index]));
    }
    for high in 0..7 {
        for low in 0..=high {
            let holder = dealt.iter().position(|hand| hand.contains(&[high, low]));
            add(format!("holder_{high}x{low}"), holder.map_or(0, |index| index + 1));
        }
    }
    let is_out = row["ending"] == "out";
    add("blocked".into(), (!is_out).into());
    add("last".into(), turns.last().unwrap().0 + 1);
    add("first_pass".into(), turns.iter().position(|turn| turn.1).map_or(0, |index| index + 1));
    let [a, b] = tiles(&row["moves"][..3])[0];
    facts
        .insert("opening".into(), if a == b { format!("double_{a}") } else { "non_double".into() });
    facts.insert("last_tile".into(), if is_out { last_tile } else { "none" }.into());
    facts
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_fact_of_a_game_counts_what_the_log_shows(
        rules in any_rules(),
        strategies in prop::array::uniform4(prop::sample::select([&Simple::NAMES[..], &["sharp"]].concat())),
        seed: u64,
    ) {
        let names = strategies[..rules.players].join(",");
        let sums = [["win", "1", "won_1"], ["win", "2", "won_2"], ["blocked", "all", "blocked"], ["passes_mean", "all", "passes"], ["tiles_played_mean", "all", "tiles_played"]];
        assert_facts_follow_the_log(&table(rules, &names), seed, 70, facts_of, &sums);
    }
}

#[test]
fn every_fact_of_a_match_counts_what_the_log_shows() {
    let sums = [
        ["win", "1", "won_1"],
        ["hands_played_mean", "all", "hands_played"],
        ["loser_score_mean", "all", "loser_score"],
        ["blocked_hands_mean", "all", "blocked_hands"],
    ];
    for rules in [
        Rules::of_match(Scoring::Pernambuco).score(1, 4),
        Rules::of_match(Scoring::Latin).target(600).score(300, 0),
        Rules::new(2, 7).draw(simstats_domino::rules::Draw::UntilFit).matches(Scoring::Latin),
    ] {
        assert_facts_follow_the_log(&table(rules, "random,doubles"), 5, 70, facts_of, &sums);
    }
}
