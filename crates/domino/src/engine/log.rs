//! A game as a row of the log, from either engine.

use arrayvec::ArrayVec;
use simstats_core::game::log;
use simstats_core::{MAX_PLAYERS, PaddedName, RowWriter, Seats};

use crate::engine::facts::{BYTES, OPENER, TILES_PLAYED, WINNERS, pack};
use crate::rules::{Deal, Ending, Record, Rules, TILES, Tile};

/// A move of the log, in one byte. A tile is coded as 8 times the half that matches the end, plus
/// its other half.
pub(crate) type Word = u8;
pub(crate) const PASS: Word = 64;
pub(crate) const DRAW: Word = 65;

/// Everything that a log says of a game.
pub(crate) struct LoggedGame {
    pub deal: Deal,
    /// The moves up to the last tile laid or drawn. Any passes after that are left out.
    pub moves: ArrayVec<Word, { TILES * (MAX_PLAYERS + 2) }>,
    /// The ending, which is kept apart because `packed` cannot hold a match's [`Ending::Tied`].
    pub ending: Ending,
    pub packed: [u8; BYTES],
}

impl LoggedGame {
    pub(crate) fn blank() -> LoggedGame {
        let deal = Deal::default();
        LoggedGame { deal, moves: ArrayVec::new(), ending: Ending::Out, packed: [0; BYTES] }
    }

    pub fn of(record: &Record) -> LoggedGame {
        let mut moves = ArrayVec::new();
        for turn in &record.history.turns {
            moves.extend(std::iter::repeat_n(DRAW, turn.drawn.into()));
            moves.push(turn.laid.map_or(PASS, |laid| 7 * laid.matching_half() + laid.tile.pips()));
        }
        let (deal, ending) = (record.deal.clone(), record.verdict.ending);
        let mut logged = LoggedGame { deal, moves, ending, packed: pack(record) };
        logged.drop_last_passes();
        logged
    }

    #[inline(always)]
    pub fn write(&self, rules: &Rules, row: &mut RowWriter) {
        let LoggedGame { deal, moves, ending, packed } = self;
        let [result, _, finish, passes, tiles_drawn] = packed;
        for hand in &deal.hands[..rules.players] {
            write_tiles(hand.iter(), row);
        }
        write_tiles(deal.dorme_in_order().into_iter(), row);
        row.number(u64::from(OPENER.get(*result)) + 1);
        for &word in moves {
            let (letters, length) = WORDS[usize::from(word)];
            row.word(letters, length.into());
        }
        row.end_words();
        row.name(&ENDINGS[*ending as usize]);
        row.seats(Seats(WINNERS.get(*result)));
        row.number(TILES_PLAYED.get(*finish).into());
        row.number((*passes).into());
        if rules.draw.is_some() {
            row.number((*tiles_drawn).into());
        }
    }

    #[inline]
    pub(crate) fn drop_last_passes(&mut self) {
        while self.moves.last() == Some(&PASS) {
            self.moves.pop();
        }
    }
}

/// The text of each [`Word`], and its length with the space after it.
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

/// The text of each tile by its index, with a space after it.
static TILE_WORDS: [[u8; 4]; 256] = {
    let mut words = [*b"    "; 256];
    let mut index = 0;
    while index < TILES {
        words[index] = [b'0' + Tile::at(index).high(), b'x', b'0' + Tile::at(index).low(), b' '];
        index += 1;
    }
    words
};

static ENDINGS: [PaddedName; 6] = PaddedName::of_each(Ending::ALL_NAMES);

pub(crate) fn header(rules: &Rules) -> Vec<String> {
    let drawn = if rules.draw.is_some() { "tiles_drawn" } else { "" };
    let after = format!("dorme opener moves ending winners tiles_played passes {drawn}");
    log::header(rules.scoring.is_some(), "", rules.players, &after)
}

#[inline(always)]
fn write_tiles(tiles: impl Iterator<Item = Tile>, row: &mut RowWriter) {
    for tile in tiles {
        row.word(TILE_WORDS[tile.index()], 4);
    }
    row.end_words();
}
