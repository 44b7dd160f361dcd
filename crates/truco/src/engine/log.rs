//! The log: a row for each hand, written from the scalar engine's hands or from the kernel's
//! columns.

use simstats_core::game::log;
use simstats_core::{Games, Histograms, Kernel, Log, MAX_BYTES, PaddedName, RowWriter, Seat};

use crate::engine::Truco;
use crate::engine::facts::{Played, TRICKS};
use crate::engine::kernel::LogKernel;
use crate::rules::{
    CARDS, Card, Decision, ENGLISH_LETTERS, Ending, Event, HAND_SIZE, Rules, Tricks, Variant,
    events, slots,
};

type Words = [[u8; 4]; 256];

/// Each card as the log spells it, with the space after it, in each language of
/// [`Suits`](crate::truco::rules::Suits).
static WORDS: [Words; 2] = {
    let mut words = [[*b"    "; 256]; 2];
    let mut card = 0;
    while card < CARDS {
        let [rank, suit] = Card(card).spelled();
        words[0][card as usize] = [rank, suit, b' ', b' '];
        words[1][card as usize] = [rank, ENGLISH_LETTERS[Card(card).suit() as usize], b' ', b' '];
        card += 1;
    }
    words
};

static ENDINGS: [PaddedName; 9] = PaddedName::of_each(Ending::ALL_NAMES);

pub(crate) fn header(rules: &Rules) -> Vec<String> {
    let after = if rules.is_match { "opener moves ending winners" } else { "moves ending winners" };
    log::header(rules.is_match, "vira", rules.players, after)
}

/// Plays and logs single hands on the SIMD kernel, and counts their outcomes. `None` if the kernel
/// does not support these players.
pub(crate) fn on_kernel(game: &Truco, games: &Games, log: &mut Log) -> Option<Histograms> {
    let kernel = LogKernel(game.kernel.as_ref()?);
    let mut histograms = [[0; 256]; MAX_BYTES];
    for block in games.blocks() {
        let columns = kernel.columns(&block, 2 * slots(game.rules.players))?;
        columns[0].iter().for_each(|&outcome| histograms[0][usize::from(outcome)] += 1);
        match game.rules.players {
            2 => rows::<2>(game, &block, &columns, log),
            _ => rows::<4>(game, &block, &columns, log),
        }
    }
    Some(histograms)
}

/// Writes a row for each hand in the `columns` that [`LogKernel`] filled.
#[inline(never)]
fn rows<const PLAYERS: usize>(game: &Truco, games: &Games, columns: &[Vec<u8>], log: &mut Log) {
    let all_tied = game.rules.house.all_tied;
    let words = &WORDS[game.rules.suits as usize];
    let (dealt, played) = columns[1..].split_at(slots(PLAYERS));
    for (index, number) in games.numbers.clone().enumerate() {
        let tricks = Tricks(TRICKS.get(columns[0][index]));
        let decision = tricks.decision(all_tied, Seat::FIRST).expect("the hand is over");
        log.row(number, |row| {
            deal_fields(&game.rules, PLAYERS, |slot| dealt[slot][index], row);
            // Whether there is a third trick is unpredictable. So its cards are always written,
            // with a length of 0 if it was not played.
            for (turn, column) in played[..HAND_SIZE * PLAYERS].iter().enumerate() {
                let is_played = turn < 2 * PLAYERS || tricks.result(2) != 0;
                row.word(words[usize::from(column[index])], 3 * usize::from(is_played));
            }
            row.end_words();
            result_fields(decision, PLAYERS, row);
        });
    }
}

/// Writes the fields of a hand that the scalar engine played.
pub(crate) fn fields(rules: &Rules, Played { deal, position }: &Played, row: &mut RowWriter) {
    let view = position.as_logged();
    let words = &WORDS[rules.suits as usize];
    let card = |slot: usize| match slot.checked_sub(1) {
        Some(at) => deal.hands[at / HAND_SIZE].dealt(at % HAND_SIZE).0,
        None => deal.vira.map_or(0, |vira| vira.0),
    };
    deal_fields(rules, rules.players, card, row);
    if rules.is_match {
        row.number(view.leader().number() as u64);
    }
    for event in events(&view) {
        match event {
            Event::Card(_, turn) => row.word(words[usize::from(turn.card.0)], 3),
            Event::Cover(covered) => {
                let word = rules.suits.respelled(&covered.action().spelled());
                word.bytes().chain([b' ']).for_each(|letter| row.word([letter], 1));
            }
            Event::Bet(bet) => {
                bet.call.name().bytes().for_each(|letter| row.word([letter], 1));
                row.word([b'0' + bet.seat.number() as u8, b' '], 2);
            }
        }
    }
    row.end_words();
    result_fields(position.verdict().expect("the hand is over").decision, rules.players, row);
}

/// Writes the vira and the hands. `card` gives the card in each slot of the deal.
#[inline(always)]
fn deal_fields(rules: &Rules, players: usize, card: impl Fn(usize) -> u8, row: &mut RowWriter) {
    let words = &WORDS[rules.suits as usize];
    row.word(words[usize::from(card(0))], 3 * usize::from(rules.variant == Variant::Paulista));
    row.end_words();
    for seat in 0..players {
        for place in 0..HAND_SIZE {
            row.word(words[usize::from(card(1 + HAND_SIZE * seat + place))], 3);
        }
        row.end_words();
    }
}

#[inline(always)]
fn result_fields(decision: Decision, players: usize, row: &mut RowWriter) {
    row.name(&ENDINGS[decision.ending as usize]);
    row.seats(decision.winners(players));
}
