//! A game as a row of the log.

use crate::domino::engine::metrics::{
    OPENER, TILES_PLAYED, WINNERS, {self},
};
use crate::domino::engine::{DRAW, Domino, PASS, Transcript};
use crate::domino::rules::{Draw, Ending, Rules, Scoring, TILES, Tile};
use crate::game::log::{
    Log, Name, Row, {self},
};
use crate::game::seat::Seats;
use crate::{Games, Tally};

/// Each word of a transcript as the log spells it, and its length with the space after it.
static WORDS: [([u8; 8], u8); 256] = {
    let mut words = [(*b"0x0     ", 4); 256];
    let mut word = 0;
    while word < PASS {
        words[word as usize].0[0] += word / 8;
        words[word as usize].0[2] += word % 8;
        word += 1;
    }
    words[PASS as usize] = (*b"pass    ", 5);
    words[DRAW as usize] = (*b"draw    ", 5);
    words
};

static TILE_WORDS: [[u8; 4]; 256] = {
    let mut words = [*b"    "; 256];
    let mut index = 0;
    while index < TILES {
        words[index] = [b'0' + Tile::at(index).high(), b'x', b'0' + Tile::at(index).low(), b' '];
        index += 1;
    }
    words
};

static ENDINGS: [Name; 5] = Name::of_each(Ending::ALL_NAMES);

pub(super) fn header(rules: &Rules) -> Vec<String> {
    let drawn = if rules.draw.is_some() { "tiles_drawn" } else { "" };
    let after = format!("dorme opener moves ending winners tiles_played passes {drawn}");
    log::header(rules.scoring.is_some(), "", rules.players, &after)
}

/// Every column that a log may have, at any table.
pub(crate) fn log_columns() -> Vec<String> {
    let rules = Rules::new(4, 6).draw(Draw::One);
    let facts = super::describe::facts(&rules.setup()).all.into_iter().map(|fact| fact.name);
    let of_matches = header(&rules.matches(Scoring::Latin));
    of_matches.into_iter().chain(facts).chain(["strategies".into()]).collect()
}

/// Single games, unless no kernel plays them.
pub(super) fn on_kernel(game: &Domino, games: &Games, log: &mut Log) -> Option<Tally> {
    let rules = &game.rules;
    let mut histograms = [[0; 256]; metrics::BYTES];
    let mut write = |number: u64, transcript: &Transcript| {
        log.row(number, |row| fields(transcript, rules, row));
        for (histogram, byte) in histograms.iter_mut().zip(transcript.packed) {
            histogram[usize::from(byte)] += 1;
        }
    };
    game.kernel.as_ref()?.transcribe(games, &mut write)?;
    Some(metrics::tally(rules, &histograms))
}

#[inline(always)]
pub(super) fn fields(transcript: &Transcript, rules: &Rules, row: &mut Row) {
    let Transcript { deal, moves, ending, packed: [result, _, finish, passes, tiles_drawn] } =
        transcript;
    let winners = Seats(WINNERS.get(*result));
    for hand in &deal.hands[..rules.players] {
        tiles(hand.iter(), row);
    }
    tiles(deal.dorme_in_order().into_iter(), row);
    row.number(u64::from(OPENER.get(*result)) + 1);
    for &word in moves {
        let (letters, length) = WORDS[usize::from(word)];
        row.word(letters, length.into());
    }
    row.end_words();
    row.name(&ENDINGS[*ending as usize]);
    row.seats(winners);
    row.number(TILES_PLAYED.get(*finish).into());
    row.number((*passes).into());
    if rules.draw.is_some() {
        row.number((*tiles_drawn).into());
    }
}

#[inline(always)]
fn tiles(tiles: impl Iterator<Item = Tile>, row: &mut Row) {
    for tile in tiles {
        row.word(TILE_WORDS[tile.index()], 4);
    }
    row.end_words();
}
