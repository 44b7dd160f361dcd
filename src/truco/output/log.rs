//! A hand as a row of the log.

use arrayvec::ArrayVec;

use crate::game::histograms_of;
use crate::game::log::{self, Log};
use crate::game::matches::MatchCounts;
use crate::truco::engine::{Truco, metrics};
use crate::truco::rules::{Card, Deal, Event, Position, Rules, Verdict, events};
use crate::{Error, Games, Seat, Tally};

pub(crate) fn header(rules: &Rules, has_facts: bool) -> Vec<String> {
    let after = if rules.is_match { "opener moves ending winners" } else { "moves ending winners" };
    let facts = log::fact_columns(if has_facts { rules.players } else { 0 }, &["manilhas"]);
    log::header(rules.is_match, "vira", rules.players, &format!("{after} {facts}"))
}

pub(crate) fn write(game: &Truco, games: &Games, log: &mut Log) -> Result<Tally, Error> {
    let players = game.rules.players;
    if game.rules.is_match {
        let mut counts = MatchCounts::default();
        for number in games.numbers.clone() {
            let race = game.play_match(games.seed, number, |race, deal, position| {
                let points = position.verdict().map_or(0, Verdict::points);
                log.match_row(race, points, |log| fields(&game.rules, deal, position, log));
            })?;
            counts.add(race.finish());
        }
        return Ok(metrics::of_matches(players).tally(&counts));
    }
    let histograms = histograms_of(games.dice().map(|mut dice| {
        let deal = &game.dealer.deal(&mut dice);
        let mut position = Position::start(&game.rules, deal, Seat::FIRST, None);
        game.play_single(&mut position, &mut dice)?;
        log.row(dice.game(), |log| fields(&game.rules, deal, &position, log));
        Ok(metrics::pack(game.rules.house.deck, deal, position.state().board.tricks()))
    }))?;
    Ok(metrics::tally(&game.rules, &histograms))
}

fn fields(rules: &Rules, deal: &Deal, position: &Position, log: &mut Log) {
    let view = position.seen_by(Seat::FIRST);
    log.words(deal.vira.map(Card::spelled));
    for hand in &deal.hands[..rules.players] {
        log.words(hand.iter().map(|card| card.spelled()));
    }
    if rules.is_match {
        log.number(view.leader().number());
    }
    log.words(events(&view).map(spelled));
    if let Some(verdict) = position.verdict() {
        log.words([verdict.ending().name()]);
        let winners = verdict.decision.winners(rules.players);
        log.seats(winners);
        for seat in Seat::all(if log.has_facts { rules.players } else { 0 }) {
            log.facts(seat, winners, &[deal.manilhas_held(seat.index(), rules.house.deck) as u8]);
        }
    }
}

fn spelled(event: Event) -> ArrayVec<u8, 8> {
    match event {
        Event::Card(_, turn) => turn.card.spelled().into_iter().collect(),
        Event::Bet(bet) => {
            bet.call.name().bytes().chain([b'0' + bet.seat.number() as u8]).collect()
        }
    }
}
