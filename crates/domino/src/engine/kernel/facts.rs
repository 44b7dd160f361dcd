//! What the kernel records beyond a game's outcome: the facts that `--where` and `--by` name, and
//! the deal and moves for the log.

use fearless_simd::Simd;
use simstats_core::{Batches, Bytes, ColumnWriter, Games, Kernel, Mask, Subject, Vectorized};

use crate::engine::facts::{BYTES, ENDING, Key, OPENER, SeatFact, TILES_PLAYED, ending};
use crate::engine::kernel::{
    Block, DominoKernel, IN_HAND, LaneHand, LaneHands, LaneLine, LaneRecord, Places, hand_of,
};
use crate::engine::log::{DRAW, LoggedGame, PASS};
use crate::rules::{TILES, Tile, VALUES, pile_of};

/// A kernel that plays single games and outputs columns with a byte for each game: the first
/// `bytes` bytes of the packed outcome, and then the value of each fact in `keys`.
pub(crate) struct FactKernel<'a> {
    pub games: &'a DominoKernel,
    pub bytes: usize,
    pub keys: &'a [Key],
}

impl Kernel for FactKernel<'_> {
    #[inline(always)]
    fn play<S: Simd>(&self, mut batches: Batches<S>, columns: &mut ColumnWriter) {
        let needs_steps = |key: &Key| matches!(key, Key::FirstPass | Key::Of(_, SeatFact::Passes));
        let detail = match self.keys {
            [] => Detail::Outcome,
            keys if keys.iter().any(needs_steps) => Detail::Steps,
            _ => Detail::Deal,
        };
        let (players, block) = (self.games.rules.players, &mut Block::new(batches.simd, detail));
        while self.games.play_singles(&mut batches, block) {
            for game in &*block.games() {
                let record = &self.games.record(game);
                let games = Finished { players, record, left: &game.hands, trace: &game.trace };
                for (column, &key) in (self.bytes..).zip(self.keys) {
                    columns.put(column, games.value(key));
                }
                columns.end_batch(&record.pack()[..self.bytes]);
            }
        }
    }
}

struct Finished<'a, S: Simd> {
    players: usize,
    record: &'a LaneRecord<S>,
    left: &'a LaneHands<S>,
    trace: &'a Trace<S>,
}

impl<S: Simd> Finished<'_, S> {
    #[inline(always)]
    fn value(&self, key: Key) -> Bytes<S> {
        let LaneRecord { first, line, verdict, .. } = self.record;
        let mut value = Bytes::splat(first.opener.simd(), 0);
        let opens_double = first.high.equals(first.low);
        match key {
            Key::Of(subject, fact) => {
                let (seats, index) = match subject {
                    Subject::Seat(index) => (index..index + 1, value + index as u8),
                    Subject::First => (0..self.players, first.opener),
                    Subject::Last => (0..self.players, line.last_seat(self.players)),
                };
                for seat in seats {
                    value = index.equals(seat as u8).select(self.of_seat(seat, fact), value);
                }
                value
            }
            Key::Holder(tile) => {
                for (seat, hand) in (1..).zip(&self.trace.dealt) {
                    value = hand.holds(tile).select(seat, value);
                }
                value
            }
            Key::Opener => first.opener + 1,
            Key::Opening => opens_double.select(value + (VALUES - 1) - first.high, VALUES),
            Key::Blocked => verdict.ending.min(1),
            Key::Ending => verdict.ending,
            Key::LastTile => self.record.last_tile(),
            Key::TilesPlayed => line.tiles_played,
            Key::Passes => self.record.passes(),
            Key::TilesDrawn => self.record.tiles_drawn,
            Key::Last => line.last_seat(self.players) + 1,
            Key::FirstPass => {
                for step in (1..self.trace.words.len()).rev() {
                    value = self.is_pass(step).select(step as u8, value);
                }
                (value + 1 - first.opener).only(!value.equals(0))
            }
        }
    }

    #[inline(always)]
    fn of_seat(&self, seat: usize, fact: SeatFact) -> Bytes<S> {
        let dealt: &LaneHand<S> = &self.trace.dealt[seat];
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
                for step in (seat..self.trace.words.len()).step_by(self.players) {
                    value = value.plus_one_where(self.is_pass(step));
                }
                value
            }
            SeatFact::TilesLeft => self.left[seat].len(),
            SeatFact::PipsLeft => self.left[seat].pips(),
        }
    }

    /// The games in which `step` was a pass. Only a turn between the opening and the last tile
    /// counts.
    #[inline(always)]
    fn is_pass(&self, step: usize) -> Mask<S> {
        let LaneRecord { first, line, .. } = self.record;
        let number = Bytes::splat(first.opener.simd(), step as u8);
        self.trace.words[step].equals(PASS)
            & number.exceeds(first.opener)
            & line.last_step.exceeds(number)
    }
}

/// How much the kernel records of each game.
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
    dealt: LaneHands<S>,
    /// Where each undealt tile lies in the dorme, or `None` if the rules have no drawing.
    places: Option<Places<S>>,
    /// The opening and then each turn's move or pass, in the log's one-byte code.
    words: Vec<Bytes<S>>,
    /// The number of tiles drawn before each move or pass in `words`. Empty if the rules have no
    /// drawing.
    drawn: Vec<Bytes<S>>,
}

impl<S: Simd> Trace<S> {
    pub fn new(detail: Detail, dealt: LaneHands<S>) -> Self {
        Trace { detail, dealt, places: None, words: Vec::new(), drawn: Vec::new() }
    }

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

    /// Records the move or pass of turn number `step`. For the opening, `step` is the opener's seat
    /// index.
    #[inline(always)]
    pub fn add_step(&mut self, line: &LaneLine<S>, step: Bytes<S>, drawn: Bytes<S>) {
        if self.detail == Detail::Steps {
            let word = line.matched << 3 | line.fresh;
            self.words.push(line.last_step.equals(step).select(word, PASS));
        }
        if self.places.is_some() {
            self.drawn.push(drawn);
        }
    }

    /// Copies the game in lane number `game` into `logged`. The caller reuses that buffer, because
    /// a new one would be copied several times.
    #[inline(always)]
    fn transcribe(&self, outcome: &[Bytes<S>; BYTES], game: usize, logged: &mut LoggedGame) {
        let LoggedGame { deal, moves, packed, .. } = logged;
        for (hand, lanes) in deal.hands.iter_mut().zip(&self.dealt) {
            *hand = hand_of(std::array::from_fn(|class| lanes.0[class].get(game)));
        }
        *packed = std::array::from_fn(|byte| outcome[byte].get(game));
        moves.clear();
        moves.push(self.words[0].get(game));
        let opener = usize::from(OPENER.get(packed[0]));
        let Some(places) = &self.places else {
            let turns = usize::from(TILES_PLAYED.get(packed[2]) + packed[3]);
            let words = self.words.iter().skip(opener + 1).take(turns - 1);
            moves.extend(words.map(|word| word.get(game)));
            return;
        };
        let places = (0..TILES).map(|tile| (Tile::at(tile), places[tile].get(game).into()));
        deal.pile = pile_of(places.filter(|&(_, place)| place != usize::from(IN_HAND)));
        for (drawn, word) in self.drawn.iter().zip(&self.words).skip(opener + 1) {
            moves.extend(std::iter::repeat_n(DRAW, drawn.get(game).into()));
            moves.push(word.get(game));
        }
        logged.drop_last_passes();
    }
}

/// A run of the kernel that calls `take` with each game and its number, in order.
pub(crate) struct Logging<'a> {
    pub kernel: &'a DominoKernel,
    pub games: &'a Games,
    pub take: &'a mut dyn FnMut(u64, &LoggedGame),
}

impl Vectorized for Logging<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let std::ops::Range { start, end } = self.games.numbers;
        let (batches, block) =
            (&mut Batches::new(simd, self.games), &mut Block::new(simd, Detail::Steps));
        let (mut first, mut logged) = (batches.numbers.start, LoggedGame::blank());
        while self.kernel.play_singles(batches, block) {
            for game in &*block.games() {
                let packed = self.kernel.record(game).pack();
                let next = first + Bytes::<S>::GAMES as u64;
                for number in first.max(start)..end.min(next) {
                    game.trace.transcribe(&packed, (number - first) as usize, &mut logged);
                    logged.ending = ending(self.kernel.rules.tie, ENDING.get(logged.packed[0]));
                    (self.take)(number, &logged);
                }
                first = next;
            }
        }
    }
}
