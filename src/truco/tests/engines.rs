use proptest::prelude::*;

use super::super::deal::MAX_SLOTS;
use super::super::simple::Simple;
use super::super::{Card, Rules, Variant, metrics};
use super::{hand, table};
use crate::report::span::MAX_GAMES;
use crate::testing::{assert_engines_agree, dice, seeded};
use crate::text::join;

prop_compose! {
    fn any_rules()(
        (pairs, mineiro, has_vira, has_given) in any::<(bool, bool, bool, bool)>(),
        cards in Just(Card::all().collect::<Vec<_>>()).prop_shuffle(),
        given in prop::array::uniform4(0..=3usize),
    ) -> Rules {
        let players = if pairs { 4 } else { 2 };
        let hand = |(cards, given): (&[Card], usize)| join(&cards[..given], " ").parse().unwrap_or_default();
        Rules {
            variant: if mineiro { Variant::Mineiro } else { Variant::Paulista },
            vira: (has_vira && !mineiro).then_some(cards[39]),
            hands: cards.chunks(3).zip(given).take(if has_given { players } else { 0 }).map(hand).collect(),
            ..Rules::new(players)
        }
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
        assert_engines_agree(&table(rules, &names), seed, first..first + count);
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
    let game = table(Rules::new(2).hand(hand("3e 7o")).hand(hand("3c")), "thrifty,strongest");
    let (deck, mut hands) = (&game.dealer.deck, [0; 256]);
    for index in 0..deck.len().pow(4) {
        let drawn = [0, 1, 2, 3].map(|place| deck[index / deck.len().pow(place) % deck.len()]);
        if (1..4).all(|later| !drawn[..later].contains(&drawn[later])) {
            let mut cards = [drawn[0]; MAX_SLOTS];
            let [first, second] = [0, 1].map(|seat| game.rules.hands[seat]);
            cards[1..7]
                .copy_from_slice(&[first[0], first[1], drawn[1], second[0], drawn[2], drawn[3]]);
            let deal = game.dealer.arrange(&cards);
            hands[usize::from(
                metrics::pack(&deal, game.tricks_of_single(&deal, &mut dice(1, 1)).unwrap())[0],
            )] += 1;
        }
    }
    assert_eq!(game.exact().unwrap().tally, metrics::tally(2, &[hands]));
}
