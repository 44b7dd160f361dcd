//! A game as a row of the log.

use arrayvec::ArrayVec;

use super::deal::dorme;
use super::game::Domino;
use super::metrics;
use super::pieces::Tile;
use super::play::Record;
use super::rules::Rules;
use crate::game::histograms_of;
use crate::game::log::{self, Log};
use crate::game::matches::each_match;
use crate::{Error, Games, Tally};

pub(super) fn header(rules: &Rules) -> Vec<String> {
    let after = "dorme opener moves ending winners tiles_played passes";
    log::header(rules.scoring.is_some(), "", rules.players, after)
}

pub(super) fn write(game: &Domino, games: &Games, log: &mut Log) -> Result<Tally, Error> {
    let players = game.rules.players;
    if let Some(scoring) = game.rules.scoring {
        return metrics::OF_MATCHES.tally(each_match(games, |seed, number| {
            game.play_match(scoring, seed, number, |race, record, pay| {
                log.match_row(race, pay.points(), |log| fields(record, players, log));
            })
        }));
    }
    let histograms = histograms_of(games.dice().map(|mut dice| {
        let record = game.play_single(&mut dice)?;
        log.row(dice.game(), |log| fields(&record, players, log));
        Ok(metrics::pack(&record))
    }))?;
    Ok(metrics::tally(&game.rules, &histograms))
}

fn fields(record: &Record, players: usize, log: &mut Log) {
    for hand in record.dealt[..players].iter().chain([&dorme(&record.dealt)]) {
        log.words(hand.iter().map(|tile| spelled(tile, tile.high())));
    }
    log.field(record.opener());
    log.words(record.history.turns.iter().map(|turn| match turn.laid {
        Some(laid) => ArrayVec::from_iter(spelled(laid.tile, laid.matching_half())),
        None => ArrayVec::from(*b"pass"),
    }));
    log.field(record.verdict.ending.name());
    log.seats(record.verdict.winners);
    log.field(record.tiles_played());
    log.field(record.passes());
}

/// `6x5`, which no spreadsheet turns into a date, with the half `first` in front.
fn spelled(tile: Tile, first: u8) -> [u8; 3] {
    [b'0' + first, b'x', b'0' + tile.pips() - first]
}
