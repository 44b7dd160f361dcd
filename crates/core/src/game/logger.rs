//! Writes the log's rows of whole games and matches, from either engine.
//!
//! The scalar engine writes a row from the record of a game. A kernel has no such record. It gives
//! each field as one-byte codes, a vector of them for each word, and pads shorter fields with a code
//! that stands for no text. Writing a row is then a table lookup for each word, with no branch that
//! depends on the game. Runs of tiles or cards are quicker still: the kernel spells them with vectors
//! of letters, and transposes those into a word for each game.

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::{Simd, SimdBase};

use crate::*;

/// The hundreds that start a number, and no digit for 0.
static HUNDREDS: LazyLock<Vocabulary> = LazyLock::new(|| {
    Vocabulary::new([String::new()].into_iter().chain((1..255).map(|it| it.to_string())))
});

/// A byte for each lane of a batch, padded to the widest batch.
type Lanes = [u8; WIDEST_BATCH];

#[inline(always)]
fn lanes<S: Simd>(bytes: Bytes<S>) -> Lanes {
    let mut lanes = [0; WIDEST_BATCH];
    lanes[..Bytes::<S>::GAMES].copy_from_slice(bytes.0.as_slice());
    lanes
}

/// The log's rows of a batch, as codes: one row for each game, or one for each hand of each match.
/// The memory is reused from batch to batch.
#[derive(Default)]
pub struct CodedRows {
    /// For each row, flags for the games that have it, and where its `words` and `facts` start.
    rows: Vec<(Lanes, [usize; 2])>,
    /// Each word's table and codes. It has no table if the kernel has spelled it.
    words: Vec<(Option<&'static WordTable>, Lanes)>,
    /// The spelled words in turn, each for all the games.
    spelled: Vec<u8>,
    facts: Vec<Lanes>,
}

impl CodedRows {
    /// Starts a row for the `games`. The other methods append to it.
    #[inline(always)]
    pub fn start<S: Simd>(&mut self, games: Mask<S>) {
        self.rows.push((lanes(games.select(1, 0)), [self.words.len(), self.facts.len()]));
    }

    pub(crate) fn clear(&mut self) {
        self.rows.clear();
        self.words.clear();
        self.spelled.clear();
        self.facts.clear();
    }

    /// Appends a field with a word for each of the `codes`, of which there may be none.
    #[inline(always)]
    pub fn words<S: Simd>(&mut self, vocabulary: &'static Vocabulary, codes: &[Bytes<S>]) {
        self.words.push((Some(&vocabulary.first), codes.first().map_or([!0; _], |&it| lanes(it))));
        codes.iter().skip(1).for_each(|&codes| self.word(&vocabulary.further, codes));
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
                    piece[width - 1] = (code & ((1 << bits) - 1)).look_up(low);
                    starts >>= 1;
                }
                letters[WORD_BYTES - 1] = shown.select((codes.len() * width) as u8, 0);
                self.words.push((None, [0; _]));
                for words in transposed(letters) {
                    self.spelled.extend_from_slice(words.0.as_slice());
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
        self.facts.push(lanes(values));
    }

    #[inline(always)]
    fn word<S: Simd>(&mut self, table: &'static WordTable, codes: Bytes<S>) {
        self.words.push((Some(table), lanes(codes)));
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

    /// Plays `block` on a kernel, and returns its columns for these `keys`. It writes the rows of
    /// each game or match that `is_wanted`, which is asked just before, by index.
    pub fn write_block(
        &self,
        (table, block, keys): (&T, &Games, &[T::Key]),
        log: &mut Log,
        mut is_wanted: impl FnMut(usize, &mut Log) -> bool,
    ) -> Option<ByteColumns> {
        let is_match = table.match_format().is_some();
        let Range { start, end } = block.numbers;
        let write = &mut |batch: CodedBatch| {
            for number in batch.first.max(start)..end.min(batch.first + batch.width as u64) {
                if is_wanted((number - start) as usize, log) {
                    self.write_coded(is_match, &batch, number, log);
                }
            }
        };
        let sinks = Sinks { log: Some(write), counters: &mut [] };
        table.kernel_output(Asked { block, keys, logged: Some(&self.keys) }, sinks)
    }

    #[inline(always)]
    fn write_coded(&self, is_match: bool, batch: &CodedBatch, number: u64, log: &mut Log) {
        let CodedBatch { rows: coded, first, width } = *batch;
        // The even lanes hold the first half of a batch's games.
        let index = (number - first) as usize;
        let lane = (((2 * index) & (width - 1)) + usize::from(2 * index >= width)) % WIDEST_BATCH;
        let (spelled, mut next) = (coded.spelled.as_chunks().0, lane);
        let rows = coded.rows.iter().take_while(|(games, _)| games[lane] != 0);
        for (hand, &(_, [first_word, first_fact])) in (1..).zip(rows) {
            let end = coded.rows.get(hand).map_or(coded.words.len(), |(_, [word, _])| *word);
            log.row(
                number,
                #[inline(always)]
                |row| {
                    if is_match {
                        row.number(hand as u64);
                    }
                    for (table, codes) in &coded.words[first_word..end] {
                        row.word(match table {
                            Some(table) => &table[usize::from(codes[lane])].0,
                            None => &spelled[next],
                        });
                        next += if table.is_none() { width } else { 0 };
                    }
                    self.append(row, coded.facts[first_fact..].iter().map(|codes| codes[lane]));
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
        let own = table.log_header().into_iter().map(|name| Column::named(&name));
        let lineup = self.lineup.iter().map(|_| Column::Text(Vec::new()));
        own.chain(self.facts.iter().map(of_fact)).chain(lineup).collect()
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
        table.watch_match(seed, number, |then, hand, pay| {
            let Some(log) = &mut log else { return };
            log.row(number, |row| {
                row.number(then.hands_played);
                table.write_fields(hand, row);
                for value in [pay.points(), then.score[0], then.score[1]] {
                    row.number(value.into());
                }
                self.append(row, self.keys.iter().map(|&key| table.value(hand, key)));
            });
        })
    }

    #[inline(always)]
    fn append(&self, row: &mut RowWriter, values: impl Iterator<Item = u8>) {
        for (parts, code) in self.texts.iter().zip(values) {
            parts.iter().for_each(|part| row.word(&part[usize::from(code)].0));
        }
        if let Some(lineup) = &self.lineup {
            row.text(lineup);
        }
    }
}

/// The log of a run, if it has one.
pub(crate) type Logged<'a> = Option<&'a mut Log>;
