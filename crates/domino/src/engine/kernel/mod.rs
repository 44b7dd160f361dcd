//! The SIMD kernel, which plays a batch of games in lockstep, one in each byte lane.
//!
//! Steps go round the table from seat 1, so in each step all the games have the same seat to play,
//! the same strategy, and the same position in the random stream. A game idles until its opener's
//! step, and again once it is over.
//!
//! A turn is one long chain of dependent instructions, so a single batch would leave most of the
//! CPU idle. Instead, a block of [`WAYS`] batches stays in memory, and a turn is cut into short
//! stages. Each stage loops over the block, and the CPU overlaps its iterations.

mod deal;
mod ending;
mod facts;
mod hand;
mod matches;
mod sharp;
mod turn;

use deal::*;
use ending::*;
pub(crate) use facts::*;
use fearless_simd::Simd;
use hand::*;
pub(crate) use matches::*;
use sharp::*;
use simstats_core::{
    Batch, Batches, Bytes, CodedRows, Key, LaneDice, MAX_PLAYERS, Mask, Seat, Seats, WideBytes,
    Words, outlined, unrolled,
};
use turn::*;

use crate::players::{Player, Simple};
use crate::rules::{Rules, TILES};

/// The number of batches that are played interleaved, to keep the CPU busy.
const WAYS: usize = 8;
/// The number of turns whose random words are made at once. Made in a stage of their own, they take
/// no registers from the other stages.
const LAP: usize = 4;

/// The state of a batch of games. The fields stay in this order, so that those used on every turn
/// share cache lines.
#[repr(C)]
pub(crate) struct LaneGame<S: Simd> {
    hands: LaneHands<S>,
    line: LaneLine<S>,
    /// The turn under way, which is filled in stage by stage.
    turn: LaneTurn<S>,
    words: [Words<S>; LAP],
    dice: LaneDice<S>,
    first: FirstTile<S>,
    wanted: Mask<S>,
    doubles_held: Bytes<S>,
    is_redeal: Bytes<S>,
    dorme: Option<LaneDorme<S>>,
    sharp: Option<LaneSharp<S>>,
    trace: Trace<S>,
}

/// The batches that are played together. Their memory is reused from one block to the next.
pub(crate) struct Block<S: Simd> {
    slots: Vec<LaneGame<S>>,
    used: usize,
    /// The log's rows of one of the batches.
    rows: CodedRows,
}

impl<S: Simd> Block<S> {
    #[inline(always)]
    fn new(simd: S, detail: Detail) -> Self {
        let (zero, mut slots) = (Bytes::splat(simd, 0), Vec::with_capacity(WAYS));
        let first = FirstTile { opener: zero, high: zero, low: zero };
        let hands = [LaneHand::empty(simd); MAX_PLAYERS];
        let mut dice = Batch::consecutive(simd, 0, 1).dice(Key::of_games(0));
        for _ in 0..WAYS {
            slots.push(LaneGame {
                hands,
                line: LaneLine::new(&first),
                words: [dice.next_words(); LAP],
                dice: dice.clone(),
                turn: LaneTurn::new(zero),
                first,
                wanted: zero.equals(0),
                doubles_held: zero,
                is_redeal: zero,
                dorme: None,
                sharp: None,
                trace: Trace { detail, dealt: hands, places: None, words: vec![], drawn: vec![] },
            });
        }
        Block { slots, used: 0, rows: CodedRows::default() }
    }
}

/// The start of the games of a batch: who opens, which lanes are in use, and the match score.
#[derive(Clone, Copy)]
pub(crate) struct LaneStart<'a, S: Simd> {
    /// The index of the seat that opens with any tile, or [`NOBODY`].
    pub free_opener: Bytes<S>,
    /// The lanes to play. The others belong to finished matches.
    pub wanted: Mask<S>,
    pub score: &'a [WideBytes<S>; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct DominoKernel {
    pub(crate) rules: Rules,
    dealer: LaneDealer,
    /// The strategy of each seat, repeated to fill the array so that indexing needs no bounds
    /// check.
    strategies: [Simple; MAX_PLAYERS],
    /// The seats that the `sharp` strategy plays. Their entries in `strategies` are placeholders.
    sharp: Seats,
    pub(crate) judge: Judge,
}

impl DominoKernel {
    /// The kernel for these rules and players, or `None` unless every player is a simple strategy
    /// or `sharp`. Every house rule is supported.
    pub fn new(rules: &Rules, players: &[Player]) -> Option<DominoKernel> {
        let simple =
            |player: &Player| player.simple().or(player.is_sharp().then_some(Simple::Random));
        let seated: Vec<Simple> = players.iter().map(simple).collect::<Option<_>>()?;
        let strategies = std::array::from_fn(|seat| seated[seat % seated.len()]);
        let is_sharp = |seat: &Seat| players[seat.index()].is_sharp();
        Some(DominoKernel {
            rules: rules.clone(),
            dealer: LaneDealer::new(rules),
            strategies,
            sharp: Seat::all(players.len()).filter(is_sharp).collect(),
            judge: Judge::new(&rules.terms()),
        })
    }

    /// Refills `block` with the next few of the `batches` of single games, and plays them to their
    /// end. Returns false if no batch was left.
    #[inline(always)]
    fn play_singles<S: Simd>(&self, batches: &mut Batches<S>, block: &mut Block<S>) -> bool {
        let (simd, key) = (batches.simd, Key::of_games(batches.seed));
        let opener = self.rules.free_opener().map_or(NOBODY, |seat| seat.index() as u8);
        let start = LaneStart {
            free_opener: Bytes::splat(simd, opener),
            wanted: Mask::splat(simd, true),
            score: &[WideBytes::splat(simd, 0); 2],
        };
        block.used = 0;
        for batch in batches.take(WAYS) {
            self.add_batch(batch, key, start, block);
        }
        self.play_block(simd, block);
        block.used > 0
    }

    /// Deals and opens a batch, and adds it to a `block`.
    #[inline(always)]
    fn add_batch<S: Simd>(
        &self,
        batch: Batch<S>,
        key: Key,
        start: LaneStart<S>,
        block: &mut Block<S>,
    ) {
        let game = &mut block.slots[block.used];
        block.used += 1;
        outlined!(batch.simd, self.open(batch.dice(key), start, game));
    }

    #[inline(always)]
    fn open<S: Simd>(&self, mut dice: LaneDice<S>, start: LaneStart<S>, game: &mut LaneGame<S>) {
        let LaneStart { free_opener, wanted, score } = start;
        let (simd, terms, hands) = (free_opener.simd(), self.rules.terms(), &mut game.hands);
        let mut places = [dice.splat(0); TILES];
        game.is_redeal = self.dealer.deal(hands, &mut places, &mut dice);
        game.doubles_held = hands[0].doubles().count_ones();
        game.trace.start(hands, terms.draw.and(Some(&places)));
        if terms.draw.is_some() {
            outlined!(simd, game.dorme = Some(LaneDorme::new(&terms, &places)));
        }
        if self.sharp != Seats::default() {
            outlined!(simd, game.sharp = Some(LaneSharp::new(terms, self.sharp, *score)));
        }

        let mut tile = self.dealer.best_opening(hands);
        let is_free = !free_opener.equals(NOBODY);
        if is_free.any() {
            let (strategies, dice) = (&self.strategies[..terms.players], dice.clone());
            let chosen = outlined!(simd, choose_freely(strategies, hands, free_opener, dice));
            tile = is_free.select(chosen, tile);
            if let Some(sharp) = &game.sharp {
                tile = outlined!(simd, sharp.open(hands, wanted.select(free_opener, NOBODY), tile));
            }
        }
        dice.next_words();
        game.first = lay_first(&mut hands[..terms.players], tile);
        (game.line, game.dice, game.wanted) = (LaneLine::new(&game.first), dice, wanted);
        if let Some(sharp) = &mut game.sharp {
            outlined!(simd, sharp.memory.note_opening(&game.first, is_free));
        }
        game.trace.add_step(wanted, [game.first.high, game.first.low], game.turn.drawn);
    }

    /// Plays the turns after the openings, until every game of the `block` is over.
    #[inline(always)]
    fn play_block<S: Simd>(&self, simd: S, block: &mut Block<S>) {
        // With one tile each, the opening ends the game.
        if self.rules.hand_size > 1 {
            outlined!(simd, self.play_turns(simd, &mut block.slots[..block.used]));
        }
    }

    #[inline(always)]
    fn play_turns<S: Simd>(&self, simd: S, mut live: &mut [LaneGame<S>]) {
        let (mut seat, mut steps) = (Seat::FIRST, 0);
        // Hardly any batch ends before a seat could have laid all its tiles.
        let fewest_steps = self.rules.players * self.rules.hand_size.min(7);
        while let [.., last] = live {
            // Only the last batch is tested for its end, and dropped once over. Earlier ones may
            // idle meanwhile, which costs little, since most batches end together.
            if usize::from(steps) >= fewest_steps && !last.goes_on() {
                live.split_off_last_mut();
                continue;
            }
            if usize::from(steps) < self.rules.players {
                for LaneGame { line, first, wanted, .. } in &mut *live {
                    line.running = line.running | first.opener.equals(steps) & *wanted;
                }
            }
            let word = usize::from(steps) % LAP;
            if word == 0 {
                for LaneGame { words, dice, .. } in &mut *live {
                    *words = unrolled!(_turn => dice.next_words(); 0, 1, 2, 3);
                }
            }
            (seat, steps) = (seat.next(self.rules.players), steps + 1);
            self.take_turn(live, seat, Bytes::splat(simd, steps), word);
        }
    }

    /// Plays the turn of `seat` in each batch, in stages that each loop over the batches. Stages
    /// that the rules and players do not need are skipped.
    #[inline(always)]
    fn take_turn<S: Simd>(
        &self,
        block: &mut [LaneGame<S>],
        seat: Seat,
        step: Bytes<S>,
        word: usize,
    ) {
        let index = seat.index();
        let is_noted = block[0].sharp.is_some() || block[0].trace.detail == Detail::Steps;
        if self.rules.draw.is_some() {
            for LaneGame { hands, line, turn, dorme, .. } in &mut *block {
                let Some(dorme) = dorme else { break };
                let stock = dorme.stock;
                dorme.draw(&mut hands[index], line.ends, line.running);
                if is_noted {
                    turn.drawn = stock.len() - dorme.stock.len();
                }
            }
        }
        if self.sharp.contains(seat) {
            outlined!(step.simd(), choose_as_sharp(block, seat));
        } else {
            choose(self.strategies[index], block, index, word);
        }
        if is_noted {
            outlined!(step.simd(), note_turn(block, seat));
        }
        for LaneGame { hands, line, turn, .. } in block {
            line.lay(&mut hands[index], turn, step);
        }
    }

    /// The result of each game in a finished batch, with the other values that the statistics need.
    #[inline(always)]
    fn record<S: Simd>(&self, game: &LaneGame<S>) -> LaneRecord<S> {
        let LaneGame { first, line, doubles_held, is_redeal, .. } = *game;
        let verdict = outlined!(is_redeal.simd(), self.judge.settle(&game.hands, &game.line));
        let tiles_drawn = match &game.dorme {
            Some(dorme) => game.dice.splat(self.rules.terms().stock) - dorme.stock.len(),
            None => game.dice.splat(0),
        };
        let dealt = (self.rules.players * self.rules.hand_size) as u8;
        let tiles_played = tiles_drawn + dealt - pooled(&game.hands).len();
        LaneRecord { first, line, verdict, doubles_held, is_redeal, tiles_played, tiles_drawn }
    }
}

/// Records the chosen move, before it is made, in `sharp`'s summary of the history, and in the trace of moves.
#[inline(always)]
fn note_turn<S: Simd>(block: &mut [LaneGame<S>], seat: Seat) {
    for LaneGame { line, turn, sharp, trace, .. } in block {
        if let Some(sharp) = sharp {
            sharp.memory.note_turn(seat, turn, line);
        }
        let [matched, fresh, _] = line.values_of(turn.choice);
        trace.add_step(turn.has_move(), [matched, fresh], turn.drawn);
    }
}

impl<S: Simd> LaneGame<S> {
    /// Whether any game still has a tile to lay or to draw.
    #[inline(always)]
    fn goes_on(&self) -> bool {
        let (held, [low, high]) = (pooled(&self.hands), self.line.ends);
        let mut is_blocked = (held.row(low) | held.row(high)).equals(0);
        if let Some(dorme) = &self.dorme {
            is_blocked = is_blocked & dorme.stock.is_empty();
        }
        (self.line.running & !is_blocked).any()
    }
}
