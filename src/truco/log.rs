//! A hand as a row of the log.

use arrayvec::ArrayVec;

use super::betting::{Betting, Call};
use super::matches::{Event, Record};
use super::{Card, Rules, Truco, metrics};
use crate::game::histograms_of;
use crate::game::log::{self, Log};
use crate::game::matches::each_match;
use crate::{Error, Games, Seat, Tally};

pub(super) fn header(rules: &Rules) -> Vec<String> {
    let after = if rules.is_match { "opener moves ending winners" } else { "moves ending winners" };
    log::header(rules.is_match, "vira", rules.players, after)
}

pub(super) fn write(game: &Truco, games: &Games, log: &mut Log) -> Result<Tally, Error> {
    let players = game.rules.players;
    if game.rules.is_match {
        return metrics::of_matches(players).tally(each_match(games, |seed, number| {
            game.play_match(seed, number, |hand| {
                log.match_row(&hand.race, hand.points, |log| {
                    fields(hand.record, Some(hand.leader), log)
                });
            })
        }));
    }
    let histograms = histograms_of(games.dice().map(|mut dice| {
        let deal = &game.dealer.deal(&mut dice);
        let table = &game.play_single(deal, &mut dice)?;
        let record = Record { deal, table, betting: &Betting::default() };
        log.row(dice.game(), |log| fields(record, None, log));
        Ok(metrics::pack(deal, table.tricks()))
    }))?;
    Ok(metrics::tally(players, &histograms))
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
