//! Tests of the deal, and of the notation of cards.

use std::collections::HashSet;

use proptest::prelude::*;
use simstats_core::testing::{assert_fair, dice, seeded};
use simstats_truco::rules::{Card, CardReader, Dealer, Deck, Hand, Rules, Suits, Variant};

use crate::hand;

#[test]
fn a_deal_repeats_no_card_and_keeps_the_given_ones_first() {
    let dealer = Dealer::new(&Rules::new(4).hand(hand("any")).hand(hand("Kc 4o")));
    for game in 1..=2000 {
        let deal = dealer.deal(&mut dice(1, game));
        let cards: HashSet<Card> =
            deal.hands.iter().flat_map(|hand| hand.to_vec()).chain(deal.vira).collect();
        assert_eq!(cards.len(), 13);
        assert_eq!(deal.hands[1][..2], hand("Kc 4o")[..]);
    }
}

#[test]
fn the_deal_is_fair() {
    let dealer = Dealer::new(&Rules::new(2));
    assert_fair::<40>(
        "truco",
        &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 33.0].map(|room| room / 40.0),
        |mut dice| {
            let deal = dealer.deal(&mut dice);
            let mut owners = [7; 40];
            for (slot, card) in
                (0..).zip(deal.vira.iter().chain(&*deal.hands[0]).chain(&*deal.hands[1]))
            {
                owners[usize::from(card.0)] = slot;
            }
            owners
        },
    );
}

#[test]
fn cards_are_read_in_every_spelling() {
    for text in ["4p", "4P", "4♣", "4♣️", "4 de paus", "Quatro DE Paus", "4 paus", "4 ♣"] {
        assert_eq!(text.parse(), Ok(Card::of(0, 3)), "{text}");
    }
    assert_eq!(hand("ÁS de espadas, dama de ouros+k❤️").to_string(), "A♠ Q♦ K♥");
}

#[test]
fn english_letters_name_other_suits() {
    assert_eq!(english().hand("['4C', 'Ah', '7d']").unwrap().to_string(), "4♣ A♥ 7♦");
    assert_eq!(english().hand("As 4 de copas K♣").unwrap().to_string(), "A♠ 4♥ K♣");
    assert!(english().card("4p").is_err());
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn written_hands_are_read_back(
        cards in prop::sample::subsequence(Deck::Full.cards().collect::<Vec<_>>(), 1..=3).prop_shuffle()
    ) {
        let read = hand(&simstats_core::text::join(&cards, " "));
        prop_assert_eq!(&read[..], &cards[..]);
        let setup = Rules::new(2).hand(read).setup();
        prop_assert_eq!(&hand(setup.option("hand1").unwrap())[..], &cards[..]);
    }

    #[test]
    fn any_text_is_a_hand_or_one_sentence(text in r"([2-9QJKAá]|[oecphds♣♥]| de |[ ,+]){0,10}|\PC{0,8}") {
        match text.parse::<Hand>() {
            Ok(hand) => prop_assert!(hand.len() <= text.len() / 2),
            Err(error) => prop_assert_eq!(error.to_string().lines().count(), 1),
        }
    }
}

fn english() -> CardReader {
    CardReader::new(Suits::English, Variant::Paulista, Deck::Full, None)
}

#[test]
fn cards_go_by_their_nicknames_and_by_the_spanish_deck() {
    let read = |variant, deck, vira: &str, text| {
        let reader = CardReader::new(Suits::Portuguese, variant, deck, vira.parse().ok());
        reader.hand(text).map(|hand| hand.to_string()).map_err(|error| error.to_string())
    };
    let mineiro = Variant::Mineiro;
    let paulista = Variant::Paulista;
    let full = Deck::Full;
    for (variant, deck, vira, text, cards) in [
        (mineiro, full, "", "zap espadilha", "4♣ A♠"),
        (mineiro, full, "", "Zap copas pica-fumo", "4♣ 7♥ 7♦"),
        (mineiro, full, "", "escopeta, pica fumo, 3 copas", "7♥ 7♦ 3♥"),
        (paulista, full, "Ko", "3e copas picafumo", "3♠ A♥ A♦"),
        (paulista, Deck::Clean, "3o", "zap", "Q♣"),
        (paulista, full, "", "4 de moles", "4♦"),
        (paulista, full, "", "12 de paus, 1 de espadas", "K♣ A♠"),
        (paulista, full, "", "10o 11 copas", "Q♦ J♥"),
    ] {
        assert_eq!(read(variant, deck, vira, text).as_deref(), Ok(cards), "{text}");
    }
    assert!(read(paulista, full, "", "zap").unwrap_err().contains("--vira"));
    assert!(read(mineiro, full, "", "zap 4p").unwrap_err().contains("twice"));
    assert!(read(paulista, full, "", "10♥").is_err() && english().card("10h").is_err());
}
