//! What is counted: a game packed into five bytes, and the rows that follow from those.

use super::facts::OPENINGS;
use crate::counts::tally::{ALL, Tally};
use crate::domino::rules::{Ending, LastTile, Record, Rules, Tie, VALUES};
use crate::game::{MAX_PLAYERS, MatchMetrics, Seat, Seats};
use crate::vector::Field;

/// The bytes are the result, the start, the finish, the number of passes, and of tiles drawn.
pub(crate) const BYTES: usize = 5;

// The result.
pub(crate) const WINNERS: Field = Field::bits(0..4);
/// The number of the [`Ending`], where all from `Shared` on are alike. [`ending`] reads it.
pub(crate) const ENDING: Field = Field::bits(4..6);
pub(crate) const OPENER: Field = Field::bits(6..8);
// The start. Both engines count seat 1's doubles before the opening.
pub(crate) const SEAT_1_WON: Field = Field::bits(0..1);
pub(crate) const DOUBLES_HELD: Field = Field::bits(1..4);
/// The opening double's value, or 7 for another tile.
pub(crate) const OPENING: Field = Field::bits(4..7);
pub(crate) const REDEALT: Field = Field::bits(7..8);
// The finish.
pub(crate) const TILES_PLAYED: Field = Field::bits(0..5);
/// 0 for a block, else 1 more than the [`LastTile`].
pub(crate) const LAST_TILE: Field = Field::bits(5..8);

pub(crate) fn of_matches(players: usize) -> MatchMetrics {
    MatchMetrics { players, events: "blocked_hands" }
}

/// The ending of a single game with this `code` in [`ENDING`].
pub(crate) fn ending(tie: Tie, code: u8) -> Ending {
    match Ending::ALL[usize::from(code)] {
        Ending::Shared if tie == Tie::Blocker => Ending::Blocker,
        ending => ending,
    }
}

pub(crate) fn pack(record: &Record) -> [u8; BYTES] {
    let (winners, ending) = (record.verdict.winners, record.verdict.ending);
    let opening =
        record.history.turns[0].laid.map(|laid| laid.tile).filter(|tile| tile.is_double());
    let last_tile = if ending == Ending::Out { 1 + record.last_tile() as u8 } else { 0 };
    [
        WINNERS.put(winners.0)
            | ENDING.put((ending as u8).min(Ending::Shared as u8))
            | OPENER.put(record.opener().index() as u8),
        SEAT_1_WON.put(u8::from(winners.contains(Seat::FIRST)))
            | DOUBLES_HELD.put(record.deal.hands[0].doubles().len() as u8)
            | OPENING.put(opening.map_or(VALUES, |tile| tile.high()))
            | REDEALT.put(u8::from(record.deal.is_redeal)),
        TILES_PLAYED.put(record.tiles_played() as u8) | LAST_TILE.put(last_tile),
        record.passes() as u8,
        record.tiles_drawn as u8,
    ]
}

pub(crate) fn tally(rules: &Rules, histograms: &[[u64; 256]; BYTES]) -> Tally {
    let [results, starts, finishes, passes, tiles_drawn] = histograms;
    let players = rules.players;
    let games = results.iter().sum();
    let (mut by_seat, mut by_position) = ([0; MAX_PLAYERS], [0; MAX_PLAYERS]);
    for (result, &count) in (0..=u8::MAX).zip(results).filter(|(_, count)| **count > 0) {
        let opener = Seat::at(OPENER.get(result).into());
        for winner in Seats(WINNERS.get(result)).iter() {
            by_seat[winner.index()] += count;
            by_position[winner.turns_after(opener, players)] += count;
        }
    }
    let mut by_doubles = [[0; 2]; 8];
    for (start, count) in (0..=u8::MAX).zip(starts) {
        by_doubles[usize::from(DOUBLES_HELD.get(start))][usize::from(SEAT_1_WON.get(start))] +=
            count;
    }
    let mut endings = vec![0; Ending::listed(rules.tie)];
    for (code, count) in (0..).zip(ENDING.histogram(results)) {
        endings[ending(rules.tie, code) as usize] = count;
    }
    let mut openings = OPENING.histogram(starts);
    openings[..VALUES.into()].reverse();

    let mut tally = Tally::new();
    tally.rates("win", 1.., &by_seat[..players], games);
    tally.rates("win_by_position", 1.., &by_position[..players], games);
    tally.rate("blocked", ALL, endings[1..].iter().sum(), games);
    tally.shares("ending", Ending::ALL_NAMES, &endings);
    tally.shares("tie_break", ["not_needed", "lowest_double", "shared", "blocker"], &endings[1..]);
    tally.shares("last_tile", LastTile::NAMES, &LAST_TILE.histogram(finishes)[1..]);
    tally.shares("opening", OPENINGS.iter().map(|opening| opening.0), &openings);
    tally.holdings("doubles", &by_doubles[..=rules.hand_size.min(VALUES.into())]);
    tally.histogram("tiles_played", &TILES_PLAYED.histogram(finishes));
    tally.histogram("passes", passes);
    if rules.draw.is_some() {
        tally.histogram("tiles_drawn", tiles_drawn);
    }
    if rules.redeal.is_some() {
        tally.rate("redealt", ALL, REDEALT.histogram(starts)[1], games);
    }
    tally
}
