//! Writes the log's rows of whole games and matches, from either engine.
//!
//! The scalar engine writes a row from the record of a game. A kernel has no such record. It gives
//! each field as one-byte codes, a vector of them for each word, and pads shorter fields with a code
//! that stands for no text. Writing a row is then a table lookup for each word, with no branch that
//! depends on the game. Runs of tiles or cards are quicker still: the kernel spells them with vectors
//! of letters, and transposes those into a word for each game.

use std::sync::LazyLock;

use fearless_simd::prelude::{Simd, SimdBase};

use crate::{
    Bytes, Column, Dice, Fact, KernelOutput, Key, Kind, LAST_DIGITS, Log, Mask, MatchState,
    NUMBERS, Result, RowWriter, Table, Vocabulary, WORD_BYTES, WideBytes, Word, WordTable,
    field_in_parts, outlined, split_number,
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
    /// One vector after another. The first flags the games that have this row, then come the words,
    /// and the last are the logged facts.
    codes: Vec<u8>,
    /// For each word, the texts of its vector of codes. `None` where the kernel has spelled the
    /// word, and `codes` holds a whole [`Word`] for each game.
    tables: Vec<Option<&'static WordTable>>,
}

impl CodedRow {
    /// An empty row for the `games`, with room for about so many `letters`.
    #[inline(always)]
    pub fn new<S: Simd>(games: Mask<S>, letters: usize) -> CodedRow {
        let codes = Vec::with_capacity(letters * Bytes::<S>::GAMES);
        let mut row = CodedRow { codes, tables: Vec::with_capacity(letters / 2) };
        row.fact(games.select(1, 0));
        row
    }

    /// Appends a field with a word for each of the `codes`, of which there may be none.
    #[inline(always)]
    pub fn words<S: Simd>(&mut self, vocabulary: &'static Vocabulary, codes: &[Bytes<S>]) {
        let Some((&first, further)) = codes.split_first() else {
            self.tables.push(Some(&vocabulary.first));
            return self.codes.resize(self.codes.len() + Bytes::<S>::GAMES, u8::MAX);
        };
        self.word(&vocabulary.first, first);
        for &codes in further {
            self.word(&vocabulary.further, codes);
        }
    }

    /// Appends the pieces with these `codes` to the rows of the games in `shown`. A piece starts a
    /// field if its bit is set in `starts`.
    pub fn pieces<S: Simd>(
        &mut self,
        vocabulary: &Vocabulary,
        codes: &[Bytes<S>],
        starts: u32,
        shown: Mask<S>,
    ) {
        let (zero, bits) = (shown.select(0, 0), vocabulary.low_bits);
        let ([high, low], width) = (&vocabulary.letters, vocabulary.piece().len());
        let (middle, per_word) = (vocabulary.piece()[2], (WORD_BYTES - 1) / width);
        outlined!(zero.simd(), {
            let mut starts = starts;
            for codes in codes.chunks(per_word) {
                let mut letters = [zero + middle; WORD_BYTES];
                for (piece, &code) in letters.chunks_exact_mut(width).zip(codes) {
                    piece[0] = zero + if starts & 1 == 1 { b',' } else { b' ' };
                    piece[1] = (code >> bits).look_up(high);
                    piece[width - 1] = (code & (1 << bits) - 1).look_up(low);
                    starts >>= 1;
                }
                letters[WORD_BYTES - 1] = shown.select((codes.len() * width) as u8, 0);
                self.tables.push(None);
                for words in transposed(letters) {
                    self.fact(words);
                }
            }
        });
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
        self.tables.push(Some(table));
        self.fact(codes);
    }
}

/// The first byte of each of the `vectors`, then the second of each, and so on.
#[inline(always)]
fn transposed<S: Simd>(mut vectors: [Bytes<S>; WORD_BYTES]) -> [Bytes<S>; WORD_BYTES] {
    for _ in 0..WORD_BYTES.ilog2() {
        let before = vectors;
        for (index, pair) in vectors.as_chunks_mut().0.iter_mut().enumerate() {
            let (low, high) = before[index].0.interleave(before[index + WORD_BYTES / 2].0);
            *pair = [Bytes(low), Bytes(high)];
        }
    }
    vectors
}

/// The columns that a run appends to the usual ones of a game's log.
pub(crate) struct Logger<T: Table> {
    pub keys: Vec<T::Key>,
    /// The fact of each of the `keys`.
    pub facts: Vec<Fact>,
    /// The texts of each fact's values, in as many parts as the longest needs.
    texts: Vec<Vec<WordTable>>,
    /// The seats' strategies, in the log of a comparison.
    pub lineup: Option<String>,
}

impl<T: Table> Logger<T> {
    pub fn new(facts: Vec<(T::Key, Fact)>, lineup: Option<String>) -> Self {
        let (keys, facts): (_, Vec<Fact>) = facts.into_iter().unzip();
        let texts = facts.iter().map(|fact| field_in_parts(fact.family.kind.texts()));
        Logger { keys, texts: texts.collect(), facts, lineup }
    }

    /// Writes the rows of game or match `number`, which a kernel has played.
    #[inline(always)]
    pub fn write_coded(&self, is_match: bool, output: &KernelOutput, number: u64, log: &mut Log) {
        let (rows, lane, width) = output.rows_of(number);
        for (hand, CodedRow { codes, tables }) in (1..).zip(rows) {
            let (flags, mut codes) = codes.split_at(width);
            if flags[lane] == 0 {
                break;
            }
            log.row(
                number,
                #[inline(always)]
                |row| {
                    if is_match {
                        row.number(hand);
                    }
                    for table in tables {
                        if let Some(table) = table {
                            row.word(&table[usize::from(codes[lane])]);
                            codes = &codes[width..];
                        } else {
                            row.word(&Word(codes.as_chunks().0[lane]));
                            codes = &codes[WORD_BYTES * width..];
                        }
                    }
                    self.append(row, (lane..).step_by(width).map(|at| codes[at]));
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
        for (parts, code) in self.texts.iter().zip(values) {
            parts.iter().for_each(|part| row.word(&part[usize::from(code)]));
        }
        if let Some(lineup) = &self.lineup {
            row.text(lineup);
        }
    }
}

/// The log of a run, if it has one.
pub(crate) type Logged<'a> = Option<&'a mut Log>;
