//! Writes the log's rows of whole games and matches, from either engine.
//!
//! The scalar engine writes a row from the record of a game. A kernel has no such record. It gives
//! each field as one-byte codes, a vector of them for each word, and pads shorter fields with a code
//! that stands for no text. Writing a row is then a table lookup for each word, with no branch that
//! depends on the game.

use fearless_simd::Simd;
use fearless_simd::prelude::SimdBase;

use crate::{
    Bytes, Dice, Fact, KernelOutput, Key, Log, Mask, MatchState, Result, RowWriter, Table,
    Vocabulary,
};

/// The most games that a kernel codes at once, which keeps the codes in the CPU's cache.
pub(crate) const LOGGED_BLOCK: u64 = 1 << 10;

/// A row of the log for each game of a batch, as codes.
pub struct CodedRow {
    /// One vector after another. The first flags the games that have this row, and the last are the
    /// logged facts.
    codes: Vec<u8>,
    /// The number of vectors in each field before the facts, and the texts of their codes. A field
    /// without texts is a number, with its low byte first.
    fields: Vec<(usize, Option<&'static Vocabulary>)>,
}

impl CodedRow {
    #[inline(always)]
    pub fn new<S: Simd>(games: Mask<S>) -> CodedRow {
        let codes = Vec::with_capacity(128 * Bytes::<S>::GAMES);
        let mut row = CodedRow { codes, fields: Vec::with_capacity(16) };
        row.put(&[games.select(1, 0)]);
        row
    }

    /// Appends vectors of codes. On its own, this adds the values of logged facts.
    #[inline(never)]
    pub fn put<S: Simd>(&mut self, codes: &[Bytes<S>]) {
        codes.iter().for_each(|lanes| self.codes.extend_from_slice(lanes.0.as_slice()));
    }

    pub fn words<S: Simd>(&mut self, vocabulary: &'static Vocabulary, codes: &[Bytes<S>]) {
        self.fields.push((codes.len(), Some(vocabulary)));
        self.put(codes);
    }

    /// Appends a number of one byte or two.
    pub fn number<S: Simd>(&mut self, bytes: &[Bytes<S>]) {
        self.fields.push((bytes.len(), None));
        self.put(bytes);
    }
}

/// The columns that a run appends to the usual ones of a game's log.
pub(crate) struct Logger<T: Table> {
    pub keys: Vec<T::Key>,
    /// The fact of each of the `keys`, and the texts of its values.
    pub facts: Vec<(Fact, Vocabulary)>,
    /// The seats' strategies, in the log of a comparison.
    pub lineup: Option<String>,
}

impl<T: Table> Logger<T> {
    pub fn new(facts: Vec<(T::Key, Fact)>, lineup: Option<String>) -> Self {
        let with_texts = |(key, fact): (T::Key, Fact)| {
            let texts = Vocabulary::new(fact.family.kind.texts());
            (key, (fact, texts))
        };
        let (keys, facts) = facts.into_iter().map(with_texts).unzip();
        Logger { keys, facts, lineup }
    }

    /// Writes the rows of game or match `number`, which a kernel has played.
    #[inline(never)]
    pub fn write_coded(&self, table: &T, output: &KernelOutput, number: u64, log: &mut Log) {
        let (rows, lane, width) = output.rows_of(number);
        let is_match = table.match_format().is_some();
        for (hand, CodedRow { codes, fields }) in (1..).zip(rows) {
            if codes[lane] == 0 {
                break;
            }
            let mut at = lane;
            let mut next = || {
                at += width;
                codes[at]
            };
            log.row(
                number,
                #[inline(always)]
                |row| {
                    if is_match {
                        row.number(hand);
                    }
                    for &(length, vocabulary) in fields {
                        if let Some(vocabulary) = vocabulary {
                            row.words(vocabulary, (0..length).map(|_| next()));
                        } else {
                            let bytes = [next(), if length == 2 { next() } else { 0 }];
                            row.number(u16::from_le_bytes(bytes).into());
                        }
                    }
                    self.append(row, |_| next());
                },
            );
        }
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
            self.append(row, |key| table.value(&played, key));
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
                self.append(row, |key| table.value(hand, key));
            });
        })
    }

    #[inline(always)]
    fn append(&self, row: &mut RowWriter, mut value: impl FnMut(T::Key) -> u8) {
        for (&key, (fact, texts)) in self.keys.iter().zip(&self.facts) {
            row.fact(&fact.family.kind, texts, value(key));
        }
        if let Some(lineup) = &self.lineup {
            row.text(lineup);
        }
    }
}

/// The log of a run, if it has one.
pub(crate) type Logged<'a> = Option<&'a mut Log>;
