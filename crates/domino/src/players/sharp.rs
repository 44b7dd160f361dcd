//! `sharp-1` and `casual`: a small neural network scores each legal move.
//!
//! This file has the two players, the [`Memory`] of a game's public history, the layout of the
//! network's inputs, and the [`Features`] that computes them. The SIMD kernel computes the same
//! inputs for a batch. `sharp-1` must play alike in every release, so no input may change.

use fearless_simd::Simd;
use simstats_core::{
    CASUAL, Dice, Engine, Input, Inputs, MAX_OPTIONS, MAX_PLAYERS, Network, PlainSums, Score,
    Scores, Seat, Sums, VectorSums, Vectorized, best, pick_with_slips, shipped, unrolled,
};

use crate::players::Strategy;
use crate::rules::{Blocked, Draw, Hand, Layout, Move, Opening, Scoring, Terms, Tile, Turn, View};

/// The softmax temperature of the `casual` strategy, in eighths: 16 is a temperature of 2.
const CASUAL_TEMPERATURE: i32 = 16;

/// The values of the two open ends, lower first.
type Ends = [u8; 2];

/// The strategy that always plays the move with the network's highest score.
pub struct Sharp;

impl Strategy for Sharp {
    fn name(&self) -> &str {
        "sharp-1"
    }

    fn choose(&self, view: &View, moves: &[Move], _: &mut Dice) -> Move {
        if let [only] = *moves { only } else { moves[best(&Sharp::scores(view, moves))] }
    }
}

/// A strategy that plays like a decent amateur. It samples a move from the softmax of `sharp`'s
/// scores: the nearer a move's score is to the best, the more often it is played.
pub(crate) struct Casual;

impl Strategy for Casual {
    fn name(&self) -> &str {
        CASUAL
    }

    fn choose(&self, view: &View, moves: &[Move], dice: &mut Dice) -> Move {
        moves[pick_with_slips(&Sharp::scores(view, moves), CASUAL_TEMPERATURE, dice)]
    }
}

impl Sharp {
    /// The network's score for each of the `moves`. Read as log-odds, the scores say how strongly
    /// `sharp` prefers each move.
    pub fn scores(view: &View, moves: &[Move]) -> Scores {
        TurnToScore { view, memory: &Memory::of(view), moves }.on(Engine::SCALAR)
    }
}

/// One turn's moves, for the network to score. The caller supplies the game's [`Memory`], so that
/// it is not rebuilt for every turn.
#[derive(Clone, Copy)]
pub(crate) struct TurnToScore<'a> {
    pub view: &'a View<'a>,
    pub memory: &'a Memory,
    pub moves: &'a [Move],
}

impl TurnToScore<'_> {
    /// Scores the moves with the instruction set of `engine`.
    #[inline]
    pub fn on(self, engine: Engine) -> Scores {
        engine.run(self).unwrap_or_else(|| self.with(PlainSums::new(network_for(self.view.terms))))
    }

    #[inline(always)]
    fn with(self, sums: impl Sums) -> Scores {
        let View { terms, seat, hand, ends, standing, drawing: (drawer, drawn), .. } = *self.view;
        let drawn = if drawer == seat { drawn } else { 0 };
        let sight = Features::new(terms, self.memory, seat, hand, drawn, standing.score);
        let moves = &self.moves[..self.moves.len().min(MAX_OPTIONS)];
        scores(sums, &sight, ends, moves)
    }
}

impl Vectorized for TurnToScore<'_> {
    type Output = Scores;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Scores {
        self.with(VectorSums::<S>::new(simd, network_for(self.view.terms)))
    }
}

/// Runs the network on each of the `moves`. The inputs that they share are summed only once.
#[inline(always)]
pub fn scores(mut sums: impl Sums, sight: &Features, ends: Option<Ends>, moves: &[Move]) -> Scores {
    sight.counts.add_to(&mut sums);
    let output = sight.counts.output();
    let mut scores = Scores::new();
    let Some([low, high]) = ends else {
        for &laid in moves {
            let mut sums = sums;
            sight.add_ends(laid.tile.high(), laid.tile.high(), &mut sums);
            sight.add_move(laid, laid.tile.high(), &mut sums);
            scores.push(sums.score(output));
        }
        return scores;
    };
    let mut by_end = [sums; 2];
    sight.add_ends(low, high, &mut by_end[0]);
    sight.add_ends(high, low, &mut by_end[1]);
    for &laid in moves {
        let is_on_high = usize::from(laid.matching_half() != low);
        let mut sums = by_end[is_on_high];
        sight.add_move(laid, [high, low][is_on_high], &mut sums);
        scores.push(sums.score(output));
    }
    scores
}

/// The network that was trained for these rules: pairs or not, matches or not, and so on.
pub(crate) fn network_for(terms: &Terms) -> &'static Network {
    match *terms {
        Terms { teams: true, scoring: None, .. } => shipped!("domino-pairs"),
        Terms { teams: true, .. } => shipped!("domino-pair-matches"),
        Terms { players: 2, draw: None, .. } => shipped!("domino-two"),
        Terms { players: 2, .. } => shipped!("domino-two-drawing"),
        _ => shipped!("domino-alone"),
    }
}

/// The summary of a game's history that the `sharp` strategy uses. The history is public, so the
/// summary is the same for every seat.
#[derive(Clone, Copy)]
pub struct Memory {
    /// The tiles that have not been laid.
    unplayed: Hand,
    /// The tiles that each seat may hold: those that the opening, its passes and its draws do not
    /// rule out.
    possible: [Hand; MAX_PLAYERS],
    /// How each seat has treated each value from 0 to 6 so far, called its *habit*: a sum of
    /// [`COVERED`], [`SPARED`] and [`LEFT_OPEN`].
    habits: [[u8; 8]; MAX_PLAYERS],
    held: [u8; MAX_PLAYERS],
    stock: u8,
}

impl Memory {
    #[inline(always)]
    pub fn new(terms: &Terms) -> Memory {
        let possible = [Hand::ALL; MAX_PLAYERS];
        let habits = [[0; 8]; MAX_PLAYERS];
        let held = [terms.hand_size as u8; MAX_PLAYERS];
        Memory { unplayed: Hand::ALL, possible, habits, held, stock: terms.stock }
    }

    /// The memory before the first of the turns in `view`. A layout shows no habits.
    pub(crate) fn at_start(view: &View) -> Memory {
        let dealt = Memory::new(view.terms);
        let Some(&Layout { possible, held, drawn, .. }) = view.layout() else { return dealt };
        let (unplayed, stock) = (view.unlaid_at_start(), dealt.stock - drawn);
        Memory { unplayed, possible, held, stock, ..dealt }
    }

    pub fn of(view: &View) -> Memory {
        let mut memory = Memory::at_start(view);
        view.turns().iter().for_each(|&turn| memory.note(turn, view.opening()));
        memory
    }

    #[inline(always)]
    pub fn note(&mut self, Turn { seat, ends, laid, drawn }: Turn, opening: Opening) {
        match (ends, laid) {
            (Some(ends), Some(laid)) => self.note_move(seat, ends, drawn, laid),
            (Some(ends), None) => self.note_stuck(seat, ends, drawn, drawn > 0),
            (None, Some(laid)) => self.note_opening(seat, opening, laid),
            (None, None) => unreachable!("nobody passes before the opening"),
        }
    }

    #[inline(always)]
    fn note_opening(&mut self, seat: Seat, opening: Opening, laid: Move) {
        self.take_from(seat, laid);
        if opening == Opening::Any {
            self.note_left_open(seat, laid.tile.high(), true);
            self.note_left_open(seat, laid.tile.low(), true);
        } else {
            self.possible = [Hand::ALL.minus(Hand::ALL.outranking(laid.tile)); MAX_PLAYERS];
        }
    }

    /// Records a move of `seat`, which faced `ends` and first drew `drawn` tiles.
    #[inline(always)]
    fn note_move(&mut self, seat: Seat, ends: Ends, drawn: u8, laid: Move) {
        if drawn > 0 {
            self.note_stuck(seat, ends, drawn, drawn > 1);
            return self.take_from(seat, laid);
        }
        self.take_from(seat, laid);
        let end = laid.matching_half();
        let other = ends[0] + ends[1] - end;
        let changes_end = !laid.tile.is_double();
        let habits = &mut self.habits[seat.index()];
        habits[usize::from(end) % 8] |= COVERED * u8::from(changes_end);
        habits[usize::from(other) % 8] |= SPARED * u8::from(other != end);
        self.note_left_open(seat, laid.tile.pips() - end, changes_end);
    }

    /// Records that `seat` had no tile for `ends`. `keeps_some` says that it kept a drawn tile.
    /// That tile may show any other value, so what the seat was known to lack before is forgotten.
    #[inline(always)]
    fn note_stuck(&mut self, seat: Seat, ends: Ends, drawn: u8, keeps_some: bool) {
        let possible = if keeps_some { Hand::ALL } else { self.possible[seat.index()] };
        self.possible[seat.index()] = possible.minus(possible.fitting(ends));
        self.held[seat.index()] += drawn;
        self.stock -= drawn;
    }

    #[inline(always)]
    fn note_left_open(&mut self, seat: Seat, value: u8, counts: bool) {
        let habit = &mut self.habits[seat.index()][usize::from(value) % 8];
        *habit += LEFT_OPEN * u8::from(counts & (*habit < 2 * LEFT_OPEN));
    }

    #[inline(always)]
    fn take_from(&mut self, seat: Seat, laid: Move) {
        self.unplayed = self.unplayed.without(laid.tile);
        self.held[seat.index()] -= 1;
    }
}

/// A flag in a seat's history with one value: it has laid a non-double on an end of that value.
pub(crate) const COVERED: u8 = 1;
/// A flag in a seat's history with one value: that value was open, and the seat played on the other
/// end.
pub(crate) const SPARED: u8 = 2;
/// Added to a seat's history with one value each time that its tile made that value an open end, at
/// most twice.
pub(crate) const LEFT_OPEN: u8 = 4;
/// The code that replaces a seat's history with one value, once it can hold no tile of that value.
pub(crate) const LACKS: u8 = 3 * LEFT_OPEN;

/// Thresholds, in twelfths, for the ratio of another seat's hand size to the number of tiles that
/// it could be holding. The seat's *density* is the number of thresholds that the ratio reaches.
pub(crate) const DENSITIES: [usize; 5] = [3, 4, 5, 7, 12];

pub(crate) const OTHERS: usize = MAX_PLAYERS - 1;

/// The role of a pip value in a move: the end that the tile is laid on, the other end, or the new
/// end. The network's inputs describe a value by its role, never by its number.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    Covered,
    Kept,
    Opened,
}

// The network's inputs that all the moves of a turn share.
const TABLE: Input = Input::first(3 * 3 * 2 * 2);
const UNDEALT: Input = TABLE.then(9);
const STOCK: Input = UNDEALT.then(11);
const POINTS_NEEDED: Input = STOCK.then(2 * 2 * 8);
const TILES_AND_DOUBLES: Input = POINTS_NEEDED.then(10 * 4);
const TILES_OF_OTHER: Input = TILES_AND_DOUBLES.then(OTHERS * 7 * 3);
const OWN_PIPS: Input = TILES_OF_OTHER.then(13);
const UNSEEN_PIPS: Input = OWN_PIPS.then(14);
const BLOCK_MARGIN: Input = UNSEEN_PIPS.then(18);
// The inputs for each of a move's three values: the end covered, the end kept and the new end.
const WHEREABOUTS: Input = BLOCK_MARGIN.then(3 * 5 * 6 * 3);
const HABIT: Input = WHEREABOUTS.then(3 * OTHERS * (LACKS as usize + 1));
// The inputs for the tile, and for the ends that it leaves.
pub(crate) const TILE: Input = HABIT.then(2 * 13);
pub(crate) const SHAPE: Input = TILE.then(3 * 2 * 3);
pub(crate) const FITTING: Input = SHAPE.then(5 * 8);
pub(crate) const REPLIES: Input = FITTING.then(OTHERS * 6 * 8);
/// The rows of output weights, one of which is chosen by the kind of match and the number of tiles
/// held.
const OUTPUT: Input = REPLIES.then(3 * 4);

impl Part {
    /// The row of weights for where the tiles that show this part's value are. `value` packs how
    /// many of them the seat holds, how many are unseen, and where the double is.
    #[inline(always)]
    pub fn whereabouts(self, value: u8) -> usize {
        WHEREABOUTS.row(5 * 6 * 3 * self as usize + usize::from(value))
    }

    /// The row of weights for how another seat has treated this part's value so far (its `habit`).
    /// `place` is 0 for the next seat to play, 1 for the one after it, and so on.
    #[inline(always)]
    pub fn habit(self, place: usize, habit: u8) -> usize {
        HABIT.row((usize::from(LACKS) + 1) * (OTHERS * self as usize + place) + usize::from(habit))
    }
}

/// The knowledge of the seat to play on one turn, from which the network's inputs for each move are
/// computed.
pub struct Features<'a> {
    pub counts: TurnCounts<'a>,
    hand: Hand,
    unseen: Hand,
    /// The other seats, in the order of play. Only the first `players - 1` are at the table.
    others: [Other<'a>; OTHERS],
}

struct Other<'a> {
    possible: Hand,
    density: usize,
    habits: &'a [u8; 8],
}

impl<'a> Features<'a> {
    /// The features for `seat`, which has drawn `drawn` tiles on this turn. `score` has seat 1's
    /// side first.
    #[inline(always)]
    pub fn new(
        terms: &'a Terms,
        memory: &'a Memory,
        seat: Seat,
        hand: Hand,
        drawn: u8,
        score: Score,
    ) -> Features<'a> {
        let unseen = memory.unplayed.minus(hand);
        let next = seat.next(terms.players);
        let second = next.next(terms.players);
        let seats = [next, second, second.next(terms.players)];
        let counts = TurnCounts {
            terms,
            held: hand.len(),
            doubles: hand.doubles().len(),
            own_pips: hand.pips() as usize,
            unseen: unseen.len(),
            unseen_pips: unseen.pips() as usize,
            stock: usize::from(memory.stock - drawn),
            held_by_others: seats.map(|other| memory.held[other.index()].into()),
            score: [score[seat.side()], score[1 - seat.side()]],
        };
        let others = unrolled!(place => Other::new(memory, seats[place], unseen); 0, 1, 2);
        Features { counts, hand, unseen, others }
    }

    /// Adds the inputs that all the moves on the end `covered` share.
    #[inline(always)]
    pub fn add_ends(&self, covered: u8, kept: u8, inputs: &mut impl Inputs) {
        self.add_value(Part::Covered, covered, inputs);
        self.add_value(Part::Kept, kept, inputs);
    }

    /// Adds the network's inputs for one move. `kept` is the value of the end that it does not play
    /// on; for an opening, the tile's higher half.
    #[inline(always)]
    pub fn add_move(&self, laid: Move, kept: u8, inputs: &mut impl Inputs) {
        let Move { tile, end } = laid;
        let opened = tile.pips() - laid.matching_half();
        self.add_value(Part::Opened, opened, inputs);
        inputs.add(TILE.row(2 * usize::from(tile.pips()) + usize::from(tile.is_double())));

        let hand = self.hand.without(tile);
        let before = end.map_or(2, |end| usize::from(end == kept));
        let link = self.holder(hand, Tile::of(opened, kept));
        inputs.add(SHAPE.row(3 * (2 * before + usize::from(opened == kept)) + link));

        let fitting = Hand::ALL.fitting([opened, kept]);
        let own = hand.common(fitting).len();
        let unseen = self.unseen.common(fitting).len();
        inputs.add(FITTING.row(8 * own.min(4) + unseen.min(7)));
        for (place, other) in self.others().iter().enumerate() {
            let replies = other.possible.common(fitting).len();
            inputs.add(REPLIES.row(8 * (6 * place + other.density) + replies.min(7)));
        }
    }

    #[inline(always)]
    fn add_value(&self, part: Part, value: u8, inputs: &mut impl Inputs) {
        let suit = Hand::ALL.showing(value);
        let own = self.hand.common(suit).len().min(4);
        let unseen = self.unseen.common(suit).len().min(5);
        let double = self.holder(self.hand, Tile::of(value, value));
        inputs.add(part.whereabouts((3 * (6 * own + unseen) + double) as u8));
        for (place, other) in self.others().iter().enumerate() {
            let lacks = other.possible.common(suit).is_empty();
            let habit = other.habits[usize::from(value) % 8];
            inputs.add(part.habit(place, std::hint::select_unpredictable(lacks, LACKS, habit)));
        }
    }

    /// The place of `tile`: 0 if already laid, 1 if in `hand`, and 2 if unseen.
    #[inline(always)]
    fn holder(&self, hand: Hand, tile: Tile) -> usize {
        usize::from(hand.contains(tile)) + 2 * usize::from(self.unseen.contains(tile))
    }

    #[inline(always)]
    fn others(&self) -> &[Other<'a>] {
        &self.others[..(self.counts.terms.players - 1).min(OTHERS)]
    }
}

impl<'a> Other<'a> {
    #[inline(always)]
    fn new(memory: &'a Memory, seat: Seat, unseen: Hand) -> Other<'a> {
        let possible = memory.possible[seat.index()].common(unseen);
        let held = usize::from(memory.held[seat.index()]);
        let mut density = 0;
        for twelfths in DENSITIES {
            density += usize::from(12 * held >= twelfths * possible.len());
        }
        Other { possible, density, habits: &memory.habits[seat.index()] }
    }
}

/// The counts of tiles, pips and points that give the network's inputs shared by all a turn's
/// moves.
pub struct TurnCounts<'a> {
    pub terms: &'a Terms,
    pub held: usize,
    pub doubles: usize,
    pub own_pips: usize,
    pub unseen: usize,
    pub unseen_pips: usize,
    pub stock: usize,
    /// The hand sizes of the other seats, in playing order. Only the first `players - 1` are used.
    pub held_by_others: [usize; OTHERS],
    /// The match's score, with the seat's own side first.
    pub score: Score,
}

impl TurnCounts<'_> {
    /// The row of output weights that scores this turn's moves.
    #[inline(always)]
    pub fn output(&self) -> usize {
        OUTPUT.row(4 * self.scoring() + self.held.clamp(2, 5) - 2)
    }

    #[inline(always)]
    pub fn add_to(&self, inputs: &mut impl Inputs) {
        self.add_table(inputs);
        inputs.add(TILES_AND_DOUBLES.row(4 * self.held.min(9) + self.doubles.min(3)));
        let mut in_play = self.stock;
        for (place, held) in self.held_by_others.into_iter().enumerate() {
            if place + 1 < self.terms.players {
                let more = (held + 3).saturating_sub(self.held).min(6);
                inputs.add(TILES_OF_OTHER.row(3 * (7 * place + more) + held.clamp(1, 3) - 1));
                in_play += held;
            }
        }
        inputs.add(UNDEALT.row(self.unseen.saturating_sub(in_play).div_ceil(2).min(8)));
        inputs.add(OWN_PIPS.row((self.own_pips / 4).min(12)));
        inputs.add(UNSEEN_PIPS.row((self.unseen_pips / 10).min(13)));
        let rival_pips = self.unseen_pips as i32 * self.rival_tiles() / self.unseen.max(1) as i32;
        let margin = rival_pips - self.own_pips as i32;
        inputs.add(BLOCK_MARGIN.row((margin + 33).clamp(0, 53) as usize / 3));
    }

    #[inline(always)]
    fn add_table(&self, inputs: &mut impl Inputs) {
        let Terms { players, blocked, draw, scoring, target, .. } = *self.terms;
        let drawing = draw.map_or(0, |draw| 1 + usize::from(draw == Draw::One));
        let seating = 2 * usize::from(players == 3) + usize::from(blocked == Blocked::Team);
        inputs.add(TABLE.row(4 * (3 * self.scoring() + drawing) + seating));
        if draw.is_some() {
            inputs.add(STOCK.row(self.stock.min(10)));
        }
        let Some(target) = target else { return };
        for (side, points) in self.score.into_iter().enumerate() {
            let more = target.saturating_sub(points + 1) as usize;
            let needed =
                if scoring == Some(Scoring::Latin) { 8 + (more / 12).min(7) } else { more.min(7) };
            inputs.add(POINTS_NEEDED.row(16 * side + needed));
        }
    }

    /// The number of hidden tiles whose pips this seat's would be compared with if the game were
    /// blocked now: the smallest opposing hand or, if partners add up their pips, both opponents'
    /// tiles less the partner's.
    #[inline(always)]
    fn rival_tiles(&self) -> i32 {
        let [next, second, third] = unrolled!(place => self.held_by_others[place] as i32; 0, 1, 2);
        match *self.terms {
            Terms { blocked: Blocked::Team, .. } => next + third - second,
            Terms { teams: true, .. } => next.min(third),
            Terms { players: 2, .. } => next,
            Terms { players: 3, .. } => next.min(second),
            _ => next.min(second).min(third),
        }
    }

    #[inline(always)]
    fn scoring(&self) -> usize {
        self.terms.scoring.map_or(0, |scoring| 1 + usize::from(scoring == Scoring::Latin))
    }
}
