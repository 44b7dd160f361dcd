//! Tests that the kernels and the exact count agree with the scalar engine.

use proptest::prelude::*;
use simstats_core::testing::{
    assert_engines_agree, assert_logs_agree, assert_matches_agree, dice, seeded,
};
use simstats_core::{MAX_GAMES, join};
use simstats_truco::engine::facts;
use simstats_truco::players::Simple;
use simstats_truco::rules::{
    AfterTie, AllTied, Card, Deck, House, Iron, MAX_SLOTS, Rules, Variant,
};

use crate::{hand, table};

prop_compose! {
    pub(super) fn any_rules()(
        (pairs, mineiro, has_vira, has_given) in any::<(bool, bool, bool, bool)>(),
        (clean, highest, leader, signals) in any::<(bool, bool, bool, bool)>(),
        mut cards in Just(Deck::Full.cards().collect::<Vec<_>>()).prop_shuffle(),
        given in prop::array::uniform4(0..=3usize),
    ) -> Rules {
        let players = if pairs { 4 } else { 2 };
        let deck = if clean && !mineiro { Deck::Clean } else { Deck::Full };
        cards.retain(|&card| deck.has(card));
        let hand = |(cards, given): (&[Card], usize)| join(&cards[..given], " ").parse().unwrap_or_default();
        Rules {
            variant: if mineiro { Variant::Mineiro } else { Variant::Paulista },
            vira: (has_vira && !mineiro).then_some(cards[20]),
            hands: cards.chunks(3).zip(given).take(if has_given { players } else { 0 }).map(hand).collect(),
            house: House { signals: signals && pairs, ..House::default() },
            ..Rules::new(players)
        }
        .deck(deck)
        .after_tie(if highest { AfterTie::Highest } else { AfterTie::Free })
        .all_tied(if leader { AllTied::Leader } else { AllTied::Draw })
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn each_kernel_plays_every_hand_as_the_scalar_engine_does(
        rules in any_rules(),
        strategies in prop::array::uniform4(prop::sample::select(&Simple::ALL[..])),
        seed: u64,
        first in 1..MAX_GAMES,
        count in 1..4000u64,
    ) {
        let names = strategies.map(Simple::name)[..rules.players].join(",");
        let table = table(rules, &names);
        assert_engines_agree(&table, seed, first..first + count);
        assert_logs_agree(table, seed, first..first + count.min(200));
    }

    #[test]
    fn each_kernel_plays_every_match_as_the_scalar_engine_does(
        table_rules in any_rules(),
        (is_sighted, score) in (any::<bool>(), prop::array::uniform2(0..12u32)),
        strategies in prop::array::uniform4(prop::sample::select(&Simple::ALL[..])),
        seed: u64,
        first in 1..MAX_GAMES,
        count in 1..400u64,
    ) {
        let Rules { players, variant, house, .. } = table_rules;
        let [a, b] = score.map(|points| points - points % variant.stakes()[0]);
        let rules = Rules { variant, house, ..Rules::of_match(players) }
            .score(a, b)
            .iron(if is_sighted { Iron::Sighted } else { Iron::Blind });
        let names = strategies.map(Simple::name)[..players].join(",");
        assert_matches_agree(&table(rules, &names), seed, first..first + count);
    }
}

/// The match kernel takes each leader's stake from a single deal, which must hold for every
/// seating.
#[test]
fn the_engines_agree_wherever_reckless_players_sit() {
    for seats in 0..16 {
        let name = |seat: u8| if seats >> seat & 1 == 1 { "reckless" } else { "thrifty" };
        let names = join((0..4).map(name), ",");
        assert_matches_agree(&table(Rules::of_match(4), &names), 7, 1..2_000);
    }
}

#[test]
fn the_engines_agree_on_rejected_words() {
    for (players, strategies) in [(2, "dealt"), (4, "dealt"), (4, "random")] {
        assert_engines_agree(&table(Rules::new(players), strategies), 7, 1..500_000);
    }
}

#[test]
fn exact_counts_equal_those_of_playing_every_deal() {
    let house = Rules::new(2).deck(Deck::Clean).after_tie(AfterTie::Highest);
    assert_exact(Rules::new(2).hand(hand("3e 7o")).hand(hand("3c")), "thrifty,strongest");
    assert_exact(house.all_tied(AllTied::Leader).hand(hand("3e Qo")).hand(hand("3c")), "dealt");
}

fn assert_exact(rules: Rules, strategies: &str) {
    let game = table(rules, strategies);
    let deck = &game.dealer.deck;
    let mut hands = [0; 256];
    for index in 0..deck.len().pow(4) {
        let drawn = [0, 1, 2, 3].map(|place| deck[index / deck.len().pow(place) % deck.len()]);
        if (1..4).all(|later| !drawn[..later].contains(&drawn[later])) {
            let mut cards = [drawn[0]; MAX_SLOTS];
            let [first, second] = [0, 1].map(|seat| game.rules.hands[seat]);
            cards[1..7]
                .copy_from_slice(&[first[0], first[1], drawn[1], second[0], drawn[2], drawn[3]]);
            let deal = game.dealer.arrange(&cards);
            hands[usize::from(
                facts::pack(
                    game.rules.house.deck,
                    &deal,
                    game.tricks_of_single(&deal, &mut dice(1, 1)).unwrap(),
                )[0],
            )] += 1;
        }
    }
    assert_eq!(game.exact().unwrap().tally, facts::tally(&game.rules, &[hands; 5]));
}
