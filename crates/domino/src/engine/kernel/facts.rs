//! The kernel's output beyond a game's outcome: the facts that `--where` and `--by` name, and
//! the deal and moves for the log.

use fearless_simd::Simd;
use simstats_core::{
    Batches, Bytes, CodedRows, ColumnWriter, Kernel, MAX_PLAYERS, Mask, SEATS, Subject, outlined,
    unrolled,
};

use crate::engine::facts::{Key, SeatFact};
use crate::engine::kernel::*;
use crate::engine::log::{ENDINGS, MAX_DRAWS, NOTHING, PASS, WORDS, code_of};
use crate::rules::{Hand, Rules, TILES, VALUES};

/// A kernel that plays single games and outputs columns with a byte for each game: the first
/// `bytes` bytes of the packed outcome, and then the value of each fact in `keys`.
pub(crate) struct FactKernel<'a> {
    pub games: &'a DominoKernel,
    pub bytes: usize,
    pub keys: &'a [Key],
    /// The facts that end each row of the log, or `None` if no log is written.
    pub logged: Option<&'a [Key]>,
}

impl Kernel for FactKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, mut batches: Batches<S>, columns: &mut ColumnWriter) {
        let needs_steps = |key: &Key| matches!(key, Key::FirstPass | Key::Of(_, SeatFact::Passes));
        let detail = match self.keys {
            _ if self.logged.is_some() => Detail::Steps,
            [] => Detail::Outcome,
            keys if keys.iter().any(needs_steps) => Detail::Steps,
            _ => Detail::Deal,
        };
        let (rules, block) = (&self.games.rules, &mut Block::new(batches.simd, detail));
        while self.games.play_singles(&mut batches, block) {
            for game in &block.slots[..block.used] {
                let record = &self.games.record(game);
                let games = Finished { rules, record, game };
                for (column, &key) in (self.bytes..).zip(self.keys) {
                    columns.put(column, games.value(key));
                }
                if let Some(logged) = self.logged {
                    games.code(logged, &mut block.rows);
                    columns.log::<S>(&mut block.rows);
                }
                columns.end_batch(&record.pack()[..self.bytes]);
            }
        }
    }
}

/// A batch of games that are over.
pub(crate) struct Finished<'a, S: Simd> {
    pub rules: &'a Rules,
    pub record: &'a LaneRecord<S>,
    pub game: &'a LaneGame<S>,
}

impl<S: Simd> Finished<'_, S> {
    /// The value of the fact `key` in each game.
    pub fn value(&self, key: Key) -> Bytes<S> {
        outlined!(self.record.is_redeal.simd(), self.compute(key))
    }

    #[inline(always)]
    fn compute(&self, key: Key) -> Bytes<S> {
        let LaneRecord { first, line, verdict, .. } = self.record;
        let mut value = Bytes::splat(first.opener.simd(), 0);
        let opens_double = first.high.equals(first.low);
        match key {
            Key::Of(subject, fact) => {
                let (seats, index) = match subject {
                    Subject::Seat(index) => (index..index + 1, value + index as u8),
                    Subject::First => (0..self.rules.players, first.opener),
                    Subject::Last => (0..self.rules.players, line.last_seat(self.rules.players)),
                };
                for seat in seats {
                    value = index.equals(seat as u8).select(self.of_seat(seat, fact), value);
                }
                value
            }
            Key::Holder(tile) => {
                for (seat, hand) in (1..).zip(&self.game.trace.dealt) {
                    value = hand.holds(tile).select(seat, value);
                }
                value
            }
            Key::Opener => first.opener + 1,
            Key::Opening => opens_double.select(value + (VALUES - 1) - first.high, VALUES),
            Key::Blocked => verdict.ending.min(1),
            Key::Ending => verdict.ending,
            Key::LastTile => self.record.last_tile(),
            Key::TilesPlayed => self.record.tiles_played,
            Key::Passes => self.record.passes(),
            Key::TilesDrawn => self.record.tiles_drawn,
            Key::Last => line.last_seat(self.rules.players) + 1,
            Key::FirstPass => {
                for step in (1..self.game.trace.words.len()).rev() {
                    value = self.is_pass(step).select(step as u8, value);
                }
                (value + 1 - first.opener).only(!value.equals(0))
            }
        }
    }

    #[inline(always)]
    fn of_seat(&self, seat: usize, fact: SeatFact) -> Bytes<S> {
        let dealt: &LaneHand<S> = &self.game.trace.dealt[seat];
        let zero = Bytes::splat(dealt.doubles().simd(), 0);
        let mut value = zero;
        match fact {
            SeatFact::Doubles => dealt.doubles().count_ones(),
            SeatFact::Pips => dealt.pips(),
            SeatFact::Suits => {
                for suit in 0..VALUES {
                    value = value + dealt.row(zero + suit).min(1);
                }
                value
            }
            SeatFact::LongestSuit => {
                for suit in 0..VALUES {
                    value = value.max(dealt.row(zero + suit).count_ones());
                }
                value
            }
            SeatFact::Won => (self.record.verdict.winners & 1 << seat).min(1),
            SeatFact::Passes => {
                for step in (seat..self.game.trace.words.len()).step_by(self.rules.players) {
                    value = value.plus_one_where(self.is_pass(step));
                }
                value
            }
            SeatFact::TilesLeft => self.game.hands[seat].len(),
            SeatFact::PipsLeft => self.game.hands[seat].pips(),
        }
    }

    /// The games in which `step` was a pass. Only a turn between the opening and the last tile
    /// counts.
    #[inline(always)]
    fn is_pass(&self, step: usize) -> Mask<S> {
        let LaneRecord { first, line, .. } = self.record;
        let number = Bytes::splat(first.opener.simd(), step as u8);
        self.game.trace.words[step].equals(PASS)
            & number.exceeds(first.opener)
            & line.last_step.exceeds(number)
    }

    /// Starts a `row` of the log with the `logged` facts and the games' own fields, in the order of
    /// [`log::header`](crate::engine::log::header).
    pub fn code(&self, logged: &[Key], row: &mut CodedRows) {
        let LaneRecord { first, verdict, tiles_drawn, .. } = self.record;
        let (&Rules { players, hand_size, .. }, trace) = (self.rules, &self.game.trace);
        outlined!(first.opener.simd(), {
            let (games, tiles) = (self.game.wanted, trace.tiles(players, hand_size as u8));
            row.start(games);
            logged.iter().for_each(|&key| row.fact(self.value(key)));
            let starts = (0..=players).map(|field| 1 << (field * hand_size)).sum();
            row.pieces(&WORDS, &tiles, starts, games);
            if players * hand_size == TILES {
                row.words::<S>(&WORDS, &[]);
            }
            row.number(first.opener + 1);
            row.words(&WORDS, &trace.moves(first.opener));
            row.words(&ENDINGS, &[verdict.ending]);
            row.words(&SEATS, &[verdict.winners]);
            row.number(self.record.tiles_played);
            row.number(self.record.passes());
            if self.rules.draw.is_some() {
                row.number(*tiles_drawn);
            }
        });
    }
}

/// The part of each game that the kernel records.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Outcome,
    Deal,
    /// The deal, the drawing order of the undealt tiles, and every turn.
    Steps,
}

/// The deal and the moves of a batch, recorded as it plays.
pub(crate) struct Trace<S: Simd> {
    pub detail: Detail,
    pub dealt: LaneHands<S>,
    /// The place of each undealt tile in the dorme, or `None` if the rules have no drawing.
    pub places: Option<Places<S>>,
    /// The opening and then each turn's move or pass, in the log's one-byte code.
    pub words: Vec<Bytes<S>>,
    /// The number of tiles drawn before each move or pass in `words`. Empty if the rules have no
    /// drawing.
    pub drawn: Vec<Bytes<S>>,
}

impl<S: Simd> Trace<S> {
    #[inline(always)]
    pub fn start(&mut self, hands: &LaneHands<S>, places: Option<&Places<S>>) {
        if self.detail != Detail::Outcome {
            self.dealt = *hands;
        }
        if let Some(places) = places.filter(|_| self.detail == Detail::Steps) {
            self.places = Some(*places);
        }
        self.words.clear();
        self.drawn.clear();
    }

    /// Records the opening or the next turn: a tile with these `halves` where one is `laid`, and else
    /// a pass.
    #[inline(always)]
    pub fn add_step(&mut self, laid: Mask<S>, halves: [Bytes<S>; 2], drawn: Bytes<S>) {
        if self.detail == Detail::Steps {
            self.words.push(laid.select(halves[0] << 3 | halves[1], PASS));
        }
        if self.places.is_some() {
            self.drawn.push(drawn);
        }
    }

    /// The codes of all the tiles as a log lists them: each hand from 6/6 down, and then the dorme.
    #[inline(always)]
    fn tiles(&self, players: usize, hand_size: u8) -> [Bytes<S>; TILES] {
        let zero = Bytes::splat(self.words[0].simd(), 0);
        let mut next = unrolled!(seat => zero + seat as u8 * hand_size; 0, 1, 2, 3);
        let mut next_in_dorme = zero + players as u8 * hand_size;
        let (mut codes, mut order_of_draws) = ([zero; TILES], None);
        if let Some(places) = &self.places {
            order_of_draws = Some(ranks(places));
        }
        for tile in Hand::ALL.iter() {
            let (mut position, mut is_held) = (next_in_dorme, Mask::splat(zero.simd(), false));
            for (hand, next) in self.dealt[..players].iter().zip(&mut next) {
                let holds = hand.holds(tile);
                (position, is_held) = (holds.select(*next, position), is_held | holds);
                *next = next.plus_one_where(holds);
            }
            match &order_of_draws {
                Some(ranks) => position = position + ranks[tile.index()].only(!is_held),
                None => next_in_dorme = next_in_dorme.plus_one_where(!is_held),
            }
            for (index, code) in (0..).zip(&mut codes) {
                *code = position.equals(index).select(code_of(tile), *code);
            }
        }
        codes
    }

    /// The codes of the moves, from the opening to the last tile that is laid or drawn.
    #[inline(always)]
    fn moves(&self, opener: Bytes<S>) -> Vec<Bytes<S>> {
        let zero = Bytes::splat(opener.simd(), 0);
        let mut codes = Vec::with_capacity(2 * self.words.len());
        // Going backwards, a game's moves begin at its last tile.
        let mut has_begun = Mask::splat(zero.simd(), false);
        for (step, &word) in self.words.iter().enumerate().skip(1).rev() {
            let is_after_opening = (zero + step.min(MAX_PLAYERS) as u8).exceeds(opener);
            has_begun = (has_begun | !word.equals(PASS)) & is_after_opening;
            if has_begun.any() {
                codes.push(has_begun.select(word, NOTHING));
            }
            let mut drawn = self.drawn.get(step).copied().unwrap_or(zero);
            has_begun = has_begun | drawn.exceeds(0);
            while drawn.exceeds(0).any() {
                codes.push(drawn.min(MAX_DRAWS) + NOTHING);
                drawn = drawn - drawn.min(MAX_DRAWS);
            }
        }
        codes.push(self.words[0]);
        codes.reverse();
        codes
    }
}
