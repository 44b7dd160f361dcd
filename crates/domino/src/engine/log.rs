//! A game as a row of the log: the texts of its codes, and the row of a game of the scalar engine.

use std::sync::LazyLock;

use simstats_core::game::log;
use simstats_core::{RowWriter, SEATS, Vocabulary};

use crate::rules::{Ending, Record, Rules, Tile};

/// The code of a pass. Below it, a tile is 8 times its first half, plus its other half. In a move,
/// the first half is the one that matches the end.
pub(crate) const PASS: u8 = 64;
/// The code of no text. The next [`MAX_DRAWS`] codes stand for one draw, for two and so on.
pub(crate) const NOTHING: u8 = 65;
pub(crate) const MAX_DRAWS: u8 = 3;

pub(crate) static WORDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    let tiles = (0..PASS).map(|code| format!("{}x{}", code / 8, code % 8));
    let draws = (0..=MAX_DRAWS).map(|draws| vec!["draw"; draws.into()].join(" "));
    Vocabulary::new(tiles.chain(["pass".into()]).chain(draws)).with_pieces(3)
});

pub(crate) static ENDINGS: LazyLock<Vocabulary> =
    LazyLock::new(|| Vocabulary::new(Ending::ALL_NAMES));

pub(crate) fn code_of(tile: Tile) -> u8 {
    8 * tile.high() + tile.low()
}

pub(crate) fn header(rules: &Rules) -> Vec<String> {
    let drawn = if rules.draw.is_some() { "tiles_drawn" } else { "" };
    let after = format!("dorme opener moves ending winners tiles_played passes {drawn}");
    log::header(rules.scoring.is_some(), "", rules.players, &after)
}

/// Writes the fields of a game that the scalar engine played.
pub(crate) fn fields(rules: &Rules, record: &Record, row: &mut RowWriter) {
    let (words, turns) = (&*WORDS, &record.history.turns);
    for hand in &record.deal.hands[..rules.players] {
        row.words(words, hand.iter().map(code_of));
    }
    row.words(words, record.deal.dorme_in_order().into_iter().map(code_of));
    row.number(record.opener().number() as u64);
    // The log ends with the last tile that is laid or drawn.
    let last = turns.iter().rposition(|turn| turn.laid.is_some() || turn.drawn > 0).unwrap_or(0);
    let codes = turns[..=last].iter().enumerate().flat_map(|(index, turn)| {
        let pass = if index < last { PASS } else { NOTHING };
        let code = turn.laid.map_or(pass, |laid| 7 * laid.matching_half() + laid.tile.pips());
        std::iter::repeat_n(NOTHING + 1, turn.drawn.into()).chain([code])
    });
    row.words(words, codes);
    row.words(&ENDINGS, [record.verdict.ending as u8]);
    row.words(&SEATS, [record.verdict.winners.0]);
    row.number(record.tiles_played() as u64);
    row.number(record.passes() as u64);
    if rules.draw.is_some() {
        row.number(record.tiles_drawn as u64);
    }
}
