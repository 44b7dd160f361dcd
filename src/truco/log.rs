//! A hand as a row of the log.

use arrayvec::ArrayVec;

use super::betting::{Betting, Call};
use super::matches::{Event, Record};
use super::{Card, Rules, Truco};
use crate::log::{self, Log};
use crate::stream::Key;
use crate::{Dice, Error, Seat};

pub(super) fn header(rules: &Rules) -> Vec<String> {
    let after = if rules.is_match { "opener moves ending winners" } else { "moves ending winners" };
    log::header(rules.is_match, "vira", rules.players, after)
}

pub(super) fn write(game: &Truco, seed: u64, number: u64, log: &mut Log) -> Result<(), Error> {
    if game.rules.is_match {
        game.play_match(seed, number, |hand| {
            log.match_row(&hand.race, hand.points, |log| {
                fields(hand.record, Some(hand.leader), log)
            });
        })?;
    } else {
        let dice = &mut Dice::new(Key::of_games(seed), number);
        let deal = &game.dealer.deal(dice);
        let record =
            Record { deal, table: &game.play_single(deal, dice)?, betting: &Betting::default() };
        log.row(number, |log| fields(record, None, log));
    }
    Ok(())
}

fn fields(record: Record, opener: Option<Seat>, log: &mut Log) {
    log.words(record.deal.vira.map(Card::spelled));
    for hand in &record.deal.hands[..record.table.players] {
        log.words(hand.iter().map(|card| card.spelled()));
    }
    if let Some(opener) = opener {
        log.field(opener);
    }
    log.words(record.events().map(spelled));
    log.field(record.ending_name());
    log.seats(record.winners());
}

fn spelled(event: Event) -> ArrayVec<u8, 8> {
    match event {
        Event::Card(_, turn) => turn.card.spelled().into_iter().collect(),
        Event::Bet(bet) => {
            let call = match bet.call {
                Call::Raise => "raise",
                Call::Accept => "accept",
                Call::Refuse => "refuse",
                Call::Concede => "concede",
            };
            call.bytes().chain([b'0' + bet.seat.number() as u8]).collect()
        }
    }
}
