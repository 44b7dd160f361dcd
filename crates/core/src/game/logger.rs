//! Writes the log's rows of whole games and matches, from either engine.
//!
//! The scalar engine writes a row from the record of a game. A kernel has no such record. It gives
//! each field as one-byte codes, a vector of them for each word, and pads shorter fields with a code
//! that stands for no text. Writing a row is then a table lookup for each word, with no branch that
//! depends on the game.

use std::sync::LazyLock;

use fearless_simd::prelude::{Simd, SimdBase};

use crate::{
    Bytes, Column, Dice, Fact, KernelOutput, Key, Kind, LAST_DIGITS, Log, Mask, MatchState,
    NUMBERS, Result, RowWriter, Table, Vocabulary, WideBytes, WordTable, split_number,
};

/// The bytes of log that a kernel should code at once, which keeps the codes in the CPU's cache.
const BLOCK_BYTES: u64 = 1 << 17;
/// The fewest games that a kernel codes at once, to fill all its batches.
const SMALLEST_BLOCK: u64 = 512;

/// The hundreds that start a number, and no digit for 0.
static HUNDREDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    Vocabulary::new([String::new()].into_iter().chain((1..255).map(|it| it.to_string())))
});

/// A row of the log for each game of a batch, as codes.
pub struct CodedRow {
    /// One vector after another. The first flags the games that have this row, then each word has
    /// one, and the last are the logged facts.
    codes: Vec<u8>,
    /// The texts of each word's codes.
    tables: Vec<&'static WordTable>,
}

impl CodedRow {
    /// An empty row for the `games`, with room for about so many `words`.
    #[inline(always)]
    pub fn new<S: Simd>(games: Mask<S>, words: usize) -> CodedRow {
        let codes = Vec::with_capacity(words * Bytes::<S>::GAMES);
        let mut row = CodedRow { codes, tables: Vec::with_capacity(words) };
        row.fact(games.select(1, 0));
        row
    }

    /// Appends a field with a word for each of the `codes`, of which there may be none.
    #[inline(always)]
    pub fn words<S: Simd>(&mut self, vocabulary: &'static Vocabulary, codes: &[Bytes<S>]) {
        let Some((&first, further)) = codes.split_first() else {
            self.tables.push(&vocabulary.first);
            return self.codes.resize(self.codes.len() + Bytes::<S>::GAMES, u8::MAX);
        };
        self.word(&vocabulary.first, first);
        for &codes in further {
            self.word(&vocabulary.further, codes);
        }
    }

    #[inline(always)]
    pub fn number<S: Simd>(&mut self, number: Bytes<S>) {
        self.word(&NUMBERS.first, number);
    }

    /// Appends a number of up to 25,499.
    #[inline(always)]
    pub fn wide_number<S: Simd>(&mut self, number: WideBytes<S>) {
        if !number.reaches(256).any() {
            return self.number(number.low);
        }
        let (mut hundreds, mut rest) = (number.low, number.low);
        for lane in Mask::splat(rest.simd(), true).lanes() {
            let split = split_number(number.lane(lane).into());
            hundreds.set_lane(lane, split.0 as u8);
            rest.set_lane(lane, split.1);
        }
        self.word(&HUNDREDS.first, hundreds);
        self.word(&LAST_DIGITS, rest);
    }

    /// Appends the values of the next logged fact.
    #[inline(always)]
    pub fn fact<S: Simd>(&mut self, values: Bytes<S>) {
        self.codes.extend_from_slice(values.0.as_slice());
    }

    #[inline(always)]
    fn word<S: Simd>(&mut self, table: &'static WordTable, codes: Bytes<S>) {
        self.tables.push(table);
        self.fact(codes);
    }
}

/// The columns that a run appends to the usual ones of a game's log.
pub(crate) struct Logger<T: Table> {
    pub keys: Vec<T::Key>,
    /// The fact of each of the `keys`.
    pub facts: Vec<Fact>,
    /// The seats' strategies, in the log of a comparison.
    pub lineup: Option<String>,
}

impl<T: Table> Logger<T> {
    pub fn new(facts: Vec<(T::Key, Fact)>, lineup: Option<String>) -> Self {
        let (keys, facts) = facts.into_iter().unzip();
        Logger { keys, facts, lineup }
    }

    /// Writes the rows of game or match `number`, which a kernel has played.
    #[inline(always)]
    pub fn write_coded(&self, is_match: bool, output: &KernelOutput, number: u64, log: &mut Log) {
        let (rows, lane, width) = output.rows_of(number);
        for (hand, CodedRow { codes, tables }) in (1..).zip(rows) {
            let mut at = lane;
            if codes[at] == 0 {
                break;
            }
            log.row(
                number,
                #[inline(always)]
                |row| {
                    if is_match {
                        row.number(hand);
                    }
                    let mut next = || {
                        at += width;
                        codes[at]
                    };
                    tables.iter().for_each(|table| row.word(&table[usize::from(next())]));
                    self.append(row, std::iter::repeat_with(next));
                },
            );
        }
    }

    /// An empty column for each that a log of `table` has.
    pub fn blank_columns(&self, table: &T) -> Vec<Column> {
        let of_fact = |fact: &Fact| match fact.family.kind {
            Kind::YesNo => Column::Truth(Vec::new()),
            kind if kind.value(0).name.is_none() => Column::Whole(Vec::new()),
            _ => Column::Text(Vec::new()),
        };
        let header = table.log_header();
        let own =
            header.iter().map(|name| Column::named(name)).chain(self.facts.iter().map(of_fact));
        own.chain(self.lineup.iter().map(|_| Column::Text(Vec::new()))).collect()
    }

    /// The number of games or matches that a kernel should code at once.
    pub fn block(&self, table: &T) -> u64 {
        (BLOCK_BYTES / self.usual_bytes(table)).next_power_of_two().max(SMALLEST_BLOCK)
    }

    /// A typical size of the rows of one game or match.
    pub fn usual_bytes(&self, table: &T) -> u64 {
        let hands = if table.match_format().is_some() { 10 } else { 1 };
        hands * (table.usual_row_bytes() + 4 * self.keys.len() as u64)
    }

    /// Plays game or match `number` on the scalar engine, and writes its rows. Returns the first
    /// byte of its outcome, as a kernel would.
    pub fn write(&self, table: &T, seed: u64, number: u64, log: &mut Log) -> Result<u8> {
        if table.match_format().is_some() {
            return Ok(self.series(table, seed, number, Some(log))?.finish().winner as u8);
        }
        Ok(table.outcome(&self.game(table, seed, number, Some(log))?)[0])
    }

    /// Plays single game `number` on the scalar engine, and writes its row to any `log`.
    pub fn game(&self, table: &T, seed: u64, number: u64, log: Logged) -> Result<T::Played> {
        let played = table.played(&mut Dice::new(Key::of_games(seed), number))?;
        let Some(log) = log else { return Ok(played) };
        log.row(number, |row| {
            table.write_fields(&played, row);
            self.append(row, self.keys.iter().map(|&key| table.value(&played, key)));
        });
        Ok(played)
    }

    /// Plays match `number` on the scalar engine, and writes a row for each hand to any `log`.
    pub fn series(&self, table: &T, seed: u64, number: u64, mut log: Logged) -> Result<MatchState> {
        table.watch_match(seed, number, |then, hand, points| {
            let Some(log) = &mut log else { return };
            log.row(number, |row| {
                row.number(then.hands_played);
                table.write_fields(hand, row);
                for value in [points, then.score[0], then.score[1]] {
                    row.number(value.into());
                }
                self.append(row, self.keys.iter().map(|&key| table.value(hand, key)));
            });
        })
    }

    #[inline(always)]
    fn append(&self, row: &mut RowWriter, values: impl Iterator<Item = u8>) {
        for (fact, code) in self.facts.iter().zip(values) {
            match fact.family.kind.value(code.into()).name {
                Some(name) => row.text(name),
                None => row.number(code.into()),
            }
        }
        if let Some(lineup) = &self.lineup {
            row.text(lineup);
        }
    }
}

/// The log of a run, if it has one.
pub(crate) type Logged<'a> = Option<&'a mut Log>;
