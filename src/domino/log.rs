//! A game as a row of the log.

use arrayvec::ArrayVec;

use super::check::measure;
use super::game::Domino;
use super::metrics;
use super::pieces::Tile;
use super::record::Record;
use super::rules::Rules;
use super::table::{Move, Turn};
use crate::game::histograms_of;
use crate::game::log::{self, Log};
use crate::game::matches::MatchCounts;
use crate::{Error, Games, Seat, Tally};

const FACTS: [&str; 4] = ["doubles", "pips", "suits", "longest_suit"];

pub(super) fn header(rules: &Rules, has_facts: bool) -> Vec<String> {
    let drawn = if rules.draw.is_some() { "tiles_drawn" } else { "" };
    let facts = log::fact_columns(if has_facts { rules.players } else { 0 }, &FACTS);
    let after = format!("dorme opener moves ending winners tiles_played passes {drawn} {facts}");
    log::header(rules.scoring.is_some(), "", rules.players, &after)
}

pub(super) fn write(game: &Domino, games: &Games, log: &mut Log) -> Result<Tally, Error> {
    let rules = &game.rules;
    if let Some(scoring) = rules.scoring {
        let mut counts = MatchCounts::default();
        for number in games.numbers.clone() {
            let race = game.play_match(scoring, games.seed, number, |race, record, pay| {
                log.match_row(race, pay.points(), |log| fields(record, rules, log));
            })?;
            counts.add(race.finish());
        }
        return Ok(metrics::of_matches(rules.players).tally(&counts));
    }
    let histograms = histograms_of(games.dice().map(|mut dice| {
        let record = game.play_single(&mut dice)?;
        log.row(dice.game(), |log| fields(&record, rules, log));
        Ok(metrics::pack(&record))
    }))?;
    Ok(metrics::tally(rules, &histograms))
}

fn fields(record: &Record, rules: &Rules, log: &mut Log) {
    for hand in &record.deal.hands[..rules.players] {
        log.words(hand.iter().map(spelled));
    }
    log.words(record.deal.dorme_in_order().into_iter().map(spelled));
    log.field(record.opener());
    log.words(moves(&record.history.turns));
    log.field(record.verdict.ending.name());
    log.seats(record.verdict.winners);
    log.field(record.tiles_played());
    log.field(record.passes());
    if rules.draw.is_some() {
        log.field(record.tiles_drawn);
    }
    for seat in Seat::all(if log.has_facts { rules.players } else { 0 }) {
        let [doubles, pips, longest, lengths @ ..] = measure(record.deal.hands[seat.index()]);
        let suits = lengths.iter().filter(|&&length| length > 0).count() as u8;
        log.facts(seat, record.verdict.winners, &[doubles, pips, suits, longest]);
    }
}

/// They end with the last tile laid or drawn, so a last turn that lays nothing gets no `pass`.
fn moves(turns: &[Turn]) -> impl Iterator<Item = ArrayVec<u8, 4>> {
    (1..).zip(turns).flat_map(|(number, turn)| {
        let deed = match turn.laid {
            Some(laid) => Some(ArrayVec::from_iter(laid.spelled())),
            None => (number < turns.len()).then(|| ArrayVec::from(*b"pass")),
        };
        std::iter::repeat_n(ArrayVec::from(*b"draw"), turn.drawn.into()).chain(deed)
    })
}

fn spelled(tile: Tile) -> [u8; 3] {
    Move { tile, end: None }.spelled()
}
