//! A game as a row of the log.

use arrayvec::ArrayVec;

use crate::domino::engine::{Domino, HandFacts, metrics};
use crate::domino::rules::{Move, Record, Rules, Tile, Turn};
use crate::game::histograms_of;
use crate::game::log::{self, Log};
use crate::game::matches::MatchCounts;
use crate::{Error, Games, Seat, Tally};

const FACTS: [&str; 4] = ["doubles", "pips", "suits", "longest_suit"];

pub(crate) fn header(rules: &Rules, has_facts: bool) -> Vec<String> {
    let drawn = if rules.draw.is_some() { "tiles_drawn" } else { "" };
    let facts = log::fact_columns(if has_facts { rules.players } else { 0 }, &FACTS);
    let after = format!("dorme opener moves ending winners tiles_played passes {drawn} {facts}");
    log::header(rules.scoring.is_some(), "", rules.players, &after)
}

pub(crate) fn write(game: &Domino, games: &Games, log: &mut Log) -> Result<Tally, Error> {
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
    log.number(record.opener().number());
    log.words(moves(&record.history.turns));
    log.words([record.verdict.ending.name()]);
    log.seats(record.verdict.winners);
    log.number(record.tiles_played());
    log.number(record.passes());
    if rules.draw.is_some() {
        log.number(record.tiles_drawn);
    }
    for seat in Seat::all(if log.has_facts { rules.players } else { 0 }) {
        let hand = HandFacts::of(record.deal.hands[seat.index()]);
        log.facts(
            seat,
            record.verdict.winners,
            &[hand.doubles, hand.pips, hand.suits(), hand.longest_suit()],
        );
    }
}

/// They end with the last tile laid or drawn, so a last turn that lays nothing gets no `pass`.
fn moves(turns: &[Turn]) -> impl Iterator<Item = ArrayVec<u8, 4>> {
    (1..).zip(turns).flat_map(|(number, turn)| {
        let word = match turn.laid {
            Some(laid) => Some(ArrayVec::from_iter(laid.spelled())),
            None => (number < turns.len()).then(|| ArrayVec::from(*b"pass")),
        };
        std::iter::repeat_n(ArrayVec::from(*b"draw"), turn.drawn.into()).chain(word)
    })
}

fn spelled(tile: Tile) -> [u8; 3] {
    Move { tile, end: None }.spelled()
}
