//! A hand as a row of the log: the texts of its codes, and the row of a hand of the scalar engine.

use std::sync::LazyLock;

use simstats_core::game::log;
use simstats_core::{MAX_PLAYERS, RowWriter, SEATS, Vocabulary};

use crate::engine::facts::Played;
use crate::rules::{Action, Bet, CARDS, Call, Card, Ending, Event, Rules, Suits, events};

/// The code of a card is its own number. These codes follow, each for the first of a kind of word.
const COVERS: u8 = CARDS;
const BETS: u8 = COVERS + CARDS;
/// A code of no text.
pub(crate) const NOTHING: u8 = u8::MAX;

pub(crate) static ENDINGS: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new(Ending::ALL_NAMES));

/// The texts of cards, covered cards and bets.
pub(crate) fn words(suits: Suits) -> &'static Vocabulary {
    static WORDS: LazyLock<[Vocabulary; 2]> = LazyLock::new(|| {
        [Suits::Portuguese, Suits::English].map(|suits| {
            let cards = [Action::Play, Action::Cover].into_iter();
            let cards = cards.flat_map(|action| (0..CARDS).map(move |card| action(Card(card))));
            let calls = [Call::Raise, Call::Accept, Call::Refuse, Call::Concede];
            let calls = calls.map(|call| call.action().spelled());
            let bets = calls.map(|call| (1..=MAX_PLAYERS).map(move |seat| format!("{call}{seat}")));
            let cards = cards.map(|action| suits.respelled(&action.spelled()));
            Vocabulary::new(cards.chain(bets.into_iter().flatten())).with_pieces(2)
        })
    });
    &WORDS[suits as usize]
}

pub(crate) fn code_of(bet: &Bet) -> u8 {
    BETS + (MAX_PLAYERS * bet.call as usize + bet.seat.index()) as u8
}

pub(crate) fn header(rules: &Rules) -> Vec<String> {
    let after = if rules.is_match { "opener moves ending winners" } else { "moves ending winners" };
    log::header(rules.is_match, "vira", rules.players, after)
}

/// Writes the fields of a hand that the scalar engine played.
pub(crate) fn fields(rules: &Rules, Played { deal, position }: &Played, row: &mut RowWriter) {
    let (view, words) = (position.as_logged(), words(rules.suits));
    row.words(words, deal.vira.map(|vira| vira.0));
    for hand in &deal.hands[..rules.players] {
        row.words(words, hand.iter().map(|card| card.0));
    }
    if rules.is_match {
        row.number(view.leader().number() as u64);
    }
    let code = |event| match event {
        Event::Card(_, turn) => turn.card.0,
        Event::Cover(covered) => COVERS + covered.card.expect("a log shows every card").0,
        Event::Bet(bet) => code_of(&bet),
    };
    row.words(words, events(&view).map(code));
    let decision = position.verdict().expect("the hand is over").decision;
    row.words(&ENDINGS, [decision.ending as u8]);
    row.words(&SEATS, [decision.winners(rules.players).0]);
}
