//! Tests that every fact agrees with the log, and that exact groups agree with playing every deal.

use proptest::prelude::*;
use simstats_core::testing::{Fields, assert_facts_follow_the_log, dice, seeded};
use simstats_core::{Condition, Filtered, GroupCounts, Seat, Selection, Table};
use simstats_truco::engine::count_deals;
use simstats_truco::engine::facts::Played;
use simstats_truco::players::Simple;
use simstats_truco::rules::{Deck, MAX_SLOTS, Position, Rules, Variant};

use crate::engines::any_rules;
use crate::{hand, table};

const STRENGTHS: [&str; 14] =
    ["4", "5", "6", "7", "Q", "J", "K", "A", "2", "3", "picafumo", "espadilha", "copas", "zap"];

fn strength(card: &str, vira: &str, deck: Deck) -> usize {
    let rank = |card: &str| "4567QJKA23".find(&card[..1]).unwrap();
    let is_manilha = match vira {
        "" => ["7o", "Ae", "7c", "4p"].contains(&card),
        _ if rank(vira) == 9 => rank(card) == if deck == Deck::Clean { 4 } else { 0 },
        _ => rank(card) == rank(vira) + 1,
    };
    if is_manilha { 10 + "oecp".find(&card[1..]).unwrap() } else { rank(card) }
}

/// The facts of a logged hand, computed from the row's text with none of the engine's code.
fn facts_of(row: &Fields, deck: Deck) -> Fields {
    let hands: Vec<&String> = (1..=4).filter_map(|seat| row.get(&format!("hand_{seat}"))).collect();
    let strength = |card: &str| strength(card, &row["vira"], deck);
    let mut facts =
        Fields::from([("opener".into(), "1".into()), ("ending".into(), row["ending"].clone())]);
    facts.insert("vira".into(), row["vira"].chars().take(1).collect());
    facts.extend(STRENGTHS[10..].iter().map(|name| (format!("holder_{name}"), "0".into())));
    for (seat, hand) in (1..).zip(&hands) {
        let mut cards: Vec<usize> = hand.split(' ').map(strength).collect();
        cards.sort_unstable();
        for (name, &card) in ["worst", "middle", "best"].iter().zip(&cards) {
            facts.insert(format!("{name}_{seat}"), STRENGTHS[card].into());
            facts.insert(format!("holder_{}", STRENGTHS[card]), seat.to_string());
        }
        facts.insert(
            format!("manilhas_{seat}"),
            cards.iter().filter(|&&card| card >= 10).count().to_string(),
        );
        facts.insert(
            format!("won_{seat}"),
            u8::from(row["winners"].contains(&seat.to_string())).to_string(),
        );
    }
    let cards: Vec<&str> = row["moves"].split(' ').filter(|word| word.len() == 2).collect();
    let tricks: Vec<&[&str]> = cards.chunks_exact(hands.len()).collect();
    facts.insert("tricks_played".into(), tricks.len().to_string());
    for index in 0..3 {
        let result = tricks.get(index).map_or("none", |trick| {
            let side = |card: &str| hands.iter().position(|hand| hand.contains(card)).unwrap() % 2;
            let best = |own| {
                trick.iter().filter(|card| side(card) == own).map(|card| strength(card)).max()
            };
            ["2", "tie", "1"][(best(0).cmp(&best(1)) as i8 + 1) as usize]
        });
        facts.insert(format!("trick_{}", index + 1), result.into());
    }
    facts
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_fact_of_a_hand_counts_what_the_log_shows(
        rules in any_rules(),
        strategies in prop::array::uniform4(prop::sample::select([&Simple::ALL.map(Simple::name)[..], &["sharp"]].concat())),
        seed: u64,
    ) {
        let names = strategies[..rules.players].join(",");
        let deck = rules.house.deck;
        let sums = [["win", "1", "won_1"], ["win", "2", "won_2"]];
        assert_facts_follow_the_log(&table(rules, &names), seed, 150, |row| facts_of(row, deck), &sums);
    }
}

#[test]
fn every_fact_of_a_match_counts_what_the_log_shows() {
    let sums = [
        ["win", "1", "won_1"],
        ["hands_played_mean", "all", "hands_played"],
        ["loser_score_mean", "all", "loser_score"],
        ["raises_mean", "all", "raises"],
    ];
    for (rules, names) in [
        (Rules::of_match(2), "reckless,thrifty"),
        (Rules::of_match(4).variant(Variant::Mineiro).score(2, 8), "random"),
        (Rules::of_match(2).score(9, 9), "search,reckless"),
    ] {
        let count = if names.contains("search") { 3 } else { 100 };
        assert_facts_follow_the_log(
            &table(rules, names),
            5,
            count,
            |row| facts_of(row, Deck::Full),
            &sums,
        );
    }
}

#[test]
fn exact_groups_equal_those_of_playing_every_deal() {
    let rules = Rules::new(2).deck(Deck::Clean).hand(hand("3e")).hand(hand("3c Qo"));
    let game = table(rules.clone(), "thrifty,dealt");
    let facts = game.queryable();
    for (clauses, by) in [
        (&["middle_1<=A", "worst_2>=J", "best_2!=3"][..], &["best_1,worst_1"][..]),
        (&["holder_zap!=opener"], &["vira,manilhas_2"]),
        (&["trick_1=1", "middle_2=K.."], &[]),
    ] {
        let selection =
            Selection::new(&Condition::read(clauses, &facts).unwrap(), by, &facts).unwrap();
        let selected = Filtered::new(game.clone(), selection);
        let deck = &game.dealer.deck;
        let mut counts = GroupCounts::new(1);
        let mut deals = 0;
        for index in 0..deck.len().pow(4) {
            let drawn = [0, 1, 2, 3].map(|place| deck[index / deck.len().pow(place) % deck.len()]);
            if (1..4).any(|later| drawn[..later].contains(&drawn[later])) {
                continue;
            }
            let mut cards = [drawn[0]; MAX_SLOTS];
            let [first, second] = [0, 1].map(|seat| rules.hands[seat]);
            cards[1..7]
                .copy_from_slice(&[first[0], drawn[1], drawn[2], second[0], second[1], drawn[3]]);
            let deal = game.dealer.arrange(&cards);
            let mut position = Position::start(&rules, &deal, Seat::FIRST, None);
            game.play_cards(&mut position, &mut dice(1, 1)).unwrap();
            let played = Played { deal, position };
            deals += 1;
            if let Some(group) = selected.group_of(&played) {
                counts.add(group, game.outcome(&played), 1);
            }
        }
        let exact = count_deals(&selected).unwrap().tally;
        assert!(exact.count("kept", "all") > 0);
        assert_eq!(exact, selected.tally_of_singles(&counts, deals), "{clauses:?}");
    }
}
